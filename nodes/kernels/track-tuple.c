/* Tracks of up to four floats. Dense keys joined by straight lines, as characters have, are read
 * where they lie: a crowd's instances then keep no copy of their segments. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-track-lane-private.h"
#include "value/kl-wide-private.h"

#define INDEX(groups, lane) ((groups)[(lane) / KL_GROUP_LANES].index[(lane) % KL_GROUP_LANES])

typedef struct {
  KlFloat4 from, to;
  float progress;
} Span;

KL_INLINE gboolean
differ (KlInt4 unequal, guint n)
{
  return (kl_int4_bits (unequal) & ((1U << n) - 1)) != 0;
}

/* Returns FALSE beyond the ends and in a hold. Neighbouring tracks often share their key times, so
 * @last_index is a good guess. */
KL_INLINE gboolean
find_span (const KlBatch *batch, gsize lane, guint n, int *last_index, Span *span)
{
  const KlKeys *keys = batch->keys[lane];
  const double driver = kl_batch_get_float (batch, lane, KL_TRACK_DRIVER), *times = keys->times;
  int *known = &INDEX ((KlTupleGroup *) batch->groups, lane), index = *known;
  const guint8 *row;

  if (!(driver >= times[index] && driver < times[index + 1])) {
    if (!(driver >= times[0] && driver < times[keys->n - 1]))
      return FALSE;
    index = *last_index + 1 < (int) keys->n && driver >= times[*last_index] && driver < times[*last_index + 1]
              ? *last_index
              : kl_times_locate (times, keys->n, driver, index + 1);
    *known = *last_index = index;
  }
  row = kl_rows_get (&keys->rows, (guint) index);
  span->from = *(const KlFloat4 *) row;
  span->to = *(const KlFloat4 *) (row + keys->rows.stride);
  span->progress = (float) ((driver - times[index]) / (times[index + 1] - times[index]));
  return differ (span->from != span->to, n);
}

KL_INLINE guint64
store (const KlBatch *batch, gsize lane, guint n, KlFloat4 value)
{
  float *output = kl_batch_get_output (batch, lane, KL_TRACK_VALUE);
  guint32 changes = 0;

  for (guint i = 0; i < n && n < 4; i++)
    changes |= ((const guint32 *) output)[i] ^ (guint32) ((KlInt4) value)[i];
  if (n == 4)
    changes = (guint32) differ ((KlInt4) value != *(const KlInt4 *) output, n);
  memcpy (output, &value, n * sizeof (float));
  return (guint64) (changes != 0) << lane;
}

/* Both return the lanes that they have computed. */
KL_INLINE guint64
lerp (KlBatch *restrict batch, guint64 lanes, guint n)
{
  guint64 changed = 0;
  int last_index = 0;

  KL_FOR_EACH_LANE (lane, lanes) {
    Span span;

    if (G_LIKELY (find_span (batch, lane, n, &last_index, &span)))
      changed |= store (batch, lane, n, span.from + (span.to - span.from) * span.progress);
    else
      lanes &= ~KL_LANE_BIT (lane);
  }
  batch->changed[KL_TRACK_VALUE] |= changed;
  return lanes;
}

/* sin (x) / x from x², to 1e-8 up to a quarter turn. */
KL_INLINE KlWideFloat
sinc (KlWideFloat x2)
{
  return 1 + x2 * (-0.16666666F + x2 * (0.00833324234F + x2 * (-0.000198227613F + x2 * 2.63481542e-06F)));
}

/* acos (cosine)², to 1e-6 for a cosine that is not negative. */
KL_INLINE KlWideFloat
square_angle (KlWideFloat cosine)
{
  const KlWideFloat y = 1 - cosine;

  return y *
         (2.00000054F +
          y * (0.333281933F +
               y * (0.0896716485F +
                    y * (0.0241791104F + y * (0.0215496077F + y * (-0.0104504621F + y * 0.00916799196F))))));
}

KL_INLINE guint64
slerp (KlBatch *restrict batch, guint64 lanes)
{
  KlFloat4 from[KL_MAX_LANES], to[KL_MAX_LANES];
  float first[KL_MAX_LANES + KL_WIDE_FLOATS], second[KL_MAX_LANES + KL_WIDE_FLOATS];
  guint64 changed = 0;
  int last_index = 0;
  gsize n = 0;

  /* The two columns hold each lane's cosine and progress, and then its two weights. */
  KL_FOR_EACH_LANE (lane, lanes) {
    KlFloat4 cosine;
    KlInt4 sign;
    Span span;

    if (G_UNLIKELY (!find_span (batch, lane, 4, &last_index, &span) || !differ (span.from != -span.to, 4))) {
      lanes &= ~KL_LANE_BIT (lane);
      continue;
    }
    cosine = span.from * span.to;
    cosine += __builtin_shufflevector (cosine, cosine, 2, 3, 0, 1);
    cosine += __builtin_shufflevector (cosine, cosine, 1, 0, 3, 2);
    sign = (KlInt4) cosine & G_MININT32;
    from[n] = span.from;
    to[n] = (KlFloat4) ((KlInt4) span.to ^ sign);
    first[n] = ((KlFloat4) ((KlInt4) cosine ^ sign))[0];
    second[n++] = span.progress;
  }
  *(KlWideFloat *) (first + n) = *(KlWideFloat *) (second + n) = (KlWideFloat){ 0 };

  for (gsize i = 0; i < n; i += KL_WIDE_FLOATS) {
    const KlWideFloat angle2 = square_angle (*(KlWideFloat *) (first + i)), whole = sinc (angle2);
    const KlWideFloat done = *(KlWideFloat *) (second + i), left = 1 - done;

    *(KlWideFloat *) (first + i) = left * sinc (left * left * angle2) / whole;
    *(KlWideFloat *) (second + i) = done * sinc (done * done * angle2) / whole;
  }

  n = 0;
  KL_FOR_EACH_LANE (lane, lanes) {
    changed |= store (batch, lane, 4, from[n] * first[n] + to[n] * second[n]);
    n++;
  }
  batch->changed[KL_TRACK_VALUE] |= changed;
  return lanes;
}

void
KL_IN_SET (kl_track_tuple) (KlBatch *batch)
{
  const KlValueType *type = batch->types[KL_TRACK_VALUE];
  KlTupleGroup *groups = batch->groups;
  guint64 straight;

  KL_FOR_EACH_LANE (lane, batch->fresh) {
    const KlCurve *curve = &kl_track_lane_get (batch, lane)->cursor.curve;

    kl_track_lane_refresh (batch, lane);
    INDEX (groups, lane) = 0;
    groups->straight &= ~KL_LANE_BIT (lane);
    if (curve->is_straight && !curve->is_held && !curve->acting && curve->n > 1 &&
        curve->space == &type->space)
      groups->straight |= KL_LANE_BIT (lane);
  }

  straight = batch->lanes & groups->straight;
  if (type->space.has_rotation)
    straight = slerp (batch, straight);
  else
    straight = type->n_numbers == 3   ? lerp (batch, straight, 3)
               : type->n_numbers == 4 ? lerp (batch, straight, 4)
                                      : lerp (batch, straight, 2);
  KL_FOR_EACH_LANE (lane, batch->lanes & ~straight)
    kl_track_lane_compute (batch, lane);
}
