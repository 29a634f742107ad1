#include "eval/kl-run-private.h"

#include "eval/kl-scheduler-private.h"

#include <math.h>

#include <time.h>

typedef struct {
  KlBatch batch;
  KlStore *store;
  const KlChunk *chunk;
  guint id;
  guint64 failed;
} Run;

static const char *
get_node_name (const Run *self, gsize lane)
{
  char ***names = self->store->view->names;

  return names ? names[self->id][lane] : self->chunk->owners[lane]->node->name;
}

static const KlAddedInput *
get_added (const KlBatch *batch, gsize lane, guint *n_added)
{
  const KlStepExtras *extras = kl_chunk_get_extras (((const Run *) batch)->chunk, lane);

  *n_added = extras ? extras->n_added : 0;
  return extras ? extras->inputs : NULL;
}

static KlAddress
find_input (const Run *self, gsize lane, guint port)
{
  const KlChunk *chunk = self->chunk;
  const gsize cell = (gsize) port * chunk->capacity + lane;

  if (port < KL_MAX_PORTS)
    return (KlAddress){ chunk->sources[cell], chunk->offsets[cell] };
  return (KlAddress){ chunk->extras[lane]->feeds[port - KL_MAX_PORTS].step,
                      chunk->extras[lane]->inputs[port - KL_MAX_PORTS].offset };
}

static void
need (KlBatch *batch, gsize lane, guint port)
{
  kl_scheduler_want (((Run *) batch)->store, find_input ((Run *) batch, lane, port).step);
}

static void
fail (KlBatch *batch, gsize lane, const char *message)
{
  Run *self = (Run *) batch;

  self->failed |= KL_LANE_BIT (lane);
  if (self->store->is_shared || self->store->error)
    return;

  /* A stand-in's message starts with its place in the file, and names it already. */
  if (self->chunk->kernel->role != KL_ROLE_NODE)
    g_set_error_literal (&self->store->error, KL_ERROR, KL_ERROR_COMPUTE, message);
  else
    g_set_error (&self->store->error, KL_ERROR, KL_ERROR_COMPUTE, "%s: %s", get_node_name (self, lane),
                 message);
}

static const char *
find_sampling_problem (const KlStore *store, double time)
{
  if (!isfinite (time))
    return "the time to sample at is not finite";
  if (store->level == KL_DEEPEST_SAMPLING)
    return "more than " G_STRINGIFY (KL_DEEPEST_SAMPLING) " nodes in a row sample at other times";
  if (store->level * store->memory_size > (gsize) KL_MOST_SAMPLING_MIB << 20)
    return "nodes in a row sample at other times, which takes more than " G_STRINGIFY (
      KL_MOST_SAMPLING_MIB) " MiB";
  if (store->n_samples > KL_MOST_NESTED_SAMPLES)
    return "one value takes more than " G_STRINGIFY (KL_MOST_NESTED_SAMPLES) " samples at other times";
  return NULL;
}

static gconstpointer
sample (KlBatch *batch, gsize lane, guint port, double time)
{
  Run *self = (Run *) batch;
  KlStore *store = self->store, *inner;
  const KlAddress input = find_input (self, lane, port);
  const char *problem = find_sampling_problem (store, time);
  gboolean is_pulled;

  /* After one failure, the read is lost anyway. */
  if (problem || store->error) {
    fail (batch, lane, problem);
    return NULL;
  }
  inner = kl_store_get_inner (store);
  kl_store_set_time (inner, time);
  kl_store_copy_clock (inner, store);
  inner->n_samples = store->n_samples + 1;
  is_pulled = kl_scheduler_pull (inner, input.step, &store->error);
  if (store->level > 0)
    store->n_samples = inner->n_samples;
  if (is_pulled)
    return inner->memory + input.offset;
  self->failed |= KL_LANE_BIT (lane);
  return NULL;
}

/* The batch is filled field by field, since clearing all of it would cost more than a small kernel. */
static inline void
start (Run *self, KlStore *store, guint id, guint64 lanes, guint64 fresh)
{
  static const KlBatchHost host = { get_added, need, sample, fail };
  const KlChunk *chunk = store->view->chunks[id];
  const KlKernel *kernel = chunk->kernel;
  KlBatch *batch = &self->batch;

  batch->lanes = lanes;
  batch->fresh = fresh;
  batch->holding = 0;
  batch->memory = store->memory;
  batch->offsets = chunk->offsets;
  batch->capacity = chunk->capacity;
  batch->types = kernel->type->port_types;
  if (kernel->keeps_state) {
    batch->scratch = store->memory + kl_chunk_get_column (chunk, kernel->scratch_column);
    batch->scratch_size = kernel->info.scratch_size;
    batch->groups = store->memory + kl_chunk_get_column (chunk, kernel->group_column);
    batch->holds = (double (*)[2]) (store->memory + kl_chunk_get_column (chunk, kernel->hold_column));
    batch->keys = (const gconstpointer *) (store->memory + kl_chunk_get_column (chunk, kernel->keys_column));
  }
  batch->generations = chunk->generations;
  batch->user_data = chunk->lineup ? chunk->lineup : kernel->type->info.user_data;
  batch->host = &host;
  batch->has_readers = chunk->n_links > 0;
  KL_FOR_EACH_LANE (output, kernel->info.outputs)
    batch->changed[output] = 0;
  self->store = store;
  self->chunk = chunk;
  self->id = id;
  self->failed = 0;
}

