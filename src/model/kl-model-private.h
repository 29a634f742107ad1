/* The nodes of a graph, and the one way in which they change. */
#pragma once

#include "model/kl-history-private.h"

#define KL_DEFAULT_RATE \
  { \
    24, 1 \
  }

struct KlModel {
  KlRegistry *registry;
  GQueue nodes, clips;
  GHashTable *nodes_by_name, *clips_by_name;
  gboolean has_stale_families;
  KlNode *director;     /* holds the scripts, once there have been any */
  GHashTable *programs; /* of those, until they or the clips change */
  KlRate rate;
  guint n_unnamed, n_channels_made;
  KlHistory history;

  /* Hears each edit at once, as its inverse. */
  void (*on_edit) (gpointer plan, const KlEdit *inverse);
  gpointer plan;

  /* Hears each change when the model is whole again, and then each transaction, through signals. */
  GObject *owner;
  guint changed_signal, committed_signal;
  guint depth;
  GQueue changes;
  gboolean is_reporting;

  /* Before that, the first hears of each watched node that edits have touched, and the second that
   * there have been edits. Both hear nothing until the first such node comes. */
  void (*on_touched) (GObject *owner, KlNode *node);
  void (*on_settled) (GObject *owner);
  GPtrArray *touched;
  gboolean is_unsettled;

  /* Sets a track's `enabled` for a user, which takes knowing what the track gives now. */
  gboolean (*set_enabled) (KlTrack *track, const KlValue *value, GError **error);

  gboolean is_computing; /* A node is running code of the host's. */
  GArray *visits[2];     /* for the search for cycles */
};

/* It is counted. */
KlModel *kl_model_new (KlRegistry *registry);
KlModel *kl_model_ref (KlModel *self);
void kl_model_unref (KlModel *self);

/* Handlers hear nothing until the outermost end. They may free the model. */
void kl_model_begin (KlModel *self);
void kl_model_end (KlModel *self);

/* Takes over what @edit holds. */
void kl_model_apply (KlModel *self, KlEdit *edit);

/* Several edits that stand or fall together. */
typedef struct {
  KlModel *model;
  guint n_edits, n_changes;
} KlAttempt;

/* These begin and end an edit. On a failure, nobody ever hears of what was done. */
KlAttempt kl_model_attempt (KlModel *self);
gboolean kl_attempt_end (KlAttempt self, gboolean has_succeeded);

/* Ends the edit that has added @node, and gives that unless a handler has removed it again. */
KlNode *kl_model_end_with (KlModel *self, KlNode *node, GError **error);

/* The same for an attempt, which has failed if @node is NULL. */
gpointer kl_attempt_end_with (KlAttempt attempt, gpointer node, GError **error);

/* For changes of constants that are no step for a user to undo. */
void kl_attempt_end_unrecorded (KlAttempt self);

gboolean kl_model_is_heard (const KlModel *self);

/* Queues a change of a track's current state. */
void kl_model_note_state (KlModel *self, KlTrack *track);

/* Makes on_touched() hear of @node, which may be NULL. */
void kl_model_touch (KlModel *self, KlNode *node);

gboolean kl_model_check_idle (const KlModel *self, GError **error);
gboolean kl_model_check_name (KlModel *self, const char *name, GError **error);

gboolean kl_model_check_clip_name (KlModel *self, const char *name, GError **error);

/* Gives @wanted if that is free, and otherwise the same with a number at its end. */
char *kl_model_make_name (KlModel *self, const char *wanted);
KlNode *kl_model_lookup (KlModel *self, const char *name, GError **error);

/* Finds the port that NODE.PORT names. */
KlPort *kl_model_lookup_port (KlModel *self, const char *path, GError **error);

/* Refuses a connection that would close a cycle, and gives the cycle's path. */
gboolean kl_model_check_cycle (KlModel *self, KlPort *port, KlPort *source, GError **error);
