/* Says what is in a scene or a model, by the names that the other commands take. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static void
print_count (const char *before, guint n, const char *noun)
{
  printf ("%s%u %s%s", before, n, noun, n == 1 ? "" : "s");
}

static void
print_name (const char *name, const GPtrArray *nodes, glong *width)
{
  if (*width == 0)
    for (guint i = 0; i < nodes->len; i++)
      *width = MAX (*width, g_utf8_strlen (kl_node_get_name (nodes->pdata[i]), -1));
  printf ("%s%*s  ", name, (int) (*width - g_utf8_strlen (name, -1)), "");
}

static void
describe_morph (KlNode *node)
{
  g_auto (GStrv) names = kl_node_get_morph_names (node);
  g_autofree char *list = g_strjoinv (", ", names);
  gsize n = 0;

  g_free (kl_node_read_numbers (node, "weights", &n, NULL));
  print_count (", ", (guint) n, "weight");
  if (*names)
    printf (" (%s)", list);
}

static void
describe_node (KlNode *node)
{
  const char *type = kl_node_get_type_name (node);
  KlNode *parent = kl_node_get_source (node, "parent", NULL);

  printf ("%s", type);
  if (parent)
    printf (", in %s", kl_node_get_name (parent));
  if (kl_node_get_problem (node)) {
    printf (", which is unknown");
  } else if (KL_IS_TRACK (node)) {
    print_count (", ", kl_track_get_n_keys (KL_TRACK (node)), "key");
  } else if (g_str_equal (type, "morph")) {
    describe_morph (node);
  } else if (g_str_equal (type, "skeleton")) {
    g_autoptr (GPtrArray) joints = kl_node_list_joints (node);

    print_count (", ", joints->len, "joint");
  }
}

static void
describe_clip (KlClip *clip)
{
  g_autoptr (GPtrArray) channels = kl_clip_list_channels (clip);
  guint n_keys = 0, n_markers = 0;

  for (guint i = 0; i < channels->len; i++)
    n_keys += kl_track_get_n_keys (channels->pdata[i]);
  while (kl_clip_get_marker (clip, n_markers, NULL))
    n_markers++;
  printf ("%g s", kl_clip_get_duration (clip));
  print_count (", ", channels->len, "channel");
  print_count (", ", n_keys, "key");
  if (n_markers > 0)
    print_count (", ", n_markers, "marker");
}

static void
describe_graph (KlGraph *graph, const char *path)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph), clips = kl_graph_list_clips (graph);
  g_autofree char *rate = kl_rate_to_string (kl_graph_get_rate (graph));
  glong node_width = 0, clip_width = 0;

  printf ("%s", path);
  print_count (": ", nodes->len, "node");
  print_count (", ", clips->len, "clip");
  printf (", %s fps\n", rate);
  for (guint i = 0; i < nodes->len; i++) {
    printf ("%s  ", i == 0 ? "Nodes:\n" : "");
    print_name (kl_node_get_name (nodes->pdata[i]), nodes, &node_width);
    describe_node (nodes->pdata[i]);
    printf ("\n");
  }
  for (guint i = 0; i < clips->len; i++) {
    printf ("%s%4u  ", i == 0 ? "Clips:\n" : "", i);
    print_name (kl_node_get_name (clips->pdata[i]), clips, &clip_width);
    describe_clip (clips->pdata[i]);
    printf ("\n");
  }
}

int
cli_info (char ***arguments)
{
  g_auto (GStrv) paths = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (KlGraph) graph = NULL;

  paths = cli_parse_paths (arguments, "FILE", "Lists the nodes and clips of a scene or a model.",
                           "Example:\n  keyloom info fox.glb\n", &error);
  if (!error && (graph = cli_load_only (paths, &error)))
    describe_graph (graph, paths[0]);
  return cli_report (error);
}
