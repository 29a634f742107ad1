/* Each view in a plain window, as a host would have it, worked with the pointer and the keys. */
#include "gtk/screen.h"
#include "support.h"

#define TWO_TRACKS \
  "a: {type: track.float, keys: [{at: 0, value: 0}, {at: 1, value: 4}, {at: 2, value: 2}, {at: 4, value: 0}]}," \
  "b: {type: track.float, keys: [{at: 1, value: 7}, {at: 3, value: 8}]}"

typedef struct {
  KlGraph *graph;
  KlgEditor *editor;
  GtkWidget *window;
  gpointer view;
} Host;

static Host
open_host (KlGraph *taken, GtkWidget *(*make_view) (KlgEditor *) )
{
  Host self = { taken, klg_editor_new (taken) };

  self.view = make_view (self.editor);
  self.window =
    g_object_new (GTK_TYPE_WINDOW, "default-width", 1000, "default-height", 560, "child", self.view, NULL);
  gtk_window_present (GTK_WINDOW (self.window));
  screen_settle ();
  return self;
}

static void
close_host (Host *self)
{
  gtk_window_destroy (GTK_WINDOW (self->window));
  screen_settle ();
  g_assert_finalize_object (self->editor);
  g_assert_finalize_object (self->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Host, close_host)

static graphene_point_t
shift (graphene_point_t point, float x, float y)
{
  return GRAPHENE_POINT_INIT (point.x + x, point.y + y);
}

static double
get_time (const Host *self)
{
  return klg_clock_get_time (klg_editor_get_clock (self->editor));
}

static KlKey *
get_key (KlTrack *track, guint index)
{
  return kl_track_get_key (track, kl_track_get_key_id (track, index));
}

static void
assert_notice (const Host *self, const char *pattern)
{
  GtkWidget *notice = gtk_widget_get_last_child (self->view);

  g_assert_true (gtk_widget_get_visible (notice));
  if (!g_pattern_match_simple (pattern, gtk_label_get_text (GTK_LABEL (notice))))
    g_test_fail_printf ("the notice is '%s'", gtk_label_get_text (GTK_LABEL (notice)));
}

static void
test_scrub_and_play (void)
{
  g_auto (Host) host = open_host (load_nodes (TWO_TRACKS), klg_timeline_new);

  screen_drag (host.view, screen_locate_time (NULL, 0.5), screen_locate_time (NULL, 1.51));
  g_assert_cmpfloat (get_time (&host), ==, 1.5);
  screen_press ("Up Right");
  g_assert_cmpfloat (get_time (&host), ==, 49.0 / 24);
  screen_press ("space");
  wait_until (fabs (get_time (&host) - 49.0 / 24) > 0.05);
  screen_press ("space");
  g_assert_cmpfloat (get_time (&host), ==, round (get_time (&host) * 24) / 24);
  wait_until (!klg_clock_is_ticking (klg_editor_get_clock (host.editor)));
  g_assert_null (kl_graph_peek_undo (host.graph));
}

static void
test_drag_keys (void)
{
  g_auto (Host) host = open_host (load_nodes (TWO_TRACKS), klg_timeline_new);
  KlTrack *a = track_of (host.graph, "a");

  /* Half-way, it lies on the next key. */
  screen_drag (host.view, screen_locate_time (a, 1), screen_locate_time (a, 3));
  assert_keys (a, "0:0 2:2 3:4 4:0");
  screen_pull (host.view, screen_locate_time (a, 3), screen_locate_time (a, 2));
  assert_keys (a, "0:0 2:4 4:0");
  screen_press ("ctrl+z Escape");
  screen_send ("mouseup 1");
  assert_keys (a, "0:0 2:2 3:4 4:0");
  screen_press ("ctrl+z");
  assert_keys (a, "0:0 1:4 2:2 4:0");
  g_assert_null (kl_graph_peek_undo (host.graph));
}

static void
test_host_edits_in_a_drag (void)
{
  g_auto (Host) host = open_host (load_nodes (TWO_TRACKS), klg_timeline_new);
  KlTrack *a = track_of (host.graph, "a");
  const graphene_point_t further = screen_locate_time (a, 3.5);

  screen_pull (host.view, screen_locate_time (a, 1), screen_locate_time (a, 3));
  g_assert_true (kl_graph_remove_node (host.graph, node_of (host.graph, "b"), NULL));
  screen_point (host.view, further);
  screen_send ("mouseup 1");
  g_assert_null (kl_graph_find_node (host.graph, "b", NULL));
  assert_keys (a, "0:0 2:2 3:4 4:0");
}

static void
test_box_select_scale_delete (void)
{
  g_auto (Host) host = open_host (load_nodes (TWO_TRACKS), klg_timeline_new);
  KlTrack *a = track_of (host.graph, "a"), *b = track_of (host.graph, "b");

  screen_drag (host.view, screen_locate_time (a, 0.5), screen_locate_time (b, 3.5));
  screen_drag (host.view, shift (screen_locate_time (NULL, 3), 0, 21),
               shift (screen_locate_time (NULL, 2), 0, 21));
  assert_keys (a, "0:0 1:4 1.5:2 4:0");
  assert_keys (b, "1:7 2:8");
  screen_press ("ctrl+c Delete");
  assert_keys (a, "0:0 4:0");
  screen_click_at (host.view, screen_locate_time (NULL, 2), GDK_BUTTON_PRIMARY);
  screen_press ("ctrl+v");
  assert_keys (b, "2:7 3:8");
}

static void
test_key_menu (void)
{
  g_auto (Host) host = open_host (load_nodes (TWO_TRACKS), klg_timeline_new);
  KlTrack *a = track_of (host.graph, "a");
  g_autoptr (KlKey) held = NULL, breakdown = NULL, eased = NULL;
  double fraction;

  screen_click_at (host.view, screen_locate_time (a, 1), GDK_BUTTON_SECONDARY);
  screen_click ("Breakdown");
  g_assert_true (kl_key_get_between (breakdown = get_key (a, 1), KL_KEY_FIELD_AT, &fraction));
  g_assert_cmpfloat (fraction, ==, 0.5);
  screen_click_at (host.view, screen_locate_time (a, 2), GDK_BUTTON_SECONDARY);
  screen_click ("Hold");
  g_assert_cmpint (kl_key_get_handle (held = get_key (a, 2), KL_SIDE_OUT), ==, KL_HANDLE_STEP);
  screen_click_at (host.view, screen_locate_time (a, 0), GDK_BUTTON_SECONDARY);
  screen_click ("Easing");
  screen_click ("Bounce");
  screen_click ("Out");
  g_assert_cmpint (kl_key_get_easing (eased = get_key (a, 0)), ==, KL_EASING_BOUNCE_OUT);
  screen_click_at (host.view, screen_locate_time (a, 4), GDK_BUTTON_SECONDARY);
  screen_click ("Delete");
  assert_keys (a, "0:0 1:4 2:2");
}

static void
test_character_row (void)
{
  g_auto (Host) host =
    open_host (load_nodes (TWO_TRACKS ", both: {type: character, a: {from: a.value}, b: {from: b.value}}"),
               klg_timeline_new);
  KlNode *both = node_of (host.graph, "both");
  graphene_point_t point;

  screen_drag (host.view, screen_locate_time (both, 1), screen_locate_time (both, 0.5));
  assert_keys (track_of (host.graph, "a"), "0:0 0.5:4 2:2 4:0");
  assert_keys (track_of (host.graph, "b"), "0.5:7 3:8");
  screen_click_at (host.view, GRAPHENE_POINT_INIT (16, screen_locate_time (both, 0).y), GDK_BUTTON_PRIMARY);
  g_assert_false (klg_timeline_locate (host.view, node_of (host.graph, "a"), 0, &point));
}

static void
test_strip (void)
{
  g_auto (Host) host = open_host (load_example ("timeline"), klg_timeline_new);
  KlNode *strip = node_of (host.graph, "flaring");

  screen_drag (host.view, screen_locate_time (strip, 3.5), screen_locate_time (strip, 2.5));
  assert_value (host.graph, "flaring.start", 0, "1");
}

static void
test_curve_keys_and_handles (void)
{
  g_auto (Host) host = open_host (
    load_nodes ("a: {type: track.float, keys: [{at: 0, value: 0}, {at: 3, value: 4}, {at: 6, value: 0}]}"),
    klg_curve_editor_new);
  KlTrack *a = track_of (host.graph, "a");
  g_autoptr (KlKey) key = NULL;
  double before;

  screen_click_at (host.view, screen_locate_on_curve (3, 4), GDK_BUTTON_PRIMARY);
  screen_drag (host.view, screen_locate_on_curve (4, 4), screen_locate_on_curve (4.5, 2.5));
  key = get_key (a, 1);
  g_assert_cmpfloat_with_epsilon (kl_key_get_weight (key, KL_SIDE_OUT), 0.5, 0.01);
  g_assert_cmpfloat_with_epsilon (kl_value_get_float (kl_key_get_slope (key, KL_SIDE_OUT)), -1, 0.03);
  g_assert_true (kl_value_equal (kl_key_get_slope (key, KL_SIDE_IN), kl_key_get_slope (key, KL_SIDE_OUT)));

  screen_drag (host.view, screen_locate_on_curve (3, 4), screen_locate_on_curve (2, 3));
  g_assert_cmpuint (kl_track_get_n_keys (a), ==, 3);
  g_assert_cmpfloat_with_epsilon (float_at (host.graph, "a.value", 2), 3, 0.03);

  before = float_at (host.graph, "a.value", 4);
  screen_double_click (host.view, screen_locate_on_curve (5, float_at (host.graph, "a.value", 5)));
  g_assert_cmpuint (kl_track_get_n_keys (a), ==, 4);
  g_assert_cmpfloat_with_epsilon (float_at (host.graph, "a.value", 4), before, 1e-6);
}

static void
test_curve_zoom_and_pan (void)
{
  g_auto (Host) host = open_host (load_nodes (TWO_TRACKS), klg_curve_editor_new);
  const graphene_point_t fixed = screen_locate_on_curve (1, 4), other = screen_locate_on_curve (2, 2);

  screen_click_at (host.view, fixed, 4);
  g_assert_cmpfloat_with_epsilon (screen_locate_on_curve (1, 4).x, fixed.x, 1);
  g_assert_cmpfloat_with_epsilon (screen_locate_on_curve (2, 2).x - fixed.x, 1.2 * (other.x - fixed.x), 1);
  g_assert_cmpfloat_with_epsilon (screen_locate_on_curve (2, 2).y - fixed.y, 1.2 * (other.y - fixed.y), 1);
  screen_send ("mousedown 2 mousemove_relative 40 30 mouseup 2");
  g_assert_cmpfloat_with_epsilon (screen_locate_on_curve (1, 4).x, fixed.x + 40, 1);
  g_assert_cmpfloat_with_epsilon (screen_locate_on_curve (1, 4).y, fixed.y + 30, 1);
  screen_press ("f");
  g_assert_cmpfloat (screen_locate_on_curve (2, 2).x, ==, other.x);
}

static graphene_point_t
locate_socket (const Host *self, const char *path, KlSide side)
{
  const char *port;
  KlNode *node = kl_graph_find_port (self->graph, path, &port, NULL);
  graphene_point_t point;

  g_assert_true (klg_node_view_locate (self->view, node, port, side, &point));
  return point;
}

static void
draw_wire (const Host *self, const char *source, const char *input)
{
  screen_drag (self->view, locate_socket (self, source, KL_SIDE_OUT),
               locate_socket (self, input, KL_SIDE_IN));
}

static void
test_wires (void)
{
  g_auto (Host) host = open_host (
    load_nodes (
      "'<b>': {type: join.vec3, y: 5}, a: {type: transform}, b: {type: transform, parent: {from: a.world}}"),
    klg_node_view_new);
  guint64 revision;

  draw_wire (&host, "<b>.value", "b.position");
  assert_value (host.graph, "b.position", 0, "[0, 5, 0]");
  revision = kl_graph_get_revision (host.graph);
  draw_wire (&host, "<b>.value", "b.rotation");
  assert_notice (&host, "*<b>.value*vec3*");
  draw_wire (&host, "b.world", "a.parent");
  assert_notice (&host, "*cycle*");

  /* A wire that is refused elsewhere stays where it was. */
  screen_drag (host.view, locate_socket (&host, "b.position", KL_SIDE_IN),
               locate_socket (&host, "b.rotation", KL_SIDE_IN));
  g_assert_cmpuint (kl_graph_get_revision (host.graph), ==, revision);
  screen_drag (host.view, locate_socket (&host, "b.position", KL_SIDE_IN), GRAPHENE_POINT_INIT (950, 20));
  assert_value (host.graph, "b.position", 0, "[0, 0, 0]");
}

static void
test_add_node (void)
{
  g_auto (Host) host = open_host (load_nodes ("a: {type: transform}"), klg_node_view_new);

  screen_click_at (host.view, GRAPHENE_POINT_INIT (100, 100), GDK_BUTTON_SECONDARY);
  screen_click ("Add Node…");
  screen_fill ("Type", "no such type");
  screen_find ("nothing matches that search");
  screen_fill ("Type", "sawtooth");
  wait_until (klg_editor_get_node (host.editor));
  g_assert_cmpstr (kl_node_get_type_name (klg_editor_get_node (host.editor)), ==, "sawtooth-wave");
}

static void
test_properties (void)
{
  g_auto (Host) host =
    open_host (load_nodes ("box: {type: transform, position: [0.123456, 0, 0]}"), klg_property_panel_new);

  klg_editor_set_node (host.editor, node_of (host.graph, "box"));
  screen_fill ("position.y", "2.5");
  assert_value (host.graph, "box.position", 0, "[0.123456, 2.5, 0]");
  screen_fill ("rotation.y°", "90");
  assert_near (host.graph, "box.rotation", 0, "{euler: [0, 90, 0]}");
  screen_fill ("scale.x", "1,5");
  assert_notice (&host, "*decimal point*");
  g_assert_cmpstr (gtk_editable_get_text (screen_find ("scale.x")), ==, "1");
  screen_click ("scale.key");
  g_assert_cmpuint (kl_track_get_n_keys (track_of (host.graph, "box-scale")), ==, 1);
  screen_fill ("name", "crate");
  g_assert_nonnull (kl_graph_find_node (host.graph, "crate", NULL));
}

static void
test_clip_of_a_strip (void)
{
  g_auto (Host) host = open_host (load_example ("timeline"), klg_property_panel_new);
  KlNode *strip = node_of (host.graph, "pulsing");

  klg_editor_set_node (host.editor, strip);
  screen_fill ("clip", "flare");
  g_assert_cmpstr (kl_node_get_name (kl_node_get_source (strip, "clip", NULL)), ==, "flare");
}

static void
test_animate_menu (void)
{
  g_auto (Host) host = open_host (
    load_nodes (
      "box: {type: transform}, tool: {type: value.vec3, value: [1, 2, 3]}, floor: {type: value.int, value: 3}"),
    klg_property_panel_new);
  g_autoptr (KlValue) interpolator = NULL;
  g_autofree char *spelled = NULL;
  g_autoptr (KlKey) key = NULL;

  klg_editor_set_node (host.editor, node_of (host.graph, "box"));
  screen_click ("position.menu");
  screen_click ("Animate…");
  screen_find ("box.position gets a track.vec3.");
  g_assert_null (screen_look_for ("box.rotation"));
  screen_click ("linear");
  screen_click ("tool.value");
  screen_click ("floor.value");
  screen_click ("accept");
  g_assert_null (screen_look_for ("accept"));
  screen_click ("position.key");
  g_assert_cmpfloat (kl_key_get_at (key = get_key (track_of (host.graph, "box-position"), 0)), ==, 3);
  assert_value (host.graph, "box.position", 0, "[1, 2, 3]");
  interpolator = read_at (host.graph, "box-position.interpolator", 0);
  g_assert_cmpstr (spelled = kl_value_to_string (interpolator, KL_NOTATION_SCENE), ==, "linear");
}

static void
assert_position (KlGraph *graph, double time, graphene_point_t expected)
{
  g_autoptr (KlValue) world = read_at (graph, "box.world", time);
  const float *matrix = kl_value_get_data (world);
  const graphene_point_t shown = screen_locate_in_space (matrix[12], matrix[13], matrix[14]);

  g_assert_cmpfloat (graphene_point_distance (&shown, &expected, NULL, NULL), <, 2.5);
}

static void
test_viewport (void)
{
  g_auto (Host) host = open_host (
    load_nodes (
      "base: {type: transform, position: [-6, 0, 0], rotation: {euler: [0, 70, 20]}, scale: [2, 2, 2]},"
      "box: {type: transform, parent: {from: base.world}, position: {from: way.value}},"
      "way: {type: track.vec3, keys: [{at: 0, value: [0, 3, 0]}, {at: 2, value: [0, 0, 5]}]}"),
    klg_viewport_new);
  g_autoptr (KlValue) end = read_at (host.graph, "box.world", 2),
                      start = read_at (host.graph, "box.world", 0);
  const float *a = kl_value_get_data (start), *b = kl_value_get_data (end);
  const graphene_point_t object = screen_locate_in_space (a[12], a[13], a[14]),
                         key = screen_locate_in_space (b[12], b[13], b[14]);

  screen_drag (host.view, object, shift (object, 60, 40));
  g_assert_true (klg_editor_get_node (host.editor) == node_of (host.graph, "box"));
  assert_position (host.graph, 0, shift (object, 60, 40));
  g_assert_null (kl_graph_peek_undo (host.graph));
  screen_drag (host.view, key, shift (key, -30, -50));
  assert_position (host.graph, 2, shift (key, -30, -50));
  assert_position (host.graph, 0, object);

  /* On empty space, a drag orbits. */
  screen_drag (host.view, GRAPHENE_POINT_INIT (980, 20), GRAPHENE_POINT_INIT (880, 20));
  g_assert_cmpfloat (fabsf (screen_locate_in_space (b[12], b[13], b[14]).x - key.x), >, 5);
}

static void
test_rotate_and_scale (void)
{
  g_auto (Host) host = open_host (load_nodes ("box: {type: transform}"), klg_viewport_new);
  graphene_point_t center;

  gtk_widget_activate_action (host.view, "view.look", "s", "front");
  klg_clock_set_time (klg_editor_get_clock (host.editor), 1);
  screen_settle ();
  screen_click_at (host.view, center = screen_locate_in_space (0, 0, 0), GDK_BUTTON_PRIMARY);
  screen_press ("e a");
  screen_send ("keydown ctrl");
  screen_drag (host.view, shift (center, 45, -45), shift (center, -45, -45));
  screen_send ("keyup ctrl");
  assert_near (host.graph, "box.rotation", 1, "{euler: [0, 0, 90]}");
  assert_near (host.graph, "box.rotation", 0, "{euler: [0, 0, 0]}");

  klg_clock_set_time (klg_editor_get_clock (host.editor), 1);
  screen_press ("r");
  screen_drag (host.view, shift (center, 0, -64), shift (center, 0, -128));
  assert_near (host.graph, "box.scale", 1, "[2, 1, 1]");
}

static void
test_editing_a_clip (void)
{
  g_auto (Host) host = open_host (load_example ("hero"), klg_property_panel_new);
  KlClip *idle = kl_graph_find_clip (host.graph, "idle", NULL);
  KlNode *hips = node_of (host.graph, "hips");
  KlgClock *clock = klg_editor_get_clock (host.editor);

  klg_editor_set_clip (host.editor, idle);
  klg_editor_set_node (host.editor, hips);
  klg_clock_set_time (clock, 0.5);
  screen_fill ("position.x", "9");
  klg_clock_set_time (clock, 1);
  assert_near (host.graph, "hips.position", 1, "[0, 0.98, 0]");
  screen_fill ("position.x", "3");
  assert_near (host.graph, "hips.position", 1, "[3, 0.98, 0]");
  g_assert_null (kl_graph_peek_undo (host.graph));
  screen_click ("position.key");
  g_assert_cmpuint (kl_track_get_n_keys (kl_clip_find_channel (idle, hips, "position")), ==, 3);
  klg_clock_set_time (clock, 0);
  klg_clock_set_time (clock, 1);
  assert_near (host.graph, "hips.position", 1, "[3, 0.98, 0]");
  klg_editor_set_clip (host.editor, NULL);
  assert_value (host.graph, "hips.position", 1, "[0, 1, 0]");
}

static void
test_shown_clip_stays_unpacked (void)
{
  g_auto (Host) host = open_host (load_example ("hero"), klg_timeline_new);
  KlClip *clips[] = { kl_graph_find_clip (host.graph, "idle", NULL),
                      kl_graph_add_clip (host.graph, "new", NULL) };

  kl_graph_set_undo_limit (host.graph, 0);
  for (guint i = 0; i < G_N_ELEMENTS (clips); i++) {
    klg_editor_set_clip (host.editor, clips[i]);
    g_assert_true (i == 0 || kl_clip_add_channel (clips[i], node_of (host.graph, "hips"), "scale", NULL));
    screen_settle ();
    g_assert_false (kl_clip_pack (clips[i], NULL));
    klg_editor_set_clip (host.editor, NULL);
    g_assert_true (kl_clip_pack (clips[i], NULL));
    screen_settle ();
  }
}

static void
test_set_driver (void)
{
  g_auto (Host) host = open_host (load_nodes (TWO_TRACKS), klg_timeline_new);
  KlTrack *a = track_of (host.graph, "a"), *b = track_of (host.graph, "b");
  g_autoptr (KlValue) driver = kl_value_new_float (2);

  g_assert_true (kl_node_set (KL_NODE (a), "driver", driver, NULL));
  screen_settle ();
  screen_drag (host.view, screen_locate_time (b, 2.5), screen_locate_time (a, 0.5));
  screen_press ("Delete");
  assert_keys (a, "0:0 1:4 2:2 4:0");
  assert_keys (b, "3:8");
}

static void
test_key_while_playing (void)
{
  g_auto (Host) host =
    open_host (load_nodes ("a: {type: track.float, keys: [{at: 3600, value: 1}]}"), klg_timeline_new);
  KlTrack *a = track_of (host.graph, "a");
  g_autoptr (KlKey) key = NULL;

  klg_editor_set_node (host.editor, KL_NODE (a));
  screen_press ("space k");
  g_assert_true (klg_clock_get_playing (klg_editor_get_clock (host.editor)));
  g_assert_cmpuint (kl_track_get_n_keys (a), ==, 2);
  key = get_key (a, 0);
  g_assert_cmpfloat (kl_key_get_at (key), ==, round (kl_key_get_at (key) * 24) / 24);
}

/* The editor has room for eight curves. */
static void
test_only_what_shows_is_raised (void)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_auto (Host) host = { 0 };

  for (int i = 1; i <= 9; i++)
    g_string_append_printf (nodes, "t%d: {type: track.float, keys: [{at: 1, value: %d}]},", i, i);
  host = open_host (load_nodes (nodes->str), klg_curve_editor_new);
  screen_press ("ctrl+a");
  screen_drag (host.view, screen_locate_on_curve (1, 1), screen_locate_on_curve (1, 3));
  g_assert_cmpfloat_with_epsilon (float_at (host.graph, "t8.value", 1), 10, 0.05);
  assert_keys (track_of (host.graph, "t9"), "1:9");
}

