/* Paths, held against lengths that geometry gives and against sums of many chords. */
#include "support.h"

#define SQUARE "keys: [{at: 0, value: [0, 0, 0]}, {at: 1, value: [3, 0, 0]}, {at: 3, value: [3, 4, 0]}]"
#define WINDING \
  "keys: [{at: 1, value: [0, 0, 0]}, {at: 1.2, value: [5, 1, 0]}, {at: 4, value: [6, 4, 3]}, " \
  "{at: 5, value: [-2, 3, 7]}, {at: 9, value: [-4, 0, 1]}]"

static KlPath *
measure (KlGraph *graph, gboolean closed)
{
  g_autoptr (GError) error = NULL;
  KlPath *path = kl_track_measure_path (track_of (graph, "t"), closed, &error);

  g_assert_no_error (error);
  return path;
}

static double
find_gap (const KlValue *a, const KlValue *b)
{
  const float *x = kl_value_get_data (a), *y = kl_value_get_data (b);

  return hypot (hypot ((double) x[0] - y[0], (double) x[1] - y[1]), (double) x[2] - y[2]);
}

/* The distance between a port's values at two times. */
static double
find_step (KlGraph *graph, const char *port, double from, double to)
{
  g_autoptr (KlValue) a = read_at (graph, port, from), b = read_at (graph, port, to);

  return find_gap (a, b);
}

static void
test_known_lengths (void)
{
  static const struct {
    const char *node;
    double length;
  } cases[] = {
    { "type: track.vec3, interpolator: linear, " SQUARE, 7 },
    { "type: track.vec3, interpolator: step, " SQUARE, 0 },
    { "type: track.vec3, keys: [{at: 2, value: [1, 1, 1]}]", 0 },
    { "type: track.vec2, keys: [{at: 0, value: [0, 0]}, {at: 1, value: [3, 4]}]", 5 },
    /* y = x², from 0 to 1 */
    { "type: track.vec2, keys: [{at: 0, value: [0, 0], out: {slope: [1, 0]}}, {at: 1, value: [1, 1], in: {slope: [1, 2]}}]",
      1.4789428575445975 },
    /* Out to 1 and back, by 4u (1 - u). */
    { "type: track.vec2, keys: [{at: 0, value: [0, 0], out: {slope: [4, 0]}}, {at: 1, value: [0, 0], in: {slope: [-4, 0]}}]",
      2 },
    /* A bounce falls back by 1/4, 1/16 and 1/64. */
    { "type: track.vec2, keys: [{at: 0, value: [0, 0], easing: bounce-out}, {at: 1, value: [1, 0]}]",
      1.65625 },
    /* A jump, and a key that does not act. */
    { "type: track.vec2, keys: [{at: 0, value: [0, 0]}, {at: 1, value: [1, 0]}, {at: 1, value: [9, 0]}, "
      "{at: 1.5, value: [0, 7], active: false}, {at: 2, value: [9, 2]}]",
      3 },
    /* A quarter turn about a pivot that is 2 away. */
    { "type: track.transform, keys: [{at: 0, value: {}, pivot: [2, 0, 0]}, "
      "{at: 1, value: {position: [2, -2, 0], rotation: {euler: [0, 0, 90]}}}]",
      G_PI },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strdup_printf ("t: {%s}", cases[i].node);
    g_autoptr (KlGraph) graph = load_nodes (text);
    g_autoptr (KlPath) path = measure (graph, FALSE);

    g_assert_cmpfloat_with_epsilon (kl_path_get_length (path), cases[i].length, 1e-6);
  }
}

static void
test_parts_and_distances (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("t: {type: track.vec3, interpolator: tcb, " WINDING "}");
  g_autoptr (KlPath) path = measure (graph, FALSE);
  double sum = 0;

  for (guint i = 0; i < 8000; i++) {
    const double time = 1 + (i + 1) / 1000.0;

    sum += find_step (graph, "t.value", time - 0.001, time);
    g_assert_cmpfloat_with_epsilon (kl_path_measure (path, 1, time), sum, 1e-4);
    g_assert_cmpfloat_with_epsilon (kl_path_find_time (path, kl_path_measure (path, 1, time)), time, 1e-8);
  }
  g_assert_cmpfloat (kl_path_measure (path, 99, -99), ==, -kl_path_get_length (path));
  g_assert_cmpfloat (kl_path_find_time (path, -1), ==, kl_path_get_start_time (path));
  g_assert_cmpfloat (kl_path_find_time (path, INFINITY), ==, 9);
}

