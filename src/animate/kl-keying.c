/* Editing what a track shows now, and setting keys from that. */
#include "animate/kl-animate-private.h"

#include "curve/kl-pivot-private.h"
#include "kl-nodes-private.h"
#include "value/kl-error-private.h"
#include "value/kl-vector-private.h"

static gboolean
is_frozen (const KlTrack *self)
{
  const KlPort *enabled = &self->node.ports[KL_TRACK_ENABLED];

  return !enabled->source && !*(const gboolean *) kl_port_get_constant (enabled);
}

/* The connection that the track's value is a plain copy of now, or NULL. */
static KlPort *
find_history (KlTrackView *view, double driver)
{
  const KlState *state = kl_instance_find_state (view->graph->instance, view->track);
  KlPort *ports = view->track->node.ports;

  if (state)
    return state->source;
  if (is_frozen (view->track))
    return ports[KL_TRACK_FROZEN].source;
  return view->cursor.curve.n == 0 ? ports[KL_TRACK_DEFAULT].source
                                   : kl_track_view_find_source (view, driver);
}

/* Fills in the key that is at @driver, or a new one that turns about the same pivot as the one before.
 * Returns FALSE if the key that is there comes to @value already, and so is to stay as it is. */
static gboolean
prepare_key (const KlTrackView *view, double driver, const KlValue *value, gboolean is_connected,
             KlPlacedKey *entry)
{
  const KlCurve *curve = &view->cursor.curve;
  const guint n_reached = kl_track_view_count_reached (view, driver);
  KlKey *key = &entry->key;
  int base;

  if (n_reached > 0 && kl_times_match (curve->times[n_reached - 1], driver)) {
    entry->index = kl_curve_get_row_index (curve, n_reached - 1);
    entry->id = kl_keys_get_id (view->track->keys, entry->index);
    kl_keys_get (view->track->keys, entry->index, key);
  } else {
    key->at = driver;
    if (n_reached > 0)
      kl_key_set_pivot (key, kl_curve_get_pivot (curve, n_reached - 1));
  }
  if (entry->id && !is_connected &&
      kl_data_equal (curve->type, value->data, kl_curve_get_value (curve, n_reached - 1)))
    return FALSE;
  kl_key_set_value (key, value);
  kl_key_clear_between (key, KL_KEY_FIELD_VALUE);
  key->style.is_relative &= !is_connected;
  if (key->style.is_relative && (base = kl_track_view_find_base (view, n_reached - 1)) >= 0)
    kl_key_count_from (key, curve, (guint) base);
  return TRUE;
}

/* Gives the `change-space` node that feeds @port, or a copy if other keys share that, as a hold's do. */
static KlNode *
unshare_space (KlPort *port, GError **error)
{
  KlNode *shared = port->source->node, *copy;

  if (kl_port_get_own_source (port, "change-space"))
    return shared;
  copy = kl_node_add_beside (port->node, "key", "change-space", shared->type->member, error);
  for (guint i = 0; copy && i < copy->type->n_ports; i++)
    if (!(kl_port_is_output (&copy->ports[i]) ? kl_port_connect (port, &copy->ports[i], error)
                                              : kl_port_imitate (&copy->ports[i], &shared->ports[i], error)))
      return NULL;
  return copy;
}

/* A key that is kept in another object's space stays there. */
static gboolean
connect_key (KlTrack *self, guint id, KlPort *history, const KlValue *value, GError **error)
{
  KlPort *port = kl_track_get_key_port (self, id, KL_KEY_FIELD_VALUE);
  KlNode *space;

  if (history)
    return kl_track_connect_key_port (self, id, KL_KEY_FIELD_VALUE, history, error);
  if (!port || !kl_port_is_output (port->source) ||
      !g_str_equal (port->source->node->type->info.name, "change-space"))
    return !port || kl_port_connect (port, NULL, error);
  space = unshare_space (port, error);
  return space && kl_space_node_aim (space, value, error);
}

