/* CSV and NumPy's .npy: the time, and then a column for each number of each port. */
#include "cli/output.h"

#include <string.h>

static gsize *
get_width (const CliOutput *self, guint port)
{
  return &g_array_index (self->widths, gsize, port);
}

/* The first sample fixes the columns. */
static gboolean
check_widths (CliOutput *self, const CliSample *sample, GError **error)
{
  g_array_set_size (self->widths, self->n_ports);
  for (guint i = 0; i < self->n_ports; i++) {
    const gsize n = kl_data_count (sample->cells[i].type, sample->cells[i].data);
    if (self->n_written > 0 && n != *get_width (self, i)) {
      g_set_error (error, KL_ERROR, KL_ERROR_INVALID,
                   "%s changes its length, which columns cannot show; use --format jsonl", self->names[i]);
      return FALSE;
    }
    *get_width (self, i) = n;
  }
  return TRUE;
}

/* A spreadsheet would run a cell that starts like a formula. The apostrophe keeps it text. */
static void
append_text_cell (GString *line, const char *text)
{
  g_autoptr (GString) cell = g_string_new (*text && strchr ("=+-@\t\r", *text) ? "'" : "");

  g_string_replace (g_string_append (cell, text), "\"", "\"\"", 0);
  g_string_append_printf (line, strpbrk (text, "\",;\t\r\n") ? ",\"%s\"" : ",%s", cell->str);
}

static void
append_headings (CliOutput *self, guint port, CliCell cell)
{
  const char *const *labels = kl_value_type_get_labels (cell.type);

  if (!kl_value_type_is_numeric (cell.type) ||
      (!labels && *cli_output_print (self, cell, KL_NOTATION_JSON) != '[')) {
    append_text_cell (self->line, self->names[port]);
    return;
  }
  for (gsize i = 0; i < *get_width (self, port); i++) {
    g_autofree char *heading = labels ? g_strjoin (".", self->names[port], labels[i], NULL)
                                      : g_strdup_printf ("%s.%zu", self->names[port], i);

    append_text_cell (self->line, heading);
  }
}

/* The numbers are those of the JSON, and so read back exactly. One that is not finite leaves its
 * cell empty. */
static void
append_number_cells (GString *line, const char *json)
{
  for (json += strspn (json, "[]{},:"); *json; json += strspn (json, "[]{},:")) {
    gsize length = *json == '"' ? strcspn (json + 1, "\"") + 2 : strcspn (json, "]},");

    if (*json != '"')
      g_string_append_len (g_string_append_c (line, ','), json, *json == 'n' ? 0 : (gssize) length);
    json += length;
  }
}

static void
append_other_cell (CliOutput *self, CliCell cell)
{
  g_autoptr (KlValue) value = kl_value_new_from_data (cell.type, cell.data);

  append_text_cell (self->line, kl_value_get_string (value)
                                  ? kl_value_get_string (value)
                                  : cli_output_print (self, cell, KL_NOTATION_SCENE));
}

static gboolean
write_csv (CliOutput *self, const CliSample *sample, GError **error)
{
  g_autofree char *time = cli_print_number (sample->time);

  if (!check_widths (self, sample, error))
    return FALSE;
  if (self->n_written == 0) {
    g_string_append (self->line, "time");
    for (guint i = 0; i < self->n_ports; i++)
      append_headings (self, i, sample->cells[i]);
    g_string_append (self->line, sample->ran ? ",ran\n" : "\n");
  }

  g_string_append (self->line, time);
  for (guint i = 0; i < self->n_ports; i++)
    if (kl_value_type_is_numeric (sample->cells[i].type))
      append_number_cells (self->line, cli_output_print (self, sample->cells[i], KL_NOTATION_JSON));
    else
      append_other_cell (self, sample->cells[i]);
  if (sample->ran) {
    g_autofree char *ran = g_strjoinv (", ", sample->ran);

    append_text_cell (self->line, ran);
  }
  g_string_append_c (self->line, '\n');
  return TRUE;
}

/* Version 1.0 of the format: a magic string, the header's length, and a Python dictionary padded
 * so that the data starts on a multiple of 64 bytes. */
static gboolean
start_npy (CliOutput *self, const CliSample *sample, GError **error)
{
  const gsize prefix = 10, size = 128;
  gsize n_columns = 1;

  for (guint i = 0; i < self->n_ports; i++) {
    if (!kl_value_type_is_numeric (sample->cells[i].type)) {
      g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "%s is not made of numbers, and npy holds nothing else",
                   self->names[i]);
      return FALSE;
    }
    n_columns += *get_width (self, i);
  }
  g_string_append_len (self->line,
                       (const char[]){ '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, (char) (size - prefix), 0 },
                       (gssize) prefix);
  g_string_append_printf (
    self->line, "{'descr': '%cf8', 'fortran_order': False, 'shape': (%" G_GUINT64_FORMAT ", %zu), }",
    G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', self->n_samples, n_columns);
  while (self->line->len < size)
    g_string_append_c (self->line, self->line->len + 1 < size ? ' ' : '\n');
  return TRUE;
}

static gboolean
write_npy (CliOutput *self, const CliSample *sample, GError **error)
{
  if (!check_widths (self, sample, error) || (self->n_written == 0 && !start_npy (self, sample, error)))
    return FALSE;
  g_string_append_len (self->line, (const char *) &sample->time, sizeof sample->time);
  for (guint i = 0; i < self->n_ports; i++)
    g_string_append_len (self->line, (const char *) cli_output_get_numbers (self, sample->cells[i]),
                         (gssize) (*get_width (self, i) * sizeof (double)));
  return TRUE;
}

const CliFormat cli_csv_format = { "csv", write_csv };
const CliFormat cli_npy_format = { "npy", write_npy };
