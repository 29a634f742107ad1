#include "fields.h"

#include <math.h>

gboolean
gltf_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (error && !*error)
    *error = g_error_new_valist (KL_ERROR, KL_ERROR_INVALID, format, arguments);
  va_end (arguments);
  return FALSE;
}

gboolean
gltf_blame (GError **error, const char *list, guint index)
{
  g_prefix_error (error, "%s[%u]: ", list, index);
  return FALSE;
}

JsonNode *
gltf_member (JsonObject *object, const char *name)
{
  JsonNode *node = object ? json_object_get_member (object, name) : NULL;

  return node && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

guint
gltf_length (JsonArray *array)
{
  return array ? json_array_get_length (array) : 0;
}

static JsonNode *
get_typed (JsonObject *object, const char *name, GType type, const char *noun, GError **error)
{
  JsonNode *node = gltf_member (object, name);

  if (!node || json_node_get_value_type (node) == type)
    return node;
  gltf_fail (error, "'%s' must be %s", name, noun);
  return NULL;
}

JsonObject *
gltf_get_object (JsonObject *object, const char *name, GError **error)
{
  JsonNode *node = get_typed (object, name, JSON_TYPE_OBJECT, "an object", error);

  return node ? json_node_get_object (node) : NULL;
}

JsonArray *
gltf_get_array (JsonObject *object, const char *name, GError **error)
{
  JsonNode *node = get_typed (object, name, JSON_TYPE_ARRAY, "a list", error);

  return node ? json_node_get_array (node) : NULL;
}

const char *
gltf_get_string (JsonObject *object, const char *name, const char *fallback, GError **error)
{
  JsonNode *node = get_typed (object, name, G_TYPE_STRING, "text", error);

  return node ? json_node_get_string (node) : fallback;
}

gboolean
gltf_get_bool (JsonObject *object, const char *name, GError **error)
{
  JsonNode *node = get_typed (object, name, G_TYPE_BOOLEAN, "true or false", error);

  return node && json_node_get_boolean (node);
}

JsonObject *
gltf_get_extension (JsonObject *object, const char *name, GError **error)
{
  return gltf_get_object (gltf_get_object (object, "extensions", error), name, error);
}

JsonObject *
gltf_get_item (JsonArray *array, guint index, GError **error)
{
  JsonNode *node = index < gltf_length (array) ? json_array_get_element (array, index) : NULL;

  if (node && JSON_NODE_HOLDS_OBJECT (node))
    return json_node_get_object (node);
  if (node)
    gltf_fail (error, "it must be an object");
  return NULL;
}

static double
to_number (JsonNode *node)
{
  const GType type = json_node_get_value_type (node);

  return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double (node) : NAN;
}

static gsize
to_size (JsonNode *node, const char *name, GError **error)
{
  const double number = to_number (node);

  if (number >= 0 && number <= G_MAXUINT32 && number == floor (number))
    return (gsize) number;
  gltf_fail (error, "'%s' must be a whole number from 0 to %u, with no quotes", name, G_MAXUINT32);
  return 0;
}

gsize
gltf_get_size (JsonObject *object, const char *name, gsize fallback, GError **error)
{
  JsonNode *node = gltf_member (object, name);

  if (node)
    return to_size (node, name, error);
  if (fallback != GLTF_REQUIRED)
    return fallback;
  gltf_fail (error, "'%s' is missing", name);
  return 0;
}

guint
gltf_to_index (JsonNode *node, const char *name, JsonArray *list, GError **error)
{
  const gsize index = node ? to_size (node, name, error) : GLTF_NONE;

  if (index < gltf_length (list))
    return (guint) index;
  if (node)
    gltf_fail (error, "'%s' names item %zu of a list of %u", name, index, gltf_length (list));
  return GLTF_NONE;
}

guint
gltf_get_index (JsonObject *object, const char *name, JsonArray *list, GError **error)
{
  return gltf_to_index (gltf_member (object, name), name, list, error);
}

guint
gltf_need_index (JsonObject *object, const char *name, JsonArray *list, GError **error)
{
  gltf_get_size (object, name, GLTF_REQUIRED, error);
  return gltf_get_index (object, name, list, error);
}

gboolean
gltf_to_numbers (JsonNode *node, guint n, double *numbers)
{
  JsonArray *array = node && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  if (!node || n != (array ? gltf_length (array) : 1))
    return FALSE;
  for (guint i = 0; i < n; i++) {
    numbers[i] = json_node_get_value_type (node) == G_TYPE_BOOLEAN
                   ? json_node_get_boolean (node)
                   : to_number (array ? json_array_get_element (array, i) : node);
    if (!isfinite (numbers[i]))
      return FALSE;
  }
  return TRUE;
}

gboolean
gltf_get_numbers (JsonObject *object, const char *name, guint n, double *numbers, GError **error)
{
  JsonNode *node = gltf_member (object, name);

  return node && (gltf_to_numbers (node, n, numbers) ||
                  gltf_fail (error, "'%s' must be a list of %u numbers", name, n));
}

guint
gltf_find_string (JsonArray *array, const char *text)
{
  for (guint i = 0; i < gltf_length (array); i++) {
    JsonNode *item = json_array_get_element (array, i);

    if (JSON_NODE_HOLDS_VALUE (item) && g_strcmp0 (json_node_get_string (item), text) == 0)
      return i;
  }
  return GLTF_NONE;
}

void
gltf_walk (JsonNode *node, GltfVisit visit, gpointer data)
{
  JsonObjectIter members;
  const char *name;
  JsonNode *value;

  if (node && JSON_NODE_HOLDS_ARRAY (node))
    for (guint i = 0; i < gltf_length (json_node_get_array (node)); i++)
      gltf_walk (json_array_get_element (json_node_get_array (node), i), visit, data);
  if (!node || !JSON_NODE_HOLDS_OBJECT (node))
    return;
  json_object_iter_init (&members, json_node_get_object (node));
  while (json_object_iter_next (&members, &name, &value))
    if (!g_str_equal (name, "extras")) {
      visit (name, value, data);
      gltf_walk (value, visit, data);
    }
}
