#include "curve/kl-cursor-private.h"

#include "curve/kl-bezier-private.h"
#include "curve/kl-pivot-private.h"
#include "value/kl-quat-private.h"
#include "value/kl-vector-private.h"

#include <float.h>

/* Bounds what it costs to enter a hold. A longer one is entered again where this one ends. */
#define LONGEST_HOLD 256

static const double *
get_terms (const KlCursor *self)
{
  return self->segment.n <= KL_CURSOR_FEW ? self->few_terms : self->many_terms;
}

static void
find_shift (KlCursor *self, double *terms, double *spare)
{
  const KlCurve *curve = &self->curve;
  const guint n = self->segment.n;
  double *shift = terms + KL_N_TERMS * (gsize) n;

  if (self->segment.shape == KL_SHAPE_HELD)
    kl_data_to_point (curve->type, kl_curve_get_value (curve, self->segment.key), curve->space, n, terms);
  kl_data_to_point (curve->type, kl_curve_get_value (curve, 0), curve->space, n, spare);
  kl_data_to_point (curve->type, kl_curve_get_value (curve, curve->n - 1), curve->space, n, spare + n);
  kl_space_compute_chord (curve->space, n, spare, spare + n, shift);
  kl_scale (shift, self->laps, n, shift);
}

static void
enter (KlCursor *self, const KlPlace *place)
{
  const KlCurve *curve = &self->curve;
  double few_room[KL_SEGMENT_ROOM * KL_CURSOR_FEW], *room = few_room;
  gsize n;

  self->index = kl_times_locate (curve->times, curve->n, place->time + place->slack, self->index);
  n = kl_curve_measure (curve, self->index);
  if (n > KL_CURSOR_FEW) {
    if (n > self->capacity)
      self->many_terms = g_renew (double, self->many_terms, KL_SEGMENT_ROOM *(self->capacity = n));
    room = self->many_terms;
  }
  kl_curve_build (curve, self->index, &self->segment, room);

  self->has_segment = TRUE;
  self->laps = place->laps;
  self->is_shifted = kl_value_type_is_numeric (curve->type) && place->laps != 0 &&
                     curve->beyond[place->laps > 0] == KL_BEYOND_OFFSET;
  if (self->is_shifted)
    find_shift (self, room, room + (KL_N_TERMS + 1) * n);
  if (room == few_room)
    memcpy (self->few_terms, room, sizeof self->few_terms);
}

static double
solve_weighted (const KlSegment *segment, double progress)
{
  KlWideDouble leaving = { segment->reaches[0] }, arriving = { segment->reaches[1] },
               parameter = { progress };

  kl_bezier_solve (1, &leaving, &arriving, &parameter);
  return parameter[0];
}

KL_INLINE double
find_parameter (const KlSegment *segment, double time)
{
  double progress = (MAX (time, segment->start) - segment->origin) * segment->rate;

  if (segment->shape == KL_SHAPE_EASED)
    return kl_easing_apply (segment->easing, progress);
  if (segment->shape == KL_SHAPE_WEIGHTED)
    return solve_weighted (segment, progress);
  return segment->shape == KL_SHAPE_HELD ? 0 : progress;
}

static void
find_shares (const KlCursor *self, double s, double shares[3])
{
  const double *from = kl_curve_get_tcb (&self->curve, self->segment.key),
               *to = kl_curve_get_tcb (&self->curve, self->segment.key + 1);
  double tcb[3];

  for (guint i = 0; i < 3; i++)
    tcb[i] = from[i] + (to[i] - from[i]) * s;
  self->curve.interpolation->find_shares (tcb, s, shares);
}

/* This is inlined for each size of a type that is just a few floats, and once for all the others. */
KL_INLINE double *
find_point (const KlCursor *self, double s, gsize n, gboolean is_tuple, double *point)
{
  const KlSpace *space = self->curve.space;
  const double *terms = is_tuple ? self->few_terms : get_terms (self);
  const gboolean has_rotation = n >= 4 && space->has_rotation,
                 turns = has_rotation && !self->segment.adds_rotation;
  double *chord = point + n, shares[3];

  if (G_UNLIKELY (self->segment.shape == KL_SHAPE_BLENDED)) {
    find_shares (self, s, shares);
    for (gsize i = 0; i < n; i++)
      chord[i] = terms[n + i] * shares[0] + terms[2 * n + i] * shares[1] + terms[3 * n + i] * shares[2];
  } else {
    for (gsize i = 0; i < n; i++)
      chord[i] = s == 0 ? 0 : ((terms[3 * n + i] * s + terms[2 * n + i]) * s + terms[n + i]) * s;
  }
  for (gsize i = 0; i < n; i++)
    point[i] = turns ? terms[i] : terms[i] + chord[i];
  if (turns && is_tuple)
    kl_quat_turn (chord, point);
  else if (turns)
    kl_space_move (space, (guint) n, chord, point);
  else if (has_rotation)
    kl_quat_normalize (point + space->n_path);
  return point;
}

KL_INLINE void
evaluate (const KlCursor *self, double s, gsize n, gboolean is_tuple, double *point, gpointer value)
{
  const KlSpace *space = self->curve.space;

  find_point (self, s, n, is_tuple, point);
  if (!is_tuple && self->segment.pivot)
    kl_pivot_shift (point, self->segment.pivot, -1);
  if (self->is_shifted)
    kl_space_move (space, (guint) n, get_terms (self) + KL_N_TERMS * n, point);
  if (is_tuple)
    kl_narrow (point, (guint) n, value);
  else
    kl_data_from_point (self->curve.type, space, (guint) n, point, value);
}

