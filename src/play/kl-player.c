/* Starting playbacks, and letting go of them. */
#include "play/kl-player-private.h"

#include "value/kl-error-private.h"

/**
 * KlPlayer:
 *
 * Runs playbacks of clips, and mixes them over the ports of one [class@Instance]. That is no edit: it is
 * not saved and not undone, and other instances do not see it.
 *
 * The host owns the clock. Whatever happens inside a step of time happens at its own moment, so poses and
 * the times of signals are the same at any frame rate. Mixing is lazy, like everything else.
 *
 * A player has each signal of [class@Playback], with the playback as a first argument. While its instance
 * is pinned, that instance's thread may advance it and change its playbacks, but not start any.
 */
G_DEFINE_FINAL_TYPE (KlPlayer, kl_player, G_TYPE_OBJECT)

static guint signals[KL_N_EVENTS];

static void
kl_player_finalize (GObject *object)
{
  KlPlayer *self = KL_PLAYER (object);
  g_autoptr (GPtrArray) playbacks G_GNUC_UNUSED = kl_player_remove_all (self);

  if (self->instance) {
    kl_player_sweep (self);
    kl_instance_set_playing (self->instance, NULL, NULL, 0);
    kl_instance_set_player (self->instance, NULL, NULL);
  }
  kl_root_clear (&self->root);
  g_ptr_array_unref (self->voices);
  g_clear_pointer (&self->stepping, g_ptr_array_unref);
  g_array_unref (self->agenda);
  g_array_unref (self->unsettled);
  g_free (self->playing);
  g_clear_error (&self->error);
  g_clear_object (&self->instance);
  G_OBJECT_CLASS (kl_player_parent_class)->finalize (object);
}

/**
 * KlPlayer::started:
 * @self: the player
 * @playback: the playback that has started
 */
/**
 * KlPlayer::looped:
 * @self: the player
 * @playback: the playback that starts another lap
 */
/**
 * KlPlayer::marker:
 * @self: the player
 * @playback: the playback that has played through a marker
 * @name: the marker's name
 */
/**
 * KlPlayer::finished:
 * @self: the player
 * @playback: the playback whose last lap has ended
 */
/**
 * KlPlayer::stopped:
 * @self: the player
 * @playback: the playback that has been stopped or replaced
 */
/**
 * KlPlayer::paused:
 * @self: the player
 * @playback: the playback that has been paused
 */
/**
 * KlPlayer::resumed:
 * @self: the player
 * @playback: the playback that goes on after a pause
 */
static void
kl_player_class_init (KlPlayerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_player_finalize;
  kl_playback_install_signals (KL_TYPE_PLAYER, signals);
}

static void
kl_player_init (KlPlayer *self)
{
  self->voices = g_ptr_array_new ();
  self->agenda = g_array_new (FALSE, FALSE, sizeof (KlAppointment));
  self->unsettled = g_array_new (FALSE, FALSE, sizeof (guint));
  self->due = INFINITY;
  self->root.motion.rotation[3] = 1;
}

gboolean
kl_player_is_heard (KlPlayer *self, KlPlayback *playback, KlEvent event)
{
  return g_signal_has_handler_pending (self, signals[event], 0, FALSE) ||
         kl_playback_is_heard (playback, event);
}

void
kl_player_emit (KlPlayer *self, KlPlayback *playback, KlEvent event, const KlMarker *marker)
{
  if (!playback->is_hidden && (!marker || marker->name)) {
    g_signal_emit (self, signals[event], 0, playback, marker ? marker->name : NULL);
    kl_playback_emit (playback, event, marker);
  }
  if (playback->hook)
    playback->hook (playback->hook_data, playback, event, marker);
}

static void
emit_for_each (KlPlayer *self, const GPtrArray *playbacks, KlEvent event)
{
  for (guint i = 0; i < playbacks->len; i++)
    kl_player_emit (self, playbacks->pdata[i], event, NULL);
}

/**
 * kl_player_new:
 * @instance: an instance that has no player yet, and is not pinned
 * @error: return location for an error
 *
 * Returns: (transfer full): a player at time 0; once it is released, the instance shows no trace of it
 */
KlPlayer *
kl_player_new (KlInstance *instance, GError **error)
{
  KlPlayer *self;

  g_return_val_if_fail (KL_IS_INSTANCE (instance), NULL);

  if (!kl_instance_check_unpinned (instance, error) ||
      (instance->player && !kl_fail (error, KL_ERROR_EXISTS, "the instance has a player already")))
    return NULL;
  self = g_object_new (KL_TYPE_PLAYER, NULL);
  self->instance = g_object_ref (instance);
  kl_instance_set_player (instance, self, kl_player_review);
  return self;
}

