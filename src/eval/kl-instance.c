#include "eval/kl-instance-private.h"

#include "value/kl-error-private.h"

#include <math.h>

/**
 * KlInstance:
 *
 * One evaluation of a [class@Graph]: a time, a display mode, overrides, and the values that follow
 * from them. Instances never change each other's values, or the graph.
 *
 * An instance follows its graph's edits, and belongs to the graph's thread, until it is pinned.
 */
G_DEFINE_FINAL_TYPE (KlInstance, kl_instance, G_TYPE_OBJECT)

static void
kl_instance_finalize (GObject *object)
{
  KlInstance *self = KL_INSTANCE (object);

  kl_instance_unpin (self);
  kl_instance_set_tracing (self, FALSE);
  kl_instance_set_profiling (self, FALSE);
  kl_store_clear (&self->store);
  g_clear_pointer (&self->channel_displays, g_array_unref);
  g_clear_pointer (&self->states, g_hash_table_unref);
  g_hash_table_unref (self->view.overrides);
  g_clear_pointer (&self->plan, kl_plan_unref);
  G_OBJECT_CLASS (kl_instance_parent_class)->finalize (object);
}

static void
kl_instance_class_init (KlInstanceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_instance_finalize;
}

static void
kl_instance_init (KlInstance *self)
{
  self->view.overrides = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) kl_override_free);
  kl_store_init (&self->store, &self->view);
}

static void
catch_up (KlInstance *self)
{
  KlPlan *plan = self->plan;

  self->view.chunks = (KlChunk *const *) plan->chunks->pdata;
  if (self->log_position == 0 || self->log_position < plan->log_start)
    kl_store_load_all (&self->store, plan);
  else
    kl_store_load (&self->store, plan,
                   &g_array_index (plan->log, KlLogEntry, self->log_position - plan->log_start),
                   kl_plan_get_log_end (plan) - self->log_position);
  self->log_position = plan->log_seen = kl_plan_get_log_end (plan);
  if (self->plan_revision != plan->revision)
    self->store.epoch++;
  self->plan_revision = plan->revision;
  kl_store_set_clock (&self->store, KL_CLOCK_RATE, &plan->model->rate);
}

KlInstance *
kl_instance_new (KlPlan *plan)
{
  KlInstance *self = g_object_new (KL_TYPE_INSTANCE, NULL);

  self->plan = kl_plan_ref (plan);
  self->view.model = plan->model;
  kl_instance_prepare (self, NULL, 0, NULL);
  return self;
}

gboolean
kl_instance_check_unpinned (KlInstance *self, GError **error)
{
  return !self->pinned_chunks
           ? kl_model_check_idle (self->view.model, error)
           : kl_fail (error, KL_ERROR_PINNED,
                      "a pinned instance has only the requests and overrides that it had before");
}

gboolean
kl_instance_check_port (KlInstance *self, const KlPort *port, GError **error)
{
  if (port->node->model != self->plan->model)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "the node '%s' is not in the graph", port->node->name);
  return !port->is_removed || kl_fail (error, KL_ERROR_NOT_FOUND, "'%s' no longer has the port '%s'",
                                       port->node->name, kl_port_get_name (port));
}

KlPort *
kl_instance_lookup (KlInstance *self, KlNode *node, const char *port, GError **error)
{
  KlPort *found;

  g_return_val_if_fail (KL_IS_INSTANCE (self) && KL_IS_NODE (node) && port, NULL);

  if (!kl_instance_check_unpinned (self, error) || !(found = kl_node_lookup (node, port, error)))
    return NULL;
  return kl_instance_check_port (self, found, error) ? found : NULL;
}

gboolean
kl_instance_prepare (KlInstance *self, KlPort *const *ports, guint n_ports, GError **error)
{
  if (G_UNLIKELY (self->plan->has_stale_clips))
    kl_plan_refresh_clips (self->plan);
  kl_plan_compile (self->plan, ports, n_ports);
  if (self->plan->memory_size > G_MAXUINT32)
    return kl_fail (error, KL_ERROR_LIMIT, "the values of one instance would take more than 4 GiB");
  if (kl_instance_is_behind (self))
    catch_up (self);
  return TRUE;
}

gconstpointer
kl_instance_pull (KlInstance *self, KlPort *port, GError **error)
{
  KlAddress address;

  kl_instance_review (self);
  if (!kl_instance_prepare (self, &port, 1, error))
    return NULL;
  address = kl_plan_locate (self->plan, port);
  return kl_scheduler_pull (&self->store, address.step, error) ? self->store.memory + address.offset : NULL;
}

/**
 * kl_instance_get_time:
 * @self: an instance
 *
 * Returns: its time in seconds, 0 at first
 */
double
kl_instance_get_time (KlInstance *self)
{
  g_return_val_if_fail (KL_IS_INSTANCE (self), 0);

  return *(const double *) kl_store_get_clock (&self->store, KL_CLOCK_TIME);
}

/**
 * kl_instance_set_time:
 * @self: an instance
 * @time: a finite time in seconds
 *
 * Nothing is computed until it is read.
 */
