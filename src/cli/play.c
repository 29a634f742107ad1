#include "show.h"

#include <stdio.h>

static int
compare_sends (gconstpointer a, gconstpointer b)
{
  return (((const CliSend *) a)->time > ((const CliSend *) b)->time) -
         (((const CliSend *) a)->time < ((const CliSend *) b)->time);
}

static gboolean
read_sends (CliShow *show, char **texts, GError **error)
{
  show->sends = g_array_new (FALSE, FALSE, sizeof (CliSend));
  for (; texts && *texts; texts++) {
    const char *colon = strchr (*texts, ':');
    g_autofree char *time = colon ? g_strndup (*texts, (gsize) (colon - *texts)) : NULL;
    CliSend send = { .event = colon ? colon + 1 : "" };

    if (!*send.event)
      return cli_fail_call (error, "--send takes T:EVENT, such as 0.5:attack, and not '%s'", *texts);
    if (!kl_rate_parse_time (kl_graph_get_rate (show->sampler.graph), time, &send.time, error))
      return cli_blame_call (error, "--send");
    if (send.time < 0)
      return cli_fail_call (error, "--send %s comes before the start", *texts);
    g_array_append_val (show->sends, send);
  }
  g_array_sort (show->sends, compare_sends);
  return TRUE;
}

static gboolean
play (CliShow *show, GError **error)
{
  for (guint64 i = 0; i < show->times.n && !ferror (stdout); i++) {
    const double time = cli_times_get (&show->times, i);

    if (!cli_show_advance (show, time, error) || !cli_sampler_write (&show->sampler, time, error))
      return FALSE;
  }
  return ferror (stdout) || cli_show_advance (show, show->times.end, error);
}

static gboolean
check_end (const CliSampler *sampler, const char *until, gboolean is_live, GError **error)
{
  return until || (is_live && sampler->format != &cli_npy_format) ||
         cli_fail_call (error, "say how long to play, with --until");
}

int
cli_play (char ***arguments)
{
  g_auto (CliShow) show = { 0 };
  CliSampler *sampler = &show.sampler;
  g_autoptr (GError) error = NULL;
  g_autofree char *until = NULL;
  g_auto (GStrv) sends = NULL;
  gboolean is_live = FALSE;
  const GOptionEntry entries[] = {
    { "until", 0, 0, G_OPTION_ARG_FILENAME, &until, "Play from 0 to this time", "T" },
    { "send", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &sends, "Dispatch an event at a time; may be repeated",
      "T:EVENT" },
    { "realtime", 0, 0, G_OPTION_ARG_NONE, &is_live,
      "Play by the clock, and dispatch each typed line as an event", NULL },
    { "clip", 0, 0, G_OPTION_ARG_FILENAME, &sampler->clip_name,
      "Play this clip once, in place of the controllers", "NAME|INDEX" },
    G_OPTION_ENTRY_NULL,
  };

  if (cli_sampler_parse (
        sampler, arguments,
        "Runs a scene's controllers, and prints ports' values and each event at its exact time.",
        "Examples:\n"
        "  keyloom play hero.yaml hand.world --until 2 --send 0.5:attack\n"
        "  keyloom play hero.yaml hand.world --realtime --fps 2\n"
        "  keyloom play fox.glb head.world --clip Walk --until 2 --format jsonl\n",
        entries, &error) &&
      check_end (sampler, until, is_live, &error) && cli_sampler_load (sampler, &error) &&
      read_sends (&show, sends, &error) &&
      cli_times_parse_until (&show.times, until ? until : "0", sampler->fps,
                             kl_graph_get_rate (sampler->graph), &error) &&
      cli_sampler_start (sampler, show.times.n, &error) && cli_show_start (&show, &error))
    (void) (is_live ? cli_show_play_live (&show, until != NULL, &error) : play (&show, &error));
  return cli_sampler_finish (sampler, error);
}
