#include "io/kl-spell-private.h"

#include "value/kl-gtypes-private.h"
#include "value/kl-number-private.h"
#include "value/kl-words-private.h"

#include <math.h>

/* Each part is tried against the whole, which takes quadratic time. */
#define LONGEST_VALUE_KEPT_IN_PARTS 2000

/* An item of a list carries its own comments, which its replacement takes over. */
static KlYaml *
replace (KlSpelling *self, const KlSyntax *old, KlSyntaxKind kind, KlYamlStyle style)
{
  KlYaml *node = kl_pool_take (&self->pool, sizeof *node);

  *node = (KlYaml){ .syntax.kind = kind, .style = (guint8) style };
  if (old) {
    node->layout = kl_yaml_of (old)->layout;
    node->syntax.line = old->line;
  }
  return node;
}

const KlSyntax *
kl_spell_printed (KlSpelling *self, const KlSyntax *old, const char *yaml)
{
  KlYaml *node = replace (self, old, KL_SYNTAX_TEXT, KL_YAML_PRINTED);

  node->syntax.text = kl_pool_copy (&self->pool, yaml, strlen (yaml));
  return &node->syntax;
}

const KlSyntax *
kl_spell_text (KlSpelling *self, const KlSyntax *old, const char *text)
{
  g_autoptr (GString) printed = NULL;

  if (old && old->kind == KL_SYNTAX_TEXT && g_str_equal (old->text, text))
    return old;
  printed = g_string_new (NULL);
  kl_print_string (text, KL_NOTATION_SCENE, printed);
  return kl_spell_printed (self, old, printed->str);
}

gboolean
kl_is_spelled_in_frames (const KlSyntax *value)
{
  double number;

  return value && value->kind == KL_SYNTAX_TEXT && !kl_number_parse (value->text, &number, NULL);
}

static gboolean
says (KlSpelling *self, const KlSyntax *old, const KlValueType *type, gconstpointer data)
{
  g_auto (KlValue) value = { 0 };
  const KlSyntax *source;

  kl_value_init (&value, type, NULL);
  return kl_read_input (old, type, &self->model->rate, value.data, &source, NULL) && !source &&
         kl_data_equal (type, value.data, data);
}

static gboolean
items_say (KlSpelling *self, KlSyntaxKind kind, const GPtrArray *items, const KlValueType *type,
           gconstpointer data)
{
  return says (
    self, &(KlSyntax){ .kind = kind, .n_items = items->len, .items = (const KlSyntax *const *) items->pdata },
    type, data);
}

/* Puts back each part of an edited list or mapping that the edit left alone, with its comments. */
static const KlSyntax *
keep_parts (KlSpelling *self, const KlSyntax *old, const KlSyntax *fresh, const KlValueType *type,
            gconstpointer data)
{
  const guint step = old->kind == KL_SYNTAX_MAP ? 2 : 1;
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (KlSpeltField));

  for (guint i = 0; i < fresh->n_items; i++)
    g_ptr_array_add (items, (gpointer) fresh->items[i]);
  for (guint i = step - 1; i < fresh->n_items; i += step) {
    const KlSyntax *part = step == 2          ? kl_syntax_find (old, fresh->items[i - 1]->text)
                           : i < old->n_items ? old->items[i]
                                              : NULL;

    items->pdata[i] = (gpointer) (part ? part : fresh->items[i]);
    if (part && !items_say (self, old->kind, items, type, data))
      items->pdata[i] =
        (gpointer) (fresh->items[i]->text ? kl_spell_printed (self, part, fresh->items[i]->text)
                                          : fresh->items[i]);
    if (step == 2)
      g_array_append_vals (fields, &(KlSpeltField){ fresh->items[i - 1]->text, items->pdata[i] }, 1);
  }
  if (step == 2)
    return kl_spell_map (self, old, (const KlSpeltField *) fields->data, fields->len, KL_YAML_FLOW);
  return kl_spell_collection (self, old, KL_SYNTAX_LIST, items, KL_YAML_FLOW);
}

static const KlSyntax *
spell_host_value (KlSpelling *self, const KlSyntax *old, const KlValueType *type, gconstpointer data)
{
  const KlHeld *held = kl_data_get_object (type, data);
  const KlHost *host = held ? kl_hosts_find (self->hosts, g_value_get_object (&held->value)) : NULL;

  if (!host && !self->error)
    g_set_error (&self->error, KL_ERROR, KL_ERROR_TYPE, "a %s cannot be saved until the application %s",
                 type->name, held ? "gives it a name" : "maps its type");
  return kl_spell_text (self, old, host ? host->name : "");
}

const KlSyntax *
kl_spell_value (KlSpelling *self, const KlSyntax *old, const KlValueType *type, gconstpointer data,
                gboolean in_frames)
{
  g_autoptr (GString) printed = NULL;

  if (old && says (self, old, type, data))
    return old;
  printed = g_string_new (NULL);
  if (type == &kl_float_type && (in_frames || kl_is_spelled_in_frames (old))) {
    const double seconds = *(const double *) data,
                 frame = round (kl_rate_to_frame (&self->model->rate, seconds));

    if (kl_rate_to_seconds (&self->model->rate, frame) == seconds) {
      kl_number_print (frame, printed);
      return kl_spell_printed (self, old, g_string_append_c (printed, 'f')->str);
    }
  }
  if (!kl_data_is_printable (type, data))
    return spell_host_value (self, old, type, data);
  kl_data_print (type, data, KL_NOTATION_SCENE, printed);
  if (old && old->n_items > 0 && printed->len < LONGEST_VALUE_KEPT_IN_PARTS) {
    const KlYaml *fresh = kl_yaml_read (&self->pool, printed->str, NULL);

    if (fresh && fresh->syntax.kind == old->kind)
      return keep_parts (self, old, &fresh->syntax, type, data);
  }
  return kl_spell_printed (self, old, printed->str);
}

