/* Keeps the plan's mixing steps in line with clips, strips and poses. */
#include "eval/kl-plan-private.h"

#include "model/kl-clip-private.h"

static void
remix_one (KlPlan *self, KlPort *port)
{
  const gboolean is_mixed = kl_port_get_mixed_target (port) != NULL;

  if (is_mixed || port->is_mixed)
    kl_plan_evict_port (self, port);
  port->is_mixed = is_mixed != FALSE;
}

static void
remix (KlPlan *self, KlPort *target)
{
  if (target)
    remix_one (self, target);
  if (target && kl_port_find_pose (target))
    remix_one (self, kl_port_find_pose (target));
}

static void
follow_connection (KlPlan *self, KlPort *port, KlPort *old_source)
{
  g_autoptr (GPtrArray) mixed = NULL;

  if (kl_port_aims_pose (port))
    remix_one (self, &port->node->ports[KL_POSE_VALUE]);
  if (kl_port_aims_channel (port) || kl_port_aims_pose (port)) {
    remix (self, old_source);
    remix (self, port->source);
  } else if (kl_port_get_clip (port->source)) {
    kl_clip_list_mixed_ports (kl_port_get_clip (port->source), mixed = g_ptr_array_new ());
    for (guint i = 0; i < mixed->len; i++)
      remix_one (self, mixed->pdata[i]);
  }
}

void
kl_plan_follow_clips (KlPlan *self, const KlEdit *inverse)
{
  if (inverse->kind == KL_CHANGE_CONNECTION)
    follow_connection (self, inverse->port, inverse->source);
  if (!kl_model_mark_stale_clips (self->model, inverse))
    return;

  /* Every instance is then behind, and so has the clips refreshed before it computes anything. */
  self->clip_revision++;
  self->has_stale_clips = TRUE;
  kl_plan_log (self, KL_CLOCK_STEP, FALSE);
}

void
kl_plan_renew_lineup (KlPlan *self, KlChunk *chunk)
{
  g_clear_pointer (&chunk->lineup, kl_lineup_unref);
  chunk->lineup = kl_lineup_new (self->model->clips.length);
  KL_FOR_EACH_LANE (lane, chunk->used) {
    chunk->lineup->targets[lane] = kl_port_get_mixed_target (chunk->owners[lane]);
    chunk->lineup->stripped |= (guint64) (kl_chunk_get_extras (chunk, lane) != NULL) << lane;
  }
}

void
kl_plan_refresh_clips (KlPlan *self)
{
  self->has_stale_clips = FALSE;
  for (const GList *link = self->model->clips.head; link; link = link->next)
    kl_clip_get_data (link->data);
  for (guint id = 0; id < self->chunks->len; id++)
    if (kl_plan_get_chunk (self, id) && kl_plan_get_chunk (self, id)->kernel->role == KL_ROLE_MIXER)
      kl_plan_renew_lineup (self, kl_plan_write_chunk (self, id));
}
