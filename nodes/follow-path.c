/* The path is measured when its keys change. A frame then only looks a distance up. */
#include "curve/kl-path-private.h"
#include "kernels/kl-track-lane-private.h"
#include "kl-aim-private.h"
#include "kl-nodes-private.h"

enum {
  DRIVER,
  SPEED,
  DURATION,
  START,
  CLOSED,
  INTERPOLATOR,
  UP,
  FORWARD_AXIS,
  UP_AXIS,
  RATE,
  PATH,
  LENGTH,
  VALUE,
  TIME,
  DIRECTION,
  ROTATION
};

/* The direction is that of a chord which reaches this much of the path's length each way. */
#define GLANCE 1e-7

const KlValueType kl_path_type = {
  KL_VALUE_TYPE_INIT,
  .name = "path",
  .size = sizeof (KlPath *),
  .ref = (GBoxedCopyFunc) kl_path_ref,
  .unref = (GDestroyNotify) kl_path_unref,
  .is_unlisted = TRUE,
};

static void
need_all_keys (KlBatch *batch, gsize lane)
{
  guint n;

  kl_batch_get_added (batch, lane, &n);
  for (guint i = 0; i < n; i++)
    kl_batch_need (batch, lane, KL_MAX_PORTS + i);
}

static void
need_no_keys (KlBatch *batch, gsize lane)
{
}

typedef struct {
  const KlBatch *batch;
  const KlAddedInput *inputs;
} Links;

static gconstpointer
fetch (gpointer host, guint link)
{
  const Links *links = host;

  return kl_batch_read_added (links->batch, &links->inputs[link - 1]);
}

static void
measure (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlKeys *keys = batch->keys[lane];
    Links links = { batch, kl_batch_get_added (batch, lane, &(guint){ 0 }) };
    g_auto (KlArrangement) arrangement = { 0 };
    g_autoptr (GError) error = NULL;
    g_autoptr (KlPath) path = NULL;
    KlCurve curve;

    kl_curve_init (&curve, keys, kl_batch_get (batch, lane, INTERPOLATOR), KL_BEYOND_HOLD, KL_BEYOND_HOLD,
                   KL_DISPLAY_FULL);
    kl_arrange_lane (&arrangement, batch, lane, kl_batch_get (batch, lane, RATE));
    kl_arrangement_apply (&arrangement, &curve);
    curve.fetch = fetch;
    curve.host = &links;
    if (arrangement.derives)
      kl_arrangement_derive (&arrangement, keys, &curve);
    path = curve.n > 0 ? kl_path_new (keys, &curve, kl_batch_get_bool (batch, lane, CLOSED), &error) : NULL;
    kl_batch_set (batch, lane, PATH, &path);
    kl_batch_set_float (batch, lane, LENGTH, path ? kl_path_get_length (path) : 0);
    if (error)
      kl_batch_fail (batch, lane, error->message);
  }
}

/* NULL while no key acts. */
static const KlPath *
get_path (const KlBatch *batch, gsize lane)
{
  return *(const KlPath *const *) kl_batch_get (batch, lane, PATH);
}

static double
find_distance (const KlBatch *batch, gsize lane)
{
  const double duration = kl_batch_get_float (batch, lane, DURATION);
  const double speed = duration > 0 ? kl_path_get_length (get_path (batch, lane)) / duration
                                    : kl_batch_get_float (batch, lane, SPEED);

  return kl_batch_get_float (batch, lane, START) + speed * kl_batch_get_float (batch, lane, DRIVER);
}

static void
follow (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlPath *path = get_path (batch, lane);
    g_auto (KlCursor) cursor = { 0 };
    const double time =
      path ? kl_path_travel (path, &cursor, find_distance (batch, lane), (double[3]){ 0 }) : 0;
    KlTransform value;

    kl_data_init (batch->types[VALUE], &value);
    if (path)
      kl_cursor_sample (&cursor, time, &value);
    kl_batch_set (batch, lane, VALUE, &value);
    kl_batch_set_float (batch, lane, TIME, time);
  }
}

static void
find_direction (const KlPath *path, double distance, double direction[3])
{
  const double length = kl_path_get_length (path);
  const double here = path->is_closed ? distance : CLAMP (distance, 0, length);
  g_auto (KlCursor) cursor = { 0 };
  double behind[3];

  kl_path_travel (path, &cursor, here - GLANCE * length, behind);
  kl_path_travel (path, &cursor, here + GLANCE * length, direction);
  kl_subtract (direction, behind, 3, direction);
  kl_normalize (direction, 3, 0);
}

static void
face (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double direction[3] = { 0 }, up[3], forward_axis[3], up_axis[3], rotation[4] = { 0, 0, 0, 1 };

    if (get_path (batch, lane))
      find_direction (get_path (batch, lane), find_distance (batch, lane), direction);
    kl_aim_read (batch, lane, UP, up);
    kl_aim_read (batch, lane, FORWARD_AXIS, forward_axis);
    kl_aim_read (batch, lane, UP_AXIS, up_axis);
    kl_aim_look (rotation, forward_axis, up_axis, direction, up);
    kl_batch_set_numbers (batch, lane, DIRECTION, direction);
    kl_batch_set_numbers (batch, lane, ROTATION, rotation);
  }
}

#define BIT KL_PORT_BIT
#define TRAVELS (BIT (DRIVER) | BIT (SPEED) | BIT (DURATION) | BIT (START) | BIT (PATH))

const KlNodeInfo kl_follow_path_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "follow-path", .help = "Goes along the path of its keys at constant speed.",
    .types = "vec2 vec3 transform", .has_keys = TRUE,
    PORTS ({ "driver", "float", "what the speed is measured over", KL_PORT_FOLLOWS_TIME },
           { "speed", "float", "the distance for each unit of the driver", .initial = "1" },
           { "duration", "float", "if not 0, how long the whole path takes, in place of a speed",
             .maximum = INFINITY },
           { "start", "float", "the distance while the driver is 0" },
           { "closed", "bool", "whether the path leads back to its first key, and round again" },
           { "interpolator", "interpolator.T", "what an automatic handle means" },
           { "up", "vec3", "where the object's top should lean", .initial = "0 1 0" }, KL_AIM_OWN_AXES,
           { "rate", "rate", .flags = KL_PORT_HIDDEN | KL_PORT_FOLLOWS_RATE },
           { "path", "path", .flags = KL_PORT_OUTPUT | KL_PORT_HIDDEN },
           { "length", "float", "the length of the path", KL_PORT_OUTPUT },
           RESULT ("T", "where it has come to"),
           { "time", "float", "the path's own time there, to drive tracks that go with it", KL_PORT_OUTPUT },
           { "direction", "vec3", "the way that the path leads there, at length 1", KL_PORT_OUTPUT },
           { "rotation", "quat", "the rotation that faces that way", KL_PORT_OUTPUT }),
    KERNELS ({ measure, BIT (PATH) | BIT (LENGTH), BIT (CLOSED) | BIT (INTERPOLATOR) | BIT (RATE),
               .select = need_all_keys },
             { follow, BIT (VALUE) | BIT (TIME), TRAVELS, .select = need_no_keys },
             { face, BIT (DIRECTION) | BIT (ROTATION),
               TRAVELS | BIT (UP) | BIT (FORWARD_AXIS) | BIT (UP_AXIS), .select = need_no_keys }) },
  { 0 },
};
