/* A value as a file spells it, which is what a value type parses. */
#pragma once

#include "value/kl-error.h"

G_BEGIN_DECLS

typedef enum {
  KL_SYNTAX_EMPTY,
  KL_SYNTAX_TEXT,
  KL_SYNTAX_LIST,
  KL_SYNTAX_MAP,
} KlSyntaxKind;

typedef struct KlSyntax KlSyntax;

struct KlSyntax {
  KlSyntaxKind kind;
  guint line, column; /* From 1; a line of 0 means that the text is not from a file. */
  guint n_items;
  const char *text;
  const KlSyntax *const *items; /* In a map, each name is followed by its value. */
  gboolean is_quoted;           /* It matters only where no type says what text means. */
};

#define KL_SYNTAX_START ((KlSyntax){ .line = 1, .column = 1 })

/* Moves the place of @self over some UTF-8. */
KL_API void kl_syntax_advance (KlSyntax *self, const char *text, const char *end);

/* Turns a text file's bytes into UTF-8 with no byte-order mark. An error starts with its place. */
KL_API GBytes *kl_syntax_decode (GBytes *bytes, GError **error);

/* Sets an error that starts with the place of @self, and returns FALSE. */
KL_API gboolean kl_syntax_fail (const KlSyntax *self, GError **error, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Puts the place of @self before an error that is already set, and returns FALSE. */
KL_API gboolean kl_syntax_blame (const KlSyntax *self, GError **error);

/* @what completes "expected …" in the message. */
KL_API gboolean kl_syntax_expect (const KlSyntax *self, KlSyntaxKind kind, const char *what, GError **error);

KL_API gboolean kl_syntax_read_number (const KlSyntax *self, double *number, GError **error);
KL_API gboolean kl_syntax_read_numbers (const KlSyntax *self, guint n, double *numbers, GError **error);

/* For a list of any length: refuses one such as [0,5, 1], which may have two numbers or three. */
KL_API gboolean kl_syntax_check_commas (const KlSyntax *self, GError **error);

/* The same for numbers in one text, with commas between them. An error has no place. */
KL_API gboolean kl_syntax_check_commas_in (const char *text, GError **error);

KL_API gboolean kl_syntax_read_bool (const KlSyntax *self, gboolean *truth, GError **error);
KL_API gboolean kl_syntax_read_word (const KlSyntax *self, const char *const *words, int *index,
                                     GError **error);

/* Sorts the values of a map into @fields, in the order of the NULL-terminated @names. A field that
 * is absent is NULL; one that is unknown or repeated is an error. */
KL_API gboolean kl_syntax_read_fields (const KlSyntax *self, const char *const *names,
                                       const KlSyntax **fields, GError **error);

/* The value of the field @name, or NULL if there is none or @self is not a map. */
KL_API const KlSyntax *kl_syntax_find (const KlSyntax *self, const char *name);

G_END_DECLS
