/* Any number of threads gives the same bits and the same errors. */
#include "play/stage.h"
#include "random-graph.h"

typedef GBytes *(*Run) (void);

static void
test_same_bits (gconstpointer data)
{
  const Run run = *(const Run *) data;
  g_autoptr (GBytes) alone = NULL, shared = NULL;

  kl_set_n_threads (1);
  alone = run ();
  kl_set_n_threads (4);
  shared = run ();
  g_assert_cmpuint (g_bytes_get_size (alone), >, 10000);
  g_assert_true (g_bytes_equal (alone, shared));
}

static void
append (GByteArray *all, GBytes *bytes)
{
  g_byte_array_append (all, g_bytes_get_data (bytes, NULL), (guint) g_bytes_get_size (bytes));
  g_bytes_unref (bytes);
}

/* Each hero has two requests, and a clip is edited on the way. */
static GBytes *
run_crowd (void)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func (g_object_unref),
                        requests = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (KlGraph) graph = load_example ("hero");
  GByteArray *all = g_byte_array_new ();

  for (guint i = 0; i < 1200; i++) {
    g_autoptr (KlInstance) instance =
      i % 2 ? g_object_ref (kl_player_get_instance (kept->pdata[i / 2])) : kl_graph_new_instance (graph);

    if (i % 2 == 0) {
      g_ptr_array_add (kept, kl_player_new (instance, NULL));
      g_object_unref (
        kl_player_play (kept->pdata[i / 2], clip_of (graph, i % 4 ? "run" : "attack"), 0, NULL));
    }
    g_ptr_array_add (requests, kl_request_new (instance));
    g_assert_true (
      kl_request_add (requests->pdata[i], node_of (graph, "skin"), i % 2 ? "worlds" : "skinning", NULL));
  }
  for (guint frame = 0; frame < 8; frame++) {
    if (frame == 4)
      set_text (graph, "hips.scale", "[2, 2, 2]");
    for (guint i = 0; i < kept->len; i++)
      g_assert_true (kl_player_advance (kept->pdata[i], 0.001 * i, NULL));
    g_assert_true (kl_request_update_all ((KlRequest **) requests->pdata, requests->len, NULL));
    for (guint i = 0; i < requests->len; i++)
      append (all, kl_request_get_bytes (requests->pdata[i]));
  }
  return g_byte_array_free_to_bytes (all);
}

static GBytes *
run_sampling (void)
{
  static const char *const types[] = { "track.float",  "track.vec3", "track.quat",
                                       "transform",    "add.float",  "sample-at.vec3",
                                       "switch.float", "track.bool", NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));

  for (guint i = 0; i < 300; i++)
    add_random_node (random, graph, types);
  while (kl_request_get_n_ports (request) < 600) {
    const RandomPort port = random_port (random, graph);

    if (kl_value_type_is_numeric (
          kl_port_spec_get_value_type (kl_node_find_port (port.node, port.port, NULL))))
      g_assert_true (kl_request_add (request, port.node, port.port, NULL));
  }
  return kl_request_sample (request, -1, 100, 700, NULL);
}

/* Some of the nodes fail in the third frame, and work again in the fourth. */
static GBytes *
run_large_graph (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: time}, faces: {type: track.string, keys: [{at: 0, value: a}, {at: 2, value: gone}, {at: 3, value: a}]}");
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  GByteArray *all = g_byte_array_new ();

  kl_graph_set_undo_limit (graph, 0);
  for (guint i = 0; i < 34000; i++) {
    KlNode *node = kl_graph_add_node (graph, "multiply.float", NULL, NULL);

    g_assert_true (kl_node_connect_port (node, "a", node_of (graph, "t"), "seconds", NULL) &&
                   kl_node_set_float (node, "b", i, NULL) && kl_request_add (request, node, "value", NULL));
    if (i % 100 == 0) {
      node = kl_graph_add_node (graph, "get-morph-weight", NULL, NULL);
      g_assert_true (kl_node_set_from_text (node, "names", "[a]", NULL) &&
                     kl_node_connect_port (node, "name", node_of (graph, "faces"), "value", NULL) &&
                     kl_request_add (request, node, "value", NULL));
    }
  }
  for (guint frame = 0; frame < 5; frame++) {
    g_autoptr (GError) error = NULL;

    kl_graph_update (graph, frame);
    g_assert_cmpint (kl_request_update (request, &error), ==, frame != 2);
    append (all,
            error ? g_bytes_new (error->message, strlen (error->message)) : kl_request_get_bytes (request));
  }
  return g_byte_array_free_to_bytes (all);
}

int
main (int argc, char **argv)
{
  static const Run runs[] = { run_crowd, run_sampling, run_large_graph };

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/threads/crowd", &runs[0], test_same_bits);
  g_test_add_data_func ("/threads/sampling", &runs[1], test_same_bits);
  g_test_add_data_func ("/threads/large-graph", &runs[2], test_same_bits);
  return g_test_run ();
}
