/* The parts of kl-geometry.h that a track needs in every frame. */
#pragma once

#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

static inline void
kl_quat_multiply_inline (const double a[4], const double b[4], double product[4])
{
  const double w = a[3] * b[3] - kl_dot (a, b, 3);
  double cross[3];

  kl_cross (a, b, cross);
  for (guint i = 0; i < 3; i++)
    cross[i] += a[3] * b[i] + b[3] * a[i];
  for (guint i = 0; i < 3; i++)
    product[i] = cross[i];
  product[3] = w;
}

/* Applies @turn to @q. Up to half a turn, two series in the square of the angle are good to 1e-10,
 * and need no root, sine or cosine. */
static inline void
kl_quat_turn (const double turn[3], double q[4])
{
  const double x = kl_dot (turn, turn, 3) / 4, x2 = x * x, x4 = x2 * x2;
  double change[4];

  if (x <= 2.5) {
    const double sinc =
      (1 - x * (1 / 6.0)) + x2 * (1 / 120.0 - x * (1 / 5040.0)) +
      x4 * ((1 / 362880.0 - x * (1 / 39916800.0)) + x2 * (1 / 6227020800.0 - x * (1 / 1307674368000.0)));

    kl_scale (turn, sinc / 2, 3, change);
    change[3] = (1 - x / 2) + x2 * (1 / 24.0 - x * (1 / 720.0)) +
                x4 * ((1 / 40320.0 - x * (1 / 3628800.0)) + x2 * (1 / 479001600.0 - x * (1 / 87178291200.0)));
  } else {
    kl_quat_from_turn (turn, change);
  }
  kl_quat_multiply_inline (change, q, q);
}
