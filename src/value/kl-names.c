/* The value type of a list of names, which is stored as a counted GPtrArray of text, or NULL. */
#include "value/kl-value-private.h"

static const GPtrArray *
names_of (gconstpointer value)
{
  static const GPtrArray none;

  return *(const GPtrArray *const *) value ? *(const GPtrArray *const *) value : &none;
}

static gboolean
equal (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  gboolean is_same = names_of (a)->len == names_of (b)->len;

  for (guint i = 0; is_same && i < names_of (a)->len; i++)
    is_same = g_str_equal (names_of (a)->pdata[i], names_of (b)->pdata[i]);
  return is_same;
}

static gboolean
parse (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (!kl_syntax_expect (syntax, KL_SYNTAX_LIST, "a list of names", error))
    return FALSE;
  for (guint i = 0; i < syntax->n_items; i++) {
    if (!kl_syntax_expect (syntax->items[i], KL_SYNTAX_TEXT, "a name", error))
      return FALSE;
    g_ptr_array_add (names, g_strdup (syntax->items[i]->text));
  }
  kl_data_store (type, value, &names);
  return TRUE;
}

static void
print (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  g_string_append_c (text, '[');
  for (guint i = 0; i < names_of (value)->len; i++)
    kl_print_string (names_of (value)->pdata[i], notation,
                     g_string_append (text, i == 0                          ? ""
                                            : notation == KL_NOTATION_SCENE ? ", "
                                                                            : ","));
  g_string_append_c (text, ']');
}

const KlValueType kl_names_type = {
  KL_VALUE_TYPE_INIT,
  .name = "names",
  .size = sizeof (gpointer),
  .ref = (GBoxedCopyFunc) g_ptr_array_ref,
  .unref = (GDestroyNotify) g_ptr_array_unref,
  .equal = equal,
  .parse = parse,
  .print = print,
  .is_unlisted = TRUE,
};

int
kl_names_find (gconstpointer value, const char *name)
{
  for (guint i = 0; i < names_of (value)->len; i++)
    if (g_str_equal (names_of (value)->pdata[i], name))
      return (int) i;
  return -1;
}
