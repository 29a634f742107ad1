/* Sampling a request at many times. Each thread has a store of its own for that. */
#include "eval/kl-request-private.h"

#include "eval/kl-workers-private.h"
#include "value/kl-error-private.h"

#include <math.h>

#define MOST_SAMPLED_NUMBERS (G_MAXUINT32 / sizeof (double))

/* A thread's store costs about as much to make as this many samples. */
#define FEWEST_SHARED_SAMPLES 128
#define FEWEST_SHARED_LANES 262144
#define SAMPLES_IN_A_JOB 32

typedef struct {
  KlRequest *request;
  KlRate rate;
  double start;
  guint n_samples;
  gsize *ends; /* of each port's numbers in a sample */
  gsize width;
  double *numbers;
  guint8 *is_done; /* for each job */
  KlStore **stores;
} Sampling;

static guint
count_numbers (const KlRequest *request, const KlStore *store, guint index)
{
  return kl_data_count (kl_port_get_type (request->ports->pdata[index]),
                        store->memory + request->addresses[index].offset);
}

static gboolean
take_sample (const Sampling *self, const KlStore *store, gsize sample, GError **error)
{
  const KlRequest *request = self->request;

  for (guint i = 0; i < request->ports->len; i++) {
    const KlValueType *type = kl_port_get_type (request->ports->pdata[i]);

    if (!kl_value_type_is_numeric (type) ||
        count_numbers (request, store, i) != self->ends[i + 1] - self->ends[i])
      return kl_fail (error, KL_ERROR_TYPE, "port %u of the request has no fixed count of numbers", i);
    kl_data_to_numbers (type, store->memory + request->addresses[i].offset,
                        self->numbers + sample * self->width + self->ends[i]);
  }
  return TRUE;
}

static void
sample_aside (gpointer data, guint job, guint worker)
{
  const Sampling *self = data;
  KlStore *store = self->stores[worker]
                     ? self->stores[worker]
                     : (self->stores[worker] = kl_store_new_like (&self->request->instance->store));
  gboolean is_done = TRUE;

  for (gsize i = (gsize) job * SAMPLES_IN_A_JOB;
       is_done && i < MIN (self->n_samples, ((gsize) job + 1) * SAMPLES_IN_A_JOB); i++) {
    kl_store_set_time (store, kl_rate_advance (&self->rate, self->start, (double) i));
    is_done = kl_scheduler_run (store, &self->request->tasks, NULL) && take_sample (self, store, i, NULL);
  }
  self->is_done[job] = is_done != FALSE;
}

static void
share (Sampling *self, guint n_jobs)
{
  const guint n_threads = MIN (kl_get_n_threads (), self->n_samples / FEWEST_SHARED_SAMPLES);
  const KlView *view = &self->request->instance->view;

  if (n_threads < 2 || self->request->n_lanes * self->n_samples < FEWEST_SHARED_LANES ||
      !kl_request_is_routine (self->request) || view->trace || view->costs)
    return;
  self->stores = g_new0 (KlStore *, n_threads);
  kl_share_jobs (n_jobs, n_threads, sample_aside, self);
  for (guint i = 0; i < n_threads; i++)
    g_clear_pointer (&self->stores[i], kl_store_free);
  g_free (self->stores);
}

static gboolean
update_at (const Sampling *self, gsize sample, GError **error)
{
  kl_instance_set_time (self->request->instance, kl_rate_advance (&self->rate, self->start, (double) sample));
  return kl_request_update (self->request, error);
}

/* The first sample fixes the columns. What other threads have failed at is done again here, for its error. */
static gboolean
take_samples (Sampling *self, GError **error)
{
  const guint n_jobs = (self->n_samples - 1) / SAMPLES_IN_A_JOB + 1, n_ports = self->request->ports->len;
  const KlStore *store = &self->request->instance->store;
  g_autofree gsize *ends = g_new0 (gsize, n_ports + 1);
  g_autofree guint8 *is_done = g_new0 (guint8, n_jobs);

  if (!update_at (self, 0, error))
    return FALSE;
  for (guint i = 0; i < n_ports; i++)
    ends[i + 1] = ends[i] + count_numbers (self->request, store, i);
  if ((self->width = ends[n_ports]) > MOST_SAMPLED_NUMBERS / self->n_samples)
    return kl_fail (error, KL_ERROR_LIMIT, "the samples would take more than 4 GiB");
  self->ends = ends;
  self->is_done = is_done;
  self->numbers = g_new (double, self->width * self->n_samples + 1);
  share (self, n_jobs);
  for (gsize i = 0; i < self->n_samples; i++)
    if (!is_done[i / SAMPLES_IN_A_JOB] &&
        !(update_at (self, i, error) && take_sample (self, store, i, error)))
      return FALSE;
  return TRUE;
}

/**
 * kl_request_sample:
 * @self: a request for ports that are made of numbers
 * @start: the first time, in seconds
 * @fps: samples for each second
 * @n_samples: how many
 * @error: return location for an error
 *
 * Plays the instance through a range of times, and then puts its time back.
 *
 * Returns: (transfer full): a row of doubles for each sample, with the numbers of each port in turn
 */
GBytes *
kl_request_sample (KlRequest *self, double start, double fps, guint n_samples, GError **error)
{
  Sampling sampling = { self, { fps, 1 }, start, n_samples };
  g_autoptr (GBytes) bytes = NULL;
  gboolean is_sampled;
  double time;

  g_return_val_if_fail (KL_IS_REQUEST (self), NULL);

  if (!kl_rate_check (&sampling.rate, error) || !kl_request_resolve (self, error))
    return NULL;
  if (!isfinite (kl_rate_advance (&sampling.rate, start, n_samples))) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "the times to sample at are not finite");
    return NULL;
  }
  time = kl_instance_get_time (self->instance);
  kl_instance_review_states (self->instance);
  self->instance->keeps_states = TRUE;
  is_sampled = n_samples == 0 || take_samples (&sampling, error);
  kl_instance_set_time (self->instance, time);
  self->instance->keeps_states = FALSE;
  bytes =
    g_bytes_new_take (sampling.numbers, sampling.numbers ? sampling.width * n_samples * sizeof (double) : 0);
  return is_sampled ? g_steal_pointer (&bytes) : NULL;
}
