/* Follows a number that is not finite upstream, to the step that made it from finite ones. */
#include "eval/kl-instance-private.h"

#include "value/kl-value-private.h"

#include <math.h>

static gboolean
is_finite (const KlValueType *type, gconstpointer data)
{
  const guint n = kl_data_count (type, data);
  KL_NUMBERS (numbers, n);
  guint n_finite = 0;

  kl_data_to_numbers (type, data, numbers);
  while (n_finite < n && isfinite (numbers[n_finite]))
    n_finite++;
  return n_finite == n;
}

static gboolean
is_computed (const KlStore *store, KlStep step)
{
  const KlChunkState *state = step != KL_NO_STEP ? &store->states[KL_STEP_CHUNK (step)] : NULL;

  return state && state->epoch == store->epoch && state->verified & KL_STEP_BIT (step);
}

/* An input of @step that has been computed in @store, and is not finite. */
static KlStep
find_suspect (const KlStore *store, KlStep step)
{
  const KlChunk *chunk = store->view->chunks[KL_STEP_CHUNK (step)];
  const KlStepExtras *extras = kl_chunk_get_extras (chunk, KL_STEP_LANE (step));

  KL_FOR_EACH_LANE (input, chunk->kernel->info.inputs) {
    const gsize cell = input * chunk->capacity + KL_STEP_LANE (step);

    if (is_computed (store, chunk->sources[cell]) &&
        !is_finite (chunk->kernel->type->port_types[input], store->memory + chunk->offsets[cell]))
      return chunk->sources[cell];
  }
  for (guint i = 0; extras && i < extras->n_added; i++) {
    const KlAddedFeed *feed = &extras->feeds[i];

    if (is_computed (store, feed->step) &&
        !is_finite (store->view->chunks[KL_STEP_CHUNK (feed->step)]->kernel->type->port_types[feed->output],
                    store->memory + extras->inputs[i].offset))
      return feed->step;
  }
  return KL_NO_STEP;
}

/* Runs a step again. What then counts as computed, here and at another time, is only what it has read. */
static void
replay (KlStore *store, KlStep step)
{
  store->epoch++;
  if (store->inner)
    store->inner->epoch++;
  store->states[KL_STEP_CHUNK (step)].stale[KL_EFFECT_DIRTY] |= KL_STEP_BIT (step);
  kl_scheduler_pull (store, step, NULL);
}

static gboolean
picks_its_inputs (const KlStore *store, KlStep step)
{
  const KlChunk *chunk = store->view->chunks[KL_STEP_CHUNK (step)];

  return chunk->lazy & KL_STEP_BIT (step) || find_suspect (store, step) == KL_NO_STEP;
}

static KlNode *
find_origin (KlStore *store, KlStep step)
{
  for (;;) {
    KlStep suspect;

    if (picks_its_inputs (store, step))
      replay (store, step);
    suspect = find_suspect (store, step);
    if (suspect == KL_NO_STEP && store->inner)
      suspect = find_suspect (store = store->inner, step);
    if (suspect == KL_NO_STEP)
      return store->view->chunks[KL_STEP_CHUNK (step)]->owners[KL_STEP_LANE (step)]->node;
    step = suspect;
  }
}

/**
 * kl_instance_find_non_finite:
 * @self: an instance that is not pinned
 * @node: a node of its graph
 * @port: any port of the node
 *
 * Traces a NaN or an infinity in a port's present value to where it arose, also through clips, connected
 * keys and other times.
 *
 * Returns: (nullable) (transfer none): the node that made it from finite numbers, or %NULL if the value is
 *   finite or cannot be computed
 */
KlNode *
kl_instance_find_non_finite (KlInstance *self, KlNode *node, const char *port)
{
  KlPort *found = kl_instance_lookup (self, node, port, NULL);
  gconstpointer data = found ? kl_instance_pull (self, found, NULL) : NULL;
  KlStep step;

  if (!data || is_finite (kl_port_get_type (found), data))
    return NULL;
  step = kl_plan_locate (self->plan, found).step;
  replay (&self->store, step);
  return find_origin (&self->store, step);
}
