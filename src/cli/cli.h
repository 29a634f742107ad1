/* The keyloom command. Each subcommand returns its exit status. */
#pragma once

#include <keyloom.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_CALL = 2 };

int cli_eval (char ***arguments);
int cli_play (char ***arguments);
int cli_bake (char ***arguments);
int cli_profile (char ***arguments);
int cli_check (char ***arguments);
int cli_info (char ***arguments);
int cli_convert (char ***arguments);
int cli_nodes (char ***arguments);
int cli_schema (char ***arguments);
int cli_graph (char ***arguments);
int cli_plot (char ***arguments);
int cli_preview (char ***arguments);

/* Hands the call to the program that draws. Returns only if it cannot. */
int cli_forward (char ***arguments);

/* Takes the options out of @arguments, and leaves the program's name first. */
gboolean cli_parse_options (char ***arguments, const char *usage, const char *summary, const char *examples,
                            const GOptionEntry *entries, GError **error);

/* The same with a command's @own options, followed by those that it shares. */
gboolean cli_parse_both (char ***arguments, const char *usage, const char *summary, const char *examples,
                         const GOptionEntry *own, const GOptionEntry *shared, GError **error);

/* The same for a command that takes only files. Gives NULL if there is none. */
GStrv cli_parse_paths (char ***arguments, const char *usage, const char *summary, const char *examples,
                       GError **error);

/* Loads the one file that @paths must have. */
KlGraph *cli_load_only (char **paths, GError **error);

/* @name may be NULL, for the full display. */
gboolean cli_parse_display (const char *name, KlDisplay *display, GError **error);

/* Makes @error one in the call itself, and returns FALSE. */
gboolean cli_blame_call (GError **error, const char *option);
gboolean cli_fail_call (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Prints @error, if any, and gives the exit status that goes with it. */
int cli_report (const GError *error);

/* Prints a line about each node of unknown type, and returns how many there are. */
guint cli_report_problems (KlGraph *graph);

/* Prints a line about the first few NODE.PORTs in @names that are not finite, and returns how many. */
guint cli_report_non_finite (KlGraph *graph, KlInstance *instance, const char *path, const GPtrArray *names);

/* Adds every output that no other node reads to @request, and its NODE.PORT to @names. */
gboolean cli_request_results (KlGraph *graph, KlRequest *request, GPtrArray *names, GError **error);

/* A clip by its name, or else by its place from 0. */
KlClip *cli_find_clip (KlGraph *graph, const char *name, GError **error);

/* Starts a message with the file's name, unless it has that already. Returns FALSE. */
gboolean cli_blame_file (GError **error, const char *path);
