/* Keeps, for each clip, the copy that instances play. It is made again when it is needed after an edit. */
#include "model/kl-clip-private.h"

#include <math.h>

static KlNode *
find_parent (KlNode *node)
{
  const KlPort *port = kl_node_is_stand_in (node) ? NULL : kl_node_lookup (node, "parent", NULL);

  return port && port->source ? port->source->node : NULL;
}

/* @numbers has one more than the index of each node's subject, or 0 for a node that is on its way in. */
static guint
add_subject (KlClipData *data, GHashTable *numbers, KlNode *node)
{
  g_autoptr (GPtrArray) line = g_ptr_array_new ();
  guint above;

  for (; node && !g_hash_table_contains (numbers, node); node = find_parent (node)) {
    g_hash_table_insert (numbers, node, NULL);
    g_ptr_array_add (line, node);
  }
  above = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, node));
  for (guint i = line->len; i-- > 0; above = data->subjects->len) {
    g_array_append_vals (data->subjects,
                         &(KlSubject){ g_strdup (((KlNode *) line->pdata[i])->name), (int) above - 1 }, 1);
    g_hash_table_insert (numbers, line->pdata[i], GUINT_TO_POINTER (data->subjects->len));
  }
  return above - 1;
}

static gconstpointer
get_constant (const KlNode *node, guint port)
{
  return kl_port_get_constant (&node->ports[port]);
}

static KlInterpolator *
share_interpolator (const KlClipData *data, const KlInterpolator *own)
{
  KlInterpolator *last = data->n_channels > 0 ? data->channels[data->n_channels - 1].interpolator : NULL;

  return last && memcmp ((gconstpointer) last, (gconstpointer) own, sizeof *own) == 0
           ? g_atomic_rc_box_acquire (last)
           : (KlInterpolator *) g_atomic_rc_box_dup (sizeof *own, own);
}

static void
add_channel (KlClipData *data, GHashTable *numbers, const KlClip *clip, const KlPort *aim)
{
  const KlNode *node = aim->node;
  const KlPackedChannel *packed = clip->packed ? (const KlPackedChannel *) aim : NULL;
  KlChannel *channel = &data->channels[data->n_channels];
  const KlKeys *keys;
  KlCurve curve;

  *channel = (KlChannel){
    aim->source,
    kl_stored_keys_copy (packed ? &packed->keys : &(KlStoredKeys){ ((const KlTrack *) node)->keys }),
    share_interpolator (data, get_constant (node, KL_TRACK_INTERPOLATOR)),
    { (guint8) * (const int *) get_constant (node, KL_TRACK_BEFORE),
      (guint8) * (const int *) get_constant (node, KL_TRACK_AFTER) },
    .number = packed ? packed->number : ((const KlTrack *) node)->number,
    .subject = add_subject (data, numbers, aim->source->node),
    .port = g_ref_string_new_intern (kl_port_get_name (aim->source)),
  };
  keys = channel->stored.keys;
  if (keys->n_disordered > 0 || keys->n_special > 0) {
    kl_arrangement_begin (channel->arrangement = g_new0 (KlArrangement, 1), keys);
    kl_arrangement_finish (channel->arrangement, keys, &clip->node.model->rate);
  }
  kl_channel_outline_curve (channel, KL_DISPLAY_FULL, &curve);
  if (channel->arrangement && channel->arrangement->derives)
    kl_arrangement_derive (channel->arrangement, keys, &curve);
  if (curve.n > 0)
    data->duration = fmax (data->duration, curve.times[curve.n - 1]);

  if (curve.n > 0 && *(const gboolean *) get_constant (node, KL_TRACK_ENABLED))
    g_hash_table_insert (data->by_target, aim->source, GUINT_TO_POINTER (++data->n_channels));
  else
    kl_channel_clear (channel);
}

