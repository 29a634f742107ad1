/* A controller's states, responses and signals. */
#include "play/kl-controller-private.h"

#include "graph/kl-graph-private.h"
#include "kl-enums.h"
#include "value/kl-error-private.h"

/* Beyond a few for each step of the script. */
#define MOST_TURNS 10000

/**
 * KlController:
 *
 * Runs a script on a [class@Player]: states whose steps play clips and wait, and responses to the host's
 * events. It needs no clock of its own, since it goes on as its player is advanced. Its clips may move
 * any number of characters, and any number of controllers can share a player.
 *
 * It keeps the script that it was made with. Its instance must not be pinned. A handler of any of its
 * signals may dispatch and change the state.
 */
G_DEFINE_FINAL_TYPE (KlController, kl_controller, G_TYPE_OBJECT)

static guint signals[KL_N_NOTICES];

static void
free_notice (KlNotice *notice)
{
  if (notice->kind == KL_NOTICE_EVENT)
    g_free ((char *) notice->name);
  g_clear_pointer (&notice->payload, g_variant_unref);
  g_free (notice);
}

/* What it has started plays on. */
static void
kl_controller_finalize (GObject *object)
{
  KlController *self = KL_CONTROLLER (object);

  for (guint i = 0; i < self->owned->len; i++) {
    g_autoptr (KlPlayback) playback = g_array_index (self->owned, KlOwned, i).playback;

    playback->hook = NULL;
    if (playback->is_hidden)
      kl_playback_stop (playback, 0);
  }
  for (guint i = 0; self->program && i <= self->program->n_slots; i++)
    g_clear_object (&self->slots[i]);
  g_free (self->slots);
  g_array_unref (self->owned);
  g_array_unref (self->returns);
  g_ptr_array_unref (self->flows);
  g_queue_clear (&self->queue);
  g_queue_clear_full (&self->notices, (GDestroyNotify) free_notice);
  g_clear_pointer (&self->program, kl_program_unref);
  g_clear_object (&self->player);
  G_OBJECT_CLASS (kl_controller_parent_class)->finalize (object);
}

/**
 * KlController::state-changed:
 * @self: the controller
 * @state: (nullable): the state that it has entered, or %NULL if it has been stopped
 * @previous: (nullable): the one that it was in
 */
/**
 * KlController::state-completed:
 * @self: the controller
 * @state: the state whose steps, branches, queue and playbacks have all finished
 *
 * A return follows this, unless a handler changes the state.
 */
/**
 * KlController::emitted:
 * @self: the controller
 * @name: what an `emit` step names
 * @payload: (nullable): its payload
 */
/**
 * KlController::dispatched:
 * @self: the controller
 * @event: an event, whether it was handled or not
 * @payload: (nullable): its payload
 * @result: what has become of it
 */
static void
kl_controller_class_init (KlControllerClass *klass)
{
  static const char *const names[KL_N_NOTICES] = { "state-changed", "state-completed", "emitted",
                                                   "dispatched" };
  static const guint n_parameters[KL_N_NOTICES] = { 2, 1, 2, 3 };

  G_OBJECT_CLASS (klass)->finalize = kl_controller_finalize;
  for (guint i = 0; i < KL_N_NOTICES; i++)
    signals[i] = g_signal_newv (
      names[i], KL_TYPE_CONTROLLER, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL, G_TYPE_NONE, n_parameters[i],
      (GType[]){ G_TYPE_STRING, i == KL_NOTICE_STATE_CHANGED ? G_TYPE_STRING : G_TYPE_VARIANT,
                 KL_TYPE_DISPATCH });
}

static void
kl_controller_init (KlController *self)
{
  self->flows = g_ptr_array_new_with_free_func (g_free);
  self->owned = g_array_new (FALSE, FALSE, sizeof (KlOwned));
  self->returns = g_array_new (FALSE, FALSE, sizeof (KlReturn));
}

