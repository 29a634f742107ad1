/* The values are worked out by hand from the formulas in docs/tracks.md. */
#include "support.h"

typedef struct {
  const char *name, *type, *fields;
  KlDisplay display;
  struct {
    double time;
    const char *value;
  } samples[6];
} Case;

#define UP_DOWN "keys: [{at: 0, value: 0}, {at: 1, value: 2}, {at: 3, value: 1}]"
#define STYLED \
  "interpolator: tcb, keys: [{at: 0, value: 0, easing: quad-in}, {at: 1, value: 4, out: step}, {at: 2, value: 2, out: {slope: 9}}, {at: 3, value: 6}]"
#define CORNER "keys: [{at: 0, value: [0, 0]}, {at: 1, value: [1, 0]}, {at: 2, value: [1, 1]}]"

static const Case cases[] = {
  { "no-keys", "float", "default: 7", .samples = { { 0, "7" } } },
  { "one-key", "float", "after: repeat, before: linear, keys: [{at: 1, value: 4}]",
    .samples = { { -3, "4" }, { 1, "4" }, { 9, "4" } } },
  { "disabled", "float", "enabled: false, default: 3, " UP_DOWN, .samples = { { 1, "3" } } },
  { "ends-ease", "float", UP_DOWN, .samples = { { -1, "0" }, { 0.25, "0.3125" }, { 2, "1.5" }, { 4, "1" } } },
  { "uneven-spacing", "float",
    "keys: [{at: 0, value: 0}, {at: 1, value: 1}, {at: 2, value: 2}, {at: 10, value: 10}]",
    .samples = { { 1.5, "1.5" } } },
  { "monotone", "float", "keys: [{at: 0, value: 0}, {at: 1, value: 1}, {at: 2, value: 4}]",
    .samples = { { 0.5, "0.3125" }, { 1.5, "2.6875" } } },
  { "any-order", "float",
    "keys: [{at: 3, value: 1}, {at: 0, value: 0}, {at: 0.5, value: 9, active: false}, {at: 1, value: 2}]",
    .samples = { { 0.25, "0.3125" }, { 2, "1.5" } } },
  { "jump", "float",
    "interpolator: linear, keys: [{at: 0, value: 0}, {at: 1, value: 5}, {at: 1, value: 9}, {at: 2, value: 10}]",
    .samples = { { 0.9, "4.5" }, { 1, "9" }, { 1.5, "9.5" } } },
  { "slope-per-second", "float", "keys: [{at: 0, value: 0, out: {slope: 1}}, {at: 2, value: 0}]",
    .samples = { { 1, "0.25" } } },
  { "linear-handle", "float", "keys: [{at: 0, value: 0, out: linear}, {at: 1, value: 1, in: ease}]",
    .samples = { { 0.5, "0.625" } } },
  /* At s = 1/2, time is 1/8 + 3/8 (0.2 + 0.6) and the value is 1/8 + 3/8 (0.4 + 1). */
  { "weighted", "float",
    "keys: [{at: 0, value: 0, out: {slope: 2, weight: 0.2}}, {at: 1, value: 1, in: {slope: 0, weight: 0.4}}]",
    .samples = { { 0.425, "0.65" } } },
  { "weighted-vector", "vec2",
    "keys: [{at: 0, value: [0, 0], out: {slope: [2, 0], weight: 0.2}}, {at: 1, value: [1, 2], in: {weight: 0.4}}]",
    .samples = { { 0.425, "[0.65, 1]" } } },
  { "long-handles", "float",
    "keys: [{at: 0, value: 0, out: {slope: 0, weight: 1.5}}, {at: 1, value: 1, in: {slope: 0, weight: 1.5}}]",
    .samples = { { 0.5, "0.5" }, { 0.4375, "0.15625" } } },
  { "tcb", "float",
    "interpolator: tcb, keys: [{at: 0, value: 0}, {at: 1, value: 2, tcb: [0, 0, 1]}, {at: 3, value: 1, tcb: [1, 0, 0]}]",
    .samples = { { 0.5, "0.9583333" }, { 2, "1.8333333" } } },
  { "tcb-parameters", "float", "interpolator: {type: tcb, tension: 1}, " UP_DOWN,
    .samples = { { 0.25, "0.3125" } } },
  { "full", "float", STYLED, KL_DISPLAY_FULL, { { 0.5, "1" }, { 1.5, "4" } } },
  { "linear-display", "float", STYLED, KL_DISPLAY_LINEAR, { { 0.5, "2" }, { 1.5, "3" }, { 2.25, "3" } } },
  { "pop-through",
    "float",
    "after: repeat, " STYLED,
    KL_DISPLAY_POP_THROUGH,
    { { 0.99, "0" }, { 2.5, "2" }, { 4.5, "4" } } },
  { "linear-beyond", "float", "before: linear, after: linear, " UP_DOWN,
    .samples = { { -2, "-4" }, { 5, "0" }, { 0.5, "1.25" } } },
  { "repeat", "float", "interpolator: linear, before: repeat, after: repeat, " UP_DOWN,
    .samples = { { -2.5, "1" }, { 3, "1" }, { 3.25, "0.5" }, { 6, "0" } } },
  { "offset", "float", "interpolator: linear, before: offset, after: offset, " UP_DOWN,
    .samples = { { -2.5, "0" }, { 7, "4" }, { 3000.5, "1001" } } },
  { "mirror", "float", "interpolator: linear, before: mirror, after: mirror, " UP_DOWN,
    .samples = { { -0.5, "1" }, { 4, "1.5" }, { 6.5, "1" } } },
  { "vector-laps", "vec2", "interpolator: linear, before: mirror, after: repeat, " CORNER,
    .samples = { { -0.25, "[0.25, 0]" }, { 2, "[1, 1]" }, { 5.5, "[1, 0.5]" }, { 4, "[0, 0]" } } },
  { "seam-has-no-hitch", "float",
    "after: offset, keys: [{at: 0, value: 0}, {at: 1, value: 1}, {at: 2, value: 2}]",
    .samples = { { 0.1, "0.1" }, { 3.9, "3.9" } } },
  { "late", "vec2",
    "interpolator: linear, keys: [{at: 1000000, value: [0, 0]}, {at: 1000000.04, value: [4, 8]}]",
    .samples = { { 1000000.01, "[1, 2]" } } },
  { "corner", "vec2", CORNER, .samples = { { 0.5, "[0.4375, -0.0625]" } } },
  { "corner-by-axis", "vec2", "interpolator: {type: smooth, spatial: false}, " CORNER,
    .samples = { { 0.5, "[0.5, 0]" } } },
  { "floats", "floats", "keys: [{at: 0, value: [0, 2, 4, 6, 8, 1]}, {at: 1, value: [2, 4]}]",
    .samples = { { 0.5, "[1, 3, 2, 3, 4, 0.5]" }, { 1, "[2, 4]" } } },
  { "int-pops", "int", UP_DOWN, KL_DISPLAY_LINEAR, { { 0.9, "0" }, { 2.9, "2" } } },
  { "int-with-interpolator", "int", "interpolator: linear, " UP_DOWN,
    .samples = { { 0.2, "0" }, { 0.5, "1" }, { 0.8, "2" } } },
  { "counter", "int", "after: offset, " UP_DOWN, .samples = { { 7.5, "4" } } },
  { "strings", "string",
    "after: mirror, keys: [{at: 0, value: cube}, {at: 1, value: car}, {at: 2, value: ''}]",
    .samples = { { 0.5, "cube" }, { 2, "''" }, { 2.5, "car" } } },
  { "blue-to-yellow", "color",
    "interpolator: hsv, keys: [{at: 0, value: '#0000ff'}, {at: 1, value: '#ffff00'}]",
    .samples = { { 0.5, "[0, 1, 0.5]" } } },
  { "across-red", "color",
    "interpolator: hsv, keys: [{at: 0, value: [1, 0, 0.5]}, {at: 1, value: [1, 0.5, 0, 0]}]",
    .samples = { { 0.5, "[1, 0, 0, 0.5]" } } },
  { "grey-borrows-hue", "color",
    "interpolator: hsv, keys: [{at: 0, value: [1, 1, 1]}, {at: 1, value: [0, 0, 1]}]",
    .samples = { { 0.5, "[0.5, 0.5, 1]" } } },
  /* A lightness of 1/2 is 1/8 of the light. */
  { "oklab", "color", "interpolator: oklab, keys: [{at: 0, value: [0, 0, 0]}, {at: 1, value: [1, 1, 1]}]",
    .samples = { { 0.5, "[0.3885729, 0.3885729, 0.3885729]" } } },
  { "short-way", "quat",
    "interpolator: linear, keys: [{at: 0, value: [0, 0, 0, 1]}, {at: 1, value: {axis: [0, 0, 1], angle: 270}}]",
    .samples = { { 0.5, "{axis: [0, 0, 1], angle: -45}" } } },
  { "eased-slerp", "quat",
    "keys: [{at: 0, value: [0, 0, 0, 1]}, {at: 1, value: {axis: [1, 2, 0], angle: 160}}]",
    .samples = { { 0.25, "{axis: [1, 2, 0], angle: 25}" } } },
  { "keeps-turning", "quat",
    "interpolator: linear, after: offset, before: linear, keys: [{at: 0, value: [0, 0, 0, 1]}, {at: 1, value: {euler: [0, 50, 0]}}]",
    .samples = { { 2.5, "{euler: [0, 125, 0]}" }, { -2, "{euler: [0, -100, 0]}" } } },
  { "gltf-slopes", "quat",
    "keys: [{at: 0, value: [0, 0, 0, 1], out: {slope: [4, 0, 0, 0]}}, {at: 1, value: [0, 1, 0, 0], in: {slope: [0, 0, -4, 0]}}]",
    .samples = { { 0.5, "[0.5, 0.5, 0.5, 0.5]" } } },
  { "transform", "transform",
    "keys: [{at: 0, value: {}}, {at: 1, value: {position: [2, 0, 0], rotation: {euler: [0, 0, 90]}, scale: [3, 3, 3]}}]",
    .samples = { { 0.5, "{position: [1, 0, 0], rotation: {euler: [0, 0, 45]}, scale: [2, 2, 2]}" } } },
  { "matrix-keeps-its-size", "matrix",
    "keys: [{at: 0, value: [2,0,0,0, 0,2,0,0, 0,0,-1,0, 0,0,0,1]}, {at: 1, value: [0,2,0,0, -2,0,0,0, 0,0,-1,0, 4,0,0,1]}]",
    .samples = { { 0.5, "[1.4142135,1.4142135,0,0, -1.4142135,1.4142135,0,0, 0,0,-1,0, 2,0,0,1]" } } },
  { "mirror-turns-whole", "matrix",
    "keys: [{at: 0, value: [-0.6,-0.8,0,0, -0.8,0.6,0,0, 0,0,1,0, 0,0,0,1]}, {at: 1, value: [0.6,-0.8,0,0, -0.8,-0.6,0,0, 0,0,1,0, 0,0,0,1]}]",
    .samples = { { 0.5, "[0,-1,0,0, -1,0,0,0, 0,0,1,0, 0,0,0,1]" } } },
  { "columns", "float", "columns: {at: [0, 2], value: [0, 0], out-slope: [1, ~], in-slope: [0, 0]}",
    .samples = { { 1, "0.25" } } },
  { "one-slope", "float",
    "keys: [{at: 0, value: 0, slope: 0}, {at: 2, value: 0, slope: 1}, {at: 4, value: 0, slope: 0}]",
    .samples = { { 1, "-0.25" }, { 3, "0.25" } } },
};

