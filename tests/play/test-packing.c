/* A packed clip is the same clip. */
#include "play/stage.h"
#include "random-graph.h"

#define N_JOINTS 70

static const char *const parts[] = { "position", "rotation", "scale" };

/* Exporters leave constants, equal parts, zeros of both signs, noise and flipped rotations. */
static void
add_keys (GRand *random, KlTrack *channel, guint n_numbers, guint habit, gboolean is_regular)
{
  const guint n_keys = is_regular ? 6 : random_below (random, 6);
  const gboolean is_still = random_below (random, 5) == 0;
  double numbers[4] = { 0 };

  kl_node_set_string (KL_NODE (channel), "interpolator",
                      is_regular || random_below (random, 2) ? "linear"
                      : random_below (random, 2)             ? "step"
                                                             : "smooth",
                      NULL);
  for (guint k = 0; k < n_keys; k++) {
    for (guint i = 0; i < n_numbers && (k == 0 || !is_still); i++)
      numbers[i] = (k == 0                      ? 1
                    : random_below (random, 20) ? numbers[i]
                                                : -numbers[i]) +
                   g_rand_double_range (random, -0.4, 0.4);
    numbers[1] = habit == 1 ? numbers[0] : habit == 2 ? 1e-20 * (k + 1) * !is_still : numbers[1];
    numbers[2] = habit == 3 ? -0.0 : habit == 2 ? 1e-30 : numbers[2];
    g_assert_true (kl_track_add_key_numbers (
      channel, k * 0.25 + (is_regular ? 0 : g_rand_double (random) * 0.2), numbers, n_numbers, NULL));
  }
  if (!is_regular && random_below (random, 4) == 0)
    kl_node_set_string (KL_NODE (channel), "after", "repeat", NULL);
  if (!is_regular && random_below (random, 4) == 0)
    kl_node_set_note (KL_NODE (channel), random_below (random, 2) ? "one" : "two", NULL);
}

/* Its request has the joints in order, or nearly, or not at all. */
static Stage *
make_rig (guint seed, KlRequest **request)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Stage *stage = stage_new ("", "a: {}, b: {}");
  const guint n = 1 + random_below (random, N_JOINTS), reach = (const guint[]){ 1, 3, n }[seed % 3];
  KlNode *joints[N_JOINTS];

  kl_graph_set_undo_limit (stage->graph, 0);
  for (guint j = 0; j < n; j++)
    joints[j] = kl_graph_add_node (stage->graph, "transform", NULL, NULL);
  for (guint i = 0; i < 6; i++)
    for (guint j = 0, habit = random_below (random, 5); j < n; j++)
      if (seed % 5 > 0 || random_below (random, 4) > 0)
        add_keys (
          random,
          kl_clip_add_channel (clip_of (stage->graph, i < 3 ? "a" : "b"), joints[j], parts[i % 3], NULL),
          i % 3 == 1 ? 4 : 3, habit, seed % 4 > 0 || random_below (random, 2));
  *request = kl_request_new (kl_graph_get_instance (stage->graph));
  for (guint j = 0; j < n; j++) {
    const guint other = j + random_below (random, MIN (reach, n - j));

    for (guint i = 0; i < 3; i++)
      g_assert_true (kl_request_add (*request, joints[other], parts[i], NULL));
    joints[other] = joints[j];
  }
  stage_play (stage, "a", "repeat", 0, "weight", 0.6, NULL);
  stage_play (stage, "b", "repeat", 0, "weight", seed % 7 > 0 ? 0.4 : 0.2, "additive", seed % 11 == 0, NULL);
  return stage;
}

static void
pack_clips (KlGraph *graph)
{
  g_autoptr (GPtrArray) clips = kl_graph_list_clips (graph);

  for (guint i = 0; i < clips->len; i++)
    g_assert_true (kl_clip_pack (clips->pdata[i], NULL));
}

static void
assert_same_keys (KlClip *a, KlClip *b)
{
  g_autoptr (GPtrArray) ours = kl_clip_list_channels (a), theirs = kl_clip_list_channels (b);

  g_assert_cmpuint (ours->len, ==, theirs->len);
  for (guint i = 0; i < ours->len; i++)
    for (guint k = 0; k < kl_track_get_n_keys (ours->pdata[i]); k++) {
      g_autoptr (KlKey) x = kl_track_get_key (ours->pdata[i], kl_track_get_key_id (ours->pdata[i], k)),
                        y = kl_track_get_key (theirs->pdata[i], kl_track_get_key_id (theirs->pdata[i], k));
      const KlValue *value = kl_key_get_value (x);

      g_assert_cmpfloat (kl_key_get_at (x), ==, kl_key_get_at (y));
      g_assert_cmpint (memcmp (kl_value_get_data (value), kl_value_get_data (kl_key_get_value (y)),
                               kl_value_get_value_type (value)->size),
                       ==, 0);
    }
}

