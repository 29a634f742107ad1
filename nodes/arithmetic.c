/* Arithmetic, number by number. Where the mathematics has no answer the result is 0, so that one
 * bad frame does not fill a rig with NaN. */
#include "kl-nodes-private.h"

#include "value/kl-value-private.h"
#include "value/kl-wide-private.h"

#include <tgmath.h>

#define MOST_OPERANDS 5
#define ANY_NUMBERS "float int vec2 vec3 vec4 color floats"
#define REAL_NUMBERS "float vec2 vec3 vec4 color floats"

typedef double (*Operation) (const double *x);

/* A long double holds every int exactly. */
typedef long double (*WholeOperation) (const long double *x);

/* The output's list is reused if nothing else holds it, so that playing allocates nothing. */
static void
set_floats (KlBatch *batch, gsize lane, guint port, const double *numbers, guint n)
{
  KlFloats **output = kl_batch_get_output (batch, lane, port);
  gboolean is_same = (*output ? (*output)->length : 0) == n;

  for (guint i = 0; is_same && i < n; i++)
    is_same = memcmp ((const guint8 *) &(*output)->numbers[i],
                      (const guint8 *) &(float){ (float) numbers[i] }, sizeof (float)) == 0;
  if (!is_same)
    kl_data_from_numbers (&kl_floats_type, numbers, n, output);
  batch->changed[port] |= (guint64) !is_same << lane;
}

/* A result that does not fit stops at the nearest int. */
static void
compute_ints (KlBatch *batch, guint n_operands, WholeOperation operation)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    long double x[MOST_OPERANDS], result;

    for (guint i = 0; i < n_operands; i++)
      x[i] = (long double) *(const gint64 *) kl_batch_get (batch, lane, i);
    result = operation (x);
    kl_batch_set_plain (
      batch, lane, n_operands,
      &(gint64){ (gint64) CLAMP (result, (long double) G_MININT64, (long double) G_MAXINT64) },
      sizeof (gint64));
  }
}

/* A `floats` of one number stands for that number everywhere. A shorter one is padded with zeros. */
static void
compute_floats (KlBatch *batch, gsize lane, guint n_operands, Operation operation)
{
  const KlValueType *type = batch->types[0];
  guint n = 0;

  for (guint i = 0; i < n_operands; i++)
    n = MAX (n, kl_data_count (type, kl_batch_get (batch, lane, i)));
  KL_NUMBERS (numbers, (gsize) n * n_operands);

  for (guint i = 0; i < n_operands; i++)
    kl_data_to_point (type, kl_batch_get (batch, lane, i), &type->space, n, numbers + (gsize) i * n);
  for (guint k = n; k-- > 0;) {
    double x[MOST_OPERANDS];

    for (guint i = 0; i < n_operands; i++)
      x[i] = numbers[i * n + (kl_data_count (type, kl_batch_get (batch, lane, i)) == 1 ? 0 : k)];
    numbers[k] = operation (x);
  }
  set_floats (batch, lane, n_operands, numbers, n);
}

/* The operands are the first ports, and the result is the next. */
KL_INLINE void
compute (KlBatch *batch, guint n_operands, Operation operation, WholeOperation whole_operation)
{
  const KlValueType *type = batch->types[0];
  double x[MOST_OPERANDS];

  if (type == &kl_float_type) {
    KlBatch ports = KL_PORTS_OF (batch);

    KL_FOR_EACH_LANE (lane, batch->lanes) {
      for (guint i = 0; i < n_operands; i++)
        x[i] = kl_batch_get_float (&ports, lane, i);
      kl_batch_set_float (&ports, lane, n_operands, operation (x));
    }
    batch->changed[n_operands] = ports.changed[n_operands];
  } else if (type == &kl_int_type) {
    compute_ints (batch, n_operands, whole_operation);
  } else if (!type->to_numbers) {
    KL_FOR_EACH_LANE (lane, batch->lanes) {
      float result[4];

      for (guint k = 0; k < type->n_numbers; k++) {
        for (guint i = 0; i < n_operands; i++)
          x[i] = kl_batch_get_singles (batch, lane, i)[k];
        result[k] = (float) operation (x);
      }
      kl_batch_set_singles (batch, lane, n_operands, result, type->n_numbers);
    }
  } else {
    KL_FOR_EACH_LANE (lane, batch->lanes)
      compute_floats (batch, lane, n_operands, operation);
  }
}

