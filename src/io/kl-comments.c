#include "io/kl-comments-private.h"

#include <string.h>

static gboolean
is_break (char c)
{
  return c == '\n' || c == '\r';
}

static void
advance (KlCommentScanner *self)
{
  self->next = g_utf8_next_char (self->next);
  self->index++;
}

static const char *
skip_any (const KlCommentScanner *self, const char *from, const char *characters)
{
  while (from < self->end && strchr (characters, *from))
    from++;
  return from;
}

/* Returns whether a line has ended. */
static gboolean
pass_character (KlCommentScanner *self)
{
  const char c = *self->next;
  const gboolean ends_line =
    c == '\n' || (c == '\r' && (self->next + 1 == self->end || self->next[1] != '\n'));

  advance (self);
  if (ends_line)
    self->first_on_line = NULL;
  self->line_has_text = !ends_line && (self->line_has_text || !g_ascii_isspace (c));
  return ends_line;
}

static void
take_comment (KlCommentScanner *self)
{
  const char *start = self->next, *line = start;

  /* A line that was commented out stays level with its neighbours. */
  while (self->margin > 0 && !self->line_has_text && line[-1] == ' ')
    line--;
  start = MIN (start, line + self->margin);

  while (self->next < self->end && !is_break (*self->next))
    advance (self);
  if (self->first_on_line)
    self->first_on_line->layout.beside = kl_pool_copy (self->pool, start, (gsize) (self->next - start));
  else
    g_string_append_c (g_string_append_len (self->above, start, self->next - start), '\n');
  self->line_has_text = TRUE;
}

void
kl_comments_scan (KlCommentScanner *self, gsize index)
{
  while (self->index < index && self->next < self->end) {
    const gboolean was_blank = !self->line_has_text;

    if (*self->next == '#')
      take_comment (self);
    else if (pass_character (self) && was_blank)
      g_string_append_c (self->above, '\n');
  }
}

void
kl_comments_skip (KlCommentScanner *self, gsize index)
{
  /* The first line of a block scalar may have a comment. */
  if (self->index < index && strchr ("|>", *self->next)) {
    const char *rest = skip_any (self, self->next, "|>+-123456789 \t");

    kl_comments_scan (self, self->index + (gsize) (rest - self->next) + (rest < self->end && *rest == '#'));
  }
  while (self->index < index && self->next < self->end)
    pass_character (self);
}

const char *
kl_comments_take (KlCommentScanner *self)
{
  const char *lines =
    self->above->len > 0 ? kl_pool_copy (self->pool, self->above->str, self->above->len) : NULL;

  g_string_truncate (self->above, 0);
  return lines;
}

void
kl_comments_open (KlCommentScanner *self, KlYaml *item)
{
  item->layout.above = kl_comments_take (self);
  item->layout.starts_line = !self->line_has_text;
  if (!self->first_on_line)
    self->first_on_line = item;
}

void
kl_comments_close (KlCommentScanner *self, KlYaml *item)
{
  self->margin = item->syntax.column + 1;
  for (;;) {
    const char *mark = skip_any (self, self->next, " \t\r\n]},"), *line = mark;

    while (line > self->next && !is_break (line[-1]))
      line--;
    if (mark == self->end || *mark != '#' ||
        ((line > self->next || !self->line_has_text) && mark - line < item->syntax.column))
      break;
    kl_comments_scan (self, self->index + (gsize) (mark - self->next) + 1);
  }
  item->layout.below = kl_comments_take (self);
  self->first_on_line = NULL;
  self->margin = 0;
}
