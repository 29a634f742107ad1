/* Takes a character's travel out of its root joint, and adds it up for the host. */
#include "play/kl-player-private.h"

#include "value/kl-error-private.h"
#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

/* A mix of moves that has no closed form is added up in steps. */
#define LONGEST_STEP (1.0 / 240)
#define MOST_STEPS 65536

enum { POSITION, ROTATION };

static const KlRigid no_move = { .rotation[3] = 1 };

/* @b, and then @a. */
static KlRigid
compose (KlRigid a, KlRigid b)
{
  kl_quat_rotate (a.rotation, b.position);
  kl_add_scaled (a.position, 1, 3, b.position);
  kl_quat_multiply (a.rotation, b.rotation, b.rotation);
  kl_quat_normalize (b.rotation);
  return b;
}

static KlRigid
invert (KlRigid a)
{
  kl_scale (a.rotation, -1, 3, a.rotation);
  kl_scale (a.position, -1, 3, a.position);
  kl_quat_rotate (a.rotation, a.position);
  return a;
}

static KlRigid
repeat (KlRigid a, double times)
{
  KlRigid result = no_move;

  for (guint64 left = (guint64) fmin (times, 0x1p62); left > 0; left /= 2) {
    result = left % 2 ? compose (result, a) : result;
    a = compose (a, a);
  }
  return result;
}

static KlRigid
sample (const KlRoot *self, const KlVoice *voice, double clip_time)
{
  KlRigid pose = no_move;

  for (guint i = 0; i < G_N_ELEMENTS (self->ports); i++) {
    const KlChannel *channel = kl_clip_data_find (voice->data, self->ports[i]);
    float value[4];

    if (!channel)
      continue;
    kl_channel_sample (channel, KL_DISPLAY_FULL, clip_time, value);
    kl_widen (value, i == POSITION ? 3 : 4, i == POSITION ? pose.position : pose.rotation);
  }
  return pose;
}

/* Leaves only the part of a position that is extracted. */
static KlRigid
take_move (const KlRoot *self, const KlRigid *pose)
{
  const double height = kl_dot (pose->position, self->up, 3),
               ground = (self->parts & KL_ROOT_MOTION_GROUND) != 0;
  KlRigid move = no_move;

  kl_scale (pose->position, ground, 3, move.position);
  kl_add_scaled (self->up, height * (((self->parts & KL_ROOT_MOTION_HEIGHT) != 0) - ground), 3,
                 move.position);
  return move;
}

/* How far the character has been carried since the start of the lap. */
static KlRigid
find_travel (const KlRoot *self, const KlVoice *voice, double clip_time)
{
  const KlRigid start = sample (self, voice, voice->course.first), now = sample (self, voice, clip_time);
  KlRigid travel = take_move (self, &now), turned = compose (now, invert (start));

  if (self->parts & KL_ROOT_MOTION_TURN) {
    kl_scale (self->up, kl_dot (turned.rotation, self->up, 3), 3, travel.rotation);
    travel.rotation[3] = turned.rotation[3];
    kl_quat_normalize (travel.rotation);
  }
  return compose (travel, invert (take_move (self, &start)));
}

void
kl_root_pin (const KlRoot *self, KlVoice *voice, double clip_time)
{
  const KlRigid pose =
    compose (invert (find_travel (self, voice, clip_time)), sample (self, voice, clip_time));

  voice->pins.targets[POSITION] = self->ports[POSITION];
  voice->pins.targets[ROTATION] = self->ports[ROTATION];
  kl_narrow (pose.position, 3, voice->pins.values[POSITION]);
  kl_narrow (pose.rotation, 4, voice->pins.values[ROTATION]);
}

static KlRigid
find_move_in_lap (const KlRoot *self, const KlVoice *voice, double from_phase, double to_phase)
{
  return compose (invert (find_travel (self, voice, kl_course_time_of (&voice->course, from_phase))),
                  find_travel (self, voice, kl_course_time_of (&voice->course, to_phase)));
}

static KlRigid
find_move (const KlRoot *self, const KlVoice *voice, double start, double end)
{
  const KlProgress from = kl_course_find_progress (&voice->course, start),
                   to = kl_course_find_progress (&voice->course, end);
  const double length = voice->course.length;

  if (to.lap <= from.lap)
    return find_move_in_lap (self, voice, from.phase, to.phase);
  return compose (compose (find_move_in_lap (self, voice, from.phase, length),
                           repeat (find_move_in_lap (self, voice, 0, length), to.lap - from.lap - 1)),
                  find_move_in_lap (self, voice, 0, to.phase));
}

static double
weigh (const KlRoot *self, const KlVoice *voice, double time)
{
  if (!voice->clip || voice->is_additive || voice->left_rank > 0 || voice->is_orphan)
    return 0;
  return kl_voice_get_weight (voice, time) * fmax (kl_voice_find_share (voice, self->ports[POSITION]),
                                                   kl_voice_find_share (voice, self->ports[ROTATION]));
}

