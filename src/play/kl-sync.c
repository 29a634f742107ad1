/* Keeping voices in phase with each other. */
#include "play/kl-player-private.h"

static double
get_own_speed (const KlVoice *voice)
{
  return voice->is_paused || voice->drivers[KL_DRIVES_TIME].port || voice->left_rank > 0 ? 0 : voice->speed;
}

/* A lap lasts the mean of those of the blended voices, by their weights half-way to the next tick. */
static double
find_leading_speed (const KlPlayer *self, const KlVoice *leader)
{
  const GSList group = { (gpointer) leader, leader->followers };
  double tick = INFINITY, time, total = 0, period = 0;
  guint n_blended = 0;

  for (const GSList *link = &group; link; link = link->next)
    if (link == &group || ((KlVoice *) link->data)->sync == KL_SYNC_BLENDED) {
      tick = fmin (tick, kl_player_find_tick (self, link->data));
      n_blended++;
    }
  time = isfinite (tick) ? (self->time + tick) / 2 : self->time;
  for (const GSList *link = &group; link && n_blended > 1; link = link->next) {
    const KlVoice *voice = link->data;

    if ((link == &group || voice->sync == KL_SYNC_BLENDED) && voice->speed != 0 && voice->course.length > 0) {
      total += kl_voice_get_weight (voice, time);
      period += kl_voice_get_weight (voice, time) * voice->course.length / fabs (voice->speed);
    }
  }
  if (period > 0 && leader->course.length > 0 && get_own_speed (leader) != 0)
    return copysign (leader->course.length * total / period, leader->speed);
  return get_own_speed (leader);
}

/* Its leader has its pace already. */
static double
find_speed (const KlPlayer *self, const KlVoice *voice)
{
  const KlCourse *led = voice->leader ? &voice->leader->course : NULL;

  if (!led || led->length == 0 || voice->course.length == 0)
    return find_leading_speed (self, voice);
  if (voice->is_paused || voice->left_rank > 0)
    return 0;
  return (led->is_reversed ? -led->pace : led->pace) *
         (voice->sync == KL_SYNC_TIME ? 1 : voice->course.length / led->length);
}

static void
set_pace (KlPlayer *self, KlVoice *voice)
{
  const double speed = find_speed (self, voice);
  const gboolean resumes = voice->course.pace == 0 && speed != 0;

  kl_course_set_speed (&voice->course, self->time, speed);
  kl_player_note_change (self, voice);
  if (resumes)
    kl_player_align (self, voice);
  for (const GSList *link = voice->followers; link; link = link->next)
    set_pace (self, link->data);
}

void
kl_player_set_paces (KlPlayer *self, KlVoice *voice)
{
  while (voice->leader)
    voice = voice->leader;
  set_pace (self, voice);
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
  kl_player_note_change (self, follower);
  kl_player_align_followers (self, follower);
}

/* It has come to the start of a lap by playing, and not by seeking. */
static gboolean
has_just_wrapped (const KlCourse *course, double now)
{
  return course->since < now && course->mark == 0 && !course->is_reversed &&
         kl_course_find_progress (course, now).phase <= course->pace * kl_time_slack (now);
}

/* Its lap is cut short, so that it signals the next. Its last lap is played to the end. */
static void
end_lap (KlPlayer *self, KlVoice *follower)
{
  KlCourse *course = &follower->course;
  const KlProgress progress = kl_course_find_progress (course, self->time);

  if (progress.phase <= course->pace * kl_time_slack (self->time) ||
      (course->repeat > 0 && progress.lap + 1 >= course->repeat))
    return;
  kl_course_seek (course, self->time, course->first + course->length);
  kl_player_note_change (self, follower);
  for (const GSList *link = follower->followers; link; link = link->next)
    end_lap (self, link->data);
}

void
kl_player_align_followers (KlPlayer *self, const KlVoice *leader)
{
  const gboolean has_wrapped = has_just_wrapped (&leader->course, self->time);

  for (const GSList *link = leader->followers; link; link = link->next) {
    KlVoice *follower = link->data;

    (has_wrapped && follower->course.pace > 0 ? end_lap : kl_player_align) (self, follower);
  }
}

static void
set_leader (KlPlayer *self, KlVoice *voice, KlVoice *leader)
{
  KlVoice *old = voice->leader;

  if (old)
    old->followers = g_slist_remove (old->followers, voice);
  if (leader)
    leader->followers = g_slist_append (leader->followers, voice);
  voice->leader = leader;
  if (old)
    kl_player_set_paces (self, old);
  kl_player_set_paces (self, voice);
}

/* A playback that was stopped at this moment, or is still fading out, has a phase to give. */
static KlVoice *
find_leader (const KlPlayer *self, const KlPlayback *playback)
{
  if (playback->player)
    return playback->player == self ? playback->voice : NULL;
  for (guint i = 0; playback->started > 0 && i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);

    if (voice->former_playback == playback && voice->started == playback->started &&
        (voice->left_rank == 0 || voice->left_at == self->time) &&
        !kl_course_has_ended (&voice->course, self->time))
      return voice;
  }
  return NULL;
}

void
kl_player_follow (KlPlayer *self, KlVoice *voice)
{
  KlVoice *leader = voice->playback->leader ? find_leader (self, voice->playback->leader) : NULL;

  for (KlVoice *above = leader; above; above = above->leader)
    if (above->leader == voice)
      set_leader (self, above, NULL);
  set_leader (self, voice, leader);
  kl_player_align (self, voice);
  if (leader && leader->left_rank > 0)
    set_leader (self, voice, NULL);
}

/* Those that were blended with it stay in phase with each other. */
void
kl_player_pass_on_lead (KlPlayer *self, KlVoice *leader)
{
  KlVoice *heir = NULL;

  if (leader->leader)
    set_leader (self, leader, NULL);
  while (leader->followers) {
    KlVoice *voice = leader->followers->data;

    set_leader (self, voice, voice->sync == KL_SYNC_BLENDED ? heir : NULL);
    heir = heir || voice->sync != KL_SYNC_BLENDED ? heir : voice;
  }
}
