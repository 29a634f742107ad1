/* Keeps a player's voices in the order of their families. */
#include "play/kl-player-private.h"

guint
kl_player_find_family (const KlPlayer *self, guint family)
{
  guint low = 0, high = self->voices->len;

  while (low < high)
    if (kl_player_get_voice (self, (low + high) / 2)->family < family)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

static guint
find_own_family (const KlPlayer *self, const KlVoice *voice)
{
  if (voice->target)
    return kl_plan_find_family (self->instance->plan, voice->target);
  return voice->clip && !voice->is_orphan ? voice->data->family : KL_NO_FAMILY;
}

void
kl_player_add (KlPlayer *self, KlVoice *voice)
{
  if (voice->target)
    kl_plan_add_action (self->instance->plan, voice->target);
  self->instance->has_curves_of_host |= voice->shape != NULL;
  voice->family = find_own_family (self, voice);
  g_ptr_array_insert (
    self->voices, voice->family == KL_NO_FAMILY ? -1 : (int) kl_player_find_family (self, voice->family + 1),
    voice);
  kl_player_note_change (self, voice);
}

static void
release_target (gpointer target, gpointer player)
{
  kl_plan_remove_action (((KlPlayer *) player)->instance->plan, target);
  kl_port_unref (target);
}

static void
discard (KlPlayer *self, KlVoice *voice)
{
  if (voice->change.data)
    g_queue_unlink (&self->changed, &voice->change);
  kl_agenda_set (self->agenda, voice, INFINITY);
  if (voice->target && self->instance->pinned_chunks)
    self->spent = g_slist_prepend (self->spent, voice->target);
  else if (voice->target)
    release_target (voice->target, self);
  kl_voice_free (voice);
  kl_player_note_loss (self);
}

void
kl_player_remove (KlPlayer *self, KlVoice *voice)
{
  guint index = kl_player_find_family (self, voice->family);

  kl_player_pass_on_lead (self, voice);
  while (kl_player_get_voice (self, index) != voice)
    index++;
  g_ptr_array_remove_index (self->voices, index);
  discard (self, voice);
}

GPtrArray *
kl_player_remove_all (KlPlayer *self)
{
  GPtrArray *playbacks = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->voices->len; i++) {
    if (kl_player_get_voice (self, i)->playback)
      g_ptr_array_add (playbacks, kl_voice_detach (kl_player_get_voice (self, i)));
    discard (self, kl_player_get_voice (self, i));
  }
  g_ptr_array_set_size (self->voices, 0);
  return playbacks;
}

static int
compare_voices (gconstpointer a, gconstpointer b)
{
  const KlVoice *x = *(const KlVoice *const *) a, *y = *(const KlVoice *const *) b;

  return (x->family != y->family ? x->family < y->family : x->started < y->started) ? -1 : 1;
}

void
kl_player_regroup (KlPlayer *self)
{
  for (guint i = 0; i < self->voices->len; i++)
    kl_player_get_voice (self, i)->family = find_own_family (self, kl_player_get_voice (self, i));
  g_ptr_array_sort (self->voices, compare_voices);
}

void
kl_player_sweep (KlPlayer *self)
{
  g_slist_foreach (self->spent, release_target, self);
  g_clear_slist (&self->spent, NULL);
  if (self->voices->len <= 2 * self->n_swept)
    return;
  for (guint i = self->voices->len; i-- > 0;) {
    KlVoice *voice = kl_player_get_voice (self, i);

    if (!voice->playback && voice->target && voice->target->is_lost)
      kl_player_remove (self, voice);
  }
  self->n_swept = self->voices->len;
}
