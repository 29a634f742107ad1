/* The manual's pages on node types, in Markdown. */
#include "cli/nodes.h"

#include <stdio.h>

/* Each keeps its meaning in a table or a heading. */
static void
print_text (const char *text)
{
  for (; *text; text++)
    printf ("%s%c", strchr ("|*_<[`\\", *text) ? "\\" : "", *text);
}

static const KlPortSpec *
get_port (const KlNodeType *type, guint index)
{
  g_autoptr (GPtrArray) ports = kl_node_type_list_ports (type);

  return index < ports->len    ? ports->pdata[index]
         : index == ports->len ? kl_node_type_get_added_ports (type)
                               : NULL;
}

static const char *
name_value_type (const KlNodeType *type, guint index)
{
  return kl_value_type_get_name (kl_port_spec_get_value_type (get_port (type, index)));
}

/* A type that differs between the members is the member's own. */
static void
print_value_type (const GPtrArray *members, guint index)
{
  const char *name = name_value_type (members->pdata[0], index), *dot = strchr (name, '.');

  if (g_str_equal (name, name_value_type (members->pdata[members->len - 1], index)))
    printf ("`%s`", name);
  else
    printf ("`%.*sT`", dot ? (int) (dot + 1 - name) : 0, name);
}

static void
print_port (const GPtrArray *members, guint index)
{
  const KlPortSpec *port = get_port (members->pdata[0], index);
  g_autofree char *initial = cli_describe_default (port), *range = cli_describe_range (port);

  printf ("| `%s` | ", kl_port_spec_get_name (port));
  print_value_type (members, index);
  printf (" | ");
  print_text (initial ? initial : "output");
  printf (" | ");
  print_text (kl_port_spec_get_help (port));
  printf ("%s |\n", range);
}

void
cli_print_node_pages (GPtrArray *types)
{
  while (types->len > 0) {
    g_autoptr (GPtrArray) members = cli_take_members (types);
    g_autofree char *name = cli_name_members (members), *value_types = cli_list_members (members);

    printf ("\n### `%s`\n\n", name);
    print_text (kl_node_type_get_help (members->pdata[0]));
    if (members->len > 1)
      printf ("\n\n`T`: %s", value_types);
    printf ("\n\n| Port | Type | Default | Meaning |\n|---|---|---|---|\n");
    for (guint i = 0; get_port (members->pdata[0], i); i++)
      print_port (members, i);
  }
}
