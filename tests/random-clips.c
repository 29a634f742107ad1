/* Random edits of clips, strips and poses. */
#include "random-graph.h"

KlClip *
random_clip (GRand *random, KlGraph *graph)
{
  g_autoptr (GPtrArray) clips = kl_graph_list_clips (graph);

  return clips->len > 0 ? clips->pdata[random_below (random, clips->len)] : NULL;
}

static void
add_channels (GRand *random, KlGraph *graph, KlClip *clip)
{
  for (guint n = 1 + random_below (random, 12); clip && n > 0; n--) {
    const RandomPort port = random_port (random, graph);
    KlTrack *channel = port.node ? kl_clip_add_channel (clip, port.node, port.port, NULL) : NULL;

    if (channel)
      add_random_keys (random, KL_NODE (channel));
  }
}

static void
add_strip (GRand *random, KlGraph *graph, KlClip *clip)
{
  static const char *const settings[][2] = {
    { "start", "0.5" },    { "speed", "-2" },      { "repeat", "0" },      { "weight", "0.25" },
    { "layer", "1" },      { "fade-in", "1" },     { "additive", "true" }, { "fade-out", "1" },
    { "mask", "\"*1*\"" }, { "range-end", "1.5" },
  };
  KlNode *strip = kl_graph_add_node (graph, "strip", NULL, NULL);

  g_assert_true (kl_node_set_string (strip, "clip", kl_node_get_name (KL_NODE (clip)), NULL));
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (random_below (random, 4) == 0)
      g_assert_true (kl_node_set_from_text (strip, settings[i][0], settings[i][1], NULL));
}

static void
edit_channel (GRand *random, KlGraph *graph, KlClip *clip)
{
  g_autoptr (GPtrArray) channels = kl_clip_list_channels (clip);
  KlNode *channel = channels->len > 0 ? channels->pdata[random_below (random, channels->len)] : NULL;

  if (!channel)
    return;
  if (random_below (random, 4) == 0)
    g_assert_true (kl_graph_remove_node (graph, channel, NULL));
  else if (random_below (random, 8) == 0)
    g_assert_true (kl_node_set_bool (channel, "enabled", g_rand_boolean (random), NULL));
  else if (random_below (random, 8) == 0)
    kl_track_key_state (KL_TRACK (channel), NULL);
  else if (g_rand_boolean (random))
    use_key_tools (random, graph, KL_TRACK (channel));
  else
    edit_random_key (random, graph, channel);
}

void
edit_random_clip (GRand *random, KlGraph *graph)
{
  g_autofree char *name = g_strdup_printf ("%c", "aAbB1"[random_below (random, 5)]);
  const RandomPort port = random_port (random, graph);
  KlClip *clip = random_clip (random, graph);

  switch (clip ? random_below (random, 16) : 0) {
  case 0:
  case 1:
    add_channels (random, graph, kl_graph_add_clip (graph, name, NULL));
    break;
  case 2:
  case 3:
    add_channels (random, graph, clip);
    break;
  case 4:
  case 5:
    add_strip (random, graph, clip);
    break;
  case 6:
    g_assert_true (kl_graph_remove_node (graph, KL_NODE (clip), NULL));
    break;
  case 7:
    kl_node_rename (KL_NODE (clip), name, NULL);
    break;
  case 8:
    kl_clip_rebind (clip, graph, name, NULL, NULL);
    break;
  case 9:
    if (port.node)
      kl_node_expose_pose (port.node, port.port, NULL);
    break;
  case 10:
    g_assert_true (kl_clip_add_marker (clip, name, random_time (random), NULL));
    break;
  default:
    edit_channel (random, graph, clip);
  }
}
