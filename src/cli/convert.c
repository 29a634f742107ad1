#include "cli/cli.h"

#include <string.h>

/* Any other extension would quietly get a scene, as `model.fbx` should not. */
static gboolean
check_extension (const char *path, GError **error)
{
  g_auto (GStrv) known = kl_registry_list_extensions (kl_registry_get ());
  g_autofree char *choices = g_strjoinv (", ", known), *name = g_filename_display_name (path);
  const char *extension = strrchr (path, '.');

  for (char **each = known; extension && *each; each++)
    if (g_ascii_strcasecmp (*each, extension) == 0)
      return TRUE;
  return cli_fail_call (error, "'%s' must end in one of: %s", name, choices);
}

int
cli_convert (char ***arguments)
{
  g_auto (GStrv) paths = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (KlGraph) graph = NULL;

  paths = cli_parse_paths (
    arguments, "IN OUT", "Loads a scene or a model, and saves it in the format that OUT's extension names.",
    "Examples:\n  keyloom convert fox.glb fox.yaml\n  keyloom convert scene.yaml scene.glb\n", &error);
  if (error)
    return cli_report (error);
  if (!paths || g_strv_length (paths) != 2) {
    cli_fail_call (&error, "name the file to read and the file to write");
  } else if (check_extension (paths[1], &error) && (graph = kl_graph_new_from_file (paths[0], &error))) {
    cli_report_problems (graph);
    kl_graph_save (graph, paths[1], &error);
  }
  return cli_report (error);
}
