/* The connections of a scene that is loading. They are made once all its nodes are there. */
#pragma once

#include "model/kl-model-private.h"

typedef struct {
  KlNode *node;
  KlPort *port; /* or else @field of the key @key, or else the node only keeps a link */
  guint key;
  KlKeyField field;

  char *path;
  guint line, column;
  KlPort *source;
  guint8 is_open, is_made;
} KlWire;

GArray *kl_wires_new (void);

/* The wires of one node must be added together. */
void kl_wires_add (GArray *wires, KlWire wire, const KlSyntax *source);
gboolean kl_wires_connect (GArray *wires, KlModel *model, GError **error);

/* The hidden port that a stand-in or a clip has for the NODE.PORT at @path, which may be NULL. */
KlPort *kl_node_find_link (KlNode *node, const KlSyntax *path);
