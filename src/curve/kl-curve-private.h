/* A curve is a view of keys as they act: in order of time, under one interpolator and display. */
#pragma once

#include "curve/kl-interpolation.h"
#include "curve/kl-keys-private.h"

typedef enum {
  KL_BEYOND_HOLD,
  KL_BEYOND_LINEAR,
  KL_BEYOND_REPEAT,
  KL_BEYOND_OFFSET,
  KL_BEYOND_MIRROR,
} KlBeyond;

/* In a link, marks a value that is worked out from other keys. */
#define KL_DERIVED (1U << 31)

typedef struct {
  const double *times;
  KlRows rows;
  const guint *acting; /* the row of each key; NULL if every row acts, in order, with its own value */
  const KlInterpolation *interpolation;
  guint n;
  guint8 beyond[2];   /* before the first key and after the last, by KlSide */
  guint8 is_held;     /* Every segment is held. */
  guint8 is_straight; /* Handles and easings are ignored. */
  guint8 is_general;  /* Its track's faster kernels must leave it alone. */
  guint8 is_polyline; /* It is straight in its values' own numbers, or along great circles. */
  double density;     /* Keys for each unit of time, to guess an index from. */

  const KlValueType *type;
  const KlSpace *space;
  guint n_singles; /* If not 0, a value is just this many floats, which are its coordinates. */
  double parameters[KL_MAX_INTERPOLATOR_PARAMETERS];
  const guint *links; /* for each row: not 0 if its value is fetched or derived */
  const guint8 *derived;
  gconstpointer (*fetch) (gpointer host, guint link);
  gpointer host;
} KlCurve;

/* Where a driver falls once repeats are folded away. */
typedef struct {
  double time;
  double slack; /* How far rounding may have left @time short of a key that it should reach. */
  double laps;
  gboolean is_reversed;
} KlPlace;

void kl_curve_init (KlCurve *self, const KlKeys *keys, const KlInterpolator *interpolator, KlBeyond before,
                    KlBeyond after, KlDisplay display);

void kl_curve_measure_density (KlCurve *self);

/* The curve must have a key. */
KlPlace kl_curve_fold (const KlCurve *self, double driver);

static inline guint
kl_curve_get_row_index (const KlCurve *self, guint index)
{
  return self->acting ? self->acting[index] : index;
}

static inline const guint8 *
kl_curve_get_row (const KlCurve *self, guint index)
{
  return kl_rows_get (&self->rows, kl_curve_get_row_index (self, index));
}

/* What a row of an arranged curve holds, or is connected to. */
static inline gconstpointer
kl_curve_get_given (const KlCurve *self, guint row)
{
  const guint link = self->links[row] & ~KL_DERIVED;

  return link && self->fetch ? self->fetch (self->host, link) : kl_rows_get (&self->rows, row);
}

/* What that comes to. */
static inline gconstpointer
kl_curve_get_listed (const KlCurve *self, guint row)
{
  return self->links[row] & KL_DERIVED ? self->derived + row * self->type->size
                                       : kl_curve_get_given (self, row);
}

static inline gconstpointer
kl_curve_get_value (const KlCurve *self, guint index)
{
  return self->acting ? kl_curve_get_listed (self, self->acting[index]) : kl_rows_get (&self->rows, index);
}

static inline const float *
kl_curve_get_pivot (const KlCurve *self, guint index)
{
  return kl_rows_get_pivot (&self->rows, kl_curve_get_row (self, index));
}

static inline const KlKeyStyle *
kl_curve_get_style (const KlCurve *self, guint index)
{
  return kl_rows_get_style (&self->rows, kl_curve_get_row (self, index));
}

/* The key's own, or else the interpolator's parameters. */
static inline const double *
kl_curve_get_tcb (const KlCurve *self, guint index)
{
  return kl_curve_get_style (self, index)->has_tcb
           ? (const double *) (kl_curve_get_row (self, index) + self->rows.offsets[KL_ROW_TCB])
           : self->parameters;
}

static inline gboolean
kl_curve_holds_key (const KlCurve *self, guint index)
{
  return self->is_held ||
         (!self->is_straight && kl_curve_get_style (self, index)->handles[KL_SIDE_OUT] == KL_HANDLE_STEP);
}

/* Whether it is of tuples that go straight from key to key, or are held, and that rest beyond their ends. */
static inline gboolean
kl_curve_is_plain (const KlCurve *self)
{
  return self->n_singles >= 2 && self->n_singles <= 4 && (self->is_straight || self->is_held) &&
         !self->acting && self->beyond[0] == KL_BEYOND_HOLD && self->beyond[1] == KL_BEYOND_HOLD;
}

/* Whether it loops, and plays the same values in every lap. */
static inline gboolean
kl_curve_replays (const KlCurve *self)
{
  return self->n > 1 && MAX (self->beyond[0], self->beyond[1]) >= KL_BEYOND_REPEAT &&
         self->beyond[0] != KL_BEYOND_OFFSET && self->beyond[1] != KL_BEYOND_OFFSET;
}

/* Whether each end key has the segment across the seam as its neighbour. */
static inline gboolean
kl_curve_wraps (const KlCurve *self)
{
  return self->beyond[0] == KL_BEYOND_REPEAT || self->beyond[0] == KL_BEYOND_OFFSET ||
         self->beyond[1] == KL_BEYOND_REPEAT || self->beyond[1] == KL_BEYOND_OFFSET;
}
