/* Copying and pasting keys. */
#include "animate/kl-selection-private.h"

#include "animate/kl-key-tools.h"
#include "value/kl-error-private.h"

#include <math.h>

/* The keys of one track, and for each the port that feeds its value, or NULL. */
typedef struct {
  KlTrack *track;
  GArray *batch;
  GPtrArray *sources;
} Copied;

/**
 * KlClipboard:
 *
 * Copies of keys, which later edits do not change.
 */
struct _KlClipboard {
  GObject parent_instance;
  GArray *copied;
  double start, end;
};

G_DEFINE_FINAL_TYPE (KlClipboard, kl_clipboard, G_TYPE_OBJECT)

static void
clear_copied (gpointer data)
{
  Copied *copied = data;

  for (guint i = 0; i < copied->sources->len; i++)
    g_clear_pointer (&copied->sources->pdata[i], kl_port_unref);
  g_ptr_array_unref (copied->sources);
  g_array_unref (copied->batch);
  g_object_unref (copied->track);
}

static void
kl_clipboard_finalize (GObject *object)
{
  g_array_unref (KL_CLIPBOARD (object)->copied);
  G_OBJECT_CLASS (kl_clipboard_parent_class)->finalize (object);
}

static void
kl_clipboard_class_init (KlClipboardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_clipboard_finalize;
}

static void
kl_clipboard_init (KlClipboard *self)
{
  self->copied = g_array_new (FALSE, FALSE, sizeof (Copied));
  g_array_set_clear_func (self->copied, clear_copied);
  self->start = INFINITY;
  self->end = -INFINITY;
}

/* A key goes on depending on others only if those are copied with it. */
static void
cut_loose (const KlSelected *selected, const KlTrackView *view, guint row, KlKey *key)
{
  const KlCurve *curve = &view->cursor.curve;
  const int index = key->style.is_relative ? kl_track_view_find_row (view, row) : -1;
  const int base = index >= 0 ? kl_track_view_find_base (view, (guint) index) : -1;

  if (!key->style.is_snapped)
    key->at = view->arrangement.listed_times[row];
  key->style.is_relative &=
    index < 0 || (base >= 0 && kl_selected_has_row (selected, (int) curve->acting[base]));
  kl_data_store (curve->type, key->value.data,
                 key->style.is_relative ? kl_curve_get_given (curve, row) : kl_curve_get_listed (curve, row));
  for (guint field = 0; field < 2; field++)
    for (guint side = 0; side < 2 && kl_style_is_between (&key->style, field); side++)
      if (!kl_selected_has_row (selected, kl_keys_find_anchor (selected->track->keys, row, field, side)))
        kl_key_clear_between (key, field);
}

static gboolean
copy_keys (const KlSelected *selected, gpointer clipboard, GError **error)
{
  KlClipboard *self = clipboard;
  const KlKeys *keys = selected->track->keys;
  const Copied copied = { g_object_ref (selected->track), kl_key_batch_new (), g_ptr_array_new () };
  g_auto (KlTrackView) view = { 0 };

  g_array_append_val (self->copied, copied);
  if (!kl_track_view_init (&view, selected->track, TRUE, error))
    return FALSE;
  for (guint i = 0; i < selected->n; i++) {
    const guint row = selected->rows[i];
    const KlPort *port =
      kl_track_get_key_port (selected->track, kl_keys_get_id (keys, row), KL_KEY_FIELD_VALUE);
    KlKey *key = kl_key_batch_change (copied.batch, keys, row);

    if (view.cursor.curve.acting)
      cut_loose (selected, &view, row, key);
    port = key->style.is_relative == kl_keys_get_style (keys, row)->is_relative ? port : NULL;
    g_ptr_array_add (copied.sources, port ? kl_port_ref (port->source) : NULL);
    self->start = fmin (self->start, key->at);
    self->end = fmax (self->end, key->at);
  }
  return TRUE;
}

/**
 * kl_selection_copy:
 * @self: a selection
 * @error: return location for an error
 *
 * Returns: (transfer full): copies of the selected keys
 */
KlClipboard *
kl_selection_copy (KlSelection *self, GError **error)
{
  g_autoptr (KlClipboard) clipboard = g_object_new (KL_TYPE_CLIPBOARD, NULL);

  return kl_selection_for_each (self, copy_keys, clipboard, error) ? g_steal_pointer (&clipboard) : NULL;
}

typedef struct {
  const KlClipboard *clipboard;
  KlSelection *pasted;
  double at;
  KlPaste mode;
} Pasting;

static double
find_new_time (const Pasting *self, double time)
{
  return kl_time_tidy (&self->pasted->graph->model->rate, self->at + (time - self->clipboard->start));
}

