/* EXT_meshopt_compression. The library asserts on sizes that the extension forbids, so they are checked here. */
#include "document.h"

#include <meshoptimizer.h>

/* The codecs spend at least two bits on 16 bytes. */
#define MOST_RATIO 64

typedef struct {
  const char *name;
  gsize least_stride, most_stride, stride_step;
  gsize count_step;
  int (*decode) (void *to, size_t count, size_t stride, const unsigned char *from, size_t size);
  void (*filter) (void *data, size_t count, size_t stride);
} Stage;

static const Stage modes[] = {
  { "ATTRIBUTES", 4, 256, 4, 1, meshopt_decodeVertexBuffer },
  { "TRIANGLES", 2, 4, 2, 3, meshopt_decodeIndexBuffer },
  { "INDICES", 2, 4, 2, 1, meshopt_decodeIndexSequence },
  { NULL },
};

static const Stage filters[] = {
  { "NONE", 2, 256, 2, 1 },
  { "OCTAHEDRAL", 4, 8, 4, 1, .filter = meshopt_decodeFilterOct },
  { "QUATERNION", 8, 8, 8, 1, .filter = meshopt_decodeFilterQuat },
  { "EXPONENTIAL", 4, 256, 4, 1, .filter = meshopt_decodeFilterExp },
  { NULL },
};

static const Stage *
find_stage (const Stage *stage, const char *name, gsize count, gsize stride, GError **error)
{
  while (stage->name && !g_str_equal (stage->name, name))
    stage++;
  if (!stage->name)
    gltf_fail (error, GLTF_MESHOPT " has no mode or filter '%s'", name);
  else if (stride < stage->least_stride || stride > stage->most_stride || stride % stage->stride_step != 0 ||
           count % stage->count_step != 0)
    gltf_fail (error, GLTF_MESHOPT " has no %s of %zu elements with a byteStride of %zu", name, count,
               stride);
  return stage;
}

GBytes *
gltf_decompress (GltfDocument *self, JsonObject *extension, GBytes *compressed, GError **error)
{
  const gsize count = gltf_get_size (extension, "count", GLTF_REQUIRED, error),
              stride = gltf_get_size (extension, "byteStride", GLTF_REQUIRED, error);
  const Stage *mode =
                find_stage (modes, gltf_get_string (extension, "mode", "", error), count, stride, error),
              *filter = find_stage (filters, gltf_get_string (extension, "filter", "NONE", error), count,
                                    stride, error);
  const gsize size = g_bytes_get_size (compressed);
  g_autofree void *data = NULL;

  if (!gltf_document_spend (self, (guint64) count * stride / sizeof (float), error))
    return NULL;
  if (count == 0 || (guint64) count * stride > (guint64) size * MOST_RATIO ||
      mode->decode (data = g_malloc (count * stride), count, stride, g_bytes_get_data (compressed, NULL),
                    size) != 0) {
    gltf_fail (error, "its " GLTF_MESHOPT " data does not decode to %zu elements", count);
    return NULL;
  }
  if (filter->filter)
    filter->filter (data, count, stride);
  return g_bytes_new_take (g_steal_pointer (&data), count * stride);
}
