/* Faults that users have reported in other engines' curves, transforms, editing and files. */
#include "support.h"

#include <locale.h>

#define TRACK(type, rest) "t: {type: track." type ", " rest "}"

typedef struct {
  const char *name, *nodes, *path;
  double time;
  const char *expected;
} Case;

static const Case cases[] = {
  { "opposite-signs-take-the-short-arc",
    TRACK (
      "quat",
      "interpolator: linear, keys: [{at: 0.75, value: [0, 0, 0.707, -0.707]}, {at: 1, value: [0, 0, 0, 1]}]"),
    "t.value", 0.875, "{axis: [0, 0, 1], angle: 315}" },
  { "near-rotations-of-opposite-sign",
    TRACK (
      "quat",
      "interpolator: linear, keys: [{at: 0, value: [0, 0, 0, 1]}, {at: 1, value: [0, 0, -0.00069813164, -0.99999976]}]"),
    "t.value", 0.5, "{axis: [0, 0, 1], angle: 0.04}" },
  { "a-whole-turn-spins",
    TRACK (
      "float",
      "keys: [{at: 0, value: 0}, {at: 72f, value: 360}]") ", q: {type: axis-angle, axis: [0, 0, 1], degrees: {from: t.value}}, o: {type: transform, rotation: {from: q.value}}",
    "o.world", 1.5, "[-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]" },
  { "a-mirror-survives-decomposition",
    "o: {type: transform, scale: [1, 1, -1]}, t: {type: to-transform.matrix, a: {from: o.world}}", "t.value",
    0, "{scale: [1, 1, -1]}" },
  { "no-drift-between-equal-keys", TRACK ("float", "columns: {at: [0, 1, 2, 3], value: [0, 1, 1, 1]}"),
    "t.value", 1.5, "1" },
  { "uneven-spacing", TRACK ("float", "columns: {at: [0, 1, 2, 10], value: [0, 1, 2, 10]}"), "t.value", 1.5,
    "1.5" },
  { "slopes-are-per-second",
    TRACK ("float", "keys: [{at: 0, value: 0, out: {slope: 1}}, {at: 2, value: 0, in: ease}]"), "t.value", 1,
    "0.25" },
  { "long-handles-never-run-backwards",
    TRACK (
      "float",
      "keys: [{at: 0, value: 0, out: {slope: 0, weight: 1.5}}, {at: 1, value: 1, in: {slope: 0, weight: 1.5}}]"),
    "t.value", 0.5, "0.5" },
  { "two-keys-at-one-time", TRACK ("float", "columns: {at: [0, 1, 1], value: [0, 5, 9]}"), "t.value", 1,
    "9" },
  { "two-keys-at-one-time-from-the-left", TRACK ("float", "columns: {at: [0, 1, 1], value: [0, 5, 9]}"),
    "t.value", 1 - 1e-9, "5" },
  { "grey-borrows-a-hue",
    TRACK ("color", "interpolator: hsv, keys: [{at: 0, value: [1, 1, 1]}, {at: 1, value: [0, 0, 1]}]"),
    "t.value", 0.5, "[0.5, 0.5, 1]" },
  { "one-property-drives-another",
    "camera: {type: join.vec2, x: 50, y: {from: shift.value}}, shift: {type: divide.float, a: {from: camera.x}, b: 100}",
    "camera.y", 0, "0.5" },
};

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (KlGraph) graph = load_nodes (self->nodes);

  assert_near (graph, self->path, self->time, self->expected);
}

static void
test_no_jump_on_parenting (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "parent: {type: transform, position: [5, 0, 0]}, child: {type: transform, position: [7, 0, 0]}, at: {type: decompose, matrix: {from: child.world}}");

  kl_node_set_parent (node_of (graph, "child"), node_of (graph, "parent"), NULL);
  assert_value (graph, "child.position", 0, "[2, 0, 0]");
  assert_value (graph, "at.position", 0, "[7, 0, 0]");
  kl_node_set_parent (node_of (graph, "child"), NULL, NULL);
  assert_value (graph, "child.position", 0, "[7, 0, 0]");
  assert_value (graph, "at.position", 0, "[7, 0, 0]");
}

