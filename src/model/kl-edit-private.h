/* An edit holds a piece of state, and applying it swaps that with the model's. It is then its own
 * inverse. Whoever makes one has checked it: applying cannot fail.
 *
 * An edit is only ever applied to the model as it left it, so it need keep alive no more than a node or
 * a port that it adds or removes. */
#pragma once

#include "model/kl-change.h"
#include "model/kl-node-private.h"

typedef struct {
  KlChangeKind kind;
  KlNode *node; /* a reference, if it is added or removed */
  KlPort *port; /* likewise */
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
      guint *places;
      KlPlacedKey *given;
      guint n_places, n_given;
    } keys; /* as for kl_keys_exchange() */
  };
} KlEdit;

void kl_edit_clear (KlEdit *edit);

/* Swaps, and tells the plan and the handlers. The caller has begun an edit of the model. */
void kl_model_swap (KlModel *self, KlEdit *edit);
