#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

#define KL_TYPE_RATE (kl_rate_get_type ())

/**
 * KlRate:
 * @frames: how many frames pass in @seconds
 * @seconds: 1 for whole rates, 1001 for NTSC
 *
 * A frame rate, kept as a ratio so that every frame has one exact time.
 */
typedef struct {
  double frames;
  double seconds;
} KlRate;

KL_API GType kl_rate_get_type (void);
KL_API gboolean kl_rate_parse (const char *text, KlRate *rate, GError **error);
KL_API gboolean kl_rate_check (const KlRate *self, GError **error);
KL_API gboolean kl_rate_equal (const KlRate *self, const KlRate *other);
KL_API char *kl_rate_to_string (const KlRate *self);
KL_API double kl_rate_to_seconds (const KlRate *self, double frame);
KL_API double kl_rate_to_frame (const KlRate *self, double seconds);
KL_API double kl_rate_advance (const KlRate *self, double start, double n_frames);
KL_API gboolean kl_rate_parse_time (const KlRate *self, const char *text, double *seconds, GError **error);

G_END_DECLS
