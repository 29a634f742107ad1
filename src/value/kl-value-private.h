#pragma once

#include "value/kl-value-type.h"

struct KlValue {
  const KlValueType *type; /* NULL for no value */
  double data[KL_MAX_VALUE_SIZE / sizeof (double)];
};

extern const KlValueType kl_float_type, kl_int_type, kl_bool_type, kl_string_type, kl_floats_type;
extern const KlValueType kl_vec2_type, kl_vec3_type, kl_vec4_type, kl_color_type;
extern const KlValueType kl_quat_type, kl_transform_type, kl_matrix_type, kl_names_type;

/* It holds zeros. */
KlFloats *kl_floats_new (guint length);

/* The place of @name in a value of the type `names`, or -1. */
int kl_names_find (gconstpointer value, const char *name);

/* These work on values that are part of something else. NULL @data gives the initial value. */
void kl_value_init (KlValue *self, const KlValueType *type, gconstpointer data);
void kl_value_clear (KlValue *self);

/* Converts and admits @source. On failure @self is left with no value. */
gboolean kl_value_init_converted (KlValue *self, const KlValueType *type, const KlValue *source,
                                  GError **error);

/* Makes each number itself times @factor, plus @offset. */
gboolean kl_value_map_numbers (KlValue *self, double factor, double offset, GError **error);

/* Appends a number in @notation. */
void kl_print_number (double number, gboolean single, KlNotation notation, GString *text);
void kl_print_singles (const float *numbers, guint n, KlNotation notation, GString *text);

/* Room for @n items, from the stack if they are few. */
#define KL_ROOM(Type, name, n) \
  Type name##_few[64]; \
  g_autofree gpointer name##_many = \
    (n) > G_N_ELEMENTS (name##_few) ? g_malloc_n ((n), sizeof (Type)) : NULL; \
  __typeof__ (Type) *const name = name##_many ? name##_many : name##_few

#define KL_NUMBERS(name, n) KL_ROOM (double, name, n)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlValue, kl_value_clear)
