/* Handlers of every signal do anything at all. A sanitizer sees most of what can go wrong. */
#include "play/stage.h"
#include "random-graph.h"

#define SCENE \
  "keyloom: 1\n" \
  "nodes: {x: {type: value.float, value: 100}, y: {type: value.float}, t: {type: time}, j: {type: transform}}\n" \
  "clips:\n" \
  "  a: {markers: {m: [0, 0.25]}, channels: {x.value: {keys: [{at: 0, value: 0}, {at: 0.5, value: 1}]}}}\n" \
  "  b: {fade: 0.2, channels: {x.value: {keys: [{at: 1, value: 5}]}, y.value: {keys: [{at: 0, value: 2}]}}}\n" \
  "  c: {channels: {j.position: {keys: [{at: 0, value: [0, 0, 0]}, {at: 0.3, value: [0, 0, 1]}]}}}\n" \
  "  d: {channels: {y.value: {keys: [{at: 0, value: 7}]}}}\n" \
  "controllers:\n" \
  "  c:\n" \
  "    responses:\n" \
  "      - {event: e0, state: s1, return: true, force: true}\n" \
  "      - {event: e1, active: keep, steps: [{play: b, sync: {target: a, mode: time}}, {wait-frame: 6}, {stop: '*'}]}\n" \
  "      - {event: e2, fade-out: 0.1, steps: [{play: a, wait: true, sync: b}, {emit: e}]}\n" \
  "      - {event: e3, enqueue: true, steps: [{wait: 0.1}, {stop: a}, {wait-event: e0}]}\n" \
  "    states:\n" \
  "      s0: {transition: 0.3, steps: [{play: a, repeat: 0, sync: {target: b, mode: blended}}, {wait-marker: m}, {emit: e}]}\n" \
  "      s1: {next: s0, steps: [{parallel: [{play: b, wait: true}, {sequence: [{wait: 0.2}, {emit: e}]}]}]}\n"

enum { N_PLAYBACKS = 5, N_CONTROLLERS = 2 };

typedef struct {
  GRand *random;
  KlGraph *graph;
  KlPlayer *player;
  KlPlayback *playbacks[N_PLAYBACKS];
  KlController *controllers[N_CONTROLLERS];
  guint n_deeds_left;
} Host;

static void meddle (Host *self);

static void
overhear (Host *self, gpointer object, const char *signals)
{
  g_auto (GStrv) names = g_strsplit (signals, " ", 0);

  for (char **name = names; object && *name; name++)
    if (random_below (self->random, 3) > 0)
      g_signal_connect_swapped (object, *name, G_CALLBACK (meddle), self);
}

#define PLAYBACK_SIGNALS "started looped marker finished stopped paused resumed notify"

static KlPlayback *
make_playback (Host *self, KlNode *node)
{
  g_autoptr (KlValue) end = kl_value_new_float (3);
  KlClip *clip = random_clip (self->random, self->graph);
  gpointer playback = NULL;

  if (clip && random_below (self->random, 3) > 0)
    playback = kl_playback_new (clip);
  else if (node &&
           (playback = kl_action_new (node, "value", NULL, end, random_below (self->random, 3) * 0.2, NULL)))
    overhear (self, playback, "stepped");
  overhear (self, playback, PLAYBACK_SIGNALS);
  return playback;
}

static void
change_playback (Host *self, KlPlayback *playback, KlNode *node)
{
  const double amount = random_below (self->random, 4) * 0.25;
  const guint number = random_below (self->random, 3);

  switch (random_below (self->random, 18)) {
  case 0:
    kl_playback_stop (playback, amount);
    break;
  case 1:
    kl_playback_seek (playback, amount);
    break;
  case 2:
    kl_playback_fade (playback, number * 0.5, amount);
    break;
  case 3:
    kl_playback_set_speed (playback, 8 * amount - 2);
    break;
  case 4:
    kl_playback_set_paused (playback, number == 0);
    break;
  case 5:
    kl_playback_set_repeat (playback, number);
    break;
  case 6:
    kl_playback_set_range (playback, number * 0.1, amount);
    break;
  case 7:
    kl_playback_set_layer (playback, (int) number);
    break;
  case 8:
    kl_playback_set_additive (playback, number == 0);
    break;
  case 9:
  case 10:
    kl_playback_sync (playback, self->playbacks[random_below (self->random, N_PLAYBACKS)], number, NULL);
    break;
  case 11:
    (number ? kl_playback_drive_weight : kl_playback_drive_time) (playback, node, "value", NULL);
    break;
  case 12:
    g_object_set (playback, "fade-out", amount, NULL);
    break;
  default:
    (number ? kl_player_start : kl_player_crossfade) (self->player, playback, amount, NULL);
  }
}

