/* Taking a player through time, from each thing that happens to the next. */
#include "play/kl-player-private.h"

#include "value/kl-error-private.h"

#define MOST_EVENTS 1000000

/* Beyond a few for each voice. */
#define MOST_EVENTS_AT_ONCE 10000

/* What follows from a weight over time, and has no closed form, is worked out in this many steps of a fade. */
#define TICKS_IN_A_FADE 32

double
kl_player_find_tick (const KlPlayer *self, const KlVoice *voice)
{
  const KlRamp *fade = &voice->weight;
  const double step = (fade->end - fade->start) / TICKS_IN_A_FADE;
  double tick;

  if (fade->end == -INFINITY)
    return INFINITY;
  if (!voice->leader && !voice->followers && !self->root.ports[0])
    return fade->end;
  tick = fade->start + step * (floor ((self->time + kl_time_slack (self->time) - fade->start) / step) + 1);
  return tick > self->time && tick < fade->end - kl_time_slack (fade->end) ? tick : fade->end;
}

static void
schedule (KlPlayer *self, KlVoice *voice)
{
  const double tick = kl_player_find_tick (self, voice),
               met = voice->playback ? kl_course_find_due (&voice->course) : INFINITY;

  voice->is_tick_due = tick <= met;
  kl_agenda_set (self->agenda, voice, voice->is_orphan ? self->time : MIN (tick, met));
}

/* Gives NULL if nothing is ever due. */
static KlVoice *
find_next (KlPlayer *self)
{
  KlVoice *voice;

  while (self->changed.length > 0) {
    schedule (self, voice = g_steal_pointer (&g_queue_pop_head_link (&self->changed)->data));
    if (self->unsettled->len == 0 ||
        g_array_index (self->unsettled, guint, self->unsettled->len - 1) != voice->family)
      g_array_append_val (self->unsettled, voice->family);
    self->is_unsettled = TRUE;
  }
  self->due = self->agenda->len > 1 ? g_array_index (self->agenda, KlAppointment, 1).due : INFINITY;
  return self->agenda->len > 1 ? g_array_index (self->agenda, KlAppointment, 1).voice : NULL;
}

static void
mark_moved (KlPlayer *self)
{
  self->instance->has_stale_mix = TRUE;
  self->instance->store.epoch++;
}

static void
settle (KlPlayer *self)
{
  for (guint i = 0; i < self->unsettled->len; i++)
    kl_player_drop_covered_poses (self, g_array_index (self->unsettled, guint, i));
  g_array_set_size (self->unsettled, 0);
  self->is_unsettled = FALSE;
}

static inline void
move_to (KlPlayer *self, double time)
{
  if (time == self->time)
    return;
  if (G_UNLIKELY (self->is_unsettled) && time > self->time + kl_time_slack (time))
    settle (self);
  if (G_UNLIKELY (self->root.ports[0]) && time > self->time)
    kl_player_move_root (self, time);
  self->time = time;
  if (self->instance->is_playing || self->instance->has_driven_mix)
    mark_moved (self);
}

void
kl_player_prepare_change (KlPlayer *self)
{
  if (G_UNLIKELY (self->instance->has_driven_mix || kl_instance_has_old_clips (self->instance)))
    kl_instance_review (self->instance);
}

void
kl_player_note_jump (KlPlayer *self, KlVoice *voice)
{
  if (!voice->change.data) {
    voice->change.data = voice;
    g_queue_push_tail_link (&self->changed, &voice->change);
  }
  self->has_jumped = TRUE;
  mark_moved (self);
}

void
kl_player_note_change (KlPlayer *self, KlVoice *voice)
{
  kl_player_note_jump (self, voice);
  self->is_steady = FALSE;
}

void
kl_player_note_loss (KlPlayer *self)
{
  self->is_steady = FALSE;
  mark_moved (self);
}

void
kl_player_end_change (KlPlayer *self)
{
  if (self->instance->is_live && !self->is_advancing)
    kl_instance_wake_host (self->instance);
}

static void
tick (KlPlayer *self, KlVoice *voice)
{
  const gboolean has_ended = self->time + kl_time_slack (self->time) >= voice->weight.end;

  if (has_ended)
    voice->weight.end = -INFINITY;
  if (has_ended && !voice->playback)
    kl_player_remove (self, voice);
  else
    kl_player_set_paces (self, voice);
}

static gboolean
leads_by_time (const KlVoice *voice)
{
  for (const GSList *link = voice->followers; link; link = link->next)
    if (((KlVoice *) link->data)->sync == KL_SYNC_TIME &&
        ((KlVoice *) link->data)->course.length != voice->course.length)
      return TRUE;
  return FALSE;
}

/* Laps that nobody hears of cost nothing, however many there are. */
static gboolean
skip (KlPlayer *self, KlVoice *voice, double target)
{
  KlCourse skipped = voice->course;

  if (leads_by_time (voice) || kl_player_is_heard (self, voice->playback, KL_EVENT_LOOPED) ||
      (skipped.n_marks > 0 &&
       (voice->playback->hook || kl_player_is_heard (self, voice->playback, KL_EVENT_MARKER))))
    return FALSE;
  kl_course_skip (&skipped, target);
  if (skipped.lap <= voice->course.lap && skipped.mark <= voice->course.mark)
    return FALSE;
  voice->course = skipped;
  return TRUE;
}

