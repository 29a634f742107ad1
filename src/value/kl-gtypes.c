#include "value/kl-gtypes-private.h"

#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

static GType
gtype_of (const KlValueType *type)
{
  return GPOINTER_TO_SIZE (type->user_data);
}

/* The values of an enum, or of flags, which are laid out alike. */
static const GEnumValue *
list_constants (const KlValueType *type)
{
  gpointer class = g_type_class_peek (gtype_of (type));

  return G_IS_ENUM_CLASS (class) ? ((GEnumClass *) class)->values
                                 : (const GEnumValue *) ((GFlagsClass *) class)->values;
}

static gboolean
parse_constant (const KlValueType *type, const KlSyntax *syntax, int *constant, GError **error)
{
  KlSpeller speller = { .given = syntax->text };
  g_autofree char *advice = NULL;
  gint64 number;

  if (!kl_syntax_expect (syntax, KL_SYNTAX_TEXT, "a name", error))
    return FALSE;
  for (const GEnumValue *known = list_constants (type); known->value_nick; known++) {
    *constant = known->value;
    if (kl_word_equal (known->value_nick, syntax->text) || kl_word_equal (known->value_name, syntax->text))
      return TRUE;
  }
  if (g_ascii_string_to_signed (syntax->text, 10, G_MININT, G_MAXUINT, &number, NULL)) {
    *constant = (int) number;
    return TRUE;
  }
  for (const GEnumValue *known = list_constants (type); known->value_nick; known++)
    kl_speller_offer (&speller, known->value_nick);
  advice = kl_speller_advise (&speller);
  return kl_syntax_fail (syntax, error, "%s has no value '%s'%s", type->name, syntax->text, advice);
}

static gboolean
parse_enum (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
            GError **error)
{
  return parse_constant (type, syntax, value, error);
}

static void
print_enum (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  const GEnumValue *known = g_enum_get_value (g_type_class_peek (gtype_of (type)), *(const int *) value);

  if (known)
    kl_print_string (known->value_nick, notation, text);
  else
    g_string_append_printf (text, "%d", *(const int *) value);
}

static gboolean
admit_enum (const KlValueType *type, gpointer value, GError **error)
{
  return g_enum_get_value (g_type_class_peek (gtype_of (type)), *(int *) value) ||
         kl_fail (error, KL_ERROR_INVALID, "%s has no value %d", type->name, *(int *) value);
}

/* A list of names, or one. */
static gboolean
parse_flags (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
             GError **error)
{
  *(int *) value = 0;
  for (guint i = 0; i < (syntax->kind == KL_SYNTAX_LIST ? syntax->n_items : 1); i++) {
    int flag = 0;

    if (!parse_constant (type, syntax->kind == KL_SYNTAX_LIST ? syntax->items[i] : syntax, &flag, error))
      return FALSE;
    *(int *) value |= flag;
  }
  return TRUE;
}

static void
print_flags (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  const char *separator = "";

  g_string_append_c (text, '[');
  for (guint left = *(const guint *) value; left; separator = ", ") {
    const GFlagsValue *known = g_flags_get_first_value (g_type_class_peek (gtype_of (type)), left);

    g_string_append (text, separator);
    if (known)
      kl_print_string (known->value_nick, notation, text);
    else
      g_string_append_printf (text, "%u", left);
    left = known ? left & ~known->value : 0;
  }
  g_string_append_c (text, ']');
}

static void
clear_held (gpointer held)
{
  g_value_unset (&((KlHeld *) held)->value);
  g_free (((KlHeld *) held)->name);
}

static void
unref_held (gpointer held)
{
  g_atomic_rc_box_release_full (held, clear_held);
}

static const KlHeld *
held_at (gconstpointer value)
{
  return *(const KlHeld *const *) value;
}

static KlHeld *
replace_held (const KlValueType *type, gpointer value)
{
  KlHeld *held = g_atomic_rc_box_new0 (KlHeld);

  kl_data_clear (type, value);
  g_value_init (&held->value, gtype_of (type));
  return *(KlHeld **) value = held;
}

