/* The times that --at, --range or --until asks for. */
#pragma once

#include <keyloom.h>

typedef struct {
  guint64 n;
  double *listed; /* or else a range: */
  double start, end;
  KlRate rate;
} CliTimes;

gboolean cli_times_parse_list (CliTimes *self, char **lists, const KlRate *scene_rate, GError **error);

/* @fps may be NULL, for the scene's rate. */
gboolean cli_times_parse_range (CliTimes *self, const char *range, const char *fps, const KlRate *scene_rate,
                                GError **error);

gboolean cli_times_parse_until (CliTimes *self, const char *until, const char *fps, const KlRate *scene_rate,
                                GError **error);
double cli_times_get (const CliTimes *self, guint64 index);
void cli_times_clear (CliTimes *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliTimes, cli_times_clear)
