/* Many actions in one player, and many controllers with a player each. */
#include "bench.h"

enum { N_CONTROLLERS = 1000, FRAMES_BETWEEN_EVENTS = 50 };

typedef struct {
  KlPlayer *player;
  KlRequest *request;
  KlController *controller;
} Part;

static void
init_part (Part *self, KlGraph *graph)
{
  g_autoptr (KlInstance) instance = kl_graph_new_instance (graph);

  *self = (Part){ kl_player_new (instance, NULL), kl_request_new (instance) };
}

static void
clear_part (Part *self)
{
  g_clear_object (&self->controller);
  g_object_unref (self->request);
  g_object_unref (self->player);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Part, clear_part)

static void
play_frame (void *part, uint32_t step)
{
  const Part *self = part;

  must (kl_player_advance (self->player, 1.0 / FRAME_RATE, NULL) && kl_request_update (self->request, NULL));
}

void
bench_actions (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_auto (Part) part = { 0 };
  KlNode *nodes[N_CURVES];
  double time, sum = 0;

  init_part (&part, graph);
  for (guint i = 0; i < N_CURVES; i++)
    must (kl_request_add (part.request, nodes[i] = add_node (graph, "transform"), "position", NULL));
  time = nanoseconds ();
  for (guint i = 0; i < N_CURVES; i++) {
    g_autoptr (KlValue) from = kl_value_new_numbers ((const double[]){ 0, 0, 0 }, 3),
                        to = kl_value_new_numbers ((const double[]){ noise (i, 1), 1, 2 }, 3);
    g_autoptr (KlAction) action = kl_player_move (part.player, nodes[i], "position", from, to,
                                                  1 + noise (i, 0), KL_EASING_LINEAR, 0, NULL);

    must (action != NULL);
  }
  report ("action-start", (nanoseconds () - time) / N_CURVES, 0);
  time = time_steps (N_ROUNDS, N_FRAMES, play_frame, &part) / N_CURVES;
  for (guint i = 0; i < N_CURVES; i++)
    sum += *(const float *) kl_request_get_data (part.request)[i];
  report ("actions", time, sum);
}

static void
direct_frame (void *parts, uint32_t step)
{
  static const char *const events[] = { "move", "halt", "attack", "shoot" };

  for (guint i = 0; i < N_CONTROLLERS; i++) {
    Part *part = (Part *) parts + i;

    if ((step + i) % FRAMES_BETWEEN_EVENTS == 0)
      kl_controller_dispatch (part->controller, events[(int) (4 * noise (i, step))], NULL, NULL);
    play_frame (part, step);
  }
}

/* Each is the hero of the examples, posed in every frame. */
void
bench_controllers (const char *scene)
{
  g_autoptr (KlGraph) graph = kl_graph_new_from_file (scene, NULL);
  g_autofree Part *parts = g_new (Part, N_CONTROLLERS);

  must (graph != NULL);
  for (guint i = 0; i < N_CONTROLLERS; i++) {
    init_part (&parts[i], graph);
    parts[i].controller = kl_controller_new (parts[i].player, "hero", NULL);
    must (kl_controller_start (parts[i].controller, NULL) &&
          kl_request_add (parts[i].request, kl_graph_find_node (graph, "skin", NULL), "worlds", NULL));
  }
  report ("controllers", time_steps (N_ROUNDS, N_FRAMES, direct_frame, parts) / N_CONTROLLERS, 0);
  for (guint i = 0; i < N_CONTROLLERS; i++)
    clear_part (&parts[i]);
}
