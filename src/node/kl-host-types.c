#include "node/kl-host-types-private.h"

#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"

#include <float.h>
#include <math.h>

static const KlValueType *
find_plain_type (GType fundamental)
{
  if (fundamental == G_TYPE_FLOAT || fundamental == G_TYPE_DOUBLE)
    return &kl_float_type;
  if (fundamental == G_TYPE_BOOLEAN)
    return &kl_bool_type;
  if (fundamental >= G_TYPE_CHAR && fundamental <= G_TYPE_UINT64)
    return &kl_int_type;
  return fundamental == G_TYPE_STRING ? &kl_string_type : NULL;
}

static const KlMapping *
add_mapping (KlRegistry *self, KlMapping mapping)
{
  KlMapping *copy = g_memdup2 (&mapping, sizeof mapping);

  copy->fundamental = G_TYPE_FUNDAMENTAL (mapping.gtype);
  g_hash_table_insert (self->mappings, GSIZE_TO_POINTER (mapping.gtype), copy);
  return copy;
}

const KlMapping *
kl_registry_get_mapping (KlRegistry *self, GType gtype, GError **error)
{
  const KlValueType *type = find_plain_type (G_TYPE_FUNDAMENTAL (gtype));
  const KlMapping *mapping;
  KL_LOCK_REGISTRY (self);

  mapping = g_hash_table_lookup (self->mappings, GSIZE_TO_POINTER (gtype));
  if (mapping)
    return mapping;
  if (!G_TYPE_IS_VALUE (gtype) || gtype == G_TYPE_ENUM || gtype == G_TYPE_FLAGS) {
    g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "a %s cannot be a port's value", g_type_name (gtype));
    return NULL;
  }
  if (!type) {
    const KlValueType description = kl_gtype_describe (gtype);

    type = kl_registry_add_value_type (self, &description, error);
  }
  return type ? add_mapping (self, (KlMapping){ .gtype = gtype, .type = type }) : NULL;
}

/**
 * kl_registry_find_gtype:
 * @self: the registry
 * @gtype: any type that a #GValue can hold
 * @error: return location for an error
 *
 * Numbers are `float` or `int`, and booleans and strings are Keyloom's own. Any other type that has
 * not been mapped becomes a value type with its own name, which pops.
 *
 * Returns: (transfer none): the value type that stands for @gtype
 */
const KlValueType *
kl_registry_find_gtype (KlRegistry *self, GType gtype, GError **error)
{
  const KlMapping *mapping = kl_registry_get_mapping (self, gtype, error);

  return mapping ? mapping->type : NULL;
}

/**
 * kl_registry_map_gtype: (skip)
 * @self: the registry
 * @gtype: a type of the host's, not yet used with Keyloom
 * @value_type: the name of a value type with a fixed count of numbers, such as `color`
 * @to_numbers: gives the numbers of a value
 * @from_numbers: makes a value from its numbers
 * @error: return location for an error
 *
 * Makes properties of @gtype interpolate, and be saved, as @value_type does.
 *
 * Returns: whether the type has been mapped
 */
gboolean
kl_registry_map_gtype (KlRegistry *self, GType gtype, const char *value_type, KlToNumbersFunc to_numbers,
                       KlFromNumbersFunc from_numbers, GError **error)
{
  const KlValueType *type = kl_registry_find_value_type (self, value_type, error);
  KL_LOCK_REGISTRY (self);

  g_return_val_if_fail (G_TYPE_IS_VALUE (gtype) && to_numbers && from_numbers, FALSE);

  if (!type)
    return FALSE;
  if (type->n_numbers == 0)
    return kl_fail (error, KL_ERROR_TYPE, "a %s has no fixed count of numbers", type->name);
  if (g_hash_table_contains (self->mappings, GSIZE_TO_POINTER (gtype)) ||
      find_plain_type (G_TYPE_FUNDAMENTAL (gtype)))
    return kl_fail (error, KL_ERROR_EXISTS, "%s has a value type already", g_type_name (gtype));
  add_mapping (
    self,
    (KlMapping){ .gtype = gtype, .type = type, .to_numbers = to_numbers, .from_numbers = from_numbers });
  return TRUE;
}

gboolean
kl_mapping_suits (const KlMapping *self, const KlValueType *type)
{
  return type == self->type || (type->n_numbers == 1 && self->type->n_numbers == 1);
}

