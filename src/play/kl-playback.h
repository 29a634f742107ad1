#pragma once

#include "curve/kl-mask.h"
#include "model/kl-clip.h"

G_BEGIN_DECLS

#define KL_TYPE_PLAYBACK (kl_playback_get_type ())

/* Only Keyloom derives from it. */
typedef struct _KlPlayback KlPlayback;
typedef struct _KlPlaybackClass KlPlaybackClass;

#define KL_PLAYBACK(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), KL_TYPE_PLAYBACK, KlPlayback))
#define KL_IS_PLAYBACK(object) (G_TYPE_CHECK_INSTANCE_TYPE ((object), KL_TYPE_PLAYBACK))

/**
 * KL_CLIP_FADE:
 *
 * In place of a fade's length, asks for the clip's own `fade`.
 */
#define KL_CLIP_FADE (-1.0)

/**
 * KlSync:
 * @KL_SYNC_NORMALIZED: it is as far through its lap as its target is
 * @KL_SYNC_TIME: it is as many seconds into its lap as its target is
 * @KL_SYNC_BLENDED: like the first, and a lap lasts the mean of their lengths by their weights
 *
 * How a playback keeps in phase with another.
 */
typedef enum {
  KL_SYNC_NORMALIZED,
  KL_SYNC_TIME,
  KL_SYNC_BLENDED,
} KlSync;

KL_API GType kl_playback_get_type (void);
KL_API KlPlayback *kl_playback_new (KlClip *clip);
KL_API KlClip *kl_playback_get_clip (KlPlayback *self);
KL_API gboolean kl_playback_is_playing (KlPlayback *self);

KL_API double kl_playback_get_weight (KlPlayback *self);
KL_API void kl_playback_set_weight (KlPlayback *self, double weight);
KL_API void kl_playback_fade (KlPlayback *self, double weight, double seconds);
KL_API void kl_playback_stop (KlPlayback *self, double fade);

KL_API double kl_playback_get_time (KlPlayback *self);
KL_API void kl_playback_seek (KlPlayback *self, double time);
KL_API void kl_playback_set_speed (KlPlayback *self, double speed);
KL_API void kl_playback_set_paused (KlPlayback *self, gboolean paused);
KL_API void kl_playback_set_repeat (KlPlayback *self, guint repeat);
KL_API void kl_playback_set_range (KlPlayback *self, double start, double end);
KL_API gboolean kl_playback_sync (KlPlayback *self, KlPlayback *target, KlSync mode, GError **error);

KL_API void kl_playback_set_layer (KlPlayback *self, int layer);
KL_API void kl_playback_set_additive (KlPlayback *self, gboolean additive);
KL_API void kl_playback_set_mask (KlPlayback *self, const KlMask *mask);

KL_API gboolean kl_playback_drive_weight (KlPlayback *self, KlNode *node, const char *port, GError **error);
KL_API gboolean kl_playback_drive_time (KlPlayback *self, KlNode *node, const char *port, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlPlayback, g_object_unref)

G_END_DECLS
