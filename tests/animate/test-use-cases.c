/* The use cases of the K-3D animation design, made with the animator's own moves. Most then have to play
 * like their scenes in data/. */
#include "support.h"

#define FRAME (1 / 24.0)
#define NUMBERS(...) (const double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const double[]){ __VA_ARGS__ }))

static void
go_to_frame (KlGraph *graph, double frame)
{
  kl_graph_update (graph, kl_rate_to_seconds (kl_graph_get_rate (graph), frame));
}

static void
edit_at (KlGraph *graph, double frame, KlNode *node, const char *port, const double *numbers, gsize n)
{
  go_to_frame (graph, frame);
  g_assert_true (kl_node_edit_numbers (node, port, numbers, n, NULL));
}

static double
part_at (KlGraph *graph, const char *path, double frame, guint index)
{
  g_autoptr (KlValue) value = read_at (graph, path, frame / 24);
  g_autofree double *numbers = kl_value_get_numbers (value, &(gsize){ 0 });

  return numbers[index];
}

/* In units a frame. */
static double
speed_at (KlGraph *graph, const char *path, double frame, guint index)
{
  return (part_at (graph, path, frame + 0.01, index) - part_at (graph, path, frame - 0.01, index)) / 0.02;
}

static void
assert_plays_like (KlGraph *graph, const char *scene, const char *path, double n_frames)
{
  g_autoptr (KlGraph) saved = load_example (scene);

  for (guint frame = 0; frame <= n_frames; frame++) {
    g_autoptr (KlValue) value = read_at (saved, path, frame * FRAME);
    g_autofree char *text = kl_value_to_string (value, KL_NOTATION_SCENE);

    check_value (G_STRLOC, graph, path, frame * FRAME, text, 1e-5);
  }
}

static void
test_sphere (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("place: {type: join.vec3}, sphere: {type: transform, position: {from: place.value}}");
  KlNode *place = node_of (graph, "place");
  KlTrack *track = kl_node_animate (place, "z", NULL, NULL, NULL, NULL);

  for (guint i = 0; i < 3; i++) {
    edit_at (graph, 7 * i, place, "z", NUMBERS (i == 1 ? 10 : 0));
    g_assert_cmpuint (kl_track_key_state (track, NULL), ==, i + 1);
  }
  assert_value (graph, "place.z", 18 / 24.0, "0");

  /* Moving the sphere changes the current state, and sets no key. */
  edit_at (graph, 18, place, "z", NUMBERS (6));
  assert_value (graph, "sphere.position", 18 / 24.0, "[0, 0, 6]");
  g_assert_cmpuint (kl_track_get_n_keys (track), ==, 3);
  g_assert_cmpuint (kl_node_key (place, "z", NULL), ==, 4);
  g_assert_false (kl_track_has_state (track));
  assert_value (graph, "place.z", 7 / 24.0, "10");
  assert_near (graph, "place.z", 16 / 24.0, "3");
  assert_value (graph, "place.z", 18 / 24.0, "6");
  assert_plays_like (graph, "sphere", "sphere.world", 24);
}

static void
test_elevator (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("cabin: {type: transform}");
  KlNode *cabin = node_of (graph, "cabin");

  g_assert_cmpuint (kl_node_key (cabin, "position", NULL), !=, 0);
  kl_graph_set_auto_key (graph, TRUE);
  edit_at (graph, 48, cabin, "position", NUMBERS (0, 3, 0));
  g_assert_cmpuint (kl_track_get_n_keys (kl_node_get_track (cabin, "position")), ==, 2);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 0.02, 1), <, 0.001);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 24, 1), >, 0.09);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 47.98, 1), <, 0.001);

  go_to_frame (graph, 120);
  kl_node_key (cabin, "position", NULL);
  edit_at (graph, 168, cabin, "position", NUMBERS (0, 6, 0));
  for (guint frame = 48; frame <= 120; frame++)
    assert_value (graph, "cabin.position", frame / 24.0, "[0, 3, 0]");
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 120.02, 1), <, 0.001);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 167.98, 1), <, 0.001);
  assert_near (graph, "cabin.position", 6, "[0, 4.5, 0]");
  assert_plays_like (graph, "elevator", "cabin.world", 180);
}

