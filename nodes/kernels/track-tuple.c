/* Tracks of up to four floats. Dense keys joined by straight lines, as characters have, are read
 * where they lie, so a crowd's instances keep no copy of their segments. Such tracks with one driver and
 * the same key times form a class, which looks its segment up once. The others go by segments. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-track-lane-private.h"
#include "kernels/kl-wide-mixing-private.h"

/* The two keys that each lane is between, and how far it has come. */
typedef struct {
  KlFloat4 from[KL_MAX_LANES], to[KL_MAX_LANES];
  float progress[KL_MAX_LANES];
} Spans;

KL_INLINE gboolean
is_among (const KlKeys *keys, double time)
{
  return time >= keys->times[0] && time < keys->times[keys->n - 1];
}

/* Folds a loop's later laps away, and returns whether the place is between two keys. */
KL_INLINE gboolean
find_place (const KlBatch *batch, gsize lane, KlPlace *place)
{
  const KlCurve *curve = &kl_track_lane_get (batch, lane)->cursor.curve;

  if (G_LIKELY (is_among (batch->keys[lane], place->time)))
    return TRUE;
  if (kl_curve_replays (curve))
    *place = kl_curve_fold (curve, place->time);
  return is_among (batch->keys[lane], place->time + place->slack);
}

/* Returns those of the dense @lanes that are between two keys. */
KL_INLINE guint64
find_spans (const KlBatch *batch, const KlTupleColumns *columns, guint64 lanes, Spans *spans)
{
  const KlKeys *const *keys = (const KlKeys *const *) batch->keys;
  guint64 found = 0;

  for (guint64 left = lanes; left;) {
    const gsize leader = (gsize) __builtin_ctzll (left), stride = keys[leader]->rows.stride;
    const double *times = keys[leader]->times;
    const guint64 class = columns->classes[leader] & left;
    KlPlace place = { .time = kl_batch_get_float (batch, leader, KL_TRACK_DRIVER) };
    float progress;
    int index;

    left &= ~class;
    if (!find_place (batch, leader, &place))
      continue;
    index = columns->guesses[leader] =
      kl_times_locate (times, keys[leader]->n, place.time + place.slack, columns->guesses[leader]);
    progress = (float) ((MAX (place.time, times[index]) - times[index]) / (times[index + 1] - times[index]));
    found |= class;
    KL_FOR_EACH_LANE_BY_RUNS (lane, class) {
      const guint8 *row = keys[lane]->rows.data + (gsize) index * stride;

      spans->from[lane] = *(const KlFloat4 *) row;
      spans->to[lane] = *(const KlFloat4 *) (row + stride);
      spans->progress[lane] = progress;
    }
  }
  return found;
}

/* Returns the lanes that it has computed. A hold is left to the general way, which finds its ends. */
KL_INLINE guint64
compute (KlBatch *batch, const KlTupleColumns *columns, guint64 lanes, guint n, gboolean is_rotation)
{
  float *const outputs = kl_batch_get_column (batch, KL_TRACK_VALUE, n * sizeof (float));
  guint64 done = 0, changed = 0;
  Spans spans;

  lanes = find_spans (batch, columns, lanes, &spans);
  KL_FOR_EACH_VECTOR (first, lanes, KL_WIDE_FLOATS) {
    const KlWideTuples to = kl_wide_load_tuples (spans.to + first, 4);
    const KlWideFloat gone = kl_wide_load_beside_tuples (spans.progress + first);
    KlWideTuples value = kl_wide_load_tuples (spans.from + first, 4);
    const guint64 moves =
      lanes >> first & kl_wide_bits_beside_tuples (is_rotation ? kl_wide_slerp (&value, to, gone)
                                                               : kl_wide_lerp (&value, to, gone, n));

    done |= moves << first;
    changed |= kl_wide_update_tuples (outputs + n * first, value, moves, n) << first;
  }
  batch->changed[KL_TRACK_VALUE] |= changed;
  return done;
}

void
KL_IN_SET (kl_track_tuple) (KlBatch *batch)
{
  const KlValueType *type = batch->types[KL_TRACK_VALUE];
  const KlTupleColumns columns = kl_tuple_columns_get (batch);
  guint64 dense, done;

  if (batch->fresh)
    kl_tuple_columns_refresh (&columns, batch);
  dense = batch->lanes & *columns.dense;
  if (type->space.has_rotation)
    done = compute (batch, &columns, dense, 4, TRUE);
  else if (type->n_numbers == 3)
    done = compute (batch, &columns, dense, 3, FALSE);
  else
    done = type->n_numbers == 4 ? compute (batch, &columns, dense, 4, FALSE)
                                : compute (batch, &columns, dense, 2, FALSE);
  if (dense != batch->lanes)
    done |= KL_IN_SET (kl_track_segments) (batch, batch->lanes & ~dense);
  KL_FOR_EACH_LANE (lane, batch->lanes & ~done)
    kl_track_lane_compute (batch, lane);
}
