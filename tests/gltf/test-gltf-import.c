#include "models.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* clang-format off */
#define ONE_CHANNEL(channel, interpolation) \
  "'animations': [{'name': 'a', 'channels': [" channel "], 'samplers': [{'input': 0, 'output': 1, 'interpolation': '" #interpolation "'}]}]"
#define SLIDE "'nodes': [{'name': 'n'}]," ONE_CHANNEL (CHANNEL (0, 0, translation), LINEAR)
#define KEYS(output) "'accessors': [" ACCESSOR (0, SCALAR, 2) "," output "]"
#define SLIDE_KEYS KEYS (ACCESSOR (2, VEC3, 2))
#define SLIDE_DATA FLOATS (1, 3,   0, 0, 0,   4, 8, 0)
#define MORPH "'nodes': [{'name': 'n', 'mesh': 0}], 'meshes': [{'weights': [0.5, 0.25], 'primitives': [{'targets': [{}, {}]}]}],"

static KlGraph *
load_model (const char *members, gconstpointer data, gsize size)
{
  return load_file (write_model ("model.gltf", members, data, size));
}

#define assert_plays(graph, time, path, expected) \
  G_STMT_START { hold_clip (graph, "a", time); assert_near (graph, path, 0, expected); } G_STMT_END

static void
assert_refused (const char *path, KlError code, const char *pattern)
{
  GError *error = NULL;

  g_assert_null (kl_graph_new_from_file (path, &error));
  assert_failed (&error, code, pattern);
}

static void
test_linear_and_step (void)
{
  g_autoptr (KlGraph) linear = load_model (SLIDE "," SLIDE_KEYS, SLIDE_DATA);
  g_autoptr (KlGraph) step = load_model ("'nodes': [{'name': 'n'}]," ONE_CHANNEL (CHANNEL (0, 0, scale), STEP) "," SLIDE_KEYS, SLIDE_DATA);

  /* The second key is a quarter turn, with its sign changed. */
  g_autoptr (KlGraph) turn = load_model ("'nodes': [{'name': 'n'}]," ONE_CHANNEL (CHANNEL (0, 0, rotation), LINEAR) "," KEYS (ACCESSOR (2, VEC4, 2)),
                                         FLOATS (0, 3,   0, 0, 0, 1,   0, 0, -0.70710678F, -0.70710678F));

  assert_plays (linear, 0, "n.position", "[0, 0, 0]");
  assert_plays (linear, 1.5, "n.position", "[1, 2, 0]");
  assert_plays (linear, 9, "n.position", "[4, 8, 0]");
  assert_plays (step, 2.99, "n.scale", "[0, 0, 0]");
  assert_plays (step, 3, "n.scale", "[4, 8, 0]");
  assert_plays (turn, 1, "n.rotation", "{euler: [0, 0, 30]}");
}

static void
test_cubic_keys_are_ordinary (void)
{
  g_autoptr (KlGraph) graph = load_model (MORPH ONE_CHANNEL (CHANNEL (0, 0, weights), CUBICSPLINE) "," KEYS (ACCESSOR (2, SCALAR, 12)),
                                          FLOATS (0, 2,   9, 9, 0, 0, 1, 0,   0, 2, 0, 4, 9, 9));
  g_autoptr (KlGraph) saved = save_and_load (graph, "cubic.yaml");
  KlTrack *track = kl_clip_find_channel (kl_graph_find_clip (saved, "a", NULL), node_of (saved, "n"), "weights");

  assert_value (graph, "n.weights", 0, "[0.5, 0.25]");
  assert_plays (graph, 1, "n.weights", "[0.25, 1.5]");
  assert_plays (saved, 1, "n.weights", "[0.25, 1.5]");
  kl_instance_set_display (kl_graph_get_instance (saved), KL_DISPLAY_LINEAR);
  assert_plays (saved, 1, "n.weights", "[0, 2]");
  kl_instance_set_display (kl_graph_get_instance (saved), KL_DISPLAY_POP_THROUGH);
  assert_plays (saved, 1, "n.weights", "[0, 0]");
  kl_track_add_key_numbers (track, 0.5, (const double[]){ 7, 7 }, 2, NULL);
  assert_plays (saved, 1, "n.weights", "[7, 7]");
}

