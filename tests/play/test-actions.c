#include "graph/gadget.h"
#include "play/stage.h"

#define NODES \
  "box: {type: transform}, tint: {type: value.color, value: [1, 0, 0]}, frame: {type: value.int, value: -1}"

static KlValue *
parse (KlNode *node, const char *port, const char *text)
{
  return text ? kl_value_parse (*text == '[' || *text == '{'
                                  ? kl_port_spec_get_value_type (kl_node_find_port (node, port, NULL))
                                  : kl_registry_find_value_type (kl_registry_get (), "float", NULL),
                                text, NULL, NULL)
              : NULL;
}

/* The stage keeps it. */
static KlPlayback *
move (Stage *stage, const char *path, const char *from, const char *to, double seconds, KlEasing easing,
      guint repeat)
{
  const char *port;
  KlNode *node = kl_graph_find_port (stage->graph, path, &port, NULL);
  g_autoptr (KlValue) first = parse (node, port, from), last = parse (node, port, to);
  KlAction *action = kl_player_move (stage->player, node, port, first, last, seconds, easing, repeat, NULL);

  g_ptr_array_add (stage->playbacks, action);
  return KL_PLAYBACK (action);
}

static void
test_every_kind (void)
{
  g_autoptr (Stage) stage = stage_new (NODES, "");
  g_autofree char *before = save_text (stage->graph);

  move (stage, "box.position", "[0, 0, 0]", "[100, 200, 0]", 1.5, KL_EASING_QUAD_OUT, 1);
  move (stage, "box.rotation", NULL, "{euler: [0, 270, 0]}", 1.5, KL_EASING_LINEAR, 1);
  move (stage, "box.scale", NULL, "[3, 3, 3]", 0.5, KL_EASING_LINEAR, 0);
  move (stage, "tint.value", NULL, "0", 1, KL_EASING_LINEAR, 1);
  move (stage, "x.value", "0", "1", 0, KL_EASING_LINEAR, 1);
  assert_at (stage, 0.75, "box.position", "[75, 150, 0]");
  assert_at (stage, 0.75, "box.rotation", "{euler: [0, -45, 0]}");
  assert_at (stage, 0.75, "box.scale", "[2, 2, 2]");
  assert_at (stage, 0.75, "tint.value", "[1, 0, 0, 0.25]");
  assert_at (stage, 0.75, "x.value", "1");
  move (stage, "tint.value", NULL, "[0, 0, 1, 0.75]", 1, KL_EASING_LINEAR, 1);
  assert_at (stage, 1.25, "tint.value", "[0.5, 0, 0.5, 0.5]");
  stage_run_to (stage, 100);
  assert_value (stage->graph, "box.position", 0, "[100, 200, 0]");
  assert_saves_as (stage->graph, before);
  g_assert_false (kl_graph_undo (stage->graph, NULL, NULL));
  kl_player_reset (stage->player);
  assert_value (stage->graph, "box.position", 0, "[0, 0, 0]");
}

static double
overshoot (double progress, gpointer factor)
{
  return progress * *(const double *) factor;
}

static void
test_own_curve (void)
{
  g_autoptr (Stage) stage = stage_new ("", "");

  kl_action_set_curve (KL_ACTION (move (stage, "x.value", "0", "10", 1, KL_EASING_STEP, 1)), overshoot,
                       g_memdup2 (&(double){ 3 }, sizeof (double)), g_free);
  assert_at (stage, 0.5, "x.value", "15");
  assert_at (stage, 2, "x.value", "30");
}

static void
note_signal (KlPlayback *playback, Stage *stage)
{
  stage_note (stage, g_signal_name (g_signal_get_invocation_hint (playback)->signal_id), "");
}

