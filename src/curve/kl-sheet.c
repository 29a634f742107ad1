#include "curve/kl-sheet-private.h"

#include "value/kl-number-private.h"
#include "value/kl-quat-private.h"

/* In all the columns of a sheet, so that places in it fit 32 bits. */
#define MOST_KEYS (1U << 28)

typedef struct {
  guint32 key_and_part;
  float number;
} Noise;

/* The columns that are to share a sheet. */
typedef struct {
  const KlKeys *first;
  guint kind;
  gboolean is_still;
  guint likenesses; /* what holds for all of them */
  GPtrArray *columns;
} Group;

static guint32
get_bits (const KlKeys *keys, guint index, guint part)
{
  return ((const guint32 *) kl_rows_get (&keys->rows, index))[part];
}

/* That two parts are equal in every key, or that one is the same in every key if they are one. */
static guint
likeness (guint part, guint other)
{
  return 1U << (4 * part + other);
}

static guint
find_likenesses (const KlKeys *keys)
{
  guint likenesses = G_MAXUINT;

  for (guint i = 0; i < keys->n; i++)
    for (guint part = 0; part < keys->type->n_numbers; part++)
      for (guint other = 0; other <= part; other++)
        if (get_bits (keys, i, part) != get_bits (keys, other == part ? 0 : i, other))
          likenesses &= ~likeness (part, other);
  return likenesses;
}

static gboolean
can_pack (const KlKeys *keys)
{
  return keys->rows.stride == keys->type->n_numbers * sizeof (float) && keys->n > 0 && keys->n <= MOST_KEYS &&
         keys->n_disordered == 0;
}

static guint
hash_group (gconstpointer group)
{
  const Group *self = group;
  guint hash = self->first->last_id;

  for (guint i = 0; i < self->first->n; i++)
    hash = (hash * 31 + kl_double_hash (&self->first->times[i])) * 31 + kl_keys_get_id (self->first, i);
  return hash;
}

static gboolean
are_one_group (gconstpointer a, gconstpointer b)
{
  const Group *x = a, *y = b;
  gboolean is_one = x->kind == y->kind && x->is_still == y->is_still && x->first->type == y->first->type &&
                    x->first->n == y->first->n && x->first->last_id == y->first->last_id &&
                    memcmp ((gconstpointer) x->first->times, (gconstpointer) y->first->times,
                            x->first->n * sizeof (double)) == 0;

  for (guint i = 0; is_one && i < x->first->n; i++)
    is_one = kl_keys_get_id (x->first, i) == kl_keys_get_id (y->first, i);
  return is_one;
}

static void
free_group (gpointer group)
{
  g_ptr_array_unref (((Group *) group)->columns);
  g_free (group);
}

static guint
find_twin (const Group *group, guint part)
{
  guint other = 0;

  while (other < part && !(group->likenesses & likeness (part, other)))
    other++;
  return other;
}

/* The parts that change come first, key by key. Returns the count of numbers. */
static gsize
lay_out (KlSheet *self, const Group *group)
{
  const guint n_parts = group->first->type->n_numbers;
  guint32 n_changing = 0, n_still = 0;

  for (guint part = 0; part < n_parts; part++) {
    self->changes[part] = !(group->likenesses & likeness (part, part));
    self->stride += self->changes[part] && find_twin (group, part) == part ? self->width : 0;
  }
  for (guint part = 0; part < n_parts; part++) {
    const guint twin = find_twin (group, part);

    self->starts[part] = twin < part           ? self->starts[twin]
                         : self->changes[part] ? self->width * n_changing++
                                               : self->stride * group->first->n + self->width * n_still++;
  }
  return (gsize) self->stride * group->first->n + (gsize) self->width * n_still;
}

static void
write_column (KlSheet *self, guint column, const KlKeys *keys)
{
  for (guint i = 0; i < keys->n; i++)
    for (guint part = 0; part < keys->type->n_numbers; part++) {
      const float number = ((const float *) kl_rows_get (&keys->rows, i))[part];
      const gboolean is_noise = keys->type->space.has_rotation && kl_is_quat_noise (number);

      kl_sheet_get_row (self, i, part)[column] = is_noise ? 0 : number;
      if (!is_noise || (i > 0 && !self->changes[part]))
        continue;
      if (!self->noise)
        self->noise = g_new0 (GArray *, self->width);
      if (!self->noise[column])
        self->noise[column] = g_array_new (FALSE, FALSE, sizeof (Noise));
      g_array_append_vals (self->noise[column], &(Noise){ 4 * i + part, number }, 1);
    }
}

