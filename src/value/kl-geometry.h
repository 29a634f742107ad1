/* Rotations and matrices, in double precision where curves and cglm's own faults call for it.
 * A quaternion is x, y, z, w. A turn is a rotation's axis times its angle in radians. */
#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

/* How ports of type `transform` are stored. */
typedef struct {
  float position[3];
  float rotation[4];
  float scale[3];
} KlTransform;

/* An affine matrix as translation · rotation · stretch, the stretch being upper triangular. */
typedef struct {
  double position[3];
  double rotation[4];
  double scale[3]; /* the diagonal of the stretch */
  double shear[3]; /* y along x, z along x, z along y */
} KlAffine;

KL_API void kl_quat_multiply (const double a[4], const double b[4], double product[4]);

KL_API void kl_quat_rotate (const double q[4], double vector[3]);

/* Returns FALSE, and gives the identity, if @q has no direction. */
KL_API gboolean kl_quat_normalize (double q[4]);

KL_API void kl_quat_from_turn (const double turn[3], double q[4]);

/* The shortest turn that, applied after @from, gives @to. */
KL_API void kl_quat_turn_between (const double from[4], const double to[4], double turn[3]);

/* Turns the slope of the four numbers of @q into its angular velocity, followed by 0. */
KL_API void kl_quat_slope_to_spin (const double q[4], double slope[4]);

/* Degrees, with R = Rz · Ry · Rx. */
KL_API void kl_quat_from_euler (const double degrees[3], double q[4]);

/* Of all the angles that give @q, whole turns included, those nearest to @near. */
KL_API void kl_quat_to_euler (const double q[4], const double near[3], double degrees[3]);

/* A mirror becomes one negative scale, and a flattened axis a scale of zero. */
KL_API void kl_affine_from_matrix (KlAffine *self, const double matrix[16]);
KL_API void kl_affine_to_matrix (const KlAffine *self, double matrix[16]);

/* If both are mirrored, puts the negative scale of @self on the axis where @other has it. */
KL_API void kl_affine_match_mirror (KlAffine *self, const KlAffine *other);

G_END_DECLS
