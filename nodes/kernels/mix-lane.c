/* Finds the clips that a batch mixes, and mixes them one port at a time. */
#include "kernels/kl-mix-private.h"

#include "kernels/kl-kernels-private.h"
#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

#include <stdlib.h>

/* Instances on several threads may make the same table. One of them is kept. */
static const KlMixTable *
get_table (const KlMixing *self, const KlClipData *clip, gsize capacity)
{
  gpointer *cell = (gpointer *) &self->lineup->tables[clip->slot * KL_N_DISPLAYS + self->display];
  KlMixTable *table = g_atomic_pointer_get (cell);

  if (G_LIKELY (table))
    return table;
  table = kl_mix_table_new (self->lineup, clip, self->display, capacity, kl_kernels->n_tuples);
  if (!g_atomic_pointer_compare_and_exchange (cell, NULL, table))
    g_free (table);
  return g_atomic_pointer_get (cell);
}

static inline void
add_source (KlMixing *self, const KlBatch *batch, const KlPlaying *playing, guint64 lanes)
{
  const KlMixTable *table = playing->is_tween ? NULL : get_table (self, playing->clip, batch->capacity);

  if (table ? !(table->present & lanes)
            : !kl_clip_data_find (playing->clip, self->lineup->targets[__builtin_ctzll (lanes)]))
    return;
  if (G_UNLIKELY (self->n >= G_N_ELEMENTS (self->few)) && (self->n & (self->n - 1)) == 0) {
    KlMixSource *more =
      memcpy (g_new (KlMixSource, 2 * (gsize) self->n), self->sources, self->n * sizeof *more);

    kl_mixing_clear (self);
    self->sources = more;
  }
  self->sources[self->n++] = (KlMixSource){ playing, table };
}

/* A strip feeds every port that its clip has a channel for, so those of one lane serve for all. */
static void
add_strips (KlMixing *self, const KlBatch *batch, gsize lane, guint64 lanes)
{
  guint n_inputs;
  const KlAddedInput *inputs = kl_batch_get_added (batch, lane, &n_inputs);

  for (guint i = 0; i < n_inputs; i++) {
    const KlPlaying *playing = kl_batch_read_added (batch, &inputs[i]);
    guint known = 0;

    if (playing->weight == 0)
      continue;
    while (known < self->n && self->sources[known].playing != playing)
      known++;
    if (known == self->n)
      add_source (self, batch, playing, lanes);
  }
}

static int
compare_sources (const void *a, const void *b)
{
  return kl_playing_compare (((const KlMixSource *) a)->playing, ((const KlMixSource *) b)->playing);
}

void
kl_mixing_init (KlMixing *self, const KlBatch *batch, guint64 lanes)
{
  const gsize first = (gsize) __builtin_ctzll (lanes);
  const KlPlaying *end;
  guint n_played;

  self->lineup = batch->user_data;
  self->mix = kl_batch_get (batch, first, KL_MIXER_MIX);
  self->display = *(const KlDisplay *) kl_batch_get (batch, first, KL_MIXER_DISPLAY);
  self->sources = self->few;
  self->n = 0;
  for (const KlPlaying *playing = kl_mix_find_family (self->mix, self->lineup->families[first], &end);
       playing != end; playing++)
    add_source (self, batch, playing, lanes);
  n_played = self->n;
  KL_FOR_EACH_LANE (lane, lanes & self->lineup->stripped)
    add_strips (self, batch, lane, lanes);
  if (self->n > n_played)
    qsort (self->sources, self->n, sizeof *self->sources, compare_sources);
}

void
kl_mixing_clear (KlMixing *self)
{
  if (self->sources != self->few)
    g_free (self->sources);
}

static const float *
find_pin (const KlPlaying *playing, gconstpointer target)
{
  for (guint i = 0; playing->pins && i < G_N_ELEMENTS (playing->pins->targets); i++)
    if (playing->pins->targets[i] == target)
      return playing->pins->values[i];
  return NULL;
}

