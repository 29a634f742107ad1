#include "curve/kl-key-private.h"

#include "value/kl-error-private.h"

#include <math.h>

G_DEFINE_BOXED_TYPE (KlKey, kl_key, kl_key_copy, kl_key_free)

static void
replace_value (KlValue *self, const KlValue *value)
{
  KlValue copy;

  kl_value_init (&copy, value->type, value->data);
  kl_value_clear (self);
  *self = copy;
}

/**
 * kl_key_new:
 * @at: its time, or whatever else drives the track
 * @value: its value
 *
 * Returns: (transfer full): an active key with automatic handles
 */
KlKey *
kl_key_new (double at, const KlValue *value)
{
  KlKey key = KL_KEY_INIT;

  g_return_val_if_fail (value, NULL);

  key.at = at;
  replace_value (&key.value, value);
  return g_memdup2 (&key, sizeof key);
}

static void
init_copy (KlKey *self, const KlKey *source)
{
  *self = *source;
  kl_value_init (&self->value, source->value.type, source->value.data);
  for (guint side = 0; side < 2; side++)
    if (source->slopes[side].type)
      kl_value_init (&self->slopes[side], source->slopes[side].type, source->slopes[side].data);
}

/**
 * kl_key_copy:
 * @self: a key
 *
 * Returns: (transfer full): a copy
 */
KlKey *
kl_key_copy (const KlKey *self)
{
  KlKey *copy = g_new (KlKey, 1);

  init_copy (copy, self);
  return copy;
}

void
kl_key_clear (KlKey *self)
{
  kl_value_clear (&self->value);
  kl_value_clear (&self->slopes[KL_SIDE_IN]);
  kl_value_clear (&self->slopes[KL_SIDE_OUT]);
}

/**
 * kl_key_free:
 * @self: (nullable): a key
 */
void
kl_key_free (KlKey *self)
{
  if (self)
    kl_key_clear (self);
  g_free (self);
}

gboolean
kl_key_equal (const KlKey *self, const KlKey *other)
{
  gboolean equal = self->at == other->at && kl_value_equal (&self->value, &other->value) &&
                   memcmp (&self->style, &other->style, sizeof self->style) == 0;

  for (guint side = 0; side < 2; side++)
    equal = equal && self->weights[side] == other->weights[side] &&
            self->fractions[side] == other->fractions[side] &&
            kl_value_equal (&self->slopes[side], &other->slopes[side]);
  for (guint i = 0; i < 3; i++)
    equal = equal && self->tcb[i] == other->tcb[i] && self->pivot[i] == other->pivot[i];
  return equal;
}

gboolean
kl_key_check_roles (const KlKey *self, const KlValueType *type, GError **error)
{
  const double fraction = self->fractions[KL_KEY_FIELD_AT];

  if (type != &kl_transform_type && (self->style.is_relative || kl_key_has_pivot (self)))
    return kl_fail (error, KL_ERROR_TYPE,
                    "only the keys of a track.transform can have a pivot or be relative");
  if (self->style.spins && (!type->space.has_rotation || type->space.encode))
    return kl_fail (error, KL_ERROR_TYPE, "a %s has a slope, and no spin", type->name);
  if (self->style.is_relative && kl_style_is_between (&self->style, KL_KEY_FIELD_VALUE))
    return kl_fail (error, KL_ERROR_INVALID, "a key's value cannot be both relative and between two others");
  return (fraction >= 0 && fraction <= 1) ||
         kl_fail (error, KL_ERROR_INVALID, "a time between two keys is a fraction from 0 to 1");
}

gboolean
kl_key_init_converted (KlKey *self, const KlValueType *type, const KlKey *source, GError **error)
{
  const double numbers[] = { source->at,
                             source->weights[0],
                             source->weights[1],
                             source->tcb[0],
                             source->tcb[1],
                             source->tcb[2],
                             source->fractions[KL_KEY_FIELD_VALUE],
                             source->pivot[0],
                             source->pivot[1],
                             source->pivot[2] };

  *self = *source;
  self->value.type = self->slopes[0].type = self->slopes[1].type = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (!isfinite (numbers[i]))
      return kl_fail (error, KL_ERROR_INVALID,
                      "a key's time, weights, tcb, fractions and pivot must be finite");
  for (guint side = 0; side < 2; side++) {
    if (!source->slopes[side].type)
      continue;
    if (!kl_value_type_is_numeric (type))
      return kl_fail (error, KL_ERROR_TYPE, "a %s has no slope", type->name);
    if (!kl_value_init_converted (&self->slopes[side], kl_slope_type_of (type), &source->slopes[side], error))
      return FALSE;
  }
  return kl_key_check_roles (self, type, error) &&
         kl_value_init_converted (&self->value, type, &source->value, error);
}

