/* The parts of kl-geometry.h that a track needs in every frame. */
#pragma once

#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

/* Exporters leave noise far below this in a rotation's zeros. Its products are subnormal, and so slow. */
#define KL_LEAST_QUAT_PART 1e-12F

static inline gboolean
kl_is_quat_noise (float part)
{
  return part != 0 && part > -KL_LEAST_QUAT_PART && part < KL_LEAST_QUAT_PART;
}

/* Part @i of a · b, for numbers or for vectors of them. */
#define KL_QUAT_PRODUCT(a, b, i) \
  ((i) == 3 ? (a)[3] * (b)[3] - ((a)[0] * (b)[0] + (a)[1] * (b)[1] + (a)[2] * (b)[2]) \
            : ((a)[((i) + 1) % 3] * (b)[((i) + 2) % 3] - (a)[((i) + 2) % 3] * (b)[((i) + 1) % 3]) + \
                ((a)[3] * (b)[i] + (b)[3] * (a)[i]))

static inline void
kl_quat_multiply_inline (const double a[4], const double b[4], double product[4])
{
  const double parts[] = { KL_QUAT_PRODUCT (a, b, 0), KL_QUAT_PRODUCT (a, b, 1), KL_QUAT_PRODUCT (a, b, 2),
                           KL_QUAT_PRODUCT (a, b, 3) };

  for (guint i = 0; i < 4; i++)
    product[i] = parts[i];
}

/* sin (a) / a and cos (a) from x = a², where a is half the angle of a turn. Up to half a turn they are good
 * to 1e-10, and need no root, sine or cosine. */
#define KL_TURN_REACH 2.5
#define KL_SERIES(x, a, b, c, d, e, f, g, h) \
  (((a) - (x) * (b)) + (x) * (x) * ((c) - (x) * (d)) + \
   (x) * (x) * ((x) * (x)) * (((e) - (x) * (f)) + (x) * (x) * ((g) - (x) * (h))))
#define KL_TURN_SINC(x) \
  KL_SERIES (x, 1, 1 / 6.0, 1 / 120.0, 1 / 5040.0, 1 / 362880.0, 1 / 39916800.0, 1 / 6227020800.0, \
             1 / 1307674368000.0)
#define KL_TURN_COS(x) \
  KL_SERIES (x, 1, 0.5, 1 / 24.0, 1 / 720.0, 1 / 40320.0, 1 / 3628800.0, 1 / 479001600.0, 1 / 87178291200.0)

/* Applies @turn to @q. */
static inline void
kl_quat_turn (const double turn[3], double q[4])
{
  const double x = kl_dot (turn, turn, 3) / 4;
  double change[4];

  if (x <= KL_TURN_REACH) {
    kl_scale (turn, KL_TURN_SINC (x) / 2, 3, change);
    change[3] = KL_TURN_COS (x);
  } else {
    kl_quat_from_turn (turn, change);
  }
  kl_quat_multiply_inline (change, q, q);
}