/* Halfway, the four cubics give (0, 0, 0.75, 0.5), which is then normalised. */
static void
test_cubic_rotation (void)
{
  g_autoptr (KlGraph) graph = load_model ("'nodes': [{'name': 'n'}]," ONE_CHANNEL (CHANNEL (0, 0, rotation), CUBICSPLINE) "," KEYS (ACCESSOR (2, VEC4, 6)),
                                          FLOATS (0, 2,   0, 0, 0, 0,  0, 0, 0, 1,  0, 0, 1, 0,   0, 0, 0, 0,  0, 0, 1, 0,  0, 0, 0, 0));

  assert_plays (graph, 1, "n.rotation", "[0, 0, 0.8320503, 0.5547002]");
}

static void
test_component_types (void)
{
  static const struct { float times[2]; guint8 bytes[8]; } data = { { 0, 1 }, { 0x80, 0x80, 0xFF, 0x7F, 0, 0x80, 0x33, 0x33 } };
  static const char *const cases[][2] = {
    { "5120, 'normalized': true", "[-1, -0.007874016]" }, { "5121, 'normalized': true", "[0.5019608, 1]" },
    { "5122, 'normalized': true, 'byteOffset': 10", "[1, -1]" }, { "5123, 'normalized': true, 'byteOffset': 12", "[0.5000076, 0.2]" },
    { "5120", "[-128, -1]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *members = g_strdup_printf (
      MORPH ONE_CHANNEL (CHANNEL (0, 0, weights), STEP) ", 'accessors': [" ACCESSOR (0, SCALAR, 1)
      ", {'bufferView': 0, 'type': 'SCALAR', 'count': 2, 'componentType': %s%s}]", cases[i][0], strstr (cases[i][0], "Offset") ? "" : ", 'byteOffset': 9");
    g_autoptr (KlGraph) graph = load_model (members, &data, sizeof data);

    assert_plays (graph, 0, "n.weights", cases[i][1]);
  }
}

