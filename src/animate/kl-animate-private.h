/* What the animator's tools share. Whoever calls these has begun an edit. */
#pragma once

#include "animate/kl-animate.h"
#include "animate/kl-view-private.h"

/* Adds a node of the type `family.member`, named after @node and @role. @member may be NULL. */
KlNode *kl_node_add_beside (KlNode *node, const char *role, const char *family, const KlValueType *member,
                            GError **error);

/* Adds a track for a port, and does not connect it. */
KlTrack *kl_port_add_track (KlPort *self, GError **error);
KlTrack *kl_port_animate (KlPort *self, GError **error);

/* Sets a key from the current state, and does not drop that. Gives the key's id, or 0. */
guint kl_track_copy_state (KlTrack *self, GError **error);

/* The track that gives a port its value, or the numbers of its value from @first_number on. */
KlTrack *kl_port_find_track (const KlPort *self, guint *first_number);

/* Gives the node of the @family that feeds @port and nothing else, or NULL. */
KlNode *kl_port_get_own_source (const KlPort *self, const char *family);

/* Copies what a port has in the live instance. On failure @value is left with no value. */
gboolean kl_port_read (KlPort *self, KlValue *value, GError **error);

/* Gives an input the connection of @model, or else its constant. */
gboolean kl_port_imitate (KlPort *self, const KlPort *model, GError **error);

/* Gives the entry of @batch for the acting key at @index, and adds that if there is none. */
KlKey *kl_track_view_change (const KlTrackView *self, GArray *batch, guint index);

/* Puts a @batch whose new keys are absolute and come after @n_before acting keys. The keys that would
 * count from those stay where they are: breakdowns become absolute, and relative keys are counted anew
 * if they can be. New keys join their chain, unless they are to be connected. This ends the view. */
void kl_track_view_put_among (const KlTrackView *self, GArray *batch, guint n_before, gboolean are_connected);

/* Makes a `change-space` node give @value now. */
gboolean kl_space_node_aim (KlNode *node, const KlValue *value, GError **error);

/* Like kl_graph_duplicate(). With a @prefix, each copy has that and its own name. */
GPtrArray *kl_graph_copy_nodes (KlGraph *self, KlNode **nodes, gsize n_nodes, const char *prefix,
                                GError **error);
