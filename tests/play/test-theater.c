/* Each use of Traktor's theater document, on data/cutscene.yaml. */
#include "play/stage.h"

typedef struct {
  Stage *stage;
  KlTheater *theater;
} Show;

static void
on_event (Stage *stage, const char *name)
{
  stage_note (stage, "event", name);
}

static void
on_finished (Stage *stage, const char *act)
{
  stage_note (stage, "end", act);
}

static void
on_playing (KlTheater *theater, GParamSpec *pspec, Stage *stage)
{
  gboolean is_playing;

  g_object_get (theater, "playing", &is_playing, NULL);
  stage_note (stage, "playing", is_playing ? "yes" : "no");
}

/* Only the theater writes to the log. */
static Show
open_show (void)
{
  Stage *stage = stage_new_for (load_example ("cutscene"));
  KlTheater *theater = kl_theater_new (stage->graph, stage->player, 1);

  g_signal_handlers_disconnect_by_data (stage->player, stage);
  g_signal_connect_swapped (theater, "event", G_CALLBACK (on_event), stage);
  g_signal_connect_swapped (theater, "finished", G_CALLBACK (on_finished), stage);
  g_signal_connect (theater, "notify::playing", G_CALLBACK (on_playing), stage);
  return (Show){ stage, theater };
}

static void
close_show (Show *self)
{
  g_clear_object (&self->theater);
  stage_free (self->stage);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Show, close_show)

static void
play (const Show *self, const char *act)
{
  g_assert_true (kl_theater_play (self->theater, act, NULL));
}

static double *
read_world (const Show *self, const char *node)
{
  return kl_node_read_numbers (node_of (self->stage->graph, node), "world", &(gsize){ 0 }, NULL);
}

/* Its +z points at the target, and its +x is level. */
static void
assert_faces (const Show *self, const char *watcher, const char *target)
{
  g_autofree double *own = read_world (self, watcher), *other = read_world (self, target);
  const double distance = hypot (hypot (other[12] - own[12], other[13] - own[13]), other[14] - own[14]);

  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon (own[8 + i], (other[12 + i] - own[12 + i]) / distance, 2e-6);
  g_assert_cmpfloat_with_epsilon (own[1], 0, 2e-6);
  g_assert_cmpfloat (own[5], >, 0);
}

static void
test_intro_then_gameplay (void)
{
  static const double rates[] = { 0.1, 7, 60, 240 };

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++) {
    g_auto (Show) show = open_show ();
    guint n_frames = 0;

    g_assert_false (kl_theater_is_playing (show.theater));
    play (&show, "INTRO");
    for (; kl_theater_is_playing (show.theater); n_frames++)
      g_assert_true (kl_player_advance (show.stage->player, 1 / rates[i], NULL));
    g_assert_cmpuint (n_frames, ==, (guint) ceil (5 * rates[i]));
    assert_log (show.stage, "0:playing:yes 1:event:title 5:playing:no 5:end:INTRO");
    assert_value (show.stage->graph, "camera.position", 0, "[0, 2, -5]");
    assert_value (show.stage->graph, "fov.value", 0, "60");

    /* Gameplay takes its ports back. */
    kl_player_reset (show.stage->player);
    assert_value (show.stage->graph, "camera.position", 0, "[0, 2, -9]");
  }
}

static void
test_unknown_act (void)
{
  g_auto (Show) show = open_show ();
  GError *error = NULL;

  play (&show, "INTRO");
  g_assert_false (kl_theater_play (show.theater, "intro", &error));
  assert_failed (&error, KL_ERROR_NOT_FOUND, "*'intro'*INTRO*");
  kl_instance_pin (kl_graph_get_instance (show.stage->graph));
  g_assert_false (kl_theater_play (show.theater, "VICTORY", &error));
  assert_failed (&error, KL_ERROR_PINNED, "*pinned");
  kl_instance_unpin (kl_graph_get_instance (show.stage->graph));
  assert_at (show.stage, 2.5, "fov.value", "47.5");
  g_assert_true (kl_theater_is_playing (show.theater));
}

static void
test_stop (void)
{
  g_auto (Show) show = open_show ();

  play (&show, "INTRO");
  stage_run_to (show.stage, 2.5);
  kl_theater_stop (show.theater);
  kl_theater_stop (show.theater);
  assert_at (show.stage, 9, "hero.position", "[0, 0, -2]");
  assert_faces (&show, "camera", "hero");
  assert_log (show.stage, "0:playing:yes 1:event:title 2.5:playing:no");
}

static void
test_one_act_at_a_time (void)
{
  g_auto (Show) show = open_show ();

  play (&show, "INTRO");
  stage_run_to (show.stage, 2);
  play (&show, "INTRO");
  assert_at (show.stage, 2, "fov.value", "35");
  stage_run_to (show.stage, 4.5);
  play (&show, "VICTORY");
  assert_at (show.stage, 20, "fov.value", "47.5");
  assert_log (show.stage,
              "0:playing:yes 1:event:title 3:event:title 4.5:event:fanfare 12.5:playing:no 12.5:end:VICTORY");
}

static void
play_next (KlTheater *theater, const char *act)
{
  if (g_str_equal (act, "INTRO"))
    g_assert_true (kl_theater_play (theater, "BOSS_ENTER", NULL));
}

