/* Mixes clips over ports of up to four floats, a vector of lanes at a time. */
#include "kernels/kl-reading-private.h"

#define WIDTH KL_WIDE_FLOATS
#define N_VECTORS (KL_MAX_LANES / WIDTH)
#define FOR_EACH_READING(i, n) \
  _Pragma ("GCC unroll 2") for (guint (i) = 0, i##_end = (n); (i) < i##_end; (i)++)

KL_INLINE void
weigh (KlReading *self, const KlMixSource *source, guint64 lanes)
{
  const KlPlaying *playing = source->playing;

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const guint32 *indices = source->table->indices + first;
    KlWideFloat weight = kl_wide_fill ((float) playing->weight);

    if (playing->shares) {
      KlWideFloat shares;

      _Pragma ("GCC unroll 16") for (gsize i = 0; i < WIDTH; i++)
        shares[kl_mix_place_of (i, KL_WIDE_TUPLES)] = playing->shares[indices[i]];
      weight *= shares;
    }
    self->weights[first / WIDTH] =
      (KlWideFloat) (kl_wide_mask_beside_tuples (source->table->present >> first) & (KlWideInt) weight);
  }
}

/* A mean of rotations is yet to be scaled. That is left to a loop of its own, since all that waited for the
 * square root would keep the next vector from starting. */
typedef struct {
  KlWideTuples sum;
  KlWideFloat scale;
} Mean;

/* @weights has one for each reading if all lanes share those, and is otherwise NULL. Rotations are taken in
 * the hemisphere of the heaviest. */
KL_INLINE void
find_mean (Mean *self, const KlReading *readings, guint n_readings, const KlWideFloat *weights, gsize vector,
           KlWideFloat total, guint n, gboolean is_rotation)
{
  KlWideTuples sum = { 0 }, heaviest = { 0 };
  KlWideFloat greatest = { 0 };

  FOR_EACH_READING (i, is_rotation ? n_readings : 0) {
    const KlWideFloat weight = weights ? weights[i] : readings[i].weights[vector];
    const KlWideTuples value = readings[i].values[vector];

    heaviest = i == 0 ? value : kl_wide_choose_tuples (weight > greatest, value, heaviest, n);
    greatest = i == 0 ? weight : kl_wide_choose (weight > greatest, weight, greatest);
  }
  FOR_EACH_READING (i, n_readings) {
    const KlWideTuples *value = &readings[i].values[vector];
    KlWideFloat share = (weights ? weights[i] : readings[i].weights[vector]) / total;

    if (is_rotation && n_readings > 1)
      share = (KlWideFloat) ((KlWideInt) share ^ ((KlWideInt) kl_wide_dot (*value, heaviest) & G_MININT32));
    KL_FOR_EACH_PART (k, n)
      sum.part[k] += value->part[k] * share;
  }
  KL_FOR_EACH_PART (k, n)
    self->sum.part[k] = sum.part[k];
  if (is_rotation && n_readings > 1)
    self->scale = kl_wide_choose (greatest < total, kl_wide_invert_length (sum), kl_wide_fill (1));
}

KL_INLINE KlWideTuples
finish_mean (const Mean *self, guint n_readings, guint n, gboolean is_rotation)
{
  KlWideTuples mean = { 0 };

  KL_FOR_EACH_PART (k, n)
    mean.part[k] = self->sum.part[k];
  return is_rotation && n_readings > 1 ? kl_wide_scale (mean, self->scale) : mean;
}

typedef struct {
  KlWideTuples values[N_VECTORS];
  const KlBatch *batch;
  guint64 lanes;
  guint64 filled; /* the first lanes of the vectors that have values */
} Pose;

KL_INLINE KlWideTuples *
get_filled (Pose *self, gsize first)
{
  KlFloat4 below[WIDTH] = { 0 };

  if (!(self->filled >> first & 1)) {
    KL_FOR_EACH_LANE (lane, self->lanes >> first & (KL_LANE_BIT (WIDTH) - 1))
      below[lane] = *(const KlFloat4 *) kl_batch_get (self->batch, first + lane, KL_MIXER_BELOW);
    self->values[first / WIDTH] = kl_wide_load_tuples (below, 4);
    self->filled |= KL_LANE_BIT (first);
  }
  return &self->values[first / WIDTH];
}

