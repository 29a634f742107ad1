/* Where values come from: constants, time, and other times. */
#include "kl-nodes-private.h"

#include <math.h>

enum { TIME_DRIVER, TIME_SCALE, TIME_OFFSET, TIME_LOOP, TIME_RATE, TIME_SECONDS, TIME_FRAME };
enum { SAMPLE_SOURCE, SAMPLE_TIME, SAMPLE_OFFSET, SAMPLE_VALUE };

/* A time that is a whole number of loops, but for rounding, starts the next loop. */
static double
wrap (double seconds, double loop)
{
  double laps = kl_rate_to_frame (&(KlRate){ 1, loop }, seconds);

  return laps == floor (laps) ? 0 : seconds - floor (laps) * loop;
}

static void
compute_time (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double loop = kl_batch_get_float (batch, lane, TIME_LOOP);
    double seconds =
      kl_batch_get_float (batch, lane, TIME_DRIVER) * kl_batch_get_float (batch, lane, TIME_SCALE) +
      kl_batch_get_float (batch, lane, TIME_OFFSET);

    seconds = loop > 0 ? wrap (seconds, loop) : seconds;
    kl_batch_set_float (batch, lane, TIME_SECONDS, seconds);
    kl_batch_set_float (batch, lane, TIME_FRAME,
                        kl_rate_to_frame (kl_batch_get (batch, lane, TIME_RATE), seconds));
  }
}

static void
compute_sample (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double time =
      kl_batch_get_float (batch, lane, SAMPLE_TIME) + kl_batch_get_float (batch, lane, SAMPLE_OFFSET);
    gconstpointer value = kl_batch_sample (batch, lane, SAMPLE_SOURCE, time);

    if (value)
      kl_batch_set (batch, lane, SAMPLE_VALUE, value);
  }
}

/* A character only lists ports. Its output lets another character list it, and has no value. */
static void
compute_nothing (KlBatch *batch)
{
}

static void
select_nothing (KlBatch *batch, gsize lane)
{
}

const KlNodeInfo kl_source_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "value", .help = "A constant, or a name for whatever is connected to it.",
    .types = KL_EVERY_TYPE, PORTS ({ "value", "T", "what other nodes read" }) },
  { KL_NODE_INFO_INIT, .name = "time", .help = "Scene time, scaled, then offset, then looped.",
    .compute = compute_time,
    PORTS (
      { "driver", "float", "the time to start from", KL_PORT_FOLLOWS_TIME },
      { "scale", "float", "2 runs twice as fast", .initial = "1" }, { "offset", "float", "seconds to add" },
      { "loop", "float", "seconds after which it starts again from 0; 0 for never", .maximum = INFINITY },
      { "rate", "rate", .flags = KL_PORT_HIDDEN | KL_PORT_FOLLOWS_RATE },
      { "seconds", "float", "the result", KL_PORT_OUTPUT },
      { "frame", "float", "the same in frames", KL_PORT_OUTPUT }) },
  { KL_NODE_INFO_INIT, .name = "sample-at", .help = "The value that a port has at another scene time.",
    .types = KL_EVERY_TYPE, .compute = compute_sample,
    PORTS ({ "source", "T", "what to read", KL_PORT_SAMPLED },
           { "time", "float", "when to read it", KL_PORT_FOLLOWS_TIME },
           { "offset", "float", "seconds to add to that; negative for a lag" },
           RESULT ("T", "the source's value then")) },
  { KL_NODE_INFO_INIT, .name = "character", .help = "A set of ports that are keyed and retimed together.",
    KERNELS ({ compute_nothing, .select = select_nothing }),
    PORTS ({ "members", "link", "to make it a subset of another character", KL_PORT_OUTPUT }),
    .added_ports =
      &(const KlPortInfo){ "NAME", "link", "any other field is connected to a member", KL_PORT_LAZY } },
  { 0 },
};
