#pragma once

#include "eval/kl-instance.h"
#include "eval/kl-request.h"
#include "eval/kl-scheduler-private.h"

struct _KlInstance {
  GObject parent_instance;
  KlPlan *plan;
  guint64 log_position, plan_revision; /* that it has caught up with */
  guint64 n_override_changes;          /* how often one has come or gone */
  GPtrArray *pinned_chunks, *pinned_keys;
  KlView view;
  KlStore store;
  GQueue requests;
  guint n_kept_overrides; /* when those of removed ports were last dropped */
};

KlInstance *kl_instance_new (KlPlan *plan);

gboolean kl_instance_check_unpinned (KlInstance *self, GError **error);

/* Finds a port, and refuses one that is not in the instance's graph. */
KlPort *kl_instance_lookup (KlInstance *self, KlNode *node, const char *port, GError **error);
gboolean kl_instance_check_port (KlInstance *self, const KlPort *port, GError **error);

/* Compiles @ports and catches up with the plan. Not for a pinned instance. */
gboolean kl_instance_prepare (KlInstance *self, KlPort *const *ports, guint n_ports, GError **error);

/* Gives a port's present value, in place. */
gconstpointer kl_instance_pull (KlInstance *self, KlPort *port, GError **error);

gboolean kl_instance_override_port (KlInstance *self, KlPort *port, const KlValue *value, GError **error);
void kl_instance_drop_spent_overrides (KlInstance *self);
void kl_override_free (KlOverride *self);

/* Finds the addresses of a request's ports if they may have moved. */
gboolean kl_request_resolve (KlRequest *self, GError **error);

static inline gboolean
kl_instance_is_behind (const KlInstance *self)
{
  return !self->pinned_chunks && self->log_position != kl_plan_get_log_end (self->plan);
}