static void
evaluate_any (const KlCursor *self, double s, gpointer value)
{
  KL_NUMBERS (room, 2 * (gsize) self->segment.n);

  evaluate (self, s, self->segment.n, FALSE, room, value);
}

/* Gives the time within the segment that the cursor is then in. */
KL_INLINE double
seek (KlCursor *self, double driver)
{
  const KlSegment *segment = &self->segment;
  KlPlace place;

  /* Between two keys, there is nothing to fold. */
  if (self->has_segment && self->laps == 0 && driver >= segment->start && driver < segment->end &&
      self->index >= 0 && self->index + 1 < (int) self->curve.n)
    return driver;
  place = kl_curve_fold (&self->curve, driver);
  if (!self->has_segment || place.laps != self->laps || place.time + place.slack < segment->start ||
      place.time + place.slack >= segment->end)
    enter (self, &place);
  return place.time;
}

KL_INLINE void
sample_segment (const KlCursor *self, double time, gpointer value)
{
  const double s = find_parameter (&self->segment, time);
  double room[2 * KL_CURSOR_FEW];

  if (s == 0 && !self->is_shifted)
    kl_data_store (self->curve.type, value, kl_curve_get_value (&self->curve, self->segment.key));
  else if (self->curve.space == &kl_float_type.space && !self->is_shifted)
    *(double *) value = *find_point (self, s, 1, TRUE, room);
  else if (self->curve.n_singles == 2)
    evaluate (self, s, 2, TRUE, room, value);
  else if (self->curve.n_singles == 3)
    evaluate (self, s, 3, TRUE, room, value);
  else if (self->curve.n_singles == 4)
    evaluate (self, s, 4, TRUE, room, value);
  else
    evaluate_any (self, s, value);
}

gboolean
kl_cursor_sample (KlCursor *self, double driver, gpointer value)
{
  sample_segment (self, seek (self, driver), value);
  return self->segment.shape == KL_SHAPE_HELD && isfinite (driver);
}

void
kl_cursor_sample_again (const KlCursor *self, double time, gpointer value)
{
  sample_segment (self, time, value);
}

double
kl_cursor_find_parameter (const KlCursor *self, double time)
{
  return find_parameter (&self->segment, time);
}

void
kl_cursor_find_numbers (const KlCursor *self, double s, double *numbers)
{
  const KlSpace *space = self->curve.space;
  KL_NUMBERS (room, 2 * (gsize) self->segment.n);

  find_point (self, s, self->segment.n, FALSE, room);
  if (space->decode)
    space->decode (room);
  memcpy (numbers, room, (self->segment.n - space->n_added) * sizeof *numbers);
}

/* Whether segment @index is held at @value. Connected keys may not have been computed. */
static gboolean
is_held_at (const KlCurve *curve, int index, gconstpointer value)
{
  KlSegment segment;

  if (index < -1 || index >= (int) curve->n || curve->fetch ||
      !kl_data_equal (curve->type, kl_curve_get_value (curve, (guint) MAX (index, 0)), value))
    return FALSE;
  KL_NUMBERS (room, KL_SEGMENT_ROOM * (gsize) kl_curve_measure (curve, index));

  kl_curve_build (curve, index, &segment, room);
  return segment.shape == KL_SHAPE_HELD;
}

/* Gives the times, before any folding, of the run of held segments that the cursor is in. */
static void
find_run (const KlCursor *self, double run[2])
{
  const KlCurve *curve = &self->curve;
  gconstpointer value = kl_curve_get_value (curve, self->segment.key);
  int first = self->index, last = self->index;

  while (self->index - first < LONGEST_HOLD && is_held_at (curve, first - 1, value))
    first--;
  while (last - self->index < LONGEST_HOLD && is_held_at (curve, last + 1, value))
    last++;
  run[0] = first < 0 ? -INFINITY : curve->times[first];
  run[1] = last + 1 < (int) curve->n ? curve->times[last + 1] : INFINITY;
}

void
kl_cursor_find_hold (const KlCursor *self, double driver, double hold[2])
{
  const KlCurve *curve = &self->curve;
  const KlPlace place = kl_curve_fold (curve, driver);
  const double first = curve->times[0], last = curve->times[curve->n - 1];
  const gboolean is_folded = place.slack > 0;
  double run[2];

  find_run (self, run);
  hold[0] = run[0];
  hold[1] = run[1];
  if (isinf (run[0]) && isinf (run[1]) && !self->is_shifted && curve->beyond[0] != KL_BEYOND_OFFSET &&
      curve->beyond[1] != KL_BEYOND_OFFSET)
    return;

  /* A hold ends where a lap does. */
  if (is_folded || (curve->beyond[0] >= KL_BEYOND_REPEAT && first < last))
    hold[0] = run[0] = MAX (run[0], first);
  if (is_folded || (curve->beyond[1] >= KL_BEYOND_REPEAT && first < last))
    hold[1] = run[1] = MIN (run[1], last);
  if (is_folded) {
    double behind = place.time - run[0], ahead = run[1] - place.time;
    double margin = 4 * place.slack + 8 * DBL_EPSILON * fabs (driver) + (last - first) * 1e-9;

    hold[0] = driver - (place.is_reversed ? ahead : behind) + margin;
    hold[1] = driver + (place.is_reversed ? behind : ahead) - margin;
  }
}

void
kl_cursor_clear (KlCursor *self)
{
  g_free (self->many_terms);
}
