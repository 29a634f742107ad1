/* Tracks of a `float` or of up to four floats, with their current segments in columns: one pass finds the
 * lanes that have left their segment, one gives those the next, and one evaluates them all. */
#include "curve/kl-bezier-private.h"
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-track-lane-private.h"
#include "kernels/kl-wide-mixing-private.h"
#include "value/kl-quat-private.h"

#include <math.h>

#define WIDTH KL_WIDE_DOUBLES

#define CELL(self, field, lane) ((self).table->columns[(KL_COLUMN_##field) * (self).capacity + (lane)])
#define INDEX(self, lane) (((int *) &CELL (self, INDEX, 0))[lane])
#define VECTOR(self, field, first) (*(KlWideDouble *) &CELL (self, field, first))

typedef float Narrowed __attribute__ ((vector_size (KL_WIDE_BYTES / 2), aligned (4)));

/* Everything here is inlined for each number of coordinates. */
typedef struct {
  KlBatch *batch;
  KlSegmentTable *table;
  gsize capacity;
  guint n;
} Segments;

KL_INLINE const KlCurve *
get_curve (Segments self, gsize lane)
{
  return &kl_track_lane_get (self.batch, lane)->cursor.curve;
}

KL_INLINE void
prefetch_rows (const KlCurve *curve, int index, gsize n)
{
  const guint8 *row = kl_rows_get (&curve->rows, (guint) index);

  __builtin_prefetch (row);
  __builtin_prefetch (row + (n - 1) * curve->rows.stride - 1);
  __builtin_prefetch (row + n * curve->rows.stride - 1);
}

/* Returns whether the lane has jumped. If not, it is likely to go on, and so to need one more key. */
KL_INLINE gboolean
guess_segment (Segments self, gsize lane, double driver)
{
  const KlCurve *curve = get_curve (self, lane);
  const double start = CELL (self, START, lane), end = CELL (self, END, lane);
  const int known = INDEX (self, lane);
  const double guess =
    known + (driver >= end ? 1 + (driver - end) * curve->density : (driver - start) * curve->density);
  const int index = guess > 0 && guess + 1 < curve->n ? (int) guess : known;
  const gboolean has_jumped = ABS (index - known) > 1;

  INDEX (self, lane) = index;
  __builtin_prefetch (curve->times + index - has_jumped);
  __builtin_prefetch (curve->times + index + 2);
  if (!has_jumped)
    prefetch_rows (curve, index, 3);
  return has_jumped;
}

/* The guess after a jump is often off by one, so its rows are asked for only once its times have come. */
KL_INLINE void
mend_guess (Segments self, gsize lane, double driver)
{
  const KlCurve *curve = get_curve (self, lane);
  const int guess = INDEX (self, lane);
  const int index = guess + (driver >= curve->times[guess + 1]) - (driver < curve->times[guess]);

  INDEX (self, lane) = CLAMP (index, 0, (int) curve->n - 2);
  prefetch_rows (curve, INDEX (self, lane), 2);
}

/* Leaves the lane to the general way unless it is moving between two keys of its own. */
KL_INLINE void
enter_segment (Segments self, gsize lane, double driver)
{
  const KlCurve *curve = get_curve (self, lane);
  const guint64 bit = KL_LANE_BIT (lane);
  double terms[KL_SEGMENT_ROOM * 4];
  KlSegment segment;
  int index;

  self.table->general |= bit;
  CELL (self, START, lane) = INFINITY;
  if (curve->is_general || curve->is_held)
    return;
  index = kl_times_locate (curve->times, curve->n, driver, INDEX (self, lane));
  if (index < 0 || index + 1 == (int) curve->n || isnan (driver))
    return;
  if (curve->is_polyline && !curve->acting)
    kl_curve_build_line (curve, index, self.n, &segment, terms);
  else
    (self.n == 1 ? kl_curve_build_scalar : kl_curve_build) (curve, index, &segment, terms);
  INDEX (self, lane) = index;
  CELL (self, START, lane) = segment.start;
  CELL (self, END, lane) = segment.end;
  if (segment.shape == KL_SHAPE_HELD || segment.shape == KL_SHAPE_BLENDED || segment.adds_rotation)
    return;

  self.table->general &= ~bit;
  self.table->weighted = (self.table->weighted & ~bit) | (segment.shape == KL_SHAPE_WEIGHTED ? bit : 0);
  self.table->eased = (self.table->eased & ~bit) | (segment.shape == KL_SHAPE_EASED ? bit : 0);
  CELL (self, RATE, lane) = segment.rate;
  for (guint i = 0; i < KL_N_TERMS * self.n; i++)
    CELL (self, TERMS + i, lane) = terms[i];
  if (segment.shape != KL_SHAPE_CUBIC) {
    CELL (self, REACHES, lane) = segment.shape == KL_SHAPE_EASED ? segment.easing : segment.reaches[0];
    CELL (self, REACHES + 1, lane) = segment.reaches[1];
  }
}

