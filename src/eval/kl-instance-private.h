#pragma once

#include "eval/kl-instance.h"
#include "eval/kl-request.h"
#include "eval/kl-scheduler-private.h"

typedef struct {
  KlTrack *track;
  double at;      /* the driver that it holds for */
  KlPort *source; /* that it follows, or NULL */
} KlState;

typedef void (*KlReviewFunc) (gpointer player);

struct _KlInstance {
  GObject parent_instance;
  KlPlan *plan;
  guint64 log_position, plan_revision; /* that it has caught up with */
  guint64 n_override_changes;          /* how often one has come or gone */
  GPtrArray *pinned_chunks, *pinned_keys;
  KlView view;
  KlStore store;
  GHashTable *states; /* from KlTrack to KlState; mostly NULL */
  guint64 reviewed_epoch;
  gboolean keeps_states; /* They are not reviewed meanwhile. */
  gpointer player;
  KlReviewFunc review_player;
  gboolean has_stale_mix, has_driven_mix; /* Either has the player reviewed before a read. */
  gboolean is_playing;                    /* The player's next step will change something. */
  guint64 clip_revision;                  /* that the player has taken up */
  GArray *channel_displays;               /* of KlChannelDisplay, each with a reference; mostly NULL */
  gboolean has_curves_of_host;            /* An action has had one. */
  gboolean is_live;
  int is_taken; /* by one of the threads that update a crowd */

  GQueue requests;
  guint n_kept_overrides; /* when those of removed ports were last dropped */
};

KlInstance *kl_instance_new (KlPlan *plan);

gboolean kl_instance_check_unpinned (KlInstance *self, GError **error);

/* Finds a port, and refuses one that is not in the instance's graph. */
KlPort *kl_instance_lookup (KlInstance *self, KlNode *node, const char *port, GError **error);
gboolean kl_instance_check_port (KlInstance *self, const KlPort *port, GError **error);

/* Compiles @ports and catches up with the plan. Not for a pinned instance. */
gboolean kl_instance_prepare (KlInstance *self, KlPort *const *ports, guint n_ports, GError **error);

/* Gives a port's present value, in place. */
gconstpointer kl_instance_pull (KlInstance *self, KlPort *port, GError **error);

gboolean kl_instance_override_port (KlInstance *self, KlPort *port, const KlValue *value, GError **error);
void kl_instance_clear_port_override (KlInstance *self, KlPort *port);
void kl_instance_drop_spent_overrides (KlInstance *self);
void kl_override_free (KlOverride *self);

/* These are for nodes of the `track` family. Whoever sets or drops a state has begun an edit of the
 * model. A state has a @value of the track's type, or else follows @source. */
gboolean kl_instance_set_state (KlInstance *self, KlTrack *track, const KlValue *value, KlPort *source,
                                GError **error);
void kl_instance_drop_state (KlInstance *self, KlTrack *track);
void kl_instance_drop_states (KlInstance *self);
const KlState *kl_instance_find_state (KlInstance *self, const KlTrack *track);

/* Drops the states whose drivers have moved, and updates those with a source. */
void kl_instance_review_states (KlInstance *self);

void kl_instance_set_player (KlInstance *self, gpointer player, KlReviewFunc review);

/* The player keeps these parts of a KlMix valid until its next review. */
void kl_instance_set_playing (KlInstance *self, const KlPlaying *playing, const guint *starts,
                              guint n_families);

/* NULL gives a channel the instance's own display again. */
void kl_instance_set_channel_display (KlInstance *self, KlTrack *channel, const KlDisplay *display);

/* Tells the host of a live instance that it needs an update. That runs the host's code. */
void kl_instance_wake_host (KlInstance *self);

/* Finds the addresses of a request's ports if they may have moved. */
gboolean kl_request_resolve (KlRequest *self, GError **error);

static inline gboolean
kl_instance_is_behind (const KlInstance *self)
{
  return !self->pinned_chunks && self->log_position != kl_plan_get_log_end (self->plan);
}

/* An instance that cannot catch up cannot be read either, so its clock does not matter. */
static inline gboolean
kl_instance_make_current (KlInstance *self)
{
  return !kl_instance_is_behind (self) || kl_instance_prepare (self, NULL, 0, NULL);
}

static inline gboolean
kl_instance_has_old_clips (const KlInstance *self)
{
  return !self->pinned_chunks && self->clip_revision != self->plan->clip_revision;
}

/* Brings all that stands outside the graph up to date, before a read. */
static inline void
kl_instance_review (KlInstance *self)
{
  if (self->player && (self->has_stale_mix || self->has_driven_mix || kl_instance_has_old_clips (self)))
    self->review_player (self->player);
  if (G_UNLIKELY (self->states))
    kl_instance_review_states (self);
}
