/* States, setting keys, Animate, characters and duplicates. */
#include "graph/gadget.h"
#include "support.h"

#define RAMP "t: {type: track.float, interpolator: linear, keys: [{at: 0, value: 0}, {at: 8, value: 8}]}"

static void
edit (KlGraph *graph, const char *node, const char *port, double number)
{
  g_assert_true (kl_node_edit_numbers (node_of (graph, node), port, &number, 1, NULL));
}

static void
test_state_lasts_until_the_driver_moves (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes (RAMP ", a: {type: value.float, value: {from: t.value}}, "
                     "lag: {type: sample-at.float, source: {from: t.value}, offset: -1}");
  g_autoptr (KlInstance) other = kl_graph_new_instance (graph);
  g_autofree char *before = save_text (graph);

  kl_graph_update (graph, 2);
  kl_instance_set_time (other, 2);
  edit (graph, "a", "value", 7);
  assert_value (graph, "a.value", 2, "7");
  assert_value (graph, "lag.value", 2, "1");
  g_assert_cmpfloat (kl_instance_read_float (other, node_of (graph, "a"), "value", NULL), ==, 2);
  assert_saves_as (graph, before);
  g_assert_null (kl_graph_peek_undo (graph));

  /* It does not come back with the time, even if nothing was read meanwhile. */
  kl_graph_update (graph, 3);
  assert_value (graph, "a.value", 2, "2");
  edit (graph, "t", "value", 8);
  kl_track_clear_state (track_of (graph, "t"));
  assert_value (graph, "a.value", 2, "2");
}

static void
test_driven_state (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("lever: {type: value.int, value: 1}, lamp: {type: value.float, value: 3}");
  KlTrack *track = kl_node_animate (node_of (graph, "lamp"), "value", "linear", NULL, "lever.value", NULL);

  kl_track_key_state (track, NULL);
  set_text (graph, "lever.value", "5");
  edit (graph, "lamp", "value", 11);
  assert_value (graph, "lamp.value", 9, "11");
  kl_track_key_state (track, NULL);
  edit (graph, "lamp", "value", 0);
  set_text (graph, "lever.value", "2");
  assert_value (graph, "lamp.value", 9, "5");
  g_assert_false (kl_track_has_state (track));
}

static void
test_key_keeps_its_history (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    RAMP ", knob: {type: value.float, value: 4}, after: {type: negate.float, a: {from: t.value}}");
  KlTrack *track = track_of (graph, "t");
  g_autoptr (GError) error = NULL;
  guint id;

  kl_graph_update (graph, 12);
  g_assert_false (kl_track_connect_state (track, node_of (graph, "after"), "value", &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*cycle*");
  g_assert_true (kl_track_connect_state (track, node_of (graph, "knob"), "value", NULL));
  set_text (graph, "knob.value", "20");
  assert_value (graph, "t.value", 12, "20");
  id = kl_track_key_state (track, NULL);
  g_assert_true (kl_track_get_key_source (track, id, KL_KEY_FIELD_VALUE, NULL) == node_of (graph, "knob"));

  /* A hold of that key has the same history. */
  kl_graph_update (graph, 15);
  kl_track_key_state (track, NULL);
  set_text (graph, "knob.value", "30");
  assert_value (graph, "t.value", 10, "19");
  assert_value (graph, "t.value", 15, "30");
  edit (graph, "t", "value", 1);
  id = kl_track_key_state (track, NULL);
  g_assert_null (kl_track_get_key_source (track, id, KL_KEY_FIELD_VALUE, NULL));
  g_assert_cmpuint (kl_track_get_n_keys (track), ==, 4);
}

static void
test_keys_from_a_source (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("tool: {type: value.float, value: 4}, a: {type: value.float}, how: {type: linear.float}");
  KlTrack *track = kl_node_animate (node_of (graph, "a"), "value", "how.value", "tool.value", NULL, NULL);

  kl_track_key_state (track, NULL);
  set_text (graph, "tool.value", "8");
  kl_graph_update (graph, 4);
  kl_track_key_state (track, NULL);
  set_text (graph, "tool.value", "0");
  assert_value (graph, "a.value", 1, "5");
}

static void
test_freezing (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RAMP), loaded = NULL;
  g_autofree char *before = save_text (graph), *text = NULL;
  KlNode *track = node_of (graph, "t");

  kl_graph_update (graph, 3);
  kl_node_set_bool (track, "enabled", FALSE, NULL);
  kl_track_add_key_float (KL_TRACK (track), 5, 100);
  kl_node_set_bool (track, "enabled", FALSE, NULL);
  assert_value (graph, "t.value", 5, "3");
  edit (graph, "t", "value", 4);
  loaded = load_text (text = save_text (graph));
  assert_value (loaded, "t.value", 8, "4");
  kl_node_set_bool (node_of (loaded, "t"), "enabled", TRUE, NULL);
  assert_value (loaded, "t.value", 5, "100");
  g_assert_null (kl_node_get_constant (node_of (loaded, "t"), "frozen"));
  while (kl_graph_undo (graph, NULL, NULL))
    continue;
  assert_saves_as (graph, before);
}

