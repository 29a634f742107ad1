/* Tracks of every type. The common cases have faster kernels, which leave the rest to this one. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-track-lane-private.h"
#include "kl-nodes-private.h"

const KlValueType kl_extrapolation_type = {
  KL_VALUE_TYPE_INIT,
  .name = "extrapolation",
  .size = sizeof (int),
  .is_unlisted = TRUE,
  .words = (const char *const[]){ "hold", "linear", "repeat", "offset", "mirror", NULL },
};

const KlValueType kl_track_state_type = { KL_VALUE_TYPE_INIT, .name = "track-state",
                                          .size = sizeof (KlTrackState), .is_unlisted = TRUE };

static void
compute_any (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->fresh)
    kl_track_lane_refresh (batch, lane);
  KL_FOR_EACH_LANE (lane, batch->lanes)
    kl_track_lane_compute (batch, lane);
}

static void
compute_scalar (KlBatch *batch)
{
  kl_kernels->track_scalar (batch);
}

static void
compute_tuple (KlBatch *batch)
{
  kl_kernels->track_tuple (batch);
}

static const KlPortInfo ports[] = {
  [KL_TRACK_DRIVER] = { "driver", "float", "what the keys' times are measured on",
                        KL_PORT_FOLLOWS_TIME | KL_PORT_DRIVES },
  [KL_TRACK_INTERPOLATOR] = { "interpolator", "interpolator.T", "what an automatic handle means" },
  [KL_TRACK_DEFAULT] = { "default", "T", "the value while no key acts", KL_PORT_LAZY },
  [KL_TRACK_ENABLED] = { "enabled", "bool", "if false, the track gives its frozen value", .initial = "true" },
  [KL_TRACK_BEFORE] = { "before", "extrapolation",
                        "before the first key: hold, linear, repeat, offset or mirror" },
  [KL_TRACK_AFTER] = { "after", "extrapolation", "after the last key: the same choices" },
  [KL_TRACK_FROZEN] = { "frozen", "T", "the value while it is not enabled; left out, the default",
                        KL_PORT_LAZY },
  [KL_TRACK_IS_FROZEN] = { "is-frozen", "bool", .flags = KL_PORT_HIDDEN | KL_PORT_TELLS_GIVEN },
  [KL_TRACK_STATE] = { "state", "track-state", .flags = KL_PORT_HIDDEN },
  [KL_TRACK_DISPLAY] = { "display", "display", .flags = KL_PORT_HIDDEN | KL_PORT_FOLLOWS_DISPLAY },
  [KL_TRACK_RATE] = { "rate", "rate", .flags = KL_PORT_HIDDEN | KL_PORT_FOLLOWS_RATE },
  [KL_TRACK_SOURCE] = { "source", "T", "if connected, where setting a key takes its value from" },
  [KL_TRACK_VALUE] = RESULT ("T", "the animated value"),
  { NULL },
};

#define TRACK(members, kernel, group, cold_group) \
  { \
    KL_NODE_INFO_INIT, \
      .name = "track", .help = "Goes from key to key as its driver moves.", .types = (members), \
      .has_keys = TRUE, .ports = ports, \
      KERNELS ({ (kernel), .inputs = KL_PORT_BIT (KL_TRACK_SOURCE) - 1, .select = kl_track_lane_select, \
                 .scratch_size = sizeof (KlTrackLane), .clear_scratch = kl_track_lane_clear, \
                 .group_size = (group), .cold_group_size = (cold_group) }) \
  }

const KlNodeInfo kl_track_nodes[] = {
  TRACK ("float", compute_scalar, KL_SEGMENT_GROUP_SIZE (1), 0),
  TRACK ("vec2 vec3 vec4 color quat", compute_tuple, KL_TUPLE_GROUP_SIZE, KL_SEGMENT_GROUP_SIZE (4)),
  TRACK (KL_EVERY_TYPE, compute_any, 0, 0),
  { 0 },
};
