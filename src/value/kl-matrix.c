#include "value/kl-matrix-private.h"

#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

#include <cglm/mat4.h>

/* cglm wants its own alignment, which a port does not promise. */
void
kl_matrix_multiply (const float a[16], const float b[16], float product[16])
{
  mat4 left, right, result;

  memcpy (left, a, sizeof left);
  memcpy (right, b, sizeof right);
  glm_mat4_mul (left, right, result);
  memcpy (product, result, sizeof result);
}

gboolean
kl_matrix_invert (const float a[16], float inverse[16])
{
  gboolean is_invertible = TRUE;
  mat4 matrix;

  memcpy (matrix, a, sizeof matrix);
  glm_mat4_inv (matrix, matrix);
  for (guint i = 0; i < 16; i++)
    is_invertible = is_invertible && isfinite (matrix[i / 4][i % 4]);
  memcpy (inverse, is_invertible ? (const float *) matrix : KL_IDENTITY, sizeof matrix);
  return is_invertible;
}

gboolean
kl_matrix_divide (const float a[16], const float b[16], float quotient[16])
{
  float inverse[16];
  const gboolean is_invertible = kl_matrix_invert (a, inverse);

  kl_matrix_multiply (inverse, b, quotient);
  return is_invertible;
}

/* The numbers of a position and of a transform are the first of a KlAffine. */
static double *
find_numbers (KlAffine *parts, const KlValueType *type)
{
  return type == &kl_quat_type ? parts->rotation : (double *) parts;
}

void
kl_data_to_matrix (const KlValueType *type, gconstpointer data, float matrix[16])
{
  KlAffine parts = { .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } };
  double numbers[16];

  if (type == &kl_matrix_type) {
    memmove (matrix, data, type->size);
    return;
  }
  kl_data_to_numbers (type, data, find_numbers (&parts, type));
  kl_affine_to_matrix (&parts, numbers);
  kl_narrow (numbers, 16, matrix);
}

void
kl_data_from_matrix (const KlValueType *type, const float matrix[16], gpointer data)
{
  double numbers[16];
  KlAffine parts;

  if (type == &kl_matrix_type) {
    memmove (data, matrix, type->size);
    return;
  }
  kl_widen (matrix, 16, numbers);
  kl_affine_from_matrix (&parts, numbers);
  kl_data_from_numbers (type, find_numbers (&parts, type), type->n_numbers, data);
}

gboolean
kl_data_change_space (const KlValueType *type, const float space[16], const float target[16], gpointer data)
{
  float change[16], matrix[16];
  const gboolean is_invertible = kl_matrix_divide (target, space, change);

  kl_data_to_matrix (type, data, matrix);
  kl_matrix_multiply (change, matrix, matrix);
  kl_data_from_matrix (type, matrix, data);
  return is_invertible;
}
