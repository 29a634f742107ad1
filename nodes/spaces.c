/* Parents and coordinate systems. */
#include "kernels/kl-track-lane-private.h"
#include "kl-nodes-private.h"
#include "value/kl-matrix-private.h"

#include <math.h>

enum { SPACE_LOCAL, SPACE_SPACE, SPACE_TARGET, SPACE_VALUE };
enum { BLEND_WEIGHTS, BLEND_VALUE };
enum { SWITCH_INITIAL, SWITCH_TIME, SWITCH_RATE, SWITCH_OFFSET, SWITCH_CHOICE, SWITCH_VALUE };

/* The choice of a parent that is a constant, and so is part of the offset. */
#define NO_INPUT (-1)

static void
change_space (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    KlValue value;

    kl_value_init (&value, batch->types[SPACE_LOCAL], kl_batch_get (batch, lane, SPACE_LOCAL));
    kl_data_change_space (value.type, kl_batch_get (batch, lane, SPACE_SPACE),
                          kl_batch_get (batch, lane, SPACE_TARGET), value.data);
    kl_batch_set (batch, lane, SPACE_VALUE, value.data);
  }
}

static double
get_weight (const KlBatch *batch, gsize lane, guint index)
{
  const KlFloats *weights = *(const KlFloats *const *) kl_batch_get (batch, lane, BLEND_WEIGHTS);

  return weights && index < weights->length ? fmax (weights->numbers[index], 0) : 0;
}

static void
select_blend (KlBatch *batch, gsize lane)
{
  gboolean has_weight = FALSE;
  guint n;

  kl_batch_get_added (batch, lane, &n);
  for (guint i = n; i-- > 0;)
    if (get_weight (batch, lane, i) > 0 || (i == 0 && !has_weight)) {
      kl_batch_need (batch, lane, KL_MAX_PORTS + i);
      has_weight = TRUE;
    }
}

static void
blend (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    guint n;
    const KlAddedInput *inputs = kl_batch_get_added (batch, lane, &n);
    g_auto (KlValue) mean = { 0 };
    KL_ROOM (KlWeighted, parts, n);

    for (guint i = 0; i < n; i++)
      parts[i] = (KlWeighted){ kl_batch_read_added (batch, &inputs[i]), get_weight (batch, lane, i) };
    kl_value_init (&mean, batch->types[BLEND_VALUE], NULL);
    kl_data_blend (mean.type, parts, n, mean.data);
    kl_batch_set (batch, lane, BLEND_VALUE, mean.data);
  }
}

/* The input that gives the parent after @n_switches of them. */
static int
find_choice (const KlArrangement *switches, guint n_switches)
{
  const guint link = n_switches > 0 ? switches->links[switches->rows[n_switches - 1]] & ~KL_DERIVED : 0;

  return n_switches == 0 ? SWITCH_INITIAL : link ? (int) (KL_MAX_PORTS + link - 1) : NO_INPUT;
}

static const float *
sample_parent (KlBatch *batch, gsize lane, guint n_switches, double time)
{
  const KlArrangement *switches = kl_batch_get_scratch (batch, lane);
  const int choice = find_choice (switches, n_switches);

  return choice != NO_INPUT ? kl_batch_sample (batch, lane, (guint) choice, time)
                            : (const float *) kl_rows_get (&((const KlKeys *) batch->keys[lane])->rows,
                                                           switches->rows[n_switches - 1]);
}

/* Each switch makes up for the difference between the two parents at its moment. */
static gboolean
add_up_offset (KlBatch *batch, gsize lane, guint n_switches, float offset[16])
{
  const KlArrangement *switches = kl_batch_get_scratch (batch, lane);
  const float *parent = NULL;

  memcpy (offset, KL_IDENTITY, sizeof (float[16]));
  for (guint i = 0; i < n_switches; i++) {
    if (!(parent = sample_parent (batch, lane, i, switches->times[i])))
      return FALSE;
    kl_matrix_multiply (parent, offset, offset);
    if (!(parent = sample_parent (batch, lane, i + 1, switches->times[i])))
      return FALSE;
    kl_matrix_divide (parent, offset, offset);
  }
  if (parent && find_choice (switches, n_switches) == NO_INPUT)
    kl_matrix_multiply (parent, offset, offset);
  return TRUE;
}

