/* Turns a document's nodes and skins into ordinary nodes. */
#include "import.h"

#include "properties.h"
#include "shear.h"
#include "source.h"

char *
gltf_find_free_name (KlGraph *graph, const char *wanted)
{
  char *name = g_strdup (wanted);

  for (guint number = 2; kl_graph_find_node (graph, name, NULL); number++) {
    g_free (name);
    name = g_strdup_printf ("%s-%u", wanted, number);
  }
  return name;
}

KlNode *
gltf_add_helper (KlGraph *graph, const char *type, const char *name, GError **error)
{
  g_autofree char *free_name = gltf_find_free_name (graph, name);

  return kl_graph_add_node (graph, type, free_name, error);
}

static gboolean
set_part (KlNode *node, GltfPath path, const double *numbers, GError **error)
{
  return kl_node_set_numbers (node, gltf_properties[path].port, numbers, gltf_properties[path].width, error);
}

/* glTF forbids a matrix with shear, but converters write them. An `attach` node keeps one exact. */
static gboolean
set_matrix (const GltfImport *self, KlNode *node, const double matrix[16], GError **error)
{
  g_autofree char *name = g_strconcat (kl_node_get_name (node), "-matrix", NULL);
  KlAffine parts;
  KlNode *attach;

  kl_affine_from_matrix (&parts, matrix);
  if (!gltf_has_shear (&parts))
    return set_part (node, GLTF_TRANSLATION, parts.position, error) &&
           set_part (node, GLTF_ROTATION, parts.rotation, error) &&
           set_part (node, GLTF_SCALE, parts.scale, error);
  return (attach = gltf_add_helper (self->graph, "attach", name, error)) &&
         kl_node_set_numbers (attach, "offset", matrix, 16, error) &&
         kl_node_connect_port (node, "parent", attach, "value", error);
}

static gboolean
has_parts (JsonObject *object)
{
  return gltf_member (object, "translation") || gltf_member (object, "rotation") ||
         gltf_member (object, "scale");
}

static gboolean
is_identity (const double matrix[16])
{
  for (guint i = 0; i < 16; i++)
    if (matrix[i] != (i % 5 == 0))
      return FALSE;
  return TRUE;
}

/* Some writers give a matrix that does nothing beside the parts. */
static gboolean
set_transform (const GltfImport *self, KlNode *node, JsonObject *object, GError **error)
{
  double numbers[16];

  if (gltf_get_numbers (object, "matrix", 16, numbers, error) &&
      !(has_parts (object) && is_identity (numbers)))
    return has_parts (object)
             ? gltf_fail (error, "it has both a 'matrix' and a translation, rotation or scale; remove one")
             : set_matrix (self, node, numbers, error);
  for (GltfPath path = GLTF_TRANSLATION; path <= GLTF_SCALE && !*error; path++)
    if (gltf_get_numbers (object, gltf_properties[path].name, gltf_properties[path].width, numbers, error))
      set_part (node, path, numbers, error);
  return !*error;
}

/* The names are a custom and no part of the format, so faulty ones are passed over. */
static gboolean
name_targets (GltfDocument *document, KlNode *node, JsonObject *mesh, guint n, GError **error)
{
  JsonArray *list = gltf_get_array (gltf_get_object (mesh, "extras", NULL), "targetNames", NULL);
  g_autofree const char **names = g_new0 (const char *, n + 1);

  for (guint i = 0; i < n; i++) {
    JsonNode *item = gltf_length (list) == n ? json_array_get_element (list, i) : NULL;

    names[i] = item && JSON_NODE_HOLDS_VALUE (item) ? json_node_get_string (item) : NULL;
    if (!names[i] || !gltf_document_spend (document, GLTF_NUMBERS_IN_A_NAME + strlen (names[i]), error))
      return !*error;
  }
  return kl_node_set_morph_names (node, names, error);
}

guint
gltf_import_count_targets (GltfImport *self, JsonObject *node, GError **error)
{
  GltfDocument *document = &self->document;
  JsonObject *mesh =
    gltf_get_item (document->meshes, gltf_get_index (node, "mesh", document->meshes, error), error);

  return gltf_document_spend (document, gltf_length (gltf_get_array (mesh, "primitives", error)), error)
           ? gltf_count_targets (document, node, error)
           : 0;
}

