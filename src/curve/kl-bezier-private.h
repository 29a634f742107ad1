/* Weighted handles make time itself a cubic of the parameter s. */
#pragma once

#include "curve/kl-segment-private.h"
#include "value/kl-wide-private.h"

#define KL_BEZIER_MOST_VECTORS 32

/* Replaces each progress in time by the s at which it is reached. The cubic never falls, so Halley's
 * method can be kept inside a bracket. A lane that has arrived stays put, which makes its result
 * independent of the others. All vectors take each round together, to overlap their divisions. */
KL_INLINE void
kl_bezier_solve (guint n_vectors, const KlWideDouble *leaving, const KlWideDouble *arriving,
                 KlWideDouble *progress)
{
  KlWideDouble goal[KL_BEZIER_MOST_VECTORS], low[KL_BEZIER_MOST_VECTORS], high[KL_BEZIER_MOST_VECTORS];
  guint64 unsettled = (G_GUINT64_CONSTANT (1) << n_vectors) - 1;

  for (guint i = 0; i < n_vectors; i++) {
    goal[i] = progress[i];
    low[i] = (KlWideDouble){ 0 };
    high[i] = low[i] + 1;
  }
  for (guint round = 0; round < 64 && unsettled; round++)
    for (guint64 left = unsettled; left; left &= left - 1) {
      const int i = __builtin_ctzll (left);
      const KlWideDouble s = progress[i], square = KL_SQUARE_TERM (1, leaving[i], arriving[i]);
      const KlWideDouble cube_s = KL_CUBE_TERM (1, leaving[i], arriving[i]) * s;
      const KlWideDouble miss = ((cube_s + square) * s + leaving[i]) * s - goal[i];
      const KlWideDouble half_bend = 3 * cube_s + square, speed = (half_bend + square) * s + leaving[i];
      const KlWideMask is_late = miss > 1e-15, is_early = miss < -1e-15;
      KlWideDouble next;

      if (!kl_wide_bits (is_late | is_early)) {
        unsettled &= ~(G_GUINT64_CONSTANT (1) << i);
        continue;
      }
      high[i] = kl_wide_select (is_late, s, high[i]);
      low[i] = kl_wide_select (is_early, s, low[i]);
      next = s - miss * speed / (speed * speed - miss * half_bend);
      next = kl_wide_select ((next > low[i]) & (next < high[i]), next, (low[i] + high[i]) * 0.5);
      progress[i] = kl_wide_select (is_late | is_early, next, s);
    }
}