static void
append_value (GArray *values, const KlValueType *type, gconstpointer data)
{
  g_array_set_size (values, values->len + 1);
  kl_value_init (&g_array_index (values, KlValue, values->len - 1), type, data);
}

static void
append_ports (GArray *values, const KlBatch *batch, gsize lane, guint32 ports)
{
  KL_FOR_EACH_LANE (port, ports)
    append_value (values, batch->types[port], kl_batch_get (batch, lane, (guint) port));
}

/* The first instance to need a result computes it while the others wait. */
static void
compute_shared (Run *self, gsize lane)
{
  const KlKernel *kernel = self->chunk->kernel;
  KlStepExtras *extras = self->chunk->extras[lane];
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&extras->memo.lock);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (KlValue));
  GArray *known = extras->memo.values;
  guint n_same = 0;

  g_array_set_clear_func (values, (GDestroyNotify) kl_value_clear);
  append_ports (values, &self->batch, lane, kernel->info.inputs);
  for (guint i = 0; i < extras->n_added; i++)
    append_value (values, kernel->type->added->initial.type,
                  kl_batch_read_added (&self->batch, &extras->inputs[i]));
  while (known && n_same < values->len &&
         kl_value_equal (&g_array_index (known, KlValue, n_same), &g_array_index (values, KlValue, n_same)))
    n_same++;

  if (known && n_same == values->len) {
    KL_FOR_EACH_LANE (output, kernel->info.outputs)
      kl_batch_set (&self->batch, lane, (guint) output, g_array_index (known, KlValue, n_same++).data);
    return;
  }
  self->batch.lanes = self->batch.fresh = KL_LANE_BIT (lane);
  kernel->info.compute (&self->batch);
  if (self->failed & KL_LANE_BIT (lane))
    return;
  append_ports (values, &self->batch, lane, kernel->info.outputs);
  extras->memo.values = values;
  values = known;
}

static void
compute_with_flags (Run *self, guint64 lanes)
{
  const KlKernelInfo *info = &self->chunk->kernel->info;
  const GThread *owner = self->store->view->owner;
  const gboolean is_hosts = (info->flags & KL_KERNEL_OWNING_THREAD) != 0;

  if (is_hosts && owner && owner != g_thread_self ()) {
    KL_FOR_EACH_LANE (lane, lanes)
      fail (&self->batch, lane, "this node runs only on the graph's own thread");
    return;
  }
  if (is_hosts)
    self->store->view->model->is_computing = TRUE;
  if (info->flags & KL_KERNEL_SHARED)
    KL_FOR_EACH_LANE (lane, lanes)
      compute_shared (self, lane);
  else
    info->compute (&self->batch);
  if (is_hosts)
    self->store->view->model->is_computing = FALSE;
}

static void
trace (const Run *self, guint64 lanes)
{
  const KlView *view = self->store->view;

  KL_FOR_EACH_LANE (lane, lanes)
    if (!g_hash_table_contains (view->trace, get_node_name (self, lane))) {
      char *name = g_strdup (get_node_name (self, lane));

      g_hash_table_add (view->trace, name);
      g_ptr_array_add (view->traced, name);
    }
}

static double
get_seconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

/* A batch's time is split evenly among its nodes. What it samples at other times counts as its own. */
static void
compute_with_costs (Run *self, guint64 lanes)
{
  GHashTable *costs = self->store->view->costs;
  double seconds = get_seconds ();

  compute_with_flags (self, lanes);
  seconds = (get_seconds () - seconds) / __builtin_popcountll (lanes);
  KL_FOR_EACH_LANE (lane, self->store->level == 0 ? lanes : 0) {
    const char *name = self->chunk->kernel->role == KL_ROLE_NODE ? get_node_name (self, lane) : "";
    double *cost = g_hash_table_lookup (costs, name);

    if (!cost)
      g_hash_table_insert (costs, g_strdup (name), cost = g_new0 (double, 1));
    *cost += seconds;
  }
}

guint64
kl_run_compute (KlStore *store, guint id, guint64 lanes, guint64 fresh)
{
  KlChunkState *state = &store->states[id];
  const KlKernel *kernel = store->view->chunks[id]->kernel;
  Run run;

  start (&run, store, id, lanes, fresh);
  if (G_UNLIKELY (store->view->costs))
    compute_with_costs (&run, lanes);
  else if (G_UNLIKELY (kernel->info.flags))
    compute_with_flags (&run, lanes);
  else
    kernel->info.compute (&run.batch);
  if (G_UNLIKELY (store->view->trace) && kernel->role == KL_ROLE_NODE)
    trace (&run, lanes);
  state->holding = (state->holding & ~lanes) | run.batch.holding;
  kl_store_spread (store, id, run.batch.changed);
  return run.failed;
}

void
kl_run_select (KlStore *store, guint id, guint64 lanes)
{
  Run run;

  start (&run, store, id, lanes, lanes & store->states[id].stale[KL_EFFECT_DIRTY]);
  KL_FOR_EACH_LANE (lane, lanes)
    run.chunk->kernel->info.select (&run.batch, lane);
}
