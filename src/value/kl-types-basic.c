/* float, int, bool, string and floats. */
#include "value/kl-error-private.h"
#include "value/kl-value-private.h"
#include "value/kl-vector-private.h"

static gboolean
parse_float (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
             GError **error)
{
  if (!rate || syntax->kind != KL_SYNTAX_TEXT)
    return kl_syntax_read_number (syntax, value, error);
  return kl_rate_parse_time (rate, syntax->text, value, error) || kl_syntax_blame (syntax, error);
}

static void
print_float (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  kl_print_number (*(const double *) value, FALSE, notation, text);
}

static void
float_to_numbers (gconstpointer value, double *numbers)
{
  *numbers = *(const double *) value;
}

static void
float_from_numbers (const double *numbers, guint n, gpointer value)
{
  *(double *) value = *numbers;
}

const KlValueType kl_float_type = {
  KL_VALUE_TYPE_INIT,   .name = "float", .size = sizeof (double),        .parse = parse_float,
  .print = print_float, .n_numbers = 1,  .to_numbers = float_to_numbers, .from_numbers = float_from_numbers,
};

/* Digits in any base keep all 64 bits, which a double would not. */
static gboolean
scan_whole (const char *text, gint64 *whole)
{
  static const char letters[] = "bBoOxX";
  g_autoptr (GString) digits = g_string_new (text);
  const gsize n_signs = *text == '-' || *text == '+';
  const char *letter = text[n_signs] == '0' && text[n_signs + 1] ? strchr (letters, text[n_signs + 1]) : NULL;

  g_string_replace (g_string_erase (digits, (gssize) n_signs, letter ? 2 : 0), "_", "", 0);
  return g_ascii_string_to_signed (digits->str, letter ? (guint[]){ 2, 8, 16 }[(letter - letters) / 2] : 10,
                                   G_MININT64, G_MAXINT64, whole, NULL);
}

static gboolean
parse_int (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
           GError **error)
{
  double number;

  if (!kl_syntax_read_number (syntax, &number, error))
    return FALSE;
  if (number == rint (number) && fabs (number) < 0x1p53)
    *(gint64 *) value = (gint64) number;
  else if (!scan_whole (syntax->text, value))
    return kl_syntax_fail (syntax, error, "'%s' is not a whole number that fits an int", syntax->text);
  return TRUE;
}

static void
print_int (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  g_string_append_printf (text, "%" G_GINT64_FORMAT, *(const gint64 *) value);
}

static void
int_to_numbers (gconstpointer value, double *numbers)
{
  *numbers = (double) *(const gint64 *) value;
}

static void
int_from_numbers (const double *numbers, guint n, gpointer value)
{
  double whole = isnan (*numbers) ? 0 : round (*numbers);

  *(gint64 *) value = whole >= 0x1p63 ? G_MAXINT64 : (gint64) MAX (whole, -0x1p63);
}

const KlValueType kl_int_type = {
  KL_VALUE_TYPE_INIT,
  .name = "int",
  .size = sizeof (gint64),
  .parse = parse_int,
  .print = print_int,
  .n_numbers = 1,
  .to_numbers = int_to_numbers,
  .from_numbers = int_from_numbers,
  .pops = TRUE,
  .slope_type = &kl_float_type,
};

static gboolean
parse_bool (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
            GError **error)
{
  return kl_syntax_read_bool (syntax, value, error);
}

static void
print_bool (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  g_string_append (text, *(const gboolean *) value ? "true" : "false");
}

static void
bool_to_numbers (gconstpointer value, double *numbers)
{
  *numbers = *(const gboolean *) value;
}

static void
bool_from_numbers (const double *numbers, guint n, gpointer value)
{
  *(gboolean *) value = *numbers >= 0.5;
}

