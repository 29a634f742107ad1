#include "exercise.h"

/* So that a large file does not use up the fuzzer's time. */
#define MOST_PORTS 300
#define MOST_PLAYED 4

static const double times[] = { 0, 0.4, 1.7, -3, 1e300 };

static void
describe_port (KlNode *node, const char *port, GString *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KlValue) value = kl_node_read (node, port, &error);
  g_autofree char *json = value ? kl_value_to_string (value, KL_NOTATION_JSON) : NULL;

  g_assert_true (!value != !error);
  if (json && strstr (json, "null"))
    kl_instance_find_non_finite (kl_graph_get_instance (kl_node_get_graph (node)), node, port);
  g_string_append_printf (text, "%s.%s=%s\n", kl_node_get_name (node), port, json ? json : "fails");
}

static void
describe_ports (KlGraph *graph, GString *text)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);

  for (guint i = 0, n_ports = 0; i < nodes->len && n_ports < MOST_PORTS; i++) {
    g_auto (GStrv) ports = kl_node_list_ports (nodes->pdata[i]);

    for (char **port = ports; *port && !kl_node_get_problem (nodes->pdata[i]); port++)
      if (kl_port_spec_is_output (kl_node_find_port (nodes->pdata[i], *port, NULL))) {
        describe_port (nodes->pdata[i], *port, text);
        n_ports++;
      }
  }
}

static char *
describe_times (KlGraph *graph)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (times); i++) {
    kl_graph_update (graph, times[i]);
    describe_ports (graph, text);
  }
  return g_string_free (text, FALSE);
}

static void
advance (KlGraph *graph, KlPlayer *player)
{
  g_autoptr (GString) text = g_string_new (NULL);

  kl_player_advance (player, 0.7, NULL);
  describe_ports (graph, text);
}

static void
run_script (KlGraph *graph, KlPlayer *player, const char *name)
{
  g_autoptr (KlController) controller = kl_controller_new (player, name, NULL);
  g_auto (GStrv) events = controller ? kl_controller_list_events (controller) : NULL;

  if (!controller || !kl_controller_start (controller, NULL))
    return;
  advance (graph, player);
  for (guint i = 0; events[i] && i < MOST_PLAYED; i++) {
    kl_controller_dispatch (controller, events[i], NULL, NULL);
    advance (graph, player);
  }
}

static void
play (KlGraph *graph)
{
  g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (graph), NULL);
  g_autoptr (GPtrArray) clips = kl_graph_list_clips (graph);
  g_auto (GStrv) scripts = kl_graph_list_scripts (graph);

  for (guint i = 0; i < MIN (clips->len, MOST_PLAYED); i++) {
    g_autoptr (KlPlayback) playback G_GNUC_UNUSED = kl_player_play (player, clips->pdata[i], 2, NULL);

    advance (graph, player);
  }
  for (guint i = 0; scripts[i] && i < MOST_PLAYED; i++)
    run_script (graph, player, scripts[i]);
}

static void
check_saved_scene (KlGraph *graph, const char *values, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL), *values_again = NULL;
  g_autoptr (KlGraph) saved = NULL;
  g_autoptr (GError) error = NULL;

  kl_graph_save (graph, path, &error);
  g_assert_no_error (error);
  saved = kl_graph_new_from_file (path, &error);
  g_assert_no_error (error);
  values_again = describe_times (saved);
  g_assert_cmpstr (values_again, ==, values);
}

/* Baking noise, or a clip of years, is refused only after millions of samples. */
static gboolean
make_export_quick (KlGraph *graph)
{
  g_autoptr (GPtrArray) clips = kl_graph_list_clips (graph);
  KlNode *settings = kl_graph_add_node (graph, "gltf-export", NULL, NULL);

  g_assert_true (kl_node_set_float (settings, "tolerance", 1e30, NULL) &&
                 kl_node_set_float (settings, "end", 1, NULL));
  for (guint i = 0; i < clips->len; i++)
    if (kl_clip_get_duration (clips->pdata[i]) > 1)
      g_assert_true (kl_node_set_float (clips->pdata[i], "duration", 1, NULL));
  return kl_rate_to_frame (kl_graph_get_rate (graph), 1) <= 120;
}

/* An export may be refused, but what is written must open. */
static void
check_export (KlGraph *graph, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "saved.glb", NULL);
  g_autoptr (KlGraph) saved = NULL;
  g_autoptr (GError) error = NULL;

  if (make_export_quick (graph) && kl_graph_save (graph, path, NULL))
    saved = kl_graph_new_from_file (path, &error);
  g_assert_no_error (error);
}

gboolean
exercise_file (const char *path, const char *scratch_folder)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KlGraph) graph = kl_graph_new_from_file (path, &error);
  g_autofree char *values = NULL;

  g_assert_true (!graph != !error);
  if (!graph)
    return FALSE;
  values = describe_times (graph);
  check_saved_scene (graph, values, scratch_folder, "saved.yaml");
  check_saved_scene (graph, values, scratch_folder, "saved.json");
  play (graph);
  check_export (graph, scratch_folder);
  return TRUE;
}
