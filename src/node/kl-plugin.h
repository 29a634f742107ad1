/* What a plugin exports, and the file formats that it may add. */
#pragma once

#include "node/kl-node-info.h"

G_BEGIN_DECLS

/* Changes when a plugin that was built before could no longer work. */
#define KL_PLUGIN_ABI 2

typedef struct {
  guint abi;
  const char *(*get_version) (void); /* shows which copy of Keyloom the plugin calls */

  /* Adds the plugin's types. If it fails, all that it has added is taken out again. */
  gboolean (*start) (KlRegistry *registry, GError **error);
} KlPlugin;

/* Makes a module a plugin. */
#ifdef __cplusplus
#define KL_DEFINE_PLUGIN(start) \
  extern "C" KL_API const KlPlugin kl_plugin = { KL_PLUGIN_ABI, kl_get_version, (start) };
#else
#define KL_DEFINE_PLUGIN(start) KL_API const KlPlugin kl_plugin = { KL_PLUGIN_ABI, kl_get_version, (start) };
#endif

#define KL_FILE_FORMAT_INIT .struct_size = sizeof (KlFileFormat)

struct _KlGraph;

/* An importer, an exporter or both. It must stay valid for as long as the process runs. */
typedef struct {
  gsize struct_size;
  const char *extension; /* with its dot, such as ".gltf" */

  /* Fills an empty graph from the @contents of the file at @path. */
  gboolean (*read) (struct _KlGraph *graph, GBytes *contents, const char *path, GError **error);

  /* Gives the contents for the file at @path, which Keyloom then replaces in one step. */
  GBytes *(*write) (struct _KlGraph *graph, const char *path, GError **error);
} KlFileFormat;

KL_API gboolean kl_registry_add_file_format (KlRegistry *self, const KlFileFormat *format, GError **error);

G_END_DECLS
