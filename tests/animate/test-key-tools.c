/* Selections, breakdowns, snapping, inserting, baking and reducing. */
#include "random-graph.h"

#define STEPS \
  "t: {type: track.float, keys: [{at: 0, value: 0}, {at: 1, value: 10}, {at: 2, value: 20}, {at: 3, value: 30}]}"

static KlSelection *
select_range (KlGraph *graph, double start, double end)
{
  KlSelection *selection = kl_selection_new (graph);

  g_assert_true (kl_selection_add_range (selection, track_of (graph, "t"), start, end, NULL));
  return selection;
}

static void
test_moving_and_scaling (void)
{
  g_autoptr (KlGraph) graph = load_nodes (STEPS);
  g_autoptr (KlSelection) selection = select_range (graph, 0, 1);
  g_autoptr (GError) error = NULL;
  KlTrack *track = track_of (graph, "t");

  kl_selection_move (selection, 2.5, NULL);
  assert_keys (track, "2:20 2.5:0 3:30 3.5:10");
  g_assert_cmpuint (kl_track_get_key_id (track, 1), ==, 1);
  kl_selection_scale (selection, 3.5, 3, NULL);
  assert_keys (track, "0.5:0 2:20 3:30 3.5:10");
  kl_selection_map_values (selection, 2, 1, NULL);
  assert_keys (track, "0.5:1 2:20 3:30 3.5:21");
  g_assert_false (kl_selection_scale (selection, 0, 0, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*positive*");
  g_assert_false (kl_selection_move (selection, INFINITY, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*finite*");
  kl_selection_delete (selection, NULL);
  assert_keys (track, "2:20 3:30");
  kl_graph_undo (graph, NULL, NULL);
  kl_selection_set_active (selection, FALSE, NULL);
  assert_value (graph, "t.value", 0, "20");
}

static void
test_scaling_keeps_the_shape (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.float, keys: [{at: 0, value: 0, out: {slope: 4, weight: 0.2}}, {at: 1, value: 1, in: {slope: -2}}]}");
  g_autoptr (KlSelection) selection = select_range (graph, 0, 1);
  const double before = float_at (graph, "t.value", 0.25);

  kl_selection_scale (selection, 0, 4, NULL);
  g_assert_cmpfloat_with_epsilon (float_at (graph, "t.value", 1), before, 1e-12);
}

static void
test_moves_stay_on_frames (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("t: {type: track.float, keys: [{at: 1f, value: 0}]}");
  g_autoptr (KlSelection) selection = select_range (graph, 0, 1);

  for (guint i = 0; i < 1000; i++)
    kl_selection_move (selection, 1 / 24.0, NULL);
  assert_saves_as (graph, "keyloom: 1\nnodes:\n  t: {type: track.float, keys: [{at: 1001f, value: 0}]}\n");
}

static void
test_ripple (void)
{
  g_autoptr (KlGraph) graph = load_nodes (STEPS);

  kl_track_ripple (track_of (graph, "t"), 1, 0.5, NULL);
  assert_keys (track_of (graph, "t"), "0:0 1.5:10 2.5:20 3.5:30");
  kl_track_ripple (track_of (graph, "t"), 2.5, -2, NULL);
  assert_keys (track_of (graph, "t"), "0:0 0.5:20 1.5:30");
}

static void
test_pasting (void)
{
  static const char *const results[] = {
    [KL_PASTE_MERGE] = "0:0 1:0 2:20 3:20",
    [KL_PASTE_REPLACE] = "0:0 1:0 3:20",
    [KL_PASTE_INSERT] = "0:0 1:0 3:20 3.25:10 4.25:20 5.25:30",
  };

  for (guint mode = 0; mode < G_N_ELEMENTS (results); mode++) {
    g_autoptr (KlGraph) graph = load_nodes (STEPS);
    g_autoptr (KlSelection) selection = select_range (graph, 0, 2);
    g_autoptr (KlClipboard) clipboard = NULL;

    kl_graph_set_rate (graph, &(KlRate){ 4, 1 }, NULL);
    kl_selection_remove (selection, track_of (graph, "t"), 2);
    clipboard = kl_selection_copy (selection, NULL);
    g_assert_true (kl_selection_paste (selection, clipboard, NULL, 1, mode, NULL));
    assert_keys (track_of (graph, "t"), results[mode]);
    g_assert_true (kl_selection_contains (selection, track_of (graph, "t"), 6));
    g_assert_false (kl_selection_contains (selection, track_of (graph, "t"), 1));
  }
}

static void
test_pasting_elsewhere (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "k: {type: value.float, value: 8}, u: {type: track.float}, v: {type: track.vec3}, "
    "t: {type: track.float, keys: [{at: 0, value: 0}, {at: {between: 0.5}, value: {between: 0.25}}, {at: 2, value: {from: k.value}}]}");
  g_autoptr (KlGraph) other = load_nodes ("t: {type: track.float}");
  g_autoptr (KlSelection) selection = select_range (graph, 1, 2), there = kl_selection_new (other);
  g_autoptr (KlClipboard) clipboard = kl_selection_copy (selection, NULL);
  g_autoptr (GError) error = NULL;

  set_text (graph, "k.value", "12");
  kl_selection_paste (selection, clipboard, track_of (graph, "u"), 5, KL_PASTE_MERGE, NULL);
  assert_keys (track_of (graph, "u"), "5:2 6:12");
  kl_selection_paste (there, clipboard, NULL, 5, KL_PASTE_MERGE, NULL);
  assert_keys (track_of (other, "t"), "5:2 6:8");
  g_assert_false (
    kl_selection_paste (selection, clipboard, track_of (graph, "v"), 5, KL_PASTE_MERGE, &error));
  assert_failed (&error, KL_ERROR_TYPE, "a vec3 has 3 numbers, not 1");
}

static void
test_next_and_previous (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "late: {type: value.float, value: 5}, t: {type: track.float, keys: [{at: {from: late.value}, value: 0}, "
    "{at: 1.01, value: 1, snap: true}, {at: 2, value: 2, active: false}]}");
  KlTrack *track = track_of (graph, "t");
  double at;

  g_assert_true (kl_track_find_key (track, 0, KL_SIDE_OUT, &at) == 2 && at == 1);
  g_assert_true (kl_track_find_key (track, 1, KL_SIDE_OUT, &at) == 1 && at == 5);
  g_assert_true (kl_track_find_key (track, 5, KL_SIDE_IN, &at) == 2 && at == 1);
  g_assert_cmpuint (kl_track_find_key (track, 5, KL_SIDE_OUT, NULL), ==, 0);
  g_assert_cmpuint (kl_track_find_key (track, 1, KL_SIDE_IN, NULL), ==, 0);
}

static void
test_snapping_keeps_the_sub_frame_time (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("t: {type: track.float, keys: [{at: 0, value: 0}, {at: 7f, value: 1}]}");
  g_autoptr (KlSelection) selection = select_range (graph, 0, 1);

  kl_selection_set_snap (selection, TRUE, NULL);
  kl_selection_scale (selection, 0, 0.25, NULL);
  assert_keys (track_of (graph, "t"), "0:0 0.0833333:1");
  kl_graph_set_rate (graph, &(KlRate){ 10, 1 }, NULL);
  assert_near (graph, "t.value", 0.05, "0.5");
  kl_graph_set_rate (graph, &(KlRate){ 24, 1 }, NULL);
  kl_selection_scale (selection, 0, 4, NULL);
  assert_keys (track_of (graph, "t"), "0:0 0.291667:1");
}

static void
test_breakdowns (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("t: {type: track.float, keys: [{at: 0, value: 0}, {at: 6, value: 8}, {at: 10, value: 10}]}");
  g_autoptr (KlSelection) last = select_range (graph, 10, 10), middle = select_range (graph, 6, 6);
  g_autoptr (GError) error = NULL;
  KlTrack *track = track_of (graph, "t");

  g_assert_false (kl_track_set_key_between (track, 3, KL_KEY_FIELD_AT, TRUE, &error));
  assert_failed (&error, KL_ERROR_INVALID, "a breakdown needs a key before it and a key after it");

  /* Time and value follow apart, even when the pose is dragged past where the breakdown was. */
  kl_track_set_key_between (track, 2, KL_KEY_FIELD_AT, TRUE, NULL);
  kl_selection_move (last, -5, NULL);
  kl_selection_map_values (last, 2, 0, NULL);
  assert_keys (track, "0:0 3:8 5:20");
  kl_track_set_key_between (track, 2, KL_KEY_FIELD_VALUE, TRUE, NULL);
  kl_selection_map_values (last, 0.5, 0, NULL);
  kl_selection_move (middle, 1, NULL);
  assert_saves_as (
    graph,
    "keyloom: 1\nnodes:\n  t: {type: track.float, keys: [{at: 0, value: 0}, {at: {between: 0.8}, value: {between: 0.4}}, {at: 5, value: 10}]}\n");
  kl_track_set_key_between (track, 2, KL_KEY_FIELD_AT, FALSE, NULL);
  kl_selection_move (last, 5, NULL);
  assert_keys (track, "0:0 4:4 10:10");

  /* With nothing left to count from, it stays as it was. */
  kl_selection_delete (last, NULL);
  assert_saves_as (
    graph, "keyloom: 1\nnodes:\n  t: {type: track.float, keys: [{at: 0, value: 0}, {at: 4, value: 4}]}\n");
}

static void
test_bad_roles_in_files (void)
{
  static const char *const cases[][2] = {
    { "{at: {between: 0.5}, value: 0}, {at: 1, value: 1}", "*:3:37: a breakdown needs a key before it*" },
    { "{at: 0, value: 0}, {at: {between: 2}, value: 0}, {at: 1, value: 1}", "*a fraction from 0 to 1" },
    { "{at: 0, value: 0, pivot: [1, 0, 0]}", "*only the keys of a track.transform*" },
    { "{at: 0, value: 0, out: {spin: 1}}", "*a float has a slope, and no spin" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    char *text = g_strdup_printf ("keyloom: 1\nnodes:\n t: {type: track.float, keys: [%s]}", cases[i][0]);
    g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
    g_autoptr (GError) error = NULL;

    g_assert_null (kl_graph_new_from_bytes (bytes, "scene", &error));
    g_assert_true (g_pattern_match_simple (cases[i][1], error->message));
  }
}

/* The greatest difference in any number, but for a quaternion's sign. */
static double
measure_difference (KlGraph *a, KlGraph *b, double start, double end)
{
  const char *name = kl_node_get_type_name (node_of (a, "t"));
  const guint rotation = g_str_has_suffix (name, "quat") ? 0 : g_str_has_suffix (name, "transform") ? 3 : 99;
  double greatest = 0;

  for (guint i = 0; i <= 500; i++) {
    g_autoptr (KlValue) x = read_at (a, "t.value", start + (end - start) * i / 500.37),
                        y = read_at (b, "t.value", start + (end - start) * i / 500.37);
    gsize n, n_b;
    g_autofree double *p = kl_value_get_numbers (x, &n), *q = kl_value_get_numbers (y, &n_b);
    double dot = 0;

    g_assert_true (n == n_b && (n > 0 || kl_value_equal (x, y)));
    for (guint k = rotation; k < MIN (rotation + 4, n); k++)
      dot += p[k] * q[k];
    for (guint k = 0; k < n; k++)
      greatest = fmax (greatest, fabs (p[k] - (k - rotation < 4 && dot < 0 ? -q[k] : q[k])));
  }
  return greatest;
}

static KlGraph *
copy_graph (KlGraph *graph)
{
  g_autofree char *text = save_text (graph);

  return load_text (text);
}

static KlGraph *
make_track (GRand *random, const char *type, guint n_keys, gboolean is_styled)
{
  static const char *const interpolators[] = { "smooth", "smooth", "linear", "tcb", "step", "hsv" },
                           *const beyond[] = { "hold", "linear", "repeat", "offset" };
  KlGraph *graph = kl_graph_new ();
  KlNode *node = kl_graph_add_node (graph, type, "t", NULL);

  kl_node_set_string (node, "interpolator",
                      interpolators[random_below (random, G_N_ELEMENTS (interpolators))], NULL);
  kl_node_set_string (node, "after", beyond[random_below (random, G_N_ELEMENTS (beyond))], NULL);
  for (guint i = 0; i < n_keys; i++) {
    g_autoptr (KlKey) key = random_key (random, kl_node_type_get_key_type (kl_node_get_node_type (node)),
                                        i + g_rand_double (random) / 2, is_styled);
    g_autoptr (KlValue) color = kl_value_new_numbers (
      (const double[]){ g_rand_double (random), g_rand_double (random), g_rand_double (random) }, 3);

    if (g_str_equal (type, "track.color"))
      kl_key_set_value (key, color);
    kl_key_set_active (key, TRUE);
    kl_track_add_key (KL_TRACK (node), key, NULL);
  }
  return graph;
}

static const char *const track_types[] = { "track.float",     "track.vec3",  "track.quat",
                                           "track.transform", "track.color", "track.string" };

/* Either the curve is as it was, or the call is refused and so is the file. */
static void
test_insert_keeps_the_shape (void)
{
  guint n_refused[2] = { 0 };

  for (guint seed = 0; seed < 360; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    const gboolean is_styled = seed / 6 % 2;
    g_autoptr (KlGraph) graph = make_track (random, track_types[seed % 6], 2 + seed % 5, is_styled),
                        before = copy_graph (graph), after = NULL;
    const double at = g_rand_double_range (random, 0.5, 1 + seed % 5);
    const guint id = kl_track_insert_key (track_of (graph, "t"), at, NULL);
    g_autoptr (KlKey) key = kl_track_get_key (track_of (graph, "t"), id);

    n_refused[is_styled] += id == 0;
    g_assert_true (id == 0 || kl_key_get_at (key) == at);
    after = copy_graph (graph);
    g_assert_cmpfloat (measure_difference (before, after, -1, 8), <=,
                       id == 0                       ? 0
                       : seed % 6 == 0 && !is_styled ? 1e-12
                                                     : 3e-3);
    if (seed % 6 < 2 && !is_styled)
      g_assert_cmpuint (kl_track_get_n_keys (track_of (graph, "t")), ==, 3 + seed % 5);
  }
  g_test_message ("%u and %u refused", n_refused[0], n_refused[1]);
  g_assert_cmpuint (n_refused[0], <=, 6);
  g_assert_cmpuint (n_refused[1], <, 45);
}

static void
test_insert_cases (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.float, keys: [{at: 0, value: 0}, {at: 2, value: 4, easing: bounce-out}, {at: 4, value: 0}]}");
  g_autoptr (KlGraph) box = load_example ("box"), before = load_example ("box");
  g_autoptr (GError) error = NULL;
  KlTrack *track = track_of (graph, "t");

  g_assert_cmpuint (kl_track_insert_key (track, 2, NULL), ==, 2);
  g_assert_cmpuint (kl_track_insert_key (track, 1, NULL), ==, 4);
  g_assert_cmpuint (kl_track_insert_key (track, 6, NULL), ==, 5);
  assert_keys (track, "0:0 1:2 2:4 4:0 6:0");
  g_assert_cmpuint (kl_track_insert_key (track, 3, &error), ==, 0);
  assert_failed (&error, KL_ERROR_INVALID, "*without changing the curve*");

  kl_node_rename (node_of (box, "roll"), "t", NULL);
  kl_node_rename (node_of (before, "roll"), "t", NULL);
  g_assert_cmpuint (kl_track_insert_key (track_of (box, "t"), 0.3, NULL), ==, 4);
  g_assert_cmpuint (kl_track_get_n_keys (track_of (box, "t")), ==, 4);
  g_assert_cmpfloat (measure_difference (before, box, 0, 2), <, 1e-5);
}

static void
test_bake (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    STEPS
    ", twice: {type: multiply.float, a: {from: t.value}, b: 2}, user: {type: negate.float, a: {from: twice.value}}, "
    "big: {type: compare.float, a: {from: t.value}, b: 15, test: greater}");
  g_autoptr (GError) error = NULL;

  kl_instance_set_display (kl_graph_get_instance (graph), KL_DISPLAY_POP_THROUGH);
  assert_keys (kl_node_bake (node_of (graph, "twice"), "value", 1, 2.25, 2, TRUE, NULL),
               "1:20 1.5:30 2:40 2.25:45.9375");
  assert_value (graph, "user.value", 9, "-45.9375");
  assert_keys (kl_node_bake (node_of (graph, "big"), "value", 0, 3, 0, FALSE, NULL), "0:0 1.54167:1");
  g_assert_null (kl_node_bake (node_of (graph, "t"), "value", 0, 1e9, 0, FALSE, &error));
  assert_failed (&error, KL_ERROR_LIMIT, "a bake takes at most 10000000 samples");
}

