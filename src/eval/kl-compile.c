/* Places the steps that some ports need: first each in a lane, sources before readers, and then,
 * once every new chunk's size is known, their addresses and links. */
#include "eval/kl-plan-private.h"

#include "model/kl-clip-private.h"

/* The step that has @role for a port. With no port, the clock's output @clock, or a constant if that is
 * negative. */
typedef struct {
  KlPort *port;
  KlRole role;
  int clock;
} Site;

/* Where a port's readers find it. */
static Site
site_of (KlPort *port)
{
  return (Site){ port, port->is_tapped            ? KL_ROLE_TAP
                       : port->is_mixed           ? KL_ROLE_MIXER
                       : kl_port_is_output (port) ? KL_ROLE_NODE
                                                  : KL_ROLE_TAP };
}

static KlStep
step_of (Site site)
{
  if (!site.port)
    return site.clock < 0 ? KL_NO_STEP : KL_CLOCK_STEP;
  return *kl_port_get_step (site.port, site.role);
}

static guint
output_of (Site site)
{
  if (!site.port)
    return (guint) site.clock;
  return site.role == KL_ROLE_TAP     ? KL_TAP_OUT
         : site.role == KL_ROLE_MIXER ? KL_MIXER_VALUE
                                      : site.port->index;
}

static const KlKernel *
kernel_of (KlPlan *self, Site site)
{
  return site.role != KL_ROLE_NODE ? kl_plan_get_plumbing (self, site.role, site.port)
                                   : &site.port->node->type->kernels[kl_port_get_spec (site.port)->kernel];
}

/* What gives a port its value, leaving clips and overrides aside. */
static Site
origin_of (KlPort *port)
{
  KlPortFlags follows = port->is_set ? 0 : kl_port_get_spec (port)->info.flags & KL_PORT_FOLLOWS;

  if (kl_port_is_output (port))
    return (Site){ .port = port };
  if (port->source && !kl_node_is_stand_in (port->node))
    return site_of (port->source);
  if (follows == KL_PORT_FOLLOWS_TIME)
    return (Site){ .clock = KL_CLOCK_TIME };
  if (follows == KL_PORT_FOLLOWS_DISPLAY)
    return (Site){ .clock = KL_CLOCK_DISPLAY };
  return (Site){ .clock = follows ? KL_CLOCK_RATE : -1 };
}

/* What a kernel reads for one of its node's ports. A chunk has no column for an added constant. */
static Site
feed_of (KlPort *port)
{
  return port->is_tapped || port->is_mixed || (kl_port_as_added (port) && !port->source) ? site_of (port)
                                                                                         : origin_of (port);
}

static Site
get_input (Site site, gsize input)
{
  if (site.role == KL_ROLE_NODE)
    return feed_of (&site.port->node->ports[input]);
  if (site.role == KL_ROLE_TAP && site.port->is_mixed)
    return (Site){ site.port, KL_ROLE_MIXER };
  if (site.role == KL_ROLE_MIXER && input != KL_MIXER_BELOW)
    return (Site){ .clock = input == KL_MIXER_MIX ? KL_CLOCK_MIX : KL_CLOCK_DISPLAY };
  return origin_of (site.port);
}

/* The ports that a step reads beyond those of its kernel, until the next call. A mixer's are those of strips. */
static const GPtrArray *
list_added (KlPlan *self, Site site)
{
  if (site.role == KL_ROLE_NODE && site.port->node->extras)
    return site.port->node->extras->added;
  if (self->added->len > 0)
    g_ptr_array_set_size (self->added, 0);
  if (site.role == KL_ROLE_MIXER)
    kl_port_list_strips (site.port, self->added);
  return self->added;
}

/* The least depth at which a step may read @feed, or else @feed is left pending. */
static guint
require (KlPlan *self, Site feed)
{
  if (!feed.port)
    return 1;
  if (step_of (feed))
    return kl_plan_get_chunk (self, KL_STEP_CHUNK (step_of (feed)))->depth + 1;
  g_array_append_val (self->pending, feed);
  return 0;
}

