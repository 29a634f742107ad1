#include "graph/kl-graph-private.h"

#include "eval/kl-instance-private.h"
#include "graph/kl-library.h"
#include "model/kl-program-private.h"
#include "value/kl-error-private.h"

/**
 * KlGraph:
 *
 * A scene: named nodes, and the connections between their ports.
 *
 * One thread at a time edits and reads a graph. An edit that fails changes nothing.
 */
G_DEFINE_FINAL_TYPE (KlGraph, kl_graph, G_TYPE_OBJECT)

static guint changed_signal, committed_signal, needs_update_signal;

static void
on_touched (GObject *graph, KlNode *node)
{
  kl_binder_follow (&KL_GRAPH (graph)->binder, node);
}

static void
on_settled (GObject *graph)
{
  KlGraph *self = KL_GRAPH (graph);

  if (!self->binder.is_awake && g_hash_table_size (self->binder.bindings) > 0) {
    self->binder.is_awake = TRUE;
    g_signal_emit (self, needs_update_signal, 0);
  }
}

static void
kl_graph_finalize (GObject *object)
{
  KlGraph *self = KL_GRAPH (object);

  /* Other instances may keep the nodes alive. */
  self->model->owner = NULL;
  kl_history_set_limit (&self->model->history, 0);
  g_clear_pointer (&self->imports, g_ptr_array_unref);
  kl_binder_clear (&self->binder);
  g_object_unref (self->instance);
  kl_plan_unref (self->plan);
  kl_model_unref (self->model);
  g_clear_pointer (&self->source, g_bytes_unref);
  G_OBJECT_CLASS (kl_graph_parent_class)->finalize (object);
}