/* Takes @program, which is NULL after an error. */
static KlController *
new_with (KlPlayer *player, KlProgram *program)
{
  KlController *self = program ? g_object_new (KL_TYPE_CONTROLLER, NULL) : NULL;

  if (self) {
    self->player = g_object_ref (player);
    self->serial = ++player->n_moments;
    self->program = program;
    self->slots = g_new0 (KlPlayback *, program->n_slots + 1);
  }
  return self;
}

/**
 * kl_controller_new:
 * @player: the player to direct
 * @name: the name of a script in its graph
 * @error: return location for an error
 *
 * Returns: (transfer full): a controller that is in no state yet
 */
KlController *
kl_controller_new (KlPlayer *player, const char *name, GError **error)
{
  KlProgram *program;

  g_return_val_if_fail (KL_IS_PLAYER (player) && name, NULL);

  program = kl_instance_check_unpinned (player->instance, error)
              ? kl_model_get_program (player->instance->view.model, name, error)
              : NULL;
  return new_with (player, program ? g_atomic_rc_box_acquire (program) : NULL);
}

/**
 * kl_controller_new_for_script:
 * @player: the player to direct
 * @script: a script that names clips of its graph
 * @error: return location for an error
 *
 * Returns: (transfer full): a controller that is in no state yet
 */
KlController *
kl_controller_new_for_script (KlPlayer *player, const KlScript *script, GError **error)
{
  g_return_val_if_fail (KL_IS_PLAYER (player) && script, NULL);

  return kl_instance_check_unpinned (player->instance, error)
           ? new_with (player, kl_program_new (player->instance->view.model, &script->syntax, NULL, error))
           : NULL;
}

/**
 * kl_controller_get_player:
 * @self: a controller
 *
 * Returns: (transfer none): the player that it directs
 */
KlPlayer *
kl_controller_get_player (KlController *self)
{
  g_return_val_if_fail (KL_IS_CONTROLLER (self), NULL);

  return self->player;
}

/**
 * kl_controller_get_state:
 * @self: a controller
 *
 * Returns: (nullable): the name of the state that it is in
 */
const char *
kl_controller_get_state (KlController *self)
{
  g_return_val_if_fail (KL_IS_CONTROLLER (self), NULL);

  return self->state ? self->state->name : NULL;
}

void
kl_controller_add_notice (KlController *self, KlNotice notice)
{
  notice.payload = notice.payload ? g_variant_ref_sink (notice.payload) : NULL;
  g_queue_push_tail (&self->notices, g_memdup2 (&notice, sizeof notice));
}

/* The new steps do not run before what they replace has been stopped. */
static void
replace_flows (KlController *self, gboolean only_main, double fade_out, const KlInstruction *steps,
               double transition)
{
  const gboolean was_running = self->is_running;
  const guint64 serial = ++self->n_replacements;

  self->is_running = TRUE;
  self->progress = KL_STATE_BUSY;
  kl_controller_end_flows (self, only_main, fade_out);
  if (self->state && self->n_replacements == serial)
    kl_controller_add_flow (self, steps, TRUE, transition);
  self->is_running = was_running;
}

/* @state may be NULL. Either time may be NaN, for the state's own. */
static void
change_state (KlController *self, const KlProgramState *state, double transition, double fade_out)
{
  transition = isnan (transition) && state ? state->transition : transition;
  kl_controller_add_notice (
    self, (KlNotice){ KL_NOTICE_STATE_CHANGED, state ? state->name : NULL, kl_controller_get_state (self) });
  self->state = state;
  g_queue_clear (&self->queue);
  replace_flows (self, FALSE, isnan (fade_out) ? transition : fade_out, state ? state->steps : NULL,
                 transition);
}

static void
enter (KlController *self, const KlResponse *how, double transition)
{
  if (how->state == self->state && !how->is_forced)
    return;
  if (!how->returns)
    g_array_set_size (self->returns, 0);
  else if (self->state && how->state != self->state)
    g_array_append_vals (self->returns, &(KlReturn){ self->state, how->return_transition }, 1);
  change_state (self, how->state, transition, how->fade_out);
}

