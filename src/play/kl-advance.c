/* Taking a player through time, from each thing that happens to the next. */
#include "play/kl-player-private.h"

#include "value/kl-error-private.h"

#define MOST_EVENTS 1000000

/* What follows from a weight over time, and has no closed form, is worked out in this many steps of a fade. */
#define TICKS_IN_A_FADE 32

static gboolean
has_lost_its_clip (const KlPlayer *self, const KlVoice *voice)
{
  return !self->instance->pinned_chunks && !voice->clip->node.model;
}

double
kl_player_find_tick (const KlPlayer *self, const KlVoice *voice)
{
  const KlRamp *fade = &voice->weight;
  const double step = (fade->end - fade->start) / TICKS_IN_A_FADE;
  double tick;

  if (fade->end == -INFINITY)
    return INFINITY;
  if (!self->has_followers && !self->root.ports[0])
    return fade->end;
  tick = fade->start + step * (floor ((self->time + kl_time_slack (self->time) - fade->start) / step) + 1);
  return tick > self->time && tick < fade->end - kl_time_slack (fade->end) ? tick : fade->end;
}

/* Of things that happen at one moment, those of the oldest voice come first. */
static KlVoice *
find_next (KlPlayer *self, gboolean *is_tick)
{
  KlVoice *next = NULL;

  self->due = INFINITY;
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);
    const double tick = kl_player_find_tick (self, voice),
                 met = voice->playback ? kl_course_find_due (&voice->course) : INFINITY;
    const double due = G_UNLIKELY (has_lost_its_clip (self, voice)) ? self->time : MIN (tick, met);

    if (due + kl_time_slack (due) < self->due) {
      self->due = due;
      *is_tick = tick <= met;
      next = voice;
    }
  }
  return next;
}

static void
mark_moved (KlPlayer *self)
{
  self->instance->has_stale_mix = TRUE;
  self->instance->store.epoch++;
}

static void
move_to (KlPlayer *self, double time)
{
  if (time == self->time)
    return;
  if (G_UNLIKELY (self->has_left_poses) && time > self->time + kl_time_slack (time))
    kl_player_drop_covered_poses (self);
  if (G_UNLIKELY (self->root.ports[0]) && time > self->time)
    kl_player_move_root (self, time);
  self->time = time;
  if (self->voices->len > 0)
    mark_moved (self);
}

void
kl_player_prepare_change (KlPlayer *self)
{
  if (G_UNLIKELY (self->instance->has_driven_mix || kl_instance_has_old_clips (self->instance)))
    kl_instance_review (self->instance);

  /* A course that nobody listened to may be ahead, and has to come back before it changes. */
  for (guint i = 0; self->is_advancing && i < self->voices->len; i++)
    if (kl_player_get_voice (self, i)->is_skipping) {
      kl_player_get_voice (self, i)->is_skipping = FALSE;
      kl_course_skip (&kl_player_get_voice (self, i)->course, self->time);
    }
}

void
kl_player_note_change (KlPlayer *self)
{
  self->due = NAN;
  self->has_left_poses = TRUE;
  mark_moved (self);
  if (!self->is_advancing)
    kl_instance_wake_host (self->instance);
}

static void
tick (KlPlayer *self, KlVoice *voice)
{
  kl_player_prepare_change (self);
  if (self->time + kl_time_slack (self->time) >= voice->weight.end) {
    voice->weight.end = -INFINITY;
    if (!voice->playback)
      kl_player_remove (self, voice);
  }
  kl_player_set_paces (self);
  kl_player_note_change (self);
}

static gboolean
leads_by_time (const KlPlayer *self, const KlVoice *voice)
{
  for (guint i = 0; self->has_followers && i < self->voices->len; i++) {
    const KlVoice *other = kl_player_get_voice (self, i);

    if (other->leader == voice && other->sync == KL_SYNC_TIME && other->course.length != voice->course.length)
      return TRUE;
  }
  return FALSE;
}

