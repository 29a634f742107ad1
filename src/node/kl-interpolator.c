#include "node/kl-interpolator-private.h"

#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"
#include "value/kl-number-private.h"
#include "value/kl-words-private.h"

typedef struct {
  KlValueType type;
  KlRegistry *registry;
  const KlValueType *member;
  KlInterpolator initial;
} InterpolatorType;

const KlPortInfo kl_interpolator_output = {
  .name = "value",
  .type = "interpolator.T",
  .help = "to connect to a track's interpolator",
  .flags = KL_PORT_OUTPUT,
};

gboolean
kl_interpolator_check_parameters (const KlNodeType *type, GError **error)
{
  gboolean fits = type->member && type->n_ports <= KL_MAX_INTERPOLATOR_PARAMETERS &&
                  g_strcmp0 (type->info.name, type->info.interpolation->name) == 0;

  for (guint i = 0; i < type->n_ports; i++)
    fits = fits && type->port_types[i]->n_numbers == 1 && type->ports[i].info.flags == 0;
  return fits ||
         kl_fail (
           error, KL_ERROR_INVALID,
           "an interpolator is a family with its interpolation's name, and has at most %d inputs of one number each",
           KL_MAX_INTERPOLATOR_PARAMETERS);
}

static guint
count_parameters (const KlNodeType *type)
{
  return type->n_ports - 1;
}

void
kl_interpolator_compute (KlBatch *batch)
{
  const KlNodeType *type = batch->user_data;

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    KlInterpolator interpolator = { .interpolation = type->info.interpolation };

    for (guint i = 0; i < count_parameters (type); i++)
      kl_data_to_numbers (batch->types[i], kl_batch_get (batch, lane, i), &interpolator.parameters[i]);
    kl_batch_set_plain (batch, lane, count_parameters (type), &interpolator, sizeof interpolator);
  }
}

static const KlNodeType *
find_node_type (const InterpolatorType *self, const char *name, GError **error)
{
  g_autofree char *full_name = g_strjoin (".", name, self->member->name, NULL);
  const KlNodeType *type = kl_registry_find_node_type (self->registry, full_name, NULL);
  KlSpeller speller = { .given = name };
  g_autofree char *advice = NULL;

  if (type && type->info.interpolation)
    return type;
  kl_registry_offer_interpolators (self->registry, self->member, &speller);
  advice = kl_speller_advise (&speller);
  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "there is no interpolator '%s' for %s%s", name,
               self->member->name, advice);
  return NULL;
}

/* Either a name, or the node itself written in place: {type: tcb, tension: 0.5}. */
static gboolean
parse (const KlValueType *value_type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
       GError **error)
{
  const KlSyntax *name = kl_syntax_find (syntax, "type"),
                 *fields[KL_MAX_INTERPOLATOR_PARAMETERS + 1] = { NULL };
  const char *names[KL_MAX_INTERPOLATOR_PARAMETERS + 2] = { "type" };
  KlInterpolator *interpolator = value;
  const KlNodeType *type;

  name = name ? name : syntax;
  if (!kl_syntax_expect (name, KL_SYNTAX_TEXT, "the name of an interpolator", error))
    return FALSE;
  type = find_node_type ((const InterpolatorType *) value_type, name->text, error);
  if (!type)
    return kl_syntax_blame (name, error);
  for (guint i = 0; i < count_parameters (type); i++)
    names[i + 1] = type->ports[i].info.name;
  if (name != syntax && !kl_syntax_read_fields (syntax, names, fields, error))
    return FALSE;

  *interpolator = (KlInterpolator){ .interpolation = type->info.interpolation };
  for (guint i = 0; i < count_parameters (type); i++) {
    KlValue parameter = type->ports[i].initial;

    if (fields[i + 1] && !kl_data_parse (parameter.type, fields[i + 1], rate, parameter.data, error))
      return FALSE;
    if (fields[i + 1] && !kl_port_spec_check (&type->ports[i], &parameter, error))
      return kl_syntax_blame (fields[i + 1], error);
    interpolator->parameters[i] = kl_value_get_float (&parameter);
  }
  return TRUE;
}

static void
print_field_name (const char *opening, const char *name, KlNotation notation, GString *text)
{
  kl_print_string (name, notation, g_string_append (text, opening));
  g_string_append (text, ": ");
}

static void
print (const KlValueType *value_type, gconstpointer value, KlNotation notation, GString *text)
{
  const KlInterpolator *interpolator = value;
  const KlNodeType *type =
    find_node_type ((const InterpolatorType *) value_type, interpolator->interpolation->name, NULL);
  gboolean has_defaults = TRUE;

  for (guint i = 0; i < count_parameters (type); i++)
    has_defaults =
      has_defaults && interpolator->parameters[i] == kl_value_get_float (&type->ports[i].initial);
  if (!has_defaults)
    print_field_name ("{", "type", notation, text);
  kl_print_string (type->info.name, notation, text);
  if (has_defaults)
    return;
  for (guint i = 0; i < count_parameters (type); i++) {
    KlValue parameter = type->ports[i].initial;

    kl_data_from_numbers (parameter.type, &interpolator->parameters[i], 1, parameter.data);
    print_field_name (", ", type->ports[i].info.name, notation, text);
    kl_data_print (parameter.type, parameter.data, notation, text);
  }
  g_string_append_c (text, '}');
}

KlValueType *
kl_interpolator_type_new (KlRegistry *registry, const KlValueType *member, const KlNodeInfo *initial)
{
  InterpolatorType *self = g_new (InterpolatorType, 1);

  *self = (InterpolatorType){
    .type = { KL_VALUE_TYPE_INIT, .name = g_strconcat ("interpolator.", member->name, NULL),
              .size = sizeof (KlInterpolator), .initial = &self->initial, .parse = parse, .print = print,
              .is_unlisted = TRUE },
    .registry = registry,
    .member = member,
    .initial.interpolation = initial->interpolation,
  };
  for (guint i = 0; initial->ports && initial->ports[i].name; i++)
    kl_number_parse (initial->ports[i].initial ? initial->ports[i].initial : "0",
                     &self->initial.parameters[i], NULL);
  return &self->type;
}
