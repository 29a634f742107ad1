/* A glTF node has no shear, but a chain of them can. */
#pragma once

#include <keyloom-plugin.h>

#define GLTF_CHAIN_LENGTH 5

/* Whether there is more than rounding would leave. */
gboolean gltf_has_shear (const KlAffine *affine);

/* Gives parts with no shear, outermost first, whose product is @affine and which change smoothly with it. */
void gltf_split_shear (const KlAffine *affine, KlAffine chain[GLTF_CHAIN_LENGTH]);
