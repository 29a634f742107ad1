#include "kernels/kl-mix-private.h"
#include "value/kl-quat-private.h"

#include <math.h>

/* Channels whose keys all fall at different times would repeat each other's values many times over. */
#define MOST_GROWTH 16
#define SMALL_TABLE 262144

/* Cache lines for the blocks. */
#define ALIGNMENT 64

static gboolean
is_straight (const KlCurve *curve)
{
  return curve->n_singles >= 2 && curve->n_singles <= 4 && (curve->is_straight || curve->is_held) &&
         !curve->acting && curve->beyond[0] == KL_BEYOND_HOLD && curve->beyond[1] == KL_BEYOND_HOLD;
}

static void
find_tangent (const float *from, const float *to, float *tangent)
{
  double a[4], b[4], cosine, sine;

  kl_widen (from, 4, a);
  kl_widen (to, 4, b);
  cosine = kl_dot (a, b, 4) / kl_dot (a, a, 4);
  kl_add_scaled (a, -cosine, 4, b);
  sine = kl_length (b, 4);
  kl_scale (b, sine > 0 ? copysign (atan2 (sine, fabs (cosine)) / sine, cosine) : 0, 4, b);
  kl_narrow (b, 4, tangent);
}

static KlSpan
find_span (const KlCurve *curve, double time)
{
  const guint n_reached = kl_count_reached (curve->times, curve->n, time), index = MAX (n_reached, 1) - 1;
  const float *from = (const float *) kl_rows_get (&curve->rows, index),
              *to = (const float *) kl_rows_get (&curve->rows, index + 1);
  const gboolean is_still = curve->is_held || n_reached == 0 || n_reached == curve->n ||
                            !isnormal (curve->times[index + 1] - curve->times[index]) ||
                            memcmp ((gconstpointer) from, (gconstpointer) to, curve->type->size) == 0;
  KlSpan span = { .start = is_still ? 0 : curve->times[index],
                  .rate = is_still ? 0 : 1 / (curve->times[index + 1] - curve->times[index]) };

  memcpy (span.from, from, curve->type->size);
  if (!curve->type->space.has_rotation)
    memcpy (span.to, is_still ? from : to, curve->type->size);
  else if (!is_still)
    find_tangent (from, to, span.to);
  for (guint i = 0; curve->type->space.has_rotation && i < 4; i++) {
    span.from[i] = fabsf (span.from[i]) < KL_LEAST_QUAT_PART ? 0 : span.from[i];
    span.to[i] = fabsf (span.to[i]) < KL_LEAST_QUAT_PART ? 0 : span.to[i];
  }
  return span;
}

KlSpan
kl_channel_find_span (const KlChannel *self, KlDisplay display, double time)
{
  KlCurve curve;

  kl_channel_init_curve (self, display, &curve);
  return find_span (&curve, time + KL_CLIP_SLACK);
}

typedef struct {
  KlMixTable table;
  KlCurve curves[KL_MAX_LANES];
  guint n_parts, n_tuples;
  gsize size_of_keys;
  GArray *times, *rows, *blocks, *timings;
} Builder;

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
merge_times (Builder *self)
{
  const KlCurve *last = NULL;
  double *times;
  guint n = 0;

  KL_FOR_EACH_LANE (lane, self->table.straight) {
    const KlCurve *curve = &self->curves[lane];

    if (!last || last->n != curve->n ||
        memcmp ((gconstpointer) last->times, (gconstpointer) curve->times, curve->n * sizeof (double)) != 0)
      g_array_append_vals (self->times, curve->times, curve->n);
    self->size_of_keys += curve->n * (sizeof (double) + curve->type->size);
    last = curve;
  }
  g_array_sort (self->times, compare_times);
  times = (double *) self->times->data;
  for (guint i = 0; i < self->times->len; i++)
    if (n == 0 || times[i] != times[n - 1])
      times[n++] = times[i];
  g_array_set_size (self->times, n);
}

/* Where keys share their times, one row's `to` is the next one's `from`. */
static guint32
add_block (Builder *self, const float *block)
{
  const guint length = self->n_parts * self->table.width;

  if (self->blocks->len == 0 ||
      memcmp ((gconstpointer) &g_array_index (self->blocks, float, self->blocks->len - length),
              (gconstpointer) block, length * sizeof *block) != 0)
    g_array_append_vals (self->blocks, block, length);
  return self->blocks->len - length;
}

