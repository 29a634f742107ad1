/* The public face of a node's ports. */
#include "curve/kl-track-ports-private.h"
#include "model/kl-character-type.h"
#include "model/kl-clip-private.h"
#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

/**
 * kl_node_list_ports:
 * @self: a node
 *
 * Returns: (transfer full): the names of its ports, added ones last
 */
GStrv
kl_node_list_ports (KlNode *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_return_val_if_fail (KL_IS_NODE (self), NULL);

  for (guint i = 0; i < kl_node_count_ports (self); i++)
    if (!kl_port_is_hidden (kl_node_get_port (self, i)))
      g_strv_builder_add (names, kl_port_get_name (kl_node_get_port (self, i)));
  return g_strv_builder_end (names);
}

/**
 * kl_node_find_port:
 * @self: a node
 * @port: a port's name, in any case
 * @error: return location for an error, which gives the nearest name
 *
 * Returns: (transfer none): the port's description
 */
const KlPortSpec *
kl_node_find_port (KlNode *self, const char *port, GError **error)
{
  const KlPort *found;

  g_return_val_if_fail (KL_IS_NODE (self) && port, NULL);

  found = kl_node_lookup (self, port, error);
  return found ? kl_port_get_spec (found) : NULL;
}

/**
 * kl_node_add_port:
 * @self: a node whose type has [method@NodeType.get_added_ports]
 * @port: a name with no dot in it
 * @error: return location for an error
 *
 * Returns: whether the node has a new input
 */
gboolean
kl_node_add_port (KlNode *self, const char *port, GError **error)
{
  g_return_val_if_fail (KL_IS_NODE (self) && port, FALSE);

  if (KL_IS_CHARACTER (self))
    return kl_fail (error, KL_ERROR_INVALID, "a character gets a port with each member that it is given");
  return kl_node_add_named_port (self, port, error) != NULL;
}

/**
 * kl_node_remove_port:
 * @self: a node
 * @port: a port that was added to it
 * @error: return location for an error
 *
 * Whatever read the port is disconnected.
 *
 * Returns: whether the port has gone
 */
gboolean
kl_node_remove_port (KlNode *self, const char *port, GError **error)
{
  KlPort *found;

  g_return_val_if_fail (KL_IS_NODE (self) && port, FALSE);

  if (!kl_node_check_attached (self, error) || !(found = kl_node_lookup (self, port, error)))
    return FALSE;
  if (!kl_port_as_added (found))
    return kl_fail (error, KL_ERROR_INVALID, "every %s has the port '%s'", self->type->name, port);
  kl_port_remove (found);
  return TRUE;
}

static gboolean
set_or_reset (KlNode *self, const char *port, const KlValue *value, GError **error)
{
  KlPort *found;

  g_return_val_if_fail (KL_IS_NODE (self) && port, FALSE);

  found = kl_node_lookup (self, port, error);
  if (found && found->index == KL_TRACK_ENABLED && kl_node_is_curve (self) &&
      !kl_node_get_owning_clip (self) && self->model && self->model->owner)
    return self->model->set_enabled ((KlTrack *) self, value, error);
  return found && kl_port_set (found, value, error);
}

/**
 * kl_node_set:
 * @self: a node
 * @port: an input
 * @value: a finite value of the port's type, or one that converts to it
 * @error: return location for an error
 *
 * Gives an input a constant, in place of any connection. A track whose `enabled` is set to false
 * keeps the value that it has now, as `frozen`.
 *
 * Returns: whether it has that constant now
 */
gboolean
kl_node_set (KlNode *self, const char *port, const KlValue *value, GError **error)
{
  g_return_val_if_fail (value, FALSE);

  return set_or_reset (self, port, value, error);
}

static gboolean
set_and_free (KlNode *self, const char *port, KlValue *value, GError **error)
{
  gboolean done = kl_node_set (self, port, value, error);

  kl_value_free (value);
  return done;
}

/**
 * kl_node_set_float:
 * @self: a node
 * @port: an input
 * @number: its constant
 * @error: return location for an error
 *
 * Returns: as for [method@Node.set]
 */
gboolean
kl_node_set_float (KlNode *self, const char *port, double number, GError **error)
{
  return kl_node_set (self, port, &(KlValue){ &kl_float_type, { number } }, error);
}

/**
 * kl_node_set_int:
 * @self: a node
 * @port: an input
 * @number: its constant
 * @error: return location for an error
 *
 * Returns: as for [method@Node.set]
 */
gboolean
kl_node_set_int (KlNode *self, const char *port, gint64 number, GError **error)
{
  return set_and_free (self, port, kl_value_new_int (number), error);
}

/**
 * kl_node_set_bool:
 * @self: a node
 * @port: an input
 * @truth: its constant
 * @error: return location for an error
 *
 * Returns: as for [method@Node.set]
 */
