/* Spells nodes, clips and channels. */
#include "io/kl-fields-private.h"
#include "io/kl-spell-private.h"
#include "io/kl-wires-private.h"
#include "model/kl-clip-private.h"
#include "value/kl-words-private.h"

/* A node with more fields than this gets a line for each. */
#define MOST_FIELDS_ON_A_LINE 2

static void
add_field (GArray *fields, const char *name, const KlSyntax *value)
{
  KlSpeltField field = { name, value };

  if (value)
    g_array_append_val (fields, field);
}

/* Brings the connections in a node of unknown type up to date. One whose source has gone stays as
 * it was, since taking it out of a list would change what the rest means. */
static const KlSyntax *
spell_links (KlSpelling *self, const KlSyntax *old, KlNode *node)
{
  const KlPort *link = kl_node_find_link (node, kl_read_connection (old));
  g_autoptr (GPtrArray) items = NULL;

  if (link || old->text)
    return link && link->source ? kl_spell_connection (self, old, link->source) : old;
  items = g_ptr_array_new ();
  for (guint i = 0; i < old->n_items; i++)
    g_ptr_array_add (items, (gpointer) spell_links (self, old->items[i], node));
  return kl_spell_collection (self, old, old->kind, items, KL_YAML_FLOW);
}

static void
add_unknown_fields (KlSpelling *self, const KlSyntax *old, KlNode *node, GArray *fields)
{
  for (guint i = 0; old && i < old->n_items; i += 2) {
    const char *name = old->items[i]->text;
    const KlPort *link = kl_node_find_link (node, kl_read_connection (old->items[i + 1]));

    if (!kl_word_equal (name, "type") && !kl_word_equal (name, "note") && (!link || link->source))
      add_field (fields, name, spell_links (self, old->items[i + 1], node));
  }
}

const KlSyntax *
kl_spell_input (KlSpelling *self, const KlSyntax *old, const KlPort *port)
{
  if (port->source && kl_port_get_clip (port->source))
    return kl_spell_text (self, old, port->source->node->name);
  return port->source
           ? kl_spell_connection (self, old, port->source)
           : kl_spell_value (self, old, kl_port_get_type (port), kl_port_get_constant (port), FALSE);
}

static void
add_ports (KlSpelling *self, const KlSyntax *old, KlNode *node, GArray *fields)
{
  guint place = 0;

  for (guint i = 0; i < kl_node_count_ports (node); i++) {
    const KlPort *port = kl_node_get_port (node, i);
    const char *name = kl_port_get_name (port);

    if (!kl_port_is_hidden (port) && !kl_port_aims_channel (port) &&
        (port->source || port->is_set || kl_port_as_added (port))) {
      const KlSyntax *const *entry = kl_find_old_near (old, name, kl_word_equal, &place);

      add_field (fields, name, kl_spell_input (self, entry ? entry[1] : NULL, port));
    }
  }
}

static const KlSyntax *spell_members (KlSpelling *self, const KlSyntax *old, const GQueue *members,
                                      KlNode *clip);

const KlSyntax *
kl_spell_node (KlSpelling *self, const KlSyntax *old, KlNode *node)
{
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (KlSpeltField));
  const char *note = kl_node_get_note (node);

  if (!KL_IS_CLIP (node) && !kl_node_get_owning_clip (node))
    add_field (fields, "type",
               old ? kl_find_old (old, "type") : kl_spell_text (self, NULL, node->type->name));
  add_field (fields, "note", note ? kl_spell_text (self, kl_find_old (old, "note"), note) : NULL);
  (kl_node_is_stand_in (node) ? add_unknown_fields : add_ports) (self, old, node, fields);
  if (KL_IS_TRACK (node)) {
    KlSpeltField keys = kl_spell_keys (self, old, KL_TRACK (node));

    add_field (fields, keys.name, keys.value);
  }
  if (KL_IS_CLIP (node)) {
    g_autoptr (KlChannelList) channels = kl_clip_read_channels (KL_CLIP (node));

    add_field (fields, "channels", spell_members (self, kl_find_old (old, "channels"), channels, node));
  }
  return kl_spell_map (self, old, (const KlSpeltField *) fields->data, fields->len,
                       fields->len > MOST_FIELDS_ON_A_LINE ? KL_YAML_BLOCK : KL_YAML_FLOW);
}

static void
add_entry (GPtrArray *items, const KlSyntax *name, const KlSyntax *value)
{
  g_ptr_array_add (items, (gpointer) name);
  g_ptr_array_add (items, (gpointer) value);
}

static const KlSyntax *
spell_name (KlSpelling *self, const KlSyntax *old, const KlNode *node, const KlPort *target)
{
  g_autofree char *path = target ? kl_port_describe (target) : NULL;

  if (target && old && kl_model_lookup_port (self->model, old->text, NULL) == target)
    return old;
  return kl_spell_text (self, old, target ? path : node->name);
}

static void
add_member (KlSpelling *self, const KlSyntax *const *old, KlNode *node, GPtrArray *items)
{
  const gboolean had_error = self->error != NULL;

  add_entry (
    items,
    spell_name (self, old ? old[0] : NULL, node, KL_IS_CLIP (node) ? NULL : kl_channel_get_target (node)),
    kl_spell_node (self, old ? old[1] : NULL, node));
  if (!had_error && !KL_IS_CLIP (node))
    g_prefix_error (&self->error, "%s: ", node->name);
}

/* Spells a model's clips, or the channels of @clip. Those that were loaded keep their order, and come first. */
static const KlSyntax *
spell_members (KlSpelling *self, const KlSyntax *old, const GQueue *members, KlNode *clip)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  const GList *next = kl_spelling_skip (self, members->head);

  for (guint i = 0; old && i < old->n_items; i += 2) {
    const KlPort *link = clip ? kl_node_find_link (clip, old->items[i]) : NULL;

    if (next && kl_node_was_loaded_at (next->data, old->items[i])) {
      add_member (self, &old->items[i], next->data, items);
      next = kl_spelling_skip (self, next->next);
    } else if (link && link->source) {
      add_entry (items, spell_name (self, old->items[i], NULL, link->source), old->items[i + 1]);
    }
  }
  for (; next; next = kl_spelling_skip (self, next->next))
    add_member (self, NULL, next->data, items);
  return kl_spell_section (self, old, items);
}

const KlSyntax *
kl_spell_clips (KlSpelling *self, const KlSyntax *old)
{
  return spell_members (self, old, &self->model->clips, NULL);
}
