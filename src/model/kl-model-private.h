/* The nodes of a graph, and the one way in which they change. */
#pragma once

#include "model/kl-change.h"
#include "model/kl-node-private.h"

#define KL_DEFAULT_RATE \
  { \
    24, 1 \
  }

/* An edit holds a piece of state, and applying it swaps that with the model's. It is then its own
 * inverse. Whoever makes one has checked it: applying cannot fail. */
typedef struct {
  KlChangeKind kind;
  KlNode *node;
  KlPort *port;
  union {
    KlNode *next_node; /* NODE_ADDED: what it goes before, or NULL */
    guint port_index;  /* PORT_ADDED */
    char *text;        /* NAME, NOTE */
    KlPort *source;    /* CONNECTION */
    KlRate rate;
    struct {
      KlValue value;
      gboolean is_set;
    } constant;
    struct {
      guint id;
      int from; /* where the key with that id is, or -1 */
      int to;   /* where @key goes once that has been taken out, or -1 */
      KlKey *key;
    } keys;
  };
} KlEdit;

struct KlModel {
  KlRegistry *registry;
  GQueue nodes;
  GHashTable *nodes_by_name;
  KlRate rate;
  guint n_unnamed;

  /* Hears each edit at once, as its inverse. */
  void (*on_edit) (gpointer plan, const KlEdit *inverse);
  gpointer plan;

  /* Hears each change when the model is whole again, through a signal with a KlChange. */
  GObject *owner;
  guint signal;
  guint depth;
  GQueue changes;
  gboolean is_reporting;

  /* Before that, the first hears of each watched node that edits have touched, and the second that
   * there have been edits. Both hear nothing until the first such node comes. */
  void (*on_touched) (GObject *owner, KlNode *node);
  void (*on_settled) (GObject *owner);
  GPtrArray *touched;
  gboolean is_unsettled;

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

void kl_model_apply (KlModel *self, KlEdit *edit);

/* Makes on_touched() hear of @node, which may be NULL. */
void kl_model_touch (KlModel *self, KlNode *node);

gboolean kl_model_check_idle (const KlModel *self, GError **error);
gboolean kl_model_check_name (KlModel *self, const char *name, GError **error);
KlNode *kl_model_lookup (KlModel *self, const char *name, GError **error);

/* Finds the port that NODE.PORT names. */
KlPort *kl_model_lookup_port (KlModel *self, const char *path, GError **error);

/* Refuses a connection that would close a cycle, and gives the cycle's path. */
gboolean kl_model_check_cycle (KlModel *self, KlPort *port, KlPort *source, GError **error);
