/* What the nodes that aim things share: directions in other spaces, and the turns that line them up. */
#pragma once

#include "node/kl-batch.h"
#include "value/kl-quat-private.h"

/* A few times the rounding of a C float. Sines and relative lengths below it are noise. */
#define KL_AIM_NOISE 1e-6

/* An affine matrix, ready to take things both ways. */
typedef struct {
  double axes[3][3], origin[3];
  double across[3][3]; /* Each is the cross product of the other two axes. */
  double volume;       /* the determinant */
} KlBasis;

void kl_basis_init (KlBasis *self, const float matrix[16]);

/* These may work in place. A basis with no volume brings every direction in as zeros. */
void kl_basis_direction_out (const KlBasis *self, const double direction[3], double result[3]);
void kl_basis_direction_in (const KlBasis *self, const double direction[3], double result[3]);
void kl_basis_point_out (const KlBasis *self, const double point[3], double result[3]);

/* Of unit length, and on the same side of its surface in a mirror. */
void kl_basis_normal_out (const KlBasis *self, const double normal[3], double result[3]);

/* The way from a point inside to one outside, as seen inside. It is zeros if they coincide. */
void kl_basis_find_way (const KlBasis *self, const double inside[3], const double outside[3], double way[3]);

/* Leaves the part of @vector that is square to @unit_axis, at unit length, or else zeros. */
gboolean kl_aim_flatten (double vector[3], const double unit_axis[3]);

/* Some unit vector that is square to @unit_axis. */
void kl_aim_find_square (const double unit_axis[3], double square[3]);

/* Turns @q the shortest way until its @own axis points along @direction. If either is zeros, this
 * does nothing and returns FALSE. */
gboolean kl_aim_swing (double q[4], const double own[3], const double direction[3]);

/* Turns @q about its own axis @pivot, by @amount of the angle that brings its @own axis nearest to
 * @direction. Does nothing if no angle is better than another. */
void kl_aim_twist (double q[4], const double pivot[3], const double own[3], const double direction[3],
                   double amount);

/* Both: points the @forward_axis of @q along @way, and leans its @up_axis towards @up. */
void kl_aim_look (double q[4], const double forward_axis[3], const double up_axis[3], const double way[3],
                  const double up[3]);

/* Takes @q the fraction @weight of the way to @goal. */
void kl_aim_blend (double q[4], const double goal[4], double weight);

/* Reads a port whose type is made of numbers. */
static inline void
kl_aim_read (const KlBatch *batch, gsize lane, guint port, double *numbers)
{
  kl_data_to_numbers (batch->types[port], kl_batch_get (batch, lane, port), numbers);
}

#define KL_AIM_OWN_AXES \
  { "forward-axis", "vec3", "the object's own axis that is its front", .initial = "0 0 1" }, \
  { \
    "up-axis", "vec3", "the object's own axis that is its top", .initial = "0 1 0" \
  }
