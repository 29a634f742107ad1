#include "source.h"

#include "import.h"

const KlNodeInfo gltf_source_info = {
  KL_NODE_INFO_INIT,
  .name = "gltf-source",
  .help = "The glTF file that the scene came from, whose meshes, skins and materials an export keeps.",
  .ports =
    (const KlPortInfo[]){ { "file", "string", "its path" },
                          { "names", "names", "the names that its nodes had, to notice if it changes" },
                          { NULL } },
  .added_ports = &(const KlPortInfo){ "NAME", "matrix", "node-INDEX is connected to what that node became" },
};

static char *
name_port (guint index)
{
  return g_strdup_printf ("node-%u", index);
}

/* A path that is not UTF-8 is kept as a URI. */
gboolean
gltf_add_source (KlGraph *graph, const char *path, const GPtrArray *nodes, const char *const *names,
                 GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL),
                  *uri = g_filename_to_uri (absolute, NULL, NULL);
  KlNode *source = gltf_add_helper (graph, gltf_source_info.name, gltf_source_info.name, error);

  if (!source ||
      !kl_node_set_string (source, "file", g_utf8_validate (absolute, -1, NULL) ? absolute : uri, error) ||
      !kl_node_set_morph_names (source, names, error))
    return FALSE;
  for (guint i = 0; i < nodes->len; i++) {
    g_autofree char *port = name_port (i);

    if (!kl_node_add_port (source, port, error) ||
        !kl_node_connect_port (source, port, nodes->pdata[i], "local", error))
      return FALSE;
  }
  return TRUE;
}

/* The file may have been replaced by an export of this scene, which has the names of that time. */
static GPtrArray *
match_nodes (KlNode *source, const GltfDocument *document, guint *n_imported, GError **error)
{
  g_auto (GStrv) were = kl_node_get_morph_names (source), are = gltf_name_items (document->nodes, "node");
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  *n_imported = g_strv_length (were);
  g_ptr_array_set_size (nodes, (int) gltf_length (document->nodes));
  for (guint i = 0; were[i]; i++) {
    g_autofree char *port = name_port (i);
    KlNode *node = kl_node_get_source (source, port, NULL);

    if (node && (i >= nodes->len ||
                 (!g_str_equal (are[i], were[i]) && !g_str_equal (are[i], kl_node_get_name (node))))) {
      gltf_fail (error, "it has changed since it was imported: nodes[%u] is no longer '%s'", i, were[i]);
      return NULL;
    }
    if (node)
      nodes->pdata[i] = node;
  }
  return g_steal_pointer (&nodes);
}

GPtrArray *
gltf_open_source (KlNode *source, GltfDocument *document, guint *n_imported, GError **error)
{
  g_autofree char *file = kl_node_read_string (source, "file", error), *path = NULL;
  g_autoptr (GBytes) contents = NULL;

  if (!file)
    return NULL;
  if (!(path = g_filename_from_uri (file, NULL, NULL)))
    path = g_strdup (file);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    gltf_fail (error, "there is no such file; correct it, or remove that node to export no meshes");
  else
    contents = kl_read_file (path, error);
  return contents && gltf_document_parse (document, contents, path, error)
           ? match_nodes (source, document, n_imported, error)
           : NULL;
}

void
gltf_blame_source (KlNode *source, GError **error)
{
  g_autofree char *file = kl_node_read_string (source, "file", NULL);

  g_prefix_error (error, "%s.file is '%s': ", kl_node_get_name (source), file ? file : "");
}