#define OPERATION(name, n_operands, formula) \
  static inline double name##_reals (const double *x) { return (formula); } \
  static long double name##_wholes (const long double *x) { return (formula); } \
  static void name (KlBatch *batch) { compute (batch, (n_operands), name##_reals, name##_wholes); }

/* The inner remainder is exact, and the outer one keeps a tiny negative from becoming @b itself. */
#define MODULO(a, b) (((a) < 0) == ((b) < 0) ? fmod (a, b) : fmod (fmod (a, b) + (b), b))

OPERATION (add, 2, x[0] + x[1])
OPERATION (subtract, 2, x[0] - x[1])
OPERATION (multiply, 2, x[0] * x[1])
OPERATION (divide, 2, x[1] == 0 ? 0 : x[0] / x[1])
OPERATION (modulo, 2, x[1] == 0 ? 0 : MODULO (x[0], x[1]))
OPERATION (power, 2, isfinite (pow (x[0], x[1])) ? pow (x[0], x[1]) : 0)
OPERATION (minimum, 2, MIN (x[0], x[1]))
OPERATION (maximum, 2, MAX (x[0], x[1]))
OPERATION (negate, 1, 0 - x[0])
OPERATION (absolute, 1, fabs (x[0]))
OPERATION (round_down, 1, floor (x[0]))
OPERATION (square_root, 1, x[0] < 0 ? 0 : sqrt (x[0]))
OPERATION (multiply_add, 3, x[0] * x[1] + x[2])
OPERATION (clamp, 3, CLAMP (x[0], x[1], x[2]))
OPERATION (remap, 5, x[3] + (x[2] == x[1] ? 0 : (x[0] - x[1]) / (x[2] - x[1]) * (x[4] - x[3])))

enum { MIX_A, MIX_B, MIX_AMOUNT, MIX_VALUE };

static void
mix_floats (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    gconstpointer a = kl_batch_get (batch, lane, MIX_A), b = kl_batch_get (batch, lane, MIX_B);
    const guint n = MAX (kl_data_count (&kl_floats_type, a), kl_data_count (&kl_floats_type, b));
    KL_NUMBERS (numbers, 2 * (gsize) n);

    kl_data_to_point (&kl_floats_type, a, &kl_floats_type.space, n, numbers);
    kl_data_to_point (&kl_floats_type, b, &kl_floats_type.space, n, numbers + n);
    for (guint i = 0; i < n; i++)
      numbers[i] += (numbers[n + i] - numbers[i]) * kl_batch_get_float (batch, lane, MIX_AMOUNT);
    set_floats (batch, lane, MIX_VALUE, numbers, n);
  }
}

static void
mix (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    g_auto (KlValue) result = { batch->types[MIX_VALUE] };

    kl_data_mix (result.type, kl_batch_get (batch, lane, MIX_A), kl_batch_get (batch, lane, MIX_B),
                 kl_batch_get_float (batch, lane, MIX_AMOUNT), result.data);
    kl_batch_set (batch, lane, MIX_VALUE, result.data);
  }
}

#define OPERAND(name, help, number) \
  { \
    name, "T", help, .initial = #number \
  }
#define NODE(node, members, kernel, about, ...) \
  { \
    KL_NODE_INFO_INIT, .name = (node), .help = (about), .types = (members), .compute = (kernel), \
                       PORTS (__VA_ARGS__, RESULT ("T", "the result")) \
  }
#define UNARY(node, members, kernel, about) \
  NODE (node, members, kernel, about, OPERAND ("a", "the operand", 0))
#define BINARY(node, members, kernel, about, neutral) \
  NODE (node, members, kernel, about, OPERAND ("a", "the first operand", neutral), \
        OPERAND ("b", "the second operand", neutral))

#define MIX(members, kernel) \
  NODE ("mix", members, kernel, \
        "Goes part of the way from a to b. Rotations slerp, and matrices mix by their parts.", \
        { "a", "T", "the value at 0" }, { "b", "T", "the value at 1" }, \
        { "amount", "float", "how far to go; not clamped", .initial = "0.5" })

const KlNodeInfo kl_arithmetic_nodes[] = {
  BINARY ("add", ANY_NUMBERS, add, "a + b.", 0),
  BINARY ("subtract", ANY_NUMBERS, subtract, "a - b.", 0),
  BINARY ("multiply", ANY_NUMBERS, multiply, "a · b, number by number.", 1),
  BINARY ("divide", REAL_NUMBERS, divide, "a / b, or 0 where b is 0.", 1),
  BINARY ("modulo", ANY_NUMBERS, modulo, "What is left of a after whole steps of b, with the sign of b.", 1),
  BINARY ("power", REAL_NUMBERS, power, "a to the power b, or 0 where that is not finite.", 1),
  BINARY ("minimum", ANY_NUMBERS, minimum, "The lesser of a and b.", 0),
  BINARY ("maximum", ANY_NUMBERS, maximum, "The greater of a and b.", 0),
  UNARY ("negate", ANY_NUMBERS, negate, "-a."),
  UNARY ("absolute", ANY_NUMBERS, absolute, "a without its sign."),
  UNARY ("floor", REAL_NUMBERS, round_down, "The greatest whole number that is not above a."),
  UNARY ("square-root", REAL_NUMBERS, square_root, "The square root of a, or 0 where a is negative."),
  NODE ("multiply-add", ANY_NUMBERS, multiply_add, "a · b + c.", OPERAND ("a", "the first factor", 0),
        OPERAND ("b", "the second factor", 1), OPERAND ("c", "what is added", 0)),
  NODE ("clamp", ANY_NUMBERS, clamp, "Keeps a within bounds.", OPERAND ("a", "the operand", 0),
        OPERAND ("minimum", "the lower bound", 0), OPERAND ("maximum", "the upper bound", 1)),
  NODE ("remap", REAL_NUMBERS, remap, "Carries a from one range to another, and on beyond their ends.",
        OPERAND ("a", "the operand", 0), OPERAND ("from-start", "the a that gives to-start", 0),
        OPERAND ("from-end", "the a that gives to-end", 1),
        OPERAND ("to-start", "the start of the new range", 0),
        OPERAND ("to-end", "the end of the new range", 1)),
  MIX (KL_NUMERIC_TYPES, mix),
  MIX ("floats", mix_floats),
  { 0 },
};
