/* Each instruction set plays the same random scenes in a process of its own. */
#include "random-graph.h"

static const char *program;

static void
add_to_digest (GChecksum *digest, guint seed)
{
  static const char *const types[] = { "track.float", "track.float", "track.vec2",
                                       "track.vec3",  "track.color", "track.quat",
                                       "transform",   "transform",   NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));

  /* Sizes grow with the seed, to give every kind of tail. */
  for (guint i = 0; i < 3 + seed * seed * 5; i++)
    add_random_node (random, graph, types);
  for (guint i = 0; i < 8 * seed; i++)
    edit_random_clip (random, graph);
  for (guint i = 0; i < 30 + seed * seed * 40; i++) {
    const RandomPort port = random_port (random, graph);

    g_assert_true (kl_request_add (request, port.node, port.port, NULL));
  }
  for (guint frame = 0; frame < 100; frame++) {
    g_autoptr (GBytes) bytes = NULL;

    kl_instance_set_display (kl_graph_get_instance (graph), frame < 80 ? KL_DISPLAY_FULL : KL_DISPLAY_LINEAR);
    kl_graph_update (graph, frame < 50 ? frame / 9.0 : random_time (random));
    g_assert_true (kl_request_update (request, NULL));
    bytes = kl_request_get_bytes (request);
    g_checksum_update (digest, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  }
}

static int
print_digest (void)
{
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_MD5);

  for (guint seed = 0; seed < 12; seed++)
    add_to_digest (digest, seed);
  g_print ("%s %s", kl_get_instruction_set (), g_checksum_get_string (digest));
  return 0;
}

/* Gives the set that was really used, and its digest. */
static GStrv
run_with (const char *set)
{
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "KEYLOOM_INSTRUCTION_SET", set, TRUE);
  const char *arguments[] = { program, "--digest", NULL };
  g_autofree char *output = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) arguments, environment, G_SPAWN_DEFAULT, NULL, NULL, &output,
                               NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return g_strsplit (output, " ", 2);
}

static void
test_same_bits (gconstpointer set)
{
  g_auto (GStrv) baseline = run_with ("baseline"), wider = run_with (set);

  g_assert_cmpstr (baseline[0], ==, "baseline");
  g_assert_cmpstr (wider[1], ==, baseline[1]);
  if (!g_str_equal (wider[0], set))
    g_test_skip ("this CPU lacks the instruction set");
}

int
main (int argc, char **argv)
{
  if (argc == 2 && g_str_equal (argv[1], "--digest"))
    return print_digest ();
  program = argv[0];
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/instruction-sets/avx2", "avx2", test_same_bits);
  g_test_add_data_func ("/instruction-sets/avx512", "avx512", test_same_bits);
  return g_test_run ();
}