static KlGraph *
load_track (const char *type, const char *fields)
{
  g_autofree char *nodes = g_strdup_printf ("t: {type: track.%s, %s}", type, fields);

  return load_nodes (nodes);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (KlGraph) graph = load_track (self->type, self->fields);

  kl_instance_set_display (kl_graph_get_instance (graph), self->display);
  for (guint i = 0; self->samples[i].value; i++)
    assert_near (graph, "t.value", self->samples[i].time, self->samples[i].value);
}

static void
test_holds_are_exact (void)
{
  static const char *const values[][4] = {
    { "float", "0", "0.1", "7" },
    { "vec3", "[0, 0, 0]", "[0.1, 0.2, 0.3]", "[1, 9, 1]" },
    { "quat", "[0, 0, 0, 1]", "{euler: [10, 20, 30]}", "{euler: [80, 0, 5]}" },
    { "color", "'#000000'", "'#12ab77'", "'#ffffff'" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (values); i++) {
    g_autofree char *keys = g_strdup_printf (
      "keys: [{at: 0, value: %s}, {at: 1, value: %s}, {at: 4, value: %s}, {at: 5, value: %s}]", values[i][1],
      values[i][2], values[i][2], values[i][3]);
    g_autoptr (KlGraph) graph = load_track (values[i][0], keys);

    for (guint step = 0; step <= 21; step++)
      assert_value (graph, "t.value", 1 + step / 7.0, values[i][2]);
  }
}

static void
rotation_at (KlGraph *graph, double time, double q[4])
{
  g_autoptr (KlValue) value = read_at (graph, "t.value", time);

  kl_data_to_numbers (kl_value_get_value_type (value), kl_value_get_data (value), q);
}

/* A one-sided difference of second order, towards @step. */
static void
find_angular_velocity (KlGraph *graph, double time, double step, double velocity[3])
{
  double q[3][4], turns[2][3];

  for (guint i = 0; i < 3; i++)
    rotation_at (graph, time + i * step, q[i]);
  kl_quat_turn_between (q[0], q[1], turns[0]);
  kl_quat_turn_between (q[0], q[2], turns[1]);
  for (guint k = 0; k < 3; k++)
    velocity[k] = (4 * turns[0][k] - turns[1][k]) / (2 * step);
}

static void
test_angular_velocity_is_continuous (void)
{
  g_autoptr (KlGraph) graph = load_track (
    "quat",
    "before: offset, after: offset, keys: [{at: 0, value: {euler: [0, 0, 0]}}, {at: 1, value: {euler: [100, 20, 0]}},"
    "{at: 3, value: {euler: [140, 90, 70]}}, {at: 3.8, value: {euler: [200, 30, 170]}}]");

  const double keys[] = { 0, 1, 3, 3.8 };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    const double key = keys[i];
    double before[3], after[3];

    find_angular_velocity (graph, key, -0.004, before);
    find_angular_velocity (graph, key, 0.004, after);
    g_assert_cmpfloat (fabs (before[0]) + fabs (before[1]) + fabs (before[2]), >, 0.2);
    for (guint k = 0; k < 3; k++)
      g_assert_cmpfloat_with_epsilon (before[k], after[k], 1e-3);
  }
}

