#include "acts.h"

#include "cast.h"

/* Of two tracks for one entity, the later wins. */
static KlTrack *
renew_channel (KlClip *clip, KlNode *node, const char *port, GError **error)
{
  KlTrack *old = kl_clip_find_channel (clip, node, port);

  return !old || kl_graph_remove_node (kl_node_get_graph (node), KL_NODE (old), error)
           ? kl_clip_add_channel (clip, node, port, error)
           : NULL;
}

static KlTrack *
add_spline (KlClip *clip, KlNode *node, const char *port, const GArray *keys, TraktorPart part,
            GError **error)
{
  KlTrack *channel = renew_channel (clip, node, port, error);

  for (guint i = 0; channel && i < keys->len; i++) {
    const TraktorKey *given = &g_array_index (keys, TraktorKey, i);
    g_autoptr (KlValue) value = kl_value_new_numbers (given->parts[part], part == TRAKTOR_VALUES ? 4 : 3);
    g_autoptr (KlKey) key = kl_key_new (given->time, value);

    if (given->tcb[0] != 0 || given->tcb[1] != 0 || given->tcb[2] != 0)
      kl_key_set_tcb (key, given->tcb);
    if (!kl_track_add_key (channel, key, error))
      return NULL;
  }
  return channel && kl_node_set_string (KL_NODE (channel), "interpolator", "traktor", error) ? channel : NULL;
}

static gboolean
choose (KlClip *clip, KlNode *choice, GPtrArray *options, const TraktorEntity *option, GError **error)
{
  g_autofree char *name = traktor_name_choice (options, option);
  KlTrack *channel = choice ? renew_channel (clip, choice, "choice", error) : NULL;

  return !choice || (channel && kl_track_add_key_string (channel, 0, name, error));
}

/* An entity that looks has no use for its angles. They are kept, in a channel that is not enabled. */
static gboolean
add_path (KlClip *clip, const TraktorAct *act, const TraktorTrack *track, GError **error)
{
  const TraktorEntity *entity = track->entity;
  KlTrack *angles;

  return add_spline (clip, entity->node, "position", track->keys, TRAKTOR_POSITION, error) &&
         (angles = add_spline (clip, entity->angles, "radians", track->keys, TRAKTOR_ORIENTATION, error)) &&
         (!track->target || kl_node_set_bool (KL_NODE (angles), "enabled", FALSE, error)) &&
         (!entity->values ||
          add_spline (clip, entity->values, "value", track->keys, TRAKTOR_VALUES, error)) &&
         choose (clip, entity->space_choice, entity->spaces, act->owner, error);
}

/* Looking comes after all placing, so a track with no target does not undo another's. */
static gboolean
add_look (KlClip *clip, const TraktorTrack *track, GError **error)
{
  const TraktorEntity *entity = track->entity;
  KlTrack *weight;

  if (!track->target && (track->keys->len == 0 || kl_clip_find_channel (clip, entity->look, "weight")))
    return TRUE;
  return (weight = renew_channel (clip, entity->look, "weight", error)) &&
         kl_track_add_key_float (weight, 0, track->target != NULL) &&
         (!track->target || choose (clip, entity->target_choice, entity->targets, track->target, error));
}

/* ENTITY/WHAT, where that is the event's method or name, or else its type. */
static char *
name_event (const TraktorEntity *sender, const XmlElement *event)
{
  const XmlElement *label =
    xml_find (event, "method") ? xml_find (event, "method") : xml_find (event, "name");
  const char *type = strrchr (event->type, '.');
  const char *what = label && *label->text ? label->text : type ? type + 1 : "event";

  return sender ? g_strjoin ("/", kl_node_get_name (sender->node), what, NULL) : g_strdup (what);
}

static gboolean
read_events (const TraktorTrack *track, GPtrArray *names, GArray *times, GError **error)
{
  const XmlElement *events = xml_find (track->element, "events");

  XML_FOR_EACH_CHILD (item, events) {
    const XmlElement *event = NULL;
    double time;

    if (!xml_check_children (item, XML_NAMES ("T", "event"), error) ||
        !(event = xml_need (item, "event", error)) ||
        !xml_check_once (event, XML_NAMES ("method", "name"), error) ||
        !xml_read_number (xml_need (item, "T", error), &time, error))
      return FALSE;
    g_ptr_array_add (names, name_event (track->entity, event));
    g_array_append_val (times, time);
  }
  return xml_check_list (events, error);
}

/* Traktor plays the first act of a name, so that one keeps it. @numbers has the last that each name got. */
static KlClip *
add_clip (KlGraph *graph, const TraktorAct *act, GHashTable *numbers, GError **error)
{
  const XmlElement *given = xml_find (act->element, "name");
  const char *wanted = given && *given->text ? given->text : "act";
  guint number = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (numbers, wanted)), 1);
  g_autofree char *name = g_strdup (wanted);

  while (kl_graph_find_clip (graph, name, NULL)) {
    g_free (name);
    name = g_strdup_printf ("%s-%u", wanted, ++number);
  }
  g_hash_table_insert (numbers, (gpointer) wanted, GUINT_TO_POINTER (number));
  return kl_graph_add_clip (graph, name, error);
}

static gboolean
add_act (KlGraph *graph, const TraktorAct *act, GHashTable *numbers, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  KlClip *clip = add_clip (graph, act, numbers, error);

  if (!clip ||
      !kl_node_set_float (KL_NODE (clip), "duration", act->tracks->len > 0 ? act->duration : 0, error) ||
      (act->note->len > 0 && !kl_node_set_note (KL_NODE (clip), g_strchomp (act->note->str), error)))
    return FALSE;
  for (guint i = 0; i < act->tracks->len; i++) {
    const TraktorTrack *track = &g_array_index (act->tracks, TraktorTrack, i);

    if ((track->entity && track->keys->len > 0 && !add_path (clip, act, track, error)) ||
        (track->entity && track->entity->look && !add_look (clip, track, error)) ||
        !read_events (track, names, times, error))
      return FALSE;
  }
  return kl_clip_add_markers (clip, (const char *const *) names->pdata, names->len,
                              (const double *) times->data, times->len, error);
}

gboolean
traktor_add_acts (KlGraph *graph, const TraktorScript *script, GError **error)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < script->acts->len; i++)
    if (!add_act (graph, &g_array_index (script->acts, TraktorAct, i), numbers, error))
      return FALSE;
  return TRUE;
}
