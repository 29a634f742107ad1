/* Random edits, undoing, frames and playing on one graph, whose memory must stay flat. With `-m slow`
 * there are a million rounds. */
#include "graph/gadget.h"
#include "random-graph.h"

#define N_NODES 60
#define N_PARTS 10

/* Buffers keep their largest size. One block lost in each round would be more than this. */
#define MOST_GROWTH 600000

/* Keys and channels gather on a node or a clip for as long as it lives, so each has its turn to go. */
static void
replace_oldest (GRand *random, KlGraph *graph, guint round)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph), clips = kl_graph_list_clips (graph);

  if (nodes->len < N_NODES)
    add_random_node (random, graph, NULL);
  else if (nodes->len > N_NODES || round % 16 == 0)
    kl_graph_remove_node (graph, nodes->pdata[0], NULL);
  if (clips->len > 0 && round % 256 == 0)
    kl_graph_remove_node (graph, clips->pdata[0], NULL);
}

static void
edit (GRand *random, KlGraph *graph, GObject *gadget)
{
  const RandomPort port = random_port (random, graph);

  switch (random_below (random, 16)) {
  case 0:
    kl_graph_undo (graph, NULL, NULL);
    break;
  case 1:
    kl_graph_redo (graph, NULL, NULL);
    break;
  case 2:
  case 3:
    edit_random_clip (random, graph);
    break;
  case 4:
    if (port.node)
      kl_node_bind (port.node, port.port, gadget, "double", NULL);
    break;
  default:
    make_random_edit (random, graph, NULL);
  }
}

/* Returns whether a value has been read. */
static gboolean
show_frame (GRand *random, KlGraph *graph, KlPlayer *player)
{
  const RandomPort port = random_port (random, graph);
  KlClip *clip = random_clip (random, graph);
  g_autoptr (KlPlayback) playback G_GNUC_UNUSED =
    clip && random_below (random, 8) == 0 ? kl_player_play (player, clip, random_below (random, 3), NULL)
                                          : NULL;
  g_autoptr (KlValue) value = NULL;

  kl_player_advance (player, 0.1, NULL);
  kl_graph_update (graph, random_time (random));
  value = port.node ? kl_node_read (port.node, port.port, NULL) : NULL;
  return value != NULL;
}

/* A large mesh may come and go, so each part of the run counts with its least memory. */
static void
test_soak (void)
{
  const guint n_rounds = g_test_slow () ? 1000000 : 30000;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (graph), NULL);
  g_autoptr (GObject) gadget = test_gadget_new ();
  gsize least[N_PARTS];
  guint n_read = 0;

  for (guint part = 0; part < N_PARTS; part++) {
    least[part] = G_MAXSIZE;
    for (guint round = 0; round < n_rounds / N_PARTS; round++) {
      replace_oldest (random, graph, round);
      edit (random, graph, gadget);
      n_read += show_frame (random, graph, player) != FALSE;
      if (round % 100 == 0)
        least[part] = MIN (least[part], count_bytes ());
    }
    g_test_message ("%zu bytes after %u rounds", least[part], n_rounds / N_PARTS * (part + 1));
  }
  g_assert_cmpuint (n_read, >, n_rounds / 2);
  g_assert_cmpuint (test_gadget_count_writes (gadget), >, 0);
  g_assert_cmpuint (least[N_PARTS - 1], <=, least[N_PARTS / 3] + MOST_GROWTH);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/soak/memory-stays-flat", test_soak);
  return g_test_run ();
}
