/* Tests, and nodes that compute only the input that they choose. */
#include "kl-nodes-private.h"

#include "value/kl-value-private.h"
#include "value/kl-words-private.h"

#include <math.h>

typedef enum { LESS, LESS_OR_EQUAL, EQUAL, NOT_EQUAL, GREATER_OR_EQUAL, GREATER } Comparison;

const KlValueType kl_comparison_type = {
  KL_VALUE_TYPE_INIT,
  .name = "comparison",
  .size = sizeof (int),
  .is_unlisted = TRUE,
  .words = (const char *const[]){ "less", "less-or-equal", "equal", "not-equal", "greater-or-equal",
                                  "greater", NULL },
};

enum { A, B };
enum { COMPARE_TEST = B + 1, COMPARE_VALUE, COMPARE_TOLERANCE };
enum { SWITCH_CONDITION, SWITCH_IF_TRUE, SWITCH_IF_FALSE, SWITCH_VALUE };
enum { CHOOSE_CHOICE, CHOOSE_VALUE };

static void
set_bool (KlBatch *batch, gsize lane, guint port, gboolean truth)
{
  kl_batch_set_plain (batch, lane, port, &truth, sizeof truth);
}

/* Has the sign of a - b. */
static double
find_difference (const KlBatch *batch, gsize lane)
{
  double difference;

  if (batch->types[A] == &kl_string_type)
    return g_strcmp0 (kl_batch_get_string (batch, lane, A), kl_batch_get_string (batch, lane, B));
  if (batch->types[A] == &kl_int_type) {
    const gint64 *a = kl_batch_get (batch, lane, A), *b = kl_batch_get (batch, lane, B);

    return (*a > *b) - (*a < *b);
  }
  difference = kl_batch_get_float (batch, lane, A) - kl_batch_get_float (batch, lane, B);
  return fabs (difference) <= kl_batch_get_float (batch, lane, COMPARE_TOLERANCE) ? 0 : difference;
}

static void
compare (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const double difference = find_difference (batch, lane);
    const gboolean results[] = {
      [LESS] = (difference < 0),       [LESS_OR_EQUAL] = (difference <= 0),    [EQUAL] = (difference == 0),
      [NOT_EQUAL] = (difference != 0), [GREATER_OR_EQUAL] = (difference >= 0), [GREATER] = (difference > 0)
    };

    set_bool (batch, lane, COMPARE_VALUE, results[*(const int *) kl_batch_get (batch, lane, COMPARE_TEST)]);
  }
}

static void
compute_and (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    set_bool (batch, lane, B + 1, kl_batch_get_bool (batch, lane, A) && kl_batch_get_bool (batch, lane, B));
}

static void
compute_or (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    set_bool (batch, lane, B + 1, kl_batch_get_bool (batch, lane, A) || kl_batch_get_bool (batch, lane, B));
}

static void
compute_not (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    set_bool (batch, lane, A + 1, !kl_batch_get_bool (batch, lane, A));
}

static guint
find_branch (const KlBatch *batch, gsize lane)
{
  return kl_batch_get_bool (batch, lane, SWITCH_CONDITION) ? SWITCH_IF_TRUE : SWITCH_IF_FALSE;
}

static void
select_switch (KlBatch *batch, gsize lane)
{
  kl_batch_need (batch, lane, find_branch (batch, lane));
}

static void
compute_switch (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    kl_batch_set (batch, lane, SWITCH_VALUE, kl_batch_get (batch, lane, find_branch (batch, lane)));
}

static const KlAddedInput *
find_choice (const KlBatch *batch, gsize lane, guint *index)
{
  guint n_inputs;
  const KlAddedInput *inputs = kl_batch_get_added (batch, lane, &n_inputs);

  for (*index = 0; *index < n_inputs; ++*index)
    if (kl_word_equal (inputs[*index].name, kl_batch_get_string (batch, lane, CHOOSE_CHOICE)))
      return &inputs[*index];
  return NULL;
}

static void
select_choice (KlBatch *batch, gsize lane)
{
  guint index;

  if (find_choice (batch, lane, &index))
    kl_batch_need (batch, lane, KL_MAX_PORTS + index);
}

static void
compute_choice (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlAddedInput *input = find_choice (batch, lane, &(guint){ 0 });

    if (input) {
      kl_batch_set (batch, lane, CHOOSE_VALUE, kl_batch_read_added (batch, input));
    } else {
      g_autofree char *message = g_strdup_printf ("the choice '%s' names none of its inputs",
                                                  kl_batch_get_string (batch, lane, CHOOSE_CHOICE));

      kl_batch_fail (batch, lane, message);
    }
  }
}

#define COMPARE .name = "compare", .help = "Tests a against b.", .compute = compare
#define COMPARE_PORTS \
  { "a", "T", "the left side" }, { "b", "T", "the right side" }, \
    { "test", "comparison", "less, less-or-equal, equal, not-equal, greater-or-equal or greater" }, \
    RESULT ("bool", "whether the test holds")
#define TWO_TRUTHS \
  PORTS ({ "a", "bool", "the first operand" }, { "b", "bool", "the second operand" }, \
         RESULT ("bool", "the result"))

const KlNodeInfo kl_logic_nodes[] = {
  { KL_NODE_INFO_INIT, COMPARE, .types = "float",
    PORTS (COMPARE_PORTS,
           { "tolerance", "float", "the greatest difference that counts as none", .maximum = INFINITY }) },
  { KL_NODE_INFO_INIT, COMPARE, .types = "int string", PORTS (COMPARE_PORTS) },
  { KL_NODE_INFO_INIT, .name = "and", .help = "Whether both a and b are true.", .compute = compute_and,
    TWO_TRUTHS },
  { KL_NODE_INFO_INIT, .name = "or", .help = "Whether a or b is true.", .compute = compute_or, TWO_TRUTHS },
  { KL_NODE_INFO_INIT, .name = "not", .help = "Whether a is false.", .compute = compute_not,
    PORTS ({ "a", "bool", "the operand" }, RESULT ("bool", "the result")) },
  { KL_NODE_INFO_INIT, .name = "switch", .help = "Gives one of two inputs. The other is not computed.",
    .types = KL_EVERY_TYPE, KERNELS ({ compute_switch, .select = select_switch }),
    PORTS ({ "condition", "bool", "which to give" },
           { "if-true", "T", "the value while it is true", KL_PORT_LAZY },
           { "if-false", "T", "the value while it is false", KL_PORT_LAZY },
           RESULT ("T", "the chosen value")) },
  { KL_NODE_INFO_INIT, .name = "choose",
    .help = "Gives one of any number of named inputs. The others are not computed.", .types = KL_EVERY_TYPE,
    KERNELS ({ compute_choice, .select = select_choice }),
    PORTS ({ "choice", "string", "the name of the input to give" }, RESULT ("T", "the chosen value")),
    .added_ports =
      &(const KlPortInfo){ "NAME", "T", "any other field is an input to choose from", KL_PORT_LAZY } },
  { 0 },
};
