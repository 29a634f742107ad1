#include "bench.h"

enum { X = 12, Z = 14 };

typedef struct {
  KlNode *curve, *drivers[N_DRIVERS], *position, *leaf;
} Chain;

typedef struct {
  KlGraph *graph;
  KlRequest *leaves, *single_leaves[N_EDITED_CHAINS];
  Chain chains[N_CHAINS];
  guint n_inserted;
  double sum;
} Rig;

static KlNode *
add_driver (KlGraph *graph, KlNode *source)
{
  KlNode *driver = add_node (graph, "multiply-add.float");

  must (kl_node_connect_port (driver, "a", source, "value", NULL) &&
        kl_node_set_float (driver, "b", 0.9, NULL) && kl_node_set_float (driver, "c", 0.1, NULL));
  return driver;
}

static void
build_chain (KlGraph *graph, guint index, gboolean is_still, Chain *chain)
{
  const double rotation[] = { 0, 0, sin (0.05), cos (0.05) }, position[] = { 0, 1, 0 };
  KlNode *last = chain->curve = add_curve (graph, index, is_still ? CURVE_STILL : CURVE_CUBIC);

  for (guint i = 0; i < N_DRIVERS; i++)
    last = chain->drivers[i] = add_driver (graph, last);
  chain->position = add_node (graph, "join.vec3");
  must (kl_node_connect_port (chain->position, "x", last, "value", NULL) &&
        kl_node_set_float (chain->position, "y", 1, NULL));

  for (guint i = 0; i < N_LINKS; i++) {
    KlNode *link = add_node (graph, "transform");

    must (kl_node_set_numbers (link, "rotation", rotation, 4, NULL));
    if (i == 0)
      must (kl_node_connect_port (link, "position", chain->position, "value", NULL));
    else
      must (kl_node_set_numbers (link, "position", position, 3, NULL) &&
            kl_node_connect_port (link, "parent", chain->leaf, "world", NULL));
    chain->leaf = link;
  }
}

static double
read_leaf (KlRequest *request, guint index, guint coordinate)
{
  must (kl_request_update (request, NULL));
  return ((const float *) kl_request_get_data (request)[index])[coordinate];
}

static double
sum_leaves (Rig *self, guint coordinate)
{
  double sum = 0;

  kl_graph_update (self->graph, (double) CHECKED_FRAME / FRAME_RATE);
  for (guint i = 0; i < N_CHAINS; i++)
    sum += read_leaf (self->leaves, i, coordinate);
  return sum;
}

static Rig *
build_rig (gboolean is_mostly_still)
{
  Rig *self = g_new0 (Rig, 1);

  self->graph = kl_graph_new ();
  self->leaves = kl_request_new (kl_graph_get_instance (self->graph));
  for (guint i = 0; i < N_CHAINS; i++) {
    build_chain (self->graph, i, is_mostly_still && i % 100 != 0, &self->chains[i]);
    must (kl_request_add (self->leaves, self->chains[i].leaf, "world", NULL));
  }
  sum_leaves (self, X);
  return self;
}

static void
free_rig (Rig *self)
{
  for (guint i = 0; i < N_EDITED_CHAINS; i++)
    g_clear_object (&self->single_leaves[i]);
  g_object_unref (self->leaves);
  g_object_unref (self->graph);
  g_free (self);
}

static void
play (void *rig, uint32_t step)
{
  const Rig *self = rig;

  kl_graph_update (self->graph, (double) (FIRST_FRAME + step) / FRAME_RATE);
  must (kl_request_update (self->leaves, NULL));
}

void
bench_rig_frames (const char *row, gboolean is_mostly_still)
{
  Rig *self = build_rig (is_mostly_still);
  double time = time_steps (N_ROUNDS, N_FRAMES / N_ROUNDS, play, self);

  report (row, time, sum_leaves (self, X));
  free_rig (self);
}

static void
edit_key (void *rig, uint32_t step)
{
  Rig *self = rig;
  KlTrack *track = KL_TRACK (self->chains[edited_chain (step % N_EDITED_CHAINS)].curve);
  const guint id = kl_track_get_key_id (track, EDITED_KEY);
  g_autoptr (KlKey) key = kl_track_get_key (track, id);
  g_autoptr (KlValue) value = kl_value_new_float (kl_value_get_float (kl_key_get_value (key)) + 0.01);

  kl_key_set_value (key, value);
  must (kl_track_set_key (track, id, key, NULL));
  self->sum += read_leaf (self->single_leaves[step % N_EDITED_CHAINS], 0, X);
}

static void
insert_driver (void *rig, uint32_t step)
{
  Rig *self = rig;
  const Chain *chain = &self->chains[edited_chain (self->n_inserted)];

  must (kl_node_connect_port (chain->position, "z", add_driver (self->graph, chain->drivers[N_DRIVERS - 2]),
                              "value", NULL));
  self->sum += read_leaf (self->single_leaves[self->n_inserted++], 0, Z);
}

static void
insert_driver_and_read_all (void *rig, uint32_t step)
{
  insert_driver (rig, step);
  must (kl_request_update (((Rig *) rig)->leaves, NULL));
}

void
bench_rig_edits (void)
{
  Rig *self = build_rig (FALSE);
  double time;

  for (guint i = 0; i < N_EDITED_CHAINS; i++) {
    self->single_leaves[i] = kl_request_new (kl_graph_get_instance (self->graph));
    must (kl_request_add (self->single_leaves[i], self->chains[edited_chain (i)].leaf, "world", NULL));
    read_leaf (self->single_leaves[i], 0, X);
  }
  time = time_steps (N_ROUNDS, N_EDITED_CHAINS, edit_key, self);
  report ("rig-edit-key", time, self->sum);

  self->sum = 0;
  time = time_steps (N_ROUNDS, N_INSERTS_A_ROUND, insert_driver, self);
  report ("rig-insert-leaf", time, self->sum);

  sum_leaves (self, Z);
  time = time_steps (N_ROUNDS, N_FRAME_INSERTS_A_ROUND, insert_driver_and_read_all, self);
  report ("rig-insert-frame", time, sum_leaves (self, Z));
  free_rig (self);
}
