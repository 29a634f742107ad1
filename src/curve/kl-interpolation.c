#include "curve/kl-interpolation.h"

#include "value/kl-vector-private.h"

void
kl_corner_compute_smooth_slope (const KlCorner *corner, double *slope)
{
  const double h0 = corner->before.duration, h1 = corner->after.duration;
  const double w0 = h0 + 2 * h1, w1 = 2 * h0 + h1;
  const gboolean stops = h0 == 0 || h1 == 0 || corner->before.is_held || corner->after.is_held;
  const guint together = corner->part == KL_PART_NUMBERS ? 1 : corner->n;

  for (guint first = 0; first < corner->n; first += together) {
    const double *before = corner->before.chord + first, *after = corner->after.chord + first;
    double length0 = kl_length (before, together), length1 = kl_length (after, together);

    /* A harmonic mean of the two speeds, along the mean of the two directions. */
    double speed =
      stops || length0 == 0 || length1 == 0 ? 0 : (w0 + w1) / (w0 * h0 / length0 + w1 * h1 / length1);

    for (guint i = 0; i < together; i++)
      slope[first + i] = speed == 0 ? 0 : speed * (before[i] / length0 + after[i] / length1) / 2;
  }
}
