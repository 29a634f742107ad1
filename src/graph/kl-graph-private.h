#pragma once

#include "eval/kl-plan-private.h"
#include "graph/kl-graph.h"

struct _KlGraph {
  GObject parent_instance;
  KlModel *model;
  KlPlan *plan;
  KlInstance *instance;
  GBytes *source; /* the UTF-8 text that it was loaded from, which a save consults */
};

/* Takes @node, whose name must be free. Returns NULL if a handler has removed it again. */
KlNode *kl_graph_take_node (KlGraph *self, KlNode *node);
