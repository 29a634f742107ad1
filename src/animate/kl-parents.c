/* Changing what an object or a key moves with, while it keeps its place. */
#include "animate/kl-parents.h"

#include "animate/kl-animate-private.h"
#include "value/kl-error-private.h"
#include "value/kl-geometry.h"
#include "value/kl-matrix-private.h"

#include <math.h>

/* A child's `parent` input, and the `world` of the node that it is given, or NULL for the scene. */
typedef struct {
  KlPort *input, *world;
  KlAttempt attempt;
} Parenting;

static KlPort *
port_of (KlNode *node, const char *name)
{
  return kl_node_lookup (node, name, NULL);
}

static KlPort *
find_matrix_port (KlNode *node, const char *name, GError **error)
{
  KlPort *port = kl_node_check_editable (node, error) ? kl_node_lookup (node, name, error) : NULL;

  if (!port || kl_port_get_type (port) == &kl_matrix_type)
    return port;
  g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "%s.%s is not a matrix", node->name, name);
  return NULL;
}

static gboolean
begin (Parenting *self, KlNode *child, KlNode *parent, GError **error)
{
  *self = (Parenting){ find_matrix_port (child, "parent", error) };
  if (!self->input || (parent && !((self->world = find_matrix_port (parent, "world", error)) &&
                                   kl_port_check_connection (self->input, self->world, error))))
    return FALSE;
  self->attempt = kl_model_attempt (child->model);
  return TRUE;
}

static gboolean
fail_flat (const KlPort *world, GError **error)
{
  return kl_fail (error, KL_ERROR_INVALID, "'%s' is flattened now, so nothing can be placed in its space",
                  world->node->name);
}

/* Gives the child's present space in that of the new parent. */
static gboolean
find_offset (const Parenting *self, KlValue *offset, GError **error)
{
  KlValue world;

  if (!kl_port_read (self->input, offset, error) ||
      (self->world && !kl_port_read (self->world, &world, error)))
    return FALSE;
  return !self->world ||
         kl_matrix_divide ((float *) world.data, (float *) offset->data, (float *) offset->data) ||
         fail_flat (self->world, error);
}

static gboolean
matrices_match (const float a[16], const float b[16])
{
  for (guint i = 0; i < 16; i++) {
    const float *column = a + (i & 12);

    if (fabsf (a[i] - b[i]) > 1e-5F * (fabsf (column[0]) + fabsf (column[1]) + fabsf (column[2]) + column[3]))
      return FALSE;
  }
  return TRUE;
}

/* Makes @input the new parent times @offset, through a node only if that is needed. */
static gboolean
attach (KlPort *input, KlPort *world, const KlValue *offset, const char *role, GError **error)
{
  const gboolean is_plain = matrices_match ((const float *) offset->data, KL_IDENTITY);
  KlNode *node = kl_port_get_own_source (input, "attach");

  if (!world || is_plain)
    return (!node || kl_graph_remove_node (kl_node_get_graph (node), node, error)) &&
           (world ? kl_port_connect (input, world, error)
                  : kl_port_set (input, is_plain ? NULL : offset, error));
  node = node ? node : kl_node_add_beside (input->node, role, "attach", NULL, error);
  return node && kl_port_connect (port_of (node, "parent"), world, error) &&
         kl_port_set (port_of (node, "offset"), offset, error) &&
         kl_port_connect (input, port_of (node, "value"), error);
}

/* Moves @offset into the constants of a transform that is not animated, if they can hold it. */
static gboolean
absorb (KlNode *child, KlValue *offset, GError **error)
{
  static const char *const names[] = { "position", "rotation", "scale" };
  float local[16], rebuilt[16];
  KlTransform old, parts;
  float *const olds[] = { old.position, old.rotation, old.scale }, *const news[] = { parts.position,
                                                                                     parts.rotation,
                                                                                     parts.scale };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    const KlPort *port = port_of (child, names[i]);

    if (!kl_node_is_transform (child) || port->source || port->first_reader ||
        port_of (child, "local")->first_reader)
      return TRUE;
    memcpy (olds[i], kl_port_get_constant (port), kl_port_get_type (port)->size);
  }
  kl_data_to_matrix (&kl_transform_type, &old, local);
  kl_matrix_multiply ((const float *) offset->data, local, local);
  kl_data_from_matrix (&kl_transform_type, local, &parts);
  kl_data_to_matrix (&kl_transform_type, &parts, rebuilt);
  if (matrices_match ((const float *) offset->data, KL_IDENTITY) || !matrices_match (local, rebuilt))
    return TRUE;
  kl_value_init (offset, &kl_matrix_type, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    KlPort *port = port_of (child, names[i]);
    KlValue value;

    kl_value_init (&value, kl_port_get_type (port), news[i]);
    if (!kl_data_equal (value.type, value.data, olds[i]) && !kl_port_set (port, &value, error))
      return FALSE;
  }
  return TRUE;
}

