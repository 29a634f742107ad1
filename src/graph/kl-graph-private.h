#pragma once

#include "graph/kl-binder-private.h"
#include "graph/kl-graph.h"

struct _KlGraph {
  GObject parent_instance;
  KlModel *model;
  KlPlan *plan;
  KlInstance *instance;
  KlBinder binder;
  GBytes *source; /* the UTF-8 text that it was loaded from, which a save consults */
};

/* Takes @node, whose name must be free. The caller has begun an edit, or knows of no handler. */
KlNode *kl_graph_take_node (KlGraph *self, KlNode *node);

/* Ends the edit that has added @node, and gives that unless a handler has removed it again. */
KlNode *kl_graph_end_with (KlGraph *self, KlNode *node, GError **error);

KlGraph *kl_node_require_graph (KlNode *self, GError **error);
