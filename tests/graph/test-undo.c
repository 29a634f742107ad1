#include "random-graph.h"

static void
keep_transaction (KlGraph *graph, KlTransaction *transaction, GPtrArray *stack)
{
  g_ptr_array_add (stack, kl_transaction_ref (transaction));
}

static void
make_random_transaction (GRand *random, KlGraph *graph, const char *const *types, guint depth)
{
  const guint64 revision = kl_graph_get_revision (graph);
  g_autofree char *before = save_text (graph);

  kl_graph_begin (graph, NULL);
  for (guint i = random_below (random, 5); i > 0; i--)
    if (depth < 2 && random_below (random, 6) == 0)
      make_random_transaction (random, graph, types, depth + 1);
    else
      make_random_edit (random, graph, types);
  if (random_below (random, 3) > 0) {
    kl_graph_commit (graph);
    return;
  }
  kl_graph_roll_back (graph);
  assert_saves_as (graph, before);
  g_assert_cmpuint (kl_graph_get_revision (graph), ==, revision);
}

/* Odd seeds go by a stack of the host's own. */
static guint
check_history (guint seed, const char *const *types)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free),
                        stack = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_transaction_unref);
  g_autoptr (KlGraph) built = kl_graph_new (), graph = NULL;

  for (guint i = 0; i < 10; i++)
    add_random_node (random, built, types);
  g_ptr_array_add (texts, save_text (built));
  graph = load_text (texts->pdata[0]);
  kl_graph_set_undo_limit (graph, seed % 2 ? 0 : 1000);
  g_signal_connect (graph, "committed", G_CALLBACK (keep_transaction), stack);
  for (guint i = 0; i < 80; i++) {
    const RandomPort port = random_port (random, graph);

    kl_graph_update (graph, random_time (random));
    kl_value_free (port.node ? kl_node_read (port.node, port.port, NULL) : NULL);
    make_random_transaction (random, graph, types, 0);
    if (stack->len == texts->len)
      g_ptr_array_add (texts, save_text (graph));
    assert_saves_as (graph, texts->pdata[stack->len]);
  }
  for (guint i = stack->len; i-- > 0;) {
    g_assert_true (kl_graph_undo (graph, seed % 2 ? stack->pdata[i] : NULL, NULL));
    assert_saves_as (graph, texts->pdata[i]);
  }
  g_assert_false (kl_graph_undo (graph, NULL, NULL));
  for (guint i = 0; i < stack->len; i++) {
    g_assert_true (kl_graph_redo (graph, seed % 2 ? stack->pdata[i] : NULL, NULL));
    assert_saves_as (graph, texts->pdata[i + 1]);
  }
  return stack->len;
}

static void
test_random_histories (void)
{
  static const char *const types[] = { "track.float", "track.float",  "track.transform",
                                       "track.vec3",  "track.floats", "transform",
                                       "transform",   "choose.float", NULL };
  const guint n_seeds = g_test_thorough () ? 600 : 16;
  guint n_transactions = 0;

  for (guint seed = 0; seed < n_seeds; seed++)
    n_transactions += check_history (seed, seed % 4 == 3 ? NULL : types);
  g_assert_cmpuint (n_transactions, >, 20 * n_seeds);
}

static void
test_stack (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("a: {type: value.float, value: 1}"), other = kl_graph_new ();
  g_autoptr (KlTransaction) first = NULL;
  g_autoptr (GError) error = NULL;
  const guint64 saved = kl_graph_get_revision (graph);

  g_assert_false (kl_graph_undo (graph, NULL, &error));
  assert_failed (&error, KL_ERROR_NOT_FOUND, "there is nothing to undo");
  kl_graph_begin (graph, "Drag");
  set_text (graph, "a.value", "2");
  set_text (graph, "a.value", "3");
  g_assert_false (kl_graph_undo (graph, NULL, &error));
  assert_failed (&error, KL_ERROR_INVALID, "cannot undo while a transaction is open");
  kl_graph_commit (graph);
  first = kl_transaction_ref (kl_graph_peek_undo (graph));
  g_assert_cmpstr (kl_transaction_get_label (first), ==, "Drag");

  set_text (graph, "a.value", "4");
  g_assert_null (kl_transaction_get_label (kl_graph_peek_undo (graph)));
  g_assert_false (kl_graph_undo (graph, first, &error));
  assert_failed (&error, KL_ERROR_INVALID, "that transaction is not the next to undo in this graph");
  g_assert_false (kl_graph_undo (other, first, NULL));
  g_assert_true (kl_graph_undo (graph, NULL, NULL) && kl_graph_undo (graph, first, NULL));
  assert_value (graph, "a.value", 0, "1");
  g_assert_cmpuint (kl_graph_get_revision (graph), ==, saved);

  /* Only an edit that stays takes redo away. */
  kl_graph_begin (graph, NULL);
  set_text (graph, "a.value", "9");
  kl_graph_roll_back (graph);
  set_text (graph, "a.value", "1");
  g_assert_true (kl_graph_peek_redo (graph) == first);
  set_text (graph, "a.value", "5");
  g_assert_null (kl_graph_peek_redo (graph));
}