static void
test_reduce_stays_within_its_error (void)
{
  guint n_before = 0, n_after = 0;

  for (guint seed = 0; seed < 120; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (KlGraph) graph = make_track (random, track_types[seed % 6], 6, seed / 6 % 2), before = NULL,
                        after = NULL;
    const double tolerance = seed % 5 ? 0.01 : 0.7;

    if (seed % 5) {
      KlTrack *baked = kl_node_bake (node_of (graph, "t"), "value", 0, 6, 30, FALSE, NULL);

      kl_graph_remove_node (graph, node_of (graph, "t"), NULL);
      kl_node_rename (KL_NODE (baked), "t", NULL);
    }
    before = copy_graph (graph);
    n_before += kl_track_get_n_keys (track_of (graph, "t"));
    g_assert_true (kl_track_reduce (track_of (graph, "t"), tolerance, seed / 12 % 2, NULL));
    n_after += kl_track_get_n_keys (track_of (graph, "t"));
    after = copy_graph (graph);
    g_assert_cmpfloat (measure_difference (before, after, 0.5, 5), <=, tolerance);
  }
  g_assert_cmpuint (n_after, <, n_before / 4);
}

static void
test_reduce_finds_few_keys (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "now: {type: time}, wave: {type: sin, radians: {from: now.seconds}}, "
    "t: {type: track.float, interpolator: linear, keys: [{at: 0, value: 0}, {at: 1, value: 4}, {at: 3, value: 4}, {at: 4, value: 0}]}");
  KlTrack *wave = kl_node_bake (node_of (graph, "wave"), "value", 0, 2 * G_PI, 100, FALSE, NULL);
  KlTrack *lines = kl_node_bake (node_of (graph, "t"), "value", 0, 4, 0, FALSE, NULL);

  kl_track_reduce (wave, 0.002, TRUE, NULL);
  g_assert_cmpuint (kl_track_get_n_keys (wave), <=, 8);
  kl_track_reduce (lines, 1e-9, FALSE, NULL);
  assert_keys (lines, "0:0 1:4 3:4 4:0");
}