guint
kl_track_copy_state (KlTrack *self, GError **error)
{
  KlPort *ports = self->node.ports, *history = NULL;
  g_auto (KlTrackView) view = { 0 };
  g_auto (KlValue) driver = { 0 }, given = { 0 }, value = { 0 };
  g_autoptr (GArray) batch = kl_key_batch_new ();
  gboolean takes_source, is_changed;
  guint id;

  if (!kl_track_view_init (&view, self, TRUE, error) ||
      !kl_port_read (&ports[KL_TRACK_DRIVER], &driver, error) ||
      !kl_data_admit (driver.type, driver.data, error))
    return 0;
  takes_source = ports[KL_TRACK_SOURCE].source && !kl_instance_find_state (view.graph->instance, self);
  if (!kl_port_read (&ports[takes_source ? KL_TRACK_SOURCE : KL_TRACK_VALUE], &given, error) ||
      !kl_value_init_converted (&value, given.type, &given, error))
    return 0;
  if (!takes_source)
    history = find_history (&view, *driver.data);
  kl_key_batch_add (batch);
  is_changed = prepare_key (&view, *driver.data, &value, history != NULL, (KlPlacedKey *) batch->data);
  if (g_array_index (batch, KlPlacedKey, 0).id)
    kl_key_batch_put (batch, self);
  else
    kl_track_view_put_among (&view, batch, kl_track_view_count_reached (&view, *driver.data),
                             history != NULL);
  id = g_array_index (batch, KlPlacedKey, 0).id;
  return !is_changed || connect_key (self, id, history, &value, error) ? id : 0;
}

static guint
key_state (KlTrack *self, GError **error)
{
  const guint id = kl_track_copy_state (self, error);

  if (id)
    kl_instance_drop_state (kl_node_get_graph (&self->node)->instance, self);
  return id;
}

/**
 * kl_track_key_state:
 * @self: a track
 * @error: return location for an error
 *
 * Sets a key where the driver is now, to the track's current state. If that comes from a connection,
 * the key is connected to the same port, and so keeps its history. A key that is there already
 * keeps its handles. With no state of its own, a track whose `source` is connected takes that value.
 * A new key moves no other: breakdowns beside it become absolute, and it joins a chain of relative keys.
 *
 * Returns: the key's id, or 0 on an error
 */
guint
kl_track_key_state (KlTrack *self, GError **error)
{
  KlAttempt attempt;
  guint id;

  if (!kl_track_check_curve (self, error))
    return 0;
  attempt = kl_model_attempt (self->node.model);
  id = key_state (self, error);
  return kl_attempt_end (attempt, id != 0) ? id : 0;
}

/* If no key can be set, the track goes back to the state that it had. */
static gboolean
key_new_state (KlInstance *live, KlTrack *self, const KlValue *value, KlPort *source, GError **error)
{
  const KlState *state = kl_instance_find_state (live, self);
  KlPort *old_source = state ? state->source : NULL;
  g_auto (KlValue) old = { 0 };

  if ((state && !kl_port_read (&self->node.ports[KL_TRACK_VALUE], &old, error)) ||
      !kl_instance_set_state (live, self, value, source, error))
    return FALSE;
  if (key_state (self, error))
    return TRUE;
  if (!old.type || !kl_instance_set_state (live, self, &old, old_source, NULL))
    kl_instance_drop_state (live, self);
  return FALSE;
}

/* Takes a @value or else a @source. */
static gboolean
edit_state (KlTrack *self, const KlValue *value, KlPort *source, GError **error)
{
  const KlGraph *graph = kl_track_check_curve (self, error);
  KlPort *frozen = &self->node.ports[KL_TRACK_FROZEN];
  g_auto (KlValue) converted = { 0 };
  KlAttempt attempt;
  gboolean is_done;

  if (!graph || !kl_instance_check_unpinned (graph->instance, error) ||
      !(source ? kl_port_check_connection (frozen, source, error)
               : kl_value_init_converted (&converted, self->keys->type, value, error)))
    return FALSE;
  attempt = kl_model_attempt (graph->model);
  if (is_frozen (self))
    is_done = (source ? kl_port_connect (frozen, source, error) : kl_port_set (frozen, &converted, error)) &&
              (!graph->keys_edits || key_state (self, error));
  else if (graph->keys_edits)
    is_done = key_new_state (graph->instance, self, &converted, source, error);
  else
    is_done = kl_instance_set_state (graph->instance, self, &converted, source, error);
  return kl_attempt_end (attempt, is_done);
}

/**
 * kl_track_set_state:
 * @self: a track
 * @value: a value of its type, or one that converts to it
 * @error: return location for an error
 *
 * Makes the track give @value in the live instance, until its driver moves. That is no edit: it is
 * not saved or undone, unless it is keyed. With auto-key it is keyed at once. A track that is not
 * enabled takes it as its frozen value.
 *
 * Returns: whether the track has that value now
 */
gboolean
kl_track_set_state (KlTrack *self, const KlValue *value, GError **error)
{
  g_return_val_if_fail (value, FALSE);

  return edit_state (self, value, NULL, error);
}

