/* Studio as a user works it. The test looks into the application only to aim, and to check. */
#include "gtk/screen.h"
#include "studio/studio.h"
#include "support.h"

#include <glib/gstdio.h>

static GtkApplication *application;

typedef struct {
  char *folder, *path;
  StudioWindow *window; /* weak */
} Fixture;

static void
open_window (Fixture *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_application_open (G_APPLICATION (application), &file, 1, "");
  g_set_weak_pointer (&self->window, screen_find ("StudioWindow"));
  screen_settle ();
}

static void
set_up (Fixture *self, gconstpointer example)
{
  self->folder = g_dir_make_tmp (NULL, NULL);
  self->path = g_build_filename (self->folder, "scene.yaml", NULL);
  open_window (self, example ? g_test_get_filename (G_TEST_DIST, "data", example, NULL) : self->path);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  if (self->window)
    gtk_window_destroy (GTK_WINDOW (self->window));
  wait_until (!self->window);
  g_unlink (self->path);
  g_assert_cmpint (g_rmdir (self->folder), ==, 0);
  g_free (self->path);
  g_free (self->folder);
}

static void
assert_evaluates (const Fixture *self, const char *options, const char *expected)
{
  g_autofree char *command =
    g_strdup_printf ("'%s' eval '%s' --format csv %s", g_getenv ("KEYLOOM_COMMAND"), self->path, options);
  g_autofree char *output = NULL;

  g_assert_true (g_spawn_command_line_sync (command, &output, NULL, NULL, NULL));
  g_assert_nonnull (strchr (output, '\n'));
  g_assert_cmpstr (strchr (output, '\n') + 1, ==, expected);
}

static const char *
read_height (void)
{
  return gtk_editable_get_text (screen_find ("position.y"));
}

/* By the green arrow, in round steps. */
static void
lift (double from, double to)
{
  graphene_point_t start = screen_locate_in_space (0, from, 0), end = screen_locate_in_space (0, to, 0);

  start.y -= 40;
  end.y -= 40;
  screen_send ("keydown ctrl");
  screen_drag (screen_find ("KlgViewport"), start, end);
  screen_send ("keyup ctrl");
}

static void
scrub_to (double time)
{
  screen_drag (screen_find ("KlgTimeline"), screen_locate_time (NULL, 0.25), screen_locate_time (NULL, time));
}

/* It goes up, waits, and goes up again. */
static void
test_elevator (Fixture *self, gconstpointer unused)
{
  g_autofree char *authored = NULL;

  screen_click ("Add");
  screen_click ("Box");
  screen_fill ("name", "cabin");
  screen_click ("position.key");
  screen_click ("Auto-Key");
  scrub_to (2);
  lift (0, 3);
  scrub_to (5);
  screen_press ("k");
  screen_fill ("frame", "168");
  lift (3, 6);
  authored = save_text (self->window->graph);

  scrub_to (0.5);
  g_assert_cmpstr (read_height (), ==, "0.469");
  screen_click ("Pop-Through");
  g_assert_cmpstr (read_height (), ==, "0");
  screen_press ("2");
  g_assert_cmpstr (read_height (), ==, "0.75");
  screen_click ("Full");
  g_assert_cmpstr (read_height (), ==, "0.469");
  assert_saves_as (self->window->graph, authored);

  screen_press ("End");
  g_assert_cmpstr (read_height (), ==, "6");
  screen_press ("ctrl+z");
  g_assert_cmpstr (read_height (), ==, "3");
  screen_press ("ctrl+z ctrl+z");
  g_assert_cmpstr (read_height (), ==, "0");
  screen_press ("ctrl+shift+z ctrl+shift+z ctrl+y");
  screen_find ("• scene.yaml");
  screen_press ("ctrl+s");
  screen_find ("scene.yaml");
  assert_evaluates (
    self, "cabin.position --at 0,0.5,1,2,3.5,5,6,7,9",
    "0,0,0,0\n0.5,0,0.46875,0\n1,0,1.5,0\n2,0,3,0\n3.5,0,3,0\n5,0,3,0\n6,0,4.5,0\n7,0,6,0\n9,0,6,0\n");
  screen_press ("ctrl+w");
  wait_until (!self->window);
}

