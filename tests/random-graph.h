/* Random graphs and random edits, through the public API. */
#pragma once

#include "support.h"

typedef struct {
  KlNode *node;
  const char *port;
} RandomPort;

guint random_below (GRand *random, gsize n);

/* Times are coarse, so that they often fall exactly on keys. */
double random_time (GRand *random);
KlValue *random_mesh (GRand *random, guint n_points, guint n_triangles);
KlValue *random_value (GRand *random, const KlValueType *type);
KlKey *random_key (GRand *random, const KlValueType *type, double at, gboolean is_styled);

/* Its node is NULL if the graph has none. */
RandomPort random_port (GRand *random, KlGraph *graph);

/* Nodes come from @types, a NULL-terminated list, or from all the types if that is NULL. */
void add_random_node (GRand *random, KlGraph *graph, const char *const *types);

void add_random_keys (GRand *random, KlNode *node);

/* NULL if the graph has none. */
KlClip *random_clip (GRand *random, KlGraph *graph);

/* These may well be refused. */
void edit_random_key (GRand *random, KlGraph *graph, KlNode *node);
void edit_random_clip (GRand *random, KlGraph *graph);
void use_key_tools (GRand *random, KlGraph *graph, KlTrack *track);
void use_random_tool (GRand *random, KlGraph *graph);
void make_random_edit (GRand *random, KlGraph *graph, const char *const *types);
