/* What the commands that compute ports share: a scene, the options that say what to show of it, and the output. */
#pragma once

#include "cli.h"
#include "output.h"

typedef struct {
  char **rest, **sets;
  char *fps, *clip_name, *display_name, *format_name;
  gboolean trace, has_own_file;

  KlDisplay display;
  const CliFormat *format;
  KlGraph *graph;
  KlInstance *instance;
  KlClip *clip;     /* of --clip, or NULL */
  KlPlayer *player; /* that holds it */
  KlPlayback *held;
  gboolean is_fork;
  KlRequest *request;
  GPtrArray *names;
  CliOutput output;
} CliSampler;

/* Parses the shared options and the command's @own. */
gboolean cli_sampler_parse (CliSampler *self, char ***arguments, const char *summary, const char *examples,
                            const GOptionEntry *own, GError **error);
gboolean cli_sampler_load (CliSampler *self, GError **error);
gboolean cli_sampler_start (CliSampler *self, guint64 n_samples, GError **error);

/* Starts a copy with an instance of its own, in place of starting @self, which must outlive it. */
gboolean cli_sampler_fork (const CliSampler *self, CliSampler *fork, guint64 n_samples, GError **error);

/* From now on, any clip is at the time of each sample. */
gboolean cli_sampler_hold_clip (CliSampler *self, GError **error);

/* Takes the scene to @time, and writes a line. */
gboolean cli_sampler_write (CliSampler *self, double time, GError **error);

/* Reports @error, which may be NULL, and gives the exit status. */
int cli_sampler_finish (CliSampler *self, GError *error);
void cli_sampler_clear (CliSampler *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliSampler, cli_sampler_clear)
