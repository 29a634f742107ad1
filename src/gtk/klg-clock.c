#include "gtk/klg-clock.h"

#include <math.h>

/* A hold that is shorter than this many seconds is not worth a sleep. */
#define SHORTEST_SLEEP 0.05
#define LONGEST_SLEEP 3600

/**
 * KlgClock:
 *
 * Updates a graph, and advances a player, on the frames of a widget's `GdkFrameClock`.
 *
 * It asks for frames only while something moves. It sleeps through holds, and wakes when the graph is
 * edited or a playback starts.
 */
struct _KlgClock {
  GObject parent_instance;
  KlGraph *graph;
  KlPlayer *player;
  GtkWidget *widget; /* weak */
  double time, start, end;
  gboolean is_playing, loops, is_continuous, is_woken;
  gint64 time_stamp, player_stamp; /* when each was last brought up to date */
  guint tick, alarm;
};

G_DEFINE_FINAL_TYPE (KlgClock, klg_clock, G_TYPE_OBJECT)

enum { GRAPH = 1, TIME, PLAYING, LOOPS, CONTINUOUS, N_PROPERTIES };

static GParamSpec *properties[N_PROPERTIES];
static guint moved_signal;

static double
take_seconds (gint64 *stamp, gint64 now)
{
  const gint64 passed = MAX (now - *stamp, 0);

  *stamp += passed;
  return (double) passed / G_USEC_PER_SEC;
}

static void
show_time (KlgClock *self)
{
  kl_instance_set_time (kl_graph_get_instance (self->graph), self->time);
  g_signal_emit (self, moved_signal, 0);
  kl_graph_update (self->graph, self->time);
  g_object_notify_by_pspec (G_OBJECT (self), properties[TIME]);
}

static double
find_time_after (const KlgClock *self, double seconds)
{
  const double time = self->time + seconds;

  if (time < self->end)
    return time;
  return self->loops && self->end > self->start
           ? self->start + fmod (time - self->start, self->end - self->start)
           : self->end;
}

/* The seconds for which nothing changes. */
static double
find_rest (const KlgClock *self)
{
  if (self->is_woken || (self->player && kl_player_is_moving (self->player)))
    return 0;
  if (!self->is_playing)
    return INFINITY;
  return self->is_continuous ? 0 : fmin (kl_graph_get_next_update (self->graph), self->end) - self->time;
}

static void
on_alarm (gpointer clock)
{
  KLG_CLOCK (clock)->alarm = 0;
  klg_clock_wake (clock);
}

static void
stop_ticking (KlgClock *self)
{
  if (self->tick && self->widget)
    gtk_widget_remove_tick_callback (self->widget, self->tick);
  self->tick = 0;
  g_clear_handle_id (&self->alarm, g_source_remove);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *frames, gpointer clock)
{
  g_autoptr (KlgClock) self = g_object_ref (clock);
  const gint64 now = gdk_frame_clock_get_frame_time (frames);
  const double passed = take_seconds (&self->time_stamp, now);
  double rest;

  self->is_woken = FALSE;
  if (self->is_playing)
    self->time = find_time_after (self, passed);
  if (self->player)
    kl_player_advance (self->player, take_seconds (&self->player_stamp, now), NULL);
  show_time (self);
  if (self->is_playing && self->time >= self->end)
    klg_clock_set_playing (self, FALSE);
  if ((rest = find_rest (self)) >= SHORTEST_SLEEP) {
    stop_ticking (self);
    if (isfinite (rest))
      self->alarm = g_timeout_add_once ((guint) (1000 * fmin (rest, LONGEST_SLEEP)), on_alarm, self);
  }
  return G_SOURCE_CONTINUE;
}

/**
 * klg_clock_wake:
 * @self: a clock
 *
 * Asks for a frame. A host needs this only after it has changed a player in a way that has no signal,
 * such as dispatching an event, seeking or fading.
 */
void
klg_clock_wake (KlgClock *self)
{
  g_return_if_fail (KLG_IS_CLOCK (self));

  self->is_woken = TRUE;
  if (klg_clock_is_ticking (self) || !self->widget)
    return;
  g_clear_handle_id (&self->alarm, g_source_remove);
  self->player_stamp = g_get_monotonic_time ();
  if (self->is_playing)
    self->time = find_time_after (self, take_seconds (&self->time_stamp, self->player_stamp));
  self->tick = gtk_widget_add_tick_callback (self->widget, on_tick, self, NULL);
}

