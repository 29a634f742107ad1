/* Sorts the ports of a batch by how they are best mixed. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-mix-private.h"
#include "value/kl-wide-private.h"

typedef float Singles __attribute__ ((vector_size (16), aligned (4)));

static gboolean
is_plain_tuple (const KlValueType *type)
{
  return type == &kl_vec3_type || type == &kl_color_type || type == &kl_vec2_type || type == &kl_vec4_type;
}

/* Most actions have their port to themselves. @n_singles is 0 but for the commonest tuples. */
static inline gboolean
set_from_tween (const KlPlaying *playing, guint n_singles, gpointer output)
{
  const double amount = playing->time, *ends = playing->tween->values;
  guint64 changes = 0;

  if (n_singles > 0) {
    const Singles from = *(const Singles *) ends, to = *(const Singles *) (ends + (n_singles + 1) / 2);
    const Singles value = G_UNLIKELY (amount == 1) ? to : from + (to - from) * (float) amount;

    changes = memcmp (output, &value, n_singles * sizeof (float)) != 0;
    memcpy (output, &value, n_singles * sizeof (float));
  } else if (playing->tween->type == &kl_float_type) {
    const double number = amount == 1 ? ends[1] : ends[0] + (ends[1] - ends[0]) * amount;

    changes = *(guint64 *) output ^ *(const guint64 *) &number;
    *(double *) output = number;
  } else {
    return kl_tween_sample (playing->tween, amount, output);
  }
  return changes != 0;
}

/* Returns the other lanes. */
static G_GNUC_NO_INLINE guint64
mix_tweened (KlBatch *batch, guint64 lanes, const KlPlaying *playing)
{
  KL_FOR_EACH_LANE (lane, lanes)
    if (kl_clip_data_find (playing->clip, ((const KlLineup *) batch->user_data)->targets[lane])) {
      kl_mix_lanes (batch, KL_LANE_BIT (lane));
      lanes &= ~KL_LANE_BIT (lane);
    }
  return lanes;
}

static inline void
mix_family (KlBatch *batch, guint64 lanes, gsize first)
{
  const KlValueType *type = batch->types[KL_MIXER_VALUE];
  const guint family = ((const KlLineup *) batch->user_data)->families[first];
  const KlPlaying *end;

  for (const KlPlaying *playing =
         kl_mix_find_family (kl_batch_get (batch, first, KL_MIXER_MIX), family, &end);
       playing != end; playing++)
    if (playing->is_tween)
      lanes = mix_tweened (batch, lanes, playing);
  if (lanes)
    (type == &kl_quat_type || is_plain_tuple (type) ? kl_kernels->mix_tuple : kl_mix_lanes) (batch, lanes);
}

KL_INLINE void
compute (KlBatch *batch, guint n_singles)
{
  const KlMix mix =
    *(const KlMix *) kl_batch_get (batch, (gsize) __builtin_ctzll (batch->lanes), KL_MIXER_MIX);
  const KlLineup *lineup = batch->user_data;

  const gsize size = batch->types[KL_MIXER_VALUE]->size;
  guint8 *outputs = kl_batch_get_column (batch, KL_MIXER_VALUE, size);
  guint64 changed = 0;

  for (guint64 left = batch->lanes; left;) {
    const gsize lane = (gsize) __builtin_ctzll (left);
    const KlPlaying *end, *first = kl_mix_find_family (&mix, lineup->families[lane], &end);

    if (first != end && first->is_tween && first + 1 == end && lineup->families[lane] >= lineup->n_clips &&
        !first->is_additive && !first->shares && first->weight >= 1) {

      changed |= (guint64) set_from_tween (first, n_singles, outputs + lane * size) << lane;
      left &= left - 1;
    } else {
      mix_family (batch, left & lineup->kin[lane], lane);
      left &= ~lineup->kin[lane];
    }
  }
  batch->changed[KL_MIXER_VALUE] |= changed;
}

static G_GNUC_NO_INLINE void
mix_families (KlBatch *batch)
{
  const KlValueType *type = batch->types[KL_MIXER_VALUE];

  if (type == &kl_vec3_type)
    compute (batch, 3);
  else if (type == &kl_color_type)
    compute (batch, 4);
  else if (type == &kl_vec2_type)
    compute (batch, 2);
  else
    compute (batch, 0);
}

void
kl_mix_compute (KlBatch *batch)
{
  const KlLineup *lineup = batch->user_data;
  const gsize lane = (gsize) __builtin_ctzll (batch->lanes);

  if (lineup->families[lane] < lineup->n_clips && !(batch->lanes & ~lineup->kin[lane]))
    mix_family (batch, batch->lanes, lane);
  else
    mix_families (batch);
}
