/* The optional parts of a description, used as a node's author would. */
#include "support.h"

#define PORTS(...) \
  .ports = (const KlPortInfo[]) \
  { \
    __VA_ARGS__, { NULL } \
  }
#define KERNELS(...) \
  .kernels = (const KlKernelInfo[]) \
  { \
    __VA_ARGS__, { NULL } \
  }

static gint n_tables_built, n_scratches;

enum { SIZE, INDEX, TABLE, SQUARE };

static void
build_table (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const gsize size = (gsize) kl_batch_get_float (batch, lane, SIZE);
    g_autofree double *squares = g_new (double, size);
    g_autoptr (KlValue) table = NULL;

    for (gsize i = 0; i < size; i++)
      squares[i] = (double) (i * i);
    table = kl_value_new_numbers (squares, size);
    kl_batch_set (batch, lane, TABLE, kl_value_get_data (table));
    g_atomic_int_inc (&n_tables_built);
  }
}

static void
look_up (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlFloats *table = *(const KlFloats *const *) kl_batch_get (batch, lane, TABLE);
    const double index = floor (kl_batch_get_float (batch, lane, INDEX));
    gboolean *has_scratch = kl_batch_get_scratch (batch, lane);

    g_atomic_int_add (&n_scratches, !*has_scratch);
    *has_scratch = TRUE;
    if (index >= table->length) {
      kl_batch_fail (batch, lane, "the index is past the table");
    } else {
      kl_batch_set_float (batch, lane, SQUARE, table->numbers[(gsize) index]);
      kl_batch_hold (batch, lane, index, index + 1);
    }
  }
}

static void
clear_scratch (gpointer has_scratch)
{
  g_atomic_int_add (&n_scratches, -*(gboolean *) has_scratch);
}

static void
sum (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    guint n;
    const KlAddedInput *inputs = kl_batch_get_added (batch, lane, &n);
    double total = 0;

    for (guint i = 0; i < n; i++)
      total += *(const double *) kl_batch_read_added (batch, &inputs[i]);
    kl_batch_set_float (batch, lane, 0, total);
  }
}

static void
find_steep_slope (const KlCorner *corner, double *slope)
{
  for (guint i = 0; i < corner->n; i++)
    slope[i] = corner->parameters[0] * (corner->before.chord[i] + corner->after.chord[i]);
}

static const KlNodeInfo infos[] = {
  { KL_NODE_INFO_INIT, .name = "squares",
    PORTS ({ "size", "float", .initial = "5", .minimum = 2, .maximum = 100 },
           { "index", "float", .flags = KL_PORT_FOLLOWS_TIME | KL_PORT_DRIVES },
           { "table", "floats", .flags = KL_PORT_OUTPUT | KL_PORT_HIDDEN },
           { "value", "float", .flags = KL_PORT_OUTPUT }),
    KERNELS ({ build_table, KL_PORT_BIT (TABLE), KL_PORT_BIT (SIZE), KL_KERNEL_SHARED },
             { look_up, KL_PORT_BIT (SQUARE), KL_PORT_BIT (INDEX) | KL_PORT_BIT (TABLE),
               .scratch_size = sizeof (gboolean), .clear_scratch = clear_scratch }) },
  { KL_NODE_INFO_INIT, .name = "sum", PORTS ({ "value", "float", .flags = KL_PORT_OUTPUT }),
    .added_ports = &(const KlPortInfo){ "term", "float" },
    KERNELS ({ sum, .flags = KL_KERNEL_OWNING_THREAD }) },
  { KL_NODE_INFO_INIT, .name = "steep", .types = KL_NUMERIC_TYPES,
    PORTS ({ "factor", "float", .initial = "2" }),
    .interpolation = &(const KlInterpolation){ "steep", .find_slope = find_steep_slope } },
};

