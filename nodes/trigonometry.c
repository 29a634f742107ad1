/* An angle's port is named after its unit, so that nobody has to guess. */
#include "kl-nodes-private.h"

#include <math.h>

#define DEGREE (G_PI / 180)

enum { DEGREES, RADIANS, VALUE };

static void
compute_ratio (KlBatch *batch, double (*function) (double))
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double degrees = remainder (kl_batch_get_float (batch, lane, DEGREES), 360);

    kl_batch_set_float (batch, lane, VALUE,
                        function (degrees * DEGREE + kl_batch_get_float (batch, lane, RADIANS)));
  }
}

static void
compute_sin (KlBatch *batch)
{
  compute_ratio (batch, sin);
}

static void
compute_cos (KlBatch *batch)
{
  compute_ratio (batch, cos);
}

static void
compute_tan (KlBatch *batch)
{
  compute_ratio (batch, tan);
}

/* The inverse functions have their two outputs first, and then their operands. */
enum { FIRST = RADIANS + 1, SECOND };

static void
set_angle (KlBatch *batch, gsize lane, double radians)
{
  kl_batch_set_float (batch, lane, DEGREES, radians / DEGREE);
  kl_batch_set_float (batch, lane, RADIANS, radians);
}

static void
compute_arc (KlBatch *batch, double (*function) (double))
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double ratio = kl_batch_get_float (batch, lane, FIRST);

    set_angle (batch, lane, function (CLAMP (ratio, -1, 1)));
  }
}

static void
compute_asin (KlBatch *batch)
{
  compute_arc (batch, asin);
}

static void
compute_acos (KlBatch *batch)
{
  compute_arc (batch, acos);
}

static void
compute_atan (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    set_angle (batch, lane,
               atan2 (kl_batch_get_float (batch, lane, FIRST), kl_batch_get_float (batch, lane, SECOND)));
}

#define RATIO(node, about) \
  { \
    KL_NODE_INFO_INIT, \
      .name = #node, .help = (about), .compute = compute_##node, \
      PORTS ({ "degrees", "float", "the angle in degrees" }, \
             { "radians", "float", "the angle in radians; the two add up" }, RESULT ("float", "the result")) \
  }
#define ARC(node, about, ...) \
  { \
    KL_NODE_INFO_INIT, .name = #node, .help = (about), .compute = compute_##node, \
                       PORTS ({ "degrees", "float", "the angle in degrees", KL_PORT_OUTPUT }, \
                              { "radians", "float", "the angle in radians", KL_PORT_OUTPUT }, __VA_ARGS__) \
  }

const KlNodeInfo kl_trigonometry_nodes[] = {
  RATIO (sin, "The sine of an angle."),
  RATIO (cos, "The cosine of an angle."),
  RATIO (tan, "The tangent of an angle."),
  ARC (asin, "The angle with a given sine.", { "a", "float", "the sine; clamped to -1..1" }),
  ARC (acos, "The angle with a given cosine.", { "a", "float", "the cosine; clamped to -1..1" }),
  ARC (atan, "The angle of the point (x, y), within half a turn either way.", { "y", "float", "the rise" },
       { "x", "float", "the run", .initial = "1" }),
  { 0 },
};
