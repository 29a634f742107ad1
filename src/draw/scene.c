#include "draw/scene.h"

#define SPAN_WITHOUT_KEYS 5

void
draw_range_include (DrawRange *self, double number)
{
  if (isfinite (number))
    *self = (DrawRange){ fmin (self->from, number), fmax (self->to, number) };
}

static void
add_wires_into (GArray *wires, KlNode *node)
{
  g_auto (GStrv) ports = kl_node_list_ports (node);
  DrawWire wire = { .reader = node };

  for (char **port = ports; *port; port++)
    if ((wire.source = kl_node_get_source (node, *port, &wire.source_port)) && !KL_IS_CLIP (wire.source)) {
      wire.port = g_intern_string (*port);
      g_array_append_val (wires, wire);
    }
  wire.port = NULL;
  for (guint i = 0, id; KL_IS_TRACK (node) && (id = kl_track_get_key_id (KL_TRACK (node), i)); i++)
    for (KlKeyField field = KL_KEY_FIELD_AT; field <= KL_KEY_FIELD_VALUE; field++)
      if ((wire.source = kl_track_get_key_source (KL_TRACK (node), id, field, &wire.source_port)))
        g_array_append_val (wires, wire);
}

GArray *
draw_list_wires (KlGraph *graph)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);
  GArray *wires = g_array_new (FALSE, FALSE, sizeof (DrawWire));

  for (guint i = 0; i < nodes->len; i++)
    add_wires_into (wires, nodes->pdata[i]);
  return wires;
}

GPtrArray *
draw_list_tracks (KlGraph *graph, KlClip *clip)
{
  g_autoptr (GPtrArray) nodes = clip ? kl_clip_list_channels (clip) : kl_graph_list_nodes (graph);
  GPtrArray *tracks = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    if (KL_IS_TRACK (nodes->pdata[i]))
      g_ptr_array_add (tracks, nodes->pdata[i]);
  return tracks;
}

GPtrArray *
draw_list_tracks_of (KlNode *node, KlClip *clip)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *tracks;

  if (KL_IS_CHARACTER (node) && !clip)
    return kl_character_list_tracks (KL_CHARACTER (node));
  tracks = g_ptr_array_new ();
  g_ptr_array_add (found, node);
  g_hash_table_add (seen, node);
  for (guint i = 0; i < found->len; i++) {
    KlNode *next = found->pdata[i];
    g_auto (GStrv) ports = KL_IS_TRACK (next) ? NULL : kl_node_list_ports (next);

    if (!ports && kl_track_get_clip (KL_TRACK (next)) == clip)
      g_ptr_array_add (tracks, next);
    for (char **port = ports; port && *port; port++) {
      KlNode *source = kl_node_get_source (next, *port, NULL);
      KlTrack *channel = clip ? kl_clip_find_channel (clip, next, *port) : NULL;

      if (channel)
        g_ptr_array_add (tracks, channel);
      if (source && !draw_is_object (source) && g_hash_table_add (seen, source))
        g_ptr_array_add (found, source);
    }
  }
  return tracks;
}

char *
draw_name_port (KlNode *node, const char *port)
{
  return g_strjoin (".", kl_node_get_name (node), port, NULL);
}

char *
draw_name_track (KlTrack *track)
{
  const char *port = NULL;
  KlNode *target = kl_track_get_target (track, &port);

  return target ? draw_name_port (target, port) : g_strdup (kl_node_get_name (KL_NODE (track)));
}

gboolean
draw_is_object (KlNode *node)
{
  return g_strv_contains ((const char *const[]){ "transform", "morph", NULL }, kl_node_get_type_name (node));
}

char *
draw_name_driver (KlTrack *track)
{
  const char *port = NULL;
  KlNode *driver = kl_node_get_source (KL_NODE (track), "driver", &port);

  if (driver)
    return draw_name_port (driver, port);
  return draw_is_driven (track) ? draw_name_port (KL_NODE (track), "driver") : NULL;
}

