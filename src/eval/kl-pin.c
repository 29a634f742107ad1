/* A pinned instance holds on to all that it needs of the plan and the model. */
#include "eval/kl-instance-private.h"

static void
pin_chunk (KlInstance *self, guint id)
{
  KlChunk *chunk = kl_plan_get_chunk (self->plan, id);

  g_ptr_array_add (self->pinned_chunks, chunk ? kl_chunk_ref (chunk) : NULL);
  if (!chunk || chunk->kernel->role != KL_ROLE_NODE)
    return;
  self->view.names[id] = g_new0 (char *, chunk->capacity);
  KL_FOR_EACH_LANE (lane, chunk->used) {
    KlNode *node = chunk->owners[lane]->node;

    self->view.names[id][lane] = g_strdup (node->name);
    if (node->type->info.has_keys)
      g_ptr_array_add (self->pinned_keys, kl_keys_ref (((KlTrack *) node)->keys));
  }
}

/* Compiles every overridden port that is still in the graph, and notes its tap. */
static void
locate_overrides (KlInstance *self)
{
  GHashTableIter iterator;
  KlOverride *override;

  g_hash_table_iter_init (&iterator, self->view.overrides);
  while (g_hash_table_iter_next (&iterator, NULL, (gpointer *) &override)) {
    if (kl_instance_check_port (self, override->port, NULL))
      kl_plan_compile (self->plan, &override->port, 1);
    override->step = override->port->tap;
  }
}

/**
 * kl_instance_pin:
 * @self: an instance
 *
 * Makes the instance see the graph as it is now, whatever is edited later. Any one thread at a time
 * may then set its time and display, change its overrides and update its requests.
 *
 * Prepare its requests first. Pin it, unpin it and release it on the graph's thread.
 */
void
kl_instance_pin (KlInstance *self)
{
  g_return_if_fail (KL_IS_INSTANCE (self));

  if (self->pinned_chunks)
    return;
  kl_instance_review (self);
  locate_overrides (self);
  for (const GList *link = self->requests.head; link; link = link->next)
    kl_request_resolve (link->data, NULL);
  if (!kl_instance_prepare (self, NULL, 0, NULL))
    return;

  self->pinned_chunks = g_ptr_array_new_full (self->plan->chunks->len, (GDestroyNotify) kl_chunk_unref);
  self->pinned_keys = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_keys_unref);
  self->view.names = g_new0 (char **, self->plan->chunks->len);
  for (guint id = 0; id < self->plan->chunks->len; id++)
    pin_chunk (self, id);
  self->view.chunks = (KlChunk *const *) self->pinned_chunks->pdata;
  self->view.owner = g_thread_self ();
}

/**
 * kl_instance_unpin:
 * @self: an instance, which follows its graph's edits again
 */
void
kl_instance_unpin (KlInstance *self)
{
  g_return_if_fail (KL_IS_INSTANCE (self));

  if (!self->pinned_chunks)
    return;
  for (guint id = 0; id < self->pinned_chunks->len; id++) {
    for (guint lane = 0; self->view.names[id] && lane < self->view.chunks[id]->capacity; lane++)
      g_free (self->view.names[id][lane]);
    g_free (self->view.names[id]);
  }
  g_clear_pointer (&self->view.names, g_free);
  g_clear_pointer (&self->pinned_chunks, g_ptr_array_unref);
  g_clear_pointer (&self->pinned_keys, g_ptr_array_unref);
  self->view.chunks = (KlChunk *const *) self->plan->chunks->pdata;
  self->view.owner = NULL;
  kl_instance_drop_spent_overrides (self);
}

/**
 * kl_instance_is_pinned:
 * @self: an instance
 *
 * Returns: whether it is pinned
 */
gboolean
kl_instance_is_pinned (KlInstance *self)
{
  g_return_val_if_fail (KL_IS_INSTANCE (self), FALSE);

  return self->pinned_chunks != NULL;
}
