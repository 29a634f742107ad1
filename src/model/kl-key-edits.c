/* Turns a batch of changed keys into one edit that keeps the list in order. */
#include "model/kl-model-private.h"

#include <stdlib.h>

typedef struct {
  guint slot; /* how many of the old keys it comes after */
  guint entry;
  double at;
} Arrival;

static int
compare_arrivals (const void *a, const void *b)
{
  const Arrival *x = a, *y = b;

  if (x->slot != y->slot)
    return x->slot < y->slot ? -1 : 1;
  if (x->at != y->at)
    return x->at < y->at ? -1 : 1;
  return x->entry < y->entry ? -1 : 1;
}

static int
compare_places (const void *a, const void *b)
{
  return *(const guint *) a < *(const guint *) b ? -1 : 1;
}

/* Breakdowns follow the keys that move, so those may seem to pass them and yet need not. */
static gboolean
stays_in_order (const KlKeys *keys, const KlPlacedKey *entries, guint n)
{
  g_autofree double *times = g_memdup2 (keys->times, keys->n * sizeof *times);
  double latest = -G_MAXDOUBLE;

  for (guint i = 0; i < keys->n; i++)
    if (kl_style_is_between (kl_keys_get_style (keys, i), KL_KEY_FIELD_AT))
      times[i] = G_MAXDOUBLE;
  for (const KlPlacedKey *entry = entries; entry < entries + n; entry++) {
    if (!entry->id || !entry->key.value.type)
      return FALSE;
    if (entry->key.at != keys->times[entry->index])
      times[entry->index] = entry->key.at;
  }
  for (guint i = 0; i < keys->n; i++)
    if (times[i] != G_MAXDOUBLE) {
      if (times[i] < latest)
        return FALSE;
      latest = times[i];
    }
  return TRUE;
}

static gboolean
is_unchanged (const KlKeys *keys, const KlPlacedKey *entry)
{
  g_auto (KlKey) present = KL_KEY_INIT;

  if (!entry->id || entry->key.at != keys->times[entry->index])
    return FALSE;
  kl_keys_get (keys, entry->index, &present);
  return kl_key_equal (&entry->key, &present);
}

/* A field that is removed or becomes a breakdown loses its connection. */
static void
drop_connections (KlTrack *self, const KlPlacedKey *entry)
{
  for (guint field = 0; field < 2 && entry->id; field++)
    if (!entry->key.value.type || kl_style_is_between (&entry->key.style, field)) {
      KlPort *port = kl_track_get_key_port (self, entry->id, field);

      if (port)
        kl_port_remove (port);
    }
}

static void
place_arrivals (KlEdit *edit, const Arrival *arrivals, KlPlacedKey *entries)
{
  for (guint i = 0, n_gone = 0; i < edit->keys.n_given; i++) {
    KlPlacedKey *entry = &entries[arrivals[i].entry];

    while (n_gone < edit->keys.n_places && edit->keys.places[n_gone] < arrivals[i].slot)
      n_gone++;
    entry->index = arrivals[i].slot - n_gone + i;
    edit->keys.given[i] = *entry;
    entry->key = (KlKey) KL_KEY_INIT;
  }
}

static void
exchange (KlTrack *self, KlPlacedKey *entries, guint n)
{
  const KlKeys *keys = self->keys;
  const gboolean all_stay = keys->rows.offsets[KL_ROW_FRACTIONS] && stays_in_order (keys, entries, n);
  g_autofree Arrival *arrivals = g_new (Arrival, n);
  KlEdit edit = { .kind = KL_CHANGE_KEY, .node = &self->node, .keys.places = g_new (guint, n) };
  guint last_id = keys->last_id;

  for (guint i = 0; i < n; i++) {
    KlPlacedKey *entry = &entries[i];
    const gboolean stays = entry->id && (all_stay || entry->key.at == keys->times[entry->index]);

    if (is_unchanged (keys, entry))
      continue;
    drop_connections (self, entry);
    if (entry->id)
      edit.keys.places[edit.keys.n_places++] = entry->index;
    else
      entry->id = ++last_id;
    if (entry->key.value.type)
      arrivals[edit.keys.n_given++] =
        (Arrival){ stays ? entry->index : kl_keys_find_place (keys, entry->key.at), i, entry->key.at };
  }
  qsort (edit.keys.places, edit.keys.n_places, sizeof (guint), compare_places);
  qsort (arrivals, edit.keys.n_given, sizeof *arrivals, compare_arrivals);
  edit.keys.given = g_new (KlPlacedKey, edit.keys.n_given);
  place_arrivals (&edit, arrivals, entries);
  if (edit.keys.n_places + edit.keys.n_given > 0)
    kl_model_apply (self->node.model, &edit);
  else
    kl_edit_clear (&edit);
  for (guint i = 0; i < n; i++)
    kl_key_clear (&entries[i].key);
}

