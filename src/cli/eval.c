#include "sampler.h"
#include "times.h"

#include <stdio.h>

static gboolean
check_options (const CliSampler *sampler, char **at, const char *range, GError **error)
{
  if (!at == !range)
    return cli_fail_call (error, "give either --at or --range");
  return range || !sampler->fps || cli_fail_call (error, "--fps goes with --range");
}

static gboolean
evaluate (CliSampler *sampler, const CliTimes *times, GError **error)
{
  for (guint64 i = 0; i < times->n && !ferror (stdout); i++)
    if (!cli_sampler_write (sampler, cli_times_get (times, i), error))
      return FALSE;
  return TRUE;
}

int
cli_eval (char ***arguments)
{
  g_auto (CliSampler) sampler = { 0 };
  g_auto (CliTimes) times = { 0 };
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) at = NULL;
  g_autofree char *range = NULL;
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &at,
      "Evaluate at these times, in this order: seconds, or frames such as 20f", "T[,T...]" },
    { "range", 0, 0, G_OPTION_ARG_FILENAME, &range, "Evaluate at each frame from A to B", "A:B" },
    { "clip", 0, 0, G_OPTION_ARG_FILENAME, &sampler.clip_name,
      "Hold this clip at each time, over the rest pose", "NAME|INDEX" },
    G_OPTION_ENTRY_NULL,
  };

  if (
    cli_sampler_parse (
      &sampler, arguments,
      "Prints ports' values over time. With no port named, it prints every output that no other node reads.",
      "Examples:\n"
      "  keyloom eval scene.yaml cabin.position --range 0:2\n"
      "  keyloom eval scene.yaml --at 0,12f --display pop-through\n"
      "  keyloom eval scene.yaml --at 1 --set 'cabin.scale=[2, 2, 2]' --trace\n"
      "  keyloom eval fox.glb head.world --clip Walk --range 0:1\n"
      "  keyloom eval scene.yaml --range 0:10 --fps 30000/1001 --format npy > bake.npy\n",
      entries, &error) &&
    check_options (&sampler, at, range, &error) && cli_sampler_load (&sampler, &error) &&
    (at ? cli_times_parse_list (&times, at, kl_graph_get_rate (sampler.graph), &error)
        : cli_times_parse_range (&times, range, sampler.fps, kl_graph_get_rate (sampler.graph), &error)) &&
    cli_sampler_start (&sampler, times.n, &error) && cli_sampler_hold_clip (&sampler, &error))
    evaluate (&sampler, &times, &error);
  return cli_sampler_finish (&sampler, error);
}
