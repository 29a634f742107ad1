/* Keeps a chunk's links to the chunks that read it. */
#include "eval/kl-chunk-private.h"

static guint64
rank (guint chunk, guint input, guint output)
{
  return (guint64) chunk << 16 | input << 8 | output;
}

/* The index of the first link that does not rank below @wanted. */
static guint
find_link (const KlChunk *self, guint64 wanted)
{
  guint low = 0, high = self->n_links;

  while (low < high) {
    const KlLink *middle = &self->links[(low + high) / 2];

    if (rank (middle->chunk, middle->input, middle->output) < wanted)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  }
  return low;
}

/* The lanes of the source that lane @lane of @target reads through @link. */
static guint64
sources_of (const KlLink *link, guint source_id, const KlChunk *target, gsize lane)
{
  const KlStepExtras *extras = kl_chunk_get_extras (target, lane);
  guint64 lanes = 0;

  if (link->input != KL_ADDED_PORT)
    return KL_STEP_BIT (target->sources[link->input * (gsize) target->capacity + lane]);
  for (guint i = 0; extras && i < extras->n_added; i++)
    if (KL_STEP_CHUNK (extras->feeds[i].step) == source_id && extras->feeds[i].output == link->output)
      lanes |= KL_STEP_BIT (extras->feeds[i].step);
  return lanes;
}

guint64
kl_link_trace (const KlLink *self, guint source_id, const KlChunk *target, guint64 lanes)
{
  guint64 reached = 0;

  if (self->input != KL_ADDED_PORT) {
    const KlStep *sources = target->sources + self->input * (gsize) target->capacity;

    KL_FOR_EACH_LANE (lane, self->targets)
      reached |= (lanes >> KL_STEP_LANE (sources[lane]) & 1) << lane;
    return reached;
  }
  KL_FOR_EACH_LANE (lane, self->targets)
    reached |= (guint64) ((sources_of (self, source_id, target, lane) & lanes) != 0) << lane;
  return reached;
}

void
kl_chunk_link (KlChunk *self, KlLink link, guint from, guint to)
{
  const guint64 wanted = rank (link.chunk, link.input, link.output);
  const guint index = find_link (self, wanted);
  const guint8 rotation = (to - from) & 63;
  KlLink *found;

  if (index == self->n_links ||
      rank (self->links[index].chunk, self->links[index].input, self->links[index].output) != wanted) {
    self->links = g_renew (KlLink, self->links, self->n_links + 1);
    memmove (self->links + index + 1, self->links + index, (self->n_links++ - index) * sizeof link);
    link.rotation = rotation;
    self->links[index] = link;
  }
  found = &self->links[index];
  found->sources |= KL_LANE_BIT (from);
  found->targets |= KL_LANE_BIT (to);
  if (found->rotation != rotation)
    found->rotation = KL_IRREGULAR;
}

static void
drop_targets (KlLink *link, guint source_id, const KlChunk *target, guint64 lanes)
{
  link->targets &= ~lanes;
  if (link->rotation != KL_IRREGULAR) {
    link->sources = link->targets >> link->rotation | link->targets << (-link->rotation & 63);
    return;
  }
  link->sources = 0;
  KL_FOR_EACH_LANE (lane, link->targets)
    link->sources |= sources_of (link, source_id, target, lane);
}

void
kl_chunk_unlink (KlChunk *self, guint self_id, const KlChunk *target, KlStep step, guint input)
{
  guint index = find_link (self, rank (KL_STEP_CHUNK (step), input, 0));

  while (index < self->n_links && self->links[index].chunk == KL_STEP_CHUNK (step) &&
         self->links[index].input == input) {
    KlLink *link = &self->links[index];

    if (link->targets & KL_STEP_BIT (step))
      drop_targets (link, self_id, target, KL_STEP_BIT (step));
    if (link->targets)
      index++;
    else
      memmove (link, link + 1, (--self->n_links - index) * sizeof *link);
  }
}

guint64
kl_chunk_cut_link (KlChunk *self, guint self_id, guint index, const KlChunk *target, guint lane)
{
  KlLink *link = &self->links[index];
  guint64 reached = link->rotation != KL_IRREGULAR
                      ? KL_LANE_BIT ((lane + link->rotation) & 63)
                      : kl_link_trace (link, self_id, target, KL_LANE_BIT (lane));

  drop_targets (link, self_id, target, reached);
  return reached;
}

void
kl_chunk_drop_empty_links (KlChunk *self)
{
  guint n = 0;

  for (guint i = 0; i < self->n_links; i++)
    if (self->links[i].targets)
      self->links[n++] = self->links[i];
  self->n_links = n;
}
