#pragma once

#include "graph/kl-graph.h"
#include "play/kl-player.h"
#include "value/kl-script.h"

G_BEGIN_DECLS

#define KL_TYPE_CONTROLLER (kl_controller_get_type ())

KL_API
G_DECLARE_FINAL_TYPE (KlController, kl_controller, KL, CONTROLLER, GObject)

/**
 * KL_STATE_TRANSITION:
 *
 * In place of a transition's length, asks for that of the state.
 */
#define KL_STATE_TRANSITION (-1.0)

/**
 * KlDispatch:
 * @KL_DISPATCH_NONE: nothing answers the event
 * @KL_DISPATCH_IGNORED: a response leaves it unhandled; all that follow have handled it
 * @KL_DISPATCH_CONSUMED: it has released a `wait-event`, or a response has taken it with no effect
 * @KL_DISPATCH_STEPS: a response's steps have started
 * @KL_DISPATCH_ENQUEUED: a response's steps run when the main flow has drained
 * @KL_DISPATCH_TRANSITION: it has led to a state
 *
 * What has become of an event.
 */
typedef enum {
  KL_DISPATCH_NONE,
  KL_DISPATCH_IGNORED,
  KL_DISPATCH_CONSUMED,
  KL_DISPATCH_STEPS,
  KL_DISPATCH_ENQUEUED,
  KL_DISPATCH_TRANSITION,
} KlDispatch;

/**
 * KlEntry:
 * @KL_ENTRY_PLAIN: none of the others
 * @KL_ENTRY_FORCE: a state that is the present one starts again
 * @KL_ENTRY_RETURN: the present state comes back when the new one completes
 *
 * How a state is entered.
 */
typedef enum /*< flags >*/ {
  KL_ENTRY_PLAIN = 0,
  KL_ENTRY_FORCE = 1 << 0,
  KL_ENTRY_RETURN = 1 << 1,
} KlEntry;

KL_API gboolean kl_graph_set_script (KlGraph *self, const char *name, const KlScript *script, GError **error);
KL_API KlScript *kl_graph_get_script (KlGraph *self, const char *name);
KL_API GStrv kl_graph_list_scripts (KlGraph *self);

KL_API KlController *kl_controller_new (KlPlayer *player, const char *name, GError **error);
KL_API KlController *kl_controller_new_for_script (KlPlayer *player, const KlScript *script, GError **error);
KL_API KlPlayer *kl_controller_get_player (KlController *self);
KL_API const char *kl_controller_get_state (KlController *self);
KL_API GStrv kl_controller_list_states (KlController *self);
KL_API GStrv kl_controller_list_events (KlController *self);

KL_API gboolean kl_controller_start (KlController *self, GError **error);
KL_API gboolean kl_controller_set_state (KlController *self, const char *state, GError **error);
KL_API gboolean kl_controller_enter (KlController *self, const char *state, KlEntry entry, double transition,
                                     double return_transition, GError **error);
KL_API void kl_controller_stop (KlController *self, double fade);
KL_API KlDispatch kl_controller_dispatch (KlController *self, const char *event, GVariant *payload,
                                          GError **error);

G_END_DECLS
