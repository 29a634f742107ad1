/* One object that crosses a bumpy mesh of 100,000 triangles. */
#include "bench.h"

#define N_BUILDS 5

typedef struct {
  KlGraph *graph;
  KlRequest *request;
} Walk;

static void
play (void *data, uint32_t step)
{
  const Walk *self = data;

  kl_graph_update (self->graph, (double) (step % N_FRAMES) / N_FRAMES);
  must (kl_request_update (self->request, NULL));
}

/* The first frame on a new mesh derives its tree and its normals. */
static double
time_index (Walk *self, KlNode *grid)
{
  double best = INFINITY;

  for (guint build = 0; build < N_BUILDS; build++) {
    must (kl_node_set_float (grid, "amplitude", 0.5 / (N_BUILDS - build), NULL));
    kl_value_free (kl_node_read (grid, "value", NULL));
    best = fmin (best, time_steps (1, 1, play, self));
  }
  return best;
}

void
bench_surface (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  KlNode *grid = add_node (graph, "grid"), *path = add_node (graph, "track.vec3");
  KlNode *walker = add_node (graph, "on-surface");
  Walk self = { graph, request };
  const float *world;
  double frame;

  must (kl_node_set_int (grid, "cells-x", 250, NULL) && kl_node_set_int (grid, "cells-z", 200, NULL));
  must (kl_track_add_key_numbers (KL_TRACK (path), 0, (const double[]){ -4.5, 0, -4 }, 3, NULL) &&
        kl_track_add_key_numbers (KL_TRACK (path), 0.5, (const double[]){ 1, 1, -1 }, 3, NULL) &&
        kl_track_add_key_numbers (KL_TRACK (path), 1, (const double[]){ 4, 0, 4.5 }, 3, NULL));
  must (kl_node_connect_port (walker, "mesh", grid, "value", NULL) &&
        kl_node_connect_port (walker, "position", path, "value", NULL) &&
        kl_request_add (request, walker, "world", NULL));

  report ("surface-index", time_index (&self, grid), 0);
  frame = time_steps (N_ROUNDS, N_FRAMES, play, &self);
  world = kl_request_get_data (request)[0];
  report ("surface-frame", frame, world[12] + world[13] + world[14]);
}
