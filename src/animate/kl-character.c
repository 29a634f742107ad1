/* Doing one thing to all the tracks of a character. */
#include "animate/kl-character.h"

#include "animate/kl-animate-private.h"
#include "animate/kl-key-tools.h"
#include "kernels/kl-kernels-private.h"
#include "value/kl-error-private.h"

static KlPort *
find_link (KlNode *character, const KlPort *member)
{
  KlPort *reader = member->first_reader;

  while (reader && reader->node != character)
    reader = reader->next_reader;
  return reader;
}

/* A node that has keys of any kind counts, so that switches of parent are retimed too. */
static KlTrack *
find_keys_of (const KlPort *member)
{
  KlTrack *track = kl_port_find_track (member, &(guint){ 0 });

  while (member->source)
    member = member->source;
  return track                                                      ? track
         : KL_IS_TRACK (member->node) && kl_port_is_output (member) ? (KlTrack *) member->node
                                                                    : NULL;
}

static gboolean
add_member (KlNode *self, KlPort *member, GError **error)
{
  const gboolean stands_for_node = kl_port_is_output (member);
  g_autofree char *name =
    g_strjoin ("-", member->node->name, stands_for_node ? NULL : kl_port_get_name (member), NULL);

  if (find_link (self, member))
    return TRUE;
  if (!stands_for_node || !(KL_IS_CHARACTER (member->node) || KL_IS_TRACK (member->node)))
    if (!kl_port_find_track (member, &(guint){ 0 }) && !kl_port_check_input (member, error))
      return FALSE;
  return kl_port_connect (kl_node_add_port_like (self, name), member, error);
}

/* Whether a port is among those that stand for its node as a whole. */
static gboolean
stands_for_whole (const KlPort *port)
{
  const KlNode *node = port->node;

  if (kl_port_is_hidden (port))
    return FALSE;
  if (KL_IS_CHARACTER (node) || KL_IS_TRACK (node))
    return kl_port_is_output (port);
  if (kl_port_is_output (port))
    return FALSE;
  return find_keys_of (port) ||
         (!port->source && kl_node_is_transform (node) && port->index < KL_TRANSFORM_PARENT);
}

static gboolean
add_whole (KlNode *self, KlNode *node, GError **error)
{
  gboolean has_any = FALSE;

  for (guint i = 0, n = kl_node_count_ports (node); i < n; i++) {
    if (!stands_for_whole (kl_node_get_port (node, i)))
      continue;
    if (!add_member (self, kl_node_get_port (node, i), error))
      return FALSE;
    has_any = TRUE;
  }
  return has_any ||
         kl_fail (error, KL_ERROR_INVALID, "'%s' has no animated input; name the port to add", node->name);
}

/**
 * kl_character_add:
 * @self: a character
 * @node: a node of the same graph
 * @port: (nullable): one of its inputs, animated or not, or %NULL for the node as a whole
 * @error: return location for an error
 *
 * As a whole, a character becomes a subset and a track a member. Any other node gives its animated
 * inputs, and a `transform` its position, rotation and scale. A character cannot contain itself.
 *
 * Returns: whether that is in the character now
 */
gboolean
kl_character_add (KlCharacter *self, KlNode *node, const char *port, GError **error)
{
  KlNode *character = (KlNode *) self;
  KlPort *found = NULL;
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_CHARACTER (self) && KL_IS_NODE (node), FALSE);

  if (!kl_node_check_editable (character, error) || (port && !(found = kl_node_lookup (node, port, error))))
    return FALSE;
  attempt = kl_model_attempt (character->model);
  return kl_attempt_end (attempt,
                         found ? add_member (character, found, error) : add_whole (character, node, error));
}

/**
 * kl_character_remove:
 * @self: a character
 * @node: a node
 * @port: (nullable): one of its ports, or %NULL for all
 * @error: return location for an error
 *
 * Keys and tracks stay as they are.
 *
 * Returns: whether that is no longer a member of the character itself
 */
