#include "eval/kl-scheduler-private.h"

#include "eval/kl-run-private.h"
#include "eval/kl-workers-private.h"

#include <math.h>

static inline KlTask *
push (KlTasks *tasks)
{
  if (tasks->length == tasks->capacity)
    tasks->items = g_renew (KlTask, tasks->items, tasks->capacity = 2 * tasks->capacity + 4);
  return &tasks->items[tasks->length++];
}

/* The heap yields the deepest chunk first. Its tasks keep their rank in place of their lanes. */
static void
add_to_heap (KlTasks *heap, guint id, guint depth)
{
  const KlTask task = { .chunk = id, .lanes = (guint64) depth << 32 | id };
  gsize at = heap->length;

  for (push (heap); at > 0 && heap->items[(at - 1) / 2].lanes < task.lanes; at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = task;
}

static guint
take_deepest (KlTasks *heap)
{
  const guint id = heap->items[0].chunk;
  const KlTask last = heap->items[--heap->length];
  gsize at = 0;

  for (gsize child = 1; child < heap->length; at = child, child = 2 * at + 1) {
    child += child + 1 < heap->length && heap->items[child + 1].lanes > heap->items[child].lanes;
    if (heap->items[child].lanes < last.lanes)
      break;
    heap->items[at] = heap->items[child];
  }
  heap->items[at] = last;
  return id;
}

static inline guint64
get_verified (const KlStore *store, const KlChunkState *state)
{
  return state->epoch == store->epoch ? state->verified : 0;
}

static inline void
want (KlStore *store, KlStep step)
{
  KlChunkState *state;

  if (step == KL_NO_STEP || step == KL_CLOCK_STEP)
    return;
  state = &store->states[KL_STEP_CHUNK (step)];
  if ((state->overridden | get_verified (store, state)) & KL_STEP_BIT (step))
    return;
  if (!state->wanted)
    add_to_heap (&store->heap, KL_STEP_CHUNK (step), store->view->chunks[KL_STEP_CHUNK (step)]->depth);
  state->wanted |= KL_STEP_BIT (step);
}

void
kl_scheduler_want (KlStore *store, KlStep step)
{
  want (store, step);
}

static void
want_eager_inputs (KlStore *store, const KlChunk *chunk, guint64 lanes)
{
  KL_FOR_EACH_LANE (input, chunk->kernel->eager_inputs)
    KL_FOR_EACH_LANE (lane, lanes)
      want (store, chunk->sources[input * chunk->capacity + lane]);

  KL_FOR_EACH_LANE (lane, chunk->extras ? lanes : 0) {
    const KlStepExtras *extras = chunk->extras[lane];

    for (guint i = 0; extras && extras->n_eager > 0 && i < extras->n_added; i++)
      if (!extras->feeds[i].is_lazy)
        want (store, extras->feeds[i].step);
  }
}

void
kl_scheduler_collect (KlStore *store, KlTasks *tasks)
{
  while (store->heap.length > 0) {
    const guint id = take_deepest (&store->heap);
    KlChunkState *state = &store->states[id];
    guint64 lanes = 0;

    /* The lanes of a hierarchy want their parents in the same chunk. */
    while (state->wanted != lanes) {
      guint64 added = state->wanted & ~lanes;

      lanes = state->wanted;
      want_eager_inputs (store, store->view->chunks[id], added);
    }
    state->wanted = 0;
    *push (tasks) = (KlTask){ .chunk = id, .lanes = lanes };
  }
}

/* A lane of a hierarchy is as dirty as those above it. */
static guint64
add_descendants (const KlChunk *chunk, guint64 dirty)
{
  for (guint64 left = dirty == chunk->used ? 0 : dirty; left;) {
    guint64 below = chunk->descendants[__builtin_ctzll (left)];

    dirty |= below;
    left &= ~below;
  }
  return dirty;
}

/* Of @lanes, those whose driver is still within their hold. */
static guint64
find_held (const KlStore *store, const KlChunk *chunk, guint64 lanes)
{
  const guint32 *drivers = chunk->offsets + chunk->kernel->driver * (gsize) chunk->capacity;
  const double *holds =
    (const double *) (store->memory + kl_chunk_get_column (chunk, chunk->kernel->hold_column));

  KL_FOR_EACH_LANE (lane, lanes) {
    double driver = *(const double *) (store->memory + drivers[lane]);

    if (G_UNLIKELY (!(driver >= holds[2 * lane] && driver < holds[2 * lane + 1])))
      lanes &= ~KL_LANE_BIT (lane);
  }
  return lanes;
}

static gboolean
run_stale (KlStore *store, guint id, guint64 lanes)
{
  const KlChunk *chunk = store->view->chunks[id];
  KlChunkState *state = &store->states[id];
  guint64 dirty = state->stale[KL_EFFECT_DIRTY] & lanes,
          moved = state->stale[KL_EFFECT_MOVED] & lanes & ~dirty, failed = 0;

  if (chunk->descendants) {
    state->stale[KL_EFFECT_DIRTY] |= add_descendants (chunk, dirty);
    dirty = state->stale[KL_EFFECT_DIRTY] & lanes;
  }
  if (moved & state->holding)
    moved &= ~find_held (store, chunk, moved & state->holding);
  if (dirty | moved)
    failed = kl_run_compute (store, id, dirty | moved, dirty);
  state->stale[KL_EFFECT_DIRTY] = (state->stale[KL_EFFECT_DIRTY] & ~lanes) | failed;
  state->stale[KL_EFFECT_MOVED] &= ~lanes;
  return failed == 0;
}

/* All that @lanes need is up to date. */
static inline gboolean
finish (KlStore *store, guint id, guint64 lanes)
{
  KlChunkState *state = &store->states[id];

  if ((state->stale[KL_EFFECT_DIRTY] | state->stale[KL_EFFECT_MOVED]) & lanes &&
      !run_stale (store, id, lanes))
    return FALSE;
  state->verified = get_verified (store, state) | lanes;
  state->epoch = store->epoch;
  return TRUE;
}

static gboolean
drain (KlStore *store)
{
  KlTasks *stack = &store->stack;

  while (stack->length > 0) {
    KlTask *task = &stack->items[stack->length - 1];
    const KlChunk *chunk = store->view->chunks[task->chunk];
    const guint64 selecting =
      task->has_selected ? 0 : task->lanes & chunk->lazy & ~get_verified (store, &store->states[task->chunk]);

    if (selecting) {
      task->has_selected = TRUE;
      kl_run_select (store, task->chunk, selecting);
      kl_scheduler_collect (store, stack);
    } else if (finish (store, task->chunk, task->lanes)) {
      stack->length--;
    } else {
      stack->length = 0;
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
report (KlStore *store, GError **error)
{
  g_propagate_error (error, g_steal_pointer (&store->error));
  return FALSE;
}

gboolean
kl_scheduler_run (KlStore *store, const KlTasks *tasks, GError **error)
{
  for (gsize i = tasks->length; i-- > 0;) {
    const KlTask *task = &tasks->items[i];
    const KlChunk *chunk = store->view->chunks[task->chunk];

    if (G_UNLIKELY (task->lanes & chunk->lazy))
      *push (&store->stack) = *task;
    if (store->stack.length > 0 ? !drain (store) : !finish (store, task->chunk, task->lanes))
      return report (store, error);
  }
  return TRUE;
}

#define TASKS_IN_A_JOB 32

typedef struct {
  KlStore *store;
  KlTasks tasks;
} Level;

/* A task that asks for more as it runs is left to the caller, as is one that fails. */
static void
run_some (gpointer data, guint job, G_GNUC_UNUSED guint worker)
{
  const Level *level = data;

  for (gsize i = (gsize) job * TASKS_IN_A_JOB;
       i < MIN (level->tasks.length, ((gsize) job + 1) * TASKS_IN_A_JOB); i++) {
    const KlTask *task = &level->tasks.items[i];
    const KlChunk *chunk = level->store->view->chunks[task->chunk];

    if (!(task->lanes & chunk->lazy) && !chunk->kernel->info.flags &&
        chunk->kernel->info.inputs == (chunk->kernel->eager_inputs | chunk->kernel->lazy_inputs))
      finish (level->store, task->chunk, task->lanes);
  }
}

gboolean
kl_scheduler_share (KlStore *store, const KlTasks *tasks, GError **error)
{
  KlChunk *const *chunks = store->view->chunks;

  if (kl_get_n_threads () == 1 || store->view->trace || store->view->costs)
    return kl_scheduler_run (store, tasks, error);
  for (gsize end = tasks->length, start; (start = end) > 0; end = start) {
    gsize n_stale = 0;
    Level level;

    for (; start > 0 &&
           chunks[tasks->items[start - 1].chunk]->depth == chunks[tasks->items[end - 1].chunk]->depth;
         start--) {
      const KlChunkState *state = &store->states[tasks->items[start - 1].chunk];

      n_stale += (gsize) __builtin_popcountll (
        tasks->items[start - 1].lanes &
        (state->stale[KL_EFFECT_DIRTY] | (state->stale[KL_EFFECT_MOVED] & ~state->holding)));
    }
    level = (Level){ store, { tasks->items + start, end - start } };
    store->is_shared = n_stale >= KL_FEWEST_SHARED_LANES;
    if (store->is_shared)
      kl_share_jobs ((guint) ((level.tasks.length - 1) / TASKS_IN_A_JOB + 1), kl_get_n_threads (), run_some,
                     &level);
    store->is_shared = FALSE;
    if (!kl_scheduler_run (store, &level.tasks, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
kl_scheduler_pull (KlStore *store, KlStep step, GError **error)
{
  want (store, step);
  kl_scheduler_collect (store, &store->stack);
  return drain (store) || report (store, error);
}

double
kl_scheduler_find_hold (const KlStore *store)
{
  const KlChunk *clock = store->view->chunks[KL_STEP_CHUNK (KL_CLOCK_STEP)];
  double until = INFINITY;

  for (guint i = 0; i < clock->n_links; i++) {
    const KlLink *link = &clock->links[i];
    const KlChunk *chunk = store->view->chunks[link->chunk];
    const KlChunkState *state = &store->states[link->chunk];
    const double *holds =
      (const double *) (store->memory + kl_chunk_get_column (chunk, chunk->kernel->hold_column));
    const guint64 lanes = link->output == KL_CLOCK_TIME && link->effect != KL_EFFECT_NONE
                            ? link->targets & get_verified (store, state)
                            : 0;

    if (lanes & ~(link->effect == KL_EFFECT_MOVED ? state->holding : 0))
      return *(const double *) kl_store_get_clock (store, KL_CLOCK_TIME);
    KL_FOR_EACH_LANE (lane, lanes)
      until = MIN (until, holds[2 * lane + 1]);
  }
  return MAX (until, *(const double *) kl_store_get_clock (store, KL_CLOCK_TIME));
}
