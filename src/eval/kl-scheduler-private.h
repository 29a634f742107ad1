/* The scheduler brings steps up to date in two passes. Going upstream, it collects the lanes that
 * they need as one task for each chunk. Coming back, it runs those of them that are stale. A task
 * with lazy inputs first asks which of them it needs, and has those pulled in the same way. */
#pragma once

#include "eval/kl-store-private.h"

/* Adds a step to those that the next kl_scheduler_collect() starts from. */
void kl_scheduler_want (KlStore *store, KlStep step);

/* Appends a task for each chunk that is needed, readers before their sources. */
void kl_scheduler_collect (KlStore *store, KlTasks *tasks);

/* Runs tasks that were collected while nothing was verified. They serve until a step is evicted or
 * an override comes or goes. */
gboolean kl_scheduler_run (KlStore *store, const KlTasks *tasks, GError **error);

/* The same, with the tasks of each depth on several threads if they have this many lanes. */
#define KL_FEWEST_SHARED_LANES 32768
gboolean kl_scheduler_share (KlStore *store, const KlTasks *tasks, GError **error);

gboolean kl_scheduler_pull (KlStore *store, KlStep step, GError **error);

/* The time until which every step that has been verified in this epoch stays as it is. */
double kl_scheduler_find_hold (const KlStore *store);
