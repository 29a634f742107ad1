/* The value type of a clip's markers: {NAME: TIME, NAME: [TIME, …]}. */
#include "curve/kl-mixing-private.h"

static void
clear_marker (gpointer marker)
{
  g_free (((KlMarker *) marker)->name);
}

static void
append_marker (GArray *markers, const char *name, double time)
{
  g_array_append_vals (markers, &(KlMarker){ g_strdup (name), time }, 1);
}

static int
compare_markers (gconstpointer a, gconstpointer b)
{
  const KlMarker *x = a, *y = b;

  return x->time != y->time ? (x->time > y->time) - (x->time < y->time) : g_strcmp0 (x->name, y->name);
}

GArray *
kl_markers_remove (const GArray *markers, guint index)
{
  GArray *rest = g_array_new (FALSE, FALSE, sizeof (KlMarker));

  g_array_set_clear_func (rest, clear_marker);
  for (guint i = 0; markers && i < markers->len; i++)
    if (i != index)
      append_marker (rest, g_array_index (markers, KlMarker, i).name,
                     g_array_index (markers, KlMarker, i).time);
  return rest;
}

GArray *
kl_markers_add (const GArray *markers, const char *const *names, const double *times, gsize n)
{
  GArray *more = kl_markers_remove (markers, G_MAXUINT);

  for (gsize i = 0; i < n; i++)
    append_marker (more, names ? names[i] : NULL, times[i]);
  g_array_sort (more, compare_markers);
  return more;
}

static guint
count (gconstpointer value)
{
  return *(GArray *const *) value ? (*(GArray *const *) value)->len : 0;
}

static const KlMarker *
get_marker (gconstpointer value, guint index)
{
  return &g_array_index (*(GArray *const *) value, KlMarker, index);
}

static gboolean
equal (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  guint n_same = 0;

  while (n_same < MIN (count (a), count (b)) &&
         compare_markers (get_marker (a, n_same), get_marker (b, n_same)) == 0)
    n_same++;
  return n_same == MAX (count (a), count (b));
}

static gboolean
parse (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) markers = kl_markers_remove (NULL, 0);

  if (!kl_syntax_expect (syntax, KL_SYNTAX_MAP, "times by name, such as {hit: 0.3}", error))
    return FALSE;
  for (guint i = 0; i < syntax->n_items; i += 2) {
    const KlSyntax *name = syntax->items[i], *given = syntax->items[i + 1];
    const gboolean is_list = given->kind == KL_SYNTAX_LIST;

    if (!g_hash_table_add (seen, (gpointer) name->text))
      return kl_syntax_fail (name, error, "the marker '%s' is given twice; give it a list of times",
                             name->text);
    if (is_list && !kl_syntax_check_commas (given, error))
      return FALSE;
    for (guint k = 0; k < (is_list ? given->n_items : 1); k++) {
      double time;

      if (!kl_data_parse (&kl_float_type, is_list ? given->items[k] : given, rate, &time, error))
        return FALSE;
      append_marker (markers, name->text, time);
    }
  }
  g_array_sort (markers, compare_markers);
  kl_data_store (type, value, &markers);
  return TRUE;
}

static void
print (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  g_autoptr (GHashTable) times =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  const char *gap = notation == KL_NOTATION_SCENE ? " " : "";

  for (guint i = 0; i < count (value); i++) {
    const KlMarker *marker = get_marker (value, i);

    if (!g_hash_table_contains (times, marker->name))
      g_hash_table_insert (times, marker->name, g_array_new (FALSE, FALSE, sizeof (double)));
    g_array_append_val (g_hash_table_lookup (times, marker->name), marker->time);
  }
  g_string_append_c (text, '{');
  for (guint i = 0; i < count (value); i++) {
    const GArray *own = g_hash_table_lookup (times, get_marker (value, i)->name);

    if (!own)
      continue;
    g_string_append_printf (text, "%s%s", i > 0 ? "," : "", i > 0 ? gap : "");
    kl_print_string (get_marker (value, i)->name, notation, text);
    g_string_append_printf (text, ":%s%s", gap, own->len > 1 ? "[" : "");
    for (guint k = 0; k < own->len; k++) {
      g_string_append_printf (text, "%s%s", k > 0 ? "," : "", k > 0 ? gap : "");
      kl_print_number (g_array_index (own, double, k), FALSE, notation, text);
    }
    g_string_append (text, own->len > 1 ? "]" : "");
    g_hash_table_remove (times, get_marker (value, i)->name);
  }
  g_string_append_c (text, '}');
}

const KlValueType kl_markers_type = {
  KL_VALUE_TYPE_INIT,
  .name = "markers",
  .size = sizeof (gpointer),
  .ref = (GBoxedCopyFunc) g_array_ref,
  .unref = (GDestroyNotify) g_array_unref,
  .equal = equal,
  .parse = parse,
  .print = print,
  .is_unlisted = TRUE,
};
