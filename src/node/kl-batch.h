/* What a kernel is handed: up to 64 nodes of its type, one in each lane. */
#pragma once

#include "curve/kl-key.h"
#include "value/kl-value-type.h"

G_BEGIN_DECLS

#define KL_MAX_LANES 64
#define KL_MAX_PORTS 32

/* A kernel's group scratch covers this many lanes. */
#define KL_GROUP_LANES 8U

#define KL_LANE_BIT(lane) (G_GUINT64_CONSTANT (1) << (lane))

/* Runs the next statement with @lane set to each bit of @lanes, from the lowest. */
#define KL_FOR_EACH_LANE(lane, lanes) \
  for (guint64 lane##_left = (lanes), (lane) = 0; \
       lane##_left && ((lane) = (guint) __builtin_ctzll (lane##_left), TRUE); \
       lane##_left &= lane##_left - 1)

/* An input that one node was given at run time. */
typedef struct {
  const char *name;
  guint32 offset;
  guint key; /* If not 0, this feeds @field of the key with that id. */
  KlKeyField field;
} KlAddedInput;

typedef struct KlBatch KlBatch;

/* The scheduler's side of the calls below. */
typedef struct {
  const KlAddedInput *(*get_added) (const KlBatch *batch, gsize lane, guint *n_added);
  void (*need) (KlBatch *batch, gsize lane, guint port);
  gconstpointer (*sample) (KlBatch *batch, gsize lane, guint port, double time);
  void (*fail) (KlBatch *batch, gsize lane, const char *message);
} KlBatchHost;

/* Ports are numbered as in the node's description. */
struct KlBatch {
  guint64 lanes;   /* the lanes to compute */
  guint64 fresh;   /* those in which more has changed than the KL_PORT_DRIVES input */
  guint64 holding; /* set by kl_batch_hold() */

  /* The value of a port is at memory + offsets[port * capacity + lane]. An output's lanes follow
   * one another there. */
  guint8 *memory;
  const guint32 *offsets;
  gsize capacity;
  const KlValueType *const *types;

  guint8 *scratch;
  gsize scratch_size;
  gpointer groups;
  double (*holds)[2];
  const gconstpointer *keys;
  const guint64 *generations; /* with a KL_PORT_CHAINED input: masks of lanes, each fed by the one before */
  gpointer user_data;
  const KlBatchHost *host;
  gboolean has_readers; /* If not, nothing looks at @changed. */

  /* For each output, the lanes in which it has changed. The setters below keep this. */
  guint64 changed[KL_MAX_PORTS];
};

/* Initialises a KlBatch that serves only to get ports. The compiler can keep such a local copy in
 * registers, where it must read the batch itself again after each store. */
#define KL_PORTS_OF(batch) \
  { \
    .memory = (batch)->memory, .offsets = (batch)->offsets, .capacity = (batch)->capacity \
  }

static inline gconstpointer
kl_batch_get (const KlBatch *self, gsize lane, guint port)
{
  return self->memory + self->offsets[port * self->capacity + lane];
}

static inline double
kl_batch_get_float (const KlBatch *self, gsize lane, guint port)
{
  return *(const double *) kl_batch_get (self, lane, port);
}

static inline gboolean
kl_batch_get_bool (const KlBatch *self, gsize lane, guint port)
{
  return *(const gboolean *) kl_batch_get (self, lane, port);
}

/* For a port whose type is stored as C floats. */
static inline const float *
kl_batch_get_singles (const KlBatch *self, gsize lane, guint port)
{
  return (const float *) kl_batch_get (self, lane, port);
}

static inline const char *
kl_batch_get_string (const KlBatch *self, gsize lane, guint port)
{
  const char *text = *(const char *const *) kl_batch_get (self, lane, port);

  return text ? text : "";
}

/* For a kernel that writes an output in place, and so must set @changed itself. */
static inline gpointer
kl_batch_get_output (const KlBatch *self, gsize lane, guint port)
{
  return self->memory + self->offsets[port * self->capacity + lane];
}

/* The same for all its lanes, each @size bytes after the one before. */
static inline gpointer
kl_batch_get_column (const KlBatch *self, guint port, gsize size)
{
  const gsize lane = (gsize) __builtin_ctzll (self->lanes);

  return (guint8 *) kl_batch_get_output (self, lane, port) - lane * size;
}

/* Sets an output whose type holds no pointer. */
static inline void
kl_batch_set_plain (KlBatch *self, gsize lane, guint port, gconstpointer value, gsize size)
{
  gpointer output = kl_batch_get_output (self, lane, port);

  self->changed[port] |= (guint64) (memcmp (output, value, size) != 0) << lane;
  memcpy (output, value, size);
}

static inline void
kl_batch_set_float (KlBatch *self, gsize lane, guint port, double value)
{
  kl_batch_set_plain (self, lane, port, &value, sizeof value);
}

/* Sets an output whose type is stored as @n C floats. */
static inline void
kl_batch_set_singles (KlBatch *self, gsize lane, guint port, const float *singles, guint n)
{
  guint8 *output = (guint8 *) kl_batch_get_output (self, lane, port);
  guint32 changes = 0;

  for (gsize i = 0; i < n; i++) {
    guint32 old, bits;

    memcpy (&old, output + i * sizeof old, sizeof old);
    memcpy (&bits, singles + i, sizeof bits);
    memcpy (output + i * sizeof bits, &bits, sizeof bits);
    changes |= old ^ bits;
  }
  self->changed[port] |= (guint64) (changes != 0) << lane;
}

/* The same from doubles. */
static inline void
kl_batch_set_numbers (KlBatch *self, gsize lane, guint port, const double *numbers)
{
  const guint n = self->types[port]->n_numbers;
  float singles[KL_MAX_VALUE_SIZE / sizeof (float)];

  for (guint i = 0; i < n; i++)
    singles[i] = (float) numbers[i];
  kl_batch_set_singles (self, lane, port, singles, n);
}

/* Sets an output of any type. */
static inline void
kl_batch_set (KlBatch *self, gsize lane, guint port, gconstpointer value)
{
  self->changed[port] |=
    (guint64) kl_data_store (self->types[port], kl_batch_get_output (self, lane, port), value) << lane;
}

/* This node's scratch in this instance, which starts as zeros. */
static inline gpointer
kl_batch_get_scratch (const KlBatch *self, gsize lane)
{
  return self->scratch + lane * self->scratch_size;
}

/* The memory that `cold_group_size` asks for. */
static inline gpointer
kl_batch_get_cold_groups (const KlBatch *self)
{
  return kl_batch_get_scratch (self, self->capacity);
}

/* Promises the same outputs while the KL_PORT_DRIVES input is at least @from and below @until. */
static inline void
kl_batch_hold (KlBatch *self, gsize lane, double from, double until)
{
  self->holds[lane][0] = from;
  self->holds[lane][1] = until;
  self->holding |= KL_LANE_BIT (lane);
}

/* The inputs that this node was given at run time, in order. */
static inline const KlAddedInput *
kl_batch_get_added (const KlBatch *self, gsize lane, guint *n_added)
{
  return self->host->get_added (self, lane, n_added);
}

static inline gconstpointer
kl_batch_read_added (const KlBatch *self, const KlAddedInput *input)
{
  return self->memory + input->offset;
}

/* In a `select`, asks for a KL_PORT_LAZY input. Added input i is port KL_MAX_PORTS + i. */
static inline void
kl_batch_need (KlBatch *self, gsize lane, guint port)
{
  self->host->need (self, lane, port);
}

/* The value of a KL_PORT_SAMPLED input at another time, valid until the next such call. If that
 * fails, the lane has failed too and this gives NULL. Ports are numbered as for kl_batch_need(). */
static inline gconstpointer
kl_batch_sample (KlBatch *self, gsize lane, guint port, double time)
{
  return self->host->sample (self, lane, port, time);
}

/* In a `compute`, makes whatever needs this node fail with its name and @message. */
static inline void
kl_batch_fail (KlBatch *self, gsize lane, const char *message)
{
  self->host->fail (self, lane, message);
}

G_END_DECLS
