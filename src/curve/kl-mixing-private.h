/* Clips as an instance plays them. Nothing here changes once it has been made, so any thread may read
 * it. A target is the address of a port, which is only ever compared. */
#pragma once

#include "curve/kl-arrangement-private.h"
#include "curve/kl-mask.h"
#include "curve/kl-sheet-private.h"

/* A sum of weights from here up counts as 1, whatever rounding has done to it. */
#define KL_FULL_WEIGHT (1 - 1e-6)

#define KL_N_DISPLAYS (KL_DISPLAY_POP_THROUGH + 1)

/* A time in a clip comes from sums and laps. One that falls this far short of a key has reached it. */
#define KL_CLIP_SLACK 1e-9

typedef struct {
  char *name;
  double time;
} KlMarker;

/* A node that a clip moves, or an ancestor of one. */
typedef struct {
  char *name;
  int parent; /* an earlier one, or -1 */
} KlSubject;

/* What sampling a channel by itself has made. Each pointer is set once, atomically. */
typedef struct {
  KlKeys *keys;
  gpointer cursors[]; /* for each count of keys reached, one that is in that segment; none for many keys */
} KlSampling;

typedef struct {
  gconstpointer target;
  KlStoredKeys stored;
  KlInterpolator *interpolator; /* counted */
  guint8 beyond[2];
  guint number; /* its track's */
  guint subject;
  char *port;                 /* a GRefString */
  KlArrangement *arrangement; /* NULL if every key acts as it stands */
  KlSampling *sampling;       /* NULL until it is needed */
} KlChannel;

/* Two values of one type, one after the other. */
typedef struct {
  const KlValueType *type;
  double values[];
} KlTween;

/* The bytes of a tween of up to four floats. None has fewer. */
#define KL_SMALL_TWEEN (sizeof (KlTween) + 2 * sizeof (float[4]))

/* It is counted. An action has one too, whose one channel has a tween in place of keys. */
typedef struct {
  guint slot;   /* the clip's place in its model */
  guint family; /* Clips that share a target, directly or through others, have the same. */
  char *name;
  KlTween *tween;
  double duration, fade;
  GArray *markers; /* of KlMarker, in order of time; may be NULL */

  GArray *subjects;      /* of KlSubject */
  GHashTable *by_target; /* one more than each channel's index */
  guint n_channels;
  KlChannel channels[]; /* those that have a key that acts */
} KlClipData;

/* Values that stand in for those of up to two channels. */
typedef struct {
  gconstpointer targets[2];
  float values[2][4];
} KlPins;

/* One clip's part in a mix. Whoever makes it keeps what it points to alive. */
typedef struct {
  const KlClipData *clip;
  const float *shares; /* for each channel, what the weight is multiplied by; NULL for all ones */
  union {
    const KlPins *pins; /* or NULL */
    const KlTween *tween;
  };
  double time;   /* for a tween, how much of the way it has come */
  double origin; /* the time of the pose that an additive one counts from */
  double weight;
  double layer;
  guint32 serial; /* changes when what it points to does */
  guint8 is_tween;
  guint8 is_left; /* It has ended, and lies below all that have not. */
  guint8 is_additive;
} KlPlaying;

/* A channel that one instance shows in a display mode of its own. */
typedef struct {
  gpointer track;
  guint number;
  KlDisplay display;
} KlChannelDisplay;

/* What an instance's player gives every port. */
typedef struct {
  const KlPlaying *playing; /* by family, and in order within each */
  const guint *starts;      /* of each family among those, and the end of the last */
  const KlChannelDisplay *displays;
  guint n_families, n_displays;
  guint64 serial;
} KlMix;

/* The targets of a batch's lanes, and what a kernel has derived from each clip for them, in each
 * display mode. It is counted, and shared by all instances. */
