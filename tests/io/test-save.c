#include "support.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <unistd.h>

static char *
read_file (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static char *
read_written (void)
{
  return read_file (g_test_get_filename (G_TEST_DIST, "tests", "io", "written.yaml", NULL));
}

/* The save is @original with each of the pairs in @changes replaced, and saves the same again. */
static void
check_saved (KlGraph *graph, const char *original, const char *const *changes)
{
  g_autoptr (GString) expected = g_string_new (original);
  g_autofree char *text = save_text (graph), *again = NULL;
  g_autoptr (KlGraph) loaded = load_text (text);

  for (; *changes; changes += 2)
    g_assert_cmpuint (g_string_replace (expected, changes[0], changes[1], 0), >, 0);
  g_assert_cmpstr (text, ==, expected->str);
  again = save_text (loaded);
  g_assert_cmpstr (again, ==, text);
}

#define CHANGES(...) \
  (const char *const[]) { __VA_ARGS__, NULL }

static void
test_untouched (void)
{
  g_autofree char *text = read_written ();
  g_autoptr (KlGraph) graph = load_text (text);

  check_saved (graph, text, (const char *const[]){ NULL });
}

/* The graph keeps runs of numbers in a form of its own. Each character comes at each place in one. */
static void
test_long_lists (void)
{
  g_autoptr (GString) text = g_string_new ("keyloom: 1\nnodes:\n");
  g_autoptr (KlGraph) graph = NULL;

  for (gunichar c = ' '; c < 0x100; c = c == '~' ? 0xa1 : c + 1) {
    for (guint place = 0; place < 32; place++) {
      g_string_append (text, "  # 0123456789 [,-.] 0123456789 [,-.] 0123456789");
      g_string_append (g_string_append_unichar (text, c), "0123456789 [,-.] 0123456789 [,-.] 01234567890");
      g_string_append (text, c < 0x80 ? "\n" : "0\n");
    }
    g_string_append_printf (text, "  track-%u:\n    type: track.vec2\n    columns:\n      at: [0", c);
    for (guint i = 1; i < c; i++)
      g_string_append_printf (text, ", %03u.50", i);
    g_string_append (text, "]\n      value: [[0, 0]");
    for (guint i = 1; i < c; i++)
      g_string_append_printf (text, ", [-%u., %s]", i, i % 50 ? ".250" : "1e3");
    g_string_append (text, "]\n");
  }
  graph = load_text (text->str);
  check_saved (graph, text->str, (const char *const[]){ NULL });
}

static void
test_rename (void)
{
  g_autofree char *text = read_written ();
  g_autoptr (KlGraph) graph = load_text (text);

  kl_node_rename (node_of (graph, "lift"), "car: 2", NULL);
  kl_node_rename (node_of (graph, "odd"), "even", NULL);
  check_saved (graph, text,
               CHANGES ("lift: #", "\"car: 2\": #", "lift.value", "\"car: 2.value\"", "odd", "even"));
}

static void
move_key (KlTrack *track, guint id, double at)
{
  g_autoptr (KlKey) key = kl_track_get_key (track, id);

  kl_key_set_at (key, at);
  g_assert_true (kl_track_set_key (track, id, key, NULL));
}

static void
test_key_edits (void)
{
  g_autofree char *text = read_written ();
  g_autoptr (KlGraph) graph = load_text (text);
  g_autoptr (KlKey) key = kl_track_get_key (track_of (graph, "dense"), 1);

  move_key (track_of (graph, "lift"), 1, 0.2);
  move_key (track_of (graph, "lift"), 2, 2.01);
  kl_track_add_key_numbers (track_of (graph, "lift"), 5, (const double[]){ 1, 2, 3 }, 3, NULL);
  kl_key_set_at (key, 0.5);
  kl_key_set_slope (key, KL_SIDE_OUT, kl_key_get_value (key));
  kl_track_add_key (track_of (graph, "dense"), key, NULL);
  check_saved (graph, text,
               CHANGES ("at: 0f", "at: 5f", "at: 50f", "at: 2.01", "QUAD_IN}\n",
                        "QUAD_IN}\n      - {at: 125f, value: [1, 2, 3]}\n", "at: [0, 1]", "at: [0, 0.5, 1]",
                        "[5, 6]\n", "[5, 5, 6]\n      out-slope: [~, 5, ~]\n"));
}

static void
test_new_rate_keeps_the_seconds (void)
{
  g_autofree char *text = read_written ();
  g_autoptr (KlGraph) graph = load_text (text);

  kl_graph_set_rate (graph, &(KlRate){ 30, 1 }, NULL);
  check_saved (graph, text, CHANGES ("fps: 25", "fps: 30", "at: 50f", "at: 60f", "100f", "120f"));
}

static void
test_changed_anchor (void)
{
  g_autofree char *text = read_written ();
  g_autoptr (KlGraph) graph = load_text (text);

  set_text (graph, "lamp.value", "[0, 0, 1]");
  check_saved (graph, text,
               CHANGES ("&lamp {type: value.color, value: '#ff8000'}",
                        "{type: value.color, value: [0, 0, 1, 1]}", "twin: *lamp",
                        "twin: &lamp {type: value.color, value: '#ff8000'}"));
}

static void
test_removal (void)
{
  g_autofree char *text = read_written ();
  g_autoptr (KlGraph) graph = load_text (text);
  g_autoptr (KlNode) lift = g_object_ref (node_of (graph, "lift"));
  g_auto (GStrv) paragraphs = g_strsplit (text, "\n\n", 0);
  g_autofree char *lines = g_strconcat (paragraphs[1] + strlen ("nodes:\n"), "\n", NULL);

  kl_graph_remove_node (graph, lift, NULL);
  check_saved (
    graph, text,
    CHANGES (lines, "", "    position: {from: lift.value}\n", "", "    along: {from: lift.value}\n", ""));
}

static void
test_edited_parts (void)
{
  g_autofree char *text = read_written ();
  g_autoptr (KlGraph) graph = load_text (text);

  set_text (graph, "cold.value", "[0, 0, 1, 1]");
  set_text (graph, "cabin.parent", "[2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]");
  set_text (graph, "rest.value", "{position: [0, 0, 1], rotation: {euler: [0, 90, 0]}, scale: [2, 2, 2]}");
  check_saved (graph, text,
               CHANGES ("comment\"\n", "comment\"\n    value: [0, 0, 1, 1]\n", "1.0, 0, 0, 0, #",
                        "2, 0, 0, 0, #", "[0, 0, 0] # home", "[0, 0, 1] # home"));
}

static void
test_layouts (void)
{
  static const char *const cases[][2] = {
    { "keyloom: 1\nnodes: { # rig\n  a: {type: time}, # one\n  b: {type: time}} # two\n",
      "keyloom: 1\nnodes: # rig\n  a: {type: time} # one\n  b: {type: time} # two\n" },
    { "keyloom: 1\nnodes:\n  # Section\n\n  # Its own\n  gone: {type: time}\n  a: {type: odd, n: !!float 3, s: !!str 3}\n",
      "keyloom: 1\nnodes:\n  # Section\n\n  a: {type: odd, n: 3, s: \"3\"}\n" },
    { "keyloom: 1\nnodes:\n  gone: {type: time}\n  a: {type: odd, list: [{from: gone.frame}, 5]}\n",
      "keyloom: 1\nnodes:\n  a: {type: odd, list: [{from: gone.frame}, 5]}\n" },
    { "keyloom: 1\nnodes:\n    a:\n        type: time\n        note: >\n            Text\n         # Not text\n",
      "keyloom: 1\nnodes:\n  a:\n    type: time\n    note: |\n      Text\n    # Not text\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (KlGraph) graph = load_text (cases[i][0]);

    if (kl_graph_find_node (graph, "gone", NULL))
      kl_graph_remove_node (graph, node_of (graph, "gone"), NULL);
    check_saved (graph, cases[i][1], (const char *const[]){ NULL });
  }
}

static const char built_text[] =
  "keyloom: 1\nfps: 30000/1001\nnodes:\n  t:\n    type: track.float\n    keys:\n      - {at: 0.5, value: 1.25, in: ease, out: {weight: 0.1}}\n"
  "  \"true\": {type: value.float, value: {from: t.value}}\n";

static KlGraph *
build (void)
{
  KlGraph *graph = kl_graph_new ();
  KlNode *track = kl_graph_add_node (graph, "track.float", "t", NULL);
  g_autoptr (KlValue) value = kl_value_new_float (1.25);
  g_autoptr (KlKey) key = kl_key_new (0.5, value);

  kl_key_set_handle (key, KL_SIDE_IN, KL_HANDLE_EASE);
  kl_key_set_weight (key, KL_SIDE_OUT, 0.1);
  kl_track_add_key (KL_TRACK (track), key, NULL);
  kl_node_connect_port (kl_graph_add_node (graph, "value.float", "true", NULL), "value", track, "value",
                        NULL);
  kl_graph_set_rate (graph, &(KlRate){ 30000, 1001 }, NULL);
  return graph;
}

static void
test_built (void)
{
  g_autoptr (KlGraph) graph = build (), empty = kl_graph_new ();

  check_saved (graph, built_text, (const char *const[]){ NULL });
  check_saved (empty, "keyloom: 1\nnodes: {}\n", (const char *const[]){ NULL });
}

static void
set_slope (KlGraph *graph, const char *track, guint index, KlSide side, double number)
{
  const guint id = kl_track_get_key_id (track_of (graph, track), index);
  g_autoptr (KlKey) key = kl_track_get_key (track_of (graph, track), id);
  g_autoptr (KlValue) slope = kl_value_new_float (number);

  kl_key_set_slope (key, side, slope);
  g_assert_true (kl_track_set_key (track_of (graph, track), id, key, NULL));
}

static void
test_shared_slopes (void)
{
  static const char text[] =
    "keyloom: 1\nnodes:\n"
    "  a: {type: track.float, keys: [{at: 0, value: 0, slope: 1.0}, {at: 1, value: 0, slope: 2.0}]}\n"
    "  b: {type: track.float, columns: {at: [0, 1], value: [0, 0], slope: [3.0, 4]}}\n"
    "  c: {type: track.float, columns: {at: [0, 1], value: [0, 0]}}\n"
    "  d: {type: track.float, columns: {at: [0], value: [0], in-slope: [8], out-slope: [9]}}\n";
  g_autoptr (KlGraph) graph = load_text (text);

  check_saved (graph, text, (const char *const[]){ NULL });
  set_slope (graph, "a", 1, KL_SIDE_IN, 5);
  set_slope (graph, "b", 1, KL_SIDE_OUT, 6);
  for (KlSide side = KL_SIDE_IN; side <= KL_SIDE_OUT; side++)
    set_slope (graph, "c", 0, side, 7);
  set_slope (graph, "d", 0, KL_SIDE_OUT, 8);
  check_saved (graph, text,
               CHANGES ("slope: 2.0", "in: {slope: 5}, out-slope: 2.0", "[3.0, 4]",
                        "[3.0, ~], in-slope: [~, 4], out-slope: [~, 6]", "[0, 0]}}",
                        "[0, 0], slope: [7, ~]}}", "[9]", "[8]"));
}

/* Meson compiles the locale where it can. */
static void
test_decimal_comma_locale (void)
{
  if (!setlocale (LC_NUMERIC, "de_DE")) {
    g_test_skip ("there is no German locale");
    return;
  }
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  test_built ();
  test_key_edits ();
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
}

static void
test_long_names (void)
{
  g_autofree char *name = g_strnfill (3000, 'n'), *text = NULL;
  g_autoptr (KlGraph) graph = load_nodes ("c: {type: choose.int}"), loaded = NULL;

  kl_node_add_port (node_of (graph, "c"), name, NULL);
  kl_node_rename (node_of (graph, "c"), name, NULL);
  loaded = load_text (text = save_text (graph));
  g_assert_nonnull (kl_node_find_port (node_of (loaded, name), name, NULL));
}

static void
test_file (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *path = g_build_filename (folder, "a.yaml", NULL);
  g_autofree char *link = g_build_filename (folder, "link.yaml", NULL),
                  *nowhere = g_build_filename (folder, "no", "a.yaml", NULL);
  g_autofree char *text = NULL;
  g_autoptr (KlGraph) graph = build ();
  g_autoptr (GError) error = NULL;
  GStatBuf before, after;

  g_assert_true (g_file_set_contents (path, "old", -1, NULL));
  g_assert_no_errno (g_chmod (path, 0660));
  g_assert_no_errno (symlink ("a.yaml", link));
  g_assert_no_errno (g_stat (path, &before));
  g_assert_true (kl_graph_save (graph, link, NULL));
  g_assert_no_errno (g_stat (path, &after));
  g_assert_cmpstr (text = read_file (path), ==, built_text);
  g_assert_cmpuint (after.st_mode, ==, before.st_mode);

  /* It is a new file: the old one was never written to. */
  g_assert_cmpuint (after.st_ino, !=, before.st_ino);
  g_assert_false (kl_graph_save (graph, nowhere, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_assert_true (g_remove (link) == 0 && g_remove (path) == 0 && g_rmdir (folder) == 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/save/untouched", test_untouched);
  g_test_add_func ("/save/long-lists", test_long_lists);
  g_test_add_func ("/save/rename", test_rename);
  g_test_add_func ("/save/key-edits", test_key_edits);
  g_test_add_func ("/save/new-rate-keeps-the-seconds", test_new_rate_keeps_the_seconds);
  g_test_add_func ("/save/changed-anchor", test_changed_anchor);
  g_test_add_func ("/save/removal", test_removal);
  g_test_add_func ("/save/edited-parts", test_edited_parts);
  g_test_add_func ("/save/layouts", test_layouts);
  g_test_add_func ("/save/shared-slopes", test_shared_slopes);
  g_test_add_func ("/save/built", test_built);
  g_test_add_func ("/save/decimal-comma-locale", test_decimal_comma_locale);
  g_test_add_func ("/save/long-names", test_long_names);
  g_test_add_func ("/save/file", test_file);
  return g_test_run ();
}
