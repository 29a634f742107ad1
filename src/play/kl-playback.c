/* What a host sets and hears of one playing of a clip. */
#include "play/kl-player-private.h"

#include "value/kl-error-private.h"

/**
 * KlPlayback:
 *
 * One playing of a [class@Clip]. Set it up, and give it to [method@Player.start] or
 * [method@Player.crossfade]. All its settings can also be changed while it plays, and take effect at
 * the player's time. Once it has stopped or finished, it can be started again.
 */
G_DEFINE_TYPE (KlPlayback, kl_playback, G_TYPE_OBJECT)

enum {
  CLIP = 1,
  WEIGHT,
  TIME,
  SPEED,
  PAUSED,
  REPEAT,
  RANGE_START,
  RANGE_END,
  LAYER,
  ADDITIVE,
  MASK,
  FADE_OUT,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];
static guint signals[KL_N_EVENTS];

static void
kl_playback_finalize (GObject *object)
{
  KlPlayback *self = KL_PLAYBACK (object);

  g_clear_weak_pointer (&self->leader);
  g_clear_pointer (&self->voice, kl_voice_free);
  G_OBJECT_CLASS (kl_playback_parent_class)->finalize (object);
}

static void
kl_playback_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KlPlayback *self = KL_PLAYBACK (object);
  const KlVoice *voice = self->voice;
  const double numbers[N_PROPERTIES] = {
    [WEIGHT] = kl_playback_get_weight (self),
    [TIME] = kl_playback_get_time (self),
    [SPEED] = voice->speed,
    [RANGE_START] = voice->range[0],
    [RANGE_END] = voice->range[1],
    [FADE_OUT] = self->fade_out,
  };

  if (id == CLIP)
    g_value_set_object (value, voice->clip);
  else if (id == MASK)
    g_value_set_boxed (value, voice->mask);
  else if (id == REPEAT)
    g_value_set_uint (value, voice->course.repeat);
  else if (id == LAYER)
    g_value_set_int (value, voice->layer);
  else if (id == PAUSED || id == ADDITIVE)
    g_value_set_boolean (value, id == PAUSED ? voice->is_paused : voice->is_additive);
  else
    g_value_set_double (value, numbers[id]);
}

static void
kl_playback_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KlPlayback *self = KL_PLAYBACK (object);

  switch (id) {
  case CLIP:
    self->voice = kl_voice_new (g_value_get_object (value));
    g_return_if_fail (self->voice->clip || KL_IS_ACTION (self));
    break;
  case WEIGHT:
    kl_playback_set_weight (self, g_value_get_double (value));
    break;
  case TIME:
    kl_playback_seek (self, g_value_get_double (value));
    break;
  case SPEED:
    kl_playback_set_speed (self, g_value_get_double (value));
    break;
  case PAUSED:
    kl_playback_set_paused (self, g_value_get_boolean (value));
    break;
  case REPEAT:
    kl_playback_set_repeat (self, g_value_get_uint (value));
    break;
  case RANGE_START:
    kl_playback_set_range (self, g_value_get_double (value), self->voice->range[1]);
    break;
  case RANGE_END:
    kl_playback_set_range (self, self->voice->range[0], g_value_get_double (value));
    break;
  case LAYER:
    kl_playback_set_layer (self, g_value_get_int (value));
    break;
  case ADDITIVE:
    kl_playback_set_additive (self, g_value_get_boolean (value));
    break;
  case MASK:
    kl_playback_set_mask (self, g_value_get_boxed (value));
    break;
  default:
    self->fade_out = g_value_get_double (value);
    g_object_notify_by_pspec (object, pspec);
  }
}

void
kl_playback_install_signals (GType type, guint ids[KL_N_EVENTS])
{
  static const char *const names[KL_N_EVENTS] = { "started", "looped", "marker", "finished",
                                                  "stopped", "paused", "resumed" };
  const gboolean names_playback = type != KL_TYPE_PLAYBACK;

  for (guint i = 0; i < KL_N_EVENTS; i++) {
    GType parameters[] = { KL_TYPE_PLAYBACK, G_TYPE_STRING };

    ids[i] = g_signal_newv (names[i], type, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL, G_TYPE_NONE,
                            (guint) (names_playback + (i == KL_EVENT_MARKER)), parameters + !names_playback);
  }
}

