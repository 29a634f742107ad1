#pragma once

#include "value/kl-value.h"

G_BEGIN_DECLS

#define KL_TYPE_MASK (kl_mask_get_type ())

/**
 * KlMask:
 *
 * How much of a clip reaches each port. It is a list of rules, of which the last that fits a port
 * counts. A port that none fits gets nothing.
 */
typedef struct KlMask KlMask;

KL_API GType kl_mask_get_type (void);
KL_API KlMask *kl_mask_new (void);
KL_API KlMask *kl_mask_copy (const KlMask *self);
KL_API void kl_mask_free (KlMask *self);
KL_API void kl_mask_add (KlMask *self, const char *pattern, double weight);
KL_API void kl_mask_add_subtree (KlMask *self, const char *pattern, double weight);
KL_API KlValue *kl_mask_to_value (const KlMask *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlMask, kl_mask_free)

G_END_DECLS
