/* Turns a scene's YAML into JSON, which has no comments, anchors or merges. */
#include "io/kl-yaml-private.h"

#include "value/kl-number-private.h"
#include "value/kl-script-private.h"
#include "value/kl-words-private.h"

/* Whatever else is bare can be quoted and mean the same, except in a payload. */
static void
write_scalar (const KlSyntax *scalar, gboolean is_payload, const GRegex *literal, GString *text)
{
  g_autoptr (GVariant) meaning = is_payload ? g_variant_ref_sink (kl_syntax_guess_value (scalar)) : NULL;

  if (meaning && g_variant_is_of_type (meaning, G_VARIANT_TYPE_DOUBLE))
    kl_number_print (g_variant_get_double (meaning), text);
  else if (meaning && g_variant_is_of_type (meaning, G_VARIANT_TYPE_BOOLEAN))
    g_string_append (text, g_variant_get_boolean (meaning) ? "true" : "false");
  else if (!meaning && !scalar->is_quoted && g_regex_match (literal, scalar->text, 0, NULL))
    g_string_append (text, scalar->text);
  else
    kl_print_string (scalar->text, KL_NOTATION_JSON, text);
}

static void
start_line (guint depth, GString *text)
{
  g_string_append_printf (text, "\n%*s", (int) (2 * depth), "");
}

/* A block in YAML has a line for each item here too. */
static void
write_value (const KlSyntax *value, gboolean is_payload, guint depth, const GRegex *literal, GString *text)
{
  const gboolean is_map = value->kind == KL_SYNTAX_MAP,
                 is_block = kl_yaml_of (value)->style >= KL_YAML_BLOCK && value->n_items > 0;

  if (value->kind == KL_SYNTAX_EMPTY) {
    g_string_append (text, "null");
    return;
  }
  if (value->kind == KL_SYNTAX_TEXT) {
    write_scalar (value, is_payload, literal, text);
    return;
  }
  g_string_append_c (text, is_map ? '{' : '[');
  for (guint i = 0; i < value->n_items; i += is_map ? 2 : 1) {
    const char *name = is_map ? value->items[i]->text : NULL;

    g_string_append (text, i == 0 ? "" : is_block ? "," : ", ");
    if (is_block)
      start_line (depth + 1, text);
    if (name) {
      kl_print_string (name, KL_NOTATION_JSON, text);
      g_string_append (text, ": ");
    }
    write_value (value->items[i + (name != NULL)],
                 is_payload || (name && kl_word_equal (name, "payload") && kl_syntax_find (value, "emit")),
                 depth + (is_block != FALSE), literal, text);
  }
  if (is_block)
    start_line (depth, text);
  g_string_append_c (text, is_map ? '}' : ']');
}

char *
kl_yaml_to_json (const char *yaml, GError **error)
{
  g_autoptr (GRegex) literal =
    g_regex_new ("^(true|false|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?)$", 0, 0, NULL);
  g_auto (KlPool) pool = { 0 };
  const KlYaml *root = kl_yaml_read (&pool, yaml, error);
  GString *text;

  if (!root)
    return NULL;
  write_value (&root->syntax, FALSE, 0, literal, text = g_string_new (NULL));
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}