static void
test_closed (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("t: {type: track.vec3, interpolator: linear, " SQUARE "}");
  g_autoptr (KlPath) path = measure (graph, TRUE);
  g_autoptr (KlValue) corner = kl_path_sample (path, 0.6 - 3), key = read_at (graph, "t.value", 1);

  /* Its segments take 1, 2 and 2 fifths of a lap. */
  g_assert_cmpfloat_with_epsilon (kl_path_get_length (path), 12, 1e-12);
  g_assert_cmpfloat_with_epsilon (kl_path_find_time (path, 7), 1.8, 1e-9);
  g_assert_cmpfloat_with_epsilon (kl_path_measure (path, -0.6, 6.6), 2.5 + 24 + 3, 1e-9);
  g_assert_cmpfloat (find_gap (corner, key), <, 1e-6);
}

static void
test_nearest_key (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("t: {type: track.vec3, " SQUARE "}, none: {type: track.vec3}");
  static const double cases[][3] = { { -5, 1, 0 }, { 0.5, 1, 0 }, { 0.6, 2, 1 },
                                     { 1, 2, 1 },  { 2.1, 3, 3 }, { 9, 3, 3 } };
  double at;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_assert_cmpfloat (kl_track_find_nearest_key (track_of (graph, "t"), cases[i][0], &at), ==, cases[i][1]);
    g_assert_cmpfloat (at, ==, cases[i][2]);
  }
  g_assert_cmpuint (kl_track_find_key (track_of (graph, "t"), 1, KL_SIDE_IN, NULL), ==, 1);
  g_assert_cmpuint (kl_track_find_key (track_of (graph, "t"), 1, KL_SIDE_OUT, NULL), ==, 3);
  g_assert_cmpuint (kl_track_find_nearest_key (track_of (graph, "none"), 0, NULL), ==, 0);
}

static void
test_normalize (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.vec2, keys: [{at: 2, value: [0, 0], out: {slope: [1, 0]}}, "
    "{at: 3, value: [1, 1], in: {slope: [1, 2]}, out: linear}, {at: 9, value: [1, 3], in: linear}]}");
  const double parabola = 1.4789428575445975 / 3.4789428575445975;

  g_assert_true (kl_track_normalize_path (track_of (graph, "t"), FALSE, NULL));
  assert_near (graph, "t.value", parabola / 2, "[0.5, 0.25]");
  assert_near (graph, "t.value", (parabola + 1) / 2, "[1, 2]");
  kl_graph_undo (graph, NULL, NULL);
  assert_near (graph, "t.value", 6, "[1, 2]");
}

static void
test_split_keeps_shape (void)
{
  static const double cuts[] = { 1.1, 2.5, 4, 8 };

  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++) {
    g_autoptr (KlGraph) graph =
      load_nodes ("t: {type: track.vec3, interpolator: tcb, " WINDING "}, rest: {type: track.vec3}");
    g_autoptr (KlPath) whole = measure (graph, FALSE);
    g_autofree char *before = save_text (graph);

    g_assert_true (kl_track_split (track_of (graph, "t"), cuts[i], track_of (graph, "rest"), TRUE, NULL));
    for (guint step = 0; step < 200; step++) {
      const double time = step / 20.0;
      g_autoptr (KlValue) first = read_at (graph, "t.value", time),
                          second = read_at (graph, "rest.value", time),
                          early = kl_path_sample (whole, MIN (time, cuts[i])),
                          late = kl_path_sample (whole, cuts[i] + time);

      g_assert_cmpfloat (find_gap (first, early) + find_gap (second, late), <, 1e-5);
    }
    kl_graph_undo (graph, NULL, NULL);
    assert_saves_as (graph, before);
  }
}

static void
test_split_plainly (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.float, interpolator: linear, keys: [{at: 0, value: 0}, {at: 2, value: 4}, {at: 3, value: 9}]}, "
    "b: {type: track.float}, c: {type: track.float}");

  g_assert_true (kl_track_split (track_of (graph, "t"), 0.5, track_of (graph, "b"), FALSE, NULL));
  g_assert_true (kl_track_split (track_of (graph, "b"), 1.5, track_of (graph, "c"), FALSE, NULL));
  assert_keys (track_of (graph, "t"), "0:0 0.5:1");
  assert_keys (track_of (graph, "b"), "0:1 1.5:4");
  assert_keys (track_of (graph, "c"), "0:4 1:9");
  assert_value (graph, "c.value", 0.25, "5.25");
}

