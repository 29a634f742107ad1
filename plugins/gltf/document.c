/* Takes a .gltf or a .glb apart. */
#include "document.h"

#include <string.h>

/* Accessors can be shared, compressed or all zeros, so a small file could ask for any amount of memory. */
#define FREE_NUMBERS (1 << 24)
#define NUMBERS_PER_BYTE 64

static guint32
read_word (const guint8 *data)
{
  guint32 word;

  memcpy (&word, data, sizeof word);
  return GUINT32_FROM_LE (word);
}

/* Some writers pad the JSON with zeros. */
static GBytes *
cut_padding (GBytes *contents, gsize start, gsize length)
{
  while (length > 0 && ((const char *) g_bytes_get_data (contents, NULL))[start + length - 1] == '\0')
    length--;
  return g_bytes_new_from_bytes (contents, start, length);
}

/* Gives the JSON chunk. */
static GBytes *
split_chunks (GltfDocument *self, GBytes *contents, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (contents, &size);
  g_autoptr (GBytes) json = NULL;

  if (size < 12 || read_word (data + 8) > size)
    gltf_fail (error, "the file is cut short");
  else if (read_word (data + 4) != 2)
    g_set_error (error, KL_ERROR, KL_ERROR_VERSION, "this is version %u of .glb, not 2",
                 read_word (data + 4));
  for (gsize at = 12; !*error && at + 8 <= read_word (data + 8); at += 8 + (gsize) read_word (data + at)) {
    const guint32 length = read_word (data + at), type = read_word (data + at + 4);

    if (length > read_word (data + 8) - at - 8)
      gltf_fail (error, "the chunk at byte %zu runs past the end of the file", at);
    else if (type == GLTF_GLB_JSON && !json)
      json = cut_padding (contents, at + 8, length);
    else if (type == GLTF_GLB_BINARY && !self->binary)
      self->binary = g_bytes_new_from_bytes (contents, at + 8, length);
  }
  if (!json)
    gltf_fail (error, "the file has no JSON chunk");
  return *error ? NULL : g_steal_pointer (&json);
}

static gboolean
check_version (const GltfDocument *self, GError **error)
{
  JsonObject *asset = gltf_get_object (self->root, "asset", error);
  const char *version = gltf_get_string (asset, "version", NULL, error),
             *least = gltf_get_string (asset, "minVersion", "2.0", error);

  if (!version)
    return gltf_fail (error, "this is not glTF: it has no asset.version");
  if (!*error && (!g_str_has_prefix (version, "2.") || !g_str_equal (least, "2.0")))
    g_set_error (error, KL_ERROR, KL_ERROR_VERSION, "this needs glTF %s, and Keyloom reads 2.0",
                 g_str_has_prefix (version, "2.") ? least : version);
  return !*error;
}

static GPtrArray *
make_cache (JsonArray *list)
{
  GPtrArray *cache = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  g_ptr_array_set_size (cache, (int) gltf_length (list));
  return cache;
}

static JsonArray *
get_objects (const GltfDocument *self, const char *name, GError **error)
{
  JsonArray *list = gltf_get_array (self->root, name, error);

  for (guint i = 0; !*error && i < gltf_length (list); i++)
    if (!gltf_get_item (list, i, error))
      gltf_blame (error, name, i);
  return list;
}

gboolean
gltf_document_parse (GltfDocument *self, GBytes *contents, const char *path, GError **error)
{
  const gboolean is_glb =
    g_bytes_get_size (contents) >= 4 && read_word (g_bytes_get_data (contents, NULL)) == GLTF_GLB_MAGIC;
  g_autoptr (GBytes) json = is_glb ? split_chunks (self, contents, error) : g_bytes_ref (contents);

  self->tree = json ? gltf_parse_json (json, error) : NULL;
  self->root = self->tree && JSON_NODE_HOLDS_OBJECT (self->tree) ? json_node_get_object (self->tree) : NULL;
  if (!check_version (self, error))
    return FALSE;
  self->accessors = get_objects (self, "accessors", error);
  self->animations = get_objects (self, "animations", error);
  self->buffers = get_objects (self, "buffers", error);
  self->meshes = get_objects (self, "meshes", error);
  self->nodes = get_objects (self, "nodes", error);
  self->skins = get_objects (self, "skins", error);
  self->views = get_objects (self, "bufferViews", error);
  self->folder = g_path_get_dirname (path);
  self->buffer_data = make_cache (self->buffers);
  self->view_data = make_cache (self->views);
  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  self->allowance = FREE_NUMBERS;
  gltf_document_allow_for (self, contents);
  return !*error;
}

void
gltf_document_allow_for (GltfDocument *self, GBytes *data)
{
  self->allowance += NUMBERS_PER_BYTE * (guint64) g_bytes_get_size (data);
}

gboolean
gltf_document_spend (GltfDocument *self, guint64 n_numbers, GError **error)
{
  if (!*error && n_numbers > self->allowance)
    g_set_error (error, KL_ERROR, KL_ERROR_LIMIT, "the file asks for far more numbers than it has bytes");
  self->allowance -= *error ? 0 : n_numbers;
  return !*error;
}

void
gltf_document_clear (GltfDocument *self)
{
  g_clear_pointer (&self->tree, json_node_unref);
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->files, g_hash_table_unref);
  g_clear_pointer (&self->binary, g_bytes_unref);
  g_clear_pointer (&self->buffer_data, g_ptr_array_unref);
  g_clear_pointer (&self->view_data, g_ptr_array_unref);
}
