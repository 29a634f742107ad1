/* Short lists of doubles. */
#pragma once

#include <glib.h>
#include <math.h>

static inline double
kl_dot (const double *a, const double *b, guint n)
{
  double sum = 0;

  for (guint i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static inline double
kl_length (const double *a, guint n)
{
  return n == 1 ? fabs (*a) : sqrt (kl_dot (a, a, n));
}

static inline void
kl_scale (const double *a, double factor, guint n, double *result)
{
  for (guint i = 0; i < n; i++)
    result[i] = a[i] * factor;
}

static inline void
kl_subtract (const double *a, const double *b, guint n, double *result)
{
  for (guint i = 0; i < n; i++)
    result[i] = a[i] - b[i];
}

static inline void
kl_add_scaled (const double *a, double factor, guint n, double *sum)
{
  for (guint i = 0; i < n; i++)
    sum[i] += a[i] * factor;
}

/* Returns the length that @a had. If that is no more than @least, it returns 0 and leaves zeros. */
static inline double
kl_normalize (double *a, guint n, double least)
{
  const double length = kl_length (a, n);
  const gboolean has_direction = length > least && isfinite (length);

  for (guint i = 0; i < n; i++)
    a[i] = has_direction ? a[i] / length : 0;
  return has_direction ? length : 0;
}

static inline void
kl_cross (const double a[3], const double b[3], double result[3])
{
  for (guint i = 0; i < 3; i++)
    result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static inline void
kl_widen (const float *singles, guint n, double *doubles)
{
  for (guint i = 0; i < n; i++)
    doubles[i] = singles[i];
}

static inline void
kl_narrow (const double *doubles, guint n, float *singles)
{
  for (guint i = 0; i < n; i++)
    singles[i] = (float) doubles[i];
}
