/* Reads and writes glTF 2.0. */
#include "export.h"
#include "import.h"
#include "source.h"

static const KlFileFormat text_format = { KL_FILE_FORMAT_INIT, ".gltf", gltf_import, gltf_export_text };
static const KlFileFormat binary_format = { KL_FILE_FORMAT_INIT, ".glb", gltf_import, gltf_export_binary };

static gboolean
start (KlRegistry *registry, GError **error)
{
  return kl_registry_add_node_type (registry, &gltf_source_info, error) &&
         kl_registry_add_node_type (registry, &gltf_export_info, error) &&
         kl_registry_add_file_format (registry, &text_format, error) &&
         kl_registry_add_file_format (registry, &binary_format, error);
}

KL_DEFINE_PLUGIN (start)
