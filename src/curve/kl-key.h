#pragma once

#include "value/kl-easing.h"
#include "value/kl-value.h"

G_BEGIN_DECLS

#define KL_TYPE_KEY (kl_key_get_type ())

/**
 * KlKey:
 *
 * One key, apart from any track. A track copies the keys that it is given, and hands out copies.
 */
typedef struct KlKey KlKey;

/**
 * KlSide:
 * @KL_SIDE_IN: arriving from the key before
 * @KL_SIDE_OUT: leaving for the key after
 *
 * One of a key's two handles.
 */
typedef enum {
  KL_SIDE_IN,
  KL_SIDE_OUT,
} KlSide;

/**
 * KlHandle:
 * @KL_HANDLE_AUTO: the track's interpolator chooses the slope
 * @KL_HANDLE_EASE: a slope of zero
 * @KL_HANDLE_LINEAR: the slope of the chord on that side
 * @KL_HANDLE_STEP: the key holds until the next; for the out side only
 * @KL_HANDLE_SLOPE: the slope given with [method@Key.set_slope]
 *
 * Where a handle's slope comes from.
 */
typedef enum {
  KL_HANDLE_AUTO,
  KL_HANDLE_EASE,
  KL_HANDLE_LINEAR,
  KL_HANDLE_STEP,
  KL_HANDLE_SLOPE,
} KlHandle;

/**
 * KlKeyField:
 * @KL_KEY_FIELD_AT: its time
 * @KL_KEY_FIELD_VALUE: its value
 *
 * A part of a key that can be connected, or be a breakdown.
 */
typedef enum {
  KL_KEY_FIELD_AT,
  KL_KEY_FIELD_VALUE,
} KlKeyField;

/**
 * KlDisplay:
 * @KL_DISPLAY_FULL: the animation as authored
 * @KL_DISPLAY_LINEAR: straight lines at constant speed between keys
 * @KL_DISPLAY_POP_THROUGH: every key holds until the next
 *
 * How an instance shows tracks. It never changes the graph, and is never saved.
 */
typedef enum {
  KL_DISPLAY_FULL,
  KL_DISPLAY_LINEAR,
  KL_DISPLAY_POP_THROUGH,
} KlDisplay;

KL_API GType kl_key_get_type (void);
KL_API KlKey *kl_key_new (double at, const KlValue *value);
KL_API KlKey *kl_key_copy (const KlKey *self);
KL_API void kl_key_free (KlKey *self);

KL_API double kl_key_get_at (const KlKey *self);
KL_API void kl_key_set_at (KlKey *self, double at);
KL_API const KlValue *kl_key_get_value (const KlKey *self);
KL_API void kl_key_set_value (KlKey *self, const KlValue *value);
KL_API KlHandle kl_key_get_handle (const KlKey *self, KlSide side);
KL_API void kl_key_set_handle (KlKey *self, KlSide side, KlHandle handle);
KL_API const KlValue *kl_key_get_slope (const KlKey *self, KlSide side);
KL_API void kl_key_set_slope (KlKey *self, KlSide side, const KlValue *slope);
KL_API gboolean kl_key_get_spin (const KlKey *self, KlSide side);
KL_API void kl_key_set_spin (KlKey *self, KlSide side, const KlValue *slope);
KL_API double kl_key_get_weight (const KlKey *self, KlSide side);
KL_API void kl_key_set_weight (KlKey *self, KlSide side, double weight);
KL_API KlEasing kl_key_get_easing (const KlKey *self);
KL_API void kl_key_set_easing (KlKey *self, KlEasing easing);
KL_API const double *kl_key_get_tcb (const KlKey *self);
KL_API void kl_key_set_tcb (KlKey *self, const double *tcb);
KL_API gboolean kl_key_get_active (const KlKey *self);
KL_API void kl_key_set_active (KlKey *self, gboolean active);
KL_API gboolean kl_key_get_snap (const KlKey *self);
KL_API void kl_key_set_snap (KlKey *self, gboolean snap);
KL_API gboolean kl_key_get_between (const KlKey *self, KlKeyField field, double *fraction);
KL_API void kl_key_set_between (KlKey *self, KlKeyField field, double fraction);
KL_API void kl_key_clear_between (KlKey *self, KlKeyField field);
KL_API const float *kl_key_get_pivot (const KlKey *self);
KL_API void kl_key_set_pivot (KlKey *self, const float *pivot);
KL_API gboolean kl_key_get_relative (const KlKey *self);
KL_API void kl_key_set_relative (KlKey *self, gboolean relative);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlKey, kl_key_free)

G_END_DECLS
