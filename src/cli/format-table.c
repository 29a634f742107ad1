/* A table for people, with numbers rounded to six digits. */
#include "cli/output.h"

#include <math.h>
#include <string.h>

/* Rows are held back this long, to line their columns up. */
#define ROWS_AT_A_TIME 512

static char *
print_rounded (CliOutput *self, CliCell cell)
{
  const gsize n = kl_data_count (cell.type, cell.data);
  const char *exact = n > 1 ? "[" : cli_output_print (self, cell, KL_NOTATION_SCENE);
  const gboolean is_list = strchr (exact, '[') != NULL;
  const double *numbers;
  GString *text;
  double largest = 0;

  if (n == 0 || (!is_list && !strchr (exact, '.')))
    return g_strdup (exact);
  numbers = cli_output_get_numbers (self, cell);
  text = g_string_new (is_list ? "[" : "");
  for (gsize i = 0; i < n; i++)
    largest = MAX (largest, fabs (numbers[i]));

  /* Beside much larger numbers, a tiny one is only rounding noise. */
  for (gsize i = 0; i < n; i++)
    g_string_append_printf (text, "%s%.*g", i > 0 ? ", " : "", fabs (numbers[i]) < 1e6 ? 6 : 12,
                            fabs (numbers[i]) < 2e-7 * MIN (largest, 1) ? 0 : numbers[i] + 0);
  return g_string_free (g_string_append (text, is_list ? "]" : ""), FALSE);
}

static gsize
measure (const char *text)
{
  gsize width = 0;

  for (; *text; text = g_utf8_next_char (text))
    width += (guchar) *text < 0x80                            ? 1
             : g_unichar_iszerowidth (g_utf8_get_char (text)) ? 0
             : g_unichar_iswide (g_utf8_get_char (text))      ? 2
                                                              : 1;
  return width;
}

static void
add_cell (CliOutput *self, char *text)
{
  gsize *width = &g_array_index (self->widths, gsize, self->texts->len % self->widths->len);

  *width = MAX (*width, measure (text));
  g_ptr_array_add (self->texts, text);
}

/* A row ends with its last cell that is not NULL. */
static void
flush_rows (CliOutput *self)
{
  for (guint i = 0; i < self->texts->len; i++) {
    const guint column = i % self->widths->len;
    const char *text = self->texts->pdata[i];

    if (!text)
      continue;
    g_string_append (self->line, text);
    if (column + 1 == self->widths->len || !self->texts->pdata[i + 1])
      g_string_append_c (self->line, '\n');
    else
      g_string_append_printf (self->line, "%*s",
                              (int) (g_array_index (self->widths, gsize, column) + 2 - measure (text)), "");
  }
  g_ptr_array_set_size (self->texts, 0);
  cli_output_flush_line (self);
}

static char *
print_names (char **names)
{
  GString *text = g_string_new (NULL);

  for (; *names; names++) {
    g_autofree char *name = cli_print_text (*names, KL_NOTATION_SCENE);

    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", name);
  }
  return g_string_free (text, FALSE);
}

static void
end_row (CliOutput *self)
{
  while (self->texts->len % self->widths->len)
    g_ptr_array_add (self->texts, NULL);
}

static void
start_row (CliOutput *self, double time)
{
  if (self->texts->len >= ROWS_AT_A_TIME * self->widths->len)
    flush_rows (self);
  if (self->widths->len == 0) {
    g_array_set_size (self->widths, 2 + self->n_ports);
    add_cell (self, g_strdup ("time"));
    for (guint i = 0; i < self->n_ports; i++)
      add_cell (self, cli_print_text (self->names[i], KL_NOTATION_SCENE));
    if (self->is_traced)
      add_cell (self, g_strdup ("ran"));
    end_row (self);
  }
  add_cell (self, g_strdup_printf ("%.*g", fabs (time) < 100 ? 6 : 12, time));
}

static gboolean
write_table (CliOutput *self, const CliSample *sample, GError **error)
{
  start_row (self, sample->time);
  for (guint i = 0; i < self->n_ports; i++)
    add_cell (self, print_rounded (self, sample->cells[i]));
  if (sample->ran && *sample->ran)
    add_cell (self, print_names (sample->ran));
  end_row (self);
  return TRUE;
}

/* It runs across the columns, and widens none. */
static void
write_event (CliOutput *self, const CliEvent *event)
{
  g_autofree char *name = cli_print_text (event->name, KL_NOTATION_SCENE);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "* %s %s", event->kind, name);
  if (event->payload)
    cli_append_payload (g_string_append_c (text, ' '), event->payload);
  start_row (self, event->time);
  g_ptr_array_add (self->texts, g_string_free (text, FALSE));
  end_row (self);
}

const CliFormat cli_table_format = { "table", write_table, flush_rows, write_event };