/**
 * kl_track_connect_state:
 * @self: a track
 * @source: a node of the same graph
 * @source_port: a port of the track's type, which does not depend on the track
 * @error: return location for an error
 *
 * Like [method@Track.set_state], for a state that follows a port. A key set from it is connected.
 *
 * Returns: whether the track follows that port now
 */
gboolean
kl_track_connect_state (KlTrack *self, KlNode *source, const char *source_port, GError **error)
{
  KlPort *from;

  g_return_val_if_fail (KL_IS_NODE (source) && source_port, FALSE);

  from = kl_node_lookup (source, source_port, error);
  return from && edit_state (self, NULL, from, error);
}

/**
 * kl_track_move_state:
 * @self: a `track.transform`
 * @move: a transform in the object's own space, such as a quarter turn
 * @error: return location for an error
 *
 * Like [method@Track.set_state], for the present value moved about the pivot of the key before.
 *
 * Returns: whether the track has that value now
 */
gboolean
kl_track_move_state (KlTrack *self, const KlValue *move, GError **error)
{
  g_auto (KlValue) driver = { 0 }, present = { 0 }, moved = { 0 };
  g_auto (KlTrackView) view = { 0 };
  double base[KL_TRANSFORM_NUMBERS], numbers[KL_TRANSFORM_NUMBERS];
  const KlCurve *curve = &view.cursor.curve;
  guint n_passed;

  g_return_val_if_fail (move, FALSE);

  if (!kl_track_check_curve (self, error))
    return FALSE;
  if (self->keys->type != &kl_transform_type)
    return kl_fail (error, KL_ERROR_TYPE, "'%s' is not a track.transform", self->node.name);
  if (!kl_value_init_converted (&moved, &kl_transform_type, move, error) ||
      !kl_track_view_init (&view, self, FALSE, error) ||
      !kl_port_read (&self->node.ports[KL_TRACK_DRIVER], &driver, error) ||
      !kl_port_read (&self->node.ports[KL_TRACK_VALUE], &present, error))
    return FALSE;
  n_passed = kl_track_view_count_passed (&view, *driver.data);
  kl_data_to_numbers (present.type, present.data, base);
  kl_data_to_numbers (moved.type, moved.data, numbers);
  kl_pivot_apply_move (
    base, curve->n > 0 ? kl_curve_get_pivot (curve, MAX (n_passed, 1) - 1) : (const float[3]){ 0 }, numbers);
  kl_data_from_numbers (moved.type, numbers, KL_TRANSFORM_NUMBERS, moved.data);
  return edit_state (self, &moved, NULL, error);
}

/**
 * kl_track_has_state:
 * @self: a track
 *
 * Returns: whether it shows a state that has not been keyed
 */
gboolean
kl_track_has_state (KlTrack *self)
{
  const KlGraph *graph = kl_track_check_curve (self, NULL);

  return graph && kl_instance_find_state (graph->instance, self);
}

/**
 * kl_track_clear_state:
 * @self: a track, which goes by its keys again
 */
void
kl_track_clear_state (KlTrack *self)
{
  const KlGraph *graph = kl_track_check_curve (self, NULL);

  if (!graph)
    return;
  kl_model_begin (graph->model);
  kl_instance_drop_state (graph->instance, self);
  kl_model_end (graph->model);
}

static gboolean
edit_part (KlTrack *track, guint first_number, const KlValue *part, GError **error)
{
  g_auto (KlValue) whole = { 0 };
  KL_NUMBERS (numbers, track->keys->type->n_numbers);

  if (!kl_port_read (&track->node.ports[KL_TRACK_VALUE], &whole, error))
    return FALSE;
  kl_data_to_numbers (whole.type, whole.data, numbers);
  kl_data_to_numbers (part->type, part->data, numbers + first_number);
  kl_data_from_numbers (whole.type, numbers, whole.type->n_numbers, whole.data);
  return edit_state (track, &whole, NULL, error);
}

static gboolean
edit_port (KlPort *port, const KlValue *value, GError **error)
{
  g_auto (KlValue) converted = { 0 };
  guint first_number;
  KlTrack *track = kl_port_find_track (port, &first_number);

  if (!track && port->source) {
    g_autofree char *name = kl_port_describe (port), *source = kl_port_describe (port->source);

    return kl_fail (error, KL_ERROR_INVALID, "%s follows %s, which is not a track", name, source);
  }
  if (!track)
    return kl_node_set (port->node, kl_port_get_name (port), value, error);
  if (!kl_value_init_converted (&converted, kl_port_get_type (port), value, error) ||
      !kl_port_spec_check (kl_port_get_spec (port), &converted, error))
    return FALSE;
  return converted.type == track->keys->type ? edit_state (track, &converted, NULL, error)
                                             : edit_part (track, first_number, &converted, error);
}

