/* A node itself: its life, name and note. */
#include "model/kl-character-type.h"
#include "model/kl-program-private.h"
#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"

/**
 * KlNode:
 *
 * A node of a [class@Graph], with the typed ports that its [struct@NodeType] describes.
 *
 * An input holds a constant or is connected to a source. Any port can be read or be a source.
 * A node that has been removed keeps its name and constants, and refuses edits.
 */
G_DEFINE_TYPE (KlNode, kl_node, G_TYPE_OBJECT)

const KlValueType kl_unknown_type = { KL_VALUE_TYPE_INIT, .name = "unknown", .size = KL_MAX_VALUE_SIZE };

static void
free_extras (KlNodeExtras *extras)
{
  g_hash_table_unref (extras->added_by_name);
  g_ptr_array_unref (extras->added);
  g_clear_pointer (&extras->problem, g_ref_string_release);
  g_free (extras->missing_type);
  g_free (extras->note);
  g_free (extras);
}

static void
kl_node_finalize (GObject *object)
{
  KlNode *self = (KlNode *) object;

  for (guint i = 0; self->type && i < self->type->n_ports; i++)
    if (self->type->port_types[i]->unref && !kl_port_is_output (&self->ports[i]))
      kl_data_clear (self->type->port_types[i], kl_port_get_constant (&self->ports[i]));
  g_clear_pointer (&self->extras, free_extras);
  g_free (self->ports);
  g_free (self->name);
  G_OBJECT_CLASS (kl_node_parent_class)->finalize (object);
}

static void
kl_node_class_init (KlNodeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_node_finalize;
}

static void
kl_node_init (KlNode *self)
{
}

KlNode *
kl_node_new_as (GType gtype, const KlNodeType *type, const char *name)
{
  KlNode *self = g_object_new (gtype, NULL);

  self->type = type;
  self->name = g_strdup (name);
  self->ports = g_malloc0 (kl_node_measure_ports (self));
  for (guint i = 0; i < type->n_ports; i++) {
    self->ports[i] = (KlPort){ .node = self, .index = (guint8) i };
    self->is_watched |= (type->ports[i].info.flags & KL_PORT_NAMES_HOST) != 0;
    if (!kl_port_is_output (&self->ports[i]))
      kl_data_store (type->port_types[i], kl_port_get_constant (&self->ports[i]),
                     type->ports[i].initial.data);
  }
  if (type->info.has_keys)
    ((KlTrack *) self)->keys = kl_keys_new (type->member);
  return self;
}

KlNode *
kl_node_new (const KlNodeType *type, const char *name)
{
  return kl_node_new_as (type->info.has_keys                     ? KL_TYPE_TRACK
                         : g_str_equal (type->name, "character") ? KL_TYPE_CHARACTER
                                                                 : KL_TYPE_NODE,
                         type, name);
}

KlNode *
kl_node_new_stand_in (KlRegistry *registry, const char *type_name, const char *name, const char *problem)
{
  static const KlNodeInfo info = { KL_NODE_INFO_INIT, .name = "unknown",
                                   .help = "Stands in for a node whose type is not installed." };
  KlNode *self = kl_node_new (kl_registry_get_plumbing (registry, &info, NULL), name);

  kl_node_get_extras (self)->missing_type = g_strdup (type_name);
  self->extras->problem = g_ref_string_new (problem);
  return self;
}

void
kl_node_remove (KlNode *self)
{
  KlModel *model = self->model;
  KlEdit edit = { .kind = KL_CHANGE_NODE_REMOVED, .node = g_object_ref (self) };

  kl_model_begin (model);
  if (KL_IS_CLIP (self))
    kl_clip_unpack (KL_CLIP (self));
  while (KL_IS_CLIP (self) && KL_CLIP (self)->channels.tail)
    kl_node_remove (KL_CLIP (self)->channels.tail->data);

  /* Last first, since a key that reads its own node loses its port on the way. */
  for (guint i = kl_node_count_ports (self); i-- > 0;)
    kl_port_isolate (kl_node_get_port (self, i));
  kl_model_apply (model, &edit);
  kl_model_end (model);
}

KlNodeExtras *
kl_node_get_extras (KlNode *self)
{
  if (!self->extras) {
    self->extras = g_new0 (KlNodeExtras, 1);
    self->extras->added = g_ptr_array_new_with_free_func (kl_added_port_release);
    self->extras->added_by_name = g_hash_table_new (kl_word_hash, kl_word_equal);
  }
  return self->extras;
}