static void
leave_completed_state (KlController *self)
{
  KlReturn way = { self->state->next, NAN };

  self->progress = KL_STATE_COMPLETE;
  if (self->returns->len > 0) {
    way = g_array_index (self->returns, KlReturn, self->returns->len - 1);
    g_array_set_size (self->returns, self->returns->len - 1);
  }
  if (way.state)
    change_state (self, way.state, way.transition, NAN);
}

static gboolean
may_take_turn (KlController *self)
{
  if (!self->error && ++self->n_turns > MOST_TURNS + 4 * self->program->instructions->len)
    g_set_error (&self->error, KL_ERROR, KL_ERROR_LIMIT,
                 "the controller keeps going at the time %g, and no time passes; it has been stopped",
                 self->player->time);
  return !self->error;
}

static void
run_flows (KlController *self)
{
  self->is_running = TRUE;
  while (may_take_turn (self) && kl_controller_take_step (self))
    continue;
  self->is_running = FALSE;
}

static void
emit_notice (KlController *self)
{
  KlNotice *notice = g_queue_pop_head (&self->notices);

  g_signal_emit (self, signals[notice->kind], 0, notice->name,
                 notice->kind == KL_NOTICE_STATE_CHANGED ? (gconstpointer) notice->previous : notice->payload,
                 notice->result);
  free_notice (notice);
}

/* Returns whether there was anything to do. */
static gboolean
report (KlController *self)
{
  if (self->notices.length > 0) {
    emit_notice (self);
  } else if (self->state && self->progress == KL_STATE_BUSY && self->flows->len == 0 &&
             self->owned->len == 0) {
    self->progress = KL_STATE_COMPLETING;
    kl_controller_add_notice (self, (KlNotice){ KL_NOTICE_STATE_COMPLETED, self->state->name });
  } else if (self->state && self->progress == KL_STATE_COMPLETING) {
    leave_completed_state (self);
  } else {
    return FALSE;
  }
  return TRUE;
}