/**
 * kl_key_get_at:
 * @self: a key
 *
 * Returns: its time
 */
double
kl_key_get_at (const KlKey *self)
{
  return self->at;
}

/**
 * kl_key_set_at:
 * @self: a key
 * @at: its time
 */
void
kl_key_set_at (KlKey *self, double at)
{
  self->at = at;
}

/**
 * kl_key_get_value:
 * @self: a key
 *
 * Returns: (transfer none): its value
 */
const KlValue *
kl_key_get_value (const KlKey *self)
{
  return &self->value;
}

/**
 * kl_key_set_value:
 * @self: a key
 * @value: its value
 */
void
kl_key_set_value (KlKey *self, const KlValue *value)
{
  g_return_if_fail (value);

  replace_value (&self->value, value);
}

/**
 * kl_key_get_handle:
 * @self: a key
 * @side: a side
 *
 * Returns: where that side's slope comes from
 */
KlHandle
kl_key_get_handle (const KlKey *self, KlSide side)
{
  g_return_val_if_fail (side <= KL_SIDE_OUT, KL_HANDLE_AUTO);

  return self->style.handles[side];
}

/**
 * kl_key_set_handle:
 * @self: a key
 * @side: a side
 * @handle: anything but %KL_HANDLE_SLOPE, which [method@Key.set_slope] sets
 */
void
kl_key_set_handle (KlKey *self, KlSide side, KlHandle handle)
{
  g_return_if_fail (side <= KL_SIDE_OUT);
  g_return_if_fail (handle < KL_HANDLE_STEP || (handle == KL_HANDLE_STEP && side == KL_SIDE_OUT));

  self->style.handles[side] = (guint8) handle;
  self->style.spins &= ~(1U << side) & 3;
  kl_value_clear (&self->slopes[side]);
}

/**
 * kl_key_get_slope:
 * @self: a key
 * @side: a side
 *
 * Returns: (nullable) (transfer none): the slope that was given for that side
 */
const KlValue *
kl_key_get_slope (const KlKey *self, KlSide side)
{
  g_return_val_if_fail (side <= KL_SIDE_OUT, NULL);

  return self->slopes[side].type ? &self->slopes[side] : NULL;
}

/**
 * kl_key_set_slope:
 * @self: a key
 * @side: a side
 * @slope: the change in each of the value's numbers for one unit of the driver
 */
void
kl_key_set_slope (KlKey *self, KlSide side, const KlValue *slope)
{
  g_return_if_fail (side <= KL_SIDE_OUT && slope);

  replace_value (&self->slopes[side], slope);
  self->style.handles[side] = KL_HANDLE_SLOPE;
  self->style.spins &= ~(1U << side) & 3;
}

/**
 * kl_key_get_spin:
 * @self: a key
 * @side: a side
 *
 * Returns: whether that side's slope was given with [method@Key.set_spin]
 */
gboolean
kl_key_get_spin (const KlKey *self, KlSide side)
{
  g_return_val_if_fail (side <= KL_SIDE_OUT, FALSE);

  return self->style.spins >> side & 1;
}

/**
 * kl_key_set_spin:
 * @self: a key for a `track.quat` or a `track.transform`
 * @side: a side
 * @slope: a slope whose rotation is an angular velocity, in radians about x, y and z, and then 0
 *
 * Like [method@Key.set_slope], but the segment stays on the sphere, as with automatic handles.
 */
void
kl_key_set_spin (KlKey *self, KlSide side, const KlValue *slope)
{
  g_return_if_fail (side <= KL_SIDE_OUT && slope);

  kl_key_set_slope (self, side, slope);
  self->style.spins |= 1U << side & 3;
}

/**
 * kl_key_get_weight:
 * @self: a key
 * @side: a side
 *
 * Returns: the length of that handle, as a fraction of its segment's duration
 */
double
kl_key_get_weight (const KlKey *self, KlSide side)
{
  g_return_val_if_fail (side <= KL_SIDE_OUT, KL_DEFAULT_WEIGHT);

  return self->weights[side];
}

/**
 * kl_key_set_weight:
 * @self: a key
 * @side: a side
 * @weight: the length of that handle, 1/3 by default; it acts as if clamped to 0..1
 */
void
kl_key_set_weight (KlKey *self, KlSide side, double weight)
{
  g_return_if_fail (side <= KL_SIDE_OUT);

  self->weights[side] = weight;
}

/**
 * kl_key_get_easing:
 * @self: a key
 *
 * Returns: the easing of the segment that starts here
 */
KlEasing
kl_key_get_easing (const KlKey *self)
{
  return self->style.easing;
}

/**
 * kl_key_set_easing:
 * @self: a key
 * @easing: a curve that the segment starting here follows in place of its handles
 */
