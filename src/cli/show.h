/* A scene that is being played: its player and its controllers, whose events go to the output. */
#pragma once

#include "sampler.h"
#include "times.h"

typedef struct {
  double time;
  const char *event;
} CliSend;

typedef struct {
  CliSampler sampler;
  CliTimes times;
  KlPlayer *player;
  GPtrArray *controllers;
  GArray *sends; /* in order of time */
  guint n_sent;
} CliShow;

gboolean cli_show_start (CliShow *self, GError **error);

/* Sends the events that are due on the way. */
gboolean cli_show_advance (CliShow *self, double time, GError **error);

/* Says so if no script knows an event. */
void cli_show_check_event (CliShow *self, const char *event);

/* Gives an event to every controller. */
gboolean cli_show_dispatch (CliShow *self, const char *event, GError **error);

/* Plays by the clock, until @has_end says or the input ends. Each line of that is an event. */
gboolean cli_show_play_live (CliShow *self, gboolean has_end, GError **error);
void cli_show_clear (CliShow *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliShow, cli_show_clear)
