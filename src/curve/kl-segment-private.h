/* The piece of a curve between two keys, or beyond an end, as a polynomial.
 *
 * With u = (time - origin) · rate, and s = u unless the shape says otherwise, the value is the point
 * terms[0], moved along the chord terms[1]·s + terms[2]·s² + terms[3]·s³. */
#pragma once

#include "curve/kl-curve-private.h"
#include "value/kl-geometry.h"
#include "value/kl-wide-private.h"

#include <math.h>

#define KL_N_TERMS 4

/* Building a segment of n coordinates takes this many times n doubles, the terms included. */
#define KL_SEGMENT_ROOM 10

typedef enum {
  KL_SHAPE_HELD, /* the value of a key, untouched; it has no terms */
  KL_SHAPE_CUBIC,
  KL_SHAPE_WEIGHTED, /* s is where the cubic with these @reaches comes to u */
  KL_SHAPE_EASED,    /* s is easing (u) */
  KL_SHAPE_BLENDED,  /* the terms are three chords, and the interpolation's shares replace s, s² and s³ */
} KlShape;

typedef struct {
  double start, end;
  double origin, rate;
  double reaches[2];  /* the slope of time over s, at the start and at the end */
  const float *pivot; /* If not NULL, the terms' position is that of this point of the object. */
  guint key;          /* the key at the origin */
  guint n;
  guint8 shape;
  guint8 easing;
  guint8 is_straight;   /* It follows its chord at constant speed. */
  guint8 adds_rotation; /* A quaternion's terms are added to it, as in glTF, and are not a turn. */
} KlSegment;

/* How many coordinates segment @index has. */
guint kl_curve_measure (const KlCurve *self, int index);

/* Leaves each term, as @segment->n coordinates, at the start of @room. */
void kl_curve_build (const KlCurve *self, int index, KlSegment *segment, double *room);

/* The same, but faster, for a `float` in its own space. */
void kl_curve_build_scalar (const KlCurve *self, int index, KlSegment *segment, double room[KL_SEGMENT_ROOM]);

/* The same again, between two keys of a polyline that is not held or arranged. With an @n of 1, it is of a `float`. */
KL_INLINE void
kl_curve_build_line (const KlCurve *self, int index, guint n, KlSegment *segment, double *terms)
{
  const guint8 *from = kl_rows_get (&self->rows, (guint) index), *to = from + self->rows.stride;
  const double start = self->times[index], end = self->times[index + 1];
  gboolean moves = FALSE;
  double next[4];

  KL_FOR_EACH_PART (i, n) {
    terms[i] = n == 1 ? *(const double *) from : ((const float *) from)[i];
    next[i] = n == 1 ? *(const double *) to : ((const float *) to)[i];
    terms[n + i] = next[i] - terms[i];
    terms[2 * n + i] = terms[3 * n + i] = 0;
  }
  if (n == 4 && self->space->has_rotation) {
    kl_quat_turn_between (terms, next, terms + n);
    terms[n + 3] = 0;
  }
  KL_FOR_EACH_PART (i, n)
    moves |= terms[n + i] != 0;
  *segment = (KlSegment){
    .start = start,
    .end = end,
    .origin = start,
    .rate = 1 / (end - start),
    .reaches = { 1, 1 },
    .key = (guint) index,
    .n = n,
    .shape = moves && isnormal (end - start) ? KL_SHAPE_CUBIC : KL_SHAPE_HELD,
    .is_straight = TRUE,
  };
}

/* The terms of the cubic that changes by @chord, with these slopes over s at its ends. */
#define KL_SQUARE_TERM(chord, leaving, arriving) (3 * (chord) -2 * (leaving) - (arriving))
#define KL_CUBE_TERM(chord, leaving, arriving) ((leaving) + (arriving) -2 * (chord))