static gboolean
equal_held (const KlValueType *type, gconstpointer a, gconstpointer b)
{
  const KlHeld *x = held_at (a), *y = held_at (b);

  if (x && y && gtype_of (type) == G_TYPE_STRV)
    return g_strv_equal (g_value_get_boxed (&x->value), g_value_get_boxed (&y->value));
  return x && y && x->value.data[0].v_pointer == y->value.data[0].v_pointer &&
         g_strcmp0 (x->name, y->name) == 0;
}

static gboolean
is_object (const KlValueType *type)
{
  return type->equal == equal_held && g_type_is_a (gtype_of (type), G_TYPE_OBJECT);
}

static gboolean
is_spelled_as_text (GType gtype)
{
  return gtype == G_TYPE_VARIANT || gtype == G_TYPE_GTYPE ||
         (g_value_type_transformable (gtype, G_TYPE_STRING) &&
          g_value_type_transformable (G_TYPE_STRING, gtype));
}

static gboolean
parse_text (const KlSyntax *syntax, GValue *value, GError **error)
{
  g_auto (GValue) text = G_VALUE_INIT;

  g_value_set_string (g_value_init (&text, G_TYPE_STRING), syntax->text);
  if (G_VALUE_HOLDS_VARIANT (value))
    g_value_take_variant (value, g_variant_parse (NULL, syntax->text, NULL, NULL, NULL));
  else if (G_VALUE_HOLDS_GTYPE (value))
    g_value_set_gtype (value, g_type_from_name (syntax->text));
  else
    g_value_transform (&text, value);
  return value->data[0].v_pointer ||
         kl_syntax_fail (syntax, error, "'%s' is not a %s", syntax->text, G_VALUE_TYPE_NAME (value));
}

static char *
print_text (const GValue *value)
{
  g_auto (GValue) text = G_VALUE_INIT;

  if (G_VALUE_HOLDS_VARIANT (value))
    return g_variant_print (g_value_get_variant (value), TRUE);
  if (G_VALUE_HOLDS_GTYPE (value))
    return g_strdup (g_type_name (g_value_get_gtype (value)));
  g_value_transform (value, g_value_init (&text, G_TYPE_STRING));
  return g_value_dup_string (&text);
}

static gboolean
parse_strings (const KlSyntax *syntax, GValue *value, GError **error)
{
  g_autoptr (GStrvBuilder) strings = g_strv_builder_new ();

  if (!kl_syntax_expect (syntax, KL_SYNTAX_LIST, "a list of strings", error))
    return FALSE;
  for (guint i = 0; i < syntax->n_items; i++) {
    if (!kl_syntax_expect (syntax->items[i], KL_SYNTAX_TEXT, "text", error))
      return FALSE;
    g_strv_builder_add (strings, syntax->items[i]->text);
  }
  g_value_take_boxed (value, g_strv_builder_end (strings));
  return TRUE;
}

static gboolean
parse_held (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate, gpointer value,
            GError **error)
{
  gboolean is_parsed = TRUE;

  kl_data_clear (type, value);
  if (syntax->kind == KL_SYNTAX_EMPTY && syntax->text && *syntax->text)
    return TRUE;
  if (gtype_of (type) == G_TYPE_STRV)
    is_parsed = parse_strings (syntax, &replace_held (type, value)->value, error);
  else if (!is_object (type) && !is_spelled_as_text (gtype_of (type)))
    is_parsed = kl_syntax_fail (syntax, error,
                                "a %s cannot be written out; connect it with {from: NODE.PORT}", type->name);
  else if (!kl_syntax_expect (syntax, KL_SYNTAX_TEXT, is_object (type) ? "the name of an object" : "text",
                              error))
    is_parsed = FALSE;
  else if (is_object (type))
    replace_held (type, value)->name = g_strdup (syntax->text);
  else
    is_parsed = parse_text (syntax, &replace_held (type, value)->value, error);
  if (!is_parsed)
    kl_data_clear (type, value);
  return is_parsed;
}