#define SPARSE(base, count, indices) \
  KEYS ("{" base "'componentType': 5126, 'type': 'VEC3', 'count': 2, 'sparse': {'count': " #count "," \
        "'indices': {'bufferView': 0, 'componentType': 5121, 'byteOffset': " #indices "}, 'values': {'bufferView': 0, 'byteOffset': 20}}}")

static void
test_sparse (void)
{
  static const struct { float numbers[8]; guint8 index[4]; } data = { { 0, 1, 1, 1, 1, 4, 8, 0 }, { 1 } };
  g_autoptr (KlGraph) over_zeros = load_model (SLIDE "," SPARSE ("", 1, 32), &data, sizeof data),
                      over_data = load_model (SLIDE "," SPARSE ("'bufferView': 0, 'byteOffset': 8,", 1, 33), &data, sizeof data);

  assert_plays (over_zeros, 0.5, "n.position", "[2, 4, 0]");
  assert_plays (over_data, 0, "n.position", "[4, 8, 0]");
}

static void
test_names_and_matrices (void)
{
  g_autoptr (KlGraph) graph = load_model (
    "'nodes': [{'name': 'twin', 'children': [1, 4], 'translation': [1, 0, 0]}, {'name': 'twin', 'matrix': [0,2,0,0, 1,0,0,0, 0,0,1,0, 0,5,0,1]},"
    "{'name': ''}, {'name': 'node-2'}, {'name': 'gltf-source', 'matrix': [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}],"
    "'animations': [{'channels': [{'sampler': 0, 'target': {'path': 'scale'}}], 'samplers': [{}]}]", FLOATS (0));

  assert_near (graph, "node-1.world", 0, "[0,2,0,0, 1,0,0,0, 0,0,1,0, 1,5,0,1]");
  assert_value (graph, "gltf-source.world", 0, "[1,0,0,0, 1,1,0,0, 0,0,1,0, 1,0,0,1]");
  g_assert_true (kl_node_get_source (node_of (graph, "node-1"), "parent", NULL) == node_of (graph, "node-0"));
  g_assert_true (node_of (graph, "node-2-2") != node_of (graph, "node-2"));
  g_assert_nonnull (kl_graph_find_clip (graph, "animation-0", NULL));
}

static void
test_skin_and_morphs (void)
{
  const char *path = write_puppet ();
  g_autoptr (KlGraph) graph = NULL, unbound = load_model ("'nodes': [{'translation': [3, 0, 0]}], 'skins': [{'joints': [0]}]", FLOATS (0));

  g_assert_no_errno (g_remove (path_of ("puppet/skin.png")));
  graph = load_file (path);
  hold_clip (graph, "nod", 2);
  assert_near (graph, "bones.skinning", 0, "[1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,4,1,  1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,4,1]");
  g_assert_cmpfloat (kl_instance_read_morph_weight (kl_graph_get_instance (graph), node_of (graph, "body"), "frown", NULL), ==, 1);
  assert_value (unbound, "skin-0.skinning", 0, "[1,0,0,0, 0,1,0,0, 0,0,1,0, 3,0,0,1]");
}

static void
test_pointers (void)
{
  g_autoptr (KlGraph) graph = load_model (
    MORPH "'materials': [{'emissiveFactor': [0, 0, 1]}], 'extensionsRequired': ['KHR_animation_pointer'],"
    "'animations': [{'name': 'a', 'samplers': [{'input': 0, 'output': 1}, {'input': 0, 'output': 0}], 'channels': ["
    POINTER (0, "/nodes/0/translation") "," POINTER (0, "/materials/0/emissiveFactor") "," POINTER (1, "/materials/0/alphaCutoff") ","
    POINTER (1, "/nodes/0/weights/1") "]}]," SLIDE_KEYS, SLIDE_DATA);

  assert_value (graph, "/materials/0/emissiveFactor.value", 0, "[0, 0, 1]");
  assert_value (graph, "/materials/0/alphaCutoff.value", 0, "0.5");
  assert_value (graph, "n.weights", 0, "[0.5, 0.25]");
  assert_plays (graph, 2, "n.position", "[2, 4, 0]");
  assert_plays (graph, 2, "/materials/0/emissiveFactor.value", "[2, 4, 0]");
  assert_plays (graph, 2, "n.weights", "[0.5, 2]");
}

static void
test_geometry_needs_nothing (void)
{
  g_autoptr (KlGraph) graph = load_model (
    SLIDE "," SLIDE_KEYS ", 'extensionsRequired': ['KHR_draco_mesh_compression', 'ACME_squeeze'],"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 99}, 'extensions': {'ACME_squeeze': {}}}]}], 'images': [{'uri': '../none.png'}]", SLIDE_DATA);

  assert_plays (graph, 2, "n.position", "[2, 4, 0]");
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { SLIDE "," KEYS (ACCESSOR (3, VEC3, 2)), "*: animations[0]: channels[0]: samplers[0]: accessors[1]: 2 elements from byte 12 run past the 32 bytes*" },
    { SLIDE "," KEYS (ACCESSOR (2, VEC3, 4294967295)), "*run past*" },
    { SLIDE "," KEYS (ACCESSOR (2, VEC3, -1)), "*'count' must be a whole number*" },
    { SLIDE "," KEYS (ACCESSOR (2, VEC3, 0)), "*'count' must be at least 1" },
    { SLIDE "," KEYS (ACCESSOR (2, VEC3, 1)), "*2 LINEAR keys do not go with an output of 1*" },
    { SLIDE "," KEYS (ACCESSOR (2, VEC2, 2)), "*'translation' takes 3 numbers a key, and its sampler gives 2" },
    { SLIDE "," KEYS ("{'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 2}"), "*'bufferView' names item 1 of a list of 1" },
    { SLIDE "," KEYS ("{'componentType': 5124, 'type': 'VEC3', 'count': 2}"), "*no componentType 5124" },
    { SLIDE ", 'accessors': [" ACCESSOR (1, SCALAR, 2) "," ACCESSOR (2, VEC3, 2) "]", "*times go backwards at key 1" },
    { SLIDE "," SPARSE ("", 1, 3), "*sparse indices must rise, and stay below 2" },
    { SLIDE "," SPARSE ("", 1, 32), "*run past*" },
    { SLIDE "," SPARSE ("", 3, 0), "*sparse count must be from 1 to 2" },
    { SLIDE, "*'input' names item 0 of a list of 0" },
    { "'nodes': [{}]," ONE_CHANNEL (CHANNEL (0, 0, weights), LINEAR) "," SLIDE_KEYS, "*nodes[0] has no morph targets" },
    { "'nodes': [{}]," ONE_CHANNEL (CHANNEL (0, 0, scale), BEZIER) "," SLIDE_KEYS, "*no interpolation 'BEZIER'" },
    { "'nodes': [{}]," ONE_CHANNEL (CHANNEL (0, 0, colour), STEP) "," SLIDE_KEYS, "*no path 'colour'" },
    { "'nodes': [{}]," ONE_CHANNEL (POINTER (0, "/nodes/1/scale"), STEP) "," SLIDE_KEYS, "*'/nodes/1/scale' names nothing*" },
    { "'nodes': [{'children': [1]}, {'children': [0]}]", "*its own ancestor*" },
    { "'nodes': [{'children': [2]}, {'children': [2]}, {}]", "*nodes[1]: nodes[2] is a child of nodes[0] already" },
    { "'nodes': [{'rotation': [0, 0, 1]}]", "*nodes[0]: 'rotation' must be a list of 4 numbers" },
    { "'nodes': [{'rotation': [0, 0, 0, 0]}]", "*nodes[0]: *zero quaternion*" },
    { "'nodes': [7]", "*nodes[0]: it must be an object" },
    { "'nodes': [{}], 'skins': [{'joints': [0], 'inverseBindMatrices': 1}]," SLIDE_KEYS, "*skins[0]: *a MAT4 for each*" },
    { "'extensionsRequired': ['ACME_warp']", "*needs the extension ACME_warp*" },
    { "'extensionsRequired': ['ACME_warp'], 'nodes': [{'extensions': {'ACME_warp': {}}}], 'meshes': [{'extensions': {'ACME_warp': {}}}]", "*ACME_warp*" },
    { "'extensionsRequired': ['ACME_zip']," SLIDE "," KEYS ("{'componentType': 5126, 'type': 'VEC3', 'count': 2, 'extensions': {'ACME_zip': {}}}"),
      "*accessors[1]: this needs the extension ACME_zip*" },
    { ONE_CHANNEL ("{'sampler': 0, 'target': {'path': 'x', 'extensions': {'ACME_aim': {}}}}", STEP), "*needs the extension ACME_aim*" },
    { "'nodes': [}", "*model.gltf:3:11: expected a value, not '}'" },
    { "'nodes': [{'scale': [1, 2, 3,]}]", "*:3:30: *no comma after the last item" },
    { "'nodes': [{'scale': [1, NaN, 3]}]", "*:3:25: expected a value, not 'NaN'" },
    { "'nodes': [{'scale': [010, 2, 3]}]", "*:3:22: *no zeros in front" },
    { "'nodes': [{'scale': [0x10, 2, 3]}]", "*:3:22: a number in JSON is decimal*" },
    { "'nodes': [{'extras': 1e999}]", "*:3:22: this number is too large" },
    { "'nodes': [{'mesh': 1,5}]", "*:3:22: *a decimal point, and no comma" },
    { "'nodes': [{'name': 'a', 'Name': 'b'}]", "*:3:25: the field 'name' is given twice" },
    { "'nodes': [{'name': 'a\\u0000b'}]", "*:3:22: text cannot hold the character 0" },
    { "'nodes': [{'name': 'C:\\models'}]", "*:3:23: *write a backslash twice" },
    { "'nodes': []} {'nodes': []", "*:3:14: expected the end of the file, which is one document*" },
    { "'nodes': [{'scale': [2, 2, 2], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 7,8,9,1]}]", "*nodes[0]: it has both a 'matrix' and*" },
    { "'nodes': [{'name': '\\ud83d\\u0041'}]", "*:3:21: a \\u names no character" },
    { "'nodes': [{'name': '\\u'}]", "*:3:21: a \\u names no character" },
  };
  g_autofree char *deep = g_strnfill (1000000, '['), *behind_comment = g_strconcat ("/* \" */", deep, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (write_model ("model.gltf", cases[i][0], SLIDE_DATA), KL_ERROR_INVALID, cases[i][1]);
  assert_refused (write_model ("model.gltf", SLIDE "," SLIDE_KEYS, FLOATS (0, 1, 0, 0, 0, 0, NAN, 0)), KL_ERROR_INVALID, "*element 1 is not finite");
  assert_refused (write_model ("model.gltf", SLIDE "," KEYS ("{'componentType': 5126, 'type': 'VEC3', 'count': 4000000000}"), SLIDE_DATA),
                  KL_ERROR_LIMIT, "*more numbers*");
  assert_refused (write_json ("model.gltf", "{'asset': {'version': '1.0'}}"), KL_ERROR_VERSION, "*needs glTF 1.0*");
  assert_refused (write_json ("model.gltf", "[]"), KL_ERROR_INVALID, "*not glTF*");
  assert_refused (write_json ("model.gltf", ""), KL_ERROR_INVALID, "*empty");
  assert_refused (write_json ("model.gltf", deep), KL_ERROR_LIMIT, "*nested*");
  assert_refused (write_json ("model.gltf", behind_comment), KL_ERROR_INVALID, "*no comments*");
}

