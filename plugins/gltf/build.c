/* Small steps in making JSON. */
#include "writer.h"

JsonObject *
gltf_ensure_object (JsonObject *object, const char *name)
{
  if (!gltf_get_object (object, name, NULL))
    json_object_set_object_member (object, name, json_object_new ());
  return json_object_get_object_member (object, name);
}

JsonArray *
gltf_ensure_array (JsonObject *object, const char *name)
{
  if (!gltf_get_array (object, name, NULL))
    json_object_set_array_member (object, name, json_array_new ());
  return json_object_get_array_member (object, name);
}

JsonObject *
gltf_append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

void
gltf_set_numbers (JsonObject *object, const char *name, const double *numbers, guint n)
{
  JsonArray *array = json_array_sized_new (n);

  for (guint i = 0; i < n; i++)
    json_array_add_double_element (array, numbers[i]);
  json_object_set_array_member (object, name, array);
}

void
gltf_declare_extension (JsonObject *root, const char *name)
{
  JsonArray *used = gltf_ensure_array (root, "extensionsUsed");

  if (gltf_find_string (used, name) == GLTF_NONE)
    json_array_add_string_element (used, name);
}

void
gltf_drop_extension (JsonObject *object, const char *name)
{
  JsonObject *extensions = gltf_get_object (object, "extensions", NULL);

  if (extensions)
    json_object_remove_member (extensions, name);
  if (extensions && json_object_get_size (extensions) == 0)
    json_object_remove_member (object, "extensions");
}
