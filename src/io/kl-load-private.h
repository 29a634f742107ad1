/* The parts of loading a scene. Connections are left in @wires. */
#pragma once

#include "graph/kl-graph-private.h"
#include "io/kl-wires-private.h"
#include "model/kl-clip-private.h"

/* The field @other, if there is one, is left to the caller. */
gboolean kl_load_fields (GArray *wires, KlNode *node, const KlSyntax *name_given, const KlSyntax *fields,
                         const char *other, GError **error);

/* @clips may be NULL. All the nodes are there. */
gboolean kl_load_clips (GArray *wires, KlGraph *graph, const KlSyntax *clips, GError **error);
