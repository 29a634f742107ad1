/* Huge, tiny and non-finite times, speeds and counts, in any order. Each is taken, or is refused with an error
 * or as a programmer's mistake. Nothing hangs, and no clock or pose stops being a number. */
#include "play/stage.h"
#include "random-graph.h"

static double
pick (GRand *random)
{
  static const double numbers[] = { 0,     0.25,  1,           -1,           5e-324, 1e-300,   1e-12,    1e18,
                                    -1e18, 1e300, G_MAXDOUBLE, -G_MAXDOUBLE, NAN,    INFINITY, -INFINITY };

  return numbers[random_below (random, G_N_ELEMENTS (numbers))];
}

static void
change (GRand *random, Stage *stage, KlPlayback *playback, KlPlayback *other)
{
  const double a = pick (random), b = pick (random);
  g_autoptr (KlValue) end = kl_value_new_float (1);
  g_autoptr (KlAction) action G_GNUC_UNUSED = NULL;
  const guint choice = random_below (random, 14);

  g_test_message ("%u: %g %g", choice, a, b);
  switch (choice) {
  case 0:
  case 1:
    kl_player_start (stage->player, playback, random_below (random, 2) ? a : 0, NULL);
    break;
  case 2:
    kl_playback_set_speed (playback, a);
    break;
  case 3:
    kl_playback_set_repeat (playback, a > 1 ? G_MAXUINT : a > 0);
    break;
  case 4:
    kl_playback_seek (playback, a);
    break;
  case 5:
    kl_playback_set_range (playback, a, b);
    break;
  case 6:
    kl_playback_fade (playback, a, b);
    break;
  case 7:
    kl_playback_stop (playback, a);
    break;
  case 8:
    kl_playback_sync (playback, other, random_below (random, 3), NULL);
    break;
  case 9:
    action = kl_player_move (stage->player, node_of (stage->graph, "y"), "value", NULL, end, a,
                             KL_EASING_LINEAR, b > 0, NULL);
    break;
  case 10:
    kl_graph_update (stage->graph, a);
    break;
  default:
    kl_player_advance (stage->player, a, NULL);
  }
}

static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  return g_strcmp0 (domain, "Keyloom") != 0 || !(level & G_LOG_LEVEL_CRITICAL);
}

static void
ignore (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

static void
test_playing (void)
{
  g_test_log_set_fatal_handler (is_fatal, NULL);
  g_log_set_handler ("Keyloom", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, ignore, NULL);
  for (guint32 seed = 0; seed < (g_test_slow () ? 5000 : 200); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (KlGraph) graph =
      load_text ("keyloom: 1\nnodes: {x: {type: value.float}, y: {type: value.float}}\n"
                 "clips: {" RAMP ("a", 0, 1, 1, "") RAMP ("b", 1, 2, 0.3, "") "}");
    g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (graph), NULL);
    g_autoptr (KlPlayback) a = kl_player_play (player, clip_of (graph, "a"), 0, NULL),
                           b = kl_playback_new (clip_of (graph, "b"));

    g_test_message ("seed %u", seed);
    for (guint i = 0; i < 20; i++) {
      const gboolean is_first = g_rand_boolean (random);

      change (random, &(Stage){ graph, player }, is_first ? a : b, is_first ? b : a);
      g_assert_true (isfinite (kl_player_get_time (player)));
      g_assert_true (isfinite (kl_playback_get_time (a)) && isfinite (kl_playback_get_time (b)));
      g_assert_cmpfloat_with_epsilon (kl_node_read_float (node_of (graph, "x"), "value", NULL), 1, 1.001);
      g_assert_cmpfloat_with_epsilon (kl_node_read_float (node_of (graph, "y"), "value", NULL), 0.5, 0.501);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/extremes/playing", test_playing);
  return g_test_run ();
}
