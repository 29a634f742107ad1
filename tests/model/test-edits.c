#include "support.h"

#define RIG \
  "t: {type: track.float, interpolator: linear, keys: [{at: 0, value: 0}, {at: 1, value: 10}]}," \
  "a: {type: add.float, a: {from: t.value}, b: 1}, x: {type: transform}"

static void
log_change (KlGraph *graph, const KlChange *change, GString *log)
{
  g_autoptr (GEnumClass) kinds = g_type_class_ref (KL_TYPE_CHANGE_KIND);

  g_string_append_printf (log, "%s %s %s %u; ", g_enum_get_value (kinds, (int) change->kind)->value_nick,
                          change->node ? kl_node_get_name (change->node) : "-",
                          change->port ? change->port : "-", change->key);
}

static void
test_refusals_change_nothing (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG), other = load_nodes ("o: {type: time}");
  KlNode *t = node_of (graph, "t"), *a = node_of (graph, "a"), *x = node_of (graph, "x");
  g_autofree char *before = save_text (graph), *after = NULL;
  g_autoptr (GString) log = g_string_new (NULL);
  GError *error = NULL;

  g_signal_connect (graph, "changed", G_CALLBACK (log_change), log);
  kl_node_connect_port (x, "position", a, "value", &error);
  assert_failed (&error, KL_ERROR_TYPE, "x.position takes the type vec3, but a.value has the type float");
  kl_node_connect_port (t, "driver", a, "value", &error);
  assert_failed (&error, KL_ERROR_CYCLE, "*t.driver -> t.value -> a.a -> a.value -> t.driver");
  kl_node_connect_port (a, "b", a, "b", &error);
  assert_failed (&error, KL_ERROR_CYCLE, "*a.b -> a.b");
  kl_track_connect_key (KL_TRACK (t), 1, KL_KEY_FIELD_VALUE, a, "value", &error);
  assert_failed (&error, KL_ERROR_CYCLE, "*the value of a key of t -> t.value*");
  kl_track_connect_key (KL_TRACK (t), 1, KL_KEY_FIELD_AT, x, "scale", &error);
  assert_failed (&error, KL_ERROR_TYPE, "the time of a key of t takes the type float*");
  kl_node_connect_port (a, "b", node_of (other, "o"), "seconds", &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "*not in the same graph*");
  kl_node_set_float (a, "value", 1, &error);
  assert_failed (&error, KL_ERROR_INVALID, "'value' is an output*");
  kl_node_set_float (a, "a", NAN, &error);
  assert_failed (&error, KL_ERROR_INVALID, "*not finite*");
  kl_node_set_float (x, "position", 1, &error);
  assert_failed (&error, KL_ERROR_TYPE, "a vec3 has 3 numbers, not 1");
  kl_node_set_float (x, "positon", 1, &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "*did you mean 'position'?");
  kl_node_set_string (t, "interpolator", "hsv", &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "there is no interpolator 'hsv' for float*");
  kl_node_rename (a, "t", &error);
  assert_failed (&error, KL_ERROR_EXISTS, "there is already a node called 't'");
  kl_graph_add_node (graph, "track.flaot", NULL, &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "*did you mean 'track.float'?");
  kl_track_remove_key (KL_TRACK (t), 9, &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "'t' has no key with the id 9");
  g_assert_cmpuint (kl_track_add_key_float (KL_TRACK (t), INFINITY, 0), ==, 0);

  after = save_text (graph);
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpstr (log->str, ==, "");
  assert_value (graph, "a.value", 0.5, "6");
}

static void
test_signals (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);
  g_autoptr (GString) log = g_string_new (NULL);
  KlNode *node;

  g_signal_connect (graph, "changed", G_CALLBACK (log_change), log);
  node = kl_graph_add_node (graph, "time", NULL, NULL);
  kl_node_rename (node, "c", NULL);
  kl_node_set_float (node, "scale", 2, NULL);
  kl_node_set_float (node, "scale", 2, NULL);
  kl_node_connect_port (node_of (graph, "a"), "b", node, "seconds", NULL);
  kl_track_add_key_float (track_of (graph, "t"), 2, 0);
  kl_graph_set_rate (graph, &(KlRate){ 25, 1 }, NULL);
  kl_graph_update (graph, 3);
  kl_graph_remove_node (graph, node, NULL);
  g_assert_cmpstr (
    log->str, ==,
    "node-added time-1 - 0; name c - 0; value c scale 0; connection a b 0; key t - 3; rate - - 0; connection a b 0; node-removed c - 0; ");
}