static void
test_slerp_is_true (void)
{
  for (int degrees = 1; degrees < 180; degrees += 2) {
    g_autofree char *keys = g_strdup_printf (
      "interpolator: linear, keys: [{at: 0, value: [0, 0, 0, -1]}, {at: 1, value: {axis: [0, 0, 1], angle: %d}}]",
      degrees);
    g_autoptr (KlGraph) graph = load_track ("quat", keys);

    for (int step = 0; step <= 16; step++) {
      double q[4], half_angle = degrees * G_PI / 360 * step / 16;

      rotation_at (graph, step / 16.0, q);
      g_assert_cmpfloat_with_epsilon (fabs (q[2]), sin (half_angle), 2e-6);
      g_assert_cmpfloat_with_epsilon (fabs (q[3]), cos (half_angle), 2e-6);
    }
  }
}

static void
test_loops_reach_keys_on_their_frame (void)
{
  g_autoptr (KlGraph) graph =
    load_text ("{keyloom: 1, fps: 30000/1001, nodes: {t: {type: track.int, after: repeat,"
               "columns: {at: [1f, 2f, 3f, 4f], value: [0, 1, 2, 0]}}}}");

  for (guint frame = 1; frame < 20000; frame++)
    g_assert_cmpfloat (float_at (graph, "t.value", kl_rate_to_seconds (kl_graph_get_rate (graph), frame)), ==,
                       (frame - 1) % 3);
}

