/* Built once for each way in which a module can fail to be a plugin. */
#include <keyloom-plugin.h>

#if defined(FAULT_clashing)
static gboolean
start (KlRegistry *registry, GError **error)
{
  static const KlValueType half = { KL_VALUE_TYPE_INIT, .name = "half", .size = sizeof (float),
                                    .n_numbers = 1 };
  static const KlNodeInfo fine = { KL_NODE_INFO_INIT, .name = "fine" },
                          taken = { KL_NODE_INFO_INIT, .name = "transform" };

  return kl_registry_add_value_type (registry, &half, error) &&
         kl_registry_find_node_type (registry, "track.half", error) &&
         kl_registry_add_node_type (registry, &fine, error) &&
         kl_registry_add_node_type (registry, &taken, error);
}

KL_DEFINE_PLUGIN (start)
#elif defined(FAULT_mismatched)
KL_API const KlPlugin kl_plugin = { KL_PLUGIN_ABI + 1 };
#elif defined(FAULT_unresolved)
gboolean kl_function_from_the_future (KlRegistry *registry, GError **error);

KL_DEFINE_PLUGIN (kl_function_from_the_future)
#else
KL_API const int not_a_plugin = 1;
#endif
