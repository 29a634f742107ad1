/* After any history of edits, reads and time changes, a lazy instance gives the bits that a freshly
 * built graph gives. That graph is built from the saved text, which tests saving too. */
#include "random-graph.h"

#define N_VIEWS 2

typedef struct {
  guint n_seeds, n_nodes, n_rounds;
  const char *const *types;
  gboolean has_clips;
} Recipe;

/* A value is an override; without one, this is a track's own display. */
typedef struct {
  KlNode *node;
  const char *port;
  KlValue *value;
  KlDisplay display;
} Override;

typedef struct {
  KlInstance *instance;
  KlRequest *request;
  GArray *ports, *overrides;
  KlPlayer *player;
} View;

static void
clear_override (gpointer data)
{
  Override *self = data;

  g_object_unref (self->node);
  kl_value_free (self->value);
}

static void
clear_port (gpointer port)
{
  g_object_unref (((RandomPort *) port)->node);
}

static void
apply_override (KlInstance *instance, KlNode *node, const Override *override)
{
  if (override->value)
    kl_instance_set_override (instance, node, override->port, override->value, NULL);
  else
    kl_instance_set_track_display (instance, KL_TRACK (node), override->display, NULL);
}

static void
drop_overrides (View *self)
{
  for (guint i = 0; i < self->overrides->len; i++) {
    const Override *override = &g_array_index (self->overrides, Override, i);

    if (override->value)
      kl_instance_clear_override (self->instance, override->node, override->port);
    else
      kl_instance_clear_track_display (self->instance, KL_TRACK (override->node));
  }
  g_array_set_size (self->overrides, 0);
}

/* Added ports but `one` come and go, so nothing is kept on them. */
static gboolean
is_lasting (RandomPort port)
{
  return port.node && (g_str_equal (port.port, "one") ||
                       kl_node_find_port (port.node, port.port, NULL) !=
                         kl_node_type_get_added_ports (kl_node_get_node_type (port.node)));
}

static void
add_override (View *self, GRand *random, RandomPort port)
{
  Override override = { g_object_ref (port.node), port.port,
                        .display = (KlDisplay) g_rand_int_range (random, 0, 3) };

  if (!KL_IS_TRACK (port.node) || g_rand_boolean (random))
    override.value =
      random_value (random, kl_port_spec_get_value_type (kl_node_find_port (port.node, port.port, NULL)));
  apply_override (self->instance, port.node, &override);
  g_array_append_val (self->overrides, override);
}

static void
renew_request (View *self, GRand *random, KlGraph *graph, guint n_ports)
{
  g_clear_object (&self->request);
  self->request = kl_request_new (self->instance);
  g_array_set_size (self->ports, 0);
  for (guint i = 0; i < n_ports; i++) {
    RandomPort port = random_port (random, graph);

    if (is_lasting (port) && kl_request_add (self->request, g_object_ref (port.node), port.port, NULL))
      g_array_append_val (self->ports, port);
  }
}

static void
edit (GRand *random, KlGraph *graph, const Recipe *recipe)
{
  if (recipe->has_clips && g_rand_boolean (random))
    edit_random_clip (random, graph);
  else
    make_random_edit (random, graph, recipe->types);
}

static void
use_player (View *self, GRand *random, KlClip *clip)
{
  g_autoptr (KlPlayback) playback =
    g_object_new (KL_TYPE_PLAYBACK, "clip", clip, "repeat", 0, "layer", random_below (random, 2), "weight",
                  random_below (random, 6) / 4.0, "additive", random_below (random, 5) == 0, NULL);

  if (random_below (random, 12) == 0)
    kl_player_reset (self->player);
  else if (g_rand_boolean (random))
    g_assert_true (kl_player_start (self->player, playback, 0, NULL));
  else
    g_assert_true (kl_player_advance (self->player, fabs (random_time (random)), NULL));
}

/* It stands where the view's is. */
static KlPlayer *
copy_player (const View *self, KlGraph *fresh)
{
  g_autoptr (GPtrArray) playbacks = kl_player_list_playbacks (self->player);
  KlPlayer *player = kl_player_new (kl_graph_get_instance (fresh), NULL);

  for (guint i = playbacks->len; i-- > 0;) {
    KlNode *clip = KL_NODE (kl_playback_get_clip (playbacks->pdata[i]));
    g_autoptr (KlPlayback) copy =
      kl_node_get_graph (clip) ? kl_playback_new (kl_graph_find_clip (fresh, kl_node_get_name (clip), NULL))
                               : NULL;

    for (const char *const *name = (const char *const[]){ "layer", "weight", "additive", "time", NULL };
         copy && *name; name++)
      g_binding_unbind (
        g_object_bind_property (playbacks->pdata[i], *name, copy, *name, G_BINDING_SYNC_CREATE));
    if (copy)
      g_object_set (copy, "paused", TRUE, NULL);
    g_assert_true (!copy || kl_player_start (player, copy, 0, NULL));
  }
  return player;
}

