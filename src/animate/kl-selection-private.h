#pragma once

#include "animate/kl-selection.h"
#include "animate/kl-view-private.h"

struct _KlSelection {
  GObject parent_instance;
  KlGraph *graph;
  GPtrArray *tracks;
  GHashTable *ids; /* from each of those to a set of ids */
};

/* The selected keys that one track has now. */
typedef struct {
  KlTrack *track;
  GHashTable *ids;
  const guint *rows; /* in order; there is at least one */
  guint n;
} KlSelected;

typedef gboolean (*KlSelectedFunc) (const KlSelected *selected, gpointer data, GError **error);

/* Calls @func for each track, all as one edit that stands or falls. */
gboolean kl_selection_for_each (KlSelection *self, KlSelectedFunc func, gpointer data, GError **error);

static inline gboolean
kl_selected_has_row (const KlSelected *self, int row)
{
  return row >= 0 && g_hash_table_contains (
                       self->ids, GUINT_TO_POINTER (kl_keys_get_id (self->track->keys, (guint) row)));
}
