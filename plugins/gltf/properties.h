/* What glTF can animate: the four properties of a node, and whatever a JSON pointer names. */
#pragma once

#include "fields.h"

typedef enum { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_WEIGHTS, GLTF_N_PATHS } GltfPath;
typedef enum { GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC, GLTF_N_INTERPOLATIONS } GltfInterpolation;

typedef struct {
  const char *name, *port;
  guint width; /* 0 for one number for each morph target */
  double initial[4];
} GltfProperty;

extern const GltfProperty gltf_properties[GLTF_N_PATHS];
extern const char *const gltf_interpolations[GLTF_N_INTERPOLATIONS];

/* Gives GLTF_N_PATHS for any other name. */
GltfPath gltf_find_path (const char *name);

char *gltf_unescape_token (const char *token);

/* What @pointer names in @tree, if it is there. */
JsonNode *gltf_resolve_pointer (JsonNode *tree, const char *pointer);

/* The @n numbers of that property as the file has them, or else its default. */
void gltf_read_pointer (JsonNode *tree, const char *pointer, guint n, double *numbers);
gboolean gltf_pointer_is_bool (JsonNode *tree, const char *pointer);
