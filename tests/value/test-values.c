#include "support.h"

static KlValue *
parse (const char *type, const char *text, GError **error)
{
  return kl_value_parse (kl_registry_find_value_type (kl_registry_get (), type, NULL), text,
                         &(KlRate){ 24, 1 }, error);
}

static void
test_spellings (void)
{
  static const char *const cases[][3] = {
    { "float", ".5", "0.5" },
    { "float", "+1.5E3", "1500" },
    { "float", "1_000", "1000" },
    { "float", "0x1F", "31" },
    { "float", "-0o17", "-15" },
    { "float", "010", "10" },
    { "float", "'2.'", "2" },
    { "float", "12f", "0.5" },
    { "float", "1e-7", "1e-07" },
    { "float", "0.30000000000000004", "0.30000000000000004" },
    { "int", "9007199254740993", "9007199254740993" },
    { "int", "1e3", "1000" },
    { "bool", "Yes", "true" },
    { "string", "cube", "cube" },
    { "string", "'12'", "\"12\"" },
    { "string", "no", "\"no\"" },
    { "string", "\"a\\n\\\"b\\u2028\"", "\"a\\n\\\"b\\u2028\"" },
    { "vec2", "[0.1, -2]", "[0.1, -2]" },
    { "floats", "[]", "[]" },
    { "floats", "[1, 2, 3, 4, 5]", "[1, 2, 3, 4, 5]" },
    { "color", "[1, 0.5, 0]", "[1, 0.5, 0, 1]" },
    { "color", "#ff003380", "[1, 0, 0.2, 0.5019608]" },
    { "quat", "[0, 0, 0, 2]", "[0, 0, 0, 1]" },
    { "quat", "{axis: [0, 0, 5], angle: 60}", "[0, 0, 0.5, 0.8660254]" },
    { "quat", "{euler: [90, 0, 90]}", "[0.5, 0.5, 0.5, 0.5]" },
    { "transform", "{Position: [1, 2, 3]}",
      "{position: [1, 2, 3], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}" },
    { "interpolator.float", "LINEAR", "linear" },
    { "interpolator.vec3", "{type: smooth, spatial: false}", "{type: smooth, spatial: false}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (KlValue) value = parse (cases[i][0], cases[i][1], &error);
    g_autofree char *text = value ? kl_value_to_string (value, KL_NOTATION_SCENE) : NULL;

    g_assert_no_error (error);
    g_assert_cmpstr (text, ==, cases[i][2]);
  }
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "float", "1,5", "*'1,5'*decimal point*" },
    { "float", ".inf", "*not a finite number" },
    { "float", "1e999", "*not a finite number" },
    { "float", "fast", "'fast' is not a number" },
    { "float", "", "*empty*" },
    { "int", "1.5", "*not a whole number*" },
    { "bool", "maybe", "expected true or false*" },
    { "vec3", "[1, 2]", "expected 3 numbers, not 2" },
    { "vec2", "[1e39, 0]", "*too large for a vec2" },
    { "color", "'#12345'", "*#rrggbb*" },
    { "quat", "[0, 0, 0, 0]", "*zero quaternion*" },
    { "quat", "{axis: [0, 0, 0], angle: 1}", "*no direction" },
    { "quat", "{angle: 1}", "*either*" },
    { "transform", "{scael: [1, 1, 1]}", "*did you mean 'scale'?" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    GError *error = NULL;

    g_assert_null (parse (cases[i][0], cases[i][1], &error));
    assert_failed (&error, KL_ERROR_INVALID, cases[i][2]);
  }
}

static void
check_reads_back (const char *type_name, const double *numbers, gsize n)
{
  g_autoptr (KlValue) given = kl_value_new_numbers (numbers, n);
  g_autoptr (KlValue) value =
    kl_value_convert (given, kl_registry_find_value_type (kl_registry_get (), type_name, NULL), NULL);

  for (KlNotation notation = KL_NOTATION_SCENE; notation <= KL_NOTATION_JSON; notation++) {
    g_autofree char *text = kl_value_to_string (value, notation);
    g_autoptr (KlValue) read = parse (type_name, text, NULL);

    if (!read || !kl_value_equal (value, read))
      g_error ("%s does not read back", text);
  }
}

/* Half of them lie right beside the middle between two doubles. */
static void
test_decimals (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  const KlValueType *type = kl_registry_find_value_type (kl_registry_get (), "float", NULL);

  for (guint i = 0; i < 20000; i++) {
    const double near = ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -30, 66));
    const long double middle = ((long double) near + nextafter (near, i % 2 ? near : 0)) / 2;
    g_autofree char *text = g_strdup_printf ("%.*Lf", g_rand_int_range (random, 0, 29), middle);
    g_autoptr (KlValue) value = kl_value_parse (type, text, NULL, NULL);

    g_assert_cmpfloat (*(const double *) kl_value_get_data (value), ==, g_ascii_strtod (text, NULL));
  }
}

static void
test_numbers_read_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 5000; i++) {
    double numbers[4];

    for (guint k = 0; k < 4; k++) {
      double digits = pow (10, g_rand_int_range (random, 1, 19));

      numbers[k] = round (g_rand_double_range (random, -1, 1) * digits) / digits *
                   pow (10, g_rand_int_range (random, -8, 18));
    }
    check_reads_back ("float", numbers, 1);
    check_reads_back ("vec4", numbers, 4);
    numbers[3] = numbers[3] == 0 ? 1 : numbers[3];
    check_reads_back ("quat", numbers, 4);
  }
  check_reads_back ("float", (const double[]){ -0.0 }, 1);
  check_reads_back ("float", (const double[]){ 5e-324 }, 1);
}

