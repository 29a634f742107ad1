/* Writes samples to standard output as they come. */
#pragma once

#include <keyloom-plugin.h>

/* A port's value, in place. */
typedef struct {
  const KlValueType *type;
  gconstpointer data;
} CliCell;

typedef struct {
  double time;
  const CliCell *cells;
  char **ran; /* NULL without --trace */
} CliSample;

typedef struct {
  double time;
  const char *kind, *name;
  GVariant *payload; /* or NULL */
} CliEvent;

typedef struct CliOutput CliOutput;

typedef struct {
  const char *name;
  gboolean (*write) (CliOutput *self, const CliSample *sample, GError **error);
  void (*flush) (CliOutput *self);
  void (*write_event) (CliOutput *self, const CliEvent *event); /* NULL if it has no room for any */
} CliFormat;

struct CliOutput {
  const CliFormat *format;
  const char *const *names;
  guint n_ports;
  gboolean is_traced;
  gboolean keeps_lines; /* They gather in @line, and do not go to standard output. */
  guint64 n_samples, n_written;
  GString *line;
  GPtrArray *texts; /* what a format keeps from line to line */
  GArray *widths;
  GString *spare;
};

extern const CliFormat cli_table_format, cli_csv_format, cli_jsonl_format, cli_npy_format;

/* NULL if there is none of that name. */
const CliFormat *cli_find_format (const char *name);

void cli_output_init (CliOutput *self, const CliFormat *format, const GPtrArray *names, guint64 n_samples);
gboolean cli_output_write (CliOutput *self, const CliSample *sample, GError **error);
void cli_output_write_event (CliOutput *self, const CliEvent *event);

/* Holds nothing back. */
void cli_output_flush (CliOutput *self);
void cli_output_clear (CliOutput *self);

/* For the formats. */
void cli_output_flush_line (CliOutput *self);
void cli_append_payload (GString *text, GVariant *payload);
const double *cli_output_get_numbers (CliOutput *self, CliCell cell); /* valid until @spare is next used */
const char *cli_output_print (CliOutput *self, CliCell cell, KlNotation notation); /* likewise */
char *cli_print_number (double number);
char *cli_print_text (const char *text, KlNotation notation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliOutput, cli_output_clear)
