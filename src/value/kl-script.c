#include "value/kl-script-private.h"

#include "value/kl-number-private.h"
#include "value/kl-words-private.h"

G_DEFINE_BOXED_TYPE (KlScript, kl_script, kl_script_ref, kl_script_unref)

const KlValueType kl_script_type = {
  KL_VALUE_TYPE_INIT,
  .name = "script",
  .size = sizeof (gpointer),
  .ref = (GBoxedCopyFunc) kl_script_ref,
  .unref = (GDestroyNotify) kl_script_unref,
  .is_unlisted = TRUE,
};

static KlScript *
new_node (KlSyntaxKind kind, const char *text)
{
  KlScript *self = g_atomic_rc_box_new0 (KlScript);

  self->syntax = (KlSyntax){ kind, .text = text ? g_utf8_make_valid (text, -1) : NULL };
  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_script_unref);
  return self;
}

/**
 * kl_script_new:
 *
 * Returns: (transfer full): a script with no states yet
 */
KlScript *
kl_script_new (void)
{
  return new_node (KL_SYNTAX_MAP, NULL);
}

/**
 * kl_script_ref:
 * @self: a script
 *
 * Returns: (transfer full): the same
 */
KlScript *
kl_script_ref (KlScript *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_node (gpointer data)
{
  KlScript *self = data;

  g_free ((char *) self->syntax.text);
  g_ptr_array_unref (self->items);
}

/**
 * kl_script_unref:
 * @self: a script
 */
void
kl_script_unref (KlScript *self)
{
  g_atomic_rc_box_release_full (self, clear_node);
}

static KlScript *
insert (KlScript *self, guint index, KlScript *item)
{
  if (item)
    g_ptr_array_insert (self->items, (int) index, item);
  self->syntax.items = (const KlSyntax *const *) self->items->pdata;
  self->syntax.n_items = self->items->len;
  return item;
}

KlScript *
kl_script_copy (const KlSyntax *syntax, GHashTable *changes)
{
  const char *changed = changes ? g_hash_table_lookup (changes, syntax) : NULL;
  KlScript *self = new_node (syntax->kind, changed ? changed : syntax->text);

  self->syntax.is_quoted = syntax->is_quoted;
  for (guint i = 0; i < syntax->n_items; i++)
    insert (self, i, kl_script_copy (syntax->items[i], changes));
  return self;
}

/* Digits that a double would change, as in 007 or a long serial number, stay text. */
GVariant *
kl_syntax_guess_value (const KlSyntax *self)
{
  const char *digits = self->text + strspn (self->text, "+-");
  const gsize n_digits = strspn (digits, G_CSET_DIGITS);
  double number;

  if (!self->is_quoted && (kl_word_equal (self->text, "true") || kl_word_equal (self->text, "false")))
    return g_variant_new_boolean (kl_word_equal (self->text, "true"));
  if (!self->is_quoted && kl_number_parse (self->text, &number, NULL) &&
      (digits[n_digits] || ((*digits != '0' || n_digits == 1) && ABS (number) < 0x1p53)))
    return g_variant_new_double (number);
  return g_variant_new_string (self->text);
}

/* Gives the place of an entry's name, or the end. */
static guint
find_entry (const KlSyntax *self, const char *name, GEqualFunc equal)
{
  guint index = 0;

  while (index < self->n_items && !equal (self->items[index]->text, name))
    index += 2;
  return index;
}

static KlScript *
take_entry (KlScript *self, const char *name, GEqualFunc equal, KlScript *value)
{
  const guint index = find_entry (&self->syntax, name, equal);

  if (index < self->items->len)
    g_ptr_array_remove_range (self->items, index, 2);
  insert (self, index, value ? new_node (KL_SYNTAX_TEXT, name) : NULL);
  return insert (self, index + 1, value);
}

const KlSyntax *
kl_syntax_find_named (const KlSyntax *self, const char *name)
{
  const guint index = self ? find_entry (self, name, g_str_equal) : 0;

  return self && index < self->n_items ? self->items[index + 1] : NULL;
}

void
kl_script_take_named (KlScript *self, const char *name, KlScript *value)
{
  take_entry (self, name, g_str_equal, value);
}

static KlScript *
get_field (KlScript *self, const char *field, KlSyntaxKind kind)
{
  KlScript *found = (KlScript *) kl_syntax_find (&self->syntax, field);

  return found && found->syntax.kind == kind ? found
                                             : take_entry (self, field, kl_word_equal, new_node (kind, NULL));
}

/**
 * kl_script_get_part:
 * @self: a script or a part
 * @field: a field that has fields of its own, such as a step's `sync` or `payload`
 *
 * Returns: (transfer none): that part, which is added if it was not there
 */
KlScript *
kl_script_get_part (KlScript *self, const char *field)
{
  g_return_val_if_fail (self && field, NULL);

  return get_field (self, field, KL_SYNTAX_MAP);
}

static void
set_scalar (KlScript *self, const char *field, const char *text, gboolean is_quoted)
{
  KlScript *scalar;

  g_return_if_fail (self && field);

  if ((scalar = take_entry (self, field, kl_word_equal, text ? new_node (KL_SYNTAX_TEXT, text) : NULL)))
    scalar->syntax.is_quoted = is_quoted;
}

/**
 * kl_script_set_text:
 * @self: a script or a part
 * @field: one of its fields
 * @text: (nullable): a name or a word, or %NULL to leave the field out
 */
void
kl_script_set_text (KlScript *self, const char *field, const char *text)
{
  set_scalar (self, field, text, TRUE);
}

/**
 * kl_script_set_number:
 * @self: a script or a part
 * @field: one of its fields
 * @number: its value
 */
void
kl_script_set_number (KlScript *self, const char *field, double number)
{
  g_autoptr (GString) text = g_string_new (NULL);

  kl_number_print (number, text);
  set_scalar (self, field, text->str, FALSE);
}

/**
 * kl_script_set_bool:
 * @self: a script or a part
 * @field: one of its fields
 * @truth: its value
 */
void
kl_script_set_bool (KlScript *self, const char *field, gboolean truth)
{
  set_scalar (self, field, truth ? "true" : "false", FALSE);
}

/**
 * kl_script_set_list:
 * @self: a script or a part
 * @field: a field such as `loop`, `mask` or `range`
 * @texts: (array zero-terminated=1): its items
 */
void
kl_script_set_list (KlScript *self, const char *field, const char *const *texts)
{
  KlScript *list;

  g_return_if_fail (self && field && texts);

  list = take_entry (self, field, kl_word_equal, new_node (KL_SYNTAX_LIST, NULL));
  for (guint i = 0; texts[i]; i++)
    insert (list, i, new_node (KL_SYNTAX_TEXT, texts[i]));
}

/**
 * kl_script_add_state:
 * @self: a script
 * @name: the name of a state, which replaces any that had it
 *
 * Returns: (transfer none): the state
 */
KlScript *
kl_script_add_state (KlScript *self, const char *name)
{
  g_return_val_if_fail (self && name, NULL);

  return take_entry (get_field (self, "states", KL_SYNTAX_MAP), name, g_str_equal, kl_script_new ());
}

static KlScript *
add_to_list (KlScript *self, const char *list_name, const char *field, const char *text)
{
  KlScript *list = get_field (self, list_name, KL_SYNTAX_LIST),
           *item = insert (list, list->items->len, kl_script_new ());

  take_entry (item, field, kl_word_equal, new_node (text ? KL_SYNTAX_TEXT : KL_SYNTAX_LIST, text));
  return item;
}

/**
 * kl_script_add_step:
 * @self: a state, a response, or a `sequence` or `parallel` step
 * @kind: the step's first field, such as `play`
 * @subject: (nullable): the value of that, or %NULL for a step that holds others or a number to be set
 *
 * Returns: (transfer none): the step
 */
KlScript *
kl_script_add_step (KlScript *self, const char *kind, const char *subject)
{
  g_return_val_if_fail (self && kind, NULL);

  return add_to_list (self,
                      kl_syntax_find (&self->syntax, "parallel")   ? "parallel"
                      : kl_syntax_find (&self->syntax, "sequence") ? "sequence"
                                                                   : "steps",
                      kind, subject);
}

/**
 * kl_script_add_response:
 * @self: a state, or the script itself for a response that every state falls back on
 * @event: the event that it answers
 *
 * Returns: (transfer none): the response
 */
KlScript *
kl_script_add_response (KlScript *self, const char *event)
{
  g_return_val_if_fail (self && event, NULL);

  return add_to_list (self, "responses", "event", event);
}
