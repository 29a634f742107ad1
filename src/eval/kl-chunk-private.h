/* A step is one kernel of one node. A chunk holds up to 64 steps that share a kernel and a depth,
 * one in each lane. It says where their values are and whom they feed, and holds no values itself.
 * Chunks are counted, so that a pinned instance can keep them while the plan writes to copies. */
#pragma once

#include "model/kl-node-private.h"

/* A chunk's id times 64, plus a lane. */
typedef guint32 KlStep;

#define KL_CLOCK_STEP 0U
#define KL_NO_STEP G_MAXUINT32
#define KL_STEP(chunk, lane) ((KlStep) (chunk) << 6 | (KlStep) (lane))
#define KL_STEP_CHUNK(step) ((step) >> 6)
#define KL_STEP_LANE(step) ((step) &63)
#define KL_STEP_BIT(step) KL_LANE_BIT (KL_STEP_LANE (step))

/* What a change in an output does to a step that reads it. */
typedef enum {
  KL_EFFECT_DIRTY, /* It must run. */
  KL_EFFECT_MOVED, /* It must run unless it is in a hold. */
  KL_EFFECT_NONE,  /* It reads the output only at other times. */
} KlEffect;

#define KL_IRREGULAR G_MAXUINT8

/* All the connections from one output of a chunk to one input of another. */
typedef struct {
  guint64 sources, targets; /* lanes */
  guint32 chunk;
  guint8 input; /* KL_ADDED_PORT stands for all the added ones */
  guint8 output;
  guint8 effect;
  guint8 rotation; /* from each source lane to its target, or KL_IRREGULAR */
} KlLink;

typedef struct {
  KlStep step;
  guint8 output;
  guint8 is_lazy;
} KlAddedFeed;

/* The last inputs and outputs of a shared kernel. */
typedef struct {
  GMutex lock;
  GArray *values;
} KlMemo;

/* What few steps have. It is counted, and only the memo changes. */
typedef struct {
  guint n_added, n_eager;
  KlAddedInput *inputs;
  KlAddedFeed *feeds;
  KlMemo memo;
} KlStepExtras;

typedef struct {
  const KlKernel *kernel;
  guint32 *offsets; /* [port * capacity + lane]: into an instance's memory */
  KlLink *links;    /* in order of chunk, input and output */
  guint n_links;
  guint capacity; /* 0 until the compilation that made it has counted its steps */
  guint32 bases[KL_N_BLOCKS];
  guint depth;
  guint64 used;
  guint64 lazy;         /* lanes that have a lazy input connected */
  guint64 *descendants; /* for a chained kernel: each lane, and those below it in this chunk */
  guint64 *generations; /* likewise: the lanes with no ancestor in this chunk, with one, and so on */
  KlStep *sources;      /* like offsets; KL_NO_STEP for a constant */
  KlStepExtras **extras;
  KlLineup *lineup; /* of a mixer */
  guint serial;
  gatomicrefcount ref_count;

  /* The rest is for the graph's thread alone. */
  KlPort **owners; /* the first output of each step, or the port that it taps */
  guint next_open;
  guint8 is_open;
  guint8 least_capacity;
  guint8 kind;
} KlChunk;

KlChunk *kl_chunk_new (const KlKernel *kernel, guint depth);
void kl_chunk_set_capacity (KlChunk *self, guint capacity);
KlChunk *kl_chunk_copy (const KlChunk *self);
KlChunk *kl_chunk_ref (KlChunk *self);
void kl_chunk_unref (KlChunk *self);

KlStepExtras *kl_step_extras_new (guint n_added);
void kl_step_extras_unref (KlStepExtras *self);

/* Adds the connection from lane @from of @self to lane @to of the chunk that @link names. */
void kl_chunk_link (KlChunk *self, KlLink link, guint from, guint to);

/* Drops the connections into @input of @step, which lives in @target. */
void kl_chunk_unlink (KlChunk *self, guint self_id, const KlChunk *target, KlStep step, guint input);

/* Drops the connections from lane @lane that link @index holds, and returns their target lanes. The
 * link may be left empty. */
guint64 kl_chunk_cut_link (KlChunk *self, guint self_id, guint index, const KlChunk *target, guint lane);
void kl_chunk_drop_empty_links (KlChunk *self);

guint64 kl_link_trace (const KlLink *self, guint source_id, const KlChunk *target, guint64 lanes);

/* The lanes that read any of @lanes through this link. */
static inline guint64
kl_link_reach (const KlLink *self, guint source_id, KlChunk *const *chunks, guint64 lanes)
{
  lanes &= self->sources;
  if (lanes == self->sources)
    return self->targets;
  if (self->rotation != KL_IRREGULAR || lanes == 0)
    return lanes << (self->rotation & 63) | lanes >> (-self->rotation & 63);
  return kl_link_trace (self, source_id, chunks[self->chunk], lanes);
}

static inline guint32
kl_chunk_get_column (const KlChunk *self, KlColumn column)
{
  return self->bases[column.block] + (guint32) column.offset * self->capacity;
}

static inline gsize
kl_chunk_get_block_size (const KlChunk *self, guint block)
{
  return (gsize) self->capacity * self->kernel->lane_sizes[block];
}

/* Where a lane keeps an output, or the constant of an input. */
static inline guint32
kl_chunk_get_slot (const KlChunk *self, gsize port, gsize lane)
{
  return kl_chunk_get_column (self, self->kernel->columns[port]) +
         (guint32) (lane * self->kernel->type->port_types[port]->size);
}

static inline const KlStepExtras *
kl_chunk_get_extras (const KlChunk *self, gsize lane)
{
  return self->extras ? self->extras[lane] : NULL;
}
