#include "support.h"

#define SCENE \
  "clock: {type: time}, e: {type: expression, formula: 'a * t + 1', a: 3, t: {from: clock.seconds}}"

static void
test_formulas (void)
{
  g_autoptr (KlGraph) graph = load_nodes (SCENE);

  assert_value (graph, "e.value", 2, "7");
  set_text (graph, "e.formula", "'t >= 2 && a != 0 && a == 3 ? sin(pi / 6) : 1 / 0'");
  assert_near (graph, "e.value", 2, "0.5");
  assert_value (graph, "e.value", 1, "0");
  g_assert_true (kl_node_add_port (node_of (graph, "e"), "my_b", NULL));
  set_text (graph, "e.my_b", "0.25");
  set_text (graph, "e.formula", "max(my_b, t) ^ 2");
  assert_value (graph, "e.value", 0, "0.0625");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "a = 2", "e: *it assigns*" },
    { "1 + (t=2)", "e: *it assigns*" },
    { "a * 0,5", "e: *decimal point*" },
    { "a * b", "e: the formula is wrong: *\"b\"*" },
    { "(a", "e: the formula is wrong: *" },
    { "", "e: the formula is wrong: *" },
    { "rnd ()", "e: *another result each time" },
  };
  g_autoptr (KlGraph) graph = load_nodes (SCENE);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    GError *error = NULL;

    kl_node_set_string (node_of (graph, "e"), "formula", cases[i][0], NULL);
    g_assert_null (kl_node_read (node_of (graph, "e"), "value", &error));
    assert_failed (&error, KL_ERROR_COMPUTE, cases[i][1]);
  }
  assert_value (graph, "e.a", 0, "3");
}

static gpointer
sample (gpointer request)
{
  g_autoptr (GBytes) bytes = kl_request_sample (request, 0, 1, 50000, NULL);
  const double *values = g_bytes_get_data (bytes, NULL);

  for (guint i = 0; i < 50000; i++)
    g_assert_cmpfloat (values[i], ==, 3.0 * i + 1);
  return request;
}

static void
test_threads (void)
{
  g_autoptr (KlGraph) graph = load_nodes (SCENE);
  GThread *threads[3];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++) {
    g_autoptr (KlInstance) instance = kl_graph_new_instance (graph);
    KlRequest *request = kl_request_new (instance);

    kl_request_add (request, node_of (graph, "e"), "value", NULL);
    kl_instance_pin (instance);
    threads[i] = g_thread_new (NULL, sample, request);
  }
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_object_unref (g_thread_join (threads[i]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/expression/formulas", test_formulas);
  g_test_add_func ("/expression/refusals", test_refusals);
  g_test_add_func ("/expression/threads", test_threads);
  return g_test_run ();
}
