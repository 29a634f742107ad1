#include "curve/kl-curve-private.h"

#include <float.h>
#include <math.h>

void
kl_curve_measure_density (KlCurve *self)
{
  double duration = self->n > 1 ? self->times[self->n - 1] - self->times[0] : 0;

  self->density = duration > 0 ? (self->n - 1) / duration : 0;
}

void
kl_curve_init (KlCurve *self, const KlKeys *keys, const KlInterpolator *interpolator, KlBeyond before,
               KlBeyond after, KlDisplay display)
{
  const KlInterpolation *interpolation = interpolator->interpolation;
  const KlValueType *type = keys->type;
  gboolean is_full = display == KL_DISPLAY_FULL;
  gboolean pops = !kl_value_type_is_numeric (type) || (interpolation->holds && (is_full || type->pops));

  *self = (KlCurve){
    .times = keys->times,
    .rows = keys->rows,
    .n = keys->n,
    .interpolation = interpolation,
    .beyond = { (guint8) before, (guint8) after },
    .is_held = pops || display == KL_DISPLAY_POP_THROUGH,
    .is_straight = !is_full || (!interpolation->find_slope && keys->n_styled == 0),
    .type = type,
    .space = is_full && interpolation->space ? interpolation->space : &type->space,
  };
  if (!type->to_numbers && !self->space->encode && !self->space->decode)
    self->n_singles = type->n_numbers;
  self->is_polyline = self->is_straight && (self->n_singles || self->space == &kl_float_type.space) &&
                      !self->space->align &&
                      (!self->space->has_rotation || self->space == &kl_quat_type.space);
  memcpy (self->parameters, interpolator->parameters, sizeof self->parameters);
  kl_curve_measure_density (self);
}

KlPlace
kl_curve_fold (const KlCurve *self, double driver)
{
  const double first = self->times[0], last = self->times[self->n - 1], period = last - first;
  const KlBeyond beyond = self->beyond[driver > last];
  KlPlace place = { .time = driver };

  if (!isfinite (driver))
    return (KlPlace){ .time = driver > 0 ? last : first };
  if ((driver >= first && driver <= last) || beyond < KL_BEYOND_REPEAT || !isnormal (period))
    return place;

  place.slack =
    4 * DBL_EPSILON * (fabs (driver) + (fabs (driver - first) / period + 1) * (fabs (first) + fabs (last)));
  place.slack = MIN (place.slack, period * 1e-6);
  place.laps = floor ((driver - first + place.slack) / period);
  place.time = driver - place.laps * period;
  place.is_reversed = beyond == KL_BEYOND_MIRROR && place.laps != 2 * floor (place.laps / 2);
  if (place.is_reversed)
    place.time = last - (place.time - first);
  place.time = place.time > first ? MIN (place.time, last) : first;
  return place;
}