static gboolean
set_weights (GltfImport *self, KlNode *node, JsonObject *object, GError **error)
{
  GltfDocument *document = &self->document;
  const guint n = gltf_import_count_targets (self, object, error);
  JsonObject *mesh =
    gltf_get_item (document->meshes, gltf_get_index (object, "mesh", document->meshes, error), error);
  g_autofree double *weights = g_new0 (double, n);

  if (n == 0 || !gltf_document_spend (document, n, error))
    return !*error;
  gltf_get_numbers (gltf_member (object, "weights") ? object : mesh, "weights", n, weights, error);
  return !*error && kl_node_set_numbers (node, "weights", weights, n, error) &&
         name_targets (document, node, mesh, n, error);
}

static gboolean
set_parent (KlNode *node, KlNode *parent, GError **error)
{
  KlNode *attach = kl_node_get_source (node, "parent", NULL);

  return kl_node_connect_port (attach ? attach : node, "parent", parent, "world", error);
}

/* All the file's nodes have their names before any helper takes one. */
static gboolean
import_nodes (GltfImport *self, const char *const *names, GError **error)
{
  const GltfDocument *document = &self->document;
  g_autofree guint *parents = gltf_find_parents (document, error);

  for (guint i = 0; parents && names[i]; i++) {
    const guint n_targets =
      gltf_import_count_targets (self, gltf_get_item (document->nodes, i, error), error);

    if (*error)
      return gltf_blame (error, "nodes", i);
    g_ptr_array_add (self->nodes,
                     kl_graph_add_node (self->graph, n_targets > 0 ? "morph" : "transform", names[i], error));
  }
  for (guint i = 0; parents && !*error && i < self->nodes->len; i++) {
    JsonObject *object = gltf_get_item (document->nodes, i, error);
    KlNode *node = self->nodes->pdata[i];

    if (!set_transform (self, node, object, error) || !set_weights (self, node, object, error) ||
        (parents[i] != GLTF_NONE && !set_parent (node, self->nodes->pdata[parents[i]], error)))
      return gltf_blame (error, "nodes", i);
  }
  return !*error;
}

static gboolean
import_skin (GltfImport *self, JsonObject *skin, const char *wanted, GError **error)
{
  GltfDocument *document = &self->document;
  JsonArray *indices = gltf_get_array (skin, "joints", error);
  const guint accessor = gltf_get_index (skin, "inverseBindMatrices", document->accessors, error);
  const gsize n = gltf_length (indices);
  g_autofree char *name = gltf_find_free_name (self->graph, wanted);
  g_autofree KlNode **joints = g_new (KlNode *, n);
  g_auto (GltfArray) binds = { 0 };

  for (guint i = 0; i < n && !*error; i++) {
    const guint index = gltf_to_index (json_array_get_element (indices, i), "joints", document->nodes, error);

    joints[i] = *error ? NULL : self->nodes->pdata[index];
  }
  if (accessor == GLTF_NONE) {
    binds.numbers = g_new (float, 16 * n);
    for (gsize i = 0; i < 16 * n; i++)
      binds.numbers[i] = i % 16 % 5 == 0 ? 1 : 0;
  } else if (gltf_read_accessor (document, accessor, &binds, error) &&
             (binds.width != 16 || binds.count < n)) {
    gltf_fail (error, "'inverseBindMatrices' must have a MAT4 for each of the %zu joints", n);
  }
  return !*error && kl_graph_add_skeleton (self->graph, name, joints, n, binds.numbers, 16 * n, error);
}

static gboolean
import_skins (GltfImport *self, GError **error)
{
  g_auto (GStrv) names = gltf_name_items (self->document.skins, "skin");

  for (guint i = 0; names[i]; i++)
    if (!import_skin (self, gltf_get_item (self->document.skins, i, error), names[i], error))
      return gltf_blame (error, "skins", i);
  return TRUE;
}

gboolean
gltf_import (KlGraph *graph, GBytes *contents, const char *path, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GHashTable) pointers = g_hash_table_new (g_str_hash, g_str_equal);
  GltfImport self = { .graph = graph, .nodes = nodes, .pointers = pointers };
  g_auto (GStrv) names = NULL;
  GError *fault = NULL;
  gboolean is_done;

  if (gltf_document_parse (&self.document, contents, path, &fault))
    names = gltf_name_items (self.document.nodes, "node");
  is_done = names && gltf_check_required_extensions (&self.document, &fault) &&
            import_nodes (&self, (const char *const *) names, &fault) &&
            gltf_import_animations (&self, &fault) && import_skins (&self, &fault) &&
            gltf_add_source (graph, path, nodes, (const char *const *) names, &fault);
  gltf_document_clear (&self.document);
  if (!is_done)
    g_propagate_error (error, fault);
  return is_done;
}
