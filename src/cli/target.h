/* A file that is written bit by bit under another name, and takes its place only when it is whole. */
#pragma once

#include "cli.h"

#include <stdio.h>

typedef struct {
  char *path, *partial;
  FILE *stream;
} CliTarget;

gboolean cli_target_open (CliTarget *self, const char *path, GError **error);

/* This also fails once the user has interrupted the command. */
gboolean cli_target_write (CliTarget *self, const GString *bytes, GError **error);
gboolean cli_target_finish (CliTarget *self, GError **error);

/* Removes an unfinished file, and then lets an interruption end the process. */
void cli_target_clear (CliTarget *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliTarget, cli_target_clear)
