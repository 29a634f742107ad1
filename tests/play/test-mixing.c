/* What a mix comes to. Numbers in names are rows of reported pitfalls. */
#include "play/stage.h"
#include "random-graph.h"

#define HELD(name, port, value) \
  name ": {duration: 1, channels: {" port ": {keys: [{at: 0, value: " value "}]}}},"
#define TURN(degrees) "{axis: [0, 0, 1], angle: " #degrees "}"

static void
test_missing_channel_keeps_the_rest (void)
{
  g_autoptr (Stage) stage =
    stage_new ("j: {type: transform, scale: [-1.43, 1, 1]}",
               HELD ("move", "j.position", "[1, 2, 3]") HELD ("grow", "j.scale", "[2, 2, 2]"));

  stage_play (stage, "move", NULL);
  assert_at (stage, 0.5, "j.world", "[-1.43, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]");
}

static void
test_order_never_matters (void)
{
  static const char *const names[] = { "zero", "ten", "twenty" };

  for (guint order = 0; order < 12; order++) {
    g_autoptr (Stage) stage = stage_new ("", HELD ("zero", "x.value", "0") HELD ("ten", "x.value", "10")
                                               HELD ("twenty", "x.value", "20"));

    for (guint i = 0; i < 3; i++) {
      const guint clip = (order + i * (1 + order / 3 % 2)) % 3;

      stage_play (stage, names[clip], "weight", (clip == 0 ? 0.02 : 0.49) * (order < 6 ? 1 : 100), NULL);
    }
    assert_at (stage, 0.5, "x.value", "14.7");
  }
}

static void
test_additive_rotation (void)
{
  g_autoptr (Stage) stage =
    stage_new ("q: {type: value.quat}",
               HELD ("base", "q.value", TURN (90)) "nod: {channels: {" LINEAR (
                 "q.value", "{at: 0, value: " TURN (10) "}, {at: 2, value: " TURN (70) "}") "}}");
  KlPlayback *nod = stage_play (stage, "nod", "additive", TRUE, "weight", 0.5, NULL);

  stage_play (stage, "base", "repeat", 0, NULL);
  assert_at (stage, 1, "q.value", TURN (105));
  kl_playback_set_weight (nod, 2.5);
  assert_at (stage, 1, "q.value", TURN (165));
  kl_playback_set_weight (nod, 0);
  assert_at (stage, 1, "q.value", TURN (90));
}

