/* Checked reading of JSON. The first fault is kept in @error, and a faulty field reads as if it were left
 * out, so a caller reads all its fields and then looks once. Any object or array may be NULL. */
#pragma once

#include <json-glib/json-glib.h>
#include <keyloom-plugin.h>

#define GLTF_NONE G_MAXUINT     /* in place of an index */
#define GLTF_REQUIRED G_MAXSIZE /* in place of a fallback */

/* Both return FALSE. The second says in which item of a list the fault is, if there is one. */
gboolean gltf_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean gltf_blame (GError **error, const char *list, guint index);

JsonNode *gltf_member (JsonObject *object, const char *name);
guint gltf_length (JsonArray *array);

JsonObject *gltf_get_object (JsonObject *object, const char *name, GError **error);
JsonArray *gltf_get_array (JsonObject *object, const char *name, GError **error);
const char *gltf_get_string (JsonObject *object, const char *name, const char *fallback, GError **error);
gboolean gltf_get_bool (JsonObject *object, const char *name, GError **error);
JsonObject *gltf_get_extension (JsonObject *object, const char *name, GError **error);
JsonObject *gltf_get_item (JsonArray *array, guint index, GError **error);

/* A whole number of 32 bits, so that the product of two cannot overflow. */
gsize gltf_get_size (JsonObject *object, const char *name, gsize fallback, GError **error);

/* A place in @list, or GLTF_NONE for a @node that is NULL. */
guint gltf_to_index (JsonNode *node, const char *name, JsonArray *list, GError **error);
guint gltf_get_index (JsonObject *object, const char *name, JsonArray *list, GError **error);
guint gltf_need_index (JsonObject *object, const char *name, JsonArray *list, GError **error);

/* Whether @node is just @n numbers: a list of them, or one number or truth alone. */
gboolean gltf_to_numbers (JsonNode *node, guint n, double *numbers);

/* Returns whether the field is there and sound. */
gboolean gltf_get_numbers (JsonObject *object, const char *name, guint n, double *numbers, GError **error);

/* The place of @text in a list of strings, or GLTF_NONE. */
guint gltf_find_string (JsonArray *array, const char *text);

/* Calls @visit for each member of each object in @node, at any depth, but not for those of `extras`. */
typedef void (*GltfVisit) (const char *name, JsonNode *value, gpointer data);
void gltf_walk (JsonNode *node, GltfVisit visit, gpointer data);
