#pragma once

#include "node/kl-registry.h"

G_BEGIN_DECLS

/**
 * KlToNumbersFunc:
 * @value: a value of the host's type, whose pointer may be %NULL
 * @numbers: where its numbers go
 */
typedef void (*KlToNumbersFunc) (const GValue *value, double *numbers);

/**
 * KlFromNumbersFunc:
 * @numbers: the numbers of a value
 * @value: an initialised value of the host's type, to set
 */
typedef void (*KlFromNumbersFunc) (const double *numbers, GValue *value);

KL_API gboolean kl_registry_map_gtype (KlRegistry *self, GType gtype, const char *value_type,
                                       KlToNumbersFunc to_numbers, KlFromNumbersFunc from_numbers,
                                       GError **error);
KL_API const KlValueType *kl_registry_find_gtype (KlRegistry *self, GType gtype, GError **error);

G_END_DECLS
