/* A player mixes voices. A voice belongs to a playback until that is stopped or finishes. It may then
 * go on alone while it fades out, or stay as the pose that was left. */
#pragma once

#include "eval/kl-instance-private.h"
#include "model/kl-clip-private.h"
#include "play/kl-course-private.h"
#include "play/kl-player.h"

typedef enum {
  KL_EVENT_STARTED,
  KL_EVENT_LOOPED,
  KL_EVENT_MARKER,
  KL_EVENT_FINISHED,
  KL_EVENT_STOPPED,
  KL_N_EVENTS
} KlEvent;

typedef struct {
  double from, to, start, end;
} KlRamp;

/* A port that gives a number. A weight may go through a tent: 1 at its peak, and 0 at its sides. */
typedef struct {
  KlPort *port;
  KlRequest *request; /* while it is played */
  gboolean has_tent;
  double tent[3];
} KlDriver;

enum { KL_DRIVES_WEIGHT, KL_DRIVES_TIME };

typedef struct KlVoice KlVoice;

struct KlVoice {
  KlCourse course;
  KlRamp weight;
  double driven_weight;
  const KlClipData *data;
  float *shares;
  int layer;
  gboolean is_additive;
  guint32 serial;   /* of its data and its shares */
  double left_rank; /* 0 unless it is a pose that was left; later ones have higher ranks */

  KlPlayback *playback; /* a reference, or NULL */
  KlClip *clip;
  KlMask *mask;
  double speed, range[2];
  gboolean is_paused, has_sought;
  gboolean is_orphan;   /* Its clip has been removed. */
  gboolean is_skipping; /* Its course has been taken past the player's time. */
  KlDriver drivers[2];
  KlVoice *leader;
  KlSync sync;
  guint64 started, ended; /* by the player's count of such moments */
  double left_at;
  KlPins pins;
};

struct _KlPlayback {
  GObject parent_instance;
  KlVoice *voice; /* its own until it plays, and then its player's */
  KlPlayer *player;
  double weight, fade_out;
  KlPlayback *leader; /* weak */
};

/* A move that keeps shapes. */
typedef struct {
  double position[3], rotation[4];
} KlRigid;

typedef struct {
  KlPort *ports[2]; /* the root's position and rotation, or NULL if there is no root */
  KlRootMotion parts;
  double up[3];
  KlRigid motion;
} KlRoot;

struct _KlPlayer {
  GObject parent_instance;
  KlInstance *instance;
  GPtrArray *voices;
  double time, lost_time; /* The second is what rounding has taken from the first. */
  double due;             /* when something next happens; NaN if that has to be found again */
  KlPlaying *playing;
  guint n_playing, capacity;
  gboolean is_advancing, is_reviewing, has_followers, has_left_poses;
  guint64 n_moments;
  guint64 driven_epoch; /* the instance's, when drivers were last read */
  guint32 n_serials;
  KlRoot root;
};

KlVoice *kl_voice_new (KlClip *clip);

/* A voice with the same settings, that has not started. */
KlVoice *kl_voice_copy_settings (const KlVoice *self);
void kl_voice_free (KlVoice *self);

/* Takes up the clip as it is now, and the voice's mask and range. */
void kl_voice_refresh (KlVoice *self, KlPlayer *player);
void kl_voice_fade (KlVoice *self, double now, double weight, double seconds);

/* Asks the player's instance for the port, if the voice has a driver there. */
gboolean kl_voice_connect_driver (KlVoice *self, KlPlayer *player, guint which, GError **error);

static inline double
kl_ramp_get (const KlRamp *self, double time)
{
  return time >= self->end
           ? self->to
           : self->from + (self->to - self->from) * (MAX (time - self->start, 0) / (self->end - self->start));
}

static inline double
kl_voice_get_weight (const KlVoice *self, double time)
{
  return kl_ramp_get (&self->weight, time) * self->driven_weight;
}

static inline KlVoice *
kl_player_get_voice (const KlPlayer *self, guint index)
{
  return self->voices->pdata[index];
}

/* The part of a voice's weight that reaches @target. */
double kl_voice_find_share (const KlVoice *self, gconstpointer target);

gboolean kl_playback_set_driver (KlPlayback *self, guint which, KlNode *node, const char *name,
                                 const double *tent, GError **error);
void kl_playback_install_signals (GType type, guint signals[KL_N_EVENTS]);
gboolean kl_playback_is_heard (KlPlayback *self, KlEvent event);
void kl_playback_emit (KlPlayback *self, KlEvent event, const char *marker);

/* Emits on @playback, and then on the player. */
void kl_player_emit (KlPlayer *self, KlPlayback *playback, KlEvent event, const char *marker);
gboolean kl_player_is_heard (KlPlayer *self, KlPlayback *playback, KlEvent event);

/* Called before a voice is changed at the player's time, and after. The second may run the host's code. */
void kl_player_prepare_change (KlPlayer *self);
void kl_player_note_change (KlPlayer *self);

/* Parts a voice from its playback, whose reference the caller is given. It fades out, or with no @fade
 * it leaves its pose. */
KlPlayback *kl_player_release (KlPlayer *self, KlVoice *voice, double fade);
void kl_player_remove (KlPlayer *self, KlVoice *voice);

/* Gives the instance what is playing now. It is the instance's KlReviewFunc. */
void kl_player_review (gpointer player);
void kl_player_publish (KlPlayer *self);

/* Sets every voice's pace. */
void kl_player_set_paces (KlPlayer *self);
/* Has a voice follow its playback's leader, if that plays here. */
void kl_player_follow (KlPlayer *self, KlVoice *voice);
void kl_player_align (KlPlayer *self, KlVoice *follower);
void kl_player_align_followers (KlPlayer *self, const KlVoice *leader);
void kl_player_pass_on_lead (KlPlayer *self, KlVoice *leader);

/* When a fade next needs the player to stop, or infinity. */
double kl_player_find_tick (const KlPlayer *self, const KlVoice *voice);

void kl_player_leave_pose (KlPlayer *self, KlVoice *voice);

/* Forgets the poses that were left where something else has taken over. */
void kl_player_drop_covered_poses (KlPlayer *self);

/* Adds up the root's motion from the player's time to @until, between which no pace changes. */
void kl_player_move_root (KlPlayer *self, double until);
void kl_root_pin (const KlRoot *self, KlVoice *voice, double clip_time);
void kl_root_clear (KlRoot *self);