/**
 * klg_clock_is_ticking:
 * @self: a clock
 *
 * Returns: whether it is asking for frames
 */
gboolean
klg_clock_is_ticking (KlgClock *self)
{
  g_return_val_if_fail (KLG_IS_CLOCK (self), FALSE);

  return self->tick && self->widget;
}

/**
 * klg_clock_get_widget:
 * @self: a clock
 *
 * Returns: (nullable) (transfer none): the widget whose frames it goes by
 */
GtkWidget *
klg_clock_get_widget (KlgClock *self)
{
  g_return_val_if_fail (KLG_IS_CLOCK (self), NULL);

  return self->widget;
}

/**
 * klg_clock_set_widget:
 * @self: a clock
 * @widget: (nullable): the widget whose frames it is to go by, which is held weakly
 */
void
klg_clock_set_widget (KlgClock *self, GtkWidget *widget)
{
  g_return_if_fail (KLG_IS_CLOCK (self) && (!widget || GTK_IS_WIDGET (widget)));

  stop_ticking (self);
  g_set_weak_pointer (&self->widget, widget);
  klg_clock_wake (self);
}

/**
 * klg_clock_get_player:
 * @self: a clock
 *
 * Returns: (nullable) (transfer none): the player that it advances
 */
KlPlayer *
klg_clock_get_player (KlgClock *self)
{
  g_return_val_if_fail (KLG_IS_CLOCK (self), NULL);

  return self->player;
}

/**
 * klg_clock_set_player:
 * @self: a clock
 * @player: (nullable): a player, which runs whether or not the scene's time does
 */
void
klg_clock_set_player (KlgClock *self, KlPlayer *player)
{
  g_return_if_fail (KLG_IS_CLOCK (self) && (!player || KL_IS_PLAYER (player)));

  if (self->player)
    g_signal_handlers_disconnect_by_data (self->player, self);
  g_set_object (&self->player, player);
  if (!player)
    return;
  g_signal_connect_swapped (player, "started", G_CALLBACK (klg_clock_wake), self);
  g_signal_connect_swapped (player, "resumed", G_CALLBACK (klg_clock_wake), self);
  g_signal_connect_swapped (player, "stopped", G_CALLBACK (klg_clock_wake), self);
  self->player_stamp = g_get_monotonic_time ();
  klg_clock_wake (self);
}

/**
 * klg_clock_get_time:
 * @self: a clock
 *
 * Returns: the scene time in seconds, which goes on while a playing clock sleeps
 */
double
klg_clock_get_time (KlgClock *self)
{
  g_return_val_if_fail (KLG_IS_CLOCK (self), 0);

  if (!self->is_playing || self->tick)
    return self->time;
  return find_time_after (self, take_seconds (&(gint64){ self->time_stamp }, g_get_monotonic_time ()));
}

/**
 * klg_clock_set_time:
 * @self: a clock
 * @time: a finite time in seconds, which the graph is updated to at once
 */
void
klg_clock_set_time (KlgClock *self, double time)
{
  g_autoptr (KlgClock) kept G_GNUC_UNUSED = NULL;

  g_return_if_fail (KLG_IS_CLOCK (self) && isfinite (time));

  kept = g_object_ref (self);

  self->time = time;
  self->time_stamp = g_get_monotonic_time ();
  show_time (self);
  if (self->is_playing)
    klg_clock_wake (self);
}

/**
 * klg_clock_get_playing:
 * @self: a clock
 *
 * Returns: whether the scene's time runs
 */
gboolean
klg_clock_get_playing (KlgClock *self)
{
  g_return_val_if_fail (KLG_IS_CLOCK (self), FALSE);

  return self->is_playing;
}

/**
 * klg_clock_set_playing:
 * @self: a clock
 * @playing: whether the scene's time is to run; from outside the range, it starts at the range's start
 */