static void
test_derived_data_is_shared (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("n: {type: squares}");
  g_autoptr (KlInstance) other = kl_graph_new_instance (graph);

  n_tables_built = 0;
  kl_instance_set_time (other, 4);
  assert_value (graph, "n.value", 3, "9");
  g_assert_cmpfloat (kl_instance_read_float (other, node_of (graph, "n"), "value", NULL), ==, 16);
  g_assert_cmpint (n_tables_built, ==, 1);
  set_text (graph, "n.size", "9");
  assert_value (graph, "n.value", 8, "64");
  g_assert_cmpint (n_tables_built, ==, 2);
  g_assert_null (kl_node_find_port (node_of (graph, "n"), "table", NULL));
}

static void
test_scratch_belongs_to_an_instance (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("n: {type: squares}");
  KlInstance *other = kl_graph_new_instance (graph);

  assert_value (graph, "n.value", 1, "1");
  assert_value (graph, "n.value", 2, "4");
  kl_instance_read_float (other, node_of (graph, "n"), "value", NULL);
  g_assert_cmpint (n_scratches, ==, 2);
  g_object_unref (other);
  g_assert_cmpint (n_scratches, ==, 1);
  kl_graph_remove_node (graph, node_of (graph, "n"), NULL);
  kl_graph_update (graph, 0);
  g_assert_cmpint (n_scratches, ==, 0);
}

static void
test_holds_and_errors (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("n: {type: squares}, m: {type: negate.float, a: {from: n.value}}");
  GError *error = NULL;

  assert_ran (graph, "m.value", 2.1, "m n");
  assert_ran (graph, "m.value", 2.9, "");
  kl_graph_update (graph, 7);
  for (guint i = 0; i < 2; i++) {
    g_assert_null (kl_node_read (node_of (graph, "m"), "value", &error));
    assert_failed (&error, KL_ERROR_COMPUTE, "n: the index is past the table");
  }
  assert_value (graph, "m.value", 3, "-9");
  kl_node_set_float (node_of (graph, "n"), "size", 101, &error);
  assert_failed (&error, KL_ERROR_INVALID, "'size' must be at most 100");
}

static void
test_added_ports (void)
{
  g_autoptr (KlGraph) graph = load_nodes (
    "c: {type: time}, n: {type: sum, x: 1, y: {from: c.seconds}}, r: {type: value.float, value: {from: n.x}}");
  KlNode *node = node_of (graph, "n");
  GError *error = NULL;

  assert_value (graph, "n.value", 2, "3");
  g_assert_true (kl_node_add_port (node, "z", NULL) && kl_node_set_float (node, "z", 10, NULL));
  assert_value (graph, "n.value", 2, "13");
  assert_value (graph, "r.value", 2, "1");
  g_assert_true (kl_node_remove_port (node, "x", NULL));
  assert_value (graph, "n.value", 3, "13");
  assert_value (graph, "r.value", 3, "0");
  kl_node_add_port (node, "Z", &error);
  assert_failed (&error, KL_ERROR_EXISTS, "*already has a port 'Z'");
  kl_node_add_port (node, "note", &error);
  assert_failed (&error, KL_ERROR_INVALID, "a port cannot be called 'note'");
  kl_node_connect_port (node, "z", node, "value", &error);
  assert_failed (&error, KL_ERROR_CYCLE, "*n.z -> n.value -> n.z");
}

static gpointer
update_request (gpointer request)
{
  GError *error = NULL;

  kl_request_update (request, &error);
  return error;
}

static void
test_owning_thread (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("n: {type: sum, x: 1}");
  g_autoptr (KlInstance) instance = kl_graph_new_instance (graph);
  g_autoptr (KlRequest) request = kl_request_new (instance);
  GError *error;

  kl_request_add (request, node_of (graph, "n"), "value", NULL);
  kl_instance_pin (instance);
  error = g_thread_join (g_thread_new (NULL, update_request, request));
  assert_failed (&error, KL_ERROR_COMPUTE, "n: *only on the graph's own thread");
  g_assert_true (kl_request_update (request, NULL));
}

