#pragma once

#include "graph/kl-graph.h"
#include "model/kl-clip.h"

G_BEGIN_DECLS

KL_API KlClip *kl_graph_add_clip (KlGraph *self, const char *name, GError **error);
KL_API KlClip *kl_graph_find_clip (KlGraph *self, const char *name, GError **error);
KL_API GPtrArray *kl_graph_list_clips (KlGraph *self);

KL_API KlNode *kl_graph_expose_property (KlGraph *self, GObject *object, const char *property,
                                         GError **error);
KL_API KlTrack *kl_clip_add_property (KlClip *self, GObject *object, const char *property, GError **error);
KL_API KlClip *kl_clip_rebind (KlClip *self, KlGraph *graph, const char *name, GHashTable *names,
                               GError **error);
KL_API KlNode *kl_node_expose_pose (KlNode *self, const char *port, GError **error);

G_END_DECLS
