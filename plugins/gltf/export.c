/* Writes a scene into the file that it came from, or into an empty one. */
#include "export.h"

#include "source.h"

#include <math.h>
#include <string.h>

#define DEFAULT_TOLERANCE 0.0001

const KlNodeInfo gltf_export_info = {
  KL_NODE_INFO_INIT,
  .name = "gltf-export",
  .help = "Says how the scene is baked when it is exported to glTF.",
  .ports =
    (const KlPortInfo[]){
      { "end", "float", "where the scene's own animation ends; left out, where it comes to rest",
        .maximum = INFINITY },
      { "tolerance", "float", "how far a baked number may be off", .initial = G_STRINGIFY (DEFAULT_TOLERANCE),
        .minimum = 1e-6, .maximum = INFINITY },
      { "cubic", "bool", "if false, curves are baked, for programs that ignore tangents", .initial = "true" },
      { NULL } },
};

gboolean
gltf_is_a (KlNode *node, const char *family)
{
  return g_strcmp0 (kl_node_type_get_family (kl_node_get_node_type (node)), family) == 0;
}

static KlNode *
find_only (const GltfExport *self, const KlNodeInfo *info, GError **error)
{
  KlNode *found = NULL;

  for (guint i = 0; i < self->nodes->len; i++)
    if (gltf_is_a (self->nodes->pdata[i], info->name)) {
      if (found)
        gltf_fail (error, "an export takes one %s node, and the scene has '%s' and '%s'", info->name,
                   kl_node_get_name (found), kl_node_get_name (self->nodes->pdata[i]));
      found = self->nodes->pdata[i];
    }
  return *error ? NULL : found;
}

static gboolean
read_settings (GltfExport *self, GError **error)
{
  KlNode *settings = find_only (self, &gltf_export_info, error);
  g_autoptr (KlValue) end = NULL, cubic = NULL;

  if (!settings || !(cubic = kl_instance_read (self->instance, settings, "cubic", error)))
    return !*error;
  self->allows_cubics = kl_value_get_bool (cubic);
  self->tolerance = kl_instance_read_float (self->instance, settings, "tolerance", error);
  if (!*error &&
      ((end = kl_node_get_constant (settings, "end")) || kl_node_get_source (settings, "end", NULL)))
    self->end = kl_instance_read_float (self->instance, settings, "end", error);
  return !*error;
}

static void
list_aims (const GltfExport *self)
{
  for (guint i = 0; i < self->clips->len; i++) {
    g_autoptr (GPtrArray) channels = kl_clip_list_channels (self->clips->pdata[i]);

    for (guint k = 0; k < channels->len; k++)
      g_hash_table_add (self->aimed, kl_track_get_target (channels->pdata[k], NULL));
  }
}

static GPtrArray *
open_document (GltfExport *self, guint *n_imported, GError **error)
{
  static const char empty[] = "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{}]}";
  g_autoptr (GBytes) contents = g_bytes_new_static (empty, strlen (empty));
  KlNode *source = find_only (self, &gltf_source_info, error);
  g_autoptr (GPtrArray) kept = NULL;

  if (!source)
    return !*error && gltf_document_parse (&self->writer.document, contents, ".", error) ? g_ptr_array_new ()
                                                                                         : NULL;
  kept = gltf_open_source (source, &self->writer.document, n_imported, error);
  if (kept && gltf_writer_repack (&self->writer, error))
    return g_steal_pointer (&kept);
  gltf_blame_source (source, error);
  return NULL;
}

static gboolean
fill_document (GltfExport *self, GError **error)
{
  const GltfDocument *document = &self->writer.document;
  guint n_imported = 0;
  g_autoptr (GPtrArray) kept = read_settings (self, error) ? open_document (self, &n_imported, error) : NULL;
  g_autofree guint *old_parents = kept ? gltf_find_parents (document, error) : NULL;
  g_autofree char *generator = g_strconcat ("Keyloom ", kl_get_version (), NULL);

  if (!old_parents)
    return FALSE;
  json_object_set_string_member (gltf_ensure_object (document->root, "asset"), "generator", generator);
  g_array_append_vals (self->parents, old_parents, kept->len);
  list_aims (self);
  if (!gltf_export_nodes (self, kept, n_imported, error) || !gltf_export_pointers (self, error))
    return FALSE;
  if (self->targets->len == 0 && !document->meshes)
    return gltf_fail (error, "the scene has no transform or morph node to export");
  if (!gltf_export_animations (self, error))
    return FALSE;
  gltf_export_hierarchy (self, old_parents, kept->len);
  return TRUE;
}

static GBytes *export(KlGraph *graph, const char *path, gboolean is_binary, GError **error)
{
  g_autoptr (KlInstance) instance = kl_graph_new_instance (graph);
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph), clips = kl_graph_list_clips (graph),
                        targets = g_ptr_array_new_with_free_func ((GDestroyNotify) gltf_target_free);
  g_autoptr (GHashTable) aimed = g_hash_table_new (NULL, NULL),
                         spares = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) parents = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *name = g_filename_display_name (path);
  GltfExport self = {
    .graph = graph, instance, nodes, clips, aimed, targets, parents, spares, -1, DEFAULT_TOLERANCE, TRUE
  };
  GError *fault = NULL;
  GBytes *file;

  gltf_writer_init (&self.writer);
  file = fill_document (&self, &fault) ? gltf_writer_finish (&self.writer, is_binary, &fault) : NULL;
  gltf_writer_clear (&self.writer);
  if (!file)
    g_propagate_prefixed_error (error, fault, "%s: ", name);
  return file;
}

GBytes *
gltf_export_text (KlGraph *graph, const char *path, GError **error)
{
  return export(graph, path, FALSE, error);
}

GBytes *
gltf_export_binary (KlGraph *graph, const char *path, GError **error)
{
  return export(graph, path, TRUE, error);
}
