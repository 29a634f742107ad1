#include "draw/poser.h"

#include "draw/parts.h"

gboolean
draw_poser_init (DrawPoser *self, KlGraph *graph, KlClip *clip, KlDisplay display, GError **error)
{
  *self = (DrawPoser){ kl_graph_new_instance (graph) };
  kl_instance_set_display (self->instance, display);
  if (!clip)
    return TRUE;
  self->player = kl_player_new (self->instance, NULL);
  self->held = g_object_new (KL_TYPE_PLAYBACK, "clip", clip, "paused", TRUE, "layer", G_MAXINT, NULL);
  return kl_player_start (self->player, self->held, 0, error);
}

void
draw_poser_seek (const DrawPoser *self, double time)
{
  kl_instance_set_time (self->instance, time);
  if (self->held)
    kl_playback_seek (self->held, time);
}

KlValue *
draw_poser_read (const DrawPoser *self, double time, KlNode *node, const char *port, GError **error)
{
  draw_poser_seek (self, time);
  return kl_instance_read (self->instance, node, port, error);
}

gboolean
draw_poser_locate (const DrawPoser *self, double time, KlNode *node, const char *port, GArray *points,
                   GError **error)
{
  g_autoptr (KlValue) value = draw_poser_read (self, time, node, port, error);
  double position[3];

  if (!value)
    return FALSE;
  if (!draw_find_position (value, position)) {
    g_set_error (error, KL_ERROR, KL_ERROR_TYPE,
                 "%s.%s is a %s, and a path needs a vec2, a vec3, a transform or a matrix",
                 kl_node_get_name (node), port, kl_value_type_get_name (kl_value_get_value_type (value)));
    return FALSE;
  }
  g_array_append_vals (points, position, 3);
  return TRUE;
}

void
draw_poser_clear (DrawPoser *self)
{
  g_clear_object (&self->held);
  g_clear_object (&self->player);
  g_clear_object (&self->instance);
}
