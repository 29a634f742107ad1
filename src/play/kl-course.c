#include "play/kl-course-private.h"

static const KlMarker *
get_mark (const KlCourse *self, guint index)
{
  return &self->marks[self->is_reversed ? self->n_marks - 1 - index : index];
}

static double
phase_of (const KlCourse *self, double clip_time)
{
  const double within = CLAMP (clip_time - self->first, 0, self->length);

  return self->is_reversed ? self->length - within : within;
}

static void
aim_past (KlCourse *self, KlProgress progress)
{
  self->lap = progress.lap;
  for (self->mark = 0; self->mark < self->n_marks && phase_of (self, get_mark (self, self->mark)->time) <=
                                                       progress.phase + kl_time_slack (progress.phase);)
    self->mark++;
}

static void
put (KlCourse *self, double now, double lap, double clip_time)
{
  const KlProgress progress = { lap, phase_of (self, clip_time) };

  self->since = self->skipped_to = now;
  self->distance = lap * self->length + progress.phase;
  aim_past (self, progress);
}

static gboolean
is_at_start (const KlCourse *self, double now)
{
  return self->distance == 0 && self->mark == 0 && self->lap == 0 && (now <= self->since || self->pace == 0);
}

/* What it has skipped beyond @now may come at other times after a change. */
static void
come_back (KlCourse *self, double now)
{
  if (self->skipped_to > now)
    kl_course_skip (self, now);
}

void
kl_course_set_repeat (KlCourse *self, double now, guint repeat)
{
  const double n_extra = kl_course_find_progress (self, now).lap - (repeat - 1.0);

  come_back (self, now);
  if (repeat > 0 && n_extra > 0) {
    self->distance -= n_extra * self->length;
    self->lap = fmax (self->lap - n_extra, 0);
  }
  self->repeat = repeat;
}

void
kl_course_seek (KlCourse *self, double now, double clip_time)
{
  put (self, now, kl_course_find_progress (self, now).lap, clip_time);
}

/* Its progress, but in the lap that it has yet to leave if that ends just @now. */
static KlProgress
find_unheard_progress (const KlCourse *self, double now)
{
  const KlProgress progress = kl_course_find_progress (self, now);

  return progress.lap == self->lap + 1 && progress.phase <= self->pace * kl_time_slack (now) &&
             self->skipped_to <= now
           ? (KlProgress){ self->lap, self->length }
           : progress;
}

static gboolean
is_marked (const KlCourse *self, guint index, double phase)
{
  return index < self->n_marks &&
         fabs (phase_of (self, get_mark (self, index)->time) - phase) <= kl_time_slack (phase);
}

/* A handler may call this, so what else is due just @now stays due. */
void
kl_course_set_range (KlCourse *self, double now, double duration, const GArray *markers,
                     const double range[2])
{
  const KlProgress progress = find_unheard_progress (self, now);
  const double clip_time = kl_course_time_of (self, progress.phase);
  const gboolean has_started = !is_at_start (self, now);
  const KlMarker *marker = markers ? (const KlMarker *) markers->data : NULL,
                 *end = marker ? marker + markers->len : NULL;
  const double last = CLAMP (range[1], 0, duration), first = CLAMP (range[0], 0, last);
  const gboolean moves = first != self->first || last - first != self->length;
  guint n_due = 0;

  while (progress.lap == self->lap && is_marked (self, self->mark + n_due, progress.phase))
    n_due++;
  self->first = first;
  self->length = last - first;
  while (marker != end && marker->time < self->first - kl_time_slack (self->first))
    marker++;
  self->marks = marker;
  for (self->n_marks = 0; marker != end && marker->time <= last + kl_time_slack (last); marker++)
    self->n_marks++;
  if (!has_started)
    return;
  if (moves)
    put (self, now, progress.lap, clip_time);
  else
    aim_past (self, progress);
  self->skipped_to = now;
  for (; n_due > 0 && self->mark > 0 && is_marked (self, self->mark - 1, phase_of (self, clip_time)); n_due--)
    self->mark--;
}

void
kl_course_set_speed (KlCourse *self, double now, double speed)
{
  const gboolean is_reversed = speed == 0 ? self->is_reversed : speed < 0;
  const KlProgress progress = kl_course_find_progress (self, now);
  const double clip_time = kl_course_time_of (self, progress.phase);
  const gboolean turns = is_reversed != self->is_reversed && !is_at_start (self, now);

  if (fabs (speed) == self->pace && is_reversed == self->is_reversed)
    return;
  come_back (self, now);
  self->is_reversed = is_reversed;
  self->pace = fabs (speed);
  self->since = now;
  self->distance = progress.lap * self->length + progress.phase;
  if (turns)
    put (self, now, progress.lap, clip_time);
}

const KlMarker *
kl_course_peek (const KlCourse *self)
{
  return self->mark < self->n_marks ? get_mark (self, self->mark) : NULL;
}

gboolean
kl_course_is_on_last_lap (const KlCourse *self)
{
  return self->repeat > 0 && (self->lap + 1 >= self->repeat || self->length == 0);
}

gboolean
kl_course_has_ended (const KlCourse *self, double time)
{
  const KlProgress progress = kl_course_find_progress (self, time);

  return self->repeat > 0 && progress.lap + 1 >= self->repeat && progress.phase >= self->length;
}

double
kl_course_find_due (const KlCourse *self)
{
  const KlMarker *marker = kl_course_peek (self);
  const double distance = self->lap * self->length + (marker ? phase_of (self, marker->time) : self->length);

  if (self->pace == 0 || (!marker && self->length == 0 && self->repeat == 0))
    return INFINITY;
  if (!marker && self->length == 0)
    return fmax (self->since, self->held_until);
  return self->since + fmax (distance - self->distance, 0) / self->pace;
}

void
kl_course_pass (KlCourse *self)
{
  if (self->mark++ < self->n_marks)
    return;
  self->mark = 0;
  self->lap++;
}

void
kl_course_skip (KlCourse *self, double time)
{
  aim_past (self, kl_course_find_progress (self, time));
  self->skipped_to = time;
}
