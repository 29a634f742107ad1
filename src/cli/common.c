#include "cli/cli.h"

#include <stdio.h>

/* Each trace may cross the whole graph. */
#define MOST_TRACED 10

gboolean
cli_parse_options (char ***arguments, const char *usage, const char *summary, const char *examples,
                   const GOptionEntry *entries, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (usage);

  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, examples);
  g_option_context_add_main_entries (context, entries, NULL);
  return g_option_context_parse_strv (context, arguments, error);
}

gboolean
cli_parse_both (char ***arguments, const char *usage, const char *summary, const char *examples,
                const GOptionEntry *own, const GOptionEntry *shared, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  for (; own->long_name; own++)
    g_array_append_vals (entries, own, 1);
  for (; shared->long_name; shared++)
    g_array_append_vals (entries, shared, 1);
  return cli_parse_options (arguments, usage, summary, examples, (const GOptionEntry *) entries->data, error);
}

GStrv
cli_parse_paths (char ***arguments, const char *usage, const char *summary, const char *examples,
                 GError **error)
{
  GStrv paths = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &paths }, G_OPTION_ENTRY_NULL
  };

  cli_parse_options (arguments, usage, summary, examples, entries, error);
  return paths;
}

KlGraph *
cli_load_only (char **paths, GError **error)
{
  if (paths && !paths[1])
    return kl_graph_new_from_file (paths[0], error);
  cli_fail_call (error, "name one scene or model");
  return NULL;
}

gboolean
cli_parse_display (const char *name, KlDisplay *display, GError **error)
{
  g_autoptr (KlValue) word = kl_value_new_string (name ? name : "full");
  g_autoptr (KlValue) value =
    kl_value_convert (word, kl_registry_find_value_type (kl_registry_get (), "display", NULL), error);

  if (!value)
    return cli_blame_call (error, "--display");
  *display = *(const KlDisplay *) kl_value_get_data (value);
  return TRUE;
}

gboolean
cli_blame_call (GError **error, const char *option)
{
  (*error)->domain = G_OPTION_ERROR;
  g_prefix_error (error, "%s: ", option);
  return FALSE;
}

gboolean
cli_fail_call (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
cli_blame_file (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path), *prefix = g_strconcat (name, ":", NULL);

  if (!g_str_has_prefix ((*error)->message, prefix))
    g_prefix_error (error, "%s ", prefix);
  return FALSE;
}

/* Messages quote the user's names, so they stay UTF-8 like the data. */
static void
print_message (const char *message)
{
  (void) fprintf (stderr, "%s\n", message);
}

int
cli_report (const GError *error)
{
  g_autofree char *message = NULL;

  if (!error)
    return 0;
  if (error->domain != G_OPTION_ERROR) {
    print_message (error->message);
    return EXIT_BAD_INPUT;
  }
  message = g_strdup_printf ("%s: %s\nSee '%s --help'.", g_get_prgname (), error->message, g_get_prgname ());
  print_message (message);
  return EXIT_BAD_CALL;
}

guint
cli_report_problems (KlGraph *graph)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);
  guint n_problems = 0;

  for (guint i = 0; i < nodes->len; i++)
    if (kl_node_get_problem (nodes->pdata[i])) {
      print_message (kl_node_get_problem (nodes->pdata[i]));
      n_problems++;
    }
  return n_problems;
}

guint
cli_report_non_finite (KlGraph *graph, KlInstance *instance, const char *path, const GPtrArray *names)
{
  guint n_found = 0;

  for (guint i = 0; i < names->len && n_found < MOST_TRACED; i++) {
    const char *port;
    KlNode *node = kl_graph_find_port (graph, names->pdata[i], &port, NULL),
           *origin = kl_instance_find_non_finite (instance, node, port);
    g_autofree char *place = NULL, *message = NULL;
    guint line, column;

    if (!origin)
      continue;
    place = kl_node_get_position (origin, &line, &column) ? g_strdup_printf (":%u:%u", line, column)
                                                          : g_strdup ("");
    print_message (message = g_strdup_printf (
                     "%s%s: at the time %g, '%s' makes a number that is not finite, which reaches %s", path,
                     place, kl_instance_get_time (instance), kl_node_get_name (origin),
                     (char *) names->pdata[i]));
    n_found++;
  }
  return n_found;
}

static gboolean
is_result (KlNode *node, const char *port)
{
  g_autoptr (GPtrArray) readers = kl_node_list_readers (node, port);

  /* A character lists ports, and neither reads nor gives a value. */
  for (guint i = 0; i < readers->len; i++)
    if (readers->pdata[i] != node && !KL_IS_CHARACTER (readers->pdata[i]))
      return FALSE;
  return kl_port_spec_is_output (kl_node_find_port (node, port, NULL)) && !KL_IS_CHARACTER (node);
}

gboolean
cli_request_results (KlGraph *graph, KlRequest *request, GPtrArray *names, GError **error)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);

  for (guint i = 0; i < nodes->len; i++) {
    KlNode *node = nodes->pdata[i];
    g_auto (GStrv) ports = kl_node_list_ports (node);

    for (char **port = ports; *port; port++) {
      if (!is_result (node, *port))
        continue;
      if (!kl_request_add (request, node, *port, error))
        return FALSE;
      g_ptr_array_add (names, g_strjoin (".", kl_node_get_name (node), *port, NULL));
    }
  }
  return TRUE;
}

KlClip *
cli_find_clip (KlGraph *graph, const char *name, GError **error)
{
  g_autoptr (GPtrArray) clips = kl_graph_list_clips (graph);
  guint64 index;

  if (clips->len > 0 && !kl_graph_find_clip (graph, name, NULL) &&
      g_ascii_string_to_unsigned (name, 10, 0, clips->len - 1, &index, NULL))
    return clips->pdata[index];
  return kl_graph_find_clip (graph, name, error);
}
