#pragma once

#include "curve/kl-cursor-private.h"
#include "curve/kl-path.h"

struct KlPath {
  KlKeys *keys; /* as they act, and for a closed path the first once more */
  KlCurve curve;
  gboolean is_closed;

  /* The time and the distance of each station. From one to the next, the path is nearly straight. */
  GArray *times, *distances;
};

/* @curve is a view of @keys, whose type is `vec2`, `vec3` or `transform`. */
KlPath *kl_path_new (const KlKeys *keys, const KlCurve *curve, gboolean is_closed, GError **error);

/* Gives the time at @distance, which goes round a closed path, and the position there. It leaves
 * @cursor, which is fresh or has been used only here, in that segment. */
double kl_path_travel (const KlPath *self, KlCursor *cursor, double distance, double point[3]);
