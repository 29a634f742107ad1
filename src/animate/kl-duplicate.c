/* Copying nodes with the connections among them. */
#include "animate/kl-animate-private.h"

#include "kl-nodes-private.h"
#include "model/kl-clip-private.h"
#include "value/kl-error-private.h"

typedef struct {
  KlGraph *graph;
  GHashTable *copies; /* by original */
} Duplication;

static KlNode *
add_copy (KlGraph *graph, KlNode *node, const char *name)
{
  KlNode *copy = kl_graph_take_node (graph, kl_node_new (node->type, name));

  kl_node_set_note (copy, kl_node_get_note (node), NULL);
  for (guint i = node->type->n_ports; i < kl_node_count_ports (node); i++)
    if (!kl_port_is_hidden (kl_node_get_port (node, i)))
      kl_node_add_named_port (copy, kl_port_get_name (kl_node_get_port (node, i)), NULL);
  if (KL_IS_TRACK (node))
    kl_track_copy_keys ((KlTrack *) copy, ((KlTrack *) node)->keys);
  return copy;
}

static KlPort *
find_counterpart (KlNode *copy, const KlPort *port)
{
  return kl_port_as_added (port) ? kl_node_lookup_added (copy, kl_port_get_name (port))
                                 : &copy->ports[port->index];
}

/* NULL if the source is in another graph, and is not copied. */
static KlPort *
find_source (const Duplication *self, KlPort *source)
{
  KlNode *copy = g_hash_table_lookup (self->copies, source->node);

  return copy ? find_counterpart (copy, source) : source->node->model == self->graph->model ? source : NULL;
}

/* The copy's keys have their places in the list, plus one, as their ids. */
static gboolean
copy_key_input (const Duplication *self, KlAddedPort *added, KlTrack *copy, GError **error)
{
  const guint id = (guint) kl_keys_find (((KlTrack *) added->port.node)->keys, added->key) + 1;
  KlPort *source = find_source (self, added->port.source);
  g_auto (KlValue) present = { 0 };
  g_autoptr (KlKey) key = NULL;

  if (source)
    return kl_track_connect_key_port (copy, id, added->field, source, error);
  if (!kl_port_read (added->port.source, &present, error))
    return FALSE;
  key = kl_track_get_key (copy, id);
  if (added->field == KL_KEY_FIELD_AT)
    kl_key_set_at (key, *present.data);
  else
    kl_key_set_value (key, &present);
  return kl_track_set_key (copy, id, key, error);
}

static gboolean
copy_input (const Duplication *self, KlPort *port, KlPort *copy, GError **error)
{
  KlPort *source = port->source ? find_source (self, port->source) : NULL;
  g_auto (KlValue) value = { 0 };

  /* Only one pose can stand for a port. */
  if (kl_port_aims_pose (port) && source == port->source)
    return TRUE;
  if (source)
    return kl_port_connect (copy, source, error);
  if (kl_port_get_type (port)->size == 0) {
    if (kl_port_as_added (copy))
      kl_port_remove (copy);
    return TRUE;
  }
  if (port->source)
    return kl_port_read (port, &value, error) && kl_port_set (copy, &value, error);
  kl_value_init (&value, kl_port_get_type (port), kl_port_get_constant (port));
  return !port->is_set || kl_port_set (copy, &value, error);
}

/* Two nodes of one graph must not write one property. */
static gboolean
is_left_out (const Duplication *self, const KlPort *port)
{
  return kl_port_is_output (port) || kl_port_is_hidden (port) ||
         (port->node->is_watched && port->node->type->n_kernels == 0 && port->index == KL_PROPERTY_OBJECT &&
          port->node->model == self->graph->model);
}

static gboolean
copy_inputs (const Duplication *self, KlNode *node, GError **error)
{
  KlNode *copy = g_hash_table_lookup (self->copies, node);

  for (guint i = 0; i < kl_node_count_ports (node); i++) {
    KlPort *port = kl_node_get_port (node, i);
    KlAddedPort *added = kl_port_as_added (port);

    if (added && added->key
          ? !copy_key_input (self, added, (KlTrack *) copy, error)
          : !is_left_out (self, port) && !copy_input (self, port, find_counterpart (copy, port), error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
check_original (KlNode *node, GError **error)
{
  if (!kl_node_check_editable (node, error))
    return FALSE;
  if (KL_IS_CLIP (node) || kl_node_get_owning_clip (node))
    return kl_fail (error, KL_ERROR_TYPE, "a clip is copied by rebinding it, with all its channels");
  return !kl_node_is_stand_in (node) || kl_fail (error, KL_ERROR_TYPE, "%s", kl_node_get_problem (node));
}

GPtrArray *
kl_graph_copy_nodes (KlGraph *self, KlNode **nodes, gsize n_nodes, const char *prefix, GError **error)
{
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) result = g_ptr_array_new_with_free_func (g_object_unref),
                        originals = g_ptr_array_new ();
  const Duplication duplication = { self, copies };
  gboolean is_done = TRUE;
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_GRAPH (self) && (nodes || n_nodes == 0), NULL);

  if (!kl_model_check_idle (self->model, error))
    return NULL;
  for (gsize i = 0; i < n_nodes; i++)
    if (!check_original (nodes[i], error))
      return NULL;

  attempt = kl_model_attempt (self->model);
  for (gsize i = 0; i < n_nodes; i++) {
    if (!g_hash_table_contains (copies, nodes[i])) {
      g_autofree char *name = prefix ? g_strconcat (prefix, nodes[i]->name, NULL)
                                     : kl_model_make_name (self->model, nodes[i]->name);

      if (!kl_model_check_name (self->model, name, error))
        return kl_attempt_end_with (attempt, NULL, NULL);
      g_hash_table_insert (copies, nodes[i], add_copy (self, nodes[i], name));
      g_ptr_array_add (originals, nodes[i]);
    }
    g_ptr_array_add (result, g_object_ref (g_hash_table_lookup (copies, nodes[i])));
  }
  for (guint i = 0; is_done && i < originals->len; i++)
    is_done = copy_inputs (&duplication, originals->pdata[i], error);
  return kl_attempt_end (attempt, is_done) ? g_steal_pointer (&result) : NULL;
}

/**
 * kl_graph_duplicate:
 * @self: the graph that gets the copies
 * @nodes: (array length=n_nodes): nodes of this graph or of others
 * @n_nodes: how many
 * @error: return location for an error
 *
 * Copies nodes with their keys, and connects the copies as the originals are connected. An input
 * from outside the group stays connected within one graph, and in another takes the value that it
 * has now. A name that is taken gets a number. Within one graph, the copy of a `set-property` node
 * names no object until it is given one.
 *
 * Returns: (transfer container) (element-type KlNode): the copy of each node, in the same order. The
 *   array holds a reference to each.
 */
GPtrArray *
kl_graph_duplicate (KlGraph *self, KlNode **nodes, gsize n_nodes, GError **error)
{
  return kl_graph_copy_nodes (self, nodes, n_nodes, NULL, error);
}
