#include "kl-aim-private.h"

void
kl_basis_init (KlBasis *self, const float matrix[16])
{
  for (gsize i = 0; i < 3; i++)
    kl_widen (matrix + 4 * i, 3, self->axes[i]);
  kl_widen (matrix + 12, 3, self->origin);
  for (guint i = 0; i < 3; i++)
    kl_cross (self->axes[(i + 1) % 3], self->axes[(i + 2) % 3], self->across[i]);
  self->volume = kl_dot (self->axes[0], self->across[0], 3);
}

static void
combine (const double axes[3][3], const double amounts[3], double result[3])
{
  double sum[3] = { 0 };

  for (guint i = 0; i < 3; i++)
    kl_add_scaled (axes[i], amounts[i], 3, sum);
  memcpy (result, sum, sizeof sum);
}

void
kl_basis_direction_out (const KlBasis *self, const double direction[3], double result[3])
{
  combine (self->axes, direction, result);
}

void
kl_basis_direction_in (const KlBasis *self, const double direction[3], double result[3])
{
  double amounts[3];

  for (guint i = 0; i < 3; i++)
    amounts[i] = self->volume != 0 ? kl_dot (self->across[i], direction, 3) / self->volume : 0;
  memcpy (result, amounts, sizeof amounts);
}

void
kl_basis_point_out (const KlBasis *self, const double point[3], double result[3])
{
  kl_basis_direction_out (self, point, result);
  kl_add_scaled (self->origin, 1, 3, result);
}

/* This is the inverse transpose but for its size, and so serves a flattened basis too. */
void
kl_basis_normal_out (const KlBasis *self, const double normal[3], double result[3])
{
  double turned[3];

  combine (self->across, normal, turned);
  kl_scale (turned, self->volume < 0 ? -1 : 1, 3, turned);
  memmove (result, kl_normalize (turned, 3, 0) > 0 ? turned : normal, sizeof turned);
}

void
kl_basis_find_way (const KlBasis *self, const double inside[3], const double outside[3], double way[3])
{
  double offset[3];

  kl_basis_point_out (self, inside, offset);
  kl_subtract (outside, offset, 3, offset);
  if (kl_length (offset, 3) <= 2 * FLT_EPSILON * (kl_length (outside, 3) + kl_length (self->origin, 3)))
    memset (offset, 0, sizeof offset);
  kl_basis_direction_in (self, offset, way);
}

gboolean
kl_aim_flatten (double vector[3], const double unit_axis[3])
{
  const double length = kl_length (vector, 3);

  kl_add_scaled (unit_axis, -kl_dot (vector, unit_axis, 3), 3, vector);
  return kl_normalize (vector, 3, KL_AIM_NOISE * length) > 0;
}

void
kl_aim_find_square (const double unit_axis[3], double square[3])
{
  /* Near y where it can be, so that what turns right round stays upright. */
  memset (square, 0, 3 * sizeof *square);
  square[fabs (unit_axis[1]) < 0.9] = 1;
  kl_aim_flatten (square, unit_axis);
}

/* Gives the unit direction of the @own axis of @q. */
static gboolean
find_axis (const double q[4], const double own[3], double axis[3])
{
  memcpy (axis, own, 3 * sizeof *axis);
  kl_quat_rotate (q, axis);
  return kl_normalize (axis, 3, 0) > 0;
}

static void
turn_about (double q[4], const double unit_axis[3], double radians)
{
  double turn[3];

  kl_scale (unit_axis, radians, 3, turn);
  kl_quat_turn (turn, q);
  kl_quat_normalize (q);
}

gboolean
kl_aim_swing (double q[4], const double own[3], const double direction[3])
{
  double from[3], to[3] = { direction[0], direction[1], direction[2] }, axis[3], sine;

  if (!find_axis (q, own, from) || kl_normalize (to, 3, 0) == 0)
    return FALSE;
  kl_cross (from, to, axis);
  sine = kl_normalize (axis, 3, KL_AIM_NOISE * KL_AIM_NOISE);
  if (sine == 0)
    kl_aim_find_square (from, axis);
  else
    kl_aim_flatten (axis, from); /* Between near opposites, rounding tilts it. */
  turn_about (q, axis, atan2 (sine, kl_dot (from, to, 3)));
  return TRUE;
}

void
kl_aim_twist (double q[4], const double pivot[3], const double own[3], const double direction[3],
              double amount)
{
  double axis[3], from[3], to[3] = { direction[0], direction[1], direction[2] }, cross[3];

  if (!find_axis (q, pivot, axis) || !find_axis (q, own, from) || !kl_aim_flatten (from, axis) ||
      !kl_aim_flatten (to, axis))
    return;
  kl_cross (from, to, cross);
  turn_about (q, axis, amount * atan2 (kl_dot (cross, axis, 3), kl_dot (from, to, 3)));
}

void
kl_aim_look (double q[4], const double forward_axis[3], const double up_axis[3], const double way[3],
             const double up[3])
{
  if (kl_aim_swing (q, forward_axis, way))
    kl_aim_twist (q, forward_axis, up_axis, up, 1);
}

void
kl_aim_blend (double q[4], const double goal[4], double weight)
{
  double turn[3];

  kl_quat_turn_between (q, goal, turn);
  kl_scale (turn, weight, 3, turn);
  kl_quat_turn (turn, q);
}
