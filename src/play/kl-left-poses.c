/* A voice that ends with no fade stays, below all others, on the ports that nothing else was driving. */
#include "play/kl-player-private.h"

/* Poses of less than full weight hide nothing, and could pile up without end. */
#define MOST_LEFT_POSES 64

/* Beyond this, those that are covered go without waiting for time to pass. */
#define MOST_LEFT_AT_ONCE 8

static gconstpointer
get_target (const KlVoice *voice, guint index)
{
  return g_array_index (voice->data->channels, KlChannel, index).target;
}

static gboolean
was_driven (const KlPlayer *self, const KlVoice *left, gconstpointer target)
{
  KL_FOR_EACH_OF_FAMILY (other, self, left->family) {
    if (other->left_rank == 0 && other->started < left->ended && !other->is_additive &&
        kl_voice_get_weight (other, self->time) > 0 && kl_voice_find_share (other, target) > 0)
      return TRUE;
  }
  return FALSE;
}

static void
find_free_ports (KlPlayer *self, KlVoice *left)
{
  g_autofree float *masked = kl_mask_resolve (left->mask, left->data);

  left->shares = g_renew (float, left->shares, left->data->channels->len + 1);
  for (guint i = 0; i < left->data->channels->len; i++)
    left->shares[i] = was_driven (self, left, get_target (left, i)) ? 0 : masked ? masked[i] : 1;
  left->serial = ++self->n_serials;

  /* An action is mixed faster with no shares. */
  if (left->data->tween && left->shares[0] == 1)
    g_clear_pointer (&left->shares, g_free);
}

static gboolean
has_just_left (const KlPlayer *self, const KlVoice *voice)
{
  return voice->left_rank > 0 && fabs (voice->left_at - self->time) <= kl_time_slack (self->time);
}

/* Voices that played together and end at one moment leave the pose that they had together. */
void
kl_player_leave_pose (KlPlayer *self, KlVoice *voice)
{
  double highest = 0, shared = 0;
  guint n_at_once = 0;

  KL_FOR_EACH_OF_FAMILY (other, self, voice->family) {
    highest = fmax (highest, other->left_rank);
    if (has_just_left (self, other) && voice->started < other->ended)
      shared = fmax (shared, other->left_rank);
  }
  kl_voice_fade (voice, self->time, kl_ramp_get (&voice->weight, self->time), 0);
  voice->left_rank = shared > 0 ? shared : highest + 1;
  voice->left_at = self->time;
  voice->ended = ++self->n_moments;
  voice->course.lap = kl_course_find_progress (&voice->course, self->time).lap;
  kl_course_set_speed (&voice->course, self->time, 0);
  kl_player_pass_on_lead (self, voice);
  KL_FOR_EACH_OF_FAMILY (other, self, voice->family)
    if (has_just_left (self, other)) {
      find_free_ports (self, other);
      n_at_once++;
    }
  if (n_at_once > MOST_LEFT_AT_ONCE)
    kl_player_drop_covered_poses (self, voice->family);
}

/* A higher layer only lies over a pose for a while, and does not take over from it. */
static gboolean
is_covered (const KlPlayer *self, const KlVoice *left, gconstpointer target)
{
  double playing = 0;

  KL_FOR_EACH_OF_FAMILY (other, self, left->family) {
    const double weight =
      other->is_additive ? 0 : kl_voice_get_weight (other, self->time) * kl_voice_find_share (other, target);

    if (other->left_rank > left->left_rank && weight >= KL_FULL_WEIGHT)
      return TRUE;
    playing += other->left_rank == 0 && other->layer == left->layer ? weight : 0;
  }
  return playing >= KL_FULL_WEIGHT;
}

/* Returns whether any of it still shows. */
static gboolean
uncover (KlPlayer *self, KlVoice *left)
{
  gboolean shows = FALSE;

  if (!left->shares)
    shows = !is_covered (self, left, left->target);
  for (guint i = 0; left->shares && i < left->data->channels->len; i++) {
    if (left->shares[i] > 0 && is_covered (self, left, get_target (left, i))) {
      left->shares[i] = 0;
      left->serial = ++self->n_serials;
      kl_player_note_loss (self);
    }
    shows |= left->shares[i] > 0;
  }
  return shows && kl_voice_get_weight (left, self->time) > 0;
}

void
kl_player_drop_covered_poses (KlPlayer *self, guint family)
{
  const guint first = kl_player_find_family (self, family);
  guint n_left = 0;

  for (guint i = family == KL_NO_FAMILY ? 0 : kl_player_find_family (self, family + 1); i-- > first;) {
    KlVoice *voice = kl_player_get_voice (self, i);

    if (voice->left_rank > 0 && (!uncover (self, voice) || ++n_left > MOST_LEFT_POSES))
      kl_player_remove (self, voice);
  }
}
