#include "play/stage.h"

/* `huge` is infinite from time 2 on, and `other` is always infinite. */
#define SOURCES \
  "t: {type: time}, huge: {type: time, scale: 1e308}," \
  "other: {type: time, driver: 1e308, scale: 9},"

static const char *
find_origin (KlGraph *graph, const char *path, double time)
{
  const char *port;
  KlNode *node = kl_graph_find_port (graph, path, &port, NULL), *origin;

  kl_graph_update (graph, time);
  origin = kl_instance_find_non_finite (kl_graph_get_instance (graph), node, port);
  return origin ? kl_node_get_name (origin) : NULL;
}

static void
test_origins (void)
{
  static const char *const cases[][3] = {
    { "n: {type: value.float, value: {from: huge.seconds}}", "n.value", "huge" },
    { "n: {type: add.float, a: {from: t.seconds}, b: {from: huge.seconds}}", "n.value", "huge" },
    { "n: {type: switch.float, condition: false, if-true: {from: other.seconds}, if-false: {from: huge.seconds}}",
      "n.value", "huge" },
    { "n: {type: choose.float, choice: b, a: {from: other.seconds}, b: {from: huge.seconds}}", "n.value",
      "huge" },
    { "n: {type: track.float, keys: [{at: 0, value: {from: huge.seconds}}]}", "n.value", "huge" },
    { "n: {type: sample-at.float, source: {from: t.seconds}, offset: 1}", "n.value", NULL },
    { "late: {type: time, scale: 1e306}, a: {type: sample-at.float, source: {from: late.seconds}, offset: 500},"
      "n: {type: sample-at.float, source: {from: a.value}, offset: -1}",
      "n.value", "late" },
    { "a: {type: transform, scale: [1e30, 1, 1]}, b: {type: transform, scale: [1e30, 1, 1], parent: {from: a.world}},"
      "n: {type: transform, parent: {from: b.world}}",
      "n.world", "b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *nodes = g_strconcat (SOURCES, cases[i][0], NULL);
    g_autoptr (KlGraph) graph = load_nodes (nodes);

    g_assert_cmpstr (find_origin (graph, "other.seconds", 3), ==, "other");
    g_assert_cmpstr (find_origin (graph, cases[i][1], 3), ==, cases[i][2]);
  }
}

static void
test_through_a_clip (void)
{
  g_autoptr (Stage) stage =
    stage_new (SOURCES "n: {type: value.float, value: {from: x.value}}", RAMP ("c", 0, 1, 9, ""));

  set_text (stage->graph, "x.value", "{from: huge.seconds}");
  stage_play (stage, "c", "weight", 0.5, NULL);
  g_assert_cmpstr (find_origin (stage->graph, "n.value", 3), ==, "huge");
  g_assert_null (find_origin (stage->graph, "n.value", 1));
}

/* A NaN is not equal to itself, and still is no change. */
static void
test_comes_to_rest (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "w: {type: time, scale: 1e308}, nan: {type: time, driver: {from: w.seconds}, scale: 0}, n: {type: time, driver: {from: nan.seconds}}");
  g_autoptr (KlValue) value = read_at (graph, "n.seconds", 2);
  g_autofree char *json = kl_value_to_string (value, KL_NOTATION_JSON);

  g_assert_true (isnan (kl_value_get_float (value)));
  g_assert_cmpstr (json, ==, "null");
  assert_ran (graph, "n.seconds", 2, "");
  set_text (graph, "nan.offset", "1");
  assert_ran (graph, "n.seconds", 2, "nan");
  assert_value (graph, "n.seconds", 1, "1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/non-finite/origins", test_origins);
  g_test_add_func ("/non-finite/through-a-clip", test_through_a_clip);
  g_test_add_func ("/non-finite/comes-to-rest", test_comes_to_rest);
  return g_test_run ();
}