/**
 * kl_player_get_instance:
 * @self: a player
 *
 * Returns: (transfer none): the instance that it mixes into
 */
KlInstance *
kl_player_get_instance (KlPlayer *self)
{
  g_return_val_if_fail (KL_IS_PLAYER (self), NULL);

  return self->instance;
}

KlPlayback *
kl_player_release (KlPlayer *self, KlVoice *voice, double fade)
{
  KlPlayback *playback = voice->playback ? kl_voice_detach (voice) : NULL;

  kl_player_note_change (self, voice);
  if (voice->family == KL_NO_FAMILY) {
    kl_player_remove (self, voice);
  } else if (fade > 0) {
    kl_voice_fade (voice, self->time, 0, fade);
    if (kl_course_has_ended (&voice->course, self->time))
      kl_player_pass_on_lead (self, voice);
    kl_player_set_paces (self, voice);
  } else {
    kl_player_leave_pose (self, voice);
  }
  return playback;
}

static gboolean
check_playback (KlPlayer *self, KlPlayback *playback, GError **error)
{
  const KlVoice *voice = playback->voice;

  if (!kl_instance_check_unpinned (self->instance, error))
    return FALSE;
  if (voice->clip && voice->clip->node.model != self->instance->plan->model)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "the clip '%s' is not in the player's graph",
                    voice->clip->node.name);
  if (playback->player && playback->player != self)
    return kl_fail (error, KL_ERROR_EXISTS, "the playback is playing in another player");
  for (guint i = 0; i < G_N_ELEMENTS (voice->drivers); i++)
    if (voice->drivers[i].port && !kl_instance_check_port (self->instance, voice->drivers[i].port, error))
      return FALSE;
  return voice->clip || kl_action_prepare (KL_ACTION (playback), self, error);
}

/* One that only adds to its port replaces no other action. */
static KlVoice *
find_replaced (const KlPlayer *self, const KlVoice *voice)
{
  if (!voice->clip && (!voice->target || voice->is_additive))
    return NULL;
  KL_FOR_EACH_OF_FAMILY (other, self, voice->family)
    if (other != voice && other->playback && other->clip == voice->clip && other->target == voice->target &&
        other->layer == voice->layer && (voice->clip || !other->is_additive))
      return other;
  return NULL;
}

static void
attach (KlPlayer *self, KlPlayback *playback, double fade)
{
  KlVoice *voice = playback->voice;

  if (!voice->clip) {
    voice->target = kl_action_take_up (KL_ACTION (playback));
    if (!playback->is_hidden)
      kl_player_offer_steps (self, KL_ACTION (playback));
  }
  kl_voice_refresh (voice, NULL);
  voice->course.since = self->time;
  voice->course.held_until = self->time + fade;
  voice->serial = ++self->n_serials;
  voice->started = playback->started = ++self->n_moments;
  voice->playback = g_object_ref (playback);
  playback->player = self;
  voice->weight = (KlRamp){ .end = -INFINITY };
  kl_voice_fade (voice, self->time, playback->weight, fade);
  for (guint i = 0; i < G_N_ELEMENTS (voice->drivers); i++)
    kl_voice_connect_driver (voice, self, i, NULL);
  kl_player_add (self, voice);
}

/* Whatever is left of the clip on that layer fades out as @voice fades in, so their weights add up. */
static void
make_way (KlPlayer *self, const KlVoice *voice, double fade)
{
  KL_FOR_EACH_OF_FAMILY (other, self, voice->family)
    if (!other->playback && other->left_rank == 0 && other->clip == voice->clip &&
        other->layer == voice->layer)
      kl_player_release (self, other, fade);
}

/* It goes on from the other's place, unless that is outside its own lap, and ends the other's fade. */
static void
take_over (KlPlayer *self, KlVoice *voice, const KlVoice *old)
{
  const double phase = kl_course_find_progress (&old->course, self->time).phase,
               time = kl_course_time_of (&old->course, phase), slack = kl_time_slack (time);

  if (!voice->has_sought && phase > 0 && time > voice->course.first + slack &&
      time < voice->course.first + voice->course.length - slack)
    kl_course_seek (&voice->course, self->time, time);
  if (old->weight.end > self->time) {
    voice->weight = old->weight;
    kl_voice_fade (voice, self->time, voice->playback->weight, old->weight.end - self->time);
  }
}

