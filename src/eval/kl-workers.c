#include "eval/kl-workers-private.h"

#define MOST_THREADS 256

static guint n_allowed;

/* It is counted, since a thread may come to it when all is done. */
typedef struct {
  KlJobFunc func;
  gpointer data;
  guint n_jobs;
  int next, n_workers;
  guint n_done;
  GMutex lock;
  GCond finished;
} Jobs;

/**
 * kl_set_n_threads:
 * @n_threads: how many threads one call may use, or 0 for `KEYLOOM_THREADS` or else one for each processor
 *
 * Results are the same bits with any number.
 */
void
kl_set_n_threads (guint n_threads)
{
  guint64 given = 0;

  if (n_threads == 0 && g_getenv ("KEYLOOM_THREADS"))
    g_ascii_string_to_unsigned (g_getenv ("KEYLOOM_THREADS"), 10, 0, G_MAXUINT, &given, NULL);
  g_atomic_int_set (&n_allowed, (guint) MIN (n_threads ? n_threads
                                             : given   ? given
                                                       : g_get_num_processors (),
                                             MOST_THREADS));
}

/**
 * kl_get_n_threads:
 *
 * Returns: how many threads one call may use
 */
guint
kl_get_n_threads (void)
{
  if (g_atomic_int_get (&n_allowed) == 0)
    kl_set_n_threads (0);
  return (guint) g_atomic_int_get (&n_allowed);
}

static void
clear_jobs (gpointer data)
{
  Jobs *self = data;

  g_mutex_clear (&self->lock);
  g_cond_clear (&self->finished);
}

static void
work (Jobs *self, guint worker)
{
  guint n_done = 0;

  for (guint job; (job = (guint) g_atomic_int_add (&self->next, 1)) < self->n_jobs; n_done++)
    self->func (self->data, job, worker);
  g_mutex_lock (&self->lock);
  if ((self->n_done += n_done) == self->n_jobs)
    g_cond_signal (&self->finished);
  g_mutex_unlock (&self->lock);
}

static void
help (gpointer jobs, G_GNUC_UNUSED gpointer data)
{
  work (jobs, (guint) g_atomic_int_add (&((Jobs *) jobs)->n_workers, 1));
  g_atomic_rc_box_release_full (jobs, clear_jobs);
}

void
kl_share_jobs (guint n_jobs, guint n_threads, KlJobFunc func, gpointer data)
{
  static GThreadPool *pool;
  Jobs *self = g_atomic_rc_box_new0 (Jobs);

  *self = (Jobs){ func, data, n_jobs, .n_workers = 1 };
  g_mutex_init (&self->lock);
  g_cond_init (&self->finished);
  if (g_once_init_enter (&pool))
    g_once_init_leave (&pool, g_thread_pool_new (help, NULL, MOST_THREADS, FALSE, NULL));
  for (guint i = 1; i < MIN (n_threads, n_jobs); i++)
    g_thread_pool_push (pool, g_atomic_rc_box_acquire (self), NULL);
  work (self, 0);
  g_mutex_lock (&self->lock);
  while (self->n_done < n_jobs)
    g_cond_wait (&self->finished, &self->lock);
  g_mutex_unlock (&self->lock);
  g_atomic_rc_box_release_full (self, clear_jobs);
}
