/* An act in which each of 20 entities moves on a spline and looks at the next. */
#include "bench.h"

#include <glib/gstdio.h>

#define N_ENTITIES 20
#define N_PATH_KEYS 6
#define ID "00000000-0000-0000-0001-%012u"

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

/* Gives the key's time. */
static double
make_key (guint entity, guint k, double point[3])
{
  for (guint i = 0; i < 3; i++)
    point[i] = (i == 1 ? 5 : 20) * noise (entity, 4 * k + i);
  return k == 0 ? 0 : k + 0.5 * noise (entity, 4 * k + 3);
}

static KlNode *
find_entity (KlGraph *graph, guint index)
{
  g_autofree char *name = g_strdup_printf (ID, index % N_ENTITIES);
  KlNode *node = kl_graph_find_node (graph, name, NULL);

  return node ? node : kl_graph_add_node (graph, "transform", name, NULL);
}

static KlGraph *
build_act (void)
{
  KlGraph *graph = kl_graph_new ();
  KlClip *act = kl_graph_add_clip (graph, "act", NULL);

  for (guint i = 0; i < N_ENTITIES; i++) {
    KlNode *entity = find_entity (graph, i), *look = add_node (graph, "look-at");
    KlTrack *path = kl_clip_add_channel (act, entity, "position", NULL);

    must (kl_node_set_string (KL_NODE (path), "interpolator", "tcb", NULL) &&
          kl_node_connect_port (look, "position", entity, "position", NULL) &&
          kl_node_connect_port (look, "target", find_entity (graph, i + 1), "position", NULL) &&
          kl_node_connect_port (entity, "rotation", look, "value", NULL));
    for (guint k = 0; k < N_PATH_KEYS; k++) {
      double point[3];
      const double at = make_key (i, k, point);

      must (kl_track_add_key_numbers (path, at, point, 3, NULL) != 0);
    }
  }
  return graph;
}

static KlGraph *
import_act (void)
{
  g_autoptr (GString) xml = g_string_new ("<item type='traktor.theater.TheaterComponentData'><acts><item>"
                                          "<name>act</name><duration>6</duration><tracks>");
  g_autofree char *path = NULL;
  KlGraph *graph;

  for (guint i = 0; i < N_ENTITIES; i++) {
    g_string_append_printf (
      xml, "<item><entityId>" ID "</entityId><lookAtEntityId>" ID "</lookAtEntityId><path><keys>", i,
      (i + 1) % N_ENTITIES);
    for (guint k = 0; k < N_PATH_KEYS; k++) {
      double point[3];
      const double at = make_key (i, k, point);

      g_string_append_printf (
        xml, "<item><T>%g</T><position>%g %g %g 1</position><orientation>0 0 0 0</orientation></item>", at,
        point[0], point[1], point[2]);
    }
    g_string_append (xml, "</keys></path></item>");
  }
  g_string_append (xml, "</tracks></item></acts></item>");
  must (g_close (g_file_open_tmp ("act-XXXXXX.xml", &path, NULL), NULL) &&
        g_file_set_contents (path, xml->str, -1, NULL));
  graph = kl_graph_new_from_file (path, NULL);
  g_remove (path);
  must (graph != NULL);
  return graph;
}

static void
time_act (const char *row, KlGraph *graph)
{
  g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (graph), NULL);
  g_autoptr (KlTheater) theater = kl_theater_new (graph, player, 0);
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  double frame, sum = 0;

  for (guint i = 0; i < N_ENTITIES; i++)
    must (kl_request_add (request, find_entity (graph, i), "world", NULL));
  frame = time_steps (20 * N_ROUNDS, N_FRAMES, play, &(Show){ theater, player, request });
  for (guint i = 0; i < 16 * N_ENTITIES; i++)
    sum += ((const float *) kl_request_get_data (request)[i / 16])[i % 16];
  report (row, frame, sum);
}

void
bench_theater (void)
{
  g_autoptr (KlGraph) built = build_act (), imported = import_act ();

  time_act ("theater-act", built);
  time_act ("theater-act-imported", imported);
}