const KlSyntax *
kl_spell_connection (KlSpelling *self, const KlSyntax *old, const KlPort *source)
{
  const KlSyntax *old_path = old ? kl_read_connection (old) : NULL;
  g_autofree char *path = NULL;

  if (old_path && kl_model_lookup_port (self->model, old_path->text, NULL) == source)
    return old;
  path = kl_port_describe (source);
  return kl_spell_map (self, old, &(KlSpeltField){ "from", kl_spell_text (self, NULL, path) }, 1,
                       KL_YAML_FLOW);
}

static gboolean
has_items (const KlSyntax *const *old, guint n_old, const GPtrArray *items)
{
  return n_old == items->len && (n_old == 0 || memcmp (old, items->pdata, n_old * sizeof (gpointer)) == 0);
}

const KlSyntax *
kl_spell_collection (KlSpelling *self, const KlSyntax *old, KlSyntaxKind kind, GPtrArray *items,
                     KlYamlStyle style)
{
  const gsize size = items->len * sizeof (gpointer);
  KlYaml *node;

  if (old && old->kind == kind &&
      (has_items (old->items, old->n_items, items) ||
       has_items (kl_yaml_of (old)->written, kl_yaml_of (old)->n_written, items)))
    return old;
  node =
    replace (self, old, kind, old && old->kind == kind && old->n_items > 0 ? kl_yaml_of (old)->style : style);
  for (guint i = 0; i < items->len; i++) {
    const KlYaml *item = items->pdata[i];

    /* New keys get a line each, which takes their node out of its braces. */
    if (item->style == KL_YAML_BLOCK && item->syntax.line == 0 && item->n_written > 0 &&
        node->style == KL_YAML_FLOW)
      node->style = KL_YAML_BLOCK;
  }
  node->syntax.n_items = node->n_written = items->len;
  if (size > 0)
    node->syntax.items = node->written = memcpy (kl_pool_take (&self->pool, size), items->pdata, size);
  return &node->syntax;
}

static void
add_field (GPtrArray *items, const KlSyntax *name, const KlSyntax *value)
{
  g_ptr_array_add (items, (gpointer) name);
  g_ptr_array_add (items, (gpointer) value);
}

/* The search starts at @place, as in kl_find_old_near(). */
static int
find_field (const KlSpeltField *fields, guint n_fields, const char *name, guint *place)
{
  for (guint i = 0; i < n_fields; i++) {
    const guint index = (*place + i) % n_fields;

    if (fields[index].value && kl_word_equal (fields[index].name, name))
      return (int) (*place = index);
  }
  return -1;
}

/* Whether @old has @field, as one of its @n_own items or else unchanged through a merge. */
static gboolean
has_field (const KlSyntax *old, const KlSyntax *const *own, guint n_own, const KlSpeltField *field)
{
  const KlSyntax as_written = { .kind = KL_SYNTAX_MAP, .n_items = n_own, .items = own };

  return old &&
         (kl_syntax_find (&as_written, field->name) || kl_syntax_find (old, field->name) == field->value);
}

const KlSyntax *
kl_spell_map (KlSpelling *self, const KlSyntax *old, const KlSpeltField *fields, guint n_fields,
              KlYamlStyle style)
{
  g_autoptr (GPtrArray) items = g_ptr_array_sized_new (2 * n_fields);
  const gboolean was_map = old && old->kind == KL_SYNTAX_MAP;
  const KlSyntax *const *own = was_map ? kl_yaml_of (old)->written : NULL;
  guint n_own = was_map ? kl_yaml_of (old)->n_written : 0, next = 0, place = 0;

  /* A merge can be overridden, but no field can be taken out of it. */
  for (guint i = 0; was_map && i < old->n_items; i += 2)
    if (find_field (fields, n_fields, old->items[i]->text, &place) < 0) {
      own = old->items;
      n_own = old->n_items;
    }

  /* A new field goes before the first old one that follows it in @fields. */
  for (guint i = 0; i <= n_own; i += 2) {
    const int index = i < n_own ? find_field (fields, n_fields, own[i]->text, &place) : (int) n_fields;

    for (; (int) next < index; next++)
      if (fields[next].value && !has_field (old, own, n_own, &fields[next]))
        add_field (items, kl_spell_text (self, NULL, fields[next].name), fields[next].value);
    next += (int) next == index;
    if (i < n_own && (index >= 0 || kl_yaml_is_merge (own[i])))
      add_field (items, own[i], index >= 0 ? fields[index].value : own[i + 1]);
  }
  return kl_spell_collection (self, old, KL_SYNTAX_MAP, items, style);
}

const KlSyntax *
kl_spell_section (KlSpelling *self, const KlSyntax *old, GPtrArray *items)
{
  if (items->len > 0)
    return kl_spell_collection (self, old, KL_SYNTAX_MAP, items, KL_YAML_BLOCK);
  return old && old->n_items == 0 ? old : NULL;
}

const KlSyntax *const *
kl_find_old_near (const KlSyntax *old, const char *name, GEqualFunc equal, guint *place)
{
  for (guint i = 0; old && old->kind == KL_SYNTAX_MAP && i < old->n_items; i += 2)
    if (equal (old->items[(*place + i) % old->n_items]->text, name))
      return &old->items[*place = (*place + i) % old->n_items];
  return NULL;
}
