/* Mixes clips over ports of up to four floats, a vector of lanes at a time. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-mix-private.h"
#include "kernels/kl-wide-mixing-private.h"

#define WIDTH KL_WIDE_FLOATS
#define FOR_EACH_READING(i, n) \
  _Pragma ("GCC unroll 2") for (guint (i) = 0, i##_end = (n); (i) < i##_end; (i)++)
#define AT(row, first) (*(const KlWideFloat *) ((row) + (first)))

/* A clip at one time: each lane's two keys, and how far it has come. */
typedef struct {
  const float *from, *to;
  gsize width;
  const float *progress, *weights; /* NULL where every lane has: */
  float common_progress, common_weight;
  guint64 present;
  gboolean is_even; /* Every lane that matters is present. */
} Reading;

/* Where a reading keeps what it cannot take from its table. */
typedef struct {
  _Alignas(KL_WIDE_BYTES) float from[4 * KL_MAX_LANES], to[4 * KL_MAX_LANES], progress[KL_MAX_LANES],
    weights[KL_MAX_LANES];
} Room;

KL_INLINE float
find_progress (double time, double start, double rate)
{
  return (float) (MAX (time - start, 0) * rate);
}

KL_INLINE void
read_row (Reading *self, const KlMixTable *table, double time, Room *room)
{
  const double guess = (time - table->times[0]) * table->density;
  const KlMixRow *row = &table->rows[kl_times_locate (table->times, table->n_times, time + KL_CLIP_SLACK,
                                                      guess > 0 && guess < table->n_times ? (int) guess : 0) +
                                     1];

  self->from = table->blocks + row->from;
  self->to = table->blocks + row->to;
  self->common_progress = find_progress (time, row->start, row->rate);
  if (row->timing < 0)
    return;
  for (gsize i = 0, start = (gsize) row->timing; i < table->width; i++)
    room->progress[i] =
      find_progress (time, table->timings[start + i], table->timings[start + table->width + i]);
  self->progress = room->progress;
}

/* Fills in the lanes that the table has no rows for. */
static Reading
read_one_by_one (Reading reading, const KlMixing *mixing, const KlMixSource *source, double time,
                 guint64 lanes, guint64 straight, guint n, gboolean is_rotation, Room *room)
{
  Reading *const self = &reading;

  for (gsize i = 0; i < n * self->width; i++) {
    room->from[i] = self->from ? self->from[i] : 0;
    room->to[i] = self->to ? self->to[i] : 0;
  }
  for (gsize i = 0; i < self->width && !self->progress; i++)
    room->progress[i] = self->common_progress;
  KL_FOR_EACH_LANE (lane, lanes) {
    const gsize place = kl_mix_place_of (lane, KL_WIDE_TUPLES);
    KlSpan span = { 0 };

    if (straight & KL_LANE_BIT (lane))
      span = kl_channel_find_span (source->table->channels[lane], mixing->display, time);
    else
      kl_mixing_sample (mixing, source, lane, time, span.from);
    for (gsize part = 0; part < n; part++) {
      room->from[part * self->width + place] = span.from[part];
      room->to[part * self->width + place] =
        is_rotation || straight & KL_LANE_BIT (lane) ? span.to[part] : span.from[part];
    }
    room->progress[place] = find_progress (time, span.start, span.rate);
  }
  self->from = room->from;
  self->to = room->to;
  self->progress = room->progress;
  return reading;
}

KL_INLINE void
read_source (Reading *self, const KlMixing *mixing, const KlMixSource *source, double time, guint64 lanes,
             guint n, gboolean is_rotation, Room *room)
{
  const KlMixTable *table = source->table;
  const KlPlaying *playing = source->playing;
  const guint64 straight =
    table->straight &
    ~(playing->pins || mixing->mix->n_displays ? kl_mixing_find_exceptions (mixing, source, lanes) : 0);
  const guint64 left = lanes & table->present & ~(table->rows ? straight : 0);

  *self =
    (Reading){ .width = table->width, .common_weight = (float) playing->weight, .present = table->present };
  if (table->rows)
    read_row (self, table, time, room);
  if (G_UNLIKELY (left || !table->rows))
    *self = read_one_by_one (*self, mixing, source, time, left, straight, n, is_rotation, room);
  if (!playing->shares)
    return;
  for (gsize lane = 0; lane < table->width; lane++)
    room->weights[kl_mix_place_of (lane, KL_WIDE_TUPLES)] =
      (float) kl_playing_get_weight (playing, table->channels[lane]);
  self->weights = room->weights;
}

