/* Giving a port a track, finding that again, and taking it away. */
#include "animate/kl-animate-private.h"

#include "value/kl-error-private.h"

KlNode *
kl_node_add_beside (KlNode *node, const char *role, const char *family, const KlValueType *member,
                    GError **error)
{
  g_autofree char *type = g_strjoin (".", family, member ? member->name : NULL, NULL);
  g_autofree char *wanted = g_strjoin ("-", node->name, role, NULL),
                  *name = kl_model_make_name (node->model, wanted);

  return kl_graph_add_node (kl_node_get_graph (node), type, name, error);
}

gboolean
kl_port_read (KlPort *self, KlValue *value, GError **error)
{
  KlInstance *live = kl_node_get_graph (self->node)->instance;
  gconstpointer data = kl_instance_check_unpinned (live, error) ? kl_instance_pull (live, self, error) : NULL;

  *value = (KlValue){ 0 };
  if (data)
    kl_value_init (value, kl_port_get_type (self), data);
  return data != NULL;
}

gboolean
kl_port_imitate (KlPort *self, const KlPort *model, GError **error)
{
  g_auto (KlValue) constant = { 0 };

  if (model->source)
    return kl_port_connect (self, model->source, error);
  kl_value_init (&constant, kl_port_get_type (model), kl_port_get_constant (model));
  if (self->is_set || !kl_data_equal (constant.type, constant.data, kl_port_get_constant (self)))
    return kl_port_set (self, &constant, error);
  return kl_port_connect (self, NULL, error);
}

KlTrack *
kl_port_add_track (KlPort *self, GError **error)
{
  const KlValueType *type = kl_port_get_type (self);

  if (kl_port_can_be_animated (self))
    return (KlTrack *) kl_node_add_beside (self->node, kl_port_get_name (self), "track", type, error);
  g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "%s.%s has no value to animate", self->node->name,
               kl_port_get_name (self));
  return NULL;
}

KlTrack *
kl_port_animate (KlPort *self, GError **error)
{
  const gboolean follows =
    kl_port_get_spec (self)->info.flags & KL_PORT_FOLLOWS && !self->is_set && !self->source;
  KlTrack *track = kl_port_check_input (self, error) ? kl_port_add_track (self, error) : NULL;
  KlPort *ports = track ? track->node.ports : NULL;
  g_auto (KlValue) present = { 0 };

  if (!track || !(follows ? kl_port_read (self, &present, error) &&
                              kl_port_set (&ports[KL_TRACK_DEFAULT], &present, error)
                          : kl_port_imitate (&ports[KL_TRACK_DEFAULT], self, error)))
    return NULL;
  return kl_port_connect (self, &ports[KL_TRACK_VALUE], error) ? track : NULL;
}

static KlTrack *
as_track_output (const KlPort *port)
{
  return port && port->index == KL_TRACK_VALUE && kl_node_is_curve (port->node) ? (KlTrack *) port->node
                                                                                : NULL;
}

KlTrack *
kl_port_find_track (const KlPort *self, guint *first_number)
{
  *first_number = 0;
  for (;;) {
    while (self->source)
      self = self->source;
    if (!kl_port_is_output (self) || !g_str_equal (self->node->type->info.name, "split"))
      return as_track_output (self);

    /* The whole is a split's first port, and its parts follow. */
    for (guint i = 1; i < self->index; i++)
      *first_number += self->node->type->port_types[i]->n_numbers;
    self = self->node->ports;
  }
}

KlNode *
kl_port_get_own_source (const KlPort *self, const char *family)
{
  const KlPort *source = self ? self->source : NULL;

  return source && kl_port_is_output (source) && source->first_reader == self && !self->next_reader &&
             g_str_equal (source->node->type->info.name, family)
           ? source->node
           : NULL;
}

static gboolean
connect_to_path (KlPort *port, const char *path, GError **error)
{
  KlPort *source = path ? kl_model_lookup_port (port->node->model, path, error) : NULL;

  return !path || (source && kl_port_connect (port, source, error));
}

/* A driver of whole numbers or of truths is converted. */
static gboolean
connect_driver (KlTrack *track, const char *path, GError **error)
{
  KlPort *source = kl_model_lookup_port (track->node.model, path, error);
  const KlValueType *type = source ? kl_port_get_type (source) : NULL;

  if (type == &kl_int_type || type == &kl_bool_type) {
    KlNode *conversion = kl_node_add_beside (&track->node, "driver", "to-float", type, error);

    source = conversion && kl_port_connect (conversion->ports, source, error)
               ? kl_node_lookup (conversion, "value", error)
               : NULL;
  }
  return source && kl_port_connect (&track->node.ports[KL_TRACK_DRIVER], source, error);
}

static gboolean
choose_interpolator (KlTrack *track, const char *interpolator, GError **error)
{
  if (strchr (interpolator, '.'))
    return connect_to_path (&track->node.ports[KL_TRACK_INTERPOLATOR], interpolator, error);
  return kl_node_set_string (&track->node, "interpolator", interpolator, error);
}

