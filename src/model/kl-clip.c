#include "model/kl-clip-private.h"

#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"

#include <math.h>

/**
 * KlClip:
 *
 * A set of tracks, its channels, that are aimed at ports. It does nothing until a [class@Player] or a
 * `strip` node plays it.
 *
 * Clips have names of their own, apart from those of nodes. Otherwise a clip is edited and removed like
 * a node. Its inputs take only constants: `duration`, which is that of the last key until it is set;
 * `fade`, the seconds that it fades over by default; and `markers`.
 */
G_DEFINE_FINAL_TYPE (KlClip, kl_clip, KL_TYPE_NODE)

static void
kl_clip_class_init (KlClipClass *klass)
{
}

static void
kl_clip_init (KlClip *self)
{
}

KlClip *
kl_clip_new (KlModel *model, const char *name)
{
  static const KlPortInfo ports[] = {
    [KL_CLIP_DURATION] = { "duration", "float", "its length in seconds; left out, up to its last key",
                           .maximum = INFINITY },
    [KL_CLIP_FADE_TIME] = { "fade", "float", "the seconds that it fades over by default",
                            .maximum = INFINITY },
    [KL_CLIP_MARKERS] = { "markers", "markers", "times by name" },
    [KL_CLIP_DATA] = { "data", "clip", .flags = KL_PORT_HIDDEN },
    { NULL },
  };
  static const KlNodeInfo info = { KL_NODE_INFO_INIT, .name = "clip",
                                   .help = "Tracks that are aimed at ports.", .ports = ports };
  KlClip *self =
    (KlClip *) kl_node_new_as (KL_TYPE_CLIP, kl_registry_get_plumbing (model->registry, &info, NULL), name);

  self->is_stale = TRUE;
  return self;
}

/**
 * kl_clip_get_duration:
 * @self: a clip
 *
 * Returns: its length in seconds, or 0 if it is no longer in a graph
 */
double
kl_clip_get_duration (KlClip *self)
{
  g_return_val_if_fail (KL_IS_CLIP (self), 0);

  return self->node.model ? kl_clip_get_data (self)->duration : 0;
}

/* Both the port's readers and the clip's channels hold it, so the search ends with the shorter list. */
static const KlPort *
find_aim (const KlClip *self, const KlPort *target)
{
  const KlPort *reader = target->first_reader;

  KL_FOR_EACH_AIM (aim, self) {
    if (!reader)
      break;
    if (kl_port_aims_channel (reader) && kl_node_get_owning_clip (reader->node) == self)
      return reader;
    if (aim->source == target)
      return aim;
    reader = reader->next_reader;
  }
  return NULL;
}

char *
kl_clip_name_channel (const KlClip *self, const KlPort *target)
{
  g_autofree char *path = kl_port_describe (target);

  return g_strjoin (":", self->node.name, path, NULL);
}

gboolean
kl_port_check_target (const KlPort *self, GError **error)
{
  if (kl_node_is_stand_in (self->node))
    return kl_fail (error, KL_ERROR_TYPE, "%s", self->node->extras->problem);
  if (g_str_equal (self->node->type->info.name, "pose"))
    return kl_fail (error, KL_ERROR_INVALID, "'%s' only stands for another port; aim at that",
                    self->node->name);
  return (kl_port_can_be_animated (self) && !KL_IS_CLIP (self->node) &&
          !kl_node_get_owning_clip (self->node)) ||
         kl_fail (error, KL_ERROR_TYPE, "%s.%s cannot be animated", self->node->name,
                  kl_port_get_name (self));
}

KlTrack *
kl_clip_aim_channel (KlClip *self, KlPort *target, GError **error)
{
  g_autofree char *path = kl_port_describe (target),
                  *type_name = g_strconcat ("track.", kl_port_get_type (target)->name, NULL);
  g_autofree char *name = kl_clip_name_channel (self, target);
  const KlNodeType *type;
  KlNode *channel;

  if (find_aim (self, target)) {
    g_set_error (error, KL_ERROR, KL_ERROR_EXISTS, "the clip '%s' has a channel for %s already",
                 self->node.name, path);
    return NULL;
  }
  if (!kl_port_check_target (target, error) ||
      !(type = kl_registry_find_node_type (self->node.model->registry, type_name, error)))
    return NULL;
  kl_clip_unpack (self);
  channel = kl_node_new (type, name);
  ((KlTrack *) channel)->number = ++self->node.model->n_channels_made;
  ((KlTrack *) channel)->clip = g_object_ref (self);
  kl_model_apply (self->node.model, &(KlEdit){ .kind = KL_CHANGE_NODE_ADDED, .node = channel });
  return kl_port_connect (&channel->ports[KL_TRACK_SOURCE], target, error) ? (KlTrack *) channel : NULL;
}

/**
 * kl_clip_add_channel:
 * @self: a clip
 * @node: a node of the same graph
 * @port: any of its ports, for which the clip has no channel yet
 * @error: return location for an error
 *
 * A channel is an ordinary track, whose keys count from the start of the clip. Nothing can be
 * connected to it or from it. It is removed like a node, and goes when its port does. One that is not
 * enabled, or has no active key, leaves its port alone.
 *
 * Returns: (transfer none): a track of the port's type
 */
