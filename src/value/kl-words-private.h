/* Keywords ignore case and treat `_` as `-`. Misspelt names get a suggestion. */
#pragma once

#include <glib.h>

gboolean kl_word_equal (gconstpointer a, gconstpointer b);
guint kl_word_hash (gconstpointer word);

/* The index of @word among the NULL-terminated @words, or -1. */
int kl_word_find (const char *const *words, const char *word);

/* Finds the known name that is nearest to a misspelt one. */
typedef struct {
  const char *given;
  const char *nearest;
  guint distance;
  guint n_known;
  const char *known[12];
} KlSpeller;

void kl_speller_offer (KlSpeller *self, const char *name);
void kl_speller_offer_all (KlSpeller *self, const char *const *names);

/* The end of a message: the nearest name, or all of them if they are few, or nothing. */
char *kl_speller_advise (const KlSpeller *self);
