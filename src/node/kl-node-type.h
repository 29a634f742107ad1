#pragma once

#include "value/kl-value.h"

G_BEGIN_DECLS

#define KL_TYPE_NODE_TYPE (kl_node_type_get_type ())
#define KL_TYPE_PORT_SPEC (kl_port_spec_get_type ())

/**
 * KlNodeType:
 *
 * A kind of node, such as `track.vec3`. Types live as long as the process.
 */
typedef struct KlNodeType KlNodeType;

/**
 * KlPortSpec:
 *
 * What a node type says about one of its ports.
 */
typedef struct KlPortSpec KlPortSpec;

KL_API GType kl_node_type_get_type (void);
KL_API const char *kl_node_type_get_name (const KlNodeType *self);
KL_API const char *kl_node_type_get_family (const KlNodeType *self);
KL_API const char *kl_node_type_get_help (const KlNodeType *self);
KL_API const KlValueType *kl_node_type_get_key_type (const KlNodeType *self);
KL_API GPtrArray *kl_node_type_list_ports (const KlNodeType *self);
KL_API const KlPortSpec *kl_node_type_get_added_ports (const KlNodeType *self);

KL_API GType kl_port_spec_get_type (void);
KL_API const char *kl_port_spec_get_name (const KlPortSpec *self);
KL_API const char *kl_port_spec_get_help (const KlPortSpec *self);
KL_API const KlValueType *kl_port_spec_get_value_type (const KlPortSpec *self);
KL_API gboolean kl_port_spec_is_output (const KlPortSpec *self);
KL_API const KlValue *kl_port_spec_get_default (const KlPortSpec *self);
KL_API gboolean kl_port_spec_get_range (const KlPortSpec *self, double *minimum, double *maximum);

G_END_DECLS
