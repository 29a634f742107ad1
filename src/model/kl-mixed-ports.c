/* Where clips are mixed in, and what that makes a port depend on. */
#include "model/kl-clip-private.h"

#include "value/kl-error-private.h"

KlPort *
kl_port_find_pose (const KlPort *self)
{
  const KlPort *first = self->first_reader;

  return first && kl_port_aims_pose (first) ? &first->node->ports[KL_POSE_VALUE] : NULL;
}

static const KlPort *
find_target (const KlPort *self)
{
  return kl_port_is (self, "pose", KL_POSE_VALUE) ? self->node->ports[KL_POSE_PORT].source : self;
}

KlClip *
kl_port_find_clip (const KlPort *self)
{
  for (const KlPort *reader = self->first_reader; reader; reader = reader->next_reader)
    if (kl_port_aims_channel (reader))
      return kl_node_get_owning_clip (reader->node);
  return NULL;
}

KlPort *
kl_port_get_mixed_target (const KlPort *self)
{
  const KlPort *target = find_target (self);

  if (!target || (target == self && kl_port_find_pose (self)))
    return NULL;
  return target->is_acted_on || kl_port_find_clip (target) ? (KlPort *) target : NULL;
}

static void
list_strips_of (const KlClip *clip, GPtrArray *ports)
{
  for (const KlPort *reader = clip->node.ports[KL_CLIP_DATA].first_reader; reader;
       reader = reader->next_reader)
    g_ptr_array_add (ports, &reader->node->ports[KL_STRIP_PLAYING]);
}

/* A target counts even while a `pose` stands for it, so that taking that away can close no cycle. */
void
kl_port_list_strips (const KlPort *self, GPtrArray *ports)
{
  const KlPort *target = find_target (self);

  for (const KlPort *reader = target ? target->first_reader : NULL; reader; reader = reader->next_reader)
    if (kl_port_aims_channel (reader))
      list_strips_of (kl_node_get_owning_clip (reader->node), ports);
}

static void
list_with_pose (KlPort *target, GPtrArray *ports)
{
  if (target)
    g_ptr_array_add (ports, target);
  if (target && kl_port_find_pose (target))
    g_ptr_array_add (ports, kl_port_find_pose (target));
}

void
kl_clip_list_mixed_ports (const KlClip *self, GPtrArray *ports)
{
  KL_FOR_EACH_AIM (aim, self)
    list_with_pose (aim->source, ports);
}

/* Each of the ports that the connection mixes over comes to depend on each of the strips. */
static gboolean
check_cycles (KlPort *self, KlPort *source, GError **error)
{
  g_autoptr (GPtrArray) mixed = g_ptr_array_new (), strips = g_ptr_array_new ();

  if (kl_port_aims_channel (self)) {
    list_strips_of (kl_node_get_owning_clip (self->node), strips);
    list_with_pose (source, mixed);
  } else if (kl_port_aims_pose (self)) {
    g_ptr_array_add (mixed, &self->node->ports[KL_POSE_VALUE]);
    kl_port_list_strips (source, strips);
  } else {
    kl_clip_list_mixed_ports (kl_port_get_clip (source), mixed);
    g_ptr_array_add (strips, &self->node->ports[KL_STRIP_PLAYING]);
  }
  for (guint i = 0; i < mixed->len; i++)
    for (guint k = 0; k < strips->len; k++)
      if (!kl_model_check_cycle (self->node->model, mixed->pdata[i], strips->pdata[k], error))
        return FALSE;
  return TRUE;
}

static gboolean
is_part_of_clip (const KlPort *port)
{
  return KL_IS_CLIP (port->node) || kl_node_get_owning_clip (port->node);
}

gboolean
kl_port_check_mixing (KlPort *self, KlPort *source, GError **error)
{
  const gboolean takes_clip = kl_port_get_type (self) == &kl_clip_data_type;

  /* That is how a clip remembers a channel for a node of unknown type. */
  if (KL_IS_CLIP (self->node) && kl_port_get_type (self) == &kl_unknown_type)
    return TRUE;
  if (takes_clip || kl_port_get_type (source) == &kl_clip_data_type)
    return kl_port_is (self, "strip", KL_STRIP_CLIP) && kl_port_get_clip (source)
             ? check_cycles (self, source, error)
             : kl_fail (error, KL_ERROR_INVALID, "a strip's clip is given by its name, and is not connected");
  if (is_part_of_clip (source) || (is_part_of_clip (self) && !kl_port_aims_channel (self)))
    return kl_fail (error, KL_ERROR_INVALID,
                    "a clip and its channels take only constants, and feed nothing but by being played");
  if (!kl_port_aims_channel (self) && !kl_port_aims_pose (self))
    return TRUE;
  if (g_str_equal (source->node->type->info.name, "pose"))
    return kl_fail (error, KL_ERROR_INVALID, "'%s' only stands for another port; aim at that",
                    source->node->name);
  if (kl_port_aims_pose (self) && kl_port_find_pose (source) && self->source != source)
    return kl_fail (error, KL_ERROR_EXISTS, "'%s' stands for that port already",
                    kl_port_find_pose (source)->node->name);

  return check_cycles (self, source, error);
}
