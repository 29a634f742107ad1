/* A packed clip has a small record for each channel, in place of a node. */
#include "model/kl-clip-private.h"

#include "value/kl-error-private.h"

/* How many of the latest settings a channel is compared with. */
#define MOST_COMPARED 8

/* Gives @to the place that @from has among the readers of its source. */
static void
take_place (KlPort *to, KlPort *from)
{
  to->source = g_steal_pointer (&from->source);
  to->previous_reader = g_steal_pointer (&from->previous_reader);
  to->next_reader = g_steal_pointer (&from->next_reader);
  *(to->previous_reader ? &to->previous_reader->next_reader : &to->source->first_reader) = to;
  if (to->next_reader)
    to->next_reader->previous_reader = to;
}

static gboolean
have_same_settings (KlNode *a, KlNode *b)
{
  gboolean is_same = a->type == b->type && g_strcmp0 (kl_node_get_note (a), kl_node_get_note (b)) == 0;

  for (guint i = 0; is_same && i < a->type->n_ports; i++)
    is_same =
      a->ports[i].is_set == b->ports[i].is_set &&
      (!a->ports[i].is_set || kl_data_equal (a->type->port_types[i], kl_port_get_constant (&a->ports[i]),
                                             kl_port_get_constant (&b->ports[i])));
  return is_same;
}

/* Gives a reference to a channel of @clip with no keys and no target, that is otherwise like @node. */
static KlTrack *
copy_settings (KlNode *node, KlClip *clip, const char *name)
{
  KlNode *copy = kl_node_new (node->type, name);

  for (guint i = 0; i < node->type->n_ports; i++)
    if ((copy->ports[i].is_set = node->ports[i].is_set))
      kl_data_store (node->type->port_types[i], kl_port_get_constant (&copy->ports[i]),
                     kl_port_get_constant (&node->ports[i]));
  if (kl_node_get_note (node))
    kl_node_get_extras (copy)->note = g_strdup (kl_node_get_note (node));
  ((KlTrack *) copy)->clip = g_object_ref (clip);
  return (KlTrack *) copy;
}

static KlNode *
share_settings (GPtrArray *known, KlTrack *channel)
{
  for (guint i = known->len; i-- > MAX (known->len, MOST_COMPARED) - MOST_COMPARED;)
    if (have_same_settings (known->pdata[i], &channel->node))
      return g_object_ref (known->pdata[i]);
  g_ptr_array_add (known, copy_settings (&channel->node, channel->clip, ""));
  return known->pdata[known->len - 1];
}

/* Any other would have its keys twice, once it has been played. */
static gboolean
is_played_from_sheet (const KlTrack *channel)
{
  const KlPort *ports = channel->node.ports;
  KlCurve curve;

  kl_curve_init (&curve, channel->keys, kl_port_get_constant (&ports[KL_TRACK_INTERPOLATOR]),
                 *(const KlBeyond *) kl_port_get_constant (&ports[KL_TRACK_BEFORE]),
                 *(const KlBeyond *) kl_port_get_constant (&ports[KL_TRACK_AFTER]), KL_DISPLAY_FULL);
  return kl_curve_is_plain (&curve);
}

static gboolean
check_unused (KlClip *self, GError **error)
{
  if (self->node.model->history.journal->len > 0)
    return kl_fail (error, KL_ERROR_INVALID, "a clip cannot be packed in the middle of a transaction");
  if (g_atomic_int_get (&self->n_transactions) > 0)
    return kl_fail (error, KL_ERROR_INVALID, "the channels of '%s' have edits that can be undone or redone",
                    self->node.name);
  for (const GList *link = self->channels.head; link; link = link->next)
    if (g_atomic_int_get (&((GObject *) link->data)->ref_count) > 1)
      return kl_fail (error, KL_ERROR_INVALID, "the channel '%s' is in use", ((KlNode *) link->data)->name);
  return TRUE;
}

