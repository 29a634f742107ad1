#include "curve/kl-keys-private.h"

static gsize
part_size (const KlKeys *self, KlRowPart part)
{
  const gsize sizes[] = { sizeof (KlKeyStyle), 2 * kl_slope_type_of (self->type)->size, 2 * sizeof (double),
                          3 * sizeof (double) };

  return sizes[part];
}

static guint8 *
slope_in_row (const KlKeys *self, guint8 *row, guint side)
{
  return row + self->rows.offsets[KL_ROW_SLOPES] + side * kl_slope_type_of (self->type)->size;
}

static void
clear_row (KlKeys *self, guint index)
{
  guint8 *row = kl_rows_get (&self->rows, index);

  kl_data_clear (self->type, row);
  for (guint side = 0; side < 2 && self->rows.offsets[KL_ROW_SLOPES]; side++)
    kl_data_clear (kl_slope_type_of (self->type), slope_in_row (self, row, side));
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
  for (guint i = 0; i < self->n && (self->type->unref || kl_slope_type_of (self->type)->unref); i++)
    clear_row (self, i);
  g_free (self->times);
  g_free (self->rows.data);
  g_free (self->ids);
  g_free (self);
}

void
kl_keys_make_writable (KlKeys **self)
{
  KlKeys *shared = *self, *copy;

  if (g_atomic_ref_count_compare (&shared->ref_count, 1))
    return;
  copy = kl_keys_new (shared->type);
  for (guint i = 0; i < shared->n; i++) {
    g_auto (KlKey) key = KL_KEY_INIT;

    kl_keys_get (shared, i, &key);
    kl_keys_insert (copy, i, kl_keys_get_id (shared, i), &key);
  }
  copy->last_id = shared->last_id;
  copy->revision = shared->revision;
  kl_keys_unref (shared);
  *self = copy;
}

static void
reserve (KlKeys *self, guint capacity)
{
  gsize used = (gsize) self->n * self->rows.stride,
        size = (gsize) capacity * self->rows.stride + KL_ROW_PADDING;

  self->capacity = capacity;
  self->times = g_renew (double, self->times, capacity);
  self->rows.data = g_realloc (self->rows.data, size);
  memset (self->rows.data + used, 0, KL_ROW_PADDING);
  if (self->ids)
    self->ids = g_renew (guint, self->ids, capacity);
}

/* Lays every row out again with room for @part. Slopes go last, so that offsets stay small. */
static void
add_part (KlKeys *self, KlRowPart added)
{
  static const KlRowPart order[] = { KL_ROW_STYLE, KL_ROW_WEIGHTS, KL_ROW_TCB, KL_ROW_SLOPES };
  static const double default_weights[] = { KL_DEFAULT_WEIGHT, KL_DEFAULT_WEIGHT };
  KlRows old = self->rows;
  gsize stride = (self->type->size + 7) & ~(gsize) 7;

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    if (order[i] == added || old.offsets[order[i]]) {
      self->rows.offsets[order[i]] = (guint8) stride;
      stride += (part_size (self, order[i]) + 7) & ~(gsize) 7;
    }
  self->rows.stride = (guint16) stride;
  self->rows.data = g_malloc0 (self->capacity * stride + KL_ROW_PADDING);

  for (guint i = 0; i < self->n; i++) {
    guint8 *row = kl_rows_get (&self->rows, i);

    memcpy (row, kl_rows_get (&old, i), self->type->size);
    for (guint part = 0; part < KL_N_ROW_PARTS; part++)
      if (old.offsets[part])
        memcpy (row + self->rows.offsets[part], kl_rows_get (&old, i) + old.offsets[part],
                part_size (self, part));
    if (added == KL_ROW_WEIGHTS)
      memcpy (row + self->rows.offsets[added], default_weights, sizeof default_weights);
  }
  g_free (old.data);
}

static gboolean
is_plain (const KlKeyStyle *style)
{
  return memcmp (style, &(const KlKeyStyle){ 0 }, sizeof *style) == 0;
}

