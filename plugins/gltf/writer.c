#include "writer.h"

#include <string.h>

/* As text, in base64, it must still fit the 32 bits that json-glib and a .glb count in. */
#define MOST_BYTES ((gsize) 1 << 30)

void
gltf_writer_init (GltfWriter *self)
{
  *self = (GltfWriter){
    .buffer = g_byte_array_new (),
    .keys = g_byte_array_new (),
    .key_view = GLTF_NONE,
    .accessors = { "accessors", g_array_new (FALSE, TRUE, 1) },
    .views = { "bufferViews", g_array_new (FALSE, TRUE, 1) },
  };
  for (guint i = 0; i < G_N_ELEMENTS (self->shared); i++)
    self->shared[i] =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
}

void
gltf_writer_clear (GltfWriter *self)
{
  gltf_document_clear (&self->document);
  g_byte_array_unref (self->buffer);
  g_byte_array_unref (self->keys);
  g_array_unref (self->accessors.is_free);
  g_array_unref (self->views.is_free);
  for (guint i = 0; i < G_N_ELEMENTS (self->shared); i++)
    g_hash_table_unref (self->shared[i]);
}

static guint
take_place (GltfWriter *self, GltfPlaces *places, JsonObject **item)
{
  JsonArray *list = gltf_ensure_array (self->document.root, places->name);

  while (places->next < places->is_free->len && !places->is_free->data[places->next])
    places->next++;
  if (places->next == places->is_free->len) {
    *item = gltf_append_object (list);
    return gltf_length (list) - 1;
  }
  places->is_free->data[places->next] = FALSE;
  json_node_take_object (json_array_get_element (list, places->next), *item = json_object_new ());
  return places->next;
}

/* Gives where @data starts. All that a glTF file holds is aligned to four bytes. */
static guint
append_padded (GltfWriter *self, GByteArray *array, gconstpointer data, gsize size, guint8 padding)
{
  const guint offset = array->len;

  if (size > 2 * MOST_BYTES - offset)
    self->is_too_large = TRUE;
  else
    g_byte_array_append (array, data, (guint) size);
  while (array->len % 4 != 0)
    g_byte_array_append (array, &padding, 1);
  return offset;
}

void
gltf_writer_fill_view (GltfWriter *self, JsonObject *view, gconstpointer data, gsize size)
{
  json_object_set_int_member (view, "buffer", 0);
  json_object_set_int_member (view, "byteOffset", append_padded (self, self->buffer, data, size, 0));
  json_object_set_int_member (view, "byteLength", (gint64) size);
}

guint
gltf_writer_add_view (GltfWriter *self, gconstpointer data, gsize size)
{
  JsonObject *view;
  const guint index = take_place (self, &self->views, &view);

  gltf_writer_fill_view (self, view, data, size);
  return index;
}

guint
gltf_writer_add_accessor (GltfWriter *self, guint component_type, guint width, gsize count,
                          JsonObject **accessor)
{
  const guint index = take_place (self, &self->accessors, accessor);

  json_object_set_int_member (*accessor, "componentType", component_type);
  json_object_set_string_member (*accessor, "type", gltf_name_element (width));
  json_object_set_int_member (*accessor, "count", (gint64) count);
  return index;
}

static void
fill_accessor (GltfWriter *self, JsonObject *accessor, gconstpointer data, gsize size)
{
  JsonObject *view;

  if (self->key_view == GLTF_NONE)
    self->key_view = take_place (self, &self->views, &view);
  json_object_set_int_member (accessor, "bufferView", self->key_view);
  json_object_set_int_member (accessor, "byteOffset", append_padded (self, self->keys, data, size, 0));
}

/* A @width of 0 is for times, whose range must be stated. */
static guint
add_floats (GltfWriter *self, const GArray *numbers, guint width)
{
  const gsize size = numbers->len * sizeof (float);
  const float *floats = (const float *) numbers->data;
  guint32 *words = g_memdup2 (floats, size);
  g_autoptr (GBytes) bytes = NULL;
  JsonObject *accessor;
  gpointer known;
  guint index;

  for (guint i = 0; i < numbers->len; i++)
    words[i] = GUINT32_TO_LE (words[i]);
  bytes = g_bytes_new_take (words, size);
  if (g_hash_table_lookup_extended (self->shared[width], bytes, NULL, &known))
    return GPOINTER_TO_UINT (known);
  index =
    gltf_writer_add_accessor (self, GLTF_FLOAT, MAX (width, 1), numbers->len / MAX (width, 1), &accessor);
  fill_accessor (self, accessor, words, size);
  if (width == 0) {
    gltf_set_numbers (accessor, "min", &(double){ floats[0] }, 1);
    gltf_set_numbers (accessor, "max", &(double){ floats[numbers->len - 1] }, 1);
  }
  g_hash_table_insert (self->shared[width], g_steal_pointer (&bytes), GUINT_TO_POINTER (index));
  return index;
}