static void
test_sideways_elevator (void)
{
  static const double corners[][3] = { { 0, 0, 0 }, { 0, 3, 0 }, { 2, 3, 0 }, { 2, 6, 0 } };
  g_autoptr (KlGraph) graph = load_nodes ("cabin: {type: transform}");
  g_autoptr (KlSelection) selection = kl_selection_new (graph);
  KlNode *cabin = node_of (graph, "cabin");
  KlTrack *track = kl_node_animate (cabin, "position", NULL, NULL, NULL, NULL);

  kl_graph_set_auto_key (graph, TRUE);
  for (guint i = 0; i < 4; i++)
    edit_at (graph, 20 * i, cabin, "position", corners[i], 3);
  g_assert_cmpfloat (fabs (part_at (graph, "cabin.position", 14, 0)), >, 0.1);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 20, 0), >, 0.05);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 0.02, 1), <, 0.01);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 59.98, 1), <, 0.01);

  /* Slow in and out takes the curves out of the path. */
  kl_selection_add_range (selection, track, -INFINITY, INFINITY, NULL);
  kl_selection_set_handles (selection, KL_HANDLE_EASE, KL_HANDLE_EASE, NULL);
  for (guint frame = 0; frame <= 20; frame++) {
    g_assert_cmpfloat (part_at (graph, "cabin.position", frame, 0), ==, 0);
    g_assert_cmpfloat (part_at (graph, "cabin.position", 20 + frame, 1), ==, 3);
    g_assert_cmpfloat (part_at (graph, "cabin.position", 40 + frame, 0), ==, 2);
  }

  /* A further key makes a hitch at frame 60, until that key no longer eases. */
  edit_at (graph, 80, cabin, "position", NUMBERS (2, 6.5, 0));
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 60, 1), <, 0.001);
  kl_selection_clear (selection);
  kl_selection_add_range (selection, track, 60 * FRAME, 60 * FRAME, NULL);
  kl_selection_set_handles (selection, KL_HANDLE_AUTO, KL_HANDLE_AUTO, NULL);
  for (guint frame = 42; frame < 78; frame++)
    g_assert_cmpfloat (speed_at (graph, "cabin.position", frame, 1), >, 0.005);
  g_assert_cmpfloat (speed_at (graph, "cabin.position", 79.98, 1), <, 0.001);
  assert_plays_like (graph, "sideways-elevator", "cabin.world", 90);
}

static void
set_pivot (KlTrack *track, guint id, float x, float y)
{
  g_autoptr (KlKey) key = kl_track_get_key (track, id);

  kl_key_set_pivot (key, (const float[]){ x, y, 0 });
  g_assert_true (kl_track_set_key (track, id, key, NULL));
}

static void
turn_at (KlGraph *graph, double frame, KlTrack *track, const char *move)
{
  g_autoptr (KlValue) value =
    kl_value_parse (kl_registry_find_value_type (kl_registry_get (), "transform", NULL), move, NULL, NULL);

  go_to_frame (graph, frame);
  g_assert_true (kl_track_move_state (track, value, NULL));
}

static void
test_box (void)
{
  static const char quarter[] = "{rotation: {euler: [0, 0, -90]}}";
  g_autoptr (KlGraph) graph =
    load_nodes ("parts: {type: split.transform, value: {position: [0, 1, 0]}}, "
                "box: {type: transform, position: {from: parts.position}, rotation: {from: parts.rotation}}, "
                "first: {type: transform-point, matrix: {from: box.world}, point: [1, -1, 0]}, "
                "second: {type: transform-point, matrix: {from: box.world}, point: [1, 1, 0]}");
  KlTrack *track = kl_node_animate (node_of (graph, "parts"), "value", NULL, NULL, NULL, NULL);

  kl_graph_set_auto_key (graph, TRUE);
  set_pivot (track, kl_track_key_state (track, NULL), 1, -1);
  turn_at (graph, 24, track, quarter);
  set_pivot (track, 2, 1, 1);
  turn_at (graph, 48, track, quarter);
  g_assert_cmpuint (kl_track_get_n_keys (track), ==, 3);

  /* The edge on the ground does not slide. */
  for (guint frame = 0; frame <= 24; frame++) {
    assert_near (graph, "first.value", frame * FRAME, "[1, 0, 0]");
    assert_near (graph, "second.value", 1 + frame * FRAME, "[3, 0, 0]");
  }
  assert_near (graph, "box.position", 2, "[4, 1, 0]");
  for (guint id = 2; id <= 3; id++)
    g_assert_true (kl_track_set_key_relative (track, id, TRUE, NULL));
  assert_plays_like (graph, "box", "box.world", 50);

  /* Moving the first box back carries the rest along. */
  edit_at (graph, 0, node_of (graph, "box"), "position", NUMBERS (-5, 1, 0));
  assert_near (graph, "box.position", 2, "[-1, 1, 0]");

  /* After 70 degrees, the next edge is 2 sin 20 above the ground, and the box rolls over it there. */
  turn_at (graph, 24, track, "{rotation: {euler: [0, 0, 20]}}");
  assert_near (graph, "first.value", 0.6, "[-4, 0, 0]");
  assert_near (graph, "second.value", 1, "[-2.1206148, 0.6840403, 0]");
  assert_near (graph, "second.value", 2, "[-2.1206148, 0.6840403, 0]");
  g_assert_cmpfloat (part_at (graph, "box.position", 48, 1), >, 1.9);
}

