/* A player's time: laps, markers, fades and sync. Numbers in names are rows of reported pitfalls. */
#include "graph/gadget.h"
#include "play/stage.h"

#define WALK RAMP ("walk", 0, 1, 1, "markers: {top: 0, step: 0.5},")
#define PLAIN RAMP ("plain", 0, 1, 1, "")
#define LEVELS RAMP ("zero", 0, 0, 1, "") RAMP ("ten", 10, 10, 1, "fade: 2,")

static void
test_old_clock_keeps_its_pace (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN);
  KlPlayback *playback = stage_play (stage, "plain", "repeat", 0, NULL);

  g_signal_handlers_disconnect_by_data (stage->player, stage);
  stage_run_to (stage, 262144);
  for (guint i = 0; i < 100001; i++)
    g_assert_true (kl_player_advance (stage->player, 0.016, NULL));
  g_assert_cmpfloat_with_epsilon (kl_playback_get_time (playback), 0.016, 1e-9);
}

static void
test_wrap_keeps_leftover_time (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN);

  stage_play (stage, "plain", "repeat", 0, NULL);
  for (guint i = 0; i < 4; i++)
    g_assert_true (kl_player_advance (stage->player, 0.3, NULL));
  assert_near (stage->graph, "x.value", 0, "0.2");
}

static void
test_frames_land_on_frames (void)
{
  g_autoptr (Stage) stage = stage_new_for (load_text (
    "{keyloom: 1, fps: 30000/1001, nodes: {x: {type: value.int}}, clips: {c: {channels: {x.value: {}}}}}"));
  KlTrack *channel = kl_clip_find_channel (clip_of (stage->graph, "c"), node_of (stage->graph, "x"), "value");
  const KlRate *rate = kl_graph_get_rate (stage->graph);

  for (guint frame = 0; frame <= 1000; frame++)
    kl_track_add_key_int (channel, kl_rate_to_seconds (rate, frame), frame, NULL);
  stage_play (stage, "c", "repeat", 0, NULL);
  for (guint frame = 0; frame < 3000; frame++) {
    g_assert_cmpfloat (float_at (stage->graph, "x.value", 0), ==, frame % 1000);
    g_assert_true (kl_player_advance (stage->player, 1001 / 30000.0, NULL));
  }
}

static void
test_clip_of_no_length (void)
{
  g_autoptr (Stage) stage =
    stage_new ("", "pose: {markers: {m: 0}, channels: {x.value: {keys: [{at: 0, value: 3}]}}}");
  KlPlayback *playback = stage_play (stage, "pose", "repeat", 0, NULL);

  assert_at (stage, 0.016, "x.value", "3");
  g_assert_cmpfloat (kl_playback_get_time (playback), ==, 0);
  assert_log (stage, "0:started:pose 0:marker:m");
  kl_playback_set_repeat (playback, 5);
  assert_at (stage, 1, "x.value", "3");
  assert_log (stage, "0.016:finished:pose");
}

static void
test_marker_at_the_start_of_every_lap (void)
{
  g_autoptr (Stage) stage = stage_new ("", WALK);

  stage_play (stage, "walk", "repeat", 0, NULL);
  assert_at (stage, 2.5, "x.value", "0.5");
  assert_log (
    stage,
    "0:started:walk 0:marker:top 0.5:marker:step 1:looped:walk 1:marker:top 1.5:marker:step 2:looped:walk 2:marker:top 2.5:marker:step");
}

static void
count (KlPlayback *playback, guint *n)
{
  ++*n;
}

static void
test_step_of_many_laps (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN);
  guint n_laps = 0;

  g_signal_connect (stage_play (stage, "plain", "repeat", 0, NULL), "looped", G_CALLBACK (count), &n_laps);
  stage_run_to (stage, 17);
  g_assert_cmpuint (n_laps, ==, 17);
}

