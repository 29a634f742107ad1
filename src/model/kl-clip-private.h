/* A clip is a node in a list of its own. Its channels are tracks in no list but the clip's, and each
 * is aimed at a port by having that as its `source`, which is called its aim. A packed clip has the aims
 * without the tracks. */
#pragma once

#include "curve/kl-mixing-private.h"
#include "curve/kl-track-ports-private.h"
#include "model/kl-clip.h"
#include "model/kl-model-private.h"

enum { KL_CLIP_DURATION, KL_CLIP_FADE_TIME, KL_CLIP_MARKERS, KL_CLIP_DATA };

typedef struct {
  KlPort aim; /* Its node is a reference to a track with no keys, which has the settings of many channels. */
  KlStoredKeys keys;
  guint number, line, column : 31;
} KlPackedChannel;

/* Of KlTrack, each with a reference. */
typedef GQueue KlChannelList;

struct _KlClip {
  KlNode node;
  GQueue channels;
  KlPackedChannel *packed; /* in place of those, or NULL */
  guint n_packed;
  int n_transactions; /* that edit its channels; atomic */
  guint slot, family;
  gboolean is_stale; /* Its KL_CLIP_DATA is. */
};

struct _KlClipClass {
  KlNodeClass parent_class;
};

/* It is not in the model yet. */
KlClip *kl_clip_new (KlModel *model, const char *name);
KlClip *kl_model_lookup_clip (KlModel *self, const char *name, GError **error);

/* Refuses a port that no channel or action can aim at. */
gboolean kl_port_check_target (const KlPort *self, GError **error);

/* The caller has begun an edit. */
KlTrack *kl_clip_aim_channel (KlClip *self, KlPort *target, GError **error);

char *kl_clip_name_channel (const KlClip *self, const KlPort *target);

/* Packs the clips that can be. */
void kl_model_pack_clips (KlModel *self);

/* Gives a clip the nodes of its channels, if it has none. That is no edit, and changes nothing that plays. */
void kl_clip_unpack (KlClip *self);

/* For a model that is going. */
void kl_clip_drop_packed (KlClip *self);

/* Gives channels that are only to be read, and leaves a packed clip as it is. */
KlChannelList *kl_clip_read_channels (KlClip *self);
void kl_channel_list_free (KlChannelList *self);

/* The clip as it is now, until the next edit. It must be in a model. */
const KlClipData *kl_clip_get_data (KlClip *self);

/* Marks the clips that an edit has changed, and returns whether there are any. */
gboolean kl_model_mark_stale_clips (KlModel *self, const KlEdit *inverse);

/* The clip of any one channel that aims at @self, or NULL. */
KlClip *kl_port_find_clip (const KlPort *self);

/* The port whose channels are mixed over @self, which is itself unless `pose` nodes say otherwise; NULL
 * if there are no such channels. */
KlPort *kl_port_get_mixed_target (const KlPort *self);

/* The `value` of the `pose` node that stands for a target, or NULL. */
KlPort *kl_port_find_pose (const KlPort *self);

/* Appends the KL_STRIP_PLAYING of each strip that mixes over @self. */
void kl_port_list_strips (const KlPort *self, GPtrArray *ports);

/* Appends the targets of a clip, and the `pose` values that stand for them. */
void kl_clip_list_mixed_ports (const KlClip *self, GPtrArray *ports);

/* Refuses what clips, channels, strips and poses cannot be connected to. */
gboolean kl_port_check_mixing (KlPort *self, KlPort *source, GError **error);

static inline KlClip *
kl_node_get_owning_clip (const KlNode *self)
{
  return self->type->info.has_keys ? ((const KlTrack *) self)->clip : NULL;
}

static inline gboolean
kl_port_aims_channel (const KlPort *self)
{
  return self->index == KL_TRACK_SOURCE && kl_node_get_owning_clip (self->node);
}

/* Whether an input of a channel may be changed. Its `source` is connected just once. */
static inline gboolean
kl_channel_takes (const KlPort *port)
{
  return port->index != KL_TRACK_DRIVER && port->index != KL_TRACK_DEFAULT &&
         port->index != KL_TRACK_FROZEN && !(port->index == KL_TRACK_SOURCE && port->source);
}

static inline gboolean
kl_port_is (const KlPort *self, const char *family, guint index)
{
  return self->index == index && g_str_equal (self->node->type->info.name, family);
}

static inline gboolean
kl_port_aims_pose (const KlPort *self)
{
  return kl_port_is (self, "pose", KL_POSE_PORT);
}

static inline KlPort *
kl_channel_get_target (const KlNode *channel)
{
  return channel->ports[KL_TRACK_SOURCE].source;
}

static inline guint
kl_clip_count_channels (const KlClip *self)
{
  return self->channels.length + self->n_packed;
}

/* The aim of the channel after that of @aim, or of the first if that is NULL; NULL at the end. */
static inline const KlPort *
kl_clip_get_next_aim (const KlClip *self, const KlPort *aim)
{
  const KlPackedChannel *packed = self->packed && aim ? (const KlPackedChannel *) aim + 1 : self->packed;
  const GList *link = aim && !packed ? aim->node->link.next : self->channels.head;

  if (packed)
    return packed < self->packed + self->n_packed ? &packed->aim : NULL;
  return link ? &((const KlNode *) link->data)->ports[KL_TRACK_SOURCE] : NULL;
}

#define KL_FOR_EACH_AIM(aim, clip) \
  for (const KlPort *(aim) = NULL; ((aim) = kl_clip_get_next_aim (clip, aim));)

/* The clip that a port of the type `clip` is connected to, or NULL. */
static inline KlClip *
kl_port_get_clip (const KlPort *source)
{
  return source && KL_IS_CLIP (source->node) ? (KlClip *) source->node : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlChannelList, kl_channel_list_free)
