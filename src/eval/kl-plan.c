/* The plan's chunks, the memory that they lay out, and its log. */
#include "eval/kl-plan-private.h"

#include "node/kl-registry-private.h"

#define SHORTEST_LOG 4096

static void
compute_tap (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    kl_batch_set (batch, lane, KL_TAP_OUT, kl_batch_get (batch, lane, KL_TAP_IN));
}

/* The tap of a stand-in's port is fed the node's problem. */
static void
compute_problem (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    kl_batch_fail (batch, lane, kl_batch_get_string (batch, lane, KL_TAP_IN));
}

/* Instances write the clock themselves. */
static void
compute_clock (KlBatch *batch)
{
}

static const KlNodeInfo tap_info = {
  KL_NODE_INFO_INIT,
  .name = "tap",
  .compute = compute_tap,
  .ports = (const KlPortInfo[]){ { "in", "T" }, { "out", "T", .flags = KL_PORT_OUTPUT }, { NULL } },
};

static const KlNodeInfo problem_info = {
  KL_NODE_INFO_INIT,
  .name = "problem",
  .compute = compute_problem,
  .ports = (const KlPortInfo[]){ { "in", "string" }, { "out", "T", .flags = KL_PORT_OUTPUT }, { NULL } },
};

static const KlNodeInfo clock_info = {
  KL_NODE_INFO_INIT,
  .name = "clock",
  .compute = compute_clock,
  .ports = (const KlPortInfo[]){ { "time", "float", .flags = KL_PORT_OUTPUT },
                                 { "display", "display", .flags = KL_PORT_OUTPUT },
                                 { "rate", "rate", .flags = KL_PORT_OUTPUT },
                                 { "mix", "mix", .flags = KL_PORT_OUTPUT },
                                 { NULL } },
};

const KlKernel *
kl_plan_get_plumbing (KlPlan *self, KlRole role, const KlPort *port)
{
  const KlValueType *type = kl_port_get_type (port);
  const KlKernel *kernel = g_hash_table_lookup (self->plumbing[role], type);

  if (!kernel) {
    KlRegistry *registry = self->model->registry;

    kernel = kl_registry_get_plumbing (registry,
                                       role == KL_ROLE_MIXER      ? registry->mixer
                                       : type == &kl_unknown_type ? &problem_info
                                                                  : &tap_info,
                                       type)
               ->kernels;
    g_hash_table_insert (self->plumbing[role], (gpointer) type, (gpointer) kernel);
  }
  return kernel;
}

static guint
add_chunk (KlPlan *self, const KlKernel *kernel, guint depth)
{
  KlChunk *chunk = kl_chunk_new (kernel, depth);
  guint id = self->chunks->len;

  chunk->serial = ++self->n_serials;
  self->n_host_chunks += (kernel->info.flags & KL_KERNEL_OWNING_THREAD) != 0;
  g_ptr_array_add (self->unsized, chunk);
  if (self->free_ids->len > 0) {
    id = g_array_index (self->free_ids, guint, self->free_ids->len - 1);
    g_array_set_size (self->free_ids, self->free_ids->len - 1);
    self->chunks->pdata[id] = chunk;
  } else {
    g_ptr_array_add (self->chunks, chunk);
  }
  return id;
}

KlPlan *
kl_plan_new (KlModel *model)
{
  KlPlan *self = g_atomic_rc_box_new0 (KlPlan);
  KlChunk *clock;

  self->model = kl_model_ref (model);
  self->chunks = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_chunk_unref);
  self->free_ids = g_array_new (FALSE, FALSE, sizeof (guint));
  self->first_open = g_array_new (FALSE, TRUE, sizeof (guint));
  self->n_overrides = g_hash_table_new (NULL, NULL);
  for (guint role = KL_ROLE_MIXER; role <= KL_ROLE_TAP; role++)
    self->plumbing[role] = g_hash_table_new (NULL, NULL);
  self->added = g_ptr_array_new ();
  self->acted_on = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->free_numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  self->free_blocks = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->log = g_array_new (FALSE, FALSE, sizeof (KlLogEntry));
  self->doomed = g_array_new (FALSE, FALSE, sizeof (KlStep));
  self->unsized = g_ptr_array_new ();
  model->on_edit = kl_plan_hear_edit;
  model->plan = self;

  clock = kl_plan_get_chunk (
    self, add_chunk (self, kl_registry_get_plumbing (model->registry, &clock_info, NULL)->kernels, 0));
  clock->used = KL_STEP_BIT (KL_CLOCK_STEP);
  kl_plan_size_new_chunks (self);
  kl_plan_log (self, KL_CLOCK_STEP, KL_NEW_STEP);
  return self;
}