/**
 * kl_node_edit:
 * @self: a node
 * @port: an input, or a track's output
 * @value: a value of the port's type, or one that converts to it
 * @error: return location for an error
 *
 * What an editor does when the user changes a value. If a track animates the port, this sets that
 * track's state. Otherwise it sets the port's constant. It never breaks a connection.
 *
 * Returns: whether the port has that value now
 */
gboolean
kl_node_edit (KlNode *self, const char *port, const KlValue *value, GError **error)
{
  KlPort *found;

  g_return_val_if_fail (port && value, FALSE);

  return kl_node_check_editable (self, error) && (found = kl_node_lookup (self, port, error)) &&
         edit_port (found, value, error);
}

/**
 * kl_node_edit_numbers:
 * @self: a node
 * @port: an input, or a track's output
 * @numbers: (array length=n_numbers): the numbers of its value
 * @n_numbers: how many
 * @error: return location for an error
 *
 * Returns: as for [method@Node.edit]
 */
gboolean
kl_node_edit_numbers (KlNode *self, const char *port, const double *numbers, gsize n_numbers, GError **error)
{
  g_autoptr (KlValue) value = kl_value_new_numbers (numbers, n_numbers);

  return kl_node_edit (self, port, value, error);
}

/**
 * kl_graph_edit_property:
 * @self: a graph
 * @object: an object with a bound property
 * @property: that property, which the user has just changed
 * @error: return location for an error
 *
 * Takes the value that the property has now, and does [method@Node.edit] with it on the port that the
 * property is bound to. Without this, the graph does not know of the change.
 *
 * Returns: whether the graph gives that value now
 */
gboolean
kl_graph_edit_property (KlGraph *self, GObject *object, const char *property, GError **error)
{
  g_auto (GValue) given = G_VALUE_INIT;
  g_auto (KlValue) value = { 0 };
  const KlMapping *mapping;
  KlBinding *binding;
  GParamSpec *pspec;
  KlPort *port;

  g_return_val_if_fail (KL_IS_GRAPH (self) && G_IS_OBJECT (object) && property, FALSE);

  if (!kl_model_check_idle (self->model, error) ||
      !(pspec = kl_find_property (object, property, G_PARAM_READABLE, NULL, &mapping, error)))
    return FALSE;
  g_object_get_property (object, property, g_value_init (&given, pspec->value_type));
  binding = kl_graph_find_target (self, object, property);
  if (!binding)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "%s:%s is not bound", G_OBJECT_TYPE_NAME (object), property);
  kl_mapping_read (mapping, &given, binding->node->type->member, &value);

  /* The property no longer holds what was last written to it. */
  kl_value_clear (&binding->last);
  kl_binder_invalidate (&self->binder);
  for (port = &binding->node->ports[KL_PROPERTY_VALUE]; port->source && !kl_port_is_output (port->source);)
    port = port->source;
  return edit_port (port, &value, error);
}

/**
 * kl_node_key:
 * @self: a node
 * @port: an input, or a track's output
 * @error: return location for an error
 *
 * The Set Key button: [method@Track.key_state] on the port's track. A port with none is animated first.
 *
 * Returns: the key's id, or 0 on an error
 */
guint
kl_node_key (KlNode *self, const char *port, GError **error)
{
  KlAttempt attempt;
  KlTrack *track;
  KlPort *found;
  guint id;

  g_return_val_if_fail (port, 0);

  if (!kl_node_check_editable (self, error) || !(found = kl_node_lookup (self, port, error)))
    return 0;
  attempt = kl_model_attempt (self->model);
  track = kl_port_find_track (found, &(guint){ 0 });
  track = track ? track : kl_port_animate (found, error);
  id = track ? key_state (track, error) : 0;
  return kl_attempt_end (attempt, id != 0) ? id : 0;
}

/**
 * kl_graph_get_auto_key:
 * @self: a graph
 *
 * Returns: whether every state that is set is keyed at once
 */
gboolean
kl_graph_get_auto_key (KlGraph *self)
{
  g_return_val_if_fail (KL_IS_GRAPH (self), FALSE);

  return self->keys_edits;
}

/**
 * kl_graph_set_auto_key:
 * @self: a graph
 * @auto_key: whether editing an animated port sets a key; this is not saved
 */
void
kl_graph_set_auto_key (KlGraph *self, gboolean auto_key)
{
  g_return_if_fail (KL_IS_GRAPH (self));

  self->keys_edits = auto_key != FALSE;
}
