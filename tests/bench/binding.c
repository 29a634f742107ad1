/* The binding workload. Keyloom, GStreamer's controller and a bare loop write to the same kind of
 * object, so that the cost of GObject's setter is the same for all. */
#include "workloads.h"

#include <gst/controller/controller.h>
#include <keyloom.h>

enum { N_OBJECTS = 10000, N_STEPS = 100, DURATION = 20 };

typedef struct {
  GstObject parent;
  double x;
} Target;

typedef struct {
  Target *targets[N_OBJECTS];
  KlGraph *graph;
} Scene;

static void
set_x (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ((Target *) object)->x = g_value_get_double (value);
}

static void
get_x (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_double (value, ((Target *) object)->x);
}

static void
init_class (gpointer klass, gpointer data)
{
  G_OBJECT_CLASS (klass)->set_property = set_x;
  G_OBJECT_CLASS (klass)->get_property = get_x;
  g_object_class_install_property (
    klass, 1,
    g_param_spec_double ("x", NULL, NULL, -1e9, 1e9, 0,
                         G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_CONTROLLABLE));
}

static void
make_targets (Scene *self, GType parent, const char *name)
{
  const GType type = g_type_register_static_simple (parent, name, sizeof (GstObjectClass), init_class,
                                                    sizeof (Target), NULL, 0);

  for (guint i = 0; i < N_OBJECTS; i++)
    self->targets[i] = g_object_new (type, NULL);
}

static void
time_row (Scene *self, const char *row, void (*action) (void *, uint32_t))
{
  const double time = time_steps (N_ROUNDS, N_STEPS, action, self) / N_OBJECTS;
  double sum = 0;

  action (self, CHECKED_FRAME - FIRST_FRAME);
  for (guint i = 0; i < N_OBJECTS; i++)
    sum += self->targets[i]->x;
  report (row, time, sum);
}

static void
update_graph (void *scene, uint32_t step)
{
  kl_graph_update (((Scene *) scene)->graph, (double) (FIRST_FRAME + step) / FRAME_RATE);
}

static void
bench_keyloom (Scene *self)
{
  self->graph = kl_graph_new ();
  for (guint i = 0; i < N_OBJECTS; i++) {
    KlTrack *track = kl_graph_animate (self->graph, G_OBJECT (self->targets[i]), "x", NULL);

    kl_node_set_string (KL_NODE (track), "interpolator", "linear", NULL);
    for (guint k = 0; k < 2; k++)
      kl_track_add_key_float (track, k * DURATION, curve_key (i, k, FALSE).value);
  }
  time_row (self, "binding", update_graph);
}

static void
sync_objects (void *scene, uint32_t step)
{
  for (guint i = 0; i < N_OBJECTS; i++)
    gst_object_sync_values (&((Scene *) scene)->targets[i]->parent,
                            (GstClockTime) (FIRST_FRAME + step) * GST_SECOND / FRAME_RATE);
}

static void
bench_gstreamer (Scene *self)
{
  for (guint i = 0; i < N_OBJECTS; i++) {
    GstControlSource *source = gst_interpolation_control_source_new ();
    GstObject *object = &self->targets[i]->parent;

    g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
    for (guint k = 0; k < 2; k++)
      gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source),
                                          (GstClockTime) k * DURATION * GST_SECOND,
                                          curve_key (i, k, FALSE).value);
    gst_object_add_control_binding (object, gst_direct_control_binding_new_absolute (object, "x", source));
  }
  time_row (self, "binding", sync_objects);
}

static void
set_directly (void *scene, uint32_t step)
{
  GValue value = G_VALUE_INIT;

  g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE), step);
  for (guint i = 0; i < N_OBJECTS; i++)
    g_object_set_property ((GObject *) ((Scene *) scene)->targets[i], "x", &value);
}

static void
ignore (void)
{
}

static void
bench_setters (Scene *self)
{
  make_targets (self, GST_TYPE_OBJECT, "BareTarget");
  time_row (self, "setter-gstobject", set_directly);
  make_targets (self, G_TYPE_OBJECT, "PlainTarget");
  time_row (self, "setter-gobject", set_directly);
  for (guint i = 0; i < N_OBJECTS; i++)
    g_signal_connect (self->targets[i], "notify::x", ignore, NULL);
  time_row (self, "setter-with-handler", set_directly);
}

/* usage: keyloom-binding [gstreamer] binding */
int
main (int argc, char **argv)
{
  static Scene scene;

  if (argc < 2)
    return 2;
  g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
  gst_init (NULL, NULL);
  make_targets (&scene, GST_TYPE_OBJECT, "GstTarget");
  if (g_str_equal (argv[1], "gstreamer")) {
    bench_gstreamer (&scene);
  } else {
    bench_keyloom (&scene);
    bench_setters (&scene);
  }
  return 0;
}
