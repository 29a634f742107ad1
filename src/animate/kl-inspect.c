/* What an editor draws of a track: its keys, its curve and its handles. */
#include "animate/kl-inspect.h"

#include "animate/kl-fit-private.h"
#include "value/kl-error.h"

#include <math.h>

/**
 * kl_track_list_marks:
 * @self: a track
 * @start: a time, or minus infinity
 * @end: a later one, or infinity
 * @n_marks: (out): how many there are
 *
 * Returns: (transfer full) (array length=n_marks): its keys from @start to @end, in the order of its list
 */
KlKeyMark *
kl_track_list_marks (KlTrack *self, double start, double end, gsize *n_marks)
{
  g_auto (KlTrackView) view = { 0 };
  const double *times;
  guint first = 0, last;
  KlKeyMark *marks;

  g_return_val_if_fail (KL_IS_TRACK (self) && n_marks, NULL);

  *n_marks = 0;
  if (!(start <= end) || !kl_track_view_init (&view, self, FALSE, NULL))
    return NULL;
  times = view.cursor.curve.acting ? view.arrangement.listed_times : view.cursor.curve.times;
  last = self->keys->n;
  if (!view.cursor.curve.acting) {
    first = kl_track_view_count_passed (&view, start);
    last = kl_track_view_count_reached (&view, end);
  }
  marks = g_new (KlKeyMark, last - first);
  for (guint row = first; row < last; row++) {
    const KlKeyStyle *style = kl_keys_get_style (self->keys, row);

    if (times[row] >= start && times[row] <= end)
      marks[(*n_marks)++] =
        (KlKeyMark){ times[row], kl_keys_get_id (self->keys, row), !style->is_inactive, style->between != 0 };
  }
  return marks;
}

/**
 * kl_track_sample:
 * @self: a track or a clip's channel, with an active key
 * @display: how to show it
 * @times: (array length=n_times): times, or whatever else drives the track
 * @n_times: how many
 * @error: return location for an error
 *
 * Samples the curve through its keys, whatever its driver, its state and its being enabled. Keys that are
 * connected stay as they are now.
 *
 * Returns: (transfer full) (element-type KlValue): a value for each time
 */
GPtrArray *
kl_track_sample (KlTrack *self, KlDisplay display, const double *times, gsize n_times, GError **error)
{
  g_auto (KlTrackView) view = { 0 };
  GPtrArray *values;

  g_return_val_if_fail (display <= KL_DISPLAY_POP_THROUGH && (times || n_times == 0), NULL);

  if (!kl_track_check_curve (self, error) || !kl_track_view_init_shown (&view, self, TRUE, display, error))
    return NULL;
  if (view.cursor.curve.n == 0) {
    g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "'%s' has no active key", self->node.name);
    return NULL;
  }
  values = g_ptr_array_new_full ((guint) n_times, (GDestroyNotify) kl_value_free);
  for (gsize i = 0; i < n_times; i++) {
    KlValue *value = kl_value_new_from_data (self->keys->type, kl_curve_get_value (&view.cursor.curve, 0));

    kl_cursor_sample (&view.cursor, times[i], value->data);
    g_ptr_array_add (values, value);
  }
  return values;
}

/**
 * kl_track_resolve_handle:
 * @self: a track
 * @id: a key's id
 * @side: one of its sides
 * @duration: (out): how long the segment on that side lasts
 *
 * Returns: (nullable) (transfer full): the key as [method@Track.resolve_key] gives it, with the slope and
 *   the weight that its handle comes to; or %NULL if no handle shapes that side
 */
KlKey *
kl_track_resolve_handle (KlTrack *self, guint id, KlSide side, double *duration)
{
  g_auto (KlTrackView) view = { 0 };
  const KlCurve *curve = &view.cursor.curve;
  const int row = kl_track_check_curve (self, NULL) ? kl_keys_find (self->keys, id) : -1;
  const int index = row >= 0 && kl_track_view_init (&view, self, TRUE, NULL)
                      ? kl_track_view_find_row (&view, (guint) row)
                      : -1;
  const guint other = (guint) (side == KL_SIDE_IN ? index - 1 : index + 1),
              segment = MIN ((guint) index, other);
  g_autoptr (KlKey) key = NULL;

  *duration = index >= 0 && other < curve->n ? fabs (curve->times[other] - curve->times[index]) : 0;
  if (index < 0 || !(*duration > 0) || curve->is_held || kl_curve_get_style (curve, segment)->easing ||
      kl_curve_get_style (curve, segment)->handles[KL_SIDE_OUT] == KL_HANDLE_STEP)
    return NULL;
  key = kl_track_get_key (self, id);
  kl_track_view_make_absolute (&view, (guint) index, key);
  key->at = curve->times[index];
  return kl_fit_slope (&view, segment, curve->times[other], side, key) ? g_steal_pointer (&key) : NULL;
}
