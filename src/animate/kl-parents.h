#pragma once

#include "graph/kl-graph.h"

G_BEGIN_DECLS

KL_API gboolean kl_node_set_parent (KlNode *self, KlNode *parent, GError **error);
KL_API KlTrack *kl_node_switch_parent (KlNode *self, KlNode *parent, double at, GError **error);
KL_API KlNode *kl_node_add_parent (KlNode *self, KlNode *parent, double weight, GError **error);
KL_API gboolean kl_track_set_key_space (KlTrack *self, guint id, KlNode *space, GError **error);

G_END_DECLS
