/* What an instance's mixers are given: what its player plays, and channels' own displays. */
#include "eval/kl-instance-private.h"

void
kl_instance_set_player (KlInstance *self, gpointer player, KlReviewFunc review)
{
  self->player = player;
  self->review_player = review;
  self->has_stale_mix = self->has_driven_mix = self->is_playing = FALSE;
}

static KlMix *
change_mix (KlInstance *self)
{
  KlMix *mix;

  if (kl_instance_make_current (self))
    kl_store_note_clock (&self->store, KL_CLOCK_MIX);
  mix = kl_store_get_clock (&self->store, KL_CLOCK_MIX);
  mix->serial++;
  return mix;
}

void
kl_instance_set_playing (KlInstance *self, const KlPlaying *playing, const guint *starts, guint n_families)
{
  KlMix *mix = change_mix (self);

  mix->playing = playing;
  mix->starts = starts;
  mix->n_families = n_families;
}

static void
clear_channel_display (gpointer display)
{
  g_object_unref (((KlChannelDisplay *) display)->track);
}

void
kl_instance_set_channel_display (KlInstance *self, KlTrack *channel, const KlDisplay *display)
{
  KlMix *mix = change_mix (self);

  if (!self->channel_displays)
    g_array_set_clear_func (self->channel_displays = g_array_new (FALSE, FALSE, sizeof (KlChannelDisplay)),
                            clear_channel_display);
  for (guint i = self->channel_displays->len; i-- > 0;)
    if (g_array_index (self->channel_displays, KlChannelDisplay, i).track == channel)
      g_array_remove_index_fast (self->channel_displays, i);
  if (display)
    g_array_append_vals (self->channel_displays,
                         &(KlChannelDisplay){ g_object_ref (channel), channel->number, *display }, 1);
  mix->displays = (const KlChannelDisplay *) self->channel_displays->data;
  mix->n_displays = self->channel_displays->len;
}

void
kl_instance_wake_host (KlInstance *self)
{
  KlModel *model = self->view.model;

  if (!self->is_live || self->pinned_chunks || !model->touched)
    return;
  kl_model_begin (model);
  kl_model_touch (model, NULL);
  kl_model_end (model);
}
