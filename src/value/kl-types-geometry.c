/* Vectors, colours, rotations, transforms and matrices. */
#include "value/kl-error-private.h"
#include "value/kl-geometry.h"
#include "value/kl-value-private.h"
#include "value/kl-vector-private.h"

#define SINGLES(n) KL_VALUE_TYPE_INIT, .size = (n) * sizeof (float), .n_numbers = (n)
#define LABELS(...) \
  .labels = (const char *const[]) { __VA_ARGS__, NULL }

const KlValueType kl_vec2_type = { SINGLES (2), .name = "vec2", LABELS ("x", "y"), .space.n_path = 2 };
const KlValueType kl_vec3_type = { SINGLES (3), .name = "vec3", LABELS ("x", "y", "z"), .space.n_path = 3 };
const KlValueType kl_vec4_type = { SINGLES (4), .name = "vec4", LABELS ("x", "y", "z", "w") };

static gboolean
parse_hex_color (const KlSyntax *syntax, double rgba[4], GError **error)
{
  const char *text = syntax->text;
  gsize length = strlen (text);

  if (*text != '#' || (length != 7 && length != 9) || text[1 + strspn (text + 1, "0123456789abcdefABCDEF")])
    return kl_syntax_fail (syntax, error,
                           "expected [r, g, b], [r, g, b, a], \"#rrggbb\" or \"#rrggbbaa\", not '%s'", text);
  for (gsize i = 0; i < length / 2; i++)
    rgba[i] = (16 * g_ascii_xdigit_value (text[2 * i + 1]) + g_ascii_xdigit_value (text[2 * i + 2])) / 255.0;
  return TRUE;
}

/* The slope of a colour is spelled like a colour, so the alpha that is left out comes from the type. */
static gboolean
parse_color (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
             GError **error)
{
  double rgba[4] = { 0, 0, 0, type == &kl_color_type };

  if (syntax->kind == KL_SYNTAX_TEXT
        ? !parse_hex_color (syntax, rgba, error)
        : !kl_syntax_check_commas (syntax, error) ||
            !kl_syntax_read_numbers (syntax, syntax->n_items > 3 ? 4 : 3, rgba, error))
    return FALSE;
  kl_narrow (rgba, 4, value);
  return TRUE;
}

static const KlValueType color_slope_type = { SINGLES (4), .name = "color slope", .parse = parse_color };

const KlValueType kl_color_type = {
  SINGLES (4),
  .name = "color",
  .initial = (const float[]){ 0, 0, 0, 1 },
  .parse = parse_color,
  LABELS ("r", "g", "b", "a"),
  .slope_type = &color_slope_type,
};

static gboolean
parse_axis_angle (const KlSyntax *axis, const KlSyntax *angle, double q[4], GError **error)
{
  double turn[3], degrees, length;

  if (!kl_syntax_read_numbers (axis, 3, turn, error) || !kl_syntax_read_number (angle, &degrees, error))
    return FALSE;
  length = kl_length (turn, 3);
  if (!isnormal (length))
    return kl_syntax_fail (axis, error, "the axis has no direction");
  kl_scale (turn, degrees * G_PI / 180 / length, 3, turn);
  kl_quat_from_turn (turn, q);
  return TRUE;
}

static gboolean
parse_rotation (const KlSyntax *syntax, double q[4], GError **error)
{
  enum { AXIS, ANGLE, EULER, N_FIELDS };
  static const char *const names[] = { "axis", "angle", "euler", NULL };
  const KlSyntax *fields[N_FIELDS];
  double degrees[3];

  if (syntax->kind != KL_SYNTAX_MAP)
    return kl_syntax_read_numbers (syntax, 4, q, error);
  if (!kl_syntax_read_fields (syntax, names, fields, error))
    return FALSE;
  if (fields[AXIS] && fields[ANGLE] && !fields[EULER])
    return parse_axis_angle (fields[AXIS], fields[ANGLE], q, error);
  if (fields[AXIS] || fields[ANGLE] || !fields[EULER])
    return kl_syntax_fail (syntax, error, "a rotation has either 'axis' and 'angle', or 'euler'");
  if (!kl_syntax_read_numbers (fields[EULER], 3, degrees, error))
    return FALSE;
  kl_quat_from_euler (degrees, q);
  return TRUE;
}

static gboolean
parse_quat (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
            GError **error)
{
  double q[4] = { 0 };

  if (!parse_rotation (syntax, q, error))
    return FALSE;
  kl_narrow (q, 4, value);
  return TRUE;
}

