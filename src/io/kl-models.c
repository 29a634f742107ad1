/* Copying a model into a scene. */
#include "io/kl-models-private.h"

#include "animate/kl-animate-private.h"
#include "io/kl-scene.h"
#include "node/kl-registry-private.h"
#include "play/kl-clips.h"
#include "value/kl-error-private.h"

#include <errno.h>
#include <stdlib.h>

#define MOST_NODES 1000000

static void
free_import (gpointer data)
{
  KlImport *self = data;

  g_clear_object (&self->root);
  g_object_unref (self->original);
  g_free (self->name);
  g_free (self->path);
  g_free (self);
}

static char *
resolve (const char *path, GError **error)
{
  char *resolved = realpath (path, NULL);
  const int cause = errno;
  g_autofree char *name = resolved ? NULL : g_filename_display_name (path);

  if (name)
    g_set_error (error, G_FILE_ERROR, (int) g_file_error_from_errno (cause), "%s: %s", name,
                 g_strerror (cause));
  return resolved;
}

char *
kl_resolve_within (const char *folder, const char *file, GError **error)
{
  g_autofree char *top = resolve (folder, error), *joined = top ? g_canonicalize_filename (file, top) : NULL,
                  *path = joined ? resolve (joined, error) : NULL;
  g_autofree char *prefix = path ? g_build_filename (top, "/", NULL) : NULL;

  if (path && !g_str_has_prefix (path, prefix)) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "a model must be in the scene's own folder, or below it");
    return NULL;
  }
  return g_steal_pointer (&path);
}

/* A node that computes nothing and only lists others is an importer's note about its file. */
GPtrArray *
kl_import_list_parts (const KlImport *self)
{
  GPtrArray *parts = g_ptr_array_new ();

  for (const GList *link = self->original->model->nodes.head; link; link = link->next)
    if (((KlNode *) link->data)->type->n_kernels > 0 || !((KlNode *) link->data)->type->added)
      g_ptr_array_add (parts, link->data);
  return parts;
}

char *
kl_import_name_copy (const KlImport *self, const KlNode *original)
{
  return g_strjoin ("/", self->name, original->name, NULL);
}

/* A file is read once, however often it is used. */
static KlGraph *
open_original (KlGraph *self, const char *path, GError **error)
{
  for (guint i = 0; i < self->imports->len; i++)
    if (g_str_equal (((KlImport *) self->imports->pdata[i])->path, path))
      return g_object_ref (((KlImport *) self->imports->pdata[i])->original);
  if (kl_registry_find_file_format (self->model->registry, path) &&
      g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return kl_graph_new_from_file (path, error);
  g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "a model is a file that an importer reads, such as a .glb");
  return NULL;
}

static gsize
count_nodes (const KlGraph *graph)
{
  gsize n = graph->model->nodes.length;

  for (const GList *link = graph->model->clips.head; link; link = link->next)
    n += 1 + kl_clip_count_channels (link->data);
  return n;
}

static gboolean
copy_parts (const KlImport *self, KlGraph *graph, GError **error)
{
  g_autoptr (GPtrArray) parts = kl_import_list_parts (self), copies = NULL;
  g_autofree char *prefix = g_strconcat (self->name, "/", NULL);

  if ((graph->n_imported += count_nodes (self->original)) > MOST_NODES)
    return kl_fail (error, KL_ERROR_LIMIT, "a scene's models can have at most %d nodes and channels in all",
                    MOST_NODES);
  copies = kl_graph_copy_nodes (graph, (KlNode **) parts->pdata, parts->len, prefix, error);
  for (guint i = 0; copies && i < copies->len; i++) {
    KlPort *parent = kl_node_lookup (copies->pdata[i], "parent", NULL);

    if (parent && !parent->source && !parent->is_set && kl_port_get_type (parent) == &kl_matrix_type &&
        !kl_port_connect (parent, kl_node_lookup (self->root, "world", NULL), error))
      return FALSE;
  }
  return copies != NULL;
}

KlImport *
kl_graph_import_nodes (KlGraph *self, const char *name, const char *path, GError **error)
{
  KlGraph *original;
  KlImport *import;
  KlNode *root;

  if (!self->imports)
    self->imports = g_ptr_array_new_with_free_func (free_import);
  if (!(root = kl_graph_add_node (self, "transform", name, error)) ||
      !(original = open_original (self, path, error)))
    return NULL;
  import = g_memdup2 (&(KlImport){ g_object_ref (root), g_strdup (name), g_strdup (path), original },
                      sizeof *import);
  g_ptr_array_add (self->imports, import);
  return copy_parts (import, self, error) ? import : NULL;
}

gboolean
kl_import_add_clips (const KlImport *self, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (const GList *link = self->original->model->nodes.head; link; link = link->next)
    g_hash_table_insert (names, ((KlNode *) link->data)->name, kl_import_name_copy (self, link->data));
  for (const GList *link = self->original->model->clips.head; link; link = link->next) {
    g_autofree char *name = kl_import_name_copy (self, link->data);

    if (!kl_clip_rebind (link->data, kl_node_get_graph (self->root), name, names, error))
      return FALSE;
  }
  return TRUE;
}

/**
 * kl_graph_add_model:
 * @self: a graph
 * @name: a name that no node has
 * @path: (type filename): a file that an importer reads
 * @error: return location for an error
 *
 * Copies the file's nodes and clips, each named `NAME/ITS-OWN`. A scene that is saved in the file's
 * folder or above it refers to the file, for as long as no more than the nodes' inputs have been changed.
 *
 * Returns: (transfer none): a `transform` called @name, which places the model
 */
KlNode *
kl_graph_add_model (KlGraph *self, const char *name, const char *path, GError **error)
{
  g_autofree char *resolved = NULL;
  const KlImport *import;
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_GRAPH (self) && name && path, NULL);

  if (!(resolved = resolve (path, error)))
    return NULL;
  attempt = kl_model_attempt (self->model);
  import = kl_graph_import_nodes (self, name, resolved, error);
  return kl_attempt_end_with (attempt, import && kl_import_add_clips (import, error) ? import->root : NULL,
                              error);
}
