#include "models.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <string.h>

#define EXACT 3e-6
#define BAKED 1e-4

/* The largest difference between a port in @clip, or on the timeline, and in the animation that became. */
static double
measure (KlGraph *graph, KlGraph *exported, const char *clip, const char *path, double end)
{
  double largest = 0;

  for (guint i = 0; i <= 997; i++) {
    g_autoptr (KlValue) wanted = NULL, got = NULL;
    g_autofree double *a = NULL, *b = NULL;
    gsize n, n_got;

    hold_clip (graph, clip, end * i / 997);
    wanted = read_at (graph, path, clip ? 0 : end * i / 997);
    hold_clip (exported, clip ? clip : "scene", end * i / 997);
    got = read_at (exported, path, 0);
    a = kl_value_get_numbers (wanted, &n);
    b = kl_value_get_numbers (got, &n_got);
    g_assert_cmpuint (n, <=, n_got);
    for (gsize k = 0; k < n_got; k++)
      largest = fmax (largest, fabs ((k < n ? a[k] : 0) - b[k]));
  }
  hold_clip (graph, NULL, 0);
  return largest;
}

static double
duration_of (KlGraph *graph, const char *clip)
{
  return kl_clip_get_duration (kl_graph_find_clip (graph, clip, NULL));
}

static guint
count_keys (KlGraph *graph, const char *clip, const char *path)
{
  const char *port;
  KlNode *node = kl_graph_find_port (graph, path, &port, NULL);
  KlTrack *track = kl_clip_find_channel (kl_graph_find_clip (graph, clip, NULL), node, port);

  return track ? kl_track_get_n_keys (track) : 0;
}

/* What a JSONPath finds in a .gltf. */
static void
assert_json (const char *name, const char *query, const char *expected)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (JsonNode) found = NULL;
  g_autofree char *text = NULL;

  g_assert_true (json_parser_load_from_file (parser, path_of (name), NULL));
  found = json_path_query (query, json_parser_get_root (parser), NULL);
  text = g_strdelimit (json_to_string (found, FALSE), "\"", '\'');
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_not_exported (KlGraph *graph, KlError code, const char *pattern)
{
  g_autofree char *text = NULL;
  GError *error = NULL;

  g_assert_false (kl_graph_save (graph, write_file ("old.glb", "old", -1), &error));
  assert_failed (&error, code, pattern);
  g_assert_true (g_file_get_contents (path_of ("old.glb"), &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "old");
}

/* clang-format off */
#define THREE_KEYS(middle) "keys: [{at: 0.1, value: [0, 0, 0]}, {at: 0.7, value: [1, 2, 0]" middle "}, {at: 2, value: [1, 3, 1]}]"
#define TURNS(middle) "keys: [{at: 0, value: [0, 0, 0, 1]" middle "}, {at: 2, value: {euler: [10, 160, 0]}" middle "}]"

static void
test_tracks (void)
{
  static const struct {
    const char *port, *track;
    double tolerance;
    guint most_keys;
  } cases[] = {
    { "position", "vec3, interpolator: linear," THREE_KEYS (""), EXACT, 3 },
    { "position", "vec3, interpolator: step," THREE_KEYS (""), 0, 3 },
    { "position", "vec3," THREE_KEYS (""), EXACT, 4 },
    { "scale", "vec3, interpolator: tcb," THREE_KEYS (", in: {slope: [1, 0, 0]}, easing: quad-out"), EXACT, 4 },
    { "position", "vec3, interpolator: linear," THREE_KEYS (", active: false"), EXACT, 4 },
    { "position", "vec3, interpolator: linear," THREE_KEYS (", out: step"), BAKED, 6 },
    { "position", "vec3, interpolator: linear," THREE_KEYS (", snap: true"), BAKED, 8 },
    { "position", "vec3," THREE_KEYS (", easing: elastic-out"), BAKED, 900 },
    { "position", "vec3," THREE_KEYS (", in: {slope: [3, 0, 0], weight: 0.9}"), BAKED, 500 },
    { "position", "vec3, interpolator: linear, after: mirror," THREE_KEYS (""), BAKED, 30 },
    { "position", "vec3, interpolator: linear, keys: [{at: -1, value: [0, 0, 0]}, {at: 2, value: [3, 0, 0]}]", EXACT, 2 },
    { "rotation", "quat, interpolator: linear," TURNS (""), EXACT, 2 },
    { "rotation", "quat," TURNS (", in: {slope: [0, 1, 0, 0]}, out: {slope: [1, 0, 0, 0]}"), EXACT, 2 },
    { "rotation", "quat," TURNS (""), BAKED, 200 },
    { "weights", "floats, keys: [{at: 0, value: [1]}, {at: 2, value: [0, 1, 0.5]}]", EXACT, 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *nodes = g_strdup_printf ("t: {type: track.%s}, n: {type: morph, %s: {from: t.value}}", cases[i].track, cases[i].port),
                    *path = g_strconcat ("n.", cases[i].port, NULL), *name = g_strdup_printf ("track-%u.glb", i);
    g_autoptr (KlGraph) graph = load_nodes (nodes), exported = save_and_load (graph, name);

    g_test_message ("%s", nodes);
    g_assert_cmpfloat (measure (graph, exported, NULL, path, 4), <=, cases[i].tolerance);
    g_assert_cmpuint (count_keys (exported, "scene", path), <=, cases[i].most_keys);
  }
}

static void
test_without_cubics (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.vec3," THREE_KEYS ("") "}, r: {type: track.quat," TURNS (", in: {slope: [0, 1, 0, 0]}, out: {slope: [1, 0, 0, 0]}") "},"
    "n: {type: transform, position: {from: t.value}, rotation: {from: r.value}}, settings: {type: gltf-export, cubic: false}");
  g_autoptr (KlGraph) exported = save_and_load (graph, "lines.gltf");

  assert_json ("lines.gltf", "$.animations[0].samplers[*]", "[{'input':0,'output':1},{'input':2,'output':3}]");
  g_assert_cmpfloat (measure (graph, exported, NULL, "n.position", 2), <=, BAKED);
  g_assert_cmpfloat (measure (graph, exported, NULL, "n.rotation", 2), <=, BAKED);
}

