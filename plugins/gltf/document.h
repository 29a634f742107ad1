/* A glTF file, whose binary data is read only as it is asked for. Errors are kept as in fields.h. */
#pragma once

#include "fields.h"

#define GLTF_MESHOPT "EXT_meshopt_compression"
#define GLTF_POINTER "KHR_animation_pointer"

/* About as much memory as a short name takes. */
#define GLTF_NUMBERS_IN_A_NAME 10

enum { GLTF_GLB_MAGIC = 0x46546C67, GLTF_GLB_JSON = 0x4E4F534A, GLTF_GLB_BINARY = 0x004E4942 };
enum {
  GLTF_BYTE = 5120,
  GLTF_UNSIGNED_BYTE,
  GLTF_SHORT,
  GLTF_UNSIGNED_SHORT,
  GLTF_UNSIGNED_INT = 5125,
  GLTF_FLOAT
};

typedef struct {
  JsonNode *tree;
  JsonObject *root;
  JsonArray *accessors, *animations, *buffers, *meshes, *nodes, *skins, *views; /* each may be NULL */
  char *folder;
  GBytes *binary;                     /* the chunk of a .glb */
  GPtrArray *buffer_data, *view_data; /* of GBytes, or NULL until it is read */
  GHashTable *files;                  /* the GBytes of each that has been read, by its real path */
  guint64 allowance;                  /* how many more numbers the file may ask for */
} GltfDocument;

/* What an accessor holds. */
typedef struct {
  float *numbers;
  gsize count;
  guint width; /* numbers in each element */
} GltfArray;

/* document.c */
gboolean gltf_document_parse (GltfDocument *self, GBytes *contents, const char *path, GError **error);
void gltf_document_clear (GltfDocument *self);
void gltf_document_allow_for (GltfDocument *self, GBytes *data);
gboolean gltf_document_spend (GltfDocument *self, guint64 n_numbers, GError **error);

/* json-read.c and json-write.c */
JsonNode *gltf_parse_json (GBytes *json, GError **error);
GString *gltf_print_json (JsonNode *tree, gboolean is_pretty);

/* extensions.c: refuse what the whole file requires, or what one object does, if the animation needs it. */
gboolean gltf_check_required_extensions (const GltfDocument *self, GError **error);
gboolean gltf_check_extensions_of (const GltfDocument *self, JsonObject *object, GError **error);
gboolean gltf_refuse_extension (const char *name, GError **error);

/* buffers.c. The document keeps the bytes of a view. */
GBytes *gltf_read_uri (GltfDocument *self, const char *uri, GError **error);
GBytes *gltf_get_view (GltfDocument *self, guint index, GError **error);

/* meshopt.c */
GBytes *gltf_decompress (GltfDocument *self, JsonObject *extension, GBytes *compressed, GError **error);

/* accessors.c */
gboolean gltf_read_accessor (GltfDocument *self, guint index, GltfArray *array, GError **error);
void gltf_array_clear (GltfArray *self);
const char *gltf_name_element (guint width);

/* hierarchy.c: for each node its parent or GLTF_NONE, and for each item of @list a name of its own. */
guint *gltf_find_parents (const GltfDocument *self, GError **error);
GStrv gltf_name_items (JsonArray *list, const char *noun);

/* How many morph targets the mesh of @node has. */
guint gltf_count_targets (const GltfDocument *self, JsonObject *node, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GltfDocument, gltf_document_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GltfArray, gltf_array_clear)