static void
use_view (View *self, GRand *random, KlGraph *graph)
{
  const RandomPort port = random_port (random, graph);
  KlClip *clip = random_clip (random, graph);

  if (clip && random_below (random, 4) == 0)
    use_player (self, random, clip);
  switch (g_rand_int_range (random, 0, 16)) {
  case 0:
    kl_instance_set_display (self->instance, g_rand_boolean (random)
                                               ? KL_DISPLAY_FULL
                                               : (KlDisplay) g_rand_int_range (random, 0, 3));
    break;
  case 1:
    if (is_lasting (port))
      add_override (self, random, port);
    break;
  case 2:
    drop_overrides (self);
    break;
  case 3:
    (g_rand_boolean (random) ? kl_graph_undo : kl_graph_redo) (graph, NULL, NULL);
    break;
  case 4:
  case 5:
    kl_request_update (self->request, NULL);
    break;
  case 6:
  case 7:
  case 8:
    kl_instance_set_time (self->instance, random_time (random));
    break;
  case 9:
  case 10:
    kl_instance_set_time (self->instance, kl_instance_get_time (self->instance) + 0.125);
    break;
  default:
    kl_value_free (port.node ? kl_instance_read (self->instance, port.node, port.port, NULL) : NULL);
  }
}

static KlGraph *
build_fresh (const View *self, const char *text)
{
  KlGraph *fresh = load_text (text);
  KlInstance *instance = kl_graph_get_instance (fresh);

  kl_instance_set_time (instance, kl_instance_get_time (self->instance));
  kl_instance_set_display (instance, kl_instance_get_display (self->instance));
  for (guint i = 0; i < self->overrides->len; i++) {
    const Override *override = &g_array_index (self->overrides, Override, i);

    if (kl_node_get_graph (override->node))
      apply_override (instance, node_of (fresh, kl_node_get_name (override->node)), override);
  }
  return fresh;
}

/* Printing keeps every bit but a NaN's. */
static void
compare (KlValue *lazy, KlGraph *fresh, RandomPort port, const char *text)
{
  g_autoptr (KlValue) value = lazy, expected = kl_node_read (node_of (fresh, kl_node_get_name (port.node)),
                                                             port.port, NULL);
  g_autofree char *got = value ? kl_value_to_string (value, KL_NOTATION_SCENE) : g_strdup ("an error");
  g_autofree char *wanted =
    expected ? kl_value_to_string (expected, KL_NOTATION_SCENE) : g_strdup ("an error");

  if (!g_str_equal (got, wanted))
    g_error ("%s.%s at %.17g is %s, and afresh %s, in:\n%s", kl_node_get_name (port.node), port.port,
             kl_instance_get_time (kl_graph_get_instance (fresh)), got, wanted, text);
}

/* Returns whether the request could be computed. */
static gboolean
check_request (View *self, KlGraph *fresh, const char *text)
{
  if (!kl_request_update (self->request, NULL))
    return FALSE;
  for (guint i = 0; i < self->ports->len; i++)
    compare (kl_request_get_value (self->request, i), fresh, g_array_index (self->ports, RandomPort, i),
             text);
  return TRUE;
}

/* A pinned instance gives what it gave, whatever is done to the graph meanwhile. */
static void
check_pinned (View *self, GRand *random, KlGraph *graph, const Recipe *recipe)
{
  const double time = kl_instance_get_time (self->instance);
  g_autoptr (GBytes) before = NULL, after = NULL;

  if (!kl_request_update (self->request, NULL))
    return;
  before = kl_request_get_bytes (self->request);
  kl_instance_pin (self->instance);
  for (guint i = 0; i < 6; i++) {
    edit (random, graph, recipe);
    kl_instance_set_time (self->instance, random_time (random));
    kl_request_update (self->request, NULL);
  }
  kl_instance_set_time (self->instance, time);
  g_assert_true (kl_request_update (self->request, NULL));
  after = kl_request_get_bytes (self->request);
  g_assert_true (g_bytes_equal (before, after));
  kl_instance_unpin (self->instance);
}

static guint
check_view (View *self, GRand *random, KlGraph *graph, const char *text, guint n_ports)
{
  g_autoptr (KlGraph) fresh = build_fresh (self, text);
  g_autoptr (KlPlayer) player G_GNUC_UNUSED = copy_player (self, fresh);
  gboolean is_checked;

  if (g_rand_int_range (random, 0, 4) == 0)
    kl_instance_pin (self->instance);
  is_checked = check_request (self, fresh, text);
  kl_instance_unpin (self->instance);
  if (!is_checked)
    renew_request (self, random, graph, n_ports);
  for (guint i = 0; i < 6; i++) {
    const RandomPort port = random_port (random, graph);

    if (port.node)
      compare (kl_instance_read (self->instance, port.node, port.port, NULL), fresh, port, text);
  }
  return is_checked != FALSE;
}

