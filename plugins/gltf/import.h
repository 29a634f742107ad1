#pragma once

#include "document.h"

typedef struct {
  GltfDocument document;
  KlGraph *graph;
  GPtrArray *nodes;     /* a KlNode for each of the document's */
  GHashTable *pointers; /* the node that stands for each pointer */
} GltfImport;

gboolean gltf_import (KlGraph *graph, GBytes *contents, const char *path, GError **error);

/* Many nodes may share a mesh of many primitives, so each count is charged to the file. */
guint gltf_import_count_targets (GltfImport *self, JsonObject *node, GError **error);

gboolean gltf_import_animations (GltfImport *self, GError **error);

/* Adds a node that the file has no name for, so @name gives way to any that it has. */
KlNode *gltf_add_helper (KlGraph *graph, const char *type, const char *name, GError **error);
char *gltf_find_free_name (KlGraph *graph, const char *wanted);
