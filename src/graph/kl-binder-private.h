/* Keeps a graph's bindings, and writes those whose ports have changed. */
#pragma once

#include "eval/kl-instance-private.h"
#include "graph/kl-binding-private.h"

typedef struct {
  KlInstance *instance;
  KlHosts hosts;
  GHashTable *bindings; /* by node */

  /* The attached bindings in the order of their nodes, and a request for the targets' ports. The
   * request is NULL while these have to be listed again. */
  GPtrArray *targets, *sources;
  KlRequest *request;
  guint64 epoch; /* of the instance, when the targets were last compared */

  GPtrArray *queue; /* what waits to be written, from @next on */
  guint next;
  gboolean is_awake; /* The host has been told to update, or is doing so. */
} KlBinder;

void kl_binder_init (KlBinder *self, KlInstance *instance);
void kl_binder_clear (KlBinder *self);

/* Follows a binding's node that has been added, removed, or given another object or property. */
void kl_binder_follow (KlBinder *self, KlNode *node);

/* Something that the bindings go by has changed. */
void kl_binder_invalidate (KlBinder *self);

/* The caller keeps the graph alive. */
void kl_binder_update (KlBinder *self);
double kl_binder_get_next_update (KlBinder *self);
