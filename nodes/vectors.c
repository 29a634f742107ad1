/* Splitting, joining and measuring vectors. */
#include "kl-nodes-private.h"

#include "value/kl-vector-private.h"

#define VECTORS "vec2 vec3 vec4"

/* In a split and a join, the whole is the first port and its numbers follow. */
static void
split (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    for (guint i = 0; i < batch->types[0]->n_numbers; i++)
      kl_batch_set_float (batch, lane, i + 1, kl_batch_get_singles (batch, lane, 0)[i]);
}

static void
join (KlBatch *batch)
{
  const guint n = batch->types[0]->n_numbers;

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    float whole[4];

    for (guint i = 0; i < n; i++)
      whole[i] = (float) kl_batch_get_float (batch, lane, i + 1);
    kl_batch_set_singles (batch, lane, 0, whole, n);
  }
}

enum { A, B, VALUE, UNARY_VALUE = B };

static guint
read_vector (const KlBatch *batch, gsize lane, guint port, double vector[4])
{
  kl_widen (kl_batch_get_singles (batch, lane, port), batch->types[port]->n_numbers, vector);
  return batch->types[port]->n_numbers;
}

static void
compute_length (KlBatch *batch)
{
  double a[4] = { 0 };

  KL_FOR_EACH_LANE (lane, batch->lanes)
    kl_batch_set_float (batch, lane, UNARY_VALUE, kl_length (a, read_vector (batch, lane, A, a)));
}

static void
compute_normalize (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double a[4] = { 0 }, length = kl_length (a, read_vector (batch, lane, A, a));

    kl_scale (a, length > 0 ? 1 / length : 0, 4, a);
    kl_batch_set_numbers (batch, lane, UNARY_VALUE, a);
  }
}

static void
compute_scale (KlBatch *batch)
{
  double a[4] = { 0 };

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    kl_scale (a, kl_batch_get_float (batch, lane, B), read_vector (batch, lane, A, a), a);
    kl_batch_set_numbers (batch, lane, VALUE, a);
  }
}

static void
compute_dot (KlBatch *batch)
{
  double a[4] = { 0 }, b[4] = { 0 };

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    read_vector (batch, lane, A, a);
    kl_batch_set_float (batch, lane, VALUE, kl_dot (a, b, read_vector (batch, lane, B, b)));
  }
}

static void
compute_cross (KlBatch *batch)
{
  double a[4] = { 0 }, b[4] = { 0 }, product[3];

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    read_vector (batch, lane, A, a);
    read_vector (batch, lane, B, b);
    kl_cross (a, b, product);
    kl_batch_set_singles (batch, lane, VALUE,
                          (const float[]){ (float) product[0], (float) product[1], (float) product[2] }, 3);
  }
}

#define OUT(name) \
  { \
#name, "float", "its " #name, KL_PORT_OUTPUT \
  }
#define IN(name) \
  { \
#name, "float", "its " #name \
  }
#define SPLIT(members, ...) \
  { \
    KL_NODE_INFO_INIT, .name = "split", .help = "Takes a value apart.", .types = (members), \
                       .compute = split, PORTS ({ "value", "T", "the whole" }, __VA_ARGS__) \
  }
#define JOIN(members, ...) \
  { \
    KL_NODE_INFO_INIT, .name = "join", .help = "Puts a value together.", .types = (members), \
                       .compute = join, PORTS (RESULT ("T", "the whole"), __VA_ARGS__) \
  }
#define NODE(node, members, about, ...) \
  { \
    KL_NODE_INFO_INIT, .name = #node, .help = (about), .types = (members), .compute = compute_##node, \
                       PORTS ({ "a", "T", "a vector" }, __VA_ARGS__) \
  }

const KlNodeInfo kl_vector_nodes[] = {
  SPLIT ("vec2", OUT (x), OUT (y)),
  SPLIT ("vec3", OUT (x), OUT (y), OUT (z)),
  SPLIT ("vec4 quat", OUT (x), OUT (y), OUT (z), OUT (w)),
  SPLIT ("color", OUT (r), OUT (g), OUT (b), OUT (a)),
  JOIN ("vec2", IN (x), IN (y)),
  JOIN ("vec3", IN (x), IN (y), IN (z)),
  JOIN ("vec4", IN (x), IN (y), IN (z), IN (w)),
  JOIN ("color", IN (r), IN (g), IN (b), { "a", "float", "its a", .initial = "1" }),
  NODE (length, VECTORS, "The length of a.", RESULT ("float", "the length")),
  NODE (normalize, VECTORS, "a at length 1, or zeros if it has none.", RESULT ("T", "the direction")),
  NODE (scale, VECTORS " color", "a times one number.", { "factor", "float", "the number", .initial = "1" },
        RESULT ("T", "the result")),
  NODE (dot, VECTORS, "The dot product of a and b.", { "b", "T", "another" },
        RESULT ("float", "the product")),
  NODE (cross, "vec3", "The cross product of a and b.", { "b", "T", "another" }, RESULT ("T", "the product")),
  { 0 },
};
