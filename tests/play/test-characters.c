/* Skeletons, morphs, root motion and rebinding. */
#include "play/stage.h"

#define MOVE(x, y, z) "[1,0,0,0, 0,1,0,0, 0,0,1,0, " #x "," #y "," #z ",1]"
#define LIMB \
  "a: {type: transform, position: [1, 0, 0]}, b: {type: transform, parent: {from: a.world}, position: [0, 2, 0]},"
#define LIFT \
  "lift: {channels: {" LINEAR ("a.position", "{at: 0, value: [1, 0, 0]}, {at: 1, value: [1, 0, 4]}") "}},"

static void
test_buffers (void)
{
  g_autoptr (Stage) stage = stage_new (LIMB, LIFT);
  KlNode *joints[] = { node_of (stage->graph, "b"), node_of (stage->graph, "a") };
  KlNode *skeleton = kl_graph_add_skeleton (stage->graph, "skin", joints, 2, NULL, 0, NULL);
  g_autoptr (GPtrArray) listed = kl_node_list_joints (skeleton);
  g_autofree char *text = save_text (stage->graph);
  g_autoptr (Stage) loaded = stage_new_for (load_text (text));

  g_assert_true (listed->len == 2 && listed->pdata[0] == joints[0] && listed->pdata[1] == joints[1]);
  stage_play (loaded, "lift", NULL);
  assert_at (loaded, 0.5, "skin.worlds",
             "[1,0,0,0, 0,1,0,0, 0,0,1,0, 1,2,2,1,  1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,2,1]");
  assert_at (loaded, 0.75, "skin.skinning",
             "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,3,1,  1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,3,1]");
}

static void
test_morph_weights (void)
{
  g_autoptr (Stage) stage = stage_new (
    "face: {type: morph, weights: [0, 1], names: [smile, blink]},"
    "blink: {type: get-morph-weight, weights: {from: face.weights}, names: {from: face.names}, name: blink},"
    "wink: {type: set-morph-weight, weights: {from: face.weights}, names: {from: face.names}, name: blink, weight: 0.25}",
    "c: {channels: {" LINEAR ("face.weights", "{at: 0, value: [0, 0]}, {at: 1, value: [1, 0.5]}") "}}");
  KlInstance *instance = kl_graph_get_instance (stage->graph);
  g_autoptr (GError) error = NULL;

  stage_play (stage, "c", NULL);
  assert_at (stage, 0.25, "blink.value", "0.125");
  assert_at (stage, 0.5, "wink.value", "[0.5, 0.25]");
  g_assert_cmpfloat (kl_instance_read_morph_weight (instance, node_of (stage->graph, "face"), "smile", NULL),
                     ==, 0.5);
  g_assert_true (
    isnan (kl_instance_read_morph_weight (instance, node_of (stage->graph, "face"), "frown", &error)));
  assert_failed (&error, KL_ERROR_NOT_FOUND, "'face' has no morph target 'frown'");
}

static void
test_joint_is_driven_after_mixing (void)
{
  g_autoptr (Stage) stage = stage_new (LIMB "raise: {type: add.vec3, b: [0, 10, 0]}", LIFT);
  KlNode *joint = node_of (stage->graph, "a"), *pose = kl_node_expose_pose (joint, "position", NULL),
         *raise = node_of (stage->graph, "raise");

  stage_play (stage, "lift", "weight", 0.5, NULL);
  assert_at (stage, 0.5, "b.world", MOVE (1, 2, 1));
  g_assert_true (kl_node_connect_port (raise, "a", pose, "value", NULL) &&
                 kl_node_connect_port (joint, "position", raise, "value", NULL));
  assert_at (stage, 0.5, "b.world", MOVE (1, 12, 1));
}

static gpointer
play_pinned (gpointer request)
{
  KlPlayer *player = g_object_get_data (request, "player");

  for (guint i = 0; i < 1000; i++)
    g_assert_true (kl_player_advance (player, 0.00025, NULL) && kl_request_update (request, NULL));
  return NULL;
}

/* Each plays on a thread of its own, while the clip is taken away. */
static void
test_instances_share_a_rig (void)
{
  g_autoptr (Stage) stage = stage_new (LIMB, LIFT);
  KlRequest *requests[3];
  GThread *threads[3];

  for (guint i = 0; i < 3; i++) {
    g_autoptr (KlInstance) instance = kl_graph_new_instance (stage->graph);
    KlPlayer *player = kl_player_new (instance, NULL);

    g_assert_true (kl_player_start (player, stage_prepare (stage, "lift", "speed", i + 1.0, NULL), 0, NULL));
    g_assert_true (
      kl_request_add (requests[i] = kl_request_new (instance), node_of (stage->graph, "b"), "world", NULL));
    g_object_set_data_full (G_OBJECT (requests[i]), "player", player, g_object_unref);
    kl_instance_pin (instance);
    threads[i] = g_thread_new (NULL, play_pinned, requests[i]);
  }
  g_assert_true (kl_graph_remove_node (stage->graph, KL_NODE (clip_of (stage->graph, "lift")), NULL));
  assert_value (stage->graph, "b.world", 0, MOVE (1, 2, 0));
  for (guint i = 0; i < 3; i++) {
    g_thread_join (threads[i]);
    g_assert_cmpfloat_with_epsilon (((const float *) kl_request_get_data (requests[i])[0])[14], i + 1, 1e-6);
    g_object_unref (requests[i]);
  }
}

