#include "support.h"

#define RIG \
  "t: {type: track.float, keys: [{at: 0, value: 0}, {at: 1, value: 8}]}, u: {type: track.float, keys: [{at: 0, value: 0}, {at: 1, value: 8}]}," \
  "a: {type: add.float, a: {from: t.value}, b: 1}, echo: {type: value.float, value: {from: a.a}}, lag: {type: sample-at.float, source: {from: a.value}, time: 1}"

static double
read_in (KlInstance *instance, KlGraph *graph, const char *node)
{
  return kl_instance_read_float (instance, node_of (graph, node), "value", NULL);
}

static gboolean
override (KlInstance *instance, KlNode *node, const char *port, double number, GError **error)
{
  g_autoptr (KlValue) value = kl_value_new_float (number);

  return kl_instance_set_override (instance, node, port, value, error);
}

static void
test_other_times_do_not_disturb (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);
  g_autoptr (KlInstance) other = kl_graph_new_instance (graph);

  assert_value (graph, "a.value", 0.5, "5");
  kl_instance_set_time (other, 0.25);
  g_assert_cmpfloat (read_in (other, graph, "a"), ==, 2.25);
  assert_ran (graph, "a.value", 0.5, "");
  set_text (graph, "a.b", "2");
  g_assert_cmpfloat (read_in (other, graph, "a"), ==, 3.25);
}

static void
test_far_behind (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);
  g_autoptr (KlInstance) other = kl_graph_new_instance (graph);

  kl_instance_set_time (other, 0.5);
  override (other, node_of (graph, "t"), "value", 100, NULL);
  g_assert_cmpfloat (read_in (other, graph, "lag"), ==, 101);
  for (guint i = 0; i <= 20000; i++) {
    kl_node_set_float (node_of (graph, "a"), "b", i, NULL);
    kl_graph_update (graph, 0);
  }
  g_assert_cmpfloat (read_in (other, graph, "lag"), ==, 20100);
  g_assert_cmpfloat (read_in (other, graph, "u"), ==, 4);
}

static void
test_overrides (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);
  g_autoptr (KlInstance) other = kl_graph_new_instance (graph);
  KlInstance *live = kl_graph_get_instance (graph);
  g_autofree char *before = save_text (graph), *after = NULL;
  KlNode *a = node_of (graph, "a");

  assert_value (graph, "echo.value", 0.5, "4");
  g_assert_true (override (live, a, "a", 20, NULL));
  assert_ran (graph, "a.value", 0.75, "a");
  assert_value (graph, "a.value", 0.5, "21");
  assert_value (graph, "echo.value", 0.5, "20");
  assert_value (graph, "lag.value", 0.5, "21");
  assert_value (graph, "t.value", 0.5, "4");
  g_assert_cmpfloat (read_in (other, graph, "a"), ==, 1);

  g_assert_true (override (live, a, "value", 30, NULL));
  assert_value (graph, "lag.value", 0.5, "30");
  kl_instance_clear_override (live, a, "value");
  kl_instance_clear_override (live, a, "a");
  assert_value (graph, "a.value", 0.5, "5");
  assert_value (graph, "lag.value", 0.5, "9");
  after = save_text (graph);
  g_assert_cmpstr (after, ==, before);
}

static void
test_overrides_leave_no_trace (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);
  g_autoptr (KlInstance) other = kl_graph_new_instance (graph);
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  KlNode *first = NULL;

  kl_request_add (request, node_of (graph, "a"), "value", NULL);
  g_assert_true (kl_request_update (request, NULL));
  g_assert_false (override (other, node_of (graph, "t"), "after", 5, NULL));
  assert_ran (graph, "a.value", 0, "");
  g_assert_true (override (other, node_of (graph, "t"), "value", 5, NULL));
  g_assert_cmpfloat (*(const double *) kl_request_get_data (request)[0], ==, 1);

  /* The undo stack would keep the removed nodes too. */
  kl_graph_set_undo_limit (graph, 0);
  for (guint i = 0; i < 20; i++) {
    KlNode *node = kl_graph_add_node (graph, "time", NULL, NULL);

    if (i == 0)
      g_set_weak_pointer (&first, node);
    override (other, node, "scale", 2, NULL);
    kl_graph_remove_node (graph, node, NULL);
  }
  g_assert_null (first);
}

static void
test_display_is_only_a_view (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);
  KlInstance *live = kl_graph_get_instance (graph);
  g_autofree char *before = save_text (graph), *during = NULL;
  const double full = float_at (graph, "t.value", 0.3);

  kl_instance_set_display (live, KL_DISPLAY_LINEAR);
  g_assert_true (kl_instance_set_track_display (live, track_of (graph, "u"), KL_DISPLAY_POP_THROUGH, NULL));
  assert_value (graph, "t.value", 0.25, "2");
  assert_value (graph, "u.value", 0.25, "0");
  during = save_text (graph);
  g_assert_cmpstr (during, ==, before);

  kl_instance_clear_track_display (live, track_of (graph, "u"));
  assert_value (graph, "u.value", 0.25, "2");
  kl_instance_set_display (live, KL_DISPLAY_FULL);
  g_assert_cmpfloat (float_at (graph, "t.value", 0.3), ==, full);
  g_assert_cmpfloat (float_at (graph, "u.value", 0.3), ==, full);
}

