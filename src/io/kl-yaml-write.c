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

static void
save_for_line_end (KlYamlWriter *self, const char *comment)
{
  if (comment)
    g_string_append (g_string_append_c (self->line_end, ' '), comment);
}

static void
end_line (KlYamlWriter *self)
{
  g_string_append_c (g_string_append (self->text, self->line_end->str), '\n');
  g_string_truncate (self->line_end, 0);
  self->is_after_literal = FALSE;
}

void
kl_yaml_write_lines (KlYamlWriter *self, const char *lines, guint indent)
{
  while (lines && *lines) {
    /* Any deeper, a comment would become part of the text above it. */
    const char *start = lines + (self->is_after_literal ? strspn (lines, " ") : 0);
    const gsize length = strcspn (start, "\n");

    write_indent (self, length > 0 ? indent : 0);
    g_string_append_c (g_string_append_len (self->text, start, (gssize) length), '\n');
    lines = start + length + (start[length] == '\n');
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
    if (*text != '\n' && !g_ascii_isprint (*text) && !g_unichar_isprint (g_utf8_get_char (text)))
      return TRUE;
  return FALSE;
}

/* Text that was bare may have come from a place where more is allowed. */
static gboolean
can_stay_bare (const char *text, gboolean is_in_flow)
{
  return *text && !strpbrk (text, is_in_flow ? ",[]{}?:" : "") && !g_str_has_suffix (text, ":") &&
         !g_str_equal (text, "-");
}

static void
write_scalar (KlYamlWriter *self, const KlYaml *node, gboolean is_in_flow)
{
  const char *text = node->syntax.text;
  const gboolean is_simple =
    node->style != KL_YAML_PRINTED && !strchr (text, '\n') && !has_odd_characters (text);

  if (node->syntax.kind == KL_SYNTAX_EMPTY) {
    g_string_append (self->text, *text ? text : "~");
  } else if (node->style == KL_YAML_PRINTED ||
             (node->style == KL_YAML_PLAIN && is_simple && can_stay_bare (text, is_in_flow))) {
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

static void write_inline (KlYamlWriter *self, const KlYaml *node, gboolean is_in_flow, guint indent);

/* Items break lines where they did. A new collection does as the item before it. */
static void
write_flow_items (KlYamlWriter *self, const KlYaml *node, guint indent)
{
  const guint step = node->syntax.kind == KL_SYNTAX_MAP ? 2 : 1;
  gboolean starts_line = FALSE;

  for (guint i = 0; i < node->n_written; i += step) {
    const KlYaml *item = kl_yaml_of (node->written[i]), *value = kl_yaml_of (node->written[i + step - 1]);

    starts_line = item->syntax.line > 0 ? item->layout.starts_line || item->layout.above
                                        : starts_line && !value->syntax.text;
    g_string_append (self->text, i == 0 ? "" : starts_line ? "," : ", ");
    if (starts_line) {
      end_line (self);
      kl_yaml_write_lines (self, item->layout.above, indent + INDENT);
      write_indent (self, indent + INDENT);
    }
    save_for_line_end (self, item->layout.beside);
    if (item != value) {
      write_name (self, item, TRUE, 0);
      g_string_append_c (self->text, ' ');
    }
    write_inline (self, value, TRUE, starts_line ? indent + INDENT : indent);
  }
}

static void
write_inline (KlYamlWriter *self, const KlYaml *node, gboolean is_in_flow, guint indent)
{
  const char *brackets = node->syntax.kind == KL_SYNTAX_MAP ? "{}" : "[]";

  if (is_alias (self, node)) {
    g_string_append_printf (self->text, "*%s", node->anchor);
    return;
  }
  write_anchor (self, node, "", " ");
  if (node->syntax.text) {
    write_scalar (self, node, is_in_flow);
    return;
  }
  g_string_append_c (self->text, brackets[0]);
  write_flow_items (self, node, indent);
  if (node->n_written > 0 && kl_yaml_of (node->written[0])->layout.starts_line) {
    end_line (self);
    write_indent (self, indent);
  }
  g_string_append_c (self->text, brackets[1]);
}

static gboolean
is_block (const KlYamlWriter *self, const KlYaml *node)
{
  return node->style >= KL_YAML_BLOCK && node->n_written > 0 && !is_alias (self, node);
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

/* Writes what follows a colon or a dash. */
static void
write_value (KlYamlWriter *self, const KlYaml *value, guint indent, guint block_indent)
{
  if (is_block (self, value)) {
    write_anchor (self, value, " ", "");
    end_line (self);
    write_items (self, value, block_indent);
  } else if (is_literal (self, value)) {
    write_anchor (self, value, " ", "");
    g_string_append (self->text, g_str_has_suffix (value->syntax.text, "\n") ? " |" : " |-");
    end_line (self);
    kl_yaml_write_lines (self, value->syntax.text, indent + INDENT);
    self->is_after_literal = TRUE;
  } else {
    g_string_append_c (self->text, ' ');
    write_inline (self, value, FALSE, indent);
    end_line (self);
  }
}

static void
write_item (KlYamlWriter *self, const KlYaml *item, guint indent)
{
  kl_yaml_write_lines (self, item->layout.above, indent);
  save_for_line_end (self, item->layout.beside);

  /* A block shares its first line with the dash, if nothing else needs that line. */
  if (is_block (self, item) && !item->anchor && !kl_yaml_of (item->written[0])->layout.above) {
    const gsize dash = self->text->len + indent;

    write_items (self, item, indent + INDENT);
    self->text->str[dash] = '-';
  } else {
    write_indent (self, indent);
    g_string_append_c (self->text, '-');
    write_value (self, item, indent, indent + INDENT);
  }
}

void
kl_yaml_write_field (KlYamlWriter *self, const KlYaml *name, const KlYaml *value, guint indent)
{
  kl_yaml_write_lines (self, name->layout.above, indent);
  write_indent (self, indent);
  write_name (self, name, FALSE, indent);
  save_for_line_end (self, name->layout.beside);
  if (value)
    write_value (self, value, indent, value->style == KL_YAML_FLUSH_BLOCK ? indent : indent + INDENT);
  else
    end_line (self);
  kl_yaml_write_lines (self, name->layout.below, indent + INDENT);
}
