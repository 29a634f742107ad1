/* A store is what an instance knows at one time: every step's values, and which of them are stale.
 * An instance has one for its own time, and an inner one for each level of sampling at other times. */
#pragma once

#include "eval/kl-plan-private.h"

#define KL_DEEPEST_SAMPLING 256
#define KL_MOST_SAMPLING_MIB 512 /* in the inner stores after the first */

/* Nodes that sample each other's results can double the work at each level. */
#define KL_MOST_NESTED_SAMPLES 1000000

/* Each field is a mask of a chunk's lanes. */
typedef struct {
  guint64 stale[2]; /* by KlEffect */
  guint64 holding;
  guint64 verified; /* It is up to date, with all that it needs, if @epoch is the store's. */
  guint64 epoch;
  guint64 overridden;
  guint64 wanted;
  guint64 edited; /* while looking for the samplers downstream of an edit */
} KlChunkState;

/* What the memory of a chunk's id was last laid out for. */
typedef struct {
  const KlKernel *kernel;
  guint serial, capacity;
  guint32 bases[KL_N_BLOCKS];
} KlLayout;

typedef struct {
  guint32 chunk;
  guint32 has_selected;
  guint64 lanes;
} KlTask;

typedef struct {
  KlTask *items;
  gsize length, capacity;
} KlTasks;

typedef struct {
  KlPlan *plan;
  KlPort *port;
  KlValue value; /* no value if a pinned instance has cleared it */
  KlStep step;   /* of its tap, when that was last looked for */
} KlOverride;

/* What all the stores of an instance share. */
typedef struct {
  KlChunk *const *chunks;
  KlModel *model;
  GHashTable *overrides; /* from KlPort to KlOverride */
  char ***names;         /* while pinned: the node of each chunk and lane */
  GThread *owner;        /* while pinned: the graph's thread */
  GHashTable *trace;     /* while tracing: the names of the nodes that have run, */
  GPtrArray *traced;     /* and the same in order */
  GHashTable *costs;     /* while profiling: the seconds that each node has taken, by name */
} KlView;

typedef struct KlStore KlStore;

struct KlStore {
  const KlView *view;
  guint8 *memory;
  KlChunkState *states;
  guint64 epoch; /* grows whenever something that was verified may have changed */

  KlLayout *layouts;
  guint n_chunks;
  gsize memory_size;
  const KlStore *outer;
  KlStore *inner;
  gboolean is_shared; /* Several threads are running chunks of one depth. */
  guint level;
  guint n_samples; /* that have been taken for the present one of the outermost store */

  KlTasks heap, stack;
  GError *error;
};

void kl_store_init (KlStore *self, const KlView *view);
void kl_store_clear (KlStore *self);

/* These three apply to the inner stores too. */
void kl_store_load (KlStore *self, const KlPlan *plan, const KlLogEntry *entries, gsize n_entries);
void kl_store_load_all (KlStore *self, const KlPlan *plan);
void kl_store_override (KlStore *self, KlStep step, const KlValue *value);

/* A store with the same constants and overrides, and the same clock but for the time. */
KlStore *kl_store_new_like (const KlStore *outer);
void kl_store_copy_clock (KlStore *self, const KlStore *other);
void kl_store_free (KlStore *self);

/* Makes the inner store if there is none yet. */
KlStore *kl_store_get_inner (KlStore *self);

void kl_store_set_time (KlStore *self, double time);

/* For the clock's other outputs. */
void kl_store_set_clock (KlStore *self, guint output, gconstpointer value);

/* For one of those that is changed in place. */
void kl_store_note_clock (KlStore *self, guint output);

/* The clock is the first chunk, and has one lane. */
static inline gpointer
kl_store_get_clock (const KlStore *self, guint output)
{
  return self->memory + self->layouts[0].kernel->columns[output].offset;
}

/* Marks the readers of the lanes in which each output of a chunk has changed. */
static inline void
kl_store_spread (KlStore *self, guint id, const guint64 *changed)
{
  KlChunk *const *chunks = self->view->chunks;
  const KlLink *link = chunks[id]->links;

  for (guint n = chunks[id]->n_links; n > 0; n--, link++)
    if (changed[link->output] & link->sources && link->effect != KL_EFFECT_NONE) {
      guint64 *stale = &self->states[link->chunk].stale[link->effect],
              lanes = kl_link_reach (link, id, chunks, changed[link->output]);

      if (G_UNLIKELY (self->is_shared))
        __atomic_fetch_or (stale, lanes, __ATOMIC_RELAXED);
      else
        *stale |= lanes;
    }
}
