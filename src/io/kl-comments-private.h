/* libyaml drops comments. They are found again in the gaps between the scalars that it reports. */
#pragma once

#include "io/kl-yaml-private.h"

typedef struct {
  KlPool *pool;
  const char *next, *end; /* what has not been scanned */
  gsize index;            /* of @next, in characters, as libyaml counts */
  gboolean line_has_text;
  KlYaml *first_on_line; /* the outermost item that starts on this line */
  GString *above;        /* lines that wait for the next item */
  guint margin;          /* If not 0, those lines keep their indentation beyond this. */
} KlCommentScanner;

/* Scans a gap, up to the character @index. */
void kl_comments_scan (KlCommentScanner *self, gsize index);

/* Passes over a scalar or an alias, which ends at @index. */
void kl_comments_skip (KlCommentScanner *self, gsize index);

/* Gives the waiting lines to an item that starts here. */
void kl_comments_open (KlCommentScanner *self, KlYaml *item);

/* Gives an item that has ended the rest of its line, and the comments indented below it. */
void kl_comments_close (KlCommentScanner *self, KlYaml *item);

/* The lines that wait, or NULL. */
const char *kl_comments_take (KlCommentScanner *self);