KL_INLINE KlWideFloat
get_weight (const Reading *self, gsize first)
{
  if (self->is_even)
    return kl_wide_fill (self->common_weight);
  if (self->weights)
    return AT (self->weights, first);
  return (KlWideFloat) (kl_wide_mask_beside_tuples (self->present >> first) &
                        (KlWideInt) kl_wide_fill (self->common_weight));
}

KL_INLINE KlWideTuples
get_value (const Reading *self, gsize first, guint n, gboolean is_rotation)
{
  const KlWideFloat gone = self->progress ? AT (self->progress, first) : kl_wide_fill (self->common_progress);
  KlWideTuples from = { 0 }, to = { 0 };

  KL_FOR_EACH_PART (k, n) {
    from.part[k] = AT (self->from, k * self->width + first);
    to.part[k] = AT (self->to, k * self->width + first);
  }
  return is_rotation ? kl_wide_go_along (from, to, gone) : kl_wide_mix (from, to, gone, n, FALSE);
}

/* Rotations are taken in the hemisphere of the heaviest, so all are sampled before any is added. */
KL_INLINE KlWideTuples
find_mean (const Reading *readings, guint n_readings, gsize first, KlWideFloat total, guint n,
           gboolean is_rotation, KlWideTuples *samples)
{
  KlWideTuples sum = { 0 }, heaviest = { 0 };
  KlWideFloat greatest = { 0 };

  FOR_EACH_READING (i, is_rotation ? n_readings : 0) {
    const KlWideFloat weight = get_weight (&readings[i], first);

    samples[i] = get_value (&readings[i], first, n, TRUE);
    heaviest = i == 0 ? samples[0] : kl_wide_choose_tuples (weight > greatest, samples[i], heaviest, n);
    greatest = i == 0 ? weight : kl_wide_choose (weight > greatest, weight, greatest);
  }
  FOR_EACH_READING (i, n_readings) {
    const KlWideTuples value = is_rotation ? samples[i] : get_value (&readings[i], first, n, FALSE);
    KlWideFloat share = get_weight (&readings[i], first) / total;

    if (is_rotation && n_readings > 1)
      share = (KlWideFloat) ((KlWideInt) share ^ ((KlWideInt) kl_wide_dot (value, heaviest) & G_MININT32));
    KL_FOR_EACH_PART (k, n)
      sum.part[k] += value.part[k] * share;
  }
  return is_rotation && n_readings > 1
           ? kl_wide_choose_tuples (greatest < total, kl_wide_normalize (sum), sum, n)
           : sum;
}

