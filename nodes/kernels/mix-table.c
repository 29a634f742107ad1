#include "kernels/kl-mix-private.h"
#include "value/kl-quat-private.h"

#include <math.h>

/* Channels whose keys all fall at different times would repeat each other's values many times over. */
#define MOST_GROWTH 16
#define SMALL_TABLE 262144

/* For a curve whose keys are @stride apart. */
static KlMixRow
find_row (const KlCurve *curve, guint n_reached, guint32 stride)
{
  const guint index = MAX (n_reached, 1) - 1;

  if (curve->is_held || n_reached == 0 || n_reached == curve->n ||
      !isnormal (curve->times[index + 1] - curve->times[index]))
    return (KlMixRow){ index * stride, index * stride, -1 };
  return (KlMixRow){ index * stride, (index + 1) * stride, -1, curve->times[index],
                     1 / (curve->times[index + 1] - curve->times[index]) };
}

static KlSpan
find_span (const KlCurve *curve, double time)
{
  const KlMixRow row = find_row (curve, kl_count_reached (curve->times, curve->n, time), 1);
  const float *from = (const float *) kl_rows_get (&curve->rows, row.from),
              *to = (const float *) kl_rows_get (&curve->rows, row.to);
  const gboolean has_noise = curve->type->space.has_rotation;
  KlSpan span = { 0 };

  if (memcmp ((gconstpointer) from, (gconstpointer) to, curve->type->size) != 0)
    span = (KlSpan){ .start = row.start, .rate = row.rate };
  for (guint i = 0; i < curve->n_singles; i++) {
    span.from[i] = has_noise && kl_is_quat_noise (from[i]) ? 0 : from[i];
    span.to[i] = has_noise && kl_is_quat_noise (to[i]) ? 0 : to[i];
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
  GArray *times, *rows, *blocks, *timings, *stills;
} Builder;

static const KlStoredKeys *
get_stored (const Builder *self, gsize lane)
{
  return &kl_mix_table_get_channel (&self->table, lane)->stored;
}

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

  KL_FOR_EACH_LANE (lane, self->table.moving) {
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
  if (n == 1)
    g_array_append_vals (self->times, &(double){ INFINITY }, 1);
}

/* Where keys share their times, one row's `to` is the next one's `from`. */
static guint32
add_block (Builder *self, const float *block)
{
  const guint length = self->n_parts * self->table.n_columns;

  if (self->blocks->len == 0 ||
      memcmp ((gconstpointer) &g_array_index (self->blocks, float, self->blocks->len - length),
              (gconstpointer) block, length * sizeof *block) != 0)
    g_array_append_vals (self->blocks, block, length);
  return self->blocks->len - length;
}

static void
add_row (Builder *self, double time)
{
  const gsize width = self->table.n_columns;
  gsize column = 0;
  float from[4 * KL_MAX_LANES] = { 0 }, to[4 * KL_MAX_LANES] = { 0 };
  double timing[2 * KL_MAX_LANES] = { 0 };
  KlMixRow row = { .timing = -1 };

  KL_FOR_EACH_LANE (lane, self->table.moving) {
    const KlSpan span = find_span (&self->curves[lane], time);
    const gsize place = column++;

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
    g_array_append_vals (self->timings, timing, 2 * self->table.n_columns);
  g_array_append_val (self->rows, row);
}

static gsize
size_of (GArray *array)
{
  return ((gsize) array->len * g_array_get_element_size (array) + KL_ROW_ALIGNMENT - 1) &
         -(gsize) KL_ROW_ALIGNMENT;
}

/* Returns whether one load can reach the @columns of all the moving lanes of each vector. */
static gboolean
find_windows (KlMixTable *table, const guint *columns, guint n_tuples)
{
  const gsize width = 4 * (gsize) n_tuples;

  for (gsize first = 0; first < KL_MAX_LANES; first += width) {
    const guint64 lanes = table->moving & (KL_LANE_BIT (width) - 1) << first;
    guint32 least = G_MAXUINT32, picked = 0;

    KL_FOR_EACH_LANE (lane, lanes)
      least = MIN (least, columns[lane]);
    KL_FOR_EACH_LANE (lane, lanes) {
      if (columns[lane] - least >= width)
        return FALSE;
      table->picks[kl_mix_place_of (lane, n_tuples)] = (gint32) (columns[lane] - least);
      picked |= 1U << (columns[lane] - least);
    }
    table->windows[first / width] = (KlMixWindow){ lanes ? least : 0, picked };
  }
  return TRUE;
}

/* Gives the sheet that has the blocks, or NULL. */
static const KlSheet *
borrow_keys (Builder *self)
{
  const gsize leader = (gsize) __builtin_ctzll (self->table.moving);
  const KlSheet *sheet = get_stored (self, leader)->sheet;
  guint columns[KL_MAX_LANES];

  KL_FOR_EACH_LANE (lane, self->table.moving) {
    if (get_stored (self, lane)->sheet != sheet || self->curves[lane].is_held != self->curves[leader].is_held)
      return NULL;
    columns[lane] = get_stored (self, lane)->column;
  }
  if (!sheet || !find_windows (&self->table, columns, self->n_tuples))
    return NULL;
  for (guint i = 0; i <= sheet->outline->n; i++) {
    const KlMixRow row = find_row (&self->curves[leader], i, sheet->stride);

    g_array_append_val (self->rows, row);
  }
  return sheet;
}

static void
copy_keys (Builder *self)
{
  g_autoptr (GPtrArray) unpacked = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_keys_unref);
  const GArray *times = self->times;
  guint columns[KL_MAX_LANES];

  KL_FOR_EACH_LANE (lane, self->table.moving) {
    KlKeys *keys = kl_stored_keys_unpack (get_stored (self, lane));

    self->curves[lane].rows = keys->rows;
    g_ptr_array_add (unpacked, keys);
    columns[lane] = self->table.n_columns++;
  }
  self->table.n_columns = kl_sheet_pad (self->table.n_columns, self->table.n_columns);
  find_windows (&self->table, columns, self->n_tuples);
  merge_times (self);
  while (self->rows->len <= times->len && size_of (self->blocks) + size_of (self->timings) <=
                                            MIN (SMALL_TABLE + MOST_GROWTH * self->size_of_keys, G_MAXINT32))
    add_row (self, self->rows->len == 0 ? -INFINITY : g_array_index (times, double, self->rows->len - 1));
  /* A vector load may run past the last block. */
  g_array_set_size (self->blocks, self->blocks->len + 4 * self->n_tuples);
  if (self->rows->len <= times->len)
    self->times->len = self->rows->len = self->blocks->len = self->timings->len = 0;
}

/* Adding zero turns -0 into 0, as mixing a value with itself does. */
static void
add_still (Builder *self, gsize lane, const KlStoredKeys *stored)
{
  const gsize place = kl_mix_place_of (lane, self->n_tuples);

  g_array_set_size (self->stills, self->n_parts * KL_MAX_LANES);
  for (guint part = 0; part < self->n_parts; part++)
    g_array_index (self->stills, float, place + KL_MAX_LANES * (gsize) part) =
      kl_sheet_get_row (stored->sheet, 0, part)[stored->column] + 0.0F;
}

static void
add_lane (Builder *self, gsize lane, const KlClipData *clip, const KlChannel *channel, KlDisplay display)
{
  self->table.indices[lane] = kl_clip_data_get_index (clip, channel);
  self->table.present |= KL_LANE_BIT (lane);
  self->n_parts = channel->stored.keys->type->n_numbers;
  kl_channel_outline_curve (channel, display, &self->curves[lane]);
  if (!kl_curve_is_plain (&self->curves[lane]))
    return;
  self->table.straight |= KL_LANE_BIT (lane);
  if (channel->stored.sheet && channel->stored.sheet->stride == 0)
    add_still (self, lane, &channel->stored);
  else
    self->table.moving |= KL_LANE_BIT (lane);
}

/* Frees @array, and gives NULL if that was empty. */
static gconstpointer
take (GArray *array, guint8 **room)
{
  g_autoptr (GArray) taken = array;
  guint8 *place = *room;

  *room += size_of (taken);
  return taken->len > 0 ? memcpy (place, taken->data, (gsize) taken->len * g_array_get_element_size (taken))
                        : NULL;
}

static KlMixTable *
finish (Builder *self, const KlSheet *sheet)
{
  _Alignas(KL_ROW_ALIGNMENT) static const float zeros[4 * KL_MAX_LANES];
  KlMixTable *table =
    g_malloc (sizeof *table + KL_ROW_ALIGNMENT + size_of (self->times) + size_of (self->rows) +
              size_of (self->blocks) + size_of (self->timings) + size_of (self->stills));
  guint8 *room = (guint8 *) (table + 1) + (-(guintptr) (table + 1) & (KL_ROW_ALIGNMENT - 1));
  const guint n = sheet ? sheet->outline->n : self->times->len;
  const double *times = take (self->times, &room);
  const float *blocks = take (self->blocks, &room);

  *table = self->table;
  table->n_times = n;
  table->times = sheet ? sheet->outline->times : times;
  table->rows = take (self->rows, &room);
  table->timings = take (self->timings, &room);
  table->stills = take (self->stills, &room);
  table->stills = table->stills ? table->stills : zeros;
  if (n > 0) {
    table->first_time = table->times[0];
    table->density = (n - 1) / (table->times[n - 1] - table->times[0]);
    table->last_segment = n - 2;
  }
  for (guint part = 0; (sheet || blocks) && part < self->n_parts; part++) {
    table->parts[part] = sheet ? kl_sheet_get_row (sheet, 0, part) : blocks + (gsize) part * table->n_columns;
    table->masks[part] = sheet && !sheet->changes[part] ? 0 : G_MAXUINT32;
  }
  return table;
}

KlMixTable *
kl_mix_table_new (const KlLineup *lineup, const KlClipData *clip, KlDisplay display, gsize capacity,
                  guint n_tuples)
{
  Builder self = { .table.channels = clip->channels,
                   .n_tuples = n_tuples,
                   .times = g_array_new (FALSE, FALSE, sizeof (double)),
                   .rows = g_array_new (FALSE, FALSE, sizeof (KlMixRow)),
                   .blocks = g_array_new (FALSE, TRUE, sizeof (float)),
                   .timings = g_array_new (FALSE, FALSE, sizeof (double)),
                   .stills = g_array_new (FALSE, TRUE, sizeof (float)) };
  const KlSheet *sheet = NULL;

  memset (self.table.picks, -1, sizeof self.table.picks);
  for (gsize lane = 0; lane < capacity; lane++) {
    const KlChannel *channel = kl_clip_data_find (clip, lineup->targets[lane]);

    if (channel)
      add_lane (&self, lane, clip, channel, display);
  }
  if (self.table.moving && !(sheet = borrow_keys (&self)))
    copy_keys (&self);
  return finish (&self, sheet);
}

const KlMixRow *
kl_mix_table_search (const KlMixTable *self, double time, int guess)
{
  return &self->rows[kl_times_locate (self->times, self->n_times, time, guess) + 1];
}
