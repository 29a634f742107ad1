/* The rows of a dope sheet, and what each shows. */
#pragma once

#include "gtk/klg-ruler-private.h"

#define KLG_ROW_HEIGHT 22

typedef struct {
  KlNode *node;      /* a track, a character or a strip; NULL for the row of all keys */
  GPtrArray *tracks; /* whose keys it shows */
  guint depth;
} KlgRow;

/* Gives a KlgRow for each. The members of the characters in @folded are left out. */
GArray *klg_list_rows (const KlgEditor *editor, GHashTable *folded);

/* Adds a KlgKeyPlace for each key of the row in @range, and gives the time of the last. */
double klg_row_list_keys (const KlgRow *self, DrawRange range, GArray *keys);

/* Paints @n rows, the first of them with its top at @top. */
void klg_paint_rows (const KlgRow *rows, guint n, double top, const KlgRuler *ruler, GHashTable *folded,
                     const DrawPen *pen);