/* Uneven keys make the guess after a jump wrong. An inactive key has its track built the general way. */
static void
test_jumps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (KlGraph) graph = load_nodes (
    "a: {type: track.float, interpolator: linear}, b: {type: track.vec3, interpolator: linear},"
    "a2: {type: track.float, interpolator: linear, keys: [{at: 0, value: 9, active: false}]},"
    "b2: {type: track.vec3, interpolator: linear, keys: [{at: 0, value: [9, 9, 9], active: false}]}");

  for (guint i = 0; i < 200; i++) {
    const double at = i + 0.9 * g_rand_double (random) + (i > 150 ? 40 : 0);
    const double numbers[] = { g_rand_int_range (random, 0, 3) / 7.0, 1, g_rand_int_range (random, 0, 2) };

    for (const char *const *name = (const char *const[]){ "a", "a2", "b", "b2", NULL }; *name; name++)
      g_assert_true (
        kl_track_add_key_numbers (track_of (graph, *name), at, numbers, **name == 'a' ? 1 : 3, NULL));
  }
  for (guint i = 0; i < 2000; i++) {
    const double time = g_rand_double_range (random, -5, 245);
    g_autoptr (KlValue) plain = read_at (graph, "b.value", time), general = read_at (graph, "b2.value", time);

    g_assert_true (kl_value_equal (plain, general));
    g_assert_cmpfloat (float_at (graph, "a.value", time), ==, float_at (graph, "a2.value", time));
  }
}

