#include "cli/output.h"

#include <stdio.h>

void
cli_output_init (CliOutput *self, const CliFormat *format, const GPtrArray *names, guint64 n_samples)
{
  *self = (CliOutput){
    .format = format,
    .names = (const char *const *) names->pdata,
    .n_ports = names->len,
    .n_samples = n_samples,
    .line = g_string_new (NULL),
    .texts = g_ptr_array_new_with_free_func (g_free),
    .widths = g_array_new (FALSE, TRUE, sizeof (gsize)),
  };
}

void
cli_output_flush_line (CliOutput *self)
{
  (void) fwrite (self->line->str, 1, self->line->len, stdout);
  g_string_truncate (self->line, 0);
}

gboolean
cli_output_write (CliOutput *self, const CliSample *sample, GError **error)
{
  if (!self->format->write (self, sample, error))
    return FALSE;
  cli_output_flush_line (self);
  self->n_written++;
  return TRUE;
}

void
cli_output_write_event (CliOutput *self, double time, const char *kind, const char *name)
{
  if (self->format->write_event)
    self->format->write_event (self, time, kind, name);
  cli_output_flush_line (self);
}

void
cli_output_clear (CliOutput *self)
{
  if (!self->format)
    return;
  if (self->format->finish)
    self->format->finish (self);
  g_string_free (self->line, TRUE);
  g_ptr_array_unref (self->texts);
  g_array_unref (self->widths);
  self->format = NULL;
}

char *
cli_print_number (double number)
{
  g_autoptr (KlValue) value = kl_value_new_float (number);

  return kl_value_to_string (value, KL_NOTATION_JSON);
}

char *
cli_print_text (const char *text, KlNotation notation)
{
  g_autoptr (KlValue) value = kl_value_new_string (text);

  return kl_value_to_string (value, notation);
}
