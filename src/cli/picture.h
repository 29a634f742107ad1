/* What `plot` and `preview` share: a scene, their common options, and the file that is drawn into. */
#pragma once

#include "cli/cli.h"
#include "cli/times.h"
#include "draw/camera.h"

#define CLI_LARGEST_SIDE 16384

typedef struct {
  char **rest;
  char *output, *range, *fps, *size, *clip_name, *display_name, *view;
  gboolean is_dark;

  KlGraph *graph;
  KlClip *clip;
  KlDisplay display;
  CliTimes frames;
  int width, height;
  DrawCamera camera;
} CliPicture;

/* Parses the shared options and the command's @own, and loads the scene. The size is a default until then. */
gboolean cli_picture_start (CliPicture *self, char ***arguments, const char *usage, const char *summary,
                            const char *examples, const GOptionEntry *own, GError **error);

typedef gboolean (*CliPainter) (const DrawPen *pen, gpointer data, GError **error);

/* A failure leaves the file that was at @path. */
gboolean cli_picture_write (const CliPicture *self, const char *path, double width, double height,
                            CliPainter paint, gpointer data, GError **error);

int cli_picture_finish (const CliPicture *self, GError **error);
void cli_picture_clear (CliPicture *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliPicture, cli_picture_clear)
