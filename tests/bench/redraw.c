/* Studio's whole window, with 1,000 tracks of 100 keys that each move a box, under a real pointer.
 *
 * A step is the processor time from one motion of the pointer until the frame that shows it has gone to
 * the X server. GTK draws in software. A row's sum is the frame at which its drag has ended. */
#include "gtk/screen.h"
#include "studio/studio.h"
#include "workloads.h"

enum { N_TRACKS = 1000, BOXES_A_ROW = 40, FRAMES_A_KEY = 6, N_STEPS = 20 };

static double
time_of (double key)
{
  return key * FRAMES_A_KEY / 24;
}

static KlGraph *
make_scene (void)
{
  KlGraph *graph = kl_graph_new ();

  for (guint i = 0; i < N_TRACKS; i++) {
    KlTrack *track = kl_node_animate (kl_graph_add_node (graph, "transform", NULL, NULL), "position", NULL,
                                      NULL, NULL, NULL);
    const guint row = i / BOXES_A_ROW;

    for (guint k = 0; k < N_KEYS; k++)
      kl_track_add_key_numbers (track, time_of (k),
                                (double[]){ i % BOXES_A_ROW * 4 + noise (i, 3 * k), 3 * noise (i, 3 * k + 1),
                                            row * 4 + noise (i, 3 * k + 2) },
                                3, NULL);
  }
  return graph;
}

/* Drags to a point in even steps, and gives the time of one in the best round. */
static double
time_drag (GtkWidget *view, graphene_point_t from, graphene_point_t to)
{
  double best = INFINITY;

  screen_point (view, from);
  screen_send ("mousedown 1");
  for (int round = 0; round < N_ROUNDS; round++) {
    const clock_t start = clock ();

    for (int step = 1; step <= N_STEPS; step++) {
      const float share = (float) (round % 2 ? N_STEPS - step : step) / N_STEPS;

      screen_point (view,
                    GRAPHENE_POINT_INIT (from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share));
    }
    best = fmin (best, (double) (clock () - start) * 1e9 / CLOCKS_PER_SEC / N_STEPS);
  }
  return best;
}

/* Takes the 61st key of @moved to frame 120, and then lets it go back. */
static void
time_key_drag (const char *row, const char *view, graphene_point_t from, graphene_point_t to, KlTrack *moved)
{
  const guint id = kl_track_get_key_id (moved, 60);
  const double time = time_drag (screen_find (view), from, to);
  g_autoptr (KlKey) key = kl_track_get_key (moved, id);

  report (row, time, kl_key_get_at (key) * 24);
  screen_press ("Escape");
  screen_send ("mouseup 1");
  screen_press ("ctrl+shift+a");
}

int
main (void)
{
  g_autoptr (GtkApplication) application = NULL;
  g_autoptr (KlGraph) graph = make_scene ();
  KlTrack *first = kl_node_get_track (kl_graph_find_node (graph, "transform-1", NULL), "position");
  KlTrack *last = kl_node_get_track (kl_graph_find_node (graph, "transform-1000", NULL), "position");
  StudioWindow *window;
  graphene_point_t from, to;
  double time;

  screen_start ();
  application = studio_application_new ();
  g_application_register (G_APPLICATION (application), NULL, NULL);
  window = studio_window_new (application, graph, NULL);
  screen_settle ();

  time = time_drag (screen_find ("KlgTimeline"), screen_locate_time (NULL, 0), screen_locate_time (NULL, 10));
  screen_send ("mouseup 1");
  report ("redraw-scrub", time, klg_clock_get_time (klg_editor_get_clock (window->editor)) * 24);

  from = screen_locate_time (first, time_of (60));
  to = screen_locate_time (first, time_of (20));
  time_key_drag ("redraw-key", "KlgTimeline", from, to, first);

  /* The row of all keys is just above. */
  from.y = to.y = from.y - 22;
  time_key_drag ("redraw-column", "KlgTimeline", from, to, last);

  screen_click ("Curves");
  time_key_drag ("redraw-curve", "KlgCurveEditor", screen_locate_on_curve (time_of (60), 3 * noise (0, 181)),
                 screen_locate_on_curve (time_of (20), 1), first);
  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