static void
test_signals (void)
{
  static const char *const signals[] = { "started", "paused", "resumed", "stopped", "stepped", "finished" };
  g_autoptr (Stage) stage = stage_new ("", "");
  g_autoptr (KlPlayback) timer = KL_PLAYBACK (kl_action_new_timer (1));

  g_signal_handlers_disconnect_by_data (stage->player, stage);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect (timer, signals[i], G_CALLBACK (note_signal), stage);
  g_assert_true (kl_player_start (stage->player, timer, 0, NULL));
  stage_run_to (stage, 0.25);
  kl_playback_set_paused (timer, TRUE);
  stage_run_to (stage, 2);
  kl_playback_set_paused (timer, FALSE);
  stage_run_to (stage, 2.5);
  stage_run_to (stage, 3);
  kl_playback_stop (timer, 0);
  g_assert_true (kl_player_start (stage->player, timer, 0, NULL));
  kl_playback_stop (timer, 0);
  assert_log (
    stage,
    "0:started: 0.25:stepped: 0.25:paused: 2:resumed: 2.5:stepped: 2.75:finished: 3:started: 3:stopped:");
}

static void
go_on (KlPlayback *finished, Stage *stage)
{
  g_autofree char *to = g_strdup_printf ("%g", float_at (stage->graph, "x.value", 0) + 1);

  g_signal_connect (move (stage, "x.value", NULL, to, 0.52, KL_EASING_LINEAR, 1), "finished",
                    G_CALLBACK (go_on), stage);
}

static void
test_chaining_loses_no_time (void)
{
  g_autoptr (Stage) stage = stage_new ("", "");

  go_on (NULL, stage);
  assert_at (stage, 0.52 * 200.5, "x.value", "300.5");
}

static void
test_mixing_with_clips (void)
{
  g_autoptr (Stage) stage = stage_new ("", RAMP ("c", 0, 10, 10, ""));
  KlPlayback *shove;

  stage_play (stage, "c", NULL);
  shove = move (stage, "x.value", "20", "30", 1, KL_EASING_LINEAR, 1);
  assert_at (stage, 0.5, "x.value", "12.75");
  kl_playback_set_additive (shove, TRUE);
  assert_at (stage, 0.5, "x.value", "5.5");
  assert_at (stage, 2, "x.value", "2");

  /* New clips renumber what actions go by. */
  move (stage, "y.value", "0", "1", 1, KL_EASING_LINEAR, 0);
  kl_track_add_key_float (kl_clip_add_channel (kl_graph_add_clip (stage->graph, "new", NULL),
                                               node_of (stage->graph, "y"), "value", NULL),
                          0, 5);
  assert_at (stage, 2.25, "y.value", "0.25");
  g_assert_true (kl_graph_undo (stage->graph, NULL, NULL) && kl_graph_undo (stage->graph, NULL, NULL));
  assert_at (stage, 2.5, "y.value", "0.5");
  g_assert_true (kl_graph_remove_node (stage->graph, node_of (stage->graph, "y"), NULL));
  assert_at (stage, 4, "x.value", "4");
}

static void
test_property (void)
{
  g_autoptr (Stage) stage = stage_new ("", "");
  g_autoptr (GObject) gadget = test_gadget_new ();
  g_autoptr (KlValue) nine = kl_value_new_float (9);

  for (guint i = 0; i < 2; i++) {
    g_object_set (gadget, "int", 1 + 4 * i, NULL);
    g_ptr_array_add (stage->playbacks, kl_player_move_property (stage->player, gadget, "int", NULL, nine, 1,
                                                                KL_EASING_LINEAR, 1, NULL));
    stage_run_to (stage, 2 * i + 0.5);
    kl_graph_update (stage->graph, 0);
    g_assert_cmpfloat (test_gadget_get (gadget, "int"), ==, 5 + 2 * i);
    stage_run_to (stage, 2 * i + 2);
  }
}

static KlPlayback *
start (Stage *stage, KlAction *action, guint repeat)
{
  g_ptr_array_add (stage->playbacks, action);
  kl_playback_set_repeat (KL_PLAYBACK (action), repeat);
  g_assert_true (kl_player_start (stage->player, KL_PLAYBACK (action), 0, NULL));
  return KL_PLAYBACK (action);
}

