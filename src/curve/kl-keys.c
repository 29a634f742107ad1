/* Storing keys. */
#include "curve/kl-keys-private.h"

/* Keys that an exchange keeps, and that stay next to each other. */
typedef struct {
  guint from, to, count;
} Run;

/* Where a KlKey has each part but the slopes. */
static const struct {
  gsize offset, size;
} parts[KL_ROW_SLOPES] = {
  [KL_ROW_STYLE] = { offsetof (KlKey, style), sizeof (KlKeyStyle) },
  [KL_ROW_WEIGHTS] = { offsetof (KlKey, weights), sizeof (double[2]) },
  [KL_ROW_TCB] = { offsetof (KlKey, tcb), sizeof (double[3]) },
  [KL_ROW_FRACTIONS] = { offsetof (KlKey, fractions), sizeof (double[2]) },
  [KL_ROW_PIVOT] = { offsetof (KlKey, pivot), sizeof (float[3]) },
};

static const KlKey plain_key = KL_KEY_INIT;

static gsize
part_size (const KlKeys *self, KlRowPart part)
{
  return part == KL_ROW_SLOPES ? 2 * kl_slope_type_of (self->type)->size : parts[part].size;
}

static gboolean
has_part (const KlKey *key, KlRowPart part)
{
  if (part == KL_ROW_SLOPES)
    return key->slopes[0].type || key->slopes[1].type;
  return memcmp ((const guint8 *) key + parts[part].offset, (const guint8 *) &plain_key + parts[part].offset,
                 parts[part].size) != 0 ||
         (part == KL_ROW_TCB && key->style.has_tcb) || (part == KL_ROW_FRACTIONS && key->style.between);
}

static guint8 *
slope_in_row (const KlKeys *self, guint8 *row, guint side)
{
  return row + self->rows.offsets[KL_ROW_SLOPES] + side * kl_slope_type_of (self->type)->size;
}

static gboolean
holds_pointers (const KlKeys *self)
{
  return self->type->unref || kl_slope_type_of (self->type)->unref;
}

static void
clear_row (KlKeys *self, guint index)
{
  guint8 *row = kl_rows_get (&self->rows, index);

  kl_data_clear (self->type, row);
  for (guint side = 0; side < 2 && self->rows.offsets[KL_ROW_SLOPES]; side++)
    kl_data_clear (kl_slope_type_of (self->type), slope_in_row (self, row, side));
}

static void
write_key (KlKeys *self, guint index, const KlKey *key)
{
  guint8 *row = memset (kl_rows_get (&self->rows, index), 0, self->rows.stride);

  self->times[index] = key->at;
  kl_data_store (self->type, row, key->value.data);
  for (guint part = 0; part < KL_ROW_SLOPES; part++)
    if (self->rows.offsets[part])
      memcpy (row + self->rows.offsets[part], (const guint8 *) key + parts[part].offset, parts[part].size);
  for (guint side = 0; side < 2; side++)
    if (key->slopes[side].type)
      kl_data_store (key->slopes[side].type, slope_in_row (self, row, side), key->slopes[side].data);
}

void
kl_keys_get (const KlKeys *self, guint index, KlKey *key)
{
  guint8 *row = kl_rows_get (&self->rows, index);

  *key = plain_key;
  key->at = self->times[index];
  kl_value_init (&key->value, self->type, row);
  for (guint part = 0; part < KL_ROW_SLOPES; part++)
    if (self->rows.offsets[part])
      memcpy ((guint8 *) key + parts[part].offset, row + self->rows.offsets[part], parts[part].size);
  for (guint side = 0; side < 2; side++)
    if (key->style.handles[side] == KL_HANDLE_SLOPE)
      kl_value_init (&key->slopes[side], kl_slope_type_of (self->type), slope_in_row (self, row, side));
}

KlKeys *
kl_keys_new (const KlValueType *type)
{
  KlKeys *self = g_new0 (KlKeys, 1);

  g_atomic_ref_count_init (&self->ref_count);
  self->type = type;
  self->rows.stride = (guint16) type->size;
  return self;
}

