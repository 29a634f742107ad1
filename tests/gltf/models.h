/* Small glTF files, written into a folder beside the test. In JSON here, ' stands for ". */
#pragma once

#include "support.h"

#define FLOATS(...) (const float[]){ __VA_ARGS__ }, sizeof ((const float[]){ __VA_ARGS__ })

/* Floats in the first view, from the float at @start. */
#define ACCESSOR(start, type, count) \
  "{'bufferView': 0, 'componentType': 5126, 'byteOffset': " #start "*4, 'type': '" #type \
  "', 'count': " #count "}"

#define CHANNEL(sampler, node, path) \
  "{'sampler': " #sampler ", 'target': {'node': " #node ", 'path': '" #path "'}}"
#define POINTER(sampler, pointer) \
  "{'sampler': " #sampler \
  ", 'target': {'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer': '" pointer "'}}}}"

/* The results last as long as the test. */
const char *path_of (const char *name);
const char *write_file (const char *name, gconstpointer data, gssize size);
const char *write_json (const char *name, const char *json);

/* A file with @members, and with @data in a data URI as its first buffer and view. */
const char *write_model (const char *name, const char *members, gconstpointer data, gsize size);

/* A skinned, textured triangle with two morph targets, whose buffer and image are files beside it. */
const char *write_puppet (void);

KlGraph *load_file (const char *path);
KlGraph *save_and_load (KlGraph *graph, const char *name);

/* Holds a clip on the graph's own instance, until the test ends or another is held. NULL holds none. */
void hold_clip (KlGraph *graph, const char *name, double time);