/* Each has a type, the values of two clips, and their mix at 0.75 to 0.25. */
static void
test_every_kind_of_value (void)
{
  static const char *const cases[][4] = {
    { "vec2", "[0, 4]", "[4, 0]", "[1, 3]" },
    { "color", "[1, 0, 0]", "[0, 0, 1, 0]", "[0.75, 0, 0.25, 0.75]" },
    { "floats", "[4]", "[0, 8]", "[3, 2]" },
    { "quat", TURN (180), TURN (-180), TURN (180) },
    { "transform", "{position: [4, 0, 0]}", "{scale: [5, 1, 1]}", "{position: [3, 0, 0], scale: [2, 1, 1]}" },
    { "matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1]", "[5,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]",
      "[2,0,0,0, 0,1,0,0, 0,0,1,0, 3,0,0,1]" },
    { "int", "7", "100", "7" },
    { "bool", "true", "false", "true" },
    { "string", "heavy", "light", "heavy" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *node = g_strdup_printf ("v: {type: value.%s}", cases[i][0]);
    g_autofree char *clips =
      g_strdup_printf (HELD ("a", "v.value", "%s") HELD ("b", "v.value", "%s"), cases[i][1], cases[i][2]);
    g_autoptr (Stage) stage = stage_new (node, clips);

    stage_play (stage, "b", "weight", 0.25, NULL);
    stage_play (stage, "a", "weight", 0.75, NULL);
    assert_at (stage, 0.5, "v.value", cases[i][3]);
  }
}

static void
test_masks (void)
{
  g_autoptr (Stage) stage = stage_new_for (load_example ("hero"));
  g_autoptr (KlMask) mask = kl_mask_new ();
  KlPlayback *shot = stage_play (stage, "shoot", "layer", 1, "paused", TRUE, NULL);

  stage_play (stage, "run", "paused", TRUE, NULL);
  assert_at (stage, 0, "left-leg.rotation", "{euler: [-15, 0, 0]}");
  kl_mask_add_subtree (mask, "chest", 1);
  kl_playback_set_mask (shot, mask);
  assert_at (stage, 0, "left-leg.rotation", "{euler: [-40, 0, 0]}");
  assert_at (stage, 0, "arm.rotation", "{euler: [-90, 0, 0]}");
  kl_mask_add (mask, "a*.rotation", 0.25);
  kl_playback_set_mask (shot, mask);
  assert_at (stage, 0, "arm.rotation", "{euler: [-45, 0, 0]}");
}

static void
test_mixing_is_lazy (void)
{
  g_autoptr (Stage) stage = stage_new ("t: {type: time}, sum: {type: add.float, a: {from: t.seconds}, b: 1}",
                                       HELD ("c", "sum.a", "5"));
  KlPlayback *playback = stage_play (stage, "c", "repeat", 0, NULL);

  assert_ran (stage->graph, "sum.value", 1, "sum");
  stage_run_to (stage, 0.5);
  assert_ran (stage->graph, "sum.value", 2, "");
  kl_playback_set_weight (playback, 0.5);
  assert_ran (stage->graph, "sum.value", 3, "sum t");
  assert_value (stage->graph, "sum.value", 3, "5");
  g_clear_object (&stage->player);
  assert_value (stage->graph, "sum.value", 3, "4");
}

enum { N_CLIPS = 6, N_PAIRS = 21 };

/* A port of four floats takes the vector kernel. As part of a transform, the same values take the general one. */
static void
add_pair (GRand *random, KlGraph *graph, const char *part, KlRequest *request)
{
  const KlValueType *type =
    kl_registry_find_value_type (kl_registry_get (), *part == 'r' ? "quat" : "vec3", NULL);
  KlNode *joint = kl_graph_add_node (graph, "transform", NULL, NULL),
         *whole = kl_graph_add_node (graph, "split.transform", NULL, NULL);
  g_autoptr (GPtrArray) clips = kl_graph_list_clips (graph);

  for (guint i = 0; i < N_CLIPS; i++) {
    KlTrack *const channels[] = { kl_clip_add_channel (clips->pdata[i], joint, part, NULL),
                                  kl_clip_add_channel (clips->pdata[i], whole, "value", NULL) };
    const char *interpolator =
      (const char *const[]){ "linear", "linear", "linear", "step" }[random_below (random, 4)];

    for (guint k = 0, n = random_below (random, 5); k < n; k++) {
      g_autoptr (KlValue) value = random_value (random, type);
      g_autofree char *numbers = kl_value_to_string (value, KL_NOTATION_SCENE),
                      *text = g_strdup_printf ("{%s: %s}", part, numbers);
      g_autoptr (KlValue) as_whole = kl_value_parse (
        kl_registry_find_value_type (kl_registry_get (), "transform", NULL), text, NULL, NULL);
      const double at = i % 2 ? k : g_rand_double_range (random, 0, 3);

      for (guint side = 0; side < 2; side++) {
        g_autoptr (KlKey) key = kl_key_new (at, side ? as_whole : value);

        g_assert_true (kl_track_add_key (channels[side], key, NULL) &&
                       kl_node_set_string (KL_NODE (channels[side]), "interpolator", interpolator, NULL));
      }
    }
  }
  g_assert_true (kl_request_add (request, joint, part, NULL) && kl_request_add (request, whole, part, NULL));
}

static void
test_kernels_agree (void)
{
  for (guint seed = 0; seed < 40; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Stage) stage = stage_new ("", "a: {}, b: {}, c: {}, d: {}, e: {}, f: {}");
    g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (stage->graph));
    const gboolean turns = seed % 2 == 1;

    for (guint i = 0; i < 1 + seed % N_PAIRS; i++)
      add_pair (random, stage->graph, turns ? "rotation" : "position", request);
    for (char name[] = "a"; *name < 'a' + N_CLIPS; ++*name)
      stage_play (stage, name, "repeat", 0, "weight", g_rand_double_range (random, 0, 1.2), "layer",
                  random_below (random, 1 + seed % 3), "additive", random_below (random, 5) == 0, NULL);
    for (guint frame = 0; frame < 20; frame++) {
      g_assert_true (kl_player_advance (stage->player, g_rand_double (random), NULL) &&
                     kl_request_update (request, NULL));
      for (guint i = 0; i < kl_request_get_n_ports (request); i += 2) {
        const float *fast = kl_request_get_data (request)[i], *general = kl_request_get_data (request)[i + 1];
        const float sign =
          turns &&
              fast[0] * general[0] + fast[1] * general[1] + fast[2] * general[2] + fast[3] * general[3] < 0
            ? -1
            : 1;

        for (guint k = 0; k < (turns ? 4 : 3); k++)
          g_assert_cmpfloat_with_epsilon (fast[k], sign * general[k], 2e-5);
      }
    }
  }
}