static void
test_what_an_editor_draws (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("t: {type: track.float, driver: 9, keys: [{at: 0, value: 0}, {at: {between: 0.25}, value: 1},"
                "{at: 3, value: 7, active: false}, {at: 4, value: 4, out: step}, {at: 5, value: 0}]}");
  KlTrack *track = track_of (graph, "t");
  g_autoptr (GPtrArray) straight = kl_track_sample (track, KL_DISPLAY_LINEAR, (double[]){ 0.25, 3 }, 2, NULL);
  g_autoptr (GPtrArray) held = kl_track_sample (track, KL_DISPLAY_POP_THROUGH, (double[]){ 3 }, 1, NULL);
  gsize n;
  g_autofree KlKeyMark *marks = kl_track_list_marks (track, 0.5, 4, &n);
  double duration;
  g_autoptr (KlKey) key = kl_track_resolve_handle (track, marks[0].id, KL_SIDE_OUT, &duration);

  g_assert_cmpuint (n, ==, 3);
  g_assert_true (marks[0].at == 1 && marks[0].is_breakdown && marks[0].is_active);
  g_assert_true (marks[1].at == 3 && !marks[1].is_breakdown && !marks[1].is_active);
  g_assert_cmpfloat (kl_value_get_float (straight->pdata[0]), ==, 0.25);
  g_assert_cmpfloat_with_epsilon (kl_value_get_float (straight->pdata[1]), 3, 1e-12);
  g_assert_cmpfloat (kl_value_get_float (held->pdata[0]), ==, 1);
  g_assert_cmpfloat (duration, ==, 3);
  g_assert_cmpfloat_with_epsilon (kl_value_get_float (kl_key_get_slope (key, KL_SIDE_OUT)), 1, 1e-9);
  g_assert_null (kl_track_resolve_handle (track, kl_track_get_key_id (track, 0), KL_SIDE_IN, &duration));
  g_assert_null (kl_track_resolve_handle (track, marks[1].id, KL_SIDE_IN, &duration));
  g_assert_null (kl_track_resolve_handle (track, marks[2].id, KL_SIDE_OUT, &duration));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/key-tools/moving-and-scaling", test_moving_and_scaling);
  g_test_add_func ("/key-tools/scaling-keeps-the-shape", test_scaling_keeps_the_shape);
  g_test_add_func ("/key-tools/moves-stay-on-frames", test_moves_stay_on_frames);
  g_test_add_func ("/key-tools/ripple", test_ripple);
  g_test_add_func ("/key-tools/pasting", test_pasting);
  g_test_add_func ("/key-tools/pasting-elsewhere", test_pasting_elsewhere);
  g_test_add_func ("/key-tools/next-and-previous", test_next_and_previous);
  g_test_add_func ("/key-tools/snapping-keeps-the-sub-frame-time", test_snapping_keeps_the_sub_frame_time);
  g_test_add_func ("/key-tools/breakdowns", test_breakdowns);
  g_test_add_func ("/key-tools/bad-roles-in-files", test_bad_roles_in_files);
  g_test_add_func ("/key-tools/insert-keeps-the-shape", test_insert_keeps_the_shape);
  g_test_add_func ("/key-tools/insert-cases", test_insert_cases);
  g_test_add_func ("/key-tools/bake", test_bake);
  g_test_add_func ("/key-tools/reduce-stays-within-its-error", test_reduce_stays_within_its_error);
  g_test_add_func ("/key-tools/reduce-finds-few-keys", test_reduce_finds_few_keys);
  g_test_add_func ("/key-tools/what-an-editor-draws", test_what_an_editor_draws);
  return g_test_run ();
}
