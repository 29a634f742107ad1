/* A track's current state: what an instance shows in place of its keys, until its driver moves. */
#include "eval/kl-instance-private.h"

#include "curve/kl-track-ports-private.h"

static void
free_state (gpointer data)
{
  KlState *state = data;

  g_clear_pointer (&state->source, kl_port_unref);
  g_object_unref (state->track);
  g_free (state);
}

const KlState *
kl_instance_find_state (KlInstance *self, const KlTrack *track)
{
  kl_instance_review_states (self);
  return self->states ? g_hash_table_lookup (self->states, track) : NULL;
}

static void
clear_overrides (KlInstance *self, KlTrack *track)
{
  kl_instance_clear_port_override (self, &track->node.ports[KL_TRACK_STATE]);
  kl_instance_clear_port_override (self, &track->node.ports[KL_TRACK_FROZEN]);
}

static gboolean
show (KlInstance *self, KlTrack *track, gconstpointer data, GError **error)
{
  g_auto (KlValue) value = { 0 };

  kl_value_init (&value, track->keys->type, data);
  return kl_instance_override_port (self, &track->node.ports[KL_TRACK_FROZEN], &value, error);
}

gboolean
kl_instance_set_state (KlInstance *self, KlTrack *track, const KlValue *value, KlPort *source, GError **error)
{
  KlPort *ports = track->node.ports;
  const double *driver = kl_instance_pull (self, &ports[KL_TRACK_DRIVER], error);
  const double at = driver ? *driver : 0;
  gconstpointer data = !driver ? NULL : source ? kl_instance_pull (self, source, error) : value->data;
  KlValue marker;

  if (!data || !show (self, track, data, error))
    return FALSE;
  kl_value_init (&marker, kl_port_get_type (&ports[KL_TRACK_STATE]), &(KlTrackState){ at, TRUE });
  kl_instance_override_port (self, &ports[KL_TRACK_STATE], &marker, NULL);
  if (!self->states)
    self->states = g_hash_table_new_full (NULL, NULL, NULL, free_state);
  g_hash_table_insert (
    self->states, track,
    g_memdup2 (&(KlState){ g_object_ref (track), at, source ? kl_port_ref (source) : NULL },
               sizeof (KlState)));
  kl_model_note_state (self->plan->model, track);
  return TRUE;
}

static void
withdraw (gpointer track, gpointer state, gpointer instance)
{
  clear_overrides (instance, track);
  kl_model_note_state (((KlInstance *) instance)->plan->model, track);
}

void
kl_instance_drop_state (KlInstance *self, KlTrack *track)
{
  if (!kl_instance_find_state (self, track))
    return;
  withdraw (track, NULL, self);
  g_hash_table_remove (self->states, track);
}

void
kl_instance_drop_states (KlInstance *self)
{
  g_autoptr (GHashTable) states = g_steal_pointer (&self->states);

  if (states)
    g_hash_table_foreach (states, withdraw, self);
}

static gconstpointer
pull_if_present (KlInstance *self, KlPort *port)
{
  return kl_instance_check_port (self, port, NULL) ? kl_instance_pull (self, port, NULL) : NULL;
}

/* A state whose source has gone keeps its last value. */
static gboolean
has_passed (gpointer track, gpointer data, gpointer instance)
{
  KlState *state = data;
  const double *driver = pull_if_present (instance, &state->track->node.ports[KL_TRACK_DRIVER]);
  gconstpointer value;

  if (!driver || *driver != state->at) {
    clear_overrides (instance, track);
    return TRUE;
  }
  if (state->source && (value = pull_if_present (instance, state->source)))
    show (instance, track, value, NULL);
  else
    g_clear_pointer (&state->source, kl_port_unref);
  return FALSE;
}

/* One state may feed another's driver or source, and each round settles at least one more. */
void
kl_instance_review_states (KlInstance *self)
{
  GHashTable *states = self->states;

  if (!states || self->keeps_states || self->pinned_chunks || self->view.model->is_computing)
    return;
  self->states = NULL;
  for (guint rounds = g_hash_table_size (states);
       rounds > 0 && (self->reviewed_epoch != self->store.epoch || kl_instance_is_behind (self)); rounds--) {
    self->reviewed_epoch = self->store.epoch;
    g_hash_table_foreach_remove (states, has_passed, self);
  }
  self->reviewed_epoch = self->store.epoch;
  if (g_hash_table_size (states) > 0)
    self->states = states;
  else
    g_hash_table_unref (states);
}
