/* Adds to a document, which ends up with one buffer. Whatever it keeps has the index that it had, because
 * an unknown extension may refer to that. */
#pragma once

#include "document.h"

/* A list of the document, with the places in it that new items may take. */
typedef struct {
  const char *name;
  GArray *is_free; /* of guint8 */
  guint next;
} GltfPlaces;

typedef struct {
  GltfDocument document;
  GByteArray *buffer, *keys; /* the second becomes one view in the first */
  guint key_view;
  GltfPlaces accessors, views;
  GHashTable *shared[5]; /* accessors by their bytes: those of times, and then of values by their width */
  gboolean is_too_large;
} GltfWriter;

/* writer.c */
void gltf_writer_init (GltfWriter *self);
void gltf_writer_clear (GltfWriter *self);
guint gltf_writer_add_accessor (GltfWriter *self, guint component_type, guint width, gsize count,
                                JsonObject **accessor);
guint gltf_writer_add_times (GltfWriter *self, const GArray *times);
guint gltf_writer_add_values (GltfWriter *self, const GArray *numbers, guint width);
guint gltf_writer_add_truths (GltfWriter *self, const GArray *numbers);
guint gltf_writer_add_view (GltfWriter *self, gconstpointer data, gsize size);
void gltf_writer_fill_view (GltfWriter *self, JsonObject *view, gconstpointer data, gsize size);
GBytes *gltf_writer_finish (GltfWriter *self, gboolean is_binary, GError **error);

/* repack.c: drops the document's animations, and takes the rest of its data and its images into the buffer. */
gboolean gltf_writer_repack (GltfWriter *self, GError **error);

/* build.c. The first two make the member if it is missing or is something else. */
JsonObject *gltf_ensure_object (JsonObject *object, const char *name);
JsonArray *gltf_ensure_array (JsonObject *object, const char *name);
JsonObject *gltf_append_object (JsonArray *array);
void gltf_set_numbers (JsonObject *object, const char *name, const double *numbers, guint n);
void gltf_declare_extension (JsonObject *root, const char *name);
void gltf_drop_extension (JsonObject *object, const char *name);
