#include "kernels/kl-kernels-private.h"
#include "kernels/kl-tuples-private.h"

const KlKernels KL_IN_SET (kl_kernels) = {
  .name = G_STRINGIFY (KL_SET),
  .n_tuples = KL_WIDE_TUPLES,
  .mix_tuple = KL_IN_SET (kl_mix_tuple),
  .track_scalar = KL_IN_SET (kl_track_scalar),
  .track_tuple = KL_IN_SET (kl_track_tuple),
  .transform_local = KL_IN_SET (kl_transform_local),
  .transform_world = KL_IN_SET (kl_transform_world),
};
