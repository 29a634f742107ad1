/* What a player and its instance tell each other, just before a read. */
#include "play/kl-player-private.h"

#include <stdlib.h>

/* Voices lie far apart. */
#define PREFETCHED_AHEAD 16

static double
apply_shape (KlVoice *voice, double progress)
{
  if (progress != voice->shaped[0]) {
    const double amount = voice->shape->func (progress, voice->shape->data);

    voice->shaped[0] = progress;
    voice->shaped[1] = isfinite (amount) ? amount : progress;
  }
  return voice->shaped[1];
}

static inline double
take_up_lap (KlMover *mover, double now)
{
  mover->lap = kl_course_get_lap (&mover->voice->course);
  return kl_course_find_clip_time (&mover->voice->course, now);
}

static inline double
find_time (KlMover *mover, double now, gboolean knows_lap)
{
  double phase;
  const double time = knows_lap && G_LIKELY (kl_lap_find_phase (&mover->lap, now, &phase))
                        ? kl_lap_time_of (&mover->lap, phase)
                        : take_up_lap (mover, now);
  double progress;

  if (mover->duration < 0)
    return time;
  progress = mover->duration > 0 ? time / mover->duration : 1;
  if (G_UNLIKELY (mover->has_shape))
    return apply_shape (mover->voice, progress);
  return mover->easing <= KL_EASING_LINEAR ? progress : kl_easing_apply (mover->easing, progress);
}

/* Replaces the next KlPlaying, and returns whether that has changed it. */
static inline gboolean
describe (KlPlayer *self, KlVoice *voice, double weight, guint index)
{
  const KlTween *tween = voice->data->tween;
  KlMover mover = {
    .voice = voice, tween ? voice->data->duration : -1, index, voice->easing, voice->shape != NULL
  };
  const double layer = voice->left_rank * 0x1p32 + voice->layer, time = find_time (&mover, self->time, FALSE);
  KlPlaying *playing = &self->playing[index];
  const gboolean has_changed = playing->time != time || playing->weight != weight ||
                               playing->serial != voice->serial || playing->layer != layer ||
                               playing->is_additive != voice->is_additive;

  *playing = (KlPlaying){
    voice->data,
    voice->shares,
    .tween = tween && kl_tween_is_small (tween) ? memcpy (self->tweens[index], tween, KL_SMALL_TWEEN) : tween,
    .time = time,
    .origin = tween ? 0 : voice->course.first,
    .weight = weight,
    .layer = layer,
    .serial = voice->serial,
    .is_tween = tween != NULL,
    .is_left = voice->left_rank > 0,
    .is_additive = voice->is_additive,
  };
  if (G_UNLIKELY (self->root.ports[0]) && !tween && !voice->is_additive) {
    kl_root_pin (&self->root, voice, time);
    playing->pins = &voice->pins;
  }
  self->movers[self->n_movers] = mover;
  self->n_movers += voice->course.pace > 0;
  return has_changed;
}

/* Gives how many voices have a family. The lists share one block. */
static guint
make_room (KlPlayer *self, gboolean *has_moved)
{
  guint n = self->voices->len, n_starts;

  if (n > 0 && kl_player_get_voice (self, n - 1)->family == KL_NO_FAMILY)
    n = kl_player_find_family (self, KL_NO_FAMILY);
  n_starts = n > 0 ? kl_player_get_voice (self, n - 1)->family + 2 : 1;
  *has_moved = self->capacity < n || self->n_starts < n_starts;
  if (*has_moved) {
    self->capacity = n + n / 4;
    self->n_starts = n_starts + n_starts / 4;
    g_free (self->playing);
    self->playing = g_malloc0 (self->capacity * (sizeof (KlPlaying) + sizeof (KlMover) + KL_SMALL_TWEEN) +
                               self->n_starts * sizeof (guint));
    self->movers = (KlMover *) (self->playing + self->capacity);
    self->tweens = (gpointer) (self->movers + self->capacity);
    self->starts = (guint *) (self->tweens + self->capacity);
  }
  return n;
}

