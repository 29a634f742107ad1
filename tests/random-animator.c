/* The animator's tools, used at random. */
#include "random-graph.h"

static void
use_selection (GRand *random, KlGraph *graph, KlTrack *track)
{
  g_autoptr (KlSelection) selection = kl_selection_new (graph);
  g_autoptr (KlClipboard) clipboard = NULL;
  const double start = random_time (random), amount = random_time (random);

  kl_selection_add_range (selection, track, start - 2, start + 1, NULL);
  switch (random_below (random, 9)) {
  case 0:
    kl_selection_delete (selection, NULL);
    break;
  case 1:
    kl_selection_scale (selection, start, amount, NULL);
    break;
  case 2:
    kl_selection_set_handles (selection, KL_HANDLE_EASE, random_below (random, 5), NULL);
    break;
  case 3:
    kl_selection_set_snap (selection, TRUE, NULL);
    break;
  case 4:
    kl_selection_map_values (selection, 2, amount, NULL);
    break;
  case 5:
  case 6:
    if ((clipboard = kl_selection_copy (selection, NULL)))
      kl_selection_paste (selection, clipboard, NULL, amount, random_below (random, 3), NULL);
    break;
  default:
    kl_selection_move (selection, amount, NULL);
  }
}

void
use_key_tools (GRand *random, KlGraph *graph, KlTrack *track)
{
  const guint id = kl_track_get_key_id (track, random_below (random, kl_track_get_n_keys (track) + 1));
  g_autoptr (KlKey) key = kl_track_get_key (track, id);

  switch (key ? random_below (random, 10) : 0) {
  case 0:
    kl_track_insert_key (track, random_time (random), NULL);
    break;
  case 1:
    kl_track_ripple (track, random_time (random), random_time (random) - 2, NULL);
    break;
  case 2:
    kl_track_reduce (track, 0.5, g_rand_boolean (random), NULL);
    break;
  case 3:
  case 4:
    kl_track_set_key_between (track, id, random_below (random, 2), random_below (random, 4) > 0, NULL);
    break;
  case 5:
    kl_track_set_key_relative (track, id, random_below (random, 4) > 0, NULL);
    break;
  case 6:
    kl_key_set_pivot (key, (const float[]){ 1, (float) g_rand_double (random), 0 });
    kl_track_set_key (track, id, key, NULL);
    break;
  case 7:
    kl_track_set_key_space (track, id, random_port (random, graph).node, NULL);
    break;
  default:
    use_selection (random, graph, track);
  }
}

/* With auto-key, no state is left that a saved scene would lack. */
static void
key_value (GRand *random, KlGraph *graph, RandomPort port)
{
  g_autoptr (KlValue) value =
    random_value (random, kl_port_spec_get_value_type (kl_node_find_port (port.node, port.port, NULL)));
  KlTrack *track = kl_node_get_track (port.node, port.port);

  kl_graph_set_auto_key (graph, TRUE);
  kl_node_edit (port.node, port.port, value, NULL);
  if (track)
    g_assert_false (kl_track_has_state (track));
}

static void
use_character (GRand *random, KlGraph *graph, RandomPort port)
{
  KlNode *node = kl_graph_find_node (graph, "character", NULL);

  if (!node)
    kl_graph_add_node (graph, "character", "character", NULL);
  else if (g_rand_boolean (random))
    kl_character_add ((KlCharacter *) node, port.node, g_rand_boolean (random) ? port.port : NULL, NULL);
  else if (g_rand_boolean (random))
    kl_character_key ((KlCharacter *) node, NULL);
  else
    kl_character_ripple ((KlCharacter *) node, random_time (random), 0.5, NULL);
}

void
use_random_tool (GRand *random, KlGraph *graph)
{
  const RandomPort port = random_port (random, graph);
  KlNode *nodes[] = { port.node, random_port (random, graph).node };

  if (port.node && KL_IS_TRACK (port.node) && random_below (random, 3) > 0) {
    use_key_tools (random, graph, KL_TRACK (port.node));
    return;
  }
  switch (port.node ? random_below (random, 12) : 12) {
  case 0:
    kl_node_animate (port.node, port.port, NULL, NULL, NULL, NULL);
    break;
  case 1:
    kl_node_unanimate (port.node, port.port, NULL);
    break;
  case 2:
    kl_node_key (port.node, port.port, NULL);
    break;
  case 3:
    key_value (random, graph, port);
    break;
  case 4:
    kl_node_bake (port.node, port.port, 0, 2, 3, g_rand_boolean (random), NULL);
    break;
  case 5: {
    g_autoptr (GPtrArray) copies G_GNUC_UNUSED =
      kl_graph_duplicate (graph, nodes, G_N_ELEMENTS (nodes), NULL);
    break;
  }
  case 6:
    kl_node_set_parent (nodes[0], nodes[1], NULL);
    break;
  case 7:
  case 8:
    kl_node_switch_parent (nodes[0], random_below (random, 4) > 0 ? nodes[1] : NULL, random_time (random),
                           NULL);
    break;
  case 9:
    kl_node_add_parent (nodes[0], nodes[1], random_below (random, 3), NULL);
    break;
  case 10:
  case 11:
    use_character (random, graph, port);
    break;
  default:
    break;
  }
}