/* The keys of thousands of tracks are not in the cache. Asking for those of all the lanes before
 * reading any lets the misses overlap. */
KL_INLINE void
enter_segments (Segments self, guint64 lanes, const double *drivers)
{
  guint64 jumped = 0;

  KL_FOR_EACH_LANE (lane, lanes)
    __builtin_prefetch (get_curve (self, lane));
  KL_FOR_EACH_LANE (lane, lanes & ~self.batch->fresh)
    if (get_curve (self, lane)->n > 1)
      jumped |= (guint64) guess_segment (self, lane, drivers[lane]) << lane;
  KL_FOR_EACH_LANE (lane, jumped)
    mend_guess (self, lane, drivers[lane]);
  KL_FOR_EACH_LANE (lane, lanes)
    enter_segment (self, lane, drivers[lane]);
}

/* Tracks mostly have one driver, which is then read just once. */
static void
note_fresh (const KlBatch *batch, KlSegmentTable *table, guint64 lanes)
{
  const guint32 *offsets = batch->offsets + KL_TRACK_DRIVER * batch->capacity;

  KL_FOR_EACH_LANE (lane, lanes) {
    const gboolean replays = kl_curve_replays (&kl_track_lane_get (batch, lane)->cursor.curve);

    table->replaying = (table->replaying & ~KL_LANE_BIT (lane)) | (guint64) replays << lane;
    table->n_drivers =
      table->n_drivers == 0 || (table->n_drivers == 1 && offsets[lane] == table->driver) ? 1 : 2;
    table->driver = offsets[lane];
  }
}

/* A lane's segment is the one that its probe is in. That is its time, but for a loop's slack. */
KL_INLINE void
read_drivers (Segments self, guint64 lanes, double *times, double *probes)
{
  const guint8 *memory = self.batch->memory;
  const guint32 *offsets = self.batch->offsets + KL_TRACK_DRIVER * self.batch->capacity;

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    KlWideDouble driver = *(const double *) (memory + self.table->driver) - (KlWideDouble){ 0 };

    if (self.table->n_drivers > 1)
      for (guint i = 0; i < WIDTH; i++)
        driver[i] = *(const double *) (memory + offsets[first + i]);
    *(KlWideDouble *) (probes + first) = *(KlWideDouble *) (times + first) = driver;
  }
  KL_FOR_EACH_LANE (lane, lanes & self.table->replaying) {
    const KlPlace place = kl_curve_fold (get_curve (self, lane), times[lane]);

    times[lane] = place.time;
    probes[lane] = place.time + place.slack;
  }
}

static void
solve_weighted (Segments self, guint64 lanes, KlWideDouble *progress)
{
  KlWideDouble leaving[KL_BEZIER_MOST_VECTORS], arriving[KL_BEZIER_MOST_VECTORS],
    solved[KL_BEZIER_MOST_VECTORS];
  const KlWideDouble zero = { 0 };
  guint n = 0;

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    leaving[n] = VECTOR (self, REACHES, first);
    arriving[n] = VECTOR (self, REACHES + 1, first);
    solved[n++] = kl_wide_select (kl_wide_mask (lanes >> first), progress[first / WIDTH], zero);
  }
  kl_bezier_solve (n, leaving, arriving, solved);
  n = 0;
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH)
    progress[first / WIDTH] =
      kl_wide_select (kl_wide_mask (lanes >> first), solved[n++], progress[first / WIDTH]);
}

/* Gives each lane's s, and returns those that have one. */
KL_INLINE guint64
find_parameters (Segments self, guint64 lanes, KlWideDouble *parameters)
{
  KlWideDouble probes[KL_MAX_LANES / WIDTH];
  guint64 inside = 0;

  if (self.batch->fresh & lanes)
    note_fresh (self.batch, self.table, self.batch->fresh & lanes);
  read_drivers (self, lanes, (double *) parameters, (double *) probes);
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH)
    inside |= kl_wide_bits ((probes[first / WIDTH] >= VECTOR (self, START, first)) &
                            (probes[first / WIDTH] < VECTOR (self, END, first)))
              << first;
  inside &= ~self.batch->fresh;
  if (lanes & ~inside)
    enter_segments (self, lanes & ~inside, (const double *) probes);
  lanes &= ~self.table->general;

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const KlWideDouble elapsed = parameters[first / WIDTH] - VECTOR (self, START, first);

    parameters[first / WIDTH] =
      kl_wide_select (elapsed > 0, elapsed, (KlWideDouble){ 0 }) * VECTOR (self, RATE, first);
  }
  if (lanes & self.table->weighted)
    solve_weighted (self, lanes & self.table->weighted, parameters);
  KL_FOR_EACH_LANE (lane, lanes & self.table->eased)
    ((double *) parameters)[lane] =
      kl_easing_apply ((KlEasing) CELL (self, REACHES, lane), ((double *) parameters)[lane]);
  return lanes;
}

