#include "animate/kl-fit-private.h"

#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

/* Between samples, the difference of two cubics can exceed that at the samples by a few parts in a
 * hundred. */
#define SAMPLES_IF_STRAIGHT 8
#define SAMPLES_IF_CURVED 24
#define MARGIN 0.96

double
kl_data_find_distance (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  const KlSpace *space = &type->space;
  const guint n = MAX (kl_data_count (type, a), kl_data_count (type, b)) + space->n_added,
              n_rotation = space->has_rotation ? 4 : 0;
  KL_NUMBERS (from, 3 * (gsize) n);
  double *to = from + n, *chord = to + n, distance;

  if (n == 0)
    return kl_data_equal (type, a, b) ? 0 : INFINITY;
  kl_data_to_point (type, a, space, n, from);
  kl_data_to_point (type, b, space, n, to);
  kl_space_compute_chord (space, n, from, to, chord);
  distance = fmax (kl_length (chord, space->n_path), kl_length (chord + space->n_path, n_rotation));
  for (guint i = space->n_path + n_rotation; i < n; i++)
    distance = fmax (distance, fabs (chord[i]));
  return distance;
}

static const KlSegment *
enter (KlTrackView *view, guint index)
{
  const KlCurve *curve = &view->cursor.curve;
  g_auto (KlValue) unused = { curve->type };

  kl_cursor_sample (&view->cursor, curve->times[index], unused.data);
  return &view->cursor.segment;
}

/* An eased segment is measured along its time, and any other along its parameter. */
static void
find_numbers (const KlCursor *cursor, double along, double *numbers)
{
  const KlSegment *segment = &cursor->segment;

  kl_cursor_find_numbers (
    cursor, segment->shape == KL_SHAPE_EASED ? kl_easing_apply (segment->easing, along) : along, numbers);
}

static double
find_along (const KlCursor *cursor, double time)
{
  const KlSegment *segment = &cursor->segment;

  if (time >= segment->end)
    return 1;
  return segment->shape == KL_SHAPE_EASED ? (time - segment->start) * segment->rate
                                          : kl_cursor_find_parameter (cursor, time);
}

/* Four samples on one side give a cubic's slope exactly, and short steps serve for the rest. */
static void
differentiate (const KlCursor *cursor, double along, double towards, guint n, double *slope)
{
  static const double weights[] = { 18, -9, 2 };
  const KlSpace *space = cursor->curve.space;
  const gboolean is_cubic = !space->has_rotation && !space->decode &&
                            cursor->segment.shape != KL_SHAPE_EASED &&
                            cursor->segment.shape != KL_SHAPE_BLENDED;
  const double step = copysign (is_cubic ? 0.25 : 0x1p-12, towards - along);
  KL_NUMBERS (here, 2 * (gsize) n);
  double *there = here + n;

  find_numbers (cursor, along, here);
  memset (slope, 0, n * sizeof *slope);
  for (guint k = 0; k < G_N_ELEMENTS (weights); k++) {
    find_numbers (cursor, along + (k + 1) * step, there);
    for (guint i = 0; i < n; i++)
      slope[i] += weights[k] * (there[i] - here[i]);
  }
  for (guint i = 0; i < n; i++)
    slope[i] = fabs (slope[i]) > 1e-14 * (fabs (here[i]) + fabs (there[i])) ? slope[i] / (6 * step) : 0;
  if (space->has_rotation && !space->encode)
    kl_quat_slope_to_spin (here + space->n_path, slope + space->n_path);
}

