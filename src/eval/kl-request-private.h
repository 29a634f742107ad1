#pragma once

#include "eval/kl-instance-private.h"

struct _KlRequest {
  GObject parent_instance;
  KlInstance *instance;
  KlTasks tasks;
  gsize n_lanes;              /* of all those */
  guint32 hot_start, hot_end; /* memory to prefetch */
  gboolean is_resolved, is_collected;
  guint64 plan_revision, n_override_changes;
  guint64 epoch;        /* the store's, at the last update */
  const guint8 *memory; /* that data points into */

  GPtrArray *ports;
  KlAddress *addresses;
  gconstpointer *data;
  GList link;
};

/* Whether an update would touch nothing but the request's own instance, and run no code of the host's. */
gboolean kl_request_is_routine (const KlRequest *self);

/* The same as kl_request_update(), on this thread alone. */
gboolean kl_request_update_here (KlRequest *self, GError **error);