/* Replacing a clip, with a fade or without, does not make the pose jump. */
static void
add_voice (KlPlayer *self, KlPlayback *playback, double fade, GPtrArray *stopped)
{
  KlVoice *old = playback->player ? playback->voice : NULL, *voice;

  if (playback->player)
    g_ptr_array_add (stopped, kl_voice_detach (old));
  attach (self, playback, fade);
  voice = playback->voice;
  if (!old && (old = find_replaced (self, voice)))
    g_ptr_array_add (stopped, kl_voice_detach (old));
  if (old && voice->clip && fade == 0)
    take_over (self, voice, old);
  if (old && fade > 0)
    kl_player_release (self, old, fade);
  else if (old)
    kl_player_remove (self, old);
  if (voice->clip && fade > 0)
    make_way (self, voice, fade);
  kl_player_follow (self, voice);
  for (guint i = 0; playback->is_followed && i < self->voices->len; i++)
    if (kl_player_get_voice (self, i)->playback &&
        kl_player_get_voice (self, i)->playback->leader == playback)
      kl_player_follow (self, kl_player_get_voice (self, i));
}

/* Stops what was on the layer of @voice before the moment @since. */
static void
clear_layer (KlPlayer *self, const KlVoice *voice, guint64 since, double fade, GPtrArray *stopped)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < self->voices->len; i++) {
    KlVoice *other = kl_player_get_voice (self, i);

    if (other->clip && other->started <= since && other->left_rank == 0 && other->layer == voice->layer &&
        other->is_additive == voice->is_additive)
      g_ptr_array_add (others, other);
  }
  for (guint i = 0; i < others->len; i++) {
    KlPlayback *playback = kl_player_release (self, others->pdata[i], fade);

    if (playback)
      g_ptr_array_add (stopped, playback);
  }
}

static gboolean
start (KlPlayer *player, KlPlayback *const *playbacks, gsize n, double fade, gboolean clears_layer,
       GError **error)
{
  g_autoptr (GPtrArray) started = g_ptr_array_new_with_free_func (g_object_unref),
                        stopped = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (KlPlayer) self = NULL;
  guint64 before;

  g_return_val_if_fail (KL_IS_PLAYER (player) && isfinite (fade), FALSE);

  for (gsize i = 0; i < n; i++) {
    g_return_val_if_fail (KL_IS_PLAYBACK (playbacks[i]), FALSE);
    if (!check_playback (player, playbacks[i], error))
      return FALSE;
    g_ptr_array_add (started, g_object_ref (playbacks[i]));
  }
  self = g_object_ref (player);
  kl_player_prepare_change (self);
  before = self->n_moments;
  if (fade < 0)
    fade = playbacks[0]->voice->clip ? kl_clip_get_data (playbacks[0]->voice->clip)->fade : 0;
  kl_player_sweep (self);
  for (gsize i = 0; i < n; i++)
    add_voice (self, playbacks[i], fade, stopped);
  if (clears_layer)
    clear_layer (self, playbacks[0]->voice, before, fade, stopped);
  kl_player_end_change (self);
  emit_for_each (self, stopped, KL_EVENT_STOPPED);
  emit_for_each (self, started, KL_EVENT_STARTED);
  return TRUE;
}

/**
 * kl_player_start:
 * @self: a player
 * @playback: a playback of a clip of its graph, which the player holds while it plays
 * @fade: the seconds that it fades in over, or %KL_CLIP_FADE
 * @error: return location for an error
 *
 * Plays it beside whatever else is playing. If its clip is playing on its layer already, it takes that
 * playback's place with no jump: it fades over from it or, with no fade, goes on from where that is.
 *
 * Returns: whether it has started
 */
gboolean
kl_player_start (KlPlayer *self, KlPlayback *playback, double fade, GError **error)
{
  return start (self, &playback, 1, fade, FALSE, error);
}

/**
 * kl_player_crossfade:
 * @self: a player
 * @playback: as for [method@Player.start]
 * @fade: the seconds that the change takes, or %KL_CLIP_FADE
 * @error: return location for an error
 *
 * Starts it, and stops the other clips of its layer over the same time. An additive playback stops only additive
 * ones, and any other leaves those alone.
 *
 * Returns: whether it has started
 */
gboolean
kl_player_crossfade (KlPlayer *self, KlPlayback *playback, double fade, GError **error)
{
  return start (self, &playback, 1, fade, TRUE, error);
}

/**
 * kl_player_play:
 * @self: a player
 * @clip: a clip of its graph
 * @repeat: how many laps to play, or 0 for no end
 * @error: return location for an error
 *
 * The short way: crossfades to the clip on layer 0, over the clip's own `fade`.
 *
 * Returns: (transfer full): the new playback
 */
KlPlayback *
kl_player_play (KlPlayer *self, KlClip *clip, guint repeat, GError **error)
{
  g_autoptr (KlPlayback) playback = kl_playback_new (clip);

  g_return_val_if_fail (playback, NULL);

  playback->voice->course.repeat = repeat;
  return kl_player_crossfade (self, playback, KL_CLIP_FADE, error) ? g_steal_pointer (&playback) : NULL;
}