KlKeys *
kl_keys_ref (KlKeys *self)
{
  g_atomic_ref_count_inc (&self->ref_count);
  return self;
}

void
kl_keys_unref (KlKeys *self)
{
  if (!g_atomic_ref_count_dec (&self->ref_count))
    return;
  for (guint i = 0; i < self->n && holds_pointers (self); i++)
    clear_row (self, i);
  g_free (self->times);
  g_free (self->rows.data);
  g_free (self->ids);
  g_free (self);
}

static gsize
size_of_rows (const KlKeys *self)
{
  return (gsize) self->capacity * self->rows.stride + KL_ROW_PADDING;
}

KlKeys *
kl_keys_new_outline (const KlKeys *self)
{
  KlKeys *outline = kl_keys_new (self->type);

  outline->times = g_memdup2 (self->times, self->n * sizeof *self->times);
  outline->ids = g_memdup2 (self->ids, self->n * sizeof *self->ids);
  outline->n = outline->capacity = self->n;
  outline->last_id = self->last_id;
  return outline;
}

void
kl_keys_add_rows (KlKeys *self)
{
  self->rows.data = g_malloc0 (size_of_rows (self));
  self->revision++;
}

void
kl_keys_make_writable (KlKeys **self)
{
  KlKeys *shared = *self, *copy;

  if (g_atomic_ref_count_compare (&shared->ref_count, 1))
    return;
  copy = kl_keys_new (shared->type);
  memcpy (copy, shared, offsetof (KlKeys, ref_count));
  copy->times = g_memdup2 (shared->times, shared->capacity * sizeof *shared->times);
  copy->ids = g_memdup2 (shared->ids, shared->capacity * sizeof *shared->ids);
  copy->rows.data = g_memdup2 (shared->rows.data, size_of_rows (shared));
  for (guint i = 0; i < copy->n && holds_pointers (copy); i++) {
    g_auto (KlKey) key = KL_KEY_INIT;

    kl_keys_get (shared, i, &key);
    write_key (copy, i, &key);
  }
  kl_keys_unref (shared);
  *self = copy;
}

static void
reserve (KlKeys *self, guint n)
{
  if (n <= self->capacity)
    return;
  self->capacity = MAX (n, self->capacity + self->capacity / 4 + 2);
  self->times = g_renew (double, self->times, self->capacity);
  self->rows.data = g_realloc (self->rows.data, size_of_rows (self));
  if (self->ids)
    self->ids = g_renew (guint, self->ids, self->capacity);
}

/* Lays every row out again with room for the part @added. */
static void
add_part (KlKeys *self, KlRowPart added)
{
  KlRows old = self->rows;
  gsize stride = (self->type->size + 7) & ~(gsize) 7;

  for (guint part = 0; part < KL_N_ROW_PARTS; part++)
    if (part == added || old.offsets[part]) {
      self->rows.offsets[part] = (guint8) stride;
      stride += (part_size (self, part) + 7) & ~(gsize) 7;
    }
  self->rows.stride = (guint16) stride;
  self->rows.data = g_malloc0 (size_of_rows (self));

  for (guint i = 0; i < self->n; i++) {
    guint8 *row = kl_rows_get (&self->rows, i);

    memcpy (row, kl_rows_get (&old, i), self->type->size);
    for (guint part = 0; part < KL_N_ROW_PARTS; part++)
      if (old.offsets[part])
        memcpy (row + self->rows.offsets[part], kl_rows_get (&old, i) + old.offsets[part],
                part_size (self, part));
    if (added == KL_ROW_WEIGHTS)
      memcpy (row + self->rows.offsets[added], plain_key.weights, sizeof plain_key.weights);
  }
  g_free (old.data);
}

static void
spell_out_ids (KlKeys *self)
{
  if (self->ids)
    return;
  self->ids = g_new (guint, self->capacity);
  for (guint i = 0; i < self->n; i++)
    self->ids[i] = i + 1;
}

