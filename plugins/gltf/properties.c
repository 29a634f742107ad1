#include "properties.h"

#include <string.h>

const GltfProperty gltf_properties[] = {
  [GLTF_TRANSLATION] = { "translation", "position", 3 },
  [GLTF_ROTATION] = { "rotation", "rotation", 4, { 0, 0, 0, 1 } },
  [GLTF_SCALE] = { "scale", "scale", 3, { 1, 1, 1 } },
  [GLTF_WEIGHTS] = { "weights", "weights" },
};

const char *const gltf_interpolations[] = {
  [GLTF_LINEAR] = "LINEAR", [GLTF_STEP] = "STEP", [GLTF_CUBIC] = "CUBICSPLINE"
};

typedef struct {
  const char *name;
  double number;
  gboolean is_bool;
} Default;

GltfPath
gltf_find_path (const char *name)
{
  GltfPath path = GLTF_TRANSLATION;

  while (path < GLTF_N_PATHS && !g_str_equal (gltf_properties[path].name, name))
    path++;
  return path;
}

char *
gltf_unescape_token (const char *token)
{
  GString *name = g_string_new (token);

  g_string_replace (name, "~1", "/", 0);
  g_string_replace (name, "~0", "~", 0);
  return g_string_free (name, FALSE);
}

static JsonNode *
descend (JsonNode *node, const char *token)
{
  g_autofree char *name = gltf_unescape_token (token);
  guint64 index;

  if (JSON_NODE_HOLDS_OBJECT (node))
    return gltf_member (json_node_get_object (node), name);
  if (JSON_NODE_HOLDS_ARRAY (node) && g_ascii_string_to_unsigned (token, 10, 0, G_MAXUINT, &index, NULL) &&
      index < gltf_length (json_node_get_array (node)))
    return json_array_get_element (json_node_get_array (node), (guint) index);
  return NULL;
}

JsonNode *
gltf_resolve_pointer (JsonNode *tree, const char *pointer)
{
  g_auto (GStrv) tokens = g_strsplit (pointer, "/", -1);

  for (guint i = 1; tree && *tokens && tokens[i]; i++)
    tree = descend (tree, tokens[i]);
  return tree;
}

/* Those of glTF and the Khronos extensions that are not 0. Each holds for all of a property's numbers. */
static Default
find_default (const char *pointer)
{
  static const Default defaults[] = {
    { "/alphaCutoff", 0.5 },
    { "/attenuationColor", 1 },
    { "/baseColorFactor", 1 },
    { "/color", 1 },
    { "/diffuseTransmissionColorFactor", 1 },
    { "/emissiveStrength", 1 },
    { "/hoverable", 1, TRUE },
    { "/intensity", 1 },
    { "/ior", 1.5 },
    { "/iridescenceIor", 1.3 },
    { "/iridescenceThicknessMaximum", 400 },
    { "/iridescenceThicknessMinimum", 100 },
    { "/metallicFactor", 1 },
    { "/outerConeAngle", G_PI_4 },
    { "/roughnessFactor", 1 },
    { "/scale", 1 },
    { "/selectable", 1, TRUE },
    { "/specularColorFactor", 1 },
    { "/specularFactor", 1 },
    { "/strength", 1 },
    { "/visible", 1, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (defaults); i++)
    if (g_str_has_suffix (pointer, defaults[i].name))
      return defaults[i];
  return (Default){ NULL };
}

void
gltf_read_pointer (JsonNode *tree, const char *pointer, guint n, double *numbers)
{
  if (!gltf_to_numbers (gltf_resolve_pointer (tree, pointer), n, numbers))
    for (guint i = 0; i < n; i++)
      numbers[i] = find_default (pointer).number;
}

gboolean
gltf_pointer_is_bool (JsonNode *tree, const char *pointer)
{
  JsonNode *node = gltf_resolve_pointer (tree, pointer);

  return node ? json_node_get_value_type (node) == G_TYPE_BOOLEAN : find_default (pointer).is_bool;
}
