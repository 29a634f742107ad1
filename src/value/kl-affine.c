#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

#include <string.h>

/* The pair of axes that each shear couples. */
static const guint shear_along[3] = { 0, 0, 1 }, shear_of[3] = { 1, 2, 2 };

/* Sets axis @i to what is left of @vector beside the other axes, if that is more than @least. */
static gboolean
add_axis (double axes[3][3], guint i, const double vector[3], double least)
{
  double rest[3] = { vector[0], vector[1], vector[2] }, length;

  for (guint other = 0; other < 3; other++) {
    double along = kl_dot (rest, axes[other], 3);

    for (guint k = 0; k < 3; k++)
      rest[k] -= along * axes[other][k];
  }
  length = kl_length (rest, 3);
  if (length > least)
    kl_scale (rest, 1 / length, 3, axes[i]);
  return length > least;
}

/* Right-handed unit axes that follow the columns of @matrix as far as those have a direction. */
static void
find_axes (const double matrix[16], double axes[3][3])
{
  static const double unit[3][3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  gboolean found[3];
  double normal[3];
  guint flipped = 0;

  for (gsize i = 0; i < 3; i++)
    found[i] = add_axis (axes, (guint) i, matrix + 4 * i, 1e-7 * kl_length (matrix + 4 * i, 3));
  for (guint i = 0; i < 3; i++)
    for (guint k = 0; k < 3 && !found[i]; k++)
      if (add_axis (axes, i, unit[(i + k) % 3], 0.5))
        break;

  kl_cross (axes[0], axes[1], normal);
  if (kl_dot (normal, axes[2], 3) >= 0)
    return;

  /* An axis with no length may point either way. Else flip the one that points most backwards. */
  for (guint i = 1; i < 3; i++)
    if (found[i] == found[flipped] ? axes[i][i] < axes[flipped][flipped] : !found[i])
      flipped = i;
  kl_scale (axes[flipped], -1, 3, axes[flipped]);
}

static void
quat_from_axes (double axes[3][3], double q[4])
{
  double trace = axes[0][0] + axes[1][1] + axes[2][2];
  guint i = 0;

  for (guint k = 1; k < 3; k++)
    if (axes[k][k] > axes[i][i])
      i = k;

  /* Work from the largest component, for accuracy. */
  if (trace >= axes[i][i]) {
    for (guint k = 0; k < 3; k++)
      q[k] = axes[(k + 1) % 3][(k + 2) % 3] - axes[(k + 2) % 3][(k + 1) % 3];
    q[3] = 1 + trace;
  } else {
    guint j = (i + 1) % 3, k = (i + 2) % 3;

    q[i] = 1 + 2 * axes[i][i] - trace;
    q[j] = axes[i][j] + axes[j][i];
    q[k] = axes[i][k] + axes[k][i];
    q[3] = axes[j][k] - axes[k][j];
  }
  kl_quat_normalize (q);
}

void
kl_affine_from_matrix (KlAffine *self, const double matrix[16])
{
  double axes[3][3] = { { 0 } };

  find_axes (matrix, axes);
  quat_from_axes (axes, self->rotation);
  memcpy (self->position, matrix + 12, sizeof self->position);
  for (gsize i = 0; i < 3; i++) {
    self->scale[i] = kl_dot (matrix + 4 * i, axes[i], 3);
    self->shear[i] = kl_dot (matrix + 4 * (gsize) shear_of[i], axes[shear_along[i]], 3);
  }
}

void
kl_affine_to_matrix (const KlAffine *self, double matrix[16])
{
  memset (matrix, 0, 16 * sizeof *matrix);
  for (guint i = 0; i < 3; i++) {
    matrix[4 * i + i] = self->scale[i];
    matrix[4 * shear_of[i] + shear_along[i]] = self->shear[i];
    matrix[12 + i] = self->position[i];
  }
  for (double *column = matrix; column < matrix + 12; column += 4)
    kl_quat_rotate (self->rotation, column);
  matrix[15] = 1;
}

static guint
find_mirror (const KlAffine *self)
{
  guint axis = 0;

  while (axis < 3 && !(self->scale[axis] < 0))
    axis++;
  return axis;
}

/* Half a turn about the third axis makes up for flipping the other two. */
void
kl_affine_match_mirror (KlAffine *self, const KlAffine *other)
{
  const guint mine = find_mirror (self), theirs = find_mirror (other), third = 3 - mine - theirs;
  double half_turn[4] = { 0 };

  if (mine == 3 || theirs == 3 || mine == theirs)
    return;
  half_turn[third] = 1;
  kl_quat_multiply (self->rotation, half_turn, self->rotation);
  for (guint i = 0; i < 3; i++) {
    self->scale[i] *= i == third ? 1 : -1;
    self->shear[i] *= shear_along[i] == third ? 1 : -1;
  }
}