/* Whatever the port, a track changes nothing until it has keys, and leaves no trace. */
static void
test_every_port_can_be_animated (void)
{
  g_autoptr (GPtrArray) types = kl_registry_list_node_types (kl_registry_get ());
  guint n_animated = 0;

  for (guint i = 0; i < types->len; i++) {
    g_autoptr (KlGraph) graph = kl_graph_new ();
    KlNode *node = kl_graph_add_node (graph, kl_node_type_get_name (types->pdata[i]), NULL, NULL);
    g_autofree char *before = save_text (graph);
    g_auto (GStrv) ports = kl_node_list_ports (node);

    for (char **port = ports; *port; port++) {
      g_autoptr (KlValue) was = kl_node_read (node, *port, NULL), is = NULL;
      g_autoptr (KlGraph) loaded = NULL;
      g_autofree char *text = NULL;

      if (kl_port_spec_is_output (kl_node_find_port (node, *port, NULL)) || g_str_equal (*port, "object") ||
          g_str_equal (*port, "property") || g_str_equal (*port, "clip"))
        continue;
      g_assert_cmpuint (kl_node_key (node, *port, NULL), ==, 1);
      loaded = load_text (text = save_text (graph));
      is = kl_node_read (node_of (loaded, kl_node_get_name (node)), *port, NULL);
      g_assert_true (kl_value_equal (was, is));
      g_assert_true (kl_node_unanimate (node, *port, NULL));
      assert_saves_as (graph, before);
      n_animated++;
    }
  }
  g_assert_cmpuint (n_animated, >, 500);
}