gboolean
kl_fit_slope (KlTrackView *view, guint index, double until, KlSide side, KlKey *key)
{
  const KlCursor *cursor = &view->cursor;
  const KlSegment *segment = enter (view, index);
  const KlSpace *space = cursor->curve.space;
  const guint n = segment->n - space->n_added;
  const double s = find_along (cursor, key->at), far = find_along (cursor, until),
               *reaches = segment->reaches;
  const double pace = (reaches[0] + s * (2 * KL_SQUARE_TERM (1, reaches[0], reaches[1]) +
                                         3 * s * KL_CUBE_TERM (1, reaches[0], reaches[1]))) /
                      segment->rate;
  g_auto (KlValue) slope = { kl_slope_type_of (cursor->curve.type) };
  KL_NUMBERS (numbers, n);

  if (segment->shape == KL_SHAPE_HELD)
    memset (numbers, 0, n * sizeof *numbers);
  else
    differentiate (cursor, s, far, n, numbers);
  kl_scale (numbers, pace > 0 ? 1 / pace : 0, n, numbers);
  kl_data_from_numbers (slope.type, numbers, n, slope.data);
  (space->has_rotation && !space->encode ? kl_key_set_spin : kl_key_set_slope) (key, side, &slope);
  if (segment->shape == KL_SHAPE_WEIGHTED)
    key->weights[side] = pace * (far - s) / (until - key->at) / 3;
  return kl_data_admit (slope.type, slope.data, NULL) && isfinite (key->weights[side]);
}

static gboolean
is_zero (const KlValue *slope)
{
  return kl_data_find_distance (slope->type, slope->data, (KlValue){ 0 }.data) == 0;
}

gboolean
kl_fit_handle (KlTrackView *view, guint index, double until, KlSide side, KlKey *key)
{
  const KlCurve *curve = &view->cursor.curve;
  const KlSegment *segment = enter (view, index);
  const KlHandle straight = kl_track_view_get_straight_handle (view);
  const gboolean steps = kl_curve_holds_key (curve, index) ||
                         (segment->shape == KL_SHAPE_EASED && segment->easing == KL_EASING_STEP);

  if (curve->is_held || (steps && side == KL_SIDE_IN))
    return TRUE;
  key->weights[side] = KL_DEFAULT_WEIGHT;
  if (side == KL_SIDE_OUT)
    key->style.easing = KL_EASING_NONE;
  if (steps || segment->shape == KL_SHAPE_HELD || segment->is_straight)
    kl_key_set_handle (key, side, steps ? KL_HANDLE_STEP : straight);
  else if (!kl_fit_slope (view, index, until, side, key))
    return FALSE;
  else if (is_zero (&key->slopes[side]))
    kl_key_set_handle (key, side, KL_HANDLE_EASE);
  return TRUE;
}

gboolean
kl_fit_is_within (KlTrackView *view, const KlKey *from, const KlKey *to, double tolerance)
{
  const KlCurve *curve = &view->cursor.curve;
  const KlPlacedKey ends[] = { { 1, 0, *from }, { 2, 1, *to } };
  g_autoptr (KlKeys) keys = kl_keys_new (curve->type);
  g_auto (KlValue) wanted = { curve->type }, got = { curve->type };
  g_auto (KlCursor) trial = { 0 };

  kl_keys_exchange (keys, NULL, 0, ends, G_N_ELEMENTS (ends));
  kl_curve_init (&trial.curve, keys, &view->interpolator, KL_BEYOND_HOLD, KL_BEYOND_HOLD, KL_DISPLAY_FULL);
  for (guint i = kl_count_reached (curve->times, curve->n, from->at);
       i < curve->n && curve->times[i - 1] < to->at; i++) {
    const double start = fmax (curve->times[i - 1], from->at), end = fmin (curve->times[i], to->at);
    const guint n = start == end                       ? 0
                    : enter (view, i - 1)->is_straight ? SAMPLES_IF_STRAIGHT
                                                       : SAMPLES_IF_CURVED;

    for (guint k = 0; k <= n && n > 0; k++) {
      const double time = k < n ? start + (end - start) * k / n : nextafter (end, start);

      kl_cursor_sample (&view->cursor, time, wanted.data);
      kl_cursor_sample (&trial, time, got.data);
      if (!(kl_data_find_distance (curve->type, wanted.data, got.data) <= tolerance * MARGIN))
        return FALSE;
    }
  }
  return TRUE;
}
