/* A player mixes voices. A voice belongs to a playback until that is stopped or finishes. It may then
 * go on alone while it fades out, or stay as the pose that was left.
 *
 * Only voices of one family can meet on a port, so little here looks at more than one family. */
#pragma once

#include "eval/kl-instance-private.h"
#include "model/kl-clip-private.h"
#include "play/kl-action.h"
#include "play/kl-course-private.h"
#include "play/kl-player.h"

/* The family of a voice that moves nothing. */
#define KL_NO_FAMILY G_MAXUINT

typedef enum {
  KL_EVENT_STARTED,
  KL_EVENT_LOOPED,
  KL_EVENT_MARKER,
  KL_EVENT_FINISHED,
  KL_EVENT_STOPPED,
  KL_EVENT_PAUSED,
  KL_EVENT_RESUMED,
  KL_N_EVENTS
} KlEvent;

typedef struct {
  double to, end, from, start;
} KlRamp;

/* A port that gives a number. A weight may go through a tent: 1 at its peak, and 0 at its sides. */
typedef struct {
  KlPort *port;
  KlRequest *request; /* while it is played */
  gboolean has_tent;
  double tent[3];
} KlDriver;

enum { KL_DRIVES_WEIGHT, KL_DRIVES_TIME };

/* An action's own curve. It is counted. */
typedef struct {
  KlCurveFunc func;
  gpointer data;
  GDestroyNotify destroy;
} KlShape;

typedef struct KlVoice KlVoice;

/* What every frame reads comes first, in one cache line. */
struct KlVoice {
  KlCourse course;
  KlRamp weight;
  double driven_weight;
  const KlClipData *data;
  float *shares;
  KlShape *shape;
  double left_rank; /* 0 unless it is a pose that was left; later ones have higher ranks */
  guint family;
  int layer;
  guint32 serial; /* of its data and its shares */
  guint8 easing, is_additive;
  guint8 is_orphan; /* Its clip has been removed. */
  guint8 is_tick_due;
  guint place; /* in the agenda, or 0 */

  KlPlayback *playback;          /* a reference, or NULL */
  KlClip *clip;                  /* NULL for an action, */
  KlPort *target;                /* which has this while it is played, unless it only keeps time */
  gconstpointer former_playback; /* which may have gone */
  KlMask *mask;
  GArray *cues;    /* times that a controller waits for, or NULL */
  GArray *markers; /* the clip's, and one with no name for each cue */
  double speed, range[2];
  gboolean is_paused, has_sought;
  KlDriver drivers[2];
  KlVoice *leader;
  GSList *followers;
  KlSync sync;
  guint64 started, ended; /* by the player's count of such moments */
  guint64 faded_by;       /* the controller that it makes way for, or 0 */
  double left_at;
  double shaped[2]; /* what its shape was last given, and gave */
  KlPins pins;

  GList change; /* among the changed ones, if it has data */
};

typedef struct {
  double due;
  KlVoice *voice;
} KlAppointment;

/* What it takes to bring the time of one KlPlaying up to date. */
typedef struct {
  KlLap lap; /* the voice's, so that most frames need not fetch that */
  KlVoice *voice;
  double duration; /* of a tween, or else negative */
  guint index;
  guint8 easing, has_shape;
} KlMover;

/* @marker is NULL but for KL_EVENT_MARKER. */
typedef void (*KlPlaybackHook) (gpointer data, KlPlayback *playback, KlEvent event, const KlMarker *marker);

struct _KlPlayback {
  GObject parent_instance;
  KlVoice *voice; /* its own until it plays, and then its player's */
  KlPlayer *player;
  double weight, fade_out;
  guint64 started;    /* as for the last voice that it has had in a player */
  KlPlayback *leader; /* weak */
  gboolean is_followed;

  KlPlaybackHook hook; /* a controller's, which hears of each event after the host */
  gpointer hook_data;
  gboolean is_hidden; /* from the host */
};

struct _KlPlaybackClass {
  GObjectClass parent_class;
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
  GPtrArray *voices;      /* by family, and then the oldest first */
  double time, lost_time; /* The second is what rounding has taken from the first. */
  double due;             /* of the first voice in the agenda */
  KlPlaying *playing;
  guint *starts;
  KlMover *movers;
  guint8 (
    *tweens)[KL_SMALL_TWEEN]; /* Thousands of tweens lie far apart, so the small ones are copied here. */
  guint n_playing, n_movers, n_families, capacity, n_starts;
  gboolean is_steady;  /* Since it last published, nothing has changed but the times of its movers. */
  gboolean has_jumped; /* The laps of its movers may be out of date. */
  gboolean is_advancing, is_reviewing, is_unsettled;
  GQueue changed;      /* voices whose place in the agenda has to be found again */
  GPtrArray *stepping; /* actions that have just started, or whose steps are heard; mostly NULL */
  KlRoot root;

  GArray *agenda;    /* of KlAppointment, from the second on */
  GArray *unsettled; /* families in which a pose may have been covered */
  GSList *spent;     /* the targets of actions that ended while the instance was pinned */
  guint n_swept;     /* how many voices there were after the last look for lost targets */
  guint64 n_moments;
  guint64 driven_epoch; /* the instance's, when drivers were last read */
  guint32 n_serials;
  GError *error; /* from a hook, which stops the step */
};

