/* Writes an animation for each clip, and one for what moves with the scene's own time. */
#include "export.h"

#include <float.h>
#include <math.h>

typedef struct {
  GltfExport *export;
  KlClip *clip; /* NULL for the scene's time */
  double end;
  gboolean has_strips;

  /* A clip is held on an instance of its own, where the scene's time stays at 0. */
  KlInstance *instance;
  KlPlayer *player;
  KlPlayback *playback;

  GltfTarget *target; /* the one that is being baked */
  KlRequest *request;
} Animation;

typedef struct {
  const GltfTarget *target;
  GltfSampler sampler;
} Channel;

static void
free_channel (gpointer channel)
{
  gltf_sampler_clear (&((Channel *) channel)->sampler);
  g_free (channel);
}

static gboolean
read_target (gpointer animation, double time, double *numbers, double *hold, GError **error)
{
  const Animation *self = animation;

  if (self->clip)
    kl_playback_seek (self->playback, time);
  else
    kl_instance_set_time (self->instance, time);
  if (hold)
    *hold = self->clip ? time : kl_request_find_hold (self->request);
  return gltf_target_read (self->target, self->instance, numbers, error);
}

static gboolean
hold_clip (Animation *self, GError **error)
{
  if (!self->clip || self->player)
    return TRUE;
  self->playback =
    g_object_new (KL_TYPE_PLAYBACK, "clip", self->clip, "paused", TRUE, "layer", G_MAXINT, NULL);
  self->player = kl_player_new (self->instance, error);
  return self->player && kl_player_start (self->player, self->playback, 0, error);
}

static gboolean
bake (Animation *self, GltfTarget *target, const GArray *corners, GltfSampler *sampler, GError **error)
{
  const GltfSignal signal = { read_target,
                              self,
                              target->path == GLTF_ROTATION,
                              corners,
                              self->end,
                              kl_rate_to_seconds (kl_graph_get_rate (self->export->graph), 1),
                              self->export->tolerance,
                              self->export->allows_cubics };
  g_autoptr (KlRequest) request = self->request = kl_request_new (self->instance);

  self->target = target;
  return hold_clip (self, error) && kl_request_add (request, target->node, target->port, error) &&
         gltf_sampler_bake (sampler, &signal, error) &&
         gltf_export_complete_chain (self->export, target, error);
}

static gboolean
has_pose (const GltfTarget *target, const GPtrArray *nodes)
{
  const char *port;

  for (guint i = 0; kl_node_get_source (target->node, target->port, NULL) && i < nodes->len; i++)
    if (gltf_is_a (nodes->pdata[i], "pose") &&
        kl_node_get_source (nodes->pdata[i], "port", &port) == target->node &&
        g_str_equal (port, target->port))
      return TRUE;
  return FALSE;
}

/* The track that alone gives @target its value, if there is one. */
static KlTrack *
find_track (const Animation *self, const GltfTarget *target)
{
  GHashTable *aimed = self->export->aimed;
  const char *port;
  KlNode *source = kl_node_get_source (target->node, target->port, &port);

  if (target->link != GLTF_NONE)
    return NULL;
  if (self->clip) {
    KlTrack *channel = kl_clip_find_channel (self->clip, target->node, target->port);

    return channel && !has_pose (target, self->export->nodes) ? channel : NULL;
  }
  if (self->has_strips &&
      (g_hash_table_contains (aimed, target->node) || g_hash_table_contains (aimed, source)))
    return NULL;
  return KL_IS_TRACK (source) && g_str_equal (port, "value") ? KL_TRACK (source) : NULL;
}

static gboolean
stays_at_rest (const GltfTarget *target, const GltfSampler *sampler)
{
  for (guint i = 0; i < target->width; i++)
    if (g_array_index (sampler->values, float, i) != (float) target->rest[i])
      return FALSE;
  return sampler->times->len == 1;
}

static void
write_channel (GltfWriter *writer, JsonObject *animation, const Channel *found)
{
  const GltfTarget *target = found->target;
  const GltfSampler *sampler = &found->sampler;
  const char *pointer = target->index == GLTF_NONE ? kl_node_get_name (target->node) : NULL;
  const gboolean is_bool =
    pointer && sampler->interpolation != GLTF_CUBIC && gltf_pointer_is_bool (writer->document.tree, pointer);
  const gboolean is_list = target->path == GLTF_WEIGHTS || target->width > 4 ||
                           g_str_equal (kl_node_get_type_name (target->node), "value.floats");
  JsonArray *samplers = gltf_ensure_array (animation, "samplers");
  JsonObject *channel = gltf_append_object (gltf_ensure_array (animation, "channels")),
             *aim = gltf_ensure_object (channel, "target"), *keys = gltf_append_object (samplers);

  json_object_set_int_member (channel, "sampler", gltf_length (samplers) - 1);
  json_object_set_int_member (keys, "input", gltf_writer_add_times (writer, sampler->times));
  json_object_set_int_member (
    keys, "output",
    is_bool ? gltf_writer_add_truths (writer, sampler->values)
            : gltf_writer_add_values (writer, sampler->values, is_list ? 1 : target->width));
  if (is_bool || sampler->interpolation != GLTF_LINEAR)
    json_object_set_string_member (keys, "interpolation",
                                   gltf_interpolations[is_bool ? GLTF_STEP : sampler->interpolation]);
  json_object_set_string_member (aim, "path", pointer ? "pointer" : gltf_properties[target->path].name);
  if (pointer) {
    gltf_declare_extension (writer->document.root, GLTF_POINTER);
    json_object_set_string_member (gltf_ensure_object (gltf_ensure_object (aim, "extensions"), GLTF_POINTER),
                                   "pointer", pointer);
  } else {
    json_object_set_int_member (aim, "node", target->index);
  }
}