static void
write_key (KlKeys *self, guint index, const KlKey *key)
{
  const gconstpointer sources[KL_N_ROW_PARTS] = { &key->style, NULL, key->weights, key->tcb };
  gboolean is_weighted = key->weights[0] != KL_DEFAULT_WEIGHT || key->weights[1] != KL_DEFAULT_WEIGHT;
  const gboolean needs[KL_N_ROW_PARTS] = {
    !is_plain (&key->style),
    key->slopes[0].type || key->slopes[1].type,
    is_weighted,
    key->style.has_tcb,
  };
  guint8 *row;

  for (guint part = 0; part < KL_N_ROW_PARTS; part++)
    if (needs[part] && !self->rows.offsets[part])
      add_part (self, part);

  row = kl_rows_get (&self->rows, index);
  self->times[index] = key->at;
  kl_data_store (self->type, row, key->value.data);
  for (guint part = 0; part < KL_N_ROW_PARTS; part++)
    if (sources[part] && self->rows.offsets[part])
      memcpy (row + self->rows.offsets[part], sources[part], part_size (self, part));
  for (guint side = 0; side < 2; side++)
    if (key->slopes[side].type)
      kl_data_store (key->slopes[side].type, slope_in_row (self, row, side), key->slopes[side].data);
  self->revision++;
}

/* Adds @sign times what the keys from @first up to but not including @end give to the counts. */
static void
tally (KlKeys *self, guint first, guint end, int sign)
{
  for (guint i = first; i < MIN (end, self->n); i++) {
    const KlKeyStyle *style = kl_rows_get_style (&self->rows, kl_rows_get (&self->rows, i));

    self->n_irregular += sign * ((i > 0 && self->times[i] < self->times[i - 1]) + style->is_inactive);
    self->n_styled += sign * !is_plain (style);
  }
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

/* Moves the keys from index @from to the end so that they start at @to. */
static void
shift (KlKeys *self, guint from, guint to)
{
  gsize count = self->n - from;

  if (count > 0) {
    spell_out_ids (self);
    memmove (self->ids + to, self->ids + from, count * sizeof *self->ids);
    memmove (self->times + to, self->times + from, count * sizeof *self->times);
    memmove (kl_rows_get (&self->rows, to), kl_rows_get (&self->rows, from), count * self->rows.stride);
  }
  self->n = to + (guint) count;
  memset (kl_rows_get (&self->rows, self->n), 0, KL_ROW_PADDING);
}

void
kl_keys_insert (KlKeys *self, guint index, guint id, const KlKey *key)
{
  if (self->n == self->capacity)
    reserve (self, self->capacity + self->capacity / 4 + 2);
  if (id != index + 1)
    spell_out_ids (self);

  tally (self, index, index + 1, -1);
  shift (self, index, index + 1);
  memset (kl_rows_get (&self->rows, index), 0, self->rows.stride);
  write_key (self, index, key);
  tally (self, index, index + 2, 1);

  if (self->ids)
    self->ids[index] = id;
  self->last_id = MAX (self->last_id, id);
}

void
kl_keys_replace (KlKeys *self, guint index, const KlKey *key)
{
  tally (self, index, index + 2, -1);
  clear_row (self, index);
  write_key (self, index, key);
  tally (self, index, index + 2, 1);
}

void
kl_keys_remove (KlKeys *self, guint index)
{
  tally (self, index, index + 2, -1);
  clear_row (self, index);
  shift (self, index + 1, index);
  tally (self, index, index + 1, 1);
  self->revision++;
}

void
kl_keys_get (const KlKeys *self, guint index, KlKey *key)
{
  guint8 *row = kl_rows_get (&self->rows, index);

  *key = (KlKey){ .at = self->times[index], .style = *kl_rows_get_style (&self->rows, row) };
  kl_value_init (&key->value, self->type, row);
  for (guint side = 0; side < 2; side++) {
    key->weights[side] = kl_rows_get_weight (&self->rows, row, side);
    if (key->style.handles[side] == KL_HANDLE_SLOPE)
      kl_value_init (&key->slopes[side], kl_slope_type_of (self->type), slope_in_row (self, row, side));
  }
  if (key->style.has_tcb)
    memcpy (key->tcb, row + self->rows.offsets[KL_ROW_TCB], sizeof key->tcb);
}

int
kl_keys_find (const KlKeys *self, guint id)
{
  const guint near = MIN (id - 1, self->n);

  if (!self->ids)
    return near < self->n ? (int) near : -1;

  /* Most keys are close to where they were first put. */
  for (guint step = 0; step <= MAX (near, self->n - near); step++) {
    if (near + step < self->n && self->ids[near + step] == id)
      return (int) (near + step);
    if (step < near && self->ids[near - step - 1] == id)
      return (int) (near - step - 1);
  }
  return -1;
}

guint
kl_keys_find_place (const KlKeys *self, double at)
{
  guint place = self->n;

  if (self->n_irregular == 0)
    return kl_count_reached (self->times, self->n, at);
  while (place > 0 && self->times[place - 1] > at)
    place--;
  return place;
}
