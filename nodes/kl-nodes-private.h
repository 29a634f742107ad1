/* The built-in node types. Each file lists its descriptions, and ends the list with zeros. */
#pragma once

#include "node/kl-node-info.h"

#define PORTS(...) \
  .ports = (const KlPortInfo[]) \
  { \
    __VA_ARGS__, { NULL } \
  }
#define KERNELS(...) \
  .kernels = (const KlKernelInfo[]) \
  { \
    __VA_ARGS__, { NULL } \
  }
#define RESULT(type, help) \
  { \
    "value", type, help, KL_PORT_OUTPUT \
  }

extern const KlNodeInfo kl_interpolator_nodes[], kl_color_interpolator_nodes[], kl_track_nodes[],
  kl_source_nodes[];
extern const KlNodeInfo kl_arithmetic_nodes[], kl_trigonometry_nodes[], kl_logic_nodes[], kl_vector_nodes[];
extern const KlNodeInfo kl_rotation_nodes[], kl_matrix_nodes[], kl_conversion_nodes[], kl_property_nodes[];
extern const KlNodeInfo kl_space_nodes[], kl_follow_path_nodes[];
extern const KlNodeInfo kl_shake_nodes[], kl_oscillator_nodes[], kl_mesh_nodes[], kl_on_surface_nodes[];
extern const KlNodeInfo kl_look_at_nodes[], kl_two_bone_ik_nodes[], kl_clip_nodes[], kl_skeleton_nodes[];
extern const KlNodeInfo kl_mixer_info;

/* The ports of `get-property`. `set-property` has the first three. */
enum {
  KL_PROPERTY_OBJECT,
  KL_PROPERTY_NAME,
  KL_PROPERTY_VALUE,
  KL_PROPERTY_DEFAULT,
  KL_PROPERTY_PRESENT,
  KL_PROPERTY_IS_FOUND
};

extern const KlValueType kl_extrapolation_type, kl_track_state_type, kl_comparison_type, kl_path_type;

gboolean kl_nodes_register (KlRegistry *registry, GError **error);

/* A float from 0 to 1. A port's range binds only constants, and a connection can bring anything. */
static inline double
kl_read_fraction (const KlBatch *batch, gsize lane, guint port)
{
  const double number = kl_batch_get_float (batch, lane, port);

  return number > 0 ? MIN (number, 1) : 0;
}