static void
direct (Host *self, KlController **controller)
{
  const char event[] = { 'e', (char) ('0' + random_below (self->random, 4)), 0 };

  if (!*controller) {
    overhear (self, *controller = kl_controller_new (self->player, "c", NULL),
              "state-changed state-completed emitted dispatched");
    if (*controller)
      kl_controller_start (*controller, NULL);
  } else if (random_below (self->random, 8) == 0) {
    g_clear_object (controller);
  } else if (random_below (self->random, 12) == 0) {
    kl_controller_stop (*controller, random_below (self->random, 2));
  } else {
    kl_controller_dispatch (*controller, event, NULL, NULL);
  }
}

static void
edit (Host *self, KlNode *node)
{
  KlClip *clip = random_clip (self->random, self->graph);

  switch (clip && node ? random_below (self->random, 8) : 0) {
  case 0:
  case 1:
    kl_graph_undo (self->graph, NULL, NULL);
    break;
  case 2:
    kl_graph_remove_node (self->graph, node, NULL);
    break;
  case 3:
    kl_graph_remove_node (self->graph, KL_NODE (clip), NULL);
    break;
  case 4:
    kl_node_set_float (KL_NODE (clip), "duration", random_below (self->random, 3) * 0.3, NULL);
    break;
  case 5:
    kl_clip_add_marker (clip, "n", 0.1, NULL);
    break;
  case 6:
    kl_node_expose_pose (node, "value", NULL);
    break;
  default:
    kl_clip_add_channel (clip, node, "value", NULL);
  }
}

static void
release_player (Host *self)
{
  for (guint i = 0; i < N_CONTROLLERS; i++)
    g_clear_object (&self->controllers[i]);
  g_clear_object (&self->player);
}

static void
meddle (Host *self)
{
  KlPlayback **playback = &self->playbacks[random_below (self->random, N_PLAYBACKS)];
  KlNode *node = kl_graph_find_node (self->graph, g_rand_boolean (self->random) ? "x" : "y", NULL);
  const guint deed = random_below (self->random, 100);

  if (self->n_deeds_left == 0 || !self->player)
    return;
  self->n_deeds_left--;
  if (deed < 10 || (deed < 55 && !*playback)) {
    g_clear_object (playback);
    *playback = make_playback (self, node);
  } else if (deed < 55) {
    change_playback (self, *playback, node);
  } else if (deed < 75) {
    direct (self, &self->controllers[deed % N_CONTROLLERS]);
  } else if (deed < 83) {
    edit (self, node);
  } else if (deed < 96) {
    g_assert_true (!node || isfinite (kl_node_read_float (node, "value", NULL)));
    kl_graph_update (self->graph, deed);
  } else if (deed == 96) {
    kl_player_extract_root_motion (self->player, node_of (self->graph, "j"), KL_ROOT_MOTION_GROUND, NULL,
                                   NULL);
  } else if (deed == 97) {
    kl_player_reset (self->player);
  } else if (deed == 98) {
    release_player (self);
  }
}

static void
run (guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (KlGraph) graph = load_text (SCENE);
  g_autoptr (KlGraph) saved = NULL;
  g_autofree char *text = NULL;
  Host host = { random, graph };

  overhear (&host, graph, "needs-update");
  for (guint step = 0; step < 60; step++) {
    if (!host.player)
      overhear (&host, host.player = kl_player_new (kl_graph_get_instance (graph), NULL), PLAYBACK_SIGNALS);
    host.n_deeds_left = 20;
    for (guint i = 0; i < 3; i++)
      meddle (&host);
    if (host.player)
      g_assert_true (kl_player_advance (host.player, random_below (random, 4) * 0.125, NULL));
  }
  host.n_deeds_left = 0;
  release_player (&host);
  for (guint i = 0; i < N_PLAYBACKS; i++)
    g_clear_object (&host.playbacks[i]);

  /* Nothing of the player stays behind. */
  saved = load_text (text = save_text (graph));
  if (kl_graph_find_node (graph, "x", NULL))
    g_assert_cmpfloat (float_at (graph, "x.value", 0), ==, float_at (saved, "x.value", 0));
}

static void
test_anything (void)
{
  for (guint seed = 0; seed < (g_test_thorough () ? 2000 : 300); seed++)
    run (seed);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/handlers/anything", test_anything);
  return g_test_run ();
}
