/* What an edit does to the plan. */
#include "eval/kl-plan-private.h"

typedef void (*StepAction) (KlPlan *self, KlStep step);

/* A step is doomed once its lane is no longer marked as used. */
static void
doom (KlPlan *self, guint id, guint64 lanes)
{
  KlChunk *chunk = kl_plan_write_chunk (self, id);

  KL_FOR_EACH_LANE (lane, lanes & chunk->used) {
    KlStep step = KL_STEP (id, lane);

    g_array_append_val (self->doomed, step);
  }
  chunk->used &= ~lanes;
}

static void
doom_readers (KlPlan *self, KlChunk *chunk, KlStep step)
{
  if (chunk->descendants)
    doom (self, KL_STEP_CHUNK (step), chunk->descendants[KL_STEP_LANE (step)]);
  for (guint i = 0; i < chunk->n_links; i++) {
    guint target = chunk->links[i].chunk;

    if (chunk->links[i].sources & KL_STEP_BIT (step))
      doom (self, target,
            kl_chunk_cut_link (chunk, KL_STEP_CHUNK (step), i, kl_plan_get_chunk (self, target),
                               KL_STEP_LANE (step)));
  }
  kl_chunk_drop_empty_links (chunk);
}

static void
unlink_source (KlPlan *self, KlStep source, const KlChunk *chunk, KlStep step, guint input)
{
  guint id = KL_STEP_CHUNK (source);

  /* A doomed source cuts its own links. */
  if (source != KL_NO_STEP && id != KL_STEP_CHUNK (step) &&
      kl_plan_get_chunk (self, id)->used & KL_STEP_BIT (source))
    kl_chunk_unlink (kl_plan_write_chunk (self, id), id, chunk, step, input);
}

static void
unlink_sources (KlPlan *self, const KlChunk *chunk, KlStep step)
{
  const KlStepExtras *extras = kl_chunk_get_extras (chunk, KL_STEP_LANE (step));

  KL_FOR_EACH_LANE (input, chunk->kernel->info.inputs)
    unlink_source (self, chunk->sources[input * chunk->capacity + KL_STEP_LANE (step)], chunk, step,
                   (guint) input);
  for (guint i = 0; extras && i < extras->n_added; i++)
    unlink_source (self, extras->feeds[i].step, chunk, step, KL_ADDED_PORT);
}

static void
vacate (KlPlan *self, KlChunk *chunk, KlStep step)
{
  KlPort *owner = g_steal_pointer (&chunk->owners[KL_STEP_LANE (step)]);

  if (chunk->kernel->role != KL_ROLE_NODE)
    *kl_port_get_step (owner, chunk->kernel->role) = 0;
  else
    KL_FOR_EACH_LANE (output, chunk->kernel->info.outputs)
      owner->node->ports[output].step = 0;
  if (chunk->extras)
    g_clear_pointer (&chunk->extras[KL_STEP_LANE (step)], kl_step_extras_unref);
  for (guint lane = 0; chunk->descendants && lane <= KL_STEP_LANE (step); lane++) {
    chunk->descendants[lane] &= ~KL_STEP_BIT (step);
    chunk->generations[lane] &= ~KL_STEP_BIT (step);
  }
  chunk->lazy &= ~KL_STEP_BIT (step);
  self->n_steps--;
  kl_plan_log (self, step, KL_NEW_STEP);
}

/* Takes a step out of the plan, with everything downstream of it. */
static void
evict (KlPlan *self, KlStep first)
{
  GArray *doomed = self->doomed;

  doom (self, KL_STEP_CHUNK (first), KL_STEP_BIT (first));
  for (guint i = 0; i < doomed->len; i++) {
    KlStep step = g_array_index (doomed, KlStep, i);
    KlChunk *chunk = kl_plan_get_chunk (self, KL_STEP_CHUNK (step));

    doom_readers (self, chunk, step);
    unlink_sources (self, chunk, step);
  }
  for (guint i = 0; i < doomed->len; i++)
    vacate (self, kl_plan_get_chunk (self, KL_STEP_CHUNK (g_array_index (doomed, KlStep, i))),
            g_array_index (doomed, KlStep, i));
  for (guint i = 0; i < doomed->len; i++)
    if (kl_plan_get_chunk (self, KL_STEP_CHUNK (g_array_index (doomed, KlStep, i))))
      kl_plan_reopen_chunk (self, KL_STEP_CHUNK (g_array_index (doomed, KlStep, i)));
  g_array_set_size (doomed, 0);
  self->revision++;
}