static void
read_number (const KlMapping *self, const GValue *given, KlValue *value)
{
  const gboolean is_whole = self->type != &kl_float_type;
  GValue number = G_VALUE_INIT;

  g_value_transform (given, g_value_init (&number, is_whole ? G_TYPE_INT64 : G_TYPE_DOUBLE));
  if (is_whole && (self->fundamental == G_TYPE_UINT64 || self->fundamental == G_TYPE_ULONG) &&
      g_value_get_int64 (&number) < 0)
    g_value_set_int64 (&number, G_MAXINT64);
  if (is_whole && value->type == &kl_int_type)
    kl_data_store (value->type, value->data, &(gint64){ g_value_get_int64 (&number) });
  else
    kl_data_from_numbers (value->type,
                          &(double){ is_whole ? (double) g_value_get_int64 (&number)
                                              : CLAMP (g_value_get_double (&number), -DBL_MAX, DBL_MAX) },
                          1, value->data);
}

void
kl_mapping_read (const KlMapping *self, const GValue *given, const KlValueType *type, KlValue *value)
{
  kl_value_init (value, type, NULL);
  if (self->to_numbers) {
    KL_NUMBERS (numbers, type->n_numbers);

    kl_data_to_numbers (type, value->data, numbers);
    self->to_numbers (given, numbers);
    kl_data_from_numbers (type, numbers, type->n_numbers, value->data);
  } else if (type->n_numbers == 1) {
    read_number (self, given, value);
  } else if (type == &kl_string_type) {
    *(char **) value->data =
      g_value_get_string (given) ? g_ref_string_new (g_value_get_string (given)) : NULL;
  } else {
    kl_gtype_read (given, value);
  }
}

static void
write_whole (GType fundamental, gint64 n, GValue *result)
{
  switch (fundamental) {
  case G_TYPE_CHAR:
    g_value_set_schar (result, (gint8) CLAMP (n, G_MININT8, G_MAXINT8));
    break;
  case G_TYPE_UCHAR:
    g_value_set_uchar (result, (guchar) CLAMP (n, 0, G_MAXUINT8));
    break;
  case G_TYPE_INT:
    g_value_set_int (result, (int) CLAMP (n, G_MININT, G_MAXINT));
    break;
  case G_TYPE_UINT:
    g_value_set_uint (result, (guint) CLAMP (n, 0, G_MAXUINT));
    break;
  case G_TYPE_LONG:
    g_value_set_long (result, (glong) CLAMP (n, G_MINLONG, G_MAXLONG));
    break;
  case G_TYPE_ULONG:
    g_value_set_ulong (result, (gulong) MIN ((guint64) MAX (n, 0), G_MAXULONG));
    break;
  case G_TYPE_UINT64:
    g_value_set_uint64 (result, (guint64) MAX (n, 0));
    break;
  default:
    g_value_set_int64 (result, n);
  }
}

static gboolean
write_number (const KlMapping *self, const KlValue *value, GValue *result)
{
  const double number = value->type == &kl_float_type ? value->data[0] : kl_value_get_float (value);
  gint64 whole = *(const gint64 *) value->data;

  if (isnan (number))
    return FALSE;
  if (self->fundamental == G_TYPE_DOUBLE) {
    g_value_set_double (result, number);
  } else if (self->fundamental == G_TYPE_FLOAT) {
    g_value_set_float (result, (float) CLAMP (number, -FLT_MAX, FLT_MAX));
  } else if (self->fundamental == G_TYPE_BOOLEAN) {
    g_value_set_boolean (result, number >= 0.5);
  } else {
    if (value->type != &kl_int_type)
      kl_data_from_numbers (&kl_int_type, &number, 1, &whole);
    write_whole (self->fundamental, whole, result);
  }
  return TRUE;
}

static gboolean
write_mapped (const KlMapping *self, const KlValue *value, GValue *result)
{
  KL_NUMBERS (numbers, value->type->n_numbers);

  kl_data_to_point (value->type, value->data, &(KlSpace){ 0 }, value->type->n_numbers, numbers);
  for (guint i = 0; i < value->type->n_numbers; i++)
    if (isnan (numbers[i]))
      return FALSE;
  self->from_numbers (numbers, result);
  return TRUE;
}

gboolean
kl_mapping_write (const KlMapping *self, const KlValue *value, GValue *result)
{
  if (self->from_numbers)
    return write_mapped (self, value, result);
  if (value->type->n_numbers == 1)
    return write_number (self, value, result);
  if (value->type == &kl_string_type)
    g_value_set_string (result, kl_value_get_string (value));
  else
    kl_gtype_write (value, result);
  return TRUE;
}
