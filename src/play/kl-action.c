#include "play/kl-player-private.h"

#include "graph/kl-graph-private.h"
#include "play/kl-clips.h"
#include "value/kl-error-private.h"

struct _KlAction {
  KlPlayback playback;
  KlPort *port;
  double seconds;
  KlValue ends[2]; /* A missing one is the port's present value. A float for a colour is its alpha. */
  const KlClipData *prepared; /* for the start that is under way */
  guint64 stepped_at;         /* the player's count of moments, when it last signalled a step */
};

struct _KlActionClass {
  KlPlaybackClass parent_class;
};

/**
 * KlAction:
 *
 * A [class@Playback] that takes one port from a value to a value, and needs no clip. It is no edit, and
 * is not saved. It is started, paused, repeated, faded and mixed like any playback, and leaves its last
 * value behind. It stops the action that its port had on that layer, unless either is additive.
 */
G_DEFINE_FINAL_TYPE (KlAction, kl_action, KL_TYPE_PLAYBACK)

static guint stepped_signal;

static void
kl_action_finalize (GObject *object)
{
  KlAction *self = KL_ACTION (object);

  g_clear_pointer (&self->port, kl_port_unref);
  g_clear_pointer (&self->prepared, kl_clip_data_unref);
  kl_value_clear (&self->ends[0]);
  kl_value_clear (&self->ends[1]);
  G_OBJECT_CLASS (kl_action_parent_class)->finalize (object);
}

static void
kl_action_class_init (KlActionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_action_finalize;

  /**
   * KlAction::stepped:
   * @self: the action
   *
   * Its player has been advanced while it ran. An action whose first step nobody hears signals no
   * more of them, so connect to this before the player is next advanced.
   */
  stepped_signal =
    g_signal_new ("stepped", KL_TYPE_ACTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kl_action_init (KlAction *self)
{
}

void
kl_player_step_actions (KlPlayer *self)
{
  g_autoptr (GPtrArray) actions = g_steal_pointer (&self->stepping);
  const guint64 moment = ++self->n_moments;

  for (guint i = 0; i < actions->len; i++) {
    KlAction *action = actions->pdata[i];

    if (action->playback.player != self || action->stepped_at == moment ||
        !g_signal_has_handler_pending (action, stepped_signal, 0, TRUE))
      continue;
    action->stepped_at = moment;
    kl_player_offer_steps (self, action);
    if (!action->playback.voice->is_paused)
      g_signal_emit (action, stepped_signal, 0);
  }
}

void
kl_player_offer_steps (KlPlayer *self, KlAction *action)
{
  if (!self->stepping)
    self->stepping = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (self->stepping, g_object_ref (action));
}

/* @ends is NULL for data that only keeps time. */
static KlClipData *
make_data (const KlAction *self, const KlValue *ends)
{
  KlClipData *data = kl_clip_data_new (G_MAXUINT, NULL, ends != NULL);

  data->duration = self->seconds;
  if (ends) {
    data->tween = kl_tween_new (&ends[0], &ends[1]);
    g_array_append_vals (data->subjects, &(KlSubject){ g_strdup (self->port->node->name), -1 }, 1);
    data->channels[data->n_channels++] =
      (KlChannel){ self->port, .port = g_ref_string_new_intern (kl_port_get_name (self->port)) };
    g_hash_table_insert (data->by_target, self->port, GUINT_TO_POINTER (1));
  }
  return data;
}

gboolean
kl_action_prepare (KlAction *self, KlPlayer *player, GError **error)
{
  const KlValueType *type = self->port ? kl_port_get_type (self->port) : NULL;
  gconstpointer present = NULL;
  KlValue ends[2];

  if (!type)
    return TRUE;
  if (!kl_instance_check_port (player->instance, self->port, error))
    return FALSE;
  if (self->ends[0].type != type || self->ends[1].type != type) {
    KlPort *pose = kl_port_find_pose (self->port);

    if (!(present = kl_instance_pull (player->instance, pose ? pose : self->port, error)))
      return FALSE;
  }
  for (guint i = 0; i < 2; i++) {
    kl_value_init (&ends[i], type, self->ends[i].type == type ? self->ends[i].data : present);
    if (self->ends[i].type && self->ends[i].type != type)
      ((float *) ends[i].data)[3] = (float) *self->ends[i].data;
  }
  g_clear_pointer (&self->prepared, kl_clip_data_unref);
  self->prepared = make_data (self, ends);
  kl_value_clear (&ends[0]);
  kl_value_clear (&ends[1]);
  return TRUE;
}

KlPort *
kl_action_take_up (KlAction *self)
{
  if (self->prepared)
    kl_data_store (&kl_clip_data_type, &self->playback.voice->data, &self->prepared);
  return self->port ? kl_port_ref (self->port) : NULL;
}

/**
 * kl_action_new_timer:
 * @seconds: how long it lasts
 *
 * Returns: (transfer full): an action that moves nothing, and only signals
 */
KlAction *
kl_action_new_timer (double seconds)
{
  KlAction *self;

  g_return_val_if_fail (seconds >= 0 && isfinite (seconds), NULL);

  self = g_object_new (KL_TYPE_ACTION, NULL);
  self->seconds = seconds;
  self->playback.voice->data = make_data (self, NULL);
  return self;
}

static gboolean
set_end (KlAction *self, guint index, const KlValue *value, GError **error)
{
  const KlValueType *type = kl_port_get_type (self->port);

  if (!value)
    return TRUE;
  if (type == &kl_color_type && kl_data_count (value->type, value->data) == 1)
    return kl_value_init_converted (&self->ends[index], &kl_float_type, value, error);
  return kl_value_init_converted (&self->ends[index], type, value, error) &&
         kl_port_spec_check (kl_port_get_spec (self->port), &self->ends[index], error);
}

/**
 * kl_action_new:
 * @node: a node
 * @port: any of its ports
 * @from: (nullable): the first value, or %NULL for what the port has when the action starts
 * @to: (nullable): the last value, likewise
 * @seconds: how long it takes
 * @error: return location for an error
 *
 * The values are converted to the port's type. One number for a colour is its alpha. Rotations turn the
 * short way.
 *
 * Returns: (transfer full): an action of one lap at constant speed, for [method@Player.start]
 */
KlAction *
kl_action_new (KlNode *node, const char *port, const KlValue *from, const KlValue *to, double seconds,
               GError **error)
{
  g_autoptr (KlAction) self = NULL;
  KlPort *found;

  g_return_val_if_fail (KL_IS_NODE (node) && port, NULL);

  if (!(found = kl_node_lookup (node, port, error)) || !kl_port_check_target (found, error))
    return NULL;
  if (!(seconds >= 0 && isfinite (seconds))) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "an action needs a finite time that is not negative");
    return NULL;
  }
  self = kl_action_new_timer (seconds);
  self->port = kl_port_ref (found);
  return set_end (self, 0, from, error) && set_end (self, 1, to, error) ? g_steal_pointer (&self) : NULL;
}