static void
test_animate_refuses (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    RAMP ", sum: {type: add.float, a: {from: t.value}}, x: {type: negate.float, a: {from: sum.value}}");
  g_autofree char *before = save_text (graph);
  g_autoptr (GError) error = NULL;
  KlNode *sum = node_of (graph, "sum");

  g_assert_null (kl_node_animate (sum, "a", NULL, NULL, NULL, &error));
  assert_failed (&error, KL_ERROR_EXISTS, "sum.a is animated already, by 't'");
  g_assert_null (kl_node_animate (sum, "b", "lineer", NULL, NULL, &error));
  assert_failed (&error, KL_ERROR_NOT_FOUND, "*'linear'*");
  g_assert_null (kl_node_animate (sum, "b", NULL, NULL, "x.value", &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*");
  g_assert_false (kl_node_edit_numbers (node_of (graph, "x"), "a", &(double){ 1 }, 1, &error));
  assert_failed (&error, KL_ERROR_INVALID, "x.a follows sum.value, which is not a track");
  assert_saves_as (graph, before);
  g_assert_null (kl_graph_peek_undo (graph));

  /* A connection becomes the default, and comes back. */
  kl_node_animate (node_of (graph, "x"), "a", NULL, NULL, NULL, NULL);
  assert_value (graph, "x.value", 3, "-3");
  kl_node_unanimate (node_of (graph, "x"), "a", NULL);
  assert_saves_as (graph, before);
}

static void
test_property_edits (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (GObject) gadget = test_gadget_new ();
  KlTrack *track = kl_graph_animate (graph, gadget, "double", NULL);

  g_assert_true (kl_graph_get_property_track (graph, gadget, "double") == track);
  kl_track_key_state (track, NULL);
  kl_graph_update (graph, 1);
  g_object_set (gadget, "double", 4.0, NULL);
  g_assert_true (kl_graph_edit_property (graph, gadget, "double", NULL));
  kl_graph_update (graph, 2);
  g_assert_cmpfloat (test_gadget_get (gadget, "double"), ==, 2);

  kl_graph_set_auto_key (graph, TRUE);
  g_object_set (gadget, "double", 4.0, NULL);
  kl_graph_edit_property (graph, gadget, "double", NULL);
  kl_graph_update (graph, 1);
  g_assert_cmpfloat (test_gadget_get (gadget, "double"), ==, 3);

  /* An object that was never named is bound again when undo brings its binding back. */
  while (kl_graph_undo (graph, NULL, NULL))
    continue;
  while (kl_graph_redo (graph, NULL, NULL))
    continue;
  kl_graph_update (graph, 2);
  g_assert_cmpfloat (test_gadget_get (gadget, "double"), ==, 4);
}

static void
test_only_the_chosen_connection_is_computed (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "cube: {type: to-string.float, a: 1}, car: {type: to-floats.float, a: 2}, painted: {type: to-string.floats, a: {from: car.value}}, "
    "shape: {type: value.string, value: {from: cube.value}}");
  KlNode *shape = node_of (graph, "shape");

  kl_node_key (shape, "value", NULL);
  kl_graph_update (graph, 1);
  kl_graph_set_auto_key (graph, TRUE);
  kl_track_connect_state (kl_node_get_track (shape, "value"), node_of (graph, "painted"), "value", NULL);
  set_text (graph, "cube.a", "3");
  set_text (graph, "car.a", "4");
  assert_ran (graph, "shape.value", 0.5, "cube shape-value");
  assert_value (graph, "shape.value", 0.5, "\"3\"");
  set_text (graph, "cube.a", "5");
  assert_ran (graph, "shape.value", 1, "car painted shape-value");
}

