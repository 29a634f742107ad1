#pragma once

#include "eval/kl-instance.h"
#include "model/kl-change.h"
#include "value/kl-rate.h"

G_BEGIN_DECLS

#define KL_TYPE_GRAPH (kl_graph_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlGraph, kl_graph, KL, GRAPH, GObject)

KL_API KlGraph *kl_graph_new (void);

KL_API KlNode *kl_graph_add_node (KlGraph *self, const char *type, const char *name, GError **error);
KL_API gboolean kl_graph_remove_node (KlGraph *self, KlNode *node, GError **error);
KL_API KlNode *kl_graph_find_node (KlGraph *self, const char *name, GError **error);
KL_API KlNode *kl_graph_find_port (KlGraph *self, const char *path, const char **port, GError **error);
KL_API GPtrArray *kl_graph_list_nodes (KlGraph *self);

KL_API const KlRate *kl_graph_get_rate (KlGraph *self);
KL_API gboolean kl_graph_set_rate (KlGraph *self, const KlRate *rate, GError **error);

KL_API KlInstance *kl_graph_get_instance (KlGraph *self);
KL_API KlInstance *kl_graph_new_instance (KlGraph *self);
KL_API void kl_graph_update (KlGraph *self, double time);
KL_API double kl_graph_get_next_update (KlGraph *self);

KL_API KlGraph *kl_node_get_graph (KlNode *self);
KL_API KlValue *kl_node_read (KlNode *self, const char *port, GError **error);
KL_API double kl_node_read_float (KlNode *self, const char *port, GError **error);
KL_API double *kl_node_read_numbers (KlNode *self, const char *port, gsize *n_numbers, GError **error);
KL_API char *kl_node_read_string (KlNode *self, const char *port, GError **error);

G_END_DECLS