static void
meet (KlPlayer *self, KlVoice *voice, double target)
{
  const KlMarker *marker = kl_course_peek (&voice->course);
  const gboolean finishes = !marker && kl_course_is_on_last_lap (&voice->course);
  g_autoptr (KlPlayback) playback = NULL;
  g_autoptr (GArray) markers = NULL;

  if (finishes) {
    playback = kl_player_release (self, voice, voice->playback->fade_out);
  } else if (skip (self, voice, target)) {
    schedule (self, voice);
    return;
  } else {
    playback = g_object_ref (voice->playback);
    markers = marker ? g_array_ref (voice->markers) : NULL;
    kl_course_pass (&voice->course);
    schedule (self, voice);
    if (!marker && leads_by_time (voice))
      kl_player_align_followers (self, voice);
  }
  kl_player_emit (self, playback,
                  finishes ? KL_EVENT_FINISHED
                  : marker ? KL_EVENT_MARKER
                           : KL_EVENT_LOOPED,
                  marker);
}

static void
drop (KlPlayer *self, KlVoice *voice)
{
  g_autoptr (KlPlayback) playback = voice->playback ? kl_voice_detach (voice) : NULL;

  kl_player_remove (self, voice);
  if (playback)
    kl_player_emit (self, playback, KL_EVENT_STOPPED, NULL);
}

static gboolean
run_events (KlPlayer *self, double target, GError **error)
{
  const double limit = target + kl_time_slack (target);
  const guint most_at_once = MOST_EVENTS_AT_ONCE + 16 * self->voices->len;
  double moment = self->time;
  KlVoice *voice;

  for (guint n_events = 0, n_at_once = 0; !self->error && (voice = find_next (self)) && self->due <= limit;
       n_events++) {
    if (self->due > moment + kl_time_slack (moment)) {
      /* Settling may take voices away, so the next is looked for again. */
      n_at_once = 0;
      kl_agenda_prefetch (self->agenda);
      move_to (self, moment = self->due);
    } else if (++n_at_once > most_at_once) {
      return kl_fail (error, KL_ERROR_LIMIT, "things keep happening at the time %g, and no time passes",
                      self->time);
    } else if (n_events > 2 * MOST_EVENTS) {
      return kl_fail (error, KL_ERROR_LIMIT,
                      "more than %d things happen in one step; the player has stopped at the time %g",
                      MOST_EVENTS, self->time);
    } else {
      if (voice->is_orphan)
        drop (self, voice);
      else if (voice->is_tick_due)
        tick (self, voice);
      else
        meet (self, voice, target);
      if (kl_instance_has_old_clips (self->instance))
        kl_player_prepare_change (self);
    }
  }
  if (!self->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static gboolean
advance_through_events (KlPlayer *player, double target, GError **error)
{
  g_autoptr (KlPlayer) self = g_object_ref (player);
  gboolean is_done;

  self->is_advancing = TRUE;
  is_done = run_events (self, target, error);
  if (is_done)
    move_to (self, target);
  if (is_done && self->stepping)
    kl_player_step_actions (self);
  self->is_advancing = FALSE;
  return is_done;
}

/* In a crowd, all that the next read needs of a player has left the cache. */
static inline void
prefetch (const KlPlayer *self)
{
  for (gsize at = 0; at < sizeof (KlInstance); at += KL_CACHE_LINE)
    __builtin_prefetch ((const guint8 *) self->instance + at);
  for (guint i = 0; i < MIN (self->n_movers, 4); i++) {
    __builtin_prefetch (self->playing + i);
    __builtin_prefetch (self->movers + i);
    __builtin_prefetch (&self->movers[i].index);
  }
}

static inline gboolean
advance (KlPlayer *self, double target, double lost_time, GError **error)
{
  prefetch (self);
  if (G_UNLIKELY (self->is_advancing || self->is_reviewing))
    return kl_fail (error, KL_ERROR_INVALID, "a player cannot be advanced from one of its own signals");
  if (G_UNLIKELY (!isfinite (target) || target < self->time - kl_time_slack (target)))
    return kl_fail (error, KL_ERROR_INVALID, "a player's time must stay finite, and cannot go back");
  if (G_UNLIKELY (!self->instance->pinned_chunks && self->instance->view.model->is_computing))
    return kl_model_check_idle (self->instance->view.model, error);
  kl_player_prepare_change (self);
  self->lost_time = lost_time;
  if (G_UNLIKELY (self->changed.length > 0 || self->stepping || self->error ||
                  self->due <= target + kl_time_slack (target)))
    return advance_through_events (self, target, error);
  move_to (self, target);
  return TRUE;
}

/**
 * kl_player_get_time:
 * @self: a player
 *
 * Returns: how far it has been advanced; in a signal, the exact moment of that
 */
double
kl_player_get_time (KlPlayer *self)
{
  g_return_val_if_fail (KL_IS_PLAYER (self), 0);

  return self->time;
}

/**
 * kl_player_advance:
 * @self: a player
 * @seconds: how much time has passed
 * @error: return location for an error
 *
 * Plays on, and emits each signal at its moment. This does not change the instance's own time, which
 * tracks and strips go by. A step in which more than a million things happen is stopped with an error.
 *
 * Returns: whether it has got there
 */
gboolean
kl_player_advance (KlPlayer *self, double seconds, GError **error)
{
  double step, target;

  g_return_val_if_fail (KL_IS_PLAYER (self), FALSE);

  step = seconds + self->lost_time;
  target = self->time + step;
  return advance (self, target, step - (target - self->time), error);
}

/**
 * kl_player_advance_to:
 * @self: a player
 * @time: a time that is not before its own
 * @error: return location for an error
 *
 * Returns: as for [method@Player.advance]
 */
gboolean
kl_player_advance_to (KlPlayer *self, double time, GError **error)
{
  g_return_val_if_fail (KL_IS_PLAYER (self), FALSE);

  return advance (self, time, 0, error);
}
