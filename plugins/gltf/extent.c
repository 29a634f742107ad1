/* When things happen in a scene, and when they stop. */
#include "export.h"

#include <math.h>

/* A scene that still changes after this many frames past its last key, not counting holds, never rests. */
#define MOST_FRAMES 15000
#define ENDLESS_SECONDS 10.0

typedef struct {
  KlClip *clip;
  GArray *corners;
  GPtrArray *waiting; /* nodes whose inputs are yet to be followed */
  GHashTable *seen;
} Search;

static void
add_times (const Search *self, KlTrack *track)
{
  for (guint i = 0; i < kl_track_get_n_keys (track); i++) {
    g_autoptr (KlKey) key = kl_track_get_key (track, kl_track_get_key_id (track, i));
    const double time = kl_key_get_at (key);

    g_array_append_val (self->corners, time);
  }
}

static gboolean
is_output (KlNode *node, const char *port)
{
  return kl_port_spec_is_output (kl_node_find_port (node, port, NULL));
}

/* A `pose` takes the channel of another port, which is one of its inputs. */
static void
follow (const Search *self, KlNode *node, const char *port)
{
  for (; node; node = kl_node_get_source (node, port, &port)) {
    KlTrack *channel = self->clip ? kl_clip_find_channel (self->clip, node, port) : NULL;

    if (channel)
      add_times (self, channel);
    if (is_output (node, port) || gltf_is_a (node, "pose")) {
      if (g_hash_table_add (self->seen, node))
        g_ptr_array_add (self->waiting, node);
      return;
    }
  }
}

static void
follow_inputs (const Search *self, KlNode *node)
{
  g_auto (GStrv) ports = kl_node_list_ports (node);
  KlTrack *track = KL_IS_TRACK (node) ? KL_TRACK (node) : NULL;
  const char *port;

  for (char **input = ports; *input; input++) {
    KlNode *source = kl_node_get_source (node, *input, &port);

    follow (self, node, *input);
    if (source && gltf_is_a (node, "pose"))
      follow (self, source, port);
  }
  for (guint i = 0; track && i < kl_track_get_n_keys (track); i++)
    for (KlKeyField field = KL_KEY_FIELD_AT; field <= KL_KEY_FIELD_VALUE; field++) {
      KlNode *source = kl_track_get_key_source (track, kl_track_get_key_id (track, i), field, &port);

      follow (self, source, port);
    }
  if (track && !self->clip && !kl_node_get_source (node, "driver", NULL))
    add_times (self, track);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

gboolean
gltf_find_corners (KlNode *node, const char *port, KlClip *clip, GArray *corners)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const Search search = { clip, corners, waiting, seen };

  follow (&search, node, port);
  for (guint i = 0; i < waiting->len; i++)
    follow_inputs (&search, waiting->pdata[i]);
  g_array_sort (corners, compare_times);
  return corners->len > 0;
}

/* Keeps the values of @request in @values, and returns whether they differ from those that were there. */
static gboolean
note_values (KlRequest *request, GPtrArray *values)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < values->len; i++) {
    g_autoptr (KlValue) old = values->pdata[i];

    values->pdata[i] = kl_request_get_value (request, i);
    has_changed = has_changed || (old && !kl_value_equal (old, values->pdata[i]));
  }
  return has_changed;
}

double
gltf_find_end (const GltfExport *self, const GPtrArray *targets, GError **error)
{
  const double frame = kl_rate_to_seconds (kl_graph_get_rate (self->graph), 1);
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func ((GDestroyNotify) kl_value_free);
  g_autoptr (KlRequest) request = kl_request_new (self->instance);
  double last_key = 0, end, time;

  for (guint i = 0; i < targets->len && !*error; i++) {
    const GltfTarget *target = targets->pdata[i];
    g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (double));

    if (gltf_find_corners (target->node, target->port, NULL, corners))
      last_key = MAX (last_key, g_array_index (corners, double, corners->len - 1));
    kl_request_add (request, target->node, target->port, error);
    g_ptr_array_add (values, NULL);
  }
  end = time = last_key;
  for (guint i = 0; !*error && isfinite (time) && i < MOST_FRAMES + MOST_FRAMES / 4; i++) {
    kl_instance_set_time (self->instance, time);
    if (kl_request_update (request, error) && note_values (request, values)) {
      if (i > MOST_FRAMES)
        return MAX (last_key, ENDLESS_SECONDS);
      end = time;
    }
    time = fmax (kl_request_find_hold (request), time + frame);
  }
  return end;
}
