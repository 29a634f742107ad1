#pragma once

#include "eval/kl-instance.h"
#include "play/kl-playback.h"

G_BEGIN_DECLS

#define KL_TYPE_PLAYER (kl_player_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlPlayer, kl_player, KL, PLAYER, GObject)

/**
 * KlRootMotion:
 * @KL_ROOT_MOTION_GROUND: moves at right angles to up
 * @KL_ROOT_MOTION_HEIGHT: moves along up
 * @KL_ROOT_MOTION_TURN: turns about up
 *
 * What is taken out of a root joint's animation.
 */
typedef enum /*< flags >*/ {
  KL_ROOT_MOTION_GROUND = 1 << 0,
  KL_ROOT_MOTION_HEIGHT = 1 << 1,
  KL_ROOT_MOTION_TURN = 1 << 2,
} KlRootMotion;

KL_API KlPlayer *kl_player_new (KlInstance *instance, GError **error);
KL_API KlInstance *kl_player_get_instance (KlPlayer *self);

KL_API gboolean kl_player_start (KlPlayer *self, KlPlayback *playback, double fade, GError **error);
KL_API gboolean kl_player_crossfade (KlPlayer *self, KlPlayback *playback, double fade, GError **error);
KL_API KlPlayback *kl_player_play (KlPlayer *self, KlClip *clip, guint repeat, GError **error);
KL_API gboolean kl_player_start_blend_space (KlPlayer *self, KlPlayback **playbacks, gsize n_playbacks,
                                             const double *positions, gsize n_positions, KlNode *node,
                                             const char *port, double fade, GError **error);
KL_API GPtrArray *kl_player_list_playbacks (KlPlayer *self);
KL_API gboolean kl_player_is_moving (KlPlayer *self);
KL_API void kl_player_reset (KlPlayer *self);

KL_API double kl_player_get_time (KlPlayer *self);
KL_API gboolean kl_player_advance (KlPlayer *self, double seconds, GError **error);
KL_API gboolean kl_player_advance_to (KlPlayer *self, double time, GError **error);

KL_API gboolean kl_player_extract_root_motion (KlPlayer *self, KlNode *root, KlRootMotion parts,
                                               const double *up, GError **error);
KL_API KlValue *kl_player_take_root_motion (KlPlayer *self);

G_END_DECLS