static void
count (KlGraph *graph, const KlChange *change, guint *n_changes)
{
  *n_changes += change->start <= 0.5 && change->end >= 0.5;
}

static void
test_nothing_is_stale (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes (TRACK ("float", "interpolator: linear, columns: {at: [0, 1], value: [0, 10]}"));
  guint n_changes = 0;

  g_signal_connect (graph, "changed", G_CALLBACK (count), &n_changes);
  assert_value (graph, "t.value", 0.5, "5");
  set_text (graph, "t.interpolator", "step");
  g_assert_cmpuint (n_changes, ==, 1);
  assert_value (graph, "t.value", 0.5, "0");
}

static void
test_undo_brings_back_overwritten_keys (void)
{
  g_autoptr (KlGraph) graph = load_nodes (TRACK (
    "float", "keys: [{at: 1, value: 10, out: ease}, {at: 2, value: 20, in: {slope: 3, weight: 0.5}}]"));
  g_autoptr (KlSelection) selection = kl_selection_new (graph);
  g_autofree char *before = save_text (graph);

  kl_selection_add (selection, track_of (graph, "t"), 1);
  kl_selection_move (selection, 1, NULL);
  assert_keys (track_of (graph, "t"), "2:10");
  kl_graph_undo (graph, NULL, NULL);
  assert_saves_as (graph, before);
}

static void
test_tracks_follow_a_rename (void)
{
  g_autoptr (KlGraph)
    graph = load_nodes (
      "arm: {type: join.vec2, x: {from: t.value}}, rig: {type: character, x: {from: arm.x}}, " TRACK (
        "float", "columns: {at: [0, 1], value: [0, 10]}")),
    loaded = NULL;
  g_autofree char *text = NULL;

  kl_node_rename (node_of (graph, "arm"), "limb", NULL);
  assert_value (graph, "limb.x", 0.5, "5");
  loaded = load_text (text = save_text (graph));
  assert_value (loaded, "limb.x", 0.5, "5");
}

static void
test_in_betweens_follow_poses (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes (TRACK ("float", "keys: [{at: 0f, value: 0}, {at: 12f, value: 1}, {at: 48f, value: 2}]"));
  g_autoptr (KlSelection) selection = kl_selection_new (graph);

  kl_track_set_key_between (track_of (graph, "t"), 2, KL_KEY_FIELD_AT, TRUE, NULL);
  kl_selection_add (selection, track_of (graph, "t"), 3);
  kl_selection_move (selection, -1, NULL);
  assert_keys (track_of (graph, "t"), "0:0 0.25:1 1:2");
}

static void
test_decimal_comma_locale (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("a: {type: value.float}"), loaded = NULL;
  g_autofree char *text = NULL;

  if (!setlocale (LC_ALL, "de_DE")) {
    g_test_skip ("no locale with a decimal comma");
    return;
  }
  kl_node_set_float (node_of (graph, "a"), "value", 0.5, NULL);
  text = save_text (graph);
  g_assert_nonnull (setlocale (LC_ALL, "C"));
  assert_saves_as (graph, text);
  loaded = load_text (text);
  assert_value (loaded, "a.value", 0, "0.5");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/pitfalls/", cases[i].name, NULL);

    g_test_add_data_func (path, &cases[i], test_case);
  }
  g_test_add_func ("/pitfalls/no-jump-on-parenting", test_no_jump_on_parenting);
  g_test_add_func ("/pitfalls/nothing-is-stale", test_nothing_is_stale);
  g_test_add_func ("/pitfalls/undo-brings-back-overwritten-keys", test_undo_brings_back_overwritten_keys);
  g_test_add_func ("/pitfalls/tracks-follow-a-rename", test_tracks_follow_a_rename);
  g_test_add_func ("/pitfalls/in-betweens-follow-poses", test_in_betweens_follow_poses);
  g_test_add_func ("/pitfalls/decimal-comma-locale", test_decimal_comma_locale);
  return g_test_run ();
}
