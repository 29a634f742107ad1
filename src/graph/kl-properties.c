/* Animating, binding and watching the properties of a host's objects. */
#include "graph/kl-properties.h"

#include "graph/kl-graph-private.h"
#include "graph/kl-library.h"
#include "kl-nodes-private.h"
#include "value/kl-error-private.h"

static KlHost *
find_or_name (KlGraph *self, GObject *object)
{
  KlHost *host = kl_hosts_find (&self->binder.hosts, object);

  return host ? host : kl_hosts_make_up (&self->binder.hosts, object);
}

/* The caller has begun an edit, so no handler can have removed the node yet. */
static KlNode *
add_for_property (KlGraph *self, const char *family, const KlValueType *type, GObject *object,
                  const GParamSpec *pspec, const char *suffix)
{
  g_autofree char *type_name = g_strjoin (".", family, type->name, NULL);
  g_autofree char *name = g_strconcat (find_or_name (self, object)->name, "-", pspec->name, suffix, NULL);

  return kl_graph_add_node (self, type_name, kl_model_check_name (self->model, name, NULL) ? name : NULL,
                            NULL);
}

static KlNode *
add_binding (KlGraph *self, const char *family, const KlValueType *type, GObject *object,
             const GParamSpec *pspec, const char *suffix)
{
  KlNode *node = add_for_property (self, family, type, object, pspec, suffix);

  kl_node_set_string (node, "object", find_or_name (self, object)->name, NULL);
  kl_node_set_string (node, "property", pspec->name, NULL);
  return node;
}

KlBinding *
kl_graph_find_target (KlGraph *self, GObject *object, const char *property)
{
  const GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), property);
  const KlHost *host = kl_hosts_find (&self->binder.hosts, object);

  for (guint i = 0; host && pspec && i < host->bindings->len; i++) {
    KlBinding *binding = host->bindings->pdata[i];

    if (binding->pspec == pspec && binding->node->model && !kl_binding_is_source (binding))
      return binding;
  }
  return NULL;
}

static GParamSpec *
find_unbound (KlGraph *self, GObject *object, const char *property, const KlValueType *type,
              const KlMapping **mapping, GError **error)
{
  GParamSpec *pspec = kl_model_check_idle (self->model, error)
                        ? kl_find_property (object, property, G_PARAM_WRITABLE, type, mapping, error)
                        : NULL;
  const KlBinding *target = pspec ? kl_graph_find_target (self, object, property) : NULL;

  if (target)
    g_set_error (error, KL_ERROR, KL_ERROR_EXISTS, "%s:%s is bound already, by the node '%s'",
                 G_OBJECT_TYPE_NAME (object), property, target->node->name);
  return target ? NULL : pspec;
}

static KlNode *
bind_port (KlGraph *self, KlPort *port, GObject *object, const GParamSpec *pspec)
{
  KlNode *node = add_binding (self, "set-property", kl_port_get_type (port), object, pspec, "-target");

  kl_port_connect (&node->ports[KL_PROPERTY_VALUE], port, NULL);
  return node;
}

/**
 * kl_graph_animate:
 * @self: a graph
 * @object: any object, which the graph holds weakly
 * @property: one of its writable properties, which is not bound yet
 * @error: return location for an error
 *
 * Adds a track of the property's type that follows scene time, and binds it to the property. Until
 * it has keys, it gives the value that the property has now. Numbers interpolate, whole ones too.
 *
 * Returns: (transfer none): the track
 */
KlTrack *
kl_graph_animate (KlGraph *self, GObject *object, const char *property, GError **error)
{
  g_auto (KlValue) present = { 0 };
  const KlMapping *mapping = NULL;
  GParamSpec *pspec;
  KlNode *track;

  g_return_val_if_fail (KL_IS_GRAPH (self) && G_IS_OBJECT (object) && property, NULL);

  pspec = find_unbound (self, object, property, NULL, &mapping, error);
  if (!pspec)
    return NULL;
  kl_read_property (object, pspec, mapping, mapping->type, &present);
  if (!kl_data_admit (present.type, present.data, error)) {
    g_prefix_error (error, "%s:%s cannot start a track: ", G_OBJECT_TYPE_NAME (object), property);
    return NULL;
  }

  kl_model_begin (self->model);
  track = add_for_property (self, "track", mapping->type, object, pspec, "");
  kl_node_set (track, "default", &present, NULL);
  if (mapping->type == &kl_int_type && !G_IS_PARAM_SPEC_UNICHAR (pspec))
    kl_node_set_string (track, "interpolator", "smooth", NULL);
  bind_port (self, kl_node_lookup (track, "value", NULL), object, pspec);
  return (KlTrack *) kl_model_end_with (self->model, track, error);
}

