/* The description of a value type, and what it lets one do with raw values. */
#pragma once

#include "value/kl-rate.h"
#include "value/kl-space.h"
#include "value/kl-syntax.h"
#include "value/kl-value.h"

#include <string.h>

G_BEGIN_DECLS

/* Anything larger is stored as a counted pointer. */
#define KL_MAX_VALUE_SIZE 64

#define KL_VALUE_TYPE_INIT .struct_size = sizeof (KlValueType)

struct KlValueType {
  gsize struct_size;
  const char *name;
  gsize size;
  gconstpointer initial; /* NULL for all zeros, which must then be a valid value. */

  /* For a type stored as a pointer to something immutable. Neither is given NULL. */
  GBoxedCopyFunc ref;
  GDestroyNotify unref;

  /* Optional: the default compares bytes. */
  gboolean (*equal) (const KlValueType *self, gconstpointer a, gconstpointer b);

  /* Optional for a type with numbers, where the default is a list of them, and for one with
   * @words. @value holds a valid value to replace. */
  gboolean (*parse) (const KlValueType *self, const KlSyntax *syntax, const KlRate *rate, gpointer value,
                     GError **error);
  void (*print) (const KlValueType *self, gconstpointer value, KlNotation notation, GString *text);

  /* Optional: refuses or tidies a value that comes from outside. */
  gboolean (*admit) (const KlValueType *self, gpointer value, GError **error);

  /* For an int that is spelled as one of these NULL-terminated words. */
  const char *const *words;

  /* For a type made of numbers, and so able to mix: @n_numbers of them, or else as many as @count
   * says. Without the two conversions, they are stored as that many C floats. */
  guint n_numbers;
  guint (*count) (gconstpointer value);
  void (*to_numbers) (gconstpointer value, double *numbers);
  void (*from_numbers) (const double *numbers, guint n, gpointer value);
  const char *const *labels; /* Optional: a name for each number, NULL-terminated. */
  KlSpace space;
  gboolean pops;                 /* It mixes only when it is given an interpolator. */
  const KlValueType *slope_type; /* Optional: the type of its handles' slopes, if not itself. */

  gboolean is_unlisted; /* Left out of lists of types, and so of the help. */
  gpointer user_data;
};

/* How ports of type `floats` are stored: as a pointer to this, or NULL for none. */
typedef struct {
  gatomicrefcount ref_count;
  guint length;
  float numbers[];
} KlFloats;

/* Fills raw memory with the type's initial value. */
KL_API void kl_data_init (const KlValueType *type, gpointer data);

/* Releases a value and leaves zeros. */
KL_API void kl_data_clear (const KlValueType *type, gpointer data);

KL_API gboolean kl_data_equal (const KlValueType *type, gconstpointer a, gconstpointer b);

/* Replaces the value at @data, and returns whether that changed it. */
KL_API gboolean kl_data_store (const KlValueType *type, gpointer data, gconstpointer source);

KL_API guint kl_data_count (const KlValueType *type, gconstpointer data);
KL_API void kl_data_to_numbers (const KlValueType *type, gconstpointer data, double *numbers);
KL_API void kl_data_from_numbers (const KlValueType *type, const double *numbers, guint n, gpointer data);

/* Parses and admits a value. On failure @data is still valid, but may have changed. */
KL_API gboolean kl_data_parse (const KlValueType *type, const KlSyntax *syntax, const KlRate *rate,
                               gpointer data, GError **error);
KL_API void kl_data_print (const KlValueType *type, gconstpointer data, KlNotation notation, GString *text);

/* Refuses numbers that are not finite, and whatever else the type refuses. */
KL_API gboolean kl_data_admit (const KlValueType *type, gpointer data, GError **error);

/* Gives a value as a point of @space with @n coordinates, cut short or padded with zeros. */
KL_API void kl_data_to_point (const KlValueType *type, gconstpointer data, const KlSpace *space, guint n,
                              double *point);

/* The reverse, which uses up @point. */
KL_API void kl_data_from_point (const KlValueType *type, const KlSpace *space, guint n, double *point,
                                gpointer data);

/* Goes the fraction @amount of the way from @a to @b. A type without numbers pops half-way. */
KL_API void kl_data_mix (const KlValueType *type, gconstpointer a, gconstpointer b, double amount,
                         gpointer data);

typedef struct {
  gconstpointer data;
  double weight;
} KlWeighted;

/* Gives the weighted mean of values. That of rotations is their normalised sum, each taken in the
 * hemisphere of the heaviest. For a type that pops, the heaviest wins. Those with no weight are not
 * read, but for the first if none has any. */
KL_API void kl_data_blend (const KlValueType *type, const KlWeighted *values, guint n_values, gpointer data);

/* Appends @string so that a reader of @notation gets the same text back. */
KL_API void kl_print_string (const char *string, KlNotation notation, GString *text);

G_END_DECLS