static void
test_new_types_get_every_family (void)
{
  static const KlValueType size = { KL_VALUE_TYPE_INIT, .name = "size", .size = 2 * sizeof (float),
                                    .n_numbers = 2 };
  g_autoptr (KlGraph) graph = NULL;

  g_assert_nonnull (kl_registry_add_value_type (kl_registry_get (), &size, NULL));
  graph = load_nodes (
    "t: {type: track.size, interpolator: steep, keys: [{at: 0, value: [0, 0]}, {at: 1, value: [1, 2]}]},"
    "m: {type: mix.size, b: {from: t.value}}, v: {type: value.size, value: {from: m.value}}");
  assert_near (graph, "t.value", 0.25, "[0.34375, 0.6875]");
  assert_near (graph, "v.value", 1, "[0.5, 1]");
}

static void
test_faulty_descriptions (void)
{
  const struct {
    KlNodeInfo info;
    KlError code;
    const char *pattern;
  } cases[] = {
    { { KL_NODE_INFO_INIT, .name = "time" }, KL_ERROR_EXISTS, "*already a node type 'time'" },
    { { KL_NODE_INFO_INIT, .name = "add", .types = "vec3" }, KL_ERROR_EXISTS, "*already a node type 'add'" },
    { { sizeof (KlNodeInfo) + 8, sizeof (KlPortInfo), sizeof (KlKernelInfo), "x" },
      KL_ERROR_VERSION,
      "*needs a newer Keyloom" },
    { { KL_NODE_INFO_INIT, .name = "x", .ports = (const KlPortInfo[]){ { "a", "flaot" }, { NULL } } },
      KL_ERROR_NOT_FOUND,
      "*'x' is faulty*'float'?" },
    { { KL_NODE_INFO_INIT, .name = "x",
        .ports = (const KlPortInfo[]){ { "a", "float", .flags = KL_PORT_OUTPUT }, { NULL } } },
      KL_ERROR_INVALID,
      "*has no kernel" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    GError *error = NULL;

    g_assert_false (kl_registry_add_node_type (kl_registry_get (), &cases[i].info, &error));
    assert_failed (&error, cases[i].code, cases[i].pattern);
  }
  g_assert_null (kl_registry_find_node_type (kl_registry_get (), "x", NULL));
}

/* A plugin that was built before `flags` was added has shorter ports. */
static void
test_older_description (void)
{
  static const char *const ports[][3] = { { "a", "int", "one" }, { "b", "vec2", "two" }, { NULL } };
  static const KlNodeInfo info = {
    offsetof (KlNodeInfo, kernels),      sizeof ports[0], sizeof (gpointer), "old",
    .ports = (const KlPortInfo *) ports, .has_keys = TRUE
  };
  g_autoptr (KlGraph) graph = NULL;

  g_assert_true (kl_registry_add_node_type (kl_registry_get (), &info, NULL));
  graph = load_nodes ("n: {type: old, b: [1, 2]}");
  assert_value (graph, "n.b", 0, "[1, 2]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (infos); i++)
    g_assert_true (kl_registry_add_node_type (kl_registry_get (), &infos[i], NULL));
  g_test_add_func ("/descriptions/derived-data-is-shared", test_derived_data_is_shared);
  g_test_add_func ("/descriptions/scratch-belongs-to-an-instance", test_scratch_belongs_to_an_instance);
  g_test_add_func ("/descriptions/holds-and-errors", test_holds_and_errors);
  g_test_add_func ("/descriptions/added-ports", test_added_ports);
  g_test_add_func ("/descriptions/owning-thread", test_owning_thread);
  g_test_add_func ("/descriptions/new-types-get-every-family", test_new_types_get_every_family);
  g_test_add_func ("/descriptions/faulty", test_faulty_descriptions);
  g_test_add_func ("/descriptions/older", test_older_description);
  return g_test_run ();
}
