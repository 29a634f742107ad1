/* Help on node types, all of it from their descriptions. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static gboolean
is_same_kind (const KlNodeType *a, const KlNodeType *b)
{
  return g_str_equal (kl_node_type_get_family (a), kl_node_type_get_family (b)) &&
         g_str_equal (kl_node_type_get_help (a), kl_node_type_get_help (b));
}

static const char *
get_member (const KlNodeType *type)
{
  const char *rest = kl_node_type_get_name (type) + strlen (kl_node_type_get_family (type));

  return *rest ? rest + 1 : NULL;
}

/* Takes the first type out of @types, with all that are like it, and names their value types. */
static char *
take_members (GPtrArray *types)
{
  const KlNodeType *first = types->pdata[0];
  GString *members = g_string_new (NULL);

  for (guint i = 0; i < types->len;) {
    if (!is_same_kind (first, types->pdata[i])) {
      i++;
    } else {
      const char *member = get_member (g_ptr_array_remove_index (types, i));

      g_string_append_printf (members, "%s%s", members->len > 0 ? " " : "", member ? member : "");
    }
  }
  return g_string_free (members, FALSE);
}

static void
list_types (GPtrArray *types)
{
  while (types->len > 0) {
    const KlNodeType *type = types->pdata[0];
    g_autofree char *members = take_members (types);
    const gboolean is_family = strchr (members, ' ') != NULL;
    g_autofree char *name = is_family ? g_strconcat (kl_node_type_get_family (type), ".T", NULL)
                                      : g_strdup (kl_node_type_get_name (type));

    printf ("%-20s %s\n", name, kl_node_type_get_help (type));
    if (is_family)
      printf ("%-20s T: %s\n", "", members);
  }
}

static void
describe_port (const KlPortSpec *port)
{
  const KlValue *initial = kl_port_spec_get_default (port);
  g_autofree char *text = initial ? kl_value_to_string (initial, KL_NOTATION_SCENE) : g_strdup ("scene time");
  double minimum, maximum;

  printf ("  %-14s %-20s %s", kl_port_spec_get_name (port),
          kl_value_type_get_name (kl_port_spec_get_value_type (port)), kl_port_spec_get_help (port));
  if (kl_port_spec_get_range (port, &minimum, &maximum))
    printf (" (%g to %g)", minimum, maximum);
  if (!kl_port_spec_is_output (port))
    printf (" (default: %s)", text);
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
    printf ("\nKeys:\n  {at: TIME, value: %s}, with any of: in, out, easing, tcb, active\n",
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

  if (!cli_parse_options (arguments, "[TYPE]", "Lists the node types, or describes the ports of one.",
                          "Examples:\n  keyloom nodes\n  keyloom nodes track.vec3\n  keyloom nodes remap\n",
                          (const GOptionEntry[]){ G_OPTION_ENTRY_NULL }, &error))
    return cli_report (error);
  if (!(*arguments)[1])
    list_types (types);
  else if ((*arguments)[2])
    cli_fail_call (&error, "name one type");
  else if (!describe (types, (*arguments)[1], &error))
    g_prefix_error (&error, "keyloom nodes: ");
  return cli_report (error);
}
