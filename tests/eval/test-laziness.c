#include "support.h"

#define RIG \
  "clock: {type: time}, cube: {type: add.float, a: {from: clock.seconds}, b: 10}, car: {type: add.float, a: {from: clock.seconds}, b: 20}," \
  "lift: {type: track.float, keys: [{at: 0, value: 0}, {at: 2, value: 3}, {at: 4, value: 3}, {at: 5, value: 3}, {at: 7, value: 6}]}," \
  "left: {type: add.float, a: {from: lift.value}, b: 1}, right: {type: multiply.float, a: {from: lift.value}, b: 2}," \
  "join: {type: add.float, a: {from: left.value}, b: {from: right.value}},"

static void
test_demand_and_once (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);

  assert_ran (graph, "left.value", 1, "left lift");
  assert_ran (graph, "join.value", 1, "join right");
  assert_ran (graph, "join.value", 1, "");
  for (int i = -10000; i <= 7; i++)
    kl_node_set_float (node_of (graph, "right"), "b", i, NULL);
  assert_ran (graph, "left.value", 1, "");
  assert_ran (graph, "join.value", 1, "join right");
  assert_value (graph, "join.value", 1, "13");
}

static void
test_rewiring_spares_the_rest (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);

  assert_value (graph, "join.value", 1, "5.5");
  set_text (graph, "right.b", "{from: cube.value}");
  assert_ran (graph, "join.value", 1, "clock cube join right");
}

static void
test_cut_off (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    RIG
    "whole: {type: floor.float, a: {from: clock.seconds}}, after: {type: negate.float, a: {from: whole.value}},"
    "j: {type: join.vec2, x: {from: clock.seconds}}, s: {type: split.vec2, value: {from: j.value}},"
    "y: {type: negate.float, a: {from: s.y}}");

  assert_ran (graph, "after.value", 1.2, "after clock whole");
  assert_ran (graph, "after.value", 1.7, "clock whole");
  assert_ran (graph, "y.value", 1.7, "j s y");
  assert_ran (graph, "y.value", 2, "clock j s");
}

static void
test_nan_does_not_stay_dirty (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes (RIG "big: {type: multiply.float, a: {from: cube.value}, b: 1e308},"
                    "nan: {type: subtract.float, a: {from: big.value}, b: {from: big.value}}");

  g_assert_true (isnan (float_at (graph, "nan.value", 1)));
  assert_ran (graph, "nan.value", 1, "");
}

static void
test_holds (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    RIG "slow: {type: track.vec2, interpolator: linear, driver: {from: cube.value}, after: repeat,"
        "keys: [{at: 0, value: [0, 0]}, {at: 1, value: [1, 1]}, {at: 4, value: [1, 1]}]}");

  assert_ran (graph, "join.value", 3, "join left lift right");
  assert_ran (graph, "join.value", 4.9, "");
  assert_ran (graph, "join.value", 2, "");
  assert_ran (graph, "join.value", 8, "join left lift right");
  assert_ran (graph, "join.value", 1e6, "");

  /* On another driver, and in a later lap. */
  assert_ran (graph, "slow.value", 0, "clock cube slow");
  assert_ran (graph, "slow.value", 1.9, "clock cube");
  assert_value (graph, "slow.value", 2.5, "[0.5, 0.5]");
}

static void
test_branches (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    RIG
    "early: {type: track.bool, keys: [{at: 0, value: true}, {at: 1, value: false}]},"
    "pick: {type: switch.float, condition: {from: early.value}, if-true: {from: cube.value}, if-false: {from: car.value}},"
    "named: {type: choose.float, choice: car, cube: {from: cube.value}, car: {from: car.value}},"
    "shape: {type: track.float, default: {from: join.value}, keys: [{at: 0, value: {from: cube.value}}, {at: 1, value: {from: car.value}}]}");

  assert_ran (graph, "pick.value", 0.5, "clock cube early pick");
  assert_ran (graph, "pick.value", 1.5, "car clock early pick");
  assert_ran (graph, "named.value", 0.1, "car clock named");
  assert_ran (graph, "shape.value", 0.2, "car clock cube shape");
  kl_instance_set_display (kl_graph_get_instance (graph), KL_DISPLAY_POP_THROUGH);
  assert_ran (graph, "shape.value", 0.3, "clock cube shape");
  assert_ran (graph, "shape.value", 1.3, "car clock shape");
  assert_value (graph, "shape.value", 1.5, "21.5");
}

