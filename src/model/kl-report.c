/* Brackets edits, and reports them once the model is whole again. */
#include "model/kl-model-private.h"
#include "value/kl-error.h"

void
kl_model_begin (KlModel *self)
{
  self->depth++;
}

void
kl_model_apply (KlModel *self, KlEdit *edit)
{
  kl_model_begin (self);
  kl_model_swap (self, edit);
  g_array_append_vals (self->history.journal, edit, 1);
  kl_model_end (self);
}

gboolean
kl_model_is_heard (const KlModel *self)
{
  return self->owner && g_signal_has_handler_pending (self->owner, self->changed_signal, 0, FALSE);
}

void
kl_model_touch (KlModel *self, KlNode *node)
{
  self->is_unsettled = self->owner && (self->is_unsettled || self->touched || node);
  if (!self->is_unsettled)
    return;
  if (!self->touched)
    self->touched = g_ptr_array_new_with_free_func (g_object_unref);
  if (node && (self->touched->len == 0 || self->touched->pdata[self->touched->len - 1] != node))
    g_ptr_array_add (self->touched, g_object_ref (node));
}

static void
settle (KlModel *self, GObject *owner)
{
  const gboolean was_unsettled = self->is_unsettled;

  while (self->is_unsettled) {
    g_autoptr (GPtrArray) touched = g_steal_pointer (&self->touched);

    self->touched = g_ptr_array_new_with_free_func (g_object_unref);
    self->is_unsettled = FALSE;
    for (guint i = 0; i < touched->len; i++)
      self->on_touched (owner, touched->pdata[i]);
  }
  self->depth = 0;
  if (was_unsettled)
    self->on_settled (owner);
}

/* Edits that handlers make join the queue, so every handler hears every change in order. */
static void
report (KlModel *self, GObject *owner)
{
  while (self->changes.length > 0) {
    g_autoptr (KlChange) change = g_queue_pop_head (&self->changes);

    g_signal_emit (owner, self->changed_signal, 0, change);
  }
}

static void
seal (KlModel *self)
{
  GObject *owner = self->owner;
  g_autoptr (KlTransaction) transaction = kl_history_seal (
    &self->history, self->history.journal->len > 0 && owner &&
                      g_signal_has_handler_pending (owner, self->committed_signal, 0, FALSE));

  if (transaction)
    g_signal_emit (owner, self->committed_signal, 0, transaction);
}

/* What handlers do in answer to an edit is part of the same transaction. */
void
kl_model_end (KlModel *self)
{
  const gboolean was_reporting = self->is_reporting;
  g_autoptr (GObject) owner = NULL;

  if (self->depth > 1) {
    self->depth--;
    return;
  }
  owner = self->owner ? g_object_ref (self->owner) : NULL;
  self->is_reporting = TRUE;
  settle (self, owner);
  if (was_reporting)
    return;
  report (self, owner);
  self->is_reporting = FALSE;
  if (self->history.starts->len == 0)
    seal (self);
}

KlAttempt
kl_model_attempt (KlModel *self)
{
  kl_model_begin (self);
  return (KlAttempt){ self, self->history.journal->len, self->changes.length };
}

gboolean
kl_attempt_end (KlAttempt self, gboolean has_succeeded)
{
  if (!has_succeeded) {
    kl_history_roll_back (&self.model->history, self.model, self.n_edits);
    while (self.model->changes.length > self.n_changes)
      kl_change_free (g_queue_pop_tail (&self.model->changes));
  }
  kl_model_end (self.model);
  return has_succeeded;
}

void
kl_attempt_end_unrecorded (KlAttempt self)
{
  GArray *journal = self.model->history.journal;

  for (guint i = self.n_edits; i < journal->len; i++)
    kl_edit_clear (&g_array_index (journal, KlEdit, i));
  g_array_set_size (journal, self.n_edits);
  kl_model_end (self.model);
}

KlNode *
kl_model_end_with (KlModel *self, KlNode *node, GError **error)
{
  g_autoptr (KlNode) kept = g_object_ref (node);

  kl_model_end (self);
  if (!kept->model)
    g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "a handler has removed the new node");
  return kept->model ? node : NULL;
}

gpointer
kl_attempt_end_with (KlAttempt attempt, gpointer node, GError **error)
{
  if (node)
    return kl_model_end_with (attempt.model, node, error);
  kl_attempt_end (attempt, FALSE);
  return NULL;
}