static void
set_shape (KlAction *self, KlEasing easing, KlShape *shape)
{
  KlVoice *voice = self->playback.voice;
  KlShape *old = voice->shape;

  voice->easing = (guint8) easing;
  voice->shape = shape;
  voice->shaped[0] = NAN;
  if (self->playback.player) {
    self->playback.player->instance->has_curves_of_host |= shape != NULL;
    kl_player_note_change (self->playback.player, voice);
  }
  g_clear_pointer (&old, kl_shape_unref);
}

/**
 * kl_action_set_easing:
 * @self: an action
 * @easing: the curve that it goes by
 */
void
kl_action_set_easing (KlAction *self, KlEasing easing)
{
  g_return_if_fail (KL_IS_ACTION (self) && easing <= KL_EASING_BOUNCE_IN_OUT);

  set_shape (self, easing, NULL);
}

/**
 * kl_action_set_curve:
 * @self: an action
 * @curve: (scope notified) (closure user_data) (destroy destroy): the curve that it goes by
 * @user_data: data for that
 * @destroy: (nullable): frees the data
 */
void
kl_action_set_curve (KlAction *self, KlCurveFunc curve, gpointer user_data, GDestroyNotify destroy)
{
  KlShape shape = { curve, user_data, destroy };

  g_return_if_fail (KL_IS_ACTION (self) && curve);

  set_shape (self, KL_EASING_NONE, g_atomic_rc_box_dup (sizeof shape, &shape));
}

/**
 * kl_player_move:
 * @self: a player
 * @node: a node of its graph
 * @port: any of its ports
 * @from: (nullable): as for [ctor@Action.new]
 * @to: (nullable): likewise
 * @seconds: how long it takes
 * @easing: the curve that it goes by
 * @repeat: how many laps to play, or 0 for no end
 * @error: return location for an error
 *
 * Moves, turns, scales, colours or fades a port, in one call.
 *
 * Returns: (transfer full): the action, which has started
 */
KlAction *
kl_player_move (KlPlayer *self, KlNode *node, const char *port, const KlValue *from, const KlValue *to,
                double seconds, KlEasing easing, guint repeat, GError **error)
{
  g_autoptr (KlAction) action = kl_action_new (node, port, from, to, seconds, error);

  if (!action)
    return NULL;
  kl_action_set_easing (action, easing);
  action->playback.voice->course.repeat = repeat;
  return kl_player_start (self, &action->playback, 0, error) ? g_steal_pointer (&action) : NULL;
}

/**
 * kl_player_move_property:
 * @self: a player of a graph's live instance
 * @object: any object, which the graph holds weakly
 * @property: one of its writable properties
 * @from: (nullable): the first value, or %NULL for what the property has now
 * @to: the last value
 * @seconds: how long it takes
 * @easing: the curve that it goes by
 * @repeat: how many laps to play, or 0 for no end
 * @error: return location for an error
 *
 * The same for a property, through [method@Graph.expose_property].
 *
 * Returns: (transfer full): the action, which has started
 */
KlAction *
kl_player_move_property (KlPlayer *self, GObject *object, const char *property, const KlValue *from,
                         const KlValue *to, double seconds, KlEasing easing, guint repeat, GError **error)
{
  g_auto (KlValue) present = { 0 };
  const KlBinding *binding;
  KlGraph *graph;
  KlNode *node;

  g_return_val_if_fail (KL_IS_PLAYER (self) && self->instance->is_live && self->instance->view.model->owner,
                        NULL);

  graph = (KlGraph *) self->instance->view.model->owner;
  if (!(node = kl_graph_expose_property (graph, object, property, error)))
    return NULL;
  binding = kl_graph_find_target (graph, object, property);
  if (!from && binding && binding->pspec->flags & G_PARAM_READABLE)
    kl_read_property (object, binding->pspec, binding->mapping, node->type->member, &present);
  return kl_player_move (self, node, "value", present.type ? &present : from, to, seconds, easing, repeat,
                         error);
}
