/* A voice that ends with no fade stays, below all others, on the ports that nothing else was driving. */
#include "play/kl-player-private.h"

/* Poses of less than full weight hide nothing, and could pile up on a port without end. */
#define MOST_POSES_ON_A_PORT 64

/* Beyond this, those that are covered go without waiting for time to pass. */
#define MOST_LEFT_AT_ONCE 8

typedef struct Claim Claim;

/* A voice that is not additive has this weight on a port. */
struct Claim {
  const KlVoice *voice;
  double weight;
  const Claim *next;
};

typedef struct {
  GHashTable *by_target;
  Claim *all;
} Claims;

static void
clear_claims (Claims *self)
{
  g_hash_table_unref (self->by_target);
  g_free (self->all);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Claims, clear_claims)

static const KlChannel *
get_channel (const KlVoice *voice, guint index)
{
  return &voice->data->channels[index];
}

static Claims
list_claims (const KlPlayer *self, guint family)
{
  Claims claims = { g_hash_table_new (NULL, NULL) };
  gsize n = 0;
  Claim *claim;

  KL_FOR_EACH_OF_FAMILY (voice, self, family)
    n += voice->data->n_channels;
  claim = claims.all = g_new (Claim, n);
  KL_FOR_EACH_OF_FAMILY (voice, self, family)
    for (guint i = 0; !voice->is_additive && i < voice->data->n_channels; i++) {
      gconstpointer target = get_channel (voice, i)->target;

      *claim =
        (Claim){ voice, kl_voice_get_weight (voice, self->time) * (voice->shares ? voice->shares[i] : 1),
                 g_hash_table_lookup (claims.by_target, target) };
      if (claim->weight > 0)
        g_hash_table_insert (claims.by_target, (gpointer) target, claim++);
    }
  return claims;
}

static const Claim *
find_claims (const Claims *claims, const KlChannel *channel)
{
  return g_hash_table_lookup (claims->by_target, channel->target);
}

static gboolean
was_driven (const Claim *claim, const KlVoice *left)
{
  while (claim && !(claim->voice->left_rank == 0 && claim->voice->started < left->ended))
    claim = claim->next;
  return claim != NULL;
}

/* Additive poses add up, so only those that have come back to where they began can be forgotten. */
static gboolean
adds_nothing (const KlVoice *left, const KlChannel *channel)
{
  g_auto (KlValue) first = { 0 }, last = { 0 };

  if (!left->is_additive || !left->clip)
    return FALSE;
  first.type = last.type = channel->stored.keys->type;
  kl_channel_sample (channel, KL_DISPLAY_FULL, left->course.first, first.data);
  kl_channel_sample (channel, KL_DISPLAY_FULL, kl_course_find_clip_time (&left->course, left->left_at),
                     last.data);
  return kl_data_equal (first.type, first.data, last.data);
}

static void
find_free_ports (KlPlayer *self, const Claims *claims, KlVoice *left)
{
  g_autofree float *masked = kl_mask_resolve (left->mask, left->data);

  left->shares = g_renew (float, left->shares, left->data->n_channels + 1);
  for (guint i = 0; i < left->data->n_channels; i++) {
    const KlChannel *channel = get_channel (left, i);

    left->shares[i] = was_driven (find_claims (claims, channel), left) || adds_nothing (left, channel) ? 0
                      : masked ? masked[i]
                               : 1;
  }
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

/* Gives how many poses of other ranks than that of @latest have been left at this moment. */
static guint
share_out_ports (KlPlayer *self, const KlVoice *latest)
{
  g_auto (Claims) claims = list_claims (self, latest->family);
  guint n_others = 0;

  KL_FOR_EACH_OF_FAMILY (voice, self, latest->family)
    if (has_just_left (self, voice)) {
      find_free_ports (self, &claims, voice);
      n_others += voice->left_rank != latest->left_rank;
    }
  return n_others;
}

/* Voices that played together and end at one moment leave the pose that they had together. */
void
kl_player_leave_pose (KlPlayer *self, KlVoice *voice)
{
  double highest = 0, shared = 0;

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
  if (share_out_ports (self, voice) > MOST_LEFT_AT_ONCE)
    kl_player_drop_covered_poses (self, voice->family);
}

/* A higher layer only lies over a pose for a while, and does not take over from it. */
static gboolean
is_covered (const Claim *claim, const KlVoice *left)
{
  double playing = 0;
  guint n_later = 0;

  for (; claim; claim = claim->next) {
    if (claim->voice->left_rank > left->left_rank &&
        (claim->weight >= KL_FULL_WEIGHT || ++n_later >= MOST_POSES_ON_A_PORT))
      return TRUE;
    playing += claim->voice->left_rank == 0 && claim->voice->layer == left->layer ? claim->weight : 0;
  }
  return playing >= KL_FULL_WEIGHT;
}

/* Returns whether any of it still shows. */
static gboolean
uncover (KlPlayer *self, const Claims *claims, KlVoice *left)
{
  gboolean shows = FALSE;

  if (!left->shares)
    shows = !is_covered (find_claims (claims, get_channel (left, 0)), left);
  for (guint i = 0; left->shares && i < left->data->n_channels; i++) {
    if (left->shares[i] > 0 && is_covered (find_claims (claims, get_channel (left, i)), left)) {
      left->shares[i] = 0;
      left->serial = ++self->n_serials;
      kl_player_note_loss (self);
    }
    shows |= left->shares[i] > 0;
  }
  return shows && kl_voice_get_weight (left, self->time) > 0;
}

static void
drop_covered (KlPlayer *self, guint family)
{
  g_auto (Claims) claims = list_claims (self, family);
  g_autoptr (GSList) hidden = NULL;

  KL_FOR_EACH_OF_FAMILY (voice, self, family)
    if (voice->left_rank > 0 && !uncover (self, &claims, voice))
      hidden = g_slist_prepend (hidden, voice);
  for (const GSList *link = hidden; link; link = link->next)
    kl_player_remove (self, link->data);
}

void
kl_player_drop_covered_poses (KlPlayer *self, guint family)
{
  if (family == KL_NO_FAMILY)
    return;
  KL_FOR_EACH_OF_FAMILY (voice, self, family)
    if (voice->left_rank > 0) {
      drop_covered (self, family);
      return;
    }
}