/**
 * kl_node_animate:
 * @self: a node
 * @port: any input that no track feeds yet
 * @interpolator: (nullable): a name such as `linear`, or the `NODE.PORT` of an interpolator node
 * @source: (nullable): the `NODE.PORT` that setting a key takes its value from, such as a tool's
 * @driver: (nullable): the `NODE.PORT` of a number that drives the track in place of scene time
 * @error: return location for an error
 *
 * Puts a track of the port's type before it. What the port had, a constant or a connection, becomes
 * the track's default, so nothing changes until there are keys.
 *
 * Returns: (transfer none): the track
 */
KlTrack *
kl_node_animate (KlNode *self, const char *port, const char *interpolator, const char *source,
                 const char *driver, GError **error)
{
  KlAttempt attempt;
  KlTrack *track;
  KlPort *found;

  g_return_val_if_fail (port, NULL);

  if (!kl_node_check_editable (self, error) || !(found = kl_node_lookup (self, port, error)))
    return NULL;
  if (as_track_output (found->source)) {
    g_set_error (error, KL_ERROR, KL_ERROR_EXISTS, "%s.%s is animated already, by '%s'", self->name, port,
                 found->source->node->name);
    return NULL;
  }
  attempt = kl_model_attempt (self->model);
  track = kl_port_animate (found, error);
  if (track && !((!interpolator || choose_interpolator (track, interpolator, error)) &&
                 connect_to_path (&track->node.ports[KL_TRACK_SOURCE], source, error) &&
                 (!driver || connect_driver (track, driver, error))))
    track = NULL;
  return kl_attempt_end_with (attempt, track, error);
}

static gboolean
is_read (const KlNode *node)
{
  for (guint i = 0; i < node->type->n_ports; i++)
    for (const KlPort *reader = node->ports[i].first_reader; reader; reader = reader->next_reader)
      if (reader->node != node && kl_port_get_type (reader)->size > 0)
        return TRUE;
  return FALSE;
}

static gboolean
unanimate (KlGraph *graph, KlPort *port, KlNode *track, GError **error)
{
  const KlPort *before = &track->ports[KL_TRACK_DEFAULT];
  const gboolean followed =
    kl_port_get_spec (port)->info.flags & KL_PORT_FOLLOWS && !port->is_set && !before->source;
  KlNode *conversion = kl_port_get_own_source (&track->ports[KL_TRACK_DRIVER], "to-float");

  if (!(followed ? kl_port_connect (port, NULL, error) : kl_port_imitate (port, before, error)))
    return FALSE;
  return is_read (track) || (kl_graph_remove_node (graph, track, error) &&
                             (!conversion || kl_graph_remove_node (graph, conversion, error)));
}

/**
 * kl_node_unanimate:
 * @self: a node
 * @port: an input that a track feeds
 * @error: return location for an error
 *
 * The inverse of [method@Node.animate]. The port gets the track's default, and the track is removed
 * unless something else reads it.
 *
 * Returns: whether the port is no longer animated
 */
gboolean
kl_node_unanimate (KlNode *self, const char *port, GError **error)
{
  KlAttempt attempt;
  KlGraph *graph;
  KlPort *found;

  g_return_val_if_fail (port, FALSE);

  if (!(graph = kl_node_check_editable (self, error)) || !(found = kl_node_lookup (self, port, error)))
    return FALSE;
  if (!as_track_output (found->source))
    return kl_fail (error, KL_ERROR_NOT_FOUND, "no track is connected to %s.%s", self->name, port);
  attempt = kl_model_attempt (self->model);
  return kl_attempt_end (attempt, unanimate (graph, found, found->source->node, error));
}

/**
 * kl_node_get_track:
 * @self: a node
 * @port: any of its ports
 *
 * The track may reach the port through other inputs, and through `split` nodes.
 *
 * Returns: (nullable) (transfer none): the track that the port has its value from
 */
KlTrack *
kl_node_get_track (KlNode *self, const char *port)
{
  const KlPort *found;

  g_return_val_if_fail (KL_IS_NODE (self) && port, NULL);

  found = kl_node_lookup (self, port, NULL);
  return found ? kl_port_find_track (found, &(guint){ 0 }) : NULL;
}

/**
 * kl_graph_get_property_track:
 * @self: a graph
 * @object: any object
 * @property: one of its properties
 *
 * Returns: (nullable) (transfer none): the track that animates the property
 */
KlTrack *
kl_graph_get_property_track (KlGraph *self, GObject *object, const char *property)
{
  const KlBinding *binding;

  g_return_val_if_fail (KL_IS_GRAPH (self) && G_IS_OBJECT (object) && property, NULL);

  binding = kl_graph_find_target (self, object, property);
  return binding ? kl_node_get_track (binding->node, "value") : NULL;
}