/**
 * kl_node_set_parent:
 * @self: a node with a `parent` input, such as a `transform`
 * @parent: (nullable): a node with a `world`, or %NULL for none
 * @error: return location for an error
 *
 * Changes an object's parent for all time, and keeps it where it is now. A still object gets a new
 * position, rotation and scale. An animated one keeps its keys and their interpolation untouched,
 * and an `attach` node makes up the difference.
 *
 * Returns: whether it has that parent now
 */
gboolean
kl_node_set_parent (KlNode *self, KlNode *parent, GError **error)
{
  Parenting parenting;
  KlValue offset;

  return begin (&parenting, self, parent, error) &&
         kl_attempt_end (parenting.attempt,
                         find_offset (&parenting, &offset, error) && absorb (self, &offset, error) &&
                           attach (parenting.input, parenting.world, &offset, "attach", error));
}

/* Gives the node of the @family that feeds @input. A new one gets what fed that at its port @first. */
static KlNode *
interpose (KlPort *input, const char *family, const char *first, GError **error)
{
  KlNode *node = kl_port_get_own_source (input, family);

  if (node)
    return node;
  node = kl_node_add_beside (input->node, "parents", family, &kl_matrix_type, error);
  return node && (!node->type->added || kl_node_add_port (node, first, error)) &&
             kl_port_imitate (port_of (node, first), input, error) &&
             kl_port_connect (input, port_of (node, "value"), error)
           ? node
           : NULL;
}

static KlTrack *
add_switch (const Parenting *self, double at, GError **error)
{
  KlTrack *track = (KlTrack *) interpose (self->input, "switch-parent", "initial", error);
  g_autoptr (KlValue) scene = kl_value_new_from_data (&kl_matrix_type, NULL);
  g_autoptr (KlKey) key = kl_key_new (at, scene);
  guint place, id;

  if (!track)
    return NULL;
  place = kl_keys_find_place (track->keys, at);
  if (place > 0 && kl_times_match (track->keys->times[place - 1], at))
    kl_track_remove_key (track, kl_keys_get_id (track->keys, place - 1), NULL);
  id = kl_track_add_key (track, key, error);
  return id && (!self->world || kl_track_connect_key_port (track, id, KL_KEY_FIELD_VALUE, self->world, error))
           ? track
           : NULL;
}

/**
 * kl_node_switch_parent:
 * @self: a node with a `parent` input
 * @parent: (nullable): a node with a `world`, or %NULL for none
 * @at: the time from which it moves with that parent
 * @error: return location for an error
 *
 * Hands an object over with no jump, and there is none after the parents' animation or the time of
 * the switch is edited either.
 *
 * Returns: (transfer none): the object's `switch-parent` node, which has a key for each switch
 */
KlTrack *
kl_node_switch_parent (KlNode *self, KlNode *parent, double at, GError **error)
{
  Parenting parenting;

  return begin (&parenting, self, parent, error)
           ? kl_attempt_end_with (parenting.attempt, add_switch (&parenting, at, error), error)
           : NULL;
}

static gboolean
append_weight (KlNode *blend, double weight, gboolean is_new, GError **error)
{
  KlPort *port = port_of (blend, "weights");
  const guint n = kl_node_count_added (blend);
  g_autofree double *weights = g_new (double, n);

  if (port->source)
    return TRUE;
  kl_data_to_point (&kl_floats_type, kl_port_get_constant (port), &kl_floats_type.space, n, weights);
  weights[0] += is_new;
  weights[n - 1] = weight;
  return kl_node_set_numbers (blend, "weights", weights, n, error);
}

static KlNode *
add_blended (const Parenting *self, double weight, GError **error)
{
  const gboolean is_new = !kl_port_get_own_source (self->input, "blend");
  g_autofree char *name = NULL;
  KlValue offset;
  KlNode *blend =
    find_offset (self, &offset, error) ? interpose (self->input, "blend", "parent-1", error) : NULL;

  if (!blend)
    return NULL;
  for (guint number = kl_node_count_added (blend) + 1; !name || port_of (blend, name); number++) {
    g_free (name);
    name = g_strdup_printf ("parent-%u", number);
  }
  return kl_node_add_port (blend, name, error) &&
             attach (port_of (blend, name), self->world, &offset, name, error) &&
             append_weight (blend, weight, is_new, error)
           ? blend
           : NULL;
}

