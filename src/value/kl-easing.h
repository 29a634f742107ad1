#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

/**
 * KlEasing:
 * @KL_EASING_NONE: the segment follows its handles
 * @KL_EASING_LINEAR: constant speed
 * @KL_EASING_STEP: 0 until the very end
 * @KL_EASING_QUAD_IN: quad at the start
 * @KL_EASING_QUAD_OUT: quad at the end
 * @KL_EASING_QUAD_IN_OUT: quad at both ends
 * @KL_EASING_CUBIC_IN: cubic at the start
 * @KL_EASING_CUBIC_OUT: cubic at the end
 * @KL_EASING_CUBIC_IN_OUT: cubic at both ends
 * @KL_EASING_QUART_IN: quart at the start
 * @KL_EASING_QUART_OUT: quart at the end
 * @KL_EASING_QUART_IN_OUT: quart at both ends
 * @KL_EASING_QUINT_IN: quint at the start
 * @KL_EASING_QUINT_OUT: quint at the end
 * @KL_EASING_QUINT_IN_OUT: quint at both ends
 * @KL_EASING_SINE_IN: sine at the start
 * @KL_EASING_SINE_OUT: sine at the end
 * @KL_EASING_SINE_IN_OUT: sine at both ends
 * @KL_EASING_EXPO_IN: expo at the start
 * @KL_EASING_EXPO_OUT: expo at the end
 * @KL_EASING_EXPO_IN_OUT: expo at both ends
 * @KL_EASING_CIRC_IN: circ at the start
 * @KL_EASING_CIRC_OUT: circ at the end
 * @KL_EASING_CIRC_IN_OUT: circ at both ends
 * @KL_EASING_ELASTIC_IN: elastic at the start
 * @KL_EASING_ELASTIC_OUT: elastic at the end
 * @KL_EASING_ELASTIC_IN_OUT: elastic at both ends
 * @KL_EASING_BACK_IN: back at the start
 * @KL_EASING_BACK_OUT: back at the end
 * @KL_EASING_BACK_IN_OUT: back at both ends
 * @KL_EASING_BOUNCE_IN: bounce at the start
 * @KL_EASING_BOUNCE_OUT: bounce at the end
 * @KL_EASING_BOUNCE_IN_OUT: bounce at both ends
 *
 * A named curve from 0 to 1.
 */
typedef enum {
  KL_EASING_NONE,
  KL_EASING_LINEAR,
  KL_EASING_STEP,
  KL_EASING_QUAD_IN,
  KL_EASING_QUAD_OUT,
  KL_EASING_QUAD_IN_OUT,
  KL_EASING_CUBIC_IN,
  KL_EASING_CUBIC_OUT,
  KL_EASING_CUBIC_IN_OUT,
  KL_EASING_QUART_IN,
  KL_EASING_QUART_OUT,
  KL_EASING_QUART_IN_OUT,
  KL_EASING_QUINT_IN,
  KL_EASING_QUINT_OUT,
  KL_EASING_QUINT_IN_OUT,
  KL_EASING_SINE_IN,
  KL_EASING_SINE_OUT,
  KL_EASING_SINE_IN_OUT,
  KL_EASING_EXPO_IN,
  KL_EASING_EXPO_OUT,
  KL_EASING_EXPO_IN_OUT,
  KL_EASING_CIRC_IN,
  KL_EASING_CIRC_OUT,
  KL_EASING_CIRC_IN_OUT,
  KL_EASING_ELASTIC_IN,
  KL_EASING_ELASTIC_OUT,
  KL_EASING_ELASTIC_IN_OUT,
  KL_EASING_BACK_IN,
  KL_EASING_BACK_OUT,
  KL_EASING_BACK_IN_OUT,
  KL_EASING_BOUNCE_IN,
  KL_EASING_BOUNCE_OUT,
  KL_EASING_BOUNCE_IN_OUT,
} KlEasing;

KL_API double kl_easing_apply (KlEasing easing, double progress);

G_END_DECLS