void
kl_key_set_easing (KlKey *self, KlEasing easing)
{
  g_return_if_fail (easing <= KL_EASING_BOUNCE_IN_OUT);

  self->style.easing = (guint8) easing;
}

/**
 * kl_key_get_tcb:
 * @self: a key
 *
 * Returns: (nullable) (array fixed-size=3) (transfer none): its own tension, continuity and bias
 */
const double *
kl_key_get_tcb (const KlKey *self)
{
  return self->style.has_tcb ? self->tcb : NULL;
}

/**
 * kl_key_set_tcb:
 * @self: a key
 * @tcb: (nullable) (array fixed-size=3): tension, continuity and bias for the `tcb` interpolator,
 *   or %NULL for the interpolator's own
 */
void
kl_key_set_tcb (KlKey *self, const double *tcb)
{
  self->style.has_tcb = tcb != NULL;
  for (guint i = 0; i < 3; i++)
    self->tcb[i] = tcb ? tcb[i] : 0;
}

/**
 * kl_key_get_active:
 * @self: a key
 *
 * Returns: whether it acts
 */
gboolean
kl_key_get_active (const KlKey *self)
{
  return !self->style.is_inactive;
}

/**
 * kl_key_set_active:
 * @self: a key
 * @active: %FALSE to make the track play as if the key were not there
 */
void
kl_key_set_active (KlKey *self, gboolean active)
{
  self->style.is_inactive = !active;
}

/**
 * kl_key_get_snap:
 * @self: a key
 *
 * Returns: whether it acts at the nearest frame
 */
gboolean
kl_key_get_snap (const KlKey *self)
{
  return self->style.is_snapped;
}

/**
 * kl_key_set_snap:
 * @self: a key
 * @snap: %TRUE to make it act at the nearest frame, while it keeps its own time
 */
void
kl_key_set_snap (KlKey *self, gboolean snap)
{
  self->style.is_snapped = snap != FALSE;
}

/**
 * kl_key_get_between:
 * @self: a key
 * @field: its time or its value
 * @fraction: (out) (optional): how far that is between the keys around it
 *
 * Returns: whether the field is a breakdown, which follows the keys around it
 */
gboolean
kl_key_get_between (const KlKey *self, KlKeyField field, double *fraction)
{
  g_return_val_if_fail (field <= KL_KEY_FIELD_VALUE, FALSE);

  if (fraction)
    *fraction = self->fractions[field];
  return kl_style_is_between (&self->style, field);
}

/**
 * kl_key_set_between:
 * @self: a key
 * @field: its time or its value
 * @fraction: how far that is from the key before to the key after; for a time, from 0 to 1
 *
 * Makes a field a breakdown. It counts from the nearest active keys in the track's list that are not
 * breakdowns in that field. The key's own time then only says where in that list it goes.
 */
void
kl_key_set_between (KlKey *self, KlKeyField field, double fraction)
{
  g_return_if_fail (field <= KL_KEY_FIELD_VALUE);

  self->style.between |= 1U << field & 3;
  self->fractions[field] = fraction;
}

/**
 * kl_key_clear_between:
 * @self: a key
 * @field: its time or its value, which is the key's own again
 */
void
kl_key_clear_between (KlKey *self, KlKeyField field)
{
  g_return_if_fail (field <= KL_KEY_FIELD_VALUE);

  self->style.between &= ~(1U << field) & 3;
  self->fractions[field] = 0;
}

/**
 * kl_key_get_pivot:
 * @self: a key
 *
 * Returns: (array fixed-size=3) (transfer none): its pivot
 */
const float *
kl_key_get_pivot (const KlKey *self)
{
  return self->pivot;
}

/**
 * kl_key_set_pivot:
 * @self: a key for a `track.transform`
 * @pivot: (array fixed-size=3): the point of the object, in its own space, that it turns about until
 *   the next key
 */
void
kl_key_set_pivot (KlKey *self, const float *pivot)
{
  g_return_if_fail (pivot);

  memcpy (self->pivot, pivot, sizeof self->pivot);
}

/**
 * kl_key_get_relative:
 * @self: a key
 *
 * Returns: whether its value is a move from the key before
 */
gboolean
kl_key_get_relative (const KlKey *self)
{
  return self->style.is_relative;
}

/**
 * kl_key_set_relative:
 * @self: a key for a `track.transform`
 * @relative: %TRUE if its value is a move from the key before, about that key's pivot
 */
void
kl_key_set_relative (KlKey *self, gboolean relative)
{
  self->style.is_relative = relative != FALSE;
}

gboolean
kl_key_scale_slope (KlKey *self, KlSide side, double factor, GError **error)
{
  return factor == 1 || !self->slopes[side].type ||
         kl_value_map_numbers (&self->slopes[side], factor, 0, error);
}