static KlClipData *
make_data (const KlClip *self)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  KlClipData *data = kl_clip_data_new (self->slot, self->node.name, kl_clip_count_channels (self));

  KL_FOR_EACH_AIM (aim, self)
    if (aim->source)
      add_channel (data, numbers, self, aim);
  if (self->node.ports[KL_CLIP_DURATION].is_set)
    data->duration = *(const double *) get_constant (&self->node, KL_CLIP_DURATION);
  data->family = self->family;
  data->fade = *(const double *) get_constant (&self->node, KL_CLIP_FADE_TIME);
  kl_data_store (&kl_markers_type, &data->markers, get_constant (&self->node, KL_CLIP_MARKERS));
  return data;
}

static guint
find_head (guint *heads, guint slot)
{
  while (heads[slot] != slot)
    slot = heads[slot] = heads[heads[slot]];
  return slot;
}

/* A family is numbered after its first clip. */
static void
find_families (KlModel *model)
{
  g_autofree guint *heads = g_new (guint, model->clips.length);

  model->has_stale_families = FALSE;
  for (guint slot = 0; slot < model->clips.length; slot++)
    heads[slot] = slot;
  for (const GList *link = model->clips.head; link; link = link->next)
    KL_FOR_EACH_AIM (aim, link->data) {
      const guint own = find_head (heads, ((KlClip *) link->data)->slot),
                  other = aim->source ? find_head (heads, kl_port_find_clip (aim->source)->slot) : own;

      heads[MAX (own, other)] = MIN (own, other);
    }
  for (const GList *link = model->clips.head; link; link = link->next) {
    KlClip *clip = link->data;

    clip->is_stale |= clip->family != find_head (heads, clip->slot);
    clip->family = find_head (heads, clip->slot);
  }
}

const KlClipData *
kl_clip_get_data (KlClip *self)
{
  KlPort *port = &self->node.ports[KL_CLIP_DATA];

  if (self->node.model->has_stale_families)
    find_families (self->node.model);
  if (self->is_stale) {
    g_autoptr (KlClipData) data = make_data (self);

    self->is_stale = FALSE;
    kl_data_store (&kl_clip_data_type, kl_port_get_constant (port), &data);
    self->node.model->on_edit (self->node.model->plan,
                               &(KlEdit){ .kind = KL_CHANGE_VALUE, .node = &self->node, .port = port });
  }
  return *(const KlClipData *const *) kl_port_get_constant (port);
}

static void
renumber (KlNode *first, guint slot)
{
  for (const GList *link = first ? &first->link : NULL; link; link = link->next) {
    ((KlClip *) link->data)->slot = slot++;
    ((KlClip *) link->data)->is_stale = TRUE;
  }
}

gboolean
kl_model_mark_stale_clips (KlModel *self, const KlEdit *inverse)
{
  KlClip *clip = !inverse->node               ? NULL
                 : KL_IS_CLIP (inverse->node) ? (KlClip *) inverse->node
                                              : kl_node_get_owning_clip (inverse->node);

  if (clip) {
    const gboolean counts = inverse->port != &clip->node.ports[KL_CLIP_DATA];

    if (inverse->node == &clip->node && inverse->kind == KL_CHANGE_NODE_ADDED)
      renumber (inverse->next_node, clip->slot);
    else if (inverse->node == &clip->node && inverse->kind == KL_CHANGE_NODE_REMOVED)
      renumber (inverse->node, clip->node.link.prev ? ((KlClip *) clip->node.link.prev->data)->slot + 1 : 0);
    self->has_stale_families |= inverse->kind == KL_CHANGE_CONNECTION ||
                                inverse->kind == KL_CHANGE_NODE_ADDED ||
                                inverse->kind == KL_CHANGE_NODE_REMOVED;
    clip->is_stale |= counts;
    return counts;
  }

  /* Masks go by names and parents, and keys may snap to frames. */
  if (inverse->kind != KL_CHANGE_NAME && inverse->kind != KL_CHANGE_RATE &&
      !(inverse->kind == KL_CHANGE_CONNECTION && g_str_equal (kl_port_get_name (inverse->port), "parent")))
    return FALSE;
  for (const GList *link = self->clips.head; link; link = link->next)
    ((KlClip *) link->data)->is_stale = TRUE;
  return self->clips.length > 0;
}
