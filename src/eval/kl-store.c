/* Keeps a store's memory in step with the plan, the model's constants and the overrides. */
#include "eval/kl-store-private.h"

void
kl_store_init (KlStore *self, const KlView *view)
{
  *self = (KlStore){ .view = view,
                     .epoch = 1,
                     .memory = g_aligned_alloc (1, 1, KL_CACHE_LINE),
                     .states = g_new0 (KlChunkState, 1),
                     .layouts = g_new0 (KlLayout, 1) };
}

static guint8 *
get_cell (const KlStore *self, const KlLayout *layout, KlColumn column, gsize lane, gsize size)
{
  return self->memory + layout->bases[column.block] + (gsize) column.offset * layout->capacity + lane * size;
}

/* Releases what a lane holds, and leaves zeros. */
static void
clear_lane (KlStore *self, const KlLayout *layout, gsize lane)
{
  const KlKernel *kernel = layout->kernel;
  guint8 *scratch = get_cell (self, layout, kernel->scratch_column, lane, kernel->info.scratch_size);

  KL_FOR_EACH_LANE (port, kernel->info.inputs | kernel->info.outputs) {
    const KlValueType *type = kernel->type->port_types[port];

    kl_data_clear (type, get_cell (self, layout, kernel->columns[port], lane, type->size));
  }
  if (kernel->info.clear_scratch)
    kernel->info.clear_scratch (scratch);
  memset (scratch, 0, kernel->info.scratch_size);
}

static void
clear_chunk (KlStore *self, guint id)
{
  KlLayout *layout = &self->layouts[id];

  for (gsize lane = 0; layout->kernel && lane < layout->capacity; lane++)
    clear_lane (self, layout, lane);
  *layout = (KlLayout){ 0 };
  self->states[id] = (KlChunkState){ 0 };
}

void
kl_store_clear (KlStore *self)
{
  g_clear_pointer (&self->inner, kl_store_free);
  for (guint id = 0; id < self->n_chunks; id++)
    clear_chunk (self, id);
  g_aligned_free (self->memory);
  g_free (self->states);
  g_free (self->layouts);
  g_free (self->heap.items);
  g_free (self->stack.items);
}

static void
reserve (KlStore *self, guint n_chunks, gsize memory_size)
{
  if (n_chunks > self->n_chunks) {
    self->states = g_renew (KlChunkState, self->states, n_chunks);
    self->layouts = g_renew (KlLayout, self->layouts, n_chunks);
    memset (self->states + self->n_chunks, 0, (n_chunks - self->n_chunks) * sizeof *self->states);
    memset (self->layouts + self->n_chunks, 0, (n_chunks - self->n_chunks) * sizeof *self->layouts);
    self->n_chunks = n_chunks;
  }
  if (memory_size > self->memory_size) {
    /* A vector load may run past the last value. */
    gsize size = MAX (memory_size, self->memory_size + self->memory_size / 2);
    guint8 *memory = g_aligned_alloc (size / KL_CACHE_LINE + 2, KL_CACHE_LINE, KL_CACHE_LINE);

    memcpy (memory, self->memory, self->memory_size);
    g_aligned_free (self->memory);
    self->memory = memory;
    self->memory_size = size;
  }
}

/* Whatever the outermost store took from the model, an inner one takes from the store outside it. */
static gconstpointer
find_constant (const KlStore *self, const KlChunk *chunk, gsize input, gsize lane)
{
  static const gboolean truths[] = { FALSE, TRUE };
  const KlPort *owner, *port;

  if (self->outer)
    return self->outer->memory + kl_chunk_get_slot (chunk, input, lane);
  owner = chunk->owners[lane];
  if (kl_node_is_stand_in (owner->node))
    return &owner->node->extras->problem;
  port = chunk->kernel->role != KL_ROLE_NODE ? owner : &owner->node->ports[input];
  if (kl_port_get_spec (port)->info.flags & KL_PORT_TELLS_GIVEN)
    return &truths[port[-1].is_set || port[-1].source];
  return kl_port_get_constant (port);
}

static gconstpointer
find_override (const KlStore *self, const KlChunk *chunk, KlStep step)
{
  const KlOverride *override;

  if (self->outer)
    return self->outer->states[KL_STEP_CHUNK (step)].overridden & KL_STEP_BIT (step)
             ? self->outer->memory + kl_chunk_get_slot (chunk, KL_TAP_OUT, KL_STEP_LANE (step))
             : NULL;
  override = g_hash_table_lookup (self->view->overrides, chunk->owners[KL_STEP_LANE (step)]);
  return override && override->value.type ? override->value.data : NULL;
}

static void
note_edited (KlStore *self, GArray *tasks, guint id, guint64 lanes)
{
  const KlChunk *chunk = self->view->chunks[id];
  KlTask task = { .chunk = id, .lanes = lanes };

  KL_FOR_EACH_LANE (lane, chunk->descendants ? lanes : 0)
    task.lanes |= chunk->descendants[lane];
  task.lanes &= ~self->states[id].edited;
  self->states[id].edited |= task.lanes;
  if (task.lanes)
    g_array_append_val (tasks, task);
}

