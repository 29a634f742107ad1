/* Running a controller's steps. */
#include "play/kl-controller-private.h"

static KlFlow *
get_flow (const KlController *self, guint index)
{
  return self->flows->pdata[index];
}

void
kl_controller_add_flow (KlController *self, const KlInstruction *steps, gboolean is_main, double transition)
{
  g_ptr_array_add (self->flows, g_memdup2 (&(KlFlow){ steps, .is_main = is_main, .transition = transition },
                                           sizeof (KlFlow)));
  self->progress = KL_STATE_BUSY;
}

static void
block (KlFlow *flow, const KlInstruction *step, KlPlayback *awaited)
{
  flow->blocker = step;
  flow->awaited = awaited;
}

static void
release (KlFlow *flow, gboolean goes_on)
{
  block (flow, NULL, NULL);
  flow->transition = NAN;
  flow->next = goes_on ? flow->next : NULL;
}

gboolean
kl_controller_release_event (KlController *self, const char *event)
{
  gboolean is_awaited = FALSE;

  for (guint i = 0; i < self->flows->len; i++) {
    KlFlow *flow = get_flow (self, i);

    if (flow->blocker && flow->blocker->verb == KL_DO_WAIT_EVENT &&
        g_str_equal (flow->blocker->name, event)) {
      release (flow, TRUE);
      is_awaited = TRUE;
    }
  }
  return is_awaited;
}

static gboolean
waits_for (const KlInstruction *step, const KlMarker *marker)
{
  return step->verb == KL_DO_WAIT_MARKER
           ? g_strcmp0 (step->name, marker->name) == 0
           : step->verb == KL_DO_WAIT_FRAME && !marker->name && marker->time == step->seconds;
}

static void
disown (KlController *self, guint index)
{
  KlPlayback *playback = g_array_index (self->owned, KlOwned, index).playback;

  playback->hook = NULL;
  g_array_remove_index (self->owned, index);
  g_object_unref (playback);
}

/* @marker is NULL if the playback has ended. Returns whether that makes any difference. */
static gboolean
release_waiters (KlController *self, KlPlayback *playback, const KlMarker *marker, gboolean has_finished)
{
  gboolean is_awaited = !marker;

  for (guint i = 0; i < self->flows->len; i++) {
    KlFlow *flow = get_flow (self, i);

    if (flow->blocker && flow->awaited == playback && (!marker || waits_for (flow->blocker, marker))) {
      release (flow, marker || flow->blocker->verb == KL_DO_PLAY ||
                       (flow->blocker->verb == KL_DO_WAIT && has_finished));
      is_awaited = TRUE;
    }
  }
  return is_awaited;
}

static void
hear (gpointer data, KlPlayback *playback, KlEvent event, const KlMarker *marker)
{
  KlController *self = data;
  g_autoptr (KlPlayer) player = NULL;
  g_autoptr (GError) error = NULL;

  if ((!marker && event != KL_EVENT_FINISHED && event != KL_EVENT_STOPPED) ||
      !release_waiters (self, playback, marker, event == KL_EVENT_FINISHED))
    return;
  for (guint i = self->owned->len; !marker && i-- > 0;)
    if (g_array_index (self->owned, KlOwned, i).playback == playback)
      disown (self, i);
  player = g_object_ref (self->player);
  if (!kl_controller_settle (self, &error) && !player->error)
    player->error = g_steal_pointer (&error);
}

/* They are all let go first, since a handler that hears of one may change the state. */
static void
stop_owned (KlController *self, gboolean only_main, gboolean spares_timers, double fade)
{
  g_autoptr (GPtrArray) playbacks = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->owned->len;) {
    const KlOwned owned = g_array_index (self->owned, KlOwned, i);

    if ((only_main && !owned.is_main) || (spares_timers && owned.playback->is_hidden)) {
      i++;
      continue;
    }
    g_ptr_array_add (playbacks, g_object_ref (owned.playback));
    owned.playback->voice->faded_by = spares_timers ? 0 : self->serial;
    release_waiters (self, owned.playback, NULL, FALSE);
    disown (self, i);
  }
  for (guint i = 0; i < playbacks->len; i++)
    kl_playback_stop (playbacks->pdata[i], fade);
}

static gboolean
meets_owned (const KlController *self, gboolean only_main, const KlVoice *voice)
{
  for (guint i = 0; i < self->owned->len; i++) {
    const KlOwned owned = g_array_index (self->owned, KlOwned, i);

    for (guint k = 0; (owned.is_main || !only_main) && owned.playback->player && k < voice->data->n_channels;
         k++)
      if (kl_voice_find_share (owned.playback->voice, voice->data->channels[k].target) > 0)
        return TRUE;
  }
  return FALSE;
}

/* What is still fading from the last change takes part in this one, so that the weights add up. A cut to
 * other steps ends only the fades that were making way for what it stops. */
static void
fade_again (KlController *self, gboolean only_main, double fade)
{
  g_autoptr (GPtrArray) voices = g_ptr_array_new ();
  KlPlayer *player = self->player;

  kl_player_prepare_change (player);
  for (guint i = 0; i < player->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (player, i);

    if (voice->faded_by == self->serial && !voice->playback && voice->left_rank == 0 &&
        (fade > 0 || !self->state || meets_owned (self, only_main, voice)))
      g_ptr_array_add (voices, voice);
  }
  for (guint i = 0; i < voices->len; i++)
    kl_player_release (player, voices->pdata[i], fade);
}