static void
test_plays_and_unpacks_to_the_bit (void)
{
  for (guint seed = 0; seed < 60; seed++) {
    g_autoptr (KlRequest) open_request = NULL, packed_request = NULL;
    g_autoptr (Stage) open = make_rig (seed, &open_request), packed = make_rig (seed, &packed_request);
    g_autofree char *text = save_text (open->graph);

    for (guint frame = 0; frame < 24; frame++) {
      g_autoptr (GBytes) expected = NULL, found = NULL;

      if (frame == seed % 2)
        pack_clips (packed->graph);
      for (guint i = 0; i < 2; i++) {
        const Stage *stage = i ? packed : open;

        kl_instance_set_display (kl_graph_get_instance (stage->graph),
                                 frame < 18 ? KL_DISPLAY_FULL : frame % 3);
        g_assert_true (kl_player_advance (stage->player, 0.125, NULL) &&
                       kl_request_update (i ? packed_request : open_request, NULL));
      }
      expected = kl_request_get_bytes (open_request);
      found = kl_request_get_bytes (packed_request);
      g_assert_true (g_bytes_equal (found, expected));
    }
    assert_saves_as (packed->graph, text);
    assert_same_keys (clip_of (open->graph, "a"), clip_of (packed->graph, "a"));
    assert_saves_as (packed->graph, text);
  }
}

static void
test_playing_copies_no_keys (void)
{
  enum { N_KEYS = 500, BYTES_OF_KEYS = N_JOINTS * N_KEYS * sizeof (float[3]) };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Stage) stage = stage_new ("", "a: {}");
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (stage->graph));
  const gsize before = count_bytes ();

  kl_graph_set_undo_limit (stage->graph, 0);
  for (guint j = 0; j < N_JOINTS; j++) {
    KlNode *joint = kl_graph_add_node (stage->graph, "transform", NULL, NULL);
    KlTrack *channel = kl_clip_add_channel (clip_of (stage->graph, "a"), joint, "position", NULL);

    g_assert_true (kl_node_set_string (KL_NODE (channel), "interpolator", "linear", NULL) &&
                   kl_request_add (request, joint, "position", NULL));
    for (guint k = 0; k < N_KEYS; k++)
      kl_track_add_key_numbers (channel, k, (const double[]){ g_rand_double (random), k, -1.0 * k }, 3, NULL);
  }
  pack_clips (stage->graph);
  stage_play (stage, "a", NULL);
  g_assert_true (kl_request_update (request, NULL));
  g_assert_cmpuint (count_bytes (), <, before + 2 * BYTES_OF_KEYS);
}

static void
test_random_edits (void)
{
  for (guint seed = 0; seed < 40; seed++) {
    g_autoptr (GRand) first = g_rand_new_with_seed (seed), second = g_rand_new_with_seed (seed);
    g_autoptr (KlGraph) open = kl_graph_new (), packed = kl_graph_new ();
    g_autofree char *text = NULL;

    for (guint step = 0; step < 80; step++)
      for (guint i = 0; i < 2; i++) {
        KlGraph *graph = i ? packed : open;

        kl_graph_set_undo_limit (graph, 0);
        if (step < 8)
          add_random_node (i ? second : first, graph, NULL);
        else if (step % 2)
          make_random_edit (i ? second : first, graph, NULL);
        else
          edit_random_clip (i ? second : first, graph);
        if (i)
          pack_clips (graph);
      }
    assert_saves_as (packed, text = save_text (open));
  }
}

/* Whether the object of the clip's channel for x.value goes. */
static gboolean
pack_frees_channel (KlGraph *graph, GError **error)
{
  gpointer channel = kl_clip_find_channel (clip_of (graph, "up"), node_of (graph, "x"), "value");
  gboolean has_packed;

  g_object_add_weak_pointer (channel, &channel);
  has_packed = kl_clip_pack (clip_of (graph, "up"), error);
  g_assert_true (has_packed == !channel);
  if (channel)
    g_object_remove_weak_pointer (channel, &channel);
  return has_packed;
}

