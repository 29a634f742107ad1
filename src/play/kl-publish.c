/* What a player and its instance tell each other, just before a read. */
#include "play/kl-player-private.h"

#include <stdlib.h>

/* Voices lie far apart, and each has this many bytes that every frame reads. */
#define PREFETCHED_AHEAD 8
#define HOT_SIZE offsetof (KlVoice, course.mark)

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

/* Replaces @playing, and returns whether that has changed it. */
static inline gboolean
describe (KlPlayer *self, KlVoice *voice, double weight, KlPlaying *playing)
{
  const double layer = voice->left_rank * 0x1p32 + voice->layer;
  double time = kl_course_find_clip_time (&voice->course, self->time);
  gboolean has_changed;

  if (voice->tween) {
    const double progress = voice->duration > 0 ? time / voice->duration : 1;

    time = voice->shape                      ? apply_shape (voice, progress)
           : voice->easing == KL_EASING_NONE ? progress
                                             : kl_easing_apply (voice->easing, progress);
    playing->tween = voice->tween;
  } else if (G_UNLIKELY (self->root.ports[0]) && !voice->is_additive) {
    kl_root_pin (&self->root, voice, time);
    playing->pins = &voice->pins;
  } else {
    playing->pins = NULL;
  }
  has_changed = playing->time != time || playing->weight != weight || playing->serial != voice->serial ||
                playing->layer != layer || playing->is_additive != voice->is_additive;
  playing->clip = voice->data;
  playing->shares = voice->shares;
  playing->time = time;
  playing->origin = voice->tween ? 0 : voice->course.first;
  playing->weight = weight;
  playing->layer = layer;
  playing->serial = voice->serial;
  playing->is_tween = voice->tween != NULL;
  playing->is_left = voice->left_rank > 0;
  playing->is_additive = voice->is_additive;
  return has_changed;
}

/* Gives how many voices have a family. Both lists share one block. */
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
    self->playing = g_malloc0 (self->capacity * sizeof (KlPlaying) + self->n_starts * sizeof (guint));
    self->starts = (guint *) (self->playing + self->capacity);
  }
  return n;
}

static void
sort_families (KlPlayer *self)
{
  for (guint family = 0; family < self->n_families; family++)
    if (self->starts[family + 1] - self->starts[family] > 1)
      qsort (self->playing + self->starts[family], self->starts[family + 1] - self->starts[family],
             sizeof *self->playing, kl_playing_compare);
}

void
kl_player_publish (KlPlayer *self)
{
  gboolean has_changed, is_in_order = TRUE, moves = FALSE;
  const guint n_voices = make_room (self, &has_changed);
  KlVoice *const *voices = (KlVoice *const *) self->voices->pdata;
  guint n = 0, n_families = 0;

  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *voice = voices[i];
    const double weight = kl_voice_get_weight (voice, self->time);

    for (gsize at = 0; i + PREFETCHED_AHEAD < n_voices && at < HOT_SIZE; at += KL_CACHE_LINE)
      __builtin_prefetch ((const guint8 *) voices[i + PREFETCHED_AHEAD] + at);
    moves |= (voice->course.pace > 0 && (voice->course.length > 0 || voice->course.repeat > 0)) ||
             voice->weight.end > -INFINITY;
    if (weight == 0 || i >= n_voices)
      continue;
    has_changed |= describe (self, voice, weight, &self->playing[n]);
    if (n_families > voice->family)
      is_in_order = is_in_order && kl_playing_compare (&self->playing[n - 1], &self->playing[n]) <= 0;
    while (n_families <= voice->family)
      self->starts[n_families++] = n;
    n++;
  }
  has_changed |= n != self->n_playing || n_families != self->n_families;
  self->starts[n_families] = self->n_playing = n;
  self->n_families = n_families;
  if (!is_in_order)
    sort_families (self);
  self->instance->has_stale_mix = FALSE;
  self->instance->is_playing = moves;
  if (has_changed)
    kl_instance_set_playing (self->instance, self->playing, self->starts, n_families);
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
    kl_player_publish (self);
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
