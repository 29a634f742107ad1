/* Keys of up to four floats, packed without loss. Those of channels that are timed alike share a sheet,
 * which has a column for each channel, and a row for each key and part. It is counted, and never changes. */
#pragma once

#include "curve/kl-keys-private.h"

/* The bytes of the widest vector, and of a cache line. */
#define KL_ROW_ALIGNMENT 64

typedef struct {
  KlKeys *outline; /* the type, times and ids of every column's keys, with no rows */
  float *numbers;  /* A vector load may start at any of them. */
  guint width;

  /* Where each part's first row is among the numbers. Parts that are equal share their rows. One that
   * changes has the next @stride further on, and any other has just the one. */
  guint32 starts[4], stride;
  guint8 changes[4];

  /* For each column, the parts of rotations that the rows have as zeros; see KL_LEAST_QUAT_PART. Mostly NULL. */
  GArray **noise;
} KlSheet;

/* The keys of one channel. */
typedef struct {
  KlKeys *keys;   /* only the outline, if there is a sheet */
  KlSheet *sheet; /* or NULL */
  guint column;
} KlStoredKeys;

/* Moves the keys of @columns, which are of two to four floats, to sheets where they can go.
 * Columns share one only if their @kinds are equal. */
void kl_stored_keys_pack (KlStoredKeys *const *columns, const guint *kinds, guint n);

KlStoredKeys kl_stored_keys_copy (const KlStoredKeys *self);
void kl_stored_keys_clear (KlStoredKeys *self);

/* Gives a reference to the whole keys. */
KlKeys *kl_stored_keys_unpack (const KlStoredKeys *self);

/* The width of a row that fills whole cache lines, unless that takes more than @most_spare columns. */
static inline guint
kl_sheet_pad (guint n_columns, guint most_spare)
{
  const guint n_spare = -n_columns % (guint) (KL_ROW_ALIGNMENT / sizeof (float));

  return n_columns + (n_spare <= most_spare ? n_spare : 0);
}

static inline float *
kl_sheet_get_row (const KlSheet *self, gsize key, guint part)
{
  return self->numbers + self->starts[part] + (self->changes[part] ? key * self->stride : 0);
}
