/* Start-up, which happens on first use. */
#include "graph/kl-library.h"

#include "kernels/kl-kernels-private.h"
#include "kl-nodes-private.h"
#include "node/kl-registry-private.h"

#include <dlfcn.h>

#define PLUGIN_FOLDER "keyloom-1/plugins"

static const char version[] = KL_VERSION;

static void
load_plugins_under (KlRegistry *registry, const char *parent)
{
  g_autofree char *folder = g_build_filename (parent, PLUGIN_FOLDER, NULL);

  kl_registry_load_plugins (registry, folder, version);
}

/* The installed plugins lie beside the library, wherever that has been put. */
static void
load_plugins (KlRegistry *registry)
{
  const char *path = g_getenv ("KEYLOOM_PLUGIN_PATH");
  g_auto (GStrv) folders = g_strsplit (path ? path : "", G_SEARCHPATH_SEPARATOR_S, 0);
  Dl_info library;

  for (char **folder = folders; *folder; folder++)
    kl_registry_load_plugins (registry, *folder, version);
  load_plugins_under (registry, g_get_user_data_dir ());
  if (dladdr (version, &library) && strchr (library.dli_fname, '/')) {
    g_autofree char *folder = g_path_get_dirname (library.dli_fname);

    load_plugins_under (registry, folder);
  }
}

/**
 * kl_registry_get:
 *
 * The first call loads the plugins in the folders of `KEYLOOM_PLUGIN_PATH`, and then those in
 * `keyloom-1/plugins` under the user's data folder and beside the library.
 *
 * Returns: (transfer none): the one registry
 */
KlRegistry *
kl_registry_get (void)
{
  /* A plugin may call this while it starts. */
  static GRecMutex lock;
  static KlRegistry *registry;
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&lock);

  if (!registry) {
    registry = kl_registry_new ();
    if (!kl_nodes_register (registry, NULL))
      g_return_val_if_reached (registry);
    load_plugins (registry);
  }
  return registry;
}

/**
 * kl_get_version:
 *
 * Returns: the version of the library that is running
 */
const char *
kl_get_version (void)
{
  return version;
}

/**
 * kl_get_instruction_set:
 *
 * Kernels use the widest instruction set that the CPU has, up to the one that the environment
 * variable `KEYLOOM_INSTRUCTION_SET` names. All give the same results.
 *
 * Returns: `baseline`, `avx2` or `avx512`
 */
const char *
kl_get_instruction_set (void)
{
  kl_registry_get ();
  return kl_kernels->name;
}
