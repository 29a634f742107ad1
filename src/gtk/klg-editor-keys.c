/* Changing values and setting keys, in the scene's tracks or in a clip's channels. */
#include "gtk/klg-editor-private.h"

static const char *const placing_ports[] = { "position", "rotation", "scale", NULL };

/* The settings of clips and of channels are never animated themselves. */
static KlClip *
find_clip_for (const KlgEditor *self, KlNode *node)
{
  return KL_IS_CLIP (node) || (KL_IS_TRACK (node) && kl_track_get_clip (KL_TRACK (node))) ? NULL : self->clip;
}

KlTrack *
klg_editor_find_track (const KlgEditor *self, KlNode *node, const char *port)
{
  if (KL_IS_TRACK (node) && kl_track_get_clip (KL_TRACK (node)))
    return NULL;
  return find_clip_for (self, node) ? kl_clip_find_channel (self->clip, node, port)
                                    : kl_node_get_track (node, port);
}

guint
klg_find_present_key (KlTrack *track)
{
  const double driver = draw_read_driver (track);
  double at;
  const guint id = kl_track_find_nearest_key (track, driver, &at);

  return id && fabs (at - driver) < 1e-9 ? id : 0;
}

gboolean
klg_editor_is_posed (const KlgEditor *self, KlTrack *track)
{
  return kl_track_get_clip (track) ? g_ptr_array_find (self->posed, track, NULL) : kl_track_has_state (track);
}