static void
add_row (Builder *self, double time)
{
  const gsize width = self->table.width;
  float from[4 * KL_MAX_LANES] = { 0 }, to[4 * KL_MAX_LANES] = { 0 };
  double timing[2 * KL_MAX_LANES] = { 0 };
  KlMixRow row = { .timing = -1 };

  KL_FOR_EACH_LANE (lane, self->table.straight) {
    const KlSpan span = find_span (&self->curves[lane], time);
    const gsize place = kl_mix_place_of (lane, self->n_tuples);

    for (gsize part = 0; part < self->n_parts; part++) {
      from[part * width + place] = span.from[part];
      to[part * width + place] = span.to[part];
    }
    if (span.rate == 0)
      continue;
    if (row.rate != 0 && (row.start != span.start || row.rate != span.rate))
      row.timing = (gint32) self->timings->len;
    timing[place] = row.start = span.start;
    timing[width + place] = row.rate = span.rate;
  }
  row.from = add_block (self, from);
  row.to = add_block (self, to);
  if (row.timing >= 0)
    g_array_append_vals (self->timings, timing, 2 * self->table.width);
  g_array_append_val (self->rows, row);
}

static gsize
size_of (GArray *array)
{
  return ((gsize) array->len * g_array_get_element_size (array) + ALIGNMENT - 1) & -(gsize) ALIGNMENT;
}

static gconstpointer
take (GArray *array, guint8 **room)
{
  guint8 *place = *room;

  if (array->len > 0)
    memcpy (place, array->data, (gsize) array->len * g_array_get_element_size (array));
  *room += size_of (array);
  return place;
}

static KlMixTable *
finish (Builder *self)
{
  KlMixTable *table = g_malloc (sizeof *table + ALIGNMENT + size_of (self->times) + size_of (self->rows) +
                                size_of (self->blocks) + size_of (self->timings));
  guint8 *room = (guint8 *) (table + 1) + (-(guintptr) (table + 1) & (ALIGNMENT - 1));
  const guint n = self->times->len;

  *table = self->table;
  table->n_times = n;
  table->times = take (self->times, &room);
  table->rows = take (self->rows, &room);
  table->blocks = take (self->blocks, &room);
  table->timings = take (self->timings, &room);
  table->density = n > 1 ? (n - 1) / (table->times[n - 1] - table->times[0]) : 0;
  return table;
}

KlMixTable *
kl_mix_table_new (const KlLineup *lineup, const KlClipData *clip, KlDisplay display, gsize capacity,
                  guint n_tuples)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double)),
                     rows = g_array_new (FALSE, FALSE, sizeof (KlMixRow)),
                     blocks = g_array_new (FALSE, FALSE, sizeof (float)),
                     timings = g_array_new (FALSE, FALSE, sizeof (double));
  Builder self = { .table.width = (guint) MAX (capacity, 4 * (gsize) n_tuples),
                   .n_tuples = n_tuples,
                   .times = times,
                   .rows = rows,
                   .blocks = blocks,
                   .timings = timings };
  KlMixTable *table;

  for (gsize lane = 0; lane < capacity; lane++) {
    const KlChannel *channel = self.table.channels[lane] = kl_clip_data_find (clip, lineup->targets[lane]);

    if (!channel)
      continue;
    kl_channel_init_curve (channel, display, &self.curves[lane]);
    self.table.present |= KL_LANE_BIT (lane);
    self.table.straight |= (guint64) is_straight (&self.curves[lane]) << lane;
    self.n_parts = channel->keys->type->n_numbers;
  }
  merge_times (&self);
  while (self.table.straight && rows->len <= times->len &&
         size_of (blocks) + size_of (timings) <=
           MIN (SMALL_TABLE + MOST_GROWTH * self.size_of_keys, G_MAXINT32))
    add_row (&self, rows->len == 0 ? -INFINITY : g_array_index (times, double, rows->len - 1));
  if (rows->len > times->len)
    return finish (&self);
  table = g_memdup2 (&self.table, sizeof *table);
  return table;
}
