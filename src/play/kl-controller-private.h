/* A controller runs flows, each of which goes down one list of steps. Its own signals wait until every
 * flow has, so that a handler's event finds the `wait-event` that follows an `emit`. */
#pragma once

#include "model/kl-program-private.h"
#include "play/kl-controller.h"
#include "play/kl-player-private.h"

typedef struct KlFlow KlFlow;

struct KlFlow {
  const KlInstruction *next;
  const KlInstruction *blocker; /* NULL while it can go on */
  KlPlayback *awaited;
  KlFlow *parent;
  guint n_branches;
  gboolean is_main;
  double transition; /* that its plays fade in over until it first waits, or NaN */
};

/* A playback or a timer that a flow has started, until that ends. */
typedef struct {
  KlPlayback *playback;
  gboolean is_main;
} KlOwned;

typedef enum {
  KL_NOTICE_STATE_CHANGED,
  KL_NOTICE_STATE_COMPLETED,
  KL_NOTICE_EMIT,
  KL_NOTICE_EVENT,
  KL_N_NOTICES
} KlNoticeKind;

/* A signal that waits. It owns the name of an event that was dispatched, and borrows other text. */
typedef struct {
  KlNoticeKind kind;
  const char *name, *previous;
  GVariant *payload;
  KlDispatch result;
} KlNotice;

typedef struct {
  const KlProgramState *state;
  double transition;
} KlReturn;

struct _KlController {
  GObject parent_instance;
  KlPlayer *player;
  guint64 serial; /* which no other of its player has */
  KlProgram *program;
  const KlProgramState *state;
  GPtrArray *flows; /* in the order in which they run */
  GArray *owned;
  KlPlayback **slots;
  GQueue queue; /* of lists of steps */
  GQueue notices;
  GArray *returns;
  enum { KL_STATE_BUSY, KL_STATE_COMPLETING, KL_STATE_COMPLETE } progress;
  gboolean is_running, is_reporting;
  guint64 n_replacements; /* of flows */
  guint n_turns;          /* since it last came to rest */
  GError *error;
};

void kl_controller_add_flow (KlController *self, const KlInstruction *steps, gboolean is_main,
                             double transition);

/* Ends the main flow or all of them, and stops what they have played. Handlers of the player may run. */
void kl_controller_end_flows (KlController *self, gboolean only_main, double fade);

/* Returns whether any flow was waiting for it. */
gboolean kl_controller_release_event (KlController *self, const char *event);

/* Takes one step of a flow that can go on, and returns whether there was one. */
gboolean kl_controller_take_step (KlController *self);
void kl_controller_add_notice (KlController *self, KlNotice notice);

/* Runs until all flows wait, and then signals. */
gboolean kl_controller_settle (KlController *controller, GError **error);