static KlDisplay
find_display (const KlMixing *self, const KlChannel *channel)
{
  for (const KlChannelDisplay *own = self->mix->displays;
       own && own < self->mix->displays + self->mix->n_displays; own++)
    if (own->number == channel->number)
      return own->display;
  return self->display;
}

guint64
kl_mixing_find_exceptions (const KlMixing *self, const KlMixSource *source, guint64 lanes)
{
  guint64 exceptions = 0;

  KL_FOR_EACH_LANE (lane, lanes & source->table->present)
    if (find_pin (source->playing, self->lineup->targets[lane]) ||
        find_display (self, kl_mix_table_get_channel (source->table, lane)) != self->display)
      exceptions |= KL_LANE_BIT (lane);
  return exceptions;
}

void
kl_mixing_sample (const KlMixing *self, const KlMixSource *source, gsize lane, double time, gpointer value)
{
  const KlChannel *channel = source->table ? kl_mix_table_get_channel (source->table, lane) : NULL;
  const float *pin = channel ? find_pin (source->playing, channel->target) : NULL;

  if (!channel)
    kl_tween_sample (source->playing->tween, time, value);
  else if (pin)
    memcpy (value, pin, channel->stored.keys->type->size);
  else
    kl_channel_sample (channel, find_display (self, channel), time, value);
}

static double
weigh (const KlMixing *self, guint index, gsize lane)
{
  const KlMixSource *source = &self->sources[index];

  return kl_playing_get_weight (source->playing, source->table
                                                   ? kl_mix_table_get_channel (source->table, lane)
                                                   : source->playing->clip->channels);
}

/* Gives the end of the sources from @first on that share a layer and are not additive, and their weight. */
static guint
weigh_layer (const KlMixing *self, guint first, gsize lane, double *total)
{
  guint end = first;

  *total = 0;
  for (; end < self->n && !self->sources[end].playing->is_additive &&
         kl_playing_share_a_layer (self->sources[first].playing, self->sources[end].playing);
       end++)
    *total += weigh (self, end, lane);
  return end;
}

/* The first source of the highest layer that hides all below it, or -1. */
static int
find_cover (const KlMixing *self, gsize lane, double full_weight)
{
  int cover = -1;

  for (guint first = 0, end; first < self->n; first = MAX (end, first + 1)) {
    double total;

    end = weigh_layer (self, first, lane, &total);
    cover = total >= full_weight ? (int) first : cover;
  }
  return cover;
}

static void
mix_layer (const KlMixing *self, guint first, guint end, double total, gsize lane, KlValue *result)
{
  const KlValueType *type = result->type;
  const guint n = end - first;
  KL_ROOM (KlValue, samples, n);
  KL_ROOM (KlWeighted, parts, n + 1);
  g_auto (KlValue) mean = { type };

  for (guint i = 0; i < n; i++) {
    samples[i] = (KlValue){ type };
    parts[i] = (KlWeighted){ samples[i].data, weigh (self, first + i, lane) };
    if (parts[i].weight > 0)
      kl_mixing_sample (self, &self->sources[first + i], lane, self->sources[first + i].playing->time,
                        samples[i].data);
  }

  /* Of values that pop, what lies below is one more, with the weight that is left. */
  parts[n] = (KlWeighted){ result->data, total < KL_FULL_WEIGHT ? 1 - total : 0 };
  if (type->pops || !kl_value_type_is_numeric (type) || total >= KL_FULL_WEIGHT) {
    kl_data_blend (type, parts, n + 1, result->data);
  } else {
    kl_data_blend (type, parts, n, mean.data);
    kl_data_mix (type, result->data, mean.data, total, result->data);
  }
  for (guint i = 0; i < n; i++)
    kl_value_clear (&samples[i]);
}

