#pragma once

#include "value/kl-value.h"

G_BEGIN_DECLS

#define KL_TYPE_PATH (kl_path_get_type ())

/**
 * KlPath:
 *
 * The way that a track goes through space, measured once, from [method@Track.measure_path]. It never
 * changes, so any thread may use it.
 */
typedef struct KlPath KlPath;

KL_API GType kl_path_get_type (void);
KL_API KlPath *kl_path_ref (KlPath *self);
KL_API void kl_path_unref (KlPath *self);

KL_API double kl_path_get_start_time (const KlPath *self);
KL_API double kl_path_get_end_time (const KlPath *self);
KL_API double kl_path_get_length (const KlPath *self);
KL_API double kl_path_measure (const KlPath *self, double from, double to);
KL_API double kl_path_find_time (const KlPath *self, double distance);
KL_API KlValue *kl_path_sample (const KlPath *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlPath, kl_path_unref)

G_END_DECLS
