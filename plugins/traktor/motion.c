#include "motion.h"

#include <math.h>

enum { TENSION, CONTINUITY, BIAS };
enum { HEADING, PITCH, BANK };
enum { ANGLES, VALUE };

/* A Kochanek–Bartels tangent, as shares of the chords before and after its key. */
static void
weigh_chords (const double tcb[3], KlSide side, double weights[2])
{
  const double slack = (1 - tcb[TENSION]) / 2,
               continuity = side == KL_SIDE_IN ? -tcb[CONTINUITY] : tcb[CONTINUITY];

  weights[0] = slack * (1 + continuity) * (1 + tcb[BIAS]);
  weights[1] = slack * (1 - continuity) * (1 - tcb[BIAS]);
}

/* Uneven spacing is not corrected: a tangent spans its own segment, however long that is. */
static void
find_slope (const KlCorner *corner, double *slope)
{
  const double duration = corner->side == KL_SIDE_IN ? corner->before.duration : corner->after.duration;
  double weights[2];

  weigh_chords (corner->tcb ? corner->tcb : corner->parameters, corner->side, weights);
  for (guint i = 0; i < corner->n; i++)
    slope[i] = (weights[0] * corner->before.chord[i] + weights[1] * corner->after.chord[i]) / duration;
}

static void
find_shares (const double tcb[3], double u, double shares[3])
{
  const double leaving = u * (1 - u) * (1 - u), arriving = u * u * (u - 1);
  double out[2], in[2];

  weigh_chords (tcb, KL_SIDE_OUT, out);
  weigh_chords (tcb, KL_SIDE_IN, in);
  shares[0] = leaving * out[0];
  shares[1] = u * u * (3 - 2 * u) + leaving * out[1] + arriving * in[0];
  shares[2] = arriving * in[1];
}

/* Ry (heading) · Rx (pitch) · Rz (bank), multiplied out. */
static void
turn_by_angles (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const float *angles = kl_batch_get_singles (batch, lane, ANGLES);
    const float sh = sinf (angles[HEADING] / 2), ch = cosf (angles[HEADING] / 2);
    const float sp = sinf (angles[PITCH] / 2), cp = cosf (angles[PITCH] / 2);
    const float sb = sinf (angles[BANK] / 2), cb = cosf (angles[BANK] / 2);
    const float q[4] = { ch * sp * cb + sh * cp * sb, sh * cp * cb - ch * sp * sb,
                         ch * cp * sb - sh * sp * cb, ch * cp * cb + sh * sp * sb };

    kl_batch_set_singles (batch, lane, VALUE, q, 4);
  }
}

/* Half of heading ± bank each come from two numbers that vanish only where that angle has no effect,
 * so this holds at the poles too. */
void
traktor_find_angles (const double q[4], double angles[3])
{
  const double sum = atan2 (q[1] + q[2], q[3] - q[0]), difference = atan2 (q[1] - q[2], q[3] + q[0]);

  angles[HEADING] = remainder (sum + difference, 2 * G_PI);
  angles[PITCH] = 2 * atan2 (hypot (q[1] - q[2], q[3] + q[0]), hypot (q[1] + q[2], q[3] - q[0])) - G_PI / 2;
  angles[BANK] = remainder (sum - difference, 2 * G_PI);
}

const KlNodeInfo traktor_interpolator_info = {
  KL_NODE_INFO_INIT,
  .name = "traktor",
  .help = "Traktor's spline, which blends tcb from key to key and ignores uneven spacing.",
  .types = "float vec2 vec3 vec4 floats color",
  .interpolation =
    &(const KlInterpolation){ "traktor", .find_slope = find_slope, .find_shares = find_shares },
  .ports = (const KlPortInfo[]){ { "tension", "float", "for keys that have no tcb of their own" },
                                 { "continuity", "float", "likewise" },
                                 { "bias", "float", "likewise" },
                                 { NULL } },
};

const KlNodeInfo traktor_angles_info = {
  KL_NODE_INFO_INIT,
  .name = "traktor-angles",
  .help = "The rotation Ry · Rx · Rz of a Traktor key's orientation.",
  .compute = turn_by_angles,
  .ports = (const KlPortInfo[]){ { "radians", "vec3", "heading about y, pitch about x and bank about z" },
                                 { "value", "quat", "the rotation", KL_PORT_OUTPUT },
                                 { NULL } },
};
