/* Rotation and scale become axes across all the lanes at once. Each lane's axes are then taken into
 * its parent's space in turn, since the parent may be an earlier lane. */
#include "kernels/kl-kernels-private.h"
#include "value/kl-wide-private.h"

#define ROOM (KL_MAX_LANES + KL_WIDE_FLOATS)
#define VECTOR(column, i) (*(KlWideFloat *) ((column) + (i)))

/* axes[a][k][i] is component k of axis a, for the i-th lane that is computed. */
KL_INLINE void
find_axes (const KlBatch *restrict batch, float axes[3][3][ROOM])
{
  float rotation[4][ROOM], scale[3][ROOM];
  gsize n = 0;

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const float *given_rotation = kl_batch_get_singles (batch, lane, KL_TRANSFORM_ROTATION);
    const float *given_scale = kl_batch_get_singles (batch, lane, KL_TRANSFORM_SCALE);

    for (guint k = 0; k < 4; k++)
      rotation[k][n] = given_rotation[k];
    for (guint k = 0; k < 3; k++)
      scale[k][n] = given_scale[k];
    n++;
  }
  for (guint k = 0; k < 4; k++)
    VECTOR (rotation[k], n) = VECTOR (scale[k % 3], n) = (KlWideFloat){ 0 };

  for (gsize i = 0; i < n; i += KL_WIDE_FLOATS)
    for (guint a = 0; a < 3; a++) {
      const guint b = (a + 1) % 3, c = (a + 2) % 3;
      const KlWideFloat along = VECTOR (rotation[a], i), next = VECTOR (rotation[b], i),
                        last = VECTOR (rotation[c], i);
      const KlWideFloat w = VECTOR (rotation[3], i), size = VECTOR (scale[a], i), twice = size + size;

      VECTOR (axes[a][a], i) = size - twice * (next * next + last * last);
      VECTOR (axes[a][b], i) = twice * (along * next + w * last);
      VECTOR (axes[a][c], i) = twice * (along * last - w * next);
    }
}

KL_INLINE void
compute (KlBatch *restrict batch, gboolean has_parent)
{
  static const KlFloat4 identity[4] = { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } };
  const guint port = has_parent ? KL_TRANSFORM_WORLD : KL_TRANSFORM_LOCAL;
  float axes[3][3][ROOM];
  guint64 changed = 0;
  gsize i = 0;

  find_axes (batch, axes);
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlFloat4 *parent = has_parent ? kl_batch_get (batch, lane, KL_TRANSFORM_PARENT) : identity;
    const KlFloat4 x = parent[0], y = parent[1], z = parent[2];
    const float *position = kl_batch_get_singles (batch, lane, KL_TRANSFORM_POSITION);
    const KlFloat4 origin = (x * position[0] + y * position[1]) + (z * position[2] + parent[3]);
    KlFloat4 *output = kl_batch_get_output (batch, lane, port);
    KlInt4 changes = (KlInt4) origin ^ (KlInt4) output[3];

    for (guint a = 0; a < 3; a++) {
      /* Adding zero keeps -0 out of the matrix. */
      const KlFloat4 axis = (x * axes[a][0][i] + y * axes[a][1][i]) + (z * axes[a][2][i] + 0.0F);

      changes |= (KlInt4) axis ^ (KlInt4) output[a];
      output[a] = axis;
    }
    output[3] = origin;
    changed |= (guint64) (kl_int4_bits (changes == 0) != 15) << lane;
    i++;
  }
  batch->changed[port] = changed;
}

void
KL_IN_SET (kl_transform_local) (KlBatch *batch)
{
  compute (batch, FALSE);
}

void
KL_IN_SET (kl_transform_world) (KlBatch *batch)
{
  compute (batch, TRUE);
}