static void
clear_sheet (gpointer sheet)
{
  KlSheet *self = sheet;

  kl_keys_unref (self->outline);
  g_aligned_free (self->numbers);
  for (guint i = 0; self->noise && i < self->width; i++)
    g_clear_pointer (&self->noise[i], g_array_unref);
  g_free (self->noise);
}

static void
pack_group (const Group *group)
{
  KlSheet *sheet = g_atomic_rc_box_new0 (KlSheet);

  sheet->outline = kl_keys_new_outline (group->first);
  sheet->width = kl_sheet_pad (group->columns->len, group->columns->len / 8);
  sheet->numbers = g_aligned_alloc0 (
    1, lay_out (sheet, group) * sizeof (float) + KL_ROW_ALIGNMENT,
    sheet->width % (KL_ROW_ALIGNMENT / sizeof (float)) == 0 ? KL_ROW_ALIGNMENT : sizeof (gpointer));
  for (guint i = 0; i < group->columns->len; i++) {
    KlStoredKeys *column = group->columns->pdata[i];

    write_column (sheet, i, column->keys);
    kl_stored_keys_clear (column);
    *column = kl_stored_keys_copy (&(KlStoredKeys){ sheet->outline, sheet, i });
  }
  g_atomic_rc_box_release_full (sheet, clear_sheet);
}

void
kl_stored_keys_pack (KlStoredKeys *const *columns, const guint *kinds, guint n)
{
  const guint stillness = likeness (0, 0) | likeness (1, 1) | likeness (2, 2) | likeness (3, 3);
  g_autoptr (GHashTable) open = g_hash_table_new (hash_group, are_one_group);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (free_group);

  for (guint i = 0; i < n; i++) {
    Group own = { columns[i]->keys, kinds[i] }, *group;

    if (!can_pack (own.first))
      continue;
    own.likenesses = find_likenesses (own.first);
    own.is_still = (own.likenesses & stillness) == stillness;
    group = g_hash_table_lookup (open, &own);
    if (!group || (gsize) (group->columns->len + 1) * own.first->n > MOST_KEYS) {
      own.columns = g_ptr_array_new ();
      g_ptr_array_add (groups, group = g_memdup2 (&own, sizeof own));
      g_hash_table_add (open, group);
    }
    group->likenesses &= own.likenesses;
    g_ptr_array_add (group->columns, columns[i]);
  }
  for (guint i = 0; i < groups->len; i++)
    pack_group (groups->pdata[i]);
}

KlStoredKeys
kl_stored_keys_copy (const KlStoredKeys *self)
{
  return (KlStoredKeys){ kl_keys_ref (self->keys), self->sheet ? g_atomic_rc_box_acquire (self->sheet) : NULL,
                         self->column };
}

void
kl_stored_keys_clear (KlStoredKeys *self)
{
  g_clear_pointer (&self->keys, kl_keys_unref);
  if (self->sheet)
    g_atomic_rc_box_release_full (g_steal_pointer (&self->sheet), clear_sheet);
}

static float *
get_number (const KlKeys *keys, guint index, guint part)
{
  return (float *) kl_rows_get (&keys->rows, index) + part;
}

KlKeys *
kl_stored_keys_unpack (const KlStoredKeys *self)
{
  const KlSheet *sheet = self->sheet;
  const GArray *noises = sheet && sheet->noise ? sheet->noise[self->column] : NULL;
  KlKeys *keys;

  if (!sheet)
    return kl_keys_ref (self->keys);
  keys = kl_keys_new_outline (sheet->outline);
  kl_keys_add_rows (keys);
  for (guint i = 0; i < keys->n; i++)
    for (guint part = 0; part < keys->type->n_numbers; part++)
      *get_number (keys, i, part) = kl_sheet_get_row (sheet, i, part)[self->column];
  for (guint k = 0; noises && k < noises->len; k++) {
    const Noise *noise = &g_array_index (noises, Noise, k);
    const guint index = noise->key_and_part / 4, part = noise->key_and_part % 4;

    for (guint i = index; i < (sheet->changes[part] ? index + 1 : keys->n); i++)
      *get_number (keys, i, part) = noise->number;
  }
  return keys;
}
