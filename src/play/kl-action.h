#pragma once

#include "graph/kl-graph.h"
#include "play/kl-player.h"
#include "value/kl-easing.h"

G_BEGIN_DECLS

#define KL_TYPE_ACTION (kl_action_get_type ())

typedef struct _KlAction KlAction;
typedef struct _KlActionClass KlActionClass;

#define KL_ACTION(object) (G_TYPE_CHECK_INSTANCE_CAST ((object), KL_TYPE_ACTION, KlAction))
#define KL_IS_ACTION(object) (G_TYPE_CHECK_INSTANCE_TYPE ((object), KL_TYPE_ACTION))

/**
 * KlCurveFunc:
 * @progress: how much of its time an action has used, from 0 to 1
 * @user_data: the data that it was set with
 *
 * It is called when a value is read, and must leave the graph and the player alone.
 *
 * Returns: how much of the way it has come, which may overshoot
 */
typedef double (*KlCurveFunc) (double progress, gpointer user_data);

KL_API GType kl_action_get_type (void);
KL_API KlAction *kl_action_new (KlNode *node, const char *port, const KlValue *from, const KlValue *to,
                                double seconds, GError **error);
KL_API KlAction *kl_action_new_timer (double seconds);
KL_API KlAction *kl_action_new_sprite (KlNode *node, const char *port, int first, int last, double interval,
                                       GError **error);
KL_API KlAction *kl_action_new_frames (KlNode *node, const char *port, const int *frames, gsize n_frames,
                                       const double *durations, gsize n_durations, GError **error);
KL_API void kl_action_set_easing (KlAction *self, KlEasing easing);
KL_API void kl_action_set_curve (KlAction *self, KlCurveFunc curve, gpointer user_data,
                                 GDestroyNotify destroy);

KL_API KlAction *kl_player_move (KlPlayer *self, KlNode *node, const char *port, const KlValue *from,
                                 const KlValue *to, double seconds, KlEasing easing, guint repeat,
                                 GError **error);
KL_API KlAction *kl_player_move_property (KlPlayer *self, GObject *object, const char *property,
                                          const KlValue *from, const KlValue *to, double seconds,
                                          KlEasing easing, guint repeat, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlAction, g_object_unref)

G_END_DECLS