gboolean
kl_node_check_attached (KlNode *self, GError **error)
{
  return self->model
           ? kl_model_check_idle (self->model, error)
           : kl_fail (error, KL_ERROR_NOT_FOUND, "the node '%s' is no longer in a graph", self->name);
}

/**
 * kl_node_get_name:
 * @self: a node
 *
 * Returns: its name, which no other node of its graph has
 */
const char *
kl_node_get_name (KlNode *self)
{
  g_return_val_if_fail (KL_IS_NODE (self), NULL);

  return self->name;
}

static void
swap_text (KlNode *self, KlChangeKind kind, const char *text)
{
  KlEdit edit = { .kind = kind, .node = self, .text = g_strdup (text) };

  kl_model_apply (self->model, &edit);
}

/**
 * kl_node_rename:
 * @self: a node
 * @name: any text that is not empty and names no other node
 * @error: return location for an error
 *
 * Connections, requests and overrides follow the node.
 *
 * Returns: whether it has that name now
 */
gboolean
kl_node_rename (KlNode *self, const char *name, GError **error)
{
  g_return_val_if_fail (KL_IS_NODE (self) && name, FALSE);

  if (!kl_node_check_attached (self, error))
    return FALSE;
  if (g_str_equal (self->name, name))
    return TRUE;
  if (kl_node_get_owning_clip (self))
    return kl_fail (error, KL_ERROR_INVALID, "a channel goes by its port, and has no name of its own");
  if (KL_IS_CLIP (self)) {
    const KlAttempt attempt = kl_model_attempt (self->model);

    return kl_attempt_end (attempt, kl_clip_rename (KL_CLIP (self), name, error));
  }
  if (!kl_model_check_name (self->model, name, error))
    return FALSE;
  swap_text (self, KL_CHANGE_NAME, name);
  return TRUE;
}

/**
 * kl_node_get_node_type:
 * @self: a node
 *
 * Returns: (transfer none): its type; one with no ports if it has a [method@Node.get_problem]
 */
const KlNodeType *
kl_node_get_node_type (KlNode *self)
{
  g_return_val_if_fail (KL_IS_NODE (self), NULL);

  return self->type;
}

/**
 * kl_node_get_type_name:
 * @self: a node
 *
 * Returns: the name of its type, even if that type is not installed
 */
const char *
kl_node_get_type_name (KlNode *self)
{
  g_return_val_if_fail (KL_IS_NODE (self), NULL);

  return kl_node_is_stand_in (self) ? self->extras->missing_type : self->type->name;
}

/**
 * kl_node_get_problem:
 * @self: a node
 *
 * A node of unknown type loads, and saves as it was. Only what needs its value fails.
 *
 * Returns: (nullable): for such a node, a message with its place in the file and the nearest type
 */
const char *
kl_node_get_problem (KlNode *self)
{
  g_return_val_if_fail (KL_IS_NODE (self), NULL);

  return self->extras ? self->extras->problem : NULL;
}

/**
 * kl_node_get_note:
 * @self: a node
 *
 * Returns: (nullable): the user's note on it
 */
const char *
kl_node_get_note (KlNode *self)
{
  g_return_val_if_fail (KL_IS_NODE (self), NULL);

  return self->extras ? self->extras->note : NULL;
}

/**
 * kl_node_set_note:
 * @self: a node
 * @note: (nullable): any text, which is saved with the node
 * @error: return location for an error
 *
 * Returns: whether it has that note now
 */
gboolean
kl_node_set_note (KlNode *self, const char *note, GError **error)
{
  g_return_val_if_fail (KL_IS_NODE (self), FALSE);

  if (!kl_node_check_attached (self, error))
    return FALSE;
  if (note && !g_utf8_validate (note, -1, NULL))
    return kl_fail (error, KL_ERROR_INVALID, "the note is not UTF-8");
  if (g_strcmp0 (kl_node_get_note (self), note) != 0)
    swap_text (self, KL_CHANGE_NOTE, note);
  return TRUE;
}

/**
 * kl_node_get_position:
 * @self: a node
 * @line: (out): the line, from 1
 * @column: (out): the column, from 1
 *
 * Tells where the node stood in the file that its graph was loaded from.
 *
 * Returns: whether it came from a file
 */
gboolean
kl_node_get_position (KlNode *self, guint *line, guint *column)
{
  g_return_val_if_fail (KL_IS_NODE (self), FALSE);

  *line = self->line;
  *column = self->column;
  return self->line > 0;
}
