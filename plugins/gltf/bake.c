/* Samples a signal until straight lines follow it closely. If lines or cubics between its corners go
 * through all those samples, they are the result; otherwise it is as few of the samples as will do. */
#include "sampler.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define MOST_NUMBERS (1 << 24)

/* A jump becomes a ramp of this many seconds, or from one float to the next. */
#define SHORTEST 1e-6

/* Of the tolerance. What is left is for whatever the probes miss. */
#define SAMPLING_SHARE 0.25
#define REDUCING_SHARE 0.5

/* What a few operations in single precision may be off by, relative to the largest number. */
#define ROUNDING (8 * FLT_EPSILON)

typedef struct {
  const GltfSignal *signal;
  guint width;
  GArray *samples; /* of points: a time, and then the numbers */
  GArray *corners; /* the place of each among the samples */
  double *mixed;   /* room for a value */
  GError **error;
} Baker;

static const double *
get_sample (const Baker *self, guint index)
{
  return (const double *) self->samples->data + (gsize) index * (self->width + 1);
}

static double *
new_points (const Baker *self, gsize n)
{
  return g_new (double, n *(self->width + 1));
}

static gboolean
read_point (const Baker *self, double time, double *point, double *hold)
{
  *point = time;
  return self->signal->read (self->signal->data, time, point + 1, hold, self->error);
}