/* A rotation's difference is taken, and added, in the object's own space. */
static void
add_difference (const KlValue *from, const KlValue *to, double weight, KlValue *result)
{
  const KlValueType *type = result->type;
  const KlSpace *space = &type->space;
  const guint n = MAX (MAX (kl_data_count (type, from->data), kl_data_count (type, to->data)),
                       kl_data_count (type, result->data)) +
                  space->n_added;
  KL_NUMBERS (start, 3 * (gsize) n);
  double *point = start + n, *chord = point + n, *turn = chord + space->n_path;

  kl_data_to_point (type, from->data, space, n, start);
  kl_data_to_point (type, to->data, space, n, point);
  kl_space_compute_chord (space, n, start, point, chord);
  kl_scale (chord, weight, n, chord);
  kl_data_to_point (type, result->data, space, n, point);
  if (space->has_rotation) {
    kl_scale (start + space->n_path, -1, 3, start + space->n_path);
    kl_quat_rotate (start + space->n_path, turn);
    kl_quat_rotate (point + space->n_path, turn);
  }
  kl_space_move (space, n, chord, point);
  kl_data_from_point (type, space, n, point, result->data);
}

static void
add_source_to (const KlMixing *self, guint index, gsize lane, KlValue *result)
{
  const KlMixSource *source = &self->sources[index];
  g_auto (KlValue) from = { result->type }, to = { result->type };

  if (weigh (self, index, lane) == 0 || !kl_value_type_is_numeric (result->type) ||
      result->type == &kl_bool_type)
    return;
  kl_mixing_sample (self, source, lane, source->playing->origin, from.data);
  kl_mixing_sample (self, source, lane, source->playing->time, to.data);
  add_difference (&from, &to, weigh (self, index, lane), result);
}

static void
take_whole (const KlMixing *self, KlBatch *batch, gsize lane)
{
  KlValue value = { batch->types[KL_MIXER_VALUE] };

  kl_mixing_sample (self, self->sources, lane, self->sources->playing->time, value.data);
  if (value.type == &kl_float_type) {
    kl_batch_set_float (batch, lane, KL_MIXER_VALUE, *value.data);
  } else {
    kl_batch_set (batch, lane, KL_MIXER_VALUE, value.data);
    kl_value_clear (&value);
  }
}

void
kl_mix_lanes (KlBatch *batch, guint64 lanes)
{
  g_auto (KlMixing) self = { 0 };

  kl_mixing_init (&self, batch, lanes);
  KL_FOR_EACH_LANE (lane, self.n == 1 && !self.sources->playing->is_additive ? lanes : 0)
    if (weigh (&self, 0, lane) >= KL_FULL_WEIGHT) {
      take_whole (&self, batch, lane);
      lanes &= ~KL_LANE_BIT (lane);
    }
  KL_FOR_EACH_LANE (lane, lanes) {
    const int cover = find_cover (&self, lane, KL_FULL_WEIGHT);
    g_auto (KlValue) result = { 0 };

    kl_value_init (&result, batch->types[KL_MIXER_VALUE],
                   cover < 0 ? kl_batch_get (batch, lane, KL_MIXER_BELOW) : NULL);
    for (guint first = (guint) MAX (cover, 0), end; first < self.n; first = MAX (end, first + 1)) {
      double total;

      end = weigh_layer (&self, first, lane, &total);
      if (end == first)
        add_source_to (&self, first, lane, &result);
      else if (total > 0)
        mix_layer (&self, first, end, total, lane, &result);
    }
    kl_batch_set (batch, lane, KL_MIXER_VALUE, result.data);
  }
}

/* This asks for a little more than the kernels do, since those may add weights up in single precision. */
void
kl_mix_select (KlBatch *batch, gsize lane)
{
  g_auto (KlMixing) self = { 0 };

  kl_mixing_init (&self, batch, KL_LANE_BIT (lane));
  if (find_cover (&self, lane, 1 - 1e-12) < 0)
    kl_batch_need (batch, lane, KL_MIXER_BELOW);
}
