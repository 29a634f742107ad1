#include "cli/cli.h"
#include "cli/output.h"
#include "cli/times.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  char **rest, **at, **sets;
  char *range, *fps, *display_name, *format_name;
  gboolean trace;
  KlDisplay display;
  const CliFormat *format;
} Options;

static void
clear_options (Options *self)
{
  g_strfreev (self->rest);
  g_strfreev (self->at);
  g_strfreev (self->sets);
  g_free (self->range);
  g_free (self->fps);
  g_free (self->display_name);
  g_free (self->format_name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static gboolean
choose_format (Options *self, GError **error)
{
  static const CliFormat *const formats[] = { &cli_table_format, &cli_csv_format, &cli_jsonl_format,
                                              &cli_npy_format };

  for (guint i = 0; !self->format && i < G_N_ELEMENTS (formats); i++)
    if (!self->format_name || g_ascii_strcasecmp (self->format_name, formats[i]->name) == 0)
      self->format = formats[i];
  if (!self->format)
    return cli_fail_call (error, "there is no format '%s'; choose from: table, csv, jsonl, npy",
                          self->format_name);
  if (self->format == &cli_npy_format && self->trace)
    return cli_fail_call (error, "npy has no room for --trace");
  return self->format != &cli_npy_format || !isatty (STDOUT_FILENO) ||
         cli_fail_call (error, "npy is not text; send it to a file with > OUT.npy");
}

static gboolean
choose_display (Options *self, GError **error)
{
  g_autoptr (KlValue) word = kl_value_new_string (self->display_name ? self->display_name : "full");
  g_autoptr (KlValue) display =
    kl_value_convert (word, kl_registry_find_value_type (kl_registry_get (), "display", NULL), error);

  if (!display)
    return cli_blame_call (error, "--display");
  self->display = *(const KlDisplay *) kl_value_get_data (display);
  return TRUE;
}

/* Text options are taken as file names, so that no locale gets to convert them. */
static gboolean
parse_options (Options *self, char ***arguments, GError **error)
{
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->at,
      "Evaluate at these times, in this order: seconds, or frames such as 20f", "T[,T...]" },
    { "range", 0, 0, G_OPTION_ARG_FILENAME, &self->range, "Evaluate at each frame from A to B", "A:B" },
    { "fps", 0, 0, G_OPTION_ARG_FILENAME, &self->fps, "Sample the range at this rate, and not the scene's",
      "N" },
    { "display", 0, 0, G_OPTION_ARG_FILENAME, &self->display_name,
      "full (the default), linear or pop-through", "MODE" },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->sets,
      "Give a port a value, spelled as in a scene; may be repeated", "NODE.PORT=VALUE" },
    { "trace", 0, 0, G_OPTION_ARG_NONE, &self->trace, "Name the nodes that computed something for each line",
      NULL },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &self->format_name, "table (the default), csv, jsonl or npy",
      "FORMAT" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->rest, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (
    !cli_parse_options (
      arguments, "FILE [NODE.PORT...]",
      "Prints ports' values over time. With no port named, it prints every output that no other node reads.",
      "Examples:\n"
      "  keyloom eval scene.yaml cabin.position --range 0:2\n"
      "  keyloom eval scene.yaml --at 0,12f --display pop-through\n"
      "  keyloom eval scene.yaml --at 1 --set 'cabin.scale=[2, 2, 2]' --trace\n"
      "  keyloom eval scene.yaml --range 0:10 --fps 30000/1001 --format npy > bake.npy\n",
      entries, error))
    return FALSE;
  if (!self->rest)
    return cli_fail_call (error, "name a scene file");
  if (!self->at == !self->range)
    return cli_fail_call (error, "give either --at or --range");
  if (self->fps && !self->range)
    return cli_fail_call (error, "--fps goes with --range");
  for (char **set = self->sets; set && *set; set++)
    if (!strchr (*set, '='))
      return cli_fail_call (error, "--set takes NODE.PORT=VALUE, and not '%s'", *set);
  return choose_format (self, error) && choose_display (self, error);
}

