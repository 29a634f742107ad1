#include "value/kl-error.h"

/**
 * kl_error_quark:
 *
 * Returns: the domain of [error@Error]
 */
GQuark
kl_error_quark (void)
{
  return g_quark_from_static_string ("kl-error-quark");
}
