/* The nodes through which clips reach a graph. */
#include "kernels/kl-kernels-private.h"
#include "kernels/kl-mix-private.h"
#include "kl-nodes-private.h"

#include <math.h>

enum {
  DRIVER = KL_STRIP_PLAYING + 1,
  START,
  SPEED,
  REPEAT,
  RANGE_START,
  RANGE_END,
  HAS_RANGE_END,
  FADE_IN,
  FADE_OUT,
  WEIGHT,
  LAYER,
  ADDITIVE,
  MASK,
  HOLD,
  TIME,
  INFLUENCE
};

/* A mask is resolved again only when it or the clip changes. */
typedef struct {
  const KlClipData *clip;
  KlMask *mask;
  float *shares;
  guint32 serial;
} Resolved;

static void
clear_resolved (gpointer scratch)
{
  Resolved *self = scratch;

  kl_data_clear (&kl_clip_data_type, &self->clip);
  kl_data_clear (&kl_mask_type, &self->mask);
  g_free (self->shares);
}

static const Resolved *
resolve (const KlBatch *batch, gsize lane)
{
  Resolved *self = kl_batch_get_scratch (batch, lane);
  const gboolean has_new_clip =
    kl_data_store (&kl_clip_data_type, &self->clip, kl_batch_get (batch, lane, KL_STRIP_CLIP));

  if (kl_data_store (&kl_mask_type, &self->mask, kl_batch_get (batch, lane, MASK)) || has_new_clip) {
    g_free (self->shares);
    self->shares = self->clip ? kl_mask_resolve (self->mask, self->clip) : NULL;
    self->serial++;
  }
  return self;
}

static double
ramp (double elapsed, double length)
{
  return length > 0 ? fmin (elapsed / length, 1) : 1;
}

/* Strips that end in the same microsecond keep their layers. All lie below the poses that a player has left. */
static double
rank_ended (double end, gint64 layer)
{
  return (round (end * 1e6) * 4096 + (double) CLAMP (layer, -2047, 2047)) * 0x1p-32;
}

/* A strip that has ended keeps its last pose, below all that have not and above those that ended earlier. */
static void
place (KlBatch *batch, gsize lane, KlPlaying *playing)
{
  const double now = kl_batch_get_float (batch, lane, DRIVER),
               start = kl_batch_get_float (batch, lane, START),
               speed = kl_batch_get_float (batch, lane, SPEED);
  const double repeat = kl_batch_get_float (batch, lane, REPEAT),
               fade_out = kl_batch_get_float (batch, lane, FADE_OUT);
  const double first =
    fmin (fmax (kl_batch_get_float (batch, lane, RANGE_START), 0), playing->clip->duration);
  const double last =
    kl_batch_get_bool (batch, lane, HAS_RANGE_END) ? kl_batch_get_float (batch, lane, RANGE_END) : INFINITY;
  const double length = fmax (fmin (last, playing->clip->duration) - first, 0);
  const double end = repeat > 0 && speed != 0 ? start + repeat * length / fabs (speed) : INFINITY;
  const gint64 layer = *(const gint64 *) kl_batch_get (batch, lane, LAYER);
  const gboolean has_ended = now >= end;
  const double laps = has_ended ? repeat : kl_rate_to_frame (&(KlRate){ fabs (speed), length }, now - start);
  const double phase =
    length > 0 && isfinite (laps) ? (laps - (has_ended ? ceil (laps) - 1 : floor (laps))) * length : 0;

  if (!(now >= start) || (has_ended && (fade_out > 0 || !kl_batch_get_bool (batch, lane, HOLD)))) {
    kl_batch_hold (batch, lane, has_ended ? end : -INFINITY, has_ended ? INFINITY : start);
    return;
  }
  playing->origin = first;
  playing->time = first + (speed < 0 ? length - phase : phase);
  playing->weight = kl_weight_tidy (kl_batch_get_float (batch, lane, WEIGHT)) *
                    ramp (fmin (now, end) - start, kl_batch_get_float (batch, lane, FADE_IN)) *
                    ramp (end - now, fade_out);
  playing->layer = has_ended ? rank_ended (end, layer) : (double) layer;
  playing->is_left = has_ended != FALSE;
  playing->is_additive = kl_batch_get_bool (batch, lane, ADDITIVE) != FALSE;
  if (has_ended)
    kl_batch_hold (batch, lane, end, INFINITY);
}

