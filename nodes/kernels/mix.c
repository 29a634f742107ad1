/* Sorts the ports of a batch by how they are best mixed. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-mix-private.h"

static gboolean
is_plain_tuple (const KlValueType *type)
{
  return type == &kl_vec3_type || type == &kl_color_type || type == &kl_vec2_type || type == &kl_vec4_type;
}

/* Most actions have their port to themselves. @n_singles is 0 for a type that is not a plain tuple. */
static inline void
set_from_tween (KlBatch *batch, gsize lane, const KlPlaying *playing, guint n_singles)
{
  const float *from = (const float *) playing->tween->values, *to = from + (n_singles + 1) / 2 * 2;
  const double amount = playing->time, *ends = playing->tween->values;
  float singles[4];

  if (n_singles > 0) {
    for (guint i = 0; i < n_singles; i++)
      singles[i] = amount == 1 ? to[i] : (float) (from[i] + ((double) to[i] - from[i]) * amount);
    kl_batch_set_singles (batch, lane, KL_MIXER_VALUE, singles, n_singles);
  } else if (playing->tween->type == &kl_float_type) {
    kl_batch_set_float (batch, lane, KL_MIXER_VALUE,
                        amount == 1 ? ends[1] : ends[0] + (ends[1] - ends[0]) * amount);
  } else {
    batch->changed[KL_MIXER_VALUE] |=
      (guint64) kl_tween_sample (playing->tween, amount, kl_batch_get_output (batch, lane, KL_MIXER_VALUE))
      << lane;
  }
}

static void
mix_family (KlBatch *batch, guint64 lanes, const KlPlaying *playing, const KlPlaying *end)
{
  const KlValueType *type = batch->types[KL_MIXER_VALUE];
  const KlLineup *lineup = batch->user_data;

  for (; playing != end; playing++)
    KL_FOR_EACH_LANE (lane, playing->is_tween ? lanes : 0)
      if (kl_clip_data_find (playing->clip, lineup->targets[lane])) {
        kl_mix_lanes (batch, KL_LANE_BIT (lane));
        lanes &= ~KL_LANE_BIT (lane);
      }
  if (lanes)
    (type == &kl_quat_type || is_plain_tuple (type) ? kl_kernels->mix_tuple : kl_mix_lanes) (batch, lanes);
}

static inline __attribute__ ((always_inline)) void
compute (KlBatch *batch, guint n_singles)
{
  const KlMix mix =
    *(const KlMix *) kl_batch_get (batch, (gsize) __builtin_ctzll (batch->lanes), KL_MIXER_MIX);
  const KlLineup *lineup = batch->user_data;

  for (guint64 left = batch->lanes; left;) {
    const gsize lane = (gsize) __builtin_ctzll (left);
    const KlPlaying *end, *first = kl_mix_find_family (&mix, lineup->families[lane], &end);

    if (first != end && first->is_tween && first + 1 == end && lineup->families[lane] >= lineup->n_clips &&
        !first->is_additive && !first->shares && first->weight >= 1) {
      set_from_tween (batch, lane, first, n_singles);
      left &= left - 1;
    } else {
      mix_family (batch, left & lineup->kin[lane], first, end);
      left &= ~lineup->kin[lane];
    }
  }
}

void
kl_mix_compute (KlBatch *batch)
{
  const KlValueType *type = batch->types[KL_MIXER_VALUE];

  if (type == &kl_vec3_type)
    compute (batch, 3);
  else
    compute (batch, is_plain_tuple (type) ? type->n_numbers : 0);
}
