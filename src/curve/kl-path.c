/* Lengths along a curve. */
#include "curve/kl-path-private.h"

#include "curve/kl-pivot-private.h"
#include "value/kl-error-private.h"
#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

/* How much longer than its chord a piece may be. This bounds a follower's error in speed. */
#define MOST_BEND 1e-5

/* How often a curved segment is halved. */
#define FEWEST_HALVINGS 2
#define MOST_HALVINGS 20

#define MOST_STATIONS 2000000
#define MOST_GUESSES 40

G_DEFINE_BOXED_TYPE (KlPath, kl_path, kl_path_ref, kl_path_unref)

static const double *
get_times (const KlPath *self)
{
  return (const double *) self->times->data;
}

static const double *
get_distances (const KlPath *self)
{
  return (const double *) self->distances->data;
}

static void
enter (const KlPath *self, KlCursor *cursor, double time)
{
  if (!cursor->has_segment)
    cursor->curve = self->curve;
  kl_cursor_sample (cursor, time, &(KlTransform){ 0 });
}

/* In full precision, and in the cursor's segment even at its end. */
static void
find_point (const KlCursor *cursor, double time, double point[3])
{
  double numbers[KL_TRANSFORM_NUMBERS] = { 0 };

  if (cursor->segment.shape == KL_SHAPE_HELD)
    kl_data_to_numbers (cursor->curve.type, kl_curve_get_value (&cursor->curve, cursor->segment.key),
                        numbers);
  else
    kl_cursor_find_numbers (cursor, kl_cursor_find_parameter (cursor, time), numbers);
  if (cursor->segment.pivot)
    kl_pivot_shift (numbers, cursor->segment.pivot, -1);
  memcpy (point, numbers, 3 * sizeof *point);
}

static double
find_gap (const double a[3], const double b[3])
{
  double way[3];

  kl_subtract (a, b, 3, way);
  return kl_length (way, 3);
}

static void
add_station (KlPath *self, double time, double length)
{
  const double distance = self->distances->len > 0 ? kl_path_get_length (self) + length : 0;

  g_array_append_val (self->times, time);
  g_array_append_val (self->distances, distance);
}

/* Whether it leaves and arrives along its chord. No sum of chords shows a turn back near an end. */
static gboolean
goes_one_way (const KlCursor *cursor, double start, double end, const double from[3], const double to[3])
{
  const double moment = (end - start) * 1e-5;
  double chord[3], leaving[3], arriving[3];

  find_point (cursor, start + moment, leaving);
  find_point (cursor, end - moment, arriving);
  kl_subtract (to, from, 3, chord);
  kl_subtract (leaving, from, 3, leaving);
  kl_subtract (to, arriving, 3, arriving);
  return kl_dot (leaving, chord, 3) >= 0 && kl_dot (arriving, chord, 3) >= 0;
}

/* A piece must be evenly paced too, or it could hide a turn back. */
static void
add_piece (KlPath *self, const KlCursor *cursor, double start, double end, guint n_halvings)
{
  double points[5][3], quarters = 0, shortest = INFINITY, halves;
  gboolean is_plain;

  for (guint i = 0; i < 5; i++)
    find_point (cursor, i < 4 ? start + (end - start) * i / 4 : end, points[i]);
  for (guint i = 0; i < 4; i++) {
    quarters += find_gap (points[i], points[i + 1]);
    shortest = fmin (shortest, find_gap (points[i], points[i + 1]));
  }
  halves = find_gap (points[0], points[2]) + find_gap (points[2], points[4]);
  is_plain = (n_halvings >= FEWEST_HALVINGS || cursor->segment.is_straight) &&
             (quarters <= 1e-12 * (1 + kl_length (points[0], 3)) ||
              (quarters - find_gap (points[0], points[4]) <= MOST_BEND * quarters &&
               8 * shortest >= quarters && goes_one_way (cursor, start, end, points[0], points[4])));
  if (is_plain || n_halvings == MOST_HALVINGS || self->times->len > MOST_STATIONS) {
    /* Chords of half the length miss a quarter as much. */
    add_station (self, end, quarters + fmax (quarters - halves, 0) / 3);
  } else {
    add_piece (self, cursor, start, (start + end) / 2, n_halvings + 1);
    add_piece (self, cursor, (start + end) / 2, end, n_halvings + 1);
  }
}