void
klg_clock_set_playing (KlgClock *self, gboolean playing)
{
  g_autoptr (KlgClock) kept G_GNUC_UNUSED = NULL;
  const double time = klg_clock_get_time (self);

  g_return_if_fail (KLG_IS_CLOCK (self));

  if (self->is_playing == (playing != FALSE))
    return;
  kept = g_object_ref (self);
  self->is_playing = playing != FALSE;
  klg_clock_set_time (self, playing && (time < self->start || time >= self->end) ? self->start : time);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PLAYING]);
}

/**
 * klg_clock_set_range:
 * @self: a clock
 * @start: where playing starts; 0 at first
 * @end: where it stops or loops; infinity at first
 */
void
klg_clock_set_range (KlgClock *self, double start, double end)
{
  g_return_if_fail (KLG_IS_CLOCK (self) && isfinite (start) && end >= start);

  self->start = start;
  self->end = end;
  if (self->is_playing)
    klg_clock_wake (self);
}

static void
klg_clock_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KlgClock *self = KLG_CLOCK (object);

  if (id == GRAPH)
    g_value_set_object (value, self->graph);
  else if (id == TIME)
    g_value_set_double (value, klg_clock_get_time (self));
  else
    g_value_set_boolean (value, id == PLAYING ? self->is_playing
                                : id == LOOPS ? self->loops
                                              : self->is_continuous);
}

static void
klg_clock_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KlgClock *self = KLG_CLOCK (object);

  if (id == GRAPH) {
    self->graph = g_value_get_object (value) ? g_value_dup_object (value) : kl_graph_new ();
    self->time = kl_instance_get_time (kl_graph_get_instance (self->graph));
    g_signal_connect_object (self->graph, "needs-update", G_CALLBACK (klg_clock_wake), self,
                             G_CONNECT_SWAPPED);
  } else if (id == TIME) {
    klg_clock_set_time (self, g_value_get_double (value));
  } else if (id == PLAYING) {
    klg_clock_set_playing (self, g_value_get_boolean (value));
  } else {
    *(id == LOOPS ? &self->loops : &self->is_continuous) = g_value_get_boolean (value);
    klg_clock_wake (self);
  }
}

static void
klg_clock_finalize (GObject *object)
{
  KlgClock *self = KLG_CLOCK (object);

  klg_clock_set_widget (self, NULL);
  klg_clock_set_player (self, NULL);
  g_object_unref (self->graph);
  G_OBJECT_CLASS (klg_clock_parent_class)->finalize (object);
}

static void
klg_clock_class_init (KlgClockClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = klg_clock_get_property;
  object_class->set_property = klg_clock_set_property;
  object_class->finalize = klg_clock_finalize;
  properties[GRAPH] =
    g_param_spec_object ("graph", NULL, "What it updates", KL_TYPE_GRAPH, flags | G_PARAM_CONSTRUCT_ONLY);
  properties[TIME] = g_param_spec_double ("time", NULL, "The scene time in seconds", -G_MAXDOUBLE,
                                          G_MAXDOUBLE, 0, flags | G_PARAM_EXPLICIT_NOTIFY);
  properties[PLAYING] =
    g_param_spec_boolean ("playing", NULL, "Whether that time runs", FALSE, flags | G_PARAM_EXPLICIT_NOTIFY);
  properties[LOOPS] =
    g_param_spec_boolean ("loops", NULL, "Whether it starts again at the end of its range", FALSE, flags);
  properties[CONTINUOUS] = g_param_spec_boolean (
    "continuous", NULL, "Whether it ticks through holds, for a host that reads ports itself", FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  /**
   * KlgClock::moved:
   * @self: the clock
   *
   * Emitted when the live instance has a new time or the player has advanced, before bound properties
   * are written.
   */
  moved_signal =
    g_signal_new ("moved", KLG_TYPE_CLOCK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
klg_clock_init (KlgClock *self)
{
  self->end = INFINITY;
}

/**
 * klg_clock_new:
 * @graph: the graph to update
 * @widget: (nullable): as for [method@Clock.set_widget]
 *
 * Returns: (transfer full): a clock that is not playing
 */
KlgClock *
klg_clock_new (KlGraph *graph, GtkWidget *widget)
{
  KlgClock *self;

  g_return_val_if_fail (KL_IS_GRAPH (graph), NULL);

  self = g_object_new (KLG_TYPE_CLOCK, "graph", graph, NULL);
  klg_clock_set_widget (self, widget);
  return self;
}
