/* Carries the data of the file that a scene came from over to its export. */
#include "writer.h"

#include <string.h>

/* Marks the places that the members of some names refer to. */
typedef struct {
  GltfPlaces *places;
  const char *const *names;
  gboolean is_free;
  gboolean is_inside; /* such a member, where every number counts */
} Marking;

static void
mark (const char *name, JsonNode *value, gpointer marking)
{
  const Marking *self = marking;
  double index;

  if (!self->is_inside && !g_strv_contains (self->names, name))
    return;
  if (gltf_to_numbers (value, 1, &index) && index >= 0 && index < self->places->is_free->len)
    self->places->is_free->data[(guint) index] = (char) self->is_free;
  else if (!self->is_inside)
    gltf_walk (value, mark, &(Marking){ self->places, NULL, self->is_free, TRUE });
}

static void
drop_animations (GltfWriter *self)
{
  static const char *const of_samplers[] = { "input", "output", NULL }, *const of_views[] = { "bufferView",
                                                                                              NULL };
  static const char *const of_others[] = { "attributes", "indices", "inverseBindMatrices", "targets", NULL };
  GltfDocument *document = &self->document;

  g_array_set_size (self->accessors.is_free, gltf_length (document->accessors));
  g_array_set_size (self->views.is_free, gltf_length (document->views));
  gltf_walk (gltf_member (document->root, "animations"), mark,
             &(Marking){ &self->accessors, of_samplers, TRUE });
  json_object_remove_member (document->root, "animations");
  document->animations = NULL;
  for (const char *const *list = (const char *const[]){ "meshes", "nodes", "skins", "extensions", NULL };
       *list; list++)
    gltf_walk (gltf_member (document->root, *list), mark, &(Marking){ &self->accessors, of_others });

  for (guint i = 0; i < self->accessors.is_free->len; i++)
    if (self->accessors.is_free->data[i]) {
      JsonNode *accessor = json_array_get_element (document->accessors, i);

      gltf_walk (accessor, mark, &(Marking){ &self->views, of_views, TRUE });
      json_node_take_object (accessor, json_object_new ());
    }
  gltf_walk (document->tree, mark, &(Marking){ &self->views, of_views });
}

static void
drop_compression (JsonObject *root, JsonObject *view, const char *name)
{
  gltf_drop_extension (view, name);
  for (guint i = 0; i < 2; i++) {
    JsonArray *list = gltf_get_array (root, i == 0 ? "extensionsUsed" : "extensionsRequired", NULL);

    if (gltf_find_string (list, name) != GLTF_NONE)
      json_array_remove_element (list, gltf_find_string (list, name));
  }
}

static gboolean
copy_views (GltfWriter *self, GError **error)
{
  GltfDocument *document = &self->document;

  for (guint i = 0; i < self->views.is_free->len && !*error; i++) {
    JsonObject *view = gltf_get_item (document->views, i, error);
    GBytes *data = self->views.is_free->data[i] ? NULL : gltf_get_view (document, i, error);

    if (data)
      gltf_writer_fill_view (self, view, g_bytes_get_data (data, NULL), g_bytes_get_size (data));
    drop_compression (document->root, view, GLTF_MESHOPT);
    drop_compression (document->root, view, "KHR_meshopt_compression");
  }
  json_object_remove_member (document->root, "buffers");
  document->buffers = NULL;
  return !*error;
}

static const char *
find_image_type (GBytes *image)
{
  static const struct {
    const char *type, *signature;
    gsize offset;
  } types[] = {
    { "image/png", "\x89PNG" },     { "image/jpeg", "\xFF\xD8\xFF" }, { "image/webp", "WEBP", 8 },
    { "image/ktx2", "\xABKTX 20" }, { "image/avif", "ftypavi", 4 },   { "image/vnd-ms.dds", "DDS " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    const gsize length = strlen (types[i].signature);
    const void *start = g_bytes_get_region (image, 1, types[i].offset, length);

    if (start && memcmp (start, types[i].signature, length) == 0)
      return types[i].type;
  }
  return NULL;
}

/* The export may be in another folder. An image that cannot be read keeps its URI. */
static void
embed_images (GltfWriter *self)
{
  JsonArray *images = gltf_get_array (self->document.root, "images", NULL);

  for (guint i = 0; i < gltf_length (images); i++) {
    JsonObject *image = gltf_get_item (images, i, NULL);
    const char *uri = gltf_get_string (image, "uri", NULL, NULL);
    g_autoptr (GBytes) data = uri ? gltf_read_uri (&self->document, uri, NULL) : NULL;
    const char *type = data ? find_image_type (data) : NULL;

    if (!type)
      continue;
    json_object_remove_member (image, "uri");
    json_object_set_string_member (image, "mimeType", type);
    json_object_set_int_member (
      image, "bufferView",
      gltf_writer_add_view (self, g_bytes_get_data (data, NULL), g_bytes_get_size (data)));
  }
}

gboolean
gltf_writer_repack (GltfWriter *self, GError **error)
{
  drop_animations (self);
  if (!copy_views (self, error))
    return FALSE;
  embed_images (self);
  return TRUE;
}