/* A child joins its parent's chunk if that has a later lane free, and is deep enough for it. */
static KlStep
find_lane (KlPlan *self, const KlKernel *kernel, guint8 kind, guint depth, KlStep parent)
{
  guint id, least_capacity = 0;

  if (parent != KL_NO_STEP) {
    const KlChunk *chunk = kl_plan_get_chunk (self, KL_STEP_CHUNK (parent));
    guint64 later_lanes = kl_chunk_get_free_lanes (chunk) & -KL_STEP_BIT (parent);

    if (chunk->kernel == kernel && chunk->depth >= depth) {
      if (later_lanes)
        return KL_STEP (KL_STEP_CHUNK (parent), __builtin_ctzll (later_lanes));
      least_capacity = 2 * chunk->capacity;
    }
    depth = MAX (depth, chunk->depth + 1);
  }
  id = kl_plan_find_open_chunk (self, kernel, kind, depth, least_capacity);
  return KL_STEP (id, __builtin_ctzll (kl_chunk_get_free_lanes (kl_plan_get_chunk (self, id))));
}

/* Returns FALSE if it must wait for steps that it has left pending. */
static gboolean
place (KlPlan *self, Site site)
{
  const KlKernel *kernel = kernel_of (self, site);
  const GPtrArray *added = list_added (self, site);
  const guint n_pending = self->pending->len;
  KlStep parent = KL_NO_STEP, step;

  /* A root that nothing animates leaves room for the tracks of its children, so that they join its chunk. */
  guint depth = kernel->chained != KL_NO_PORT ? 2 : 1;

  KL_FOR_EACH_LANE (input, kernel->info.inputs) {
    Site feed = get_input (site, input);
    guint least = require (self, feed);

    if (input == kernel->chained)
      parent = step_of (feed);
    else
      depth = MAX (depth, least);
  }
  for (guint i = 0; i < added->len; i++) {
    guint least = require (self, feed_of (added->pdata[i]));

    depth = MAX (depth, least);
  }
  if (self->pending->len > n_pending)
    return FALSE;

  /* Mixers are kept apart by port, as the channels of a packed clip are. */
  step = find_lane (self, kernel, site.role == KL_ROLE_MIXER ? site.port->index : 0, depth, parent);
  kl_plan_write_chunk (self, KL_STEP_CHUNK (step))->used |= KL_STEP_BIT (step);
  if (site.role != KL_ROLE_NODE)
    *kl_port_get_step (site.port, site.role) = step;
  else
    KL_FOR_EACH_LANE (output, kernel->info.outputs)
      site.port->node->ports[output].step = step;
  g_array_append_val (self->placed, site);
  self->n_steps++;
  return TRUE;
}

static guint32
offset_of (const KlPlan *self, Site site)
{
  KlStep step = step_of (site);

  return kl_chunk_get_slot (kl_plan_get_chunk (self, KL_STEP_CHUNK (step)), output_of (site),
                            KL_STEP_LANE (step));
}

static void
link_feed (KlPlan *self, Site feed, KlStep step, guint input, KlEffect effect)
{
  KlLink link = { .chunk = KL_STEP_CHUNK (step),
                  .input = (guint8) input,
                  .output = (guint8) output_of (feed),
                  .effect = (guint8) effect };

  kl_chunk_link (kl_plan_write_chunk (self, KL_STEP_CHUNK (step_of (feed))), link,
                 KL_STEP_LANE (step_of (feed)), KL_STEP_LANE (step));
}

static void
adopt (KlChunk *chunk, KlStep step)
{
  const KlStep *parents = chunk->sources + chunk->kernel->chained * (gsize) chunk->capacity;
  guint n_lanes_in_line = 0;

  chunk->descendants[KL_STEP_LANE (step)] = 0;
  for (KlStep above = step; KL_STEP_CHUNK (above) == KL_STEP_CHUNK (step);
       above = parents[KL_STEP_LANE (above)]) {
    chunk->descendants[KL_STEP_LANE (above)] |= KL_STEP_BIT (step);
    n_lanes_in_line++;
  }
  chunk->generations[n_lanes_in_line - 1] |= KL_STEP_BIT (step);
}

static void
wire_input (KlPlan *self, KlChunk *chunk, KlStep step, guint input, Site feed)
{
  const KlKernel *kernel = chunk->kernel;
  const gsize cell = (gsize) input * chunk->capacity + KL_STEP_LANE (step);
  const gboolean is_read = (kernel->eager_inputs | kernel->lazy_inputs) & KL_PORT_BIT (input) ? TRUE : FALSE;

  chunk->sources[cell] = step_of (feed);
  if (step_of (feed) == KL_NO_STEP) {
    chunk->offsets[cell] = kl_chunk_get_slot (chunk, input, KL_STEP_LANE (step));
    return;
  }
  chunk->offsets[cell] = offset_of (self, feed);
  if (kernel->lazy_inputs & KL_PORT_BIT (input))
    chunk->lazy |= KL_STEP_BIT (step);
  if (KL_STEP_CHUNK (step_of (feed)) != KL_STEP_CHUNK (step))
    link_feed (self, feed, step, input,
               !is_read                  ? KL_EFFECT_NONE
               : input == kernel->driver ? KL_EFFECT_MOVED
                                         : KL_EFFECT_DIRTY);
}

