#include "support.h"

#include <malloc.h>

#include <stdlib.h>

KlGraph *
load_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  KlGraph *graph = kl_graph_new_from_bytes (bytes, "scene", &error);

  g_assert_no_error (error);
  return graph;
}

KlGraph *
load_nodes (const char *nodes)
{
  g_autofree char *text = g_strdup_printf ("keyloom: 1\nnodes: {%s}\n", nodes);

  return load_text (text);
}

KlGraph *
load_example (const char *name)
{
  g_autofree char *file = g_strconcat (name, ".yaml", NULL),
                  *path = g_test_build_filename (G_TEST_DIST, "data", file, NULL);
  g_autoptr (GError) error = NULL;
  KlGraph *graph = kl_graph_new_from_file (path, &error);

  g_assert_no_error (error);
  return graph;
}

char *
save_text (KlGraph *graph)
{
  g_autoptr (GError) error = NULL;
  char *text = kl_graph_to_string (graph, &error);

  g_assert_no_error (error);
  return text;
}

KlNode *
node_of (KlGraph *graph, const char *name)
{
  g_autoptr (GError) error = NULL;
  KlNode *node = kl_graph_find_node (graph, name, &error);

  g_assert_no_error (error);
  return node;
}

KlTrack *
track_of (KlGraph *graph, const char *name)
{
  return KL_TRACK (node_of (graph, name));
}

KlValue *
read_at (KlGraph *graph, const char *path, double time)
{
  g_autoptr (GError) error = NULL;
  const char *port;
  KlNode *node = kl_graph_find_port (graph, path, &port, &error);
  KlValue *value;

  g_assert_no_error (error);
  kl_graph_update (graph, time);
  value = kl_node_read (node, port, &error);
  g_assert_no_error (error);
  return value;
}

double
float_at (KlGraph *graph, const char *path, double time)
{
  g_autoptr (KlValue) value = read_at (graph, path, time);

  return kl_value_get_float (value);
}

void
set_text (KlGraph *graph, const char *path, const char *text)
{
  g_autoptr (GError) error = NULL;
  const char *port;
  KlNode *node = kl_graph_find_port (graph, path, &port, &error);

  g_assert_no_error (error);
  kl_node_set_from_text (node, port, text, &error);
  g_assert_no_error (error);
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

char *
trace_at (KlGraph *graph, const char *path, double time)
{
  g_auto (GStrv) names = NULL;

  kl_instance_set_tracing (kl_graph_get_instance (graph), TRUE);
  kl_value_free (read_at (graph, path, time));
  names = kl_instance_take_trace (kl_graph_get_instance (graph));
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  return g_strjoinv (" ", names);
}

void
check_trace (const char *where, KlGraph *graph, const char *path, double time, const char *expected)
{
  g_autofree char *ran = trace_at (graph, path, time);

  if (!g_str_equal (ran, expected))
    g_error ("%s: for %s at %g, '%s' ran, and not '%s'", where, path, time, ran, expected);
}

static gboolean
are_near (const KlValue *a, const KlValue *b, double tolerance)
{
  gsize n, n_b;
  g_autofree double *x = kl_value_get_numbers (a, &n), *y = kl_value_get_numbers (b, &n_b);
  gboolean near = n == n_b && (n > 0 || kl_value_equal (a, b));

  for (gsize i = 0; near && i < n; i++)
    near = fabs (x[i] - y[i]) <= tolerance * MAX (1, fabs (y[i]));
  return near;
}

void
check_value (const char *where, KlGraph *graph, const char *path, double time, const char *expected,
             double tolerance)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KlValue) value = read_at (graph, path, time);
  g_autoptr (KlValue) wanted = kl_value_parse (kl_value_get_value_type (value), expected, NULL, &error);

  g_assert_no_error (error);
  if (!are_near (value, wanted, tolerance))
    g_error ("%s: %s at %.17g is %s, and not %s", where, path, time,
             kl_value_to_string (value, KL_NOTATION_SCENE), expected);
}

void
check_message (const char *where, GError **error, const char *pattern)
{
  if (!*error)
    g_error ("%s: no error, where '%s' was expected", where, pattern);
  else if ((*error)->domain != KL_ERROR || !g_pattern_match_simple (pattern, (*error)->message))
    g_error ("%s: error '%s', and not '%s'", where, (*error)->message, pattern);
  g_clear_error (error);
}

void
check_error (const char *where, GError **error, KlError code, const char *pattern)
{
  if (*error && (*error)->code != (int) code)
    g_error ("%s: '%s' has the code %d, and not %d", where, (*error)->message, (*error)->code, code);
  check_message (where, error, pattern);
}

void
check_text (const char *where, KlGraph *graph, const char *expected)
{
  g_autofree char *text = save_text (graph);

  if (!g_str_equal (text, expected))
    g_error ("%s: the scene is:\n%s\nand not:\n%s", where, text, expected);
}

void
check_keys (const char *where, KlTrack *track, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < kl_track_get_n_keys (track); i++) {
    g_autoptr (KlKey) key = kl_track_resolve_key (track, kl_track_get_key_id (track, i), NULL);

    g_string_append_printf (text, "%s%g:%g", i > 0 ? " " : "", kl_key_get_at (key),
                            kl_value_get_float (kl_key_get_value (key)));
  }
  if (!g_str_equal (text->str, expected))
    g_error ("%s: the keys are '%s', and not '%s'", where, text->str, expected);
}

void
check_results (const char *const cases[][3], gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++) {
    g_autofree char *nodes = g_strdup_printf ("n: {type: %s}", cases[i][0]),
                    *path = g_strconcat ("n.", cases[i][1], NULL);
    g_autoptr (KlGraph) graph = load_nodes (nodes);

    check_value (cases[i][0], graph, path, 2.5, cases[i][2], 2e-6);
  }
}

gsize
count_bytes (void)
{
  const struct mallinfo2 heap = mallinfo2 ();

  return heap.uordblks + heap.hblkhd;
}
