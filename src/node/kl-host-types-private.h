/* How a GType's values become those of a port, and the reverse. */
#pragma once

#include "node/kl-host-types.h"
#include "value/kl-gtypes-private.h"

typedef struct {
  GType gtype, fundamental;
  const KlValueType *type;
  KlToNumbersFunc to_numbers;
  KlFromNumbersFunc from_numbers;
} KlMapping;

/* Mappings live as long as the process. */
const KlMapping *kl_registry_get_mapping (KlRegistry *self, GType gtype, GError **error);

/* Any type of one number stands for any other. */
gboolean kl_mapping_suits (const KlMapping *self, const KlValueType *type);

/* @type must suit the mapping. */
void kl_mapping_read (const KlMapping *self, const GValue *given, const KlValueType *type, KlValue *value);

/* Sets an initialised GValue, keeping a number within its C type. Returns FALSE for a NaN. */
gboolean kl_mapping_write (const KlMapping *self, const KlValue *value, GValue *result);
