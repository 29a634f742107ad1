#include "points.h"

#define TILTED "{euler: [10, 20, 30]}"
#define FLAT "[1,0,0,0, 0,0,0,0, 0,0,1,0, 0,0,0,1]"
#define ARM "two-bone-ik, middle-position: [1, 0, 0], end-position: [1, 0, 0]"

/* A parent that can be given any rotation and scale. */
#define BODY "spin: {type: euler-to-quat}, body: {type: transform, rotation: {from: spin.value}},"

static const char *const cases[][3] = {
  { "sine-wave, frequency: 0.5, amplitude: 2, offset: 1", "value", "3" },
  { "sine-wave, driver: -0.125", "value", "-0.70710678" },
  { "sine-wave, phase: 0.25", "value", "-1" },
  { "sine-wave, driver: 1e300, frequency: 1e300", "value", "0" },
  { "triangle-wave, driver: 0.125", "value", "0.5" },
  { "triangle-wave, driver: -0.3", "value", "-0.8" },
  { "sawtooth-wave, driver: 3.25", "value", "0.5" },
  { "sawtooth-wave", "value", "-1" },
  { "sawtooth-wave, driver: 1e17", "value", "0" },
  { "square-wave, driver: 0", "value", "1" },
  { "square-wave", "value", "-1" },
  { "square-wave, duty: 0.75", "value", "1" },
  { "square-wave, driver: 0.29, frequency: 100", "value", "1" },
  { "square-wave, driver: 0, duty: 0", "value", "-1" },
  { "square-wave, driver: -0.01, duty: 1", "value", "1" },
  { "shake.vec2, base: [1, 2], amplitude: [0, 0]", "value", "[1, 2]" },
  { "shake.float, base: 3, driver: 1e300, frequency: 1e300", "value", "3" },
  { "shake.transform, base: {scale: [1, 2, 3], rotation: " TILTED
    "}, amplitude: [0, 0, 0], degrees: [0, 0, 0]",
    "value", "{scale: [1, 2, 3], rotation: " TILTED "}" },
  { "look-at, position: [1, 1, 1], target: [5, 1, 1]", "value", "{euler: [0, 90, 0]}" },
  { "look-at, target: [1, 0, 0], weight: 0.5, rotation: {euler: [0, 30, 0]}", "value",
    "{euler: [0, 60, 0]}" },
  { "look-at, target: [0, 3, 0]", "value", "{euler: [-90, 0, 0]}" },
  { "look-at, target: [0, 0, 1], up: [1, 0, 0]", "value", "{euler: [0, 0, -90]}" },
  { "look-at, target: [1, 0, 0], up-axis: [0, 0, 2]", "value", "{euler: [0, 90, 0]}" },
  { "look-at, target: [1, 0, 0], up: [0, 0, 0], up-axis: [0, 0, 0]", "value", "{euler: [0, 90, 0]}" },
  { "look-at, position: [1, 2, 3], target: [1, 2, 3], rotation: " TILTED, "value", TILTED },
  { "look-at, target: [1, 0, 0], forward-axis: [0, 0, 0], rotation: " TILTED, "value", TILTED },
  { "look-at, target: [1, 0, 0], parent: " FLAT ", rotation: " TILTED, "value", TILTED },
  { ARM ", target: [1, 0, 0], pole: [0, 5, 0]", "root", "{euler: [0, 0, 60]}" },
  { ARM ", target: [1, 0, 0], pole: [0, 5, 0]", "middle", "{euler: [0, 0, -120]}" },
  { ARM ", target: [1, 0, 0], pole: [0, 5, 0], weight: 0.5", "middle", "{euler: [0, 0, -60]}" },
  { ARM ", target: [1, 0, 0], pole: [0, 5, 0], weight: 0.5", "reached", "false" },
  { ARM ", target: [1, 0, 0], pole: [0, 5, 0], pole-weight: 0, middle-rotation: {euler: [0, 0, 9]}", "root",
    "{euler: [0, 0, -60]}" },
  { ARM ", target: [0, 9, 0]", "root", "{euler: [0, 0, 90]}" },
  { ARM ", target: [0, 9, 0], middle-rotation: {euler: [0, 40, 0]}", "middle", "[0, 0, 0, 1]" },
  { ARM ", target: [0, 9, 0]", "reached", "false" },
  { ARM ", target: [-2, 0, 0]", "reached", "true" },
  { ARM, "reached", "true" },
  { ARM ", target: [0, 1, 1], middle-rotation: [0, 0, 1, 0]", "reached", "true" },
  { ARM ", target: [0, 1, 0], root-rotation: " TILTED ", parent: " FLAT, "root", TILTED },
  { "two-bone-ik, end-position: [1, 0, 0], target: [0, 1, 0]", "root", "{euler: [0, 0, 90]}" },
  { "two-bone-ik, middle-position: [1, 0, 0], target: [0, 1, 0]", "reached", "true" },
  { "two-bone-ik, target: [0, 1, 0], root-rotation: " TILTED, "root", TILTED },
};