static gboolean
measure (KlPath *self, GError **error)
{
  const double *times = self->curve.times;
  g_auto (KlCursor) cursor = { 0 };

  add_station (self, times[0], 0);
  for (guint i = 0; i + 1 < self->curve.n && self->times->len <= MOST_STATIONS; i++) {
    if (times[i] == times[i + 1])
      continue;
    enter (self, &cursor, times[i]);
    if (cursor.segment.shape == KL_SHAPE_HELD || cursor.segment.easing == KL_EASING_STEP)
      add_station (self, times[i + 1], 0);
    else
      add_piece (self, &cursor, times[i], times[i + 1], 0);
  }
  if (self->times->len > MOST_STATIONS)
    return kl_fail (error, KL_ERROR_LIMIT, "the path is too winding to measure in %d pieces", MOST_STATIONS);
  return isfinite (kl_path_get_length (self)) ||
         kl_fail (error, KL_ERROR_INVALID, "the path's length is not finite");
}

/* The way back takes as long as the last segment, and all times shrink to make room for it. */
static gboolean
copy_keys (KlPath *self, const KlKeys *keys, const KlCurve *curve, GError **error)
{
  const double first = curve->times[0], last = curve->times[curve->n - 1];
  const double shrink =
    self->is_closed ? (last - first) / (last - first + last - curve->times[curve->n - 2]) : 1;
  const guint n = curve->n + (self->is_closed != FALSE);
  g_autofree KlPlacedKey *copies = g_new (KlPlacedKey, n);
  gboolean fits = TRUE;

  for (guint i = 0; i < n; i++) {
    const guint index = i % curve->n;
    KlKey *key = &copies[i].key;

    copies[i].id = i + 1;
    copies[i].index = i;
    kl_keys_get (keys, kl_curve_get_row_index (curve, index), key);
    kl_data_store (curve->type, key->value.data, kl_curve_get_value (curve, index));
    key->at = index < i         ? last
              : self->is_closed ? first + (curve->times[i] - first) * shrink
                                : curve->times[i];
    fits = fits && kl_key_scale_slope (key, KL_SIDE_IN, 1 / shrink, error) &&
           kl_key_scale_slope (key, KL_SIDE_OUT, 1 / shrink, error);
  }
  kl_keys_exchange (self->keys, NULL, 0, copies, n);
  for (guint i = 0; i < n; i++)
    kl_key_clear (&copies[i].key);
  return fits;
}

KlPath *
kl_path_new (const KlKeys *keys, const KlCurve *curve, gboolean is_closed, GError **error)
{
  KlInterpolator interpolator = { curve->interpolation };
  g_autoptr (KlPath) self = NULL;

  if (curve->n == 0) {
    g_set_error_literal (error, KL_ERROR, KL_ERROR_INVALID, "a path needs an active key");
    return NULL;
  }
  self = g_atomic_rc_box_new (KlPath);
  *self = (KlPath){ kl_keys_new (keys->type),
                    .is_closed = is_closed && curve->times[0] < curve->times[curve->n - 1],
                    .times = g_array_new (FALSE, FALSE, sizeof (double)),
                    .distances = g_array_new (FALSE, FALSE, sizeof (double)) };
  if (!copy_keys (self, keys, curve, error))
    return NULL;
  memcpy (interpolator.parameters, curve->parameters, sizeof curve->parameters);
  kl_curve_init (&self->curve, self->keys, &interpolator,
                 self->is_closed ? KL_BEYOND_REPEAT : curve->beyond[0],
                 self->is_closed ? KL_BEYOND_REPEAT : curve->beyond[1], KL_DISPLAY_FULL);
  return measure (self, error) ? g_steal_pointer (&self) : NULL;
}

/**
 * kl_path_ref:
 * @self: a path
 *
 * Returns: (transfer full): the path
 */
