#include "eval/kl-request-private.h"

#include "value/kl-error-private.h"

#include <math.h>

#define MOST_PREFETCHED 24576
#define MOST_PREFETCHED_STATES 8

G_DEFINE_FINAL_TYPE (KlRequest, kl_request, G_TYPE_OBJECT)

static void
kl_request_finalize (GObject *object)
{
  KlRequest *self = KL_REQUEST (object);

  if (self->instance)
    g_queue_unlink (&self->instance->requests, &self->link);
  g_ptr_array_unref (self->ports);
  g_free (self->tasks.items);
  g_free (self->addresses);
  g_free (self->data);
  g_clear_object (&self->instance);
  G_OBJECT_CLASS (kl_request_parent_class)->finalize (object);
}

static void
kl_request_class_init (KlRequestClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_request_finalize;
}

static void
kl_request_init (KlRequest *self)
{
  self->ports = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_port_unref);
  self->link.data = self;
}

/**
 * kl_request_new:
 * @instance: the instance to read
 *
 * Returns: (transfer full): a request for no ports yet
 */
KlRequest *
kl_request_new (KlInstance *instance)
{
  KlRequest *self;

  g_return_val_if_fail (KL_IS_INSTANCE (instance), NULL);

  self = g_object_new (KL_TYPE_REQUEST, NULL);
  self->instance = g_object_ref (instance);
  g_queue_push_tail_link (&instance->requests, &self->link);
  return self;
}

/**
 * kl_request_add:
 * @self: a request whose instance is not pinned
 * @node: a node of the instance's graph
 * @port: any port of the node
 * @error: return location for an error
 *
 * Returns: whether the port has been added, at the next index
 */
gboolean
kl_request_add (KlRequest *self, KlNode *node, const char *port, GError **error)
{
  KlPort *found;

  g_return_val_if_fail (KL_IS_REQUEST (self), FALSE);

  found = kl_instance_lookup (self->instance, node, port, error);
  if (!found)
    return FALSE;
  g_ptr_array_add (self->ports, kl_port_ref (found));
  self->is_resolved = FALSE;
  self->epoch = 0;
  return TRUE;
}

/**
 * kl_request_get_n_ports:
 * @self: a request
 *
 * Returns: how many ports it has
 */
guint
kl_request_get_n_ports (KlRequest *self)
{
  g_return_val_if_fail (KL_IS_REQUEST (self), 0);

  return self->ports->len;
}

/**
 * kl_request_get_value_type:
 * @self: a request
 * @index: one of its ports
 *
 * Returns: (transfer none): that port's type
 */
const KlValueType *
kl_request_get_value_type (KlRequest *self, guint index)
{
  g_return_val_if_fail (KL_IS_REQUEST (self) && index < self->ports->len, NULL);

  return kl_port_get_type (self->ports->pdata[index]);
}

gboolean
kl_request_resolve (KlRequest *self, GError **error)
{
  KlInstance *instance = self->instance;
  KlPort *const *ports = (KlPort *const *) self->ports->pdata;

  if (instance->pinned_chunks)
    return self->is_resolved || kl_instance_check_unpinned (instance, error);
  if (G_UNLIKELY (instance->view.model->is_computing))
    return kl_model_check_idle (instance->view.model, error);
  if (self->is_resolved && self->plan_revision == instance->plan->revision)
    return !kl_instance_is_behind (instance) || kl_instance_prepare (instance, NULL, 0, error);

  self->is_resolved = self->is_collected = FALSE;
  self->epoch = 0;
  for (guint i = 0; i < self->ports->len; i++)
    if (!kl_instance_check_port (instance, ports[i], error))
      return FALSE;
  if (!kl_instance_prepare (instance, ports, self->ports->len, error))
    return FALSE;
  self->addresses = g_renew (KlAddress, self->addresses, self->ports->len);
  self->data = g_renew (gconstpointer, self->data, self->ports->len);
  for (guint i = 0; i < self->ports->len; i++) {
    KL_LOOK_AHEAD (ahead, self->ports->len - i, ports[i + ahead]);
    self->addresses[i] = kl_plan_locate (instance->plan, ports[i]);
  }
  self->plan_revision = instance->plan->revision;
  self->memory = NULL;
  self->is_resolved = TRUE;
  return TRUE;
}