typedef struct {
  KlWideTuples values[KL_MAX_LANES / WIDTH];
  const KlBatch *batch;
  guint64 lanes;
  guint64 filled; /* the lanes of the vectors that have values */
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
mix_layer (Pose *pose, const Reading *readings, guint n_readings, guint64 lanes, guint n,
           gboolean is_rotation, KlWideTuples *samples)
{
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    KlWideFloat total = { 0 };
    KlWideTuples mean;
    KlWideInt is_full;

    FOR_EACH_READING (i, n_readings)
      total += get_weight (&readings[i], first);
    mean = find_mean (readings, n_readings, first, total, n, is_rotation, samples);
    is_full = total >= (float) KL_FULL_WEIGHT;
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
add_difference (Pose *pose, const Reading readings[2], guint64 lanes, guint n, gboolean is_rotation)
{
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH) {
    const KlWideFloat weight = get_weight (readings, first);
    KlWideTuples *value = get_filled (pose, first), now = get_value (&readings[0], first, n, is_rotation),
                 origin = get_value (&readings[1], first, n, is_rotation), sum = *value;

    if (is_rotation) {
      origin.part[3] = -origin.part[3];
      sum =
        kl_wide_normalize (kl_wide_multiply (sum, kl_wide_power (kl_wide_multiply (origin, now), weight)));
    } else {
      KL_FOR_EACH_PART (k, n)
        sum.part[k] += (now.part[k] - origin.part[k]) * weight;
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

KL_INLINE void
mix_sources (Pose *pose, const KlMixing *mixing, const KlMixSource *sources, guint n_sources, guint n,
             gboolean is_rotation, Reading *readings, Room *rooms, KlWideTuples *samples)
{
  guint64 present = 0;

  FOR_EACH_READING (i, n_sources) {
    read_source (&readings[i], mixing, &sources[i], sources[i].playing->time, pose->lanes, n, is_rotation,
                 &rooms[i]);
    present |= sources[i].table->present & pose->lanes;
  }
  mix_layer (pose, readings, n_sources, present, n, is_rotation, samples);
}

/* One clip and two get code of their own, which keeps everything in registers. */
KL_INLINE void
mix_group (Pose *pose, const KlMixing *mixing, const KlMixSource *sources, guint n_sources, guint n,
           gboolean is_rotation)
{
  Reading readings[2];
  Room rooms[2];
  KlWideTuples samples[2];

  if (sources->playing->is_additive) {
    read_source (&readings[0], mixing, sources, sources->playing->time, pose->lanes, n, is_rotation,
                 &rooms[0]);
    read_source (&readings[1], mixing, sources, sources->playing->origin, pose->lanes, n, is_rotation,
                 &rooms[1]);
    add_difference (pose, readings, sources->table->present & pose->lanes, n, is_rotation);
  } else if (n_sources == 1) {
    mix_sources (pose, mixing, sources, 1, n, is_rotation, readings, rooms, samples);
  } else if (n_sources == 2) {
    mix_sources (pose, mixing, sources, 2, n, is_rotation, readings, rooms, samples);
  } else {
    Room *many =
      g_aligned_alloc (n_sources, sizeof (Room) + sizeof (KlWideTuples) + sizeof (Reading), KL_WIDE_BYTES);

    mix_sources (pose, mixing, sources, n_sources, n, is_rotation,
                 (Reading *) ((KlWideTuples *) (many + n_sources) + n_sources), many,
                 (KlWideTuples *) (many + n_sources));
    g_aligned_free (many);
  }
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

/* Whether one clip, or two on a layer, have all the lanes to themselves, in their tables and at one weight each. */
KL_INLINE gboolean
is_even (const KlMixing *mixing, guint64 lanes)
{
  float total = 0;

  if (mixing->n == 0 || mixing->n > 2 || find_end (mixing, 0) < mixing->n || mixing->mix->n_displays > 0)
    return FALSE;
  for (const KlMixSource *source = mixing->sources; source < mixing->sources + mixing->n; source++) {
    if (source->playing->is_additive || source->playing->shares || source->playing->pins ||
        !source->table->rows || lanes & ~source->table->straight)
      return FALSE;
    total += (float) source->playing->weight;
  }
  return total >= (float) KL_FULL_WEIGHT;
}

/* It gives the same bits as the above, with all that is about weights taken out of the loop. */
KL_INLINE guint64
mix_evenly (const KlMixSource *sources, guint n_sources, guint64 lanes, guint n, gboolean is_rotation,
            float *outputs)
{
  Reading readings[2];
  KlWideTuples samples[2];
  Room rooms[2];
  KlWideFloat total = { 0 };
  guint64 changed = 0;

  FOR_EACH_READING (i, n_sources) {
    readings[i] = (Reading){ .width = sources[i].table->width,
                             .common_weight = (float) sources[i].playing->weight,
                             .is_even = TRUE };
    read_row (&readings[i], sources[i].table, sources[i].playing->time, &rooms[i]);
    total += get_weight (&readings[i], 0);
  }
  KL_FOR_EACH_VECTOR (first, lanes, WIDTH)
    changed |= kl_wide_update_tuples (outputs + n * first,
                                      find_mean (readings, n_sources, first, total, n, is_rotation, samples),
                                      lanes >> first, n)
               << first;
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
  batch->changed[KL_MIXER_VALUE] |=
    !is_even (&mixing, lanes) ? mix_in_layers (batch, &mixing, lanes, n, is_rotation, outputs)
    : mixing.n == 1           ? mix_evenly (mixing.sources, 1, lanes, n, is_rotation, outputs)
                              : mix_evenly (mixing.sources, 2, lanes, n, is_rotation, outputs);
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