static void
test_huge_drivers (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("t: {type: track.float, before: mirror, after: repeat, driver: {from: m.value}, " UP_DOWN "},"
                "m: {type: multiply.float, a: {from: c.seconds}, b: 1e300}, c: {type: time}");
  const double times[] = { 1, -1, 1e-280, 1e300, -1e300 };

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    g_assert_cmpfloat_with_epsilon (float_at (graph, "t.value", times[i]), 1, 1.0001);
}

static void
test_connected_keys (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "when: {type: value.float, value: 1}, c: {type: time}, t: {type: track.float, interpolator: linear,"
    "keys: [{at: 0, value: 0}, {at: {from: when.value}, value: {from: c.seconds}}, {at: 2, value: 6}]}");

  assert_near (graph, "t.value", 0.5, "0.25");
  assert_near (graph, "t.value", 1.5, "3.75");
  set_text (graph, "when.value", "4");
  assert_near (graph, "t.value", 1.5, "4.5");
  assert_near (graph, "t.value", 3, "4.5");
}

static void
test_offset_needs_both_ends (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "a: {type: add.floats, a: [1]}, b: {type: add.floats, a: [2]}, c: {type: add.floats, a: [10]}, "
    "t: {type: track.floats, interpolator: step, after: offset, "
    "columns: {at: [0, 1, 2], value: [{from: a.value}, {from: b.value}, {from: c.value}]}}");

  assert_value (graph, "t.value", 3.5, "[11]");
}

static void
test_animated_interpolator (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "c: {type: time}, i: {type: tcb.float, tension: {from: c.seconds}},"
    "t: {type: track.float, driver: 0.25, interpolator: {from: i.value}, keys: [{at: 0, value: 0}, {at: 1, value: 2}]}");

  assert_near (graph, "t.value", 1, "0.3125");
  assert_near (graph, "t.value", -1, "0.5");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/curves/", cases[i].name, NULL);

    g_test_add_data_func (path, &cases[i], test_case);
  }
  g_test_add_func ("/curves/holds-are-exact", test_holds_are_exact);
  g_test_add_func ("/curves/angular-velocity-is-continuous", test_angular_velocity_is_continuous);
  g_test_add_func ("/curves/slerp-is-true", test_slerp_is_true);
  g_test_add_func ("/curves/loops-reach-keys-on-their-frame", test_loops_reach_keys_on_their_frame);
  g_test_add_func ("/curves/jumps", test_jumps);
  g_test_add_func ("/curves/huge-drivers", test_huge_drivers);
  g_test_add_func ("/curves/connected-keys", test_connected_keys);
  g_test_add_func ("/curves/offset-needs-both-ends", test_offset_needs_both_ends);
  g_test_add_func ("/curves/animated-interpolator", test_animated_interpolator);
  return g_test_run ();
}
