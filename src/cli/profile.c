/* Plays a scene twice: once for the time of a frame, and once for each node's share of it. */
#include "show.h"

#include <stdio.h>

#define N_SHOWN 10

typedef struct {
  const char *name;
  double seconds;
  guint n_nodes;
} Cost;

/* Gives the mean time of the frames after the first, which makes the plan. */
static gboolean
time_frames (CliShow *show, gboolean is_profiled, double *seconds, GError **error)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  CliSampler *sampler = &show->sampler;

  g_clear_pointer (&show->controllers, g_ptr_array_unref);
  g_clear_object (&show->player);
  if (!cli_show_start (show, error))
    return FALSE;
  for (guint64 i = 0; i < show->times.n; i++) {
    kl_instance_set_time (sampler->instance, cli_times_get (&show->times, i));
    if (!cli_show_advance (show, cli_times_get (&show->times, i), error) ||
        !kl_request_update (sampler->request, error))
      return FALSE;
    if (i == 0) {
      kl_instance_set_profiling (sampler->instance, is_profiled);
      g_timer_start (timer);
    }
  }
  *seconds = g_timer_elapsed (timer, NULL) / (double) (show->times.n - 1);
  return TRUE;
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  return (((const Cost *) a)->seconds < ((const Cost *) b)->seconds) -
         (((const Cost *) a)->seconds > ((const Cost *) b)->seconds);
}

static void
print_costs (const char *heading, GArray *costs, double total)
{
  g_array_sort (costs, compare_costs);
  printf ("\n%s\n", heading);
  for (guint i = 0; i < MIN (costs->len, N_SHOWN) && g_array_index (costs, Cost, i).seconds > 0; i++) {
    const Cost *cost = &g_array_index (costs, Cost, i);
    g_autofree char *name = cost->name ? cli_print_text (cost->name, KL_NOTATION_SCENE)
                                       : g_strdup ("(mixing clips, and copying ports)");

    printf ("  %5.1f%%  %s", 100 * cost->seconds / total, name);
    printf (cost->n_nodes > 1 ? " (%u nodes)\n" : "\n", cost->n_nodes);
  }
}

static void
add_to_type (GArray *types, const char *name, double seconds)
{
  guint i = 0;

  while (i < types->len && g_strcmp0 (g_array_index (types, Cost, i).name, name) != 0)
    i++;
  if (i == types->len)
    g_array_append_vals (types, &(Cost){ name }, 1);
  g_array_index (types, Cost, i).seconds += seconds;
  g_array_index (types, Cost, i).n_nodes += seconds > 0;
}

static void
report (const CliShow *show, double frame)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Cost)),
                     types = g_array_new (FALSE, FALSE, sizeof (Cost));
  g_autoptr (GPtrArray) all = kl_graph_list_nodes (show->sampler.graph);
  double total = kl_instance_get_cost (show->sampler.instance, NULL);

  add_to_type (types, NULL, total);
  for (guint i = 0; i < all->len; i++) {
    const Cost cost = { kl_node_get_name (all->pdata[i]),
                        kl_instance_get_cost (show->sampler.instance, all->pdata[i]) };

    g_array_append_val (nodes, cost);
    add_to_type (types, kl_node_get_type_name (all->pdata[i]), cost.seconds);
    total += cost.seconds;
  }
  printf ("A frame takes %.*f microseconds, the mean of %" G_GUINT64_FORMAT ".\n", frame < 1e-5 ? 2 : 0,
          frame * 1e6, show->times.n - 1);
  if (total > 0) {
    print_costs ("Node types, by their share of the computing:", types, total);
    print_costs ("Nodes:", nodes, total);
  }
}

int
cli_profile (char ***arguments)
{
  static const CliFormat silence = { "none" };
  g_auto (CliShow) show = { .sampler.format = &silence,
                            .sends = g_array_new (FALSE, FALSE, sizeof (CliSend)) };
  CliSampler *sampler = &show.sampler;
  g_autoptr (GError) error = NULL;
  g_autofree char *until = NULL;
  double frame, profiled;
  const GOptionEntry entries[] = {
    { "until", 0, 0, G_OPTION_ARG_FILENAME, &until, "Play from 0 to this time; the default is 5", "T" },
    { "clip", 0, 0, G_OPTION_ARG_FILENAME, &sampler->clip_name,
      "Play this clip once, in place of the controllers", "NAME|INDEX" },
    G_OPTION_ENTRY_NULL,
  };

  if (cli_sampler_parse (sampler, arguments,
                         "Gives the time of a frame, and the nodes and node types that cost the most.",
                         "Example:\n  keyloom profile scene.yaml --until 10\n", entries, &error) &&
      cli_sampler_load (sampler, &error) &&
      cli_times_parse_until (&show.times, until ? until : "5", sampler->fps,
                             kl_graph_get_rate (sampler->graph), &error) &&
      (show.times.n > 1 || cli_fail_call (&error, "a profile needs at least two frames")) &&
      cli_sampler_start (sampler, show.times.n, &error) && time_frames (&show, FALSE, &frame, &error) &&
      time_frames (&show, TRUE, &profiled, &error))
    report (&show, frame);
  return cli_sampler_finish (sampler, error);
}
