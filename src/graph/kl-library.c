/* Start-up, which happens on first use. */
#include "graph/kl-library.h"

#include "kernels/kl-kernels-private.h"
#include "kl-nodes-private.h"
#include "node/kl-registry-private.h"

static gpointer
start (gpointer unused)
{
  KlRegistry *registry = kl_registry_new ();
  g_autoptr (GError) error = NULL;

  if (!kl_nodes_register (registry, &error))
    g_return_val_if_reached (registry);
  return registry;
}

/**
 * kl_registry_get:
 *
 * Returns: (transfer none): the one registry, which has the built-in types
 */
KlRegistry *
kl_registry_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, start, NULL);
}

/**
 * kl_get_version:
 *
 * Returns: the version of the library that is running
 */
const char *
kl_get_version (void)
{
  return KL_VERSION;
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