static void
test_characters (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    RAMP
    ", arm: {type: transform}, leg: {type: value.float}, legs: {type: character, leg: {from: leg.value}}, "
    "knee: {type: track.float, driver: {from: t.value}, keys: [{at: 0, value: 0}, {at: 1, value: 1}]}, hero: {type: character}");
  KlCharacter *hero = KL_CHARACTER (node_of (graph, "hero")), *legs = KL_CHARACTER (node_of (graph, "legs"));
  g_autoptr (KlSelection) selection = NULL;
  g_autoptr (GPtrArray) tracks = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  double at;

  g_assert_true (kl_character_add (hero, node_of (graph, "arm"), NULL, NULL) &&
                 kl_character_add (hero, KL_NODE (legs), NULL, NULL) &&
                 kl_character_add (legs, node_of (graph, "knee"), NULL, NULL));
  g_assert_false (kl_character_add (legs, KL_NODE (hero), NULL, &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*");
  kl_character_key (hero, NULL);
  kl_graph_update (graph, 2);
  edit (graph, "leg", "value", 8);
  kl_character_key (legs, NULL);
  tracks = kl_character_list_tracks (hero);
  g_assert_cmpuint (tracks->len, ==, 5);
  g_assert_cmpuint (kl_track_get_n_keys (track_of (graph, "arm-scale")), ==, 1);

  selection = kl_character_select (hero, -INFINITY, INFINITY, NULL);
  kl_selection_scale (selection, 0, 2, NULL);
  kl_character_ripple (hero, 0, 1, NULL);
  assert_keys (track_of (graph, "leg-value"), "1:0 5:8");
  assert_keys (track_of (graph, "knee"), "0:0 1:1 2:1");
  g_assert_true (kl_character_find_key (hero, 1, KL_SIDE_OUT, &at) && at == 5);
  g_assert_false (kl_character_find_key (hero, 1, KL_SIDE_IN, &at));

  kl_character_set_display (legs, kl_graph_get_instance (graph), KL_DISPLAY_POP_THROUGH, NULL);
  assert_value (graph, "leg.value", 3, "0");
  assert_value (graph, "t.value", 3, "3");
  kl_character_clear_display (hero, kl_graph_get_instance (graph));
  assert_value (graph, "leg.value", 3, "4");

  /* Members follow renames, go with their nodes, and are saved. */
  kl_node_rename (node_of (graph, "leg"), "limb", NULL);
  kl_graph_remove_node (graph, node_of (graph, "arm"), NULL);
  kl_character_remove (legs, node_of (graph, "knee"), NULL, NULL);
  text = save_text (graph);
  g_assert_nonnull (strstr (text, "legs: {type: character, leg: {from: limb.value}}"));
  g_assert_nonnull (strstr (text, "hero: {type: character, legs: {from: legs.members}}"));
  g_clear_object (&selection);
  selection = kl_character_select (hero, 2, 9, NULL);
  kl_selection_delete (selection, NULL);
  assert_keys (track_of (graph, "leg-value"), "1:0");
}

/* Unlike a member of a character, such a port is part of its node. */
static void
test_duplicate_with_an_open_link (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("a: {type: value.link}");
  g_autoptr (GPtrArray) copies = kl_graph_duplicate (graph, (KlNode *[]){ node_of (graph, "a") }, 1, NULL);

  g_assert_nonnull (kl_node_find_port (copies->pdata[0], "value", NULL));
}

static void
test_duplicate (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "k: {type: value.float, value: 2}, end: {type: value.float, value: 4}, "
    "t: {type: track.float, note: hi, interpolator: linear, keys: [{at: 0, value: 0}, {at: {from: end.value}, value: {from: k.value}}]}, "
    "pick: {type: choose.float, choice: x, x: {from: t.value}, y: {from: end.value}}");
  g_autoptr (KlGraph) other = load_nodes ("t: {type: time}");
  KlNode *nodes[] = { node_of (graph, "pick"), node_of (graph, "t"), node_of (graph, "k") };
  g_autofree char *before = save_text (graph);
  g_autoptr (GPtrArray) copies = kl_graph_duplicate (graph, nodes, 3, NULL),
                        far = kl_graph_duplicate (other, nodes, 3, NULL), again = NULL;

  g_assert_cmpstr (kl_node_get_note (copies->pdata[1]), ==, "hi");
  set_text (graph, "k-2.value", "8");
  set_text (graph, "end.value", "2");
  assert_value (graph, "pick.value", 1, "1");
  assert_value (graph, "pick-2.value", 1, "4");
  assert_value (other, "pick.value", 1, "0.5");
  assert_value (other, "pick.y", 1, "4");
  g_assert_cmpstr (kl_node_get_name (far->pdata[1]), ==, "t-2");
  again = kl_graph_duplicate (graph, (KlNode **) copies->pdata, 1, NULL);
  g_assert_cmpstr (kl_node_get_name (again->pdata[0]), ==, "pick-3");
  for (guint i = 0; i < 4; i++)
    g_assert_true (kl_graph_undo (graph, NULL, NULL));
  assert_saves_as (graph, before);
}

static void
test_same_value_changes_nothing (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "k: {type: value.float, value: 5}, t: {type: track.float, keys: [{at: 0, value: {from: k.value}}]}, "
    "step: {type: value.transform, value: {position: [1, 0, 0]}}, "
    "walk: {type: track.transform, keys: [{at: -1, value: {position: [2, 0, 0]}}, {at: 0, value: {from: step.value}, relative: true}]}");
  g_autofree char *before = save_text (graph);

  kl_graph_set_auto_key (graph, TRUE);
  edit (graph, "t", "value", 5);
  g_assert_cmpuint (kl_node_key (node_of (graph, "walk"), "value", NULL), ==, 2);
  assert_saves_as (graph, before);
}