static void
test_as_people_write (void)
{
  static const char text[] = "\xEF\xBB\xBF{\"Nodes\": [{\"NAME\": \"\\u00e9\\ud83d\\ude00\\/\", \"Translation\": [100000000000000000000, -0, 25E-1],\r\n"
                             "\"matrix\": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], \"extras\": {\"scale\": 1, \"Scale\": null}}], \"asset\": {\"version\": \"2.0\"}}";
  static const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++) {
    gsize size;
    g_autofree char *data = g_convert (text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
    g_autoptr (KlGraph) graph = load_file (write_file ("model.gltf", data, (gssize) size));

    assert_near (graph, "é😀/.position", 0, "[1e20, 0, 2.5]");
  }
}

/* As an editor on Windows saves it. */
static const char *
write_with_buffer (const char *uri, int length)
{
  g_autofree char *json = g_strdup_printf ("\xEF\xBB\xBF{'asset': {'version': '2.0'},\r\n" SLIDE "," SLIDE_KEYS ",\r\n"
                                           "'bufferViews': [{'buffer': 0, 'byteLength': 32}],"
                                           "'buffers': [{'uri': '%s', 'byteLength': %d}, {'uri': 'missing.bin', 'byteLength': 4}]}\r\n", uri, length);

  return write_json ("inner/MODEL.GLTF", json);
}
/* clang-format on */

