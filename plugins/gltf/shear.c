#include "shear.h"

#include <math.h>

#define ROUNDING 2e-5

/* Shear i moves points along one axis, by how far out they are on another. */
static const guint along[3] = { 0, 0, 1 }, by[3] = { 1, 2, 2 };

gboolean
gltf_has_shear (const KlAffine *affine)
{
  for (guint i = 0; i < 3; i++)
    if (fabs (affine->shear[i]) > ROUNDING * fabs (affine->scale[by[i]]))
      return TRUE;
  return FALSE;
}

/* Turns @q further, from the first axis of shear @i towards its second. */
static void
turn_in_plane (double q[4], guint i, double angle)
{
  double turn[3] = { 0 }, step[4];

  turn[3 - along[i] - by[i]] = by[i] == along[i] + 1 ? angle : -angle;
  kl_quat_from_turn (turn, step);
  kl_quat_multiply (q, step, q);
}

/* The stretch is its diagonal times three plain shears, the last of them first. A shear by k is
 * turn(a) · scale(s, 1/s) · turn(a − 90°), where s − 1/s = k and tan a = 1/s. */
void
gltf_split_shear (const KlAffine *affine, KlAffine chain[GLTF_CHAIN_LENGTH])
{
  chain[0] = *affine;
  for (guint link = 1; link < GLTF_CHAIN_LENGTH; link++)
    chain[link] = (KlAffine){ .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } };
  for (guint link = 1, i = 2; link <= 3; link++, i--) {
    const double k = affine->scale[along[i]] != 0 ? affine->shear[i] / affine->scale[along[i]] : 0;
    const double s = exp (asinh (k / 2)), angle = atan (1 / s);

    chain[0].shear[i] = 0;
    turn_in_plane (chain[link].rotation, i, angle);
    chain[link].scale[along[i]] = s;
    chain[link].scale[by[i]] = 1 / s;
    turn_in_plane (chain[link + 1].rotation, i, angle - G_PI_2);
  }
}
