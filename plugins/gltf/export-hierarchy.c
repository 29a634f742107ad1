/* Writes the parents of an export's nodes the way glTF has them: as children, and as the roots of scenes. */
#include "export.h"
#include "import.h"

#include <string.h>

/* The first climb finds a root or a node that knows it, and the second tells those on the way. */
static guint *
find_roots (const guint *parents, guint n)
{
  guint *roots = memset (g_new (guint, n + 1), 0xFF, (n + 1) * sizeof (guint));

  for (guint i = 0; i < n; i++) {
    guint top = i;

    while (roots[top] == GLTF_NONE && parents[top] != GLTF_NONE)
      top = parents[top];
    for (guint node = i; node != GLTF_NONE && roots[node] == GLTF_NONE; node = parents[node])
      roots[node] = roots[top] != GLTF_NONE ? roots[top] : top;
  }
  return roots;
}

static guint
get_node_index (const GltfExport *self, JsonArray *list, guint i)
{
  return gltf_to_index (json_array_get_element (list, i), "", self->writer.document.nodes, NULL);
}

/* The joints of a skin must have one root. Its `skeleton` is only a hint, which may no longer be true. */
static void
unite_joints (GltfExport *self, JsonObject *skin)
{
  JsonArray *joints = gltf_get_array (skin, "joints", NULL);
  g_autofree guint *roots = find_roots ((const guint *) self->parents->data, self->parents->len);
  g_autoptr (GHashTable) tops = g_hash_table_new (NULL, NULL);
  g_autofree char *name = gltf_find_free_name (self->graph, "skin-root");
  GHashTableIter each;
  gpointer top;
  guint root;

  json_object_remove_member (skin, "skeleton");
  for (guint i = 0; i < gltf_length (joints); i++)
    if (get_node_index (self, joints, i) != GLTF_NONE)
      g_hash_table_add (tops, GUINT_TO_POINTER (roots[get_node_index (self, joints, i)]));
  if (g_hash_table_size (tops) < 2)
    return;
  root = gltf_export_add_node (self, name, GLTF_NONE);
  for (g_hash_table_iter_init (&each, tops); g_hash_table_iter_next (&each, &top, NULL);)
    if (GPOINTER_TO_UINT (top) != root)
      g_array_index (self->parents, guint, GPOINTER_TO_UINT (top)) = root;
}

static void
write_children (const GltfExport *self)
{
  JsonArray *nodes = self->writer.document.nodes;
  const guint *parents = (const guint *) self->parents->data;

  for (guint i = 0; i < self->parents->len; i++)
    json_object_remove_member (gltf_get_item (nodes, i, NULL), "children");
  for (guint i = 0; i < self->parents->len; i++)
    if (parents[i] != GLTF_NONE)
      json_array_add_int_element (gltf_ensure_array (gltf_get_item (nodes, parents[i], NULL), "children"), i);
}

/* A scene shows all that it did. The default one shows the new nodes too. */
static void
write_scene (const GltfExport *self, JsonObject *scene, gboolean is_default, const guint *old_roots,
             guint n_old)
{
  const guint n = self->parents->len;
  JsonArray *listed = gltf_get_array (scene, "nodes", NULL);
  g_autofree guint *roots = find_roots ((const guint *) self->parents->data, n);
  g_autofree guint8 *was_listed = g_malloc0 (n), *is_listed = g_malloc0 (n);

  for (guint i = 0; i < gltf_length (listed); i++)
    if (get_node_index (self, listed, i) != GLTF_NONE)
      was_listed[get_node_index (self, listed, i)] = TRUE;
  for (guint i = 0; i < n; i++)
    is_listed[roots[i]] |= i < n_old ? was_listed[old_roots[i]] : is_default != FALSE;
  json_object_remove_member (scene, "nodes");
  for (guint i = 0; i < n; i++)
    if (is_listed[i])
      json_array_add_int_element (gltf_ensure_array (scene, "nodes"), i);
}

void
gltf_export_hierarchy (GltfExport *self, const guint *old_parents, guint n_old)
{
  const GltfDocument *document = &self->writer.document;
  const gboolean has_moved =
    n_old > 0 && memcmp (old_parents, self->parents->data, n_old * sizeof (guint)) != 0;
  JsonArray *scenes = gltf_get_array (document->root, "scenes", NULL);
  const gsize shown = gltf_get_size (document->root, "scene", 0, NULL);
  g_autofree guint *old_roots = find_roots (old_parents, n_old);

  if (!has_moved && self->parents->len == n_old)
    return;
  for (guint i = 0; has_moved && i < gltf_length (document->skins); i++)
    unite_joints (self, gltf_get_item (document->skins, i, NULL));
  write_children (self);
  for (guint i = 0; i < gltf_length (scenes); i++)
    if (gltf_get_item (scenes, i, NULL))
      write_scene (self, gltf_get_item (scenes, i, NULL), i == shown, old_roots, n_old);
}
