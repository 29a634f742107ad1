#pragma once

#include "graph/kl-graph.h"

#include <gio/gio.h>

G_BEGIN_DECLS

KL_API GBytes *kl_read_file (const char *path, GError **error);

KL_API KlGraph *kl_graph_new_from_file (const char *path, GError **error);
KL_API KlGraph *kl_graph_new_from_bytes (GBytes *bytes, const char *name, GError **error);
KL_API KlGraph *kl_graph_new_from_stream (GInputStream *stream, const char *name, GCancellable *cancellable,
                                          GError **error);
KL_API KlNode *kl_graph_add_model (KlGraph *self, const char *name, const char *path, GError **error);
KL_API gboolean kl_graph_save_to_stream (KlGraph *self, GOutputStream *stream, GCancellable *cancellable,
                                         GError **error);
KL_API char *kl_graph_to_string (KlGraph *self, GError **error);
KL_API gboolean kl_graph_save (KlGraph *self, const char *path, GError **error);

KL_API KlValue *kl_value_parse (const KlValueType *type, const char *text, const KlRate *rate,
                                GError **error);
KL_API gboolean kl_node_set_from_text (KlNode *self, const char *port, const char *text, GError **error);

G_END_DECLS