static void
test_nothing_in_use_is_packed (void)
{
  g_autoptr (Stage) stage = stage_new ("", RAMP ("up", 0, 10, 1, ""));
  KlGraph *graph = stage->graph;
  KlTrack *channel =
    g_object_ref (kl_clip_find_channel (clip_of (graph, "up"), node_of (graph, "x"), "value"));
  g_autoptr (GError) error = NULL;
  KlTransaction *kept;

  g_assert_false (pack_frees_channel (graph, &error));
  assert_failed (&error, KL_ERROR_INVALID, "the channel 'up:x.value' is in use");
  g_object_unref (channel);

  kl_graph_begin (graph, NULL);
  g_assert_true (kl_track_add_key_float (channel, 2, 0));
  g_assert_false (pack_frees_channel (graph, &error));
  assert_failed (&error, KL_ERROR_INVALID, "*in the middle of a transaction");
  kl_graph_commit (graph);

  kept = kl_transaction_ref (kl_graph_peek_undo (graph));
  kl_graph_set_undo_limit (graph, 0);
  g_assert_false (pack_frees_channel (graph, &error));
  assert_failed (&error, KL_ERROR_INVALID, "the channels of 'up' have edits that can be undone or redone");
  g_assert_true (kl_graph_undo (graph, kept, NULL));
  kl_transaction_unref (kept);

  /* The plan has a step for a channel that has been read. */
  g_assert_cmpfloat (kl_node_read_float (KL_NODE (channel), "value", NULL), ==, 0);
  g_assert_true (pack_frees_channel (graph, NULL));
  stage_play (stage, "up", NULL);
  assert_at (stage, 0.5, "x.value", "5");
}

static void
test_scenes_give_packed_clips (void)
{
  g_autoptr (KlGraph) graph = load_example ("hero");

  g_free (save_text (graph));
  g_assert_true (is_packed (graph, "run"));
  g_ptr_array_unref (kl_clip_list_channels (clip_of (graph, "run")));
  g_assert_false (is_packed (graph, "run"));
}

static void
test_comments_stay_with_their_keys (void)
{
  g_autoptr (KlGraph) graph = load_text ("keyloom: 1\n"
                                         "nodes: {j: {type: transform}}\n"
                                         "clips:\n"
                                         "  up:\n"
                                         "    channels:\n"
                                         "      j.position:\n"
                                         "        interpolator: linear\n"
                                         "        keys:\n"
                                         "          - {at: 0, value: [0, 0, 0]} # rest\n"
                                         "          - {at: 12f, value: [1.50, 0, 0]} # contact\n"
                                         "          - {at: 1.0, value: [2e0, 0, 0]} # recoil\n");
  KlTrack *channel = kl_clip_find_channel (clip_of (graph, "up"), node_of (graph, "j"), "position");
  g_autofree char *text = NULL;

  kl_graph_set_undo_limit (graph, 0);
  g_assert_true (kl_track_remove_key (channel, kl_track_get_key_id (channel, 0), NULL));
  g_assert_nonnull (strstr (text = save_text (graph), "[1.50, 0, 0]} # contact"));
  pack_clips (graph);
  assert_saves_as (graph, text);
}

static void
repack (Stage *stage)
{
  g_ptr_array_unref (kl_clip_list_channels (clip_of (stage->graph, "up")));
  pack_clips (stage->graph);
}

static void
add_marker (Stage *stage)
{
  g_assert_true (kl_clip_get_marker (clip_of (stage->graph, "up"), 4, NULL) ||
                 kl_clip_add_marker (clip_of (stage->graph, "up"), "new", 0.75, NULL));
}

static void
remove_marker (Stage *stage, KlPlayback *playback, const char *name)
{
  g_assert_true (*name != 'b' || kl_clip_remove_marker (clip_of (stage->graph, "up"), 1, NULL));
}

static void
lengthen (Stage *stage, KlPlayback *playback, const char *name)
{
  g_assert_true (*name != 'b' ||
                 kl_node_set_float (KL_NODE (clip_of (stage->graph, "up")), "duration", 1.125, NULL));
}

