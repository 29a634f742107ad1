#pragma once

#include "value/kl-api.h"

G_BEGIN_DECLS

KL_API guint kl_get_n_threads (void);
KL_API void kl_set_n_threads (guint n_threads);

G_END_DECLS
