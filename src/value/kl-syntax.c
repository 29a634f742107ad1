#include "value/kl-syntax.h"

#include "value/kl-number-private.h"
#include "value/kl-words-private.h"

#include <string.h>

void
kl_syntax_advance (KlSyntax *self, const char *text, const char *end)
{
  for (; text < end; text++) {
    self->line += *text == '\n';
    self->column = *text == '\n' ? 1 : self->column + ((*text & 0xc0) != 0x80);
  }
}

/* g_utf8_validate() goes a byte at a time. This passes over words that have nothing but ASCII, and no 0. */
static gsize
count_plain (const char *text, gsize size)
{
  gsize n = 0;

  for (guint64 word; size - n >= sizeof word; n += sizeof word) {
    memcpy (&word, text + n, sizeof word);
    if ((word | (word - 0x0101010101010101)) & 0x8080808080808080)
      break;
  }
  return n;
}

GBytes *
kl_syntax_decode (GBytes *bytes, GError **error)
{
  gsize size, n_plain;
  const char *data = g_bytes_get_data (bytes, &size), *invalid = NULL;
  const gsize mark = size >= 3 && memcmp (data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  g_autoptr (GBytes) text = NULL;
  KlSyntax place = KL_SYNTAX_START;

  if (size >= 2 && (memcmp (data, "\xff\xfe", 2) == 0 || memcmp (data, "\xfe\xff", 2) == 0)) {
    char *converted = g_convert (data, (gssize) size, "UTF-8", "UTF-16", NULL, &size, error);

    if (!converted) {
      kl_syntax_blame (&place, error);
      return NULL;
    }
    text = g_bytes_new_take (converted, size);
  } else {
    text = g_bytes_new_from_bytes (bytes, mark, size - mark);
  }
  data = g_bytes_get_data (text, &size);
  n_plain = count_plain (data, size);
  if (n_plain == size || g_utf8_validate_len (data + n_plain, size - n_plain, &invalid))
    return g_steal_pointer (&text);
  kl_syntax_advance (&place, data, invalid);
  kl_syntax_fail (&place, error,
                  "this is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a byte-order mark");
  return NULL;
}

gboolean
kl_syntax_blame (const KlSyntax *self, GError **error)
{
  if (self->line > 0)
    g_prefix_error (error, "%u:%u: ", self->line, self->column);
  return FALSE;
}

gboolean
kl_syntax_fail (const KlSyntax *self, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (KL_ERROR, KL_ERROR_INVALID, format, arguments));
  va_end (arguments);
  return kl_syntax_blame (self, error);
}

gboolean
kl_syntax_expect (const KlSyntax *self, KlSyntaxKind kind, const char *what, GError **error)
{
  if (self->kind == kind)
    return TRUE;
  if (self->kind == KL_SYNTAX_EMPTY)
    return kl_syntax_fail (
      self, error, "expected %s, but the value is empty; if it starts with #, put it in quotes", what);
  if (self->kind == KL_SYNTAX_TEXT)
    return kl_syntax_fail (self, error, "expected %s, not '%s'", what, self->text);
  return kl_syntax_fail (self, error, "expected %s, not a %s", what,
                         self->kind == KL_SYNTAX_LIST ? "list" : "mapping");
}

gboolean
kl_syntax_read_number (const KlSyntax *self, double *number, GError **error)
{
  return kl_syntax_expect (self, KL_SYNTAX_TEXT, "a number", error) &&
         (kl_number_parse (self->text, number, error) || kl_syntax_blame (self, error));
}

gboolean
kl_syntax_read_numbers (const KlSyntax *self, guint n, double *numbers, GError **error)
{
  if (!kl_syntax_expect (self, KL_SYNTAX_LIST, "a list of numbers", error))
    return FALSE;
  if (self->n_items != n)
    return kl_syntax_fail (self, error, "expected %u numbers, not %u%s", n, self->n_items,
                           self->n_items > n ? "; a decimal comma splits a number in two" : "");
  for (guint i = 0; i < n; i++)
    if (!kl_syntax_read_number (self->items[i], &numbers[i], error))
      return FALSE;
  return TRUE;
}

/* Whether only a comma parts two runs of digits. */
static gboolean
are_joined (const KlSyntax *a, const KlSyntax *b)
{
  return a->text && b->text && a->line == b->line && b->column == a->column + strlen (a->text) + 1 &&
         g_ascii_isdigit (*b->text) && a->text[strspn (a->text, "+-" G_CSET_DIGITS)] == '\0';
}