static void
test_results (void)
{
  check_results (cases, G_N_ELEMENTS (cases));
}

static void
test_shake_is_bounded_and_smooth (void)
{
  static const double starts[] = { -2, 1e9, -1e15, 0x1p62, -1e300 };
  g_autoptr (KlGraph) graph =
    load_nodes ("n: {type: shake.float, base: 10, amplitude: 2, frequency: 5, octaves: 3}");
  double low = 10, high = 10;

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    for (guint step = 0; step < 4000; step++) {
      const double time = starts[i] + step * 0.005, value = float_at (graph, "n.value", time);

      g_assert_cmpfloat (fabs (value - 10), <=, 2);
      /* An octave's slope is at most 1.5 times its frequency, and these three average 5 · 3 / 1.75. */
      if (fabs (time) < 1e10)
        g_assert_cmpfloat_with_epsilon (float_at (graph, "n.value", time + 0.001), value,
                                        2 * 1.5 * 8.6 * 0.001);
      low = fmin (low, value);
      high = fmax (high, value);
    }
  g_assert_cmpfloat (low, <, 9);
  g_assert_cmpfloat (high, >, 11);
}

/* Saved scenes rely on these bits, on every platform. */
static void
test_shake_keeps_its_bits (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("n: {type: shake.float, seed: 7, octaves: 2}");

  assert_value (graph, "n.value", 0.25, "-0.6219348871622373");
  assert_value (graph, "n.value", -1000.75, "0.08355930346459207");
  assert_value (graph, "n.value", 0.25, "-0.6219348871622373");
  set_text (graph, "n.seed", "8");
  assert_value (graph, "n.value", 0.25, "0.11073472352719438");
}

static void
test_shake_turns_about_own_axes (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "q: {type: shake.quat, base: " TILTED ", degrees: [20, 0, 0]}, v: {type: shake.vec3},"
    "angles: {type: quat-to-euler, rotation: {from: q.value}}, parts: {type: split.transform, value: {from: t.value}},"
    "t: {type: shake.transform, base: {rotation: " TILTED "}, degrees: [20, 0, 0]}");
  double widest = 0;

  for (guint time = 0; time < 200; time++) {
    const Point angles = point_at (graph, "angles.degrees", time, 0),
                moved = point_at (graph, "v.value", time, 0);

    assert_close (angles, ((Point){ angles.x, 20, 30 }), 1e-4);
    widest = fmax (widest, fabs (angles.x - 10));
    g_assert_true (moved.x != moved.y && moved.y != moved.z);
    assert_close (point_at (graph, "parts.position", time, 0), moved, 0);
    assert_close (point_at (graph, "parts.rotation", time, 0), point_at (graph, "q.value", time, 0), 0);
  }
  g_assert_true (widest > 12 && widest <= 20);
}

/* On both sides of every edge, a wave that holds agrees with one that is computed anew. */
static void
test_square_holds (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint round = 0; round < 30; round++) {
    const double frequency = g_rand_double_range (random, -9, 9);
    g_autoptr (KlGraph) graph =
      load_nodes ("held: {type: square-wave, duty: 0.3, phase: 0.1},"
                  "anew: {type: square-wave, duty: 0.3, phase: 0.1, frequency: {from: held.frequency}}");
    g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
    double time = -1;

    kl_node_set_float (node_of (graph, "held"), "frequency", frequency, NULL);
    g_assert_true (kl_request_add (request, node_of (graph, "held"), "value", NULL));
    for (guint edge = 0; edge < 10; edge++) {
      const double level = float_at (graph, "held.value", time);

      g_assert_true (kl_request_update (request, NULL));
      time = kl_request_find_hold (request);
      assert_ran (graph, "held.value", nextafter (time, -INFINITY), "");
      kl_node_set_float (node_of (graph, "anew"), "driver", nextafter (time, -INFINITY), NULL);
      g_assert_cmpfloat (float_at (graph, "anew.value", time), ==, level);
      g_assert_cmpfloat (float_at (graph, "held.value", time), ==, -level);
    }
  }
}

/* Mirrors come with half of the scales. */
static void
scatter_body (GRand *random, KlGraph *graph)
{
  double scale[3];

  for (guint i = 0; i < 3; i++)
    scale[i] = g_rand_double_range (random, 0.5, 2) * (g_rand_boolean (random) ? 1 : -1);
  kl_node_set_numbers (node_of (graph, "body"), "scale", scale, 3, NULL);
  scatter (random, graph, "spin.degrees", 180);
  scatter (random, graph, "body.position", 1);
}

