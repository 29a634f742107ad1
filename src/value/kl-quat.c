#include "value/kl-quat-private.h"

#include <string.h>

#define DEGREE (G_PI / 180)

void
kl_quat_multiply (const double a[4], const double b[4], double product[4])
{
  kl_quat_multiply_inline (a, b, product);
}

void
kl_quat_rotate (const double q[4], double vector[3])
{
  double once[3], twice[3];

  kl_cross (q, vector, once);
  kl_cross (q, once, twice);
  for (guint i = 0; i < 3; i++)
    vector[i] += 2 * (q[3] * once[i] + twice[i]);
}

gboolean
kl_quat_normalize (double q[4])
{
  double length = kl_length (q, 4);

  if (length == 0) {
    q[3] = 1;
    return FALSE;
  }
  kl_scale (q, 1 / length, 4, q);
  return TRUE;
}

void
kl_quat_from_turn (const double turn[3], double q[4])
{
  double angle = kl_length (turn, 3);

  kl_scale (turn, angle > 0 ? sin (angle / 2) / angle : 0, 3, q);
  q[3] = cos (angle / 2);
}

void
kl_quat_turn_between (const double from[4], const double to[4], double turn[3])
{
  double change[4] = { -from[0], -from[1], -from[2], from[3] }, sine;

  kl_quat_multiply_inline (to, change, change);
  sine = kl_length (change, 3);

  /* Equal rotations leave rounding noise, which would spoil an exact hold. */
  if (sine < 1e-15)
    memset (turn, 0, 3 * sizeof *turn);
  else
    kl_scale (change, (change[3] < 0 ? -2 : 2) * atan (sine / fabs (change[3])) / sine, 3, turn);
}

void
kl_quat_slope_to_spin (const double q[4], double slope[4])
{
  kl_quat_multiply (slope, (const double[]){ -2 * q[0], -2 * q[1], -2 * q[2], 2 * q[3] }, slope);
  slope[3] = 0;
}

void
kl_quat_from_euler (const double degrees[3], double q[4])
{
  double s[3], c[3];

  for (guint axis = 0; axis < 3; axis++) {
    s[axis] = sin (degrees[axis] * DEGREE / 2);
    c[axis] = cos (degrees[axis] * DEGREE / 2);
  }
  kl_quat_multiply_inline ((const double[]){ 0, 0, s[2], c[2] },
                           (const double[]){ c[1] * s[0], s[1] * c[0], 0 - s[1] * s[0], c[1] * c[0] }, q);
}

/* Adds whole turns to bring @degrees near to @near, and returns the distance that is left. */
static double
wind_towards (double degrees[3], const double near[3])
{
  double distance = 0;

  for (guint i = 0; i < 3; i++) {
    degrees[i] += 360 * rint ((near[i] - degrees[i]) / 360);
    distance += (degrees[i] - near[i]) * (degrees[i] - near[i]);
  }
  return distance;
}

void
kl_quat_to_euler (const double q[4], const double near[3], double degrees[3])
{
  /* These two pairs give z + x and z - x, and stay well conditioned right up to a pole. */
  double sum_size = hypot (q[3] - q[1], q[2] + q[0]), difference_size = hypot (q[3] + q[1], q[2] - q[0]);
  double sum = 2 * atan2 (q[2] + q[0], q[3] - q[1]) / DEGREE;
  double difference = 2 * atan2 (q[2] - q[0], q[3] + q[1]) / DEGREE;
  double other[3];

  /* At a pole only one of them matters, so x keeps its place. */
  if (sum_size < 1e-6)
    sum = difference + 2 * near[0];
  else if (difference_size < 1e-6)
    difference = sum - 2 * near[0];

  degrees[0] = (sum - difference) / 2;
  degrees[1] = 2 * atan2 (difference_size, sum_size) / DEGREE - 90;
  degrees[2] = (sum + difference) / 2;
  other[0] = degrees[0] + 180;
  other[1] = 180 - degrees[1];
  other[2] = degrees[2] + 180;
  if (wind_towards (other, near) < wind_towards (degrees, near))
    memcpy (degrees, other, sizeof other);
}
