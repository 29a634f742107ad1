/* Finding keys by id, by time and by their place among others. */
#include "curve/kl-keys-private.h"

#include <math.h>
#include <wchar.h>

/* Up to this many ids are quicker to look for one by one than in one pass. */
#define FEW_IDS 16

G_STATIC_ASSERT (sizeof (wchar_t) == sizeof (guint));

int
kl_keys_find (const KlKeys *self, guint id)
{
  const wchar_t *ids = (const wchar_t *) self->ids, *found;

  if (id - 1 < self->n && kl_keys_get_id (self, id - 1) == id)
    return (int) id - 1;

  /* This is the C library's vectorised search for a 32-bit word. */
  found = ids ? wmemchr (ids, (wchar_t) id, self->n) : NULL;
  return found ? (int) (found - ids) : -1;
}

static guint
find_few (const KlKeys *self, guint *ids, guint n)
{
  guint n_found = 0;

  for (guint i = 0; i < n; i++) {
    const int index = kl_keys_find (self, ids[i]);
    guint place = n_found;

    if (index < 0)
      continue;
    for (n_found++; place > 0 && ids[place - 1] > (guint) index; place--)
      ids[place] = ids[place - 1];
    ids[place] = (guint) index;
  }
  return n_found;
}

guint
kl_keys_find_all (const KlKeys *self, guint *ids, guint n)
{
  g_autofree guint8 *is_wanted = NULL;
  guint n_found = 0;

  if (n <= FEW_IDS)
    return find_few (self, ids, n);
  is_wanted = g_malloc0 ((gsize) self->last_id + 1);
  for (guint i = 0; i < n; i++)
    is_wanted[ids[i] <= self->last_id ? ids[i] : 0] = TRUE;
  for (guint i = 0; i < self->n; i++)
    if (is_wanted[kl_keys_get_id (self, i)])
      ids[n_found++] = i;
  return n_found;
}

guint
kl_keys_find_place (const KlKeys *self, double at)
{
  guint place = self->n;

  if (self->n_disordered == 0)
    return kl_count_reached (self->times, self->n, at);
  while (place > 0 && self->times[place - 1] > at)
    place--;
  return place;
}

/* Walks from @index to the next active key that is a breakdown in none of the @fields. */
static int
walk (const KlKeys *self, int index, int step, guint fields)
{
  for (index += step; index >= 0 && index < (int) self->n; index += step) {
    const KlKeyStyle *style = kl_keys_get_style (self, (guint) index);

    if (!style->is_inactive && !(style->between & fields))
      return index;
  }
  return -1;
}

int
kl_keys_find_anchor (const KlKeys *self, guint index, KlKeyField field, KlSide side)
{
  return walk (self, (int) index, side == KL_SIDE_IN ? -1 : 1, 1U << field);
}

void
kl_keys_time_breakdowns (const KlKeys *self, double *times)
{
  const guint fields = 1U << KL_KEY_FIELD_AT;

  for (int before = walk (self, -1, 1, fields), after; before >= 0; before = after) {
    after = walk (self, before, 1, fields);
    for (guint i = (guint) before + 1; (int) i < after; i++)
      if (kl_style_is_between (kl_keys_get_style (self, i), KL_KEY_FIELD_AT)) {
        const double fraction = kl_keys_get_fraction (self, i, KL_KEY_FIELD_AT);

        times[i] = fraction == 1 ? times[after] : times[before] + (times[after] - times[before]) * fraction;
      }
  }
}

/* A key has a say in its neighbours' slopes, and those reach one key further. */
static double
find_end (const KlKeys *self, guint index, int step)
{
  const int neighbor = walk (self, (int) index, step, G_MAXUINT),
            next = neighbor < 0 ? -1 : walk (self, neighbor, step, G_MAXUINT);

  return next < 0 || self->n_disordered > 0 || self->n_far_reaching > 0 ? copysign (INFINITY, step)
                                                                        : self->times[next];
}

void
kl_keys_find_reach (const KlKeys *self, guint first, guint last, double range[2])
{
  range[0] = fmin (range[0], find_end (self, first, -1));
  range[1] = fmax (range[1], find_end (self, last, 1));
}
