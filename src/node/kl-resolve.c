/* Turns a description into a node type, and refuses a faulty one. */
#include "node/kl-interpolator-private.h"
#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"
#include "value/kl-number-private.h"
#include "value/kl-words-private.h"

static gsize
round_up (gsize size)
{
  return (size + 7) & ~(gsize) 7;
}

void
kl_copy_sized (gpointer copy, gsize size, gconstpointer original, gsize original_size)
{
  memset (copy, 0, size);
  memcpy (copy, original, MIN (size, original_size));
}

static const KlValueType *
find_port_type (KlRegistry *registry, const char *name, const KlValueType *member, GError **error)
{
  if (member && g_strcmp0 (name, "T") == 0)
    return member;
  if (member && g_strcmp0 (name, "interpolator.T") == 0)
    return kl_registry_get_interpolator_type (registry, member);
  return kl_registry_find_value_type (registry, name ? name : "", error);
}

static gboolean
parse_initial_list (KlPortSpec *port, GError **error)
{
  g_auto (GStrv) words = g_strsplit (port->info.initial, " ", 0);
  const guint n = g_strv_length (words);
  g_autofree KlSyntax *numbers = g_new (KlSyntax, n);
  g_autofree const KlSyntax **items = g_new (const KlSyntax *, n);

  for (guint i = 0; i < n; i++) {
    numbers[i] = (KlSyntax){ .kind = KL_SYNTAX_TEXT, .text = words[i] };
    items[i] = &numbers[i];
  }
  return kl_data_parse (port->initial.type,
                        &(KlSyntax){ .kind = KL_SYNTAX_LIST, .n_items = n, .items = items }, NULL,
                        port->initial.data, error);
}

static gboolean
parse_initial (KlPortSpec *port, GError **error)
{
  const KlValueType *type = port->initial.type;
  const KlSyntax syntax = { .kind = KL_SYNTAX_TEXT, .text = port->info.initial };
  KL_NUMBERS (numbers, type->n_numbers + 1);

  if (type->n_numbers > 1 && strchr (syntax.text, ' '))
    return parse_initial_list (port, error);
  if (!kl_value_type_is_numeric (type) || !kl_number_parse (syntax.text, numbers, NULL))
    return kl_data_parse (type, &syntax, NULL, port->initial.data, error);
  for (guint i = 1; i < type->n_numbers; i++)
    numbers[i] = numbers[0];
  kl_data_from_numbers (type, numbers, MAX (type->n_numbers, 1), port->initial.data);
  return TRUE;
}

static gboolean
resolve_port (const KlNodeType *self, KlRegistry *registry, KlPortSpec *port, GError **error)
{
  const KlValueType *type = find_port_type (registry, port->info.type, self->member, error);
  const KlPortFlags flags = port->info.flags;

  if (!type)
    return FALSE;
  kl_value_init (&port->initial, type, NULL);
  if ((flags & (KL_PORT_DRIVES | KL_PORT_FOLLOWS_TIME) && type != &kl_float_type) ||
      (flags & KL_PORT_FOLLOWS_DISPLAY && type != &kl_display_type) ||
      (flags & KL_PORT_FOLLOWS_RATE && type != &kl_rate_type) ||
      (flags & KL_PORT_TELLS_GIVEN && (type != &kl_bool_type || port == self->ports)))
    return kl_fail (error, KL_ERROR_TYPE, "the flags of '%s' do not suit a %s", port->info.name, type->name);
  return !port->info.initial || parse_initial (port, error);
}

gboolean
kl_port_name_check (const char *name, GError **error)
{
  static const char *const reserved[] = { "", "type", "keys", "columns", "note", "<<", NULL };

  if (!g_utf8_validate (name, -1, NULL))
    return kl_fail (error, KL_ERROR_INVALID, "a port's name must be UTF-8");
  if (strchr (name, '.') || kl_word_find (reserved, name) >= 0)
    return kl_fail (error, KL_ERROR_INVALID, "a port cannot be called '%s'", name);
  return TRUE;
}

