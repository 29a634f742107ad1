/* Turning whatever a port does into keys. */
#include "animate/kl-animate-private.h"

#include "model/kl-clip-private.h"
#include "value/kl-error-private.h"

#include <math.h>

#define MOST_SAMPLES 10000000
#define KEYS_AT_A_TIME 4096

static void
flush (KlTrack *track, GArray *batch)
{
  const guint n = batch->len;

  kl_track_take_keys (track, g_array_steal (batch, NULL), n);
}

static gboolean
sample (KlPort *port, KlTrack *track, double start, double end, const KlRate *rate, GError **error)
{
  g_autoptr (KlInstance) instance = kl_graph_new_instance (kl_node_get_graph (port->node));
  g_autoptr (GArray) batch = kl_key_batch_new ();
  const KlValueType *type = kl_port_get_type (port);
  const gboolean pops = type->pops || !kl_value_type_is_numeric (type);
  g_auto (KlValue) last = { 0 };
  gboolean is_at_end = FALSE;

  for (guint i = 0; !is_at_end; i++) {
    double time = kl_rate_advance (rate, start, i);
    gconstpointer data;
    KlKey *key;

    is_at_end = time > end || kl_times_match (time, end);
    time = is_at_end ? end : time;
    kl_instance_set_time (instance, time);
    if (!(data = kl_instance_pull (instance, port, error)))
      return FALSE;
    if (pops && last.type && kl_data_equal (type, last.data, data))
      continue;
    kl_value_clear (&last);
    kl_value_init (&last, type, data);
    key = kl_key_batch_add (batch);
    key->at = time;
    if (!kl_value_init_converted (&key->value, type, &last, error)) {
      g_prefix_error (error, "at the time %g, ", time);
      return FALSE;
    }
    if (batch->len == KEYS_AT_A_TIME)
      flush (track, batch);
  }
  flush (track, batch);
  return pops || kl_node_set_string (&track->node, "interpolator", "linear", error);
}

static gboolean
put_in_place (KlPort *port, KlPort *baked, GError **error)
{
  g_autoptr (GPtrArray) strips = g_ptr_array_new ();

  if (!kl_port_is_output (port)) {
    if (kl_port_get_mixed_target (port))
      kl_port_list_strips (port, strips);
    return strips->len == 0
             ? kl_port_connect (port, baked, error)
             : kl_fail (
                 error, KL_ERROR_INVALID,
                 "the strip '%s' would be mixed over its own bake; bake without replacing, remove it, and "
                 "then connect the track",
                 ((const KlPort *) strips->pdata[0])->node->name);
  }
  for (KlPort *reader = port->first_reader, *next; reader; reader = next) {
    next = reader->next_reader;
    if (!kl_port_aims_channel (reader) && !kl_port_aims_pose (reader) &&
        !kl_port_connect (reader, baked, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
check_range (double start, double end, const KlRate *rate, GError **error)
{
  if (!kl_rate_check (rate, error))
    return FALSE;
  if (!isfinite (start) || !isfinite (end) || end < start)
    return kl_fail (error, KL_ERROR_INVALID,
                    "a bake needs a finite range that does not end before it starts");
  if (kl_rate_to_frame (rate, end - start) >= MOST_SAMPLES)
    return kl_fail (error, KL_ERROR_LIMIT, "a bake takes at most %d samples", MOST_SAMPLES);
  return kl_rate_advance (rate, end, 1) > end && kl_rate_advance (rate, start, 1) > start
           ? TRUE
           : kl_fail (error, KL_ERROR_LIMIT, "the times are too large for steps that small");
}

/**
 * kl_node_bake:
 * @self: a node
 * @port: any of its ports
 * @start: the time of the first key
 * @end: the time of the last
 * @fps: keys for each second, or 0 for the scene's rate
 * @replace: whether the track takes over: it then feeds an input, or whatever read an output
 * @error: return location for an error
 *
 * Samples the port as authored, whatever the live instance shows. The keys are joined by straight
 * lines; for a type that pops, there is a key only where the value changes. [method@Track.reduce]
 * thins them out.
 *
 * Returns: (transfer none): a new track
 */
KlTrack *
kl_node_bake (KlNode *self, const char *port, double start, double end, double fps, gboolean replace,
              GError **error)
{
  KlAttempt attempt;
  KlTrack *track;
  KlPort *found;
  KlRate rate;

  g_return_val_if_fail (port, NULL);

  if (!kl_node_check_editable (self, error) || !(found = kl_node_lookup (self, port, error)))
    return NULL;
  rate = fps == 0 ? self->model->rate : (KlRate){ fps, 1 };
  if (!check_range (start, end, &rate, error))
    return NULL;
  attempt = kl_model_attempt (self->model);
  track = kl_port_add_track (found, error);
  if (track && !(sample (found, track, start, end, &rate, error) &&
                 (!replace || put_in_place (found, &track->node.ports[KL_TRACK_VALUE], error))))
    track = NULL;
  return kl_attempt_end_with (attempt, track, error);
}
