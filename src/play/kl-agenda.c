/* A binary heap of a player's voices, by what happens to each next. A GSequence costs ten times as much. */
#include "play/kl-player-private.h"

/* Of things that happen at one moment, those of the oldest voice come first. */
static inline gboolean
comes_before (KlAppointment a, KlAppointment b)
{
  return G_LIKELY (fabs (a.due - b.due) > kl_time_slack (a.due)) ? a.due < b.due
                                                                 : a.voice->started < b.voice->started;
}

static inline void
put (KlAppointment *heap, guint place, KlAppointment entry)
{
  heap[place] = entry;
  entry.voice->place = place;
}

/* Places count from 1. */
static void
settle (GArray *agenda, guint place, KlAppointment entry)
{
  KlAppointment *heap = (KlAppointment *) agenda->data;
  const guint end = agenda->len;

  for (; place > 1 && comes_before (entry, heap[place / 2]); place /= 2)
    put (heap, place, heap[place / 2]);
  for (guint child; (child = 2 * place) < end; place = child) {
    child += child + 1 < end && comes_before (heap[child + 1], heap[child]);
    if (!comes_before (heap[child], entry))
      break;
    put (heap, place, heap[child]);
  }
  put (heap, place, entry);
}

/* Among thousands of voices, those that are due have long left the cache. The second is one of two. */
void
kl_agenda_prefetch (const GArray *self)
{
  const KlAppointment *heap = (const KlAppointment *) self->data;

  for (guint place = 2; place < MIN (self->len, 4); place++)
    for (gsize at = 0; at < offsetof (KlVoice, faded_by); at += KL_CACHE_LINE)
      __builtin_prefetch ((const guint8 *) heap[place].voice + at);
  __builtin_prefetch (heap[1].voice->playback);
}

void
kl_agenda_set (GArray *self, KlVoice *voice, double due)
{
  const guint place = voice->place;

  if (due < INFINITY) {
    if (!place)
      g_array_set_size (self, MAX (self->len, 1) + 1);
    settle (self, place ? place : self->len - 1, (KlAppointment){ due, voice });
  } else if (place) {
    const KlAppointment last = g_array_index (self, KlAppointment, self->len - 1);

    g_array_set_size (self, self->len - 1);
    if (last.voice != voice)
      settle (self, place, last);
    voice->place = 0;
  }
}
