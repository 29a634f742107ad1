/* What the fields of a node mean. Loading reads them, and saving reads them again to see which can
 * keep their spelling. */
#pragma once

#include "curve/kl-key-private.h"
#include "io/kl-yaml-private.h"

#define KL_FORMAT_VERSION 1

typedef enum {
  KL_FIELD_AT,
  KL_FIELD_VALUE,
  KL_FIELD_IN,
  KL_FIELD_OUT,
  KL_FIELD_SLOPE, /* A key that has this has it as the next two as well. */
  KL_FIELD_IN_SLOPE,
  KL_FIELD_OUT_SLOPE,
  KL_FIELD_IN_SPIN,
  KL_FIELD_OUT_SPIN,
  KL_FIELD_IN_WEIGHT,
  KL_FIELD_OUT_WEIGHT,
  KL_FIELD_EASING,
  KL_FIELD_TCB,
  KL_FIELD_ACTIVE,
  KL_FIELD_SNAP,
  KL_FIELD_PIVOT,
  KL_FIELD_RELATIVE,
  KL_N_KEY_FIELDS,
} KlField;

extern const char *const kl_key_field_names[], *const kl_handle_names[];

/* A node's `keys` or its `columns`. */
typedef struct {
  const KlValueType *type;
  const KlRate *rate;
  guint n;
  const KlSyntax *keys;
  const KlSyntax *columns[KL_N_KEY_FIELDS];
} KlKeyList;

typedef struct {
  KlKey key;
  const KlSyntax *fields[KL_N_KEY_FIELDS];
  const KlSyntax *sources[2]; /* NODE.PORT, by KlKeyField */
} KlWrittenKey;

/* Gives the NODE.PORT of {from: NODE.PORT}, or NULL for anything else. */
const KlSyntax *kl_read_connection (const KlSyntax *value);

/* Reads a constant into @data, or else a connection into @source. */
gboolean kl_read_input (const KlSyntax *value, const KlValueType *type, const KlRate *rate, gpointer data,
                        const KlSyntax **source, GError **error);

/* @node may be NULL, for no keys. */
gboolean kl_key_list_init (KlKeyList *self, const KlSyntax *node, const KlValueType *type, const KlRate *rate,
                           GError **error);

/* The caller clears @written->key, also on failure. */
gboolean kl_key_list_read (const KlKeyList *self, guint index, KlWrittenKey *written, GError **error);
