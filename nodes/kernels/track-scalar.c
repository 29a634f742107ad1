/* `float` tracks: one pass finds the lanes that have left their segment, one gives those the next,
 * and one evaluates them all. */
#include "curve/kl-bezier-private.h"
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-track-lane-private.h"

#include <math.h>

#define WIDTH KL_WIDE_DOUBLES

#define CELL(groups, field, lane) ((groups)[(lane) / KL_GROUP_LANES].field[(lane) % KL_GROUP_LANES])
#define VECTOR(groups, field, first) (*(KlWideDouble *) &CELL (groups, field, first))

G_STATIC_ASSERT (sizeof (KlScalarGroup) % 64 == 0);

/* The keys of thousands of tracks are not in the cache. Asking for those of all the lanes before
 * reading any lets the misses overlap. */
static inline void
guess_segment (const KlCurve *curve, KlScalarGroup *groups, gsize lane, double driver)
{
  const double start = CELL (groups, start, lane), end = CELL (groups, end, lane);
  const int known = CELL (groups, index, lane);
  const double guess =
    known + (driver >= end ? 1 + (driver - end) * curve->density : (driver - start) * curve->density);
  const int index = guess > 0 && guess + 1 < curve->n ? (int) guess : known;
  const guint8 *row = kl_rows_get (&curve->rows, (guint) index);

  CELL (groups, index, lane) = index;
  __builtin_prefetch (curve->times + index);
  __builtin_prefetch (curve->times + index + 1);
  __builtin_prefetch (row);
  __builtin_prefetch (row + 2 * (gsize) curve->rows.stride - 1);
}

/* Returns FALSE if the lane is not on a moving cubic between two keys of its own. */
static inline gboolean
enter_segment (const KlCurve *curve, KlScalarGroup *groups, gsize lane, double driver)
{
  double terms[KL_SEGMENT_ROOM];
  KlSegment segment;
  int index;

  groups->weighted &= ~KL_LANE_BIT (lane);
  CELL (groups, start, lane) = INFINITY;
  if (curve->is_general)
    return FALSE;
  index = kl_times_locate (curve->times, curve->n, driver, CELL (groups, index, lane));
  if (index < 0 || index + 1 == (int) curve->n || isnan (driver))
    return FALSE;
  CELL (groups, index, lane) = index;
  kl_curve_build_scalar (curve, index, &segment, terms);
  if (segment.shape != KL_SHAPE_CUBIC && segment.shape != KL_SHAPE_WEIGHTED)
    return FALSE;

  CELL (groups, start, lane) = segment.start;
  CELL (groups, end, lane) = segment.end;
  CELL (groups, rate, lane) = segment.rate;
  for (guint i = 0; i < KL_N_TERMS; i++)
    CELL (groups, terms[i], lane) = terms[i];
  if (segment.shape == KL_SHAPE_WEIGHTED) {
    groups->weighted |= KL_LANE_BIT (lane);
    CELL (groups, reaches[0], lane) = segment.reaches[0];
    CELL (groups, reaches[1], lane) = segment.reaches[1];
  }
  return TRUE;
}

/* Returns the lanes that are left to the general way. */
static guint64
enter_segments (KlBatch *batch, guint64 lanes, const double *drivers)
{
  KlScalarGroup *groups = batch->groups;
  guint64 general = 0;

  KL_FOR_EACH_LANE (lane, lanes)
    __builtin_prefetch (kl_track_lane_get (batch, lane));
  KL_FOR_EACH_LANE (lane, lanes & ~batch->fresh)
    if (kl_track_lane_get (batch, lane)->cursor.curve.n > 1)
      guess_segment (&kl_track_lane_get (batch, lane)->cursor.curve, groups, lane, drivers[lane]);
  KL_FOR_EACH_LANE (lane, lanes)
    if (!enter_segment (&kl_track_lane_get (batch, lane)->cursor.curve, groups, lane, drivers[lane])) {
      kl_track_lane_compute (batch, lane);
      general |= KL_LANE_BIT (lane);
    }
  return general;
}