gboolean
kl_node_set_bool (KlNode *self, const char *port, gboolean truth, GError **error)
{
  return set_and_free (self, port, kl_value_new_bool (truth), error);
}

/**
 * kl_node_set_string:
 * @self: a node
 * @port: an input
 * @text: its constant: text, or a word such as `linear` or `#ff8000`
 * @error: return location for an error
 *
 * Returns: as for [method@Node.set]
 */
gboolean
kl_node_set_string (KlNode *self, const char *port, const char *text, GError **error)
{
  return set_and_free (self, port, kl_value_new_string (text), error);
}

/**
 * kl_node_set_numbers:
 * @self: a node
 * @port: an input
 * @numbers: (array length=n_numbers): the numbers of its constant
 * @n_numbers: how many
 * @error: return location for an error
 *
 * Returns: as for [method@Node.set]
 */
gboolean
kl_node_set_numbers (KlNode *self, const char *port, const double *numbers, gsize n_numbers, GError **error)
{
  return set_and_free (self, port, kl_value_new_numbers (numbers, n_numbers), error);
}

/**
 * kl_node_reset:
 * @self: a node
 * @port: an input
 * @error: return location for an error
 *
 * Makes an input as it is on a new node. A track's driver follows scene time again.
 *
 * Returns: whether it has been reset
 */
gboolean
kl_node_reset (KlNode *self, const char *port, GError **error)
{
  return set_or_reset (self, port, NULL, error);
}

static KlPort *
lookup_quietly (KlNode *self, const char *port)
{
  g_return_val_if_fail (KL_IS_NODE (self) && port, NULL);

  return kl_node_lookup (self, port, NULL);
}

/**
 * kl_node_get_constant:
 * @self: a node
 * @port: an input
 *
 * Returns: (nullable) (transfer full): the constant that it was given, which acts while it is not
 *   connected; %NULL if it was given none
 */
KlValue *
kl_node_get_constant (KlNode *self, const char *port)
{
  const KlPort *found = lookup_quietly (self, port);

  return found && found->is_set
           ? kl_value_new_from_data (kl_port_get_type (found), kl_port_get_constant (found))
           : NULL;
}

/**
 * kl_node_connect_port:
 * @self: a node
 * @port: one of its inputs
 * @source: a node of the same graph, which may be @self
 * @source_port: any port of @source with the same type
 * @error: return location for an error
 *
 * Makes an input take its value from another port. A cycle is refused, with its path.
 *
 * Returns: whether they are connected now
 */
gboolean
kl_node_connect_port (KlNode *self, const char *port, KlNode *source, const char *source_port, GError **error)
{
  KlPort *to, *from;

  g_return_val_if_fail (KL_IS_NODE (self) && port && KL_IS_NODE (source) && source_port, FALSE);

  if (!(to = kl_node_lookup (self, port, error)) || !(from = kl_node_lookup (source, source_port, error)))
    return FALSE;
  return kl_port_connect (to, from, error);
}

/**
 * kl_node_disconnect_port:
 * @self: a node
 * @port: an input, which goes back to the constant that it had
 * @error: return location for an error
 *
 * Returns: whether it has no connection now
 */
gboolean
kl_node_disconnect_port (KlNode *self, const char *port, GError **error)
{
  KlPort *found;

  g_return_val_if_fail (KL_IS_NODE (self) && port, FALSE);

  found = kl_node_lookup (self, port, error);
  return found && kl_port_connect (found, NULL, error);
}

/**
 * kl_node_get_source:
 * @self: a node
 * @port: an input
 * @source_port: (out) (optional) (nullable) (transfer none): the port that feeds it
 *
 * Returns: (nullable) (transfer none): the node that feeds it
 */
KlNode *
kl_node_get_source (KlNode *self, const char *port, const char **source_port)
{
  return kl_port_get_source (lookup_quietly (self, port), source_port);
}

static gboolean
is_bookkeeping (const KlPort *reader)
{
  return kl_port_aims_channel (reader) || kl_port_aims_pose (reader) || KL_IS_CLIP (reader->node);
}

/**
 * kl_node_list_readers:
 * @self: a node
 * @port: any of its ports
 *
 * Returns: (transfer container) (element-type KlNode): the node of each port and key that it feeds
 */
GPtrArray *
kl_node_list_readers (KlNode *self, const char *port)
{
  const KlPort *found = lookup_quietly (self, port);
  GPtrArray *nodes = g_ptr_array_new ();

  for (const KlPort *reader = found ? found->first_reader : NULL; reader; reader = reader->next_reader)
    if (!is_bookkeeping (reader))
      g_ptr_array_add (nodes, reader->node);
  return nodes;
}