gboolean
klg_editor_has_poses (const KlgEditor *self)
{
  for (guint i = 0; i < self->posed->len; i++)
    if (klg_editor_is_posed (self, self->posed->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
note_pose (KlgEditor *self, KlTrack *track)
{
  self->posed_at = klg_editor_get_time (self);
  if (!g_ptr_array_find (self->posed, track, NULL))
    g_ptr_array_add (self->posed, g_object_ref (track));
  klg_editor_update_actions (self);
}

static void
drop_pose (KlgEditor *self, KlTrack *track)
{
  const char *port;
  KlNode *target = kl_track_get_target (track, &port);

  if (!g_ptr_array_find (self->posed, track, NULL))
    return;
  if (target)
    kl_instance_clear_override (kl_graph_get_instance (self->graph), target, port);
  else
    kl_track_clear_state (track);
  g_ptr_array_remove (self->posed, track);
}

void
klg_editor_drop_poses (KlgEditor *self)
{
  while (self->posed->len > 0)
    drop_pose (self, self->posed->pdata[0]);
}

/* A clip is mixed over its targets, so only an override shows through it. */
static gboolean
pose (KlgEditor *self, KlTrack *channel, const KlValue *value, GError **error)
{
  const char *port;
  KlNode *target = kl_track_get_target (channel, &port);

  if (!kl_instance_set_override (kl_graph_get_instance (self->graph), target, port, value, error))
    return FALSE;
  note_pose (self, channel);
  klg_clock_set_time (self->clock, self->posed_at);
  return TRUE;
}

static gboolean
key_channel (KlgEditor *self, KlTrack *channel, const KlValue *value, GError **error)
{
  const guint id = klg_find_present_key (channel);
  g_autoptr (KlKey) key = kl_key_new (klg_editor_get_time (self), value);

  drop_pose (self, channel);
  klg_editor_announce (self, KLG_ASPECT_PRESENT);
  return id ? klg_set_key_value (channel, id, value, error) : kl_track_add_key (channel, key, error) != 0;
}

/* The first auto-key of an object also keys where it was, or nothing would move. */
static gboolean
start_animating (KlgEditor *self, KlNode *node, const char *port, GError **error)
{
  g_autoptr (KlValue) value = kl_node_read (node, port, error);
  g_autoptr (KlKey) key =
    value ? kl_key_new (fmin (self->range.from, klg_editor_get_time (self)), value) : NULL;
  KlTrack *track = !key         ? NULL
                   : self->clip ? kl_clip_add_channel (self->clip, node, port, error)
                                : kl_node_animate (node, port, NULL, NULL, NULL, error);

  return track && kl_track_add_key (track, key, error);
}

static gboolean
edit (KlgEditor *self, KlNode *node, const char *port, const KlValue *value, GError **error)
{
  const gboolean keys = kl_graph_get_auto_key (self->graph);
  KlTrack *track;

  if (keys && draw_is_object (node) && g_strv_contains (placing_ports, port) &&
      !klg_editor_find_track (self, node, port) && (self->clip || !kl_node_get_source (node, port, NULL)) &&
      !start_animating (self, node, port, error))
    return FALSE;
  if (find_clip_for (self, node) && (track = klg_editor_find_track (self, node, port)))
    return (keys ? key_channel : pose) (self, track, value, error);
  if (!kl_node_edit (node, port, value, error))
    return FALSE;
  if ((track = kl_node_get_track (node, port)) && kl_track_has_state (track))
    note_pose (self, track);
  return TRUE;
}

static gboolean
conclude (KlgEditor *self, gboolean is_done)
{
  (is_done ? kl_graph_commit : kl_graph_roll_back) (self->graph);
  return is_done;
}

/**
 * klg_editor_edit:
 * @self: an editor
 * @node: a node of its graph
 * @port: an input
 * @value: what the user has changed it to
 * @error: return location for an error
 *
 * Like `kl_node_edit()`, and in a clip it edits the port's channel. With auto-key, an object's position,
 * rotation or scale that is not animated yet gets a key at the start of the range too.
 *
 * Returns: whether the port shows that value now
 */
gboolean
klg_editor_edit (KlgEditor *self, KlNode *node, const char *port, const KlValue *value, GError **error)
{
  g_autoptr (KlgEditor) kept G_GNUC_UNUSED = NULL;
  g_autofree char *label = NULL;

  g_return_val_if_fail (KLG_IS_EDITOR (self) && KL_IS_NODE (node) && port && value, FALSE);

  klg_editor_begin (kept = g_object_ref (self), label = g_strconcat ("Change ", port, NULL));
  return conclude (self, edit (self, node, port, value, error));
}

static gboolean
key_port (KlgEditor *self, KlNode *node, const char *port, GError **error)
{
  KlTrack *channel = klg_editor_find_track (self, node, port);
  g_autoptr (KlValue) value = NULL;

  if (!find_clip_for (self, node))
    return kl_node_key (node, port, error) != 0;
  return (value = kl_node_read (node, port, error)) &&
         (channel || (channel = kl_clip_add_channel (self->clip, node, port, error))) &&
         key_channel (self, channel, value, error);
}

/**
 * klg_editor_key:
 * @self: an editor
 * @node: a node of its graph
 * @port: an input
 * @error: return location for an error
 *
 * Sets a key from what the port shows, in its track or in the clip's channel. Either is made if need be.
 *
 * Returns: whether there is such a key now
 */
gboolean
klg_editor_key (KlgEditor *self, KlNode *node, const char *port, GError **error)
{
  g_autoptr (KlgEditor) kept G_GNUC_UNUSED = NULL;

  g_return_val_if_fail (KLG_IS_EDITOR (self) && KL_IS_NODE (node) && port, FALSE);

  klg_editor_begin (kept = g_object_ref (self), "Set key");
  return conclude (self, key_port (self, node, port, error));
}

static gboolean
key_members (KlgEditor *self, KlNode *character, GError **error)
{
  g_auto (GStrv) fields = kl_node_list_ports (character);
  gboolean is_done = TRUE;

  for (char **field = fields; is_done && *field; field++) {
    const char *port;
    KlNode *member = kl_node_get_source (character, *field, &port);

    is_done = !member || (KL_IS_CHARACTER (member) ? key_members (self, member, error)
                                                   : key_port (self, member, port, error));
  }
  return is_done;
}

/* Keys what is animated of a node, and for an object with nothing animated, its whole place. */
gboolean
klg_editor_key_node (KlgEditor *self, KlNode *node, GError **error)
{
  g_auto (GStrv) ports = kl_node_list_ports (node);
  const char *target_port;
  KlNode *target = KL_IS_TRACK (node) ? kl_track_get_target (KL_TRACK (node), &target_port) : NULL;
  guint n_keyed = 0;

  if (KL_IS_CHARACTER (node))
    return self->clip ? key_members (self, node, error) : kl_character_key (KL_CHARACTER (node), error);
  if (KL_IS_TRACK (node))
    return target ? key_port (self, target, target_port, error)
                  : kl_track_key_state (KL_TRACK (node), error) != 0;
  for (char **port = ports; *port; port++)
    if (klg_editor_find_track (self, node, *port) && ++n_keyed && !key_port (self, node, *port, error))
      return FALSE;
  if (n_keyed == 0 && !draw_is_object (node)) {
    g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND,
                 "nothing of '%s' is animated yet; use the key button of one of its properties",
                 kl_node_get_name (node));
    return FALSE;
  }
  for (const char *const *port = placing_ports; n_keyed == 0 && *port; port++)
    if (!kl_node_get_source (node, *port, NULL) && !key_port (self, node, *port, error))
      return FALSE;
  return TRUE;
}

gboolean
klg_set_key_value (KlTrack *track, guint id, const KlValue *value, GError **error)
{
  const char *port;
  KlNode *source = kl_track_get_key_source (track, id, KL_KEY_FIELD_VALUE, &port);
  g_autoptr (KlKey) key = kl_track_get_key (track, id);
  const gboolean is_relative = key && kl_key_get_relative (key);

  if (!key) {
    g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "the key has been deleted");
    return FALSE;
  }
  if (source) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "this key has its value from %s.%s; change that",
                 kl_node_get_name (source), port);
    return FALSE;
  }
  kl_key_set_relative (key, FALSE);
  kl_key_clear_between (key, KL_KEY_FIELD_VALUE);
  kl_key_set_value (key, value);
  return kl_track_set_key (track, id, key, error) &&
         (!is_relative || kl_track_set_key_relative (track, id, TRUE, error));
}

