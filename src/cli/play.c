#include "sampler.h"
#include "times.h"

#include <stdio.h>

typedef struct {
  CliSampler sampler;
  char *until;
  CliTimes times;
  KlPlayer *player;
} Play;

static void
clear_play (Play *self)
{
  g_clear_object (&self->player);
  cli_times_clear (&self->times);
  cli_sampler_clear (&self->sampler);
  g_free (self->until);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Play, clear_play)

/* An event is called what its signal is. */
static void
write_event (Play *self, gpointer emitter, const char *name)
{
  cli_output_write_event (&self->sampler.output, kl_player_get_time (self->player),
                          g_signal_name (g_signal_get_invocation_hint (emitter)->signal_id), name);
}

static void
on_playback (KlPlayer *player, KlPlayback *playback, Play *self)
{
  write_event (self, player, kl_node_get_name (KL_NODE (kl_playback_get_clip (playback))));
}

static void
on_marker (KlPlayer *player, KlPlayback *playback, const char *name, Play *self)
{
  write_event (self, player, name);
}

static gboolean
start (Play *self, GError **error)
{
  static const char *const signals[] = { "started", "looped", "finished", "stopped" };
  g_autoptr (KlPlayback) playback = self->sampler.clip ? kl_playback_new (self->sampler.clip) : NULL;

  self->player = kl_player_new (self->sampler.instance, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect (self->player, signals[i], G_CALLBACK (on_playback), self);
  g_signal_connect (self->player, "marker", G_CALLBACK (on_marker), self);
  return !playback || kl_player_start (self->player, playback, 0, error);
}

static gboolean
play (Play *self, GError **error)
{
  for (guint64 i = 0; i < self->times.n && !ferror (stdout); i++) {
    const double time = cli_times_get (&self->times, i);

    if (!kl_player_advance_to (self->player, time, error) || !cli_sampler_write (&self->sampler, time, error))
      return FALSE;
  }
  return kl_player_advance_to (self->player, MAX (self->times.end, kl_player_get_time (self->player)), error);
}

int
cli_play (char ***arguments)
{
  g_auto (Play) self = { 0 };
  g_autoptr (GError) error = NULL;
  const GOptionEntry entries[] = {
    { "until", 0, 0, G_OPTION_ARG_FILENAME, &self.until, "Play from 0 to this time", "T" },
    { "clip", 0, 0, G_OPTION_ARG_FILENAME, &self.sampler.clip_name, "Play this clip once", "NAME|INDEX" },
    G_OPTION_ENTRY_NULL,
  };

  if (cli_sampler_parse (
        &self.sampler, arguments, "Plays a scene, and prints ports' values and each event at its exact time.",
        "Example:\n  keyloom play fox.glb head.world --clip Walk --until 2\n", entries, &error) &&
      (self.until || cli_fail_call (&error, "say how long to play, with --until")) &&
      cli_sampler_load (&self.sampler, &error) &&
      cli_times_parse_until (&self.times, self.until, self.sampler.fps,
                             kl_graph_get_rate (self.sampler.graph), &error) &&
      cli_sampler_start (&self.sampler, self.times.n, &error) && start (&self, &error))
    play (&self, &error);
  return cli_sampler_finish (&self.sampler, error);
}
