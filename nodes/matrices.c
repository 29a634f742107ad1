/* Transforms and matrices. */
#include "kernels/kl-kernels-private.h"
#include "kl-nodes-private.h"
#include "value/kl-geometry.h"
#include "value/kl-matrix-private.h"
#include "value/kl-vector-private.h"

#include <cglm/mat4.h>

enum { A, B, VALUE };
enum { INVERSE = A + 1, INVERTIBLE };
enum { WHOLE, POSITION, ROTATION, SCALE };

static void
compute_local (KlBatch *batch)
{
  kl_kernels->transform_local (batch);
}

static void
compute_world (KlBatch *batch)
{
  kl_kernels->transform_world (batch);
}

static void
multiply (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    float product[16];

    kl_matrix_multiply (kl_batch_get (batch, lane, A), kl_batch_get (batch, lane, B), product);
    kl_batch_set_plain (batch, lane, VALUE, product, sizeof product);
  }
}

static void
invert (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    float inverse[16];
    const gboolean is_invertible = kl_matrix_invert (kl_batch_get (batch, lane, A), inverse);

    kl_batch_set_plain (batch, lane, INVERSE, inverse, sizeof inverse);
    kl_batch_set_plain (batch, lane, INVERTIBLE, &is_invertible, sizeof is_invertible);
  }
}

static void
transform_point (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    mat4 matrix;
    vec3 point;

    memcpy (matrix, kl_batch_get (batch, lane, A), sizeof matrix);
    memcpy (point, kl_batch_get (batch, lane, B), sizeof point);
    glm_mat4_mulv3 (matrix, point, 1, point);
    kl_batch_set_singles (batch, lane, VALUE, point, 3);
  }
}

static void
decompose (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double matrix[16];
    KlAffine parts;

    kl_widen (kl_batch_get_singles (batch, lane, WHOLE), 16, matrix);
    kl_affine_from_matrix (&parts, matrix);
    kl_batch_set_numbers (batch, lane, POSITION, parts.position);
    kl_batch_set_numbers (batch, lane, ROTATION, parts.rotation);
    kl_batch_set_numbers (batch, lane, SCALE, parts.scale);
  }
}

static void
split (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlTransform *whole = kl_batch_get (batch, lane, WHOLE);

    kl_batch_set_singles (batch, lane, POSITION, whole->position, 3);
    kl_batch_set_singles (batch, lane, ROTATION, whole->rotation, 4);
    kl_batch_set_singles (batch, lane, SCALE, whole->scale, 3);
  }
}

static void
join (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    KlTransform whole;

    memcpy (whole.position, kl_batch_get (batch, lane, POSITION), sizeof whole.position);
    memcpy (whole.rotation, kl_batch_get (batch, lane, ROTATION), sizeof whole.rotation);
    memcpy (whole.scale, kl_batch_get (batch, lane, SCALE), sizeof whole.scale);
    kl_batch_set_plain (batch, lane, WHOLE, &whole, sizeof whole);
  }
}

#define PARTS(flags) \
  { "position", "vec3", "where it is", (flags) }, { "rotation", "quat", "how it is turned", (flags) }, \
  { \
    "scale", "vec3", "its size along its own axes", (flags), .initial = "1" \
  }
#define READS_PARTS \
  (KL_PORT_BIT (KL_TRANSFORM_POSITION) | KL_PORT_BIT (KL_TRANSFORM_ROTATION) | \
   KL_PORT_BIT (KL_TRANSFORM_SCALE))

#define TRANSFORM_PORTS \
  PARTS (0), { "parent", "matrix", "the parent's world", KL_PORT_CHAINED }, \
    { "local", "matrix", "T · R · S", KL_PORT_OUTPUT }, \
  { \
    "world", "matrix", "parent · T · R · S", KL_PORT_OUTPUT \
  }

static const KlKernelInfo transform_kernels[] = {
  { compute_local, KL_PORT_BIT (KL_TRANSFORM_LOCAL), READS_PARTS },
  { compute_world, KL_PORT_BIT (KL_TRANSFORM_WORLD), READS_PARTS | KL_PORT_BIT (KL_TRANSFORM_PARENT) },
  { NULL },
};

const KlNodeInfo kl_matrix_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "transform", .help = "An object or a joint, placed in its parent's space.",
    PORTS (TRANSFORM_PORTS), .kernels = transform_kernels },
  { KL_NODE_INFO_INIT, .name = "morph", .help = "A transform whose mesh has morph targets.",
    PORTS (TRANSFORM_PORTS, { "weights", "floats", "a weight for each target" },
           { "names", "names", "a name for each target" }),
    .kernels = transform_kernels },
  { KL_NODE_INFO_INIT, .name = "multiply", .help = "a · b: the matrix b, and then a.", .types = "matrix",
    .compute = multiply,
    PORTS ({ "a", "T", "the outer matrix" }, { "b", "T", "the inner matrix" }, RESULT ("T", "the product")) },
  { KL_NODE_INFO_INIT, .name = "attach",
    .help = "A parent with a fixed offset, so that a child keeps its place and its keys.",
    .compute = multiply,
    PORTS ({ "parent", "matrix", "the parent's world" },
           { "offset", "matrix", "the child's space, in the parent's" },
           RESULT ("matrix", "parent · offset, for the child's parent")) },
  { KL_NODE_INFO_INIT, .name = "invert", .help = "The matrix that undoes a.", .types = "matrix",
    .compute = invert,
    PORTS ({ "a", "T", "a matrix" }, RESULT ("T", "its inverse, or the identity if it has none"),
           { "invertible", "bool", "whether it has one", KL_PORT_OUTPUT }) },
  { KL_NODE_INFO_INIT, .name = "transform-point", .help = "Takes a point through a matrix.",
    .compute = transform_point,
    PORTS ({ "matrix", "matrix", "the matrix" }, { "point", "vec3", "the point" },
           RESULT ("vec3", "where it lands")) },
  { KL_NODE_INFO_INIT, .name = "decompose",
    .help = "Takes a matrix apart. A mirror gives one negative scale, and shear is dropped.",
    .compute = decompose, PORTS ({ "matrix", "matrix", "the matrix" }, PARTS (KL_PORT_OUTPUT)) },
  { KL_NODE_INFO_INIT, .name = "split", .help = "Takes a value apart.", .types = "transform",
    .compute = split, PORTS ({ "value", "T", "the whole" }, PARTS (KL_PORT_OUTPUT)) },
  { KL_NODE_INFO_INIT, .name = "join", .help = "Puts a value together.", .types = "transform",
    .compute = join, PORTS (RESULT ("T", "the whole"), PARTS (0)) },
  { 0 },
};