static void
test_reverse (void)
{
  g_autoptr (Stage) stage = stage_new ("", RAMP ("c", 0, 1, 1, "markers: {a: 0.25, b: 0.75},"));
  KlPlayback *playback = stage_play (stage, "c", "speed", -1.0, NULL);

  assert_at (stage, 0, "x.value", "1");
  assert_at (stage, 2, "x.value", "0");
  assert_log (stage, "0:started:c 0.25:marker:b 0.75:marker:a 1:finished:c");

  /* Turning round meets a marker again, but not the one that it stands on. */
  kl_playback_set_speed (playback, 1);
  g_assert_true (kl_player_start (stage->player, playback, 0, NULL));
  stage_run_to (stage, 2.75);
  kl_playback_set_speed (playback, -2);
  assert_at (stage, 3.1, "x.value", "0.05");
  assert_log (stage, "2:started:c 2.25:marker:a 2.75:marker:b 3:marker:a");
}

static void
test_seeking_is_silent (void)
{
  g_autoptr (Stage) stage = stage_new ("", RAMP ("c", 0, 5, 5, "markers: {m: 2},"));
  KlPlayback *playback = stage_play (stage, "c", "time", 1.0, NULL);

  kl_playback_seek (playback, 4);
  assert_at (stage, 0.5, "x.value", "4.5");
  kl_playback_seek (playback, 1);
  assert_at (stage, 3.5, "x.value", "4");
  assert_log (stage, "0:started:c 1.5:marker:m");
}

/* Frames in which only time passes take a short cut, which must not outlive a change. */
static void
test_pose_follows_the_playhead (void)
{
  for (guint32 seed = 0; seed < 20; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Stage) stage = stage_new ("", RAMP ("c", 0, 2, 2, ""));
    KlPlayback *playback = stage_play (stage, "c", "repeat", 0, NULL);

    for (guint frame = 1; frame <= 200; frame++) {
      const int change = g_rand_int_range (random, 0, 20);
      g_autoptr (KlValue) value = NULL;

      if (change < 3)
        kl_playback_seek (playback, g_rand_double_range (random, 0, 2));
      else if (change == 3)
        kl_playback_set_speed (playback, g_rand_double_range (random, -4, 4));
      stage_run_to (stage, frame / 30.0);
      value = kl_node_read (kl_graph_find_node (stage->graph, "x", NULL), "value", NULL);
      g_assert_cmpfloat_with_epsilon (kl_value_get_float (value), kl_playback_get_time (playback), 1e-9);
    }
  }
}

static void
test_interrupted_fade (void)
{
  g_autoptr (Stage) stage = stage_new ("", LEVELS);
  KlPlayback *zero = stage_play (stage, "zero", "repeat", 0, NULL);

  g_assert_true (
    kl_player_crossfade (stage->player, stage_prepare (stage, "ten", "repeat", 0, NULL), 1, NULL));
  assert_at (stage, 0.4, "x.value", "4");
  g_assert_true (kl_player_crossfade (stage->player, zero, 1, NULL));
  assert_at (stage, 0.4, "x.value", "4");
  assert_at (stage, 0.9, "x.value", "2");
  assert_at (stage, 1.4, "x.value", "0");
  assert_log (stage,
              "0:started:zero 0:stopped:zero 0:started:ten 0.4:stopped:ten 0.4:started:zero 1.4:looped:zero");
}

#define GAITS \
  RAMP ("walk", 0, 1, 30, "") \
  "jog: {channels: {" LINEAR ("y.value", "{at: 0, value: 0}, {at: 24, value: 1}") "}}"

static void
test_cycles_share_a_phase (void)
{
  g_autoptr (Stage) stage = stage_new ("", GAITS);
  KlPlayback *walk = stage_play (stage, "walk", "repeat", 0, NULL);

  g_assert_true (
    kl_playback_sync (stage_play (stage, "jog", "repeat", 0, NULL), walk, KL_SYNC_BLENDED, NULL));
  assert_at (stage, 27 * 1.25, "x.value", "0.25");
  assert_at (stage, 27 * 1.25, "y.value", "0.25");
  assert_log (stage, "0:started:walk 0:started:jog 27:looped:walk 27:looped:jog");
}

