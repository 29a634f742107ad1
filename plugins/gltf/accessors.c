/* Reads an accessor as floats. */
#include "document.h"

#include <math.h>
#include <string.h>

#define MOST_WIDTH 16

typedef struct {
  guint type, size;
  float largest; /* what 1 is when it is normalised */
} Component;

/* MAT2 and MAT3 are left out: nothing that moves has them. */
static const char *const element_names[MOST_WIDTH + 1] = { NULL,   "SCALAR", "VEC2",
                                                           "VEC3", "VEC4",   [16] = "MAT4" };

const char *
gltf_name_element (guint width)
{
  return element_names[width];
}

static guint
find_width (JsonObject *accessor, GError **error)
{
  const char *name = gltf_get_string (accessor, "type", "", error);

  for (guint width = 1; width <= MOST_WIDTH; width++)
    if (g_strcmp0 (element_names[width], name) == 0)
      return width;
  gltf_fail (error, "an animation or a skin cannot have the type '%s'", name);
  return 1;
}

static const Component *
find_component (JsonObject *object, GError **error)
{
  static const Component components[] = {
    { GLTF_BYTE, 1, G_MAXINT8 },   { GLTF_UNSIGNED_BYTE, 1, G_MAXUINT8 },
    { GLTF_SHORT, 2, G_MAXINT16 }, { GLTF_UNSIGNED_SHORT, 2, G_MAXUINT16 },
    { GLTF_UNSIGNED_INT, 4 },      { GLTF_FLOAT, 4 },
  };
  const gsize type = gltf_get_size (object, "componentType", GLTF_REQUIRED, error);

  for (guint i = 0; i < G_N_ELEMENTS (components); i++)
    if (components[i].type == type)
      return &components[i];
  gltf_fail (error, "there is no componentType %zu", type);
  return components;
}

static inline double
read_component (const Component *component, const guint8 *data)
{
  union {
    guint32 bits;
    float number;
  } word;

  if (component->size == 1)
    return component->type == GLTF_BYTE ? (gint8) *data : *data;
  if (component->size == 2)
    return component->type == GLTF_SHORT ? (gint16) (data[0] | data[1] << 8) : data[0] | data[1] << 8;
  memcpy (&word, data, sizeof word);
  word.bits = GUINT32_FROM_LE (word.bits);
  return component->type == GLTF_FLOAT ? (double) word.number : word.bits;
}

static void
read_element (const Component *component, const guint8 *data, gsize width, float *numbers)
{
  for (gsize i = 0; i < width; i++)
    numbers[i] = (float) read_component (component, data + i * component->size);
}

/* Finds @count elements of @size bytes, where @object says that they start. */
static const guint8 *
locate (GltfDocument *self, JsonObject *object, gsize count, gsize size, gsize *stride, GError **error)
{
  const guint index = gltf_need_index (object, "bufferView", self->views, error);
  const gsize offset = gltf_get_size (object, "byteOffset", 0, error);
  GBytes *view = gltf_get_view (self, index, error);

  *stride = gltf_get_size (gltf_get_item (self->views, index, error), "byteStride", size, error);
  if (*stride < size)
    gltf_fail (error, "its elements of %zu bytes overlap at a byteStride of %zu", size, *stride);
  if (view && offset + (guint64) (count - 1) * *stride + size > g_bytes_get_size (view))
    gltf_fail (error, "%zu elements from byte %zu run past the %zu bytes of bufferViews[%u]", count, offset,
               g_bytes_get_size (view), index);
  return *error ? NULL : (const guint8 *) g_bytes_get_data (view, NULL) + offset;
}

static void
apply_sparse (GltfDocument *self, JsonObject *sparse, const Component *component, GltfArray *array,
              GError **error)
{
  JsonObject *indices = gltf_get_object (sparse, "indices", error),
             *values = gltf_get_object (sparse, "values", error);
  const Component *index_type = find_component (indices, error);
  const gsize count = gltf_get_size (sparse, "count", GLTF_REQUIRED, error);
  const guint8 *places, *data;
  gsize place_stride, stride;
  double last = -1;

  if (count == 0 || count > array->count)
    gltf_fail (error, "its sparse count must be from 1 to %zu", array->count);
  if (index_type->type == GLTF_FLOAT)
    gltf_fail (error, "its sparse indices must be whole numbers");
  places = locate (self, indices, count, index_type->size, &place_stride, error);
  data = locate (self, values, count, (gsize) array->width * component->size, &stride, error);
  for (gsize i = 0; places && data && !*error && i < count; i++) {
    const double place = read_component (index_type, places + i * place_stride);

    if (place <= last || place >= (double) array->count)
      gltf_fail (error, "its sparse indices must rise, and stay below %zu", array->count);
    else
      read_element (component, data + i * stride, array->width,
                    array->numbers + (gsize) place * array->width);
    last = place;
  }
}

static gboolean
read_accessor (GltfDocument *self, JsonObject *accessor, GltfArray *array, GError **error)
{
  const Component *component = find_component (accessor, error);
  const gboolean is_normalized = gltf_get_bool (accessor, "normalized", error);
  const gsize count = gltf_get_size (accessor, "count", GLTF_REQUIRED, error),
              width = find_width (accessor, error);
  JsonObject *sparse = gltf_get_object (accessor, "sparse", error);
  const guint8 *data = NULL;
  gsize stride = 0;

  if (count == 0)
    return gltf_fail (error, "'count' must be at least 1");
  if (is_normalized && component->largest == 0)
    return gltf_fail (error, "componentType %u cannot be normalized", component->type);
  if (gltf_check_extensions_of (self, accessor, error) && gltf_member (accessor, "bufferView"))
    data = locate (self, accessor, count, width * component->size, &stride, error);
  if (!gltf_document_spend (self, (guint64) count * width, error))
    return FALSE;

  *array = (GltfArray){ g_new0 (float, count *width), count, (guint) width };
  for (gsize i = 0; data && i < count; i++)
    read_element (component, data + i * stride, width, array->numbers + i * width);
  if (sparse)
    apply_sparse (self, sparse, component, array, error);
  for (gsize i = 0; i < count * width; i++)
    if (is_normalized)
      array->numbers[i] = fmaxf (array->numbers[i] / component->largest, -1);
    else if (!isfinite (array->numbers[i]))
      return gltf_fail (error, "element %zu is not finite", i / width);
  return !*error;
}

gboolean
gltf_read_accessor (GltfDocument *self, guint index, GltfArray *array, GError **error)
{
  return !*error && (read_accessor (self, gltf_get_item (self->accessors, index, error), array, error) ||
                     gltf_blame (error, "accessors", index));
}

void
gltf_array_clear (GltfArray *self)
{
  g_clear_pointer (&self->numbers, g_free);
}
