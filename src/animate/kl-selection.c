/* Which keys are selected. */
#include "animate/kl-selection-private.h"

#include "value/kl-error-private.h"

#include <math.h>

/**
 * KlSelection:
 *
 * Keys of any tracks of one graph, to edit together. Each call that edits them is one transaction.
 *
 * A selection goes by ids, so it holds while keys move past each other. A key that is deleted is
 * passed over, and is selected again if undo brings it back.
 */
G_DEFINE_FINAL_TYPE (KlSelection, kl_selection, G_TYPE_OBJECT)

static void
kl_selection_finalize (GObject *object)
{
  KlSelection *self = KL_SELECTION (object);

  g_hash_table_unref (self->ids);
  g_ptr_array_unref (self->tracks);
  g_clear_object (&self->graph);
  G_OBJECT_CLASS (kl_selection_parent_class)->finalize (object);
}

static void
kl_selection_class_init (KlSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_selection_finalize;
}

static void
kl_selection_init (KlSelection *self)
{
  self->tracks = g_ptr_array_new_with_free_func (g_object_unref);
  self->ids = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
}

/**
 * kl_selection_new:
 * @graph: the graph to select keys in
 *
 * Returns: (transfer full): an empty selection
 */
KlSelection *
kl_selection_new (KlGraph *graph)
{
  KlSelection *self;

  g_return_val_if_fail (KL_IS_GRAPH (graph), NULL);

  self = g_object_new (KL_TYPE_SELECTION, NULL);
  self->graph = g_object_ref (graph);
  return self;
}

/**
 * kl_selection_add:
 * @self: a selection
 * @track: a track of its graph
 * @id: a key's id
 */
void
kl_selection_add (KlSelection *self, KlTrack *track, guint id)
{
  GHashTable *ids;

  g_return_if_fail (KL_IS_SELECTION (self) && KL_IS_TRACK (track));

  ids = g_hash_table_lookup (self->ids, track);
  if (!ids) {
    g_hash_table_insert (self->ids, track, ids = g_hash_table_new (NULL, NULL));
    g_ptr_array_add (self->tracks, g_object_ref (track));
  }
  g_hash_table_add (ids, GUINT_TO_POINTER (id));
}

/**
 * kl_selection_add_range:
 * @self: a selection
 * @track: a track of its graph
 * @start: a time, or minus infinity
 * @end: a later one, or infinity
 * @error: return location for an error
 *
 * Adds the keys that act from @start to @end, both included, and the inactive keys among them.
 *
 * Returns: whether their times could be worked out
 */
gboolean
kl_selection_add_range (KlSelection *self, KlTrack *track, double start, double end, GError **error)
{
  g_auto (KlTrackView) view = { 0 };
  const KlKeys *keys;

  g_return_val_if_fail (KL_IS_SELECTION (self) && KL_IS_TRACK (track), FALSE);

  if (isnan (start) || isnan (end))
    return kl_fail (error, KL_ERROR_INVALID, "the ends of a range must be numbers");
  if (!kl_track_view_init (&view, track, FALSE, error))
    return FALSE;
  keys = track->keys;
  if (!view.cursor.curve.acting) {
    for (guint i = kl_track_view_count_passed (&view, start), n = kl_track_view_count_reached (&view, end);
         i < n; i++)
      kl_selection_add (self, track, kl_keys_get_id (keys, i));
    return TRUE;
  }
  for (guint row = 0; row < keys->n; row++) {
    const double time = view.arrangement.listed_times[row];

    if (kl_times_match (time, fmin (fmax (time, start), end)) && start <= end)
      kl_selection_add (self, track, kl_keys_get_id (keys, row));
  }
  return TRUE;
}

/**
 * kl_selection_remove:
 * @self: a selection
 * @track: a track
 * @id: the id of a key that is no longer to be selected
 */
void
kl_selection_remove (KlSelection *self, KlTrack *track, guint id)
{
  if (kl_selection_contains (self, track, id))
    g_hash_table_remove (g_hash_table_lookup (self->ids, track), GUINT_TO_POINTER (id));
}

/**
 * kl_selection_clear:
 * @self: a selection, which is left empty
 */
void
kl_selection_clear (KlSelection *self)
{
  g_return_if_fail (KL_IS_SELECTION (self));

  g_hash_table_remove_all (self->ids);
  g_ptr_array_set_size (self->tracks, 0);
}

/**
 * kl_selection_contains:
 * @self: a selection
 * @track: a track
 * @id: a key's id
 *
 * Returns: whether that key is selected
 */
gboolean
kl_selection_contains (KlSelection *self, KlTrack *track, guint id)
{
  GHashTable *ids;

  g_return_val_if_fail (KL_IS_SELECTION (self), FALSE);

  ids = g_hash_table_lookup (self->ids, track);
  return ids && g_hash_table_contains (ids, GUINT_TO_POINTER (id));
}

static guint *
find_rows (KlSelection *self, const KlTrack *track, guint *n)
{
  GHashTable *ids = track->node.model == self->graph->model ? g_hash_table_lookup (self->ids, track) : NULL;
  g_autofree gpointer *pointers = ids ? g_hash_table_get_keys_as_array (ids, n) : NULL;
  guint *rows = g_new (guint, ids ? *n : 0);

  for (guint i = 0; ids && i < *n; i++)
    rows[i] = GPOINTER_TO_UINT (pointers[i]);
  *n = ids ? kl_keys_find_all (track->keys, rows, *n) : 0;
  return rows;
}

/**
 * kl_selection_list_tracks:
 * @self: a selection
 *
 * Returns: (transfer container) (element-type KlTrack): the tracks that have a selected key
 */
GPtrArray *
kl_selection_list_tracks (KlSelection *self)
{
  GPtrArray *tracks;

  g_return_val_if_fail (KL_IS_SELECTION (self), NULL);

  tracks = g_ptr_array_new ();
  for (guint i = 0, n = 0; i < self->tracks->len; i++) {
    g_free (find_rows (self, self->tracks->pdata[i], &n));
    if (n > 0)
      g_ptr_array_add (tracks, self->tracks->pdata[i]);
  }
  return tracks;
}

/**
 * kl_selection_list_keys:
 * @self: a selection
 * @track: a track
 * @n_ids: (out): how many there are
 *
 * Returns: (transfer full) (array length=n_ids): the ids of its selected keys, in the track's order
 */
guint *
kl_selection_list_keys (KlSelection *self, KlTrack *track, gsize *n_ids)
{
  guint *ids, n = 0;

  g_return_val_if_fail (KL_IS_SELECTION (self) && KL_IS_TRACK (track) && n_ids, NULL);

  ids = find_rows (self, track, &n);
  for (guint i = 0; i < n; i++)
    ids[i] = kl_keys_get_id (track->keys, ids[i]);
  *n_ids = n;
  return ids;
}

gboolean
kl_selection_for_each (KlSelection *self, KlSelectedFunc func, gpointer data, GError **error)
{
  gboolean is_done = TRUE;
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_SELECTION (self), FALSE);

  if (!kl_model_check_idle (self->graph->model, error))
    return FALSE;
  attempt = kl_model_attempt (self->graph->model);
  for (guint i = 0; is_done && i < self->tracks->len; i++) {
    KlSelected selected = { self->tracks->pdata[i], g_hash_table_lookup (self->ids, self->tracks->pdata[i]) };
    g_autofree guint *rows = find_rows (self, selected.track, &selected.n);

    selected.rows = rows;
    is_done = selected.n == 0 || func (&selected, data, error);
  }
  return kl_attempt_end (attempt, is_done);
}
