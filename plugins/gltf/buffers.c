/* The bytes of URIs, buffers and buffer views. */
#include "document.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static GBytes *
read_data_uri (const char *uri, GError **error)
{
  const char *comma = strchr (uri, ',');
  g_autofree char *header = comma ? g_ascii_strdown (uri, comma - uri) : NULL;
  g_autofree char *text = NULL;
  const char *digits;
  gsize size;
  guchar *data;

  if (!comma) {
    gltf_fail (error, "a data URI needs a comma before its data");
    return NULL;
  }
  if (!g_str_has_suffix (header, ";base64"))
    return g_uri_unescape_bytes (comma + 1, -1, NULL, error);
  text = strchr (comma, '%') ? g_uri_unescape_string (comma + 1, NULL) : NULL;
  digits = text ? text : comma + 1;
  if (digits[strspn (digits, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/= \t\r\n")]) {
    gltf_fail (error, "its data URI has a character that is not base64");
    return NULL;
  }
  data = g_base64_decode (digits, &size);
  return g_bytes_new_take (data, size);
}

static gboolean
is_inside (const char *path, const char *folder)
{
  g_autofree char *prefix = g_build_filename (folder, "/", NULL);

  return g_str_has_prefix (path, prefix);
}

/* The name is checked before the disk is asked, and again once links have been followed. */
static char *
find_file (const GltfDocument *self, const char *uri, GError **error)
{
  g_autofree char *unescaped = g_uri_unescape_string (uri, NULL), *folder = realpath (self->folder, NULL);
  g_autofree char *name = g_strdelimit (g_strdup (unescaped ? unescaped : uri), "\\", '/');
  g_autofree char *path = g_canonicalize_filename (name, folder), *target = NULL;
  const gboolean is_local =
    folder && !g_uri_peek_scheme (uri) && !g_path_is_absolute (name) && is_inside (path, folder);

  if (is_local && !(target = realpath (path, NULL)))
    gltf_fail (error, "cannot read '%s': %s", uri, g_strerror (errno));
  else if (!is_local || !is_inside (target, folder))
    gltf_fail (error, "'%s' is not in the model's folder or below it", uri);
  else if (!g_file_test (target, G_FILE_TEST_IS_REGULAR))
    gltf_fail (error, "'%s' is not a regular file", uri);
  else
    return g_steal_pointer (&target);
  return NULL;
}

/* A file is read once, however many names it goes by. */
GBytes *
gltf_read_uri (GltfDocument *self, const char *uri, GError **error)
{
  g_autofree char *path = NULL;
  GBytes *data;

  if (g_ascii_strncasecmp (uri, "data:", strlen ("data:")) == 0)
    return read_data_uri (uri, error);
  if (!(path = find_file (self, uri, error)))
    return NULL;
  if (!(data = g_hash_table_lookup (self->files, path)) && (data = kl_read_file (path, error))) {
    g_hash_table_insert (self->files, g_steal_pointer (&path), data);
    gltf_document_allow_for (self, data);
  }
  return data ? g_bytes_ref (data) : NULL;
}

static GBytes *
read_buffer (GltfDocument *self, guint index, GError **error)
{
  JsonObject *buffer = gltf_get_item (self->buffers, index, error);
  const gsize length = gltf_get_size (buffer, "byteLength", GLTF_REQUIRED, error);
  const char *uri = gltf_get_string (buffer, "uri", NULL, error);
  g_autoptr (GBytes) data = NULL;

  if (!gltf_check_extensions_of (self, buffer, error))
    return NULL;
  if (uri)
    data = gltf_read_uri (self, uri, error);
  else if (index == 0 && self->binary)
    data = g_bytes_ref (self->binary);
  if (!data)
    gltf_fail (error, "'uri' is missing");
  else if (g_bytes_get_size (data) < length)
    gltf_fail (error, "it has %zu bytes, and its byteLength is %zu", g_bytes_get_size (data), length);
  return *error ? NULL : g_bytes_new_from_bytes (data, 0, length);
}

typedef GBytes *(*Reader) (GltfDocument *self, guint index, GError **error);

static GBytes *
read_once (GltfDocument *self, GPtrArray *cache, const char *list, guint index, Reader read, GError **error)
{
  if (*error)
    return NULL;
  if (!cache->pdata[index] && !(cache->pdata[index] = read (self, index, error)))
    gltf_blame (error, list, index);
  return cache->pdata[index];
}

/* @range is a view, or the extension that compresses one. */
static GBytes *
read_range (GltfDocument *self, JsonObject *range, GError **error)
{
  const gsize offset = gltf_get_size (range, "byteOffset", 0, error),
              length = gltf_get_size (range, "byteLength", GLTF_REQUIRED, error);
  const guint index = gltf_need_index (range, "buffer", self->buffers, error);
  GBytes *buffer = read_once (self, self->buffer_data, "buffers", index, read_buffer, error);

  if (buffer && (guint64) offset + length > g_bytes_get_size (buffer))
    gltf_fail (error, "%zu bytes from byte %zu run past the %zu of buffers[%u]", length, offset,
               g_bytes_get_size (buffer), index);
  return *error ? NULL : g_bytes_new_from_bytes (buffer, offset, length);
}

static GBytes *
read_view (GltfDocument *self, guint index, GError **error)
{
  JsonObject *view = gltf_get_item (self->views, index, error),
             *compression = gltf_get_extension (view, GLTF_MESHOPT, error);
  g_autoptr (GBytes) data = gltf_check_extensions_of (self, view, error)
                              ? read_range (self, compression ? compression : view, error)
                              : NULL;

  return data && compression ? gltf_decompress (self, compression, data, error) : g_steal_pointer (&data);
}

GBytes *
gltf_get_view (GltfDocument *self, guint index, GError **error)
{
  return read_once (self, self->view_data, "bufferViews", index, read_view, error);
}
