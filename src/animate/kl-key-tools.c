/* Finding keys as they act, and changing what they depend on while they stay where they are. */
#include "animate/kl-key-tools.h"

#include "animate/kl-animate-private.h"
#include "animate/kl-selection-private.h"
#include "value/kl-error-private.h"
#include "value/kl-vector-private.h"

static guint
find_previous (const KlTrackView *view, double time)
{
  return kl_track_view_count_passed (view, time) - 1;
}

static guint
find_nearest (const KlTrackView *view, double time)
{
  const KlCurve *curve = &view->cursor.curve;
  const guint next = kl_track_view_count_passed (view, time);

  return next > 0 && (next == curve->n || time - curve->times[next - 1] <= curve->times[next] - time)
           ? next - 1
           : next;
}

/* @find gives a place among the keys that act, or any number past them. */
static guint
find_key (KlTrack *track, double time, guint (*find) (const KlTrackView *, double), double *at)
{
  g_auto (KlTrackView) view = { 0 };
  const KlCurve *curve = &view.cursor.curve;
  guint index;

  g_return_val_if_fail (KL_IS_TRACK (track), 0);

  if (at)
    *at = time;
  if (!kl_track_view_init (&view, track, FALSE, NULL) || (index = find (&view, time)) >= curve->n)
    return 0;
  if (at)
    *at = curve->times[index];
  return kl_keys_get_id (track->keys, kl_curve_get_row_index (curve, index));
}

/**
 * kl_track_find_key:
 * @self: a track
 * @time: a time, or whatever else drives the track
 * @side: %KL_SIDE_IN for the previous key, or %KL_SIDE_OUT for the next
 * @at: (out) (optional): the time at which that key acts, once it is snapped or follows others
 *
 * Returns: the id of the nearest active key on that side of @time and not at it, or 0
 */
guint
kl_track_find_key (KlTrack *self, double time, KlSide side, double *at)
{
  return find_key (self, time, side == KL_SIDE_OUT ? kl_track_view_count_reached : find_previous, at);
}

/**
 * kl_track_find_nearest_key:
 * @self: a track
 * @time: a time, or whatever else drives the track
 * @at: (out) (optional): as for [method@Track.find_key]
 *
 * Returns: the id of the active key that is nearest to @time, the earlier of two, or 0
 */
guint
kl_track_find_nearest_key (KlTrack *self, double time, double *at)
{
  return find_key (self, time, find_nearest, at);
}

/* Gives the place of a key among those that act, or -1. */
static int
view_key (KlTrackView *view, KlTrack *track, guint id, GError **error)
{
  const int row = kl_track_check_key (track, id, error);
  int index;

  if (row < 0 || !kl_track_view_init (view, track, TRUE, error))
    return -1;
  index = kl_track_view_find_row (view, (guint) row);
  if (index < 0)
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "the key %u of '%s' does not act", id, track->node.name);
  return index;
}

/**
 * kl_track_resolve_key:
 * @self: a track
 * @id: the id of an active key
 * @error: return location for an error
 *
 * Returns: (transfer full): the key with the time and the value that it comes to now, through its
 *   connections, its snapping, and its being a breakdown or relative
 */
KlKey *
kl_track_resolve_key (KlTrack *self, guint id, GError **error)
{
  g_auto (KlTrackView) view = { 0 };
  const int index = view_key (&view, self, id, error);
  KlKey *key = index >= 0 ? kl_track_get_key (self, id) : NULL;

  if (key) {
    kl_track_view_make_absolute (&view, (guint) index, key);
    key->at = view.cursor.curve.times[index];
  }
  return key;
}

/* The fraction of the way from @from to @to that comes nearest to @value. */
static double
project (const KlValueType *type, gconstpointer from, gconstpointer to, gconstpointer value)
{
  const guint n = MAX (kl_data_count (type, from), kl_data_count (type, to)) + type->space.n_added;
  KL_NUMBERS (start, 4 * (gsize) n);
  double *end = start + n, *whole = end + n, *part = whole + n;

  kl_data_to_point (type, from, &type->space, n, start);
  kl_data_to_point (type, to, &type->space, n, end);
  kl_space_compute_chord (&type->space, n, start, end, whole);
  kl_data_to_point (type, value, &type->space, n, end);
  kl_space_compute_chord (&type->space, n, start, end, part);
  return kl_dot (whole, whole, n) > 0 ? kl_dot (part, whole, n) / kl_dot (whole, whole, n) : 0.5;
}

