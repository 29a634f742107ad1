/* Aiming is done in the parent's space, where it holds under any scale, shear or mirror. */
#include "kl-aim-private.h"
#include "kl-nodes-private.h"

enum { PARENT, POSITION, ROTATION, TARGET, UP, FORWARD_AXIS, UP_AXIS, WEIGHT, VALUE };

static void
look_at (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double position[3], rotation[4], aimed[4], target[3], up[3], forward_axis[3], up_axis[3], way[3];
    KlBasis parent;

    kl_basis_init (&parent, kl_batch_get_singles (batch, lane, PARENT));
    kl_aim_read (batch, lane, POSITION, position);
    kl_aim_read (batch, lane, ROTATION, rotation);
    kl_aim_read (batch, lane, TARGET, target);
    kl_aim_read (batch, lane, UP, up);
    kl_aim_read (batch, lane, FORWARD_AXIS, forward_axis);
    kl_aim_read (batch, lane, UP_AXIS, up_axis);

    kl_basis_find_way (&parent, position, target, way);
    kl_basis_direction_in (&parent, up, up);
    memcpy (aimed, rotation, sizeof aimed);
    kl_aim_look (aimed, forward_axis, up_axis, way, up);
    kl_aim_blend (rotation, aimed, kl_read_fraction (batch, lane, WEIGHT));
    kl_batch_set_numbers (batch, lane, VALUE, rotation);
  }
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
