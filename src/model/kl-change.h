#pragma once

#include "model/kl-node.h"

G_BEGIN_DECLS

#define KL_TYPE_CHANGE (kl_change_get_type ())

/**
 * KlChangeKind:
 * @KL_CHANGE_NODE_ADDED: the node has joined the graph
 * @KL_CHANGE_NODE_REMOVED: the node has left it
 * @KL_CHANGE_NAME: the node has been renamed
 * @KL_CHANGE_NOTE: its note has changed
 * @KL_CHANGE_PORT_ADDED: the port has been added, or the key has gained a connection
 * @KL_CHANGE_PORT_REMOVED: the reverse
 * @KL_CHANGE_VALUE: the port's constant has changed
 * @KL_CHANGE_CONNECTION: the port, or the key, has been connected or disconnected
 * @KL_CHANGE_KEY: one key or several have been added, changed or removed
 * @KL_CHANGE_RATE: the scene's frame rate has changed
 * @KL_CHANGE_STATE: the track's current state has been set or cleared, which is no edit
 *
 * What an edit did.
 */
typedef enum {
  KL_CHANGE_NODE_ADDED,
  KL_CHANGE_NODE_REMOVED,
  KL_CHANGE_NAME,
  KL_CHANGE_NOTE,
  KL_CHANGE_PORT_ADDED,
  KL_CHANGE_PORT_REMOVED,
  KL_CHANGE_VALUE,
  KL_CHANGE_CONNECTION,
  KL_CHANGE_KEY,
  KL_CHANGE_RATE,
  KL_CHANGE_STATE,
} KlChangeKind;

/**
 * KlChange:
 * @kind: what happened
 * @node: (nullable): the node that it happened to
 * @port: (nullable): the port that it happened to
 * @key: the id of the key that it happened to, or 0 if there is none or there are several
 * @start: the scene time before which the node's values are as they were; it may be infinite
 * @end: the same for after; it is less than @start if no value has changed
 *
 * One edit, as [signal@Graph::changed] reports it.
 */
typedef struct {
  KlChangeKind kind;
  KlNode *node;
  char *port;
  guint key;
  double start;
  double end;
} KlChange;

KL_API GType kl_change_get_type (void);
KL_API KlChange *kl_change_copy (const KlChange *self);
KL_API void kl_change_free (KlChange *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlChange, kl_change_free)

G_END_DECLS
