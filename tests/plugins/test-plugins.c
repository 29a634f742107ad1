/* KEYLOOM_PLUGIN_PATH names the folder with this test's plugins, twice. */
#include "support.h"

#include <glib/gstdio.h>

static void
test_faulty_ones_are_named (void)
{
  static const char *const patterns[] = {
    "*/clashing.so *already a node type 'transform'",
    "*/foreign.so *not a Keyloom plugin",
    "*/mismatched.so *ABI 3, and this Keyloom has 2",
    "*/unresolved.so *kl_function_from_the_future*",
    NULL,
  };
  g_auto (GStrv) problems = kl_registry_list_problems (kl_registry_get ());

  g_assert_cmpuint (g_strv_length (problems), ==, 4);
  for (guint i = 0; patterns[i]; i++)
    if (!g_pattern_match_simple (patterns[i], problems[i]))
      g_test_fail_printf ("%s", problems[i]);
  g_assert_null (kl_registry_find_node_type (kl_registry_get (), "fine", NULL));
  g_assert_null (kl_registry_find_node_type (kl_registry_get (), "track.half", NULL));
}

static void
test_the_rest_load (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "t: {type: track.stereo, interpolator: flat, columns: {at: [0, 1, 2], value: [[0, 0], [8, 16], [16, 32]]}}");

  assert_value (graph, "t.value", 0.75, "[6.75, 13.5]");
}

static void
test_import_and_export (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *path = g_build_filename (folder, "a.WORD", NULL),
                  *contents = NULL;
  g_autoptr (KlGraph) graph = load_nodes ("word: {type: value.string, value: hello}"),
                      empty = kl_graph_new (), imported = NULL;
  g_auto (GStrv) extensions = kl_registry_list_extensions (kl_registry_get ());
  GError *error = NULL;

  g_assert_cmpstr (extensions[0], ==, ".yaml");
  g_assert_true (g_strv_contains ((const char *const *) extensions, ".word"));
  g_assert_true (kl_graph_save (graph, path, NULL));
  g_assert_false (kl_graph_save (empty, path, &error));
  assert_failed (&error, KL_ERROR_NOT_FOUND, "there is no node 'word'");
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "hello");
  imported = kl_graph_new_from_file (path, NULL);
  assert_value (imported, "word.value", 0, "hello");
  g_assert_true (g_remove (path) == 0 && g_rmdir (folder) == 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plugins/faulty-ones-are-named", test_faulty_ones_are_named);
  g_test_add_func ("/plugins/the-rest-load", test_the_rest_load);
  g_test_add_func ("/plugins/import-and-export", test_import_and_export);
  return g_test_run ();
}