/**
 * KlPlayback::started:
 * @self: the playback
 *
 * Like each of its signals, this comes at its exact time, which [method@Player.get_time] gives. A handler
 * may start, change and stop playbacks.
 */
/**
 * KlPlayback::looped:
 * @self: the playback
 *
 * One lap has ended, and the next starts.
 */
/**
 * KlPlayback::marker:
 * @self: the playback
 * @name: the name of a marker that it has played through
 */
/**
 * KlPlayback::finished:
 * @self: the playback
 *
 * Its last lap has ended.
 */
/**
 * KlPlayback::stopped:
 * @self: the playback
 *
 * It has been stopped or replaced before its end. It may still be fading out, and signals nothing more.
 */
/**
 * KlPlayback::paused:
 * @self: the playback
 */
/**
 * KlPlayback::resumed:
 * @self: the playback
 */
static void
kl_playback_class_init (KlPlaybackClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | G_PARAM_EXPLICIT_NOTIFY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = kl_playback_finalize;
  object_class->get_property = kl_playback_get_property;
  object_class->set_property = kl_playback_set_property;
  properties[CLIP] =
    g_param_spec_object ("clip", NULL, "What it plays", KL_TYPE_CLIP, flags | G_PARAM_CONSTRUCT_ONLY);
  properties[WEIGHT] =
    g_param_spec_double ("weight", NULL, "Its weight now; this does not notify", 0, G_MAXDOUBLE, 1, flags);
  properties[TIME] = g_param_spec_double ("time", NULL, "Where it is in its clip; this does not notify",
                                          -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  properties[SPEED] =
    g_param_spec_double ("speed", NULL, "Negative runs backwards", -G_MAXDOUBLE, G_MAXDOUBLE, 1, flags);
  properties[PAUSED] = g_param_spec_boolean ("paused", NULL, "Whether it holds its pose", FALSE, flags);
  properties[REPEAT] =
    g_param_spec_uint ("repeat", NULL, "How many laps it plays; 0 for no end", 0, G_MAXUINT, 1, flags);
  properties[RANGE_START] =
    g_param_spec_double ("range-start", NULL, "Where in the clip a lap starts", 0, INFINITY, 0, flags);
  properties[RANGE_END] =
    g_param_spec_double ("range-end", NULL, "Where in the clip a lap ends", 0, INFINITY, INFINITY, flags);
  properties[LAYER] =
    g_param_spec_int ("layer", NULL, "Higher layers are mixed over lower ones", G_MININT, G_MAXINT, 0, flags);
  properties[ADDITIVE] = g_param_spec_boolean (
    "additive", NULL, "Whether it adds its difference from its first pose", FALSE, flags);
  properties[MASK] = g_param_spec_boxed ("mask", NULL, "The ports that it reaches", KL_TYPE_MASK, flags);
  properties[FADE_OUT] = g_param_spec_double (
    "fade-out", NULL, "How long its last pose fades once it has finished; with 0 that stays", 0, G_MAXDOUBLE,
    0, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
  kl_playback_install_signals (KL_TYPE_PLAYBACK, signals);
}

static void
kl_playback_init (KlPlayback *self)
{
  self->weight = 1;
}

gboolean
kl_playback_is_heard (KlPlayback *self, KlEvent event)
{
  return g_signal_has_handler_pending (self, signals[event], 0, FALSE);
}

void
kl_playback_emit (KlPlayback *self, KlEvent event, const KlMarker *marker)
{
  g_signal_emit (self, signals[event], 0, marker ? marker->name : NULL);
}

/**
 * kl_playback_new:
 * @clip: the clip to play
 *
 * Returns: (transfer full): a playback of one lap at full weight, that has not started
 */
KlPlayback *
kl_playback_new (KlClip *clip)
{
  g_return_val_if_fail (KL_IS_CLIP (clip), NULL);

  return g_object_new (KL_TYPE_PLAYBACK, "clip", clip, NULL);
}

/**
 * kl_playback_get_clip:
 * @self: a playback
 *
 * Returns: (nullable) (transfer none): its clip, which an action does not have
 */
KlClip *
kl_playback_get_clip (KlPlayback *self)
{
  g_return_val_if_fail (KL_IS_PLAYBACK (self), NULL);

  return self->voice->clip;
}

/**
 * kl_playback_is_playing:
 * @self: a playback
 *
 * Returns: whether it has started, and has not finished or been stopped since; it may be paused
 */
gboolean
kl_playback_is_playing (KlPlayback *self)
{
  g_return_val_if_fail (KL_IS_PLAYBACK (self), FALSE);

  return self->player != NULL;
}

/* Gives the time at which a change takes effect. */
static double
begin_change (KlPlayback *self)
{
  if (!self->player) {
    kl_voice_refresh (self->voice, NULL);
    return 0;
  }
  kl_player_prepare_change (self->player);
  return self->player->time;
}

/* @property may be 0. */
static void
end_change (KlPlayback *self, guint property)
{
  g_autoptr (KlPlayback) kept = property ? g_object_ref (self) : NULL;

  if (self->player) {
    kl_player_note_change (self->player, self->voice);
    kl_player_end_change (self->player);
  }
  if (kept)
    g_object_notify_by_pspec (G_OBJECT (kept), properties[property]);
}

/**
 * kl_playback_get_weight:
 * @self: a playback
 *
 * Returns: its weight now, with its fade and its driver; if it is not playing, the weight that it starts with
 */
double
kl_playback_get_weight (KlPlayback *self)
{
  g_return_val_if_fail (KL_IS_PLAYBACK (self), 0);

  if (!self->player)
    return self->weight;
  kl_instance_review (self->player->instance);
  return kl_voice_get_weight (self->voice, self->player->time);
}

/**
 * kl_playback_set_weight:
 * @self: a playback
 * @weight: its weight in its layer, which is not negative
 */
void
kl_playback_set_weight (KlPlayback *self, double weight)
{
  kl_playback_fade (self, weight, 0);
}

/**
 * kl_playback_fade:
 * @self: a playback
 * @weight: the weight to reach
 * @seconds: how long that takes, in the host's time
 *
 * A fade is linear, starts from the present weight and takes its full length. At a weight of 0 the
 * playback goes on.
 */
void
kl_playback_fade (KlPlayback *self, double weight, double seconds)
{
  g_return_if_fail (KL_IS_PLAYBACK (self) && weight >= 0 && isfinite (seconds));

  self->weight = weight;
  kl_voice_fade (self->voice, begin_change (self), weight, seconds);
  if (self->player)
    kl_player_set_paces (self->player, self->voice);
  end_change (self, 0);
}

/**
 * kl_playback_stop:
 * @self: a playback
 * @fade: the seconds that it fades out over, or %KL_CLIP_FADE
 *
 * With no fade, it leaves its last pose on the ports that nothing else drives.
 */
void
kl_playback_stop (KlPlayback *self, double fade)
{
  g_autoptr (KlPlayer) player = NULL;
  g_autoptr (KlPlayback) released = NULL;

  g_return_if_fail (KL_IS_PLAYBACK (self) && isfinite (fade));

  if (!self->player)
    return;
  player = g_object_ref (self->player);
  begin_change (self);
  released = kl_player_release (player, self->voice, fade < 0 ? self->voice->data->fade : fade);
  kl_player_end_change (player);
  kl_player_emit (player, released, KL_EVENT_STOPPED, NULL);
}

/**
 * kl_playback_get_time:
 * @self: a playback
 *
 * Returns: where it is in its clip, in seconds; if it is not playing, where it will start
 */
double
kl_playback_get_time (KlPlayback *self)
{
  double now;

  g_return_val_if_fail (KL_IS_PLAYBACK (self), 0);

  now = begin_change (self);
  return kl_course_find_clip_time (&self->voice->course, now);
}

/**
 * kl_playback_seek:
 * @self: a playback
 * @time: a time in its clip, which is kept within its range
 *
 * Goes there within the present lap, and signals nothing.
 */
void
kl_playback_seek (KlPlayback *self, double time)
{
  g_return_if_fail (KL_IS_PLAYBACK (self) && !isnan (time));

  kl_course_seek (&self->voice->course, begin_change (self), time);
  self->voice->has_sought = TRUE;
  if (self->voice->followers)
    kl_player_align_followers (self->player, self->voice);

  /* The time of a voice that moves is published anyway. */
  if (self->player && self->voice->course.pace > 0) {
    kl_player_note_jump (self->player, self->voice);
    kl_player_end_change (self->player);
  } else {
    end_change (self, 0);
  }
}

/**
 * kl_playback_set_speed:
 * @self: a playback
 * @speed: seconds of the clip for each of the host's; one that starts with a negative speed runs back
 *   from its end
 */
void
kl_playback_set_speed (KlPlayback *self, double speed)
{
  g_return_if_fail (KL_IS_PLAYBACK (self) && isfinite (speed));

  begin_change (self);
  self->voice->speed = speed;
  if (self->player)
    kl_player_set_paces (self->player, self->voice);
  else
    kl_course_set_speed (&self->voice->course, 0, speed);
  end_change (self, SPEED);
}

/**
 * kl_playback_set_paused:
 * @self: a playback
 * @paused: whether it holds its pose; its fades go on
 */
void
kl_playback_set_paused (KlPlayback *self, gboolean paused)
{
  g_autoptr (KlPlayback) kept = NULL;
  g_autoptr (KlPlayer) player = NULL;

  g_return_if_fail (KL_IS_PLAYBACK (self));

  if (!paused == !self->voice->is_paused)
    return;
  kept = g_object_ref (self);
  player = self->player ? g_object_ref (self->player) : NULL;
  begin_change (kept);
  self->voice->is_paused = paused != FALSE;
  if (player)
    kl_player_set_paces (player, self->voice);
  end_change (self, PAUSED);
  if (player)
    kl_player_emit (player, self, paused ? KL_EVENT_PAUSED : KL_EVENT_RESUMED, NULL);
}

/**
 * kl_playback_set_repeat:
 * @self: a playback
 * @repeat: how many laps it plays, or 0 for no end; a lap that it has begun is always finished
 */
void
kl_playback_set_repeat (KlPlayback *self, guint repeat)
{
  g_return_if_fail (KL_IS_PLAYBACK (self));

  kl_course_set_repeat (&self->voice->course, begin_change (self), repeat);
  end_change (self, REPEAT);
}

static void
refresh (KlPlayback *self)
{
  kl_voice_refresh (self->voice, self->player);
  if (self->player)
    kl_player_set_paces (self->player, self->voice);
}

/**
 * kl_playback_set_range:
 * @self: a playback
 * @start: the time in its clip at which a lap starts
 * @end: the time at which it ends; both are kept within the clip
 */
void
kl_playback_set_range (KlPlayback *self, double start, double end)
{
  g_autoptr (KlPlayback) kept = NULL;

  g_return_if_fail (KL_IS_PLAYBACK (self) && !isnan (start) && !isnan (end));

  kept = g_object_ref (self);
  begin_change (self);
  self->voice->range[0] = fmax (start, 0);
  self->voice->range[1] = fmax (end, 0);
  refresh (self);
  if (self->player) {
    kl_player_align (self->player, self->voice);
    kl_player_align_followers (self->player, self->voice);
  }
  end_change (kept, RANGE_START);
  g_object_notify_by_pspec (G_OBJECT (kept), properties[RANGE_END]);
}

/**
 * kl_playback_sync:
 * @self: a playback
 * @target: (nullable): another playback, or %NULL to go its own way
 * @mode: how to keep in phase with that
 * @error: return location for an error
 *
 * While the target plays or fades out in the same player, it sets this one's place and speed. After that
 * this goes on at its own.
 *
 * Returns: whether it follows that target now
 */
gboolean
kl_playback_sync (KlPlayback *self, KlPlayback *target, KlSync mode, GError **error)
{
  g_return_val_if_fail (
    KL_IS_PLAYBACK (self) && (!target || KL_IS_PLAYBACK (target)) && mode <= KL_SYNC_BLENDED, FALSE);

  for (const KlPlayback *above = target; above; above = above->leader)
    if (above == self)
      return kl_fail (error, KL_ERROR_CYCLE, "a playback cannot keep in phase with one that follows it");
  begin_change (self);
  g_set_weak_pointer (&self->leader, target);
  self->voice->sync = mode;
  if (target)
    target->is_followed = TRUE;
  if (self->player)
    kl_player_follow (self->player, self->voice);
  end_change (self, 0);
  return TRUE;
}

/**
 * kl_playback_set_layer:
 * @self: a playback
 * @layer: higher layers are mixed over lower ones
 */
void
kl_playback_set_layer (KlPlayback *self, int layer)
{
  g_return_if_fail (KL_IS_PLAYBACK (self));

  self->voice->layer = layer;
  end_change (self, LAYER);
}

/**
 * kl_playback_set_additive:
 * @self: a playback
 * @additive: whether it adds its weighted difference from its first pose to the rest of its layer
 */
void
kl_playback_set_additive (KlPlayback *self, gboolean additive)
{
  g_return_if_fail (KL_IS_PLAYBACK (self));

  self->voice->is_additive = additive != FALSE;
  end_change (self, ADDITIVE);
}

/**
 * kl_playback_set_mask:
 * @self: a playback
 * @mask: (nullable): the ports that it reaches, which is copied, or %NULL for all
 */
void
kl_playback_set_mask (KlPlayback *self, const KlMask *mask)
{
  KlMask *copy = mask ? kl_mask_copy (mask) : NULL;

  g_return_if_fail (KL_IS_PLAYBACK (self));

  begin_change (self);
  g_clear_pointer (&self->voice->mask, kl_mask_free);
  self->voice->mask = copy;
  refresh (self);
  end_change (self, MASK);
}

gboolean
kl_playback_set_driver (KlPlayback *self, guint which, KlNode *node, const char *name, const double *tent,
                        GError **error)
{
  KlPort *port = NULL;
  KlDriver *driver;

  g_return_val_if_fail (KL_IS_PLAYBACK (self) && (!node || (KL_IS_NODE (node) && name)), FALSE);

  if ((self->player && !kl_instance_check_unpinned (self->player->instance, error)) ||
      (node && !(port = kl_node_lookup (node, name, error))))
    return FALSE;
  if (port && self->player && !kl_instance_check_port (self->player->instance, port, error))
    return FALSE;
  if (port && kl_port_get_type (port)->n_numbers != 1)
    return kl_fail (error, KL_ERROR_TYPE, "%s.%s has the type %s, which is not one number", node->name, name,
                    kl_port_get_type (port)->name);
  begin_change (self);
  driver = &self->voice->drivers[which];
  g_clear_pointer (&driver->port, kl_port_unref);
  driver->port = port ? kl_port_ref (port) : NULL;
  driver->has_tent = tent != NULL;
  if (tent)
    memcpy (driver->tent, tent, sizeof driver->tent);
  if (which == KL_DRIVES_WEIGHT)
    self->voice->driven_weight = 1;
  if (self->player) {
    kl_voice_connect_driver (self->voice, self->player, which, NULL);
    kl_player_set_paces (self->player, self->voice);
  }
  end_change (self, 0);
  return TRUE;
}

/**
 * kl_playback_drive_weight:
 * @self: a playback
 * @node: (nullable): a node of its clip's graph, or %NULL for no driver
 * @port: (nullable): a port of one number, which the playback's weight is multiplied by
 * @error: return location for an error
 *
 * The port is read in the player's instance. It should not depend on what the playback mixes.
 *
 * Returns: whether it has that driver now
 */
gboolean
kl_playback_drive_weight (KlPlayback *self, KlNode *node, const char *port, GError **error)
{
  return kl_playback_set_driver (self, KL_DRIVES_WEIGHT, node, port, NULL, error);
}

/**
 * kl_playback_drive_time:
 * @self: a playback
 * @node: (nullable): a node of its clip's graph, or %NULL for no driver
 * @port: (nullable): a port of one number, which gives the time in the clip
 * @error: return location for an error
 *
 * The playback then seeks as the port changes, and never finishes. With a repeat of 1 the time stops
 * at the ends of its range, and otherwise wraps around.
 *
 * Returns: as for [method@Playback.drive_weight]
 */
gboolean
kl_playback_drive_time (KlPlayback *self, KlNode *node, const char *port, GError **error)
{
  return kl_playback_set_driver (self, KL_DRIVES_TIME, node, port, NULL, error);
}
