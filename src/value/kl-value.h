#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

#define KL_TYPE_VALUE_TYPE (kl_value_type_get_type ())
#define KL_TYPE_VALUE (kl_value_get_type ())

/**
 * KlValueType:
 *
 * The type of a port. Types live as long as the process, and compare by address.
 */
typedef struct KlValueType KlValueType;

/**
 * KlValue:
 *
 * A value of any port's type. Where a port or a key has another type, numbers convert to any type
 * with as many, and a string to any type that is spelled as a word, such as an interpolator.
 */
typedef struct KlValue KlValue;

/**
 * KlNotation:
 * @KL_NOTATION_SCENE: as a scene file spells it
 * @KL_NOTATION_JSON: strict JSON, with `null` for a number that is not finite
 *
 * How to print a value. In either, numbers read back exactly.
 */
typedef enum {
  KL_NOTATION_SCENE,
  KL_NOTATION_JSON,
} KlNotation;

KL_API GType kl_value_type_get_type (void);
KL_API const char *kl_value_type_get_name (const KlValueType *self);
KL_API gsize kl_value_type_get_size (const KlValueType *self);
KL_API const char *const *kl_value_type_get_labels (const KlValueType *self);
KL_API gboolean kl_value_type_is_numeric (const KlValueType *self);

KL_API GType kl_value_get_type (void);
KL_API KlValue *kl_value_new_float (double number);
KL_API KlValue *kl_value_new_int (gint64 number);
KL_API KlValue *kl_value_new_bool (gboolean truth);
KL_API KlValue *kl_value_new_string (const char *text);
KL_API KlValue *kl_value_new_numbers (const double *numbers, gsize n_numbers);
KL_API KlValue *kl_value_new_from_data (const KlValueType *type, gconstpointer data);
KL_API KlValue *kl_value_copy (const KlValue *self);
KL_API void kl_value_free (KlValue *self);

KL_API const KlValueType *kl_value_get_value_type (const KlValue *self);
KL_API double kl_value_get_float (const KlValue *self);
KL_API gint64 kl_value_get_int (const KlValue *self);
KL_API gboolean kl_value_get_bool (const KlValue *self);
KL_API const char *kl_value_get_string (const KlValue *self);
KL_API double *kl_value_get_numbers (const KlValue *self, gsize *n_numbers);
KL_API gconstpointer kl_value_get_data (const KlValue *self);

KL_API KlValue *kl_value_convert (const KlValue *self, const KlValueType *type, GError **error);
KL_API gboolean kl_value_equal (const KlValue *self, const KlValue *other);
KL_API char *kl_value_to_string (const KlValue *self, KlNotation notation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlValue, kl_value_free)

G_END_DECLS
