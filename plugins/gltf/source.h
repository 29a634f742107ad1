/* The node by which a scene remembers the file that it came from, and which of its nodes were that file's. */
#pragma once

#include "document.h"

extern const KlNodeInfo gltf_source_info;

gboolean gltf_add_source (KlGraph *graph, const char *path, const GPtrArray *nodes, const char *const *names,
                          GError **error);

/* Reads the file again. For each of its nodes, gives the KlNode that it became, or NULL if that has gone
 * or comes after the first @n_imported. */
GPtrArray *gltf_open_source (KlNode *source, GltfDocument *document, guint *n_imported, GError **error);

/* Starts a message with the node and its file. */
void gltf_blame_source (KlNode *source, GError **error);