gboolean
draw_is_driven (KlTrack *track)
{
  g_autoptr (KlValue) constant = kl_node_get_constant (KL_NODE (track), "driver");

  return constant || kl_node_get_source (KL_NODE (track), "driver", NULL);
}

double
draw_read_driver (KlTrack *track)
{
  if (kl_track_get_clip (track) || !kl_node_find_port (KL_NODE (track), "driver", NULL))
    return kl_instance_get_time (kl_graph_get_instance (kl_node_get_graph (KL_NODE (track))));
  return kl_node_read_float (KL_NODE (track), "driver", NULL);
}

KlKey *
draw_get_shown_key (KlTrack *track, guint id)
{
  KlKey *key = kl_track_resolve_key (track, id, NULL);

  return key ? key : kl_track_get_key (track, id);
}

double
draw_find_key_time (KlTrack *track, guint id)
{
  g_autoptr (KlKey) key = draw_get_shown_key (track, id);

  return key ? kl_key_get_at (key) : NAN;
}

void
draw_range_include_keys (DrawRange *self, KlTrack *track)
{
  double at;

  if (kl_track_find_key (track, -G_MAXFLOAT, KL_SIDE_OUT, &at))
    draw_range_include (self, at);
  if (kl_track_find_key (track, G_MAXFLOAT, KL_SIDE_IN, &at))
    draw_range_include (self, at);
}

KlNode *
draw_find_object (KlNode *node)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  KlNode *target = KL_IS_TRACK (node) ? kl_track_get_target (KL_TRACK (node), NULL) : NULL;

  g_ptr_array_add (found, target ? target : node);
  for (guint i = 0; i < found->len; i++) {
    g_auto (GStrv) ports = NULL;

    if (draw_is_object (found->pdata[i]))
      return found->pdata[i];
    ports = g_hash_table_add (seen, found->pdata[i]) ? kl_node_list_ports (found->pdata[i]) : NULL;
    for (char **port = ports; port && *port; port++)
      g_ptr_array_extend_and_steal (found, kl_node_list_readers (found->pdata[i], *port));
  }
  return NULL;
}

gboolean
draw_is_strip (KlNode *node)
{
  return g_str_equal (kl_node_get_type_name (node), "strip");
}

KlClip *
draw_find_strip_clip (KlNode *strip)
{
  KlNode *source = kl_node_get_source (strip, "clip", NULL);

  return KL_IS_CLIP (source) ? KL_CLIP (source) : NULL;
}

DrawRange
draw_find_strip_span (KlNode *strip)
{
  KlClip *clip = draw_find_strip_clip (strip);
  const double start = kl_node_read_float (strip, "start", NULL),
               laps = kl_node_read_float (strip, "repeat", NULL);
  const double given_end = kl_node_read_float (strip, "range-end", NULL),
               end = given_end > 0 ? given_end
                     : clip        ? kl_clip_get_duration (clip)
                                   : 0;
  const double lap = fmax (end - kl_node_read_float (strip, "range-start", NULL), 0) /
                     fabs (kl_node_read_float (strip, "speed", NULL));

  return (DrawRange){ start, start + lap * (laps > 0 ? laps : 1) };
}

DrawRange
draw_find_span (KlGraph *graph, KlClip *clip)
{
  g_autoptr (GPtrArray) nodes = clip ? NULL : kl_graph_list_nodes (graph);
  DrawRange span = { 0, clip ? kl_clip_get_duration (clip) : 0 };

  for (guint i = 0; nodes && i < nodes->len; i++)
    if (KL_IS_TRACK (nodes->pdata[i]) && !draw_is_driven (nodes->pdata[i]))
      draw_range_include_keys (&span, nodes->pdata[i]);
    else if (draw_is_strip (nodes->pdata[i]))
      draw_range_include (&span, draw_find_strip_span (nodes->pdata[i]).to);
  return span.from < span.to ? span : (DrawRange){ 0, SPAN_WITHOUT_KEYS };
}
