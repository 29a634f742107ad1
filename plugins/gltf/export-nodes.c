/* Gives each transform of a scene a node in the file, and lists what can be animated there. */
#include "export.h"
#include "import.h"
#include "shear.h"

static gboolean
is_object (KlNode *node)
{
  return gltf_is_a (node, "transform") || gltf_is_a (node, "morph");
}

static JsonObject *
get_node (const GltfExport *self, guint index)
{
  return gltf_get_item (self->writer.document.nodes, index, NULL);
}

static guint *
get_parent (const GltfExport *self, guint index)
{
  return &g_array_index (self->parents, guint, index);
}

guint
gltf_export_add_node (GltfExport *self, const char *name, guint parent)
{
  GltfDocument *document = &self->writer.document;
  gpointer spare;

  if (g_hash_table_steal_extended (self->spares, name, NULL, &spare)) {
    *get_parent (self, GPOINTER_TO_UINT (spare)) = parent;
    return GPOINTER_TO_UINT (spare);
  }
  document->nodes = gltf_ensure_array (document->root, "nodes");
  json_object_set_string_member (gltf_append_object (document->nodes), "name", name);
  return g_array_append_val (self->parents, parent)->len - 1;
}

static gboolean
add_parts (GltfExport *self, GltfTarget target, GError **error)
{
  json_object_remove_member (get_node (self, target.index), "matrix");
  for (target.path = GLTF_TRANSLATION; target.path <= GLTF_SCALE; target.path++) {
    target.width = gltf_properties[target.path].width;
    if (target.link == GLTF_NONE)
      target.port = gltf_properties[target.path].port;
    if (!gltf_export_add_target (self, target, error))
      return FALSE;
  }
  return TRUE;
}

/* Puts a node between @target's child and its parent. */
static gboolean
add_link (GltfExport *self, GltfTarget target, guint link, GError **error)
{
  const char *child = gltf_get_string (get_node (self, target.child), "name", "node", NULL);
  g_autofree char *wanted = g_strdup_printf (link > 0 ? "%s-shear-%u" : "%s-parent", child, link),
                  *name = gltf_find_free_name (self->graph, wanted);

  target.link = link;
  target.index = gltf_export_add_node (self, name, *get_parent (self, target.child));
  *get_parent (self, target.child) = target.index;
  return add_parts (self, target, error);
}

gboolean
gltf_export_complete_chain (GltfExport *self, GltfTarget *target, GError **error)
{
  /* Once there is a chain, the first link is no longer the child's parent. */
  if (!target->is_sheared || target->link != 0 || *get_parent (self, target->child) != target->index)
    return TRUE;
  for (guint link = 1; link < GLTF_CHAIN_LENGTH; link++)
    if (!add_link (self, *target, link, error))
      return FALSE;
  return TRUE;
}

static gboolean
is_aimed_at (const GltfExport *self, KlNode *node, const char *port)
{
  for (guint i = 0; i < self->clips->len; i++)
    if (kl_clip_find_channel (self->clips->pdata[i], node, port))
      return TRUE;
  return FALSE;
}

/* Whether the `parent` of @node is just an object's world, or nothing. */
static gboolean
find_parent (const GltfExport *self, GHashTable *indices, KlNode *node, guint *parent)
{
  g_autoptr (KlValue) constant = kl_node_get_constant (node, "parent");
  const char *port;
  KlNode *source = kl_node_get_source (node, "parent", &port);
  const gboolean is_plain = !is_aimed_at (self, node, "parent") &&
                            (source ? is_object (source) && g_str_equal (port, "world") : !constant);

  *parent = is_plain && source ? GPOINTER_TO_UINT (g_hash_table_lookup (indices, source)) : GLTF_NONE;
  return is_plain;
}

/* Any other matrix that it is placed in becomes a node above it. */
static gboolean
export_parent (GltfExport *self, GHashTable *indices, KlNode *node, guint index, GError **error)
{
  GltfTarget matrix = { node, "parent", .child = index };
  const char *port;
  KlNode *source = kl_node_get_source (node, "parent", &port);

  if (find_parent (self, indices, node, get_parent (self, index)))
    return TRUE;
  if (source && gltf_is_a (source, "attach") && g_str_equal (port, "value") &&
      !is_aimed_at (self, source, port) && !is_aimed_at (self, node, "parent") &&
      find_parent (self, indices, source, get_parent (self, index)))
    matrix = (GltfTarget){ source, "offset", .child = index };
  return add_link (self, matrix, 0, error) &&
         gltf_export_complete_chain (self, self->targets->pdata[self->targets->len - 1], error);
}

static gsize
count_numbers (const KlValue *value)
{
  gsize n = 0;

  g_free (kl_value_get_numbers (value, &n));
  return n;
}

static gsize
find_longest_key (gpointer track, gsize longest)
{
  for (guint i = 0; KL_IS_TRACK (track) && i < kl_track_get_n_keys (track); i++) {
    g_autoptr (KlKey) key = kl_track_get_key (track, kl_track_get_key_id (track, i));
    const gsize n = count_numbers (kl_key_get_value (key));

    longest = MAX (longest, n);
  }
  return longest;
}

