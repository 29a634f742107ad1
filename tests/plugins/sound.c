/* A plugin that adds one of each thing. */
#include <keyloom-plugin.h>

static void
find_flat_slope (const KlCorner *corner, double *slope)
{
  memset (slope, 0, corner->n * sizeof *slope);
}

/* A .word file is the text of one string. */
static gboolean
read_word (KlGraph *graph, GBytes *contents, const char *path, GError **error)
{
  g_autofree char *word = g_strndup (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));

  return kl_node_set_string (kl_graph_add_node (graph, "value.string", "word", NULL), "value",
                             word ? word : "", error);
}

static GBytes *
write_word (KlGraph *graph, const char *path, GError **error)
{
  KlNode *node = kl_graph_find_node (graph, "word", error);
  char *word = node ? kl_node_read_string (node, "value", error) : NULL;

  return word ? g_bytes_new_take (word, strlen (word)) : NULL;
}

static const KlValueType stereo = { KL_VALUE_TYPE_INIT, .name = "stereo", .size = 2 * sizeof (float),
                                    .n_numbers = 2 };
static const KlNodeInfo flat = { KL_NODE_INFO_INIT, .name = "flat", .types = "stereo",
                                 .interpolation =
                                   &(const KlInterpolation){ "flat", .find_slope = find_flat_slope } };
static const KlFileFormat word = { KL_FILE_FORMAT_INIT, ".word", read_word, write_word };

static gboolean
start (KlRegistry *registry, GError **error)
{
  return kl_registry_add_value_type (kl_registry_get (), &stereo, error) &&
         kl_registry_add_node_type (registry, &flat, error) &&
         kl_registry_add_file_format (registry, &word, error);
}

KL_DEFINE_PLUGIN (start)
