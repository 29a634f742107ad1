/* Values that one instance has in place of what the graph says. */
#include "eval/kl-instance-private.h"

#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"

void
kl_override_free (KlOverride *self)
{
  kl_value_clear (&self->value);
  kl_plan_untap (self->plan, self->port);
  kl_port_unref (self->port);
  g_free (self);
}

/* Gives the override the step of its tap, unless the instance is pinned and knows that already. */
static gboolean
locate (KlInstance *self, KlOverride *override, GError **error)
{
  if (self->pinned_chunks)
    return override->step || kl_instance_check_unpinned (self, error);
  if (!kl_instance_check_unpinned (self, error) || !kl_instance_check_port (self, override->port, error))
    return FALSE;
  if (!kl_instance_prepare (self, &override->port, 1, error))
    return FALSE;
  override->step = override->port->tap;
  return TRUE;
}

static gboolean
is_spent (gpointer port, gpointer override, gpointer instance)
{
  return !((KlOverride *) override)->value.type || ((KlPort *) port)->is_lost;
}

void
kl_instance_drop_spent_overrides (KlInstance *self)
{
  g_hash_table_foreach_remove (self->view.overrides, is_spent, self);
  self->n_kept_overrides = g_hash_table_size (self->view.overrides);
}

static KlOverride *
add_override (KlInstance *self, KlPort *port, GError **error)
{
  KlOverride *override;

  if (!kl_instance_check_unpinned (self, error) || !kl_instance_check_port (self, port, error))
    return NULL;
  if (g_hash_table_size (self->view.overrides) > 2 * self->n_kept_overrides)
    kl_instance_drop_spent_overrides (self);
  override = g_memdup2 (&(KlOverride){ self->plan, kl_port_ref (port) }, sizeof *override);
  kl_plan_tap (self->plan, port);
  g_hash_table_insert (self->view.overrides, port, override);
  return override;
}

gboolean
kl_instance_override_port (KlInstance *self, KlPort *port, const KlValue *value, GError **error)
{
  KlOverride *override = g_hash_table_lookup (self->view.overrides, port);
  g_auto (KlValue) converted = { 0 };

  if (!kl_value_init_converted (&converted, kl_port_get_type (port), value, error) ||
      !kl_port_spec_check (kl_port_get_spec (port), &converted, error) ||
      (!override && !(override = add_override (self, port, error))) || !locate (self, override, error))
    return FALSE;
  self->n_override_changes += !override->value.type;
  kl_value_clear (&override->value);
  kl_value_init (&override->value, converted.type, converted.data);
  kl_store_override (&self->store, override->step, &override->value);
  return TRUE;
}

/* A pinned instance may not touch the plan, so it keeps the tap until it is unpinned. */
void
kl_instance_clear_port_override (KlInstance *self, KlPort *port)
{
  KlOverride *override = g_hash_table_lookup (self->view.overrides, port);

  if (!override)
    return;
  if (locate (self, override, NULL))
    kl_store_override (&self->store, override->step, NULL);
  kl_value_clear (&override->value);
  if (!self->pinned_chunks)
    g_hash_table_remove (self->view.overrides, port);
  self->n_override_changes++;
}

/* A pinned instance may not look at a node's added ports, which the graph's thread can change. */
static KlPort *
find_overridden (KlInstance *self, const KlNode *node, const char *name)
{
  GHashTableIter iterator;
  KlPort *port;

  for (guint i = 0; i < node->type->n_ports; i++)
    if (kl_word_equal (node->type->ports[i].info.name, name) && !kl_port_is_hidden (&node->ports[i]))
      return g_hash_table_contains (self->view.overrides, &node->ports[i]) ? &node->ports[i] : NULL;
  g_hash_table_iter_init (&iterator, self->view.overrides);
  while (g_hash_table_iter_next (&iterator, (gpointer *) &port, NULL))
    if (port->node == node && !kl_port_is_hidden (port) && kl_word_equal (kl_port_get_name (port), name))
      return port;
  return NULL;
}

/**
 * kl_instance_set_override:
 * @self: an instance
 * @node: a node of its graph
 * @port: any port of the node, connected or not, input or output
 * @value: a value of the port's type, or one that converts to it
 * @error: return location for an error
 *
 * Gives a port a value in this instance alone. That is no edit: it is not saved and not signalled,
 * and what feeds the port is not computed for it. A pinned instance can change the overrides that
 * it has, but cannot gain one.
 *
 * Returns: whether the port has that value now
 */
gboolean
kl_instance_set_override (KlInstance *self, KlNode *node, const char *port, const KlValue *value,
                          GError **error)
{
  KlPort *found;

  g_return_val_if_fail (KL_IS_INSTANCE (self) && KL_IS_NODE (node) && port && value, FALSE);

  found = self->pinned_chunks ? find_overridden (self, node, port) : NULL;
  if (!found && !(found = kl_instance_lookup (self, node, port, error)))
    return FALSE;
  if (kl_port_get_type (found) == &kl_unknown_type) {
    g_set_error_literal (error, KL_ERROR, KL_ERROR_TYPE, node->extras->problem);
    return FALSE;
  }
  if (kl_port_get_type (found) == &kl_clip_data_type)
    return kl_fail (error, KL_ERROR_TYPE, "a strip has the same clip in every instance");
  return kl_instance_override_port (self, found, value, error);
}

/**
 * kl_instance_clear_override:
 * @self: an instance
 * @node: a node
 * @port: a port, which has what the graph gives it again
 */
void
kl_instance_clear_override (KlInstance *self, KlNode *node, const char *port)
{
  g_return_if_fail (KL_IS_INSTANCE (self) && KL_IS_NODE (node) && port);

  kl_instance_clear_port_override (self, self->pinned_chunks ? find_overridden (self, node, port)
                                                             : kl_node_lookup (node, port, NULL));
}

/* A track's own display is an override of the hidden port that otherwise follows the instance's. */
static KlPort *
find_display_port (KlTrack *track)
{
  for (guint i = 0; i < track->node.type->n_ports; i++)
    if (track->node.type->ports[i].info.flags & KL_PORT_FOLLOWS_DISPLAY)
      return &track->node.ports[i];
  return NULL;
}

/**
 * kl_instance_set_track_display:
 * @self: an instance
 * @track: a track of its graph
 * @display: how to show that track, whatever the instance's own display is
 * @error: return location for an error
 *
 * This is an override, and is limited in the same way on a pinned instance.
 *
 * Returns: whether the track is shown so now
 */
gboolean
kl_instance_set_track_display (KlInstance *self, KlTrack *track, KlDisplay display, GError **error)
{
  KlValue value;

  g_return_val_if_fail (KL_IS_INSTANCE (self) && KL_IS_TRACK (track) && display <= KL_DISPLAY_POP_THROUGH,
                        FALSE);

  kl_value_init (&value, &kl_display_type, &(int){ (int) display });
  if (find_display_port (track) &&
      !kl_instance_override_port (self, find_display_port (track), &value, error))
    return FALSE;
  if (track->clip)
    kl_instance_set_channel_display (self, track, &display);
  return TRUE;
}

/**
 * kl_instance_clear_track_display:
 * @self: an instance
 * @track: a track, which follows the instance's display again
 */
void
kl_instance_clear_track_display (KlInstance *self, KlTrack *track)
{
  g_return_if_fail (KL_IS_INSTANCE (self) && KL_IS_TRACK (track));

  kl_instance_clear_port_override (self, find_display_port (track));
  if (track->clip)
    kl_instance_set_channel_display (self, track, NULL);
}
