#include "curve/kl-pivot-private.h"

#include "value/kl-geometry.h"

enum { POSITION = 0, ROTATION = 3, SCALE = 7 };

/* Adds @sign times the vector that @transform makes of @local to @position. */
static void
add_carried (const double *transform, const double local[3], double sign, double position[3])
{
  double vector[3];

  for (guint i = 0; i < 3; i++)
    vector[i] = local[i] * transform[SCALE + i];
  kl_quat_rotate (transform + ROTATION, vector);
  for (guint i = 0; i < 3; i++)
    position[i] += sign * vector[i];
}

void
kl_pivot_shift (double transform[KL_TRANSFORM_NUMBERS], const float pivot[3], double sign)
{
  add_carried (transform, (const double[]){ pivot[0], pivot[1], pivot[2] }, sign, transform + POSITION);
}

/* Rotations and scales combine apart, so an object that is stretched keeps its shape as it rolls. */
void
kl_pivot_apply_move (const double base[KL_TRANSFORM_NUMBERS], const float pivot[3],
                     double transform[KL_TRANSFORM_NUMBERS])
{
  double moved_pivot[3];

  for (guint i = 0; i < 3; i++) {
    moved_pivot[i] = pivot[i] + transform[POSITION + i];
    transform[POSITION + i] = base[POSITION + i];
    transform[SCALE + i] *= base[SCALE + i];
  }
  add_carried (base, moved_pivot, 1, transform + POSITION);
  kl_quat_multiply (base + ROTATION, transform + ROTATION, transform + ROTATION);
  kl_quat_normalize (transform + ROTATION);
  kl_pivot_shift (transform, pivot, -1);
}

void
kl_pivot_find_move (const double base[KL_TRANSFORM_NUMBERS], const float pivot[3],
                    double transform[KL_TRANSFORM_NUMBERS])
{
  const double back[4] = { -base[ROTATION], -base[ROTATION + 1], -base[ROTATION + 2], base[ROTATION + 3] };

  kl_pivot_shift (transform, pivot, 1);
  for (guint i = 0; i < 3; i++)
    transform[POSITION + i] -= base[POSITION + i];
  kl_quat_rotate (back, transform + POSITION);
  kl_quat_multiply (back, transform + ROTATION, transform + ROTATION);
  kl_quat_normalize (transform + ROTATION);
  for (guint i = 0; i < 3; i++) {
    const double scale = base[SCALE + i];

    transform[POSITION + i] = transform[POSITION + i] / scale - pivot[i];
    transform[SCALE + i] /= scale;
  }
}
