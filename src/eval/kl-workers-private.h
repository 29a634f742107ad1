#pragma once

#include "eval/kl-workers.h"

/* @worker is below the count of threads that was asked for, and no two jobs have the same at once. */
typedef void (*KlJobFunc) (gpointer data, guint job, guint worker);

/* Does all the jobs, on this thread and on up to @n_threads - 1 more. It waits for no thread to start. */
void kl_share_jobs (guint n_jobs, guint n_threads, KlJobFunc func, gpointer data);
