#include "value/kl-space.h"

#include "value/kl-quat-private.h"

void
kl_space_compute_chord (const KlSpace *self, guint n, double *from, double *to, double *chord)
{
  if (self->align)
    self->align (from, to);
  for (guint i = 0; i < n; i++)
    chord[i] = to[i] - from[i];
  if (self->has_rotation) {
    kl_quat_turn_between (from + self->n_path, to + self->n_path, chord + self->n_path);
    chord[self->n_path + 3] = 0;
  }
}

void
kl_space_move (const KlSpace *self, guint n, const double *chord, double *point)
{
  for (guint i = 0; i < n; i++) {
    if (self->has_rotation && i == self->n_path) {
      kl_quat_turn (chord + i, point + i);
      i += 3;
    } else {
      point[i] += chord[i];
    }
  }
}