static gboolean
admit_quat (const KlValueType *type, gpointer value, GError **error)
{
  double q[4];

  kl_widen (value, 4, q);
  /* One that is as near to unit length as floats get keeps its bits, so that it reads back. */
  if (fabs (kl_dot (q, q, 4) - 1) < 5e-7)
    return TRUE;
  if (!kl_quat_normalize (q))
    return kl_fail (error, KL_ERROR_INVALID, "a zero quaternion is not a rotation");
  kl_narrow (q, 4, value);
  return TRUE;
}

const KlValueType kl_quat_type = {
  SINGLES (4),
  .name = "quat",
  .initial = (const float[]){ 0, 0, 0, 1 },
  .parse = parse_quat,
  .admit = admit_quat,
  LABELS ("x", "y", "z", "w"),
  .space.has_rotation = TRUE,
  .slope_type = &kl_vec4_type,
};

static const struct {
  gsize offset;
  const KlValueType *type;
} parts[] = {
  { offsetof (KlTransform, position), &kl_vec3_type },
  { offsetof (KlTransform, rotation), &kl_quat_type },
  { offsetof (KlTransform, scale), &kl_vec3_type },
};

static const char *const part_names[] = { "position", "rotation", "scale", NULL };

static gboolean
parse_transform (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
                 GError **error)
{
  const KlSyntax *fields[G_N_ELEMENTS (parts)];

  if (!kl_syntax_read_fields (syntax, part_names, fields, error))
    return FALSE;
  kl_data_init (type, value);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    const KlValueType *part = parts[i].type;

    if (type != &kl_transform_type && part->slope_type)
      part = part->slope_type;
    if (fields[i] && !kl_data_parse (part, fields[i], rate, (guint8 *) value + parts[i].offset, error))
      return FALSE;
  }
  return TRUE;
}

static void
print_transform (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  const char *gap = notation == KL_NOTATION_SCENE ? " " : "";

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_string_append (g_string_append_c (text, i == 0 ? '{' : ','), i == 0 ? "" : gap);
    kl_print_string (part_names[i], notation, text);
    g_string_append (g_string_append_c (text, ':'), gap);
    kl_data_print (parts[i].type, (const guint8 *) value + parts[i].offset, notation, text);
  }
  g_string_append_c (text, '}');
}

static gboolean
admit_transform (const KlValueType *type, gpointer value, GError **error)
{
  return admit_quat (&kl_quat_type, ((KlTransform *) value)->rotation, error);
}

static const KlValueType transform_slope_type = {
  SINGLES (10),
  .name = "transform slope",
  .parse = parse_transform,
  .print = print_transform,
};

const KlValueType kl_transform_type = {
  SINGLES (10),
  .name = "transform",
  .initial = &(const KlTransform){ { 0, 0, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 } },
  .parse = parse_transform,
  .print = print_transform,
  .admit = admit_transform,
  LABELS ("position.x", "position.y", "position.z", "rotation.x", "rotation.y", "rotation.z", "rotation.w",
          "scale.x", "scale.y", "scale.z"),
  .space = { .n_path = 3, .has_rotation = TRUE },
  .slope_type = &transform_slope_type,
};

/* The bottom row mixes as it is, so that a projection survives too. */
typedef struct {
  KlAffine affine;
  double bottom_row[4];
} MatrixPoint;

static void
decompose (double *numbers)
{
  MatrixPoint point;

  kl_affine_from_matrix (&point.affine, numbers);
  for (guint i = 0; i < 4; i++)
    point.bottom_row[i] = numbers[4 * i + 3];
  memcpy (numbers, &point, sizeof point);
}

static void
compose (double *coordinates)
{
  MatrixPoint point;

  memcpy (&point, coordinates, sizeof point);
  kl_affine_to_matrix (&point.affine, coordinates);
  for (guint i = 0; i < 4; i++)
    coordinates[4 * i + 3] = point.bottom_row[i];
}

static void
align_matrices (double *from, double *to)
{
  kl_affine_match_mirror ((KlAffine *) to, (const KlAffine *) from);
}

const KlValueType kl_matrix_type = {
  SINGLES (16),
  .name = "matrix",
  .initial = (const float[16]){ [0] = 1, [5] = 1, [10] = 1, [15] = 1 },
  .space = { .n_path = 3,
             .has_rotation = TRUE,
             .n_added = sizeof (MatrixPoint) / sizeof (double) - 16,
             .encode = decompose,
             .decode = compose,
             .align = align_matrices },
};