static void
make_room (KlKeys *self, const KlPlacedKey *key)
{
  for (guint part = 0; part < KL_N_ROW_PARTS; part++)
    if (!self->rows.offsets[part] && has_part (&key->key, part))
      add_part (self, part);
  if (key->id != key->index + 1)
    spell_out_ids (self);
}

/* Adds @sign times what one key gives to the counts. */
static void
tally (KlKeys *self, guint index, int sign)
{
  const KlKeyStyle *style = kl_keys_get_style (self, index);
  const gboolean reaches_far = style->is_snapped || style->is_relative;

  self->n_disordered += sign * (index > 0 && self->times[index] < self->times[index - 1]);
  self->n_styled += sign * (memcmp (style, &plain_key.style, sizeof *style) != 0);
  self->n_special += sign * (style->is_inactive || style->between || reaches_far);
  self->n_far_reaching += sign * reaches_far;
}

static guint
find_runs (guint n, const guint *places, guint n_places, const KlPlacedKey *given, guint n_given, Run *runs)
{
  guint n_runs = 0;

  for (guint from = 0, to = 0, taken = 0, put = 0; from < n;) {
    const guint count =
      MIN ((taken < n_places ? places[taken] : n) - from, put < n_given ? given[put].index - to : n);

    if (count > 0) {
      runs[n_runs++] = (Run){ from, to, count };
      from += count;
      to += count;
    } else if (taken < n_places && places[taken] == from) {
      taken++;
      from++;
    } else {
      put++;
      to++;
    }
  }
  return n_runs;
}

static void
move (KlKeys *self, Run run)
{
  spell_out_ids (self);
  memmove (self->ids + run.to, self->ids + run.from, run.count * sizeof *self->ids);
  memmove (self->times + run.to, self->times + run.from, run.count * sizeof *self->times);
  memmove (kl_rows_get (&self->rows, run.to), kl_rows_get (&self->rows, run.from),
           (gsize) run.count * self->rows.stride);
}

/* A breakdown's time is kept up to date, so that the list stays in order of time. */
static void
retime_breakdowns (KlKeys *self)
{
  kl_keys_time_breakdowns (self, self->times);
  self->n_disordered = 0;
  for (guint i = 1; i < self->n; i++)
    self->n_disordered += self->times[i] < self->times[i - 1];
}

void
kl_keys_exchange (KlKeys *self, const guint *places, guint n_places, const KlPlacedKey *given, guint n_given)
{
  g_autofree Run *runs = g_new (Run, (gsize) n_places + n_given + 1);
  const guint n_runs = find_runs (self->n, places, n_places, given, n_given, runs);

  reserve (self, MAX (self->n - n_places + n_given, 1));
  for (guint i = 0; i < n_given; i++)
    make_room (self, &given[i]);
  for (guint i = 0; i < n_runs; i++)
    tally (self, runs[i].from, -1);
  for (guint i = 0; i < n_places; i++) {
    tally (self, places[i], -1);
    clear_row (self, places[i]);
  }

  /* In this order, no run lands on one that has yet to move. */
  for (guint i = 0; i < n_runs; i++)
    if (runs[i].to < runs[i].from)
      move (self, runs[i]);
  for (guint i = n_runs; i-- > 0;)
    if (runs[i].to > runs[i].from)
      move (self, runs[i]);
  self->n += n_given - n_places;
  memset (kl_rows_get (&self->rows, self->n), 0, KL_ROW_PADDING);

  for (guint i = 0; i < n_given; i++) {
    write_key (self, given[i].index, &given[i].key);
    tally (self, given[i].index, 1);
    if (self->ids)
      self->ids[given[i].index] = given[i].id;
    self->last_id = MAX (self->last_id, given[i].id);
  }
  for (guint i = 0; i < n_runs; i++)
    tally (self, runs[i].to, 1);
  if (self->rows.offsets[KL_ROW_FRACTIONS] && self->n_special > 0)
    retime_breakdowns (self);
  self->revision++;
}