static void
test_buffers_stay_in_the_folder (void)
{
  static const char *const inside[] = { "sub/a%20%C3%A9.bin", "sub/a é.bin", "./sub/../sub\\\\a é.bin" };
  g_autofree char *absolute = g_canonicalize_filename (path_of ("inner-secret.bin"), NULL);
  g_autofree char *uri = g_filename_to_uri (absolute, NULL, NULL);
  const char *const outside[] = {
    "../inner-secret.bin", "%2E%2E%2Finner-secret.bin", "../none", "link.bin", absolute, uri
  };

  write_file ("inner/sub/a é.bin", SLIDE_DATA);
  write_file ("inner-secret.bin", SLIDE_DATA);
  g_remove (path_of ("inner/link.bin"));
  g_assert_no_errno (symlink (absolute, path_of ("inner/link.bin")));
  for (guint i = 0; i < G_N_ELEMENTS (inside); i++) {
    g_autoptr (KlGraph) graph = load_file (write_with_buffer (inside[i], 32));

    assert_plays (graph, 2, "n.position", "[2, 4, 0]");
  }
  for (guint i = 0; i < G_N_ELEMENTS (outside); i++)
    assert_refused (write_with_buffer (outside[i], 32), KL_ERROR_INVALID, "*is not in the model's folder*");
  assert_refused (write_with_buffer ("data:;base64,AA_A", 2), KL_ERROR_INVALID, "*not base64");
  assert_refused (write_with_buffer ("sub", 32), KL_ERROR_INVALID, "*not a regular file");
  assert_refused (write_with_buffer ("none.bin", 32), KL_ERROR_INVALID,
                  "*buffers[0]: cannot read 'none.bin'*");
  assert_refused (write_with_buffer (*inside, 36), KL_ERROR_INVALID,
                  "*has 32 bytes, and its byteLength is 36");
  assert_refused (write_with_buffer (*inside, 28), KL_ERROR_INVALID, "*run past the 28 of buffers[0]");
}

