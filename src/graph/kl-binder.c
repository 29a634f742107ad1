#include "graph/kl-binder-private.h"

#include "kl-nodes-private.h"

#include <math.h>

/* A property that is written may be a source too. An update follows such a chain this far. */
#define MOST_ROUNDS 16

void
kl_binder_init (KlBinder *self, KlInstance *instance)
{
  self->instance = instance;
  kl_hosts_init (&self->hosts);
  self->bindings = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) kl_binding_destroy);
  self->targets = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_binding_unref);
  self->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_binding_unref);
  self->queue = g_ptr_array_new ();
}

void
kl_binder_clear (KlBinder *self)
{
  g_clear_object (&self->request);
  g_ptr_array_unref (self->queue);
  g_ptr_array_unref (self->targets);
  g_ptr_array_unref (self->sources);
  g_hash_table_unref (self->bindings);
  kl_hosts_clear (&self->hosts);
}

void
kl_binder_invalidate (KlBinder *self)
{
  g_clear_object (&self->request);
}

void
kl_binder_follow (KlBinder *self, KlNode *node)
{
  KlBinding *binding = g_hash_table_lookup (self->bindings, node);

  kl_binder_invalidate (self);
  if (!node->model) {
    g_hash_table_remove (self->bindings, node);
    return;
  }
  if (!binding)
    g_hash_table_insert (self->bindings, node, binding = kl_binding_new (node, &self->hosts));
  kl_binding_attach (binding);
}

static void
list_bindings (KlBinder *self)
{
  g_ptr_array_set_size (self->targets, 0);
  g_ptr_array_set_size (self->sources, 0);
  self->request = kl_request_new (self->instance);
  self->epoch = 0;
  for (const GList *link = self->instance->plan->model->nodes.head; link; link = link->next) {
    KlBinding *binding =
      ((KlNode *) link->data)->is_watched ? g_hash_table_lookup (self->bindings, link->data) : NULL;
    g_autoptr (GObject) object = binding && binding->pspec ? g_weak_ref_get (&binding->host->object) : NULL;

    /* The name that it was last given may stand for another object now. */
    if (object && binding->last.type && kl_data_get_object (binding->last.type, binding->last.data))
      kl_value_clear (&binding->last);
    if (binding && binding->pspec && kl_binding_is_source (binding))
      g_ptr_array_add (self->sources, kl_binding_ref (binding));
    else if (object && kl_request_add (self->request, binding->node, "value", NULL))
      g_ptr_array_add (self->targets, kl_binding_ref (binding));
  }
}

static inline void
note_value (KlBinder *self, KlBinding *binding, gconstpointer data)
{
  KlValue *last = &binding->last;

  if (G_UNLIKELY (binding->is_resting) && !kl_binding_awaits_keys (binding))
    kl_value_clear (last);
  if (last->type == &kl_float_type) {
    if (*(const guint64 *) last->data == *(const guint64 *) data)
      return;
    last->data[0] = *(const double *) data;
  } else if (!last->type) {
    kl_value_init (last, binding->node->type->member, data);
    binding->is_first = TRUE;
  } else if (!kl_data_store (last->type, last->data, data)) {
    return;
  }
  if (!binding->is_queued)
    g_ptr_array_add (self->queue, binding);
  binding->is_queued = TRUE;
}

/* One port that fails must not hold up the others. */
static void
note_values_one_by_one (KlBinder *self)
{
  for (guint i = 0; i < self->targets->len; i++) {
    KlBinding *binding = self->targets->pdata[i];
    g_autoptr (GError) error = NULL;
    gconstpointer data = kl_instance_pull (self->instance, &binding->node->ports[KL_PROPERTY_VALUE], &error);

    if (data) {
      note_value (self, binding, data);
    } else {
      kl_binding_set_problem (binding, error->message);
      kl_value_clear (&binding->last);
    }
  }
}

static void
note_values (KlBinder *self)
{
  if (!kl_request_update (self->request, NULL)) {
    note_values_one_by_one (self);
  } else if (self->epoch != self->instance->store.epoch) {
    const gconstpointer *data = kl_request_get_data (self->request);

    for (guint i = 0; i < self->targets->len; i++)
      note_value (self, self->targets->pdata[i], data[i]);
  }
  self->epoch = self->instance->store.epoch;
}

/* The list of targets keeps the queue's bindings alive. A handler may update again, and so write the
 * rest of the queue before it lists them anew. */
static void
write_queue (KlBinder *self)
{
  while (self->next < self->queue->len) {
    KlBinding *binding = self->queue->pdata[self->next++];

    binding->is_queued = FALSE;
    if (binding->pspec && binding->node->model && binding->last.type && !kl_binding_write (binding))
      kl_binder_invalidate (self);
  }
  g_ptr_array_set_size (self->queue, 0);
  self->next = 0;
}

static void
read_stale_sources (KlBinder *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    if (kl_binding_is_stale (self->sources->pdata[i]))
      kl_binding_read (self->sources->pdata[i]);
}

static gboolean
is_up_to_date (const KlBinder *self)
{
  return self->request && self->epoch == self->instance->store.epoch &&
         !kl_instance_is_behind (self->instance);
}

void
kl_binder_update (KlBinder *self)
{
  self->is_awake = TRUE;
  write_queue (self);
  if (!self->request)
    list_bindings (self);
  read_stale_sources (self);
  for (guint round = 0; round < MOST_ROUNDS && !is_up_to_date (self) && !self->instance->pinned_chunks;
       round++) {
    if (!self->request)
      list_bindings (self);
    note_values (self);
    write_queue (self);
  }
  self->is_awake = FALSE;
}

double
kl_binder_get_next_update (KlBinder *self)
{
  gboolean is_due = !is_up_to_date (self);
  double until;

  if (g_hash_table_size (self->bindings) == 0)
    return INFINITY;
  for (guint i = 0; i < self->sources->len; i++)
    is_due = is_due || kl_binding_is_stale (self->sources->pdata[i]);
  if (is_due)
    return kl_instance_get_time (self->instance);
  until = kl_request_find_hold (self->request);
  self->epoch = self->instance->store.epoch;
  return until;
}
