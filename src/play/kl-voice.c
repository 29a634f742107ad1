#include "play/kl-player-private.h"

KlVoice *
kl_voice_new (KlClip *clip)
{
  KlVoice *self = g_aligned_alloc (1, sizeof *self, KL_CACHE_LINE);

  *self = (KlVoice){ .course = { .repeat = 1, .pace = 1 },
                     .driven_weight = 1,
                     .clip = clip ? g_object_ref (clip) : NULL,
                     .shaped = { NAN },
                     .speed = 1,
                     .range = { 0, INFINITY } };
  return self;
}

/* A voice with the same settings, that has not started. */
static KlVoice *
copy_settings (const KlVoice *self)
{
  KlVoice *copy = kl_voice_new (self->clip);

  copy->course.repeat = self->course.repeat;
  copy->layer = self->layer;
  copy->is_additive = self->is_additive;
  copy->mask = self->mask ? kl_mask_copy (self->mask) : NULL;
  copy->easing = self->easing;
  copy->shape = self->shape ? g_atomic_rc_box_acquire (self->shape) : NULL;
  if (!self->clip)
    copy->data = kl_clip_data_ref (self->data);
  copy->speed = self->speed;
  copy->sync = self->sync;
  memcpy (copy->range, self->range, sizeof copy->range);
  kl_course_set_speed (&copy->course, 0, copy->speed);
  for (guint i = 0; i < G_N_ELEMENTS (self->drivers); i++) {
    copy->drivers[i] = self->drivers[i];
    copy->drivers[i].request = NULL;
    if (copy->drivers[i].port)
      kl_port_ref (copy->drivers[i].port);
  }
  return copy;
}

KlPlayback *
kl_voice_detach (KlVoice *self)
{
  KlPlayback *playback = g_steal_pointer (&self->playback);

  self->former_playback = playback;
  playback->voice = copy_settings (self);
  playback->player = NULL;
  return playback;
}

static void
clear_shape (gpointer data)
{
  const KlShape *shape = data;

  if (shape->destroy)
    shape->destroy (shape->data);
}

void
kl_shape_unref (KlShape *self)
{
  g_atomic_rc_box_release_full (self, clear_shape);
}

void
kl_voice_free (KlVoice *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->drivers); i++) {
    g_clear_object (&self->drivers[i].request);
    g_clear_pointer (&self->drivers[i].port, kl_port_unref);
  }
  g_clear_pointer (&self->data, kl_clip_data_unref);
  g_clear_pointer (&self->mask, kl_mask_free);
  g_clear_pointer (&self->shape, kl_shape_unref);
  g_clear_pointer (&self->cues, g_array_unref);
  g_clear_pointer (&self->markers, g_array_unref);
  g_clear_object (&self->clip);
  g_slist_free (self->followers);
  g_free (self->shares);
  g_aligned_free (self);
}

double
kl_voice_find_share (const KlVoice *self, gconstpointer target)
{
  return kl_playing_get_weight (&(KlPlaying){ self->data, self->shares, .weight = 1 },
                                kl_clip_data_find (self->data, target));
}

/* A pose that was left keeps the shares that it had, port by port. */
static float *
find_shares (const KlVoice *self, const KlClipData *data)
{
  float *shares =
    self->left_rank > 0 ? g_new (float, data->n_channels + 1) : kl_mask_resolve (self->mask, data);

  for (guint i = 0; self->left_rank > 0 && i < data->n_channels; i++)
    shares[i] = (float) kl_voice_find_share (self, data->channels[i].target);
  return shares;
}

static GArray *
list_markers (const KlVoice *self, const KlClipData *data)
{
  if (self->cues)
    return kl_markers_add (data->markers, NULL, (const double *) self->cues->data, self->cues->len);
  return data->markers ? g_array_ref (data->markers) : NULL;
}

void
kl_voice_refresh (KlVoice *self, KlPlayer *player)
{
  const gboolean may_look =
    self->clip && self->clip->node.model && !(player && player->instance->pinned_chunks);
  const KlClipData *data = may_look ? kl_clip_get_data (self->clip) : self->data;
  g_autoptr (GArray) last_markers G_GNUC_UNUSED = NULL;
  float *shares;

  if (!data)
    return;
  shares = find_shares (self, data);
  g_free (self->shares);
  self->shares = shares;
  last_markers = self->markers;
  self->markers = list_markers (self, data);

  kl_course_set_range (&self->course, player ? player->time : 0, data->duration, self->markers, self->range);
  kl_data_store (&kl_clip_data_type, &self->data, &data);
  self->serial = player ? ++player->n_serials : 0;
}

void
kl_voice_fade (KlVoice *self, double now, double weight, double seconds)
{
  self->weight = (KlRamp){ kl_weight_tidy (weight), seconds > 0 ? now + seconds : -INFINITY,
                           kl_ramp_get (&self->weight, now), now };
}

gboolean
kl_voice_connect_driver (KlVoice *self, KlPlayer *player, guint which, GError **error)
{
  KlDriver *driver = &self->drivers[which];

  g_clear_object (&driver->request);
  if (!driver->port)
    return TRUE;
  driver->request = kl_request_new (player->instance);
  player->instance->has_driven_mix = TRUE;
  if (kl_request_add (driver->request, driver->port->node, kl_port_get_name (driver->port), error))
    return TRUE;
  g_clear_object (&driver->request);
  return FALSE;
}