/* Three in a row cannot be one number, and a list with a decimal point has no decimal comma. */
gboolean
kl_syntax_check_commas (const KlSyntax *self, GError **error)
{
  guint first = 0, latest = 0;

  for (guint i = 0; i < self->n_items; i++) {
    const gboolean is_joined = i > 0 && are_joined (self->items[i - 1], self->items[i]);

    if (!self->items[i]->text || strchr (self->items[i]->text, '.') ||
        (is_joined && latest > 0 && latest == i - 1))
      return TRUE;
    if (is_joined) {
      first = first ? first : i;
      latest = i;
    }
  }
  for (guint i = 1; first > 0 && i < self->n_items; i++)
    if (self->items[i]->line != self->items[i - 1]->line ||
        self->items[i]->column > self->items[i - 1]->column + strlen (self->items[i - 1]->text) + 1)
      return kl_syntax_fail (
        self->items[first - 1], error,
        "'%s,%s' may be one number or two; write a decimal point, or a space after the comma",
        self->items[first - 1]->text, self->items[first]->text);
  return TRUE;
}

gboolean
kl_syntax_check_commas_in (const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 0);
  const guint n = g_strv_length (parts);
  g_autofree KlSyntax *items = g_new (KlSyntax, n);
  g_autofree const KlSyntax **list = g_new (const KlSyntax *, n);

  for (guint i = 0, column = 1; i < n; column += (guint) strlen (parts[i++]) + 1) {
    const gsize n_spaces = strspn (parts[i], " \t\r\n");

    items[i] = (KlSyntax){ KL_SYNTAX_TEXT, .column = column + (guint) n_spaces, .text = parts[i] + n_spaces };
    list[i] = &items[i];
  }
  return kl_syntax_check_commas (&(KlSyntax){ KL_SYNTAX_LIST, .n_items = n, .items = list }, error);
}

gboolean
kl_syntax_read_bool (const KlSyntax *self, gboolean *truth, GError **error)
{
  static const char *const words[] = { "false", "true", "no", "yes", "off", "on", "0", "1", NULL };
  int index = self->kind == KL_SYNTAX_TEXT ? kl_word_find (words, self->text) : -1;

  if (index < 0)
    return kl_syntax_expect (self, KL_SYNTAX_TEXT, "true or false", error) &&
           kl_syntax_fail (self, error, "expected true or false, not '%s'", self->text);
  *truth = index % 2;
  return TRUE;
}

static gboolean
fail_unknown (const KlSyntax *self, const char *noun, const char *const *words, GError **error)
{
  KlSpeller speller = { .given = self->text };
  g_autofree char *advice = NULL;

  kl_speller_offer_all (&speller, words);
  advice = kl_speller_advise (&speller);
  return kl_syntax_fail (self, error, "unknown %s '%s'%s", noun, self->text, advice);
}

gboolean
kl_syntax_read_word (const KlSyntax *self, const char *const *words, int *index, GError **error)
{
  if (!kl_syntax_expect (self, KL_SYNTAX_TEXT, "a name", error))
    return FALSE;
  *index = kl_word_find (words, self->text);
  return *index >= 0 || fail_unknown (self, "name", words, error);
}

gboolean
kl_syntax_read_fields (const KlSyntax *self, const char *const *names, const KlSyntax **fields,
                       GError **error)
{
  for (guint i = 0; names[i]; i++)
    fields[i] = NULL;
  if (!kl_syntax_expect (self, KL_SYNTAX_MAP, "a mapping", error))
    return FALSE;
  for (guint i = 0; i < self->n_items; i += 2) {
    const KlSyntax *name = self->items[i];
    int index = kl_word_find (names, name->text);

    if (index < 0)
      return fail_unknown (name, "field", names, error);
    if (fields[index])
      return kl_syntax_fail (name, error, "the field '%s' is given twice", name->text);
    fields[index] = self->items[i + 1];
  }
  return TRUE;
}

const KlSyntax *
kl_syntax_find (const KlSyntax *self, const char *name)
{
  for (guint i = 0; self->kind == KL_SYNTAX_MAP && i < self->n_items; i += 2)
    if (kl_word_equal (self->items[i]->text, name))
      return self->items[i + 1];
  return NULL;
}
