/* Prints the node graph as Graphviz dot. */
#include "cli/cli.h"
#include "draw/scene.h"

#include <stdio.h>

/* In a quoted label, dot still reads backslashes and HTML entities. */
static void
print_text (const char *text)
{
  for (; *text; text++)
    if (*text == '&')
      printf ("&amp;");
    else if (*text == '\n')
      printf ("\\n");
    else
      printf ("%s%c", *text == '"' || *text == '\\' ? "\\" : "", g_ascii_iscntrl (*text) ? ' ' : *text);
}

static void
print_graph (KlGraph *graph)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);
  g_autoptr (GArray) wires = draw_list_wires (graph);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);

  printf (
    "digraph {\n  rankdir=LR\n  node [shape=box, style=rounded, fontname=sans]\n  edge [fontname=sans, fontsize=10]\n");
  for (guint i = 0; i < nodes->len; i++) {
    g_hash_table_insert (ids, nodes->pdata[i], GUINT_TO_POINTER (i));
    printf ("  n%u [label=\"", i);
    print_text (kl_node_get_name (nodes->pdata[i]));
    printf ("\\n");
    print_text (kl_node_get_type_name (nodes->pdata[i]));
    printf ("\"]\n");
  }
  for (guint i = 0; i < wires->len; i++) {
    const DrawWire *wire = &g_array_index (wires, DrawWire, i);

    printf ("  n%u -> n%u [label=\"", GPOINTER_TO_UINT (g_hash_table_lookup (ids, wire->source)),
            GPOINTER_TO_UINT (g_hash_table_lookup (ids, wire->reader)));
    print_text (wire->source_port);
    printf (" → ");
    print_text (wire->port ? wire->port : "key");
    printf ("\"]\n");
  }
  printf ("}\n");
}

int
cli_graph (char ***arguments)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths =
    cli_parse_paths (arguments, "FILE", "Prints the node graph as Graphviz dot.",
                     "Example:\n  keyloom graph scene.yaml | dot -Tsvg > graph.svg\n", &error);
  g_autoptr (KlGraph) graph = error ? NULL : cli_load_only (paths, &error);

  if (graph)
    print_graph (graph);
  return cli_report (error);
}