static void
reload (KlPlan *self, KlStep step)
{
  kl_plan_log (self, step, KL_NEW_CONSTANTS);
}

static void
reload_keys (KlPlan *self, KlStep step)
{
  kl_plan_log (self, step, KL_NEW_KEYS);
}

static void
act_on_kernels (KlPlan *self, const KlNode *node, guint64 kernels, StepAction action)
{
  KL_FOR_EACH_LANE (kernel, kernels & (KL_LANE_BIT (node->type->n_kernels) - 1)) {
    KlStep step = node->ports[__builtin_ctz (node->type->kernels[kernel].info.outputs)].step;

    if (step)
      action (self, step);
  }
}

/* Acts on the steps of a port's own node that read it. */
static void
act_on_readers (KlPlan *self, const KlPort *port, StepAction action)
{
  if (port->mixer)
    action (self, port->mixer);
  if (port->tap)
    action (self, port->tap);
  act_on_kernels (self, port->node, kl_port_get_kernels (port), action);
}

void
kl_plan_evict_port (KlPlan *self, const KlPort *port)
{
  if (port->step)
    evict (self, port->step);
  act_on_readers (self, port, evict);
}

/* Counts the instances that override a port, and returns whether that turns its tap on or off. */
static gboolean
count_override (KlPlan *self, KlPort *port, int change)
{
  const int n = GPOINTER_TO_INT (g_hash_table_lookup (self->n_overrides, port)) + change;

  if (n > 0)
    g_hash_table_insert (self->n_overrides, port, GINT_TO_POINTER (n));
  else
    g_hash_table_remove (self->n_overrides, port);
  return port->is_tapped != (n > 0);
}

void
kl_plan_tap (KlPlan *self, KlPort *port)
{
  if (!count_override (self, port, 1))
    return;
  kl_plan_evict_port (self, port);
  port->is_tapped = TRUE;
}

void
kl_plan_untap (KlPlan *self, KlPort *port)
{
  if (!count_override (self, port, -1))
    return;
  act_on_readers (self, port, evict);
  port->is_tapped = FALSE;
}

void
kl_plan_hear_edit (gpointer plan, const KlEdit *inverse)
{
  KlPlan *self = plan;
  const KlPort *port = inverse->port;

  switch (inverse->kind) {
  case KL_CHANGE_VALUE:
    /* Only a port that starts or stops following the clock has a new source. */
    act_on_readers (self, port,
                    kl_port_get_spec (port)->info.flags & KL_PORT_FOLLOWS &&
                        port->is_set != inverse->constant.is_set
                      ? evict
                      : reload);
    break;
  case KL_CHANGE_KEY:
    act_on_kernels (self, inverse->node, G_MAXUINT64, reload_keys);
    break;
  case KL_CHANGE_CONNECTION:
  case KL_CHANGE_PORT_ADDED:
  case KL_CHANGE_PORT_REMOVED:
    act_on_readers (self, port, evict);
    break;
  case KL_CHANGE_NODE_ADDED:
    act_on_kernels (self, inverse->node, G_MAXUINT64, evict);
    for (guint i = 0; i < kl_node_count_ports (inverse->node); i++)
      act_on_readers (self, kl_node_get_port (inverse->node, i), evict);
    break;
  case KL_CHANGE_RATE:
    reload (self, KL_CLOCK_STEP);
    break;
  default:
    break;
  }
  kl_plan_follow_clips (self, inverse);
}