static gboolean
make_way (const Pasting *self, KlTrack *track, const GArray *batch, GError **error)
{
  g_autoptr (KlSelection) in_the_way = kl_selection_new (self->pasted->graph);
  const double end = find_new_time (self, self->clipboard->end);
  g_auto (KlTrackView) view = { 0 };

  if (self->mode == KL_PASTE_INSERT)
    return kl_track_ripple (track, self->at,
                            end - self->at + kl_rate_to_seconds (&track->node.model->rate, 1), error);
  if (self->mode == KL_PASTE_REPLACE ? !kl_selection_add_range (in_the_way, track, self->at, end, error)
                                     : !kl_track_view_init (&view, track, FALSE, error))
    return FALSE;
  for (guint i = 0; view.track && i < batch->len; i++) {
    const double time = g_array_index (batch, KlPlacedKey, i).key.at;

    for (guint k = kl_track_view_count_passed (&view, time); k < kl_track_view_count_reached (&view, time);
         k++)
      kl_selection_add (in_the_way, track,
                        kl_keys_get_id (track->keys, kl_curve_get_row_index (&view.cursor.curve, k)));
  }
  return kl_selection_delete (in_the_way, error);
}

static gboolean
paste_keys (const Pasting *self, const Copied *copied, KlTrack *track, GError **error)
{
  g_autoptr (GArray) batch = kl_key_batch_new ();

  for (guint i = 0; i < copied->batch->len; i++) {
    KlKey moved = g_array_index (copied->batch, KlPlacedKey, i).key;

    moved.at = find_new_time (self, moved.at);
    if (!kl_key_init_converted (kl_key_batch_add (batch), track->keys->type, &moved, error))
      return FALSE;
  }
  if (!make_way (self, track, batch, error))
    return FALSE;
  kl_key_batch_put (batch, track);
  for (guint i = 0; i < batch->len; i++) {
    const guint id = g_array_index (batch, KlPlacedKey, i).id;
    KlPort *source = copied->sources->pdata[i];

    kl_selection_add (self->pasted, track, id);
    if (source && source->node->model == track->node.model && !source->is_removed &&
        !kl_track_connect_key_port (track, id, KL_KEY_FIELD_VALUE, source, error))
      return FALSE;
  }
  return TRUE;
}

static KlTrack *
find_destination (KlModel *model, KlTrack *track, GError **error)
{
  KlNode *node = track->node.model == model ? &track->node : kl_model_lookup (model, track->node.name, error);

  if (!node || KL_IS_TRACK (node))
    return (KlTrack *) node;
  g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "'%s' has no keys", node->name);
  return NULL;
}

/**
 * kl_selection_paste:
 * @self: a selection, which becomes the pasted keys
 * @clipboard: keys from this graph or from another
 * @track: (nullable): where the keys of a single track go, or %NULL to put each on its own track, or
 *   in another graph on the track with that name
 * @at: the time for the earliest key
 * @mode: what becomes of the keys that are there
 * @error: return location for an error
 *
 * A connected value stays connected within one graph, and elsewhere is what it was when copied.
 *
 * Returns: whether the keys have been pasted
 */
gboolean
kl_selection_paste (KlSelection *self, KlClipboard *clipboard, KlTrack *track, double at, KlPaste mode,
                    GError **error)
{
  g_autoptr (KlSelection) pasted = NULL;
  gboolean is_done = TRUE;
  KlAttempt attempt;
  KlModel *model;

  g_return_val_if_fail (
    KL_IS_SELECTION (self) && KL_IS_CLIPBOARD (clipboard) && (!track || KL_IS_TRACK (track)), FALSE);

  model = self->graph->model;
  if (!kl_model_check_idle (model, error))
    return FALSE;
  if (track && track->node.model != model)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "the node '%s' is not in the graph", track->node.name);
  if (track && clipboard->copied->len > 1)
    return kl_fail (error, KL_ERROR_INVALID, "the keys of %u tracks cannot be pasted into one",
                    clipboard->copied->len);
  pasted = kl_selection_new (self->graph);
  attempt = kl_model_attempt (model);
  for (guint i = 0; is_done && i < clipboard->copied->len; i++) {
    const Copied *copied = &g_array_index (clipboard->copied, Copied, i);
    KlTrack *destination = track ? track : find_destination (model, copied->track, error);

    is_done =
      destination && paste_keys (&(Pasting){ clipboard, pasted, at, mode }, copied, destination, error);
  }
  if (is_done) {
    g_ptr_array_unref (self->tracks);
    g_hash_table_unref (self->ids);
    self->tracks = g_ptr_array_ref (pasted->tracks);
    self->ids = g_hash_table_ref (pasted->ids);
  }
  return kl_attempt_end (attempt, is_done);
}