static void
compute_strip (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const Resolved *resolved = resolve (batch, lane);
    KlPlaying playing = { resolved->clip, resolved->shares, .serial = resolved->serial };

    if (playing.clip)
      place (batch, lane, &playing);
    kl_batch_set_plain (batch, lane, KL_STRIP_PLAYING, &playing, sizeof playing);
    kl_batch_set_float (batch, lane, TIME, playing.time);
    kl_batch_set_float (batch, lane, INFLUENCE, playing.weight);
  }
}

const KlNodeInfo kl_mixer_info = {
  KL_NODE_INFO_INIT,
  .name = "mixer",
  KERNELS ({ kl_mix_compute, .select = kl_mix_select }),
  PORTS ([KL_MIXER_BELOW] = { "below", "T", .flags = KL_PORT_LAZY }, [KL_MIXER_MIX] = { "mix", "mix" },
         [KL_MIXER_DISPLAY] = { "display", "display" }, [KL_MIXER_VALUE] = RESULT ("T", NULL)),
};

const KlNodeInfo kl_clip_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "strip",
    .help = "Lays a clip out along its driver, and mixes it over the ports that the clip aims at.",
    KERNELS ({ compute_strip, .scratch_size = sizeof (Resolved), .clear_scratch = clear_resolved }),
    PORTS ({ "clip", "clip", "the name of the clip" },
           { "playing", "playing", .flags = KL_PORT_OUTPUT | KL_PORT_HIDDEN },
           { "driver", "float", "the timeline that it lies on", KL_PORT_FOLLOWS_TIME | KL_PORT_DRIVES },
           { "start", "float", "where on that it starts" },
           { "speed", "float", "seconds of the clip for each of the driver; negative runs back from the end",
             .initial = "1" },
           { "repeat", "float", "how many laps it plays; 0 for no end", .initial = "1", .maximum = INFINITY },
           { "range-start", "float", "the time in the clip at which a lap starts", .maximum = INFINITY },
           { "range-end", "float", "the time at which it ends; left out, the clip's duration",
             .maximum = INFINITY },
           { "has-range-end", "bool", .flags = KL_PORT_HIDDEN | KL_PORT_TELLS_GIVEN },
           { "fade-in", "float", "how long its weight rises after its start", .maximum = INFINITY },
           { "fade-out", "float", "how long its weight falls before its end", .maximum = INFINITY },
           { "weight", "float", "its weight in its layer", .initial = "1", .maximum = INFINITY },
           { "layer", "int", "higher layers are mixed over lower ones" },
           { "additive", "bool", "whether it adds its difference from its first pose" },
           { "mask", "mask", "the nodes and ports that it reaches" },
           { "hold", "bool", "whether it leaves its last pose, if it does not fade out", .initial = "true" },
           { "time", "float", "the time in the clip now, or 0 while it is out", KL_PORT_OUTPUT },
           { "influence", "float", "its weight now, with its fades", KL_PORT_OUTPUT }) },
  { KL_NODE_INFO_INIT, .name = "pose",
    .help =
      "Takes the clips that aim at a port, so that other nodes can follow the mix and then feed that port.",
    .types = KL_EVERY_TYPE,
    PORTS ([KL_POSE_PORT] = { "port", "T", "connected to the port that it stands for" },
           [KL_POSE_VALUE] = { "value", "T", "the rest value, which clips are mixed over" }) },
  { 0 },
};