static void
test_handlers_drop_no_signal (void)
{
  static const struct {
    GCallback handler;
    const char *ending;
  } cases[] = {
    { G_CALLBACK (repack), "1:marker:d 1:looped:up 1:marker:a" },
    { G_CALLBACK (add_marker), "0.75:marker:new 1:marker:d 1:looped:up 1:marker:a" },
    { G_CALLBACK (remove_marker), "1:marker:d 1:looped:up 1:marker:a" },
    { G_CALLBACK (lengthen), "1:marker:d 1.125:looped:up 1.125:marker:a" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Stage) stage = stage_new ("", RAMP ("up", 0, 10, 1, "markers: {a: 0, b: 0.5, c: 0.5, d: 1},"));
    g_autofree char *log =
      g_strconcat ("0:started:up 0:marker:a 0.5:marker:b 0.5:marker:c ", cases[i].ending, NULL);

    g_signal_connect_swapped (stage->player, "marker", cases[i].handler, stage);
    stage_play (stage, "up", "repeat", 0, NULL);
    stage_run_to (stage, 1.25);
    assert_log (stage, log);
  }
}

static void
test_removal_is_undone (void)
{
  for (guint i = 0; i < 2; i++) {
    g_autoptr (Stage) stage = stage_new ("", RAMP ("up", 0, 10, 1, "") RAMP ("down", 10, 0, 1, ""));
    g_autofree char *text = save_text (stage->graph);

    g_assert_true (kl_graph_remove_node (
      stage->graph, i ? node_of (stage->graph, "x") : KL_NODE (clip_of (stage->graph, "up")), NULL));
    g_assert_true (kl_graph_undo (stage->graph, NULL, NULL));
    assert_saves_as (stage->graph, text);
    stage_play (stage, "up", NULL);
    assert_at (stage, 0.25, "x.value", "2.5");
  }
}

static void
test_display_of_an_unpacked_channel (void)
{
  g_autoptr (Stage) stage = stage_new (
    "j: {type: transform}",
    "up: {channels: {" LINEAR ("j.position", "{at: 0, value: [0, 0, 0]}, {at: 1, value: [4, 0, 0]}") "}}");

  stage_play (stage, "up", NULL);
  assert_at (stage, 0.25, "j.position", "[1, 0, 0]");
  g_assert_true (kl_instance_set_track_display (
    kl_graph_get_instance (stage->graph),
    kl_clip_find_channel (clip_of (stage->graph, "up"), node_of (stage->graph, "j"), "position"),
    KL_DISPLAY_POP_THROUGH, NULL));
  assert_at (stage, 0.5, "j.position", "[0, 0, 0]");
}

/* Near keys take a short series, and far or flipped ones the general way. */
static void
test_rotations_are_slerped (void)
{
  for (guint degrees = 0; degrees < 360; degrees += degrees == 177 ? 6 : 3) {
    g_autofree char *clip = g_strdup_printf (
      "turn: {channels: {" LINEAR (
        "j.rotation", "{at: 0, value: [0, 0, 0, 1]}, {at: 1, value: {axis: [0, 0, 1], angle: %u}}") "}}",
      degrees);
    g_autoptr (Stage) stage = stage_new ("j: {type: transform}", clip);
    const double half_angle = (degrees < 180 ? degrees : degrees - 360.0) * G_PI / 360;

    stage_play (stage, "turn", NULL);
    for (guint i = 0; i < 8; i++) {
      g_autofree char *expected =
        g_strdup_printf ("[0, 0, %.9f, %.9f]", sin (half_angle * i / 8), cos (half_angle * i / 8));

      assert_at (stage, i / 8.0, "j.rotation", expected);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/packing/plays-and-unpacks-to-the-bit", test_plays_and_unpacks_to_the_bit);
  g_test_add_func ("/packing/playing-copies-no-keys", test_playing_copies_no_keys);
  g_test_add_func ("/packing/random-edits", test_random_edits);
  g_test_add_func ("/packing/nothing-in-use-is-packed", test_nothing_in_use_is_packed);
  g_test_add_func ("/packing/scenes-give-packed-clips", test_scenes_give_packed_clips);
  g_test_add_func ("/packing/comments-stay-with-their-keys", test_comments_stay_with_their_keys);
  g_test_add_func ("/packing/handlers-drop-no-signal", test_handlers_drop_no_signal);
  g_test_add_func ("/packing/removal-is-undone", test_removal_is_undone);
  g_test_add_func ("/packing/display-of-an-unpacked-channel", test_display_of_an_unpacked_channel);
  g_test_add_func ("/packing/rotations-are-slerped", test_rotations_are_slerped);
  return g_test_run ();
}