static void
check_motion (Stage *stage, const char *expected)
{
  g_autoptr (KlValue) motion = kl_player_take_root_motion (stage->player);

  g_assert_true (kl_node_set (node_of (stage->graph, "moved"), "value", motion, NULL));
  check_value (expected, stage->graph, "moved.value", 0, expected, 1e-5);
}

#define STRIDES \
  "walk: {channels: {" LINEAR ( \
    "a.position", \
    "{at: 0, value: [1, 0, 0]}, {at: 0.5, value: [1, 1, 1]}, {at: 1, value: [1, 0, 2]}") "}}," \
                                                                                         "turn: {channels: {" LINEAR ("a.position", "{at: 0, value: [0, 0, 0]}, {at: 1, value: [0, 0, 1]}") "," LINEAR ( \
                                                                                           "a.rotation", \
                                                                                           "{at: 0, value: [0, 0, 0, 1]}, {at: 1, value: {euler: [0, 90, 0]}}") "}}"

static void
test_root_motion (void)
{
  g_autoptr (Stage) stage = stage_new (LIMB "moved: {type: value.transform}", STRIDES);
  KlPlayback *walk = stage_play (stage, "walk", "repeat", 0, NULL);

  g_assert_true (kl_player_extract_root_motion (stage->player, node_of (stage->graph, "a"),
                                                KL_ROOT_MOTION_GROUND | KL_ROOT_MOTION_TURN, NULL, NULL));
  assert_at (stage, 3.5, "a.position", "[1, 1, 0]");
  check_motion (stage, "{position: [0, 0, 7]}");
  kl_playback_seek (walk, 0.1);
  kl_playback_set_speed (walk, -1);
  stage_run_to (stage, 4);
  check_motion (stage, "{position: [0, 0, -1]}");
  kl_playback_stop (walk, 1);
  stage_run_to (stage, 6);
  check_motion (stage, "{position: [0, 0, -1]}");

  /* Three sides of a square. */
  stage_play (stage, "turn", "repeat", 0, NULL);
  assert_at (stage, 6.3, "a.rotation", "[0, 0, 0, 1]");
  stage_run_to (stage, 9);
  check_motion (stage, "{position: [1, 0, 0], rotation: {euler: [0, 270, 0]}}");
}

/* The mix of a turn does not depend on the length of the step. */
static void
test_mixed_root_motion (void)
{
  g_autoptr (Stage) stage =
    stage_new (LIMB "moved: {type: value.transform}",
               "spin: {channels: {" LINEAR (
                 "a.rotation", "{at: 0, value: [0, 0, 0, 1]}, {at: 1, value: {euler: [0, 90, 0]}}") "}}");

  g_signal_handlers_disconnect_by_data (stage->player, stage);
  stage_play (stage, "spin", "repeat", 0, "weight", 0.5, NULL);
  g_assert_true (kl_player_extract_root_motion (stage->player, node_of (stage->graph, "a"),
                                                KL_ROOT_MOTION_TURN, NULL, NULL));
  stage_run_to (stage, 3);
  check_motion (stage, "{rotation: {euler: [0, 135, 0]}}");
}

static void
test_rebinding (void)
{
  g_autoptr (Stage) stage = stage_new (LIMB, LIFT), other = stage_new ("pelvis: {type: transform}", "");
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *before = save_text (other->graph);
  KlClip *clip = clip_of (stage->graph, "lift");
  g_autoptr (GError) error = NULL;

  g_assert_null (kl_clip_rebind (clip, other->graph, "rise", NULL, &error));
  assert_failed (&error, KL_ERROR_NOT_FOUND, "there is no node 'a'*");
  assert_saves_as (other->graph, before);
  g_hash_table_insert (names, (gpointer) "a", (gpointer) "pelvis");
  g_assert_nonnull (kl_clip_rebind (clip, other->graph, "rise", names, NULL));
  stage_play (other, "rise", NULL);
  assert_at (other, 0.25, "pelvis.world", MOVE (1, 0, 1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/characters/buffers", test_buffers);
  g_test_add_func ("/characters/morph-weights", test_morph_weights);
  g_test_add_func ("/characters/joint-is-driven-after-mixing", test_joint_is_driven_after_mixing);
  g_test_add_func ("/characters/instances-share-a-rig", test_instances_share_a_rig);
  g_test_add_func ("/characters/root-motion", test_root_motion);
  g_test_add_func ("/characters/rebinding", test_rebinding);
  g_test_add_func ("/characters/mixed-root-motion", test_mixed_root_motion);
  return g_test_run ();
}
