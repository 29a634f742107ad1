/* Samples one clip for the lanes of a batch, a vector of them at a time. */
#pragma once

#include "kernels/kl-kernels-private.h"
#include "kernels/kl-mix-private.h"
#include "kernels/kl-wide-mixing-private.h"

#define KL_WIDE_AT(row, first) (*(const KlWideFloat *) ((row) + (first)))

/* A vector load may start at any column. */
#define KL_ROW_ROOM (KL_MAX_LANES + KL_WIDE_FLOATS)

/* A clip at one time. */
typedef struct {
  KlWideTuples values[KL_MAX_LANES / KL_WIDE_FLOATS];
  KlWideFloat weights[KL_MAX_LANES / KL_WIDE_FLOATS];

  /* If any lane moves: each column's two keys, and how far it has come from one to the other. */
  gboolean moves;
  const float *from[4], *to[4];
  float common_progress; /* negative if they differ */
  float progress[KL_ROW_ROOM];
  float spans[2][4][KL_ROW_ROOM]; /* the keys, for a table that has no blocks */
} KlReading;

KL_INLINE float
kl_find_progress (double time, double start, double rate)
{
  return (float) (MAX (time - start, 0) * rate);
}

static G_GNUC_NO_INLINE void
kl_reading_copy_spans (KlReading *self, const KlMixTable *table, KlDisplay display, double time,
                       guint64 lanes)
{
  *self = (KlReading){ .common_progress = -1 };
  KL_FOR_EACH_PART (k, 4) {
    self->from[k] = self->spans[0][k];
    self->to[k] = self->spans[1][k];
  }
  KL_FOR_EACH_LANE (lane, lanes & table->moving) {
    const int column = __builtin_popcountll (table->moving & (KL_LANE_BIT (lane) - 1));
    const KlSpan span = kl_channel_find_span (kl_mix_table_get_channel (table, lane), display, time);

    KL_FOR_EACH_PART (k, 4) {
      self->spans[0][k][column] = span.from[k];
      self->spans[1][k][column] = span.to[k];
    }
    self->progress[column] = kl_find_progress (time, span.start, span.rate);
  }
}

static G_GNUC_NO_INLINE void
kl_reading_time_columns (KlReading *self, const double *timings, gsize n_columns, double time)
{
  self->common_progress = -1;
  memset (self->progress + n_columns, 0, sizeof (KlWideFloat));
  for (gsize i = 0; i < n_columns; i++)
    self->progress[i] = kl_find_progress (time, timings[i], timings[n_columns + i]);
}

KL_INLINE void
kl_reading_find_blocks (KlReading *self, const KlMixTable *table, double time, guint n)
{
  const double guess = (time - table->first_time) * table->density, reached = time + KL_CLIP_SLACK;
  const double at_least = guess > 0 ? guess : 0;
  const gssize segment = (gssize) (at_least < table->last_segment ? at_least : table->last_segment);
  const KlMixRow row = *(G_LIKELY (table->times[segment] <= reached && reached < table->times[segment + 1])
                           ? &table->rows[segment + 1]
                           : kl_mix_table_search (table, reached, (int) segment));

  self->common_progress = kl_find_progress (time, row.start, row.rate);
  KL_FOR_EACH_PART (k, n) {
    self->from[k] = table->parts[k] + (row.from & table->masks[k]);
    self->to[k] = table->parts[k] + (row.to & table->masks[k]);
  }
  if (G_UNLIKELY (row.timing >= 0))
    kl_reading_time_columns (self, table->timings + row.timing, table->n_columns, time);
}

KL_INLINE void
kl_reading_find_keys (KlReading *self, const KlMixTable *table, KlDisplay display, double time, guint64 lanes,
                      guint n)
{
  const gboolean moves = (table->moving & lanes) != 0;

  if (G_LIKELY (moves && table->parts[0]))
    kl_reading_find_blocks (self, table, time, n);
  else if (moves)
    kl_reading_copy_spans (self, table, display, time, lanes);
  self->moves = moves;
}

/* Unless it @is_general, it takes the common progress, and returns the first lanes of the vectors that it has got
 * wrong, for their rotations are too far apart. That keeps all that is rare out of the usual loop. */
