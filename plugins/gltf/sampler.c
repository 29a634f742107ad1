#include "sampler.h"

#include <math.h>
#include <string.h>

GltfSampler
gltf_sampler_make (guint width)
{
  return (GltfSampler){ GLTF_LINEAR, width, g_array_new (FALSE, FALSE, sizeof (float)),
                        g_array_new (FALSE, TRUE, sizeof (float)) };
}

void
gltf_sampler_clear (GltfSampler *self)
{
  g_array_unref (self->times);
  g_array_unref (self->values);
}

void
gltf_sampler_reset (GltfSampler *self, GltfInterpolation interpolation)
{
  self->interpolation = interpolation;
  g_array_set_size (self->times, 0);
  g_array_set_size (self->values, 0);
}

float
gltf_round_time (double time)
{
  const float nearest = (float) time;

  return nearest > time ? nextafterf (nearest, -INFINITY) : nearest;
}

static float *
append_numbers (GltfSampler *self, const double *numbers)
{
  const guint start = self->values->len;
  float *floats = &g_array_index (g_array_set_size (self->values, start + self->width), float, start);

  for (guint i = 0; numbers && i < self->width; i++)
    floats[i] = (float) numbers[i];
  return floats;
}

void
gltf_sampler_add (GltfSampler *self, double time, const double *in, const double *value, const double *out)
{
  const float rounded = gltf_round_time (time);

  g_array_append_val (self->times, rounded);
  if (self->interpolation == GLTF_CUBIC)
    append_numbers (self, in);
  append_numbers (self, value);
  if (self->interpolation == GLTF_CUBIC)
    append_numbers (self, out);
}

float
gltf_sampler_get_end (const GltfSampler *self)
{
  return self->times->len > 0 ? g_array_index (self->times, float, self->times->len - 1) : -INFINITY;
}

void
gltf_sampler_hold_until (GltfSampler *self, double time)
{
  const gboolean is_cubic = self->interpolation == GLTF_CUBIC;
  float *last = &g_array_index (self->values, float, self->values->len - (is_cubic ? 2 : 1) * self->width);
  g_autofree double *value = g_new (double, self->width);

  if (gltf_round_time (time) <= gltf_sampler_get_end (self))
    return;
  for (guint i = 0; i < self->width; i++)
    value[i] = last[i];
  if (is_cubic)
    memset (last + self->width, 0, self->width * sizeof *last);
  gltf_sampler_add (self, time, NULL, value, NULL);
}

gboolean
gltf_take_numbers (const KlValue *value, guint width, double *numbers)
{
  gsize n;
  g_autofree double *given = kl_value_get_numbers (value, &n);
  gboolean fits = TRUE;

  for (gsize i = 0; i < MAX (n, width); i++) {
    const double number = i < n ? given[i] : 0;

    if (i < width)
      numbers[i] = number;
    fits = fits && (i < width ? isfinite ((float) number) : number == 0);
  }
  return fits;
}
