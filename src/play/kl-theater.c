/* One act at a time, on the player's public calls. */
#include "play/kl-theater.h"

#include "play/kl-clips.h"
#include "value/kl-error-private.h"

#include <math.h>

/**
 * KlTheater:
 *
 * Plays a graph's clips as acts: by name, one at a time, once through. The host advances the player, whose
 * other playbacks go on beside the act. An act that ends or is stopped leaves its entities where they are.
 */
struct _KlTheater {
  GObject parent_instance;
  KlGraph *graph;
  KlPlayer *player;
  int layer;
  KlPlayback *playback; /* NULL between acts */
};

G_DEFINE_FINAL_TYPE (KlTheater, kl_theater, G_TYPE_OBJECT)

enum { GRAPH = 1, PLAYER, LAYER, PLAYING, N_PROPERTIES };
enum { EVENT, FINISHED, N_SIGNALS };

static GParamSpec *properties[N_PROPERTIES];
static guint signals[N_SIGNALS];

/* Gives the playback, which the theater no longer hears. */
static KlPlayback *
let_go (KlTheater *self)
{
  if (self->playback)
    g_signal_handlers_disconnect_by_data (self->playback, self);
  return g_steal_pointer (&self->playback);
}

static void
stop_quietly (KlTheater *self)
{
  g_autoptr (KlPlayback) playback = let_go (self);

  if (playback)
    kl_playback_stop (playback, 0);
}

static void
kl_theater_finalize (GObject *object)
{
  KlTheater *self = KL_THEATER (object);

  stop_quietly (self);
  g_clear_object (&self->player);
  g_clear_object (&self->graph);
  G_OBJECT_CLASS (kl_theater_parent_class)->finalize (object);
}

static void
kl_theater_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KlTheater *self = KL_THEATER (object);

  if (id == PLAYING)
    g_value_set_boolean (value, kl_theater_is_playing (self));
  else if (id == LAYER)
    g_value_set_int (value, self->layer);
  else
    g_value_set_object (value, id == GRAPH ? (gpointer) self->graph : self->player);
}

static void
kl_theater_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KlTheater *self = KL_THEATER (object);

  if (id == GRAPH)
    self->graph = g_value_dup_object (value);
  else if (id == PLAYER)
    self->player = g_value_dup_object (value);
  else
    self->layer = g_value_get_int (value);
}

/**
 * KlTheater::event:
 * @self: the theater
 * @name: the name of a marker that the act has played through
 *
 * It comes at its exact time, which [method@Player.get_time] gives.
 */
/**
 * KlTheater::finished:
 * @self: the theater
 * @act: the name of the act, which is on its last pose
 *
 * An act that a handler plays starts at this very moment. One that is stopped or replaced does not finish.
 */