gboolean
klg_set_key_parts (KlTrack *track, guint id, const DrawParts *parts, GError **error)
{
  g_autoptr (KlKey) key = draw_get_shown_key (track, id);
  g_autoptr (KlValue) value = key ? draw_parts_to_value (parts, kl_key_get_value (key), error) : NULL;

  return value && klg_set_key_value (track, id, value, error);
}

GArray *
klg_editor_list_selected (const KlgEditor *self)
{
  g_autoptr (GPtrArray) tracks = kl_selection_list_tracks (self->selection);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (KlgKeyPlace));

  for (guint i = 0; i < tracks->len; i++) {
    gsize n;
    g_autofree guint *ids = kl_selection_list_keys (self->selection, tracks->pdata[i], &n);

    for (gsize k = 0; k < n; k++)
      g_array_append_vals (places, &(KlgKeyPlace){ tracks->pdata[i], ids[k] }, 1);
  }
  return places;
}

/* Keys that are selected already stay so with all the others, to be dragged together. */
void
klg_editor_click_keys (KlgEditor *self, const KlgKeyPlace *keys, guint n_keys, gboolean extends)
{
  gboolean are_selected = n_keys > 0;

  for (guint i = 0; i < n_keys; i++)
    are_selected &= kl_selection_contains (self->selection, keys[i].track, keys[i].id);
  if (!extends && !are_selected)
    kl_selection_clear (self->selection);
  for (guint i = 0; i < n_keys; i++)
    (extends && are_selected ? kl_selection_remove : kl_selection_add) (self->selection, keys[i].track,
                                                                        keys[i].id);
  klg_editor_announce (self, KLG_ASPECT_SELECTION);
}