KL_INLINE void
mix_layer (Pose *pose, const KlReading *readings, guint n_readings, guint64 lanes, guint n,
           gboolean is_rotation)
{
  Mean means[N_VECTORS];
  KlWideFloat totals[N_VECTORS];

  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    KlWideFloat total = { 0 };

    FOR_EACH_READING (i, n_readings)
      total += readings[i].weights[first / WIDTH];
    find_mean (&means[first / WIDTH], readings, n_readings, NULL, first / WIDTH,
               totals[first / WIDTH] = total, n, is_rotation);
  }
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const KlWideFloat total = totals[first / WIDTH];
    const KlWideInt is_full = total >= (float) KL_FULL_WEIGHT;
    KlWideTuples mean = finish_mean (&means[first / WIDTH], n_readings, n, is_rotation);

    if (!kl_wide_bits_beside_tuples (~is_full & kl_wide_mask_beside_tuples (pose->lanes >> first))) {
      pose->filled |= KL_LANE_BIT (first);
    } else {
      const KlWideTuples below = *get_filled (pose, first);

      if (kl_wide_bits_beside_tuples (~is_full & (total > 0)))
        mean = kl_wide_choose_tuples (is_full, mean, kl_wide_mix (below, mean, total, n, is_rotation), n);
      mean = kl_wide_choose_tuples (total > 0, mean, below, n);
    }
    pose->values[first / WIDTH] = mean;
  }
}

/* A rotation's difference is taken, and added, in the object's own space. */
KL_INLINE void
add_difference (Pose *pose, const KlReading readings[2], guint64 lanes, guint n, gboolean is_rotation)
{
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const KlWideFloat weight = readings->weights[first / WIDTH];
    const KlWideTuples *now = &readings[0].values[first / WIDTH];
    KlWideTuples *value = get_filled (pose, first), origin = readings[1].values[first / WIDTH], sum = *value;

    if (is_rotation) {
      origin.part[3] = -origin.part[3];
      sum =
        kl_wide_normalize (kl_wide_multiply (sum, kl_wide_power (kl_wide_multiply (origin, *now), weight)));
    } else {
      KL_FOR_EACH_PART (k, n)
        sum.part[k] += (now->part[k] - origin.part[k]) * weight;
    }
    *value = kl_wide_choose_tuples (weight > 0, sum, *value, n);
  }
}

/* Gives the end of the sources that are mixed together with @first. */
static inline guint
find_end (const KlMixing *mixing, guint first)
{
  const KlPlaying *playing = mixing->sources[first].playing;
  guint end = first + 1;

  while (end < mixing->n && !mixing->sources[end].playing->is_additive && !playing->is_additive &&
         kl_playing_share_a_layer (playing, mixing->sources[end].playing))
    end++;
  return end;
}

/* An additive clip is read twice: now, and at its origin. */
KL_INLINE void
mix_group (Pose *pose, const KlMixing *mixing, const KlMixSource *sources, guint n_sources, guint n,
           gboolean is_rotation)
{
  const gboolean is_additive = sources->playing->is_additive;
  KlReading few[4], *readings = n_sources <= G_N_ELEMENTS (few)
                                  ? few
                                  : g_aligned_alloc (n_sources, sizeof *few, KL_WIDE_BYTES);
  guint64 lanes = 0;

  for (guint i = 0; i < n_sources; i++)
    lanes |= sources[i].table->present & pose->lanes;
  for (guint i = 0; i < (is_additive ? 2 : n_sources); i++) {
    const KlMixSource *source = &sources[is_additive ? 0 : i];
    const double time = is_additive && i == 1 ? source->playing->origin : source->playing->time;

    kl_reading_find_keys (&readings[i], source->table, mixing->display, time, lanes, n);
    weigh (&readings[i], source, lanes);
    kl_reading_sample (&readings[i], mixing, source, time, lanes, n, is_rotation);
  }
  if (is_additive)
    add_difference (pose, readings, lanes, n, is_rotation);
  else
    mix_layer (pose, readings, n_sources, lanes, n, is_rotation);
  if (readings != few)
    g_aligned_free (readings);
}

