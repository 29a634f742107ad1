/* The coordinates in which values mix.
 *
 * A point starts with @n_path coordinates that travel together as a path. If @has_rotation, a
 * quaternion comes next. The rest mix one by one. A chord, the way from one point to another, has
 * the same layout, with a turn and a zero in place of the quaternion. */
#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

typedef struct {
  guint n_path;
  gboolean has_rotation;

  /* Optional: turn a value's numbers into coordinates and back, in place. There may be @n_added
   * more coordinates than numbers. */
  guint n_added;
  void (*encode) (double *numbers);
  void (*decode) (double *point);

  /* Optional: respell two points so that subtracting them gives the way between them. */
  void (*align) (double *from, double *to);
} KlSpace;

/* May respell @from and @to. */
KL_API void kl_space_compute_chord (const KlSpace *self, guint n, double *from, double *to, double *chord);

/* Moves @point along @chord. */
KL_API void kl_space_move (const KlSpace *self, guint n, const double *chord, double *point);

G_END_DECLS
