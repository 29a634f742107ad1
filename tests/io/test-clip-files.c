#include "play/stage.h"

#define SCENE(arm, wave, odd, more) \
  "keyloom: 1\n" \
  "clips:\n" \
  "  # Hello.\n" \
  "  " wave ":\n" \
  "    markers: {up: 12f, down: [0, 1]}\n" \
  "    channels:\n" \
  "      " odd ".size: {keys: [{at: 0, value: big}]}\n" \
  "      " arm ".value: {keys: [{at: 0, value: 0}, {at: 24f, value: 8}]} # Beside.\n" more "nodes:\n" \
  "  " arm ": {type: value.float}\n" \
  "  " odd ": {type: from-a-plugin}\n" \
  "  s: {type: strip, clip: " wave "}\n"

static void
test_saving_keeps_what_was_written (void)
{
  g_autoptr (KlGraph) graph = load_text (SCENE ("arm", "wave", "odd", ""));
  KlTrack *channel;

  assert_saves_as (graph, SCENE ("arm", "wave", "odd", ""));
  g_assert_true (kl_node_rename (node_of (graph, "arm"), "limb", NULL) &&
                 kl_node_rename (node_of (graph, "odd"), "even", NULL) &&
                 kl_node_rename (KL_NODE (clip_of (graph, "wave")), "hail", NULL));
  channel =
    kl_clip_add_channel (kl_graph_add_clip (graph, "Hail", NULL), node_of (graph, "limb"), "value", NULL);
  kl_track_add_key_float (channel, 1, 2);
  assert_saves_as (
    graph,
    SCENE ("limb", "hail", "even",
           "  Hail:\n    channels:\n      limb.value:\n        keys:\n          - {at: 1, value: 2}\n"));
  assert_near (graph, "limb.value", 0.5, "4");
  g_assert_true (kl_graph_remove_node (graph, node_of (graph, "limb"), NULL));
  g_assert_null (kl_track_get_clip (channel));
  while (kl_graph_undo (graph, NULL, NULL))
    continue;
  assert_saves_as (graph, SCENE ("arm", "wave", "odd", ""));
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "", "[a]", "*expected clips by name*" },
    { "", "{a: {}, a: {}}", "scene:3:16: there is already a clip called 'a'" },
    { "", "{a: {chanels: {}}}", "*did you mean 'channels'?" },
    { "", "{a: {duration: -1}}", "*'duration' must be at least 0" },
    { "", "{a: {duration: {from: x.value}}}", "*take only constants*" },
    { "", "{a: {markers: {m: 0, m: 1}}}", "*the marker 'm' is given twice*" },
    { "", "{a: {channels: {y.value: {}}}}", "scene:3:24: there is no node 'y'*" },
    { "", "{a: {channels: {x: {}}}}", "*names no port*" },
    { "", "{a: {channels: {x.value: {}, x.VALUE: {}}}}", "*has a channel for x.value already" },
    { "", "{a: {channels: {x.value: {type: track.float}}}}", "*unknown field 'type'*" },
    { "", "{a: {channels: {x.value: {driver: 3}}}}", "*a channel has no 'driver' of its own" },
    { "", "{a: {channels: {x.value: {keys: [{at: 0, value: {from: x.value}}]}}}}", "*take only constants*" },
    { "s: {type: strip, clip: wlak}", "{walk: {}}",
      "scene:2:*there is no clip 'wlak'; did you mean 'walk'?" },
    { "s: {type: strip, clip: {from: x.value}}", "{}", "*given by its name*" },
    { "s: {type: strip, mask: [{match: a, weight: 2}]}", "{}", "*from 0 to 1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    char *text = g_strdup_printf ("keyloom: 1\nnodes: {x: {type: value.float}, %s}\nclips: %s\n", cases[i][0],
                                  cases[i][1]);
    g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
    g_autoptr (GError) error = NULL;

    g_assert_null (kl_graph_new_from_bytes (bytes, "scene", &error));
    check_message (cases[i][1], &error, cases[i][2]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/clip-files/saving-keeps-what-was-written", test_saving_keeps_what_was_written);
  g_test_add_func ("/clip-files/refusals", test_refusals);
  return g_test_run ();
}
