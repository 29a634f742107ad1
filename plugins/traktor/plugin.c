/* Reads the theater data of Traktor's scenes. */
#include "acts.h"
#include "cast.h"
#include "motion.h"

static gboolean
import (KlGraph *graph, GBytes *contents, const char *path, GError **error)
{
  g_autoptr (GPtrArray) elements = xml_parse (contents, error);
  g_auto (TraktorScript) script = { 0 };

  return elements && traktor_script_read (&script, elements, error) &&
         traktor_add_cast (graph, &script, error) && traktor_add_acts (graph, &script, error);
}

static const KlFileFormat scene_format = { KL_FILE_FORMAT_INIT, ".xdi", import };
static const KlFileFormat fragment_format = { KL_FILE_FORMAT_INIT, ".xml", import };

static gboolean
start (KlRegistry *registry, GError **error)
{
  return kl_registry_add_node_type (registry, &traktor_interpolator_info, error) &&
         kl_registry_add_node_type (registry, &traktor_angles_info, error) &&
         kl_registry_add_file_format (registry, &scene_format, error) &&
         kl_registry_add_file_format (registry, &fragment_format, error);
}

KL_DEFINE_PLUGIN (start)
