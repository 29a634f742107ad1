/* Values of the type `mesh`. */
#pragma once

#include "value/kl-value.h"

G_BEGIN_DECLS

KL_API KlValue *kl_value_new_mesh (const float *coordinates, gsize n_coordinates, const guint32 *indices,
                                   gsize n_indices, GError **error);
KL_API KlValue *kl_value_new_mesh_from_bytes (GBytes *coordinates, GBytes *indices, GError **error);

KL_API const float *kl_value_get_mesh_coordinates (const KlValue *self, gsize *n_coordinates);
KL_API const guint32 *kl_value_get_mesh_indices (const KlValue *self, gsize *n_indices);
KL_API void kl_value_get_mesh_bytes (const KlValue *self, GBytes **coordinates, GBytes **indices);

G_END_DECLS