/* In a crowd, each instance has left the cache by the time its turn comes again. If an update touches
 * a short stretch of memory and most of it, asking for all of that at once lets the misses overlap. */
static void
find_hot_memory (KlRequest *self)
{
  gsize start = G_MAXUINT32, end = 0, touched = 0;

  self->n_lanes = 0;
  for (gsize i = 0; i < self->tasks.length; i++) {
    const KlChunk *chunk = self->instance->view.chunks[self->tasks.items[i].chunk];

    self->n_lanes += (gsize) __builtin_popcountll (self->tasks.items[i].lanes);
    start = MIN (start, chunk->bases[KL_HOT]);
    end = MAX (end, chunk->bases[KL_HOT] + kl_chunk_get_block_size (chunk, KL_HOT));
    touched += (gsize) __builtin_popcountll (self->tasks.items[i].lanes) * chunk->kernel->lane_sizes[KL_HOT];
  }
  self->hot_start = (guint32) start;
  self->hot_end = end - start <= MIN (MOST_PREFETCHED, 4 * touched) ? (guint32) end : 0;
}

static void
collect (KlRequest *self)
{
  KlStore *store = &self->instance->store;

  /* In a new epoch nothing counts as verified, so the tasks cover all that the ports need. */
  store->epoch++;
  self->tasks.length = 0;
  for (guint i = 0; i < self->ports->len; i++)
    kl_scheduler_want (store, self->addresses[i].step);
  kl_scheduler_collect (store, &self->tasks);
  find_hot_memory (self);
  self->n_override_changes = self->instance->n_override_changes;
  self->is_collected = TRUE;
}

gboolean
kl_request_is_routine (const KlRequest *self)
{
  const KlInstance *instance = self->instance;

  return self->is_collected && self->is_resolved && self->plan_revision == instance->plan->revision &&
         !instance->pinned_chunks && !kl_instance_is_behind (instance) &&
         !(instance->player && kl_instance_has_old_clips (instance)) && !instance->states &&
         !instance->has_driven_mix && !instance->has_curves_of_host && instance->plan->n_host_chunks == 0;
}

static inline void
prefetch (const KlRequest *self, const KlStore *store)
{
  static _Thread_local const KlRequest *latest;

  if (latest == self || self->hot_end == 0 || (self->epoch == store->epoch && !self->instance->has_stale_mix))
    return;
  latest = self;
  __builtin_prefetch (self->tasks.items);
  for (guint id = 0; id < MIN (store->n_chunks, MOST_PREFETCHED_STATES); id++)
    __builtin_prefetch (store->states + id);
  __builtin_prefetch (store->memory);
  __builtin_prefetch (store->layouts);
  for (gsize at = self->hot_start; at < self->hot_end; at += KL_CACHE_LINE)
    __builtin_prefetch (store->memory + at);
}

static inline gboolean
update (KlRequest *self, gboolean may_share, GError **error)
{
  KlStore *store = &self->instance->store;

  prefetch (self, store);
  kl_instance_review (self->instance);
  if (!kl_request_resolve (self, error))
    return FALSE;
  if (!self->is_collected || self->n_override_changes != self->instance->n_override_changes)
    collect (self);
  if (self->epoch != store->epoch) {
    self->epoch = 0;

    if (!(G_UNLIKELY (self->n_lanes >= KL_FEWEST_SHARED_LANES) && may_share
            ? kl_scheduler_share
            : kl_scheduler_run) (store, &self->tasks, error))
      return FALSE;
    self->epoch = store->epoch;
  }
  for (guint i = 0; self->memory != store->memory && i < self->ports->len; i++)
    self->data[i] = store->memory + self->addresses[i].offset;
  self->memory = store->memory;
  return TRUE;
}

