/* What a player and its instance tell each other, just before a read. */
#include "play/kl-player-private.h"

#include <stdlib.h>

static inline KlPlaying
describe (KlPlayer *self, KlVoice *voice, double weight)
{
  const double clip_time = kl_course_find_clip_time (&voice->course, self->time);
  const gboolean is_pinned = G_UNLIKELY (self->root.ports[0]) && !voice->is_additive;

  if (is_pinned)
    kl_root_pin (&self->root, voice, clip_time);
  return (KlPlaying){
    .clip = voice->data,
    .shares = voice->shares,
    .pins = is_pinned ? &voice->pins : NULL,
    .time = clip_time,
    .origin = voice->course.first,
    .weight = weight,
    .layer = voice->left_rank * 0x1p32 + voice->layer,
    .serial = voice->serial,
    .is_left = voice->left_rank > 0,
    .is_additive = voice->is_additive != FALSE,
  };
}

void
kl_player_publish (KlPlayer *self)
{
  KlInstance *instance = self->instance;
  gboolean has_changed = FALSE, is_in_order = TRUE, moves = FALSE;
  guint n = 0;

  if (G_UNLIKELY (self->capacity < self->voices->len)) {
    self->playing =
      g_renew (KlPlaying, self->playing, self->capacity = self->voices->len + self->voices->len / 2);
    has_changed = TRUE;
  }
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);
    const double weight = kl_voice_get_weight (voice, self->time);
    KlPlaying playing;

    moves |= (voice->course.pace > 0 && voice->course.length > 0) || voice->weight.end > self->time;
    if (weight == 0 || voice->is_orphan)
      continue;
    playing = describe (self, voice, weight);
    has_changed = has_changed || n >= self->n_playing ||
                  memcmp ((gconstpointer) &playing, (gconstpointer) &self->playing[n], sizeof playing) != 0;
    is_in_order = is_in_order && (n == 0 || kl_playing_compare (&self->playing[n - 1], &playing) <= 0);
    self->playing[n++] = playing;
  }
  has_changed |= n != self->n_playing;
  self->n_playing = n;
  if (!is_in_order)
    qsort (self->playing, n, sizeof *self->playing, kl_playing_compare);
  instance->has_stale_mix = FALSE;
  instance->is_playing = moves;
  if (has_changed)
    kl_instance_set_playing (instance, n > 0 ? self->playing : NULL, n);
}

static void
take_up_clips (KlPlayer *self)
{
  self->instance->clip_revision = self->instance->plan->clip_revision;
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);

    voice->is_orphan = !voice->clip->node.model;
    if (!voice->is_orphan && voice->data != kl_clip_get_data (voice->clip))
      kl_voice_refresh (voice, self);
  }
  kl_player_set_paces (self);
  self->due = NAN;
}

/* One that cannot be computed gives NaN. */
static double
read_driver (const KlDriver *driver)
{
  double number = NAN;

  if (!driver->request || !kl_request_update (driver->request, NULL))
    return NAN;
  kl_data_to_numbers (kl_port_get_type (driver->port), kl_request_get_data (driver->request)[0], &number);
  if (driver->has_tent && isfinite (number)) {
    const double side = driver->tent[number < driver->tent[1] ? 0 : 2];

    return isinf (side) ? 1 : (side - number) / (side - driver->tent[1]);
  }
  return number;
}

/* Returns whether anything has changed. */
static gboolean
follow_drivers (KlPlayer *self, KlVoice *voice)
{
  const double weight = read_driver (&voice->drivers[KL_DRIVES_WEIGHT]), old_weight = voice->driven_weight;
  const KlCourse *course = &voice->course;
  double time = read_driver (&voice->drivers[KL_DRIVES_TIME]),
         old_time = kl_course_find_clip_time (course, self->time);

  if (!isnan (weight))
    voice->driven_weight = kl_weight_tidy (weight);
  if (isfinite (time) && voice->left_rank == 0) {
    if (course->repeat != 1 && course->length > 0)
      time -= course->length * floor ((time - course->first) / course->length);
    kl_course_seek (&voice->course, self->time, time);
    kl_player_align_followers (self, voice);
  }
  return voice->driven_weight != old_weight || kl_course_find_clip_time (course, self->time) != old_time;
}

static void
read_drivers (KlPlayer *self)
{
  KlInstance *instance = self->instance;
  gboolean has_changed = FALSE;

  instance->has_driven_mix = FALSE;
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);

    if (voice->left_rank == 0 &&
        (voice->drivers[KL_DRIVES_WEIGHT].request || voice->drivers[KL_DRIVES_TIME].request)) {
      has_changed |= follow_drivers (self, voice);
      instance->has_driven_mix = TRUE;
    }
  }
  if (has_changed) {
    kl_player_set_paces (self);
    self->due = NAN;
    kl_player_publish (self);
  }
  self->driven_epoch = instance->store.epoch;
}

void
kl_player_review (gpointer player)
{
  KlPlayer *self = player;
  KlInstance *instance = self->instance;
  const gboolean has_old_clips = kl_instance_has_old_clips (instance);

  if (self->is_reviewing || (!instance->pinned_chunks && instance->view.model->is_computing))
    return;
  self->is_reviewing = TRUE;
  if (G_UNLIKELY (has_old_clips))
    take_up_clips (self);
  if (instance->has_stale_mix || has_old_clips)
    kl_player_publish (self);
  if (G_UNLIKELY (instance->has_driven_mix) &&
      (self->driven_epoch != instance->store.epoch || kl_instance_is_behind (instance)))
    read_drivers (self);
  self->is_reviewing = FALSE;
}