static void
react (KlGraph *graph, const KlChange *change, GString *log)
{
  if (change->kind != KL_CHANGE_CONNECTION)
    return;

  /* The removal that caused this is complete already. */
  g_assert_null (kl_graph_find_node (graph, "t", NULL));
  g_string_append_printf (log, "read %g; ", kl_node_read_float (change->node, "value", NULL));
  kl_node_set_float (change->node, "b", 5, NULL);
  g_object_unref (graph);
}

static void
test_handlers_may_edit_and_free (void)
{
  KlGraph *graph = load_nodes (RIG);
  g_autoptr (GString) log = g_string_new (NULL);

  g_object_add_weak_pointer (G_OBJECT (graph), (gpointer *) &graph);
  g_signal_connect (graph, "changed", G_CALLBACK (react), log);
  g_signal_connect (graph, "changed", G_CALLBACK (log_change), log);
  kl_graph_remove_node (graph, node_of (graph, "t"), NULL);
  g_assert_cmpstr (log->str, ==, "read 1; connection a a 0; node-removed t - 0; value a b 0; ");
  g_assert_null (graph);
}

static void
test_ports_depend_on_ports (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "x: {type: transform, position: [1, 2, 3], scale: {from: x.position}, parent: {from: x.local}}");

  assert_near (graph, "x.world", 0, "[1,0,0,0, 0,4,0,0, 0,0,9,0, 2,6,12,1]");
}

static void
test_set_disconnect_reset (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG ", c: {type: time, scale: 0.1}");
  KlNode *t = node_of (graph, "t");
  const char *port;

  kl_node_set_float (t, "driver", 0.3, NULL);
  assert_near (graph, "t.value", 0.5, "3");
  kl_node_connect_port (t, "driver", node_of (graph, "c"), "Seconds", NULL);
  assert_near (graph, "t.value", 0.5, "0.5");
  g_assert_true (kl_node_get_source (t, "driver", &port) == node_of (graph, "c"));
  g_assert_cmpstr (port, ==, "seconds");
  kl_node_disconnect_port (t, "driver", NULL);
  assert_near (graph, "t.value", 0.5, "3");
  kl_node_reset (t, "driver", NULL);
  assert_near (graph, "t.value", 0.5, "5");
  g_assert_null (kl_node_get_constant (t, "driver"));
  kl_node_set_string (t, "interpolator", "step", NULL);
  assert_near (graph, "t.value", 0.5, "0");
}

static void
test_keys_keep_their_ids (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG ", v: {type: value.float, value: 4}");
  KlTrack *track = track_of (graph, "t");
  const guint middle = kl_track_add_key_float (track, 0.5, 2);
  g_autoptr (KlKey) key = kl_track_get_key (track, middle);

  g_assert_cmpuint (kl_track_get_key_id (track, 1), ==, middle);
  kl_track_connect_key (track, middle, KL_KEY_FIELD_VALUE, node_of (graph, "v"), "value", NULL);
  kl_key_set_at (key, 3);
  g_assert_true (kl_track_set_key (track, middle, key, NULL));
  g_assert_cmpuint (kl_track_get_key_id (track, 2), ==, middle);
  assert_near (graph, "t.value", 2, "7");

  kl_graph_remove_node (graph, node_of (graph, "v"), NULL);
  g_assert_null (kl_track_get_key_source (track, middle, KL_KEY_FIELD_VALUE, NULL));
  assert_near (graph, "t.value", 2, "6");
  kl_track_remove_key (track, middle, NULL);
  g_assert_null (kl_track_get_key (track, middle));
  g_assert_cmpuint (kl_track_add_key_float (track, 3, 0), >, middle);
}