/* 0.1 rounds up to a float, and a spike is shorter than a frame. */
static void
test_sharp_changes (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "a: {type: track.vec3, interpolator: step, keys: [{at: 0, value: [0, 0, 0]}, {at: 0.1, value: [1, 0, 0]}]},"
    "b: {type: track.float, keys: [{at: 0.1, value: 0}, {at: 0.1, value: 1}, {at: 1.001, value: 1}, {at: 1.002, value: 5}, {at: 1.003, value: 1}]},"
    "v: {type: join.vec3, x: {from: b.value}}, n: {type: transform, position: {from: a.value}, scale: {from: v.value}}");
  g_autoptr (KlGraph) exported = save_and_load (graph, "sharp.glb");

  hold_clip (exported, "scene", 0.1);
  assert_value (exported, "n.position", 0, "[1, 0, 0]");
  assert_value (exported, "n.scale", 0, "[1, 0, 0]");
  hold_clip (exported, "scene", 0.09999);
  assert_value (exported, "n.scale", 0, "[0, 0, 0]");
  hold_clip (exported, "scene", 1.002);
  check_value (G_STRLOC, exported, "n.scale", 0, "[5, 0, 0]", BAKED);
}

/* The wave is 0 at every frame, and half way between. */
static void
test_endless_motion (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("w: {type: sine-wave, frequency: 24, amplitude: 0.1}, v: {type: join.vec3, x: {from: w.value}},"
                                          "n: {type: transform, position: {from: v.value}}");
  g_autoptr (KlGraph) fine = save_and_load (graph, "fine.glb"), coarse = NULL;
  KlNode *settings = kl_graph_add_node (graph, "gltf-export", NULL, NULL);

  g_assert_cmpfloat (duration_of (fine, "scene"), ==, 10);
  g_assert_cmpfloat (measure (graph, fine, NULL, "n.position", 10), <=, BAKED);
  kl_node_set_float (settings, "end", 20, NULL);
  kl_node_set_float (settings, "tolerance", 0.01, NULL);
  coarse = save_and_load (graph, "coarse.glb");
  g_assert_cmpfloat (measure (graph, coarse, NULL, "n.position", 20), <=, 0.01);
  g_assert_cmpuint (count_keys (coarse, "scene", "n.position"), <, count_keys (fine, "scene", "n.position") / 2);
}

static void
test_parents (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.vec3," THREE_KEYS ("") "}, r: {type: track.quat," TURNS ("") "},"
    "outer: {type: transform, scale: [1, 2, -0.5], position: {from: t.value}},"
    "inner: {type: transform, rotation: {from: r.value}, parent: {from: outer.world}},"
    "skew: {type: attach, parent: {from: inner.world}, offset: [1,0,0,0, 0.5,2,0,0, -1,0.25,1,0, 1,2,3,1]},"
    "fixed: {type: transform, parent: {from: skew.value}},"
    "product: {type: multiply.matrix, a: {from: inner.world}},"
    "loose: {type: transform, position: [1, 0, 0], parent: {from: product.value}}");
  g_autoptr (KlGraph) exported = save_and_load (graph, "parents.gltf");

  g_assert_true (kl_node_get_source (node_of (exported, "fixed-parent"), "parent", NULL) == node_of (exported, "inner"));
  g_assert_cmpuint (count_keys (exported, "scene", "fixed-parent.rotation"), ==, 0);
  g_assert_cmpfloat (measure (graph, exported, NULL, "fixed.world", 2), <=, 10 * BAKED);
  g_assert_cmpfloat (measure (graph, exported, NULL, "loose.world", 2), <=, 10 * BAKED);
}

