#pragma once

#include "graph/kl-graph.h"

G_BEGIN_DECLS

KL_API KlTrack *kl_node_animate (KlNode *self, const char *port, const char *interpolator, const char *source,
                                 const char *driver, GError **error);
KL_API gboolean kl_node_unanimate (KlNode *self, const char *port, GError **error);
KL_API KlTrack *kl_node_get_track (KlNode *self, const char *port);
KL_API KlTrack *kl_graph_get_property_track (KlGraph *self, GObject *object, const char *property);

KL_API gboolean kl_node_edit (KlNode *self, const char *port, const KlValue *value, GError **error);
KL_API gboolean kl_node_edit_numbers (KlNode *self, const char *port, const double *numbers, gsize n_numbers,
                                      GError **error);
KL_API gboolean kl_graph_edit_property (KlGraph *self, GObject *object, const char *property, GError **error);
KL_API guint kl_node_key (KlNode *self, const char *port, GError **error);
KL_API gboolean kl_graph_get_auto_key (KlGraph *self);
KL_API void kl_graph_set_auto_key (KlGraph *self, gboolean auto_key);

KL_API gboolean kl_track_set_state (KlTrack *self, const KlValue *value, GError **error);
KL_API gboolean kl_track_connect_state (KlTrack *self, KlNode *source, const char *source_port,
                                        GError **error);
KL_API gboolean kl_track_move_state (KlTrack *self, const KlValue *move, GError **error);
KL_API gboolean kl_track_has_state (KlTrack *self);
KL_API void kl_track_clear_state (KlTrack *self);
KL_API guint kl_track_key_state (KlTrack *self, GError **error);

KL_API KlTrack *kl_node_bake (KlNode *self, const char *port, double start, double end, double fps,
                              gboolean replace, GError **error);

KL_API GPtrArray *kl_graph_duplicate (KlGraph *self, KlNode **nodes, gsize n_nodes, GError **error);

G_END_DECLS