static void
print_held (const KlValueType *type, gconstpointer value, KlNotation notation, GString *text)
{
  const KlHeld *held = held_at (value);

  if (!held) {
    g_string_append (text, "null");
  } else if (gtype_of (type) == G_TYPE_STRV) {
    const char *const *strings = g_value_get_boxed (&held->value);

    g_string_append_c (text, '[');
    for (guint i = 0; strings[i]; i++)
      kl_print_string (strings[i], notation, g_string_append (text, i > 0 ? ", " : ""));
    g_string_append_c (text, ']');
  } else {
    g_autofree char *spelled =
      !is_object (type) && is_spelled_as_text (gtype_of (type)) ? print_text (&held->value) : NULL;

    kl_print_string (held->name ? held->name : spelled ? spelled : type->name, notation, text);
  }
}

KlValueType
kl_gtype_describe (GType gtype)
{
  KlValueType type = { KL_VALUE_TYPE_INIT, .name = g_type_name (gtype), .size = sizeof (int),
                       .user_data = GSIZE_TO_POINTER (gtype) };

  /* The classes are kept, as the value type is. */
  if (G_TYPE_IS_ENUM (gtype)) {
    type.initial = &((GEnumClass *) g_type_class_ref (gtype))->values[0].value;
    type.parse = parse_enum;
    type.print = print_enum;
    type.admit = admit_enum;
  } else if (G_TYPE_IS_FLAGS (gtype)) {
    g_type_class_ref (gtype);
    type.parse = parse_flags;
    type.print = print_flags;
  } else {
    type.size = sizeof (KlHeld *);
    type.ref = g_atomic_rc_box_acquire;
    type.unref = unref_held;
    type.equal = equal_held;
    type.parse = parse_held;
    type.print = print_held;
  }
  return type;
}

void
kl_gtype_read (const GValue *given, KlValue *value)
{
  if (G_VALUE_HOLDS_ENUM (given))
    *(int *) value->data = g_value_get_enum (given);
  else if (G_VALUE_HOLDS_FLAGS (given))
    *(guint *) value->data = g_value_get_flags (given);
  else if (given->data[0].v_pointer)
    g_value_transform (given, &replace_held (value->type, value->data)->value);
}

void
kl_gtype_write (const KlValue *value, GValue *result)
{
  if (G_VALUE_HOLDS_ENUM (result))
    g_value_set_enum (result, *(const int *) value->data);
  else if (G_VALUE_HOLDS_FLAGS (result))
    g_value_set_flags (result, *(const guint *) value->data);
  else if (held_at (value->data))
    g_value_copy (&held_at (value->data)->value, result);
  else
    g_value_reset (result);
}

gboolean
kl_gtype_convert (const KlValue *source, const KlValueType *type, gpointer data)
{
  const KlHeld *held = kl_data_get_object (source->type, source->data);
  GObject *object = held ? g_value_get_object (&held->value) : NULL;

  if (source->type == &kl_int_type && (type->parse == parse_enum || type->parse == parse_flags)) {
    *(int *) data = (int) kl_value_get_int (source);
    return kl_value_get_int (source) >= G_MININT && kl_value_get_int (source) <= G_MAXUINT;
  }
  if (!is_object (type) || !is_object (source->type) ||
      (held && !(object && g_type_is_a (G_OBJECT_TYPE (object), gtype_of (type)))))
    return FALSE;
  if (object)
    g_value_set_object (&replace_held (type, data)->value, object);
  return TRUE;
}

const KlHeld *
kl_data_get_object (const KlValueType *type, gconstpointer data)
{
  return is_object (type) ? held_at (data) : NULL;
}

gboolean
kl_data_is_printable (const KlValueType *type, gconstpointer data)
{
  if (type->equal != equal_held)
    return (type->print && type->parse) || type->words || kl_value_type_is_numeric (type);
  return !held_at (data) || held_at (data)->name || gtype_of (type) == G_TYPE_STRV ||
         (!is_object (type) && is_spelled_as_text (gtype_of (type)));
}
