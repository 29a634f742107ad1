/* An example plugin, with one node type. To try it:
 *
 *   cc -shared -fPIC wave.c -o wave.so $(pkg-config --cflags --libs keyloom-1)
 *   KEYLOOM_PLUGIN_PATH=$PWD keyloom nodes wave
 */
#include <keyloom-plugin.h>
#include <math.h>

/* A kernel knows each port by its place in this list. */
enum { TIME, FREQUENCY, HEIGHT, VALUE };

static const KlPortInfo ports[] = {
  { "time", "float", "where on the wave to be", KL_PORT_FOLLOWS_TIME },
  { "frequency", "float", "cycles in a second", .initial = "1", .minimum = 0, .maximum = 1000 },
  { "height", "float", "how far it swings each way", .initial = "1" },
  { "value", "float", "the wave", KL_PORT_OUTPUT },
  { NULL },
};

/* Up to 64 nodes come at once, one in each lane, and only those whose inputs have changed. */
static void
compute (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    double cycles = kl_batch_get_float (batch, lane, TIME) * kl_batch_get_float (batch, lane, FREQUENCY);
    double height = kl_batch_get_float (batch, lane, HEIGHT);

    /* Setting an output also tells Keyloom whether it has changed. */
    kl_batch_set_float (batch, lane, VALUE, height * sin (2 * G_PI * cycles));
  }
}

/* Help, scene files and editors all go by the description. */
static const KlNodeInfo wave = {
  KL_NODE_INFO_INIT, .name = "wave", .help = "A sine wave.", .ports = ports, .compute = compute,
};

static gboolean
start (KlRegistry *registry, GError **error)
{
  return kl_registry_add_node_type (registry, &wave, error);
}

KL_DEFINE_PLUGIN (start)