KL_INLINE guint64
kl_reading_interpolate (KlReading *restrict self, const KlMixTable *restrict table, guint64 lanes, guint n,
                        gboolean is_rotation, gboolean is_general)
{
  const KlWideFloat common_progress = kl_wide_fill (self->common_progress);
  guint64 far = 0;

  KL_FOR_VECTORS_OVER (first, lanes, KL_WIDE_FLOATS) {
    const KlMixWindow window = table->windows[first / KL_WIDE_FLOATS];
    const KlWideInt picks = *(const KlWideInt *) (table->picks + first);
    const KlWideFloat gone =
      is_general && self->common_progress < 0 ? KL_WIDE_AT (self->progress, window.column) : common_progress;
    KlWideTuples from = { 0 }, to = { 0 }, value;
    KlWideFloat square = { 0 };

    KL_FOR_EACH_PART (k, n) {
      from.part[k] = KL_WIDE_AT (self->from[k], window.column);
      to.part[k] = KL_WIDE_AT (self->to[k], window.column);
    }
    value =
      is_rotation ? kl_wide_slerp_near (from, to, gone, &square) : kl_wide_mix (from, to, gone, n, FALSE);
    if (is_rotation && G_UNLIKELY (kl_wide_exceeds (square, KL_NEAR_CHORD, window.picked))) {
      if (is_general)
        value =
          kl_wide_choose_tuples (square > KL_NEAR_CHORD, kl_wide_mix (from, to, gone, 4, TRUE), value, 4);
      else
        far |= KL_LANE_BIT (first);
    }
    KL_FOR_EACH_PART (k, n)
      self->values[first / KL_WIDE_FLOATS].part[k] =
        kl_wide_permute (value.part[k], picks, KL_WIDE_AT (table->stills, k * KL_MAX_LANES + first));
  }
  return far;
}

static G_GNUC_NO_INLINE void
kl_reading_interpolate_any (KlReading *self, const KlMixTable *table, guint64 lanes, guint n,
                            gboolean is_rotation)
{
  if (is_rotation)
    kl_reading_interpolate (self, table, lanes, 4, TRUE, TRUE);
  else
    kl_reading_interpolate (self, table, lanes, n, FALSE, TRUE);
}

static G_GNUC_NO_INLINE void
kl_reading_sample_singly (KlReading *self, const KlMixing *mixing, const KlMixSource *source, double time,
                          guint64 lanes)
{
  KL_FOR_EACH_LANE (lane, lanes) {
    const gsize place = kl_mix_place_of (lane, KL_WIDE_TUPLES);
    float value[4] = { 0 };

    kl_mixing_sample (mixing, source, lane, time, value);
    KL_FOR_EACH_PART (k, 4)
      self->values[place / KL_WIDE_FLOATS].part[k][place % KL_WIDE_FLOATS] = value[k];
  }
}

/* Once the keys have been found, this fills the vectors that have any of @lanes. Lanes that the clip lacks get zeros. */
KL_INLINE void
kl_reading_sample (KlReading *self, const KlMixing *mixing, const KlMixSource *source, double time,
                   guint64 lanes, guint n, gboolean is_rotation)
{
  const KlMixTable *table = source->table;
  guint64 singles = lanes & table->present & ~table->straight, left = lanes;

  if (!self->moves)
    KL_FOR_VECTORS_OVER (first, lanes, KL_WIDE_FLOATS)
      KL_FOR_EACH_PART (k, n)
        self->values[first / KL_WIDE_FLOATS].part[k] = KL_WIDE_AT (table->stills, k * KL_MAX_LANES + first);
  else if (G_UNLIKELY (self->common_progress < 0 ||
                       (left = kl_reading_interpolate (self, table, lanes, n, is_rotation, FALSE))))
    kl_reading_interpolate_any (self, table, left, n, is_rotation);
  if (G_UNLIKELY (source->playing->pins || mixing->mix->n_displays))
    singles |= kl_mixing_find_exceptions (mixing, source, lanes);
  if (G_UNLIKELY (singles))
    kl_reading_sample_singly (self, mixing, source, time, singles);
}
