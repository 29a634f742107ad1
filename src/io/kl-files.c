/* Files and streams, for scenes and for the formats that plugins add. */
#include "graph/kl-library.h"
#include "graph/kl-undo.h"
#include "io/kl-models-private.h"
#include "io/kl-scene.h"
#include "node/kl-registry-private.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define MOST_BYTES G_MAXINT32

/**
 * kl_read_file:
 * @path: (type filename): a file, such as one that an importer's file refers to
 * @error: return location for an error
 *
 * Refuses a device, and a file that is past the limit on size.
 *
 * Returns: (transfer full): its contents
 */
GBytes *
kl_read_file (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  GStatBuf status = { 0 };
  char *contents;
  gsize size;

  g_stat (path, &status);
  if (S_ISCHR (status.st_mode) || S_ISBLK (status.st_mode))
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "%s: this is a device, and not a file", name);
  else if (status.st_size > MOST_BYTES)
    g_set_error (error, KL_ERROR, KL_ERROR_LIMIT, "%s: a file can have at most 2 GiB", name);
  else if (g_file_get_contents (path, &contents, &size, error))
    return g_bytes_new_take (contents, size);
  return NULL;
}

static KlGraph *
import (const KlFileFormat *format, GBytes *contents, const char *path, const char *name, GError **error)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  const guint limit = kl_graph_get_undo_limit (graph);

  kl_graph_set_undo_limit (graph, 0);
  if (format->read && format->read (graph, contents, path, error)) {
    kl_model_pack_clips (graph->model);
    kl_graph_set_undo_limit (graph, limit);
    return g_steal_pointer (&graph);
  }
  if (!format->read)
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "%s files can be written, but not read",
                 format->extension);

  /* A message that starts with a line and a column goes on from the name. */
  g_prefix_error (error, error && *error && g_ascii_isdigit (*(*error)->message) ? "%s:" : "%s: ", name);
  return NULL;
}

/**
 * kl_graph_new_from_file:
 * @path: (type filename): a scene, or a file whose extension a plugin imports
 * @error: return location for an error, as `FILE:LINE:COLUMN: what is wrong`
 *
 * Returns: (transfer full): the file's graph
 */
KlGraph *
kl_graph_new_from_file (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *name = NULL, *folder = NULL;
  const KlFileFormat *format;

  g_return_val_if_fail (path, NULL);

  if (!(bytes = kl_read_file (path, error)))
    return NULL;
  name = g_filename_display_name (path);
  format = kl_registry_find_file_format (kl_registry_get (), path);
  return format ? import (format, bytes, path, name, error)
                : kl_graph_load (g_steal_pointer (&bytes), name, folder = g_path_get_dirname (path), error);
}

/**
 * kl_graph_new_from_stream:
 * @stream: a scene, which is read to its end and left open
 * @name: what to call it in messages
 * @cancellable: (nullable): stops the reading
 * @error: return location for an error
 *
 * Returns: (transfer full): the scene's graph
 */
KlGraph *
kl_graph_new_from_stream (GInputStream *stream, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();

  g_return_val_if_fail (name, NULL);

  if (g_output_stream_splice (memory, stream, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, cancellable, error) < 0)
    return NULL;
  return kl_graph_load (g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory)), name, NULL,
                        error);
}

/**
 * kl_graph_save_to_stream:
 * @self: a graph
 * @stream: where to write it as a scene; it is left open
 * @cancellable: (nullable): stops the writing
 * @error: return location for an error
 *
 * Nothing is written unless the whole scene can be spelled.
 *
 * Returns: whether it has been written
 */
gboolean
kl_graph_save_to_stream (KlGraph *self, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autofree char *text = kl_graph_to_string (self, error);

  return text && g_output_stream_write_all (stream, text, strlen (text), NULL, cancellable, error);
}

static char *
spell_for (KlGraph *self, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path), *text = kl_graph_spell (self, folder, error);
  const char *extension = strrchr (path, '.');

  return text && extension && g_ascii_strcasecmp (extension, ".json") == 0 ? kl_yaml_to_json (text, error)
                                                                           : g_steal_pointer (&text);
}

static GBytes *
make_contents (KlGraph *self, const char *path, GError **error)
{
  const KlFileFormat *format = kl_registry_find_file_format (kl_registry_get (), path);
  char *text = format ? NULL : spell_for (self, path, error);

  if (format && format->write)
    return format->write (self, path, error);
  if (format)
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "%s files can be read, but not written",
                 format->extension);
  return text ? g_bytes_new_take (text, strlen (text)) : NULL;
}

/**
 * kl_graph_save:
 * @self: a graph
 * @path: (type filename): where to save it; a link is followed, and a file keeps its permissions
 * @error: return location for an error
 *
 * Writes a scene, as JSON if the path ends in `.json`, or the format of a plugin that has the path's
 * extension. The file is replaced in one step,
 * so that a failure leaves the old one whole.
 *
 * Returns: whether it has been saved
 */
gboolean
kl_graph_save (KlGraph *self, const char *path, GError **error)
{
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *target = NULL;
  GStatBuf status = { .st_mode = 0666 };

  g_return_val_if_fail (KL_IS_GRAPH (self) && path, FALSE);

  contents = make_contents (self, path, error);
  target = realpath (path, NULL);
  g_stat (path, &status);
  if (!contents || !g_file_set_contents_full (target ? target : path, g_bytes_get_data (contents, NULL),
                                              (gssize) g_bytes_get_size (contents),
                                              G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                              (int) (status.st_mode & 0777), error))
    return FALSE;

  /* The umask has had its say on the new file, and is not meant for one that was there. */
  if (target)
    g_chmod (target, status.st_mode & 0777);
  return TRUE;
}
