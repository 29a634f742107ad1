#include "show.h"

#include <stdio.h>

void
cli_show_clear (CliShow *self)
{
  g_clear_pointer (&self->controllers, g_ptr_array_unref);
  g_clear_pointer (&self->sends, g_array_unref);
  g_clear_object (&self->player);
  cli_times_clear (&self->times);
  cli_sampler_clear (&self->sampler);
}

static void
write_event (CliShow *self, const char *kind, const char *name, GVariant *payload)
{
  cli_output_write_event (&self->sampler.output,
                          &(CliEvent){ kl_player_get_time (self->player), kind, name, payload });
}

static const char *
get_signal_name (gpointer emitter)
{
  return g_signal_name (g_signal_get_invocation_hint (emitter)->signal_id);
}

static void
on_playback (KlPlayer *player, KlPlayback *playback, CliShow *self)
{
  write_event (self, get_signal_name (player), kl_node_get_name (KL_NODE (kl_playback_get_clip (playback))),
               NULL);
}

static void
on_marker (KlPlayer *player, KlPlayback *playback, const char *name, CliShow *self)
{
  write_event (self, "marker", name, NULL);
}

static void
on_state (CliShow *self, const char *state, const char *previous, KlController *controller)
{
  write_event (self, "state-changed", state, NULL);
}

static void
on_completion (CliShow *self, const char *state, KlController *controller)
{
  write_event (self, "state-completed", state, NULL);
}

static void
on_emission (CliShow *self, const char *name, GVariant *payload, KlController *controller)
{
  write_event (self, "emit", name, payload);
}

void
cli_show_check_event (CliShow *self, const char *event)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < self->controllers->len; i++) {
    g_auto (GStrv) events = kl_controller_list_events (self->controllers->pdata[i]);

    if (g_strv_contains ((const char *const *) events, event))
      return;
    for (char **name = events; *name; name++)
      g_string_append_printf (known, "%s%s", known->len > 0 ? ", " : "; choose from: ", *name);
  }
  (void) fprintf (stderr, "no controller knows the event '%s'%s\n", event, known->str);
}

/* A clip that is asked for plays alone. */
gboolean
cli_show_start (CliShow *self, GError **error)
{
  static const char *const signals[] = { "started", "looped", "finished", "stopped" };
  g_autoptr (KlPlayback) playback = self->sampler.clip ? kl_playback_new (self->sampler.clip) : NULL;
  g_auto (GStrv) names = kl_graph_list_scripts (self->sampler.graph);

  self->player = kl_player_new (self->sampler.instance, NULL);
  self->controllers = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect (self->player, signals[i], G_CALLBACK (on_playback), self);
  g_signal_connect (self->player, "marker", G_CALLBACK (on_marker), self);
  for (char **name = names; !playback && *name; name++) {
    KlController *controller = kl_controller_new (self->player, *name, error);

    if (!controller)
      return FALSE;
    g_ptr_array_add (self->controllers, controller);
    g_signal_connect_swapped (controller, "state-changed", G_CALLBACK (on_state), self);
    g_signal_connect_swapped (controller, "state-completed", G_CALLBACK (on_completion), self);
    g_signal_connect_swapped (controller, "emitted", G_CALLBACK (on_emission), self);
  }
  for (guint i = 0; i < self->sends->len; i++)
    cli_show_check_event (self, g_array_index (self->sends, CliSend, i).event);
  for (guint i = 0; i < self->controllers->len; i++)
    if (!kl_controller_start (self->controllers->pdata[i], error))
      return FALSE;
  return !playback || kl_player_start (self->player, playback, 0, error);
}

gboolean
cli_show_dispatch (CliShow *self, const char *event, GError **error)
{
  g_autoptr (GError) failure = NULL;

  for (guint i = 0; !failure && i < self->controllers->len; i++)
    kl_controller_dispatch (self->controllers->pdata[i], event, NULL, &failure);
  if (!failure)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
advance_to (CliShow *self, double time, GError **error)
{
  return kl_player_advance_to (self->player, MAX (time, kl_player_get_time (self->player)), error);
}

gboolean
cli_show_advance (CliShow *self, double time, GError **error)
{
  /* Rounding must not put an event after the frame that it is meant for. */
  for (; self->n_sent < self->sends->len &&
         g_array_index (self->sends, CliSend, self->n_sent).time <= time + 1e-9;
       self->n_sent++) {
    const CliSend *send = &g_array_index (self->sends, CliSend, self->n_sent);

    if (!advance_to (self, send->time, error) || !cli_show_dispatch (self, send->event, error))
      return FALSE;
  }
  return advance_to (self, time, error);
}