static void
test_clips_and_strips (void)
{
  g_autoptr (KlGraph) graph = load_text (
    "{keyloom: 1, nodes: {n: {type: morph}, twice: {type: add.vec3, a: {from: n.position}, b: {from: n.position}},"
    "  follower: {type: transform, position: {from: twice.value}}, lane: {type: strip, clip: long, start: 700, speed: 2},"
    "  pose: {type: pose.vec3, port: {from: posed.position}}, up: {type: add.vec3, a: {from: pose.value}, b: [0, 1, 0]},"
    "  posed: {type: transform, position: {from: up.value}}},"
    "clips: {long: {duration: 3, channels: {n.position: {interpolator: linear," THREE_KEYS ("") "},"
    "    n.weights: {keys: [{at: 0, value: [0, 1]}]}}},"
    "  short: {duration: 1, channels: {posed.position: {interpolator: linear," THREE_KEYS ("") "}}}}}");
  g_autoptr (KlGraph) exported = save_and_load (graph, "clips.glb");

  g_assert_cmpfloat (duration_of (exported, "long"), ==, 3);
  g_assert_cmpfloat (duration_of (exported, "short"), ==, 1);
  g_assert_cmpuint (count_keys (exported, "short", "follower.position"), ==, 0);
  g_assert_cmpfloat (measure (graph, exported, "long", "follower.world", 4), <=, EXACT);
  g_assert_cmpfloat (measure (graph, exported, "long", "n.weights", 4), ==, 0);
  g_assert_cmpfloat (measure (graph, exported, "short", "posed.world", 2), <=, EXACT);
  g_assert_cmpfloat_with_epsilon (duration_of (exported, "scene"), 701, 0.05);
  hold_clip (exported, "scene", 700.2);
  check_value (G_STRLOC, exported, "n.position", 0, "[0.5, 1, 0]", BAKED);
}

static void
test_pointers (void)
{
  g_autoptr (KlGraph) graph = load_file (write_model ("pointers-in.gltf",
    "'extensionsUsed': ['KHR_node_visibility'], 'nodes': [{'extensions': {'KHR_node_visibility': {}}}], 'materials': [{}],"
    "'accessors': [" ACCESSOR (0, SCALAR, 2) "], 'animations': [{'name': 'a', 'samplers': [{'input': 0, 'output': 0, 'interpolation': 'STEP'}],"
    "'channels': [" POINTER (0, "/materials/0/alphaCutoff") "," POINTER (0, "/nodes/0/extensions/KHR_node_visibility/visible") "]}]", FLOATS (0, 1)));
  g_autoptr (KlGraph) exported = NULL;

  set_text (graph, "/materials/0/alphaCutoff.value", "0.75");
  exported = save_and_load (graph, "pointers.gltf");
  assert_value (exported, "/materials/0/alphaCutoff.value", 0, "0.75");
  g_assert_cmpfloat (measure (graph, exported, "a", "/nodes/0/extensions/KHR_node_visibility/visible.value", 1), ==, 0);
  assert_json ("pointers.gltf", "$.accessors[*].componentType", "[5126,5126,5121]");
  assert_json ("pointers.gltf", "$.extensionsUsed[*]", "['KHR_node_visibility','KHR_animation_pointer']");
}
/* clang-format on */

static gboolean
contains (const char *name, const char *part_name, gsize start)
{
  g_autofree char *whole = NULL, *part = NULL;
  gsize size, part_size;

  g_assert_true (g_file_get_contents (path_of (name), &whole, &size, NULL));
  g_assert_true (g_file_get_contents (path_of (part_name), &part, &part_size, NULL));
  return memmem (whole, size, part + start, part_size - start) != NULL;
}

static void
test_keeps_the_model (void)
{
  g_autoptr (KlGraph) graph = load_file (write_puppet ()), scene = save_and_load (graph, "puppet.yaml");
  g_autoptr (KlGraph) binary = save_and_load (scene, "puppet.glb"),
                      text = save_and_load (binary, "puppet.gltf");
  g_autoptr (KlGraph) again = save_and_load (text, "again.glb");
  GStatBuf first, second;

  g_assert_cmpfloat (measure (graph, again, "nod", "bones.skinning", 2), ==, 0);
  g_assert_cmpfloat (measure (graph, again, "nod", "body.weights", 2), ==, 0);
  g_assert_true (contains ("again.glb", "puppet/data/all of it.bin", 120));
  g_assert_true (contains ("again.glb", "puppet/skin.png", 0));
  assert_json ("puppet.gltf", "$.materials[*].name", "['felt']");
  assert_json ("puppet.gltf", "$.nodes[2]", "[{'name':'body','mesh':0,'skin':0}]");
  assert_json ("puppet.gltf", "$.images[*].mimeType", "['image/png']");

  /* Old keys do not pile up. */
  g_object_unref (save_and_load (again, "yet-again.glb"));
  g_assert_no_errno (g_stat (path_of ("again.glb"), &first));
  g_assert_no_errno (g_stat (path_of ("yet-again.glb"), &second));
  g_assert_cmpint (first.st_size, ==, second.st_size);
}

