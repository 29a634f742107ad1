#include "cli/cli.h"

#include <stdio.h>

static int
check_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KlGraph) graph = kl_graph_new_from_file (path, &error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free), nodes = NULL;
  g_autoptr (KlRequest) request = NULL;

  if (!graph)
    return cli_report (error);
  if (cli_report_problems (graph) > 0)
    return EXIT_BAD_INPUT;
  request = kl_request_new (kl_graph_get_instance (graph));
  if (!cli_request_results (graph, request, names, &error) || !kl_request_update (request, &error)) {
    cli_blame_file (&error, path);
    return cli_report (error);
  }
  if (cli_report_non_finite (graph, kl_graph_get_instance (graph), path, names) > 0)
    return EXIT_BAD_INPUT;
  nodes = kl_graph_list_nodes (graph);
  printf ("%s: %u %s, no faults\n", path, nodes->len, nodes->len == 1 ? "node" : "nodes");
  return 0;
}

int
cli_check (char ***arguments)
{
  g_auto (GStrv) paths = NULL;
  g_autoptr (GError) error = NULL;
  int status = 0;

  paths = cli_parse_paths (arguments, "FILE...",
                           "Loads each scene, computes it at time 0, and says what is wrong with it.",
                           "Example:\n  keyloom check shots/*.yaml\n", &error);
  if (!error && !paths)
    cli_fail_call (&error, "name a scene file");
  if (error || !paths)
    return cli_report (error);
  for (char **path = paths; *path; path++)
    status |= check_file (*path);
  return status;
}
