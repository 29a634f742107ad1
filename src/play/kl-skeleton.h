#pragma once

#include "graph/kl-graph.h"

G_BEGIN_DECLS

KL_API KlNode *kl_graph_add_skeleton (KlGraph *self, const char *name, KlNode **joints, gsize n_joints,
                                      const float *inverse_binds, gsize n_numbers, GError **error);
KL_API GPtrArray *kl_node_list_joints (KlNode *self);

KL_API gboolean kl_node_set_morph_names (KlNode *self, const char *const *names, GError **error);
KL_API GStrv kl_node_get_morph_names (KlNode *self);
KL_API double kl_instance_read_morph_weight (KlInstance *self, KlNode *node, const char *name,
                                             GError **error);

G_END_DECLS