static void
meet (KlPlayer *self, KlVoice *voice, double target)
{
  g_autoptr (KlPlayback) playback = g_object_ref (voice->playback);
  g_autoptr (KlClipData) data = kl_clip_data_ref (voice->data);
  const KlMarker *marker = kl_course_peek (&voice->course);
  const KlCourse before = voice->course;

  if (!marker && kl_course_is_on_last_lap (&voice->course)) {
    kl_player_prepare_change (self);
    g_object_unref (kl_player_release (self, voice, playback->fade_out));
    kl_player_note_change (self);
    kl_player_emit (self, playback, KL_EVENT_FINISHED, NULL);
    return;
  }

  /* Laps that nobody hears of cost nothing, however many there are. */
  if (!leads_by_time (self, voice) && !kl_player_is_heard (self, playback, KL_EVENT_LOOPED) &&
      (voice->course.n_marks == 0 || !kl_player_is_heard (self, playback, KL_EVENT_MARKER))) {
    kl_course_skip (&voice->course, target);
    voice->is_skipping = voice->course.lap > before.lap || voice->course.mark > before.mark;
    if (voice->is_skipping)
      return;
    voice->course = before;
  }
  kl_course_pass (&voice->course);
  if (!marker && leads_by_time (self, voice))
    kl_player_align_followers (self, voice);
  kl_player_emit (self, playback, marker ? KL_EVENT_MARKER : KL_EVENT_LOOPED, marker ? marker->name : NULL);
}

static void
drop (KlPlayer *self, KlVoice *voice)
{
  g_autoptr (KlPlayback) playback = kl_player_release (self, voice, 1);

  kl_player_remove (self, voice);
  kl_player_note_change (self);
  if (playback)
    kl_player_emit (self, playback, KL_EVENT_STOPPED, NULL);
}

static gboolean
run_events (KlPlayer *self, double target, GError **error)
{
  const double limit = target + kl_time_slack (target);
  gboolean is_tick = FALSE;
  KlVoice *voice;

  for (guint n_events = 0; (voice = find_next (self, &is_tick)) && self->due <= limit; n_events++) {
    if (n_events == MOST_EVENTS)
      return kl_fail (error, KL_ERROR_LIMIT,
                      "more than %d things happen in one step; the player has stopped at the time %g",
                      MOST_EVENTS, self->time);
    move_to (self, MAX (self->due, self->time));
    if (has_lost_its_clip (self, voice))
      drop (self, voice);
    else if (is_tick)
      tick (self, voice);
    else
      meet (self, voice, target);
    if (kl_instance_has_old_clips (self->instance))
      kl_player_prepare_change (self);
  }
  return TRUE;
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
  else
    kl_player_prepare_change (self);
  for (guint i = 0; i < self->voices->len; i++)
    kl_player_get_voice (self, i)->is_skipping = FALSE;
  self->is_advancing = FALSE;
  self->due = is_done ? self->due : NAN;
  return is_done;
}

static inline gboolean
advance (KlPlayer *self, double target, double lost_time, GError **error)
{
  if (G_UNLIKELY (self->is_advancing))
    return kl_fail (error, KL_ERROR_INVALID, "a player cannot be advanced from one of its own signals");
  if (G_UNLIKELY (!isfinite (target) || target < self->time - kl_time_slack (target)))
    return kl_fail (error, KL_ERROR_INVALID, "a player's time must stay finite, and cannot go back");
  if (G_UNLIKELY (!self->instance->pinned_chunks && self->instance->view.model->is_computing))
    return kl_model_check_idle (self->instance->view.model, error);
  kl_player_prepare_change (self);
  self->lost_time = lost_time;
  if (isnan (self->due))
    find_next (self, &(gboolean){ FALSE });
  if (G_UNLIKELY (self->due <= target + kl_time_slack (target)))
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