static void
test_leaves_a_player_clean (void)
{
  g_autoptr (KlGraph) graph = load_example ("hero");
  g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (graph), NULL);
  KlgEditor *editor = klg_editor_new (graph);

  klg_clock_set_player (klg_editor_get_clock (editor), player);
  klg_editor_set_clip (editor, kl_graph_find_clip (graph, "run", NULL));
  assert_near (graph, "chest.rotation", 0, "{euler: [12, 0, 0]}");
  g_assert_finalize_object (editor);
  assert_near (graph, "chest.rotation", 0, "{euler: [0, 0, 0]}");
}

static void
test_whole_numbers (void)
{
  g_auto (Host) host = open_host (
    load_nodes (
      "n: {type: track.int, keys: [{at: 0, value: 0}, {at: 1, value: 4}, {at: 2, value: 10}]},"
      "b: {type: track.bool, keys: [{at: 0, value: true}, {at: 1, value: false}, {at: 2, value: false}]}"),
    klg_curve_editor_new);

  screen_drag (host.view, screen_locate_on_curve (1, 4), screen_locate_on_curve (1, 6.7));
  assert_value (host.graph, "n.value", 1, "7");
  screen_drag (host.view, screen_locate_on_curve (1, 0), screen_locate_on_curve (1, 0.8));
  assert_value (host.graph, "b.value", 1, "true");
}

