/* What a renderer takes from a character: matrices in one buffer, and morph weights. */
#include "kl-nodes-private.h"

#include "value/kl-matrix-private.h"

enum { INVERSE_BINDS, WORLDS, SKINNING };
enum { WEIGHTS, NAMES, NAME, WEIGHT, NEW_WEIGHTS };

typedef float Column __attribute__ ((vector_size (16), aligned (4)));
typedef gint32 ColumnBits __attribute__ ((vector_size (16), aligned (4)));

/* An output's buffer is written in place unless something else holds it. */
static float *
get_buffer (KlBatch *batch, gsize lane, guint port, guint length)
{
  KlFloats **output = kl_batch_get_output (batch, lane, port);

  if (!*output || (*output)->length != length || !g_atomic_ref_count_compare (&(*output)->ref_count, 1)) {
    kl_data_clear (&kl_floats_type, output);
    *output = kl_floats_new (length);
    batch->changed[port] |= KL_LANE_BIT (lane);
  }
  return (*output)->numbers;
}

static void
note_changes (KlBatch *batch, gsize lane, guint port, ColumnBits changes)
{
  batch->changed[port] |= (guint64) ((changes[0] | changes[1] | changes[2] | changes[3]) != 0) << lane;
}

static inline ColumnBits
store (Column *place, Column column)
{
  const ColumnBits changes = (ColumnBits) *place ^ (ColumnBits) column;

  *place = column;
  return changes;
}

static void
gather_worlds (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    guint n;
    const KlAddedInput *joints = kl_batch_get_added (batch, lane, &n);
    Column *buffer = (Column *) get_buffer (batch, lane, WORLDS, 16 * n);
    const guint8 *memory = batch->memory;
    ColumnBits changes = { 0 };

    for (gsize i = 0; i < n; i++) {
      const Column *world = (const Column *) (memory + joints[i].offset);

      for (gsize k = 0; k < 4; k++)
        changes |= store (buffer++, world[k]);
    }
    note_changes (batch, lane, WORLDS, changes);
  }
}

static void
gather_skinning (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    guint n;
    const KlAddedInput *joints = kl_batch_get_added (batch, lane, &n);
    const KlFloats *binds = *(const KlFloats *const *) kl_batch_get (batch, lane, INVERSE_BINDS);
    const gboolean has_binds = binds && binds->length > 0;
    ColumnBits changes = { 0 };
    Column *buffer;

    if (has_binds && binds->length != 16 * n) {
      kl_batch_fail (batch, lane, "inverse-binds must have 16 numbers for each joint, or none");
      continue;
    }
    buffer = (Column *) get_buffer (batch, lane, SKINNING, 16 * n);
    for (gsize i = 0; i < n; i++) {
      const Column *world = kl_batch_read_added (batch, &joints[i]);
      const Column x = world[0], y = world[1], z = world[2], w = world[3];
      const float *bind = has_binds ? binds->numbers + 16 * i : KL_IDENTITY;

      for (gsize k = 0; k < 16; k += 4)
        changes |= store (buffer++, (x * bind[k] + y * bind[k + 1]) + (z * bind[k + 2] + w * bind[k + 3]));
    }
    note_changes (batch, lane, SKINNING, changes);
  }
}

static int
find_target (KlBatch *batch, gsize lane)
{
  const int index =
    kl_names_find (kl_batch_get (batch, lane, NAMES), kl_batch_get_string (batch, lane, NAME));
  g_autofree char *message =
    index < 0 ? g_strdup_printf ("there is no morph target '%s'", kl_batch_get_string (batch, lane, NAME))
              : NULL;

  if (message)
    kl_batch_fail (batch, lane, message);
  return index;
}

static void
get_weight (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlFloats *weights = *(const KlFloats *const *) kl_batch_get (batch, lane, WEIGHTS);
    const guint index = (guint) find_target (batch, lane);

    kl_batch_set_float (batch, lane, WEIGHT,
                        weights && index < weights->length ? weights->numbers[index] : 0);
  }
}

static void
set_weight (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    gconstpointer weights = kl_batch_get (batch, lane, WEIGHTS);
    const guint index = (guint) MAX (find_target (batch, lane), 0),
                n = MAX (kl_data_count (&kl_floats_type, weights), index + 1);
    g_auto (KlValue) result = { &kl_floats_type };
    KL_NUMBERS (numbers, n);

    kl_data_to_point (&kl_floats_type, weights, &kl_floats_type.space, n, numbers);
    numbers[index] = kl_batch_get_float (batch, lane, WEIGHT);
    kl_data_from_numbers (&kl_floats_type, numbers, n, result.data);
    kl_batch_set (batch, lane, NEW_WEIGHTS, result.data);
  }
}

#define NAMED_WEIGHT \
  { "weights", "floats", "the weights of a morph" }, { "names", "names", "the names of its targets" }, \
  { \
    "name", "string", "one of those" \
  }

const KlNodeInfo kl_skeleton_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "skeleton",
    .help = "Gathers joints' matrices into buffers that a renderer can upload.",
    PORTS ({ "inverse-binds", "floats", "for each joint, the inverse of its world when the skin was bound" },
           { "worlds", "floats", "each joint's world, as 16 numbers", KL_PORT_OUTPUT },
           { "skinning", "floats", "each joint's world times its inverse bind", KL_PORT_OUTPUT }),
    KERNELS ({ gather_worlds, KL_PORT_BIT (WORLDS) }, { gather_skinning, KL_PORT_BIT (SKINNING) }),
    .added_ports = &(const KlPortInfo){ "NAME", "matrix", "any other field is the next joint's world" } },
  { KL_NODE_INFO_INIT, .name = "get-morph-weight", .help = "One morph weight, by its name.",
    .compute = get_weight, PORTS (NAMED_WEIGHT, RESULT ("float", "its weight")) },
  { KL_NODE_INFO_INIT, .name = "set-morph-weight",
    .help = "Morph weights with one of them replaced, by its name.", .compute = set_weight,
    PORTS (NAMED_WEIGHT, { "weight", "float", "its new weight" }, RESULT ("floats", "all the weights")) },
  { 0 },
};