KlPlan *
kl_plan_ref (KlPlan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_plan (gpointer plan)
{
  KlPlan *self = plan;

  g_ptr_array_unref (self->chunks);
  g_array_unref (self->free_ids);
  g_array_unref (self->first_open);
  for (guint role = KL_ROLE_MIXER; role <= KL_ROLE_TAP; role++)
    g_hash_table_unref (self->plumbing[role]);
  g_ptr_array_unref (self->added);
  g_hash_table_unref (self->acted_on);
  g_array_unref (self->free_numbers);
  g_hash_table_unref (self->n_overrides);
  g_hash_table_unref (self->free_blocks);
  g_array_unref (self->log);
  g_array_unref (self->doomed);
  g_ptr_array_unref (self->unsized);
  g_clear_pointer (&self->pending, g_array_unref);
  g_clear_pointer (&self->placed, g_array_unref);
  kl_model_unref (self->model);
}

void
kl_plan_unref (KlPlan *self)
{
  g_atomic_rc_box_release_full (self, clear_plan);
}

void
kl_plan_log (KlPlan *self, KlStep step, KlNews news)
{
  KlLogEntry entry = { step, news };

  if (kl_plan_get_log_end (self) > self->log_seen &&
      memcmp (&g_array_index (self->log, KlLogEntry, self->log->len - 1), &entry, sizeof entry) == 0)
    return;

  /* An instance that falls further behind than this may as well load every step again. */
  if (self->log->len > SHORTEST_LOG + 4 * self->n_steps) {
    self->log_start += self->log->len / 2;
    g_array_remove_range (self->log, 0, self->log->len / 2);
  }
  g_array_append_val (self->log, entry);
}

KlChunk *
kl_plan_write_chunk (KlPlan *self, guint id)
{
  KlChunk *chunk = kl_plan_get_chunk (self, id);

  if (!g_atomic_ref_count_compare (&chunk->ref_count, 1)) {
    self->chunks->pdata[id] = kl_chunk_copy (chunk);
    kl_chunk_unref (chunk);
  }
  return kl_plan_get_chunk (self, id);
}

static guint *
get_first_open (KlPlan *self, guint depth)
{
  if (depth >= self->first_open->len)
    g_array_set_size (self->first_open, depth + 1);
  return &g_array_index (self->first_open, guint, depth);
}

static void
open_chunk (KlPlan *self, guint id)
{
  KlChunk *chunk = kl_plan_get_chunk (self, id);
  guint *first = get_first_open (self, chunk->depth);

  if (chunk->is_open)
    return;
  chunk->is_open = TRUE;
  chunk->next_open = *first;
  *first = id;
}

guint
kl_plan_find_open_chunk (KlPlan *self, const KlKernel *kernel, guint8 kind, guint depth, guint least_capacity)
{
  guint id;

  for (guint *next = get_first_open (self, depth); *next;) {
    KlChunk *chunk = kl_plan_get_chunk (self, *next);

    if (chunk->kernel != kernel || chunk->kind != kind) {
      next = &chunk->next_open;
    } else if (kl_chunk_get_free_lanes (chunk)) {
      return *next;
    } else {
      /* Steps that come one at a time get chunks of doubling size. */
      least_capacity = MAX (least_capacity, 2 * chunk->capacity);
      chunk->is_open = FALSE;
      *next = chunk->next_open;
    }
  }
  id = add_chunk (self, kernel, depth);
  kl_plan_get_chunk (self, id)->least_capacity = (guint8) MIN (least_capacity, KL_MAX_LANES);
  kl_plan_get_chunk (self, id)->kind = kind;
  open_chunk (self, id);
  return id;
}

/* A batch that is wide enough for vectors starts on a cache line. */
static gsize
get_alignment (const KlChunk *chunk)
{
  return chunk->capacity >= KL_GROUP_LANES ? KL_CACHE_LINE : 8;
}

static GArray *
get_free_blocks (KlPlan *self, const KlChunk *chunk, guint block)
{
  gpointer key =
    GSIZE_TO_POINTER (kl_chunk_get_block_size (chunk, block) + (get_alignment (chunk) == KL_CACHE_LINE));
  GArray *blocks = g_hash_table_lookup (self->free_blocks, key);

  if (!blocks)
    g_hash_table_insert (self->free_blocks, key, blocks = g_array_new (FALSE, FALSE, sizeof (guint32)));
  return blocks;
}

static void
find_block (KlPlan *self, KlChunk *chunk, guint block)
{
  GArray *blocks = get_free_blocks (self, chunk, block);

  if (blocks->len > 0) {
    chunk->bases[block] = g_array_index (blocks, guint32, blocks->len - 1);
    g_array_set_size (blocks, blocks->len - 1);
  } else {
    self->memory_size += -self->memory_size & (get_alignment (chunk) - 1);
    chunk->bases[block] = (guint32) self->memory_size;
    self->memory_size += kl_chunk_get_block_size (chunk, block);
  }
}

void
kl_plan_size_new_chunks (KlPlan *self)
{
  for (guint i = 0; i < self->unsized->len; i++) {
    KlChunk *chunk = self->unsized->pdata[i];
    guint capacity = chunk->kernel->info.group_size ? KL_GROUP_LANES : 1;

    while (capacity < MAX (chunk->least_capacity, (guint) __builtin_popcountll (chunk->used)))
      capacity *= 2;
    kl_chunk_set_capacity (chunk, capacity);
  }
  for (guint block = 0; block < KL_N_BLOCKS; block++)
    for (guint i = 0; i < self->unsized->len; i++)
      find_block (self, self->unsized->pdata[i], block);
  g_ptr_array_set_size (self->unsized, 0);
}

void
kl_plan_reopen_chunk (KlPlan *self, guint id)
{
  KlChunk *chunk = kl_plan_get_chunk (self, id);
  guint *next = get_first_open (self, chunk->depth);

  if (chunk->used) {
    open_chunk (self, id);
    return;
  }
  while (chunk->is_open && *next != id)
    next = &kl_plan_get_chunk (self, *next)->next_open;
  if (chunk->is_open)
    *next = chunk->next_open;
  for (guint block = 0; block < KL_N_BLOCKS; block++)
    g_array_append_val (get_free_blocks (self, chunk, block), chunk->bases[block]);
  self->n_host_chunks -= (chunk->kernel->info.flags & KL_KERNEL_OWNING_THREAD) != 0;
  g_array_append_val (self->free_ids, id);
  g_clear_pointer (&self->chunks->pdata[id], kl_chunk_unref);
}
