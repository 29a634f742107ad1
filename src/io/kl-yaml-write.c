/* Writes trees back. libyaml's emitter cannot write comments. */
#include "io/kl-yaml-private.h"

#include "value/kl-value-type.h"

#define INDENT 2

/* YAML readers look no further ahead than this for the colon after a name. */
#define LONGEST_BARE_NAME 1000

static void
write_indent (KlYamlWriter *self, guint indent)
{
  for (guint i = 0; i < indent; i++)
    g_string_append_c (self->text, ' ');
}

void
kl_yaml_write_lines (KlYamlWriter *self, const char *lines, guint indent)
{
  while (lines && *lines) {
    gsize length = strcspn (lines, "\n");

    write_indent (self, length > 0 ? indent : 0);
    g_string_append_c (g_string_append_len (self->text, lines, (gssize) length), '\n');
    lines += length + (lines[length] == '\n');
  }
}

/* An alias stays one only if its anchor is still in the text, and still means the same. */
static gboolean
is_alias (const KlYamlWriter *self, const KlYaml *node)
{
  return node->anchor &&
         g_hash_table_lookup (self->anchors, node->anchor) == (node->target ? node->target : node);
}

static void
write_anchor (KlYamlWriter *self, const KlYaml *node, const char *before, const char *after)
{
  if (!node->anchor)
    return;
  g_string_append_printf (self->text, "%s&%s%s", before, node->anchor, after);
  g_hash_table_insert (self->anchors, (gpointer) node->anchor,
                       (gpointer) (node->target ? node->target : node));
}

static gboolean
has_odd_characters (const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    if (*text != '\n' && !g_unichar_isprint (g_utf8_get_char (text)))
      return TRUE;
  return FALSE;
}

static void
write_scalar (KlYamlWriter *self, const KlYaml *node, gboolean is_in_flow)
{
  const char *text = node->syntax.text;
  const gboolean is_simple =
    node->style != KL_YAML_PRINTED && !strchr (text, '\n') && !has_odd_characters (text);

  if (node->syntax.kind == KL_SYNTAX_EMPTY) {
    g_string_append (self->text, *text ? text : "~");
  } else if (node->style == KL_YAML_PRINTED || (node->style == KL_YAML_PLAIN && is_simple && *text &&
                                                !strpbrk (text, is_in_flow ? ",[]{}?:" : "") &&
                                                !g_str_has_suffix (text, ":") && !g_str_equal (text, "-"))) {
    g_string_append (self->text, text);
  } else if (node->style == KL_YAML_SINGLE_QUOTED && is_simple) {
    g_autoptr (GString) doubled = g_string_new (text);

    g_string_replace (doubled, "'", "''", 0);
    g_string_append_printf (self->text, "'%s'", doubled->str);
  } else {
    kl_print_string (text, KL_NOTATION_JSON, self->text);
  }
}

static void
write_name (KlYamlWriter *self, const KlYaml *name, gboolean is_in_flow, guint indent)
{
  const gsize start = self->text->len;

  write_scalar (self, name, is_in_flow);
  if (self->text->len - start > LONGEST_BARE_NAME) {
    g_string_insert (self->text, (gssize) start, "? ");
    g_string_append_c (self->text, is_in_flow ? ' ' : '\n');
    write_indent (self, indent);
  }
  g_string_append_c (self->text, ':');
}

static void
write_inline (KlYamlWriter *self, const KlYaml *node, gboolean is_in_flow)
{
  const gboolean is_map = node->syntax.kind == KL_SYNTAX_MAP;

  if (is_alias (self, node)) {
    g_string_append_printf (self->text, "*%s", node->anchor);
    return;
  }
  write_anchor (self, node, "", " ");
  if (node->syntax.text) {
    write_scalar (self, node, is_in_flow);
    return;
  }
  g_string_append_c (self->text, is_map ? '{' : '[');
  for (guint i = 0; i < node->n_written; i++) {
    g_string_append (self->text, i > 0 ? ", " : "");
    if (is_map) {
      write_name (self, kl_yaml_of (node->written[i++]), TRUE, 0);
      g_string_append_c (self->text, ' ');
    }
    write_inline (self, kl_yaml_of (node->written[i]), TRUE);
  }
  g_string_append_c (self->text, is_map ? '}' : ']');
}

