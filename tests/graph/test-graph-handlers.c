/* Handlers of the graph's signals, and of the properties that it writes, do anything at all. Afterwards the
 * graph must say what a fresh copy of it says. */
#include "graph/gadget.h"
#include "random-graph.h"

#define MOST_DEEDS 6

static const char *const types[] = {
  "track.float", "add.float", "time", "transform", "sample-at.float", NULL
};

typedef struct {
  GRand *random;
  KlGraph *graph; /* until a handler releases it */
  KlPlayer *player;
  KlController *controller;
  GObject *gadget;
  guint n_deeds, n_heard;
} Host;

static void
release (Host *self)
{
  g_autoptr (KlGraph) graph G_GNUC_UNUSED = g_steal_pointer (&self->graph);
  g_autoptr (KlPlayer) player G_GNUC_UNUSED = g_steal_pointer (&self->player);

  g_clear_object (&self->controller);
}

static void
do_anything (Host *self)
{
  const RandomPort port = random_port (self->random, self->graph),
                   other = random_port (self->random, self->graph);
  const double time = random_time (self->random);

  switch (port.node ? random_below (self->random, 16) : 0) {
  case 0:
    kl_graph_add_node (self->graph, types[random_below (self->random, G_N_ELEMENTS (types) - 1)], NULL, NULL);
    break;
  case 1:
    kl_graph_remove_node (self->graph, port.node, NULL);
    break;
  case 2:
    kl_node_connect_port (port.node, port.port, other.node, other.port, NULL);
    break;
  case 3:
    kl_node_set_float (port.node, port.port, time, NULL);
    break;
  case 4:
    kl_graph_undo (self->graph, NULL, NULL);
    break;
  case 5:
    kl_graph_redo (self->graph, NULL, NULL);
    break;
  case 6:
    kl_node_key (port.node, port.port, NULL);
    break;
  case 7:
    if (self->gadget)
      kl_node_bind (port.node, port.port, self->gadget, "double", NULL);
    break;
  case 8:
    kl_controller_dispatch (self->controller, time < 2 ? "up" : "down", NULL, NULL);
    break;
  case 9:
    kl_player_advance (self->player, 0.3, NULL);
    break;
  case 10:
    g_free (kl_graph_to_string (self->graph, NULL));
    break;
  case 11:
    if (random_below (self->random, 8) == 0)
      g_clear_object (&self->gadget);
    else if (random_below (self->random, 4) == 0)
      release (self);
    break;
  case 12:
    kl_node_rename (port.node, time < 2 ? "one" : "two", NULL);
    break;
  default:
    kl_graph_update (self->graph, time);
  }
}

static void
on_signal (Host *self)
{
  self->n_heard++;
  if (self->graph && self->n_deeds < MOST_DEEDS) {
    self->n_deeds++;
    do_anything (self);
  }
}

static void
check_against_copy (KlGraph *graph)
{
  g_autofree char *text = save_text (graph);
  g_autoptr (KlGraph) copy = load_text (text);
  g_autoptr (KlInstance) instance = kl_graph_new_instance (graph);
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);

  kl_instance_set_time (instance, 0.5);
  kl_graph_update (copy, 0.5);
  for (guint i = 0; i < nodes->len; i++) {
    g_autoptr (KlValue) value = kl_instance_read (instance, nodes->pdata[i], "value", NULL);
    g_autoptr (KlValue) fresh =
      kl_node_read (node_of (copy, kl_node_get_name (nodes->pdata[i])), "value", NULL);

    g_assert_true (value && fresh ? kl_value_equal (value, fresh) : value == fresh);
  }
}

static void
set_up (Host *self, const char *signal)
{
  self->graph = load_text (
    "keyloom: 1\nnodes: {x: {type: track.float, keys: [{at: -4, value: 0}, {at: 9, value: 1}]}}\n"
    "clips: {up: {channels: {x.value: {keys: [{at: 0, value: 0}, {at: 1, value: 1}]}}}, down: {}}\n"
    "controllers: {c: {start: up}}");
  self->player = kl_player_new (kl_graph_get_instance (self->graph), NULL);
  self->controller = kl_controller_new (self->player, "c", NULL);
  self->gadget = test_gadget_new ();
  g_assert_true (kl_controller_start (self->controller, NULL));
  g_assert_nonnull (kl_node_bind (node_of (self->graph, "x"), "value", self->gadget, "double", NULL));
  for (guint i = 0; i < 6; i++)
    add_random_node (self->random, self->graph, types);
  g_signal_connect_swapped (g_str_equal (signal, "notify") ? (gpointer) self->gadget : self->graph, signal,
                            G_CALLBACK (on_signal), self);
}

static void
test_signal (gconstpointer signal)
{
  guint n_heard = 0, n_released = 0;

  for (guint32 seed = 0; seed < (g_test_slow () ? 20000 : 300); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    Host self = { random };
    gpointer graph;

    set_up (&self, signal);
    g_object_add_weak_pointer (graph = self.graph, &graph);
    for (guint round = 0; round < 30 && self.graph; round++) {
      self.n_deeds = 0;
      do_anything (&self);
    }
    self.n_deeds = MOST_DEEDS;
    n_heard += self.n_heard;
    n_released += !self.graph;
    if (self.graph)
      check_against_copy (self.graph);
    release (&self);
    g_clear_object (&self.gadget);
    g_assert_null (graph);
  }
  g_assert_cmpuint (n_heard, >, 300);
  g_assert_cmpuint (n_released, >, 0);
}

int
main (int argc, char **argv)
{
  static const char *const signals[] = { "changed", "committed", "needs-update", "notify" };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++) {
    g_autofree char *path = g_strconcat ("/graph-handlers/", signals[i], NULL);

    g_test_add_data_func (path, signals[i], test_signal);
  }
  return g_test_run ();
}
