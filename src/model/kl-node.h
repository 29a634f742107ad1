#pragma once

#include "node/kl-node-type.h"

G_BEGIN_DECLS

#define KL_TYPE_NODE (kl_node_get_type ())

/* Only Keyloom derives from it: a new kind of node is a description, not a class. */
typedef struct _KlNode KlNode;
typedef struct _KlNodeClass KlNodeClass;

#define KL_NODE(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), KL_TYPE_NODE, KlNode))
#define KL_IS_NODE(object) (G_TYPE_CHECK_INSTANCE_TYPE ((object), KL_TYPE_NODE))

KL_API GType kl_node_get_type (void);

KL_API const char *kl_node_get_name (KlNode *self);
KL_API gboolean kl_node_rename (KlNode *self, const char *name, GError **error);
KL_API const KlNodeType *kl_node_get_node_type (KlNode *self);
KL_API const char *kl_node_get_type_name (KlNode *self);
KL_API const char *kl_node_get_problem (KlNode *self);
KL_API const char *kl_node_get_note (KlNode *self);
KL_API gboolean kl_node_set_note (KlNode *self, const char *note, GError **error);
KL_API gboolean kl_node_get_position (KlNode *self, guint *line, guint *column);

KL_API GStrv kl_node_list_ports (KlNode *self);
KL_API const KlPortSpec *kl_node_find_port (KlNode *self, const char *port, GError **error);
KL_API gboolean kl_node_add_port (KlNode *self, const char *port, GError **error);
KL_API gboolean kl_node_remove_port (KlNode *self, const char *port, GError **error);

KL_API gboolean kl_node_set (KlNode *self, const char *port, const KlValue *value, GError **error);
KL_API gboolean kl_node_set_float (KlNode *self, const char *port, double number, GError **error);
KL_API gboolean kl_node_set_int (KlNode *self, const char *port, gint64 number, GError **error);
KL_API gboolean kl_node_set_bool (KlNode *self, const char *port, gboolean truth, GError **error);
KL_API gboolean kl_node_set_string (KlNode *self, const char *port, const char *text, GError **error);
KL_API gboolean kl_node_set_numbers (KlNode *self, const char *port, const double *numbers, gsize n_numbers,
                                     GError **error);
KL_API gboolean kl_node_reset (KlNode *self, const char *port, GError **error);
KL_API KlValue *kl_node_get_constant (KlNode *self, const char *port);

KL_API gboolean kl_node_connect_port (KlNode *self, const char *port, KlNode *source, const char *source_port,
                                      GError **error);
KL_API gboolean kl_node_disconnect_port (KlNode *self, const char *port, GError **error);
KL_API KlNode *kl_node_get_source (KlNode *self, const char *port, const char **source_port);
KL_API GPtrArray *kl_node_list_readers (KlNode *self, const char *port);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlNode, g_object_unref)

G_END_DECLS