void
kl_controller_end_flows (KlController *self, gboolean only_main, double fade)
{
  for (guint i = self->flows->len; i-- > 0;)
    if (!only_main || get_flow (self, i)->is_main)
      g_ptr_array_remove_index (self->flows, i);
  fade_again (self, only_main, fade);
  stop_owned (self, only_main, FALSE, fade);
}

/* Takes @playback. The flow may be gone afterwards. */
static void
start (KlController *self, KlFlow *flow, KlPlayback *playback, double fade)
{
  g_autoptr (KlPlayback) kept = playback;
  g_autoptr (GError) error = NULL;

  playback->hook = hear;
  playback->hook_data = self;
  g_array_append_vals (self->owned, &(KlOwned){ g_object_ref (playback), flow->is_main }, 1);
  if (!kl_player_start (self->player, kept, fade, &error) && !self->error)
    self->error = g_steal_pointer (&error);
}

static KlPlayback *
get_playing (const KlController *self, guint slot)
{
  return self->slots[slot] && self->slots[slot]->player ? self->slots[slot] : NULL;
}

static void
play (KlController *self, KlFlow *flow, const KlInstruction *step)
{
  KlPlayback *playback = kl_playback_new (step->clip);
  KlVoice *voice = playback->voice;

  playback->weight = step->weight;
  playback->fade_out = isnan (step->fade_out) ? 0 : step->fade_out;
  voice->cues = self->program->cues ? g_array_ref (self->program->cues) : NULL;
  voice->mask = step->mask ? kl_mask_copy (step->mask) : NULL;
  voice->course.repeat = step->repeat;
  voice->layer = step->layer;
  voice->is_additive = step->is_additive != FALSE;
  memcpy (voice->range, step->range, sizeof voice->range);
  kl_course_set_speed (&voice->course, 0, voice->speed = step->speed);
  if (self->slots[step->target])
    kl_playback_sync (playback, self->slots[step->target], (KlSync) step->sync, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (step->slots) && step->slots[i]; i++)
    g_set_object (&self->slots[step->slots[i]], playback);
  if (step->waits)
    block (flow, step, playback);
  start (self, flow, playback,
         !isnan (step->fade_in)      ? step->fade_in
         : !isnan (flow->transition) ? flow->transition
                                     : KL_CLIP_FADE);
}

static void
wait (KlController *self, KlFlow *flow, const KlInstruction *step)
{
  KlPlayback *timer = KL_PLAYBACK (kl_action_new_timer (step->seconds));

  timer->is_hidden = TRUE;
  block (flow, step, timer);
  start (self, flow, timer, 0);
}

static void
stop (KlController *self, const KlInstruction *step)
{
  const double fade = isnan (step->fade_out) ? KL_CLIP_FADE : step->fade_out;

  if (!step->target)
    stop_owned (self, FALSE, TRUE, fade);
  else if (get_playing (self, step->target))
    kl_playback_stop (self->slots[step->target], fade);
}

/* Its branches run before the flows that come after it. */
static void
fork_branches (KlController *self, guint index, const KlInstruction *step)
{
  KlFlow *flow = get_flow (self, index);

  flow->n_branches = step->branches->len;
  block (flow, flow->n_branches > 0 ? step : NULL, NULL);
  for (guint i = 0; i < step->branches->len; i++)
    g_ptr_array_insert (self->flows, (int) (index + 1 + i),
                        g_memdup2 (&(KlFlow){ step->branches->pdata[i], .parent = flow,
                                              .is_main = flow->is_main, .transition = flow->transition },
                                   sizeof *flow));
}

static void
end_flow (KlController *self, guint index)
{
  const KlFlow *flow = get_flow (self, index);

  if (flow->parent && isnan (flow->transition))
    flow->parent->transition = NAN;
  if (flow->parent && --flow->parent->n_branches == 0)
    block (flow->parent, NULL, NULL);
  g_ptr_array_remove_index (self->flows, index);
}

static void
execute (KlController *self, guint index)
{
  KlFlow *flow = get_flow (self, index);
  const KlInstruction *step = flow->next;

  flow->next = step->next;
  if (step->verb == KL_DO_PLAY)
    play (self, flow, step);
  else if (step->verb == KL_DO_STOP)
    stop (self, step);
  else if (step->verb == KL_DO_EMIT)
    kl_controller_add_notice (self, (KlNotice){ KL_NOTICE_EMIT, step->name, .payload = step->payload });
  else if (step->verb == KL_DO_PARALLEL)
    fork_branches (self, index, step);
  else if (step->verb == KL_DO_WAIT_EVENT)
    block (flow, step, NULL);
  else if (step->verb == KL_DO_WAIT && step->seconds > 0)
    wait (self, flow, step);
  else if (step->verb != KL_DO_WAIT && get_playing (self, step->target))
    block (flow, step, self->slots[step->target]);
  else if (step->verb != KL_DO_WAIT)
    flow->next = NULL;
}

gboolean
kl_controller_take_step (KlController *self)
{
  gboolean has_main = FALSE;

  for (guint i = 0; i < self->flows->len; i++) {
    has_main |= get_flow (self, i)->is_main;
    if (!get_flow (self, i)->blocker) {
      (get_flow (self, i)->next ? execute : end_flow) (self, i);
      return TRUE;
    }
  }
  if (has_main || self->queue.length == 0)
    return FALSE;
  kl_controller_add_flow (self, g_queue_pop_head (&self->queue), TRUE, NAN);
  return TRUE;
}
