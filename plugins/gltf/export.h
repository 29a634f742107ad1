#pragma once

#include "sampler.h"
#include "writer.h"

/* Something in the file that can be animated, with the port that it follows. */
typedef struct {
  KlNode *node;
  const char *port;
  guint index;   /* of the file's node, or GLTF_NONE if the name of @node is a pointer */
  GltfPath path; /* GLTF_N_PATHS for a pointer */
  guint width;
  guint link;  /* for a port that is a matrix, the place in its chain (shear.h); or GLTF_NONE */
  guint child; /* the node under that chain */
  gboolean is_sheared;
  double *rest;
} GltfTarget;

typedef struct {
  GltfWriter writer;
  KlGraph *graph;
  KlInstance *instance;
  GPtrArray *nodes, *clips; /* the graph's */
  GHashTable *aimed;        /* the nodes that a clip aims at */
  GPtrArray *targets;
  GArray *parents;       /* of each of the file's nodes */
  GHashTable *spares;    /* the nodes that the file has gained since the import, by name */
  double end, tolerance; /* the first is negative if it is not given */
  gboolean allows_cubics;
} GltfExport;

/* export.c */
extern const KlNodeInfo gltf_export_info;
GBytes *gltf_export_text (KlGraph *graph, const char *path, GError **error);
GBytes *gltf_export_binary (KlGraph *graph, const char *path, GError **error);
gboolean gltf_is_a (KlNode *node, const char *family);

/* export-nodes.c. @kept is as from gltf_open_source(), which @n_imported nodes came from. */
gboolean gltf_export_nodes (GltfExport *self, const GPtrArray *kept, guint n_imported, GError **error);
guint gltf_export_add_node (GltfExport *self, const char *name, guint parent);

/* Gives the matrix of @target the rest of its chain, if it has shown shear. */
gboolean gltf_export_complete_chain (GltfExport *self, GltfTarget *target, GError **error);

/* targets.c. The first writes the target's value at rest to the document. */
gboolean gltf_export_add_target (GltfExport *self, GltfTarget target, GError **error);
gboolean gltf_export_pointers (GltfExport *self, GError **error);
gboolean gltf_target_read (GltfTarget *self, KlInstance *instance, double *numbers, GError **error);
void gltf_target_free (GltfTarget *self);

/* export-hierarchy.c: makes children, scenes and skins agree with the parents. */
void gltf_export_hierarchy (GltfExport *self, const guint *old_parents, guint n_old);

/* export-animations.c */
gboolean gltf_export_animations (GltfExport *self, GError **error);

/* extent.c. The first adds the times of the keys that shape a port, in @clip or else on the scene's timeline,
 * and returns whether any do. */
gboolean gltf_find_corners (KlNode *node, const char *port, KlClip *clip, GArray *corners);
double gltf_find_end (const GltfExport *self, const GPtrArray *targets, GError **error);
