/* Tells the required extensions that the animation needs from those that only a renderer does. */
#include "document.h"

static gboolean
is_understood (const char *name)
{
  /* After the first two, these change how a model looks, and not how it moves. */
  static const char *const patterns[] = {
    GLTF_MESHOPT,
    GLTF_POINTER,
    "KHR_draco_mesh_compression",
    "KHR_lights_*",
    "KHR_materials_*",
    "KHR_mesh_quantization",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_node_visibility",
    "KHR_texture_*",
    "KHR_xmp*",
    "EXT_lights_*",
    "EXT_mesh_*",
    "EXT_texture_*",
    "MSFT_lod",
  };

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    if (g_pattern_match_simple (patterns[i], name))
      return TRUE;
  return FALSE;
}

gboolean
gltf_refuse_extension (const char *name, GError **error)
{
  return gltf_fail (error, "this needs the extension %s, which Keyloom lacks", name);
}

static void
add_name (const char *name, JsonNode *value, gpointer names)
{
  g_hash_table_add (names, (gpointer) name);
}

static GHashTable *
collect_names (const GltfDocument *self, const char *const *lists)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  for (; *lists; lists++)
    gltf_walk (gltf_member (self->root, *lists), add_name, names);
  return names;
}

/* The name of each required extension that is not understood. */
static GPtrArray *
list_lacking (const GltfDocument *self, GError **error)
{
  JsonArray *required = gltf_get_array (self->root, "extensionsRequired", error);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < gltf_length (required); i++) {
    JsonNode *item = json_array_get_element (required, i);

    if (json_node_get_value_type (item) != G_TYPE_STRING)
      gltf_fail (error, "'extensionsRequired' must be a list of names");
    else if (!is_understood (json_node_get_string (item)))
      g_ptr_array_add (names, (gpointer) json_node_get_string (item));
  }
  return names;
}

/* One that is used nowhere in particular might mean anything. Data is checked when it is read. */
gboolean
gltf_check_required_extensions (const GltfDocument *self, GError **error)
{
  static const char *const motion[] = { "nodes", "skins", "animations", NULL };
  static const char *const rest[] = { "meshes",  "materials", "textures",    "images",  "samplers",
                                      "cameras", "accessors", "bufferViews", "buffers", NULL };
  g_autoptr (GPtrArray) lacking = list_lacking (self, error);
  g_autoptr (GHashTable) in_motion = lacking->len > 0 ? collect_names (self, motion) : NULL,
                         in_rest = lacking->len > 0 ? collect_names (self, rest) : NULL;

  for (guint i = 0; i < lacking->len; i++)
    if (g_hash_table_contains (in_motion, lacking->pdata[i]) ||
        !g_hash_table_contains (in_rest, lacking->pdata[i]))
      gltf_refuse_extension (lacking->pdata[i], error);
  return !*error;
}

gboolean
gltf_check_extensions_of (const GltfDocument *self, JsonObject *object, GError **error)
{
  JsonObject *extensions = gltf_get_object (object, "extensions", error);
  g_autoptr (GPtrArray) lacking = extensions ? list_lacking (self, error) : NULL;

  for (guint i = 0; lacking && i < lacking->len; i++)
    if (json_object_has_member (extensions, lacking->pdata[i]))
      gltf_refuse_extension (lacking->pdata[i], error);
  return !*error;
}
