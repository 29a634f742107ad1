#include "bench.h"

typedef struct {
  KlGraph *graph;
  KlRequest *request;
  gboolean is_tuple;
} Curves;

KlNode *
add_curve (KlGraph *graph, guint curve, CurveKind kind)
{
  KlNode *track = add_node (graph, "track.float");

  if (kind == CURVE_LINEAR)
    must (kl_node_set_string (track, "interpolator", "linear", NULL));
  for (guint k = 0; k < N_KEYS; k++) {
    const CurveKey given = curve_key (curve, k, kind == CURVE_STILL);
    g_autoptr (KlValue) value = kl_value_new_float (given.value), slope = kl_value_new_float (given.slope);
    g_autoptr (KlKey) key = kl_key_new (given.time, value);

    for (KlSide side = KL_SIDE_IN; side <= KL_SIDE_OUT && kind != CURVE_LINEAR; side++) {
      kl_key_set_slope (key, side, slope);
      if (kind == CURVE_WEIGHTED)
        kl_key_set_weight (key, side, side == KL_SIDE_IN ? 0.4 : 0.2);
    }
    must (kl_track_add_key (KL_TRACK (track), key, NULL) != 0);
  }
  return track;
}

static void
show (const Curves *self, double frame)
{
  kl_graph_update (self->graph, frame / FRAME_RATE);
  must (kl_request_update (self->request, NULL));
}

static void
play (void *self, uint32_t step)
{
  show (self, FIRST_FRAME + step % N_FRAMES);
}

static void
play_backward (void *self, uint32_t step)
{
  show (self, FIRST_FRAME + N_FRAMES - 1 - step % N_FRAMES);
}

static void
scrub (void *self, uint32_t step)
{
  show (self, FIRST_FRAME + floor (1176 * noise (step % N_SCRUBS, 999)));
}

double
time_frames (KlGraph *graph, KlRequest *request, guint n_frames)
{
  return time_steps (N_ROUNDS, n_frames, play, &(Curves){ graph, request });
}

static void
time_row (Curves *self, const char *name, const char *motion, guint n_steps,
          void (*action) (void *, uint32_t))
{
  g_autofree char *row = g_strjoin ("-", name, motion, NULL);
  double time = time_steps (N_ROUNDS, n_steps, action, self) / N_CURVES, sum = 0;

  show (self, CHECKED_FRAME);
  for (guint i = 0; i < N_CURVES; i++) {
    gconstpointer value = kl_request_get_data (self->request)[i];

    /* A rotation and its negative are the same. */
    sum += self->is_tuple ? fabsf (*(const float *) value) : *(const double *) value;
  }
  report (row, time, sum);
}

void
bench_curves (const char *name, CurveKind kind)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  Curves self = { graph, request };

  for (guint curve = 0; curve < N_CURVES; curve++)
    must (kl_request_add (request, add_curve (graph, curve, kind), "value", NULL));
  time_row (&self, name, "forward", N_FRAMES, play);
  time_row (&self, name, "backward", N_FRAMES, play_backward);
  time_row (&self, name, "scrubbing", N_SCRUBS, scrub);
}

/* Straight lines between vectors or rotations. */
void
bench_tuples (const char *type)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (KlRequest) request = kl_request_new (kl_graph_get_instance (graph));
  g_autofree char *node_type = g_strconcat ("track.", type, NULL);
  const guint n_numbers = g_str_equal (type, "quat") ? 4 : 3;
  Curves self = { graph, request, TRUE };

  for (guint curve = 0; curve < N_CURVES; curve++) {
    KlNode *track = add_node (graph, node_type);

    must (kl_node_set_string (track, "interpolator", "linear", NULL) &&
          kl_request_add (request, track, "value", NULL));
    for (guint k = 0; k < N_KEYS; k++) {
      double numbers[4];

      for (guint i = 0; i < n_numbers; i++)
        numbers[i] = curve_key (curve + i, k, FALSE).value;
      must (kl_track_add_key_numbers (KL_TRACK (track), curve_key (curve, k, FALSE).time, numbers, n_numbers,
                                      NULL) != 0);
    }
  }
  time_row (&self, type, "forward", N_FRAMES, play);
  time_row (&self, type, "scrubbing", N_SCRUBS, scrub);
}
