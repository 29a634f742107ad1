#include "bench.h"

void
must (gboolean has_succeeded)
{
  if (!has_succeeded)
    g_error ("a call has failed");
}

KlNode *
add_node (KlGraph *graph, const char *type)
{
  KlNode *node = kl_graph_add_node (graph, type, NULL, NULL);

  must (node != NULL);
  return node;
}

int
main (int argc, char **argv)
{
  static const char *const curves[] = {
    [CURVE_CUBIC] = "cubic", [CURVE_WEIGHTED] = "weighted", [CURVE_LINEAR] = "linear"
  };
  const char *workload = argv[argc - 1];

  for (guint kind = 0; kind < G_N_ELEMENTS (curves); kind++)
    if (g_str_equal (workload, curves[kind])) {
      bench_curves (workload, kind);
      return 0;
    }
  if (argc > 2 && g_str_equal (argv[1], "character")) {
    argv[argc - 1] = NULL;
    bench_crowd (workload, argv + 2);
  } else if (argc > 1 && g_str_equal (argv[1], "describe"))
    describe_character (argv + 2);
  else if (g_str_equal (workload, "rig"))
    bench_rig_frames ("rig-frame", FALSE);
  else if (g_str_equal (workload, "hold"))
    bench_rig_frames ("rig-hold", TRUE);
  else if (g_str_equal (workload, "edit"))
    bench_rig_edits ();
  else if (g_str_equal (workload, "vec3") || g_str_equal (workload, "quat"))
    bench_tuples (workload);
  else if (g_str_equal (workload, "keys"))
    bench_key_edits ();
  else if (g_str_equal (workload, "skeletons"))
    bench_skeletons ();
  else if (g_str_equal (workload, "actions"))
    bench_actions ();
  else if (g_str_equal (workload, "controllers"))
    bench_controllers (argv[1]);
  else if (g_str_equal (workload, "save"))
    save_curves (argv[1]);
  else if (g_str_equal (workload, "load"))
    bench_load (argv[1]);
  else if (g_str_has_prefix (workload, "graph") || g_str_has_prefix (workload, "track"))
    bench_variety (workload);
  else if (g_str_equal (workload, "scene"))
    save_irregular_scene (argv[1], 1000);
  else if (g_str_equal (workload, "growth"))
    bench_growth ();
  else if (g_str_equal (workload, "threads"))
    bench_threads ();
  else if (g_str_equal (workload, "surface"))
    bench_surface ();
  else if (g_str_equal (workload, "theater"))
    bench_theater ();
  else if (g_str_equal (workload, "instruction-set"))
    puts (kl_get_instruction_set ());
  else
    return 2;
  return 0;
}
