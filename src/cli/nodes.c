/* Help on node types, all of it from their descriptions. */
#include "cli/nodes.h"

#include "cli/cli.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static gboolean
is_same_kind (const KlNodeType *a, const KlNodeType *b)
{
  g_autoptr (GPtrArray) ports = kl_node_type_list_ports (a), others = kl_node_type_list_ports (b);

  return g_str_equal (kl_node_type_get_family (a), kl_node_type_get_family (b)) &&
         g_str_equal (kl_node_type_get_help (a), kl_node_type_get_help (b)) && ports->len == others->len;
}

GPtrArray *
cli_take_members (GPtrArray *types)
{
  const KlNodeType *first = types->pdata[0];
  GPtrArray *members = g_ptr_array_new ();

  for (guint i = 0; i < types->len;)
    if (is_same_kind (first, types->pdata[i]))
      g_ptr_array_add (members, g_ptr_array_remove_index (types, i));
    else
      i++;
  return members;
}

char *
cli_name_members (const GPtrArray *members)
{
  return members->len > 1 ? g_strconcat (kl_node_type_get_family (members->pdata[0]), ".T", NULL)
                          : g_strdup (kl_node_type_get_name (members->pdata[0]));
}

char *
cli_list_members (const GPtrArray *members)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; members->len > 1 && i < members->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            kl_node_type_get_name (members->pdata[i]) +
                              strlen (kl_node_type_get_family (members->pdata[i])) + 1);
  return g_string_free (text, FALSE);
}

char *
cli_describe_default (const KlPortSpec *port)
{
  const KlValue *initial = kl_port_spec_get_default (port);

  if (kl_port_spec_is_output (port))
    return NULL;
  return initial ? kl_value_to_string (initial, KL_NOTATION_SCENE) : g_strdup ("scene time");
}

char *
cli_describe_range (const KlPortSpec *port)
{
  double minimum, maximum;

  if (!kl_port_spec_get_range (port, &minimum, &maximum))
    return g_strdup ("");
  return isinf (maximum) ? g_strdup_printf (" (at least %g)", minimum)
                         : g_strdup_printf (" (%g to %g)", minimum, maximum);
}

static void
list_types (GPtrArray *types)
{
  while (types->len > 0) {
    g_autoptr (GPtrArray) members = cli_take_members (types);
    g_autofree char *name = cli_name_members (members), *value_types = cli_list_members (members);

    printf ("%-20s %s\n", name, kl_node_type_get_help (members->pdata[0]));
    if (members->len > 1)
      printf ("%-20s T: %s\n", "", value_types);
  }
}

static void
describe_port (const KlPortSpec *port)
{
  g_autofree char *initial = cli_describe_default (port), *range = cli_describe_range (port);

  printf ("  %-14s %-20s %s%s", kl_port_spec_get_name (port),
          kl_value_type_get_name (kl_port_spec_get_value_type (port)), kl_port_spec_get_help (port), range);
  if (initial)
    printf (" (default: %s)", initial);
  printf ("\n");
}

static void
describe_ports (const KlNodeType *type, const char *heading, gboolean outputs)
{
  g_autoptr (GPtrArray) ports = kl_node_type_list_ports (type);

  if (kl_node_type_get_added_ports (type))
    g_ptr_array_add (ports, (gpointer) kl_node_type_get_added_ports (type));
  for (guint i = 0; i < ports->len; i++)
    if (kl_port_spec_is_output (ports->pdata[i]) == outputs) {
      printf ("%s", heading);
      heading = "";
      describe_port (ports->pdata[i]);
    }
}

static void
describe_type (const KlNodeType *type)
{
  printf ("%s\n  %s\n", kl_node_type_get_name (type), kl_node_type_get_help (type));
  describe_ports (type, "\nInputs:\n", FALSE);
  describe_ports (type, "\nOutputs:\n", TRUE);
  if (kl_node_type_get_key_type (type))
    printf ("\nKeys:\n  {at: TIME, value: %s}, with any of: in, out, easing, tcb, active, snap\n",
            kl_value_type_get_name (kl_node_type_get_key_type (type)));
}

/* @name is a type, or a family with or without its `.T`. */
static gboolean
describe (GPtrArray *types, const char *name, GError **error)
{
  const KlNodeType *type = kl_registry_find_node_type (kl_registry_get (), name, NULL);
  g_autofree char *family = g_strndup (name, strlen (name) - (g_str_has_suffix (name, ".T") ? 2 : 0));

  for (guint i = types->len; i-- > 0;)
    if (type || g_ascii_strcasecmp (kl_node_type_get_family (types->pdata[i]), family) != 0)
      g_ptr_array_remove_index (types, i);
  if (!type && types->len == 0)
    return kl_registry_find_node_type (kl_registry_get (), name, error) != NULL;

  describe_type (type ? type : types->pdata[0]);
  if (types->len > 1) {
    printf ("\nThe whole family:\n");
    list_types (types);
  }
  return TRUE;
}

int
cli_nodes (char ***arguments)
{
  g_autoptr (GPtrArray) types = kl_registry_list_node_types (kl_registry_get ());
  g_autoptr (GError) error = NULL;
  gboolean is_markdown = FALSE;
  const GOptionEntry entries[] = {
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &is_markdown, "Describe every type, in Markdown", NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (!cli_parse_options (arguments, "[TYPE]", "Lists the node types, or describes the ports of one.",
                          "Examples:\n  keyloom nodes\n  keyloom nodes track.vec3\n  keyloom nodes remap\n",
                          entries, &error))
    return cli_report (error);
  if (!(*arguments)[1])
    (is_markdown ? cli_print_node_pages : list_types) (types);
  else if ((*arguments)[2] || is_markdown)
    cli_fail_call (&error, "name one type, or none for --markdown");
  else if (!describe (types, (*arguments)[1], &error))
    g_prefix_error (&error, "keyloom nodes: ");
  return cli_report (error);
}