gboolean
kl_character_remove (KlCharacter *self, KlNode *node, const char *port, GError **error)
{
  KlNode *character = (KlNode *) self;
  const KlPort *found = NULL;

  g_return_val_if_fail (KL_IS_CHARACTER (self) && KL_IS_NODE (node), FALSE);

  if (!kl_node_check_editable (character, error) || (port && !(found = kl_node_lookup (node, port, error))))
    return FALSE;
  kl_model_begin (character->model);
  for (guint i = kl_node_count_ports (character); i-- > character->type->n_ports;) {
    KlPort *link = kl_node_get_port (character, i);

    if (link->source && (found ? link->source == found : link->source->node == node))
      kl_port_remove (link);
  }
  kl_model_end (character->model);
  return TRUE;
}

/* The ports of a character and of its subsets, each once. */
static GPtrArray *
list_members (KlCharacter *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) sets = g_ptr_array_new ();
  GPtrArray *members = g_ptr_array_new ();

  g_ptr_array_add (sets, self);
  for (guint next = 0; next < sets->len; next++) {
    const KlNode *set = sets->pdata[next];

    for (guint i = set->type->n_ports; i < kl_node_count_ports (set); i++) {
      KlPort *member = kl_node_get_port (set, i)->source;

      while (member && KL_IS_CHARACTER (member->node) && !kl_port_is_output (member))
        member = member->source;
      if (member && g_hash_table_add (seen, member))
        g_ptr_array_add (KL_IS_CHARACTER (member->node) ? sets : members,
                         KL_IS_CHARACTER (member->node) ? (gpointer) member->node : member);
    }
  }
  return members;
}

/**
 * kl_character_list_tracks:
 * @self: a character
 *
 * Returns: (transfer container) (element-type KlTrack): the tracks of its members and of its subsets'
 */
GPtrArray *
kl_character_list_tracks (KlCharacter *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) members = NULL;
  GPtrArray *tracks;

  g_return_val_if_fail (KL_IS_CHARACTER (self), NULL);

  members = list_members (self);
  tracks = g_ptr_array_new ();
  for (guint i = 0; i < members->len; i++) {
    KlTrack *track = find_keys_of (members->pdata[i]);

    if (track && g_hash_table_add (seen, track))
      g_ptr_array_add (tracks, track);
  }
  return tracks;
}

/* The pose is kept until all of it is keyed. Reviewing it after each key would take quadratic time. */
static gboolean
key_all (KlCharacter *self, GError **error)
{
  KlInstance *live = kl_node_get_graph ((KlNode *) self)->instance;
  g_autoptr (GPtrArray) members = list_members (self), tracks = NULL;
  gboolean is_done = TRUE;

  kl_instance_review_states (live);
  live->keeps_states = TRUE;
  for (guint i = 0; is_done && i < members->len; i++)
    is_done = find_keys_of (members->pdata[i]) || kl_port_animate (members->pdata[i], error);
  tracks = kl_character_list_tracks (self);
  for (guint i = 0; is_done && i < tracks->len; i++)
    is_done = !kl_node_is_curve (tracks->pdata[i]) || kl_track_copy_state (tracks->pdata[i], error);
  for (guint i = 0; is_done && i < tracks->len; i++)
    kl_instance_drop_state (live, tracks->pdata[i]);
  live->keeps_states = FALSE;
  return is_done;
}

/**
 * kl_character_key:
 * @self: a character
 * @error: return location for an error
 *
 * Does [method@Node.key] on every member, as one edit.
 *
 * Returns: whether all have a key now
 */
gboolean
kl_character_key (KlCharacter *self, GError **error)
{
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_CHARACTER (self), FALSE);

  if (!kl_node_check_editable ((KlNode *) self, error))
    return FALSE;
  attempt = kl_model_attempt (((KlNode *) self)->model);
  return kl_attempt_end (attempt, key_all (self, error));
}

/* A driven track's keys are not times, so no range of time has any of them. */
static GPtrArray *
list_timed_tracks (KlCharacter *self)
{
  GPtrArray *tracks = kl_character_list_tracks (self);

  for (guint i = tracks->len; i-- > 0;) {
    const KlNode *track = tracks->pdata[i];
    const KlPort *driver = kl_node_is_curve (track) ? &track->ports[KL_TRACK_DRIVER] : NULL;

    while (driver && driver->source)
      driver = driver->source;
    if (driver && (kl_port_is_output (driver)
                     ? !g_str_equal (driver->node->type->name, "time") ||
                         !g_str_equal (kl_port_get_name (driver), "seconds")
                     : driver->is_set || !(kl_port_get_spec (driver)->info.flags & KL_PORT_FOLLOWS_TIME)))
      g_ptr_array_remove_index (tracks, i);
  }
  return tracks;
}