static void
test_sync (void)
{
  g_autoptr (Stage) stage = stage_new ("", GAITS);
  KlPlayback *walk = stage_play (stage, "walk", "repeat", 0, NULL), *jog;
  g_autoptr (GError) error = NULL;

  stage_run_to (stage, 15);
  jog = stage_play (stage, "jog", "repeat", 0, NULL);
  g_assert_true (kl_playback_sync (jog, walk, KL_SYNC_NORMALIZED, NULL));
  assert_at (stage, 36, "y.value", "0.2");
  g_assert_true (kl_playback_sync (jog, walk, KL_SYNC_TIME, NULL));
  assert_at (stage, 42, "y.value", "0.5");
  g_assert_false (kl_playback_sync (walk, jog, KL_SYNC_TIME, &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*follows it");

  kl_playback_set_speed (walk, 2);
  assert_at (stage, 45, "y.value", "0.75");
  kl_playback_stop (walk, 0);
  assert_at (stage, 48, "y.value", "0.875");
}

static void
test_sync_by_time_keeps_laps (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN "long: {markers: {top: 0}, channels: {" LINEAR (
                                             "y.value", "{at: 0, value: 0}, {at: 2, value: 2}") "}}");
  KlPlayback *leader = stage_play (stage, "plain", "repeat", 0, NULL);

  g_assert_true (
    kl_playback_sync (stage_play (stage, "long", "repeat", 2, NULL), leader, KL_SYNC_TIME, NULL));
  assert_at (stage, 1.5, "y.value", "0.5");
  stage_run_to (stage, 3.5);
  assert_log (
    stage,
    "0:started:plain 0:started:long 0:marker:top 1:looped:plain 1:looped:long 1:marker:top 2:looped:plain 3:looped:plain 3:finished:long");
}

static void
test_blend_space (void)
{
  g_autoptr (Stage) stage =
    stage_new ("speed: {type: value.float}", RAMP ("walk", 0, 1, 2, "") RAMP ("run", 10, 11, 1, ""));
  KlPlayback *playbacks[] = { stage_prepare (stage, "walk", NULL), stage_prepare (stage, "run", NULL) };

  g_assert_true (kl_player_start_blend_space (stage->player, playbacks, 2, (const double[]){ 1, 5 }, 2,
                                              node_of (stage->graph, "speed"), "value", 0, NULL));
  assert_at (stage, 0.5, "x.value", "0.25");
  set_text (stage->graph, "speed.value", "3");
  assert_at (stage, 0.5, "x.value", "5.25");
  assert_at (stage, 1.25, "x.value", "5.75");
  set_text (stage->graph, "speed.value", "9");
  assert_at (stage, 1.75, "x.value", "10.25");
}

static void
test_driven_time_and_weight (void)
{
  g_autoptr (Stage) stage = stage_new ("lever: {type: time, scale: 0.1}", PLAIN);
  KlPlayback *playback = stage_play (stage, "plain", NULL);
  KlNode *lever = node_of (stage->graph, "lever");

  g_assert_true (kl_playback_drive_time (playback, lever, "seconds", NULL));
  assert_near (stage->graph, "x.value", 3, "0.3");
  assert_at (stage, 15, "x.value", "1");
  kl_playback_set_repeat (playback, 0);
  assert_at (stage, 15, "x.value", "0.5");
  g_assert_true (kl_playback_drive_weight (playback, lever, "seconds", NULL));
  assert_near (stage->graph, "x.value", 2, "80.04");
  assert_log (stage, "0:started:plain");
}

static void
test_range_pause_and_repeat (void)
{
  g_autoptr (Stage) stage = stage_new ("", WALK);
  KlPlayback *playback =
    stage_play (stage, "walk", "range-start", 0.25, "range-end", 0.75, "repeat", 2, NULL);

  assert_at (stage, 0.6, "x.value", "0.35");
  kl_playback_set_paused (playback, TRUE);
  assert_at (stage, 10.6, "x.value", "0.35");
  kl_playback_set_paused (playback, FALSE);
  assert_at (stage, 20, "x.value", "0.75");
  assert_log (stage, "0:started:walk 0.25:marker:step 0.5:looped:walk 10.75:marker:step 11:finished:walk");
  g_assert_false (kl_playback_is_playing (playback));
}

static void
test_poses_are_left (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN LEVELS);
  g_autoptr (KlPlayback) ten = NULL;

  stage_play (stage, "plain", NULL);
  assert_at (stage, 5, "x.value", "1");
  ten = kl_player_play (stage->player, clip_of (stage->graph, "ten"), 0, NULL);
  assert_at (stage, 6, "x.value", "5.5");
  assert_at (stage, 8, "x.value", "10");

  /* One that ends over another leaves nothing, and one that fades out gives the port back. */
  stage_play (stage, "zero", "layer", 1, NULL);
  assert_at (stage, 8.5, "x.value", "0");
  assert_at (stage, 9.5, "x.value", "10");
  kl_playback_stop (ten, KL_CLIP_FADE);
  assert_at (stage, 10.5, "x.value", "55");
  assert_at (stage, 12, "x.value", "100");

  stage_play (stage, "zero", "fade-out", 2.0, NULL);
  assert_at (stage, 14, "x.value", "50");
  stage_play (stage, "plain", NULL);
  stage_run_to (stage, 20);
  kl_player_reset (stage->player);
  assert_at (stage, 20, "x.value", "100");
}