/* Puts the last of a family, which starts at @first, in its place. The family's movers follow. */
static void
put_in_order (KlPlayer *self, guint first, guint last)
{
  const KlPlaying playing = self->playing[last];
  guint place = last;

  for (; place > first && kl_playing_compare (&self->playing[place - 1], &playing) > 0; place--)
    self->playing[place] = self->playing[place - 1];
  self->playing[place] = playing;
  for (KlMover *mover = self->movers + self->n_movers;
       place < last && mover > self->movers && mover[-1].index >= first; mover--)
    mover[-1].index = mover[-1].index == last ? place : mover[-1].index + (mover[-1].index >= place);
}

static void
publish_all (KlPlayer *self)
{
  gboolean has_changed, moves = FALSE, fades = FALSE;
  const guint n_voices = make_room (self, &has_changed);
  KlVoice *const *voices = (KlVoice *const *) self->voices->pdata;
  guint n = 0, n_families = 0;

  self->n_movers = 0;
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = voices[i];
    const double weight = kl_voice_get_weight (voice, self->time);

    for (gsize at = 0; i + PREFETCHED_AHEAD < n_voices && at < offsetof (KlVoice, playback);
         at += KL_CACHE_LINE)
      __builtin_prefetch ((const guint8 *) voices[i + PREFETCHED_AHEAD] + at);
    moves |= voice->course.pace > 0 && (voice->course.length > 0 || voice->course.repeat > 0);
    fades |= voice->weight.end > -INFINITY;
    if (weight == 0 || i >= n_voices)
      continue;
    has_changed |= describe (self, voice, weight, n);
    if (n_families > voice->family && kl_playing_compare (&self->playing[n - 1], &self->playing[n]) > 0)
      put_in_order (self, self->starts[voice->family], n);
    while (n_families <= voice->family)
      self->starts[n_families++] = n;
    n++;
  }
  has_changed |= n != self->n_playing || n_families != self->n_families;
  self->starts[n_families] = self->n_playing = n;
  self->n_families = n_families;
  self->is_steady = !fades && !self->root.ports[0];
  self->instance->is_playing = moves || fades;
  if (has_changed)
    kl_instance_set_playing (self->instance, self->playing, self->starts, n_families);
}

static void
publish_times (KlPlayer *self)
{
  const KlMover *const end = self->movers + self->n_movers;
  KlPlaying *playing = self->playing;
  const double now = self->time;
  const gboolean knows_laps = !self->has_jumped;

  self->has_jumped = FALSE;
  for (KlMover *mover = self->movers; mover < end; mover++)
    playing[mover->index].time = find_time (mover, now, knows_laps);
  if (self->n_movers > 0)
    kl_instance_set_playing (self->instance, playing, self->starts, self->n_families);
}

static void
publish (KlPlayer *self)
{
  self->instance->has_stale_mix = FALSE;
  (self->is_steady ? publish_times : publish_all) (self);
}

static void
take_up_clips (KlPlayer *self)
{
  self->instance->clip_revision = self->instance->plan->clip_revision;
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);

    voice->is_orphan = voice->clip && !voice->clip->node.model;
    voice->serial = ++self->n_serials;
    if (voice->clip && !voice->is_orphan && voice->data != kl_clip_get_data (voice->clip))
      kl_voice_refresh (voice, self);
    if (voice->clip)
      kl_player_set_paces (self, voice);
  }
  kl_player_regroup (self);
  self->is_steady = FALSE;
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

static void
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
  if (voice->driven_weight != old_weight || kl_course_find_clip_time (course, self->time) != old_time)
    kl_player_set_paces (self, voice);
}

static void
read_drivers (KlPlayer *self)
{
  KlInstance *instance = self->instance;

  instance->has_driven_mix = FALSE;
  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = kl_player_get_voice (self, i);

    if (voice->left_rank == 0 &&
        (voice->drivers[KL_DRIVES_WEIGHT].request || voice->drivers[KL_DRIVES_TIME].request)) {
      follow_drivers (self, voice);
      instance->has_driven_mix = TRUE;
    }
  }
  if (instance->has_stale_mix)
    publish (self);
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
    publish (self);
  if (G_UNLIKELY (instance->has_driven_mix) &&
      (self->driven_epoch != instance->store.epoch || kl_instance_is_behind (instance)))
    read_drivers (self);
  self->is_reviewing = FALSE;
}
