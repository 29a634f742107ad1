#include "script.h"

#define NO_ID "00000000-0000-0000-0000-000000000000"

static void
free_entity (gpointer data)
{
  TraktorEntity *self = data;

  g_ptr_array_unref (self->spaces);
  g_ptr_array_unref (self->targets);
  g_free (self->id);
  g_free (self);
}

static void
clear_track (gpointer track)
{
  g_array_unref (((TraktorTrack *) track)->keys);
}

static void
clear_act (gpointer data)
{
  TraktorAct *self = data;

  g_array_unref (self->tracks);
  g_string_free (self->note, TRUE);
}

/* Gives NULL for the id of nothing, and for no @element. */
static gboolean
read_id (TraktorScript *self, const XmlElement *element, TraktorEntity **entity, GError **error)
{
  const char *text = element ? element->text : NO_ID;
  const gsize n_braces = *text == '{' && g_str_has_suffix (text, "}");
  g_autofree char *id = g_strndup (text + n_braces, strlen (text) - 2 * n_braces),
                  *key = g_ascii_strup (id, -1);

  *entity = g_hash_table_lookup (self->entities, key);
  if (*entity || g_str_equal (id, NO_ID))
    return TRUE;
  if (element && !g_uuid_string_is_valid (id))
    return kl_syntax_fail (&element->place, error, "expected a GUID such as {%s}, not '%s'", NO_ID, text);
  *entity = g_new (TraktorEntity, 1);
  **entity =
    (TraktorEntity){ g_steal_pointer (&id), .spaces = g_ptr_array_new (), .targets = g_ptr_array_new () };
  g_hash_table_insert (self->entities, g_steal_pointer (&key), *entity);
  return TRUE;
}

static gboolean
read_entity (TraktorScript *self, const XmlElement *element, GError **error)
{
  TraktorEntity *entity;

  if (!xml_check_once (element, XML_NAMES ("id", "name", "transform"), error) ||
      !read_id (self, xml_find (element, "id"), &entity, error))
    return FALSE;
  if (entity && !entity->element)
    entity->element = element;
  g_hash_table_insert (self->holders, (gpointer) element, entity);
  return TRUE;
}

/* The innermost entity around @element. It has been read before. */
static TraktorEntity *
find_holder (const TraktorScript *self, const XmlElement *element)
{
  TraktorEntity *holder = NULL;

  while (element && !holder && (element = element->parent))
    holder = g_hash_table_lookup (self->holders, element);
  return holder;
}

static gboolean
read_values (const XmlElement *list, double values[4], GError **error)
{
  guint n = 0;

  XML_FOR_EACH_CHILD (item, list) {
    if (n == 4)
      return kl_syntax_fail (&item->place, error, "a key has at most 4 values");
    if (!xml_read_number (item, &values[n++], error))
      return FALSE;
  }
  return !list || n > 0 || !*list->text || xml_read_vector (list, 4, values, error);
}

static gboolean
read_key (const XmlElement *element, TraktorKey *key, GError **error)
{
  const XmlElement *tcb = xml_find (element, "tcb");

  return xml_check_children (element, XML_NAMES ("T", "tcb", "position", "orientation", "values"), error) &&
         xml_read_number (xml_need (element, "T", error), &key->time, error) &&
         (!tcb || xml_read_vector (tcb, 3, key->tcb, error)) &&
         xml_read_vector (xml_need (element, "position", error), 3, key->parts[TRAKTOR_POSITION], error) &&
         xml_read_vector (xml_need (element, "orientation", error), 3, key->parts[TRAKTOR_ORIENTATION],
                          error) &&
         read_values (xml_find (element, "values"), key->parts[TRAKTOR_VALUES], error);
}

static gboolean
check_track_version (const XmlElement *element, GError **error)
{
  if (g_strv_contains (XML_NAMES ("", "0", "1"), element->version))
    return TRUE;
  g_set_error (error, KL_ERROR, KL_ERROR_VERSION,
               "this track has the version %s, and only versions 0 and 1 can be read", element->version);
  return kl_syntax_blame (&element->place, error);
}

static gboolean
read_track (TraktorScript *self, TraktorTrack *track, GError **error)
{
  const XmlElement *element = track->element, *path = NULL, *keys = NULL;

  if (!check_track_version (element, error) ||
      !xml_check_children (element, XML_NAMES ("entityId", "lookAtEntityId", "path", "events"), error) ||
      !xml_need (element, "entityId", error) ||
      !read_id (self, xml_find (element, "entityId"), &track->entity, error) ||
      !read_id (self, xml_find (element, "lookAtEntityId"), &track->target, error) ||
      !(path = xml_need (element, "path", error)) || !xml_check_children (path, XML_NAMES ("keys"), error) ||
      !(keys = xml_need (path, "keys", error)))
    return FALSE;
  XML_FOR_EACH_CHILD (item, keys) {
    TraktorKey key = { 0 };

    if (!read_key (item, &key, error))
      return FALSE;
    g_array_append_val (track->keys, key);
  }
  return xml_check_list (keys, error);
}