static void
test_replay_does_not_jump (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN);

  stage_play (stage, "plain", NULL);
  stage_run_to (stage, 0.4);
  stage_play (stage, "plain", "speed", 0.5, NULL);
  assert_at (stage, 0.4, "x.value", "0.4");
  assert_at (stage, 0.6, "x.value", "0.5");
  g_assert_true (kl_player_start (stage->player, stage_prepare (stage, "plain", NULL), 0.2, NULL));
  assert_at (stage, 0.6, "x.value", "0.5");
  assert_at (stage, 0.9, "x.value", "0.3");
}

static void
test_replay_keeps_the_weight (void)
{
  g_autoptr (Stage) stage = stage_new ("", LEVELS);

  kl_playback_stop (stage_play (stage, "zero", "repeat", 0, NULL), 1);
  assert_at (stage, 0.5, "x.value", "50");
  g_assert_true (kl_player_start (stage->player, stage_prepare (stage, "zero", "repeat", 0, NULL), 2, NULL));
  assert_at (stage, 1.5, "x.value", "25");
  kl_player_reset (stage->player);

  g_assert_true (kl_player_start (stage->player, stage_prepare (stage, "zero", "repeat", 0, NULL), 1, NULL));
  stage_run_to (stage, 2);
  stage_play (stage, "zero", "repeat", 0, NULL);
  assert_at (stage, 2, "x.value", "50");
  assert_at (stage, 2.25, "x.value", "25");
}

static void
test_replay_of_another_range (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN);

  stage_play (stage, "plain", NULL);
  stage_run_to (stage, 0.8);
  stage_play (stage, "plain", "range-end", 0.5, NULL);
  assert_at (stage, 1, "x.value", "0.2");
}

static void
test_finished_leader_lets_go (void)
{
  g_autoptr (Stage) stage = stage_new ("", GAITS);
  KlPlayback *walk = stage_play (stage, "walk", "fade-out", 20.0, NULL);

  g_assert_true (
    kl_playback_sync (stage_play (stage, "jog", "repeat", 0, NULL), walk, KL_SYNC_NORMALIZED, NULL));
  assert_at (stage, 36, "y.value", "0.25");
}

/* Each of the clips c0, c1 and so on takes a port from 0 to its number, and `all` aims at every port. */
static Stage *
stage_of_many (guint n, gboolean shares_port)
{
  g_autoptr (GString) nodes = g_string_new (NULL), clips = g_string_new (NULL), all = g_string_new (NULL);

  for (guint i = 0; i < n; i++) {
    g_string_append_printf (nodes, "n%u: {type: value.float},", i);
    g_string_append_printf (all, "n%u.value: {},", i);
    g_string_append_printf (clips,
                            "c%u: {channels: {n%u.value: {keys: [{at: 0, value: 0}, {at: 1, value: %u}]}}},",
                            i, shares_port ? 0 : i, i);
  }
  g_string_append_printf (clips, "all: {channels: {%s}}", all->str);
  return stage_new (nodes->str, clips->str);
}

