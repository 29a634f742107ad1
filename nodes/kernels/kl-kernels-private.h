/* The kernels that are compiled once for each instruction set. All give the same bits. */
#pragma once

#include "node/kl-batch.h"

enum {
  KL_TRANSFORM_POSITION,
  KL_TRANSFORM_ROTATION,
  KL_TRANSFORM_SCALE,
  KL_TRANSFORM_PARENT,
  KL_TRANSFORM_LOCAL,
  KL_TRANSFORM_WORLD
};

typedef struct {
  const char *name;
  guint n_tuples; /* of four floats, in a vector */
  void (*mix_tuple) (KlBatch *batch, guint64 lanes);
  void (*track_scalar) (KlBatch *batch);
  void (*track_tuple) (KlBatch *batch);
  void (*transform_local) (KlBatch *batch);
  void (*transform_world) (KlBatch *batch);
} KlKernels;

extern const KlKernels kl_kernels_baseline, kl_kernels_avx2, kl_kernels_avx512;
extern const KlKernels *kl_kernels;

/* Takes the widest set that the CPU has, or the one that KEYLOOM_INSTRUCTION_SET names if it has
 * that. */
void kl_kernels_choose (void);

#ifdef KL_SET
/* Like KL_FOR_EACH_LANE(), but with a counted loop over each run of neighbours, which is faster where
 * runs are long. Adding a run's lowest bit carries into the lane after it. */
#define KL_FOR_EACH_LANE_BY_RUNS(lane, lanes) \
  for (guint64 runs = (lanes), carried = 0; runs && (carried = runs + (runs & -runs), TRUE); \
       runs &= carried) \
    for (gsize (lane) = (gsize) __builtin_ctzll (runs), \
               end = carried ? (gsize) __builtin_ctzll (carried) : KL_MAX_LANES; \
         (lane) < end; (lane)++)

/* Runs the next statement with @first set to the first lane of each vector that has any of @lanes.
 * A vector's other lanes hold leftovers, which are computed with and thrown away. */
#define KL_FOR_EACH_VECTOR(first, lanes, width) \
  for (guint64 all = (lanes), (first) = all ? (guint) __builtin_ctzll (all) & ~((width) -1) : 0, \
               rest = all >> (first); \
       rest; rest >>= (width), (first) += (width)) \
    if (rest & (KL_LANE_BIT (width) - 1))

/* The same in fewer instructions, for a statement that may also run for the vectors between those. There
 * must be some @lanes. */
#define KL_FOR_VECTORS_OVER(first, lanes, width) \
  for (gsize (first) = (gsize) __builtin_ctzll (lanes) & ~(gsize) ((width) -1), \
             last = 63 - (gsize) __builtin_clzll (lanes); \
       (first) <= last; (first) += (width))

#define KL_IN_SET(name) G_PASTE (name##_, KL_SET)

void KL_IN_SET (kl_mix_tuple) (KlBatch *batch, guint64 lanes);
void KL_IN_SET (kl_track_scalar) (KlBatch *batch);
void KL_IN_SET (kl_track_tuple) (KlBatch *batch);
guint64 KL_IN_SET (kl_track_segments) (KlBatch *batch, guint64 lanes); /* returns those it has computed */
void KL_IN_SET (kl_transform_local) (KlBatch *batch);
void KL_IN_SET (kl_transform_world) (KlBatch *batch);
#endif
