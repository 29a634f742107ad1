/* A JSON Schema for scenes: schema-base.json, and what the descriptions of node and value types say.
 * `constant.T` is a value of the type T, and `input.T` is that or a connection. */
#include "cli/cli.h"
#include "cli/output.h"

#include <keyloom-plugin.h>
#include <math.h>
#include <stdio.h>

#define PLACEHOLDER "  \"described\": {}\n"

typedef struct {
  const char *base;
  GString *text;
  GPtrArray *node_types, *value_types; /* The latter are those that ports have. */
} Schema;

/* In @format, ' stands for ". */
G_GNUC_PRINTF (2, 3)
static void
append (Schema *self, const char *format, ...)
{
  g_autoptr (GString) text = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_string_vprintf (text, format, arguments);
  va_end (arguments);
  g_string_append (self->text, g_strdelimit (text->str, "'", '"'));
}

#define REF(name) "{'$ref': '#/definitions/" name "'}"

static void
append_text (Schema *self, const char *before, const char *text)
{
  append (self, "%s", before);
  kl_print_string (text, KL_NOTATION_JSON, self->text);
}

static void
append_words (Schema *self, const char *const *words)
{
  append (self, "{'enum': [");
  for (guint i = 0; words[i]; i++)
    append_text (self, i > 0 ? ", " : "", words[i]);
  append (self, "]}");
}

static void
append_range (Schema *self, double minimum, double maximum)
{
  g_autofree char *least = cli_print_number (minimum), *most = cli_print_number (maximum);

  if (isfinite (minimum))
    append (self, ", 'minimum': %s", least);
  if (isfinite (maximum))
    append (self, ", 'maximum': %s", most);
}

static void
append_port (Schema *self, const KlPortSpec *port, const char *kind)
{
  const KlValueType *type = kl_port_spec_get_value_type (port);
  double minimum, maximum;

  if (!g_ptr_array_find (self->value_types, type, NULL))
    g_ptr_array_add (self->value_types, (gpointer) type);
  append_text (self, "{'description': ", kl_port_spec_get_help (port));
  append (self, ", 'allOf': [" REF ("%s.%s") "]", kind, type->name);
  if (kl_port_spec_get_range (port, &minimum, &maximum)) {
    append (self, "%s", type->n_numbers == 1 ? "" : ", 'items': {'type': ['number', 'string']");
    append_range (self, minimum, maximum);
    append (self, "%s", type->n_numbers == 1 ? "" : "}");
  }
  append (self, "}");
}

static void
append_inputs (Schema *self, const KlNodeType *type, const char *kind)
{
  g_autoptr (GPtrArray) ports = kl_node_type_list_ports (type);

  for (guint i = 0; i < ports->len; i++)
    if (!kl_port_spec_is_output (ports->pdata[i])) {
      append_text (self, ", ", kl_port_spec_get_name (ports->pdata[i]));
      append (self, ": ");
      append_port (self, ports->pdata[i], kind);
    }
}

static void
define_node_type (Schema *self, const KlNodeType *type)
{
  const KlValueType *key_type = kl_node_type_get_key_type (type);

  append (self, "  'node.%s': {'properties': {'note': " REF ("text"), kl_node_type_get_name (type));
  append_text (self, ", 'type': {'description': ", kl_node_type_get_help (type));
  append (self, "}");
  append_inputs (self, type, "input");
  if (key_type) {
    append (self,
            ", 'keys': {'allOf': [" REF ("keys") "], 'items': {'properties': {'value': " REF ("key.%s") "}}}",
            key_type->name);
    append (
      self,
      ", 'columns': {'allOf': [" REF ("columns") "], 'properties': {'value': {'items': " REF ("key.%s") "}}}",
      key_type->name);
  }
  append (self,
          "}, %s'additionalProperties': ", key_type ? "'not': {'required': ['keys', 'columns']}, " : "");
  if (kl_node_type_get_added_ports (type))
    append_port (self, kl_node_type_get_added_ports (type), "input");
  else
    append (self, "false");
  append (self, "},\n");
  if (key_type)
    append (self, "  'key.%s': {'anyOf': [" REF ("input.%s") ", " REF ("breakdown") "]},\n", key_type->name,
            key_type->name);
}

static gboolean
gives (const KlNodeType *type, const KlValueType *value_type)
{
  g_autoptr (GPtrArray) ports = kl_node_type_list_ports (type);
  const KlPortSpec *last = ports->len > 0 ? ports->pdata[ports->len - 1] : NULL;

  return last && kl_port_spec_is_output (last) && kl_port_spec_get_value_type (last) == value_type;
}

