#pragma once

#include "curve/kl-path.h"
#include "model/kl-track.h"

G_BEGIN_DECLS

KL_API KlPath *kl_track_measure_path (KlTrack *self, gboolean closed, GError **error);
KL_API gboolean kl_track_normalize_path (KlTrack *self, gboolean closed, GError **error);
KL_API KlTrack *kl_track_add_follower (KlTrack *self, const char *name, gboolean closed, GError **error);
KL_API gboolean kl_track_split (KlTrack *self, double at, KlTrack *rest, gboolean keeps_shape,
                                GError **error);

G_END_DECLS
