/* Updating the requests of many instances at once. */
#include "eval/kl-request-private.h"

#include "eval/kl-workers-private.h"

/* Fewer steps than this are done before another thread could have started. */
#define FEWEST_SHARED_LANES 16384
#define LANES_IN_A_JOB 4096

typedef struct {
  KlRequest *const *requests;
  gsize n, n_in_a_job;
  guint8 *is_done;
} Crowd;

/* Two requests may have one instance, which is then left to whoever has it first. */
static void
update_some (gpointer data, guint job, G_GNUC_UNUSED guint worker)
{
  const Crowd *self = data;

  for (gsize i = job * self->n_in_a_job; i < MIN (self->n, (job + 1) * self->n_in_a_job); i++) {
    KlRequest *request = self->requests[i];

    if (g_atomic_int_compare_and_exchange (&request->instance->is_taken, FALSE, TRUE)) {
      self->is_done[i] = kl_request_is_routine (request) && kl_request_update_here (request, NULL);
      g_atomic_int_set (&request->instance->is_taken, FALSE);
    }
  }
}

/**
 * kl_request_update_all:
 * @requests: (array length=n_requests): requests, mostly each of an instance of its own
 * @n_requests: how many
 * @error: return location for the error of the first that fails
 *
 * Updates them as [method@Request.update] does, on several threads if there is enough to do. No instance
 * has to be pinned. Whatever needs the graph's thread is done on this one.
 *
 * Returns: whether all are up to date; one that fails does not hold up the others
 */
gboolean
kl_request_update_all (KlRequest **requests, gsize n_requests, GError **error)
{
  g_autofree guint8 *is_done = g_new0 (guint8, n_requests + 1);
  gboolean are_all_done = TRUE;
  gsize n_lanes;

  g_return_val_if_fail (n_requests == 0 || (requests && KL_IS_REQUEST (requests[0])), FALSE);

  n_lanes = n_requests > 0 ? MAX (requests[0]->n_lanes, 16) : 0;
  if (n_lanes * n_requests >= FEWEST_SHARED_LANES && n_requests > 1 && kl_get_n_threads () > 1) {
    Crowd crowd = { requests, n_requests, LANES_IN_A_JOB / n_lanes + 1, is_done };

    kl_share_jobs ((guint) ((n_requests - 1) / crowd.n_in_a_job + 1), kl_get_n_threads (), update_some,
                   &crowd);
  }
  if (!memchr (is_done, FALSE, n_requests))
    return TRUE;

  /* Planning for one request may move the values of another, so that comes first for all. */
  for (gsize i = 0; i < n_requests; i++)
    if (!is_done[i])
      kl_request_resolve (requests[i], NULL);
  for (gsize i = 0; i < n_requests; i++)
    if (!kl_request_update (requests[i], are_all_done ? error : NULL))
      are_all_done = FALSE;
  return are_all_done;
}