static void
test_json_stays_valid (void)
{
  g_autoptr (KlValue) value = kl_value_new_numbers ((const double[]){ NAN, -INFINITY, 1 }, 3);
  g_autofree char *text = kl_value_to_string (value, KL_NOTATION_JSON);

  g_assert_cmpstr (text, ==, "[null,null,1]");
}

static void
test_frames (void)
{
  KlRate ntsc;

  g_assert_true (kl_rate_parse ("30000/1001", &ntsc, NULL));
  for (guint frame = 0; frame < 100000; frame++)
    g_assert_cmpfloat (kl_rate_to_frame (&ntsc, kl_rate_to_seconds (&ntsc, frame)), ==, frame);
  g_assert_false (kl_rate_parse ("0", &ntsc, NULL));
  g_assert_false (kl_rate_parse ("24/0", &ntsc, NULL));
  g_assert_false (kl_rate_parse ("", &ntsc, NULL));
}

static void
test_easings (void)
{
  /* Each family's `in` at 0.25, `out` at 0.25 and `in-out` at 0.2, from its closed form. */
  const double s = 1.70158, z = s * 1.525;
  const double expected[][3] = {
    { 1 / 16.0, 7 / 16.0, 0.08 },
    { 1 / 64.0, 37 / 64.0, 0.032 },
    { 1 / 256.0, 175 / 256.0, 0.0128 },
    { 1 / 1024.0, 781 / 1024.0, 0.00512 },
    { 1 - cos (G_PI / 8), sin (G_PI / 8), (1 - cos (G_PI / 5)) / 2 },
    { exp2 (-7.5), 1 - exp2 (-2.5), 1 / 128.0 },
    { 1 - sqrt (15) / 4, sqrt (7) / 4, (1 - sqrt (0.84)) / 2 },
    { 1 / 256.0, 1.125, -1 / 128.0 },
    { (0.25 - 0.75 * s) / 16, 1 - 0.5625 * (0.75 - 0.25 * s), 0.08 * (0.4 - 0.6 * z) },
    { 0.02734375, 0.47265625, 0.11375 },
  };

  for (KlEasing easing = KL_EASING_QUAD_IN; easing <= KL_EASING_BOUNCE_IN_OUT; easing++) {
    const guint family = (easing - KL_EASING_QUAD_IN) / 3, member = (easing - KL_EASING_QUAD_IN) % 3;

    g_assert_cmpfloat_with_epsilon (kl_easing_apply (easing, member == 2 ? 0.2 : 0.25),
                                    expected[family][member], 1e-12);
    g_assert_cmpfloat (kl_easing_apply (easing, 0), ==, 0);
    g_assert_cmpfloat (kl_easing_apply (easing, 1), ==, 1);
    if (member == 2)
      g_assert_cmpfloat_with_epsilon (kl_easing_apply (easing, 0.8), 1 - expected[family][member], 1e-12);
  }
  g_assert_cmpfloat (kl_easing_apply (KL_EASING_STEP, 0.999), ==, 0);
  g_assert_cmpfloat (kl_easing_apply (KL_EASING_LINEAR, 0.3), ==, 0.3);
}

/* Mirrors, shear and flattened axes included. */
static void
test_matrices_rebuild (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint i = 0; i < 2000; i++) {
    double matrix[16] = { [15] = 1 }, rebuilt[16];
    KlAffine parts;

    for (guint k = 0; k < 15; k++)
      matrix[k] = k % 4 == 3 || (i >> k / 4 & 1) ? 0 : g_rand_double_range (random, -2, 2);
    kl_affine_from_matrix (&parts, matrix);
    kl_affine_to_matrix (&parts, rebuilt);
    for (guint k = 0; k < 16; k++)
      g_assert_cmpfloat_with_epsilon (rebuilt[k], matrix[k], 1e-9);
  }
}

static void
test_euler_angles_come_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint i = 0; i < 2000; i++) {
    double degrees[3], q[4], found[3];

    for (guint k = 0; k < 3; k++)
      degrees[k] = i % 2 ? g_rand_double_range (random, -1500, 1500) : 90 * g_rand_int_range (random, -9, 10);
    kl_quat_from_euler (degrees, q);
    kl_quat_to_euler (q, (const double[]){ degrees[0], degrees[1] - 20, degrees[2] + 20 }, found);
    for (guint k = 0; k < 3; k++)
      g_assert_cmpfloat_with_epsilon (found[k], degrees[k], 1e-6);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/values/spellings", test_spellings);
  g_test_add_func ("/values/refusals", test_refusals);
  g_test_add_func ("/values/decimals", test_decimals);
  g_test_add_func ("/values/numbers-read-back", test_numbers_read_back);
  g_test_add_func ("/values/json-stays-valid", test_json_stays_valid);
  g_test_add_func ("/values/frames", test_frames);
  g_test_add_func ("/values/easings", test_easings);
  g_test_add_func ("/values/matrices-rebuild", test_matrices_rebuild);
  g_test_add_func ("/values/euler-angles-come-back", test_euler_angles_come_back);
  return g_test_run ();
}