guint
gltf_writer_add_times (GltfWriter *self, const GArray *times)
{
  return add_floats (self, times, 0);
}

guint
gltf_writer_add_values (GltfWriter *self, const GArray *numbers, guint width)
{
  return add_floats (self, numbers, width);
}

guint
gltf_writer_add_truths (GltfWriter *self, const GArray *numbers)
{
  g_autofree guint8 *truths = g_malloc (numbers->len);
  JsonObject *accessor;
  const guint index = gltf_writer_add_accessor (self, GLTF_UNSIGNED_BYTE, 1, numbers->len, &accessor);

  for (guint i = 0; i < numbers->len; i++)
    truths[i] = g_array_index (numbers, float, i) != 0;
  fill_accessor (self, accessor, truths, numbers->len);
  return index;
}

/* Removes the free places at the end of a list, and returns how many are left before that. */
static guint
trim (GltfWriter *self, GltfPlaces *places)
{
  JsonArray *list = gltf_ensure_array (self->document.root, places->name);
  guint n_free = 0;

  while (gltf_length (list) > 0 && gltf_length (list) == places->is_free->len &&
         places->is_free->data[places->is_free->len - 1]) {
    g_array_set_size (places->is_free, places->is_free->len - 1);
    json_array_remove_element (list, places->is_free->len);
  }
  for (guint i = 0; i < places->is_free->len; i++)
    n_free += places->is_free->data[i] != 0;
  return n_free;
}

static void
close_lists (GltfWriter *self)
{
  static const char *const lists[] = { "accessors", "bufferViews", "extensionsUsed", "extensionsRequired" };
  JsonObject *root = self->document.root, *accessor;

  if (self->key_view != GLTF_NONE)
    gltf_writer_fill_view (self,
                           gltf_get_item (gltf_ensure_array (root, self->views.name), self->key_view, NULL),
                           self->keys->data, self->keys->len);
  for (guint n = trim (self, &self->accessors); n > 0; n--)
    gltf_writer_add_accessor (self, GLTF_FLOAT, 1, 1, &accessor);
  for (guint n = trim (self, &self->views); n > 0; n--)
    gltf_writer_add_view (self, "", 1);

  /* glTF forbids empty lists. */
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (gltf_length (gltf_get_array (root, lists[i], NULL)) == 0)
      json_object_remove_member (root, lists[i]);
}

static void
describe_buffer (GltfWriter *self, gboolean is_binary)
{
  JsonObject *buffer = gltf_append_object (gltf_ensure_array (self->document.root, "buffers"));
  g_autofree char *text = is_binary ? NULL : g_base64_encode (self->buffer->data, self->buffer->len);
  g_autofree char *uri = g_strconcat ("data:application/octet-stream;base64,", text, NULL);

  json_object_set_int_member (buffer, "byteLength", self->buffer->len);
  if (!is_binary)
    json_object_set_string_member (buffer, "uri", uri);
}

static void
append_words (GByteArray *file, gsize first, gsize second)
{
  const guint32 words[] = { GUINT32_TO_LE ((guint32) first), GUINT32_TO_LE ((guint32) second) };

  g_byte_array_append (file, (const guint8 *) words, sizeof words);
}

static GBytes *
pack (GltfWriter *self, const GString *json)
{
  GByteArray *file = g_byte_array_new ();
  guint32 size = 0;

  append_words (file, GLTF_GLB_MAGIC, 2);
  g_byte_array_append (file, (const guint8 *) &size, sizeof size);
  append_words (file, (json->len + 3) / 4 * 4, GLTF_GLB_JSON);
  append_padded (self, file, json->str, json->len, ' ');
  if (self->buffer->len > 0) {
    append_words (file, self->buffer->len, GLTF_GLB_BINARY);
    append_padded (self, file, self->buffer->data, self->buffer->len, 0);
  }
  size = GUINT32_TO_LE (file->len);
  memcpy (file->data + 8, &size, sizeof size);
  return g_byte_array_free_to_bytes (file);
}

GBytes *
gltf_writer_finish (GltfWriter *self, gboolean is_binary, GError **error)
{
  g_autoptr (GString) json = NULL;
  g_autoptr (GBytes) file = NULL;

  close_lists (self);
  if (self->buffer->len <= MOST_BYTES) {
    if (self->buffer->len > 0)
      describe_buffer (self, is_binary);
    json = gltf_print_json (self->document.tree, !is_binary);
    file = is_binary ? pack (self, json)
                     : g_string_free_to_bytes (g_string_append_c (g_steal_pointer (&json), '\n'));
  }
  if (file && !self->is_too_large)
    return g_steal_pointer (&file);
  g_set_error (error, KL_ERROR, KL_ERROR_LIMIT, "an export holds at most 1 GiB of data");
  return NULL;
}