static void
test_light (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("light: {type: value.color, value: \"#0000ff\"}");
  KlNode *light = node_of (graph, "light");

  kl_node_key (light, "value", NULL);
  edit_at (graph, 48, light, "value", NUMBERS (1, 1, 0));
  kl_node_key (light, "value", NULL);
  assert_near (graph, "light.value", 1, "[0.5, 0.5, 0.5, 1]");

  kl_node_set_string (KL_NODE (kl_node_get_track (light, "value")), "interpolator", "hsv", NULL);
  /* 3u² - 2u³ is a third at the first of these times, and two thirds at the second. */
  assert_near (graph, "light.value", 0.773926286, "[0, 1, 1, 1]");
  assert_near (graph, "light.value", 1.226073714, "[0, 1, 0, 1]");
  assert_near (graph, "light.value", 1.5, "[0.53125, 1, 0, 1]");
  assert_plays_like (graph, "light", "light.value", 48);
}

static void
test_new_parent (void)
{
  static const char nodes[] =
    "drive: {type: track.vec3, keys: [{at: 2, value: [5, 0, 0]}, {at: 4, value: [9, 0, 0]}]}, "
    "cart: {type: transform, position: {from: drive.value}, rotation: {euler: [0, 90, 0]}}, "
    "hop: {type: track.vec3, keys: [{at: 0, value: [7, 0, 0]}, {at: 1, value: [7, 2, 1], easing: bounce-out}, {at: 2, value: [7, 0, 2]}]}, "
    "bird: {type: transform, position: {from: hop.value}}";
  g_autoptr (KlGraph) graph = load_nodes (nodes), alone = load_nodes (nodes);

  g_assert_true (kl_node_set_parent (node_of (graph, "bird"), node_of (graph, "cart"), NULL));
  for (guint frame = 0; frame <= 48; frame++)
    for (guint i = 0; i < 16; i++) {
      g_assert_cmpfloat (part_at (graph, "bird.local", frame, i), ==,
                         part_at (alone, "bird.local", frame, i));
      g_assert_cmpfloat_with_epsilon (part_at (graph, "bird.world", frame, i),
                                      part_at (alone, "bird.world", frame, i), 1e-5);
    }
  g_assert_cmpfloat_with_epsilon (part_at (graph, "bird.world", 96, 12), 11, 1e-5);
  assert_plays_like (graph, "new-parent", "bird.world", 100);
}

/* The ramp rises 1 in 2 along x, and stands at x = 10. */
static void
test_surface (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "ramp: {type: transform, position: [10, 0, 0]}, "
    "feet: {type: on-surface, surface: {from: ramp.world}, "
    "mesh: {points: [[0, 0, -1], [0, 0, 1], [8, 4, -1], [8, 4, 1]], triangles: [[0, 1, 2], [2, 1, 3]]}}, "
    "beetle: {type: transform, parent: {from: feet.world}}, back: {type: transform-point, matrix: {from: beetle.world}, point: [0, 1, 0]}");
  KlNode *feet = node_of (graph, "feet");

  kl_node_key (feet, "position", NULL);
  kl_graph_set_auto_key (graph, TRUE);
  edit_at (graph, 48, feet, "position", NUMBERS (4, 2, 0));
  edit_at (graph, 24, feet, "position", NUMBERS (1, 3, 0));

  /* It takes the nearest point, and leans with the normal. */
  assert_near (graph, "feet.world-position", 1, "[12, 1, 0]");
  assert_near (graph, "back.value", 1, "[11.552786, 1.8944272, 0]");

  /* The middle key lies above the surface, and can be hopped through. */
  kl_node_edit_numbers (feet, "hop", NUMBERS (1), NULL);
  assert_near (graph, "feet.world-position", 1, "[11, 3, 0]");
  assert_near (graph, "feet.world-position", 2, "[14, 2, 0]");

  /* The keys are in the ramp's space, and go where it goes. */
  set_text (graph, "ramp.rotation", "{euler: [0, 90, 0]}");
  assert_near (graph, "feet.world-position", 2, "[10, 2, -4]");
}

static void
test_changing_shape (void)
{
  g_autoptr (KlGraph) graph = load_example ("changing-shape");

  assert_ran (graph, "foot.world", 0.5, "foot shape sheet");
  assert_ran (graph, "foot.world", 1.5, "foot hills shape");
  assert_ran (graph, "foot.world", 2.5, "foot peaks shape stretch");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/use-cases/sphere", test_sphere);
  g_test_add_func ("/use-cases/elevator", test_elevator);
  g_test_add_func ("/use-cases/sideways-elevator", test_sideways_elevator);
  g_test_add_func ("/use-cases/box", test_box);
  g_test_add_func ("/use-cases/light", test_light);
  g_test_add_func ("/use-cases/new-parent", test_new_parent);
  g_test_add_func ("/use-cases/surface", test_surface);
  g_test_add_func ("/use-cases/changing-shape", test_changing_shape);
  return g_test_run ();
}
