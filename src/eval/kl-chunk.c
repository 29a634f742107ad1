#include "eval/kl-chunk-private.h"

KlChunk *
kl_chunk_new (const KlKernel *kernel, guint depth)
{
  KlChunk *self = g_new0 (KlChunk, 1);

  g_atomic_ref_count_init (&self->ref_count);
  self->kernel = kernel;
  self->depth = depth;
  return self;
}

/* All the tables are one block, which starts at owners. Returns its size. */
static gsize
allocate_tables (KlChunk *self)
{
  const gsize n_cells = (gsize) self->kernel->type->n_ports * self->capacity;
  const gsize n_masks = self->kernel->chained != KL_NO_PORT ? 2 * (gsize) self->capacity : 0;
  const gsize size =
    self->capacity * sizeof (guint64) + n_masks * sizeof (guint64) + 2 * n_cells * sizeof (guint32);
  guint64 *block = g_malloc0 (size);

  self->owners = (KlPort **) block;
  self->descendants = n_masks ? block + self->capacity : NULL;
  self->generations = n_masks ? self->descendants + self->capacity : NULL;
  self->offsets = (guint32 *) (block + self->capacity + n_masks);
  self->sources = self->offsets + n_cells;
  return size;
}

void
kl_chunk_set_capacity (KlChunk *self, guint capacity)
{
  self->capacity = capacity;
  allocate_tables (self);
}

KlChunk *
kl_chunk_copy (const KlChunk *self)
{
  KlChunk *copy = kl_chunk_new (self->kernel, self->depth);
  gsize size;

  copy->capacity = self->capacity;
  size = allocate_tables (copy);
  memcpy (copy->owners, self->owners, size);
  copy->links = g_memdup2 (self->links, self->n_links * sizeof (KlLink));
  copy->n_links = self->n_links;
  memcpy (copy->bases, self->bases, sizeof copy->bases);
  copy->used = self->used;
  copy->lazy = self->lazy;
  copy->lineup = self->lineup ? g_atomic_rc_box_acquire (self->lineup) : NULL;
  copy->serial = self->serial;
  copy->next_open = self->next_open;
  copy->is_open = self->is_open;
  copy->kind = self->kind;
  copy->extras = g_memdup2 (self->extras, self->capacity * sizeof (gpointer));
  for (guint lane = 0; copy->extras && lane < copy->capacity; lane++)
    if (copy->extras[lane])
      g_atomic_rc_box_acquire (copy->extras[lane]);
  return copy;
}

KlChunk *
kl_chunk_ref (KlChunk *self)
{
  g_atomic_ref_count_inc (&self->ref_count);
  return self;
}

void
kl_chunk_unref (KlChunk *self)
{
  if (!self || !g_atomic_ref_count_dec (&self->ref_count))
    return;
  for (guint lane = 0; self->extras && lane < self->capacity; lane++)
    g_clear_pointer (&self->extras[lane], kl_step_extras_unref);
  g_clear_pointer (&self->lineup, kl_lineup_unref);
  g_free (self->extras);
  g_free (self->owners);
  g_free (self->links);
  g_free (self);
}

KlStepExtras *
kl_step_extras_new (guint n_added)
{
  KlStepExtras *self = g_atomic_rc_box_new0 (KlStepExtras);

  self->n_added = n_added;
  self->inputs = g_new (KlAddedInput, n_added);
  self->feeds = g_new (KlAddedFeed, n_added);
  g_mutex_init (&self->memo.lock);
  return self;
}

static void
clear_extras (gpointer extras)
{
  KlStepExtras *self = extras;

  for (guint i = 0; i < self->n_added; i++)
    g_ref_string_release ((char *) self->inputs[i].name);
  g_free (self->inputs);
  g_free (self->feeds);
  g_clear_pointer (&self->memo.values, g_array_unref);
  g_mutex_clear (&self->memo.lock);
}

void
kl_step_extras_unref (KlStepExtras *self)
{
  g_atomic_rc_box_release_full (self, clear_extras);
}