static void
test_new_key_moves_no_other (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.float, keys: [{at: 0, value: 0}, {at: {between: 0.6}, value: {between: 0.8}}, {at: 10, value: 10}]}");

  kl_graph_set_auto_key (graph, TRUE);
  kl_graph_update (graph, 8);
  edit (graph, "t", "value", 3);
  assert_keys (track_of (graph, "t"), "0:0 6:8 8:3 10:10");

  for (guint inserts = 0; inserts < 2; inserts++) {
    g_autoptr (KlGraph) box = load_example ("box");
    KlTrack *roll = track_of (box, "roll");

    kl_graph_update (box, 0.5);
    g_assert_cmpuint (inserts ? kl_track_insert_key (roll, 0.5, NULL) : kl_track_key_state (roll, NULL), ==,
                      4);
    assert_near (box, "box.position", 2, "[4, 1, 0]");
    kl_graph_update (box, 0);
    kl_node_edit_numbers (node_of (box, "box"), "position", (const double[]){ -3, 1, 0 }, 3, NULL);
    kl_track_key_state (roll, NULL);
    assert_near (box, "box.position", 2, "[1, 1, 0]");
  }
}

static void
test_sampling_keeps_states (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RAMP);
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  g_autoptr (GBytes) samples = NULL;
  const double expected[] = { 0, 7, 2 };

  kl_graph_update (graph, 1);
  edit (graph, "t", "value", 7);
  kl_request_add (request, node_of (graph, "t"), "value", NULL);
  samples = kl_request_sample (request, 0, 1, 3, NULL);
  g_assert_true (g_bytes_get_size (samples) == sizeof expected);
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat (((const double *) g_bytes_get_data (samples, NULL))[i], ==, expected[i]);
  assert_value (graph, "t.value", 1, "7");
}

static void
test_refused_character_keeps_its_pose (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes (RAMP ", lost: {type: not-installed}, u: {type: track.float, driver: {from: lost.value}}, "
                     "hero: {type: character, a: {from: t.value}, b: {from: u.value}}");

  kl_graph_update (graph, 2);
  edit (graph, "t", "value", 7);
  g_assert_false (kl_character_key (KL_CHARACTER (node_of (graph, "hero")), NULL));
  assert_keys (track_of (graph, "t"), "0:0 8:8");
  assert_value (graph, "t.value", 2, "7");
}

static void
test_no_move_leads_from_a_flat_key (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.transform, keys: [{at: 0, value: {scale: [0, 0, 0]}}, {at: 1, value: {position: [1, 2, 3]}, relative: true}]}, "
    "parts: {type: split.transform, value: {from: t.value}}");
  g_autoptr (GError) error = NULL;

  kl_graph_set_auto_key (graph, TRUE);
  kl_graph_update (graph, 1);
  kl_node_edit_numbers (node_of (graph, "parts"), "scale", (const double[]){ 2, 2, 2 }, 3, NULL);
  assert_value (graph, "parts.scale", 1, "[2, 2, 2]");
  g_assert_false (kl_track_set_key_relative (track_of (graph, "t"), 2, TRUE, &error));
  assert_failed (&error, KL_ERROR_INVALID, "the key before has a scale of 0*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/keying/state-lasts-until-the-driver-moves", test_state_lasts_until_the_driver_moves);
  g_test_add_func ("/keying/driven-state", test_driven_state);
  g_test_add_func ("/keying/key-keeps-its-history", test_key_keeps_its_history);
  g_test_add_func ("/keying/keys-from-a-source", test_keys_from_a_source);
  g_test_add_func ("/keying/freezing", test_freezing);
  g_test_add_func ("/keying/every-port-can-be-animated", test_every_port_can_be_animated);
  g_test_add_func ("/keying/animate-refuses", test_animate_refuses);
  g_test_add_func ("/keying/property-edits", test_property_edits);
  g_test_add_func ("/keying/only-the-chosen-connection-is-computed",
                   test_only_the_chosen_connection_is_computed);
  g_test_add_func ("/keying/characters", test_characters);
  g_test_add_func ("/keying/duplicate", test_duplicate);
  g_test_add_func ("/keying/duplicate-with-an-open-link", test_duplicate_with_an_open_link);
  g_test_add_func ("/keying/same-value-changes-nothing", test_same_value_changes_nothing);
  g_test_add_func ("/keying/new-key-moves-no-other", test_new_key_moves_no_other);
  g_test_add_func ("/keying/sampling-keeps-states", test_sampling_keeps_states);
  g_test_add_func ("/keying/refused-character-keeps-its-pose", test_refused_character_keeps_its_pose);
  g_test_add_func ("/keying/no-move-leads-from-a-flat-key", test_no_move_leads_from_a_flat_key);
  return g_test_run ();
}
