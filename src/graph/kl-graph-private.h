#pragma once

#include "graph/kl-binder-private.h"
#include "graph/kl-graph.h"

struct _KlGraph {
  GObject parent_instance;
  KlModel *model;
  KlPlan *plan;
  KlInstance *instance;
  KlBinder binder;
  gboolean keys_edits; /* auto-key */
  GPtrArray *imports;  /* the models that have been copied in, or NULL */
  gsize n_imported;    /* their nodes and channels */
  GBytes *source;      /* the text that it was loaded from, packed, which a save consults */
};

/* Takes @node, whose name must be free. The caller has begun an edit, or knows of no handler. */
KlNode *kl_graph_take_node (KlGraph *self, KlNode *node);

KlGraph *kl_node_require_graph (KlNode *self, GError **error);

/* Sets or resets `enabled`, freezing or thawing the track's value. */
gboolean kl_track_set_enabled (KlTrack *self, const KlValue *value, GError **error);

/* The binding that writes a property, or NULL. */
KlBinding *kl_graph_find_target (KlGraph *self, GObject *object, const char *property);
