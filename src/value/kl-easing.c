#include "value/kl-easing-private.h"

#include <math.h>

#define FAMILY(name) name "-in", name "-out", name "-in-out"

const char *const kl_easing_names[] = {
  "none",
  "linear",
  "step",
  FAMILY ("quad"),
  FAMILY ("cubic"),
  FAMILY ("quart"),
  FAMILY ("quint"),
  FAMILY ("sine"),
  FAMILY ("expo"),
  FAMILY ("circ"),
  FAMILY ("elastic"),
  FAMILY ("back"),
  FAMILY ("bounce"),
  NULL,
};

G_STATIC_ASSERT (G_N_ELEMENTS (kl_easing_names) == KL_EASING_BOUNCE_IN_OUT + 2);

/* Four parabolic hops, each a quarter as high as the one before. */
static double
bounce_out (double u)
{
  static const struct {
    double end, middle, floor;
  } hops[] = {
    { 1, 0, 0 },
    { 2, 1.5, 0.75 },
    { 2.5, 2.25, 0.9375 },
    { INFINITY, 2.625, 0.984375 },
  };
  double x = 2.75 * u;
  guint i = 0;

  while (x >= hops[i].end)
    i++;
  return (x - hops[i].middle) * (x - hops[i].middle) + hops[i].floor;
}

/* The other two members of each family are mirror images of this one. */
static double
ease_in (KlEasing family, double u, double overshoot)
{
  switch (family) {
  case KL_EASING_QUAD_IN:
    return u * u;
  case KL_EASING_CUBIC_IN:
    return u * u * u;
  case KL_EASING_QUART_IN:
    return u * u * u * u;
  case KL_EASING_QUINT_IN:
    return u * u * u * u * u;
  case KL_EASING_SINE_IN:
    return 1 - cos (u * G_PI_2);
  case KL_EASING_EXPO_IN:
    return exp2 (10 * (u - 1));
  case KL_EASING_CIRC_IN:
    return 1 - sqrt (1 - u * u);
  case KL_EASING_ELASTIC_IN:
    return exp2 (10 * (u - 1)) * cos (5 * G_PI * (u - 1));
  case KL_EASING_BACK_IN:
    return u * u * ((overshoot + 1) * u - overshoot);
  default:
    return 1 - bounce_out (1 - u);
  }
}

/**
 * kl_easing_apply:
 * @easing: a curve
 * @progress: from 0 to 1; clamped
 *
 * Returns: the eased progress, exactly 0 at the start and 1 at the end
 */
double
kl_easing_apply (KlEasing easing, double progress)
{
  const double overshoot = 1.70158;
  guint member = (easing - KL_EASING_QUAD_IN) % 3;
  KlEasing family = easing - member;

  g_return_val_if_fail (easing <= KL_EASING_BOUNCE_IN_OUT, progress);

  if (!(progress > 0 && progress < 1))
    return progress >= 1;
  if (easing < KL_EASING_QUAD_IN)
    return easing == KL_EASING_STEP ? 0 : progress;
  if (member == 0)
    return ease_in (family, progress, overshoot);
  if (member == 1)
    return 1 - ease_in (family, 1 - progress, overshoot);
  if (progress < 0.5)
    return ease_in (family, 2 * progress, overshoot * 1.525) / 2;
  return 1 - ease_in (family, 2 - 2 * progress, overshoot * 1.525) / 2;
}
