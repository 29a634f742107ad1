#include "cast.h"

#include "motion.h"

typedef struct {
  double position[4], rotation[4];
} Place;

static const char *
get_given_name (const TraktorEntity *entity)
{
  const XmlElement *name = xml_find (entity->element, "name");

  return name ? name->text : "";
}

/* All entities have their names before any helper takes one. */
static gboolean
add_transforms (KlGraph *graph, const GPtrArray *cast, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal),
                         unusable = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_add (unusable, (gpointer) "");
  for (guint i = 0; i < cast->len; i++) {
    const TraktorEntity *entity = cast->pdata[i];

    g_hash_table_add (unusable, entity->id);
    if (!g_hash_table_add (taken, (gpointer) get_given_name (entity)))
      g_hash_table_add (unusable, (gpointer) get_given_name (entity));
  }
  for (guint i = 0; i < cast->len; i++) {
    TraktorEntity *entity = cast->pdata[i];
    const char *name = get_given_name (entity);

    entity->node = kl_graph_add_node (graph, "transform",
                                      g_hash_table_contains (unusable, name) ? entity->id : name, error);
    if (!entity->node)
      return FALSE;
  }
  return TRUE;
}

static KlNode *
add_helper (const TraktorEntity *entity, const char *type, const char *role, GError **error)
{
  KlGraph *graph = kl_node_get_graph (entity->node);
  g_autofree char *name = g_strjoin ("-", kl_node_get_name (entity->node), role, NULL);

  for (guint number = 2; kl_graph_find_node (graph, name, NULL); number++) {
    g_free (name);
    name = g_strdup_printf ("%s-%s-%u", kl_node_get_name (entity->node), role, number);
  }
  return kl_graph_add_node (graph, type, name, error);
}

/* A scene gives every entity's place in the world, also inside a group. */
static gboolean
read_place (const TraktorEntity *entity, Place *place, GError **error)
{
  const XmlElement *transform = entity ? xml_find (entity->element, "transform") : NULL;

  *place = (Place){ .rotation[3] = 1 };
  return !transform ||
         (xml_check_children (transform, XML_NAMES ("translation", "rotation"), error) &&
          xml_read_vector (xml_need (transform, "translation", error), 3, place->position, error) &&
          xml_read_vector (xml_need (transform, "rotation", error), 4, place->rotation, error) &&
          (kl_quat_normalize (place->rotation) ||
           kl_syntax_fail (&transform->place, error, "this rotation is all zeros")));
}

static gboolean
set_rest_pose (TraktorEntity *entity, GError **error)
{
  double angles[3];
  Place own, space;

  if (!read_place (entity, &own, error) || !read_place (entity->spaces->pdata[0], &space, error))
    return FALSE;
  space.rotation[3] = -space.rotation[3];
  for (guint i = 0; i < 3; i++)
    own.position[i] -= space.position[i];
  kl_quat_rotate (space.rotation, own.position);
  kl_quat_multiply (space.rotation, own.rotation, own.rotation);
  traktor_find_angles (own.rotation, angles);
  return (entity->angles = add_helper (entity, "traktor-angles", "angles", error)) &&
         kl_node_connect_port (entity->node, "rotation", entity->angles, "value", error) &&
         (!entity->element || (kl_node_set_numbers (entity->node, "position", own.position, 3, error) &&
                               kl_node_set_numbers (entity->angles, "radians", angles, 3, error)));
}

char *
traktor_name_choice (GPtrArray *options, const TraktorEntity *option)
{
  guint index = 0;

  g_ptr_array_find (options, option, &index);
  return g_strdup_printf ("option-%u", index + 1);
}

typedef gboolean (*Connect) (KlNode *node, const char *port, const TraktorEntity *source, GError **error);

static gboolean
connect_space (KlNode *node, const char *port, const TraktorEntity *source, GError **error)
{
  return !source || kl_node_connect_port (node, port, source->node, "world", error);
}