static void
kl_graph_class_init (KlGraphClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_graph_finalize;

  /**
   * KlGraph::changed:
   * @self: the graph
   * @change: what was done
   *
   * Emitted for each edit, in order, once the call that made it has left the graph whole. A handler
   * may read and edit the graph; its own edits are reported after those that are waiting.
   */
  changed_signal = g_signal_new ("changed", KL_TYPE_GRAPH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, KL_TYPE_CHANGE | G_SIGNAL_TYPE_STATIC_SCOPE);

  /**
   * KlGraph::committed:
   * @self: the graph
   * @transaction: the edits that have been made
   *
   * Emitted when a transaction ends that has changed something, with what [signal@Graph::changed]
   * handlers did in answer. A host with its own undo stack keeps @transaction there.
   */
  committed_signal = g_signal_new ("committed", KL_TYPE_GRAPH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, KL_TYPE_TRANSACTION);

  /**
   * KlGraph::needs-update:
   * @self: the graph
   *
   * Emitted when an edit, or a change in a watched property, may have changed what a bound property
   * should be. It comes once, and then not again until after a [method@Graph.update].
   */
  needs_update_signal =
    g_signal_new ("needs-update", KL_TYPE_GRAPH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kl_graph_init (KlGraph *self)
{
  self->model = kl_model_new (kl_registry_get ());
  self->model->owner = G_OBJECT (self);
  self->model->changed_signal = changed_signal;
  self->model->committed_signal = committed_signal;
  self->model->set_enabled = kl_track_set_enabled;
  self->plan = kl_plan_new (self->model);
  self->model->on_touched = on_touched;
  self->model->on_settled = on_settled;
  self->instance = kl_instance_new (self->plan);
  self->instance->is_live = TRUE;
  kl_binder_init (&self->binder, self->instance);
}

/**
 * kl_graph_new:
 *
 * Returns: (transfer full): an empty graph, at 24 frames a second
 */
KlGraph *
kl_graph_new (void)
{
  return g_object_new (KL_TYPE_GRAPH, NULL);
}

KlNode *
kl_graph_take_node (KlGraph *self, KlNode *node)
{
  kl_model_apply (self->model, &(KlEdit){ .kind = KL_CHANGE_NODE_ADDED, .node = node });
  return node;
}

/**
 * kl_graph_add_node:
 * @self: a graph
 * @type: the name of a node type, such as `track.vec3`
 * @name: (nullable): a name that no other node has, or %NULL to make one up
 * @error: return location for an error
 *
 * Returns: (transfer none): the new node, which is a [class@Track] if its type has keys
 */
KlNode *
kl_graph_add_node (KlGraph *self, const char *type, const char *name, GError **error)
{
  g_autofree char *made_up = NULL;
  const KlNodeType *node_type;

  g_return_val_if_fail (KL_IS_GRAPH (self) && type, NULL);

  node_type = kl_registry_find_node_type (self->model->registry, type, error);
  if (!node_type || !kl_model_check_idle (self->model, error) ||
      (name && !kl_model_check_name (self->model, name, error)))
    return NULL;
  while (!name && (!made_up || kl_model_lookup (self->model, made_up, NULL))) {
    g_free (made_up);
    made_up = g_strdup_printf ("%s-%u", node_type->info.name, ++self->model->n_unnamed);
  }
  kl_model_begin (self->model);
  return kl_model_end_with (self->model,
                            kl_graph_take_node (self, kl_node_new (node_type, name ? name : made_up)), error);
}

/**
 * kl_graph_remove_node:
 * @self: a graph
 * @node: one of its nodes
 * @error: return location for an error
 *
 * Whatever read the node is disconnected, and goes back to its own constant.
 *
 * Returns: whether the node has been removed
 */
gboolean
kl_graph_remove_node (KlGraph *self, KlNode *node, GError **error)
{
  KlAttempt attempt;
  gboolean is_clip;

  g_return_val_if_fail (KL_IS_GRAPH (self) && KL_IS_NODE (node), FALSE);

  if (node->model != self->model)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "the node '%s' is not in the graph", node->name);
  if (!kl_model_check_idle (self->model, error))
    return FALSE;
  is_clip = KL_IS_CLIP (node);
  attempt = kl_model_attempt (self->model);
  kl_node_remove (node);
  return kl_attempt_end (attempt, !is_clip || kl_model_check_scripts (self->model, error));
}

/**
 * kl_graph_find_node:
 * @self: a graph
 * @name: a node's name
 * @error: return location for an error, which gives the nearest name
 *
 * Returns: (transfer none): the node
 */
KlNode *
kl_graph_find_node (KlGraph *self, const char *name, GError **error)
{
  g_return_val_if_fail (KL_IS_GRAPH (self) && name, NULL);

  return kl_model_lookup (self->model, name, error);
}

/**
 * kl_graph_find_port:
 * @self: a graph
 * @path: `NODE.PORT`, where the port is what follows the last dot
 * @port: (out) (optional) (transfer none): the port's name
 * @error: return location for an error, which gives the nearest name
 *
 * Returns: (transfer none): the port's node
 */
KlNode *
kl_graph_find_port (KlGraph *self, const char *path, const char **port, GError **error)
{
  const KlPort *found;

  g_return_val_if_fail (KL_IS_GRAPH (self) && path, NULL);

  found = kl_model_lookup_port (self->model, path, error);
  if (port)
    *port = found ? kl_port_get_name (found) : NULL;
  return found ? found->node : NULL;
}

/**
 * kl_graph_list_nodes:
 * @self: a graph
 *
 * Returns: (transfer container) (element-type KlNode): its nodes, in the order in which they are saved
 */
GPtrArray *
kl_graph_list_nodes (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  return kl_nodes_list (&self->model->nodes);
}

/**
 * kl_graph_get_rate:
 * @self: a graph
 *
 * Returns: (transfer none): the rate that its frames count in
 */
const KlRate *
kl_graph_get_rate (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  return &self->model->rate;
}

/**
 * kl_graph_set_rate:
 * @self: a graph
 * @rate: a positive rate
 * @error: return location for an error
 *
 * Keys keep their times in seconds.
 *
 * Returns: whether it has that rate now
 */
gboolean
kl_graph_set_rate (KlGraph *self, const KlRate *rate, GError **error)
{
  KlEdit edit = { .kind = KL_CHANGE_RATE };

  g_return_val_if_fail (KL_IS_GRAPH (self) && rate, FALSE);

  if (!kl_rate_check (rate, error) || !kl_model_check_idle (self->model, error))
    return FALSE;
  edit.rate = *rate;
  if (!kl_rate_equal (rate, &self->model->rate))
    kl_model_apply (self->model, &edit);
  return TRUE;
}

/**
 * kl_graph_get_instance:
 * @self: a graph
 *
 * Returns: (transfer none): its live instance, which [method@Graph.update] and [method@Node.read] use
 */
KlInstance *
kl_graph_get_instance (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  return self->instance;
}

/**
 * kl_graph_new_instance:
 * @self: a graph
 *
 * Returns: (transfer full): another instance, at time 0 in full display
 */
KlInstance *
kl_graph_new_instance (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  return kl_instance_new (self->plan);
}

/**
 * kl_graph_update:
 * @self: a graph
 * @time: a finite time in seconds
 *
 * Moves the live instance to @time, and writes each bound property whose value has changed. Notify
 * handlers may do anything to the graph and the objects. A property that cannot be computed is left
 * alone, and named by [method@Graph.list_problems].
 */
void
kl_graph_update (KlGraph *self, double time)
{
  g_return_if_fail (KL_IS_GRAPH (self) && !self->model->is_computing);

  kl_instance_set_time (self->instance, time);
  if (g_hash_table_size (self->binder.bindings) == 0) {
    self->binder.is_awake = FALSE;
    return;
  }
  kl_binder_update (&g_object_ref (self)->binder);
  g_object_unref (self);
}

/**
 * kl_graph_get_next_update:
 * @self: a graph
 *
 * Until that time, and until [signal@Graph::needs-update], a host that plays forward need not update.
 *
 * Returns: the first time at which a bound property may change: the present time while one is
 *   moving, or infinity if none ever will
 */
double
kl_graph_get_next_update (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), 0);

  return kl_binder_get_next_update (&self->binder);
}
