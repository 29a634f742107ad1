/* The plan says how to compute the ports that have been asked for so far.
 *
 * Compiling a port places the steps that it needs and that are not there yet. A change of
 * connection evicts the steps downstream of it, and the next read places them again. Edits to
 * constants and keys leave the plan alone: they only go in the log, which instances catch up with.
 *
 * A tap is a step that copies one port. It gives a place of its own to an input that is read, and
 * to any port that an instance overrides. A mixer is a step that mixes clips over one port. It comes
 * after what gives the port its own value, and before its tap. */
#pragma once

#include "eval/kl-chunk-private.h"
#include "model/kl-model-private.h"

enum { KL_CLOCK_TIME, KL_CLOCK_DISPLAY, KL_CLOCK_RATE, KL_CLOCK_MIX, KL_N_CLOCK_OUTPUTS };
enum { KL_TAP_IN, KL_TAP_OUT };

/* The nodes of a large graph are not in the cache. A loop over them asks for each in three stages, of which
 * each gives the address for the next. @port is the one that is @ahead turns on, or NULL. */
#define KL_LOOK_AHEAD(ahead, n_left, port) \
  _Pragma ("GCC unroll 3") for (guint (ahead) = (n_left) > 12 ? 12 : 0; (ahead) > 0; (ahead) -= 4) \
    kl_port_prefetch ((port), (ahead) / 4)

static inline void
kl_port_prefetch (const KlPort *self, guint n_stages_left)
{
  if (!self || n_stages_left == 3) {
    __builtin_prefetch (self);
  } else if (n_stages_left == 2) {
    __builtin_prefetch (&self->node->type);
    __builtin_prefetch (&self->node->extras);
  } else {
    kl_node_prefetch_ports (self->node);
  }
}

/* What is new in a lane. */
typedef enum {
  KL_NEW_CONSTANTS,
  KL_NEW_STEP, /* or it has none now */
  KL_NEW_KEYS,
} KlNews;

typedef struct {
  KlStep step;
  KlNews news;
} KlLogEntry;

typedef struct {
  KlModel *model;
  GPtrArray *chunks; /* by id, NULL for one that is free; the clock is first */
  GArray *free_ids;
  GArray *first_open;                    /* for each depth, a list of chunks that may have a free lane */
  GHashTable *plumbing[KL_ROLE_TAP + 1]; /* by role: the kernel for each value type */
  GHashTable *n_overrides;               /* for each tapped port */
  guint n_serials;
  gsize n_steps;
  guint n_host_chunks; /* whose kernels run only on the graph's thread */

  gsize memory_size;
  GHashTable *free_blocks; /* for each size, an array of offsets */

  GArray *log;
  guint64 log_start; /* how many entries have been dropped */
  guint64 log_seen;  /* how far any instance has read */
  guint64 revision;  /* grows when a step is evicted */

  guint64 clip_revision; /* grows when a clip changes */
  gboolean has_stale_clips;
  GHashTable *acted_on; /* for each port that has actions: how many, and a small number of its own */
  GArray *free_numbers;

  GArray *pending, *placed, *doomed; /* room for compiling and evicting */
  GPtrArray *unsized, *added;
} KlPlan;

/* Where a port's value is. */
typedef struct {
  KlStep step;
  guint32 offset;
} KlAddress;

/* It is counted, and keeps its model alive. */
KlPlan *kl_plan_new (KlModel *model);
KlPlan *kl_plan_ref (KlPlan *self);
void kl_plan_unref (KlPlan *self);

/* Compiling ports together gives fuller batches than compiling them one by one. */
void kl_plan_compile (KlPlan *self, KlPort *const *ports, guint n_ports);
KlAddress kl_plan_locate (const KlPlan *self, const KlPort *port);

/* Everything reads @port through its tap until each of the first has been undone by the second. */
void kl_plan_tap (KlPlan *self, KlPort *port);
void kl_plan_untap (KlPlan *self, KlPort *port);

/* A port is mixed until each of the first has been undone by the second. */
void kl_plan_add_action (KlPlan *self, KlPort *target);
void kl_plan_remove_action (KlPlan *self, KlPort *target);

/* That of the clips that aim at a mixed @target, or else one that it has to itself. */
guint kl_plan_find_family (KlPlan *self, const KlPort *target);

/* Brings the clips that have been edited up to date, for every instance that is not pinned. */
void kl_plan_refresh_clips (KlPlan *self);

/* The rest is for the plan's own files. */
void kl_plan_hear_edit (gpointer plan, const KlEdit *inverse);
const KlKernel *kl_plan_get_plumbing (KlPlan *self, KlRole role, const KlPort *port);
void kl_plan_evict_port (KlPlan *self, const KlPort *port);
void kl_plan_follow_clips (KlPlan *self, const KlEdit *inverse);
void kl_plan_renew_lineup (KlPlan *self, KlChunk *chunk);
void kl_plan_log (KlPlan *self, KlStep step, KlNews news);
KlChunk *kl_plan_write_chunk (KlPlan *self, guint id);

/* A chunk with a free lane. A new one will have at least @least_capacity lanes. Steps share one only if their
 * @kind is the same. */
guint kl_plan_find_open_chunk (KlPlan *self, const KlKernel *kernel, guint8 kind, guint depth,
                               guint least_capacity);
void kl_plan_size_new_chunks (KlPlan *self);

/* Called when a chunk has lost a step. */
void kl_plan_reopen_chunk (KlPlan *self, guint id);

static inline KlChunk *
kl_plan_get_chunk (const KlPlan *self, guint id)
{
  return self->chunks->pdata[id];
}

static inline guint64
kl_plan_get_log_end (const KlPlan *self)
{
  return self->log_start + self->log->len;
}

static inline guint64
kl_chunk_get_free_lanes (const KlChunk *self)
{
  return ~self->used & (self->capacity % KL_MAX_LANES ? KL_LANE_BIT (self->capacity) - 1 : G_MAXUINT64);
}