gboolean
kl_request_update_here (KlRequest *self, GError **error)
{
  return update (self, FALSE, error);
}

/**
 * kl_request_update:
 * @self: a request
 * @error: return location for an error
 *
 * Brings its ports up to date. Their values can then be had until the graph or the instance is next
 * used.
 *
 * Returns: whether all could be computed
 */
gboolean
kl_request_update (KlRequest *self, GError **error)
{
  g_return_val_if_fail (KL_IS_REQUEST (self), FALSE);

  return update (self, TRUE, error);
}

/* Whether the last update succeeded, and its addresses still hold. */
static gboolean
is_readable (KlRequest *self)
{
  const KlInstance *instance = self->instance;

  return self->epoch != 0 && self->memory == instance->store.memory &&
         self->plan_revision == instance->plan_revision;
}

/**
 * kl_request_get_data: (skip)
 * @self: a request that has just been updated
 *
 * A `float` is a double, an `int` a gint64, a `bool` a gboolean and a `string` a pointer to text or
 * %NULL. Vectors, colours, rotations, transforms and matrices are C floats.
 *
 * Returns: for each port, the address of its value in place
 */
const gconstpointer *
kl_request_get_data (KlRequest *self)
{
  g_return_val_if_fail (KL_IS_REQUEST (self) && is_readable (self), NULL);

  return self->data;
}

/**
 * kl_request_get_value:
 * @self: a request that has just been updated
 * @index: one of its ports
 *
 * Returns: (transfer full): a copy of that port's value
 */
KlValue *
kl_request_get_value (KlRequest *self, guint index)
{
  g_return_val_if_fail (KL_IS_REQUEST (self) && is_readable (self) && index < self->ports->len, NULL);

  return kl_value_new_from_data (kl_port_get_type (self->ports->pdata[index]), self->data[index]);
}

/**
 * kl_request_get_bytes:
 * @self: a request that has just been updated
 *
 * Copies the numbers of all its ports, one port after another with no gaps. A `float` gives a
 * double, an `int` 8 bytes and a `bool` 4; the other built-in types give C floats. A type with no
 * numbers gives nothing.
 *
 * Returns: (transfer full): the bytes
 */
GBytes *
kl_request_get_bytes (KlRequest *self)
{
  GByteArray *bytes;

  g_return_val_if_fail (KL_IS_REQUEST (self) && is_readable (self), NULL);

  bytes = g_byte_array_new ();
  for (guint i = 0; i < self->ports->len; i++) {
    const KlValueType *type = kl_port_get_type (self->ports->pdata[i]);
    const KlFloats *floats = type == &kl_floats_type ? *(const KlFloats *const *) self->data[i] : NULL;

    if (floats)
      g_byte_array_append (bytes, (const guint8 *) floats->numbers, floats->length * (guint) sizeof (float));
    else if (type->n_numbers > 0 && !type->ref)
      g_byte_array_append (bytes, self->data[i], (guint) type->size);
  }
  return g_byte_array_free_to_bytes (bytes);
}

/**
 * kl_request_find_hold:
 * @self: a request
 *
 * Tells how long the values of its ports stay as they are while time goes forward.
 *
 * Returns: the first time at which one may change: the instance's own time if one is moving or
 *   cannot be computed, or infinity if none ever will
 */
double
kl_request_find_hold (KlRequest *self)
{
  g_return_val_if_fail (KL_IS_REQUEST (self), 0);

  /* In a new epoch, just what the ports need gets verified. */
  self->instance->store.epoch++;
  return kl_request_update (self, NULL) && !self->instance->is_playing
           ? kl_scheduler_find_hold (&self->instance->store)
           : kl_instance_get_time (self->instance);
}
