#pragma once

#include "model/kl-track.h"

G_BEGIN_DECLS

#define KL_TYPE_CLIP (kl_clip_get_type ())

typedef struct _KlClip KlClip;
typedef struct _KlClipClass KlClipClass;

#define KL_CLIP(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), KL_TYPE_CLIP, KlClip))
#define KL_IS_CLIP(object) (G_TYPE_CHECK_INSTANCE_TYPE ((object), KL_TYPE_CLIP))

KL_API GType kl_clip_get_type (void);
KL_API double kl_clip_get_duration (KlClip *self);

KL_API KlTrack *kl_clip_add_channel (KlClip *self, KlNode *node, const char *port, GError **error);
KL_API KlTrack *kl_clip_find_channel (KlClip *self, KlNode *node, const char *port);
KL_API GPtrArray *kl_clip_list_channels (KlClip *self);
KL_API gboolean kl_clip_pack (KlClip *self, GError **error);
KL_API KlClip *kl_track_get_clip (KlTrack *self);
KL_API KlNode *kl_track_get_target (KlTrack *self, const char **port);

KL_API gboolean kl_clip_add_marker (KlClip *self, const char *name, double time, GError **error);
KL_API gboolean kl_clip_add_markers (KlClip *self, const char *const *names, gsize n_names,
                                     const double *times, gsize n_times, GError **error);
KL_API gboolean kl_clip_remove_marker (KlClip *self, guint index, GError **error);
KL_API const char *kl_clip_get_marker (KlClip *self, guint index, double *time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlClip, g_object_unref)

G_END_DECLS