KL_INLINE KlWideDouble
find_chord (Segments self, gsize first, guint part, KlWideDouble s)
{
  return ((VECTOR (self, TERMS + 3 * self.n + part, first) * s +
           VECTOR (self, TERMS + 2 * self.n + part, first)) *
            s +
          VECTOR (self, TERMS + self.n + part, first)) *
         s;
}

void
KL_IN_SET (kl_track_scalar) (KlBatch *batch)
{
  const Segments self = { batch, batch->groups, batch->capacity, 1 };
  double *outputs = kl_batch_get_column (batch, KL_TRACK_VALUE, sizeof (double));
  KlWideDouble parameters[KL_MAX_LANES / WIDTH];
  guint64 lanes, changed = 0;

  KL_FOR_EACH_LANE (lane, batch->fresh)
    kl_track_lane_refresh (batch, lane);
  lanes = find_parameters (self, batch->lanes, parameters);
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const KlWideDouble old = *(KlWideDouble *) (outputs + first);
    const KlWideDouble value = kl_wide_select (
      kl_wide_mask (lanes >> first),
      VECTOR (self, TERMS, first) + find_chord (self, first, 0, parameters[first / WIDTH]), old);

    changed |= kl_wide_bits ((KlWideMask) value != (KlWideMask) old) << first;
    *(KlWideDouble *) (outputs + first) = value;
  }
  batch->changed[KL_TRACK_VALUE] |= changed;
  KL_FOR_EACH_LANE (lane, batch->lanes & ~lanes)
    kl_track_lane_compute (batch, lane);
}

/* As kl_quat_turn() does. Returns the lanes whose turns are beyond its series. */
KL_INLINE guint64
turn (const KlWideDouble by[3], KlWideDouble q[4])
{
  const KlWideDouble x = (by[0] * by[0] + by[1] * by[1] + by[2] * by[2]) / 4, sinc = KL_TURN_SINC (x) / 2;
  const KlWideDouble change[4] = { by[0] * sinc, by[1] * sinc, by[2] * sinc, KL_TURN_COS (x) },
                     from[4] = { q[0], q[1], q[2], q[3] };

  KL_FOR_EACH_PART (i, 4)
    q[i] = KL_QUAT_PRODUCT (change, from, i);
  return kl_wide_bits (~(x <= KL_TURN_REACH));
}

KL_INLINE guint64
compute_tuples (KlBatch *batch, guint64 lanes, guint n, gboolean is_rotation)
{
  const Segments self = { batch, kl_batch_get_cold_groups (batch), batch->capacity, n };
  float *const outputs = kl_batch_get_column (batch, KL_TRACK_VALUE, n * sizeof (float));
  KlWideDouble parameters[KL_MAX_LANES / WIDTH];
  float results[4][KL_MAX_LANES];
  guint64 changed = 0;

  lanes = find_parameters (self, lanes, parameters);
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    KlWideDouble point[4], chord[4];

    KL_FOR_EACH_PART (k, n) {
      chord[k] = find_chord (self, first, k, parameters[first / WIDTH]);
      point[k] = is_rotation ? VECTOR (self, TERMS + k, first) : VECTOR (self, TERMS + k, first) + chord[k];
    }
    if (is_rotation)
      lanes &= ~(turn (chord, point) << first);
    KL_FOR_EACH_PART (k, n)
      *(Narrowed *) (results[k] + first) = __builtin_convertvector(point[k], Narrowed);
  }
  KL_FOR_EACH_VECTOR (first, lanes, KL_WIDE_FLOATS) {
    KlWideTuples value;

    KL_FOR_EACH_PART (k, n)
      value.part[k] = kl_wide_load_beside_tuples (results[k] + first);
    changed |= kl_wide_update_tuples (outputs + n * first, value, lanes >> first, n) << first;
  }
  batch->changed[KL_TRACK_VALUE] |= changed;
  return lanes;
}

guint64
KL_IN_SET (kl_track_segments) (KlBatch *batch, guint64 lanes)
{
  const KlValueType *type = batch->types[KL_TRACK_VALUE];

  if (type->space.has_rotation)
    return compute_tuples (batch, lanes, 4, TRUE);
  if (type->n_numbers == 3)
    return compute_tuples (batch, lanes, 3, FALSE);
  return type->n_numbers == 4 ? compute_tuples (batch, lanes, 4, FALSE)
                              : compute_tuples (batch, lanes, 2, FALSE);
}
