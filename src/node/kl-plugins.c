/* Loads plugins into a registry, and keeps the file formats that they add. */
#include "node/kl-registry-private.h"

#include "value/kl-error-private.h"

#include <gmodule.h>

static const char *const scene_extensions[] = { ".yaml", ".yml", ".json", NULL };

const KlFileFormat *
kl_registry_find_file_format (KlRegistry *self, const char *path)
{
  const char *extension = strrchr (path, '.');
  KL_LOCK_REGISTRY (self);

  for (guint i = 0; extension && i < self->formats->len; i++)
    if (g_ascii_strcasecmp (((const KlFileFormat *) self->formats->pdata[i])->extension, extension) == 0)
      return self->formats->pdata[i];
  return NULL;
}

gboolean
kl_registry_add_file_format (KlRegistry *self, const KlFileFormat *format, GError **error)
{
  KlFileFormat copy;
  KL_LOCK_REGISTRY (self);

  g_return_val_if_fail (format && format->struct_size > 0 && format->extension &&
                          strrchr (format->extension, '.') == format->extension,
                        FALSE);

  if (format->struct_size > sizeof copy)
    return kl_fail (error, KL_ERROR_VERSION, "the file format '%s' needs a newer Keyloom", format->extension);
  if (kl_registry_find_file_format (self, format->extension) ||
      kl_word_find (scene_extensions, format->extension) >= 0)
    return kl_fail (error, KL_ERROR_EXISTS, "there is already a file format '%s'", format->extension);
  kl_copy_sized (&copy, sizeof copy, format, format->struct_size);
  g_ptr_array_add (self->formats, g_memdup2 (&copy, sizeof copy));
  return TRUE;
}

/**
 * kl_registry_list_extensions:
 * @self: the registry
 *
 * Returns: (transfer full): the extensions of scene files, and then those of the formats that plugins
 *   have added, each with its dot
 */
GStrv
kl_registry_list_extensions (KlRegistry *self)
{
  g_autoptr (GStrvBuilder) extensions = g_strv_builder_new ();
  KL_LOCK_REGISTRY (self);

  g_strv_builder_addv (extensions, (const char **) scene_extensions);
  for (guint i = 0; i < self->formats->len; i++)
    g_strv_builder_add (extensions, ((const KlFileFormat *) self->formats->pdata[i])->extension);
  return g_strv_builder_end (extensions);
}

static gboolean
start_plugin (KlRegistry *self, const KlPlugin *plugin, GError **error)
{
  const KlRegistryMark mark = kl_registry_mark (self);

  if (plugin->start (self, error))
    return TRUE;
  kl_registry_rewind (self, mark);
  return *error ? FALSE : kl_fail (error, KL_ERROR_INVALID, "it failed to start");
}

static gboolean
load_plugin (KlRegistry *self, const char *path, const char *version, GError **error)
{
  GModule *module = g_module_open_full (path, G_MODULE_BIND_LOCAL, error);
  const KlPlugin *plugin = NULL;

  if (!module)
    return FALSE;

  /* Whatever it has registered, with GObject too, points into it. */
  g_module_make_resident (module);
  if (!g_module_symbol (module, "kl_plugin", (gpointer *) &plugin) || !plugin)
    return kl_fail (error, KL_ERROR_INVALID, "it is not a Keyloom plugin");
  if (plugin->abi != KL_PLUGIN_ABI)
    return kl_fail (error, KL_ERROR_VERSION, "it was built for plugin ABI %u, and this Keyloom has %d",
                    plugin->abi, KL_PLUGIN_ABI);
  if (plugin->get_version () != version)
    return kl_fail (error, KL_ERROR_VERSION, "it is linked to another copy of Keyloom");

  return start_plugin (self, plugin, error);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
kl_registry_load_plugins (KlRegistry *self, const char *folder, const char *version)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  const char *name;
  KL_LOCK_REGISTRY (self);

  while (listing && (name = g_dir_read_name (listing)))
    if (g_str_has_suffix (name, ".so"))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_names);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *shown = g_filename_display_name (paths->pdata[i]);
    g_autoptr (GError) error = NULL;

    /* The first file with a name is the one that counts, so a user's plugin can replace one that is installed. */
    if (g_hash_table_add (self->plugins, g_path_get_basename (paths->pdata[i])) &&
        !load_plugin (self, paths->pdata[i], version, &error))
      g_ptr_array_add (self->problems,
                       g_strdup_printf ("the plugin %s was not loaded: %s", shown, error->message));
  }
}

/**
 * kl_registry_list_problems:
 * @self: the registry
 *
 * Returns: (transfer full): a message for each plugin that was broken, mismatched or clashing
 */
GStrv
kl_registry_list_problems (KlRegistry *self)
{
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();
  KL_LOCK_REGISTRY (self);

  for (guint i = 0; i < self->problems->len; i++)
    g_strv_builder_add (problems, self->problems->pdata[i]);
  return g_strv_builder_end (problems);
}
