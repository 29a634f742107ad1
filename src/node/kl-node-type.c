/* What applications can ask about node types and their ports. */
#include "node/kl-node-type-private.h"

#include "value/kl-error-private.h"

static gpointer
keep (gpointer description)
{
  return description;
}

static void
leave (gpointer description)
{
}

G_DEFINE_BOXED_TYPE (KlNodeType, kl_node_type, keep, leave)
G_DEFINE_BOXED_TYPE (KlPortSpec, kl_port_spec, keep, leave)

/**
 * kl_node_type_get_name:
 * @self: a node type
 *
 * Returns: its name, such as `add.vec3`
 */
const char *
kl_node_type_get_name (const KlNodeType *self)
{
  return self->name;
}

/**
 * kl_node_type_get_family:
 * @self: a node type
 *
 * Returns: its name without a value type, such as `add`
 */
const char *
kl_node_type_get_family (const KlNodeType *self)
{
  return self->info.name;
}

/**
 * kl_node_type_get_help:
 * @self: a node type
 *
 * Returns: what it does, in a line
 */
const char *
kl_node_type_get_help (const KlNodeType *self)
{
  return self->info.help ? self->info.help : "";
}

/**
 * kl_node_type_get_key_type:
 * @self: a node type
 *
 * Returns: (nullable) (transfer none): the type of its keys, if its nodes are tracks
 */
const KlValueType *
kl_node_type_get_key_type (const KlNodeType *self)
{
  return self->info.has_keys ? self->member : NULL;
}

/**
 * kl_node_type_list_ports:
 * @self: a node type
 *
 * Returns: (transfer container) (element-type KlPortSpec): the ports that each of its nodes has
 */
GPtrArray *
kl_node_type_list_ports (const KlNodeType *self)
{
  GPtrArray *ports = g_ptr_array_new ();

  for (guint i = 0; i < self->n_ports; i++)
    if (!(self->ports[i].info.flags & KL_PORT_HIDDEN))
      g_ptr_array_add (ports, &self->ports[i]);
  return ports;
}

/**
 * kl_node_type_get_added_ports:
 * @self: a node type
 *
 * Returns: (nullable) (transfer none): what [method@Node.add_port] adds to its nodes, if it can
 */
const KlPortSpec *
kl_node_type_get_added_ports (const KlNodeType *self)
{
  return self->added;
}

/**
 * kl_port_spec_get_name:
 * @self: a port's description
 *
 * Returns: the port's name
 */
const char *
kl_port_spec_get_name (const KlPortSpec *self)
{
  return self->info.name;
}

/**
 * kl_port_spec_get_help:
 * @self: a port's description
 *
 * Returns: what the port means, in a line
 */
const char *
kl_port_spec_get_help (const KlPortSpec *self)
{
  return self->info.help ? self->info.help : "";
}

/**
 * kl_port_spec_get_value_type:
 * @self: a port's description
 *
 * Returns: (transfer none): the port's type
 */
const KlValueType *
kl_port_spec_get_value_type (const KlPortSpec *self)
{
  return self->initial.type;
}

/**
 * kl_port_spec_is_output:
 * @self: a port's description
 *
 * Returns: whether the node computes the port
 */
gboolean
kl_port_spec_is_output (const KlPortSpec *self)
{
  return (self->info.flags & KL_PORT_OUTPUT) != 0;
}

/**
 * kl_port_spec_get_default:
 * @self: a port's description
 *
 * Returns: (nullable) (transfer none): its value on a new node; %NULL for an output, and for an
 *   input that follows scene time
 */
const KlValue *
kl_port_spec_get_default (const KlPortSpec *self)
{
  return self->info.flags & (KL_PORT_OUTPUT | KL_PORT_FOLLOWS) ? NULL : &self->initial;
}

/**
 * kl_port_spec_get_range:
 * @self: a port's description
 * @minimum: (out): the least constant that it takes
 * @maximum: (out): the greatest
 *
 * Returns: whether it has a range
 */
gboolean
kl_port_spec_get_range (const KlPortSpec *self, double *minimum, double *maximum)
{
  *minimum = self->info.minimum;
  *maximum = self->info.maximum;
  return *minimum < *maximum;
}

gboolean
kl_port_spec_check (const KlPortSpec *self, const KlValue *value, GError **error)
{
  guint n = self->info.minimum < self->info.maximum ? kl_data_count (value->type, value->data) : 0;
  KL_NUMBERS (numbers, n);

  if (n > 0)
    kl_data_to_numbers (value->type, value->data, numbers);
  for (guint i = 0; i < n; i++) {
    gboolean is_low = numbers[i] < self->info.minimum;
    char bound[G_ASCII_DTOSTR_BUF_SIZE];

    if (is_low || numbers[i] > self->info.maximum)
      return kl_fail (
        error, KL_ERROR_INVALID, "'%s' must be at %s %s", self->info.name, is_low ? "least" : "most",
        g_ascii_formatd (bound, sizeof bound, "%g", is_low ? self->info.minimum : self->info.maximum));
  }
  return TRUE;
}
