#include "value/kl-error-private.h"
#include "value/kl-gtypes-private.h"

#include <math.h>

static KlValueType *
keep_type (KlValueType *type)
{
  return type;
}

static void
leave_type (KlValueType *type)
{
}

G_DEFINE_BOXED_TYPE (KlValueType, kl_value_type, keep_type, leave_type)
G_DEFINE_BOXED_TYPE (KlValue, kl_value, kl_value_copy, kl_value_free)

/**
 * kl_value_type_get_name:
 * @self: a value type
 *
 * Returns: its name in scene files, such as `vec3`
 */
const char *
kl_value_type_get_name (const KlValueType *self)
{
  return self->name;
}

/**
 * kl_value_type_get_size:
 * @self: a value type
 *
 * Returns: the bytes that one value takes in place
 */
gsize
kl_value_type_get_size (const KlValueType *self)
{
  return self->size;
}

/**
 * kl_value_type_get_labels:
 * @self: a value type
 *
 * Returns: (nullable) (transfer none) (array zero-terminated=1): names for its numbers, such as
 *   `x`, `y` and `z`, if it has such names
 */
const char *const *
kl_value_type_get_labels (const KlValueType *self)
{
  return self->labels;
}

/**
 * kl_value_type_is_numeric:
 * @self: a value type
 *
 * Returns: whether its values are made of numbers, and so can mix
 */
gboolean
kl_value_type_is_numeric (const KlValueType *self)
{
  return self->n_numbers > 0 || self->count;
}

void
kl_value_init (KlValue *self, const KlValueType *type, gconstpointer data)
{
  *self = (KlValue){ .type = type };
  if (data || type->initial)
    kl_data_store (type, self->data, data ? data : type->initial);
}

void
kl_value_clear (KlValue *self)
{
  if (self->type && self->type->unref)
    kl_data_clear (self->type, self->data);
  self->type = NULL;
}

/**
 * kl_value_new_from_data: (skip)
 * @type: a value type
 * @data: (nullable): a value as it is stored in place, or %NULL for the type's initial value
 *
 * Returns: (transfer full): a copy of it
 */
KlValue *
kl_value_new_from_data (const KlValueType *type, gconstpointer data)
{
  KlValue *self = g_new (KlValue, 1);

  kl_value_init (self, type, data);
  return self;
}

/**
 * kl_value_new_float:
 * @number: a number
 *
 * Returns: (transfer full): a `float`
 */
KlValue *
kl_value_new_float (double number)
{
  return kl_value_new_from_data (&kl_float_type, &number);
}

/**
 * kl_value_new_int:
 * @number: a whole number
 *
 * Returns: (transfer full): an `int`
 */
KlValue *
kl_value_new_int (gint64 number)
{
  return kl_value_new_from_data (&kl_int_type, &number);
}

/**
 * kl_value_new_bool:
 * @truth: true or false
 *
 * Returns: (transfer full): a `bool`
 */
KlValue *
kl_value_new_bool (gboolean truth)
{
  return kl_value_new_from_data (&kl_bool_type, &(gboolean){ truth != FALSE });
}

/**
 * kl_value_new_string:
 * @text: text, or a word such as `linear`
 *
 * Returns: (transfer full): a `string`
 */
KlValue *
kl_value_new_string (const char *text)
{
  g_autoptr (GRefString) string = NULL;

  g_return_val_if_fail (text, NULL);

  string = g_ref_string_new (text);
  return kl_value_new_from_data (&kl_string_type, &string);
}

/**
 * kl_value_new_numbers:
 * @numbers: (array length=n_numbers): the numbers of a vector, colour, rotation, transform or matrix
 * @n_numbers: how many
 *
 * Returns: (transfer full): a `floats`, or for one number a `float`; either converts to any type
 *   with as many numbers
 */
KlValue *
kl_value_new_numbers (const double *numbers, gsize n_numbers)
{
  KlValue *self;

  g_return_val_if_fail ((numbers || n_numbers == 0) && n_numbers <= G_MAXINT, NULL);

  self = kl_value_new_from_data (n_numbers == 1 ? &kl_float_type : &kl_floats_type, NULL);
  kl_data_from_numbers (self->type, numbers, (guint) n_numbers, self->data);
  return self;
}

/**
 * kl_value_copy:
 * @self: a value
 *
 * Returns: (transfer full): a copy
 */
KlValue *
kl_value_copy (const KlValue *self)
{
  return kl_value_new_from_data (self->type, self->data);
}

/**
 * kl_value_free:
 * @self: (nullable): a value
 */
void
kl_value_free (KlValue *self)
{
  if (self)
    kl_value_clear (self);
  g_free (self);
}

/**
 * kl_value_get_value_type:
 * @self: a value
 *
 * Returns: (transfer none): its type
 */
const KlValueType *
kl_value_get_value_type (const KlValue *self)
{
  return self->type;
}

/**
 * kl_value_get_float:
 * @self: a `float`, `int` or `bool`
 *
 * Returns: its number
 */
double
kl_value_get_float (const KlValue *self)
{
  double number = 0;

  g_return_val_if_fail (self->type->n_numbers == 1, 0);

  kl_data_to_numbers (self->type, self->data, &number);
  return number;
}

/**
 * kl_value_get_int:
 * @self: an `int`
 *
 * Returns: its number
 */
