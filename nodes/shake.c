/* Smooth noise. It needs only integers and exactly rounded arithmetic, so every platform gives the
 * same bits. */
#include "kl-nodes-private.h"
#include "value/kl-quat-private.h"

#define MOST_OCTAVES 16

enum { DRIVER, BASE, FREQUENCY, SEED, OCTAVES, ROUGHNESS, VALUE, AMPLITUDE, TRANSFORM_DEGREES };

/* Each number that shakes has noise of its own. */
enum { FIRST_MOVING_CHANNEL = 0, FIRST_TURNING_CHANNEL = 3 };

/* One step of SplitMix64. */
static guint64
scramble (guint64 bits)
{
  bits += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return bits ^ bits >> 31;
}

/* A cubic B-spline over random numbers from -1 to 1, one at each whole @place. It never leaves their
 * range, and unlike gradient or value noise it neither crosses zero nor stops on a beat. */
static double
sample_octave (guint64 stream, double place)
{
  const double cell = floor (place), t = place - cell, u = 1 - t;
  const double weights[4] = { u * u * u, 4 + t * t * (3 * t - 6), 4 + u * u * (3 * u - 6), t * t * t };
  double sum = 0;

  if (!isfinite (place))
    return 0;
  stream += (guint64) (gint64) (fabs (cell) < 0x1p62 ? cell : fmod (cell, 0x1p62));
  for (guint i = 0; i < 4; i++)
    sum += weights[i] * ((double) (scramble (stream + i) >> 11) * 0x1p-52 - 1);
  return sum / 6;
}

/* From -1 to 1. */
static double
sample_noise (const KlBatch *batch, gsize lane, guint channel)
{
  const gint64 n_octaves = *(const gint64 *) kl_batch_get (batch, lane, OCTAVES);
  const double roughness = kl_read_fraction (batch, lane, ROUGHNESS);
  guint64 stream = scramble (*(const guint64 *) kl_batch_get (batch, lane, SEED)) + channel;
  double place = kl_batch_get_float (batch, lane, DRIVER) * kl_batch_get_float (batch, lane, FREQUENCY);
  double sum = 0, total = 0, weight = 1;

  for (gint64 octave = 0; octave < CLAMP (n_octaves, 1, MOST_OCTAVES); octave++) {
    stream = scramble (stream);
    sum += weight * sample_octave (stream, place);
    total += weight;
    weight *= roughness;
    place *= 2;
  }
  return sum / total;
}

/* Adds noise to as many @numbers as the amplitude has. */
static void
move (const KlBatch *batch, gsize lane, double *numbers)
{
  double amplitude[3];

  kl_data_to_numbers (batch->types[AMPLITUDE], kl_batch_get (batch, lane, AMPLITUDE), amplitude);
  for (guint i = 0; i < batch->types[AMPLITUDE]->n_numbers; i++)
    numbers[i] += amplitude[i] * sample_noise (batch, lane, FIRST_MOVING_CHANNEL + i);
}

/* Turns @q about its own axes. It goes in two halves, which kl_quat_turn() does with no call to the
 * platform's sine. */
static void
turn (const KlBatch *batch, gsize lane, guint degrees_port, double q[4])
{
  const float *degrees = kl_batch_get_singles (batch, lane, degrees_port);
  double half[3];

  for (guint i = 0; i < 3; i++)
    half[i] = degrees[i] * (G_PI / 360) * sample_noise (batch, lane, FIRST_TURNING_CHANNEL + i);
  kl_quat_rotate (q, half);
  kl_quat_turn (half, q);
  kl_quat_turn (half, q);
}

static void
shake (KlBatch *batch)
{
  const KlValueType *type = batch->types[VALUE];
  const gboolean turns = type->space.has_rotation, moves = !turns || type->space.n_path > 0;

  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double numbers[sizeof (KlTransform) / sizeof (float)], value[KL_MAX_VALUE_SIZE / sizeof (double)];

    kl_data_to_numbers (type, kl_batch_get (batch, lane, BASE), numbers);
    if (moves)
      move (batch, lane, numbers);
    if (turns)
      turn (batch, lane, moves ? TRANSFORM_DEGREES : AMPLITUDE, numbers + type->space.n_path);
    kl_data_from_numbers (type, numbers, type->n_numbers, value);
    kl_batch_set (batch, lane, VALUE, value);
  }
}

#define SHAKE(members, ...) \
  { \
    KL_NODE_INFO_INIT, \
      .name = "shake", .help = "Adds smooth noise, which is the same whenever it is played.", \
      .types = (members), .compute = shake, \
      PORTS ({ "driver", "float", "what the noise is measured on", KL_PORT_FOLLOWS_TIME }, \
             { "base", "T", "the value to shake" }, \
             { "frequency", "float", "random steps for each unit of the driver", .initial = "1" }, \
             { "seed", "int", "each gives other noise" }, \
             { "octaves", "int", "layers of noise, each twice as fast as the last", .initial = "1", \
               .minimum = 1, .maximum = MOST_OCTAVES }, \
             { "roughness", "float", "the strength of each layer beside the last", .initial = "0.5", \
               .maximum = 1 }, \
             RESULT ("T", "the shaken value"), __VA_ARGS__) \
  }
#define DISTANCE(type) "amplitude", type, "the furthest that it moves along each axis", .initial = "1"
#define ANGLE \
  "degrees", "vec3", "the furthest that it turns about each own axis", .initial = "5", .maximum = 180

const KlNodeInfo kl_shake_nodes[] = {
  SHAKE ("float vec2 vec3", { DISTANCE ("T") }),
  SHAKE ("quat", { ANGLE }),
  SHAKE ("transform", { DISTANCE ("vec3") }, { ANGLE }),
  { 0 },
};