static void
test_asks_before_closing (Fixture *self, gconstpointer unused)
{
  screen_press ("ctrl+b ctrl+q");
  screen_click ("Cancel");
  g_assert_false (g_file_test (self->path, G_FILE_TEST_EXISTS));

  /* What is typed counts, with or without Enter. */
  screen_click ("position.x");
  screen_press ("End 7 ctrl+w");
  screen_click ("Save");
  wait_until (!self->window);
  assert_evaluates (self, "box.position --at 0", "0,7,0,0\n");

  open_window (self, self->path);
  screen_click ("box");
  screen_press ("Delete ctrl+w");
  screen_click ("Discard");
  wait_until (!self->window);
  assert_evaluates (self, "box.position --at 0", "0,7,0,0\n");
}

static void
test_saving_goes_wrong (Fixture *self, gconstpointer unused)
{
  screen_press ("ctrl+b");
  g_file_set_contents (self->path, "{keyloom: 1, nodes: {other: {type: value.float, value: 4}}}", -1, NULL);
  screen_press ("ctrl+s");
  screen_find ("The File Has Changed");
  screen_click ("Cancel");
  assert_evaluates (self, "other.value --at 0", "0,4\n");

  g_unlink (self->path);
  g_rmdir (self->folder);
  screen_press ("ctrl+w");
  screen_click ("Save");
  screen_find ("Cannot Save");
  screen_click ("Close");
  screen_find ("• scene.yaml");
  g_mkdir (self->folder, 0700);
}

/* The name is not typed, as the chooser would complete it in its own time. */
static void
save_as (const char *path)
{
  screen_press ("ctrl+shift+s");
  gtk_file_chooser_set_current_name (screen_find ("GtkFileChooserDialog"), path);
  screen_click ("Save");
  wait_until (!screen_look_for ("GtkFileChooserDialog"));
}

static void
test_save_as (Fixture *self, gconstpointer unused)
{
  if (CHECKS_LEAKS) {
    g_test_skip ("GTK's file chooser leaks");
    return;
  }
  save_as (self->path);
  screen_find ("scene.yaml");
  assert_evaluates (self, "cabin.position --at 1", "1,0,1.5,0\n");
}

static guint
count_playbacks (const Fixture *self)
{
  g_autoptr (GPtrArray) playbacks =
    kl_player_list_playbacks (klg_editor_get_player (self->window->editor, NULL));

  return playbacks->len;
}

static double
read_lean (const Fixture *self)
{
  g_autofree double *rotation =
    kl_node_read_numbers (node_of (self->window->graph, "chest"), "rotation", &(gsize){ 0 }, NULL);

  return 2 * asin (rotation[0]) * 180 / G_PI;
}

/* The hero stands upright while idle, and leans by 12 degrees in a run. */
static void
test_clips (Fixture *self, gconstpointer unused)
{
  screen_click ("run");
  g_assert_cmpfloat_with_epsilon (read_lean (self), 12, 1e-4);
  screen_click ("idle");
  g_assert_cmpfloat (read_lean (self), ==, 0);

  g_object_set (self->window->editor, "crossfade", 3000.0, NULL);
  screen_press ("space");
  screen_click ("run");
  wait_until (read_lean (self) > 0);
  g_assert_cmpfloat (read_lean (self), <, 6);
  screen_click ("Scene");
  g_assert_cmpuint (count_playbacks (self), ==, 0);
  g_assert_false (studio_is_unsaved (self->window));
}

