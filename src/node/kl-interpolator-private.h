/* Interpolator nodes, and the value type `interpolator.T` that carries them to a track. */
#pragma once

#include "node/kl-node-type-private.h"

/* The port and the kernel that every interpolator node gets. */
extern const KlPortInfo kl_interpolator_output;
void kl_interpolator_compute (KlBatch *batch);

gboolean kl_interpolator_check_parameters (const KlNodeType *type, GError **error);

/* @initial is what a track of @member has until it is given another. */
KlValueType *kl_interpolator_type_new (KlRegistry *registry, const KlValueType *member,
                                       const KlNodeInfo *initial);