static void
test_many_poses_are_left (void)
{
  g_autoptr (Stage) together = stage_of_many (101, TRUE), apart = stage_of_many (101, FALSE);

  for (guint i = 0; i < 101; i++) {
    g_autofree char *name = g_strdup_printf ("c%u", i);

    stage_play (together, name, NULL);
    stage_play (apart, name, NULL);
    stage_run_to (apart, i + 1);
  }
  assert_at (together, 2, "n0.value", "50");
  assert_at (apart, 200, "n1.value", "1");
}

static void
test_additive_poses_add_up (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN LEVELS);

  stage_play (stage, "ten", NULL);
  for (guint i = 1; i <= 200; i++) {
    stage_run_to (stage, i);
    stage_play (stage, i % 2 ? "plain" : "zero", "additive", TRUE, NULL);
  }
  assert_at (stage, 300, "x.value", "110");
}

static void
stop_playback (KlPlayback *playback)
{
  kl_playback_stop (playback, 0);
}

static void
test_handler_releases_playback (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN);
  KlPlayback *playback = kl_player_play (stage->player, clip_of (stage->graph, "plain"), 1, NULL);

  g_object_unref (playback);
  g_signal_connect (playback, "notify::range-start", G_CALLBACK (stop_playback), NULL);
  kl_playback_set_range (playback, 0.25, 1);
  assert_at (stage, 0.5, "x.value", "0.25");
}

