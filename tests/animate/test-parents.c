#include "support.h"

#define CARTS \
  "left: {type: transform, position: {from: go.value}, rotation: {euler: [0, 0, 90]}}, " \
  "right: {type: transform, position: [0, 0, 5], scale: [2, 2, 2]}, " \
  "go: {type: track.vec3, interpolator: linear, keys: [{at: 0, value: [0, 0, 0]}, {at: 10, value: [10, 0, 0]}]}, " \
  "child: {type: transform, position: [1, 2, 3]}, at: {type: decompose, matrix: {from: child.world}}"

static void
test_shear_is_kept_in_an_offset (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("wide: {type: transform, scale: [3, 1, 1]}, flat: {type: transform, scale: [1, 0, 1]}, "
                "child: {type: transform, position: [1, 2, 3], rotation: {euler: [0, 0, 45]}}");
  g_autoptr (KlValue) world = read_at (graph, "child.world", 0);
  g_autofree char *text = kl_value_to_string (world, KL_NOTATION_SCENE), *before = save_text (graph);
  g_autoptr (GError) error = NULL;

  kl_node_set_parent (node_of (graph, "child"), node_of (graph, "wide"), NULL);
  assert_near (graph, "child.world", 0, text);
  g_assert_false (kl_node_set_parent (node_of (graph, "wide"), node_of (graph, "child"), &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*");
  g_assert_false (kl_node_set_parent (node_of (graph, "child"), node_of (graph, "flat"), &error));
  assert_failed (&error, KL_ERROR_INVALID, "'flat' is flattened*");
  kl_node_set_parent (node_of (graph, "child"), NULL, NULL);
  assert_saves_as (graph, before);
}

static void
test_switching_has_no_jump (void)
{
  g_autoptr (KlGraph) graph = load_nodes (CARTS);
  g_autoptr (KlSelection) selection = kl_selection_new (graph);
  KlNode *child = node_of (graph, "child");
  KlTrack *switches = kl_node_switch_parent (child, NULL, 8, NULL);

  g_assert_true (kl_node_switch_parent (child, node_of (graph, "left"), 2, NULL) == switches);
  kl_node_switch_parent (child, node_of (graph, "right"), 5, NULL);
  assert_near (graph, "at.position", 2, "[1, 2, 3]");
  assert_near (graph, "at.position", 9, "[4, 2, 3]");
  assert_near (graph, "at.position", 4, "[3, 2, 3]");
  assert_near (graph, "at.position", 6, "[4, 2, 3]");
  assert_near (graph, "at.scale", 6, "[1, 1, 1]");

  /* It survives edits to a parent that no longer shows, and to the time of a switch. */
  kl_selection_add_range (selection, track_of (graph, "go"), 10, 10, NULL);
  kl_selection_map_values (selection, 2, 0, NULL);
  assert_near (graph, "at.position", 6, "[7, 2, 3]");
  kl_track_ripple (switches, 5, -1, NULL);
  assert_near (graph, "at.position", 6, "[5, 2, 3]");

  /* Between switches, only the present parent is computed. */
  assert_near (graph, "at.position", 2.5, "[2, 2, 3]");
  assert_ran (graph, "child.world", 3, "child child-parents go left");
  assert_near (graph, "at.position", 5, "[5, 2, 3]");
  assert_ran (graph, "child.world", 6, "");
}

static void
test_handover_example (void)
{
  g_autoptr (KlGraph) graph = load_example ("handover");

  kl_node_connect_port (kl_graph_add_node (graph, "decompose", "at", NULL), "matrix", node_of (graph, "cup"),
                        "world", NULL);
  assert_near (graph, "at.position", 0.5, "[0, 1, 0]");
  assert_near (graph, "at.position", 2, "[2, 1, 0]");
  assert_near (graph, "at.position", 5, "[4, 1, 6]");
  kl_character_ripple (KL_CHARACTER (node_of (graph, "waiter")), 0, 10, NULL);
  assert_near (graph, "at.position", 12, "[2, 1, 0]");
}

static void
test_blended_parents (void)
{
  g_autoptr (KlGraph) graph = load_nodes (CARTS);
  KlNode *child = node_of (graph, "child"),
         *blend = kl_node_add_parent (child, node_of (graph, "left"), 3, NULL);

  assert_near (graph, "at.position", 0, "[1, 2, 3]");
  assert_near (graph, "at.position", 4, "[4, 2, 3]");
  g_assert_true (kl_node_add_parent (child, node_of (graph, "right"), 4, NULL) == blend);
  assert_near (graph, "at.position", 4, "[4, 2, 3]");
  assert_near (graph, "at.position", 8, "[5.5, 2, 3]");

  set_text (graph, "child-parents.weights", "[1]");
  assert_near (graph, "at.position", 8, "[1, 2, 3]");
  assert_ran (graph, "child.world", 9, "");
}

static void
test_blend (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "q: {type: blend.quat, weights: [1, 1], a: [0, 0, 0, 1], b: [0, 0, -0.70710678, -0.70710678]}, "
    "none: {type: blend.float, a: 5, b: 7}, whole: {type: blend.int, weights: [1, 2], a: 5, b: 9}");

  assert_near (graph, "q.value", 0, "{euler: [0, 0, 45]}");
  assert_value (graph, "none.value", 0, "5");
  assert_value (graph, "whole.value", 0, "9");
}

static void
test_keys_in_other_spaces (void)
{
  g_autoptr (KlGraph) graph = load_nodes (CARTS);
  KlNode *child = node_of (graph, "child");
  KlTrack *track;

  kl_node_set_parent (child, node_of (graph, "right"), NULL);
  track = kl_node_animate (child, "position", "linear", NULL, NULL, NULL);
  kl_track_key_state (track, NULL);
  kl_graph_update (graph, 4);
  g_assert_true (
    kl_track_set_key_space (track, kl_track_key_state (track, NULL), node_of (graph, "left"), NULL));
  assert_near (graph, "at.position", 4, "[1, 2, 3]");
  assert_near (graph, "at.position", 6, "[3, 2, 3]");
  assert_near (graph, "at.position", 2, "[0, 2, 3]");

  /* Keyed again, it stays in that space. */
  kl_graph_update (graph, 4);
  kl_node_edit_numbers (child, "position", (const double[]){ 0, 0, 0 }, 3, NULL);
  kl_node_key (child, "position", NULL);
  assert_near (graph, "at.position", 6, "[2, 0, 5]");
  kl_track_set_key_space (track, 2, NULL, NULL);
  assert_near (graph, "at.position", 9, "[2, 0, 5]");
  g_assert_null (kl_graph_find_node (graph, "child-position-key", NULL));
}

static void
test_hold_stays_in_its_space (void)
{
  g_autoptr (KlGraph) graph = load_nodes (CARTS);
  KlNode *child = node_of (graph, "child");
  const guint id = kl_node_key (child, "position", NULL);

  kl_track_set_key_space (kl_node_get_track (child, "position"), id, node_of (graph, "left"), NULL);
  kl_graph_update (graph, 4);
  kl_node_key (child, "position", NULL);
  kl_node_edit_numbers (child, "position", (const double[]){ 5, 7, 3 }, 3, NULL);
  kl_node_key (child, "position", NULL);
  assert_near (graph, "at.position", 0, "[1, 2, 3]");
  assert_near (graph, "at.position", 6, "[7, 7, 3]");
}

static void
test_character_retimes_switches (void)
{
  g_autoptr (KlGraph) graph = load_nodes (CARTS ", hero: {type: character}");
  KlCharacter *hero = KL_CHARACTER (node_of (graph, "hero"));

  kl_node_switch_parent (node_of (graph, "child"), node_of (graph, "left"), 2, NULL);
  kl_character_add (hero, node_of (graph, "child"), NULL, NULL);
  g_assert_true (kl_character_key (hero, NULL) && kl_character_ripple (hero, 1, 3, NULL));
  assert_near (graph, "at.position", 6, "[2, 2, 3]");
}

static void
test_refused_auto_key_changes_nothing (void)
{
  g_autoptr (KlGraph) graph = load_nodes (CARTS);
  g_autoptr (GError) error = NULL;
  KlNode *child = node_of (graph, "child");
  const guint id = kl_node_key (child, "position", NULL);
  KlTrack *track = kl_node_get_track (child, "position");

  kl_track_set_key_space (track, id, node_of (graph, "right"), NULL);
  set_text (graph, "right.scale", "[1, 0, 1]");
  kl_node_edit_numbers (child, "position", (const double[]){ 4, 4, 4 }, 3, NULL);
  kl_graph_set_auto_key (graph, TRUE);
  g_assert_false (kl_node_edit_numbers (child, "position", (const double[]){ 5, 5, 5 }, 3, &error));
  assert_failed (&error, KL_ERROR_INVALID, "'right' is flattened*");
  assert_value (graph, "child.position", 0, "[4, 4, 4]");
  kl_track_clear_state (track);
  g_assert_false (kl_node_edit_numbers (child, "position", (const double[]){ 5, 5, 5 }, 3, NULL));
  g_assert_false (kl_track_has_state (track));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parents/shear-is-kept-in-an-offset", test_shear_is_kept_in_an_offset);
  g_test_add_func ("/parents/switching-has-no-jump", test_switching_has_no_jump);
  g_test_add_func ("/parents/handover-example", test_handover_example);
  g_test_add_func ("/parents/blended-parents", test_blended_parents);
  g_test_add_func ("/parents/blend", test_blend);
  g_test_add_func ("/parents/keys-in-other-spaces", test_keys_in_other_spaces);
  g_test_add_func ("/parents/hold-stays-in-its-space", test_hold_stays_in_its_space);
  g_test_add_func ("/parents/character-retimes-switches", test_character_retimes_switches);
  g_test_add_func ("/parents/refused-auto-key-changes-nothing", test_refused_auto_key_changes_nothing);
  return g_test_run ();
}