void
kl_instance_set_time (KlInstance *self, double time)
{
  g_return_if_fail (KL_IS_INSTANCE (self) && isfinite (time));
  g_return_if_fail (self->pinned_chunks || !self->view.model->is_computing);

  if (kl_instance_make_current (self))
    kl_store_set_time (&self->store, time);
  if (G_UNLIKELY (self->states))
    kl_instance_review_states (self);
}

/**
 * kl_instance_get_display:
 * @self: an instance
 *
 * Returns: how it shows the tracks that have no display of their own
 */
KlDisplay
kl_instance_get_display (KlInstance *self)
{
  g_return_val_if_fail (KL_IS_INSTANCE (self), KL_DISPLAY_FULL);

  return *(const KlDisplay *) kl_store_get_clock (&self->store, KL_CLOCK_DISPLAY);
}

/**
 * kl_instance_set_display:
 * @self: an instance
 * @display: how to show the tracks that have no display of their own
 */
void
kl_instance_set_display (KlInstance *self, KlDisplay display)
{
  g_return_if_fail (KL_IS_INSTANCE (self) && display <= KL_DISPLAY_POP_THROUGH);

  if (kl_instance_make_current (self))
    kl_store_set_clock (&self->store, KL_CLOCK_DISPLAY, &(int){ (int) display });
}

/**
 * kl_instance_read:
 * @self: an instance that is not pinned
 * @node: a node of its graph
 * @port: any port of the node
 * @error: return location for an error
 *
 * Computes what the port needs, and nothing else. A [class@Request] reads many ports faster.
 *
 * Returns: (transfer full): the port's value
 */
KlValue *
kl_instance_read (KlInstance *self, KlNode *node, const char *port, GError **error)
{
  KlPort *found = kl_instance_lookup (self, node, port, error);
  gconstpointer data = found ? kl_instance_pull (self, found, error) : NULL;

  return data ? kl_value_new_from_data (kl_port_get_type (found), data) : NULL;
}

/**
 * kl_instance_read_float:
 * @self: an instance that is not pinned
 * @node: a node of its graph
 * @port: a `float`, `int` or `bool` port of the node
 * @error: return location for an error
 *
 * Returns: the port's number, or NaN on an error
 */
double
kl_instance_read_float (KlInstance *self, KlNode *node, const char *port, GError **error)
{
  KlPort *found = kl_instance_lookup (self, node, port, error);
  gconstpointer data = found ? kl_instance_pull (self, found, error) : NULL;
  double number = NAN;

  if (data && kl_port_get_type (found)->n_numbers == 1)
    kl_data_to_numbers (kl_port_get_type (found), data, &number);
  else if (data)
    g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "%s.%s has the type %s, which is not one number", node->name,
                 port, kl_port_get_type (found)->name);
  return number;
}

/**
 * kl_instance_set_tracing:
 * @self: an instance
 * @tracing: whether to note which nodes compute something
 */
void
kl_instance_set_tracing (KlInstance *self, gboolean tracing)
{
  g_return_if_fail (KL_IS_INSTANCE (self));

  g_clear_pointer (&self->view.trace, g_hash_table_unref);
  g_clear_pointer (&self->view.traced, g_ptr_array_unref);
  if (tracing) {
    self->view.trace = g_hash_table_new (g_str_hash, g_str_equal);
    self->view.traced = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  }
}

/**
 * kl_instance_take_trace:
 * @self: an instance that is tracing
 *
 * Returns: (transfer full): the names of the nodes that have computed something since the last
 *   call, each once, in the order in which they first ran
 */
GStrv
kl_instance_take_trace (KlInstance *self)
{
  GStrv names;

  g_return_val_if_fail (KL_IS_INSTANCE (self) && self->view.trace, NULL);

  names = (GStrv) g_ptr_array_free (g_steal_pointer (&self->view.traced), FALSE);
  kl_instance_set_tracing (self, TRUE);
  return names;
}

/**
 * kl_instance_set_profiling:
 * @self: an instance
 * @profiling: whether to time each node, starting from nothing
 *
 * That slows the instance down, and keeps it on one thread.
 */
void
kl_instance_set_profiling (KlInstance *self, gboolean profiling)
{
  g_return_if_fail (KL_IS_INSTANCE (self));

  g_clear_pointer (&self->view.costs, g_hash_table_unref);
  if (profiling)
    self->view.costs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

/**
 * kl_instance_get_cost:
 * @self: an instance that is profiling
 * @node: (nullable): a node, or %NULL for mixing clips and copying ports
 *
 * Nodes that are computed in one batch share its time evenly.
 *
 * Returns: the seconds that it has taken
 */
double
kl_instance_get_cost (KlInstance *self, KlNode *node)
{
  const double *cost;

  g_return_val_if_fail (KL_IS_INSTANCE (self) && self->view.costs && (!node || KL_IS_NODE (node)), 0);

  cost = g_hash_table_lookup (self->view.costs, node ? node->name : "");
  return cost ? *cost : 0;
}
