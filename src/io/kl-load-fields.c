/* Gives a node, a clip or a channel the fields that a scene has for it. */
#include "io/kl-load-private.h"

#include "io/kl-fields-private.h"
#include "value/kl-words-private.h"

static gboolean
load_keys (GArray *wires, KlTrack *track, const KlSyntax *fields, GError **error)
{
  g_autoptr (GArray) batch = kl_key_batch_new ();
  KlKeyList list;

  if (!kl_key_list_init (&list, fields, track->keys->type, &track->node.model->rate, error))
    return FALSE;
  for (guint i = 0; i < list.n; i++) {
    KlWrittenKey written;
    const gboolean is_read = kl_key_list_read (&list, i, &written, error);

    *kl_key_batch_add (batch) = written.key;
    if (!is_read)
      return FALSE;
    for (guint field = 0; field < G_N_ELEMENTS (written.sources); field++)
      if (written.sources[field])
        kl_wires_add (wires, (KlWire){ .node = &track->node, .key = i + 1, .field = field },
                      written.sources[field]);
  }
  kl_track_take_keys (track, g_array_steal (batch, NULL), list.n);
  return TRUE;
}

static gboolean
fail_unknown_field (KlNode *node, const KlSyntax *name, GError **error)
{
  KlSpeller speller = { .given = name->text };
  g_autofree char *advice = NULL;

  for (guint i = 0; i < node->type->n_ports; i++)
    if (!kl_port_is_hidden (&node->ports[i]) && !kl_port_is_output (&node->ports[i]))
      kl_speller_offer (&speller, kl_port_get_name (&node->ports[i]));
  if (KL_IS_TRACK (node))
    kl_speller_offer_all (&speller, (const char *const[]){ "keys", "columns", NULL });
  if (KL_IS_CLIP (node))
    kl_speller_offer (&speller, "channels");
  kl_speller_offer (&speller, "note");
  advice = kl_speller_advise (&speller);
  return kl_syntax_fail (name, error, "unknown field '%s' in a %s%s", name->text, node->type->name, advice);
}

gboolean
kl_load_port (GArray *wires, KlPort *port, const KlSyntax *value, GError **error)
{
  g_auto (KlValue) constant = { 0 };
  KlNode *node = port->node;
  const KlSyntax *source;

  kl_value_init (&constant, kl_port_get_spelled_type (port), NULL);
  if (!kl_read_input (value, constant.type, &node->model->rate, constant.data, &source, error))
    return FALSE;
  if (kl_port_get_type (port) == &kl_clip_data_type) {
    if (source)
      return kl_syntax_fail (value, error, "a strip's clip is given by its name, and is not connected");
    source = *value->text ? value : NULL;
  }
  if (source)
    kl_wires_add (wires, (KlWire){ .node = node, .port = port }, source);
  return source || kl_port_set (port, &constant, error) || kl_syntax_blame (value, error);
}

static gboolean
load_port (GArray *wires, KlNode *node, const KlSyntax *name, const KlSyntax *value, GError **error)
{
  KlPort *port = kl_node_lookup (node, name->text, NULL);

  if (!port && !node->type->added)
    return fail_unknown_field (node, name, error);
  if ((!port && !(port = kl_node_add_named_port (node, name->text, error))) ||
      !kl_port_check_input (port, error))
    return kl_syntax_blame (name, error);
  return kl_load_port (wires, port, value, error);
}

/* What a node of unknown type reads stays connected, so that it follows renames. */
static void
find_links (GArray *wires, KlNode *node, const KlSyntax *syntax)
{
  const KlSyntax *source = kl_read_connection (syntax);

  if (source)
    kl_wires_add (wires, (KlWire){ .node = node }, source);
  for (guint i = 0; !source && i < syntax->n_items; i++)
    find_links (wires, node, syntax->items[i]);
}

gboolean
kl_load_fields (GArray *wires, KlNode *node, const KlSyntax *name_given, const KlSyntax *fields,
                const char *other, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (kl_word_hash, kl_word_equal);

  node->line = name_given->line;
  node->column = name_given->column & G_MAXINT32;
  for (guint i = 0; i < fields->n_items; i += 2) {
    const KlSyntax *name = fields->items[i], *value = fields->items[i + 1];
    const gboolean has_keys =
      KL_IS_TRACK (node) && (kl_word_equal (name->text, "keys") || kl_word_equal (name->text, "columns"));

    if (!g_hash_table_add (seen, (gpointer) name->text))
      return kl_syntax_fail (name, error, "the field '%s' is given twice", name->text);
    if (kl_word_equal (name->text, "note")) {
      if (!kl_syntax_expect (value, KL_SYNTAX_TEXT, "text", error) ||
          !kl_node_set_note (node, value->text, error))
        return FALSE;
    } else if (!has_keys && !(other && kl_word_equal (name->text, other)) && !kl_node_is_stand_in (node) &&
               !load_port (wires, node, name, value, error)) {
      return FALSE;
    }
  }
  if (kl_node_is_stand_in (node))
    find_links (wires, node, fields);
  return !KL_IS_TRACK (node) || load_keys (wires, KL_TRACK (node), fields, error);
}