static gboolean
add_port (KlNodeType *self, KlRegistry *registry, const KlPortInfo *info, GError **error)
{
  KlPortSpec *port = &self->ports[self->n_ports];

  if (self->n_ports == KL_MAX_PORTS)
    return kl_fail (error, KL_ERROR_LIMIT, "it has more than %d ports", KL_MAX_PORTS);
  if (!kl_port_name_check (info->name, error))
    return FALSE;
  for (guint i = 0; i < self->n_ports; i++)
    if (kl_word_equal (self->ports[i].info.name, info->name))
      return kl_fail (error, KL_ERROR_EXISTS, "it has two ports called '%s'", info->name);

  *port = (KlPortSpec){ .info = *info, .offset = (guint) self->constants_size };
  self->n_ports++;
  if (!resolve_port (self, registry, port, error))
    return FALSE;
  self->port_types[self->n_ports - 1] = port->initial.type;
  if (!(info->flags & KL_PORT_OUTPUT))
    self->constants_size += round_up (port->initial.type->size);
  return TRUE;
}

static gboolean
resolve_ports (KlNodeType *self, KlRegistry *registry, GError **error)
{
  const KlNodeInfo *info = &self->info;

  for (const guint8 *next = (const guint8 *) info->ports; next && ((const KlPortInfo *) next)->name;
       next += info->port_size) {
    KlPortInfo port;

    kl_copy_sized (&port, sizeof port, next, info->port_size);
    if (!add_port (self, registry, &port, error))
      return FALSE;
  }
  if (info->interpolation && !(kl_interpolator_check_parameters (self, error) &&
                               add_port (self, registry, &kl_interpolator_output, error)))
    return FALSE;
  if (!info->added_ports)
    return TRUE;
  self->added = g_new0 (KlPortSpec, 1);
  kl_copy_sized (&self->added->info, sizeof self->added->info, info->added_ports, info->port_size);
  self->added->info.flags &= KL_PORT_LAZY;
  return resolve_port (self, registry, self->added, error);
}

static guint32
ports_with (const KlNodeType *self, KlPortFlags flags)
{
  guint32 ports = 0;

  for (guint i = 0; i < self->n_ports; i++)
    ports |= self->ports[i].info.flags & flags ? KL_PORT_BIT (i) : 0;
  return ports;
}

static guint8
first_port (guint32 ports)
{
  return ports ? (guint8) __builtin_ctz (ports) : KL_NO_PORT;
}

static KlColumn
add_column (KlKernel *kernel, guint block, gsize size)
{
  KlColumn column = { block & 1, kernel->lane_sizes[block] & G_MAXINT32 };

  kernel->lane_sizes[block] += (guint) round_up (size);
  return column;
}

static void
lay_out (KlKernel *kernel)
{
  const KlNodeType *type = kernel->type;

  KL_FOR_EACH_LANE (port, kernel->info.outputs)
    kernel->columns[port] = add_column (kernel, KL_HOT, type->port_types[port]->size);
  kernel->keeps_state = type->info.has_keys || kernel->driver != KL_NO_PORT || kernel->info.scratch_size ||
                        kernel->info.group_size || kernel->info.cold_group_size;
  kernel->keys_column = add_column (kernel, KL_HOT, type->info.has_keys ? sizeof (gpointer) : 0);
  kernel->group_column =
    add_column (kernel, KL_HOT, (kernel->info.group_size + KL_GROUP_LANES - 1) / KL_GROUP_LANES);
  kernel->hold_column = add_column (kernel, KL_COLD, kernel->driver != KL_NO_PORT ? 2 * sizeof (double) : 0);
  KL_FOR_EACH_LANE (port, kernel->info.inputs)
    kernel->columns[port] = add_column (kernel, KL_COLD, type->port_types[port]->size);
  kernel->scratch_column = add_column (
    kernel, KL_COLD,
    kernel->info.scratch_size + (kernel->info.cold_group_size + KL_GROUP_LANES - 1) / KL_GROUP_LANES);
}

