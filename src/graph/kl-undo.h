#pragma once

#include "graph/kl-graph.h"
#include "model/kl-transaction.h"

G_BEGIN_DECLS

KL_API void kl_graph_begin (KlGraph *self, const char *label);
KL_API void kl_graph_commit (KlGraph *self);
KL_API void kl_graph_roll_back (KlGraph *self);

KL_API gboolean kl_graph_undo (KlGraph *self, KlTransaction *transaction, GError **error);
KL_API gboolean kl_graph_redo (KlGraph *self, KlTransaction *transaction, GError **error);
KL_API KlTransaction *kl_graph_peek_undo (KlGraph *self);
KL_API KlTransaction *kl_graph_peek_redo (KlGraph *self);
KL_API guint kl_graph_get_undo_limit (KlGraph *self);
KL_API void kl_graph_set_undo_limit (KlGraph *self, guint limit);
KL_API guint64 kl_graph_get_revision (KlGraph *self);

G_END_DECLS
