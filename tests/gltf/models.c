#include "models.h"

#include <string.h>

const char *
path_of (const char *name)
{
  g_autofree char *program = g_path_get_basename (g_get_prgname ());
  const char *path = g_test_get_filename (G_TEST_BUILT, "models", program, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0777));
  return path;
}

const char *
write_file (const char *name, gconstpointer data, gssize size)
{
  g_assert_true (
    g_file_set_contents_full (path_of (name), data, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
  return path_of (name);
}

static gboolean
multiply_by_four (const GMatchInfo *match, GString *result, gpointer unused)
{
  g_autofree char *number = g_match_info_fetch (match, 1);

  g_string_append_printf (result, "%d", 4 * (int) g_ascii_strtoll (number, NULL, 10));
  return FALSE;
}

const char *
write_json (const char *name, const char *json)
{
  g_autoptr (GRegex) offsets = g_regex_new ("(\\d+)\\*4", 0, 0, NULL);
  g_autofree char *text = g_regex_replace_eval (offsets, json, -1, 0, 0, multiply_by_four, NULL, NULL);

  return write_file (name, g_strdelimit (text, "'", '"'), -1);
}

const char *
write_model (const char *name, const char *members, gconstpointer data, gsize size)
{
  g_autofree char *text = g_base64_encode (data, size);
  g_autofree char *json = g_strdup_printf (
    "{'asset': {'version': '2.0'}, 'bufferViews': [{'buffer': 0, 'byteLength': %zu}],\n"
    "'buffers': [{'byteLength': %zu, 'uri': 'data:application/octet-stream;base64,%s'}],\n%s}",
    size, size, text, members);

  return write_json (name, json);
}

const char *
write_puppet (void)
{
  /* clang-format off */
  static const float numbers[] = {
    0, 1, 2,                                                                  /* times */
    0, 0, 0, 1,   0, 0, 0.6F, 0.8F,   0, 0, 0, 1,                             /* rotations */
    0, 0,   1, 0.5F,   0, 1,                                                  /* morph weights */
    0, 1, 0,   2, 1, 0,   2, 1, 4,                                            /* translations */
    0, 0, 0,   1, 0, 0,   0, 1, 0,                                            /* positions, and coordinates */
    0, 0, 0,                                                                  /* joints */
    1, 0, 0, 0,   1, 0, 0, 0,   1, 0, 0, 0,                                   /* their weights */
    1, 0, 0, 0,   0, 1, 0, 0,   0, 0, 1, 0,   0, -1, 0, 1,                    /* inverse binds */
    1, 0, 0, 0,   0, 1, 0, 0,   0, 0, 1, 0,   0, -3, 0, 1,
  };
  g_autofree guchar *image = NULL;
  gsize size;

  image = g_base64_decode ("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==", &size);
  write_file ("puppet/skin.png", image, (gssize) size);
  write_file ("puppet/data/all of it.bin", numbers, sizeof numbers);
  return write_json ("puppet/puppet.gltf",
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 2]}], 'extras': {'sizes': [1e-5, 1e22, -0.5]},"
    "'nodes': [{'name': 'hip', 'translation': [0, 1, 0], 'children': [1]}, {'name': 'head', 'translation': [0, 2, 0]},"
    "  {'name': 'body', 'mesh': 0, 'skin': 0}],"
    "'skins': [{'name': 'bones', 'joints': [0, 1], 'skeleton': 0, 'inverseBindMatrices': 8}],"
    "'meshes': [{'weights': [0.25, 0], 'extras': {'targetNames': ['smile', 'frown']}, 'primitives': [{'material': 0,"
    "  'attributes': {'POSITION': 4, 'TEXCOORD_0': 5, 'JOINTS_0': 6, 'WEIGHTS_0': 7}, 'targets': [{'POSITION': 4}, {'POSITION': 4}]}]}],"
    "'materials': [{'name': 'felt', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
    "'textures': [{'source': 0}], 'images': [{'uri': 'skin.png'}],"
    "'animations': [{'name': 'nod', 'channels': [" CHANNEL (0, 1, rotation) "," CHANNEL (1, 2, weights) "," CHANNEL (2, 0, translation) "],"
    "  'samplers': [{'input': 0, 'output': 1}, {'input': 0, 'output': 2}, {'input': 0, 'output': 3}]}],"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'SCALAR', 'count': 3, 'min': [0], 'max': [2]},"
    ACCESSOR (3, VEC4, 3) "," ACCESSOR (15, SCALAR, 6) "," ACCESSOR (21, VEC3, 3) ","
    "  {'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 3, 'min': [0, 0, 0], 'max': [1, 1, 0]},"
    "  {'bufferView': 1, 'componentType': 5126, 'type': 'VEC2', 'count': 3},"
    "  {'bufferView': 2, 'componentType': 5121, 'type': 'VEC4', 'count': 3},"
    "  {'bufferView': 3, 'componentType': 5126, 'type': 'VEC4', 'count': 3},"
    "  {'bufferView': 4, 'componentType': 5126, 'type': 'MAT4', 'count': 2}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 120}, {'buffer': 0, 'byteOffset': 120, 'byteLength': 36, 'byteStride': 12},"
    "  {'buffer': 0, 'byteOffset': 156, 'byteLength': 12}, {'buffer': 0, 'byteOffset': 168, 'byteLength': 48},"
    "  {'buffer': 0, 'byteOffset': 216, 'byteLength': 128}],"
    "'buffers': [{'uri': 'data/all%20of%20it.bin', 'byteLength': 344}]}");
  /* clang-format on */
}

KlGraph *
load_file (const char *path)
{
  GError *error = NULL;
  KlGraph *graph = kl_graph_new_from_file (path, &error);

  g_assert_no_error (error);
  return graph;
}

KlGraph *
save_and_load (KlGraph *graph, const char *name)
{
  GError *error = NULL;

  kl_graph_save (graph, path_of (name), &error);
  g_assert_no_error (error);
  return load_file (path_of (name));
}

static KlPlayer *player;

static void
release_player (gpointer unused)
{
  g_clear_object (&player);
}

void
hold_clip (KlGraph *graph, const char *name, double time)
{
  g_autoptr (KlPlayback) playback = NULL;

  release_player (NULL);
  if (!name)
    return;
  g_assert_nonnull (kl_graph_find_clip (graph, name, NULL));
  player = kl_player_new (kl_graph_get_instance (graph), NULL);
  playback =
    g_object_new (KL_TYPE_PLAYBACK, "clip", kl_graph_find_clip (graph, name, NULL), "paused", TRUE, NULL);
  g_assert_true (kl_player_start (player, playback, 0, NULL));
  kl_playback_seek (playback, time);
  g_test_queue_destroy (release_player, NULL);
}