/* This does not depend on the source's own rotation, so two entities can look at each other. */
static gboolean
connect_position (KlNode *node, const char *port, const TraktorEntity *source, GError **error)
{
  return source->world_position ? kl_node_connect_port (node, port, source->world_position, "value", error)
                                : kl_node_connect_port (node, port, source->node, "position", error);
}

/* Feeds a port from the only option, or else from a @choice that acts can set. */
static gboolean
connect_options (KlNode *node, const char *port, GPtrArray *options, KlNode *choice, Connect connect,
                 GError **error)
{
  if (options->len == 1)
    return connect (node, port, options->pdata[0], error);
  for (guint i = 0; choice && i < options->len; i++) {
    g_autofree char *name = traktor_name_choice (options, options->pdata[i]);

    if (!kl_node_add_port (choice, name, error) || !connect (choice, name, options->pdata[i], error) ||
        (i == 0 && !kl_node_set_string (choice, "choice", name, error)))
      return FALSE;
  }
  return choice && kl_node_connect_port (node, port, choice, "value", error);
}

static gboolean
has_parent (const TraktorEntity *entity)
{
  return entity->spaces->len > 1 || entity->spaces->pdata[0];
}

static gboolean
place (TraktorEntity *entity, GError **error)
{
  if (!set_rest_pose (entity, error) ||
      (entity->has_values && !(entity->values = add_helper (entity, "value.vec4", "values", error))))
    return FALSE;
  if (entity->spaces->len > 1)
    entity->space_choice = add_helper (entity, "choose.matrix", "space", error);
  return connect_options (entity->node, "parent", entity->spaces, entity->space_choice, connect_space, error);
}

static gboolean
expose_position (TraktorEntity *entity, GError **error)
{
  return !has_parent (entity) || entity->world_position ||
         ((entity->world_position = add_helper (entity, "transform-point", "position", error)) &&
          kl_node_connect_port (entity->world_position, "matrix", entity->node, "parent", error) &&
          kl_node_connect_port (entity->world_position, "point", entity->node, "position", error));
}

static gboolean
add_look (TraktorEntity *entity, GError **error)
{
  KlNode *look = entity->look = add_helper (entity, "look-at", "look", error);

  for (guint i = 0; look && i < entity->targets->len; i++)
    if (!expose_position (entity->targets->pdata[i], error))
      return FALSE;
  if (look && entity->targets->len > 1)
    entity->target_choice = add_helper (entity, "choose.vec3", "target", error);
  return look &&
         connect_options (look, "target", entity->targets, entity->target_choice, connect_position, error) &&
         (!has_parent (entity) || kl_node_connect_port (look, "parent", entity->node, "parent", error)) &&
         kl_node_connect_port (look, "position", entity->node, "position", error) &&
         kl_node_connect_port (look, "rotation", entity->angles, "value", error) &&
         kl_node_set_float (look, "weight", 0, error) &&
         kl_node_connect_port (entity->node, "rotation", look, "value", error);
}

/* Errors that come from the graph, such as a cycle, have no place of their own. */
static gboolean
blame (const TraktorEntity *entity, GError **error)
{
  if (entity->element && error && !g_ascii_isdigit (*(*error)->message))
    kl_syntax_blame (&entity->element->place, error);
  return FALSE;
}

gboolean
traktor_add_cast (KlGraph *graph, const TraktorScript *script, GError **error)
{
  const GPtrArray *cast = script->cast;

  if (!add_transforms (graph, cast, error))
    return FALSE;
  for (guint i = 0; i < cast->len; i++)
    if (!place (cast->pdata[i], error))
      return blame (cast->pdata[i], error);
  for (guint i = 0; i < cast->len; i++)
    if (((TraktorEntity *) cast->pdata[i])->targets->len > 0 && !add_look (cast->pdata[i], error))
      return blame (cast->pdata[i], error);
  return TRUE;
}
