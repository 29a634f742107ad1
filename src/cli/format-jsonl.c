#include "cli/output.h"

static void
append_and_free (GString *line, char *text)
{
  g_string_append (line, text);
  g_free (text);
}

static gboolean
write_jsonl (CliOutput *self, const CliSample *sample, GError **error)
{
  GString *line = self->line;

  while (self->texts->len < self->n_ports)
    g_ptr_array_add (self->texts, cli_print_text (self->names[self->texts->len], KL_NOTATION_JSON));

  append_and_free (g_string_append (line, "{\"time\":"), cli_print_number (sample->time));
  g_string_append (line, ",\"values\":{");
  for (guint i = 0; i < self->n_ports; i++) {
    g_string_append (i > 0 ? g_string_append_c (line, ',') : line, self->texts->pdata[i]);
    kl_data_print (sample->cells[i].type, sample->cells[i].data, KL_NOTATION_JSON,
                   g_string_append_c (line, ':'));
  }
  g_string_append (line, sample->ran ? "},\"ran\":[" : "}");
  for (guint i = 0; sample->ran && sample->ran[i]; i++)
    append_and_free (i > 0 ? g_string_append_c (line, ',') : line,
                     cli_print_text (sample->ran[i], KL_NOTATION_JSON));
  g_string_append (line, sample->ran ? "]}\n" : "}\n");
  return TRUE;
}

static void
write_event (CliOutput *self, const CliEvent *event)
{
  g_autofree char *number = cli_print_number (event->time),
                  *text = cli_print_text (event->name, KL_NOTATION_JSON);

  g_string_append_printf (self->line, "{\"time\":%s,\"event\":\"%s\",\"name\":%s", number, event->kind, text);
  if (event->payload)
    cli_append_payload (g_string_append (self->line, ",\"payload\":"), event->payload);
  g_string_append (self->line, "}\n");
}

const CliFormat cli_jsonl_format = { "jsonl", write_jsonl, NULL, write_event };
