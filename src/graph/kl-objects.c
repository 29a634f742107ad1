/* The names by which a scene knows its host's objects. */
#include "graph/kl-graph-private.h"
#include "graph/kl-properties.h"

/**
 * kl_graph_set_object:
 * @self: a graph
 * @name: the name that scenes use for the object
 * @object: (nullable): the object, which the graph holds weakly
 *
 * Names an object before it is saved, or gives a loaded scene the object that it names. An object
 * that was bound with no name has one made up from its type, which this replaces.
 */
void
kl_graph_set_object (KlGraph *self, const char *name, GObject *object)
{
  KlHost *earlier, *host;
  KlAttempt attempt;

  g_return_if_fail (KL_IS_GRAPH (self) && name && g_utf8_validate (name, -1, NULL) &&
                    (!object || G_IS_OBJECT (object)));
  g_return_if_fail (!self->model->is_computing);

  earlier = object ? kl_hosts_find (&self->binder.hosts, object) : NULL;
  host = kl_hosts_get (&self->binder.hosts, name);
  kl_hosts_assign (&self->binder.hosts, host, object);

  attempt = kl_model_attempt (self->model);
  for (guint i = 0; earlier && earlier->is_made_up && i < earlier->bindings->len; i++)
    kl_node_set_string (((KlBinding *) earlier->bindings->pdata[i])->node, "object", name, NULL);
  for (guint i = 0; i < host->bindings->len; i++)
    kl_model_touch (self->model, ((KlBinding *) host->bindings->pdata[i])->node);

  /* A key may have been waiting for it. */
  kl_binder_invalidate (&self->binder);
  kl_model_touch (self->model, NULL);
  kl_hosts_release (&self->binder.hosts, host);
  kl_attempt_end_unrecorded (attempt);
}

typedef struct {
  const KlHosts *hosts;
  GHashTable *seen;
  GStrvBuilder *missing;
} Search;

static void
check_name (const Search *self, const char *name)
{
  g_autoptr (GObject) object = kl_hosts_resolve (self->hosts, name);

  if (!object && g_hash_table_add (self->seen, (gpointer) name))
    g_strv_builder_add (self->missing, name);
}

static void
check_value (const Search *self, const KlValueType *type, gconstpointer data)
{
  const KlHeld *held = kl_data_get_object (type, data);

  if (held && held->name)
    check_name (self, held->name);
}

/**
 * kl_graph_list_missing_objects:
 * @self: a graph
 *
 * What refers to a missing object is kept and saved, and acts once the object has been given.
 *
 * Returns: (transfer full): the names that the scene uses, and that have no living object
 */
GStrv
kl_graph_list_missing_objects (KlGraph *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) missing = g_strv_builder_new ();
  Search search = { .seen = seen, .missing = missing };

  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  search.hosts = &self->binder.hosts;
  for (const GList *link = self->model->nodes.head; link; link = link->next) {
    const KlNode *node = link->data;
    const KlBinding *binding = g_hash_table_lookup (self->binder.bindings, node);
    const KlKeys *keys = KL_IS_TRACK (node) ? ((const KlTrack *) node)->keys : NULL;

    if (binding)
      check_name (&search, binding->host->name);
    for (guint i = 0; i < kl_node_count_ports (node); i++)
      if (kl_node_get_port (node, i)->is_set)
        check_value (&search, kl_port_get_type (kl_node_get_port (node, i)),
                     kl_port_get_constant (kl_node_get_port (node, i)));
    for (guint i = 0; keys && keys->type->ref && i < keys->n; i++)
      check_value (&search, keys->type, kl_rows_get (&keys->rows, i));
  }
  return g_strv_builder_end (missing);
}

/**
 * kl_graph_resolve_objects:
 * @self: a graph
 * @resolve: (scope call): gives the object for a name
 * @user_data: data for @resolve
 *
 * Asks for each of the [method@Graph.list_missing_objects], and sets those that are found.
 */
void
kl_graph_resolve_objects (KlGraph *self, KlResolveFunc resolve, gpointer user_data)
{
  g_auto (GStrv) names = kl_graph_list_missing_objects (self);

  g_return_if_fail (resolve);

  for (char **name = names; name && *name; name++) {
    GObject *object = resolve (*name, user_data);

    if (object)
      kl_graph_set_object (self, *name, object);
  }
}

/**
 * kl_graph_list_problems:
 * @self: a graph
 *
 * Returns: (transfer full): a message for each node of unknown type, and for each binding whose
 *   object or property is missing or whose last value could not be computed or written
 */
GStrv
kl_graph_list_problems (KlGraph *self)
{
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();

  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  for (const GList *link = self->model->nodes.head; link; link = link->next) {
    const KlBinding *binding = g_hash_table_lookup (self->binder.bindings, link->data);
    g_autofree char *problem =
      binding ? kl_binding_describe_problem (binding) : g_strdup (kl_node_get_problem (link->data));

    if (problem)
      g_strv_builder_add (problems, problem);
  }
  return g_strv_builder_end (problems);
}