static void
wire_added (KlPlan *self, KlChunk *chunk, KlStep step, const GPtrArray *ports)
{
  KlStepExtras *extras = kl_step_extras_new (ports->len);

  if (!chunk->extras)
    chunk->extras = g_new0 (KlStepExtras *, chunk->capacity);
  chunk->extras[KL_STEP_LANE (step)] = extras;
  for (guint i = 0; i < extras->n_added; i++) {
    const KlAddedPort *added = kl_port_as_added (ports->pdata[i]);
    const gboolean is_lazy = (kl_port_get_spec (ports->pdata[i])->info.flags & KL_PORT_LAZY) != 0;
    const gboolean is_sampled = is_lazy && chunk->kernel->info.flags & KL_KERNEL_SAMPLES_LAZY;
    const Site feed = feed_of (ports->pdata[i]);

    extras->inputs[i] = added ? (KlAddedInput){ g_ref_string_acquire (added->name), offset_of (self, feed),
                                                added->key, added->field }
                              : (KlAddedInput){ g_ref_string_new_intern (""), offset_of (self, feed) };
    extras->feeds[i] = (KlAddedFeed){ step_of (feed), (guint8) output_of (feed), (guint8) is_lazy };
    extras->n_eager += !is_lazy;
    chunk->lazy |= is_lazy && !is_sampled ? KL_STEP_BIT (step) : 0;
    link_feed (self, feed, step, KL_ADDED_PORT, is_sampled ? KL_EFFECT_NONE : KL_EFFECT_DIRTY);
  }
}

static void
wire (KlPlan *self, Site site)
{
  const KlStep step = step_of (site);
  const gsize lane = KL_STEP_LANE (step);
  KlChunk *chunk = kl_plan_get_chunk (self, KL_STEP_CHUNK (step));
  const KlKernel *kernel = chunk->kernel;
  const GPtrArray *added = list_added (self, site);

  chunk->owners[lane] = site.port;
  g_clear_pointer (&chunk->lineup, kl_lineup_unref);
  KL_FOR_EACH_LANE (output, kernel->info.outputs)
    chunk->offsets[output * chunk->capacity + lane] = kl_chunk_get_slot (chunk, output, lane);
  KL_FOR_EACH_LANE (input, kernel->info.inputs)
    wire_input (self, chunk, step, (guint) input, get_input (site, input));
  if (chunk->descendants)
    adopt (chunk, step);
  if (added->len > 0 || kernel->info.flags & KL_KERNEL_SHARED)
    wire_added (self, chunk, step, added);
  kl_plan_log (self, step, KL_NEW_STEP);
}

void
kl_plan_compile (KlPlan *self, KlPort *const *ports, guint n_ports)
{
  if (!self->pending) {
    self->pending = g_array_new (FALSE, FALSE, sizeof (Site));
    self->placed = g_array_new (FALSE, FALSE, sizeof (Site));
  }
  for (guint i = 0; i < n_ports; i++) {
    KL_LOOK_AHEAD (ahead, n_ports - i, ports[i + ahead]);
    for (require (self, site_of (ports[i])); self->pending->len > 0;) {
      Site site = g_array_index (self->pending, Site, self->pending->len - 1);

      if (step_of (site) || place (self, site))
        g_array_set_size (self->pending, self->pending->len - 1);
    }
  }
  if (self->placed->len == 0)
    return;
  kl_plan_size_new_chunks (self);
  for (guint i = 0; i < self->placed->len; i++) {
    KL_LOOK_AHEAD (ahead, self->placed->len - i, g_array_index (self->placed, Site, i + ahead).port);
    wire (self, g_array_index (self->placed, Site, i));
  }
  for (guint i = 0; i < self->placed->len; i++) {
    const Site site = g_array_index (self->placed, Site, i);
    KlChunk *chunk =
      site.role == KL_ROLE_MIXER ? kl_plan_get_chunk (self, KL_STEP_CHUNK (step_of (site))) : NULL;

    if (chunk && !chunk->lineup)
      kl_plan_renew_lineup (self, chunk);
  }
  g_array_set_size (self->placed, 0);
}

KlAddress
kl_plan_locate (const KlPlan *self, const KlPort *port)
{
  Site site = site_of ((KlPort *) port);

  return (KlAddress){ step_of (site), offset_of (self, site) };
}
