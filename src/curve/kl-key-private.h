#pragma once

#include "curve/kl-key.h"
#include "value/kl-value-private.h"

#define KL_DEFAULT_WEIGHT (1.0 / 3)

/* All zeros is a key with nothing but a time and a value. */
typedef struct {
  guint8 handles[2];
  guint8 easing;
  guint8 is_inactive;
  guint8 has_tcb;
} KlKeyStyle;

struct KlKey {
  double at;
  KlValue value;
  KlKeyStyle style;
  KlValue slopes[2]; /* A value only where the handle is KL_HANDLE_SLOPE. */
  double weights[2];
  double tcb[3];
};

/* A key with no value. */
#define KL_KEY_INIT \
  { \
    .weights = { KL_DEFAULT_WEIGHT, KL_DEFAULT_WEIGHT } \
  }

void kl_key_clear (KlKey *self);
gboolean kl_key_equal (const KlKey *self, const KlKey *other);

/* Copies @source for a track of @type, or says why it does not fit one. */
gboolean kl_key_init_converted (KlKey *self, const KlValueType *type, const KlKey *source, GError **error);

static inline const KlValueType *
kl_slope_type_of (const KlValueType *type)
{
  return type->slope_type ? type->slope_type : type;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlKey, kl_key_clear)
