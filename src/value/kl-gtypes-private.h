/* Value types that pop, for enums, flags and whatever else a GValue holds. */
#pragma once

#include "value/kl-value-private.h"

/* How all but enums and flags are stored: as a counted pointer to this, or NULL for a null value. */
typedef struct {
  GValue value;
  char *name; /* A file gives an object by this name alone, for the host to resolve. */
} KlHeld;

KlValueType kl_gtype_describe (GType gtype);

/* @value has the type that was described, and its initial value. */
void kl_gtype_read (const GValue *given, KlValue *value);
void kl_gtype_write (const KlValue *value, GValue *result);

/* Takes an object as one of its ancestors or interfaces, and an `int` as an enum or flags. */
gboolean kl_gtype_convert (const KlValue *source, const KlValueType *type, gpointer data);

/* NULL unless @data is an object, or the name of one. */
const KlHeld *kl_data_get_object (const KlValueType *type, gconstpointer data);

/* Whether printing gives text that parses to the same value. */
gboolean kl_data_is_printable (const KlValueType *type, gconstpointer data);
