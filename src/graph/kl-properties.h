#pragma once

#include "graph/kl-graph.h"

G_BEGIN_DECLS

/**
 * KlResolveFunc:
 * @name: the name of a host object in a scene
 * @user_data: (closure): what was given with the function
 *
 * Returns: (nullable) (transfer none): the object with that name
 */
typedef GObject *(*KlResolveFunc) (const char *name, gpointer user_data);

KL_API KlTrack *kl_graph_animate (KlGraph *self, GObject *object, const char *property, GError **error);
KL_API KlNode *kl_node_bind (KlNode *self, const char *port, GObject *object, const char *property,
                             GError **error);
KL_API KlNode *kl_graph_watch (KlGraph *self, GObject *object, const char *property, GError **error);

KL_API void kl_graph_set_object (KlGraph *self, const char *name, GObject *object);
KL_API GStrv kl_graph_list_missing_objects (KlGraph *self);
KL_API void kl_graph_resolve_objects (KlGraph *self, KlResolveFunc resolve, gpointer user_data);
KL_API GStrv kl_graph_list_problems (KlGraph *self);

KL_API KlValue *kl_value_new_from_gvalue (const GValue *gvalue, GError **error);
KL_API gboolean kl_value_to_gvalue (const KlValue *self, GValue *gvalue, GError **error);
KL_API guint kl_track_add_key_gvalue (KlTrack *self, double at, const GValue *gvalue, GError **error);
KL_API guint kl_track_add_key_object (KlTrack *self, double at, GObject *object, GError **error);

G_END_DECLS
