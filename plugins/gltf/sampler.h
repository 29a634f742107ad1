/* Makes glTF's samplers from a scene. */
#pragma once

#include "properties.h"

typedef struct {
  GltfInterpolation interpolation;
  guint width;            /* numbers in one value */
  GArray *times, *values; /* of floats, as the file has them */
} GltfSampler;

/* Something that changes with time, from 0 to @end. */
typedef struct {
  /* Gives its numbers, and a time before which they stay as they are. */
  gboolean (*read) (gpointer data, double time, double *numbers, double *hold, GError **error);
  gpointer data;
  gboolean is_rotation;
  const GArray *corners; /* the times, as doubles in order, of the keys that shape it */
  double end, frame, tolerance;
  gboolean allows_cubics;
} GltfSignal;

/* sampler.c */
GltfSampler gltf_sampler_make (guint width);
void gltf_sampler_clear (GltfSampler *self);
void gltf_sampler_reset (GltfSampler *self, GltfInterpolation interpolation);

/* Only a cubic sampler reads the slopes, for which NULL is zeros. */
void gltf_sampler_add (GltfSampler *self, double time, const double *in, const double *value,
                       const double *out);
float gltf_sampler_get_end (const GltfSampler *self);
void gltf_sampler_hold_until (GltfSampler *self, double time);

/* The last float that is not after @time, so that a step has been taken when its time comes. */
float gltf_round_time (double time);

/* Pads with zeros, and returns FALSE if a number is not finite or would be lost. */
gboolean gltf_take_numbers (const KlValue *value, guint width, double *numbers);

/* copy-keys.c: returns FALSE unless glTF has the very keys of @track, all from 0 to @end. */
gboolean gltf_sampler_copy_keys (GltfSampler *self, KlTrack *track, double end);

/* bake.c. A signal that never changes gives one key. */
gboolean gltf_sampler_bake (GltfSampler *self, const GltfSignal *signal, GError **error);
