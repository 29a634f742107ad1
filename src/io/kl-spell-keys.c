/* A key that was loaded has its place in the old list, plus one, as its id. */
#include "io/kl-spell-private.h"

#include "value/kl-easing-private.h"

/* A new track with more keys than this is written in columns, which load three times as fast. */
#define MOST_LISTED_KEYS 32

typedef struct {
  KlSpelling *spelling;
  KlTrack *track;
  KlKeyList old;
  gboolean in_frames, in_columns;
} KeySpelling;

static const KlSyntax *
spell_input (const KeySpelling *self, const KlSyntax *old, guint id, const KlKey *key, KlKeyField field)
{
  const KlPort *port = kl_track_get_key_port (self->track, id, field);
  const KlSyntax *fraction = old ? kl_syntax_find (old, "between") : NULL;

  if (port)
    return kl_spell_connection (self->spelling, old, port->source);
  if (kl_style_is_between (&key->style, field)) {
    fraction = kl_spell_value (self->spelling, fraction, &kl_float_type, &key->fractions[field], FALSE);
    return kl_spell_map (self->spelling, old, &(KlSpeltField){ "between", fraction }, 1, KL_YAML_FLOW);
  }
  if (field == KL_KEY_FIELD_AT)
    return kl_spell_value (self->spelling, fraction ? NULL : old, &kl_float_type, &key->at, self->in_frames);
  return kl_spell_value (self->spelling, fraction ? NULL : old, key->value.type, key->value.data, FALSE);
}

/* A flag is left out until it is raised, and is then spelled as @word. */
static void
spell_flag (const KeySpelling *self, const KlSyntax **field, guint8 flag, guint8 old_flag, const char *word)
{
  if (flag != old_flag)
    *field = flag ? kl_spell_printed (self->spelling, *field, word) : NULL;
}

static void
spell_handle (const KeySpelling *self, const KlKey *key, KlSide side, const KlSyntax **fields)
{
  KlSpelling *spelling = self->spelling;
  const KlValue *given = &key->slopes[side];
  const gboolean spins = kl_key_get_spin (key, side);
  const KlSyntax **column = &fields[(spins ? KL_FIELD_IN_SPIN : KL_FIELD_IN_SLOPE) + side];
  const KlSyntax **handle = &fields[KL_FIELD_IN + side], *slope = NULL, *weight = NULL;

  if (given->type)
    slope = kl_spell_value (spelling, *column, given->type, given->data, FALSE);
  else if (key->style.handles[side] != KL_HANDLE_AUTO)
    slope = kl_spell_text (spelling, *handle, kl_handle_names[key->style.handles[side]]);
  if (key->weights[side] != KL_DEFAULT_WEIGHT)
    weight = kl_spell_value (spelling, fields[KL_FIELD_IN_WEIGHT + side], &kl_float_type, &key->weights[side],
                             FALSE);

  fields[KL_FIELD_IN_SLOPE + side] = fields[KL_FIELD_IN_SPIN + side] = NULL;
  *column = self->in_columns && given->type ? slope : NULL;
  fields[KL_FIELD_IN_WEIGHT + side] = self->in_columns ? weight : NULL;
  if (!self->in_columns && (given->type || weight))
    *handle = kl_spell_map (
      spelling, *handle, (const KlSpeltField[]){ { spins ? "spin" : "slope", slope }, { "weight", weight } },
      2, KL_YAML_FLOW);
  else
    *handle = given->type ? NULL : slope;
}

/* Columns that have never had the two apart give equal slopes once. */
static void
join_slopes (const KeySpelling *self, const KlKey *key, const KlSyntax **fields)
{
  const gboolean may_join =
    fields[KL_FIELD_SLOPE] ||
    (self->in_columns && (self->old.columns[KL_FIELD_SLOPE] || !self->old.columns[KL_FIELD_IN_SLOPE]));

  fields[KL_FIELD_SLOPE] = may_join && fields[KL_FIELD_OUT_SLOPE] &&
                               key->style.handles[KL_SIDE_IN] == key->style.handles[KL_SIDE_OUT] &&
                               kl_value_equal (&key->slopes[KL_SIDE_IN], &key->slopes[KL_SIDE_OUT])
                             ? fields[KL_FIELD_IN_SLOPE]
                             : NULL;
  if (fields[KL_FIELD_SLOPE])
    fields[KL_FIELD_IN_SLOPE] = fields[KL_FIELD_OUT_SLOPE] = NULL;
}

static const KlSyntax *
spell_tcb (KlSpelling *spelling, const KlSyntax *old, const KlKey *key)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  for (guint i = 0; i < 3; i++)
    g_ptr_array_add (items, (gpointer) kl_spell_value (spelling, old ? old->items[i] : NULL, &kl_float_type,
                                                       &key->tcb[i], FALSE));
  return kl_spell_collection (spelling, old, KL_SYNTAX_LIST, items, KL_YAML_FLOW);
}

