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
  guint8 is_snapped;
  guint8 is_relative;
  guint8 spins : 4;   /* a bit for each KlSide whose slope gives a rotation's angular velocity */
  guint8 between : 4; /* a bit for each KlKeyField that is a breakdown */
} KlKeyStyle;

struct KlKey {
  double at;
  KlValue value;
  KlKeyStyle style;
  KlValue slopes[2]; /* A value only where the handle is KL_HANDLE_SLOPE. */
  double weights[2];
  double tcb[3];
  double fractions[2]; /* by KlKeyField, for a breakdown */
  float pivot[3];
};

/* A key with no value. */
#define KL_KEY_INIT \
  { \
    .weights = { KL_DEFAULT_WEIGHT, KL_DEFAULT_WEIGHT } \
  }

void kl_key_clear (KlKey *self);
gboolean kl_key_equal (const KlKey *self, const KlKey *other);

/* Does nothing to a handle that has no slope of its own. */
gboolean kl_key_scale_slope (KlKey *self, KlSide side, double factor, GError **error);

/* Refuses a pivot, a relative value or a breakdown that makes no sense on a track of @type. */
gboolean kl_key_check_roles (const KlKey *self, const KlValueType *type, GError **error);

/* Copies @source for a track of @type, or says why it does not fit one. */
gboolean kl_key_init_converted (KlKey *self, const KlValueType *type, const KlKey *source, GError **error);

static inline gboolean
kl_style_is_between (const KlKeyStyle *self, KlKeyField field)
{
  return self->between >> field & 1;
}

static inline gboolean
kl_key_has_pivot (const KlKey *self)
{
  return self->pivot[0] != 0 || self->pivot[1] != 0 || self->pivot[2] != 0;
}

static inline const KlValueType *
kl_slope_type_of (const KlValueType *type)
{
  return type->slope_type ? type->slope_type : type;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlKey, kl_key_clear)