/**
 * kl_node_add_parent:
 * @self: a node with a `parent` input
 * @parent: (nullable): a node with a `world`, or %NULL for the scene
 * @weight: its share; the object's first parent has 1. Weights that are connected stay as they are.
 * @error: return location for an error
 *
 * Makes an object follow the weighted mean of several parents, and keeps it where it is now.
 *
 * Returns: (transfer none): the object's `blend` node, whose `weights` can be animated
 */
KlNode *
kl_node_add_parent (KlNode *self, KlNode *parent, double weight, GError **error)
{
  Parenting parenting;

  if (weight < 0) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "a parent's weight cannot be negative");
    return NULL;
  }
  return begin (&parenting, self, parent, error)
           ? kl_attempt_end_with (parenting.attempt, add_blended (&parenting, weight, error), error)
           : NULL;
}

gboolean
kl_space_node_aim (KlNode *node, const KlValue *value, GError **error)
{
  KlPort *space = port_of (node, "space");
  KlValue from, to, local = *value;

  return kl_port_read (port_of (node, "target"), &from, error) && kl_port_read (space, &to, error) &&
         (kl_data_change_space (local.type, (float *) from.data, (float *) to.data, local.data) ||
          fail_flat (space->source ? space->source : space, error)) &&
         kl_port_set (port_of (node, "local"), &local, error);
}

/* The `parent` of the transform that @port places, which is the space that its values are in. */
static KlPort *
find_own_space (const KlPort *port)
{
  for (KlPort *reader = port->first_reader; reader; reader = reader->next_reader) {
    KlNode *node = reader->node;

    if (kl_node_is_transform (node) && reader != port_of (node, "parent"))
      return port_of (node, "parent");
    if (g_str_equal (node->type->name, "split.transform") || g_str_equal (node->type->name, "decompose"))
      for (guint i = 1; i < node->type->n_ports; i++)
        if (find_own_space (&node->ports[i]))
          return find_own_space (&node->ports[i]);
  }
  return NULL;
}

static gboolean
put_key_in_space (KlTrack *self, guint row, KlPort *world, GError **error)
{
  const guint id = kl_keys_get_id (self->keys, row);
  KlNode *node =
    kl_port_get_own_source (kl_track_get_key_port (self, id, KL_KEY_FIELD_VALUE), "change-space");
  KlPort *own_space = find_own_space (&self->node.ports[KL_TRACK_VALUE]);
  g_autoptr (KlKey) key = kl_track_get_key (self, id);
  g_auto (KlTrackView) view = { 0 };

  if (!kl_track_view_init (&view, self, TRUE, error))
    return FALSE;
  if (view.cursor.curve.acting)
    kl_data_store (key->value.type, key->value.data, kl_curve_get_listed (&view.cursor.curve, row));
  key->style.is_relative = FALSE;
  kl_key_clear_between (key, KL_KEY_FIELD_VALUE);
  if (!kl_track_set_key (self, id, key, error))
    return FALSE;
  if (!world)
    return kl_track_disconnect_key (self, id, KL_KEY_FIELD_VALUE, error) &&
           (!node || kl_graph_remove_node (view.graph, node, error));
  node = node ? node : kl_node_add_beside (&self->node, "key", "change-space", key->value.type, error);
  return node && kl_port_connect (port_of (node, "space"), world, error) &&
         kl_port_connect (port_of (node, "target"), own_space, error) &&
         kl_space_node_aim (node, &key->value, error) &&
         kl_track_connect_key_port (self, id, KL_KEY_FIELD_VALUE, port_of (node, "value"), error);
}

/**
 * kl_track_set_key_space:
 * @self: a track of positions, rotations, transforms or matrices
 * @id: a key's id
 * @space: (nullable): a node with a `world`, or %NULL for the track's own coordinates
 * @error: return location for an error
 *
 * Keeps a key in another object's coordinate system, through a `change-space` node. The key stays
 * where it is now, and from then on moves with that object, also when it is keyed again.
 *
 * Returns: whether the key is in that space now
 */
gboolean
kl_track_set_key_space (KlTrack *self, guint id, KlNode *space, GError **error)
{
  const int row = kl_track_check_curve (self, error) ? kl_track_check_key (self, id, error) : -1;
  KlPort *world = NULL;
  KlAttempt attempt;

  if (row < 0 || (space && !(world = find_matrix_port (space, "world", error))))
    return FALSE;
  attempt = kl_model_attempt (self->node.model);
  return kl_attempt_end (attempt, put_key_in_space (self, (guint) row, world, error));
}