static gboolean
find_fraction (const KlTrackView *view, guint index, KlKeyField field, double *fraction, GError **error)
{
  const KlCurve *curve = &view->cursor.curve;
  const guint row = kl_curve_get_row_index (curve, index);
  int ends[2];

  for (guint side = 0; side < 2; side++) {
    const int anchor = kl_keys_find_anchor (view->track->keys, row, field, side);

    if (anchor < 0 || (ends[side] = kl_track_view_find_row (view, (guint) anchor)) < 0)
      return kl_fail (error, KL_ERROR_INVALID, "a breakdown needs a key before it and a key after it");
  }
  if (field == KL_KEY_FIELD_AT)
    *fraction =
      project (&kl_float_type, &curve->times[ends[0]], &curve->times[ends[1]], &curve->times[index]);
  else
    *fraction = project (curve->type, kl_curve_get_value (curve, (guint) ends[0]),
                         kl_curve_get_value (curve, (guint) ends[1]), kl_curve_get_value (curve, index));
  return TRUE;
}

/**
 * kl_track_set_key_between:
 * @self: a track
 * @id: the id of an active key
 * @field: its time or its value
 * @between: whether that is to follow the keys around it, or to be absolute
 * @error: return location for an error
 *
 * The key stays where it is, except that a value which is off the way between those keys goes to the
 * nearest place on it.
 *
 * Returns: whether the key is so now
 */
gboolean
kl_track_set_key_between (KlTrack *self, guint id, KlKeyField field, gboolean between, GError **error)
{
  g_auto (KlTrackView) view = { 0 };
  const int index = view_key (&view, self, id, error);
  g_autoptr (KlKey) key = index >= 0 ? kl_track_get_key (self, id) : NULL;
  double fraction;

  g_return_val_if_fail (field <= KL_KEY_FIELD_VALUE, FALSE);

  if (!key || kl_style_is_between (&key->style, field) == (between != FALSE))
    return key != NULL;
  if (between && !find_fraction (&view, (guint) index, field, &fraction, error))
    return FALSE;
  if (between)
    kl_key_set_between (key, field, fraction);
  else
    kl_key_clear_between (key, field);
  if (field == KL_KEY_FIELD_VALUE) {
    kl_data_store (key->value.type, key->value.data, kl_curve_get_value (&view.cursor.curve, (guint) index));
    key->style.is_relative = FALSE;
  } else if (!between && !key->style.is_snapped) {
    key->at = view.cursor.curve.times[index];
  }
  return kl_track_set_key (self, id, key, error);
}

/**
 * kl_track_set_key_relative:
 * @self: a `track.transform`
 * @id: the id of an active key whose value is not connected
 * @relative: whether its value is to be a move from the key before, or to be absolute
 * @error: return location for an error
 *
 * The key stays where it is. A relative key then goes along when an earlier one is changed.
 *
 * Returns: whether the key is so now
 */
gboolean
kl_track_set_key_relative (KlTrack *self, guint id, gboolean relative, GError **error)
{
  g_auto (KlTrackView) view = { 0 };
  const KlCurve *curve = &view.cursor.curve;
  const int index = view_key (&view, self, id, error);
  g_autoptr (KlKey) key = index >= 0 ? kl_track_get_key (self, id) : NULL;
  int base;

  if (!key || key->style.is_relative == (relative != FALSE))
    return key != NULL;
  if (kl_track_get_key_port (self, id, KL_KEY_FIELD_VALUE))
    return kl_fail (error, KL_ERROR_INVALID, "the key's value is connected, so it cannot be counted anew");
  kl_data_store (curve->type, key->value.data, kl_curve_get_value (curve, (guint) index));
  kl_key_clear_between (key, KL_KEY_FIELD_VALUE);
  kl_key_set_relative (key, relative);
  if (relative && curve->type == &kl_transform_type &&
      (base = kl_track_view_find_base (&view, (guint) index)) >= 0 &&
      !kl_key_count_from (key, curve, (guint) base))
    return kl_fail (error, KL_ERROR_INVALID, "the key before has a scale of 0, so no move leads from it");
  return kl_track_set_key (self, id, key, error);
}

