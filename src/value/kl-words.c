#include "value/kl-words-private.h"

#include <string.h>

#define LONGEST_COMPARED 64

static inline char
fold (char c)
{
  if (c >= 'A' && c <= 'Z')
    return (char) (c - 'A' + 'a');
  return (char) (c == '_' ? '-' : c);
}

gboolean
kl_word_equal (gconstpointer a, gconstpointer b)
{
  const char *x = a, *y = b;

  for (; *x == *y || fold (*x) == fold (*y); x++, y++)
    if (*x == '\0')
      return TRUE;
  return FALSE;
}

guint
kl_word_hash (gconstpointer word)
{
  guint hash = 5381;

  for (const char *c = word; *c; c++)
    hash = hash * 33 + (guchar) fold (*c);
  return hash;
}

int
kl_word_find (const char *const *words, const char *word)
{
  for (int i = 0; words[i]; i++)
    if (kl_word_equal (words[i], word))
      return i;
  return -1;
}

/* Insertions, deletions, replacements and swaps of neighbours that turn @a into @b. */
static guint
edit_distance (const char *a, const char *b)
{
  guint8 cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
  gsize n = MIN (strlen (a), LONGEST_COMPARED), m = MIN (strlen (b), LONGEST_COMPARED);

  for (gsize i = 0; i <= n; i++)
    for (gsize j = 0; j <= m; j++) {
      guint best = (guint) MAX (i, j);

      if (i > 0 && j > 0) {
        best = cost[i - 1][j - 1] + (guint) (fold (a[i - 1]) != fold (b[j - 1]));
        best = MIN (best, MIN (cost[i - 1][j], cost[i][j - 1]) + 1U);
      }
      if (i > 1 && j > 1 && fold (a[i - 1]) == fold (b[j - 2]) && fold (a[i - 2]) == fold (b[j - 1]))
        best = MIN (best, cost[i - 2][j - 2] + 1U);
      cost[i][j] = (guint8) best;
    }
  return cost[n][m];
}

void
kl_speller_offer (KlSpeller *self, const char *name)
{
  guint distance = edit_distance (self->given, name);

  if (!self->nearest || distance < self->distance) {
    self->nearest = name;
    self->distance = distance;
  }
  if (self->n_known < G_N_ELEMENTS (self->known))
    self->known[self->n_known] = name;
  self->n_known++;
}

void
kl_speller_offer_all (KlSpeller *self, const char *const *names)
{
  for (; *names; names++)
    kl_speller_offer (self, *names);
}

char *
kl_speller_advise (const KlSpeller *self)
{
  gboolean is_near = self->distance <= MIN (strlen (self->given) / 2, 3);
  GString *advice = g_string_new (NULL);

  if (self->nearest && (is_near || self->n_known > G_N_ELEMENTS (self->known)))
    g_string_printf (advice, is_near ? "; did you mean '%s'?" : "; the nearest is '%s'", self->nearest);
  else
    for (guint i = 0; i < self->n_known; i++)
      g_string_append_printf (advice, "%s%s", i == 0 ? "; choose from: " : ", ", self->known[i]);
  return g_string_free (advice, FALSE);
}
