#include "io/kl-fields-private.h"

#include "value/kl-easing-private.h"
#include "value/kl-words-private.h"

const char *const kl_key_field_names[] = {
  "at",        "value",      "in",     "out", "slope",  "in-slope", "out-slope", "in-spin",  "out-spin",
  "in-weight", "out-weight", "easing", "tcb", "active", "snap",     "pivot",     "relative", NULL,
};

const char *const kl_handle_names[] = { "auto", "ease", "linear", "step", NULL };

const KlSyntax *
kl_read_connection (const KlSyntax *value)
{
  const KlSyntax *source = kl_syntax_find (value, "from");

  return source && value->n_items == 2 && source->kind == KL_SYNTAX_TEXT ? source : NULL;
}

/* A mapping is taken for a connection if it says so, or if the type has no use for one. */
static gboolean
is_meant_as_connection (const KlSyntax *value, const KlValueType *type)
{
  return value->kind == KL_SYNTAX_MAP &&
         (kl_syntax_find (value, "from") || !type->parse || type->n_numbers == 1 || type == &kl_string_type ||
          type == &kl_color_type);
}

static gboolean
advise_connection (const KlSyntax *value, GError **error)
{
  const char *dot = value->text ? strrchr (value->text, '.') : NULL;

  if (error && dot && dot > value->text && g_ascii_isalpha (*value->text) && g_ascii_isalpha (dot[1])) {
    g_autofree char *cause = (*error)->message;

    (*error)->message = g_strdup_printf ("%s; to connect a port, write {from: %s}", cause, value->text);
  }
  return FALSE;
}

gboolean
kl_read_input (const KlSyntax *value, const KlValueType *type, const KlRate *rate, gpointer data,
               const KlSyntax **source, GError **error)
{
  static const char *const names[] = { "from", NULL };

  *source = NULL;
  if (!is_meant_as_connection (value, type))
    return kl_data_parse (type, value, rate, data, error) || advise_connection (value, error);
  if (!kl_syntax_read_fields (value, names, source, error))
    return FALSE;
  return kl_syntax_expect (*source ? *source : value, KL_SYNTAX_TEXT,
                           *source ? "NODE.PORT" : "a value or {from: NODE.PORT}", error);
}

static gboolean
read_columns (KlKeyList *self, const KlSyntax *columns, GError **error)
{
  if (!kl_syntax_read_fields (columns, kl_key_field_names, self->columns, error))
    return FALSE;
  if (!self->columns[KL_FIELD_AT] || !self->columns[KL_FIELD_VALUE])
    return kl_syntax_fail (columns, error, "columns need both 'at' and 'value'");
  self->n = self->columns[KL_FIELD_AT]->n_items;
  for (guint field = 0; field < KL_N_KEY_FIELDS; field++) {
    const KlSyntax *column = self->columns[field];

    if (column && (!kl_syntax_expect (column, KL_SYNTAX_LIST, "a list", error) ||
                   !kl_syntax_check_commas (column, error)))
      return FALSE;
    if (column && column->n_items != self->n)
      return kl_syntax_fail (column, error, "the column '%s' has %u entries, but 'at' has %u",
                             kl_key_field_names[field], column->n_items, self->n);
  }
  return TRUE;
}

gboolean
kl_key_list_init (KlKeyList *self, const KlSyntax *node, const KlValueType *type, const KlRate *rate,
                  GError **error)
{
  const KlSyntax *columns = node ? kl_syntax_find (node, "columns") : NULL;

  *self = (KlKeyList){ .type = type, .rate = rate, .keys = node ? kl_syntax_find (node, "keys") : NULL };
  if (columns && self->keys)
    return kl_syntax_fail (columns, error, "a track has 'keys' or 'columns', but not both");
  if (columns)
    return read_columns (self, columns, error);
  if (self->keys && self->keys->kind == KL_SYNTAX_EMPTY)
    return kl_syntax_fail (self->keys, error,
                           "'keys' is empty; for a track with no keys, leave it out or write []");
  self->n = self->keys ? self->keys->n_items : 0;
  return !self->keys || kl_syntax_expect (self->keys, KL_SYNTAX_LIST, "a list of keys", error);
}