KlTrack *
kl_clip_add_channel (KlClip *self, KlNode *node, const char *port, GError **error)
{
  KlAttempt attempt;
  KlPort *target;

  g_return_val_if_fail (KL_IS_CLIP (self) && KL_IS_NODE (node) && port, NULL);

  if (!kl_node_check_attached (&self->node, error) || !(target = kl_node_lookup (node, port, error)))
    return NULL;
  attempt = kl_model_attempt (self->node.model);
  return kl_attempt_end_with (attempt, kl_clip_aim_channel (self, target, error), error);
}

/**
 * kl_clip_find_channel:
 * @self: a clip
 * @node: a node
 * @port: any of its ports
 *
 * Returns: (nullable) (transfer none): the clip's channel for that port
 */
KlTrack *
kl_clip_find_channel (KlClip *self, KlNode *node, const char *port)
{
  const KlPort *target;

  g_return_val_if_fail (KL_IS_CLIP (self) && KL_IS_NODE (node) && port, NULL);

  target = kl_node_lookup (node, port, NULL);
  if (!target || !find_aim (self, target))
    return NULL;
  kl_clip_unpack (self);
  return (KlTrack *) find_aim (self, target)->node;
}

/**
 * kl_clip_list_channels:
 * @self: a clip
 *
 * Returns: (transfer container) (element-type KlTrack): its channels, in the order in which they are saved
 */
GPtrArray *
kl_clip_list_channels (KlClip *self)
{
  g_return_val_if_fail (KL_IS_CLIP (self), NULL);

  kl_clip_unpack (self);
  return kl_nodes_list (&self->channels);
}

/**
 * kl_track_get_clip:
 * @self: a track
 *
 * Returns: (nullable) (transfer none): the clip that it is a channel of
 */
KlClip *
kl_track_get_clip (KlTrack *self)
{
  g_return_val_if_fail (KL_IS_TRACK (self), NULL);

  return self->node.model ? self->clip : NULL;
}

/**
 * kl_track_get_target:
 * @self: a track
 * @port: (out) (optional) (nullable) (transfer none): the port that it is aimed at
 *
 * Returns: (nullable) (transfer none): the node that it is aimed at, if it is a channel
 */
KlNode *
kl_track_get_target (KlTrack *self, const char **port)
{
  return kl_port_get_source (kl_track_get_clip (self) ? &self->node.ports[KL_TRACK_SOURCE] : NULL, port);
}

static const GArray *
get_markers (const KlClip *self)
{
  return *(const GArray *const *) kl_port_get_constant (&self->node.ports[KL_CLIP_MARKERS]);
}

static gboolean
take_markers (KlClip *self, GArray *markers, GError **error)
{
  g_auto (KlValue) value = { &kl_markers_type };

  *(GArray **) value.data = markers;
  return kl_port_set (&self->node.ports[KL_CLIP_MARKERS], markers->len > 0 ? &value : NULL, error);
}

/**
 * kl_clip_add_marker:
 * @self: a clip
 * @name: any text, which other markers may have too
 * @time: when in the clip a playback signals it
 * @error: return location for an error
 *
 * Returns: whether the clip has that marker now
 */
gboolean
kl_clip_add_marker (KlClip *self, const char *name, double time, GError **error)
{
  g_return_val_if_fail (name, FALSE);

  return kl_clip_add_markers (self, &name, 1, &time, 1, error);
}

/**
 * kl_clip_add_markers:
 * @self: a clip
 * @names: (array length=n_names): any texts
 * @n_names: how many there are
 * @times: (array length=n_times): the time of each
 * @n_times: as many
 * @error: return location for an error
 *
 * An edit copies all the clip's markers, so many are best added in one.
 *
 * Returns: whether the clip has those markers now
 */
gboolean
kl_clip_add_markers (KlClip *self, const char *const *names, gsize n_names, const double *times,
                     gsize n_times, GError **error)
{
  g_return_val_if_fail (KL_IS_CLIP (self), FALSE);

  if (n_names != n_times)
    return kl_fail (error, KL_ERROR_INVALID, "there are %zu names for %zu times", n_names, n_times);
  for (gsize i = 0; i < n_names; i++)
    if (!isfinite (times[i]) || !g_utf8_validate (names[i], -1, NULL))
      return kl_fail (error, KL_ERROR_INVALID, "a marker needs a finite time, and a name that is UTF-8");
  return take_markers (self, kl_markers_add (get_markers (self), names, times, n_times), error);
}

/**
 * kl_clip_remove_marker:
 * @self: a clip
 * @index: as for [method@Clip.get_marker]
 * @error: return location for an error
 *
 * Returns: whether the marker has gone
 */
gboolean
kl_clip_remove_marker (KlClip *self, guint index, GError **error)
{
  if (!kl_clip_get_marker (self, index, NULL))
    return kl_fail (error, KL_ERROR_NOT_FOUND, "the clip has no marker %u", index);
  return take_markers (self, kl_markers_remove (get_markers (self), index), error);
}

/**
 * kl_clip_get_marker:
 * @self: a clip
 * @index: a place among its markers, which are in order of time
 * @time: (out) (optional): that marker's time
 *
 * Returns: (nullable): its name, or %NULL past the last
 */
const char *
kl_clip_get_marker (KlClip *self, guint index, double *time)
{
  const KlMarker *marker;

  g_return_val_if_fail (KL_IS_CLIP (self), NULL);

  marker = get_markers (self) && index < get_markers (self)->len
             ? &g_array_index (get_markers (self), KlMarker, index)
             : NULL;
  if (time)
    *time = marker ? marker->time : 0;
  return marker ? marker->name : NULL;
}