static void
test_limit_lets_go (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("a: {type: time}, b: {type: value.float}");
  KlNode *node = NULL;

  g_set_weak_pointer (&node, node_of (graph, "a"));
  kl_graph_set_undo_limit (graph, 2);
  kl_graph_remove_node (graph, node, NULL);
  set_text (graph, "b.value", "1");
  g_assert_nonnull (node);
  set_text (graph, "b.value", "2");
  g_assert_null (node);
}

static void
echo (KlGraph *graph, const KlChange *change, gpointer data)
{
  if (change->kind == KL_CHANGE_NODE_ADDED)
    kl_node_set_note (change->node, "new", NULL);
}

static void
test_answers_join_the_transaction (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlNode) node = NULL;

  g_signal_connect (graph, "changed", G_CALLBACK (echo), NULL);
  node = g_object_ref (kl_graph_add_node (graph, "time", NULL, NULL));
  g_assert_true (kl_graph_undo (graph, NULL, NULL));
  g_assert_null (kl_node_get_graph (node));
  g_assert_true (kl_graph_redo (graph, NULL, NULL));
  g_assert_true (kl_node_get_graph (node) == graph);
  g_assert_cmpstr (kl_node_get_note (node), ==, "new");
}

static void
widen (KlGraph *graph, const KlChange *change, double *range)
{
  range[0] = fmin (range[0], change->start);
  range[1] = fmax (range[1], change->end);
}

static void
test_time_ranges (void)
{
  static const char *const types[] = { "track.float", NULL };
  guint n_bounded = 0;

  for (guint seed = 0; seed < 300; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (KlGraph) graph = load_nodes ("t: {type: track.float}");
    g_autoptr (KlNode) track = g_object_ref (node_of (graph, "t"));
    double range[2] = { INFINITY, -INFINITY }, before[100];

    for (guint i = 0; i < 16; i++) {
      g_autoptr (KlKey) key = random_key (random, kl_node_type_get_key_type (kl_node_get_node_type (track)),
                                          random_time (random), seed % 2);

      kl_track_add_key (KL_TRACK (track), key, NULL);
      kl_track_set_key_between (KL_TRACK (track), random_below (random, 60), i % 2, TRUE, NULL);
    }
    for (guint i = 0; i < G_N_ELEMENTS (before); i++)
      before[i] = float_at (graph, "t.value", i / 8.0 - 4);
    g_signal_connect (graph, "changed", G_CALLBACK (widen), range);
    make_random_edit (random, graph, types);
    n_bounded += isfinite (range[0]) && isfinite (range[1]);
    for (guint i = 0; i < G_N_ELEMENTS (before) && kl_node_get_graph (track); i++) {
      kl_graph_update (graph, i / 8.0 - 4);
      if (i / 8.0 - 4 < range[0] || i / 8.0 - 4 > range[1])
        g_assert_cmpfloat (kl_node_read_float (track, "value", NULL), ==, before[i]);
    }
  }
  g_assert_cmpuint (n_bounded, >, 30);
}

static void
test_time_range_of_one_key (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("t: {type: track.float, columns: {at: [0, 1, 2, 3, 4, 5, 6], value: [0, 1, 2, 3, 4, 5, 6]}}");
  double range[2] = { INFINITY, -INFINITY };

  g_signal_connect (graph, "changed", G_CALLBACK (widen), range);
  kl_node_rename (node_of (graph, "t"), "u", NULL);
  g_assert_cmpfloat (range[0], >, range[1]);
  kl_track_remove_key (track_of (graph, "u"), 4, NULL);
  kl_graph_undo (graph, NULL, NULL);
  g_assert_true (range[0] == 1 && range[1] == 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/undo/random-histories", test_random_histories);
  g_test_add_func ("/undo/stack", test_stack);
  g_test_add_func ("/undo/limit-lets-go", test_limit_lets_go);
  g_test_add_func ("/undo/answers-join-the-transaction", test_answers_join_the_transaction);
  g_test_add_func ("/undo/time-ranges", test_time_ranges);
  g_test_add_func ("/undo/time-range-of-one-key", test_time_range_of_one_key);
  return g_test_run ();
}
