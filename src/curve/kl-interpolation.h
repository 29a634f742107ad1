/* An interpolation decides what an `auto` handle means. */
#pragma once

#include "curve/kl-key.h"
#include "value/kl-space.h"

G_BEGIN_DECLS

#define KL_MAX_INTERPOLATOR_PARAMETERS 3

typedef enum {
  KL_PART_NUMBERS,  /* unrelated to each other */
  KL_PART_PATH,     /* a place in space */
  KL_PART_ROTATION, /* a turn */
} KlPart;

/* The segment on one side of a key. A missing one has a chord of zeros and no duration. */
typedef struct {
  const double *chord;
  double duration;
  gboolean is_missing;
  gboolean is_held;
} KlNeighbor;

/* What surrounds a key, for @n coordinates that make up one @part of its value. */
typedef struct {
  KlSide side; /* the handle that is wanted */
  KlPart part;
  guint n;
  KlNeighbor before, after;
  const double *tcb;        /* the key's own, or NULL */
  const double *parameters; /* the interpolator node's inputs */
} KlCorner;

typedef struct {
  const char *name;
  gboolean holds; /* Every segment is held. */

  /* Gives @corner->n slopes. Without it, `auto` is the chord. Equal keys must give zeros. */
  void (*find_slope) (const KlCorner *corner, double *slope);

  const KlSpace *space; /* Optional: where to mix, if not in the value type's own space. */

  /* Optional, for a curve that is no cubic between two `auto` handles whose keys differ in tcb. With
   * the tcb blended from key to key, it gives how far the value has gone at @progress: as a share of
   * the chord before the segment, of its own and of the one after. A missing chord is zeros. */
  void (*find_shares) (const double tcb[3], double progress, double shares[3]);
} KlInterpolation;

/* How ports of type `interpolator.T` are stored. */
typedef struct {
  const KlInterpolation *interpolation;
  double parameters[KL_MAX_INTERPOLATOR_PARAMETERS];
} KlInterpolator;

/* The slope of `smooth`: the monotone cubic, carried over to paths and turns. */
KL_API void kl_corner_compute_smooth_slope (const KlCorner *corner, double *slope);

G_END_DECLS