/**
 * kl_player_start_blend_space:
 * @self: a player
 * @playbacks: (array length=n_playbacks): playbacks of different clips, on one layer
 * @n_playbacks: how many
 * @positions: (array length=n_positions): for each, in rising order, the number at which it plays alone
 * @n_positions: as many
 * @node: a node of the graph
 * @port: a port of one number, such as a character's speed
 * @fade: as for [method@Player.crossfade]
 * @error: return location for an error
 *
 * Crossfades to the playbacks, which loop in phase with each other. The two whose positions are on
 * either side of the port's number share the weight, and a lap lasts the mean of theirs.
 *
 * Returns: whether they have started
 */
gboolean
kl_player_start_blend_space (KlPlayer *self, KlPlayback **playbacks, gsize n_playbacks,
                             const double *positions, gsize n_positions, KlNode *node, const char *port,
                             double fade, GError **error)
{
  const gsize n = n_playbacks;

  g_return_val_if_fail (KL_IS_PLAYER (self) && KL_IS_NODE (node) && (n == 0 || (playbacks && positions)),
                        FALSE);

  if (n == 0 || n != n_positions)
    return kl_fail (error, KL_ERROR_INVALID, "a blend space needs playbacks, and one position for each");
  for (gsize i = 0; i < n; i++) {
    if (!isfinite (positions[i]) || (i > 0 && positions[i] <= positions[i - 1]))
      return kl_fail (error, KL_ERROR_INVALID, "the positions in a blend space must be finite, and rise");
    for (gsize k = 0; k < i; k++)
      if (playbacks[k]->voice->clip == playbacks[i]->voice->clip)
        return kl_fail (error, KL_ERROR_INVALID, "a blend space can have each clip only once");
    if (!check_playback (self, playbacks[i], error))
      return FALSE;
  }
  for (gsize i = 0; i < n; i++) {
    const double tent[3] = { i > 0 ? positions[i - 1] : -INFINITY, positions[i],
                             i + 1 < n ? positions[i + 1] : INFINITY };

    if (!kl_playback_set_driver (playbacks[i], KL_DRIVES_WEIGHT, node, port, tent, error))
      return FALSE;
    kl_playback_sync (playbacks[i], i > 0 ? playbacks[0] : NULL, KL_SYNC_BLENDED, NULL);
    kl_playback_set_repeat (playbacks[i], 0);
  }
  return start (self, playbacks, n, fade, TRUE, error);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return (*(KlPlayback *const *) a)->voice->started < (*(KlPlayback *const *) b)->voice->started ? -1 : 1;
}

/**
 * kl_player_list_playbacks:
 * @self: a player
 *
 * Returns: (transfer container) (element-type KlPlayback): those that are playing, the oldest first
 */
GPtrArray *
kl_player_list_playbacks (KlPlayer *self)
{
  GPtrArray *playbacks;

  g_return_val_if_fail (KL_IS_PLAYER (self), NULL);

  playbacks = g_ptr_array_new ();
  for (guint i = 0; i < self->voices->len; i++)
    if (kl_player_get_voice (self, i)->playback && !kl_player_get_voice (self, i)->playback->is_hidden)
      g_ptr_array_add (playbacks, kl_player_get_voice (self, i)->playback);
  g_ptr_array_sort (playbacks, compare_ages);
  return playbacks;
}

/**
 * kl_player_is_moving:
 * @self: a player
 *
 * Returns: whether advancing it can change anything: something plays, fades or waits for its time
 */
gboolean
kl_player_is_moving (KlPlayer *self)
{
  g_return_val_if_fail (KL_IS_PLAYER (self), FALSE);

  for (guint i = 0; i < self->voices->len; i++) {
    const KlVoice *voice = kl_player_get_voice (self, i);

    if ((voice->playback && !voice->is_paused) || voice->weight.end > self->time)
      return TRUE;
  }
  return FALSE;
}

/**
 * kl_player_reset:
 * @self: a player
 *
 * Stops every playback and forgets the poses that were left, so that all ports have their own values.
 */
void
kl_player_reset (KlPlayer *self)
{
  g_autoptr (GPtrArray) stopped = NULL;
  g_autoptr (KlPlayer) kept = NULL;

  g_return_if_fail (KL_IS_PLAYER (self));

  kept = g_object_ref (self);
  stopped = kl_player_remove_all (kept);
  kl_player_end_change (kept);
  emit_for_each (kept, stopped, KL_EVENT_STOPPED);
}
