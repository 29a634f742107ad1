/* The parts of loading a scene. Connections are left in @wires. */
#pragma once

#include "graph/kl-graph-private.h"
#include "io/kl-wires-private.h"
#include "model/kl-clip-private.h"

gboolean kl_load_port (GArray *wires, KlPort *port, const KlSyntax *value, GError **error);

/* The field @other, if there is one, is left to the caller. */
gboolean kl_load_fields (GArray *wires, KlNode *node, const KlSyntax *name_given, const KlSyntax *fields,
                         const char *other, GError **error);

/* @clips may be NULL. All the nodes are there. */
gboolean kl_load_clips (GArray *wires, KlGraph *graph, const KlSyntax *clips, GError **error);

/* @models and @folder may be NULL. Their clips come after the scene's own. */
gboolean kl_load_models (GArray *wires, KlGraph *graph, const char *folder, const KlSyntax *models,
                         GError **error);
gboolean kl_load_model_clips (KlGraph *graph, const KlSyntax *models, GError **error);
