#include "kl-nodes-private.h"

#include "kernels/kl-kernels-private.h"
#include "node/kl-registry-private.h"

gboolean
kl_nodes_register (KlRegistry *registry, GError **error)
{
  /* Tracks need the interpolators that they start with. */
  static const KlNodeInfo *const lists[] = {
    kl_interpolator_nodes, kl_color_interpolator_nodes,
    kl_track_nodes,        kl_source_nodes,
    kl_matrix_nodes,       kl_rotation_nodes,
    kl_vector_nodes,       kl_arithmetic_nodes,
    kl_trigonometry_nodes, kl_logic_nodes,
    kl_conversion_nodes,   kl_property_nodes,
    kl_space_nodes,        kl_shake_nodes,
    kl_oscillator_nodes,   kl_mesh_nodes,
    kl_on_surface_nodes,   kl_look_at_nodes,
    kl_two_bone_ik_nodes,  kl_clip_nodes,
    kl_skeleton_nodes,     kl_follow_path_nodes,
  };

  kl_kernels_choose ();
  registry->mixer = &kl_mixer_info;
  if (!kl_registry_add_value_type (registry, &kl_extrapolation_type, error) ||
      !kl_registry_add_value_type (registry, &kl_track_state_type, error) ||
      !kl_registry_add_value_type (registry, &kl_path_type, error) ||
      !kl_registry_add_value_type (registry, &kl_comparison_type, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const KlNodeInfo *info = lists[i]; info->name; info++)
      if (!kl_registry_add_node_type (registry, info, error))
        return FALSE;
  return TRUE;
}
