#pragma once

#include "node/kl-registry.h"

G_BEGIN_DECLS

#define KL_TYPE_CALL (kl_call_get_type ())
#define KL_TYPE_NODE_BUILDER (kl_node_builder_get_type ())

typedef struct KlCall KlCall;

/**
 * KlComputeFunc:
 * @call: one node's inputs and outputs
 * @user_data: (closure): what was given with the function
 *
 * Sets every output of a node from its inputs alone. It may not use the node's graph.
 */
typedef void (*KlComputeFunc) (KlCall *call, gpointer user_data);

KL_API
G_DECLARE_FINAL_TYPE (KlNodeBuilder, kl_node_builder, KL, NODE_BUILDER, GObject)

KL_API KlNodeBuilder *kl_node_builder_new (const char *name, const char *help);
KL_API void kl_node_builder_add_input (KlNodeBuilder *self, const char *name, const char *type,
                                       const char *help, const char *initial);
KL_API void kl_node_builder_add_output (KlNodeBuilder *self, const char *name, const char *type,
                                        const char *help);
KL_API gboolean kl_node_builder_register (KlNodeBuilder *self, KlRegistry *registry, KlComputeFunc compute,
                                          gpointer user_data, GDestroyNotify destroy, GError **error);

KL_API GType kl_call_get_type (void);
KL_API KlValue *kl_call_get (KlCall *self, const char *input);
KL_API double kl_call_get_float (KlCall *self, const char *input);
KL_API double *kl_call_get_numbers (KlCall *self, const char *input, gsize *n_numbers);
KL_API void kl_call_set (KlCall *self, const char *output, const KlValue *value);
KL_API void kl_call_set_float (KlCall *self, const char *output, double number);
KL_API void kl_call_set_numbers (KlCall *self, const char *output, const double *numbers, gsize n_numbers);
KL_API void kl_call_fail (KlCall *self, const char *message);

G_END_DECLS