/**
 * kl_node_bind:
 * @self: a node
 * @port: any of its ports, of the property's type; any type of one number serves for any other
 * @object: any object, which the graph holds weakly
 * @property: one of its writable properties, which is not bound yet
 * @error: return location for an error
 *
 * Makes [method@Graph.update] write the port's value to the property, within the property's range,
 * whenever that changes. To undo this, remove the node that it gives.
 *
 * Returns: (transfer none): a new `set-property` node
 */
KlNode *
kl_node_bind (KlNode *self, const char *port, GObject *object, const char *property, GError **error)
{
  const KlMapping *mapping;
  GParamSpec *pspec;
  KlGraph *graph;
  KlPort *found;

  g_return_val_if_fail (KL_IS_NODE (self) && port && G_IS_OBJECT (object) && property, NULL);

  if (!(graph = kl_node_require_graph (self, error)) || !(found = kl_node_lookup (self, port, error)) ||
      !(pspec = find_unbound (graph, object, property, kl_port_get_type (found), &mapping, error)))
    return NULL;
  kl_model_begin (graph->model);
  return kl_model_end_with (graph->model, bind_port (graph, found, object, pspec), error);
}

/**
 * kl_graph_watch:
 * @self: a graph
 * @object: any object, which the graph holds weakly
 * @property: one of its readable properties, which notifies when it changes
 * @error: return location for an error
 *
 * A change in the property is no edit. One that is notified on another thread is taken up by the
 * next [method@Graph.update], or by the main context of the thread that calls this.
 *
 * Returns: (transfer none): a new `get-property` node, whose `value` follows the property
 */
KlNode *
kl_graph_watch (KlGraph *self, GObject *object, const char *property, GError **error)
{
  const KlMapping *mapping = NULL;
  GParamSpec *pspec;

  g_return_val_if_fail (KL_IS_GRAPH (self) && G_IS_OBJECT (object) && property, NULL);

  if (!kl_model_check_idle (self->model, error) ||
      !(pspec = kl_find_property (object, property, G_PARAM_READABLE, NULL, &mapping, error)))
    return NULL;
  kl_model_begin (self->model);
  return kl_model_end_with (
    self->model, add_binding (self, "get-property", mapping->type, object, pspec, "-source"), error);
}

/**
 * kl_value_new_from_gvalue:
 * @gvalue: any value
 * @error: return location for an error
 *
 * Returns: (transfer full): the same in the type that [method@Registry.find_gtype] gives
 */
KlValue *
kl_value_new_from_gvalue (const GValue *gvalue, GError **error)
{
  const KlMapping *mapping;
  KlValue value;

  g_return_val_if_fail (G_IS_VALUE (gvalue), NULL);

  mapping = kl_registry_get_mapping (kl_registry_get (), G_VALUE_TYPE (gvalue), error);
  if (!mapping)
    return NULL;
  kl_mapping_read (mapping, gvalue, mapping->type, &value);
  return g_memdup2 (&value, sizeof value);
}

/**
 * kl_value_to_gvalue:
 * @self: a value
 * @gvalue: an initialised value of a type that @self stands for, to set
 * @error: return location for an error
 *
 * Returns: whether @gvalue has been set
 */
gboolean
kl_value_to_gvalue (const KlValue *self, GValue *gvalue, GError **error)
{
  const KlMapping *mapping;
  const KlHeld *held;

  g_return_val_if_fail (self && G_IS_VALUE (gvalue), FALSE);

  mapping = kl_registry_get_mapping (kl_registry_get (), G_VALUE_TYPE (gvalue), error);
  if (!mapping)
    return FALSE;
  if (!kl_mapping_suits (mapping, self->type))
    return kl_fail (error, KL_ERROR_TYPE, "a %s does not stand for a %s", self->type->name,
                    G_VALUE_TYPE_NAME (gvalue));
  held = kl_data_get_object (self->type, self->data);
  if (held && held->name)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "the value is only the name '%s', which a binding resolves",
                    held->name);
  return kl_mapping_write (mapping, self, gvalue) ||
         kl_fail (error, KL_ERROR_INVALID, "the value is not a number");
}

/**
 * kl_track_add_key_gvalue:
 * @self: a track
 * @at: the key's time
 * @gvalue: its value, of any type that stands for the track's
 * @error: return location for an error
 *
 * Returns: as for [method@Track.add_key]
 */
guint
kl_track_add_key_gvalue (KlTrack *self, double at, const GValue *gvalue, GError **error)
{
  g_autoptr (KlValue) value = kl_value_new_from_gvalue (gvalue, error);
  g_autoptr (KlKey) key = value ? kl_key_new (at, value) : NULL;

  return key ? kl_track_add_key (self, key, error) : 0;
}

/**
 * kl_track_add_key_object:
 * @self: a track of objects
 * @at: the key's time
 * @object: (nullable): its value
 * @error: return location for an error
 *
 * Returns: as for [method@Track.add_key]
 */
guint
kl_track_add_key_object (KlTrack *self, double at, GObject *object, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_set_object (g_value_init (&value, G_TYPE_OBJECT), object);
  return kl_track_add_key_gvalue (self, at, &value, error);
}
