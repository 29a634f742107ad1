#include "support.h"

#define TURNED "[0,2,0,0, -2,0,0,0, 0,0,2,0, 1,2,3,1]"

static const char *const cases[][3] = {
  { "time, scale: 2, offset: 0.5, loop: 2", "seconds", "1.5" },
  { "time, offset: -3, loop: 2", "frame", "36" },
  { "time, driver: 0.3, loop: 0.1", "seconds", "0" },
  { "value.string, value: hello", "value", "hello" },
  { "add.float, a: 1, b: 2", "value", "3" },
  { "add.int, a: 1, b: -4", "value", "-3" },
  { "add.floats, a: [1, 2, 3], b: [1, 1]", "value", "[2, 3, 3]" },
  { "subtract.vec2, a: [1, 2], b: [3, 3]", "value", "[-2, -1]" },
  { "multiply.vec3, a: [1, 2, 3]", "value", "[1, 2, 3]" },
  { "multiply.floats, a: [2], b: [1, 2, 3]", "value", "[2, 4, 6]" },
  { "divide.vec2, a: [1, 1], b: [4, 0]", "value", "[0.25, 0]" },
  { "modulo.float, a: -1, b: 3", "value", "2" },
  { "modulo.float, a: -1e-17", "value", "0" },
  { "modulo.int, a: 136236448953248305, b: 1000", "value", "305" },
  { "subtract.int, a: 9007199254740993, b: 9007199254740992", "value", "1" },
  { "mix.floats, a: [2, 4], b: [4]", "value", "[3, 2]" },
  { "power.vec2, a: [2, -1], b: [3, 0.5]", "value", "[8, 0]" },
  { "minimum.vec2, a: [1, 5], b: [2, 2]", "value", "[1, 2]" },
  { "maximum.int, a: 1, b: 5", "value", "5" },
  { "negate.float, a: 2", "value", "-2" },
  { "absolute.float, a: -2", "value", "2" },
  { "floor.float, a: -1.5", "value", "-2" },
  { "square-root.vec2, a: [9, -1]", "value", "[3, 0]" },
  { "multiply-add.float, a: 2, b: 3, c: 4", "value", "10" },
  { "clamp.vec3, a: [-1, 0.5, 2]", "value", "[0, 0.5, 1]" },
  { "remap.float, a: 15, from-start: 10, from-end: 20, to-start: 1, to-end: -1", "value", "0" },
  { "remap.float, from-end: 0, to-start: 3", "value", "3" },
  { "mix.color, a: [0, 0, 0], b: [1, 0.5, 0], amount: 2", "value", "[2, 1, 0]" },
  { "mix.quat, b: {euler: [0, 0, 90]}, amount: 0.25", "value", "{euler: [0, 0, 22.5]}" },
  { "sin, degrees: 390", "value", "0.5" },
  { "cos, radians: 1", "value", "0.5403023" },
  { "tan, degrees: 45", "value", "1" },
  { "asin, a: 0.5", "degrees", "30" },
  { "acos, a: -2", "radians", "3.1415927" },
  { "atan, y: 1, x: -1", "degrees", "135" },
  { "compare.float, a: 1, b: 2", "value", "true" },
  { "compare.float, a: 1, b: 1.05, test: equal, tolerance: 0.1", "value", "true" },
  { "compare.int, a: 9007199254740993, b: 9007199254740992, test: greater", "value", "true" },
  { "compare.string, a: x, b: x, test: not-equal", "value", "false" },
  { "and, a: true", "value", "false" },
  { "or, b: true", "value", "true" },
  { "not", "value", "true" },
  { "switch.string, condition: true, if-true: a, if-false: b", "value", "a" },
  { "choose.int, choice: Two, one: 1, two: 2", "value", "2" },
  { "split.vec3, value: [1, 2, 3]", "z", "3" },
  { "split.color, value: '#00ff00'", "g", "1" },
  { "join.vec4, y: 2, w: 4", "value", "[0, 2, 0, 4]" },
  { "join.color, r: 1", "value", "[1, 0, 0, 1]" },
  { "length.vec2, a: [3, 4]", "value", "5" },
  { "normalize.vec2, a: [3, 4]", "value", "[0.6, 0.8]" },
  { "normalize.vec3", "value", "[0, 0, 0]" },
  { "scale.vec2, a: [1, 2], factor: 3", "value", "[3, 6]" },
  { "dot.vec2, a: [1, 2], b: [3, 4]", "value", "11" },
  { "cross.vec3, a: [1, 0, 0], b: [0, 2, 0]", "value", "[0, 0, 2]" },
  { "euler-to-quat, degrees: [90, 0, 90]", "value", "[0.5, 0.5, 0.5, 0.5]" },
  { "quat-to-euler, rotation: {euler: [10, 20, 30]}", "degrees", "[10, 20, 30]" },
  { "axis-angle, axis: [0, 3, 0], degrees: 420", "value", "[0, -0.5, 0, -0.8660254]" },
  { "multiply.quat, a: {euler: [0, 0, 90]}, b: {euler: [90, 0, 0]}", "value", "[0.5, 0.5, 0.5, 0.5]" },
  { "invert.quat, a: {euler: [30, 0, 0]}", "value", "{euler: [-30, 0, 0]}" },
  { "transform, position: [1, 2, 3], rotation: {euler: [0, 0, 90]}, scale: [2, 2, 2], parent: " TURNED,
    "local", TURNED },
  { "transform, position: [1, 0, 0], scale: [1, 3, 1], parent: " TURNED, "world",
    "[0,2,0,0, -6,0,0,0, 0,0,2,0, 1,4,3,1]" },
  { "transform, rotation: [0.5, 0.5, 0.5, 0.5], scale: [1, 2, 3]", "world",
    "[0,1,0,0, 0,0,2,0, 3,0,0,0, 0,0,0,1]" },
  { "multiply.matrix, a: " TURNED ", b: [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]", "value",
    "[0,2,0,0, -2,0,0,0, 0,0,2,0, 1,4,3,1]" },
  { "invert.matrix, a: " TURNED, "value", "[0,-0.5,0,0, 0.5,0,0,0, 0,0,0.5,0, -1,0.5,-1.5,1]" },
  { "invert.matrix, a: [0,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "invertible", "false" },
  { "transform-point, matrix: " TURNED ", point: [1, 0, 0]", "value", "[1, 4, 3]" },
  { "decompose, matrix: " TURNED, "rotation", "{euler: [0, 0, 90]}" },
  { "decompose, matrix: [1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1]", "scale", "[1, 1, -1]" },
  { "decompose, matrix: [0,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "rotation", "[0, 0, 0, 1]" },
  { "split.transform, value: {scale: [1, 2, 3]}", "scale", "[1, 2, 3]" },
  { "join.transform, position: [1, 2, 3]", "value", "{position: [1, 2, 3]}" },
  { "to-float.bool, a: true", "value", "1" },
  { "to-int.float, a: -2.6", "value", "-3" },
  { "to-bool.float, a: -0.1", "value", "true" },
  { "to-vec3.float, a: 2", "value", "[2, 2, 2]" },
  { "to-vec2.floats, a: [1, 2, 3]", "value", "[1, 2]" },
  { "to-vec4.vec2, a: [1, 2]", "value", "[1, 2, 0, 0]" },
  { "to-color.float, a: 0.5", "value", "[0.5, 0.5, 0.5, 1]" },
  { "to-quat.vec4, a: [0, 3, 0, 4]", "value", "[0, 0.6, 0, 0.8]" },
  { "to-floats.vec3, a: [1, 2, 3]", "value", "[1, 2, 3]" },
  { "to-string.vec2, a: [1, 0.5]", "value", "'[1, 0.5]'" },
  { "to-matrix.transform, a: {position: [1, 2, 3], rotation: {euler: [0, 0, 90]}, scale: [2, 2, 2]}", "value",
    TURNED },
  { "to-transform.matrix, a: " TURNED, "value",
    "{position: [1, 2, 3], rotation: {euler: [0, 0, 90]}, scale: [2, 2, 2]}" },
  { "sample-at.int, source: 4, time: 9", "value", "4" },
  { "tcb.float, bias: 1", "value", "{type: tcb, bias: 1}" },
};

static void
test_results (void)
{
  check_results (cases, G_N_ELEMENTS (cases));
}

static void
test_whole_turns_survive (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "spin: {type: track.vec3, interpolator: linear, keys: [{at: 0, value: [0, 0, 0]}, {at: 3, value: [0, 1080, 0]}]},"
    "q: {type: euler-to-quat, degrees: {from: spin.value}},"
    "back: {type: quat-to-euler, rotation: {from: q.value}, near: {from: spin.value}}");

  assert_near (graph, "q.value", 0.5, "[0, 1, 0, 0]");
  assert_near (graph, "q.value", 1, "[0, 0, 0, -1]");
  assert_near (graph, "back.degrees", 2.125, "[0, 765, 0]");
}

/* Every type is described, and a new node of it gives finite values. */
static void
test_every_type (void)
{
  g_autoptr (GPtrArray) types = kl_registry_list_node_types (kl_registry_get ());
  g_autoptr (KlGraph) graph = kl_graph_new ();

  g_assert_cmpuint (types->len, >, 200);
  for (guint i = 0; i < types->len; i++) {
    KlNode *node = kl_graph_add_node (graph, kl_node_type_get_name (types->pdata[i]), NULL, NULL);
    g_autoptr (GPtrArray) ports = kl_node_type_list_ports (types->pdata[i]);

    g_assert_true (g_str_has_suffix (kl_node_type_get_help (types->pdata[i]), "."));
    if (kl_node_find_port (node, "choice", NULL))
      g_assert_true (kl_node_add_port (node, "one", NULL) &&
                     kl_node_set_string (node, "choice", "one", NULL));
    if (kl_node_find_port (node, "name", NULL))
      g_assert_true (kl_node_set_from_text (node, "names", "[one]", NULL) &&
                     kl_node_set_string (node, "name", "one", NULL));
    if (kl_node_find_port (node, "mesh", NULL))
      g_assert_true (
        kl_node_set_from_text (node, "mesh", "{points: [[0, 0, 0]], triangles: [[0, 0, 0]]}", NULL));
    for (guint k = 0; k < ports->len; k++) {
      g_autoptr (KlValue) value = kl_node_read (node, kl_port_spec_get_name (ports->pdata[k]), NULL);
      g_autofree char *json = kl_value_to_string (value, KL_NOTATION_JSON);

      g_assert_cmpstr (kl_port_spec_get_help (ports->pdata[k]), !=, "");
      g_assert_true (!strstr (json, "null") || KL_IS_CHARACTER (node));
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/nodes/results", test_results);
  g_test_add_func ("/nodes/whole-turns-survive", test_whole_turns_survive);
  g_test_add_func ("/nodes/every-type", test_every_type);
  return g_test_run ();
}
