/* Making skeletons, and finding morph weights by name. */
#include "play/kl-skeleton.h"

#include "animate/kl-animate-private.h"
#include "value/kl-error-private.h"
#include "value/kl-matrix-private.h"

#include <math.h>

static gboolean
add_joint (KlNode *skeleton, KlNode *joint, float *inverse_bind, GError **error)
{
  KlPort *world = kl_node_lookup (joint, "world", error),
         *input = world ? kl_node_add_port_like (skeleton, joint->name) : NULL;
  KlValue present;

  if (!input || !kl_port_connect (input, world, error))
    return FALSE;
  return !inverse_bind || (kl_port_read (world, &present, error) &&
                           (kl_matrix_invert ((const float *) present.data, inverse_bind) ||
                            kl_fail (error, KL_ERROR_INVALID,
                                     "'%s' is flattened, so no skin can be bound to it", joint->name)));
}

/**
 * kl_graph_add_skeleton:
 * @self: a graph
 * @name: (nullable): as for [method@Graph.add_node]
 * @joints: (array length=n_joints): nodes with a `world`, in the order that the skin counts them in
 * @n_joints: how many
 * @inverse_binds: (nullable) (array length=n_numbers): 16 numbers for each joint, or %NULL to bind the
 *   skin to the pose that the joints have now
 * @n_numbers: how many
 * @error: return location for an error
 *
 * Returns: (transfer none): a `skeleton` node, whose `worlds` and `skinning` are buffers of matrices
 */
KlNode *
kl_graph_add_skeleton (KlGraph *self, const char *name, KlNode **joints, gsize n_joints,
                       const float *inverse_binds, gsize n_numbers, GError **error)
{
  g_auto (KlValue) binds = { &kl_floats_type };
  KlAttempt attempt;
  KlNode *skeleton;
  KlFloats *floats;

  g_return_val_if_fail (KL_IS_GRAPH (self) && (joints || n_joints == 0) && n_joints <= G_MAXINT / 16, NULL);

  if (n_numbers > 0 && (!inverse_binds || n_numbers != 16 * n_joints)) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "inverse binds have 16 numbers for each joint");
    return NULL;
  }
  floats = *(KlFloats **) binds.data = kl_floats_new (16 * (guint) n_joints);
  if (n_numbers > 0)
    memcpy (floats->numbers, inverse_binds, n_numbers * sizeof (float));
  attempt = kl_model_attempt (self->model);
  skeleton = kl_graph_add_node (self, "skeleton", name, error);
  for (gsize i = 0; skeleton && i < n_joints; i++)
    if (!add_joint (skeleton, joints[i], n_numbers > 0 ? NULL : floats->numbers + 16 * i, error))
      skeleton = NULL;
  return kl_attempt_end_with (
    attempt, skeleton && kl_node_set (skeleton, "inverse-binds", &binds, error) ? skeleton : NULL, error);
}

/**
 * kl_node_list_joints:
 * @self: a `skeleton` node
 *
 * Returns: (transfer container) (element-type KlNode): the node that feeds each matrix of its buffers,
 *   or the skeleton itself where that is a constant
 */
GPtrArray *
kl_node_list_joints (KlNode *self)
{
  GPtrArray *joints;

  g_return_val_if_fail (KL_IS_NODE (self) && g_str_equal (self->type->name, "skeleton"), NULL);

  joints = g_ptr_array_new ();
  for (guint i = self->type->n_ports; i < kl_node_count_ports (self); i++) {
    const KlPort *source = kl_node_get_port (self, i)->source;

    g_ptr_array_add (joints, source ? source->node : self);
  }
  return joints;
}

/**
 * kl_node_set_morph_names:
 * @self: a `morph` node
 * @names: (array zero-terminated=1): a name for each of its weights
 * @error: return location for an error
 *
 * Returns: whether it has those names now
 */
gboolean
kl_node_set_morph_names (KlNode *self, const char *const *names, GError **error)
{
  g_auto (KlValue) value = { &kl_names_type };
  GPtrArray *list = *(GPtrArray **) value.data = g_ptr_array_new_with_free_func (g_free);

  g_return_val_if_fail (names, FALSE);

  for (; *names; names++) {
    if (!g_utf8_validate (*names, -1, NULL))
      return kl_fail (error, KL_ERROR_INVALID, "a name is not UTF-8");
    g_ptr_array_add (list, g_strdup (*names));
  }
  return kl_node_set (self, "names", &value, error);
}

/**
 * kl_node_get_morph_names:
 * @self: a `morph` node
 *
 * Returns: (transfer full): the names of its weights, in their order; none if it has not been given any
 */
GStrv
kl_node_get_morph_names (KlNode *self)
{
  g_autoptr (KlValue) value = kl_node_get_constant (self, "names");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const GPtrArray *list = value && value->type == &kl_names_type ? *(GPtrArray **) value->data : NULL;

  for (guint i = 0; list && i < list->len; i++)
    g_strv_builder_add (names, list->pdata[i]);
  return g_strv_builder_end (names);
}

/**
 * kl_instance_read_morph_weight:
 * @self: an instance that is not pinned
 * @node: a `morph` node of its graph
 * @name: the name of one of its weights
 * @error: return location for an error
 *
 * Returns: that weight, or NaN on an error
 */
double
kl_instance_read_morph_weight (KlInstance *self, KlNode *node, const char *name, GError **error)
{
  g_autoptr (KlValue) names = kl_instance_read (self, node, "names", error),
                      weights = names ? kl_instance_read (self, node, "weights", error) : NULL;
  const KlFloats *floats =
    weights && weights->type == &kl_floats_type ? *(const KlFloats **) weights->data : NULL;
  int index;

  g_return_val_if_fail (name, NAN);

  if (!weights)
    return NAN;
  index = names->type == &kl_names_type ? kl_names_find (names->data, name) : -1;
  if (index >= 0)
    return floats && (guint) index < floats->length ? floats->numbers[index] : 0;
  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "'%s' has no morph target '%s'", node->name, name);
  return NAN;
}
