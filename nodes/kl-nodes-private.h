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
extern const KlNodeInfo kl_space_nodes[];

/* The ports of `get-property`. `set-property` has the first three. */
enum {
  KL_PROPERTY_OBJECT,
  KL_PROPERTY_NAME,
  KL_PROPERTY_VALUE,
  KL_PROPERTY_DEFAULT,
  KL_PROPERTY_PRESENT,
  KL_PROPERTY_IS_FOUND
};

extern const KlValueType kl_extrapolation_type, kl_track_state_type, kl_comparison_type;

gboolean kl_nodes_register (KlRegistry *registry, GError **error);
