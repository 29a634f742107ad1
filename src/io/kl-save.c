/* Writes a graph as a scene. The text that it was loaded from is read again, a node at a time, and
 * whatever still holds in it is kept as the user wrote it. */
#include "graph/kl-graph-private.h"
#include "io/kl-models-private.h"
#include "io/kl-scene.h"
#include "io/kl-spell-private.h"
#include "io/kl-wires-private.h"
#include "value/kl-words-private.h"

#define NODE_INDENT 2

typedef struct {
  KlSpelling spelling;
  KlYamlWriter writer;
  const GList *next; /* the first node that has not been written */
} Saver;

static void
write_next (Saver *self, const KlSyntax *old_name, const KlSyntax *old)
{
  KlNode *node = self->next->data;
  const gboolean had_error = self->spelling.error != NULL;
  const KlSyntax *name = kl_spell_text (&self->spelling, old_name, node->name),
                 *fields = kl_spell_node (&self->spelling, old, node);

  if (!had_error)
    g_prefix_error (&self->spelling.error, "%s: ", node->name);
  kl_yaml_write_field (&self->writer, kl_yaml_of (name), kl_yaml_of (fields), NODE_INDENT);
  kl_pool_clear (&self->spelling.pool);
  self->next = kl_spelling_skip (&self->spelling, self->next->next);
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

  if (node && kl_node_was_loaded_at (node, &name->syntax))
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
  const KlSyntax *version = kl_find_old (old, "keyloom"), *no_nodes = kl_spell_printed (spelling, NULL, "{}");
  const KlSpeltField fields[] = {
    { "keyloom", version ? version : kl_spell_printed (spelling, NULL, G_STRINGIFY (KL_FORMAT_VERSION)) },
    { "fps", spell_rate (spelling, kl_find_old (old, "fps")) },
    { "models", kl_spell_models (spelling, kl_find_old (old, "models")) },
    { "nodes", old && !kl_find_old (old, "nodes") && nodes->len == 0 ? NULL : no_nodes },
    { "clips", kl_spell_clips (spelling, kl_find_old (old, "clips")) },
    { "controllers", kl_spell_scripts (spelling, kl_find_old (old, "controllers")) },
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

char *
kl_graph_spell (KlGraph *self, const char *folder, GError **error)
{
  g_autoptr (GHashTable) anchors = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) nodes = g_string_new (NULL), text = g_string_new (NULL), line_end = g_string_new (NULL);
  g_autoptr (GHashTable) left_out = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) imports = g_ptr_array_new ();
  g_auto (KlPool) pool = { 0 };
  Saver saver = { .spelling = { .left_out = left_out, .imports = imports },
                  .writer = { nodes, anchors, line_end } };
  const KlSceneListener listener = { .on_node = on_node, .data = &saver, .keeps_comments = TRUE };
  const KlYaml *old = NULL;

  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  saver.spelling.model = self->model;
  saver.spelling.hosts = &self->binder.hosts;
  kl_spelling_find_models (&saver.spelling, self, folder);
  saver.next = kl_spelling_skip (&saver.spelling, self->model->nodes.head);
  if (self->source)
    old = kl_yaml_read_scene (&pool, self->source, &listener, NULL);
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
  return kl_graph_spell (self, NULL, error);
}
