/* A graph's clips. */
#include "play/kl-clips.h"

#include "animate/kl-animate-private.h"
#include "graph/kl-properties.h"
#include "kl-nodes-private.h"
#include "model/kl-clip-private.h"
#include "value/kl-error-private.h"

/**
 * kl_graph_add_clip:
 * @self: a graph
 * @name: a name that no other clip has
 * @error: return location for an error
 *
 * Returns: (transfer none): a clip with no channels yet
 */
KlClip *
kl_graph_add_clip (KlGraph *self, const char *name, GError **error)
{
  g_return_val_if_fail (KL_IS_GRAPH (self) && name, NULL);

  if (!kl_model_check_idle (self->model, error) || !kl_model_check_clip_name (self->model, name, error))
    return NULL;
  kl_model_begin (self->model);
  return (KlClip *) kl_model_end_with (
    self->model, kl_graph_take_node (self, &kl_clip_new (self->model, name)->node), error);
}

/**
 * kl_graph_find_clip:
 * @self: a graph
 * @name: a clip's name
 * @error: return location for an error, which gives the nearest name
 *
 * Returns: (transfer none): the clip
 */
KlClip *
kl_graph_find_clip (KlGraph *self, const char *name, GError **error)
{
  g_return_val_if_fail (KL_IS_GRAPH (self) && name, NULL);

  return kl_model_lookup_clip (self->model, name, error);
}

/**
 * kl_graph_list_clips:
 * @self: a graph
 *
 * Returns: (transfer container) (element-type KlClip): its clips, in the order in which they are saved
 */
GPtrArray *
kl_graph_list_clips (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  return kl_nodes_list (&self->model->clips);
}

/**
 * kl_graph_expose_property:
 * @self: a graph
 * @object: any object, which the graph holds weakly
 * @property: one of its writable properties
 * @error: return location for an error
 *
 * A property that is not bound yet gets [method@Graph.animate] first, so its present value is what clips
 * and actions are mixed over.
 *
 * Returns: (transfer none): the node whose `value` is written to the property
 */
KlNode *
kl_graph_expose_property (KlGraph *self, GObject *object, const char *property, GError **error)
{
  const KlBinding *binding;
  KlAttempt attempt;
  KlTrack *track;

  g_return_val_if_fail (KL_IS_GRAPH (self) && G_IS_OBJECT (object) && property, NULL);

  if ((binding = kl_graph_find_target (self, object, property)))
    return binding->node;
  attempt = kl_model_attempt (self->model);
  track = kl_graph_animate (self, object, property, error);
  return kl_attempt_end_with (attempt, track ? track->node.ports[KL_TRACK_VALUE].first_reader->node : NULL,
                              error);
}

/**
 * kl_clip_add_property:
 * @self: a clip
 * @object: any object, which the graph holds weakly
 * @property: one of its writable properties
 * @error: return location for an error
 *
 * Aims a channel at a property, through [method@Graph.expose_property].
 *
 * Returns: (transfer none): as for [method@Clip.add_channel]
 */
KlTrack *
kl_clip_add_property (KlClip *self, GObject *object, const char *property, GError **error)
{
  KlAttempt attempt;
  KlTrack *track;
  KlGraph *graph;
  KlNode *node;

  g_return_val_if_fail (KL_IS_CLIP (self) && G_IS_OBJECT (object) && property, NULL);

  if (!(graph = kl_node_check_editable (&self->node, error)))
    return NULL;
  attempt = kl_model_attempt (graph->model);
  node = kl_graph_expose_property (graph, object, property, error);
  track = node ? kl_clip_aim_channel (self, &node->ports[KL_PROPERTY_VALUE], error) : NULL;
  if (track && track->keys->type == &kl_int_type &&
      !G_IS_PARAM_SPEC_UNICHAR (g_object_class_find_property (G_OBJECT_GET_CLASS (object), property)))
    kl_node_set_string (&track->node, "interpolator", "smooth", NULL);
  return kl_attempt_end_with (attempt, track, error);
}

static gboolean
copy_constants (const KlNode *node, KlNode *copy, GError **error)
{
  for (guint i = 0; i < node->type->n_ports; i++) {
    g_auto (KlValue) value = { 0 };

    if (!node->ports[i].is_set)
      continue;
    kl_value_init (&value, node->type->port_types[i], kl_port_get_constant (&node->ports[i]));
    if (!kl_port_set (&copy->ports[i], &value, error))
      return FALSE;
  }
  return kl_node_set_note (copy, kl_node_get_note ((KlNode *) node), error);
}