static KlGraph *
build_graph (const Recipe *recipe, GRand *random)
{
  KlGraph *graph = kl_graph_new ();

  for (guint i = 0; i < recipe->n_nodes; i++)
    add_random_node (random, graph, recipe->types);

  for (guint i = 0; recipe->has_clips && i < 10; i++)
    edit_random_clip (random, graph);

  /* A graph that was loaded saves in another way. */
  if (g_rand_boolean (random)) {
    g_autofree char *text = save_text (graph);

    g_object_unref (graph);
    graph = load_text (text);
  }
  return graph;
}

static guint
run_history (const Recipe *recipe, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (KlGraph) graph = build_graph (recipe, random);
  View views[N_VIEWS] = { { g_object_ref (kl_graph_get_instance (graph)) },
                          { kl_graph_new_instance (graph) } };
  guint n_checked = 0;

  for (View *view = views; view < views + N_VIEWS; view++) {
    g_array_set_clear_func (view->ports = g_array_new (FALSE, FALSE, sizeof (RandomPort)), clear_port);
    g_array_set_clear_func (view->overrides = g_array_new (FALSE, FALSE, sizeof (Override)), clear_override);
    view->player = kl_player_new (view->instance, NULL);
    renew_request (view, random, graph, 3 * recipe->n_nodes);
  }
  for (guint round = 0; round < recipe->n_rounds; round++) {
    g_autofree char *text = NULL;

    for (int i = g_rand_int_range (random, 0, 30); i > 0; i--)
      if (g_rand_int_range (random, 0, 4) == 0)
        edit (random, graph, recipe);
      else
        use_view (&views[g_rand_int_range (random, 0, N_VIEWS)], random, graph);
    if (round % 5 == 0)
      check_pinned (&views[1], random, graph, recipe);
    text = save_text (graph);
    n_checked += check_view (&views[round % N_VIEWS], random, graph, text, 3 * recipe->n_nodes);
  }
  for (View *view = views; view < views + N_VIEWS; view++) {
    g_array_unref (view->ports);
    g_array_unref (view->overrides);
    g_object_unref (view->player);
    g_object_unref (view->request);
    g_object_unref (view->instance);
  }
  return n_checked;
}

static void
test_recipe (gconstpointer data)
{
  const Recipe *recipe = data;
  const guint n_seeds = recipe->n_seeds * (g_test_thorough () ? 30 : 1);
  guint n_checked = 0;

  for (guint seed = 0; seed < n_seeds; seed++)
    n_checked += run_history (recipe, seed);
  g_assert_cmpuint (n_checked, >, n_seeds * recipe->n_rounds / 5);
}

#define TYPES(...) \
  (const char *const[]) { __VA_ARGS__, NULL }

int
main (int argc, char **argv)
{
  const Recipe scalars = { 40, 12, 40,
                           TYPES ("track.float", "track.float", "time", "add.float", "value.float",
                                  "switch.float", "choose.float", "sample-at.float", "compare.float",
                                  "floor.float", "tcb.float", "track.bool") };
  const Recipe rigs = { 20, 25, 30,
                        TYPES ("transform", "transform", "transform", "track.vec3", "track.quat", "decompose",
                               "split.vec3", "join.vec3", "track.float", "switch.matrix") };
  const Recipe tracks = { 25, 10, 30,
                          TYPES ("track.floats", "track.string", "track.matrix", "track.transform",
                                 "track.color", "track.int", "track.vec2", "track.vec4", "mix.floats",
                                 "time") };
  const Recipe wide = { 2, 450, 14,
                        TYPES ("transform", "transform", "track.vec3", "track.quat", "track.float",
                               "track.float", "add.float") };
  const Recipe clips = { 40, 14, 30,
                         TYPES ("transform", "transform", "morph", "track.vec3", "track.float", "value.color",
                                "value.string", "add.float", "sample-at.matrix", "skeleton", "strip"),
                         TRUE };
  const Recipe everything = { 5, 60, 20, NULL, TRUE };

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/random/scalars", &scalars, test_recipe);
  g_test_add_data_func ("/random/rigs", &rigs, test_recipe);
  g_test_add_data_func ("/random/tracks", &tracks, test_recipe);
  g_test_add_data_func ("/random/wide", &wide, test_recipe);
  g_test_add_data_func ("/random/clips", &clips, test_recipe);
  g_test_add_data_func ("/random/everything", &everything, test_recipe);
  return g_test_run ();
}
