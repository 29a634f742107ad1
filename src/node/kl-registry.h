#pragma once

#include "node/kl-node-type.h"

G_BEGIN_DECLS

#define KL_TYPE_REGISTRY (kl_registry_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlRegistry, kl_registry, KL, REGISTRY, GObject)

KL_API const KlValueType *kl_registry_find_value_type (KlRegistry *self, const char *name, GError **error);
KL_API const KlNodeType *kl_registry_find_node_type (KlRegistry *self, const char *name, GError **error);
KL_API GPtrArray *kl_registry_list_value_types (KlRegistry *self);
KL_API GPtrArray *kl_registry_list_node_types (KlRegistry *self);
KL_API GStrv kl_registry_list_extensions (KlRegistry *self);
KL_API GStrv kl_registry_list_problems (KlRegistry *self);

G_END_DECLS