static void
kl_theater_class_init (KlTheaterClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = kl_theater_finalize;
  object_class->get_property = kl_theater_get_property;
  object_class->set_property = kl_theater_set_property;
  properties[GRAPH] = g_param_spec_object ("graph", NULL, "Whose clips are the acts", KL_TYPE_GRAPH, flags);
  properties[PLAYER] = g_param_spec_object ("player", NULL, "What plays them", KL_TYPE_PLAYER, flags);
  properties[LAYER] = g_param_spec_int ("layer", NULL, "Where they are mixed", G_MININT, G_MAXINT, 0, flags);
  properties[PLAYING] = g_param_spec_boolean ("playing", NULL, "Whether an act is on", FALSE,
                                              G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
  signals[EVENT] = g_signal_new ("event", KL_TYPE_THEATER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[FINISHED] = g_signal_new ("finished", KL_TYPE_THEATER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
kl_theater_init (KlTheater *self)
{
}

/**
 * kl_theater_new:
 * @graph: a graph with clips
 * @player: a player of one of its instances
 * @layer: the layer to play acts on; above that of the characters, an act overrules them
 *
 * Returns: (transfer full): a theater; releasing it stops its act
 */
KlTheater *
kl_theater_new (KlGraph *graph, KlPlayer *player, int layer)
{
  g_return_val_if_fail (KL_IS_GRAPH (graph) && KL_IS_PLAYER (player), NULL);

  return g_object_new (KL_TYPE_THEATER, "graph", graph, "player", player, "layer", layer, NULL);
}

static void
on_marker (KlTheater *self, const char *name)
{
  g_signal_emit (self, signals[EVENT], 0, name);
}

static void
on_stopped (KlTheater *self)
{
  g_object_unref (let_go (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PLAYING]);
}

static void
on_finished (KlTheater *theater, KlPlayback *playback)
{
  g_autoptr (KlTheater) self = g_object_ref (theater);
  g_autofree char *act = g_strdup (kl_node_get_name (KL_NODE (kl_playback_get_clip (playback))));

  on_stopped (self);
  g_signal_emit (self, signals[FINISHED], 0, act);
}

/* With a @time that is a number, the act is held there. */
static gboolean
start (KlTheater *theater, KlClip *act, double time, GError **error)
{
  g_autoptr (KlTheater) self = g_object_ref (theater);
  g_autoptr (KlPlayback) playback =
    g_object_new (KL_TYPE_PLAYBACK, "clip", act, "layer", self->layer, "paused", !isnan (time), NULL);
  const gboolean was_playing = kl_theater_is_playing (self);
  gboolean has_started;

  if (kl_instance_is_pinned (kl_player_get_instance (self->player)))
    return kl_fail (error, KL_ERROR_PINNED, "an act cannot start while its instance is pinned");

  /* The player's handlers hear of the stop, and may play another act. */
  while (self->playback)
    stop_quietly (self);
  if (!isnan (time))
    kl_playback_seek (playback, time);
  self->playback = g_object_ref (playback);
  g_signal_connect_swapped (playback, "marker", G_CALLBACK (on_marker), self);
  g_signal_connect_swapped (playback, "stopped", G_CALLBACK (on_stopped), self);
  g_signal_connect_swapped (playback, "finished", G_CALLBACK (on_finished), self);
  has_started = kl_player_start (self->player, playback, 0, error);
  if (!has_started)
    stop_quietly (self);
  if (kl_theater_is_playing (self) != was_playing)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PLAYING]);
  return has_started;
}

/**
 * kl_theater_play:
 * @self: a theater
 * @act: the name of a clip
 * @error: return location for an error, which gives the nearest name
 *
 * Cuts to the start of the act, also if that is playing already. If there is no such act, the present
 * one goes on.
 *
 * Returns: whether it has started
 */
gboolean
kl_theater_play (KlTheater *self, const char *act, GError **error)
{
  KlClip *clip;

  g_return_val_if_fail (KL_IS_THEATER (self) && act, FALSE);

  return (clip = kl_graph_find_clip (self->graph, act, error)) && start (self, clip, NAN, error);
}

/**
 * kl_theater_scrub:
 * @self: a theater
 * @act: the name of a clip
 * @time: a time, which is kept within it
 * @error: return location for an error
 *
 * Makes it the present act, paused at that time, and signals no event. To play on from there, unpause
 * [method@Theater.get_playback].
 *
 * Returns: whether it is held there
 */
gboolean
kl_theater_scrub (KlTheater *self, const char *act, double time, GError **error)
{
  KlClip *clip;

  g_return_val_if_fail (KL_IS_THEATER (self) && act && !isnan (time), FALSE);

  if (!(clip = kl_graph_find_clip (self->graph, act, error)))
    return FALSE;
  if (!self->playback || kl_playback_get_clip (self->playback) != clip)
    return start (self, clip, time, error);
  kl_playback_seek (self->playback, time);
  kl_playback_set_paused (self->playback, TRUE);
  return TRUE;
}

/**
 * kl_theater_stop:
 * @self: a theater
 *
 * Ends the present act, if there is one, and leaves its entities where they are.
 */
void
kl_theater_stop (KlTheater *self)
{
  g_return_if_fail (KL_IS_THEATER (self));

  if (self->playback)
    kl_playback_stop (self->playback, 0);
}

/**
 * kl_theater_is_playing:
 * @self: a theater
 *
 * Returns: whether an act has started and not ended; it may be paused
 */
gboolean
kl_theater_is_playing (KlTheater *self)
{
  g_return_val_if_fail (KL_IS_THEATER (self), FALSE);

  return self->playback != NULL;
}

/**
 * kl_theater_get_playback:
 * @self: a theater
 *
 * Returns: (nullable) (transfer none): that of the present act, with its clip, time and speed
 */
KlPlayback *
kl_theater_get_playback (KlTheater *self)
{
  g_return_val_if_fail (KL_IS_THEATER (self), NULL);

  return self->playback;
}
