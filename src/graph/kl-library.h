#pragma once

#include "node/kl-registry.h"

G_BEGIN_DECLS

KL_API const char *kl_get_version (void);
KL_API const char *kl_get_instruction_set (void);
KL_API KlRegistry *kl_registry_get (void);

G_END_DECLS
