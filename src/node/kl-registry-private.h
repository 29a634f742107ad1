#pragma once

#include "node/kl-node-type-private.h"
#include "value/kl-words-private.h"

/* The types of ports that follow an instance's display and a scene's rate. */
extern const KlValueType kl_display_type, kl_rate_type;

/* It knows the built-in value types and no node types. It is never freed. */
KlRegistry *kl_registry_new (void);

/* `smooth` and `step` must have been added. */
const KlValueType *kl_registry_get_interpolator_type (KlRegistry *self, const KlValueType *member);

void kl_registry_offer_interpolators (KlRegistry *self, const KlValueType *member, KlSpeller *speller);

/* A type that files cannot name, made once for each @info and @member. */
const KlNodeType *kl_registry_get_plumbing (KlRegistry *self, const KlNodeInfo *info,
                                            const KlValueType *member);