static void
test_chain_loses_no_time (void)
{
  g_auto (Show) show = open_show ();

  g_signal_connect (show.theater, "finished", G_CALLBACK (play_next), NULL);
  play (&show, "INTRO");
  assert_at (show.stage, 9.5, "boss.position", "[0, 0, 9]");
  assert_log (show.stage,
              "0:playing:yes 1:event:title 5:playing:no 5:end:INTRO 5:playing:yes 5.5:event:creak");
}

static void
test_five_tracks_together (void)
{
  g_auto (Show) show = open_show ();

  play (&show, "BOSS_ENTER");
  assert_at (show.stage, 1.75, "boss.position", "[0, 0, 14]");
  assert_at (show.stage, 1.75, "door.rotation", "{euler: [0, 45, 0]}");
  assert_faces (&show, "camera", "hero");
  assert_at (show.stage, 2.5, "lamp.value", "0.5");
  assert_faces (&show, "camera", "boss");
  assert_at (show.stage, 3.5, "hero.rotation", "{euler: [0, 60, 0]}");
  assert_at (show.stage, 9.9, "boss.position", "[0, 0, 4]");
  assert_faces (&show, "hero", "boss");
  g_assert_true (kl_theater_is_playing (show.theater));
}

static void
test_tracking_shot (void)
{
  g_auto (Show) show = open_show ();

  play (&show, "INTRO");
  for (guint frame = 0; frame <= 50; frame++) {
    stage_run_to (show.stage, frame / 10.0);
    assert_faces (&show, "camera", "hero");
  }
}

static void
test_orbit_shot (void)
{
  static const char *const corners[] = { "[0, 2, -9]", "[5, 2, -4]", "[0, 2, 1]", "[-5, 2, -4]" };
  g_auto (Show) show = open_show ();

  play (&show, "VICTORY");
  for (guint frame = 0; frame <= 32; frame++) {
    stage_run_to (show.stage, frame / 4.0);
    assert_faces (&show, "camera", "hero");
    if (frame % 8 == 0)
      assert_near (show.stage->graph, "camera.position", 0, corners[frame / 8 % 4]);
  }
}

static void
test_scrub (void)
{
  g_auto (Show) show = open_show ();

  g_assert_true (kl_theater_scrub (show.theater, "BOSS_ENTER", 99, NULL));
  assert_at (show.stage, 1, "boss.position", "[0, 0, 4]");
  g_assert_true (kl_theater_scrub (show.theater, "BOSS_ENTER", 0, NULL));
  assert_at (show.stage, 2, "boss.position", "[0, 0, 14]");
  g_assert_true (kl_theater_scrub (show.theater, "BOSS_ENTER", 4.5, NULL));
  assert_at (show.stage, 3, "boss.position", "[0, 0, 9]");
  assert_log (show.stage, "0:playing:yes");
  kl_playback_set_paused (kl_theater_get_playback (show.theater), FALSE);
  stage_run_to (show.stage, 20);
  assert_log (show.stage, "5.5:event:roar 8.5:playing:no 8.5:end:BOSS_ENTER");
}

static void
test_keys_edited_while_playing (void)
{
  g_auto (Show) show = open_show ();
  KlGraph *graph = show.stage->graph;
  KlTrack *fov = kl_clip_find_channel (clip_of (graph, "INTRO"), node_of (graph, "fov"), "value");
  guint id;

  play (&show, "INTRO");
  assert_at (show.stage, 2.5, "fov.value", "47.5");
  id = kl_track_add_key_float (fov, 2.5, 90);
  assert_at (show.stage, 2.5, "fov.value", "90");
  kl_track_remove_key (fov, id, NULL);
  assert_at (show.stage, 2.5, "fov.value", "47.5");
  kl_graph_remove_node (graph, KL_NODE (clip_of (graph, "INTRO")), NULL);
  stage_run_to (show.stage, 3);
  g_assert_false (kl_theater_is_playing (show.theater));
}

static void
test_beside_other_playbacks (void)
{
  g_auto (Show) show = open_show ();
  KlPlayback *background = stage_play (show.stage, "INTRO", "repeat", 0, NULL);

  play (&show, "BOSS_ENTER");
  assert_at (show.stage, 4, "camera.position", "[5, 1, 2]");
  assert_at (show.stage, 7.5, "fov.value", "47.5");
  g_clear_object (&show.theater);
  assert_at (show.stage, 8, "camera.position", "[-10, 6, -16]");
  g_assert_true (kl_playback_is_playing (background));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/theater/intro-then-gameplay", test_intro_then_gameplay);
  g_test_add_func ("/theater/unknown-act", test_unknown_act);
  g_test_add_func ("/theater/stop", test_stop);
  g_test_add_func ("/theater/one-act-at-a-time", test_one_act_at_a_time);
  g_test_add_func ("/theater/chain-loses-no-time", test_chain_loses_no_time);
  g_test_add_func ("/theater/five-tracks-together", test_five_tracks_together);
  g_test_add_func ("/theater/tracking-shot", test_tracking_shot);
  g_test_add_func ("/theater/orbit-shot", test_orbit_shot);
  g_test_add_func ("/theater/scrub", test_scrub);
  g_test_add_func ("/theater/keys-edited-while-playing", test_keys_edited_while_playing);
  g_test_add_func ("/theater/beside-other-playbacks", test_beside_other_playbacks);
  return g_test_run ();
}