/* An edit can change what a step sees at other times and leave the present as it is, so no cut-off
 * applies. Of the edited step, only the @outputs count. */
static void
dirty_samplers_below (KlStore *self, KlStep step, guint32 outputs)
{
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (KlTask));

  note_edited (self, tasks, KL_STEP_CHUNK (step), KL_STEP_BIT (step));
  for (guint i = 0; i < tasks->len; i++) {
    const KlTask task = g_array_index (tasks, KlTask, i);
    const KlChunk *chunk = self->view->chunks[task.chunk];

    for (guint k = 0; k < chunk->n_links; k++) {
      const KlLink *link = &chunk->links[k];
      const guint64 lanes = i > 0 || outputs & KL_PORT_BIT (link->output)
                              ? kl_link_reach (link, task.chunk, self->view->chunks, task.lanes)
                              : 0;

      if (link->effect == KL_EFFECT_NONE)
        self->states[link->chunk].stale[KL_EFFECT_DIRTY] |= lanes;
      note_edited (self, tasks, link->chunk, lanes);
    }
  }
  for (guint i = 0; i < tasks->len; i++)
    self->states[g_array_index (tasks, KlTask, i).chunk].edited = 0;
}

static void
note_edit (KlStore *self, KlStep step, guint32 outputs)
{
  self->epoch++;
  if (self->inner)
    dirty_samplers_below (self, step, outputs);
}

static inline void
note_output (KlStore *self, KlStep step, guint output)
{
  guint64 changed[KL_N_CLOCK_OUTPUTS] = { 0 };

  changed[output] = KL_STEP_BIT (step);
  kl_store_spread (self, KL_STEP_CHUNK (step), changed);
  note_edit (self, step, KL_PORT_BIT (output));
}

static void
write_output (KlStore *self, KlStep step, guint output, gconstpointer value)
{
  const KlChunk *chunk = self->view->chunks[KL_STEP_CHUNK (step)];

  if (kl_data_store (chunk->kernel->type->port_types[output],
                     self->memory + kl_chunk_get_slot (chunk, output, KL_STEP_LANE (step)), value))
    note_output (self, step, output);
}

void
kl_store_note_clock (KlStore *self, guint output)
{
  note_output (self, KL_CLOCK_STEP, output);
}

/* The time is the first thing in memory. */
void
kl_store_set_time (KlStore *self, double time)
{
  static const guint64 changed[KL_N_CLOCK_OUTPUTS] = { [KL_CLOCK_TIME] = 1 };

  if (memcmp (self->memory, (const guint8 *) &time, sizeof time) == 0)
    return;
  memcpy (self->memory, &time, sizeof time);
  kl_store_spread (self, KL_STEP_CHUNK (KL_CLOCK_STEP), changed);
  self->epoch++;
}

void
kl_store_set_clock (KlStore *self, guint output, gconstpointer value)
{
  write_output (self, KL_CLOCK_STEP, output, value);
}

/* NULL lets the tap run again. */
static void
set_override (KlStore *self, KlStep step, gconstpointer value)
{
  KlChunkState *state = &self->states[KL_STEP_CHUNK (step)];
  const gboolean was_overridden = (state->overridden & KL_STEP_BIT (step)) != 0;

  if (value) {
    state->overridden |= KL_STEP_BIT (step);
    write_output (self, step, KL_TAP_OUT, value);
  } else {
    state->overridden &= ~KL_STEP_BIT (step);
    state->stale[KL_EFFECT_DIRTY] |= KL_STEP_BIT (step);
  }
  if (was_overridden != (value != NULL))
    note_edit (self, step, G_MAXUINT32);
}

void
kl_store_override (KlStore *self, KlStep step, const KlValue *value)
{
  for (; self; self = self->inner)
    set_override (self, step, value ? value->data : NULL);
}

static void
load_step (KlStore *self, const KlChunk *chunk, KlStep step, KlNews news)
{
  const KlKernel *kernel = chunk->kernel;
  const gsize lane = KL_STEP_LANE (step);

  KL_FOR_EACH_LANE (input, news == KL_NEW_KEYS ? 0 : kernel->info.inputs)
    if (chunk->sources[input * chunk->capacity + lane] == KL_NO_STEP)
      kl_data_store (kernel->type->port_types[input], self->memory + kl_chunk_get_slot (chunk, input, lane),
                     find_constant (self, chunk, input, lane));

  /* Keys are borrowed, so that the model can edit them in place. Pinning takes a reference. */
  if (kernel->type->info.has_keys) {
    gsize cell = kl_chunk_get_column (chunk, kernel->keys_column) + lane * sizeof (gpointer);

    *(KlKeys **) (self->memory + cell) =
      self->outer ? *(KlKeys **) (self->outer->memory + cell) : ((KlTrack *) chunk->owners[lane]->node)->keys;
  }
  self->states[KL_STEP_CHUNK (step)].stale[KL_EFFECT_DIRTY] |= KL_STEP_BIT (step);
  self->states[KL_STEP_CHUNK (step)].verified &= ~KL_STEP_BIT (step);
  if (kernel->role == KL_ROLE_TAP)
    set_override (self, step, find_override (self, chunk, step));
}

