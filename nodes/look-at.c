/* Aiming is done in the parent's space, where it holds under any scale, shear or mirror. */
#include "kernels/kl-wide-mixing-private.h"
#include "kl-aim-private.h"
#include "kl-nodes-private.h"

enum { PARENT, POSITION, ROTATION, TARGET, UP, FORWARD_AXIS, UP_AXIS, WEIGHT, VALUE };

#define WIDTH KL_WIDE_FLOATS

/* Single precision is enough to tell where the top is while it leans this far from the front. */
#define LEAST_SINE 0.05F

static void
find_sight (const KlBatch *batch, gsize lane, double way[3], double up[3])
{
  double position[3], target[3];
  KlBasis parent;

  kl_basis_init (&parent, kl_batch_get_singles (batch, lane, PARENT));
  kl_aim_read (batch, lane, POSITION, position);
  kl_aim_read (batch, lane, TARGET, target);
  kl_aim_read (batch, lane, UP, up);
  kl_basis_find_way (&parent, position, target, way);
  kl_basis_direction_in (&parent, up, up);
}

/* The general way. */
static void
look (KlBatch *batch, gsize lane)
{
  double rotation[4], aimed[4], up[3], forward_axis[3], up_axis[3], way[3];

  kl_aim_read (batch, lane, ROTATION, rotation);
  kl_aim_read (batch, lane, FORWARD_AXIS, forward_axis);
  kl_aim_read (batch, lane, UP_AXIS, up_axis);
  find_sight (batch, lane, way, up);
  memcpy (aimed, rotation, sizeof aimed);
  kl_aim_look (aimed, forward_axis, up_axis, way, up);
  kl_aim_blend (rotation, aimed, kl_read_fraction (batch, lane, WEIGHT));
  kl_batch_set_numbers (batch, lane, VALUE, rotation);
}

KL_INLINE KlWideTuples
cross (KlWideTuples a, KlWideTuples b)
{
  KlWideTuples product = { 0 };

  KL_FOR_EACH_PART (i, 3)
    product.part[i] = a.part[(i + 1) % 3] * b.part[(i + 2) % 3] - a.part[(i + 2) % 3] * b.part[(i + 1) % 3];
  return product;
}

/* The rotations with these unit axes. Each row is a multiple of the quaternion, and a long one is taken. */
KL_INLINE KlWideTuples
find_rotations (const KlWideFloat *x, const KlWideFloat *y, const KlWideFloat *z)
{
  const KlWideTuples rows[4] = {
    { { 1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1] } },
    { { x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2] } },
    { { z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0] } },
    { { y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2] } },
  };
  const KlWideInt faces_back = z[2] < 0;

  return kl_wide_normalize (
    kl_wide_choose_tuples (faces_back, kl_wide_choose_tuples (x[0] > y[1], rows[0], rows[1], 4),
                           kl_wide_choose_tuples (x[0] < -y[1], rows[2], rows[3], 4), 4));
}

/* Points +z along @front, with +y towards @top. Clears @is_clear where that is in doubt. */
KL_INLINE KlWideTuples
face (KlWideTuples front, KlWideTuples top, KlWideInt *is_clear)
{
  const KlWideFloat front2 = kl_wide_dot (front, front), top2 = kl_wide_dot (top, top);
  const KlWideTuples z = kl_wide_normalize (front), side = cross (top, z), x = kl_wide_normalize (side),
                     y = cross (z, x);

  *is_clear &= (front2 > 1e-30F) & (front2 < 1e30F) & (top2 > 1e-30F) & (top2 < 1e30F) &
               (kl_wide_dot (side, side) > LEAST_SINE * LEAST_SINE * top2);
  return find_rotations (x.part, y.part, z.part);
}

KL_INLINE KlFloat4
get_tuple (const KlBatch *batch, gsize lane, guint port)
{
  return *(const KlFloat4 *) kl_batch_get (batch, lane, port);
}

KL_INLINE KlWideTuples
load_vectors (const KlFloat4 *vectors)
{
  KlWideTuples parts = kl_wide_load_tuples (vectors, 4);

  parts.part[3] = (KlWideFloat){ 0 };
  return parts;
}

/* What the lanes that look with all their weight have been given, in their parents' spaces. */
typedef struct {
  KlFloat4 eyes[KL_MAX_LANES], targets[KL_MAX_LANES], ups[KL_MAX_LANES], forward_axes[KL_MAX_LANES],
    up_axes[KL_MAX_LANES], rotations[KL_MAX_LANES];
} Sights;