/* A breakdown that has lost the last key on one side of it stays as it was, on its own. */
static void
fix_stranded_breakdowns (KlTrack *self, KlSide end)
{
  g_autoptr (GArray) entries = kl_key_batch_new ();
  const KlKeys *keys = self->keys;

  for (guint i = 0, stranded = G_MAXUINT; i < keys->n; i++) {
    const guint index = end == KL_SIDE_IN ? i : keys->n - 1 - i;
    KlKey *key;

    stranded &= kl_keys_get_style (keys, index)->between;
    if (!stranded)
      break;
    key = kl_key_batch_change (entries, keys, index);
    KL_FOR_EACH_LANE (field, stranded)
      kl_key_clear_between (key, (KlKeyField) field);
  }
  if (entries->len > 0)
    exchange (self, (KlPlacedKey *) entries->data, entries->len);
}

void
kl_track_put_keys (KlTrack *self, KlPlacedKey *entries, guint n)
{
  KlModel *model = self->node.model;

  if (n == 0)
    return;
  kl_model_begin (model);
  exchange (self, entries, n);
  for (guint end = 0; end < 2 && self->keys->rows.offsets[KL_ROW_FRACTIONS]; end++)
    fix_stranded_breakdowns (self, end);
  kl_model_end (model);
}

void
kl_track_take_keys (KlTrack *self, KlPlacedKey *keys, guint n)
{
  KlEdit edit = { .kind = KL_CHANGE_KEY, .node = &self->node, .keys = { .given = keys, .n_given = n } };

  for (guint i = 0; i < n; i++) {
    keys[i].index = self->keys->n + i;
    keys[i].id = self->keys->last_id + 1 + i;
  }
  if (n > 0)
    kl_model_apply (self->node.model, &edit);
  else
    g_free (keys);
}

void
kl_track_copy_keys (KlTrack *self, const KlKeys *keys)
{
  KlPlacedKey *entries = g_new (KlPlacedKey, keys->n);

  for (guint i = 0; i < keys->n; i++)
    kl_keys_get (keys, i, &entries[i].key);
  kl_track_take_keys (self, entries, keys->n);
}

static void
clear_entry (gpointer entry)
{
  kl_key_clear (&((KlPlacedKey *) entry)->key);
}

GArray *
kl_key_batch_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (KlPlacedKey));

  g_array_set_clear_func (self, clear_entry);
  return self;
}

static KlKey *
append_entry (GArray *self, guint id, guint index)
{
  const guint last = self->len;
  KlPlacedKey *entry = &g_array_index (g_array_set_size (self, last + 1), KlPlacedKey, last);

  *entry = (KlPlacedKey){ id, index, KL_KEY_INIT };
  return &entry->key;
}

KlKey *
kl_key_batch_add (GArray *self)
{
  return append_entry (self, 0, 0);
}

KlKey *
kl_key_batch_change (GArray *self, const KlKeys *keys, guint index)
{
  KlKey *key = append_entry (self, kl_keys_get_id (keys, index), index);

  kl_keys_get (keys, index, key);
  return key;
}

void
kl_key_batch_remove (GArray *self, const KlKeys *keys, guint index)
{
  append_entry (self, kl_keys_get_id (keys, index), index);
}

void
kl_key_batch_put (GArray *self, KlTrack *track)
{
  kl_track_put_keys (track, (KlPlacedKey *) self->data, self->len);
}
