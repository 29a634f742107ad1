/* Scenes that refer to a glTF file. That is our own hero, exported. */
#include "play/stage.h"

#include <glib/gstdio.h>

#define SCENE(file, more) \
  "keyloom: 1\n" \
  "models:\n" \
  "  ann: " file " # At the origin.\n" \
  "  bob:\n" \
  "    file: " file "\n" \
  "    position: [5, 0, 0]\n" \
  "    hand.position: {from: reach.value}\n" more "nodes:\n" \
  "  reach: {type: value.vec3, value: [0, -1, 0]}\n" \
  "controllers:\n" \
  "  ann: {model: ann, start: idle, loop: [idle, run], blend: 0.2}\n" \
  "  bob: {model: bob, start: run, loop: [run]}\n"

static char *
path_of (const char *name)
{
  return g_test_build_filename (G_TEST_BUILT, "model-scenes", name, NULL);
}

static KlGraph *
open_scene (const char *text, GError **error)
{
  g_autofree char *folder = path_of ("set"), *model = path_of ("set/hero.glb"),
                  *scene = path_of ("set/scene.yaml");
  g_autoptr (KlGraph) hero = load_example ("hero");

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (kl_graph_save (hero, model, NULL) && g_file_set_contents (scene, text, -1, NULL));
  return kl_graph_new_from_file (scene, error);
}

/* Gives the text, once that has been loaded again to the same pose. */
static char *
save_as (KlGraph *graph, const char *name)
{
  g_autofree char *path = path_of (name);
  g_autoptr (KlValue) before = read_at (graph, "bob/hand.world", 0), after = NULL;
  g_autoptr (KlGraph) loaded = NULL;
  char *text = NULL;

  g_assert_true (kl_graph_save (graph, path, NULL) && g_file_get_contents (path, &text, NULL, NULL));
  after = read_at (loaded = kl_graph_new_from_file (path, NULL), "bob/hand.world", 0);
  g_assert_true (kl_value_equal (before, after));
  return text;
}

static void
test_one_file_twice (void)
{
  g_autoptr (Stage) stage = stage_new_for (open_scene (SCENE ("hero.glb", ""), NULL));
  g_autoptr (KlController) ann = kl_controller_new (stage->player, "ann", NULL),
                           bob = kl_controller_new (stage->player, "bob", NULL);

  assert_near (stage->graph, "bob/hand.world", 0, "[1,0,0,0, 0,1,0,0, 0,0,1,0, 4.8,0.45,0,1]");
  g_assert_true (kl_controller_start (ann, NULL) && kl_controller_start (bob, NULL));
  assert_at (stage, 0.9, "bob/left-leg.rotation", "{euler: [40, 0, 0]}");
  assert_at (stage, 1, "ann/hips.position", "[0, 0.98, 0]");
  g_assert_true (kl_controller_set_state (ann, "attack", NULL));
  assert_at (stage, 1.3, "ann/arm.rotation", "{euler: [-160, 0, 0]}");
  stage_run_to (stage, 2);
  g_assert_cmpstr (kl_controller_get_state (ann), ==, "idle");
}

static void
test_clips_come_packed (void)
{
  g_autofree char *path = path_of ("set/hero.glb");
  g_autoptr (KlGraph) scene = open_scene (SCENE ("hero.glb", ""), NULL),
                      model = kl_graph_new_from_file (path, NULL);

  g_free (save_as (scene, "set/scene.yaml"));
  g_assert_true (is_packed (scene, "bob/run") && is_packed (model, "run"));
}

static void
test_saving (void)
{
  g_autoptr (KlGraph) graph = open_scene (SCENE ("hero.glb", ""), NULL), whole = NULL;
  g_autofree char *same = save_as (graph, "set/scene.yaml"), *above = NULL, *edited = NULL,
                  *text = save_text (graph);

  g_assert_cmpstr (same, ==, SCENE ("hero.glb", ""));
  set_text (graph, "bob/arm.scale", "[2, 2, 2]");
  g_assert_cmpstr (above = save_as (graph, "scene.yaml"), ==,
                   SCENE ("set/hero.glb", "    arm.scale: [2, 2, 2]\n"));

  /* What a reference cannot say is written out in full. */
  g_assert_true (kl_clip_add_marker (clip_of (graph, "bob/run"), "step", 0, NULL));
  edited = save_as (graph, "set/scene.yaml");
  g_assert_true (g_pattern_match_simple ("*ann: hero.glb*bob/hand:*bob/run:*step: 0*", edited) &&
                 !strstr (edited, "file:"));
  whole = load_text (text);
  assert_near (whole, "bob/hand.world", 0, "[1,0,0,0, 0,1,0,0, 0,0,1,0, 4.8,0.45,0,1]");
}

static void
test_added_at_run_time (void)
{
  g_autoptr (KlGraph) graph = open_scene ("keyloom: 1\n", NULL);
  g_autofree char *model = path_of ("set/hero.glb"), *text = NULL;

  g_assert_nonnull (kl_graph_add_model (graph, "bob", model, NULL));
  g_assert_cmpstr (text = save_as (graph, "set/scene.yaml"), ==,
                   "keyloom: 1\nmodels:\n  bob: {file: hero.glb}\n");
  g_assert_true (kl_graph_undo (graph, NULL, NULL));
  assert_saves_as (graph, "keyloom: 1\n");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "a: none.glb", "*scene.yaml:1:26: *none.glb: No such file*" },
    { "a: ..", "*own folder, or below it" },
    { "a: scene.yaml", "*a file that an importer reads*" },
    { "a: {position: [0, 0, 0]}", "*needs a 'file'*" },
    { "a: {file: hero.glb, handd.scale: [1, 1, 1]}", "*did you mean 'a/hand'?" },
    { "a: hero.glb, a: hero.glb", "*already a node called 'a'" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strdup_printf ("{keyloom: 1, models: {%s}}", cases[i][0]);
    g_autoptr (GError) error = NULL;

    g_assert_null (open_scene (text, &error));
    if (!g_pattern_match_simple (cases[i][1], error->message))
      g_test_fail_printf ("%s gives: %s", cases[i][0], error->message);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/models/one-file-twice", test_one_file_twice);
  g_test_add_func ("/models/clips-come-packed", test_clips_come_packed);
  g_test_add_func ("/models/saving", test_saving);
  g_test_add_func ("/models/added-at-run-time", test_added_at_run_time);
  g_test_add_func ("/models/refusals", test_refusals);
  return g_test_run ();
}