static void
gather_through_parent (const KlBatch *batch, gsize lane, Sights *sights, guint place)
{
  double way[3], up[3];

  find_sight (batch, lane, way, up);
  sights->eyes[place] = (KlFloat4){ 0 };
  kl_narrow (way, 3, (float *) &sights->targets[place]);
  kl_narrow (up, 3, (float *) &sights->ups[place]);
}

KL_INLINE gboolean
has_parent (const KlBatch *batch, gsize lane)
{
  static const float identity[16] = { [0] = 1, [5] = 1, [10] = 1, [15] = 1 };
  const float *parent = kl_batch_get_singles (batch, lane, PARENT);
  KlWideInt differs = { 0 };

  for (guint i = 0; i < 16; i += WIDTH)
    differs |= *(const KlWideFloat *) (parent + i) != *(const KlWideFloat *) (identity + i);
  return kl_wide_bits_beside_tuples (differs) != 0;
}

KL_INLINE void
gather (const KlBatch *batch, gsize lane, Sights *sights, guint place)
{
  sights->eyes[place] = get_tuple (batch, lane, POSITION);
  sights->targets[place] = get_tuple (batch, lane, TARGET);
  sights->ups[place] = get_tuple (batch, lane, UP);
  sights->forward_axes[place] = get_tuple (batch, lane, FORWARD_AXIS);
  sights->up_axes[place] = get_tuple (batch, lane, UP_AXIS);
  sights->rotations[place] = get_tuple (batch, lane, ROTATION);
  if (has_parent (batch, lane))
    gather_through_parent (batch, lane, sights, place);
}

/* Replaces a vector of rotations, and returns a bit for each that is right. */
KL_INLINE guint64
look_straight (Sights *sights, guint first)
{
  const KlWideTuples eye = load_vectors (sights->eyes + first),
                     target = load_vectors (sights->targets + first);
  KlWideTuples way = target, own, aimed;
  KlWideInt is_clear, flip;

  KL_FOR_EACH_PART (k, 3)
    way.part[k] -= eye.part[k];
  is_clear = kl_wide_dot (way, way) > (float) (KL_AIM_NOISE * KL_AIM_NOISE) * kl_wide_dot (target, target);
  own = face (load_vectors (sights->forward_axes + first), load_vectors (sights->up_axes + first), &is_clear);
  own.part[3] = -own.part[3];
  aimed = kl_wide_multiply (face (way, load_vectors (sights->ups + first), &is_clear), own);
  flip = (kl_wide_dot (aimed, kl_wide_load_tuples (sights->rotations + first, 4)) < 0) & G_MININT32;
  KL_FOR_EACH_PART (k, 4)
    aimed.part[k] = (KlWideFloat) ((KlWideInt) aimed.part[k] ^ flip) + 0;
  kl_wide_store_tuples (aimed, sights->rotations + first, 4);
  return kl_wide_bits_beside_tuples (is_clear);
}

static void
look_at (KlBatch *batch)
{
  const KlBatch ports = KL_PORTS_OF (batch);
  guint8 lanes[KL_MAX_LANES];
  guint64 clear = 0;
  Sights sights;
  guint n = 0;

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const double weight = kl_read_fraction (&ports, lane, WEIGHT);

    if (weight == 0)
      kl_batch_set_singles (batch, lane, VALUE, kl_batch_get_singles (&ports, lane, ROTATION), 4);
    else if (weight < 1)
      look (batch, lane);
    else
      lanes[n++] = (guint8) lane;
  }
  for (guint i = 0; i < n || i % WIDTH != 0; i++)
    gather (batch, lanes[MIN (i, n - 1)], &sights, i);
  for (guint first = 0; first < n; first += WIDTH)
    clear |= look_straight (&sights, first) << first;
  for (guint i = 0; i < n; i++)
    if (clear >> i & 1)
      kl_batch_set_plain (batch, lanes[i], VALUE, &sights.rotations[i], sizeof (KlFloat4));
    else
      look (batch, lanes[i]);
}

const KlNodeInfo kl_look_at_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "look-at", .help = "The local rotation that points an object at a target.",
    .compute = look_at,
    PORTS (
      { "parent", "matrix", "the world of the object's parent" },
      { "position", "vec3", "where the object is, in its parent's space" },
      { "rotation", "quat", "its local rotation before it looks" },
      { "target", "vec3", "the point to look at, in the world" },
      { "up", "vec3", "where its top should lean, in the world; zeros for the shortest turn",
        .initial = "0 1 0" },
      KL_AIM_OWN_AXES,
      { "weight", "float", "0 keeps the rotation, and 1 looks at the target", .initial = "1", .maximum = 1 },
      RESULT ("quat", "its local rotation")) },
  { 0 },
};