/* A slope is a value, or the name of a handle. */
static gboolean
read_slope (const KlKeyList *self, const KlSyntax *slope, KlSide side, gboolean must_be_name, KlKey *key,
            GError **error)
{
  int handle;

  if (must_be_name || (slope->kind == KL_SYNTAX_TEXT && g_ascii_isalpha (*slope->text))) {
    if (!kl_syntax_expect (slope, KL_SYNTAX_TEXT, "auto, ease, linear, step or {slope: V, weight: W}",
                           error) ||
        !kl_syntax_read_word (slope, kl_handle_names, &handle, error))
      return FALSE;
    key->style.handles[side] = (guint8) handle;
    return handle != KL_HANDLE_STEP || side == KL_SIDE_OUT ||
           kl_syntax_fail (slope, error, "only 'out' can be 'step'");
  }
  if (!kl_value_type_is_numeric (self->type))
    return kl_syntax_fail (slope, error, "a %s has no slope", self->type->name);
  key->style.handles[side] = KL_HANDLE_SLOPE;
  kl_value_init (&key->slopes[side], kl_slope_type_of (self->type), NULL);
  return kl_data_parse (key->slopes[side].type, slope, NULL, key->slopes[side].data, error);
}

static void
copy_slope_out (KlKey *key)
{
  const KlValue *in = &key->slopes[KL_SIDE_IN];

  key->style.handles[KL_SIDE_OUT] = key->style.handles[KL_SIDE_IN];
  if (in->type)
    kl_value_init (&key->slopes[KL_SIDE_OUT], in->type, in->data);
}

static gboolean
read_handle (const KlKeyList *self, KlWrittenKey *written, KlSide side, GError **error)
{
  enum { SLOPE, SPIN, WEIGHT, N_PARTS };
  static const char *const names[] = { "slope", "spin", "weight", NULL };
  const KlSyntax *handle = written->fields[KL_FIELD_IN + side], *parts[N_PARTS] = { handle, NULL };
  const KlSyntax *const apart[N_PARTS] = { written->fields[KL_FIELD_IN_SLOPE + side],
                                           written->fields[KL_FIELD_IN_SPIN + side],
                                           written->fields[KL_FIELD_IN_WEIGHT + side] };

  if (handle && handle->kind == KL_SYNTAX_MAP && !kl_syntax_read_fields (handle, names, parts, error))
    return FALSE;
  for (guint i = 0; i < N_PARTS; i++) {
    if (parts[i] && apart[i])
      return kl_syntax_fail (apart[i], error, "'%s' gives this handle's %s already",
                             kl_key_field_names[KL_FIELD_IN + side], names[i]);
    parts[i] = parts[i] ? parts[i] : apart[i];
  }
  if (parts[SPIN] && parts[SLOPE])
    return kl_syntax_fail (parts[SPIN], error, "a handle has a slope or a spin, but not both");
  if (parts[SPIN] && !read_slope (self, parts[SPIN], side, FALSE, &written->key, error))
    return FALSE;
  if (parts[SPIN] && written->key.slopes[side].type)
    written->key.style.spins = (written->key.style.spins | 1U << side) & 3;
  if (side == KL_SIDE_OUT && written->fields[KL_FIELD_SLOPE])
    copy_slope_out (&written->key);
  else if (parts[SLOPE] &&
           !read_slope (self, parts[SLOPE], side, parts[SLOPE] == handle, &written->key, error))
    return FALSE;
  return !parts[WEIGHT] || kl_syntax_read_number (parts[WEIGHT], &written->key.weights[side], error);
}

static gboolean
find_fields (const KlKeyList *self, guint index, const KlSyntax **fields, GError **error)
{
  if (self->keys) {
    const KlSyntax *key = self->keys->items[index];

    if (!kl_syntax_read_fields (key, kl_key_field_names, fields, error))
      return FALSE;
    return (fields[KL_FIELD_AT] && fields[KL_FIELD_VALUE]) ||
           kl_syntax_fail (key, error, "this key has no '%s'", fields[KL_FIELD_AT] ? "value" : "at");
  }

  /* In a column, ~ leaves a field out of one key. */
  for (guint field = 0; field < KL_N_KEY_FIELDS; field++) {
    const KlSyntax *entry = self->columns[field] ? self->columns[field]->items[index] : NULL;

    fields[field] = entry && (entry->kind != KL_SYNTAX_EMPTY || field <= KL_FIELD_VALUE) ? entry : NULL;
  }
  return TRUE;
}

