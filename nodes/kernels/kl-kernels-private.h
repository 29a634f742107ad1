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
#define KL_IN_SET(name) G_PASTE (name##_, KL_SET)

void KL_IN_SET (kl_track_scalar) (KlBatch *batch);
void KL_IN_SET (kl_track_tuple) (KlBatch *batch);
void KL_IN_SET (kl_transform_local) (KlBatch *batch);
void KL_IN_SET (kl_transform_world) (KlBatch *batch);
#endif
