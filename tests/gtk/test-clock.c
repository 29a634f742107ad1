#include "gtk/screen.h"
#include "support.h"

typedef struct {
  GtkWidget *window;
  KlGraph *graph;
  KlgClock *clock;
  KlTrack *track;
} Fixture;

static int
get_margin (const Fixture *self)
{
  return gtk_widget_get_margin_top (self->window);
}

static void
set_up (Fixture *self, gconstpointer unused)
{
  self->window = gtk_window_new ();
  self->graph = kl_graph_new ();
  self->track = kl_graph_animate (self->graph, G_OBJECT (self->window), "margin-top", NULL);
  self->clock = klg_clock_new (self->graph, self->window);
  gtk_window_present (GTK_WINDOW (self->window));
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  gtk_window_destroy (GTK_WINDOW (self->window));
  g_assert_finalize_object (self->clock);
  g_assert_finalize_object (self->graph);
}

static void
test_rests_after_the_last_key (Fixture *self, gconstpointer unused)
{
  kl_track_add_key_float (self->track, 0, 0);
  kl_track_add_key_float (self->track, 0.1, 20);
  klg_clock_set_playing (self->clock, TRUE);
  g_assert_true (klg_clock_is_ticking (self->clock));
  wait_until (!klg_clock_is_ticking (self->clock));
  g_assert_cmpint (get_margin (self), ==, 20);
  g_assert_true (klg_clock_get_playing (self->clock));

  kl_track_add_key_float (self->track, 0.1, 30);
  g_assert_true (klg_clock_is_ticking (self->clock));
  wait_until (!klg_clock_is_ticking (self->clock));
  g_assert_cmpint (get_margin (self), ==, 30);
}

static void
test_sleeps_through_a_hold (Fixture *self, gconstpointer unused)
{
  double asleep_at;

  kl_track_add_key_float (self->track, 1000, 5);
  kl_track_add_key_float (self->track, 1000.01, 9);
  klg_clock_set_playing (self->clock, TRUE);
  wait_until (!klg_clock_is_ticking (self->clock));
  g_assert_cmpint (get_margin (self), ==, 5);
  asleep_at = klg_clock_get_time (self->clock);
  wait_until (klg_clock_get_time (self->clock) > asleep_at);

  klg_clock_wake (self->clock);
  g_assert_cmpfloat (klg_clock_get_time (self->clock), >, asleep_at);

  klg_clock_set_time (self->clock, 999.7);
  wait_until (get_margin (self) == 9 && !klg_clock_is_ticking (self->clock));
}

static void
test_range (Fixture *self, gconstpointer unused)
{
  double last = 0;

  klg_clock_set_range (self->clock, 2, 2.07);
  klg_clock_set_playing (self->clock, TRUE);
  g_assert_cmpfloat (klg_clock_get_time (self->clock), >=, 2);
  wait_until (!klg_clock_get_playing (self->clock) && !klg_clock_is_ticking (self->clock));
  g_assert_cmpfloat (klg_clock_get_time (self->clock), ==, 2.07);

  g_object_set (self->clock, "loops", TRUE, "continuous", TRUE, "playing", TRUE, NULL);
  wait_until (klg_clock_get_time (self->clock) < last || (last = klg_clock_get_time (self->clock)) < 2);
  g_assert_true (klg_clock_get_playing (self->clock));
  g_assert_cmpfloat (klg_clock_get_time (self->clock), >=, 2);
}

static void
test_player (Fixture *self, gconstpointer unused)
{
  g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (self->graph), NULL);
  g_autoptr (KlValue) end = kl_value_new_float (12);
  g_autoptr (KlScript) script = kl_script_new ();
  g_autoptr (KlController) controller = NULL;
  g_autoptr (KlAction) action = NULL;
  KlScript *first = kl_script_add_state (script, "first");

  klg_clock_set_player (self->clock, player);
  wait_until (!klg_clock_is_ticking (self->clock));
  action = kl_player_move_property (player, G_OBJECT (self->window), "margin-start", NULL, end, 0.05,
                                    KL_EASING_LINEAR, 1, NULL);
  g_assert_true (kl_player_is_moving (player));
  wait_until (!klg_clock_is_ticking (self->clock));
  g_assert_cmpint (gtk_widget_get_margin_start (self->window), ==, 12);
  g_assert_cmpfloat (klg_clock_get_time (self->clock), ==, 0);

  /* A controller that only waits plays nothing, and needs frames all the same. */
  kl_script_add_step (first, "wait", "0.05");
  kl_script_set_text (first, "next", "second");
  kl_script_add_state (script, "second");
  controller = kl_controller_new_for_script (player, script, NULL);
  kl_controller_start (controller, NULL);
  klg_clock_wake (self->clock);
  wait_until (!klg_clock_is_ticking (self->clock));
  g_assert_cmpstr (kl_controller_get_state (controller), ==, "second");
}

