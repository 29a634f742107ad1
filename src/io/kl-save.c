/* Writes a graph as a scene. The text that it was loaded from is read again, a node at a time, and
 * whatever still holds in it is kept as the user wrote it. */
#include "graph/kl-graph-private.h"
#include "io/kl-scene.h"
#include "io/kl-spell-private.h"
#include "io/kl-wires-private.h"
#include "value/kl-words-private.h"

#define NODE_INDENT 2

/* A node with more fields than this gets a line for each. */
#define MOST_FIELDS_ON_A_LINE 2

typedef struct {
  KlSpelling spelling;
  KlYamlWriter writer;
  GList *next; /* the first node that has not been written */
} Saver;

static const KlSyntax *
find_old (const KlSyntax *old, const char *name)
{
  return old ? kl_syntax_find (old, name) : NULL;
}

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
  const KlPort *link = kl_stand_in_get_link (node, old);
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
    const KlPort *link = kl_stand_in_get_link (node, old->items[i + 1]);

    if (!kl_word_equal (name, "type") && !kl_word_equal (name, "note") && (!link || link->source))
      add_field (fields, name, spell_links (self, old->items[i + 1], node));
  }
}

static void
add_ports (KlSpelling *self, const KlSyntax *old, KlNode *node, GArray *fields)
{
  for (guint i = 0; i < kl_node_count_ports (node); i++) {
    const KlPort *port = kl_node_get_port (node, i);
    const char *name = kl_port_get_name (port);

    if (kl_port_is_hidden (port))
      continue;
    if (port->source)
      add_field (fields, name, kl_spell_connection (self, find_old (old, name), port->source));
    else if (port->is_set || kl_port_as_added (port))
      add_field (fields, name,
                 kl_spell_value (self, find_old (old, name), kl_port_get_type (port),
                                 kl_port_get_constant (port), FALSE));
  }
}

static const KlSyntax *
spell_node (KlSpelling *self, const KlSyntax *old, KlNode *node)
{
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (KlSpeltField));
  const char *note = kl_node_get_note (node);

  add_field (fields, "type", old ? find_old (old, "type") : kl_spell_text (self, NULL, node->type->name));
  add_field (fields, "note", note ? kl_spell_text (self, find_old (old, "note"), note) : NULL);
  (kl_node_is_stand_in (node) ? add_unknown_fields : add_ports) (self, old, node, fields);
  if (KL_IS_TRACK (node)) {
    KlSpeltField keys = kl_spell_keys (self, old, KL_TRACK (node));

    add_field (fields, keys.name, keys.value);
  }
  return kl_spell_map (self, old, (const KlSpeltField *) fields->data, fields->len,
                       fields->len > MOST_FIELDS_ON_A_LINE ? KL_YAML_BLOCK : KL_YAML_FLOW);
}

static void
write_next (Saver *self, const KlSyntax *old_name, const KlSyntax *old)
{
  KlNode *node = self->next->data;
  const gboolean had_error = self->spelling.error != NULL;
  const KlSyntax *name = kl_spell_text (&self->spelling, old_name, node->name),
                 *fields = spell_node (&self->spelling, old, node);

  if (!had_error)
    g_prefix_error (&self->spelling.error, "%s: ", node->name);
  kl_yaml_write_field (&self->writer, kl_yaml_of (name), kl_yaml_of (fields), NODE_INDENT);
  kl_pool_clear (&self->spelling.pool);
  self->next = self->next->next;
}

/* What a blank line sets apart from a node is not about that node alone. */
static void
keep_heading (Saver *self, const char *above)
{
  g_autofree char *heading = g_strndup (above, (gsize) (g_strrstr (above, "\n\n") + 2 - above));

  kl_yaml_write_lines (&self->writer, heading, NODE_INDENT);
}

/* Loaded nodes keep their order, and come before those that were added. */
static void
on_node (const KlYaml *name, const KlYaml *value, gpointer saver)
{
  Saver *self = saver;
  const KlNode *node = self->next ? self->next->data : NULL;

  if (node && node->line == name->syntax.line && node->column == name->syntax.column)
    write_next (self, &name->syntax, &value->syntax);
  else if (name->layout.above && g_strrstr (name->layout.above, "\n\n"))
    keep_heading (self, name->layout.above);
}

static const KlSyntax *
spell_rate (KlSpelling *self, const KlSyntax *old)
{
  g_autofree char *text = kl_rate_to_string (&self->model->rate);
  KlRate said = KL_DEFAULT_RATE;

  if (old)
    kl_rate_parse (old->text, &said, NULL);
  return kl_rate_equal (&said, &self->model->rate) ? old : kl_spell_printed (self, old, text);
}

static void
write_scene (Saver *self, const KlSyntax *old, const GString *nodes)
{
  KlSpelling *spelling = &self->spelling;
  const KlSyntax *version = find_old (old, "keyloom"), *no_nodes = kl_spell_printed (spelling, NULL, "{}");
  const KlSpeltField fields[] = {
    { "keyloom", version ? version : kl_spell_printed (spelling, NULL, G_STRINGIFY (KL_FORMAT_VERSION)) },
    { "fps", spell_rate (spelling, find_old (old, "fps")) },
    { "nodes", no_nodes },
  };
  const KlSyntax *root = kl_spell_map (spelling, old, fields, G_N_ELEMENTS (fields), KL_YAML_BLOCK);

  for (guint i = 0; i < root->n_items; i += 2) {
    const gboolean is_nodes = root->items[i + 1] == no_nodes && nodes->len > 0;

    /* An anchor among the nodes may not have been written yet. */
    g_hash_table_remove_all (self->writer.anchors);
    kl_yaml_write_field (&self->writer, kl_yaml_of (root->items[i]),
                         is_nodes ? NULL : kl_yaml_of (root->items[i + 1]), 0);
    g_string_append_len (self->writer.text, nodes->str, is_nodes ? (gssize) nodes->len : 0);
  }
  kl_yaml_write_lines (&self->writer, kl_yaml_of (root)->layout.below, 0);
}

/**
 * kl_graph_to_string:
 * @self: a graph
 * @error: return location for an error
 *
 * The text is the same in every locale, and loads to the same values. It keeps the comments, order,
 * spellings and nodes of unknown type of the scene that the graph was loaded from.
 *
 * Returns: (transfer full): the graph as a scene
 */
char *
kl_graph_to_string (KlGraph *self, GError **error)
{
  g_autoptr (GHashTable) anchors = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) nodes = g_string_new (NULL), text = g_string_new (NULL), line_end = g_string_new (NULL);
  g_auto (KlPool) pool = { 0 };
  Saver saver = { .writer = { nodes, anchors, line_end } };
  const KlSceneListener listener = { .on_node = on_node, .data = &saver, .keeps_comments = TRUE };
  const KlYaml *old = NULL;

  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  saver.spelling.model = self->model;
  saver.spelling.hosts = &self->binder.hosts;
  saver.next = self->model->nodes.head;
  if (self->source)
    old = kl_yaml_read (&pool, self->source, &listener, NULL);
  while (saver.next)
    write_next (&saver, NULL, NULL);
  saver.writer.text = text;
  write_scene (&saver, (const KlSyntax *) old, nodes);
  kl_pool_clear (&saver.spelling.pool);

  if (!saver.spelling.error)
    return g_string_free (g_steal_pointer (&text), FALSE);
  g_propagate_error (error, saver.spelling.error);
  return NULL;
}