/* Each is given by its name, or is written in place. */
static void
append_interpolators (Schema *self, const KlValueType *value_type)
{
  const char *separator = "";

  append (self, "{'anyOf': [");
  for (guint i = 0; i < self->node_types->len; i++)
    if (gives (self->node_types->pdata[i], value_type)) {
      const char *name = kl_node_type_get_family (self->node_types->pdata[i]);

      append (self,
              "%s{'const': '%s'}, {'type': 'object', 'required': ['type'], 'additionalProperties': false, "
              "'properties': {'type': {'const': '%s'}",
              separator, name, name);
      append_inputs (self, self->node_types->pdata[i], "constant");
      append (self, "}}");
      separator = ", ";
    }
  append (self, "]}");
}

static void
append_constant (Schema *self, const KlValueType *type)
{
  if (g_str_has_prefix (type->name, "interpolator."))
    append_interpolators (self, type);
  else if (type->parse)
    append (self, "{'not': {'type': 'null'}}");
  else if (type->words)
    append_words (self, type->words);
  else if (type->count)
    append (self, REF ("numbers"));
  else if (type->n_numbers > 0)
    append (self, "{'allOf': [" REF ("numbers") "], 'minItems': %u, 'maxItems': %u}", type->n_numbers,
            type->n_numbers);
  else
    append (self, "false");
}

static void
define_value_type (Schema *self, const KlValueType *type)
{
  g_autofree char *heading = g_strdup_printf ("  \"constant.%s\": ", type->name);

  append (self, "  'input.%s': {'anyOf': [" REF ("constant.%s") ", " REF ("connection") "]},\n", type->name,
          type->name);
  if (strstr (self->base, heading))
    return;
  g_string_append (self->text, heading);
  append_constant (self, type);
  append (self, ",\n");
}

static void
define_easing (Schema *self)
{
  g_autoptr (GEnumClass) easings = g_type_class_ref (KL_TYPE_EASING);
  g_autofree const char **names = g_new0 (const char *, easings->n_values + 1);

  for (guint i = 0; i < easings->n_values; i++)
    names[i] = easings->values[i].value_nick;
  append (self, "  'easing': ");
  append_words (self, names);
  append (self, ",\n");
}

static void
define_node (Schema *self)
{
  append (self, "  'node': {'type': 'object', 'required': ['type'], 'properties': {'type': {'enum': [");
  for (guint i = 0; i < self->node_types->len; i++)
    append_text (self, i > 0 ? ", " : "", kl_node_type_get_name (self->node_types->pdata[i]));
  append (self, "]}}, 'allOf': [");
  for (guint i = 0; i < self->node_types->len; i++) {
    const char *name = kl_node_type_get_name (self->node_types->pdata[i]);

    append (self,
            "%s\n    {'if': {'required': ['type'], 'properties': {'type': {'const': '%s'}}}, 'then': " REF (
              "node.%s") "}",
            i > 0 ? "," : "", name, name);
  }
  append (self, "\n  ]}\n");
}

static void
print_schema (void)
{
  g_autoptr (GBytes) base =
    g_resources_lookup_data ("/keyloom/schema-base.json", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GPtrArray) node_types = kl_registry_list_node_types (kl_registry_get ()),
                        value_types = g_ptr_array_new ();
  g_autoptr (GString) described = g_string_new (NULL), whole = g_string_new (g_bytes_get_data (base, NULL));
  Schema self = { whole->str, described, node_types, value_types };

  for (guint i = 0; i < node_types->len; i++)
    define_node_type (&self, node_types->pdata[i]);
  for (guint i = 0; i < value_types->len; i++)
    define_value_type (&self, value_types->pdata[i]);
  define_easing (&self);
  define_node (&self);
  g_string_replace (whole, PLACEHOLDER, described->str, 1);
  printf ("%s", whole->str);
}

int
cli_schema (char ***arguments)
{
  g_autoptr (GError) error = NULL;

  if (cli_parse_options (arguments, NULL,
                         "Prints a JSON Schema for scenes, with the node types of all installed plugins.",
                         "Example:\n  keyloom schema > keyloom.schema.json\n",
                         (const GOptionEntry[]){ G_OPTION_ENTRY_NULL }, &error) &&
      (!(*arguments)[1] || cli_fail_call (&error, "it takes no arguments")))
    print_schema ();
  return cli_report (error);
}