static double
dot (const double *a, const double *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Rotations keep to one side, for players that mix their numbers. */
static gboolean
add_sample (const Baker *self, double *point)
{
  const guint n = self->samples->len;

  if ((gsize) n * (self->width + 1) > MOST_NUMBERS) {
    g_set_error (
      self->error, KL_ERROR, KL_ERROR_LIMIT,
      "it takes more than %u samples; give a gltf-export node a larger tolerance or an earlier end", n);
    return FALSE;
  }
  if (self->signal->is_rotation && n > 0 && dot (point + 1, get_sample (self, n - 1) + 1) < 0)
    for (guint i = 1; i <= 4; i++)
      point[i] = -point[i];
  g_array_append_vals (self->samples, point, 1);
  return TRUE;
}

/* Compares the numbers of @point with the mixed ones. */
static gboolean
is_near (const Baker *self, const double *point, double tolerance)
{
  const double sign = self->signal->is_rotation && dot (point + 1, self->mixed) < 0 ? -1 : 1;
  double largest = 0, distance = 0;

  for (guint i = 0; i < self->width; i++) {
    largest = MAX (largest, fabs (point[i + 1]));
    distance = MAX (distance, fabs (sign * point[i + 1] - self->mixed[i]));
  }
  return distance <= tolerance + ROUNDING * largest;
}

static gboolean
is_on_line (const Baker *self, const double *from, const double *to, const double *point, double tolerance)
{
  const double u = (*point - *from) / (*to - *from);
  double turn[3];

  if (self->signal->is_rotation) {
    kl_quat_turn_between (from + 1, to + 1, turn);
    kl_quat_from_turn ((const double[]){ u * turn[0], u * turn[1], u * turn[2] }, self->mixed);
    kl_quat_multiply (self->mixed, from + 1, self->mixed);
  } else {
    for (guint i = 1; i <= self->width; i++)
      self->mixed[i - 1] = from[i] + u * (to[i] - from[i]);
  }
  return is_near (self, point, tolerance);
}

/* Adds the samples after @from, up to and with @to. The probes are uneven, so that no wave hides between them. */
static gboolean
refine (const Baker *self, const double *from, double *to)
{
  static const double probes[] = { 0.2361, 0.7913 };
  const double length = *to - *from, tolerance = SAMPLING_SHARE * self->signal->tolerance;
  const float half = gltf_round_time (*from + length / 2);
  g_autofree double *middle = new_points (self, 1), *probe = new_points (self, 1);
  gboolean is_straight;

  if (length <= SHORTEST || half <= *from || half >= gltf_round_time (*to))
    return add_sample (self, to);
  if (!read_point (self, half, middle, NULL))
    return FALSE;
  is_straight = is_on_line (self, from, to, middle, tolerance);
  for (guint i = 0; is_straight && i < G_N_ELEMENTS (probes); i++) {
    if (!read_point (self, *from + probes[i] * length, probe, NULL))
      return FALSE;
    is_straight = is_on_line (self, from, to, probe, tolerance);
  }
  return is_straight ? add_sample (self, middle) && add_sample (self, to)
                     : refine (self, from, middle) && refine (self, middle, to);
}

/* Times that round to one float count as the last of them. */
static double
find_next_corner (const GltfSignal *signal, guint *index, double time)
{
  const double *corners = (const double *) signal->corners->data;
  const guint n = signal->corners->len;

  while (*index < n &&
         (gltf_round_time (corners[*index]) <= time ||
          (*index + 1 < n && gltf_round_time (corners[*index]) == gltf_round_time (corners[*index + 1]))))
    ++*index;
  return *index < n ? MIN (corners[*index], signal->end) : signal->end;
}

/* Goes from frame to frame and from corner to corner, and over a hold in one step. */
static gboolean
take_samples (const Baker *self)
{
  const GltfSignal *signal = self->signal;
  g_autofree double *from = new_points (self, 1), *to = new_points (self, 1);
  guint next_corner = 0;
  double hold;

  if (!read_point (self, 0, to, &hold) || !add_sample (self, to))
    return FALSE;
  g_array_set_size (self->corners, 1);
  while (*to < gltf_round_time (signal->end)) {
    const double corner = find_next_corner (signal, &next_corner, *to);
    const double step = fmax (hold > *to ? hold : *to + signal->frame, nextafterf ((float) *to, INFINITY));
    const gboolean is_corner = step + SHORTEST >= gltf_round_time (corner);

    memcpy (from, to, (self->width + 1) * sizeof *to);
    if (!read_point (self, is_corner ? corner : step, to, &hold) || !refine (self, from, to))
      return FALSE;
    if (is_corner)
      g_array_append_vals (self->corners, &(guint){ self->samples->len - 1 }, 1);
  }
  return TRUE;
}

static gboolean
spans (const Baker *self, guint first, guint last, double tolerance)
{
  for (guint i = first + 1; i < last; i++)
    if (!is_on_line (self, get_sample (self, first), get_sample (self, last), get_sample (self, i),
                     tolerance))
      return FALSE;
  return TRUE;
}

static void
keep_sample (const Baker *self, guint index, GltfSampler *sampler)
{
  gltf_sampler_add (sampler, *get_sample (self, index), NULL, get_sample (self, index) + 1, NULL);
}

static gboolean
fit_constant (const Baker *self, GltfSampler *sampler)
{
  gltf_sampler_reset (sampler, GLTF_LINEAR);
  keep_sample (self, 0, sampler);
  memcpy (self->mixed, get_sample (self, 0) + 1, self->width * sizeof (double));
  for (guint i = 1; i < self->samples->len; i++)
    if (!is_near (self, get_sample (self, i), 0))
      return FALSE;
  return TRUE;
}

static gboolean
fit_lines (const Baker *self, GltfSampler *sampler)
{
  const guint *corners = (const guint *) self->corners->data;

  gltf_sampler_reset (sampler, GLTF_LINEAR);
  for (guint i = 0; i < self->corners->len; i++) {
    if (i > 0 && !spans (self, corners[i - 1], corners[i], 0))
      return FALSE;
    keep_sample (self, corners[i], sampler);
  }
  return TRUE;
}

/* The cubic through both ends and the two thirds between them has these slopes at its ends. */
static gboolean
fit_cubic (const Baker *self, guint first, guint last, double *leaving, double *arriving)
{
  const double *from = get_sample (self, first), *to = get_sample (self, last), length = *to - *from;
  g_autofree double *early = new_points (self, 1), *late = new_points (self, 1);
  double largest = 0;

  if (!read_point (self, *from + length / 3, early, NULL) || !read_point (self, *to - length / 3, late, NULL))
    return FALSE;
  for (guint i = 1; i <= self->width; i++) {
    const double a = early[i] - from[i], b = late[i] - from[i], c = to[i] - from[i];

    leaving[i - 1] = (18 * a - 9 * b + 2 * c) / (2 * length);
    arriving[i - 1] = (9 * a - 18 * b + 11 * c) / (2 * length);
    largest = MAX (largest, fabs (from[i]) + fabs (c));
    if (!isfinite ((float) leaving[i - 1]) || !isfinite ((float) arriving[i - 1]))
      return FALSE;
  }
  for (guint k = first + 1; k < last; k++) {
    const double u = (*get_sample (self, k) - *from) / length, v = 1 - u;

    for (guint i = 0; i < self->width; i++)
      self->mixed[i] = from[i + 1] + u * u * (3 - 2 * u) * (to[i + 1] - from[i + 1]) +
                       length * u * v * (v * leaving[i] - u * arriving[i]);
    if (!is_near (self, get_sample (self, k), ROUNDING * largest))
      return FALSE;
  }
  return TRUE;
}

static gboolean
fit_cubics (const Baker *self, GltfSampler *sampler)
{
  const guint *corners = (const guint *) self->corners->data;
  g_autofree double *in = g_new0 (double, self->width), *out = new_points (self, 1),
                    *next_in = new_points (self, 1);

  gltf_sampler_reset (sampler, GLTF_CUBIC);
  for (guint i = 0; i < self->corners->len; i++) {
    const gboolean is_last = i + 1 == self->corners->len;
    const double *point = get_sample (self, corners[i]);

    if (!is_last && !fit_cubic (self, corners[i], corners[i + 1], out, next_in))
      return FALSE;
    gltf_sampler_add (sampler, *point, in, point + 1, is_last ? NULL : out);
    memcpy (in, next_in, self->width * sizeof *in);
  }
  return TRUE;
}

/* From each key, the reach doubles while one line will do, and then halves. */
static void
reduce (const Baker *self, GltfSampler *sampler)
{
  const double tolerance = REDUCING_SHARE * self->signal->tolerance;
  const guint n = self->samples->len;

  gltf_sampler_reset (sampler, GLTF_LINEAR);
  keep_sample (self, 0, sampler);
  for (guint first = 0, last = 1; last < n; first = last++) {
    guint reach = 1;

    for (; last + reach < n && spans (self, first, last + reach, tolerance); reach *= 2)
      last += reach;
    while ((reach /= 2) > 0)
      if (last + reach < n && spans (self, first, last + reach, tolerance))
        last += reach;
    keep_sample (self, last, sampler);
  }
}

gboolean
gltf_sampler_bake (GltfSampler *self, const GltfSignal *signal, GError **error)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, (self->width + 1) * (guint) sizeof (double)),
                     corners = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autofree double *mixed = g_new (double, self->width);
  const Baker baker = { signal, self->width, samples, corners, mixed, error };

  if (take_samples (&baker) && !fit_constant (&baker, self) && !fit_lines (&baker, self) &&
      (signal->is_rotation || !signal->allows_cubics || !fit_cubics (&baker, self)))
    reduce (&baker, self);
  return !*error;
}
