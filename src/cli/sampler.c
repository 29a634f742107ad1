#include "sampler.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void
cli_sampler_clear (CliSampler *self)
{
  cli_output_clear (&self->output);
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_clear_object (&self->request);
  g_clear_object (&self->held);
  g_clear_object (&self->player);
  g_clear_object (&self->instance);
  if (self->is_fork)
    return;
  g_clear_object (&self->graph);
  g_strfreev (self->rest);
  g_strfreev (self->sets);
  g_free (self->fps);
  g_free (self->clip_name);
  g_free (self->display_name);
  g_free (self->format_name);
}

static gboolean
choose_format (CliSampler *self, GError **error)
{
  if (!self->format && !(self->format = cli_find_format (self->format_name ? self->format_name : "table")))
    return cli_fail_call (error, "there is no format '%s'; choose from: table, csv, jsonl, npy",
                          self->format_name);
  if (self->format == &cli_npy_format && self->trace)
    return cli_fail_call (error, "npy has no room for --trace");
  return self->format != &cli_npy_format || self->has_own_file || !isatty (STDOUT_FILENO) ||
         cli_fail_call (error, "npy is not text; send it to a file with > OUT.npy");
}

/* Text options are taken as file names, so that no locale gets to convert them. */
gboolean
cli_sampler_parse (CliSampler *self, char ***arguments, const char *summary, const char *examples,
                   const GOptionEntry *own, GError **error)
{
  const GOptionEntry shared[] = {
    { "fps", 0, 0, G_OPTION_ARG_FILENAME, &self->fps, "Sample at this rate, and not the scene's", "N" },
    { "display", 0, 0, G_OPTION_ARG_FILENAME, &self->display_name,
      "full (the default), linear or pop-through", "MODE" },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->sets,
      "Give a port a value, spelled as in a scene; may be repeated", "NODE.PORT=VALUE" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->rest, NULL, NULL },
    /* A command that has a format of its own has no options about the output, so its list ends here. */
    { self->format ? NULL : "trace", 0, 0, G_OPTION_ARG_NONE, &self->trace,
      "Name the nodes that computed something for each line", NULL },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &self->format_name, "table (the default), csv, jsonl or npy",
      "FORMAT" },
    G_OPTION_ENTRY_NULL,
  };

  if (!cli_parse_both (arguments, "FILE [NODE.PORT...]", summary, examples, own, shared, error))
    return FALSE;
  if (!self->rest)
    return cli_fail_call (error, "name a scene file");
  for (char **set = self->sets; set && *set; set++)
    if (!strchr (*set, '='))
      return cli_fail_call (error, "--set takes NODE.PORT=VALUE, and not '%s'", *set);
  return choose_format (self, error) && cli_parse_display (self->display_name, &self->display, error);
}

gboolean
cli_sampler_load (CliSampler *self, GError **error)
{
  self->graph = kl_graph_new_from_file (self->rest[0], error);
  self->instance = self->graph ? g_object_ref (kl_graph_get_instance (self->graph)) : NULL;
  return self->graph != NULL;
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
apply_assignment (KlGraph *graph, KlInstance *instance, const char *assignment, GError **error)
{
  const char *port = NULL, *text = NULL;
  KlNode *node = split_assignment (graph, assignment, &port, &text, error);
  const KlPortSpec *spec = node ? kl_node_find_port (node, port, error) : NULL;
  g_autoptr (KlValue) value = NULL;

  if (!spec || !kl_port_spec_is_output (spec))
    return spec && kl_node_set_from_text (node, port, text, error);
  value = kl_value_parse (kl_port_spec_get_value_type (spec), text, kl_graph_get_rate (graph), error);
  return value && kl_instance_set_override (instance, node, port, value, error);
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

gboolean
cli_sampler_start (CliSampler *self, guint64 n_samples, GError **error)
{
  for (char **set = self->sets; set && *set; set++)
    if (!apply_assignment (self->graph, self->instance, *set, error)) {
      g_prefix_error (error, "--set %s: ", *set);
      return FALSE;
    }
  self->request = kl_request_new (self->instance);
  self->names = g_ptr_array_new_with_free_func (g_free);
  if ((self->clip_name && !(self->clip = cli_find_clip (self->graph, self->clip_name, error))) ||
      !request_ports (self->graph, self->rest + 1, self->request, self->names, error))
    return FALSE;
  kl_instance_set_display (self->instance, self->display);
  kl_instance_set_tracing (self->instance, self->trace);
  cli_output_init (&self->output, self->format, self->names, n_samples);
  self->output.is_traced = self->trace;
  return TRUE;
}

gboolean
cli_sampler_fork (const CliSampler *self, CliSampler *fork, guint64 n_samples, GError **error)
{
  *fork = *self;
  fork->is_fork = TRUE;
  fork->instance = kl_graph_new_instance (self->graph);
  return cli_sampler_start (fork, n_samples, error);
}

gboolean
cli_sampler_hold_clip (CliSampler *self, GError **error)
{
  if (!self->clip)
    return TRUE;
  self->player = kl_player_new (self->instance, NULL);
  self->held = g_object_new (KL_TYPE_PLAYBACK, "clip", self->clip, "paused", TRUE, "layer", G_MAXINT, NULL);
  return kl_player_start (self->player, self->held, 0, error);
}

/* What runs again for this is no part of the next line. */
static void
explain (CliSampler *self)
{
  cli_report_non_finite (self->graph, self->instance, self->rest[0], self->names);
  g_strfreev (kl_instance_take_trace (self->instance));
}

gboolean
cli_sampler_write (CliSampler *self, double time, GError **error)
{
  g_autofree CliCell *cells = g_new (CliCell, self->names->len);
  const gconstpointer *data;
  g_auto (GStrv) ran = NULL;

  kl_instance_set_time (self->instance, time);
  if (self->held)
    kl_playback_seek (self->held, time);
  if (!kl_request_update (self->request, error))
    return FALSE;
  ran = self->trace ? kl_instance_take_trace (self->instance) : NULL;
  data = kl_request_get_data (self->request);
  for (guint i = 0; i < self->names->len; i++)
    cells[i] = (CliCell){ kl_request_get_value_type (self->request, i), data[i] };
  if (self->trace)
    explain (self);
  return cli_output_write (&self->output, &(CliSample){ time, cells, ran }, error);
}

int
cli_sampler_finish (CliSampler *self, GError *error)
{
  cli_output_clear (&self->output);
  if (error && self->graph && error->domain == KL_ERROR)
    cli_blame_file (&error, self->rest[0]);
  if (error || !self->graph)
    return cli_report (error);

  /* With no port named, a node of unknown type would have been among the results. */
  return cli_report_problems (self->graph) > 0 && !self->rest[1] ? EXIT_BAD_INPUT : 0;
}