static void
test_look_at_under_any_parent (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (KlGraph) graph = load_nodes (
    BODY "n: {type: look-at, parent: {from: body.world}, position: {from: head.position}},"
         "head: {type: transform, parent: {from: body.world}, rotation: {from: n.value}},"
         "nose: {type: transform-point, matrix: {from: head.world}, point: {from: n.forward-axis}},"
         "hat: {type: transform-point, matrix: {from: head.world}, point: {from: n.up-axis}}");

  set_text (graph, "n.target", "[0, 0, -1]");
  assert_near (graph, "head.world", 0, "[-1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1]");
  for (guint round = 0; round < 300; round++) {
    const Point target = scatter (random, graph, "n.target", 9), up = scatter (random, graph, "n.up", 1);
    Point eye, way;

    scatter_body (random, graph);
    scatter (random, graph, "head.position", 1);
    scatter (random, graph, "n.forward-axis", 3);
    scatter (random, graph, "n.up-axis", 3);
    eye = point_at (graph, "head.world", 0, 12);
    way = unit (minus (target, eye));
    assert_close (unit (minus (point_at (graph, "nose.value", 0, 0), eye)), way, 1e-5);
    assert_close (beside (minus (point_at (graph, "hat.value", 0, 0), eye), way), beside (up, way), 1e-4);
  }
}

static void
test_ik_under_any_parent (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (KlGraph) graph = load_nodes (
    BODY
    "first: {type: euler-to-quat}, second: {type: euler-to-quat},"
    "goal: {type: transform-point, matrix: {from: body.world}},"
    "n: {type: two-bone-ik, parent: {from: body.world}, root-rotation: {from: first.value},"
    "    middle-rotation: {from: second.value}, target: {from: goal.value}},"
    "a: {type: transform, parent: {from: body.world}, position: {from: n.root-position}, rotation: {from: n.root}},"
    "b: {type: transform, parent: {from: a.world}, position: {from: n.middle-position}, rotation: {from: n.middle}},"
    "c: {type: transform, parent: {from: b.world}, position: {from: n.end-position}}");
  guint n_reached = 0;

  for (guint round = 0; round < 400; round++) {
    const double upper = distance (scatter (random, graph, "n.middle-position", 2), (Point){ 0 });
    const double lower = distance (scatter (random, graph, "n.end-position", 2), (Point){ 0 });
    const Point start = scatter (random, graph, "n.root-position", 1),
                pole = scatter (random, graph, "n.pole", 9);
    const double wanted = distance (scatter (random, graph, "goal.point", 3), start);
    const double possible = CLAMP (wanted, fabs (upper - lower), upper + lower);
    Point root, way;

    scatter_body (random, graph);
    scatter (random, graph, "first.degrees", 180);
    scatter (random, graph, "second.degrees", 180);
    root = point_at (graph, "a.world", 0, 12);
    way = minus (point_at (graph, "goal.value", 0, 0), root);
    assert_close (point_at (graph, "c.world", 0, 12), add_scaled (root, possible / wanted, way), 5e-5);
    g_assert_cmpfloat (float_at (graph, "n.reached", 0), ==,
                       fabs (possible - wanted) <= 1e-4 * (upper + lower));
    if (possible == wanted)
      assert_close (beside (minus (point_at (graph, "b.world", 0, 12), root), way),
                    beside (minus (pole, root), way), 1e-3);
    n_reached += possible == wanted;
  }
  g_assert_true (n_reached > 100 && n_reached < 350);
}

static void
test_shake_example (void)
{
  g_autoptr (KlGraph) graph = load_example ("shake");
  const Point crest = { 0, 1.75, 5 };

  assert_near (graph, "camera.world", 0.125, "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1.75,5,1]");
  assert_close (point_at (graph, "camera.world", 1.125, 12), crest, 0.2 * G_SQRT2);
  g_assert_cmpfloat (distance (point_at (graph, "camera.world", 1.125, 12), crest), >, 0.01);
  assert_value (graph, "lamp.value", 3.2, "1");
  assert_value (graph, "lamp.value", 3.25, "0");
}

static void
test_reach_example (void)
{
  g_autoptr (KlGraph) graph = load_example ("reach");
  const Point ball = point_at (graph, "ball.value", 2, 0);

  assert_value (graph, "arm.reached", 0, "false");
  assert_value (graph, "arm.reached", 2, "true");
  assert_close (point_at (graph, "hand.world", 2, 12), ball, 1e-6);
  assert_close (point_at (graph, "head.world", 2, 8), unit (minus (ball, (Point){ 0, 1.7, 0 })), 1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/procedural/results", test_results);
  g_test_add_func ("/procedural/shake-is-bounded-and-smooth", test_shake_is_bounded_and_smooth);
  g_test_add_func ("/procedural/shake-keeps-its-bits", test_shake_keeps_its_bits);
  g_test_add_func ("/procedural/shake-turns-about-own-axes", test_shake_turns_about_own_axes);
  g_test_add_func ("/procedural/square-holds", test_square_holds);
  g_test_add_func ("/procedural/look-at-under-any-parent", test_look_at_under_any_parent);
  g_test_add_func ("/procedural/ik-under-any-parent", test_ik_under_any_parent);
  g_test_add_func ("/procedural/shake-example", test_shake_example);
  g_test_add_func ("/procedural/reach-example", test_reach_example);
  return g_test_run ();
}
