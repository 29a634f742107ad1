#include "cli/times.h"

#include "cli/cli.h"

#include <keyloom-plugin.h>
#include <math.h>

gboolean
cli_times_parse_list (CliTimes *self, char **lists, const KlRate *scene_rate, GError **error)
{
  g_autofree char *joined = g_strjoinv (",", lists);
  g_auto (GStrv) texts = g_strsplit (joined, ",", 0);

  for (char **list = lists; *list; list++)
    if (!kl_syntax_check_commas_in (*list, error))
      return cli_blame_call (error, "--at");
  self->n = g_strv_length (texts);
  self->listed = g_new (double, self->n);
  for (guint i = 0; i < self->n; i++)
    if (!kl_rate_parse_time (scene_rate, g_strstrip (texts[i]), &self->listed[i], error))
      return cli_blame_call (error, "--at");
  return self->n > 0 || cli_fail_call (error, "--at needs a time");
}

static gboolean
count_samples (CliTimes *self, const char *option, const char *given, const char *fps,
               const KlRate *scene_rate, GError **error)
{
  double n_steps;

  self->rate = *scene_rate;
  if (fps && !kl_rate_parse (fps, &self->rate, error))
    return cli_blame_call (error, "--fps");
  n_steps = floor (kl_rate_to_frame (&self->rate, self->end - self->start) + 1e-6);
  if (n_steps < 0)
    return cli_fail_call (error, "%s %s ends before it starts", option, given);
  if (!(n_steps < 1e12))
    return cli_fail_call (error, "%s %s has more than 10^12 samples", option, given);
  self->n = (guint64) n_steps + 1;
  return TRUE;
}

gboolean
cli_times_parse_range (CliTimes *self, const char *range, const char *fps, const KlRate *scene_rate,
                       GError **error)
{
  g_auto (GStrv) ends = g_strsplit (range, ":", 0);

  if (g_strv_length (ends) != 2)
    return cli_fail_call (error, "--range takes A:B, such as 0:2 or 1f:48f, and not '%s'", range);
  if (!kl_rate_parse_time (scene_rate, g_strstrip (ends[0]), &self->start, error) ||
      !kl_rate_parse_time (scene_rate, g_strstrip (ends[1]), &self->end, error))
    return cli_blame_call (error, "--range");
  return count_samples (self, "--range", range, fps, scene_rate, error);
}

gboolean
cli_times_parse_until (CliTimes *self, const char *until, const char *fps, const KlRate *scene_rate,
                       GError **error)
{
  if (!kl_rate_parse_time (scene_rate, until, &self->end, error))
    return cli_blame_call (error, "--until");
  return count_samples (self, "--until", until, fps, scene_rate, error);
}

double
cli_times_get (const CliTimes *self, guint64 index)
{
  return self->listed ? self->listed[index] : kl_rate_advance (&self->rate, self->start, (double) index);
}

void
cli_times_clear (CliTimes *self)
{
  g_free (self->listed);
}