static void
refresh (KlBatch *batch)
{
  KlScalarGroup *groups = batch->groups;

  groups->replaying &= ~batch->fresh;
  KL_FOR_EACH_LANE (lane, batch->fresh) {
    kl_track_lane_refresh (batch, lane);
    groups->replaying |= (guint64) kl_curve_replays (&kl_track_lane_get (batch, lane)->cursor.curve) << lane;
  }
}

/* A lane's segment is the one that its probe is in. That is its time, but for a loop's slack. */
static void
fold (const KlBatch *batch, guint64 lanes, double *times, double *probes)
{
  KL_FOR_EACH_LANE (lane, lanes) {
    const KlPlace place = kl_curve_fold (&kl_track_lane_get (batch, lane)->cursor.curve, times[lane]);

    times[lane] = place.time;
    probes[lane] = place.time + place.slack;
  }
}

static void
solve_weighted (KlScalarGroup *groups, guint64 lanes, KlWideDouble *progress)
{
  KlWideDouble leaving[KL_BEZIER_MOST_VECTORS], arriving[KL_BEZIER_MOST_VECTORS],
    solved[KL_BEZIER_MOST_VECTORS];
  const KlWideDouble zero = { 0 };
  guint n = 0;

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    leaving[n] = VECTOR (groups, reaches[0], first);
    arriving[n] = VECTOR (groups, reaches[1], first);
    solved[n++] = kl_wide_select (kl_wide_mask (lanes >> first), progress[first / WIDTH], zero);
  }
  kl_bezier_solve (n, leaving, arriving, solved);
  n = 0;
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH)
    progress[first / WIDTH] =
      kl_wide_select (kl_wide_mask (lanes >> first), solved[n++], progress[first / WIDTH]);
}

void
KL_IN_SET (kl_track_scalar) (KlBatch *batch)
{
  KlScalarGroup *groups = batch->groups;
  const guint8 *memory = batch->memory;
  const guint32 *offsets = batch->offsets + KL_TRACK_DRIVER * batch->capacity;
  double *outputs = kl_batch_get_column (batch, KL_TRACK_VALUE, sizeof (double));
  KlWideDouble probes[KL_MAX_LANES / WIDTH], progress[KL_MAX_LANES / WIDTH];
  guint64 lanes = batch->lanes, inside = 0, changed = 0;

  if (batch->fresh)
    refresh (batch);
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    KlWideDouble driver = { 0 };

    for (guint i = 0; i < WIDTH; i++)
      driver[i] = *(const double *) (memory + offsets[first + i]);
    probes[first / WIDTH] = progress[first / WIDTH] = driver;
  }
  fold (batch, lanes & groups->replaying, (double *) progress, (double *) probes);
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH)
    inside |= kl_wide_bits ((probes[first / WIDTH] >= VECTOR (groups, start, first)) &
                            (probes[first / WIDTH] < VECTOR (groups, end, first)))
              << first;
  inside &= ~batch->fresh;
  if (lanes & ~inside)
    lanes &= ~enter_segments (batch, lanes & ~inside, (const double *) probes);

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const KlWideDouble elapsed = progress[first / WIDTH] - VECTOR (groups, start, first);

    progress[first / WIDTH] =
      kl_wide_select (elapsed > 0, elapsed, (KlWideDouble){ 0 }) * VECTOR (groups, rate, first);
  }
  if (lanes & groups->weighted)
    solve_weighted (groups, lanes & groups->weighted, progress);

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const KlWideDouble s = progress[first / WIDTH], old = *(KlWideDouble *) (outputs + first);
    const KlWideDouble change =
      ((VECTOR (groups, terms[3], first) * s + VECTOR (groups, terms[2], first)) * s +
       VECTOR (groups, terms[1], first)) *
      s;
    const KlWideDouble value =
      kl_wide_select (kl_wide_mask (lanes >> first), VECTOR (groups, terms[0], first) + change, old);

    changed |= kl_wide_bits ((KlWideMask) value != (KlWideMask) old) << first;
    *(KlWideDouble *) (outputs + first) = value;
  }
  batch->changed[KL_TRACK_VALUE] |= changed;
}
