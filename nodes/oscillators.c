/* Waves that repeat. Each starts a cycle as a sine does, by rising through its offset. */
#include "kl-nodes-private.h"

#include <math.h>

enum { DRIVER, FREQUENCY, PHASE, AMPLITUDE, OFFSET, VALUE, DUTY };

static double
count_cycles (const KlBatch *batch, gsize lane, double driver)
{
  return driver * kl_batch_get_float (batch, lane, FREQUENCY) + kl_batch_get_float (batch, lane, PHASE);
}

/* A count that is whole but for rounding is made whole, so that no edge comes a frame late. */
static double
snap (double cycles)
{
  return kl_rate_to_frame (&(KlRate){ 1, 1 }, cycles);
}

/* How far the wave is into its cycle, from -0.5 up to 0.5. */
static double
find_progress (const KlBatch *batch, gsize lane)
{
  const double cycles = count_cycles (batch, lane, kl_batch_get_float (batch, lane, DRIVER));
  const double progress = cycles - round (cycles);

  if (!isfinite (cycles) || progress == 0)
    return 0;
  return snap (cycles + 0.5) == round (cycles + 0.5) ? -0.5 : progress;
}

static double
find_triangle (const KlBatch *batch, gsize lane)
{
  const double rise = 4 * find_progress (batch, lane);

  return fabs (rise) <= 1 ? rise : copysign (2, rise) - rise;
}

static void
set_level (KlBatch *batch, gsize lane, double level)
{
  kl_batch_set_float (batch, lane, VALUE,
                      kl_batch_get_float (batch, lane, OFFSET) +
                        kl_batch_get_float (batch, lane, AMPLITUDE) * level);
}

/* Going through the triangle makes the crests and the crossings exact. */
static void
sine (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    set_level (batch, lane, sin (G_PI_2 * find_triangle (batch, lane)));
}

static void
triangle (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    set_level (batch, lane, find_triangle (batch, lane));
}

static void
sawtooth (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes)
    set_level (batch, lane, 2 * find_progress (batch, lane));
}

/* How often a square wave has gone up and down. Each count moves only one way with the driver. */
typedef struct {
  double n_rises, n_falls;
} Edges;

static Edges
count_edges (const KlBatch *batch, gsize lane, double driver)
{
  const double cycles = count_cycles (batch, lane, driver);

  return (Edges){ floor (snap (cycles)),
                  floor (snap (cycles + (1 - kl_batch_get_float (batch, lane, DUTY)))) };
}

/* The furthest driver towards @outside that has the same @edges as @inside. A formula for it would
 * round otherwise than count_edges() does, and the value would then depend on what was played. */
static double
find_last_level (const KlBatch *batch, gsize lane, Edges edges, double inside, double outside)
{
  for (;;) {
    const double middle = inside + (outside - inside) / 2;
    const Edges there = count_edges (batch, lane, middle);

    if (!isfinite (middle) || middle == inside || middle == outside)
      return inside;
    if (there.n_rises == edges.n_rises && there.n_falls == edges.n_falls)
      inside = middle;
    else
      outside = middle;
  }
}

static void
square (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const double driver = kl_batch_get_float (batch, lane, DRIVER),
                 duty = kl_read_fraction (batch, lane, DUTY);
    const double frequency = kl_batch_get_float (batch, lane, FREQUENCY);
    const Edges edges = count_edges (batch, lane, driver);

    set_level (batch, lane, duty == 1 || (duty > 0 && edges.n_rises == edges.n_falls) ? 1 : -1);
    if (duty == 0 || duty == 1 || (frequency == 0 && isfinite (driver))) {
      kl_batch_hold (batch, lane, -G_MAXDOUBLE, INFINITY);
    } else if (isfinite (driver)) {
      const double period = 1 / fabs (frequency);

      kl_batch_hold (batch, lane, find_last_level (batch, lane, edges, driver, driver - period),
                     nextafter (find_last_level (batch, lane, edges, driver, driver + period), INFINITY));
    }
  }
}

#define WAVE_PORTS(flags) \
  { "driver", "float", "what the cycles are measured on", KL_PORT_FOLLOWS_TIME | (flags) }, \
    { "frequency", "float", "cycles for each unit of the driver", .initial = "1" }, \
    { "phase", "float", "cycles to add; 0.25 turns a sine into a cosine" }, \
    { "amplitude", "float", "how far it goes to each side", .initial = "1" }, \
    { "offset", "float", "the middle of its range" }, RESULT ("float", "the wave")

const KlNodeInfo kl_oscillator_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "sine-wave", .help = "Swings smoothly up and down.", .compute = sine,
    PORTS (WAVE_PORTS (0)) },
  { KL_NODE_INFO_INIT, .name = "triangle-wave", .help = "Goes up and down at a steady speed.",
    .compute = triangle, PORTS (WAVE_PORTS (0)) },
  { KL_NODE_INFO_INIT, .name = "sawtooth-wave",
    .help = "Rises at a steady speed, and drops half-way through each cycle.", .compute = sawtooth,
    PORTS (WAVE_PORTS (0)) },
  { KL_NODE_INFO_INIT, .name = "square-wave", .help = "Stays high, and then stays low.", .compute = square,
    PORTS (WAVE_PORTS (KL_PORT_DRIVES), { "duty", "float", "the part of each cycle for which it is high",
                                          .initial = "0.5", .maximum = 1 }) },
  { 0 },
};