typedef struct {
  KlgEditor *editor; /* NULL once a handler has released it */
  KlGraph *graph;
  guint n_to_let_pass;
} Meddler;

static gboolean
meddle (Meddler *self)
{
  KlgEditor *editor;

  if (!self->editor || self->n_to_let_pass-- > 0)
    return FALSE;
  editor = g_steal_pointer (&self->editor);
  g_assert_true (kl_graph_remove_node (self->graph, node_of (self->graph, "spare"), NULL));
  klg_clock_set_time (klg_editor_get_clock (editor), 0.25);
  g_action_group_activate_action (G_ACTION_GROUP (editor), "playing", NULL);
  g_object_unref (editor);
  return FALSE;
}

static void
take_step (const Meddler *self, guint step)
{
  g_autoptr (KlValue) value = kl_value_new_float (5);
  g_autoptr (GError) error = g_error_new_literal (KL_ERROR, KL_ERROR_INVALID, "no");
  KlNode *x = node_of (self->graph, "x");

  switch (step) {
  case 0:
    klg_editor_set_node (self->editor, x);
    break;
  case 1:
    klg_clock_set_time (klg_editor_get_clock (self->editor), 1);
    break;
  case 2:
    g_assert_true (klg_editor_key (self->editor, x, "value", NULL));
    break;
  case 3:
    g_assert_true (klg_editor_edit (self->editor, x, "value", value, NULL));
    break;
  case 4:
    klg_editor_set_clip (self->editor, kl_graph_find_clip (self->graph, "clip", NULL));
    break;
  case 5:
    klg_editor_report (self->editor, error);
    break;
  default:
    klg_clock_set_playing (klg_editor_get_clock (self->editor), TRUE);
  }
}

static void
test_host_selects_keys (void)
{
  g_autoptr (KlGraph) graph =
    load_text ("{keyloom: 1, nodes: {x: {type: track.float, keys: [{at: 0, value: 1}, {at: 1, value: 2}]}}}");
  g_autoptr (KlgEditor) editor = klg_editor_new (graph);
  KlTrack *track = KL_TRACK (node_of (graph, "x"));

  kl_selection_add (klg_editor_get_selection (editor), track, kl_track_get_key_id (track, 0));
  klg_editor_announce (editor, KLG_ASPECT_SELECTION);
  g_action_group_activate_action (G_ACTION_GROUP (editor), "delete", NULL);
  assert_near (graph, "x.value", 0, "2");
}

/* Each emission in turn has a handler edit the graph, move the clock and release the editor. */
static void
test_handlers (void)
{
  for (guint turn = 0, n_left = 0; n_left == 0; turn++) {
    g_autoptr (KlGraph) graph =
      load_text ("{keyloom: 1, nodes: {x: {type: value.float}, spare: {type: time}}, clips: {clip: {}}}");
    Meddler self = { klg_editor_new (graph), graph, turn };
    KlgEditor *watched = self.editor;

    g_object_add_weak_pointer (G_OBJECT (watched), (gpointer *) &watched);
    g_object_connect (self.editor, "swapped-signal::changed", meddle, &self, "swapped-signal::failed", meddle,
                      &self, "swapped-signal::notify", meddle, &self, NULL);
    g_object_connect (klg_editor_get_clock (self.editor), "swapped-signal::moved", meddle, &self,
                      "swapped-signal::notify", meddle, &self, NULL);
    for (guint step = 0; self.editor && step < 7; step++)
      take_step (&self, step);
    n_left = self.editor != NULL;
    g_assert_true (!n_left || turn > 10);
    g_assert_true (n_left || !kl_graph_find_node (graph, "spare", NULL));
    g_clear_object (&self.editor);
    g_assert_null (watched);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  screen_start ();
  g_test_add ("/clock/rests-after-the-last-key", Fixture, NULL, set_up, test_rests_after_the_last_key,
              tear_down);
  g_test_add ("/clock/sleeps-through-a-hold", Fixture, NULL, set_up, test_sleeps_through_a_hold, tear_down);
  g_test_add ("/clock/range", Fixture, NULL, set_up, test_range, tear_down);
  g_test_add ("/clock/player", Fixture, NULL, set_up, test_player, tear_down);
  g_test_add_func ("/clock/handlers", test_handlers);
  g_test_add_func ("/editor/host-selects-keys", test_host_selects_keys);
  return g_test_run ();
}