static void
test_edits_reach_the_model (void)
{
  g_autoptr (KlGraph) original = load_file (write_puppet ()), graph = save_and_load (original, "edited.gltf");
  KlNode *hat = kl_graph_add_node (graph, "transform", "hat", NULL);

  kl_node_connect_port (hat, "parent", node_of (graph, "head"), "world", NULL);
  kl_node_rename (node_of (graph, "body"), "doll", NULL);
  kl_node_disconnect_port (node_of (graph, "head"), "parent", NULL);
  set_text (graph, "doll.weights", "[1, 1]");

  /* The second save reads what the first has put in the model's place. */
  for (guint i = 0; i < 2; i++) {
    g_autoptr (KlGraph) exported = save_and_load (graph, "edited.gltf");

    assert_value (exported, "doll.weights", 0, "[1, 1]");
    g_assert_cmpfloat (measure (graph, exported, "nod", "hat.world", 2), ==, 0);
    assert_json ("edited.gltf", "$.nodes[*].name", "['hip','head','doll','hat','skin-root']");
    assert_json ("edited.gltf", "$.scenes[0].nodes", "[[2,4]]");
  }
  kl_graph_remove_node (graph, node_of (graph, "doll"), NULL);
  g_object_unref (save_and_load (graph, "removed.gltf"));
  assert_json ("removed.gltf", "$.nodes[2]", "[{}]");
}

static void
test_any_name (void)
{
  static const char name[] = "\"a\\b\" \x01\x1F\x7F\n\t/ é 🦊";
  g_autoptr (KlGraph) graph = kl_graph_new (), exported = NULL, scene = NULL;
  g_autofree char *text = NULL;

  kl_graph_add_node (graph, "transform", name, NULL);
  exported = save_and_load (graph, "names.gltf");
  scene = save_and_load (exported, "names.yaml");
  g_object_unref (save_and_load (scene, "names.gltf"));
  g_assert_nonnull (node_of (scene, name));
  g_assert_true (g_file_get_contents (path_of ("names.gltf"), &text, NULL, NULL));
  g_assert_null (strpbrk (text, "\x01\x1F"));
}

static void
test_refusals (void)
{
  g_autoptr (KlGraph) graph = load_file (write_puppet ()), empty = load_nodes ("clock: {type: time}");

  assert_not_exported (empty, KL_ERROR_INVALID, "*old.glb: the scene has no transform*");
  set_text (graph, "body.weights", "[0, 0, 1]");
  assert_not_exported (graph, KL_ERROR_INVALID, "*body.weights: its value must be 2 finite numbers");
  set_text (graph, "body.weights", "[0]");
  kl_clip_add_channel (kl_graph_find_clip (graph, "nod", NULL), node_of (graph, "hip"), "world", NULL);
  assert_not_exported (graph, KL_ERROR_INVALID, "*a clip aims at hip.world*");

  write_json ("puppet/puppet.gltf", "{'asset': {'version': '2.0'}, 'nodes': [{'name': 'head'}]}");
  assert_not_exported (graph, KL_ERROR_INVALID, "*gltf-source.file is '*puppet.gltf': it has changed*");
  g_assert_no_errno (g_remove (path_of ("puppet/puppet.gltf")));
  assert_not_exported (graph, KL_ERROR_INVALID, "*no such file*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gltf/export/tracks", test_tracks);
  g_test_add_func ("/gltf/export/without-cubics", test_without_cubics);
  g_test_add_func ("/gltf/export/sharp-changes", test_sharp_changes);
  g_test_add_func ("/gltf/export/endless-motion", test_endless_motion);
  g_test_add_func ("/gltf/export/parents", test_parents);
  g_test_add_func ("/gltf/export/clips-and-strips", test_clips_and_strips);
  g_test_add_func ("/gltf/export/pointers", test_pointers);
  g_test_add_func ("/gltf/export/keeps-the-model", test_keeps_the_model);
  g_test_add_func ("/gltf/export/edits-reach-the-model", test_edits_reach_the_model);
  g_test_add_func ("/gltf/export/any-name", test_any_name);
  g_test_add_func ("/gltf/export/refusals", test_refusals);
  return g_test_run ();
}