/* Whatever is cut off or overwritten, the file loads or is refused with a message. */
static void
damage (const char *path)
{
  g_autofree char *whole = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &whole, &size, NULL));
  assert_refused (write_file ("damaged.glb", whole, (gssize) size - 1), KL_ERROR_INVALID, "*cut short");
  for (gsize i = 0; i < size; i += i < 24 ? 1 : 3) {
    g_autofree char *copy = g_memdup2 (whole, size);
    g_autoptr (GError) error = NULL;
    g_autoptr (KlGraph) graph = NULL;

    copy[i] = g_ascii_isdigit (copy[i]) ? '9' : (char) (copy[i] ^ 0x41);
    graph = kl_graph_new_from_file (write_file ("damaged.glb", copy, (gssize) size), &error);
    g_assert_true (!graph != !error);
  }
}

static void
test_damaged_binary (void)
{
  g_autoptr (KlGraph) graph = load_file (write_puppet ());

  g_object_unref (save_and_load (graph, "whole.glb"));

  damage (path_of ("whole.glb"));
}

static void
test_meshopt (void)
{
  const char *const command[] = {
    "gltfpack", "-cc", "-kn", "-i", write_puppet (), "-o", path_of ("packed.glb"), NULL
  };
  g_autoptr (KlGraph) graph = NULL, unpacked = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                     NULL)) {
    g_test_skip ("gltfpack is not installed");
    return;
  }
  g_assert_cmpint (status, ==, 0);
  graph = load_file (path_of ("packed.glb"));
  unpacked = save_and_load (graph, "unpacked.glb");
  for (guint i = 0; i < 2; i++) {
    hold_clip (i ? unpacked : graph, "nod", 1);
    check_value (G_STRLOC, i ? unpacked : graph, "head.world", 0,
                 "[0.28,0.96,0,0, -0.96,0.28,0,0, 0,0,1,0, 2,3,0,1]", 2e-3);
  }
  damage (path_of ("packed.glb"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gltf-import/as-people-write", test_as_people_write);
  g_test_add_func ("/gltf/import/linear-and-step", test_linear_and_step);
  g_test_add_func ("/gltf/import/cubic-keys-are-ordinary", test_cubic_keys_are_ordinary);
  g_test_add_func ("/gltf/import/cubic-rotation", test_cubic_rotation);
  g_test_add_func ("/gltf/import/component-types", test_component_types);
  g_test_add_func ("/gltf/import/sparse", test_sparse);
  g_test_add_func ("/gltf/import/names-and-matrices", test_names_and_matrices);
  g_test_add_func ("/gltf/import/skin-and-morphs", test_skin_and_morphs);
  g_test_add_func ("/gltf/import/pointers", test_pointers);
  g_test_add_func ("/gltf/import/geometry-needs-nothing", test_geometry_needs_nothing);
  g_test_add_func ("/gltf/import/faults", test_faults);
  g_test_add_func ("/gltf/import/buffers-stay-in-the-folder", test_buffers_stay_in_the_folder);
  g_test_add_func ("/gltf/import/damaged-binary", test_damaged_binary);
  g_test_add_func ("/gltf/import/meshopt", test_meshopt);
  return g_test_run ();
}
