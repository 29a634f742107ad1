#include "model/kl-clip-private.h"

#include <string.h>

G_DEFINE_BOXED_TYPE (KlTransaction, kl_transaction, kl_transaction_ref, kl_transaction_unref)

/**
 * kl_transaction_ref:
 * @self: a transaction
 *
 * Returns: (transfer full): the same
 */
KlTransaction *
kl_transaction_ref (KlTransaction *self)
{
  g_atomic_ref_count_inc (&self->ref_count);
  return self;
}

static void
clear_edits (KlEdit *edits, guint n)
{
  for (guint i = 0; i < n; i++)
    kl_edit_clear (&edits[i]);
}

/* Edits point to channels, so a clip is not packed while there are any. */
static void
hold_clips (KlTransaction *self)
{
  for (guint i = 0; i < self->n_edits; i++) {
    KlClip *clip = self->edits[i].node ? kl_node_get_owning_clip (self->edits[i].node) : NULL;

    if (clip && !(self->clips && self->clips->data == clip)) {
      self->clips = g_slist_prepend (self->clips, g_object_ref (clip));
      g_atomic_int_inc (&clip->n_transactions);
    }
  }
}

static void
release_clip (gpointer clip)
{
  g_atomic_int_add (&((KlClip *) clip)->n_transactions, -1);
  g_object_unref (clip);
}

/**
 * kl_transaction_unref:
 * @self: a transaction
 */
void
kl_transaction_unref (KlTransaction *self)
{
  if (!g_atomic_ref_count_dec (&self->ref_count))
    return;
  clear_edits (self->edits, self->n_edits);
  g_slist_free_full (self->clips, release_clip);
  g_free (self->label);
  g_free (self);
}

/**
 * kl_transaction_get_label:
 * @self: a transaction
 *
 * Returns: (nullable): what [method@Graph.begin] was told to call it
 */
const char *
kl_transaction_get_label (const KlTransaction *self)
{
  return self->label;
}

static gsize
make_revision (void)
{
  static gsize n_revisions;

  return (gsize) g_atomic_pointer_add (&n_revisions, 1) + 1;
}

void
kl_history_init (KlHistory *self)
{
  self->journal = g_array_new (FALSE, FALSE, sizeof (KlEdit));
  self->starts = g_array_new (FALSE, FALSE, sizeof (guint));
  self->limit = KL_DEFAULT_UNDO_LIMIT;
  self->revision = make_revision ();
}

/* Releasing a host's value may run its code, so each transaction leaves the queue first. */
static void
trim (GQueue *transactions, guint limit)
{
  while (transactions->length > limit)
    kl_transaction_unref (g_queue_pop_tail (transactions));
}

void
kl_history_set_limit (KlHistory *self, guint limit)
{
  self->limit = limit;
  trim (&self->done, limit);
  trim (&self->undone, limit);
}

void
kl_history_clear (KlHistory *self)
{
  kl_history_set_limit (self, 0);
  clear_edits ((KlEdit *) self->journal->data, self->journal->len);
  g_array_unref (self->journal);
  g_array_unref (self->starts);
  g_free (self->label);
}

void
kl_history_roll_back (KlHistory *self, KlModel *model, guint start)
{
  while (self->journal->len > start) {
    KlEdit edit = g_array_index (self->journal, KlEdit, self->journal->len - 1);

    g_array_set_size (self->journal, self->journal->len - 1);
    kl_model_swap (model, &edit);
    kl_edit_clear (&edit);
  }
}

KlTransaction *
kl_history_seal (KlHistory *self, gboolean is_wanted)
{
  const gsize size = self->journal->len * sizeof (KlEdit);
  KlTransaction *transaction;

  if (size == 0) {
    g_clear_pointer (&self->label, g_free);
    return NULL;
  }
  transaction = g_malloc (sizeof *transaction + size);
  *transaction = (KlTransaction){ .n_edits = self->journal->len,
                                  .revisions = { self->revision, make_revision () },
                                  .label = g_steal_pointer (&self->label) };
  g_atomic_ref_count_init (&transaction->ref_count);
  memcpy (transaction->edits, self->journal->data, size);
  hold_clips (transaction);
  g_array_set_size (self->journal, 0);
  self->revision = transaction->revisions[1];

  g_queue_push_head (&self->done, is_wanted ? kl_transaction_ref (transaction) : transaction);
  trim (&self->undone, 0);
  trim (&self->done, self->limit);
  return is_wanted ? transaction : NULL;
}

void
kl_history_replay (KlHistory *self, KlModel *model, KlTransaction *transaction, gboolean is_undo)
{
  GQueue *from = is_undo ? &self->done : &self->undone, *to = is_undo ? &self->undone : &self->done;

  for (guint i = 0; i < transaction->n_edits; i++)
    kl_model_swap (model, &transaction->edits[is_undo ? transaction->n_edits - 1 - i : i]);
  self->revision = transaction->revisions[!is_undo];

  /* A host's own stack may reach further than this one. */
  g_queue_push_head (to, g_queue_peek_head (from) == transaction ? g_queue_pop_head (from)
                                                                 : kl_transaction_ref (transaction));
  trim (to, self->limit);
}
