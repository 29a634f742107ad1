#include "cli/output.h"

#include <stdio.h>

const CliFormat *
cli_find_format (const char *name)
{
  static const CliFormat *const formats[] = { &cli_table_format, &cli_csv_format, &cli_jsonl_format,
                                              &cli_npy_format };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (name, formats[i]->name) == 0)
      return formats[i];
  return NULL;
}

void
cli_output_init (CliOutput *self, const CliFormat *format, const GPtrArray *names, guint64 n_samples)
{
  *self = (CliOutput){
    .format = format,
    .names = (const char *const *) names->pdata,
    .n_ports = names->len,
    .n_samples = n_samples,
    .line = g_string_new (NULL),
    .spare = g_string_new (NULL),
    .texts = g_ptr_array_new_with_free_func (g_free),
    .widths = g_array_new (FALSE, TRUE, sizeof (gsize)),
  };
}

void
cli_output_flush_line (CliOutput *self)
{
  if (self->keeps_lines)
    return;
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
cli_output_write_event (CliOutput *self, const CliEvent *event)
{
  if (self->format->write_event)
    self->format->write_event (self, event);
  cli_output_flush_line (self);
}

void
cli_output_flush (CliOutput *self)
{
  if (self->format->flush)
    self->format->flush (self);
  (void) fflush (stdout);
}

void
cli_output_clear (CliOutput *self)
{
  if (!self->format)
    return;
  cli_output_flush (self);
  g_string_free (self->line, TRUE);
  g_string_free (self->spare, TRUE);
  g_ptr_array_unref (self->texts);
  g_array_unref (self->widths);
  self->format = NULL;
}

const double *
cli_output_get_numbers (CliOutput *self, CliCell cell)
{
  double *numbers =
    (double *) g_string_set_size (self->spare, kl_data_count (cell.type, cell.data) * sizeof *numbers)->str;

  kl_data_to_numbers (cell.type, cell.data, numbers);
  return numbers;
}

const char *
cli_output_print (CliOutput *self, CliCell cell, KlNotation notation)
{
  kl_data_print (cell.type, cell.data, notation, g_string_truncate (self->spare, 0));
  return self->spare->str;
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

/* As JSON. A script's payloads hold only numbers, truths, text, lists and maps. */
void
cli_append_payload (GString *text, GVariant *payload)
{
  const GVariantClass class = g_variant_classify (payload);
  const char *brackets = class != G_VARIANT_CLASS_ARRAY                           ? NULL
                         : g_variant_is_of_type (payload, G_VARIANT_TYPE_VARDICT) ? "{}"
                                                                                  : "[]";
  g_autofree char *scalar = class == G_VARIANT_CLASS_DOUBLE
                              ? cli_print_number (g_variant_get_double (payload))
                            : class == G_VARIANT_CLASS_STRING
                              ? cli_print_text (g_variant_get_string (payload, NULL), KL_NOTATION_JSON)
                            : class == G_VARIANT_CLASS_BOOLEAN ? g_variant_print (payload, FALSE)
                                                               : NULL;

  g_string_append_printf (text, "%s%.1s", scalar ? scalar : "", brackets ? brackets : "");
  for (gsize i = 0; !scalar && i < g_variant_n_children (payload); i++) {
    g_autoptr (GVariant) child = g_variant_get_child_value (payload, i);

    cli_append_payload (g_string_append (text, i == 0 ? "" : brackets ? "," : ":"), child);
  }
  g_string_append (text, brackets ? brackets + 1 : "");
}