static void
test_sprites (void)
{
  g_autoptr (Stage) stage = stage_new (NODES, "");
  KlNode *frame = node_of (stage->graph, "frame");
  KlPlayback *sprite = start (stage, kl_action_new_sprite (frame, "value", 0, 7, 0.08, NULL), 0);

  for (guint i = 0; i < 1000; i++) {
    g_assert_cmpfloat (float_at (stage->graph, "frame.value", 0), ==, i / 4 % 8);
    g_assert_true (kl_player_advance (stage->player, 0.02, NULL));
  }
  kl_playback_set_paused (sprite, TRUE);
  stage_run_to (stage, 30);
  kl_playback_set_paused (sprite, FALSE);
  assert_at (stage, 30.1, "frame.value", "3");

  start (stage,
         kl_action_new_frames (frame, "value", (const int[]){ 0, 1, 2, 5 }, 4,
                               (const double[]){ 0.1, 0.08, 0.08, 0.2 }, 4, NULL),
         1);
  assert_at (stage, 30.35, "frame.value", "2");
  assert_at (stage, 30.36, "frame.value", "5");
  assert_at (stage, 40, "frame.value", "5");
  start (stage, kl_action_new_sprite (frame, "value", 9, 7, 1, NULL), 1);
  assert_at (stage, 41.5, "frame.value", "8");
  sprite = start (stage, kl_action_new_sprite (frame, "value", 4, 4, 1, NULL), 1);
  assert_at (stage, 45, "frame.value", "4");
  g_assert_false (kl_playback_is_playing (sprite));
}

static void
test_refusals (void)
{
  g_autoptr (Stage) stage = stage_new (NODES, "");
  g_autoptr (KlValue) text = kl_value_new_string ("far");
  KlNode *box = node_of (stage->graph, "box");
  g_autoptr (GError) error = NULL;

  g_assert_null (kl_action_new (box, "position", NULL, text, 1, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*far*");
  g_assert_null (kl_action_new (box, "position", NULL, NULL, INFINITY, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*finite time*");
  g_assert_null (kl_action_new_sprite (box, "scale", 0, 1, 1, &error));
  assert_failed (&error, KL_ERROR_TYPE, "*an int or a float");
  g_assert_null (
    kl_action_new_sprite (node_of (stage->graph, "frame"), "value", G_MININT, G_MAXINT, 1, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*1000000 frames*");
}

/* Each segment has an easing of its own, and one that has none is straight. */
static void
test_eased_path (void)
{
  g_autoptr (Stage) stage =
    stage_new (NODES, "path: {channels: {" LINEAR (
                        "box.position",
                        "{at: 0, value: [0, 0, 0], easing: QUAD_IN_OUT}, {at: 1, value: [5, 0, 0]},"
                        "{at: 2.5, value: [5, 0, 5], easing: BOUNCE_OUT}, {at: 3, value: [0, 0, 0]}") "}}");

  stage_play (stage, "path", NULL);
  assert_at (stage, 0.25, "box.position", "[0.625, 0, 0]");
  assert_at (stage, 1.3, "box.position", "[5, 0, 1]");
  assert_at (stage, 2.75, "box.position", "[1.171875, 0, 1.171875]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/actions/every-kind", test_every_kind);
  g_test_add_func ("/actions/own-curve", test_own_curve);
  g_test_add_func ("/actions/signals", test_signals);
  g_test_add_func ("/actions/chaining-loses-no-time", test_chaining_loses_no_time);
  g_test_add_func ("/actions/mixing-with-clips", test_mixing_with_clips);
  g_test_add_func ("/actions/property", test_property);
  g_test_add_func ("/actions/sprites", test_sprites);
  g_test_add_func ("/actions/refusals", test_refusals);
  g_test_add_func ("/actions/eased-path", test_eased_path);
  return g_test_run ();
}
