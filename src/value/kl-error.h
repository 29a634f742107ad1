#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

#define KL_ERROR (kl_error_quark ())

/**
 * KlError:
 * @KL_ERROR_INVALID: text or a value makes no sense where it was given
 * @KL_ERROR_NOT_FOUND: there is no such node, port, key or type
 * @KL_ERROR_EXISTS: the name is taken
 * @KL_ERROR_TYPE: two types had to be equal and are not
 * @KL_ERROR_CYCLE: a connection would make a port depend on itself
 * @KL_ERROR_VERSION: a file or a description is newer than this library
 * @KL_ERROR_LIMIT: the input is past a stated limit
 * @KL_ERROR_COMPUTE: a node could not compute its result
 * @KL_ERROR_PINNED: a pinned instance would have to consult its graph
 *
 * What went wrong. A call that fails leaves the graph as it was.
 */
typedef enum {
  KL_ERROR_INVALID,
  KL_ERROR_NOT_FOUND,
  KL_ERROR_EXISTS,
  KL_ERROR_TYPE,
  KL_ERROR_CYCLE,
  KL_ERROR_VERSION,
  KL_ERROR_LIMIT,
  KL_ERROR_COMPUTE,
  KL_ERROR_PINNED,
} KlError;

KL_API GQuark kl_error_quark (void);

G_END_DECLS