gboolean
kl_controller_settle (KlController *controller, GError **error)
{
  g_autoptr (KlController) self = g_object_ref (controller);

  if (self->is_running)
    return TRUE;
  run_flows (self);
  if (self->is_reporting)
    return TRUE;
  self->is_reporting = TRUE;
  while (!self->error && report (self))
    run_flows (self);
  if (self->error) {
    self->state = NULL;
    g_queue_clear (&self->queue);
    replace_flows (self, FALSE, 0, NULL, 0);
    g_queue_clear_full (&self->notices, (GDestroyNotify) free_notice);
  }
  self->is_reporting = FALSE;
  self->n_turns = 0;
  if (!self->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static gboolean
enter_and_settle (KlController *controller, const KlResponse *how, double transition, GError **error)
{
  g_autoptr (KlController) self = g_object_ref (controller);

  enter (self, how, transition);
  return kl_controller_settle (self, error);
}

/**
 * kl_controller_start:
 * @self: a controller
 * @error: return location for an error
 *
 * Enters the script's `start` state, or else its first, afresh and with no transition.
 *
 * Returns: whether the state's first steps have run
 */
gboolean
kl_controller_start (KlController *self, GError **error)
{
  g_return_val_if_fail (KL_IS_CONTROLLER (self), FALSE);

  return !self->program->start ||
         enter_and_settle (self, &(KlResponse){ .state = self->program->start, .is_forced = TRUE }, 0, error);
}

/**
 * kl_controller_enter:
 * @self: a controller
 * @state: the name of a state
 * @entry: how to enter it
 * @transition: the seconds to crossfade over, or %KL_STATE_TRANSITION
 * @return_transition: the same for the way back, with %KL_ENTRY_RETURN
 * @error: return location for an error
 *
 * Returns: whether it has entered the state, or was in it
 */
gboolean
kl_controller_enter (KlController *self, const char *state, KlEntry entry, double transition,
                     double return_transition, GError **error)
{
  KlResponse how = { .fade_out = NAN,
                     .return_transition = return_transition < 0 ? NAN : return_transition,
                     .returns = (entry & KL_ENTRY_RETURN) != 0,
                     .is_forced = (entry & KL_ENTRY_FORCE) != 0 };

  g_return_val_if_fail (
    KL_IS_CONTROLLER (self) && state && isfinite (transition) && isfinite (return_transition), FALSE);

  how.state = kl_program_find_state (self->program, state, error);
  return how.state && enter_and_settle (self, &how, transition < 0 ? NAN : transition, error);
}

/**
 * kl_controller_set_state:
 * @self: a controller
 * @state: the name of a state; for a character with no states of its own, that of a clip
 * @error: return location for an error
 *
 * Crossfades over the state's `transition`.
 *
 * Returns: as for [method@Controller.enter]
 */
gboolean
kl_controller_set_state (KlController *self, const char *state, GError **error)
{
  return kl_controller_enter (self, state, KL_ENTRY_PLAIN, KL_STATE_TRANSITION, KL_STATE_TRANSITION, error);
}

/**
 * kl_controller_stop:
 * @self: a controller
 * @fade: the seconds that what it plays fades out over; with 0 the pose stays
 *
 * It is then in no state.
 */
void
kl_controller_stop (KlController *self, double fade)
{
  g_return_if_fail (KL_IS_CONTROLLER (self) && fade >= 0 && isfinite (fade));

  enter_and_settle (self, &(KlResponse){ .fade_out = fade }, 0, NULL);
}

static const KlResponse *
find_response (const KlResponse *response, const char *event)
{
  while (response && !g_str_equal (response->event, event))
    response = response->next;
  return response;
}

static KlDispatch
respond (KlController *self, const char *event)
{
  const KlResponse *response = self->state ? find_response (self->state->responses, event) : NULL;

  if (!response && !(self->state && (response = find_response (self->program->responses, event))))
    return KL_DISPATCH_NONE;
  switch (response->answer) {
  case KL_ANSWER_STATE:
    enter (self, response, NAN);
    return KL_DISPATCH_TRANSITION;
  case KL_ANSWER_ENQUEUE:
    g_queue_push_tail (&self->queue, (gpointer) response->steps);
    return KL_DISPATCH_ENQUEUED;
  case KL_ANSWER_KEEP:
    kl_controller_add_flow (self, response->steps, FALSE, NAN);
    return KL_DISPATCH_STEPS;
  case KL_ANSWER_STOP:
    replace_flows (self, TRUE, isnan (response->fade_out) ? 0 : response->fade_out, response->steps, NAN);
    return KL_DISPATCH_STEPS;
  default:
    return response->answer == KL_ANSWER_CONSUME ? KL_DISPATCH_CONSUMED : KL_DISPATCH_IGNORED;
  }
}

/**
 * kl_controller_dispatch:
 * @self: a controller
 * @event: the name of an event
 * @payload: (nullable): anything, for [signal@Controller::dispatched]
 * @error: return location for an error
 *
 * The event happens at the player's time. It releases every `wait-event` for it, or else takes the
 * state's first response to it, or else the script's own.
 *
 * Returns: what has become of it, or %KL_DISPATCH_NONE on an error
 */
KlDispatch
kl_controller_dispatch (KlController *self, const char *event, GVariant *payload, GError **error)
{
  g_autoptr (KlController) kept = NULL;
  KlDispatch result;

  g_return_val_if_fail (KL_IS_CONTROLLER (self) && event, KL_DISPATCH_NONE);

  kept = g_object_ref (self);
  result = kl_controller_release_event (kept, event) ? KL_DISPATCH_CONSUMED : respond (kept, event);
  if (!self->is_running)
    run_flows (self);
  kl_controller_add_notice (
    self, (KlNotice){ KL_NOTICE_EVENT, g_strdup (event), .payload = payload, .result = result });
  return kl_controller_settle (self, error) ? result : KL_DISPATCH_NONE;
}
