/* The inverses of a model's edits, gathered into transactions. */
#pragma once

#include "model/kl-edit-private.h"
#include "model/kl-transaction.h"

#define KL_DEFAULT_UNDO_LIMIT 256

struct KlTransaction {
  gatomicrefcount ref_count;
  guint n_edits;
  gsize revisions[2]; /* before it and after it */
  char *label;
  GSList *clips; /* whose channels it edits */
  KlEdit edits[];
};

typedef struct {
  GArray *journal; /* of KlEdit: what has been done since the last transaction ended */
  GArray *starts;  /* where each open transaction starts in that */
  char *label;
  GQueue done, undone; /* the latest first */
  guint limit;
  gsize revision; /* No other state of any model has the same. */
} KlHistory;

void kl_history_init (KlHistory *self);
void kl_history_clear (KlHistory *self);
void kl_history_set_limit (KlHistory *self, guint limit);

/* Takes back the edits of the journal from @start on. The caller has begun an edit of the model. */
void kl_history_roll_back (KlHistory *self, KlModel *model, guint start);

/* Ends the journal as one transaction. Gives a reference to that if @is_wanted and there were edits. */
KlTransaction *kl_history_seal (KlHistory *self, gboolean is_wanted);

/* @transaction must start, or if @is_undo end, at the present revision. The caller has begun an edit. */
void kl_history_replay (KlHistory *self, KlModel *model, KlTransaction *transaction, gboolean is_undo);