/* How much of the root's pose comes from @voice, once the layers above it have had their say. */
static double
find_part (const KlRoot *self, const GPtrArray *voices, const KlVoice *voice, double time)
{
  double part = weigh (self, voice, time);

  for (guint i = 0; i < voices->len; i++) {
    const int layer = ((const KlVoice *) voices->pdata[i])->layer;
    gboolean is_first_of_layer = layer >= voice->layer;
    double total = 0;

    for (guint k = 0; is_first_of_layer && k < voices->len; k++)
      if (((const KlVoice *) voices->pdata[k])->layer == layer) {
        is_first_of_layer = k >= i;
        total += weigh (self, voices->pdata[k], time);
      }
    if (is_first_of_layer)
      part *= layer == voice->layer ? 1 / fmax (total, 1) : 1 - fmin (total, 1);
  }
  return part;
}

static KlRigid
mix_moves (const KlRoot *self, const GPtrArray *voices, double start, double end)
{
  KlRigid sum = no_move;

  for (guint i = 0; i < voices->len; i++) {
    const double part = find_part (self, voices, voices->pdata[i], (start + end) / 2);
    const KlRigid move = find_move (self, voices->pdata[i], start, end);

    kl_add_scaled (move.position, part, 3, sum.position);
    kl_add_scaled (move.rotation, copysign (part, move.rotation[3]), 4, sum.rotation);
    sum.rotation[3] -= part;
  }
  kl_quat_normalize (sum.rotation);
  return sum;
}

/* Moves add up exactly only while their parts stay the same, and turns only while one voice has it all. */
static gboolean
is_exact (const KlRoot *self, const GPtrArray *voices, double start, double end)
{
  for (guint i = 0; i < voices->len; i++) {
    const double part = find_part (self, voices, voices->pdata[i], start);

    if (part != find_part (self, voices, voices->pdata[i], end) ||
        (self->parts & KL_ROOT_MOTION_TURN && part > 0 && part < 1))
      return FALSE;
  }
  return TRUE;
}

void
kl_player_move_root (KlPlayer *self, double until)
{
  const double span = until - self->time;
  g_autoptr (GPtrArray) voices = g_ptr_array_new ();
  guint n_steps;

  for (guint i = 0; i < self->voices->len; i++)
    if (weigh (&self->root, kl_player_get_voice (self, i), self->time + span / 2) > 0)
      g_ptr_array_add (voices, kl_player_get_voice (self, i));
  n_steps = is_exact (&self->root, voices, self->time, until)
              ? 1
              : (guint) fmin (ceil (span / LONGEST_STEP), MOST_STEPS);
  for (guint i = 0; i < n_steps; i++)
    self->root.motion =
      compose (self->root.motion, mix_moves (&self->root, voices, self->time + span * i / n_steps,
                                             self->time + span * (i + 1) / n_steps));
}

void
kl_root_clear (KlRoot *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->ports); i++)
    g_clear_pointer (&self->ports[i], kl_port_unref);
}

/**
 * kl_player_extract_root_motion:
 * @self: a player
 * @root: (nullable): the joint that clips move the character by, or %NULL to extract nothing
 * @parts: which of its motion to take out of the pose
 * @up: (nullable) (array fixed-size=3): up, in the space of the root's parent; y if left out
 * @error: return location for an error
 *
 * The character then walks on the spot, and [method@Player.take_root_motion] tells how far it has gone.
 *
 * Returns: whether that is extracted now
 */
gboolean
kl_player_extract_root_motion (KlPlayer *self, KlNode *root, KlRootMotion parts, const double *up,
                               GError **error)
{
  KlRoot given = { .parts = parts, .up = { 0, 1, 0 }, .motion = no_move };

  g_return_val_if_fail (KL_IS_PLAYER (self), FALSE);

  if (up)
    kl_scale (up, 1 / kl_length (up, 3), 3, given.up);
  if (!isfinite (kl_length (given.up, 3)) || kl_length (given.up, 3) == 0)
    return kl_fail (error, KL_ERROR_INVALID, "up has no direction");
  if (root && !((given.ports[POSITION] = kl_instance_lookup (self->instance, root, "position", error)) &&
                (given.ports[ROTATION] = kl_instance_lookup (self->instance, root, "rotation", error))))
    return FALSE;
  if (root && (kl_port_get_type (given.ports[POSITION]) != &kl_vec3_type ||
               kl_port_get_type (given.ports[ROTATION]) != &kl_quat_type))
    return kl_fail (error, KL_ERROR_TYPE, "'%s' is not placed by a vec3 and a quat", root->name);
  for (guint i = 0; root && i < G_N_ELEMENTS (given.ports); i++)
    kl_port_ref (given.ports[i]);
  kl_root_clear (&self->root);
  self->root = given;
  for (guint i = 0; i < self->voices->len; i++) {
    kl_player_get_voice (self, i)->serial = ++self->n_serials;
    kl_player_note_change (self, kl_player_get_voice (self, i));
  }
  kl_player_end_change (self);
  return TRUE;
}

/**
 * kl_player_take_root_motion:
 * @self: a player
 *
 * Gives the motion since the last call, by the playbacks' weights and across any number of laps. Seeking
 * adds none. To move the character, multiply the matrix of the root's parent by it, on the right.
 *
 * Returns: (transfer full): a `transform`
 */
KlValue *
kl_player_take_root_motion (KlPlayer *self)
{
  KlTransform motion = { .scale = { 1, 1, 1 } };

  g_return_val_if_fail (KL_IS_PLAYER (self), NULL);

  kl_narrow (self->root.motion.position, 3, motion.position);
  kl_narrow (self->root.motion.rotation, 4, motion.rotation);
  self->root.motion = no_move;
  return kl_value_new_from_data (&kl_transform_type, &motion);
}