/* @computed collects the outputs of the kernels so far. */
static gboolean
add_kernel (KlNodeType *self, KlKernelInfo info, guint32 *computed, GError **error)
{
  const guint32 outputs = ports_with (self, KL_PORT_OUTPUT),
                inputs = (guint32) (KL_LANE_BIT (self->n_ports) - 1) & ~outputs;
  const gboolean adds_lazy = self->added && self->added->info.flags & KL_PORT_LAZY;
  KlKernel *kernel = &self->kernels[self->n_kernels];

  info.outputs = info.outputs ? info.outputs : outputs;
  info.inputs = info.inputs ? info.inputs : inputs;
  if (!info.outputs || info.outputs & (~outputs | *computed) || info.inputs & ~(inputs | *computed))
    return kl_fail (
      error, KL_ERROR_INVALID,
      "each kernel must have outputs of its own, and read only inputs and the outputs of earlier kernels");
  *kernel = (KlKernel){
    .info = info,
    .type = self,
    .eager_inputs = info.inputs & ~ports_with (self, KL_PORT_LAZY | KL_PORT_SAMPLED),
    .lazy_inputs = info.flags & KL_KERNEL_SAMPLES_LAZY ? 0 : info.inputs & ports_with (self, KL_PORT_LAZY),
    .driver = first_port (info.inputs & ports_with (self, KL_PORT_DRIVES)),
    .chained = first_port (info.inputs & ports_with (self, KL_PORT_CHAINED)),
  };
  if (!info.select &&
      (kernel->lazy_inputs || ((adds_lazy || self->info.has_keys) && !(info.flags & KL_KERNEL_SAMPLES_LAZY))))
    return kl_fail (error, KL_ERROR_INVALID, "a kernel with lazy inputs or keys needs a select");
  if ((kernel->chained != KL_NO_PORT || info.flags & KL_KERNEL_SHARED) &&
      (info.select || info.inputs != kernel->eager_inputs || kernel->driver != KL_NO_PORT))
    return kl_fail (error, KL_ERROR_INVALID, "a chained or shared kernel cannot select, sample or hold");

  KL_FOR_EACH_LANE (port, info.outputs)
    self->ports[port].kernel = self->n_kernels;
  KL_FOR_EACH_LANE (port, info.inputs)
    self->ports[port].readers |= 1U << self->n_kernels;
  lay_out (kernel);
  *computed |= info.outputs;
  self->n_kernels++;
  return TRUE;
}

static gboolean
resolve_kernels (KlNodeType *self, GError **error)
{
  const KlNodeInfo *info = &self->info;
  const KlKernelInfo only = { .compute = info->interpolation ? kl_interpolator_compute : info->compute };
  guint32 computed = 0;

  if (only.compute && !add_kernel (self, only, &computed, error))
    return FALSE;
  for (const guint8 *next = (const guint8 *) info->kernels; next && ((const KlKernelInfo *) next)->compute;
       next += info->kernel_size) {
    KlKernelInfo kernel;

    kl_copy_sized (&kernel, sizeof kernel, next, info->kernel_size);
    if (!add_kernel (self, kernel, &computed, error))
      return FALSE;
  }
  return computed == ports_with (self, KL_PORT_OUTPUT) ||
         kl_fail (error, KL_ERROR_INVALID, "an output has no kernel");
}

KlNodeType *
kl_node_type_new (KlRegistry *registry, const KlNodeInfo *info, const KlValueType *member, GError **error)
{
  g_autoptr (KlNodeType) self = g_new0 (KlNodeType, 1);

  self->name = g_strjoin (".", info->name, member ? member->name : NULL, NULL);
  self->info = *info;
  self->member = member;
  self->ports = g_new (KlPortSpec, KL_MAX_PORTS);
  self->kernels = g_new (KlKernel, KL_MAX_PORTS);
  if (info->interpolation)
    self->info.user_data = self;
  if (!resolve_ports (self, registry, error) || !resolve_kernels (self, error)) {
    g_prefix_error (error, "the node type '%s' is faulty: ", self->name);
    return NULL;
  }
  self->ports = g_renew (KlPortSpec, self->ports, self->n_ports);
  self->kernels = g_renew (KlKernel, self->kernels, self->n_kernels);
  return g_steal_pointer (&self);
}

void
kl_node_type_free (KlNodeType *self)
{
  for (guint i = 0; i < self->n_ports; i++)
    kl_value_clear (&self->ports[i].initial);
  if (self->added)
    kl_value_clear (&self->added->initial);
  g_free (self->added);
  g_free (self->ports);
  g_free (self->kernels);
  g_free (self->name);
  g_free (self);
}
