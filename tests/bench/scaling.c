/* Loading, memory, growth and threads. A row that ends in `-yardstick` is what its namesake is held against. */
#include "bench.h"

#include <malloc.h>

enum { N_SMALL = 10000, N_LARGE = 100000, N_BAKED = 2000 };

double
count_allocated_bytes (void)
{
  const struct mallinfo2 info = mallinfo2 ();

  return (double) (info.uordblks + info.hblkhd);
}

void
save_curves (const char *path)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();

  for (guint curve = 0; curve < N_CURVES; curve++)
    add_curve (graph, curve, CURVE_CUBIC);
  must (kl_graph_save (graph, path, NULL));
}

KlRequest *
request_all (KlGraph *graph, const char *port)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);
  KlRequest *request = kl_request_new (kl_graph_get_instance (graph));

  for (guint i = 0; i < nodes->len; i++)
    must (kl_request_add (request, nodes->pdata[i], port, NULL));
  must (kl_request_update (request, NULL));
  return request;
}

void
bench_load (const char *path)
{
  const double start = nanoseconds ();
  g_autoptr (KlGraph) graph = kl_graph_new_from_file (path, NULL);
  g_autoptr (KlRequest) request = NULL;
  double sum = 0;

  kl_graph_update (graph, (double) CHECKED_FRAME / FRAME_RATE);
  request = request_all (graph, "value");
  for (guint i = 0; i < N_CURVES; i++)
    sum += *(const double *) kl_request_get_data (request)[i];
  report_load (nanoseconds () - start, sum);
}

static void
add_chain (KlGraph *graph, guint n)
{
  KlNode *last = add_node (graph, "add.float");

  for (guint i = 1; i < n; i++) {
    KlNode *node = add_node (graph, "add.float");

    must (kl_node_connect_port (node, "a", last, "value", NULL));
    last = node;
  }
}

static void
add_long_track (KlGraph *graph, guint n)
{
  KlTrack *track = KL_TRACK (add_node (graph, "track.float"));

  for (guint i = 0; i < n; i++)
    kl_track_add_key_float (track, i, noise (i, 0));
}

static void
make_edits (KlGraph *graph, guint n)
{
  KlNode *node = add_node (graph, "add.float");

  for (guint i = 0; i < n; i++)
    must (kl_node_set_float (node, "a", i, NULL) && kl_node_read_float (node, "value", NULL) == i);
}

/* Gives the time for each item, with a first frame. */
static double
time_growth (void (*grow) (KlGraph *graph, guint n), guint n)
{
  double best = INFINITY;

  for (guint round = 0; round < N_ROUNDS; round++) {
    const double start = nanoseconds ();
    g_autoptr (KlGraph) graph = kl_graph_new ();

    grow (graph, n);
    g_object_unref (request_all (graph, "value"));
    best = MIN (best, (nanoseconds () - start) / n);
  }
  return best;
}

static double
weigh_nodes (KlGraph *graph, guint n)
{
  const double before = count_allocated_bytes ();

  kl_graph_set_undo_limit (graph, 0);
  add_chain (graph, n);
  return (count_allocated_bytes () - before) / n;
}

void
bench_growth (void)
{
  static const char *const rows[] = { "growth-nodes", "growth-keys", "growth-edits" };
  void (*const ways[]) (KlGraph *, guint) = { add_chain, add_long_track, make_edits };

  g_autoptr (KlGraph) small = kl_graph_new (), large = kl_graph_new ();
  const double bytes = weigh_nodes (large, N_LARGE);

  report ("growth-memory-yardstick", weigh_nodes (small, N_SMALL), 0);
  report ("growth-memory", bytes, 0);
  report ("node-memory", bytes, 0);
  report ("node-memory-yardstick", 400, 0);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_autofree char *yardstick = g_strconcat (rows[i], "-yardstick", NULL);

    report (yardstick, time_growth (ways[i], N_SMALL), 0);
    report (rows[i], time_growth (ways[i], N_LARGE), 0);
  }
}

void
time_threads (const char *row, guint n_steps, void (*action) (void *, uint32_t), void *data)
{
  g_autofree char *yardstick = g_strconcat (row, "-yardstick", NULL);

  for (guint n = 1; n <= 2; n++) {
    kl_set_n_threads (n);
    report (n == 1 ? yardstick : row, time_steps (N_ROUNDS, n_steps, action, data), 0);
  }
}

static void
bake (void *request, uint32_t step)
{
  g_bytes_unref (kl_request_sample (request, 0, FRAME_RATE, N_BAKED, NULL));
}

static void
play (void *request, uint32_t step)
{
  kl_graph_update (g_object_get_data (request, "graph"), (double) (FIRST_FRAME + step) / FRAME_RATE);
  must (kl_request_update (request, NULL));
}

void
bench_threads (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlRequest) few = NULL, many = NULL;

  for (guint curve = 0; curve < N_LARGE; curve++) {
    add_curve (graph, curve, CURVE_WEIGHTED);
    if (curve + 1 == N_CHAINS)
      few = request_all (graph, "value");
  }
  time_threads ("threads-bake", 2, bake, few);
  g_object_set_data (G_OBJECT (many = request_all (graph, "value")), "graph", graph);
  time_threads ("threads-graph", 60, play, many);
  bench_crowd_on_threads ();
}