/* Both a name and a value may hold an equals sign, so the first that ends a port's name counts. */
static KlNode *
split_assignment (KlGraph *graph, const char *assignment, const char **port, const char **text,
                  GError **error)
{
  g_autofree char *first = g_strndup (assignment, strcspn (assignment, "="));

  for (const char *sign = strchr (assignment, '='); sign; sign = strchr (sign + 1, '=')) {
    g_autofree char *path = g_strndup (assignment, (gsize) (sign - assignment));
    KlNode *node = kl_graph_find_port (graph, path, port, NULL);

    *text = sign + 1;
    if (node)
      return node;
  }
  return kl_graph_find_port (graph, first, port, error);
}

static gboolean
apply_assignment (KlGraph *graph, const char *assignment, GError **error)
{
  const char *port = NULL, *text = NULL;
  KlNode *node = split_assignment (graph, assignment, &port, &text, error);
  const KlPortSpec *spec = node ? kl_node_find_port (node, port, error) : NULL;
  g_autoptr (KlValue) value = NULL;

  if (!spec || !kl_port_spec_is_output (spec))
    return spec && kl_node_set_from_text (node, port, text, error);
  value = kl_value_parse (kl_port_spec_get_value_type (spec), text, kl_graph_get_rate (graph), error);
  return value && kl_instance_set_override (kl_graph_get_instance (graph), node, port, value, error);
}

static gboolean
request_ports (KlGraph *graph, char **paths, KlRequest *request, GPtrArray *names, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (!*paths)
    return cli_request_results (graph, request, names, error);
  for (; *paths; paths++) {
    const char *port;
    KlNode *node = kl_graph_find_port (graph, *paths, &port, error);

    if (node && !g_hash_table_add (seen, *paths))
      continue;
    if (!node || !kl_request_add (request, node, port, error))
      return FALSE;
    g_ptr_array_add (names, g_strdup (*paths));
  }
  return TRUE;
}

static gboolean
write_sample (KlInstance *instance, KlRequest *request, gboolean trace, CliOutput *output, GError **error)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_full (output->n_ports, (GDestroyNotify) kl_value_free);
  g_auto (GStrv) ran = trace ? kl_instance_take_trace (instance) : NULL;

  for (guint i = 0; i < output->n_ports; i++)
    g_ptr_array_add (values, kl_request_get_value (request, i));
  return cli_output_write (
    output, &(CliSample){ kl_instance_get_time (instance), (KlValue **) values->pdata, ran }, error);
}

static gboolean
play (KlGraph *graph, const Options *options, const CliTimes *times, GError **error)
{
  KlInstance *instance = kl_graph_get_instance (graph);
  g_autoptr (KlRequest) request = kl_request_new (instance);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_auto (CliOutput) output = { 0 };

  for (char **set = options->sets; set && *set; set++)
    if (!apply_assignment (graph, *set, error)) {
      g_prefix_error (error, "--set %s: ", *set);
      return FALSE;
    }
  if (!request_ports (graph, options->rest + 1, request, names, error))
    return FALSE;

  kl_instance_set_display (instance, options->display);
  kl_instance_set_tracing (instance, options->trace);
  cli_output_init (&output, options->format, names, times->n);
  for (guint64 i = 0; i < times->n && !ferror (stdout); i++) {
    kl_instance_set_time (instance, cli_times_get (times, i));
    if (!kl_request_update (request, error) ||
        !write_sample (instance, request, options->trace, &output, error))
      return FALSE;
  }
  return TRUE;
}

int
cli_eval (char ***arguments)
{
  g_auto (Options) options = { 0 };
  g_auto (CliTimes) times = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (KlGraph) graph = NULL;

  if (!parse_options (&options, arguments, &error) || !options.rest ||
      !(graph = kl_graph_new_from_file (options.rest[0], &error)))
    return cli_report (error);
  if (options.at
        ? !cli_times_parse_list (&times, options.at, kl_graph_get_rate (graph), &error)
        : !cli_times_parse_range (&times, options.range, options.fps, kl_graph_get_rate (graph), &error))
    return cli_report (error);
  if (!play (graph, &options, &times, &error)) {
    cli_blame_file (&error, options.rest[0]);
    return cli_report (error);
  }

  /* With no port named, a node of unknown type would have been among the results. */
  return cli_report_problems (graph) > 0 && !options.rest[1] ? EXIT_BAD_INPUT : 0;
}