KlKey *
kl_track_view_change (const KlTrackView *self, GArray *batch, guint index)
{
  const guint row = kl_curve_get_row_index (&self->cursor.curve, index);

  for (guint i = 0; i < batch->len; i++) {
    KlPlacedKey *entry = &g_array_index (batch, KlPlacedKey, i);

    if (entry->id && entry->index == row)
      return &entry->key;
  }
  return kl_key_batch_change (batch, self->track->keys, row);
}

/* Makes a key absolute, and adds its id to @relatives if it was relative. A connected move stays one. */
static void
loosen (const KlTrackView *view, GArray *batch, guint index, GArray *relatives)
{
  const KlCurve *curve = &view->cursor.curve;
  const KlKeyStyle *style = kl_curve_get_style (curve, index);
  const guint id = kl_keys_get_id (view->track->keys, kl_curve_get_row_index (curve, index));

  if (style->is_relative ? kl_track_get_key_port (view->track, id, KL_KEY_FIELD_VALUE) != NULL
                         : !style->between)
    return;
  if (style->is_relative)
    g_array_append_val (relatives, id);
  kl_track_view_make_absolute (view, index, kl_track_view_change (view, batch, index));
}

void
kl_track_view_put_among (const KlTrackView *self, GArray *batch, guint n_before, gboolean are_connected)
{
  const KlCurve *curve = &self->cursor.curve;
  g_autoptr (GArray) relatives = g_array_new (FALSE, FALSE, sizeof (guint));
  const guint last_id = self->track->keys->last_id;
  gboolean joins;

  for (guint i = n_before; i < curve->n; i++) {
    loosen (self, batch, i, relatives);
    if (!kl_curve_get_style (curve, i)->between)
      break;
  }
  joins = relatives->len > 0 && n_before > 0 && !are_connected;
  for (guint i = n_before; i > 0 && kl_curve_get_style (curve, i - 1)->between; i--)
    loosen (self, batch, i - 1, relatives);
  kl_key_batch_put (batch, self->track);
  for (guint id = last_id + 1; joins && id <= self->track->keys->last_id; id++)
    g_array_append_val (relatives, id);
  for (guint i = 0; i < relatives->len; i++)
    kl_track_set_key_relative (self->track, g_array_index (relatives, guint, i), TRUE, NULL);
}

static gboolean
ripple (KlGraph *graph, KlTrack *track, double at, double amount, GError **error)
{
  g_autoptr (KlSelection) later = kl_selection_new (graph), cut = kl_selection_new (graph);
  g_autofree guint *ids = NULL;
  gsize n_ids;

  if (!kl_selection_add_range (later, track, at, INFINITY, error) ||
      !kl_selection_add_range (cut, track, at + amount, at, error))
    return FALSE;
  ids = kl_selection_list_keys (cut, track, &n_ids);
  for (gsize i = 0; i < n_ids; i++)
    if (kl_selection_contains (later, track, ids[i]))
      kl_selection_remove (cut, track, ids[i]);
  return kl_selection_delete (cut, error) && kl_selection_move (later, amount, error);
}

/**
 * kl_track_ripple:
 * @self: a track
 * @at: a time
 * @amount: how much time to put in there, or if negative to take out before it
 * @error: return location for an error
 *
 * Moves the keys from @at on by @amount, and removes those in the time that is taken out.
 *
 * Returns: whether the keys have moved
 */
gboolean
kl_track_ripple (KlTrack *self, double at, double amount, GError **error)
{
  KlGraph *graph = KL_IS_TRACK (self) ? kl_node_check_editable (&self->node, error) : NULL;
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_TRACK (self), FALSE);

  if (!graph)
    return FALSE;
  attempt = kl_model_attempt (graph->model);
  return kl_attempt_end (attempt, ripple (graph, self, at, amount, error));
}
