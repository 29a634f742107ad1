/* Calls a chunk's kernel, and answers what that asks of the scheduler. */
#pragma once

#include "eval/kl-store-private.h"

/* Computes @lanes and marks their readers. Returns the lanes that failed, and leaves the first
 * error in the store. */
guint64 kl_run_compute (KlStore *store, guint id, guint64 lanes, guint64 fresh);

/* Wants the lazy inputs that @lanes need. */
void kl_run_select (KlStore *store, guint id, guint64 lanes);