const KlValueType kl_bool_type = {
  KL_VALUE_TYPE_INIT,
  .name = "bool",
  .size = sizeof (gboolean),
  .parse = parse_bool,
  .print = print_bool,
  .n_numbers = 1,
  .to_numbers = bool_to_numbers,
  .from_numbers = bool_from_numbers,
  .pops = TRUE,
  .slope_type = &kl_float_type,
};

/* A string is a GRefString, or NULL if it is empty. */
static const char *
text_of (gconstpointer value)
{
  const char *text = *(const char *const *) value;

  return text ? text : "";
}

static gboolean
equal_strings (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  return g_str_equal (text_of (a), text_of (b));
}

static gboolean
parse_string (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
              GError **error)
{
  if (!kl_syntax_expect (syntax, KL_SYNTAX_TEXT, "text", error))
    return FALSE;
  kl_data_clear (type, value);
  *(char **) value = g_ref_string_new (syntax->text);
  return TRUE;
}

static void
print_string (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  g_autofree char *valid = g_utf8_make_valid (text_of (value), -1);

  kl_print_string (valid, notation, text);
}

static gboolean
admit_string (const KlValueType *type, gpointer value, GError **error)
{
  return g_utf8_validate (text_of (value), -1, NULL) ||
         kl_fail (error, KL_ERROR_INVALID, "the text is not UTF-8");
}

const KlValueType kl_string_type = {
  KL_VALUE_TYPE_INIT,
  .name = "string",
  .size = sizeof (char *),
  .ref = (GBoxedCopyFunc) g_ref_string_acquire,
  .unref = (GDestroyNotify) g_ref_string_release,
  .equal = equal_strings,
  .parse = parse_string,
  .print = print_string,
  .admit = admit_string,
};

static gpointer
ref_floats (gpointer floats)
{
  g_atomic_ref_count_inc (&((KlFloats *) floats)->ref_count);
  return floats;
}

static void
unref_floats (gpointer floats)
{
  if (g_atomic_ref_count_dec (&((KlFloats *) floats)->ref_count))
    g_free (floats);
}

static const KlFloats *
floats_of (gconstpointer value)
{
  static const KlFloats none;
  const KlFloats *floats = *(const KlFloats *const *) value;

  return floats ? floats : &none;
}

static gboolean
equal_floats (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  const KlFloats *x = floats_of (a), *y = floats_of (b);

  return x->length == y->length &&
         memcmp ((gconstpointer) x->numbers, (gconstpointer) y->numbers, x->length * sizeof (float)) == 0;
}

static void
print_floats (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  kl_print_singles (floats_of (value)->numbers, floats_of (value)->length, notation, text);
}

static guint
count_floats (gconstpointer value)
{
  return floats_of (value)->length;
}

static void
floats_to_numbers (gconstpointer value, double *numbers)
{
  kl_widen (floats_of (value)->numbers, count_floats (value), numbers);
}

KlFloats *
kl_floats_new (guint length)
{
  KlFloats *self = g_malloc0 (sizeof *self + length * sizeof (float));

  g_atomic_ref_count_init (&self->ref_count);
  self->length = length;
  return self;
}

static void
floats_from_numbers (const double *numbers, guint n, gpointer value)
{
  KlFloats *floats = *(KlFloats **) value;

  /* A list that nobody else sees is reused, so that playing allocates nothing. */
  if (!floats || floats->length != n || !g_atomic_ref_count_compare (&floats->ref_count, 1)) {
    kl_data_clear (&kl_floats_type, value);
    floats = *(KlFloats **) value = kl_floats_new (n);
  }
  kl_narrow (numbers, n, floats->numbers);
}

const KlValueType kl_floats_type = {
  KL_VALUE_TYPE_INIT,
  .name = "floats",
  .size = sizeof (KlFloats *),
  .ref = ref_floats,
  .unref = unref_floats,
  .equal = equal_floats,
  .print = print_floats,
  .count = count_floats,
  .to_numbers = floats_to_numbers,
  .from_numbers = floats_from_numbers,
};
