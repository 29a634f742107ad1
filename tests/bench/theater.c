/* An act in which each of 20 entities moves on a spline and looks at the next. */
#include "bench.h"

#define N_ENTITIES 20
#define N_PATH_KEYS 6

typedef struct {
  KlTheater *theater;
  KlPlayer *player;
  KlRequest *request;
} Show;

static void
play (void *data, uint32_t step)
{
  const Show *self = data;

  if (step % N_FRAMES == 0)
    must (kl_theater_play (self->theater, "act", NULL));
  must (kl_player_advance (self->player, 1.0 / FRAME_RATE, NULL) && kl_request_update (self->request, NULL));
}

static void
add_path (KlClip *act, KlNode *entity, guint index)
{
  KlTrack *path = kl_clip_add_channel (act, entity, "position", NULL);

  must (kl_node_set_string (KL_NODE (path), "interpolator", "tcb", NULL));
  for (guint k = 0; k < N_PATH_KEYS; k++) {
    const double at = k == 0 ? 0 : k + 0.5 * noise (index, 4 * k + 3);
    const double point[3] = { 20 * noise (index, 4 * k), 5 * noise (index, 4 * k + 1),
                              20 * noise (index, 4 * k + 2) };

    must (kl_track_add_key_numbers (path, at, point, 3, NULL) != 0);
  }
}

void
bench_theater (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (graph), NULL);
  g_autoptr (KlTheater) theater = kl_theater_new (graph, player, 0);
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  KlClip *act = kl_graph_add_clip (graph, "act", NULL);
  KlNode *entities[N_ENTITIES];
  double frame, sum = 0;

  for (guint i = 0; i < N_ENTITIES; i++)
    add_path (act, entities[i] = add_node (graph, "transform"), i);
  for (guint i = 0; i < N_ENTITIES; i++) {
    KlNode *look = add_node (graph, "look-at");

    must (kl_node_connect_port (look, "position", entities[i], "position", NULL) &&
          kl_node_connect_port (look, "target", entities[(i + 1) % N_ENTITIES], "position", NULL) &&
          kl_node_connect_port (entities[i], "rotation", look, "value", NULL) &&
          kl_request_add (request, entities[i], "world", NULL));
  }
  frame = time_steps (20 * N_ROUNDS, N_FRAMES, play, &(Show){ theater, player, request });
  for (guint i = 0; i < 16 * N_ENTITIES; i++)
    sum += ((const float *) kl_request_get_data (request)[i / 16])[i % 16];
  report ("theater-act", frame, sum);
}