static inline const KlPort *
find_owner (KlChunk *const *chunks, KlStep step)
{
  const KlChunk *chunk = chunks[KL_STEP_CHUNK (step)];

  return chunk && chunk->used & KL_STEP_BIT (step) ? chunk->owners[KL_STEP_LANE (step)] : NULL;
}

/* Entries are read against the plan as it is now, which may be several edits on from them. So all
 * old chunks let go of their memory, and all new ones claim theirs, before any step is loaded. */
static void
load (KlStore *self, const KlLogEntry *entries, gsize n_entries)
{
  KlChunk *const *chunks = self->view->chunks;
  const KlLogEntry *const end = entries + n_entries;

  for (const KlLogEntry *entry = entries; entry < end; entry++) {
    guint id = KL_STEP_CHUNK (entry->step);

    if (self->layouts[id].kernel && (!chunks[id] || chunks[id]->serial != self->layouts[id].serial))
      clear_chunk (self, id);
    else if (entry->news == KL_NEW_STEP && entry->step != KL_CLOCK_STEP && self->layouts[id].kernel &&
             KL_STEP_LANE (entry->step) < self->layouts[id].capacity)
      clear_lane (self, &self->layouts[id], KL_STEP_LANE (entry->step));
  }
  for (const KlLogEntry *entry = entries; entry < end; entry++) {
    const KlChunk *chunk = chunks[KL_STEP_CHUNK (entry->step)];
    KlLayout *layout = &self->layouts[KL_STEP_CHUNK (entry->step)];

    if (chunk && !layout->kernel) {
      *layout = (KlLayout){
        chunk->kernel, chunk->serial, chunk->capacity, { chunk->bases[KL_HOT], chunk->bases[KL_COLD] }
      };
      for (guint block = 0; block < KL_N_BLOCKS; block++)
        memset (self->memory + chunk->bases[block], 0, kl_chunk_get_block_size (chunk, block));
    }
  }
  for (const KlLogEntry *entry = entries; entry < end; entry++) {
    const KlChunk *chunk = chunks[KL_STEP_CHUNK (entry->step)];

    KL_LOOK_AHEAD (ahead, self->outer ? 0 : end - entry, find_owner (chunks, entry[ahead].step));
    if (entry->step == KL_CLOCK_STEP || !chunk || !(chunk->used & KL_STEP_BIT (entry->step)))
      continue;
    load_step (self, chunk, entry->step, entry->news);

    /* All that reads a new step is new too, so the rest stays verified. */
    if (entry->news != KL_NEW_STEP)
      note_edit (self, entry->step, G_MAXUINT32);
  }
}

void
kl_store_load (KlStore *self, const KlPlan *plan, const KlLogEntry *entries, gsize n_entries)
{
  for (KlStore *store = self; store; store = store->inner) {
    reserve (store, plan->chunks->len, plan->memory_size);
    load (store, entries, n_entries);
  }
}

/* An entry for every lane that is in use, or may have been. */
static GArray *
list_all_steps (KlChunk *const *chunks, guint n_chunks)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (KlLogEntry));

  for (guint id = 0; id < n_chunks; id++)
    for (guint lane = 0; lane < (chunks[id] ? chunks[id]->capacity : 1); lane++) {
      KlLogEntry entry = { KL_STEP (id, lane), KL_NEW_STEP };

      g_array_append_val (entries, entry);
    }
  return entries;
}

void
kl_store_load_all (KlStore *self, const KlPlan *plan)
{
  g_autoptr (GArray) entries = list_all_steps (self->view->chunks, plan->chunks->len);

  kl_store_load (self, plan, (const KlLogEntry *) entries->data, entries->len);
  self->epoch++;
}

KlStore *
kl_store_new_like (const KlStore *outer)
{
  g_autoptr (GArray) entries = list_all_steps (outer->view->chunks, outer->n_chunks);
  KlStore *self = g_new (KlStore, 1);

  kl_store_init (self, outer->view);
  self->outer = outer;
  self->level = outer->level;
  reserve (self, outer->n_chunks, outer->memory_size);
  load (self, (const KlLogEntry *) entries->data, entries->len);
  kl_store_copy_clock (self, outer);
  return self;
}

void
kl_store_copy_clock (KlStore *self, const KlStore *other)
{
  for (guint output = KL_CLOCK_TIME + 1; output < KL_N_CLOCK_OUTPUTS; output++)
    write_output (self, KL_CLOCK_STEP, output, kl_store_get_clock (other, output));
}

void
kl_store_free (KlStore *self)
{
  kl_store_clear (self);
  g_free (self);
}

KlStore *
kl_store_get_inner (KlStore *self)
{
  if (!self->inner) {
    self->inner = kl_store_new_like (self);
    self->inner->level++;
  }
  return self->inner;
}