static void
test_strips (void)
{
  static const char *const cases[][3] = {
    { "start: 2", "1.9", "100" },
    { "start: 2", "2.5", "2.5" },
    { "start: 2", "9", "10" },
    { "start: 2, hold: false", "9", "100" },
    { "speed: -2", "0.5", "5" },
    { "speed: -2", "5", "0" },
    { "repeat: 0", "41", "5" },
    { "repeat: 1.5", "41", "5" },
    { "range-start: 1, range-end: 1.5, repeat: 0", "0.75", "6.25" },
    { "fade-in: 2", "1", "52.5" },
    { "fade-out: 1", "1.5", "53.75" },
    { "fade-out: 1", "2", "100" },
    { "weight: 0.5, additive: true", "1", "102.5" },
    { "mask: y", "1", "100" },
    { "mask: [y, {match: x, weight: 0.5}]", "1", "52.5" },
    { "driver: 0.2", "1", "1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *node = g_strdup_printf ("s: {type: strip, clip: c, %s}", cases[i][0]);
    g_autoptr (Stage) stage = stage_new (node, RAMP ("c", 0, 10, 2, ""));

    check_value (cases[i][0], stage->graph, "x.value", g_ascii_strtod (cases[i][1], NULL), cases[i][2], 1e-9);
  }
}

static void
test_strips_that_end_together (void)
{
  g_autoptr (Stage) stage = stage_new (
    "a: {type: strip, clip: low}, b: {type: strip, clip: high, layer: 1, weight: 0.25, start: 0.5}",
    RAMP ("low", 0, 0, 1, "") RAMP ("high", 8, 8, 0.5, ""));
  g_autoptr (GError) error = NULL;

  assert_near (stage->graph, "x.value", 0.9, "2");
  assert_near (stage->graph, "x.value", 1, "2");
  g_assert_null (kl_node_bake (node_of (stage->graph, "x"), "value", 0, 1, 10, TRUE, &error));
  assert_failed (&error, KL_ERROR_INVALID, "the strip '?' would be mixed over its own bake*");
}

static void
test_timeline_can_be_scrubbed_and_baked (void)
{
  g_autoptr (KlGraph) graph = load_example ("timeline");
  KlNode *baked = KL_NODE (kl_node_bake (node_of (graph, "lamp"), "value", 0, 5, 4, FALSE, NULL));

  for (int frame = 20; frame >= 0; frame--)
    g_assert_cmpfloat (float_at (graph, "lamp.value", frame / 4.0), ==,
                       kl_node_read_float (baked, "value", NULL));
  assert_near (graph, "lamp.value", 0.25, "0.25");
  assert_near (graph, "lamp.value", 1.5, "0.5");
  assert_near (graph, "lamp.value", 9, "0.8");
  assert_ran (graph, "lamp.value", 10, "");
}

static void
test_strip_in_a_cycle (void)
{
  g_autoptr (Stage) stage = stage_new (
    "s: {type: strip, clip: c}, other: {type: strip, weight: {from: x.value}}", RAMP ("c", 0, 10, 2, ""));
  KlNode *strip = node_of (stage->graph, "s"), *y = node_of (stage->graph, "y");
  g_autoptr (GError) error = NULL;

  g_assert_false (kl_node_connect_port (strip, "weight", node_of (stage->graph, "x"), "value", &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*s.weight*x.value*");
  g_assert_false (kl_node_set_string (node_of (stage->graph, "other"), "clip", "c", &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*");
  g_assert_true (kl_node_connect_port (strip, "weight", y, "value", NULL));
  g_assert_null (kl_clip_add_channel (clip_of (stage->graph, "c"), y, "value", &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mixing/20-missing-channel-keeps-the-rest", test_missing_channel_keeps_the_rest);
  g_test_add_func ("/mixing/21-order-never-matters", test_order_never_matters);
  g_test_add_func ("/mixing/22-additive-rotation", test_additive_rotation);
  g_test_add_func ("/mixing/every-kind-of-value", test_every_kind_of_value);
  g_test_add_func ("/mixing/masks", test_masks);
  g_test_add_func ("/mixing/is-lazy", test_mixing_is_lazy);
  g_test_add_func ("/mixing/kernels-agree", test_kernels_agree);
  g_test_add_func ("/mixing/strips", test_strips);
  g_test_add_func ("/mixing/strips-that-end-together", test_strips_that_end_together);
  g_test_add_func ("/mixing/timeline-can-be-scrubbed-and-baked", test_timeline_can_be_scrubbed_and_baked);
  g_test_add_func ("/mixing/strip-in-a-cycle", test_strip_in_a_cycle);
  return g_test_run ();
}
