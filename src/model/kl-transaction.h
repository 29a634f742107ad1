#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

#define KL_TYPE_TRANSACTION (kl_transaction_get_type ())

/**
 * KlTransaction:
 *
 * Edits that are undone and redone together.
 */
typedef struct KlTransaction KlTransaction;

KL_API GType kl_transaction_get_type (void);
KL_API KlTransaction *kl_transaction_ref (KlTransaction *self);
KL_API void kl_transaction_unref (KlTransaction *self);
KL_API const char *kl_transaction_get_label (const KlTransaction *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlTransaction, kl_transaction_unref)

G_END_DECLS
