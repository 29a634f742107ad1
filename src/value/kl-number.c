#include "value/kl-number-private.h"

#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

#include <math.h>
#include <string.h>

static int
radix_of (const char *digits)
{
  if (digits[0] != '0')
    return 10;
  switch (g_ascii_tolower (digits[1])) {
  case 'x':
    return 16;
  case 'o':
    return 8;
  case 'b':
    return 2;
  default:
    return 10;
  }
}

static inline double
make_power_of_two (gboolean is_negative, int exponent)
{
  const guint64 bits = (guint64) is_negative << 63 | (guint64) (exponent + G_IEEE754_DOUBLE_BIAS) << 52;
  double power;

  memcpy (&power, &bits, sizeof power);
  return power;
}

/* Reads eight digits as one word: they are paired up, then the pairs, and then the fours. */
static inline gboolean
scan_eight (const char *text, guint *number)
{
  guint64 word;

  memcpy (&word, text, sizeof word);
  word = GUINT64_FROM_LE (word) ^ 0x3030303030303030;
  if ((word | (word + 0x0606060606060606)) & 0xf0f0f0f0f0f0f0f0)
    return FALSE;
  word = (10 * word + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (100 * word + (word >> 16)) & 0x0000ffff0000ffff;
  *number = (guint32) (10000 * word + (word >> 32));
  return TRUE;
}

/* strtod() would be a fifth of the cost of loading keys. This takes up to 19 digits and
 * a point. Their quotient by the power of five has 62 bits or more, and a last one for any remainder, so
 * converting it rounds just once. */
static gboolean
scan_short (const char *text, double *number)
{
#ifdef __SIZEOF_INT128__
  const char *next = text + (*text == '-');
  guint64 digits = 0, fives = 1;
  int n_decimals = 0, shift;
  __extension__ unsigned __int128 wide;

  if (!g_ascii_isdigit (*next))
    return FALSE;
  for (; (guint) (*next - '0') < 10 && digits < G_MAXINT64 / 10; next++)
    digits = 10 * digits + (guint) (*next - '0');
  if (*next == '.') {
    const gsize n_left = strlen (++next);

    for (guint eight; n_decimals + 8 <= (int) MIN (n_left, 27) && digits < G_MAXINT64 / 100000000 &&
                      scan_eight (next, &eight);
         next += 8, n_decimals += 8) {
      digits = 100000000 * digits + eight;
      fives *= 390625;
    }
    for (; (guint) (*next - '0') < 10 && digits < G_MAXINT64 / 10 && n_decimals < 27; next++, n_decimals++) {
      digits = 10 * digits + (guint) (*next - '0');
      fives *= 5;
    }
  }
  if (*next)
    return FALSE;
  shift = 62 + __builtin_clzll (digits | 1) - __builtin_clzll (fives);
  wide = digits;
  wide <<= shift;
  digits = (guint64) (wide / fives);
  *number = (double) (gint64) (digits | ((guint64) wide != digits * fives)) *
            make_power_of_two (*text == '-', -shift - n_decimals);
  return TRUE;
#else
  return FALSE;
#endif
}

static gboolean
scan (const char *text, double *number)
{
  const char *digits = text + (*text == '-' || *text == '+');
  int radix = radix_of (digits);
  guint64 whole = 0;
  char *end = NULL;

  if (radix == 10) {
    *number = g_ascii_strtod (text, &end);
    return (g_ascii_isdigit (*digits) || *digits == '.') && end != text && *end == '\0';
  }
  if (!g_ascii_string_to_unsigned (digits + 2, (guint) radix, 0, G_MAXUINT64, &whole, NULL))
    return FALSE;
  *number = *text == '-' ? -(double) whole : (double) whole;
  return TRUE;
}

static gboolean
scan_grouped (const char *text, double *number)
{
  g_autoptr (GString) plain = g_string_new (text);

  g_string_replace (plain, "_", "", 0);
  return *text != '_' && scan (g_strstrip (plain->str), number);
}

gboolean
kl_number_parse (const char *text, double *number, GError **error)
{
  static const char *const non_finite[] = { "nan", "inf", "infinity", NULL };
  gboolean is_number = scan_short (text, number) || scan (text, number) || scan_grouped (text, number);

  if (is_number && isfinite (*number))
    return TRUE;
  if (is_number || kl_word_find (non_finite, text + strspn (text, "+-.")) >= 0)
    return kl_fail (error, KL_ERROR_INVALID, "'%s' is not a finite number", text);
  if (strchr (text, ',') && text[strspn (text, "+-0123456789,. ")] == '\0')
    return kl_fail (error, KL_ERROR_INVALID,
                    "'%s' is not a number; write a decimal point, and no comma between digits", text);
  if (strchr (text, ':') && text[strspn (text, "+-0123456789:.")] == '\0')
    return kl_fail (error, KL_ERROR_INVALID,
                    "'%s' may be minutes or a time code; write seconds, or frames such as 20f", text);
  return kl_fail (error, KL_ERROR_INVALID, "'%s' is not a number", text);
}

/* Appends @digits / 10^@n_decimals without trailing zeros. */
static void
print_decimal (gboolean negative, guint64 digits, int n_decimals, GString *text)
{
  char buffer[32], *end = buffer + sizeof buffer, *start = end;

  for (; n_decimals > 0 && digits % 10 == 0; n_decimals--)
    digits /= 10;
  for (int place = 0; digits > 0 || place <= n_decimals; place++, digits /= 10) {
    if (place == n_decimals && place > 0)
      *--start = '.';
    *--start = (char) ('0' + digits % 10);
  }
  if (negative)
    *--start = '-';
  g_string_append_len (text, start, end - start);
}

static gboolean
reads_back (double read, double number, gboolean single)
{
  return (single ? (double) (float) read : read) == number;
}

/* Printing is most of the cost of a bake, and printf is ten times slower than this. Powers up to 10^22 are
 * exact, and a fused multiply-add gives what rounding took from a product. So it is known how far each
 * decimal is from the number, and one that is nearer than half the gap to the next reads back. */
static gboolean
print_short (double number, gboolean single, GString *text)
{
  static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  const double size = fabs (number), fewest = single ? 1e5 : 1e14, most = single ? 1e9 : 1e17;
  const double reach = 0.499999 * (size - (single ? nextafterf ((float) size, 0) : nextafter (size, 0)));

  if (!(size >= 1e-5 && size < MIN (most, 1e15)))
    return FALSE;
  /* It starts just short of the fewest digits. */
  for (int n_decimals = MAX ((single ? 4 : 13) - (int) (ilogb (size) * (G_LN2 / G_LN10) + 8) + 8, 0);
       size * powers[n_decimals] < most; n_decimals++) {
    const double scaled = size * powers[n_decimals];
    const gint64 whole = (gint64) scaled;
    const double rest =
      scaled < fewest ? 0 : scaled - (double) whole + fma (size, powers[n_decimals], -scaled);
    const gint64 carry = (gint64) (rest + copysign (0.5, rest));

    if (scaled >= fewest && fabs (rest - (double) carry) < reach * powers[n_decimals]) {
      print_decimal (number < 0, (guint64) (whole + carry), n_decimals, text);
      return TRUE;
    }
  }
  return FALSE;
}

static void
print (double number, gboolean single, GString *text)
{
  static const char *const formats[2][4] = { { "%.15g", "%.16g", "%.17g" },
                                             { "%.6g", "%.7g", "%.8g", "%.9g" } };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (number == 0) {
    g_string_append (text, signbit (number) ? "-0.0" : "0");
    return;
  }
  if (print_short (number, single, text))
    return;
  for (int i = 0; i < 4 && formats[single][i]; i++) {
    g_ascii_formatd (buffer, sizeof buffer, formats[single][i], number);
    if (reads_back (g_ascii_strtod (buffer, NULL), number, single))
      break;
  }
  g_string_append (text, buffer);
}

void
kl_number_print (double number, GString *text)
{
  print (number, FALSE, text);
}

void
kl_number_print_single (float number, GString *text)
{
  print (number, TRUE, text);
}

guint
kl_double_hash (gconstpointer number)
{
  const union {
    double number;
    guint64 bits;
  } given = { *(const double *) number + 0.0 };

  return (guint) (given.bits * 0x9E3779B97F4A7C15 >> 32 ^ given.bits >> 32);
}
