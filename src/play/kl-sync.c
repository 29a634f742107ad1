/* Keeping voices in phase with each other. */
#include "play/kl-player-private.h"

static double
get_own_speed (const KlVoice *voice)
{
  return voice->is_paused || voice->drivers[KL_DRIVES_TIME].port || voice->left_rank > 0 ? 0 : voice->speed;
}

static gboolean
is_blended_with (const KlVoice *voice, const KlVoice *leader)
{
  return voice == leader || (voice->leader == leader && voice->sync == KL_SYNC_BLENDED);
}

/* A lap lasts the mean of those of the blended voices, by their weights half-way to the next tick. */
static double
find_leading_speed (const KlPlayer *self, const KlVoice *leader)
{
  double tick = INFINITY, time, total = 0, period = 0;
  guint n_blended = 0;

  for (guint i = 0; self->has_followers && i < self->voices->len; i++)
    if (is_blended_with (kl_player_get_voice (self, i), leader)) {
      tick = fmin (tick, kl_player_find_tick (self, kl_player_get_voice (self, i)));
      n_blended++;
    }
  time = isfinite (tick) ? (self->time + tick) / 2 : self->time;
  for (guint i = 0; n_blended > 1 && i < self->voices->len; i++) {
    const KlVoice *voice = kl_player_get_voice (self, i);

    if (is_blended_with (voice, leader) && voice->speed != 0 && voice->course.length > 0) {
      total += kl_voice_get_weight (voice, time);
      period += kl_voice_get_weight (voice, time) * voice->course.length / fabs (voice->speed);
    }
  }
  if (period > 0 && leader->course.length > 0 && get_own_speed (leader) != 0)
    return copysign (leader->course.length * total / period, leader->speed);
  return get_own_speed (leader);
}

static double
find_speed (const KlPlayer *self, const KlVoice *voice)
{
  const KlVoice *leader = voice->leader;

  if (!leader || leader->course.length == 0)
    return find_leading_speed (self, voice);
  if (voice->is_paused || voice->left_rank > 0)
    return 0;
  return find_speed (self, leader) *
         (voice->sync == KL_SYNC_TIME ? 1 : voice->course.length / leader->course.length);
}

void
kl_player_set_paces (KlPlayer *self)
{
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);
    const double speed = find_speed (self, voice);
    const gboolean resumes = voice->course.pace == 0 && speed != 0;

    kl_course_set_speed (&voice->course, self->time,
                         speed == 0 && voice->course.length == 0 ? get_own_speed (voice) : speed);
    if (resumes)
      kl_player_align (self, voice);
  }
}

void
kl_player_align (KlPlayer *self, KlVoice *follower)
{
  const KlCourse *led = follower->leader ? &follower->leader->course : NULL;
  KlCourse *course = &follower->course;
  double within;

  if (!led || led->length == 0 || course->length == 0)
    return;
  within = kl_course_find_clip_time (led, self->time) - led->first;
  if (follower->sync != KL_SYNC_TIME)
    within *= course->length / led->length;
  else if (within > course->length)
    within = fmod (within, course->length);

  /* One that is there already keeps the markers that it has yet to meet at this moment. */
  if (fabs (course->first + within - kl_course_find_clip_time (course, self->time)) > kl_time_slack (within))
    kl_course_seek (course, self->time, course->first + within);
  kl_player_align_followers (self, follower);
}

void
kl_player_align_followers (KlPlayer *self, const KlVoice *leader)
{
  for (guint i = 0; self->has_followers && i < self->voices->len; i++)
    if (kl_player_get_voice (self, i)->leader == leader)
      kl_player_align (self, kl_player_get_voice (self, i));
}

void
kl_player_follow (KlPlayer *self, KlVoice *voice)
{
  const KlPlayback *leader = voice->playback->leader;

  voice->leader = leader && leader->player == self ? leader->voice : NULL;
  for (KlVoice *above = voice->leader; above; above = above->leader)
    if (above->leader == voice)
      above->leader = NULL;
  self->has_followers |= voice->leader != NULL;
  if (self->has_followers)
    kl_player_set_paces (self);
  else
    kl_course_set_speed (&voice->course, self->time, get_own_speed (voice));
  kl_player_align (self, voice);
}

/* Those that were blended with it stay in phase with each other. */
void
kl_player_pass_on_lead (KlPlayer *self, KlVoice *leader)
{
  KlVoice *heir = NULL;

  if (!self->has_followers)
    return;
  leader->leader = NULL;
  self->has_followers = FALSE;
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);

    if (voice->leader == leader) {
      voice->leader = voice->sync == KL_SYNC_BLENDED ? heir : NULL;
      heir = heir || voice->sync != KL_SYNC_BLENDED ? heir : voice;
    }
    self->has_followers |= voice->leader != NULL;
  }
  kl_player_set_paces (self);
}
