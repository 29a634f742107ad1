#include "draw/parts.h"

#include <keyloom-plugin.h>
#include <math.h>
#include <string.h>

gboolean
draw_type_is (const KlValueType *type, const char *name)
{
  return g_str_equal (kl_value_type_get_name (type), name);
}

/* Where a type's quaternion starts among its numbers, or -1. */
static int
find_rotation (const KlValueType *type)
{
  return draw_type_is (type, "quat") ? 0 : draw_type_is (type, "transform") ? 3 : -1;
}

gboolean
draw_type_turns (const KlValueType *type)
{
  return find_rotation (type) >= 0 || draw_type_is (type, "matrix");
}

DrawParts
draw_parts_from_value (const KlValue *value, const DrawParts *near)
{
  const KlValueType *type = kl_value_get_value_type (value);
  const int rotation = find_rotation (type);
  gsize n = 0;
  g_autofree double *numbers = kl_value_type_is_numeric (type) ? kl_value_get_numbers (value, &n) : NULL;
  DrawParts parts = { (guint) MIN (n, DRAW_MAX_PARTS) - (rotation >= 0) };

  if (!numbers)
    return (DrawParts){ 0 };
  for (guint i = 0; i < parts.n; i++)
    parts.at[i] = numbers[i + (rotation >= 0 && (int) i >= rotation + 3)];
  if (rotation >= 0)
    kl_quat_to_euler (numbers + rotation, near ? near->at + rotation : (const double[3]){ 0 },
                      parts.at + rotation);
  return parts;
}

KlValue *
draw_parts_to_value (const DrawParts *self, const KlValue *model, GError **error)
{
  const KlValueType *type = kl_value_get_value_type (model);
  const int rotation = find_rotation (type);
  const DrawParts old = draw_parts_from_value (model, self);
  gsize n;
  g_autofree double *numbers = kl_value_get_numbers (model, &n);
  g_autoptr (KlValue) plain = NULL;

  for (int i = 0; i < (int) MIN (self->n, old.n); i++)
    if (rotation < 0 || i < rotation || i >= rotation + 3)
      numbers[i + (rotation >= 0 && i > rotation)] = self->at[i];
    else if (self->at[i] != old.at[i])
      kl_quat_from_euler (self->at + rotation, numbers + rotation);
  if (draw_type_is (type, "bool"))
    return kl_value_new_bool (*numbers >= 0.5);
  if (draw_type_is (type, "int"))
    *numbers = round (*numbers);
  plain = n == 1 && !draw_type_is (type, "floats") ? kl_value_new_float (*numbers)
                                                   : kl_value_new_numbers (numbers, n);
  return kl_value_convert (plain, type, error);
}

const char *
draw_name_part (const KlValueType *type, guint part)
{
  static const char *const of_transform[] = {
    "x", "y", "z", "x°", "y°", "z°", "scale x", "scale y", "scale z"
  };
  const char *const *labels = kl_value_type_get_labels (type);
  const int rotation = find_rotation (type);

  return rotation >= 0 ? of_transform[part + 3 - (guint) rotation] : labels ? labels[part] : "";
}

gboolean
draw_find_position (const KlValue *value, double position[3])
{
  const KlValueType *type = kl_value_get_value_type (value);
  const DrawParts parts = draw_parts_from_value (value, NULL);
  const gboolean is_matrix = draw_type_is (type, "matrix");

  memcpy (position, parts.at + (is_matrix ? 12 : 0), 3 * sizeof *position);
  return is_matrix || draw_type_is (type, "vec2") || draw_type_is (type, "vec3") ||
         draw_type_is (type, "transform");
}
