/* A quaternion cannot count whole turns. To spin, key angles and convert them here. */
#include "kl-nodes-private.h"

#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

enum { A, B, VALUE, UNARY_VALUE = B };

static void
euler_to_quat (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double degrees[3], q[4];

    kl_widen (kl_batch_get_singles (batch, lane, A), 3, degrees);
    kl_quat_from_euler (degrees, q);
    kl_batch_set_numbers (batch, lane, UNARY_VALUE, q);
  }
}

static void
quat_to_euler (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double q[4], near[3], degrees[3];

    kl_widen (kl_batch_get_singles (batch, lane, A), 4, q);
    kl_widen (kl_batch_get_singles (batch, lane, B), 3, near);
    kl_quat_to_euler (q, near, degrees);
    kl_batch_set_numbers (batch, lane, VALUE, degrees);
  }
}

static void
axis_angle (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double turn[3], q[4], length;

    kl_widen (kl_batch_get_singles (batch, lane, A), 3, turn);
    length = kl_length (turn, 3);
    kl_scale (turn, length > 0 ? kl_batch_get_float (batch, lane, B) * G_PI / 180 / length : 0, 3, turn);
    kl_quat_from_turn (turn, q);
    kl_batch_set_numbers (batch, lane, VALUE, q);
  }
}

static void
multiply (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double a[4], b[4];

    kl_widen (kl_batch_get_singles (batch, lane, A), 4, a);
    kl_widen (kl_batch_get_singles (batch, lane, B), 4, b);
    kl_quat_multiply (a, b, a);
    kl_quat_normalize (a);
    kl_batch_set_numbers (batch, lane, VALUE, a);
  }
}

static void
invert (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const float *q = kl_batch_get_singles (batch, lane, A);

    kl_batch_set_singles (batch, lane, UNARY_VALUE, (const float[]){ 0 - q[0], 0 - q[1], 0 - q[2], q[3] }, 4);
  }
}

const KlNodeInfo kl_rotation_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "euler-to-quat",
    .help = "The rotation Rz · Ry · Rx. Keyed angles can make any number of turns.", .compute = euler_to_quat,
    PORTS ({ "degrees", "vec3", "the angles about x, y and z" }, RESULT ("quat", "the rotation")) },
  { KL_NODE_INFO_INIT, .name = "quat-to-euler", .help = "The angles of a rotation, as Rz · Ry · Rx.",
    .compute = quat_to_euler,
    PORTS ({ "rotation", "quat", "the rotation" },
           { "near", "vec3", "angles to stay near to, which restores whole turns" },
           { "degrees", "vec3", "the angles about x, y and z", KL_PORT_OUTPUT }) },
  { KL_NODE_INFO_INIT, .name = "axis-angle", .help = "A rotation about an axis, by any number of turns.",
    .compute = axis_angle,
    PORTS ({ "axis", "vec3", "the axis, of any length" }, { "degrees", "float", "the angle" },
           RESULT ("quat", "the rotation")) },
  { KL_NODE_INFO_INIT, .name = "multiply", .help = "a · b: the rotation b, and then a.", .types = "quat",
    .compute = multiply,
    PORTS ({ "a", "T", "the outer rotation" }, { "b", "T", "the inner rotation" },
           RESULT ("T", "the product")) },
  { KL_NODE_INFO_INIT, .name = "invert", .help = "The rotation that undoes a.", .types = "quat",
    .compute = invert, PORTS ({ "a", "T", "a rotation" }, RESULT ("T", "its inverse")) },
  { 0 },
};
