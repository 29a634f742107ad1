#include "node/kl-node-builder.h"

#include "node/kl-registry-private.h"

#include <math.h>

/**
 * KlNodeBuilder:
 *
 * Describes a node type from a language binding. Its nodes compute one at a time, and only on their
 * graph's thread.
 */
struct _KlNodeBuilder {
  GObject parent_instance;
  GStringChunk *strings;
  GArray *ports;
  KlNodeInfo info;
  KlComputeFunc compute; /* set once it has been registered */
  gpointer user_data;
};

/**
 * KlCall:
 *
 * What a [callback@ComputeFunc] is handed. It serves only until that returns. A port that does not
 * exist, or a value that does not fit, makes the node fail with a message that says so.
 */
struct KlCall {
  KlBatch *batch;
  gsize lane;
  guint32 unset;
};

G_DEFINE_FINAL_TYPE (KlNodeBuilder, kl_node_builder, G_TYPE_OBJECT)
G_DEFINE_BOXED_TYPE (KlCall, kl_call, g_rc_box_acquire, g_rc_box_release)

static void
kl_node_builder_finalize (GObject *object)
{
  KlNodeBuilder *self = KL_NODE_BUILDER (object);

  g_string_chunk_free (self->strings);
  g_array_unref (self->ports);
  G_OBJECT_CLASS (kl_node_builder_parent_class)->finalize (object);
}

static void
kl_node_builder_class_init (KlNodeBuilderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_node_builder_finalize;
}

static void
kl_node_builder_init (KlNodeBuilder *self)
{
  self->strings = g_string_chunk_new (256);
  self->ports = g_array_new (TRUE, FALSE, sizeof (KlPortInfo));
}

static const char *
keep (KlNodeBuilder *self, const char *text)
{
  return text ? g_string_chunk_insert (self->strings, text) : NULL;
}

/**
 * kl_node_builder_new:
 * @name: the new type's name
 * @help: what it does, in a line
 *
 * Returns: (transfer full): a description with no ports yet
 */
KlNodeBuilder *
kl_node_builder_new (const char *name, const char *help)
{
  KlNodeBuilder *self = g_object_new (KL_TYPE_NODE_BUILDER, NULL);

  self->info = (KlNodeInfo){ KL_NODE_INFO_INIT, .name = keep (self, name), .help = keep (self, help),
                             .user_data = self };
  return self;
}

static void
add_port (KlNodeBuilder *self, KlPortInfo port)
{
  g_return_if_fail (KL_IS_NODE_BUILDER (self) && !self->compute && port.name && port.type);

  port = (KlPortInfo){ keep (self, port.name), keep (self, port.type), keep (self, port.help), port.flags,
                       keep (self, port.initial) };
  g_array_append_val (self->ports, port);
}

/**
 * kl_node_builder_add_input:
 * @self: a builder that has not been registered
 * @name: the port's name
 * @type: the name of its value type
 * @help: what it means, in a line
 * @initial: (nullable): its default, as a word or a number
 */
void
kl_node_builder_add_input (KlNodeBuilder *self, const char *name, const char *type, const char *help,
                           const char *initial)
{
  add_port (self, (KlPortInfo){ name, type, help, .initial = initial });
}

/**
 * kl_node_builder_add_output:
 * @self: a builder that has not been registered
 * @name: the port's name
 * @type: the name of its value type
 * @help: what it means, in a line
 */
void
kl_node_builder_add_output (KlNodeBuilder *self, const char *name, const char *type, const char *help)
{
  add_port (self, (KlPortInfo){ name, type, help, KL_PORT_OUTPUT });
}

static const KlPortInfo *
get_port (const KlNodeBuilder *self, gsize index)
{
  return &g_array_index (self->ports, KlPortInfo, index);
}

static void
fail_for_port (KlCall *call, const char *port, const char *cause)
{
  g_autofree char *message = g_strdup_printf ("'%s' %s", port, cause);

  kl_call_fail (call, message);
}

static void
compute_lanes (KlBatch *batch)
{
  const KlNodeBuilder *self = batch->user_data;

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    KlCall *call = g_rc_box_new (KlCall);

    *call = (KlCall){ batch, lane };
    for (guint i = 0; i < self->ports->len; i++)
      call->unset |= get_port (self, i)->flags & KL_PORT_OUTPUT ? KL_PORT_BIT (i) : 0;
    self->compute (call, self->user_data);
    if (call->unset)
      fail_for_port (call, get_port (self, (gsize) __builtin_ctz (call->unset))->name, "was not set");
    call->batch = NULL;
    g_rc_box_release (call);
  }
}