static gboolean
share_slope (const KlSyntax **fields, GError **error)
{
  for (KlField field = KL_FIELD_IN_SLOPE; fields[KL_FIELD_SLOPE] && field <= KL_FIELD_OUT_SLOPE; field++) {
    if (fields[field])
      return kl_syntax_fail (fields[field], error, "'slope' gives this handle's slope already");
    fields[field] = fields[KL_FIELD_SLOPE];
  }
  return TRUE;
}

static gboolean
read_key_input (const KlKeyList *self, guint index, KlKeyField field, KlWrittenKey *written, GError **error)
{
  static const char *const names[] = { "between", NULL };
  const KlSyntax *given = written->fields[KL_FIELD_AT + field], *fraction;
  KlKey *key = &written->key;

  written->sources[field] = NULL;
  if (!kl_syntax_find (given, "between"))
    return kl_read_input (given, field == KL_KEY_FIELD_AT ? &kl_float_type : self->type, self->rate,
                          field == KL_KEY_FIELD_AT ? &key->at : key->value.data, &written->sources[field],
                          error);
  if (index == 0 || index + 1 == self->n)
    return kl_syntax_fail (given, error, "a breakdown needs a key before it and a key after it in the list");
  kl_key_set_between (key, field, 0);
  return kl_syntax_read_fields (given, names, &fraction, error) &&
         kl_syntax_read_number (fraction, &key->fractions[field], error);
}

/* Sets @flag if the field is given as @meaning. */
static gboolean
read_flag (const KlSyntax *field, gboolean meaning, guint8 *flag, GError **error)
{
  gboolean truth = !meaning;

  if (field && !kl_syntax_read_bool (field, &truth, error))
    return FALSE;
  *flag = truth == meaning;
  return TRUE;
}

static gboolean
read_roles (const KlKeyList *self, KlWrittenKey *written, GError **error)
{
  const KlSyntax *const *fields = written->fields;
  const KlSyntax *role = fields[KL_FIELD_RELATIVE] ? fields[KL_FIELD_RELATIVE] : fields[KL_FIELD_PIVOT];
  KlKey *key = &written->key;

  return read_flag (fields[KL_FIELD_ACTIVE], FALSE, &key->style.is_inactive, error) &&
         read_flag (fields[KL_FIELD_SNAP], TRUE, &key->style.is_snapped, error) &&
         read_flag (fields[KL_FIELD_RELATIVE], TRUE, &key->style.is_relative, error) &&
         (!fields[KL_FIELD_PIVOT] ||
          kl_data_parse (&kl_vec3_type, fields[KL_FIELD_PIVOT], NULL, key->pivot, error)) &&
         (kl_key_check_roles (key, self->type, error) ||
          kl_syntax_blame (role ? role : fields[KL_FIELD_AT], error));
}

gboolean
kl_key_list_read (const KlKeyList *self, guint index, KlWrittenKey *written, GError **error)
{
  const KlSyntax *const *fields = written->fields;
  KlKey *key = &written->key;
  gboolean is_read;
  int easing = KL_EASING_NONE;

  *key = (KlKey) KL_KEY_INIT;
  kl_value_init (&key->value, self->type, NULL);
  is_read = find_fields (self, index, written->fields, error) && share_slope (written->fields, error) &&
            read_key_input (self, index, KL_KEY_FIELD_AT, written, error) &&
            read_key_input (self, index, KL_KEY_FIELD_VALUE, written, error) &&
            read_handle (self, written, KL_SIDE_IN, error) &&
            read_handle (self, written, KL_SIDE_OUT, error) &&
            (!fields[KL_FIELD_EASING] ||
             kl_syntax_read_word (fields[KL_FIELD_EASING], kl_easing_names, &easing, error)) &&
            (!fields[KL_FIELD_TCB] || kl_syntax_read_numbers (fields[KL_FIELD_TCB], 3, key->tcb, error)) &&
            read_roles (self, written, error);
  key->style.easing = (guint8) easing;
  key->style.has_tcb = is_read && fields[KL_FIELD_TCB];
  return is_read;
}