static void
test_hierarchy (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "hip: {type: transform}, knee: {type: transform, parent: {from: hip.world}, position: [0, 1, 0]},"
    "foot: {type: transform, parent: {from: knee.world}, position: [0, 1, 0]}, tail: {type: transform, parent: {from: hip.world}}");

  assert_ran (graph, "foot.world", 0, "foot hip knee");
  assert_ran (graph, "tail.world", 0, "tail");
  set_text (graph, "knee.scale", "[2, 2, 2]");
  assert_ran (graph, "tail.world", 0, "");
  assert_ran (graph, "knee.world", 0, "knee");
  assert_ran (graph, "foot.world", 0, "foot");
  assert_value (graph, "foot.world", 0, "[2,0,0,0, 0,2,0,0, 0,0,2,0, 0,3,0,1]");
}

static void
test_sample_at (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    RIG
    "lag: {type: sample-at.float, source: {from: cube.value}, offset: -1},"
    "lag2: {type: sample-at.float, source: {from: lag.value}, offset: -2}, fixed: {type: sample-at.float, source: {from: lift.value}, time: 1}");

  assert_value (graph, "lag2.value", 5, "12");
  assert_value (graph, "cube.value", 5, "15");
  set_text (graph, "cube.b", "100");
  assert_value (graph, "lag2.value", 5, "102");
  assert_value (graph, "fixed.value", 5, "1.5");
  set_text (graph, "cube.b", "7");
  assert_ran (graph, "fixed.value", 6, "");
  kl_instance_set_display (kl_graph_get_instance (graph), KL_DISPLAY_POP_THROUGH);
  assert_value (graph, "fixed.value", 6, "0");
}

typedef struct {
  const char *type, *input, *output;
  guint length;
  gboolean is_built_backwards;
  const char *first, *last;
} Chain;

static KlNode *
build_chain (KlGraph *graph, const Chain *chain)
{
  g_autofree KlNode **nodes = g_new (KlNode *, chain->length);

  for (guint i = 0; i < chain->length; i++)
    nodes[i] = kl_graph_add_node (graph, chain->type,
                                  i == 0                   ? "first"
                                  : i + 1 == chain->length ? "last"
                                                           : NULL,
                                  NULL);
  for (guint k = 1; k < chain->length; k++) {
    guint i = chain->is_built_backwards ? chain->length - k : k;

    g_assert_true (kl_node_connect_port (nodes[i], chain->input, nodes[i - 1], chain->output, NULL));
  }
  return node_of (graph, "last");
}

static void
test_long_chain (gconstpointer data)
{
  const Chain *chain = data;
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autofree char *input = g_strconcat ("first.", chain->input, NULL),
                  *output = g_strconcat ("last.", chain->output, NULL);
  KlNode *last = build_chain (graph, chain);
  GError *error = NULL;

  kl_value_free (read_at (graph, output, 0));
  set_text (graph, input, chain->first);
  assert_value (graph, output, 0, chain->last);
  kl_node_connect_port (node_of (graph, "first"), chain->input, last, chain->output, &error);
  assert_failed (&error, KL_ERROR_CYCLE, "*first.* -> ... -> last.*");
}

static void
test_sampling_depth_is_limited (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  GError *error = NULL;

  g_assert_null (kl_node_read (build_chain (graph, &(Chain){ "sample-at.float", "source", "value", 300 }),
                               "value", &error));
  assert_failed (&error, KL_ERROR_COMPUTE, "*more than 256 nodes in a row*");
}

int
main (int argc, char **argv)
{
  static const Chain million = { "negate.float", "a", "value", 1000000, FALSE, "3", "3" };
  static const Chain switches = { "switch.int", "if-false", "value", 100000, TRUE, "3", "3" };
  static const Chain inputs = { "value.string", "value", "value", 100000, TRUE, "far", "far" };
  static const Chain joints = { "transform",
                                "parent",
                                "world",
                                100000,
                                FALSE,
                                "[2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,7,1]",
                                "[2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,7,1]" };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/laziness/demand-and-once", test_demand_and_once);
  g_test_add_func ("/laziness/rewiring-spares-the-rest", test_rewiring_spares_the_rest);
  g_test_add_func ("/laziness/cut-off", test_cut_off);
  g_test_add_func ("/laziness/nan-does-not-stay-dirty", test_nan_does_not_stay_dirty);
  g_test_add_func ("/laziness/holds", test_holds);
  g_test_add_func ("/laziness/branches", test_branches);
  g_test_add_func ("/laziness/hierarchy", test_hierarchy);
  g_test_add_func ("/laziness/sample-at", test_sample_at);
  g_test_add_func ("/laziness/sampling-depth-is-limited", test_sampling_depth_is_limited);
  g_test_add_data_func ("/laziness/chain/million", &million, test_long_chain);
  g_test_add_data_func ("/laziness/chain/switches", &switches, test_long_chain);
  g_test_add_data_func ("/laziness/chain/inputs", &inputs, test_long_chain);
  g_test_add_data_func ("/laziness/chain/joints", &joints, test_long_chain);
  return g_test_run ();
}