static void
play_next (KlPlayback *playback, Stage *stage)
{
  g_autoptr (GError) error = NULL;

  stage_play (stage, "walk", "speed", 2.0, NULL);
  g_assert_false (kl_player_advance (stage->player, 1, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*from one of its own signals");
}

static void
play_again (KlPlayer *player, KlPlayback *playback, gpointer data)
{
  g_assert_true (kl_player_start (player, playback, 0, NULL));
}

static void
test_handlers (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN WALK "none: {}");
  g_autoptr (GError) error = NULL;

  g_signal_connect (stage_play (stage, "plain", NULL), "finished", G_CALLBACK (play_next), stage);
  assert_at (stage, 1.3, "x.value", "0.6");
  assert_log (stage, "0:started:plain 1:finished:plain 1:started:walk 1:marker:top 1.25:marker:step");

  g_signal_handlers_disconnect_by_data (stage->player, stage);
  g_signal_connect (stage->player, "finished", G_CALLBACK (play_again), NULL);
  stage_play (stage, "none", NULL);
  g_assert_false (kl_player_advance (stage->player, 1, &error));
  assert_failed (&error, KL_ERROR_LIMIT, "things keep happening at the time 1.3, and no time passes");
}

static void
test_edits_while_playing (void)
{
  g_autoptr (Stage) stage = stage_new ("", PLAIN);
  KlClip *clip = clip_of (stage->graph, "plain");
  KlTrack *channel = kl_clip_find_channel (clip, node_of (stage->graph, "x"), "value");

  stage_play (stage, "plain", NULL);
  stage_run_to (stage, 0.5);
  kl_track_add_key_float (channel, 2, 5);
  g_assert_true (kl_clip_add_marker (clip, "new", 1.25, NULL));
  assert_at (stage, 1.5, "x.value", "3");
  g_assert_true (kl_instance_set_track_display (kl_graph_get_instance (stage->graph), channel,
                                                KL_DISPLAY_POP_THROUGH, NULL));
  assert_at (stage, 1.5, "x.value", "1");
  g_assert_true (kl_graph_remove_node (stage->graph, KL_NODE (clip), NULL));
  assert_value (stage->graph, "x.value", 0, "100");
  stage_run_to (stage, 3);
  assert_log (stage, "0:started:plain 1.25:marker:new 1.5:stopped:plain");
}

static void
test_host_property (void)
{
  g_autoptr (Stage) stage = stage_new ("", "c: {}");
  g_autoptr (GObject) gadget = test_gadget_new ();
  KlTrack *channel = kl_clip_add_property (clip_of (stage->graph, "c"), gadget, "double", NULL);
  guint n_wakings = 0;

  kl_track_add_key_float (channel, 0, 4);
  kl_track_add_key_float (channel, 2, 8);
  kl_graph_update (stage->graph, 0);
  g_assert_cmpfloat (kl_graph_get_next_update (stage->graph), ==, INFINITY);
  g_signal_connect (stage->graph, "needs-update", G_CALLBACK (count), &n_wakings);
  stage_play (stage, "c", "weight", 0.5, NULL);
  g_assert_cmpuint (n_wakings, ==, 1);
  stage_run_to (stage, 1);
  kl_graph_update (stage->graph, 1);
  g_assert_cmpfloat (test_gadget_get (gadget, "double"), ==, 4);
  g_assert_cmpfloat (kl_graph_get_next_update (stage->graph), ==, 1);
  stage_run_to (stage, 3);
  kl_graph_update (stage->graph, 3);
  g_assert_cmpfloat (test_gadget_get (gadget, "double"), ==, 5);
  g_assert_cmpfloat (kl_graph_get_next_update (stage->graph), ==, INFINITY);
}

static void
test_extremes (void)
{
  g_autoptr (Stage) stage = stage_new ("", WALK);
  g_autoptr (GError) error = NULL;

  g_signal_handlers_disconnect_by_data (stage->player, stage);
  stage_play (stage, "walk", "repeat", G_MAXUINT, "speed", 1e300, NULL);
  stage_play (stage, "walk", "repeat", 0, "speed", -1e300, "layer", -1, "weight", 1e300, NULL);
  for (guint i = 0; i < 3; i++) {
    g_assert_true (kl_player_advance (stage->player, 1e300, NULL));
    g_assert_cmpfloat (fabs (float_at (stage->graph, "x.value", 0) - 0.5), <=, 0.5);
  }
  g_assert_false (kl_player_advance (stage->player, NAN, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*finite*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/player/12-old-clock-keeps-its-pace", test_old_clock_keeps_its_pace);
  g_test_add_func ("/player/13-wrap-keeps-leftover-time", test_wrap_keeps_leftover_time);
  g_test_add_func ("/player/14-frames-land-on-frames", test_frames_land_on_frames);
  g_test_add_func ("/player/15-clip-of-no-length", test_clip_of_no_length);
  g_test_add_func ("/player/16-marker-at-the-start-of-every-lap", test_marker_at_the_start_of_every_lap);
  g_test_add_func ("/player/17-step-of-many-laps", test_step_of_many_laps);
  g_test_add_func ("/player/18-reverse", test_reverse);
  g_test_add_func ("/player/19-seeking-is-silent", test_seeking_is_silent);
  g_test_add_func ("/player/pose-follows-the-playhead", test_pose_follows_the_playhead);
  g_test_add_func ("/player/23-interrupted-fade", test_interrupted_fade);
  g_test_add_func ("/player/24-cycles-share-a-phase", test_cycles_share_a_phase);
  g_test_add_func ("/player/sync", test_sync);
  g_test_add_func ("/player/sync-by-time-keeps-laps", test_sync_by_time_keeps_laps);
  g_test_add_func ("/player/blend-space", test_blend_space);
  g_test_add_func ("/player/driven-time-and-weight", test_driven_time_and_weight);
  g_test_add_func ("/player/range-pause-and-repeat", test_range_pause_and_repeat);
  g_test_add_func ("/player/poses-are-left", test_poses_are_left);
  g_test_add_func ("/player/replay-does-not-jump", test_replay_does_not_jump);
  g_test_add_func ("/player/replay-keeps-the-weight", test_replay_keeps_the_weight);
  g_test_add_func ("/player/replay-of-another-range", test_replay_of_another_range);
  g_test_add_func ("/player/finished-leader-lets-go", test_finished_leader_lets_go);
  g_test_add_func ("/player/many-poses-are-left", test_many_poses_are_left);
  g_test_add_func ("/player/additive-poses-add-up", test_additive_poses_add_up);
  g_test_add_func ("/player/handler-releases-playback", test_handler_releases_playback);
  g_test_add_func ("/player/handlers", test_handlers);
  g_test_add_func ("/player/edits-while-playing", test_edits_while_playing);
  g_test_add_func ("/player/host-property", test_host_property);
  g_test_add_func ("/player/extremes", test_extremes);
  return g_test_run ();
}
