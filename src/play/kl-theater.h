#pragma once

#include "graph/kl-graph.h"
#include "play/kl-player.h"

G_BEGIN_DECLS

#define KL_TYPE_THEATER (kl_theater_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlTheater, kl_theater, KL, THEATER, GObject)

KL_API KlTheater *kl_theater_new (KlGraph *graph, KlPlayer *player, int layer);

KL_API gboolean kl_theater_play (KlTheater *self, const char *act, GError **error);
KL_API gboolean kl_theater_scrub (KlTheater *self, const char *act, double time, GError **error);
KL_API void kl_theater_stop (KlTheater *self);

KL_API gboolean kl_theater_is_playing (KlTheater *self);
KL_API KlPlayback *kl_theater_get_playback (KlTheater *self);

G_END_DECLS
