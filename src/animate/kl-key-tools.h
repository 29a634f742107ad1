#pragma once

#include "model/kl-track.h"

G_BEGIN_DECLS

KL_API guint kl_track_find_key (KlTrack *self, double time, KlSide side, double *at);
KL_API guint kl_track_find_nearest_key (KlTrack *self, double time, double *at);
KL_API KlKey *kl_track_resolve_key (KlTrack *self, guint id, GError **error);
KL_API gboolean kl_track_set_key_between (KlTrack *self, guint id, KlKeyField field, gboolean between,
                                          GError **error);
KL_API gboolean kl_track_set_key_relative (KlTrack *self, guint id, gboolean relative, GError **error);
KL_API gboolean kl_track_ripple (KlTrack *self, double at, double amount, GError **error);
KL_API guint kl_track_insert_key (KlTrack *self, double at, GError **error);
KL_API gboolean kl_track_reduce (KlTrack *self, double tolerance, gboolean may_curve, GError **error);

G_END_DECLS