KL_INLINE guint64
mix_in_layers (const KlBatch *batch, const KlMixing *mixing, guint64 lanes, guint n, gboolean is_rotation,
               float *outputs)
{
  guint64 changed = 0;
  Pose pose;

  pose.batch = batch;
  pose.lanes = lanes;
  pose.filled = 0;
  for (guint first = 0, end; first < mixing->n; first = end) {
    end = find_end (mixing, first);
    mix_group (&pose, mixing, mixing->sources + first, end - first, n, is_rotation);
  }
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH)
    changed |= kl_wide_update_tuples (outputs + n * first, *get_filled (&pose, first), lanes >> first, n)
               << first;
  return changed;
}

/* Whether one clip, or two on a layer, have all the lanes to themselves, at one weight each. */
KL_INLINE gboolean
is_even (const KlMixing *mixing, guint64 lanes)
{
  float total = 0;

  if (mixing->n == 0 || mixing->n > 2 || find_end (mixing, 0) < mixing->n)
    return FALSE;
  for (const KlMixSource *source = mixing->sources; source < mixing->sources + mixing->n; source++) {
    if (source->playing->is_additive || source->playing->shares || lanes & ~source->table->present)
      return FALSE;
    total += (float) source->playing->weight;
  }
  return total >= (float) KL_FULL_WEIGHT;
}

/* It gives the same bits as the above, with all that is about weights taken out of the loop. */
KL_INLINE guint64
mix_evenly (const KlMixing *mixing, guint n_sources, guint64 lanes, guint n, gboolean is_rotation,
            float *outputs)
{
  const KlMixSource *sources = mixing->sources;
  KlReading readings[2];
  Mean means[N_VECTORS];
  KlWideFloat weights[2], total = { 0 };
  guint64 changed = 0;

  FOR_EACH_READING (i, n_sources) {
    kl_reading_find_keys (&readings[i], sources[i].table, mixing->display, sources[i].playing->time, lanes,
                          n);
    total += weights[i] = kl_wide_fill ((float) sources[i].playing->weight);
  }
  FOR_EACH_READING (i, n_sources)
    kl_reading_sample (&readings[i], mixing, &sources[i], sources[i].playing->time, lanes, n, is_rotation);
  if (is_rotation)
    KL_FOR_VECTORS_OVER (first, lanes, WIDTH)
      find_mean (&means[first / WIDTH], readings, n_sources, weights, first / WIDTH, total, n, TRUE);
  KL_FOR_VECTORS_OVER (first, lanes, WIDTH) {
    KlWideTuples mean;
    Mean own;

    if (!is_rotation)
      find_mean (&own, readings, n_sources, weights, first / WIDTH, total, n, FALSE);
    mean = finish_mean (is_rotation ? &means[first / WIDTH] : &own, n_sources, n, is_rotation);
    changed |= kl_wide_update_tuples (outputs + n * first, mean, lanes >> first, n) << first;
  }
  return changed;
}

KL_INLINE void
compute (KlBatch *batch, guint64 lanes, guint n, gboolean is_rotation)
{
  float *const column = kl_batch_get_column (batch, KL_MIXER_VALUE, n * sizeof (float)), narrow[5 * WIDTH];
  const gboolean is_narrow = !KL_WIDE_MASKS_STORES && batch->capacity < WIDTH;
  float *const outputs = is_narrow ? memcpy (narrow, column, batch->capacity * n * sizeof (float)) : column;
  KlMixing mixing;

  kl_mixing_init (&mixing, batch, lanes);
  batch->changed[KL_MIXER_VALUE] |= !is_even (&mixing, lanes)
                                      ? mix_in_layers (batch, &mixing, lanes, n, is_rotation, outputs)
                                    : mixing.n == 1 ? mix_evenly (&mixing, 1, lanes, n, is_rotation, outputs)
                                                    : mix_evenly (&mixing, 2, lanes, n, is_rotation, outputs);
  kl_mixing_clear (&mixing);
  if (is_narrow)
    memcpy (column, narrow, batch->capacity * n * sizeof (float));
}

void
KL_IN_SET (kl_mix_tuple) (KlBatch *batch, guint64 lanes)
{
  const KlValueType *type = batch->types[KL_MIXER_VALUE];

  if (type->space.has_rotation)
    compute (batch, lanes, 4, TRUE);
  else if (type->n_numbers == 3)
    compute (batch, lanes, 3, FALSE);
  else if (type->n_numbers == 4)
    compute (batch, lanes, 4, FALSE);
  else
    compute (batch, lanes, 2, FALSE);
}
