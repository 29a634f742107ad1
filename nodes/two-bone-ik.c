/* The middle joint bends until the limb is long enough, and then the root aims it. All of that is
 * done in the parent's space, where it holds under any scale, shear or mirror. */
#include "kl-aim-private.h"
#include "kl-nodes-private.h"

enum {
  PARENT,
  ROOT_POSITION,
  ROOT_ROTATION,
  MIDDLE_POSITION,
  MIDDLE_ROTATION,
  END_POSITION,
  TARGET,
  POLE,
  POLE_WEIGHT,
  WEIGHT,
  ROOT,
  MIDDLE,
  REACHED
};

/* How near the end must come, as a part of the limb's length. */
#define NEAR_ENOUGH 1e-4

typedef struct {
  double root[4], middle[4];
  double upper[3], lower[3]; /* each in the space of the joint where it starts */
} Limb;

/* From the root to the end, in the root's space. */
static void
find_span (const Limb *self, double span[3])
{
  memcpy (span, self->lower, sizeof self->lower);
  kl_quat_rotate (self->middle, span);
  kl_add_scaled (self->upper, 1, 3, span);
}

/* The axis that the middle joint bends about, in the root's space. A limb that is straight or folded
 * has none of its own, and takes the one that needs no twist to face the pole. */
static void
find_hinge (const Limb *self, const double unit_upper[3], const double to_target[3], const double to_pole[3],
            double hinge[3])
{
  double bend[3], aimed[4];

  find_span (self, bend);
  kl_subtract (bend, self->upper, 3, bend);
  if (!kl_aim_flatten (bend, unit_upper)) {
    memcpy (aimed, self->root, sizeof aimed);
    kl_aim_swing (aimed, unit_upper, to_target);
    aimed[3] = -aimed[3];
    kl_scale (to_pole, -1, 3, bend);
    kl_quat_rotate (aimed, bend);
    if (!kl_aim_flatten (bend, unit_upper))
      kl_aim_find_square (unit_upper, bend);
  }
  kl_cross (unit_upper, bend, hinge);
}

/* Turns the middle joint about @hinge until the end is as near to @distance from the root as it gets. */
static void
bend_middle (Limb *self, const double unit_upper[3], const double hinge[3], double distance)
{
  const double upper = kl_length (self->upper, 3), lower = kl_length (self->lower, 3);
  const double cosine =
    CLAMP ((distance * distance - upper * upper - lower * lower) / (2 * upper * lower), -1, 1);
  double own_hinge[3] = { hinge[0], hinge[1], hinge[2] }, direction[3];

  kl_cross (hinge, unit_upper, direction);
  kl_scale (direction, sqrt (1 - cosine * cosine), 3, direction);
  kl_add_scaled (unit_upper, cosine, 3, direction);
  kl_quat_rotate ((const double[]){ self->middle[0], self->middle[1], self->middle[2], -self->middle[3] },
                  own_hinge);
  kl_aim_twist (self->middle, own_hinge, self->lower, direction, 1);
}

static void
solve (Limb *self, const double to_target[3], const double to_pole[3], double pole_weight)
{
  double unit_upper[3], hinge[3] = { 0 }, span[3], outwards[3];

  memcpy (unit_upper, self->upper, sizeof unit_upper);
  if (kl_normalize (unit_upper, 3, 0) > 0 && kl_length (self->lower, 3) > 0) {
    find_hinge (self, unit_upper, to_target, to_pole, hinge);
    bend_middle (self, unit_upper, hinge, kl_length (to_target, 3));
  }

  /* The hinge tells where the middle joint sticks out even when the limb is straight, so that
   * nothing jumps as a target goes out of reach. */
  find_span (self, span);
  kl_cross (span, hinge, outwards);
  if (kl_aim_swing (self->root, span, to_target))
    kl_aim_twist (self->root, span, outwards, to_pole, pole_weight);
}

static gboolean
reaches (const Limb *self, const double to_target[3])
{
  double miss[3];

  find_span (self, miss);
  kl_quat_rotate (self->root, miss);
  kl_subtract (miss, to_target, 3, miss);
  return kl_length (miss, 3) <= NEAR_ENOUGH * (kl_length (self->upper, 3) + kl_length (self->lower, 3));
}

static void
compute_lane (KlBatch *batch, gsize lane)
{
  const double weight = kl_read_fraction (batch, lane, WEIGHT);
  const double pole_weight = kl_read_fraction (batch, lane, POLE_WEIGHT);
  double root[3], target[3], pole[3], to_target[3], to_pole[3] = { 0 };
  gboolean is_reached = FALSE;
  KlBasis parent;
  Limb limb;

  kl_basis_init (&parent, kl_batch_get_singles (batch, lane, PARENT));
  kl_aim_read (batch, lane, ROOT_POSITION, root);
  kl_aim_read (batch, lane, ROOT_ROTATION, limb.root);
  kl_aim_read (batch, lane, MIDDLE_POSITION, limb.upper);
  kl_aim_read (batch, lane, MIDDLE_ROTATION, limb.middle);
  kl_aim_read (batch, lane, END_POSITION, limb.lower);
  kl_aim_read (batch, lane, TARGET, target);
  kl_aim_read (batch, lane, POLE, pole);

  if (parent.volume != 0) {
    Limb solved = limb;

    kl_basis_find_way (&parent, root, target, to_target);
    if (pole_weight > 0)
      kl_basis_find_way (&parent, root, pole, to_pole);
    solve (&solved, to_target, to_pole, pole_weight);
    kl_aim_blend (limb.root, solved.root, weight);
    kl_aim_blend (limb.middle, solved.middle, weight);
    is_reached = reaches (&limb, to_target);
  }
  kl_batch_set_numbers (batch, lane, ROOT, limb.root);
  kl_batch_set_numbers (batch, lane, MIDDLE, limb.middle);
  kl_batch_set_plain (batch, lane, REACHED, &is_reached, sizeof is_reached);
}

static void
compute (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    compute_lane (batch, lane);
}

const KlNodeInfo kl_two_bone_ik_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "two-bone-ik",
    .help = "The local rotations that bring the end of an arm or a leg to a target.", .compute = compute,
    PORTS ({ "parent", "matrix", "the world of the root's parent" },
           { "root-position", "vec3", "the shoulder or hip, in its parent's space" },
           { "root-rotation", "quat", "its local rotation before it reaches" },
           { "middle-position", "vec3", "the elbow or knee, in the root's space" },
           { "middle-rotation", "quat", "its local rotation before it reaches" },
           { "end-position", "vec3", "the wrist or ankle, in the middle joint's space" },
           { "target", "vec3", "the point to reach, in the world" },
           { "pole", "vec3", "the point that the middle joint bends towards, in the world" },
           { "pole-weight", "float", "0 ignores the pole, and bends as the incoming pose does",
             .initial = "1", .maximum = 1 },
           { "weight", "float", "0 keeps the incoming pose, and 1 reaches", .initial = "1", .maximum = 1 },
           { "root", "quat", "the root's local rotation", KL_PORT_OUTPUT },
           { "middle", "quat", "the middle joint's local rotation", KL_PORT_OUTPUT },
           { "reached", "bool", "whether those put the end on the target", KL_PORT_OUTPUT }) },
  { 0 },
};
