/* A track's keys, in the order in which they were written: a column of times, and packed rows that
 * hold only the parts that some key uses. Counted, and copied before a write if shared. */
#pragma once

#include "curve/kl-key-private.h"

/* Slopes go last, so that offsets stay small. */
typedef enum {
  KL_ROW_STYLE,
  KL_ROW_WEIGHTS,
  KL_ROW_TCB,
  KL_ROW_FRACTIONS,
  KL_ROW_PIVOT,
  KL_ROW_SLOPES,
  KL_N_ROW_PARTS,
} KlRowPart;

/* A row starts with the value. A vector load may run this far past the last row. */
#define KL_ROW_PADDING 16

typedef struct {
  guint8 *data;
  guint16 stride;
  guint8 offsets[KL_N_ROW_PARTS]; /* 0 for a part that the rows lack */
} KlRows;

typedef struct {
  double *times;
  KlRows rows;
  guint n;
  int n_disordered; /* keys that are earlier than the one before them */
  int n_styled;
  int n_special;      /* keys that are inactive, snapped, relative or breakdowns */
  int n_far_reaching; /* those of them that are snapped or relative */
  const KlValueType *type;
  guint revision;
  guint capacity;
  guint *ids; /* NULL while each key's id is its index plus one. */
  guint last_id;
  gatomicrefcount ref_count;
} KlKeys;

typedef struct {
  guint id, index;
  KlKey key;
} KlPlacedKey;

KlKeys *kl_keys_new (const KlValueType *type);
KlKeys *kl_keys_ref (KlKeys *self);
void kl_keys_unref (KlKeys *self);

/* Has the type, times and ids of @self. It has no rows until it is given plain ones, of zeros. */
KlKeys *kl_keys_new_outline (const KlKeys *self);
void kl_keys_add_rows (KlKeys *self);

/* Swaps *@self for a copy if anything else holds it. */
void kl_keys_make_writable (KlKeys **self);

/* Takes out the keys at @places, and puts in those @given so that each ends up at its index. Both
 * lists are in rising order, and the keys have been converted to the right type. */
void kl_keys_exchange (KlKeys *self, const guint *places, guint n_places, const KlPlacedKey *given,
                       guint n_given);

/* Fills @key, which the caller clears. */
void kl_keys_get (const KlKeys *self, guint index, KlKey *key);

/* The index of the key with @id, or -1. */
int kl_keys_find (const KlKeys *self, guint id);

/* Replaces @n distinct ids by the indices of those that are there, in order, and returns how many. */
guint kl_keys_find_all (const KlKeys *self, guint *ids, guint n);

/* The nearest key on @side of @index that a breakdown in @field can count from, or -1. */
int kl_keys_find_anchor (const KlKeys *self, guint index, KlKeyField field, KlSide side);

/* Gives each breakdown among @times its own, from those around it. One with no key on either side to
 * count from keeps what it has. */
void kl_keys_time_breakdowns (const KlKeys *self, double *times);

/* Widens @range to hold every time that the keys from @first to @last have a say in, if none loops. */
void kl_keys_find_reach (const KlKeys *self, guint first, guint last, double range[2]);

/* The index just after the last key that is not later than @at. */
guint kl_keys_find_place (const KlKeys *self, double at);

static inline guint
kl_keys_get_id (const KlKeys *self, guint index)
{
  return self->ids ? self->ids[index] : index + 1;
}

static inline guint8 *
kl_rows_get (const KlRows *self, guint index)
{
  return self->data + (gsize) index * self->stride;
}

static inline const KlKeyStyle *
kl_rows_get_style (const KlRows *self, const guint8 *row)
{
  static const KlKeyStyle plain;

  return self->offsets[KL_ROW_STYLE] ? (const KlKeyStyle *) (row + self->offsets[KL_ROW_STYLE]) : &plain;
}

static inline const KlKeyStyle *
kl_keys_get_style (const KlKeys *self, guint index)
{
  return kl_rows_get_style (&self->rows, kl_rows_get (&self->rows, index));
}

/* For a key that is a breakdown in @field. */
static inline double
kl_keys_get_fraction (const KlKeys *self, guint index, KlKeyField field)
{
  return ((const double *) (kl_rows_get (&self->rows, index) + self->rows.offsets[KL_ROW_FRACTIONS]))[field];
}

static inline const float *
kl_rows_get_pivot (const KlRows *self, const guint8 *row)
{
  static const float origin[3];

  return self->offsets[KL_ROW_PIVOT] ? (const float *) (row + self->offsets[KL_ROW_PIVOT]) : origin;
}

static inline double
kl_rows_get_weight (const KlRows *self, const guint8 *row, KlSide side)
{
  return self->offsets[KL_ROW_WEIGHTS] ? ((const double *) (row + self->offsets[KL_ROW_WEIGHTS]))[side]
                                       : KL_DEFAULT_WEIGHT;
}

/* How many of the @n rising @times are not later than @time. */
static inline guint
kl_count_reached (const double *times, guint n, double time)
{
  const double *first = times;

  for (; n > 1; n -= n / 2)
    first += first[n / 2] <= time ? n / 2 : 0;
  return (guint) (first - times) + (n == 1 && *first <= time);
}

/* The segment that @time is in. Segment i runs from key i to the next, and -1 comes before the first
 * key. @guess only saves time. */
static inline int
kl_times_locate (const double *times, guint n, double time, int guess)
{
  for (guint tries = 0; tries < 3 && guess >= 0 && guess + 1 < (int) n; tries++) {
    int step = (time >= times[guess + 1]) - (time < times[guess]);

    if (step == 0)
      return guess;
    guess += step;
  }
  return (int) kl_count_reached (times, n, time) - 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlKeys, kl_keys_unref)