static void
spell_key (const KeySpelling *self, guint index, const KlSyntax **fields)
{
  const guint id = kl_keys_get_id (self->track->keys, index);
  KlWrittenKey old = { .key = KL_KEY_INIT };
  g_auto (KlKey) key = KL_KEY_INIT;

  kl_keys_get (self->track->keys, index, &key);
  if (id <= self->old.n)
    kl_key_list_read (&self->old, id - 1, &old, NULL);
  memcpy (fields, old.fields, sizeof old.fields);

  for (guint field = 0; field < 2; field++)
    fields[KL_FIELD_AT + field] = spell_input (self, fields[KL_FIELD_AT + field], id, &key, field);
  for (guint side = 0; side < 2; side++)
    if (key.style.handles[side] != old.key.style.handles[side] ||
        key.weights[side] != old.key.weights[side] ||
        kl_key_get_spin (&key, side) != kl_key_get_spin (&old.key, side) ||
        !kl_value_equal (&key.slopes[side], &old.key.slopes[side]))
      spell_handle (self, &key, side, fields);
  if (!old.fields[KL_FIELD_IN_SLOPE] || old.fields[KL_FIELD_SLOPE])
    join_slopes (self, &key, fields);
  if (key.style.easing != old.key.style.easing)
    fields[KL_FIELD_EASING] = key.style.easing ? kl_spell_text (self->spelling, fields[KL_FIELD_EASING],
                                                                kl_easing_names[key.style.easing])
                                               : NULL;
  fields[KL_FIELD_TCB] = key.style.has_tcb ? spell_tcb (self->spelling, fields[KL_FIELD_TCB], &key) : NULL;
  if (kl_key_has_pivot (&key) || kl_key_has_pivot (&old.key))
    fields[KL_FIELD_PIVOT] = kl_key_has_pivot (&key) ? kl_spell_value (self->spelling, fields[KL_FIELD_PIVOT],
                                                                       &kl_vec3_type, key.pivot, FALSE)
                                                     : NULL;
  spell_flag (self, &fields[KL_FIELD_ACTIVE], key.style.is_inactive, old.key.style.is_inactive, "false");
  spell_flag (self, &fields[KL_FIELD_SNAP], key.style.is_snapped, old.key.style.is_snapped, "true");
  spell_flag (self, &fields[KL_FIELD_RELATIVE], key.style.is_relative, old.key.style.is_relative, "true");
  kl_key_clear (&old.key);
}

static const KlSyntax *
spell_named (const KeySpelling *self, const KlSyntax *old, const KlSyntax *const *values, KlYamlStyle style)
{
  KlSpeltField fields[KL_N_KEY_FIELDS];

  for (guint i = 0; i < KL_N_KEY_FIELDS; i++)
    fields[i] = (KlSpeltField){ kl_key_field_names[i], values[i] };
  return kl_spell_map (self->spelling, old, fields, KL_N_KEY_FIELDS, style);
}

static const KlSyntax *
spell_list (const KeySpelling *self)
{
  const KlKeys *keys = self->track->keys;
  g_autoptr (GPtrArray) items = g_ptr_array_sized_new (keys->n);

  for (guint i = 0; i < keys->n; i++) {
    const guint id = kl_keys_get_id (keys, i);
    const KlSyntax *fields[KL_N_KEY_FIELDS];

    spell_key (self, i, fields);
    g_ptr_array_add (items,
                     (gpointer) spell_named (self, id <= self->old.n ? self->old.keys->items[id - 1] : NULL,
                                             fields, KL_YAML_FLOW));
  }
  return keys->n > 0 || self->old.keys
           ? kl_spell_collection (self->spelling, self->old.keys, KL_SYNTAX_LIST, items, KL_YAML_BLOCK)
           : NULL;
}

static const KlSyntax *
spell_column (const KeySpelling *self, KlField field, const KlSyntax *const *cells)
{
  const KlKeys *keys = self->track->keys;
  const KlSyntax *old = self->old.columns[field], *gap = kl_spell_printed (self->spelling, NULL, "~");
  g_autoptr (GPtrArray) items = g_ptr_array_sized_new (keys->n);
  gboolean is_needed = old != NULL;

  for (guint i = 0; i < keys->n; i++) {
    const guint id = kl_keys_get_id (keys, i);
    const KlSyntax *cell = cells[(gsize) i * KL_N_KEY_FIELDS + field],
                   *was = old && id <= old->n_items ? old->items[id - 1] : NULL;

    is_needed = is_needed || cell;
    g_ptr_array_add (items, (gpointer) (cell ? cell : was && was->kind == KL_SYNTAX_EMPTY ? was : gap));
  }
  return is_needed ? kl_spell_collection (self->spelling, old, KL_SYNTAX_LIST, items, KL_YAML_FLOW) : NULL;
}

static const KlSyntax *
spell_columns (const KeySpelling *self, const KlSyntax *old)
{
  const gsize n = self->track->keys->n;
  g_autofree const KlSyntax **cells = g_new (const KlSyntax *, n *KL_N_KEY_FIELDS);
  const KlSyntax *columns[KL_N_KEY_FIELDS];

  for (gsize i = 0; i < n; i++)
    spell_key (self, (guint) i, cells + i * KL_N_KEY_FIELDS);
  for (guint field = 0; field < KL_N_KEY_FIELDS; field++)
    columns[field] = spell_column (self, field, cells);
  return spell_named (self, old, columns, KL_YAML_BLOCK);
}

KlSpeltField
kl_spell_keys (KlSpelling *spelling, const KlSyntax *old_node, KlTrack *track)
{
  KeySpelling self = { .spelling = spelling, .track = track };

  kl_key_list_init (&self.old, old_node, track->keys->type, &spelling->model->rate, NULL);
  self.in_columns = self.old.columns[KL_FIELD_AT] || (!self.old.keys && track->keys->n > MOST_LISTED_KEYS);
  if (self.old.n > 0 && (self.in_columns || self.old.keys))
    self.in_frames =
      kl_is_spelled_in_frames (self.in_columns ? self.old.columns[KL_FIELD_AT]->items[self.old.n - 1]
                                               : kl_syntax_find (self.old.keys->items[self.old.n - 1], "at"));
  if (self.in_columns)
    return (KlSpeltField){ "columns", spell_columns (&self, kl_find_old (old_node, "columns")) };
  return (KlSpeltField){ "keys", spell_list (&self) };
}