static GtkWidget *
make_every_view (KlgEditor *editor)
{
  GtkWidget *(*const makers[]) (
    KlgEditor *) = { klg_timeline_new, klg_curve_editor_new,   klg_node_view_new,
                     klg_viewport_new, klg_property_panel_new, klg_transport_new };
  GtkWidget *grid = gtk_grid_new ();

  for (int i = 0; i < (int) G_N_ELEMENTS (makers); i++)
    gtk_grid_attach (GTK_GRID (grid), makers[i](editor), i % 2, i / 2, 1, 1);
  g_object_set (gtk_grid_get_child_at (GTK_GRID (grid), 1, 1), "onion-skins", TRUE, NULL);
  return grid;
}

/* Every view draws each node selected, and then sees it deleted and brought back. */
static void
test_awkward_scene (void)
{
  g_auto (Host) host = open_host (
    load_nodes (
      "huge: {type: track.float, keys: [{at: -1e300, value: 1.7e308}, {at: 0, value: -1.7e308}, {at: 1e300, value: 0}]},"
      "far: {type: track.vec3, keys: [{at: 0, value: [3e38, -3e38, 0]}, {at: 1e-12, value: [-3e38, 3e38, 0], active: false}, {at: 1, value: [0, 0, 0]}]},"
      "'<i>&': {type: transform, position: {from: far.value}, scale: [3e38, 0, 3e38]},"
      "child: {type: transform, parent: {from: '<i>&.world'}, scale: [3e38, 3e38, 3e38]},"
      "odd: {type: no-such-type, x: {from: huge.value}}, lost: {type: transform, position: {from: odd.value}},"
      "empty: {type: track.color}, words: {type: track.string, driver: {from: huge.value}, keys: [{at: 0, value: '<b>'}]},"
      "handover: {type: switch-parent.matrix, keys: [{at: 1, value: {from: child.world}}]}, bar: {type: strip, speed: 0}"),
    make_every_view);
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (host.graph);
  g_autofree char *before = save_text (host.graph);

  g_action_group_activate_action (G_ACTION_GROUP (host.editor), "select-all", NULL);
  for (guint i = 0; i < nodes->len; i++) {
    klg_editor_set_node (host.editor, nodes->pdata[i]);
    screen_settle ();
    g_action_group_activate_action (G_ACTION_GROUP (host.editor), "delete-node", NULL);
    g_assert_null (klg_editor_get_node (host.editor));
    screen_settle ();
    g_assert_true (kl_graph_undo (host.graph, NULL, NULL));
  }
  assert_saves_as (host.graph, before);
}