static void
test_refusals (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.vec3, " SQUARE "}, loop: {type: track.vec3, after: repeat, " SQUARE
    "}, empty: {type: track.vec3}, "
    "f: {type: track.float}, still: {type: track.vec3, keys: [{at: 0, value: [1, 1, 1]}]}, "
    "tied: {type: track.vec3, keys: [{at: 0, value: {from: t.value}}]}, lost: {type: follow-path.vec3}");
  KlTrack *t = track_of (graph, "t"), *empty = track_of (graph, "empty");
  g_autofree char *before = save_text (graph);
  GError *error = NULL;

  kl_track_measure_path (track_of (graph, "f"), FALSE, &error);
  assert_failed (&error, KL_ERROR_TYPE, "'f' has the type float*");
  kl_track_measure_path (empty, FALSE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "a path needs an active key");
  assert_value (graph, "lost.value", 1, "[0, 0, 0]");
  kl_track_normalize_path (track_of (graph, "still"), TRUE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "*has no length");
  kl_track_add_follower (track_of (graph, "tied"), NULL, FALSE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "*connected keys*");
  kl_track_split (t, 3, empty, FALSE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "*between its first key and its last");
  kl_track_split (t, NAN, empty, FALSE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "*between its first key and its last");
  kl_track_split (t, 1, t, FALSE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "*an empty track of vec3*");
  kl_track_split (track_of (graph, "loop"), 1, empty, FALSE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "'loop' repeats*");
  assert_saves_as (graph, before);
}

/* Steps are short enough for their chords to be their lengths, to a thousandth. */
static void
test_constant_speed (void)
{
  for (guint closed = 0; closed < 2; closed++) {
    g_autoptr (KlGraph) graph =
      load_nodes ("t: {type: track.vec3, interpolator: {type: tcb, tension: -0.5}, " WINDING "}");
    g_autoptr (KlPath) path = measure (graph, (gboolean) closed);
    const double length = kl_path_get_length (path);

    g_assert_nonnull (kl_track_add_follower (track_of (graph, "t"), "f", (gboolean) closed, NULL));
    g_assert_cmpfloat (float_at (graph, "f.length", 0), ==, length);
    set_text (graph, "f.speed", "2");
    for (guint i = 0; (i + 1) * 0.01 < length * (1 + closed); i++)
      g_assert_cmpfloat_with_epsilon (find_step (graph, "f.value", i * 0.005, (i + 1) * 0.005), 0.01, 1e-5);
  }
}

static void
test_follower_ports (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("f: {type: follow-path.vec3, interpolator: linear, " SQUARE "}, "
                                          "far: {type: value.vec3, value: [3, 0, 9]}");

  assert_near (graph, "f.value", 5, "[3, 2, 0]");
  assert_near (graph, "f.time", 5, "2");
  assert_near (graph, "f.rotation", -1, "{euler: [0, 90, 0]}");
  assert_near (graph, "f.direction", 99, "[0, 1, 0]");
  assert_value (graph, "f.value", 99, "[3, 4, 0]");
  set_text (graph, "f.closed", "true");
  assert_near (graph, "f.value", -2.5, "[1.5, 2, 0]");
  set_text (graph, "f.duration", "2");
  set_text (graph, "f.start", "1");
  assert_near (graph, "f.value", 3, "[3, 4, 0]");
  set_text (graph, "f.closed", "false");
  g_assert_true (kl_track_connect_key (track_of (graph, "f"), 3, KL_KEY_FIELD_VALUE, node_of (graph, "far"),
                                       "value", NULL));
  assert_near (graph, "f.value", 1, "[3, 0, 4]");
  set_text (graph, "far.value", "[3, 0, -5]");
  assert_near (graph, "f.value", 1, "[3, 0, -2]");
}

/* Keys that ease come to rest, where a tangent in time has no direction. */
static void
test_follower_at_rest (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("f: {type: follow-path.transform, keys: [{at: 0, value: {position: [900, 0, 0]}}, "
                "{at: 1, value: {position: [900, 0, -8], scale: [3, 3, 3]}}]}");

  assert_near (graph, "f.value", 2, "{position: [900, 0, -2], scale: [1.5, 1.5, 1.5]}");
  assert_near (graph, "f.direction", 0, "[0, 0, -1]");
  assert_near (graph, "f.direction", 8, "[0, 0, -1]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paths/known-lengths", test_known_lengths);
  g_test_add_func ("/paths/parts-and-distances", test_parts_and_distances);
  g_test_add_func ("/paths/closed", test_closed);
  g_test_add_func ("/paths/nearest-key", test_nearest_key);
  g_test_add_func ("/paths/normalize", test_normalize);
  g_test_add_func ("/paths/split-keeps-shape", test_split_keeps_shape);
  g_test_add_func ("/paths/split-plainly", test_split_plainly);
  g_test_add_func ("/paths/refusals", test_refusals);
  g_test_add_func ("/paths/constant-speed", test_constant_speed);
  g_test_add_func ("/paths/follower-ports", test_follower_ports);
  g_test_add_func ("/paths/follower-at-rest", test_follower_at_rest);
  return g_test_run ();
}
