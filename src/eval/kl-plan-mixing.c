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
  kl_plan_log (self, KL_CLOCK_STEP, KL_NEW_CONSTANTS);
}

typedef struct {
  guint n_actions, number;
} ActedOn;

void
kl_plan_add_action (KlPlan *self, KlPort *target)
{
  ActedOn *entry = g_hash_table_lookup (self->acted_on, target);
  GArray *spare = self->free_numbers;

  if (!entry) {
    entry = g_memdup2 (&(ActedOn){ 0, spare->len > 0 ? g_array_index (spare, guint, spare->len - 1)
                                                     : g_hash_table_size (self->acted_on) },
                       sizeof *entry);
    g_array_set_size (spare, MAX (spare->len, 1) - 1);
    g_hash_table_insert (self->acted_on, target, entry);
    target->is_acted_on = TRUE;
    if (!kl_port_find_clip (target))
      remix (self, target);
  }
  entry->n_actions++;
}

void
kl_plan_remove_action (KlPlan *self, KlPort *target)
{
  ActedOn *entry = g_hash_table_lookup (self->acted_on, target);

  if (--entry->n_actions > 0)
    return;
  g_array_append_val (self->free_numbers, entry->number);
  g_hash_table_remove (self->acted_on, target);
  target->is_acted_on = FALSE;
  if (!kl_port_find_clip (target))
    remix (self, target);
}

guint
kl_plan_find_family (KlPlan *self, const KlPort *target)
{
  KlClip *clip = kl_port_find_clip (target);

  return clip ? kl_clip_get_data (clip)->family
              : self->model->clips.length +
                  ((const ActedOn *) g_hash_table_lookup (self->acted_on, target))->number;
}

void
kl_plan_renew_lineup (KlPlan *self, KlChunk *chunk)
{
  KlLineup *lineup = kl_lineup_new (self->model->clips.length);

  KL_FOR_EACH_LANE (lane, chunk->used) {
    lineup->targets[lane] = kl_port_get_mixed_target (chunk->owners[lane]);
    lineup->families[lane] = kl_plan_find_family (self, lineup->targets[lane]);
    lineup->stripped |= (guint64) (kl_chunk_get_extras (chunk, lane) != NULL) << lane;
  }
  KL_FOR_EACH_LANE (lane, chunk->used)
    KL_FOR_EACH_LANE (other, chunk->used)
      lineup->kin[lane] |= (guint64) (lineup->families[other] == lineup->families[lane]) << other;
  g_clear_pointer (&chunk->lineup, kl_lineup_unref);
  chunk->lineup = lineup;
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