static guint
count_weights (const GltfExport *self, KlNode *morph, gsize n_names)
{
  g_autoptr (KlValue) rest = kl_instance_read (self->instance, morph, "weights", NULL);
  gsize n = find_longest_key (kl_node_get_source (morph, "weights", NULL), rest ? count_numbers (rest) : 0);

  for (guint i = 0; i < self->clips->len; i++)
    n = find_longest_key (kl_clip_find_channel (self->clips->pdata[i], morph, "weights"), n);
  return (guint) MAX (n, n_names);
}

/* glTF has weights only where there is a mesh, so this is one of a single point. */
static void
add_point_mesh (GltfExport *self, KlNode *morph, JsonObject *node)
{
  static const double origin[3];
  GltfDocument *document = &self->writer.document;
  g_auto (GStrv) names = kl_node_get_morph_names (morph);
  const guint n_names = g_strv_length (names), n = count_weights (self, morph, n_names);
  JsonObject *mesh, *primitive, *accessor;
  guint point;

  if (n == 0)
    return;
  point = gltf_writer_add_accessor (&self->writer, GLTF_FLOAT, 3, 1, &accessor);
  gltf_set_numbers (accessor, "min", origin, 3);
  gltf_set_numbers (accessor, "max", origin, 3);
  document->meshes = gltf_ensure_array (document->root, "meshes");
  json_object_set_int_member (node, "mesh", gltf_length (document->meshes));
  mesh = gltf_append_object (document->meshes);
  primitive = gltf_append_object (gltf_ensure_array (mesh, "primitives"));
  json_object_set_int_member (primitive, "mode", 0);
  json_object_set_int_member (gltf_ensure_object (primitive, "attributes"), "POSITION", point);
  for (guint i = 0; i < n; i++) {
    json_object_set_int_member (gltf_append_object (gltf_ensure_array (primitive, "targets")), "POSITION",
                                point);
    if (n_names > 0)
      json_array_add_string_element (gltf_ensure_array (gltf_ensure_object (mesh, "extras"), "targetNames"),
                                     i < n_names ? names[i] : "");
  }
}

static gboolean
export_weights (GltfExport *self, KlNode *morph, guint index, GError **error)
{
  guint n;

  if (!gltf_member (get_node (self, index), "mesh"))
    add_point_mesh (self, morph, get_node (self, index));
  n = gltf_count_targets (&self->writer.document, get_node (self, index), error);
  return !*error &&
         (n == 0 || gltf_export_add_target (
                      self, (GltfTarget){ morph, "weights", index, GLTF_WEIGHTS, n, GLTF_NONE }, error));
}

static gboolean
export_object (GltfExport *self, GHashTable *indices, KlNode *node, GError **error)
{
  const guint index = GPOINTER_TO_UINT (g_hash_table_lookup (indices, node));

  if (is_aimed_at (self, node, "world"))
    return gltf_fail (error,
                      "a clip aims at %s.world, and glTF animates only a position, a rotation and a scale",
                      kl_node_get_name (node));
  return add_parts (self, (GltfTarget){ node, .index = index, .link = GLTF_NONE }, error) &&
         export_parent (self, indices, node, index, error) &&
         (!gltf_is_a (node, "morph") || export_weights (self, node, index, error));
}

/* It stays, because skins and extensions may count on its index. */
static void
empty_node (JsonObject *node)
{
  static const char *const members[] = { "name", "mesh", "skin", "weights", "camera" };

  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    json_object_remove_member (node, members[i]);
  gltf_drop_extension (node, "KHR_lights_punctual");
  gltf_drop_extension (node, "EXT_mesh_gpu_instancing");
}

static void
keep_nodes (GltfExport *self, const GPtrArray *kept, guint n_imported, GHashTable *indices)
{
  g_auto (GStrv) names = gltf_name_items (self->writer.document.nodes, "node");

  for (guint i = 0; i < kept->len; i++) {
    KlNode *node = kept->pdata[i];
    const char *name = gltf_get_string (get_node (self, i), "name", NULL, NULL);

    if (i >= n_imported) {
      if (name)
        g_hash_table_insert (self->spares, (gpointer) name, GUINT_TO_POINTER (i));
    } else if (!node || !is_object (node)) {
      empty_node (get_node (self, i));
    } else {
      g_hash_table_insert (indices, node, GUINT_TO_POINTER (i));
      if (!g_str_equal (names[i], kl_node_get_name (node)))
        json_object_set_string_member (get_node (self, i), "name", kl_node_get_name (node));
    }
  }
}

gboolean
gltf_export_nodes (GltfExport *self, const GPtrArray *kept, guint n_imported, GError **error)
{
  g_autoptr (GHashTable) indices = g_hash_table_new (NULL, NULL);
  KlNode **nodes = (KlNode **) self->nodes->pdata;

  keep_nodes (self, kept, n_imported, indices);
  for (guint i = 0; i < self->nodes->len; i++)
    if (is_object (nodes[i]) && !g_hash_table_contains (indices, nodes[i]))
      g_hash_table_insert (
        indices, nodes[i],
        GUINT_TO_POINTER (gltf_export_add_node (self, kl_node_get_name (nodes[i]), GLTF_NONE)));
  for (guint i = 0; i < self->nodes->len; i++)
    if (is_object (nodes[i]) && !export_object (self, indices, nodes[i], error))
      return FALSE;
  return TRUE;
}