static void
test_controller (Fixture *self, gconstpointer unused)
{
  GtkLabel *state = screen_find ("state");

  screen_click ("move");
  g_assert_cmpstr (gtk_label_get_text (state), ==, "run");
  wait_until (fabs (read_lean (self) - 12) < 1e-4);
  screen_click ("halt");
  g_assert_cmpstr (gtk_label_get_text (state), ==, "idle");
  screen_click ("run");
  g_assert_cmpstr (gtk_label_get_text (state), ==, "stopped");
  wait_until (!klg_clock_is_ticking (klg_editor_get_clock (self->window->editor)));
  g_assert_cmpfloat_with_epsilon (read_lean (self), 12, 1e-4);
}

static void
test_typing_counts_before_a_click (Fixture *self, gconstpointer unused)
{
  screen_click ("position.x");
  screen_press ("End 5");
  screen_click ("position.key");
  screen_click ("frame");
  screen_press ("End 2 4");
  screen_click ("Set Key");
  assert_value (self->window->graph, "cabin.position", 0, "[5, 0, 0]");
  g_assert_cmpuint (kl_track_get_n_keys (track_of (self->window->graph, "lift")), ==, 5);
}

/* The cutscene's only track has a set driver. */
static void
test_starts_with_what_moves (Fixture *self, gconstpointer unused)
{
  g_assert_true (klg_editor_get_clip (self->window->editor) ==
                 kl_graph_find_clip (self->window->graph, "INTRO", NULL));
}

static void
test_undoing_a_pose (Fixture *self, gconstpointer unused)
{
  screen_fill ("position.y", "2");
  screen_press ("ctrl+z");
  g_assert_cmpstr (read_height (), ==, "0");

  screen_fill ("position.y", "1");
  screen_press ("k");
  screen_fill ("position.y", "2");
  screen_press ("ctrl+z");
  g_assert_cmpstr (read_height (), ==, "1");
  screen_press ("ctrl+z");
  g_assert_cmpstr (read_height (), ==, "0");

  screen_fill ("position.y", "2");
  screen_press ("Right");
  g_assert_false (gtk_widget_get_sensitive (self->window->undo));
}

static void
test_deleting_a_playing_clip (Fixture *self, gconstpointer unused)
{
  g_autofree char *before = save_text (self->window->graph);

  screen_click ("BOSS_ENTER");
  screen_press ("ctrl+a space F10");
  screen_click ("Delete Clip");
  wait_until (!screen_look_for ("BOSS_ENTER"));
  g_assert_null (klg_editor_get_clip (self->window->editor));
  g_assert_cmpuint (count_playbacks (self), ==, 0);
  screen_press ("ctrl+z");
  screen_find ("BOSS_ENTER");
  assert_saves_as (self->window->graph, before);
}

int
main (int argc, char **argv)
{
  g_autoptr (GtkApplication) owned = NULL;

  g_test_init (&argc, &argv, NULL);
  screen_start ();
  application = owned = studio_application_new ();
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_test_add ("/studio/elevator", Fixture, NULL, set_up, test_elevator, tear_down);
  g_test_add ("/studio/asks-before-closing", Fixture, NULL, set_up, test_asks_before_closing, tear_down);
  g_test_add ("/studio/saving-goes-wrong", Fixture, NULL, set_up, test_saving_goes_wrong, tear_down);
  g_test_add ("/studio/save-as", Fixture, "elevator.yaml", set_up, test_save_as, tear_down);
  g_test_add ("/studio/clips", Fixture, "hero.yaml", set_up, test_clips, tear_down);
  g_test_add ("/studio/controller", Fixture, "hero.yaml", set_up, test_controller, tear_down);
  g_test_add ("/studio/typing-counts-before-a-click", Fixture, "elevator.yaml", set_up,
              test_typing_counts_before_a_click, tear_down);
  g_test_add ("/studio/starts-with-what-moves", Fixture, "cutscene.yaml", set_up, test_starts_with_what_moves,
              tear_down);
  g_test_add ("/studio/undoing-a-pose", Fixture, "elevator.yaml", set_up, test_undoing_a_pose, tear_down);
  g_test_add ("/studio/deleting-a-playing-clip", Fixture, "cutscene.yaml", set_up,
              test_deleting_a_playing_clip, tear_down);
  return g_test_run ();
}