/**
 * kl_clip_pack:
 * @self: a clip
 * @error: return location for an error
 *
 * Frees the objects of its channels, and keeps their keys without loss in less memory. The clip plays and
 * saves as before. Clips come packed from [ctor@Graph.new_from_file].
 *
 * A pointer to a channel that is no reference is then invalid, and no signal says so. Asking for a channel
 * unpacks them all, as new objects whose keys have the same ids.
 *
 * It fails while anything has a reference to a channel, or could undo or redo an edit of one. So a
 * program builds such a clip with a [method@Graph.set_undo_limit] of 0.
 *
 * Returns: whether it is packed now
 */
gboolean
kl_clip_pack (KlClip *self, GError **error)
{
  g_autoptr (GPtrArray) settings = NULL, columns = NULL;
  g_autofree guint *kinds = NULL;
  KlModel *model;

  g_return_val_if_fail (KL_IS_CLIP (self), FALSE);

  if (!kl_node_check_attached (&self->node, error) || (!self->packed && !check_unused (self, error)))
    return FALSE;
  if (self->channels.length == 0)
    return TRUE;

  model = self->node.model;
  settings = g_ptr_array_new ();
  columns = g_ptr_array_new ();
  kinds = g_new (guint, self->channels.length);
  self->packed = g_new (KlPackedChannel, self->channels.length);
  while (self->channels.head) {
    g_autoptr (KlTrack) channel = g_queue_pop_head_link (&self->channels)->data;
    KlPackedChannel *packed = &self->packed[self->n_packed++];

    *packed = (KlPackedChannel){ { share_settings (settings, channel), .index = KL_TRACK_SOURCE },
                                 { kl_keys_ref (channel->keys) },
                                 channel->number,
                                 channel->node.line,
                                 channel->node.column };
    take_place (&packed->aim, &channel->node.ports[KL_TRACK_SOURCE]);
    kinds[columns->len] = packed->aim.source->index;
    if (is_played_from_sheet (channel))
      g_ptr_array_add (columns, &packed->keys);

    /* To the plan, the node has been removed. */
    channel->node.model = NULL;
    model->on_edit (model->plan, &(KlEdit){ .kind = KL_CHANGE_NODE_ADDED, .node = &channel->node });
  }
  kl_stored_keys_pack ((KlStoredKeys *const *) columns->pdata, kinds, columns->len);
  return TRUE;
}

void
kl_model_pack_clips (KlModel *self)
{
  for (const GList *link = self->clips.head; link; link = link->next)
    kl_clip_pack (link->data, NULL);
}

static KlNode *
make_channel (KlClip *self, const KlPackedChannel *packed)
{
  g_autofree char *name = kl_clip_name_channel (self, packed->aim.source);
  KlTrack *channel = copy_settings (packed->aim.node, self, name);

  kl_keys_unref (channel->keys);
  channel->keys = kl_stored_keys_unpack (&packed->keys);
  channel->number = packed->number;
  channel->node.line = packed->line;
  channel->node.column = packed->column;
  channel->node.model = self->node.model;
  channel->node.ports[KL_TRACK_SOURCE].source = packed->aim.source;
  return &channel->node;
}

void
kl_clip_drop_packed (KlClip *self)
{
  for (guint i = 0; i < self->n_packed; i++) {
    g_object_unref (self->packed[i].aim.node);
    kl_stored_keys_clear (&self->packed[i].keys);
  }
  g_clear_pointer (&self->packed, g_free);
  self->n_packed = 0;
}

void
kl_clip_unpack (KlClip *self)
{
  for (guint i = 0; i < self->n_packed; i++) {
    KlNode *channel = make_channel (self, &self->packed[i]);

    take_place (&channel->ports[KL_TRACK_SOURCE], &self->packed[i].aim);
    channel->link.data = channel;
    g_queue_push_tail_link (&self->channels, &channel->link);
  }
  kl_clip_drop_packed (self);
}

KlChannelList *
kl_clip_read_channels (KlClip *self)
{
  GQueue *channels = g_queue_new ();

  for (const GList *link = self->channels.head; link; link = link->next)
    g_queue_push_tail (channels, g_object_ref (link->data));
  for (guint i = 0; i < self->n_packed; i++)
    g_queue_push_tail (channels, make_channel (self, &self->packed[i]));
  return channels;
}

void
kl_channel_list_free (KlChannelList *self)
{
  g_queue_free_full (self, g_object_unref);
}
