/* What a document says about its nodes: their parents, names and morph targets. */
#include "document.h"

#include <string.h>

static void
adopt_children (const GltfDocument *self, guint parent, guint *parents, GError **error)
{
  JsonArray *children = gltf_get_array (gltf_get_item (self->nodes, parent, error), "children", error);

  for (guint i = 0; i < gltf_length (children) && !*error; i++) {
    const guint child = gltf_to_index (json_array_get_element (children, i), "children", self->nodes, error);

    if (child != GLTF_NONE && parents[child] != GLTF_NONE)
      gltf_fail (error, "nodes[%u] is a child of nodes[%u] already", child, parents[child]);
    else if (child != GLTF_NONE)
      parents[child] = parent;
  }
}

/* Each climb marks its way, and ends where any has been. */
static void
check_for_cycles (const guint *parents, guint n, GError **error)
{
  g_autofree guint *marks = g_new0 (guint, n);

  for (guint start = 0; start < n; start++) {
    guint node = start;

    for (; node != GLTF_NONE && !marks[node]; node = parents[node])
      marks[node] = start + 1;
    if (node != GLTF_NONE && marks[node] == start + 1)
      gltf_fail (error, "nodes[%u] is its own ancestor, in a cycle", node);
  }
}

guint *
gltf_find_parents (const GltfDocument *self, GError **error)
{
  const guint n = gltf_length (self->nodes);
  g_autofree guint *parents = memset (g_new (guint, n + 1), 0xFF, (n + 1) * sizeof (guint));

  for (guint i = 0; i < n && !*error; i++) {
    adopt_children (self, i, parents, error);
    gltf_blame (error, "nodes", i);
  }
  check_for_cycles (parents, n, error);
  return *error ? NULL : g_steal_pointer (&parents);
}

static const char *
get_name (JsonArray *list, guint index)
{
  return gltf_get_string (gltf_get_item (list, index, NULL), "name", "", NULL);
}

GStrv
gltf_name_items (JsonArray *list, const char *noun)
{
  const guint n = gltf_length (list);
  g_autoptr (GHashTable) unique = g_hash_table_new (g_str_hash, g_str_equal);
  GStrv names = g_new0 (char *, n + 1);

  for (guint i = 0; i < n; i++) {
    const char *name = get_name (list, i);

    g_hash_table_insert (unique, (gpointer) name,
                         GINT_TO_POINTER (*name && !g_hash_table_contains (unique, name)));
  }
  for (guint i = 0; i < n; i++) {
    const gboolean keeps_name = g_hash_table_lookup (unique, get_name (list, i)) != NULL;

    names[i] = keeps_name ? g_strdup (get_name (list, i)) : g_strdup_printf ("%s-%u", noun, i);
    for (guint number = 2; !keeps_name && g_hash_table_lookup (unique, names[i]); number++) {
      g_free (names[i]);
      names[i] = g_strdup_printf ("%s-%u-%u", noun, i, number);
    }
  }
  return names;
}

guint
gltf_count_targets (const GltfDocument *self, JsonObject *node, GError **error)
{
  JsonObject *mesh = gltf_get_item (self->meshes, gltf_get_index (node, "mesh", self->meshes, error), error);
  JsonArray *primitives = gltf_get_array (mesh, "primitives", error);
  guint n = 0;

  for (guint i = 0; i < gltf_length (primitives); i++) {
    const guint here = gltf_length (gltf_get_array (gltf_get_item (primitives, i, error), "targets", error));

    n = MAX (n, here);
  }
  return n;
}