/**
 * kl_character_select:
 * @self: a character
 * @start: a time, or minus infinity
 * @end: a later one, or infinity
 * @error: return location for an error
 *
 * The way to retime, delete, copy or ease a character's keys. Tracks that are driven by something
 * other than time are left out.
 *
 * Returns: (transfer full): the keys of its tracks from @start to @end
 */
KlSelection *
kl_character_select (KlCharacter *self, double start, double end, GError **error)
{
  g_autoptr (KlSelection) selection = NULL;
  g_autoptr (GPtrArray) tracks = NULL;
  KlGraph *graph;

  g_return_val_if_fail (KL_IS_CHARACTER (self), NULL);

  if (!(graph = kl_node_check_editable ((KlNode *) self, error)))
    return NULL;
  selection = kl_selection_new (graph);
  tracks = list_timed_tracks (self);
  for (guint i = 0; i < tracks->len; i++)
    if (!kl_selection_add_range (selection, tracks->pdata[i], start, end, error))
      return NULL;
  return g_steal_pointer (&selection);
}

/**
 * kl_character_ripple:
 * @self: a character
 * @at: a time
 * @amount: how much time to put in there, or if negative to take out before it
 * @error: return location for an error
 *
 * Does [method@Track.ripple] on each of its tracks that time drives, as one edit.
 *
 * Returns: whether the keys have moved
 */
gboolean
kl_character_ripple (KlCharacter *self, double at, double amount, GError **error)
{
  g_autoptr (GPtrArray) tracks = NULL;
  gboolean is_done = TRUE;
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_CHARACTER (self), FALSE);

  if (!kl_node_check_editable ((KlNode *) self, error))
    return FALSE;
  tracks = list_timed_tracks (self);
  attempt = kl_model_attempt (((KlNode *) self)->model);
  for (guint i = 0; is_done && i < tracks->len; i++)
    is_done = kl_track_ripple (tracks->pdata[i], at, amount, error);
  return kl_attempt_end (attempt, is_done);
}

/**
 * kl_character_find_key:
 * @self: a character
 * @time: a time
 * @side: %KL_SIDE_IN for the previous key, or %KL_SIDE_OUT for the next
 * @at: (out): its time
 *
 * Returns: whether any of its tracks that time drives has a key on that side
 */
gboolean
kl_character_find_key (KlCharacter *self, double time, KlSide side, double *at)
{
  g_autoptr (GPtrArray) tracks = NULL;
  gboolean is_found = FALSE;

  g_return_val_if_fail (KL_IS_CHARACTER (self) && at, FALSE);

  *at = time;
  tracks = list_timed_tracks (self);
  for (guint i = 0; i < tracks->len; i++) {
    double candidate;

    if (kl_track_find_key (tracks->pdata[i], time, side, &candidate) &&
        (!is_found || (candidate < *at) == (side == KL_SIDE_OUT))) {
      *at = candidate;
      is_found = TRUE;
    }
  }
  return is_found;
}

/**
 * kl_character_set_display:
 * @self: a character
 * @instance: an instance of its graph
 * @display: how to show the tracks that the character has now
 * @error: return location for an error
 *
 * Returns: as for [method@Instance.set_track_display]
 */
gboolean
kl_character_set_display (KlCharacter *self, KlInstance *instance, KlDisplay display, GError **error)
{
  g_autoptr (GPtrArray) tracks = kl_character_list_tracks (self);

  for (guint i = 0; tracks && i < tracks->len; i++)
    if (!kl_instance_set_track_display (instance, tracks->pdata[i], display, error))
      return FALSE;
  return tracks != NULL;
}

/**
 * kl_character_clear_display:
 * @self: a character, whose tracks follow the instance's display again
 * @instance: an instance of its graph
 */
void
kl_character_clear_display (KlCharacter *self, KlInstance *instance)
{
  g_autoptr (GPtrArray) tracks = kl_character_list_tracks (self);

  for (guint i = 0; tracks && i < tracks->len; i++)
    kl_instance_clear_track_display (instance, tracks->pdata[i]);
}
