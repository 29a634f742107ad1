/* Playing by the clock, with typed lines as events. */
#include "show.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
  CliShow *show;
  GTimer *clock;
  GString *typed;
  gboolean has_input;
} Live;

static gboolean
dispatch_lines (Live *self, double now, GError **error)
{
  for (const char *end; (end = memchr (self->typed->str, '\n', self->typed->len));) {
    g_autofree char *line = g_utf8_make_valid (self->typed->str, end - self->typed->str);

    g_string_erase (self->typed, 0, end + 1 - self->typed->str);
    if (!*g_strstrip (line))
      continue;
    cli_show_check_event (self->show, line);
    if (!cli_show_advance (self->show, now, error) || !cli_show_dispatch (self->show, line, error))
      return FALSE;
  }
  return TRUE;
}

/* Input is looked at even when the frame is late. */
static gboolean
wait_for (Live *self, double time, GError **error)
{
  do {
    GPollFD input = { self->has_input ? STDIN_FILENO : -1, G_IO_IN };
    char bytes[4096];
    gssize n;

    cli_output_flush (&self->show->sampler.output);
    if (g_poll (&input, 1, (int) ceil (CLAMP (time - g_timer_elapsed (self->clock, NULL), 0, 60) * 1000)) <=
        0)
      continue;
    n = read (STDIN_FILENO, bytes, sizeof bytes);
    self->has_input = n > 0 || (n < 0 && errno == EINTR);
    g_string_append_len (self->typed, self->has_input ? bytes : "\n", self->has_input ? MAX (n, 0) : 1);
    if (!dispatch_lines (self, MIN (g_timer_elapsed (self->clock, NULL), time), error))
      return FALSE;
  } while (g_timer_elapsed (self->clock, NULL) < time);
  return TRUE;
}

gboolean
cli_show_play_live (CliShow *self, gboolean has_end, GError **error)
{
  g_autoptr (GTimer) clock = g_timer_new ();
  g_autoptr (GString) typed = g_string_new (NULL);
  Live live = { self, clock, typed, TRUE };

  for (guint64 i = 0; (has_end ? i < self->times.n : live.has_input) && !ferror (stdout); i++) {
    const double time = cli_times_get (&self->times, i);

    if (!wait_for (&live, time, error) || !cli_show_advance (self, time, error) ||
        !cli_sampler_write (&self->sampler, time, error))
      return FALSE;
  }
  return !has_end ||
         (wait_for (&live, self->times.end, error) && cli_show_advance (self, self->times.end, error));
}
