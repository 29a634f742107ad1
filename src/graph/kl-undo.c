/* Transactions, undo and redo. */
#include "graph/kl-undo.h"

#include "graph/kl-graph-private.h"
#include "value/kl-error-private.h"

/**
 * kl_graph_begin:
 * @self: a graph
 * @label: (nullable): what a menu should call the edits that follow
 *
 * Opens a transaction, which lasts until [method@Graph.commit] or [method@Graph.roll_back]. Its edits
 * take effect and are signalled at once. Transactions nest, and the outermost is what is undone.
 * Outside one, each call that edits is a transaction of its own.
 */
void
kl_graph_begin (KlGraph *self, const char *label)
{
  KlHistory *history;

  g_return_if_fail (KL_IS_GRAPH (self));

  history = &self->model->history;
  if (history->starts->len == 0 && !history->label)
    history->label = g_strdup (label);
  g_array_append_val (history->starts, history->journal->len);
}

static void
close_transaction (KlGraph *self, gboolean keeps_edits)
{
  GArray *starts;
  guint start;

  g_return_if_fail (KL_IS_GRAPH (self) && self->model->history.starts->len > 0 && !self->model->is_computing);

  starts = self->model->history.starts;
  start = g_array_index (starts, guint, starts->len - 1);
  g_array_set_size (starts, starts->len - 1);
  kl_model_begin (self->model);
  if (!keeps_edits) {
    kl_instance_drop_states (self->instance);
    kl_history_roll_back (&self->model->history, self->model, start);
  }
  kl_model_end (self->model);
}

/**
 * kl_graph_commit:
 * @self: a graph with an open transaction
 *
 * Closes the innermost transaction, and keeps its edits.
 */
void
kl_graph_commit (KlGraph *self)
{
  close_transaction (self, TRUE);
}

/**
 * kl_graph_roll_back:
 * @self: a graph with an open transaction
 *
 * Closes the innermost transaction, and takes its edits back. What could be redone still can.
 */
void
kl_graph_roll_back (KlGraph *self)
{
  close_transaction (self, FALSE);
}

static gboolean
replay (KlGraph *graph, KlTransaction *given, gboolean is_undo, GError **error)
{
  const char *verb = is_undo ? "undo" : "redo";
  g_autoptr (KlGraph) self = NULL;
  g_autoptr (KlTransaction) transaction = NULL;
  KlHistory *history;

  g_return_val_if_fail (KL_IS_GRAPH (graph), FALSE);

  self = g_object_ref (graph);
  history = &self->model->history;
  if (!kl_model_check_idle (self->model, error))
    return FALSE;
  if (history->starts->len > 0 || history->journal->len > 0)
    return kl_fail (error, KL_ERROR_INVALID, "cannot %s while a transaction is open", verb);
  given = given ? given : g_queue_peek_head (is_undo ? &history->done : &history->undone);
  if (!given)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "there is nothing to %s", verb);
  if (given->revisions[is_undo] != history->revision)
    return kl_fail (error, KL_ERROR_INVALID, "that transaction is not the next to %s in this graph", verb);

  transaction = kl_transaction_ref (given);
  kl_model_begin (self->model);
  kl_instance_drop_states (self->instance);
  kl_history_replay (history, self->model, transaction, is_undo);
  kl_model_end (self->model);
  return TRUE;
}

/**
 * kl_graph_undo:
 * @self: a graph with no open transaction
 * @transaction: (nullable): the latest transaction that is not undone, from the host's own stack, or
 *   %NULL to take it from the graph's
 * @error: return location for an error
 *
 * Takes a transaction back. Nodes and keys come back as the same objects, with the same ids. States
 * that have not been keyed are dropped.
 *
 * Returns: whether it has been undone
 */
gboolean
kl_graph_undo (KlGraph *self, KlTransaction *transaction, GError **error)
{
  return replay (self, transaction, TRUE, error);
}

/**
 * kl_graph_redo:
 * @self: a graph with no open transaction
 * @transaction: (nullable): the transaction that was last undone, from the host's own stack, or %NULL
 *   to take it from the graph's
 * @error: return location for an error
 *
 * Returns: whether it has been done again
 */
gboolean
kl_graph_redo (KlGraph *self, KlTransaction *transaction, GError **error)
{
  return replay (self, transaction, FALSE, error);
}

/**
 * kl_graph_peek_undo:
 * @self: a graph
 *
 * Returns: (nullable) (transfer none): what the graph's own stack would undo next
 */
KlTransaction *
kl_graph_peek_undo (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  return g_queue_peek_head (&self->model->history.done);
}

/**
 * kl_graph_peek_redo:
 * @self: a graph
 *
 * Returns: (nullable) (transfer none): what the graph's own stack would redo next
 */
KlTransaction *
kl_graph_peek_redo (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  return g_queue_peek_head (&self->model->history.undone);
}

/**
 * kl_graph_get_undo_limit:
 * @self: a graph
 *
 * Returns: how many transactions its own stack keeps
 */
guint
kl_graph_get_undo_limit (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), 0);

  return self->model->history.limit;
}

/**
 * kl_graph_set_undo_limit:
 * @self: a graph
 * @limit: how many transactions its own stack keeps: 256 at first, and 0 for a host that keeps them
 *   itself or has no use for them
 */
void
kl_graph_set_undo_limit (KlGraph *self, guint limit)
{
  g_return_if_fail (KL_IS_GRAPH (self));

  kl_history_set_limit (&self->model->history, limit);
}

/**
 * kl_graph_get_revision:
 * @self: a graph
 *
 * Each transaction gives the graph a new revision, and undoing it gives back the old. So a graph has
 * unsaved work if its revision is not the one that it was saved at.
 *
 * Returns: its revision
 */
guint64
kl_graph_get_revision (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), 0);

  return self->model->history.revision;
}
