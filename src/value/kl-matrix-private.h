/* Matrices as ports hold them. A result may be one of the operands. */
#pragma once

#include "value/kl-value-private.h"

#define KL_IDENTITY ((const float *) kl_matrix_type.initial)

void kl_matrix_multiply (const float a[16], const float b[16], float product[16]);

/* Returns FALSE, and gives the identity, if there is no inverse. */
gboolean kl_matrix_invert (const float a[16], float inverse[16]);

/* Gives the inverse of @a, times @b, or as above. */
gboolean kl_matrix_divide (const float a[16], const float b[16], float quotient[16]);

/* For a position, a rotation, a transform or a matrix. Shear is dropped where the type has none. */
void kl_data_to_matrix (const KlValueType *type, gconstpointer data, float matrix[16]);
void kl_data_from_matrix (const KlValueType *type, const float matrix[16], gpointer data);

/* Takes such a value out of @space and into @target. Returns FALSE if that has no inverse. */
gboolean kl_data_change_space (const KlValueType *type, const float space[16], const float target[16],
                               gpointer data);