KlPath *
kl_path_ref (KlPath *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_path (gpointer data)
{
  KlPath *self = data;

  kl_keys_unref (self->keys);
  g_array_unref (self->times);
  g_array_unref (self->distances);
}

/**
 * kl_path_unref:
 * @self: (transfer full): a path
 */
void
kl_path_unref (KlPath *self)
{
  g_atomic_rc_box_release_full (self, clear_path);
}

/**
 * kl_path_get_start_time:
 * @self: a path
 *
 * Returns: the time of its first key
 */
double
kl_path_get_start_time (const KlPath *self)
{
  g_return_val_if_fail (self, 0);

  return self->curve.times[0];
}

/**
 * kl_path_get_end_time:
 * @self: a path
 *
 * Returns: the time of its track's last key, at which a closed path is back at its start
 */
double
kl_path_get_end_time (const KlPath *self)
{
  g_return_val_if_fail (self, 0);

  return self->curve.times[self->curve.n - 1];
}

/**
 * kl_path_get_length:
 * @self: a path
 *
 * Returns: how far it goes from its start time to its end time; a jump counts for nothing
 */
double
kl_path_get_length (const KlPath *self)
{
  g_return_val_if_fail (self, 0);

  return get_distances (self)[self->distances->len - 1];
}

/* Within a piece, distance goes with the chord from its start. */
typedef struct {
  double start[3], chord;
  const double *times, *distances;
} Piece;

static Piece
enter_piece (const KlPath *self, KlCursor *cursor, guint index)
{
  Piece piece = { .times = get_times (self) + index, .distances = get_distances (self) + index };
  double end[3];

  enter (self, cursor, piece.times[0]);
  find_point (cursor, piece.times[0], piece.start);
  find_point (cursor, piece.times[1], end);
  piece.chord = find_gap (piece.start, end);
  return piece;
}

static double
find_fraction (const Piece *piece, const KlCursor *cursor, double time, double point[3])
{
  find_point (cursor, time, point);
  return piece->chord > 0 ? fmin (find_gap (piece->start, point) / piece->chord, 1) : 0;
}

static double
find_distance (const KlPath *self, double time)
{
  const KlPlace place = self->is_closed ? kl_curve_fold (&self->curve, time) : (KlPlace){ time };
  const guint n_reached = kl_count_reached (get_times (self), self->times->len, place.time);
  const double laps = place.laps * kl_path_get_length (self);
  g_auto (KlCursor) cursor = { 0 };
  Piece piece;

  if (n_reached == 0 || n_reached == self->times->len)
    return laps + (n_reached > 0 ? kl_path_get_length (self) : 0);
  piece = enter_piece (self, &cursor, n_reached - 1);
  return laps + piece.distances[0] +
         (piece.distances[1] - piece.distances[0]) *
           find_fraction (&piece, &cursor, place.time, (double[3]){ 0 });
}

/**
 * kl_path_measure:
 * @self: a path
 * @from: a time
 * @to: another
 *
 * An open path stops at its ends, and a closed one goes round again.
 *
 * Returns: the length of the part between them, which is negative if @to is the earlier
 */
double
kl_path_measure (const KlPath *self, double from, double to)
{
  g_return_val_if_fail (self && !isnan (from) && !isnan (to), 0);

  return find_distance (self, to) - find_distance (self, from);
}

/* The secant method, which halves the bracket whenever it would leave it. */
static double
solve (const Piece *piece, const KlCursor *cursor, double wanted, double point[3])
{
  double bracket[2] = { piece->times[0], piece->times[1] }, last = bracket[0], last_miss = -wanted;
  double time = bracket[0] + (bracket[1] - bracket[0]) * wanted;

  for (guint n_guesses = 1;; n_guesses++) {
    const double miss = find_fraction (piece, cursor, time, point) - wanted;
    double next;

    if (fabs (miss) < 1e-10 || n_guesses == MOST_GUESSES)
      return time;
    bracket[miss > 0] = time;
    next = time - miss * (time - last) / (miss - last_miss);
    last = time;
    last_miss = miss;
    time = next > bracket[0] && next < bracket[1] ? next : (bracket[0] + bracket[1]) / 2;
  }
}

static double
locate (const KlPath *self, KlCursor *cursor, double distance, double point[3])
{
  const gboolean is_inside = distance > 0 && distance < kl_path_get_length (self);
  const double end = distance > 0 ? kl_path_get_end_time (self) : kl_path_get_start_time (self);
  Piece piece;

  if (!is_inside) {
    enter (self, cursor, end);
    find_point (cursor, end, point);
    return end;
  }
  piece =
    enter_piece (self, cursor, kl_count_reached (get_distances (self), self->distances->len, distance) - 1);
  return solve (&piece, cursor, (distance - piece.distances[0]) / (piece.distances[1] - piece.distances[0]),
                point);
}

double
kl_path_travel (const KlPath *self, KlCursor *cursor, double distance, double point[3])
{
  const double length = kl_path_get_length (self);

  return locate (self, cursor,
                 self->is_closed && length > 0 ? distance - length * floor (distance / length) : distance,
                 point);
}

/**
 * kl_path_find_time:
 * @self: a path
 * @distance: how far along it, which is kept between 0 and its length
 *
 * Returns: the time at which it has gone that far
 */
double
kl_path_find_time (const KlPath *self, double distance)
{
  g_auto (KlCursor) cursor = { 0 };

  g_return_val_if_fail (self && !isnan (distance), 0);

  return locate (self, &cursor, distance, (double[3]){ 0 });
}

/**
 * kl_path_sample:
 * @self: a path
 * @time: any time
 *
 * Returns: (transfer full): its value then, which for an open path is that of its track
 */
KlValue *
kl_path_sample (const KlPath *self, double time)
{
  g_auto (KlCursor) cursor = { 0 };
  KlValue *value;

  g_return_val_if_fail (self, NULL);

  cursor.curve = self->curve;
  value = kl_value_new_from_data (self->curve.type, NULL);
  kl_cursor_sample (&cursor, time, value->data);
  return value;
}