static void
test_requests (void)
{
  g_autoptr (KlGraph) graph =
    load_nodes (RIG ", v: {type: join.vec2, y: {from: a.value}}, s: {type: value.string, value: x}");
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  const struct {
    double a;
    float v[2];
  } packed = { 9, { 0, 9 } };
  g_autoptr (GBytes) bytes = NULL, expected = g_bytes_new (&packed, sizeof packed);
  const double *in_place;
  GError *error = NULL;

  for (const char *name = "avs"; *name; name++)
    g_assert_true (kl_request_add (request, node_of (graph, (const char[]){ *name, 0 }), "value", NULL));
  g_assert_true (kl_request_update (request, NULL));
  in_place = kl_request_get_data (request)[0];
  kl_graph_update (graph, 1);
  g_assert_true (kl_request_update (request, NULL));
  g_assert_cmpfloat (*in_place, ==, 9);
  g_assert_cmpstr (*(const char *const *) kl_request_get_data (request)[2], ==, "x");
  bytes = kl_request_get_bytes (request);
  g_assert_true (g_bytes_equal (bytes, expected));

  kl_node_rename (node_of (graph, "a"), "b", NULL);
  set_text (graph, "b.b", "{from: u.value}");
  g_assert_true (kl_request_update (request, NULL));
  g_assert_cmpfloat (*(const double *) kl_request_get_data (request)[0], ==, 16);
  kl_graph_remove_node (graph, node_of (graph, "s"), NULL);
  g_assert_false (kl_request_update (request, &error));
  assert_failed (&error, KL_ERROR_NOT_FOUND, "the node 's' is not in the graph");
}

typedef struct {
  KlInstance *instance;
  KlRequest *request;
  KlNode *node;
} Bake;

static gpointer
bake (gpointer data)
{
  const Bake *self = data;

  for (guint i = 0; i < 20000; i++) {
    const double u = i % 9 / 8.0;

    kl_instance_set_time (self->instance, u);
    g_assert_true (override (self->instance, self->node, "b", i, NULL) &&
                   kl_request_update (self->request, NULL));
    g_assert_cmpfloat (*(const double *) kl_request_get_data (self->request)[0], ==,
                       8 * u * u * (3 - 2 * u) + i);
    g_assert_cmpfloat (*(const double *) kl_request_get_data (self->request)[1], ==, 8 + i);
  }
  return NULL;
}

static void
test_pinned_bake_sees_the_old_graph (void)
{
  g_autoptr (KlGraph) graph = load_nodes (RIG);
  g_autoptr (KlInstance) instance = kl_graph_new_instance (graph);
  g_autoptr (KlRequest) request = kl_request_new (instance);
  Bake self = { instance, request, node_of (graph, "a") };
  GError *error = NULL;
  GThread *thread;

  kl_request_add (request, self.node, "value", NULL);
  kl_request_add (request, node_of (graph, "lag"), "value", NULL);
  override (instance, self.node, "b", 0, NULL);
  kl_instance_pin (instance);
  kl_instance_read (instance, self.node, "value", &error);
  assert_failed (&error, KL_ERROR_PINNED, "*");

  thread = g_thread_new (NULL, bake, &self);
  for (guint i = 0; i < 2000; i++) {
    kl_track_add_key_float (track_of (graph, "t"), i / 2000.0, -1);
    set_text (graph, "a.a", i % 2 ? "{from: u.value}" : "{from: t.value}");
    float_at (graph, "lag.value", 0.5);
  }
  kl_graph_remove_node (graph, node_of (graph, "t"), NULL);
  g_thread_join (thread);

  kl_instance_unpin (instance);
  kl_instance_clear_override (instance, self.node, "b");
  kl_instance_set_time (instance, 0.5);
  g_assert_cmpfloat (read_in (instance, graph, "a"), ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/instances/other-times-do-not-disturb", test_other_times_do_not_disturb);
  g_test_add_func ("/instances/far-behind", test_far_behind);
  g_test_add_func ("/instances/overrides", test_overrides);
  g_test_add_func ("/instances/overrides-leave-no-trace", test_overrides_leave_no_trace);
  g_test_add_func ("/instances/display-is-only-a-view", test_display_is_only_a_view);
  g_test_add_func ("/instances/requests", test_requests);
  g_test_add_func ("/instances/pinned-bake-sees-the-old-graph", test_pinned_bake_sees_the_old_graph);
  return g_test_run ();
}
