/* What the fuzzers start from, and what they have found, as they would run it. */
#include "exercise.h"

static void
test_file (gconstpointer path)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_BUILT, "corpus", NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_cmpint (exercise_file (path, folder), ==, !strstr (path, "/refused-"));
}

static void
add_files (const char *folder, const char *pattern)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, folder, NULL);
  g_autoptr (GDir) listing = g_dir_open (path, 0, NULL);

  for (const char *name; (name = g_dir_read_name (listing));)
    if (g_pattern_match_simple (pattern, name)) {
      g_autofree char *test = g_strjoin ("/", "/corpus", folder, name, NULL);

      g_test_add_data_func_full (test, g_build_filename (path, name, NULL), test_file, g_free);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_files ("data", "*.yaml");
  add_files ("tests/io", "*.yaml");
  add_files ("tests/io/format-1", "*.yaml");
  add_files ("tests/io/format-1", "*.gltf");
  add_files ("tests/plugins", "*.xdi");
  add_files ("tests/fuzz/findings", "*");
  return g_test_run ();
}