gint64
kl_value_get_int (const KlValue *self)
{
  g_return_val_if_fail (self->type == &kl_int_type, 0);

  return *(const gint64 *) kl_value_get_data (self);
}

/**
 * kl_value_get_bool:
 * @self: a `bool`
 *
 * Returns: its truth
 */
gboolean
kl_value_get_bool (const KlValue *self)
{
  g_return_val_if_fail (self->type == &kl_bool_type, FALSE);

  return *(const gboolean *) kl_value_get_data (self);
}

/**
 * kl_value_get_string:
 * @self: a value
 *
 * Returns: (nullable): its text, or %NULL if it is not a `string`
 */
const char *
kl_value_get_string (const KlValue *self)
{
  const char *text = *(const char *const *) kl_value_get_data (self);

  if (self->type != &kl_string_type)
    return NULL;
  return text ? text : "";
}

/**
 * kl_value_get_numbers:
 * @self: a value
 * @n_numbers: (out): how many there are; 0 if its type is not numeric
 *
 * Returns: (transfer full) (array length=n_numbers): its numbers; for a transform, those of the
 *   position, rotation and scale in turn
 */
double *
kl_value_get_numbers (const KlValue *self, gsize *n_numbers)
{
  guint n = kl_data_count (self->type, self->data);
  double *numbers = g_new (double, n);

  kl_data_to_numbers (self->type, self->data, numbers);
  *n_numbers = n;
  return numbers;
}

/**
 * kl_value_get_data: (skip)
 * @self: a value
 *
 * Returns: the value as it is stored in place
 */
gconstpointer
kl_value_get_data (const KlValue *self)
{
  return self->data;
}

static gboolean
convert_numbers (const KlValue *source, const KlValueType *type, gpointer data, GError **error)
{
  guint n = kl_data_count (source->type, source->data);
  KL_NUMBERS (numbers, n + 1);

  kl_data_to_numbers (source->type, source->data, numbers);
  if (type == &kl_color_type && n == 3)
    numbers[n++] = 1;
  if (!type->count && n != type->n_numbers)
    return kl_fail (error, KL_ERROR_TYPE, "a %s has %u numbers, not %u", type->name, type->n_numbers, n);
  kl_data_from_numbers (type, numbers, n, data);
  if (type->pops && n == 1) {
    double kept;

    kl_data_to_numbers (type, data, &kept);
    if (kept != *numbers)
      return kl_fail (error, KL_ERROR_TYPE, "the type %s cannot hold that number", type->name);
  }
  return TRUE;
}

static gboolean
convert (const KlValue *source, const KlValueType *type, gpointer data, GError **error)
{
  const KlValueType *from = source->type;
  const char *text = kl_value_get_string (source);

  if (from == type) {
    kl_data_store (type, data, source->data);
    return TRUE;
  }
  if (kl_gtype_convert (source, type, data))
    return TRUE;
  if (text)
    return kl_data_parse (type, &(KlSyntax){ .kind = KL_SYNTAX_TEXT, .text = text }, NULL, data, error);
  if (kl_value_type_is_numeric (type) && (from->count || from->n_numbers == 1))
    return convert_numbers (source, type, data, error);
  return kl_fail (error, KL_ERROR_TYPE, "expected a value of type %s, not %s", type->name, from->name);
}

gboolean
kl_value_init_converted (KlValue *self, const KlValueType *type, const KlValue *source, GError **error)
{
  kl_value_init (self, type, NULL);
  if (convert (source, type, self->data, error) && kl_data_admit (type, self->data, error))
    return TRUE;
  kl_value_clear (self);
  return FALSE;
}

/**
 * kl_value_convert:
 * @self: a value
 * @type: the type wanted
 * @error: return location for an error
 *
 * Converts a value as setting it on a port would.
 *
 * Returns: (transfer full): the value in @type
 */
KlValue *
kl_value_convert (const KlValue *self, const KlValueType *type, GError **error)
{
  KlValue converted;

  if (!kl_value_init_converted (&converted, type, self, error))
    return NULL;
  return g_memdup2 (&converted, sizeof converted);
}

/**
 * kl_value_equal:
 * @self: a value
 * @other: another
 *
 * Returns: whether they have one type and, to the bit, one value
 */
gboolean
kl_value_equal (const KlValue *self, const KlValue *other)
{
  return self->type == other->type && (!self->type || kl_data_equal (self->type, self->data, other->data));
}

/**
 * kl_value_to_string:
 * @self: a value
 * @notation: how to spell it
 *
 * Returns: (transfer full): the value on one line
 */
char *
kl_value_to_string (const KlValue *self, KlNotation notation)
{
  GString *text = g_string_new (NULL);

  kl_data_print (self->type, self->data, notation, text);
  return g_string_free (text, FALSE);
}

gboolean
kl_value_map_numbers (KlValue *self, double factor, double offset, GError **error)
{
  const guint n = kl_data_count (self->type, self->data);
  KL_NUMBERS (numbers, n);

  kl_data_to_numbers (self->type, self->data, numbers);
  for (guint i = 0; i < n; i++)
    numbers[i] = numbers[i] * factor + offset;
  kl_data_from_numbers (self->type, numbers, n, self->data);
  return kl_data_admit (self->type, self->data, error);
}
