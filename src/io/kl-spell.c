#include "io/kl-spell-private.h"

#include "value/kl-number-private.h"
#include "value/kl-words-private.h"

#include <math.h>

/* An item of a list carries its own comments, which its replacement takes over. */
static KlYaml *
replace (KlSpelling *self, const KlSyntax *old, KlSyntaxKind kind, KlYamlStyle style)
{
  KlYaml *node = kl_pool_take (&self->pool, sizeof *node);

  *node = (KlYaml){ .syntax.kind = kind, .style = (guint8) style };
  if (old)
    node->comments = kl_yaml_of (old)->comments;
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
  if (!type->print && !type->words && !kl_value_type_is_numeric (type) && !self->error)
    g_set_error (&self->error, KL_ERROR, KL_ERROR_TYPE,
                 "a constant of the type %s cannot be written to a file", type->name);
  kl_data_print (type, data, KL_NOTATION_SCENE, printed);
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

const KlSyntax *
kl_spell_collection (KlSpelling *self, const KlSyntax *old, KlSyntaxKind kind, GPtrArray *items,
                     KlYamlStyle style)
{
  const gsize size = items->len * sizeof (gpointer);
  KlYaml *node;

  if (old && old->kind == kind && old->n_items == items->len &&
      (size == 0 || memcmp (old->items, items->pdata, size) == 0))
    return old;
  node =
    replace (self, old, kind, old && old->kind == kind && old->n_items > 0 ? kl_yaml_of (old)->style : style);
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

const KlSyntax *
kl_spell_map (KlSpelling *self, const KlSyntax *old, const KlSpeltField *fields, guint n_fields,
              KlYamlStyle style)
{
  g_autoptr (GPtrArray) items = g_ptr_array_sized_new (2 * n_fields);

  for (guint i = 0; old && old->kind == KL_SYNTAX_MAP && i < old->n_items; i += 2)
    for (guint k = 0; k < n_fields; k++)
      if (fields[k].value && kl_word_equal (old->items[i]->text, fields[k].name))
        add_field (items, old->items[i], fields[k].value);
  for (guint k = 0; k < n_fields; k++)
    if (fields[k].value && !(old && kl_syntax_find (old, fields[k].name)))
      add_field (items, kl_spell_text (self, NULL, fields[k].name), fields[k].value);
  return kl_spell_collection (self, old, KL_SYNTAX_MAP, items, style);
}