/**
 * kl_node_builder_register:
 * @self: a builder that has not been registered
 * @registry: the registry
 * @compute: (scope notified) (closure user_data) (destroy destroy): computes one node
 * @user_data: data for @compute
 * @destroy: (nullable): releases @user_data if the type is refused; a type is never taken out
 * @error: return location for an error
 *
 * Returns: whether the type can be used now
 */
gboolean
kl_node_builder_register (KlNodeBuilder *self, KlRegistry *registry, KlComputeFunc compute,
                          gpointer user_data, GDestroyNotify destroy, GError **error)
{
  static const KlKernelInfo kernels[] = { { compute_lanes, .flags = KL_KERNEL_OWNING_THREAD }, { NULL } };

  g_return_val_if_fail (KL_IS_NODE_BUILDER (self) && !self->compute && self->info.name && compute, FALSE);

  self->info.ports = get_port (self, 0);
  self->info.kernels = kernels;
  if (!kl_registry_add_node_type (registry, &self->info, error)) {
    if (destroy)
      destroy (user_data);
    return FALSE;
  }
  self->compute = compute;
  self->user_data = user_data;
  g_object_ref (self);
  return TRUE;
}

static int
find_port (KlCall *self, const char *name, KlPortFlags direction)
{
  const KlNodeBuilder *builder;

  g_return_val_if_fail (self->batch && name, -1);

  builder = self->batch->user_data;
  for (guint i = 0; i < builder->ports->len; i++)
    if (get_port (builder, i)->flags == direction && kl_word_equal (get_port (builder, i)->name, name))
      return (int) i;
  fail_for_port (self, name, direction ? "is not one of its outputs" : "is not one of its inputs");
  return -1;
}

/**
 * kl_call_get:
 * @self: a call
 * @input: an input's name
 *
 * Returns: (nullable) (transfer full): its value
 */
KlValue *
kl_call_get (KlCall *self, const char *input)
{
  const int port = find_port (self, input, 0);

  return port < 0 ? NULL
                  : kl_value_new_from_data (self->batch->types[port],
                                            kl_batch_get (self->batch, self->lane, (guint) port));
}

/**
 * kl_call_get_float:
 * @self: a call
 * @input: the name of a `float`, `int` or `bool` input
 *
 * Returns: its number
 */
double
kl_call_get_float (KlCall *self, const char *input)
{
  g_autoptr (KlValue) value = kl_call_get (self, input);

  if (value && value->type->n_numbers == 1)
    return kl_value_get_float (value);
  if (value)
    fail_for_port (self, input, "is not one number");
  return NAN;
}

/**
 * kl_call_get_numbers:
 * @self: a call
 * @input: an input's name
 * @n_numbers: (out): how many numbers it has
 *
 * Returns: (transfer full) (array length=n_numbers): its numbers
 */
double *
kl_call_get_numbers (KlCall *self, const char *input, gsize *n_numbers)
{
  g_autoptr (KlValue) value = kl_call_get (self, input);

  *n_numbers = 0;
  return value ? kl_value_get_numbers (value, n_numbers) : NULL;
}

/**
 * kl_call_set:
 * @self: a call
 * @output: an output's name
 * @value: a value of its type, or one that converts to it
 */
void
kl_call_set (KlCall *self, const char *output, const KlValue *value)
{
  const int port = find_port (self, output, KL_PORT_OUTPUT);
  g_auto (KlValue) converted = { 0 };
  g_autoptr (GError) error = NULL;

  if (port < 0)
    return;
  if (kl_value_init_converted (&converted, self->batch->types[port], value, &error)) {
    kl_batch_set (self->batch, self->lane, (guint) port, converted.data);
    self->unset &= ~KL_PORT_BIT (port);
  } else {
    g_prefix_error (&error, "cannot be set: ");
    fail_for_port (self, output, error->message);
  }
}

/**
 * kl_call_set_float:
 * @self: a call
 * @output: an output's name
 * @number: its value
 */
void
kl_call_set_float (KlCall *self, const char *output, double number)
{
  kl_call_set_numbers (self, output, &number, 1);
}

/**
 * kl_call_set_numbers:
 * @self: a call
 * @output: an output's name
 * @numbers: (array length=n_numbers): the numbers of its value
 * @n_numbers: how many
 */
void
kl_call_set_numbers (KlCall *self, const char *output, const double *numbers, gsize n_numbers)
{
  g_autoptr (KlValue) value = kl_value_new_numbers (numbers, n_numbers);

  kl_call_set (self, output, value);
}

/**
 * kl_call_fail:
 * @self: a call
 * @message: what is wrong
 *
 * Makes whatever needs the node fail with its name and @message.
 */
void
kl_call_fail (KlCall *self, const char *message)
{
  g_return_if_fail (self->batch && message);

  kl_batch_fail (self->batch, self->lane, message);
}
