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

typedef struct {
  double at;
  guint row;
  guint link; /* Not 0 if the value comes from the curve's fetch function. */
} KlActingKey;

typedef struct {
  const double *times;
  KlRows rows;
  const KlActingKey *acting; /* NULL if every row acts, in order. */
  const KlInterpolation *interpolation;
  guint n;
  guint8 beyond[2];   /* before the first key and after the last, by KlSide */
  guint8 is_held;     /* Every segment is held. */
  guint8 is_straight; /* Handles and easings are ignored. */
  double density;     /* Keys for each unit of time, to guess an index from. */

  const KlValueType *type;
  const KlSpace *space;
  guint n_singles; /* If not 0, a value is just this many floats, which are its coordinates. */
  double parameters[KL_MAX_INTERPOLATOR_PARAMETERS];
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

/* Keys put in order, for a curve whose rows are not all acting, in order and constant. */
typedef struct {
  KlActingKey *keys;
  double *times;
  guint n, capacity;
} KlArrangement;

void kl_curve_init (KlCurve *self, const KlKeys *keys, const KlInterpolator *interpolator, KlBeyond before,
                    KlBeyond after, KlDisplay display);

/* Lists every row. The caller may then change times and set links, before it finishes. */
void kl_arrangement_begin (KlArrangement *self, const KlKeys *keys);
void kl_arrangement_finish (KlArrangement *self, const KlKeys *keys);
void kl_arrangement_apply (const KlArrangement *self, KlCurve *curve);
void kl_arrangement_clear (KlArrangement *self);

/* The curve must have a key. */
KlPlace kl_curve_fold (const KlCurve *self, double driver);

static inline const guint8 *
kl_curve_get_row (const KlCurve *self, guint index)
{
  return kl_rows_get (&self->rows, self->acting ? self->acting[index].row : index);
}

static inline gconstpointer
kl_curve_get_value (const KlCurve *self, guint index)
{
  if (self->acting && self->fetch && self->acting[index].link)
    return self->fetch (self->host, self->acting[index].link);
  return kl_curve_get_row (self, index);
}

static inline const KlKeyStyle *
kl_curve_get_style (const KlCurve *self, guint index)
{
  return kl_rows_get_style (&self->rows, kl_curve_get_row (self, index));
}

static inline gboolean
kl_curve_holds_key (const KlCurve *self, guint index)
{
  return self->is_held ||
         (!self->is_straight && kl_curve_get_style (self, index)->handles[KL_SIDE_OUT] == KL_HANDLE_STEP);
}

/* Whether it loops, and plays the same values in every lap. */
static inline gboolean
kl_curve_replays (const KlCurve *self)
{
  return self->n > 1 && MAX (self->beyond[0], self->beyond[1]) >= KL_BEYOND_REPEAT &&
         self->beyond[0] != KL_BEYOND_OFFSET && self->beyond[1] != KL_BEYOND_OFFSET;
}