typedef struct {
  gconstpointer targets[64];
  guint families[64];
  guint64 kin[64];  /* the lanes of the same family */
  guint64 stripped; /* the lanes that strips feed */
  guint n_clips;
  gpointer tables[]; /* each is set once, atomically, and goes to g_free() */
} KlLineup;

/* The ports of the kernel that mixes. Its added inputs are the KlPlaying of strips. */
enum { KL_MIXER_BELOW, KL_MIXER_MIX, KL_MIXER_DISPLAY, KL_MIXER_VALUE };

/* The ports of `strip` and of `pose` that the model goes by. */
enum { KL_STRIP_CLIP, KL_STRIP_PLAYING };
enum { KL_POSE_PORT, KL_POSE_VALUE };

/* The first three are stored as counted pointers: to a KlClipData, a GArray of KlMarker and a KlMask. */
extern const KlValueType kl_clip_data_type, kl_markers_type, kl_mask_type, kl_playing_type, kl_mix_type;

/* It has room for @n_channels. */
KlClipData *kl_clip_data_new (guint slot, const char *name, guint n_channels);
KlClipData *kl_clip_data_ref (const KlClipData *self);
void kl_clip_data_unref (const KlClipData *self);

/* NULL if the clip does not drive @target. */
const KlChannel *kl_clip_data_find (const KlClipData *self, gconstpointer target);

void kl_channel_clear (KlChannel *self);

/* The first unpacks nothing, so for a channel in a sheet it gives a curve without its values. */
void kl_channel_outline_curve (const KlChannel *self, KlDisplay display, KlCurve *curve);
void kl_channel_init_curve (const KlChannel *self, KlDisplay display, KlCurve *curve);

/* Replaces the valid value at @value. */
void kl_channel_sample (const KlChannel *self, KlDisplay display, double time, gpointer value);

KlTween *kl_tween_new (const KlValue *from, const KlValue *to);

/* Puts @prefix before the pattern of each rule. */
void kl_mask_add_prefix (KlMask *self, const char *prefix);

/* Gives the shares of a KlPlaying, or NULL if @mask is. */
float *kl_mask_resolve (const KlMask *mask, const KlClipData *clip);

/* Gives a new list with more markers, or with one fewer. @markers may be NULL, and so may @names for no names. */
GArray *kl_markers_add (const GArray *markers, const char *const *names, const double *times, gsize n);
GArray *kl_markers_remove (const GArray *markers, guint index);

/* Lowest first, and then by what they are, so that the order in which they came never matters. */
int kl_playing_compare (const void *a, const void *b);

KlLineup *kl_lineup_new (guint n_clips);
void kl_lineup_unref (KlLineup *self);

static inline gconstpointer
kl_tween_get_end (const KlTween *self, gboolean is_last)
{
  return self->values + (is_last ? (self->type->size + sizeof (double) - 1) / sizeof (double) : 0);
}

static inline gboolean
kl_tween_is_small (const KlTween *self)
{
  return self->type->size <= sizeof (float[4]);
}

/* Replaces the valid value at @value, and returns whether that has changed it. */
gboolean kl_tween_sample (const KlTween *self, double amount, gpointer value);

/* A connection can bring any number, and sums of weights must stay finite in single precision. */
static inline double
kl_weight_tidy (double weight)
{
  return weight > 0 ? MIN (weight, 1e30) : 0;
}

static inline guint
kl_clip_data_get_index (const KlClipData *self, const KlChannel *channel)
{
  return (guint) (channel - self->channels);
}

static inline double
kl_playing_get_weight (const KlPlaying *self, const KlChannel *channel)
{
  return !channel       ? 0
         : self->shares ? self->weight * self->shares[kl_clip_data_get_index (self->clip, channel)]
                        : self->weight;
}

static inline gboolean
kl_playing_share_a_layer (const KlPlaying *a, const KlPlaying *b)
{
  return a->layer == b->layer && a->is_left == b->is_left;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlClipData, kl_clip_data_unref)
