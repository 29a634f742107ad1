/* Positions, rotations and scales become local matrices across all the lanes at once. They are then
 * taken into their parents' spaces a generation at a time, so that no lane waits for the one before. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-tuples-private.h"
#include "value/kl-quat-private.h"

/* The offsets of a lane that is not in use still lie within memory. */
KL_INLINE KlWideTuples
gather (const KlBatch *ports, gsize first, guint port)
{
  const guint32 *offsets = ports->offsets + port * ports->capacity + first;
  guint32 few[KL_WIDE_FLOATS];
  KlWideTuples rows;

  if (G_UNLIKELY (ports->capacity < KL_WIDE_FLOATS)) {
    for (gsize i = 0; i < KL_WIDE_FLOATS; i++)
      few[i] = offsets[i & (ports->capacity - 1)];
    offsets = few;
  }
  KL_FOR_EACH_PART (i, 4) {
    KlFloat4 tuples[KL_WIDE_TUPLES];

    KL_FOR_EACH_PART (k, KL_WIDE_TUPLES)
      tuples[k] = *(const KlFloat4 *) (ports->memory + offsets[i * KL_WIDE_TUPLES + k]);
    rows.part[i] = kl_wide_join (tuples);
  }
  return kl_wide_transpose (rows);
}

KL_INLINE KlWideTuples
drop_noise (KlWideTuples q)
{
  KL_FOR_EACH_PART (k, 4)
    q.part[k] = (KlWideFloat) ((KlWideInt) q.part[k] &
                               ~((KlWideFloat) ((KlWideInt) q.part[k] & G_MAXINT32) < KL_LEAST_QUAT_PART));
  return q;
}

/* Gives each lane's three axes, with a w of 0. */
KL_INLINE void
find_axes (const KlBatch *ports, guint64 lanes, KlFloat4 axes[3][KL_MAX_LANES])
{
  KL_FOR_EACH_VECTOR (first, lanes, KL_WIDE_FLOATS) {
    const KlWideTuples q = drop_noise (gather (ports, first, KL_TRANSFORM_ROTATION)),
                       scale = gather (ports, first, KL_TRANSFORM_SCALE);

    KL_FOR_EACH_PART (a, 3) {
      const guint b = (a + 1) % 3, c = (a + 2) % 3;
      const KlWideFloat twice = scale.part[a] + scale.part[a];
      KlWideTuples axis = { 0 };

      axis.part[a] = scale.part[a] - twice * (q.part[b] * q.part[b] + q.part[c] * q.part[c]);
      axis.part[b] = twice * (q.part[a] * q.part[b] + q.part[3] * q.part[c]);
      axis.part[c] = twice * (q.part[a] * q.part[c] - q.part[3] * q.part[b]);
      kl_wide_store_tuples (axis, axes[a] + first, 4);
    }
  }
}

/* Sets @output to parent · local, and returns where that has changed it. */
KL_INLINE KlWideMask
place (const KlFloat4 parent[4], const KlFloat4 local[4], KlFloat4 output[4])
{
  /* The zeros also keep -0 out of the matrix. */
  const KlFloat4 last[4] = { { 0 }, { 0 }, { 0 }, parent[3] };
  const KlWideFloat x = kl_wide_repeat (parent[0]), y = kl_wide_repeat (parent[1]),
                    z = kl_wide_repeat (parent[2]);
  KlWideInt changes = { 0 };

  for (guint column = 0; column < 4; column += KL_WIDE_TUPLES) {
    const KlWideFloat given = kl_wide_join (local + column);
    const KlWideFloat value = (x * KL_WIDE_SPREAD (given, 0) + y * KL_WIDE_SPREAD (given, 1)) +
                              (z * KL_WIDE_SPREAD (given, 2) + kl_wide_join (last + column));

    changes |= (KlWideInt) value ^ *(KlWideInt *) (output + column);
    *(KlWideFloat *) (output + column) = value;
  }
  return (KlWideMask) ((changes | KL_WIDE_PICK (changes, changes, 1, 0, 3, 2)) != 0);
}

KL_INLINE void
compute (KlBatch *batch, gboolean has_parent, gboolean has_readers)
{
  static const KlFloat4 identity[4] = { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } };
  const KlBatch ports = KL_PORTS_OF (batch);
  const guint port = has_parent ? KL_TRANSFORM_WORLD : KL_TRANSFORM_LOCAL;
  KlFloat4 (*outputs)[4] = kl_batch_get_column (batch, port, sizeof identity);
  const guint64 *generation = has_parent ? batch->generations : &batch->lanes;
  _Alignas(KL_WIDE_BYTES) KlFloat4 axes[3][KL_MAX_LANES];

  /* This is a vector because moving each lane's answer out of one would stall. */
  KlWideMask changed = { 0 };

  find_axes (&ports, batch->lanes, axes);
  for (guint64 left = batch->lanes; left; left &= ~*generation++)
    KL_FOR_EACH_LANE (lane, left & *generation) {
      const KlFloat4 position = *(const KlFloat4 *) kl_batch_get (&ports, lane, KL_TRANSFORM_POSITION);
      const KlFloat4 local[4] = { axes[0][lane], axes[1][lane], axes[2][lane], position };

      changed |= place (has_parent ? kl_batch_get (&ports, lane, KL_TRANSFORM_PARENT) : identity, local,
                        outputs[lane]) &
                 (gint64) KL_LANE_BIT (lane);
    }
  for (guint i = 0; has_readers && i < KL_WIDE_DOUBLES; i++)
    batch->changed[port] |= (guint64) changed[i];
}

void
KL_IN_SET (kl_transform_local) (KlBatch *batch)
{
  compute (batch, FALSE, TRUE);
}

void
KL_IN_SET (kl_transform_world) (KlBatch *batch)
{
  if (batch->has_readers)
    compute (batch, TRUE, TRUE);
  else
    compute (batch, TRUE, FALSE);
}
