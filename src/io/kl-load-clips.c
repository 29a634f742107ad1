/* A scene's `clips`. */
#include "io/kl-load-private.h"

#include "play/kl-clips.h"

static gboolean
load_channel (GArray *wires, KlClip *clip, const KlSyntax *path, const KlSyntax *fields, GError **error)
{
  KlPort *target = kl_model_lookup_port (clip->node.model, path->text, error);
  KlTrack *channel;

  if (!target)
    return kl_syntax_blame (path, error);
  if (!kl_syntax_expect (fields, KL_SYNTAX_MAP, "a channel's fields, such as {keys: [...]}", error))
    return FALSE;

  /* Its keys cannot be read without their type. The clip keeps a link, so that a save keeps them. */
  if (kl_node_is_stand_in (target->node)) {
    kl_wires_add (wires, (KlWire){ .node = &clip->node }, path);
    return TRUE;
  }
  channel = kl_clip_aim_channel (clip, target, error);
  return channel ? kl_load_fields (wires, &channel->node, path, fields, NULL, error)
                 : kl_syntax_blame (path, error);
}

static gboolean
load_clip (GArray *wires, KlGraph *graph, const KlSyntax *name, const KlSyntax *fields, GError **error)
{
  const KlSyntax *channels = kl_syntax_find (fields, "channels");
  KlClip *clip = kl_graph_add_clip (graph, name->text, error);

  if (!clip)
    return kl_syntax_blame (name, error);
  if (!kl_syntax_expect (fields, KL_SYNTAX_MAP, "a clip's fields, such as {channels: {...}}", error) ||
      !kl_load_fields (wires, &clip->node, name, fields, "channels", error) ||
      (channels && !kl_syntax_expect (channels, KL_SYNTAX_MAP, "channels by NODE.PORT", error)))
    return FALSE;
  for (guint i = 0; channels && i < channels->n_items; i += 2)
    if (!load_channel (wires, clip, channels->items[i], channels->items[i + 1], error))
      return FALSE;
  return TRUE;
}

gboolean
kl_load_clips (GArray *wires, KlGraph *graph, const KlSyntax *clips, GError **error)
{
  if (clips && clips->kind != KL_SYNTAX_EMPTY &&
      !kl_syntax_expect (clips, KL_SYNTAX_MAP, "clips by name", error))
    return FALSE;
  for (guint i = 0; clips && i < clips->n_items; i += 2)
    if (!load_clip (wires, graph, clips->items[i], clips->items[i + 1], error))
      return FALSE;
  return TRUE;
}
