#pragma once

#include "model/kl-track.h"

G_BEGIN_DECLS

/**
 * KlKeyMark:
 * @at: the time at which the key acts, or would if it were active
 * @id: its id
 * @is_active: whether it acts
 * @is_breakdown: whether its time or its value lies between those of other keys
 *
 * What a dope sheet shows of a key.
 */
typedef struct {
  double at;
  guint id;
  gboolean is_active;
  gboolean is_breakdown;
} KlKeyMark;

KL_API KlKeyMark *kl_track_list_marks (KlTrack *self, double start, double end, gsize *n_marks);
KL_API GPtrArray *kl_track_sample (KlTrack *self, KlDisplay display, const double *times, gsize n_times,
                                   GError **error);
KL_API KlKey *kl_track_resolve_handle (KlTrack *self, guint id, KlSide side, double *duration);

G_END_DECLS
