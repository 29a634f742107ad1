/* Values as text, in a scene's notation or in JSON. */
#include "value/kl-number-private.h"
#include "value/kl-value-private.h"
#include "value/kl-words-private.h"

#include <math.h>

void
kl_print_number (double number, gboolean single, KlNotation notation, GString *text)
{
  if (!isfinite (number) && notation == KL_NOTATION_JSON)
    g_string_append (text, "null");
  else if (isnan (number))
    g_string_append (text, ".nan");
  else if (isinf (number))
    g_string_append (text, number < 0 ? "-.inf" : ".inf");
  else if (single)
    kl_number_print_single ((float) number, text);
  else
    kl_number_print (number, text);
}

static void
print_separator (guint index, KlNotation notation, GString *text)
{
  if (index > 0)
    g_string_append_c (text, ',');
  if (index > 0 && notation == KL_NOTATION_SCENE)
    g_string_append_c (text, ' ');
}

void
kl_print_singles (const float *numbers, guint n, KlNotation notation, GString *text)
{
  g_string_append_c (text, '[');
  for (guint i = 0; i < n; i++) {
    print_separator (i, notation, text);
    kl_print_number (numbers[i], TRUE, notation, text);
  }
  g_string_append_c (text, ']');
}

static void
print_doubles (const KlValueType *type, gconstpointer data, KlNotation notation, GString *text)
{
  guint n = kl_data_count (type, data);
  KL_NUMBERS (numbers, n);

  kl_data_to_numbers (type, data, numbers);
  g_string_append_c (text, '[');
  for (guint i = 0; i < n; i++) {
    print_separator (i, notation, text);
    kl_print_number (numbers[i], FALSE, notation, text);
  }
  g_string_append_c (text, ']');
}

/* Whether every YAML reader takes @string as text, anywhere, with no quotes around it. */
static gboolean
is_safe_bare (const char *string)
{
  static const char *const reserved[] = { "true", "false", "yes", "no", "on", "off", "null", NULL };

  if (!g_unichar_isalpha (g_utf8_get_char (string)) && *string != '_')
    return FALSE;
  for (const char *c = string; *c; c = g_utf8_next_char (c))
    if (!g_unichar_isalnum (g_utf8_get_char (c)) && !strchr ("_-./", *c) && !(*c == ' ' && c[1]))
      return FALSE;
  return kl_word_find (reserved, string) < 0;
}

/* Controls, and what YAML takes for a line break or does not allow in a file. */
static gboolean
needs_escape (gunichar c)
{
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029 || c == 0xfeff || c == 0xfffe ||
         c == 0xffff;
}

void
kl_print_string (const char *string, KlNotation notation, GString *text)
{
  if (notation == KL_NOTATION_SCENE && is_safe_bare (string)) {
    g_string_append (text, string);
    return;
  }
  g_string_append_c (text, '"');
  for (const char *next = string; *next; next = g_utf8_next_char (next)) {
    gunichar c = g_utf8_get_char (next);

    if (c == '"' || c == '\\' || c == '\n')
      g_string_append_printf (text, "\\%c", c == '\n' ? 'n' : *next);
    else if (needs_escape (c))
      g_string_append_printf (text, "\\u%04x", c);
    else
      g_string_append_unichar (text, c);
  }
  g_string_append_c (text, '"');
}

void
kl_data_print (const KlValueType *type, gconstpointer data, KlNotation notation, GString *text)
{
  if (type->print)
    type->print (type, data, notation, text);
  else if (type->words)
    kl_print_string (type->words[*(const int *) data], notation, text);
  else if (type->to_numbers)
    print_doubles (type, data, notation, text);
  else if (type->n_numbers > 0)
    kl_print_singles (data, type->n_numbers, notation, text);
  else
    g_string_append (text, "null");
}