/* @clip may be NULL. */
KlVoice *kl_voice_new (KlClip *clip);
void kl_voice_free (KlVoice *self);
void kl_shape_unref (KlShape *self);

/* Takes up the clip as it is now, and the voice's mask and range. */
void kl_voice_refresh (KlVoice *self, KlPlayer *player);
void kl_voice_fade (KlVoice *self, double now, double weight, double seconds);

/* Asks the player's instance for the port, if the voice has a driver there. */
gboolean kl_voice_connect_driver (KlVoice *self, KlPlayer *player, guint which, GError **error);

/* The part of a voice's weight that reaches @target. */
double kl_voice_find_share (const KlVoice *self, gconstpointer target);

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

/* The index of the first voice whose family is not before @family. */
guint kl_player_find_family (const KlPlayer *self, guint family);

/* Runs the next statement for each @voice of a family, which it must not remove. */
#define KL_FOR_EACH_OF_FAMILY(voice, player, wanted) \
  for (KlVoice **voice##_at = (KlVoice **) (player)->voices->pdata + kl_player_find_family (player, wanted), \
               *(voice); \
       voice##_at < (KlVoice **) (player)->voices->pdata + (player)->voices->len && \
       ((voice) = *voice##_at)->family == (wanted); \
       voice##_at++)

/* Infinity takes the voice out. */
void kl_agenda_set (GArray *self, KlVoice *voice, double due);

/* It must not be empty. */
void kl_agenda_prefetch (const GArray *self);

void kl_player_add (KlPlayer *self, KlVoice *voice);
void kl_player_remove (KlPlayer *self, KlVoice *voice);

/* Gives the playbacks that were playing. */
GPtrArray *kl_player_remove_all (KlPlayer *self);

/* Puts the voices in the families that they have now. */
void kl_player_regroup (KlPlayer *self);

/* Lets go of what only the graph's thread can, and of poses left on ports that have gone for good. */
void kl_player_sweep (KlPlayer *self);

/* Parts a voice from its playback, and gives the reference that it had. */
KlPlayback *kl_voice_detach (KlVoice *self);

gboolean kl_playback_set_driver (KlPlayback *self, guint which, KlNode *node, const char *name,
                                 const double *tent, GError **error);
void kl_playback_install_signals (GType type, guint ids[KL_N_EVENTS]);
gboolean kl_playback_is_heard (KlPlayback *self, KlEvent event);
void kl_playback_emit (KlPlayback *self, KlEvent event, const KlMarker *marker);

/* Checks an action's port, and fixes its values for a start in @player. */
gboolean kl_action_prepare (KlAction *self, KlPlayer *player, GError **error);

/* Gives the voice those values, and returns a reference to the port, or NULL. */
KlPort *kl_action_take_up (KlAction *self);

/* Has the action signal the next step, if anything listens by then. */
void kl_player_offer_steps (KlPlayer *self, KlAction *action);
void kl_player_step_actions (KlPlayer *self);

/* Emits on the player, and then on @playback. */
void kl_player_emit (KlPlayer *self, KlPlayback *playback, KlEvent event, const KlMarker *marker);
gboolean kl_player_is_heard (KlPlayer *self, KlPlayback *playback, KlEvent event);

/* Called before a voice is changed at the player's time, and after. */
void kl_player_prepare_change (KlPlayer *self);
void kl_player_note_change (KlPlayer *self, KlVoice *voice);
void kl_player_note_jump (KlPlayer *self, KlVoice *voice); /* a change of its place alone */

/* The same for a voice that has gone, or reaches fewer ports. */
void kl_player_note_loss (KlPlayer *self);

/* Called after that, when the host's code may run. */
void kl_player_end_change (KlPlayer *self);

/* Parts a voice from its playback, whose reference the caller is given. It fades out, or with no @fade
 * it leaves its pose. */
KlPlayback *kl_player_release (KlPlayer *self, KlVoice *voice, double fade);

/* Gives the instance what is playing now. It is the instance's KlReviewFunc. */
void kl_player_review (gpointer player);

/* Sets the pace of a voice, and of all that are in phase with it. */
void kl_player_set_paces (KlPlayer *self, KlVoice *voice);

/* Has a voice follow its playback's leader, if that plays or fades out here. */
void kl_player_follow (KlPlayer *self, KlVoice *voice);
void kl_player_align (KlPlayer *self, KlVoice *follower);
void kl_player_align_followers (KlPlayer *self, const KlVoice *leader);
void kl_player_pass_on_lead (KlPlayer *self, KlVoice *leader);

/* When a fade next needs the player to stop, or infinity. */
double kl_player_find_tick (const KlPlayer *self, const KlVoice *voice);

void kl_player_leave_pose (KlPlayer *self, KlVoice *voice);

/* Forgets the poses that were left where something else has taken over. */
void kl_player_drop_covered_poses (KlPlayer *self, guint family);

/* Adds up the root's motion from the player's time to @until, between which no pace changes. */
void kl_player_move_root (KlPlayer *self, double until);
void kl_root_pin (const KlRoot *self, KlVoice *voice, double clip_time);
void kl_root_clear (KlRoot *self);