static void
find_offset (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    KlArrangement *switches = kl_batch_get_scratch (batch, lane);
    float offset[16];
    guint n;

    if (batch->fresh & KL_LANE_BIT (lane))
      kl_arrange_lane (switches, batch, lane, kl_batch_get (batch, lane, SWITCH_RATE));
    n = kl_count_reached (switches->times, switches->n, kl_batch_get_float (batch, lane, SWITCH_TIME));
    if (!add_up_offset (batch, lane, n, offset))
      continue;
    kl_batch_set_singles (batch, lane, SWITCH_OFFSET, offset, 16);
    kl_batch_set (batch, lane, SWITCH_CHOICE, &(gint64){ find_choice (switches, n) });
    kl_batch_hold (batch, lane, n > 0 ? switches->times[n - 1] : -INFINITY,
                   n < switches->n ? switches->times[n] : INFINITY);
  }
}

static gint64
get_choice (const KlBatch *batch, gsize lane)
{
  return *(const gint64 *) kl_batch_get (batch, lane, SWITCH_CHOICE);
}

static void
select_parent (KlBatch *batch, gsize lane)
{
  if (get_choice (batch, lane) != NO_INPUT)
    kl_batch_need (batch, lane, (guint) get_choice (batch, lane));
}

static void
follow_parent (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const gint64 choice = get_choice (batch, lane);
    const float *parent = choice == NO_INPUT ? KL_IDENTITY : kl_batch_get (batch, lane, SWITCH_INITIAL);
    float product[16];

    if (choice >= KL_MAX_PORTS)
      parent =
        kl_batch_read_added (batch, kl_batch_get_added (batch, lane, &(guint){ 0 }) + choice - KL_MAX_PORTS);
    kl_matrix_multiply (parent, kl_batch_get (batch, lane, SWITCH_OFFSET), product);
    kl_batch_set_singles (batch, lane, SWITCH_VALUE, product, 16);
  }
}

static void
clear_switches (gpointer scratch)
{
  kl_arrangement_clear (scratch);
}

const KlNodeInfo kl_space_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "switch-parent",
    .help = "Hands a child from parent to parent, with no jump. Each key is a new parent's world.",
    .types = "matrix", .has_keys = TRUE,
    PORTS ({ "initial", "T", "the parent's world before the first key", KL_PORT_LAZY },
           { "time", "float", .flags = KL_PORT_HIDDEN | KL_PORT_FOLLOWS_TIME | KL_PORT_DRIVES },
           { "rate", "rate", .flags = KL_PORT_HIDDEN | KL_PORT_FOLLOWS_RATE },
           { "offset", "T", "what makes up for the switches so far", KL_PORT_OUTPUT | KL_PORT_HIDDEN },
           { "choice", "int", .flags = KL_PORT_OUTPUT | KL_PORT_HIDDEN },
           RESULT ("T", "for the child's parent")),
    KERNELS ({ find_offset, KL_PORT_BIT (SWITCH_OFFSET) | KL_PORT_BIT (SWITCH_CHOICE),
               .flags = KL_KERNEL_SAMPLES_LAZY, .scratch_size = sizeof (KlArrangement),
               .clear_scratch = clear_switches },
             { follow_parent, KL_PORT_BIT (SWITCH_VALUE),
               KL_PORT_BIT (SWITCH_INITIAL) | KL_PORT_BIT (SWITCH_OFFSET) | KL_PORT_BIT (SWITCH_CHOICE),
               .select = select_parent }) },
  { KL_NODE_INFO_INIT, .name = "blend",
    .help = "The weighted mean of any number of inputs. Those with no weight are not computed.",
    .types = KL_NUMERIC_TYPES, KERNELS ({ blend, .select = select_blend }),
    PORTS ({ "weights", "floats", "one for each input, in their order" },
           RESULT ("T", "the mean, or the first input if none has weight")),
    .added_ports = &(const KlPortInfo){ "NAME", "T", "any other field is an input to blend", KL_PORT_LAZY } },
  { KL_NODE_INFO_INIT, .name = "change-space",
    .help = "Takes a position, a rotation or both from one object's coordinates to another's.",
    .types = "vec3 quat transform matrix", .compute = change_space,
    PORTS ({ "local", "T", "the value in the first space" },
           { "space", "matrix", "the world of the first object" },
           { "target", "matrix", "the world of the second" },
           RESULT ("T", "the value in the second space")) },
  { 0 },
};