/* A port that is shown must not be changed by that. */
static void
test_examples (void)
{
  static const char *const names[] = { "timeline", "hero", "handover", "light" };

  for (guint k = 0; k < G_N_ELEMENTS (names); k++) {
    g_auto (Host) host = open_host (load_example (names[k]), make_every_view);
    g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (host.graph), clips = kl_graph_list_clips (host.graph);

    g_ptr_array_add (clips, NULL);
    for (guint i = 0; i < nodes->len; i++) {
      klg_editor_set_clip (host.editor, clips->pdata[i % clips->len]);
      klg_editor_set_node (host.editor, nodes->pdata[i]);
      screen_settle ();
    }
    g_assert_null (kl_graph_peek_undo (host.graph));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  screen_start ();
  g_test_add_func ("/timeline/scrub-and-play", test_scrub_and_play);
  g_test_add_func ("/timeline/drag-keys", test_drag_keys);
  g_test_add_func ("/timeline/host-edits-in-a-drag", test_host_edits_in_a_drag);
  g_test_add_func ("/timeline/box-select-scale-delete", test_box_select_scale_delete);
  g_test_add_func ("/timeline/key-menu", test_key_menu);
  g_test_add_func ("/timeline/character-row", test_character_row);
  g_test_add_func ("/timeline/strip", test_strip);
  g_test_add_func ("/timeline/shown-clip-stays-unpacked", test_shown_clip_stays_unpacked);
  g_test_add_func ("/curves/keys-and-handles", test_curve_keys_and_handles);
  g_test_add_func ("/curves/zoom-and-pan", test_curve_zoom_and_pan);
  g_test_add_func ("/nodes/wires", test_wires);
  g_test_add_func ("/nodes/add", test_add_node);
  g_test_add_func ("/properties/fields", test_properties);
  g_test_add_func ("/properties/clip-of-a-strip", test_clip_of_a_strip);
  g_test_add_func ("/properties/animate-menu", test_animate_menu);
  g_test_add_func ("/properties/editing-a-clip", test_editing_a_clip);
  g_test_add_func ("/viewport/drags", test_viewport);
  g_test_add_func ("/viewport/rotate-and-scale", test_rotate_and_scale);
  g_test_add_func ("/timeline/set-driver", test_set_driver);
  g_test_add_func ("/timeline/key-while-playing", test_key_while_playing);
  g_test_add_func ("/curves/only-what-shows-is-raised", test_only_what_shows_is_raised);
  g_test_add_func ("/editor/leaves-a-player-clean", test_leaves_a_player_clean);
  g_test_add_func ("/curves/whole-numbers", test_whole_numbers);
  g_test_add_func ("/views/awkward-scene", test_awkward_scene);
  g_test_add_func ("/views/examples", test_examples);
  return g_test_run ();
}
