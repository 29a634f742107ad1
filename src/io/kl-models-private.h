/* A model is another file's nodes and clips, copied into a scene under a prefix. They are ordinary nodes
 * from then on. A save compares them with the file's, to see whether it can still refer to that. */
#pragma once

#include "graph/kl-graph-private.h"
#include "io/kl-spell-private.h"
#include "model/kl-clip-private.h"

typedef struct {
  KlNode *root; /* a reference; its name and a slash are the prefix */
  char *name;   /* that it was given */
  char *path;   /* absolute, with no links */
  KlGraph *original;
} KlImport;

/* Adds the root and the nodes. The graph keeps the result. The caller has begun an edit, or knows of no handler. */
KlImport *kl_graph_import_nodes (KlGraph *self, const char *name, const char *path, GError **error);
gboolean kl_import_add_clips (const KlImport *self, GError **error);

/* The nodes of the original that are copied. */
GPtrArray *kl_import_list_parts (const KlImport *self);
char *kl_import_name_copy (const KlImport *self, const KlNode *original);

/* Gives an absolute path with no links, if @file is in @folder or below it. */
char *kl_resolve_within (const char *folder, const char *file, GError **error);

/* Finds the models that a scene in @folder, which may be NULL, can refer to, and leaves their parts out
 * of the spelling. */
void kl_spelling_find_models (KlSpelling *self, KlGraph *graph, const char *folder);
const KlSyntax *kl_spell_models (KlSpelling *self, const KlSyntax *old);

/* Takes @bytes, so that they can be freed before the graph is made. */
KlGraph *kl_graph_load (GBytes *bytes, const char *name, const char *folder, GError **error);
char *kl_graph_spell (KlGraph *self, const char *folder, GError **error);