static gboolean
may_move (const Animation *self, const GltfTarget *target)
{
  return kl_node_get_source (target->node, target->port, NULL) ||
         (self->clip ? kl_clip_find_channel (self->clip, target->node, target->port) != NULL
                     : self->has_strips);
}

/* Leaves @sampler empty if the animation does not move @target. */
static gboolean
sample (Animation *self, GltfTarget *target, GltfSampler *sampler, GError **error)
{
  KlTrack *track = find_track (self, target);
  g_autoptr (GArray) corners = NULL;

  if (track && gltf_sampler_copy_keys (sampler, track, self->end) &&
      (sampler->interpolation != GLTF_CUBIC || self->export->allows_cubics))
    return TRUE;
  gltf_sampler_reset (sampler, GLTF_LINEAR);
  corners = g_array_new (FALSE, FALSE, sizeof (double));
  if (!gltf_find_corners (target->node, target->port, self->clip, corners) && self->clip)
    return TRUE;
  if (!bake (self, target, corners, sampler, error)) {
    g_prefix_error (error, "%s.%s: ", kl_node_get_name (target->node), target->port);
    return FALSE;
  }
  if (!(self->clip && track) && stays_at_rest (target, sampler))
    gltf_sampler_reset (sampler, GLTF_LINEAR);
  return TRUE;
}

/* An animation lasts until its last key. */
static void
hold_to_the_end (const Animation *self, const GPtrArray *channels)
{
  GltfSampler *longest = NULL;

  for (guint i = 0; i < channels->len; i++) {
    Channel *channel = channels->pdata[i];

    if (!longest || gltf_sampler_get_end (&channel->sampler) > gltf_sampler_get_end (longest))
      longest = &channel->sampler;
  }
  if (longest)
    gltf_sampler_hold_until (longest, self->end);
}

/* A target that shows shear adds others while this runs. */
static void
find_channels (Animation *self, GPtrArray *channels, GError **error)
{
  for (guint i = 0; i < self->export->targets->len && !*error; i++) {
    GltfTarget *target = self->export->targets->pdata[i];
    Channel *channel;

    if (!may_move (self, target))
      continue;
    channel = g_new (Channel, 1);
    *channel = (Channel){ target, gltf_sampler_make (target->width) };
    if (sample (self, target, &channel->sampler, error) && channel->sampler.times->len > 0)
      g_ptr_array_add (channels, channel);
    else
      free_channel (channel);
  }
}

static gboolean
write_animation (Animation self, const char *name, GError **error)
{
  g_autoptr (GPtrArray) channels = g_ptr_array_new_with_free_func (free_channel);
  JsonObject *object;

  if (self.end > FLT_MAX)
    return gltf_fail (error, "%s: it is too long for glTF", name);
  self.instance = kl_graph_new_instance (self.export->graph);
  find_channels (&self, channels, error);
  g_clear_object (&self.player);
  g_clear_object (&self.playback);
  g_clear_object (&self.instance);
  g_prefix_error (error, "%s: ", name);
  if (*error || channels->len == 0)
    return !*error;

  hold_to_the_end (&self, channels);
  object = gltf_append_object (gltf_ensure_array (self.export->writer.document.root, "animations"));
  json_object_set_string_member (object, "name", name);
  for (guint i = 0; i < channels->len; i++)
    write_channel (&self.export->writer, object, channels->pdata[i]);
  return TRUE;
}

static gboolean
write_timeline (GltfExport *self, GError **error)
{
  Animation timeline = { self, .end = self->end };
  g_autoptr (GPtrArray) moving = g_ptr_array_new ();
  g_autoptr (GString) name = g_string_new ("scene");

  for (guint i = 0; i < self->nodes->len; i++)
    timeline.has_strips |= gltf_is_a (self->nodes->pdata[i], "strip");
  for (guint i = 0; i < self->targets->len; i++)
    if (may_move (&timeline, self->targets->pdata[i]))
      g_ptr_array_add (moving, self->targets->pdata[i]);
  if (timeline.end < 0)
    timeline.end = gltf_find_end (self, moving, error);
  for (guint number = 2; kl_graph_find_clip (self->graph, name->str, NULL); number++)
    g_string_printf (name, "scene-%u", number);
  return !*error && write_animation (timeline, name->str, error);
}

gboolean
gltf_export_animations (GltfExport *self, GError **error)
{
  for (guint i = 0; i < self->clips->len; i++) {
    KlClip *clip = self->clips->pdata[i];

    if (!write_animation ((Animation){ self, clip, kl_clip_get_duration (clip) },
                          kl_node_get_name (KL_NODE (clip)), error))
      return FALSE;
  }
  return write_timeline (self, error);
}