static gboolean
read_act (TraktorScript *self, TraktorAct *act, GError **error)
{
  const XmlElement *duration = NULL;

  if (!xml_check_children (act->element, XML_NAMES ("name", "duration", "tracks"), error) ||
      !xml_read_number (duration = xml_need (act->element, "duration", error), &act->duration, error))
    return FALSE;
  if (act->duration < 0)
    return kl_syntax_fail (&duration->place, error, "a duration cannot be negative");
  XML_FOR_EACH_CHILD (item, xml_find (act->element, "tracks")) {
    g_array_append_vals (act->tracks,
                         &(TraktorTrack){ item, .keys = g_array_new (FALSE, FALSE, sizeof (TraktorKey)) }, 1);
    if (!read_track (self, &g_array_index (act->tracks, TraktorTrack, act->tracks->len - 1), error))
      return FALSE;
  }
  return xml_check_list (xml_find (act->element, "tracks"), error);
}

static gboolean
read_theater (TraktorScript *self, const XmlElement *theater, GError **error)
{
  const XmlElement *acts = xml_need (theater, "acts", error);

  XML_FOR_EACH_CHILD (item, acts) {
    const TraktorAct act = { item, find_holder (self, theater),
                             .tracks = g_array_new (FALSE, FALSE, sizeof (TraktorTrack)),
                             .note = g_string_new (NULL) };

    g_array_set_clear_func (act.tracks, clear_track);
    g_array_append_val (self->acts, act);
    if (!read_act (self, &g_array_index (self->acts, TraktorAct, self->acts->len - 1), error))
      return FALSE;
  }
  return acts && xml_check_list (acts, error) && xml_check_once (theater, XML_NAMES ("acts"), error);
}

static void
add_once (GPtrArray *entities, TraktorEntity *entity)
{
  if (!g_ptr_array_find (entities, entity, NULL))
    g_ptr_array_add (entities, entity);
}

static void
cast (TraktorScript *self, TraktorEntity *entity)
{
  if (entity && !entity->is_cast) {
    entity->is_cast = TRUE;
    g_ptr_array_add (self->cast, entity);
  }
}

static void
cast_mover (TraktorScript *self, TraktorAct *act, TraktorTrack *track)
{
  if (track->entity && track->entity == act->owner) {
    g_string_append_printf (act->note, "The track of %s is left out: it owns the act. ", track->entity->id);
    track->entity = NULL;
  }
  if (!track->entity)
    return;
  cast (self, track->entity);
  cast (self, act->owner);
  track->entity->carries = TRUE;
  if (act->owner)
    act->owner->carries = TRUE;
  for (guint i = 0; i < 4 * track->keys->len; i++)
    track->entity->has_values |=
      g_array_index (track->keys, TraktorKey, i / 4).parts[TRAKTOR_VALUES][i % 4] != 0;
}

/* Like Traktor, this passes over a target that is nowhere. */
static void
cast_target (TraktorScript *self, TraktorAct *act, TraktorTrack *track)
{
  if (track->target && !track->target->element && !track->target->carries) {
    g_string_append_printf (act->note, "The look-at target %s is not in the file. ", track->target->id);
    track->target = NULL;
  }
  if (!track->entity || track->target == track->entity)
    track->target = NULL;
  if (track->target) {
    cast (self, track->target);
    add_once (track->entity->targets, track->target);
  }
}

static void
note_space (TraktorScript *self, TraktorAct *act, TraktorTrack *track)
{
  if (track->entity && track->keys->len > 0)
    add_once (track->entity->spaces, act->owner);
}

static void
for_each_track (TraktorScript *self, void (*visit) (TraktorScript *, TraktorAct *, TraktorTrack *))
{
  for (guint i = 0; i < self->acts->len; i++) {
    TraktorAct *act = &g_array_index (self->acts, TraktorAct, i);

    for (guint k = 0; k < act->tracks->len; k++)
      visit (self, act, &g_array_index (act->tracks, TraktorTrack, k));
  }
}

static void
cast_all (TraktorScript *self)
{
  for_each_track (self, cast_mover);
  for_each_track (self, cast_target);
  for (guint i = 0; i < self->cast->len; i++) {
    TraktorEntity *entity = self->cast->pdata[i], *carrier;
    const XmlElement *around = entity->element;

    do
      carrier = find_holder (self, around);
    while (carrier && !carrier->carries && (around = carrier->element));
    g_ptr_array_add (entity->spaces, carrier);
  }
  for_each_track (self, note_space);
}

static gboolean
is_theater (const XmlElement *element)
{
  return g_str_has_prefix (element->type, "traktor.theater.Theater");
}

gboolean
traktor_script_read (TraktorScript *self, const GPtrArray *elements, GError **error)
{
  gboolean has_theater = FALSE;

  *self = (TraktorScript){ g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_entity),
                           g_hash_table_new (NULL, NULL), g_ptr_array_new (),
                           g_array_new (FALSE, FALSE, sizeof (TraktorAct)) };
  g_array_set_clear_func (self->acts, clear_act);
  for (guint i = 0; i < elements->len; i++) {
    const XmlElement *element = elements->pdata[i];

    if ((g_str_has_suffix (element->type, "EntityData") && !read_entity (self, element, error)) ||
        (is_theater (element) && !read_theater (self, element, error)))
      return FALSE;
    has_theater |= is_theater (element);
  }
  cast_all (self);
  return has_theater || kl_syntax_fail (&KL_SYNTAX_START, error,
                                        "the file has no Traktor theater, such as an <item> of the type "
                                        "traktor.theater.TheaterComponentData");
}

void
traktor_script_clear (TraktorScript *self)
{
  g_clear_pointer (&self->acts, g_array_unref);
  g_clear_pointer (&self->cast, g_ptr_array_unref);
  g_clear_pointer (&self->holders, g_hash_table_unref);
  g_clear_pointer (&self->entities, g_hash_table_unref);
}