static void
test_many_keys_in_one_edit (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes ("a: {type: track.float, keys: [{at: 1, value: 5}]}, b: {type: track.vec2}");
  KlTrack *a = track_of (graph, "a"), *b = track_of (graph, "b");
  const double times[] = { 2, 0 }, values[] = { 7, 3 }, zeros[4] = { 0 }, slopes[] = { 0, 0, 1, 2 };
  GError *error = NULL;

  g_assert_true (kl_track_add_keys (a, times, 2, values, 2, NULL, 0, NULL, 0, NULL));
  assert_keys (a, "0:3 1:5 2:7");
  g_assert_true (kl_graph_undo (graph, NULL, NULL));
  assert_keys (a, "1:5");

  kl_track_add_keys (b, times, 2, values, 2, NULL, 0, NULL, 0, &error);
  assert_failed (&error, KL_ERROR_TYPE, "2 numbers are not 2 values*vec2");
  kl_track_add_keys (b, times, 2, zeros, 4, slopes, 2, NULL, 0, &error);
  assert_failed (&error, KL_ERROR_INVALID, "slopes must*");
  kl_track_add_keys (b, times, 2, (const double[]){ 0, 0, NAN, 0 }, 4, NULL, 0, NULL, 0, &error);
  assert_failed (&error, KL_ERROR_INVALID, "key 1: *not finite*");
  g_assert_cmpuint (kl_track_get_n_keys (b), ==, 0);

  g_assert_true (kl_track_add_keys (b, times, 2, zeros, 4, zeros, 4, slopes, 4, NULL));
  assert_value (graph, "b.value", 1, "[0.25, 0.5]");
}

static void
test_a_late_fault_adds_no_keys (void)
{
  enum { N = 10000 };
  g_autoptr (KlGraph) graph = load_nodes ("a: {type: track.float, interpolator: linear}");
  g_autofree double *numbers = g_new (double, N);
  KlTrack *track = track_of (graph, "a");
  GError *error = NULL;

  for (guint i = 0; i < N; i++)
    numbers[i] = i + 1 < N ? (double) i : INFINITY;
  kl_track_add_keys (track, numbers, N, numbers, N, NULL, 0, NULL, 0, &error);
  assert_failed (&error, KL_ERROR_INVALID, "key 9999: its time must be finite");
  g_assert_cmpuint (kl_track_get_n_keys (track), ==, 0);
  g_assert_true (kl_track_add_keys (track, numbers, N - 1, numbers, N - 1, NULL, 0, NULL, 0, NULL));
  assert_value (graph, "a.value", 9000.5, "9000.5");
  g_assert_true (kl_graph_undo (graph, NULL, NULL));
  g_assert_cmpuint (kl_track_get_n_keys (track), ==, 0);
}

static void
test_nodes_outlive_their_graph (void)
{
  KlGraph *graph = load_nodes (RIG);
  g_autoptr (KlNode) node = g_object_ref (node_of (graph, "a"));
  GError *error = NULL;

  g_object_unref (graph);
  g_assert_null (kl_node_get_graph (node));
  g_assert_null (kl_node_get_source (node, "a", NULL));
  kl_node_set_float (node, "b", 2, &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "*no longer in a graph");
  kl_node_read (node, "value", &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "*no longer in a graph");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/edits/refusals-change-nothing", test_refusals_change_nothing);
  g_test_add_func ("/edits/signals", test_signals);
  g_test_add_func ("/edits/handlers-may-edit-and-free", test_handlers_may_edit_and_free);
  g_test_add_func ("/edits/ports-depend-on-ports", test_ports_depend_on_ports);
  g_test_add_func ("/edits/set-disconnect-reset", test_set_disconnect_reset);
  g_test_add_func ("/edits/keys-keep-their-ids", test_keys_keep_their_ids);
  g_test_add_func ("/edits/many-keys-in-one-edit", test_many_keys_in_one_edit);
  g_test_add_func ("/edits/a-late-fault-adds-no-keys", test_a_late_fault_adds_no_keys);
  g_test_add_func ("/edits/nodes-outlive-their-graph", test_nodes_outlive_their_graph);
  return g_test_run ();
}
