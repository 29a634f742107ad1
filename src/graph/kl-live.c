/* Reading a node in its graph's live instance. */
#include "graph/kl-graph-private.h"

#include "curve/kl-track-ports-private.h"
#include "value/kl-error.h"

#include <math.h>

/**
 * kl_node_get_graph:
 * @self: a node
 *
 * Returns: (nullable) (transfer none): the graph that it is in
 */
KlGraph *
kl_node_get_graph (KlNode *self)
{
  g_return_val_if_fail (KL_IS_NODE (self), NULL);

  return self->model ? (KlGraph *) self->model->owner : NULL;
}

KlGraph *
kl_node_require_graph (KlNode *self, GError **error)
{
  KlGraph *graph = kl_node_get_graph (self);

  if (!graph)
    g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "the node '%s' is no longer in a graph",
                 kl_node_get_name (self));
  return graph;
}

/* A node that runs the host's code may release the graph. */
static KlInstance *
hold_live_instance (KlNode *node, GError **error)
{
  const KlGraph *graph = kl_node_require_graph (node, error);

  return graph ? g_object_ref (graph->instance) : NULL;
}

/**
 * kl_node_read:
 * @self: a node
 * @port: any of its ports
 * @error: return location for an error
 *
 * Returns: (transfer full): the port's value in the graph's live instance
 */
KlValue *
kl_node_read (KlNode *self, const char *port, GError **error)
{
  g_autoptr (KlInstance) instance = hold_live_instance (self, error);

  return instance ? kl_instance_read (instance, self, port, error) : NULL;
}

/**
 * kl_node_read_float:
 * @self: a node
 * @port: a `float`, `int` or `bool` port
 * @error: return location for an error
 *
 * Returns: the port's number in the graph's live instance, or NaN on an error
 */
double
kl_node_read_float (KlNode *self, const char *port, GError **error)
{
  g_autoptr (KlInstance) instance = hold_live_instance (self, error);

  return instance ? kl_instance_read_float (instance, self, port, error) : NAN;
}

/**
 * kl_node_read_numbers:
 * @self: a node
 * @port: any of its ports
 * @n_numbers: (out): how many numbers there are
 * @error: return location for an error
 *
 * Returns: (transfer full) (array length=n_numbers): the port's numbers in the graph's live instance
 */
double *
kl_node_read_numbers (KlNode *self, const char *port, gsize *n_numbers, GError **error)
{
  g_autoptr (KlValue) value = kl_node_read (self, port, error);

  *n_numbers = 0;
  return value ? kl_value_get_numbers (value, n_numbers) : NULL;
}

/**
 * kl_node_read_string:
 * @self: a node
 * @port: any of its ports
 * @error: return location for an error
 *
 * Returns: (transfer full): the port's text in the graph's live instance; for a port that is not a
 *   `string`, its value as a scene spells it
 */
char *
kl_node_read_string (KlNode *self, const char *port, GError **error)
{
  g_autoptr (KlValue) value = kl_node_read (self, port, error);

  if (!value)
    return NULL;
  return kl_value_get_string (value) ? g_strdup (kl_value_get_string (value))
                                     : kl_value_to_string (value, KL_NOTATION_SCENE);
}

gboolean
kl_track_set_enabled (KlTrack *self, const KlValue *value, GError **error)
{
  KlPort *enabled = &self->node.ports[KL_TRACK_ENABLED], *frozen = &self->node.ports[KL_TRACK_FROZEN];
  g_autoptr (KlValue) truth =
    value ? kl_value_convert (value, &kl_bool_type, error) : kl_value_new_bool (TRUE);
  g_autoptr (KlValue) present = NULL;
  KlAttempt attempt;

  if (!truth || !kl_node_check_attached (&self->node, error))
    return FALSE;
  if (frozen->source ||
      (!enabled->source && kl_data_equal (truth->type, truth->data, kl_port_get_constant (enabled))))
    return kl_port_set (enabled, value, error);
  if (!kl_value_get_bool (truth) && !(present = kl_node_read (&self->node, "value", error)))
    return FALSE;
  attempt = kl_model_attempt (self->node.model);
  kl_instance_drop_state (kl_node_get_graph (&self->node)->instance, self);
  return kl_attempt_end (attempt,
                         kl_port_set (frozen, present, error) && kl_port_set (enabled, value, error));
}