/* Comments need lines of their own, even among items that had brackets around them. */
static gboolean
is_block (const KlYamlWriter *self, const KlYaml *node)
{
  if (node->n_written == 0 || is_alias (self, node))
    return FALSE;
  for (guint i = 0; i < node->n_written && node->style != KL_YAML_BLOCK; i++) {
    const KlYaml *item = kl_yaml_of (node->written[i]);

    if (item->comments.beside || (item->comments.above && strchr (item->comments.above, '#')) ||
        is_block (self, item))
      return TRUE;
  }
  return node->style == KL_YAML_BLOCK;
}

static gboolean
is_literal (const KlYamlWriter *self, const KlYaml *node)
{
  const char *text = node->syntax.text;

  return node->style == KL_YAML_LITERAL && !is_alias (self, node) && *text && !g_ascii_isspace (*text) &&
         !g_str_has_suffix (text, "\n\n") && !has_odd_characters (text);
}

static void write_item (KlYamlWriter *self, const KlYaml *item, guint indent);

static void
write_items (KlYamlWriter *self, const KlYaml *node, guint indent)
{
  for (guint i = 0; i < node->n_written; i++)
    if (node->syntax.kind == KL_SYNTAX_MAP) {
      kl_yaml_write_field (self, kl_yaml_of (node->written[i]), kl_yaml_of (node->written[i + 1]), indent);
      i++;
    } else {
      write_item (self, kl_yaml_of (node->written[i]), indent);
    }
}

static void
add_beside (KlYamlWriter *self, gsize at, const char *comment)
{
  if (comment) {
    g_autofree char *spaced = g_strconcat (" ", comment, NULL);

    g_string_insert (self->text, (gssize) (at + strcspn (self->text->str + at, "\n")), spaced);
  }
}

/* Writes what follows a colon or a dash. */
static void
write_value (KlYamlWriter *self, const KlYaml *value, const KlComments *comments, guint indent)
{
  const gboolean as_block = is_block (self, value), as_literal = is_literal (self, value);

  if (as_block || as_literal)
    write_anchor (self, value, " ", "");
  if (as_literal) {
    g_string_append (self->text, g_str_has_suffix (value->syntax.text, "\n") ? " |" : " |-");
  } else if (!as_block) {
    g_string_append_c (self->text, ' ');
    write_inline (self, value, FALSE);
  }
  add_beside (self, self->text->len, comments->beside);
  g_string_append_c (self->text, '\n');

  if (as_block)
    write_items (self, value, indent + INDENT);
  else if (as_literal)
    kl_yaml_write_lines (self, value->syntax.text, indent + INDENT);
}

static void
write_item (KlYamlWriter *self, const KlYaml *item, guint indent)
{
  const KlYaml *first = item->n_written > 0 ? kl_yaml_of (item->written[0]) : NULL;
  gsize start;

  kl_yaml_write_lines (self, item->comments.above, indent);
  start = self->text->len;

  /* A block shares its first line with the dash, if nothing else needs that line. */
  if (first && is_block (self, item) && !item->anchor && !first->comments.above &&
      !(first->comments.beside && item->comments.beside)) {
    write_items (self, item, indent + INDENT);
    self->text->str[start + indent] = '-';
    add_beside (self, start, item->comments.beside);
  } else {
    write_indent (self, indent);
    g_string_append_c (self->text, '-');
    write_value (self, item, &item->comments, indent);
  }
}

void
kl_yaml_write_field (KlYamlWriter *self, const KlYaml *name, const KlYaml *value, guint indent)
{
  kl_yaml_write_lines (self, name->comments.above, indent);
  write_indent (self, indent);
  write_name (self, name, FALSE, indent);
  if (value) {
    write_value (self, value, &name->comments, indent);
  } else {
    add_beside (self, self->text->len, name->comments.beside);
    g_string_append_c (self->text, '\n');
  }

  /* Any deeper, they would become part of a block of text that ends the value. */
  kl_yaml_write_lines (self, name->comments.below, indent + INDENT);
}
