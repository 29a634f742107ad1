/* Where a playback is in its clip, and what it meets next.
 *
 * All times follow in closed form from the last change of pace or place. So nothing depends on how time
 * was cut into steps, and no error adds up from lap to lap. */
#pragma once

#include "curve/kl-mixing-private.h"

#include <math.h>

typedef struct {
  double first, length;   /* of a lap, in the clip */
  double pace;            /* seconds of the clip for each of the host's; never negative */
  double since, distance; /* At that time it had played that many seconds, in all its laps. */
  double lap;
  guint repeat; /* 0 for no end */
  gboolean is_reversed;

  /* What it meets next in that lap: one of the markers, in the order of play, or else the end. */
  guint mark, n_marks;
  const KlMarker *marks;
  double skipped_to; /* If this time is yet to come, what it meets next is after that. */
  double held_until; /* One of no length does not end before this time. */
} KlCourse;

typedef struct {
  double lap, phase; /* The phase counts in the direction of play. */
} KlProgress;

/* Times that differ by less than this are one moment. */
static inline double
kl_time_slack (double time)
{
  return 1e-9 + 1e-15 * fabs (time);
}

/* The lap that a course is in, for as long as that lasts. */
typedef struct {
  double since, distance, pace, laps_length, length, first;
  gboolean is_reversed;
} KlLap;

static inline KlLap
kl_course_get_lap (const KlCourse *self)
{
  return (KlLap){ self->since,  self->distance, self->pace,       self->lap * self->length,
                  self->length, self->first,    self->is_reversed };
}

static inline double
kl_lap_find_distance (const KlLap *self, double time)
{
  return self->distance + (time > self->since ? self->pace * (time - self->since) : 0);
}

/* Returns whether @time is in the lap. */
static inline gboolean
kl_lap_find_phase (const KlLap *self, double time, double *phase)
{
  *phase = kl_lap_find_distance (self, time) - self->laps_length;
  return *phase >= 0 && *phase < self->length - self->pace * kl_time_slack (time);
}

static inline double
kl_lap_time_of (const KlLap *self, double phase)
{
  return self->first + (self->is_reversed ? self->length - phase : phase);
}

static inline KlProgress
kl_course_find_progress (const KlCourse *self, double time)
{
  const KlLap present = kl_course_get_lap (self);
  const double distance = kl_lap_find_distance (&present, time);
  double lap, phase;

  if (G_LIKELY (kl_lap_find_phase (&present, time, &phase)))
    return (KlProgress){ self->lap, phase };
  if (self->length == 0)
    return (KlProgress){ 0 };

  /* One that stands at the end of a lap stays there. */
  lap = self->pace > 0
          ? floor ((distance + MIN (self->pace * kl_time_slack (time), self->length / 4)) / self->length)
          : self->lap;
  if (self->repeat > 0 && lap >= self->repeat)
    return (KlProgress){ self->repeat - 1, self->length };

  /* A distance that has overflowed gives no phase, which counts as 0. */
  return (KlProgress){ lap, fmin (fmax (distance - lap * self->length, 0), self->length) };
}

static inline double
kl_course_time_of (const KlCourse *self, double phase)
{
  const KlLap lap = kl_course_get_lap (self);

  return kl_lap_time_of (&lap, phase);
}

static inline double
kl_course_find_clip_time (const KlCourse *self, double time)
{
  return kl_course_time_of (self, kl_course_find_progress (self, time).phase);
}

/* These four take effect at @now, and meet nothing on the way. */
void kl_course_set_range (KlCourse *self, double now, double duration, const GArray *markers,
                          const double range[2]);
void kl_course_set_speed (KlCourse *self, double now, double speed);
void kl_course_seek (KlCourse *self, double now, double clip_time);
void kl_course_set_repeat (KlCourse *self, double now, guint repeat);

/* When it next meets something, or infinity. */
double kl_course_find_due (const KlCourse *self);

/* The marker that is next, or NULL for the end of a lap. */
const KlMarker *kl_course_peek (const KlCourse *self);
gboolean kl_course_is_on_last_lap (const KlCourse *self);
gboolean kl_course_has_ended (const KlCourse *self, double time);

/* Goes past what is next. */
void kl_course_pass (KlCourse *self);

/* Goes past all that comes up to @time, but not past its end. */
void kl_course_skip (KlCourse *self, double time);