static gboolean
rebind_channel (const KlTrack *channel, KlClip *copy, GHashTable *names, GError **error)
{
  const KlPort *target = kl_channel_get_target (&channel->node);
  const char *mapped = names ? g_hash_table_lookup (names, target->node->name) : NULL;
  KlNode *node;
  KlTrack *track;
  KlPort *port;

  if (mapped && !*mapped)
    return TRUE;
  if (!(node = kl_model_lookup (copy->node.model, mapped ? mapped : target->node->name, error)) ||
      !(port = kl_node_lookup (node, kl_port_get_name (target), error)))
    return FALSE;
  if (kl_port_get_type (port) != channel->keys->type)
    return kl_fail (error, KL_ERROR_TYPE, "%s.%s has the type %s, not %s", node->name,
                    kl_port_get_name (port), kl_port_get_type (port)->name, channel->keys->type->name);
  if (!(track = kl_clip_aim_channel (copy, port, error)))
    return FALSE;
  kl_track_copy_keys (track, channel->keys);
  return copy_constants (&channel->node, &track->node, error);
}

/**
 * kl_clip_rebind:
 * @self: a clip
 * @graph: the graph that gets the copy, which may be its own
 * @name: a name for the copy
 * @names: (nullable) (element-type utf8 utf8): for the name of each node that the clip aims at, that of
 *   the node to aim at in its place, or the empty text to leave it out
 * @error: return location for an error
 *
 * Copies a clip for another rig. A name that is not mapped stays as it is, and must be in @graph. Keys
 * are not changed, so the rigs' joints should have the same axes and proportions.
 *
 * Returns: (transfer none): the copy
 */
KlClip *
kl_clip_rebind (KlClip *self, KlGraph *graph, const char *name, GHashTable *names, GError **error)
{
  g_autoptr (KlChannelList) channels = NULL;
  KlAttempt attempt;
  KlClip *copy;

  g_return_val_if_fail (KL_IS_CLIP (self) && KL_IS_GRAPH (graph) && name, NULL);

  if (!kl_node_check_attached (&self->node, error))
    return NULL;
  channels = kl_clip_read_channels (self);
  attempt = kl_model_attempt (graph->model);
  copy = kl_graph_add_clip (graph, name, error);
  if (copy && !copy_constants (&self->node, &copy->node, error))
    copy = NULL;
  for (const GList *link = channels->head; copy && link; link = link->next)
    if (!rebind_channel (link->data, copy, names, error))
      copy = NULL;
  return kl_attempt_end_with (attempt, copy, error);
}

static KlNode *
expose_pose (KlPort *port, GError **error)
{
  g_autofree char *role = g_strconcat (kl_port_get_name (port), "-pose", NULL);
  KlNode *pose = kl_port_check_input (port, error)
                   ? kl_node_add_beside (port->node, role, "pose", kl_port_get_type (port), error)
                   : NULL;

  return pose && kl_port_imitate (&pose->ports[KL_POSE_VALUE], port, error) &&
             kl_port_connect (port, &pose->ports[KL_POSE_VALUE], error) &&
             kl_port_connect (&pose->ports[KL_POSE_PORT], port, error)
           ? pose
           : NULL;
}

/**
 * kl_node_expose_pose:
 * @self: a node, such as a joint
 * @port: an input that clips aim at, or will
 * @error: return location for an error
 *
 * Puts a `pose` node before the input. That takes over its value, and clips are mixed there from now on.
 * So other nodes, such as a `look-at`, can read the pose's `value` and feed the input in its place.
 *
 * Returns: (transfer none): the `pose` node, or the one that the input had already
 */
KlNode *
kl_node_expose_pose (KlNode *self, const char *port, GError **error)
{
  KlAttempt attempt;
  KlPort *found;

  g_return_val_if_fail (port, NULL);

  if (!kl_node_check_editable (self, error) || !(found = kl_node_lookup (self, port, error)))
    return NULL;
  if (kl_port_find_pose (found))
    return kl_port_find_pose (found)->node;
  attempt = kl_model_attempt (self->model);
  return kl_attempt_end_with (attempt, expose_pose (found, error), error);
}
