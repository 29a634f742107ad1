/* Spells a scene's `models`: each file, and the inputs that differ from that file's. */
#include "io/kl-models-private.h"

#include <stdlib.h>

static KlNode *
find_copy (const KlImport *import, KlNode *original)
{
  g_autofree char *name = kl_import_name_copy (import, original);
  KlModel *model = import->root->model;

  return KL_IS_CLIP (original) ? (KlNode *) kl_model_lookup_clip (model, name, NULL)
                               : kl_model_lookup (model, name, NULL);
}

/* What stands for a port of the original, or NULL. */
static const KlPort *
find_counterpart (const KlImport *import, const KlPort *original)
{
  KlNode *copy = original ? find_copy (import, original->node) : NULL;

  return copy ? kl_node_lookup (copy, kl_port_get_name (original), NULL) : NULL;
}

static gboolean
is_unchanged (const KlImport *import, const KlPort *original, const KlPort *copy)
{
  const gboolean hangs_on_root = !original->source && !original->is_set &&
                                 g_str_equal (kl_port_get_name (original), "parent") &&
                                 kl_port_get_type (original) == &kl_matrix_type;

  if (kl_port_is_output (original) || (kl_port_is_hidden (original) && !kl_port_as_added (original)))
    return TRUE;
  if (hangs_on_root || original->source || copy->source)
    return copy->source && copy->source == (hangs_on_root ? kl_node_lookup (import->root, "world", NULL)
                                                          : find_counterpart (import, original->source));
  return kl_data_equal (kl_port_get_type (copy), kl_port_get_constant (original),
                        kl_port_get_constant (copy)) &&
         original->is_set == copy->is_set;
}

static gboolean
have_same_keys (const KlKeys *a, const KlKeys *b)
{
  gboolean is_same = a->n == b->n;

  for (guint i = 0; is_same && i < a->n; i++) {
    g_auto (KlKey) x = KL_KEY_INIT, y = KL_KEY_INIT;

    kl_keys_get (a, i, &x);
    kl_keys_get (b, i, &y);
    is_same = kl_key_equal (&x, &y);
  }
  return is_same;
}

/* Only the visible inputs of a node that is no part of a clip can be given anew. */
static gboolean
is_intact (const KlImport *import, KlNode *original, KlNode *copy)
{
  const gboolean is_fixed = KL_IS_CLIP (original) || kl_node_get_owning_clip (original);
  g_autoptr (KlChannelList) originals = NULL, copies = NULL;

  if (!copy || copy->type != original->type || kl_node_count_ports (copy) != kl_node_count_ports (original) ||
      g_strcmp0 (kl_node_get_note (copy), kl_node_get_note (original)) != 0 ||
      (KL_IS_TRACK (copy) && !have_same_keys (KL_TRACK (original)->keys, KL_TRACK (copy)->keys)))
    return FALSE;
  for (guint i = 0; i < kl_node_count_ports (copy); i++) {
    const KlPort *port = kl_node_get_port (copy, i), *model = kl_node_get_port (original, i);
    const gboolean follows_again =
      kl_port_get_spec (port)->info.flags & KL_PORT_FOLLOWS && !port->is_set && !port->source;

    if (!g_str_equal (kl_port_get_name (port), kl_port_get_name (model)) ||
        ((is_fixed || follows_again || kl_port_is_hidden (port)) && !is_unchanged (import, model, port)))
      return FALSE;
  }
  if (!KL_IS_CLIP (copy))
    return TRUE;
  originals = kl_clip_read_channels (KL_CLIP (original));
  copies = kl_clip_read_channels (KL_CLIP (copy));
  for (const GList *a = originals->head, *b = copies->head; a || b; a = a->next, b = b->next)
    if (!a || !b || !is_intact (import, a->data, b->data))
      return FALSE;
  return TRUE;
}

/* Gives the root and the copies of the parts and clips, or NULL if the scene cannot do without any of them. */
static GPtrArray *
list_intact_copies (const KlImport *import)
{
  g_autoptr (GPtrArray) copies = kl_import_list_parts (import);

  g_ptr_array_extend_and_steal (copies, kl_nodes_list (&import->original->model->clips));
  for (guint i = 0; i < copies->len; i++) {
    KlNode *copy = find_copy (import, copies->pdata[i]);

    if (!is_intact (import, copies->pdata[i], copy))
      return NULL;
    copies->pdata[i] = copy;
  }
  g_ptr_array_add (copies, import->root);
  return g_steal_pointer (&copies);
}

void
kl_spelling_find_models (KlSpelling *self, KlGraph *graph, const char *folder)
{
  self->folder = folder;
  for (guint i = 0; folder && graph->imports && i < graph->imports->len; i++) {
    KlImport *import = graph->imports->pdata[i];
    g_autofree char *path = kl_resolve_within (folder, import->path, NULL);
    g_autoptr (GPtrArray) copies = path && g_utf8_validate (path, -1, NULL) && import->root->model &&
                                       g_str_equal (import->root->name, import->name)
                                     ? list_intact_copies (import)
                                     : NULL;

    for (guint k = 0; copies && k < copies->len; k++)
      g_hash_table_add (self->left_out, copies->pdata[k]);
    if (copies)
      g_ptr_array_add (self->imports, import);
  }
}

static void
add_entry (KlSpelling *self, const KlSyntax *const *old, const char *name, const KlSyntax *value,
           GPtrArray *items)
{
  g_ptr_array_add (items, (gpointer) kl_spell_text (self, old ? old[0] : NULL, name));
  g_ptr_array_add (items, (gpointer) value);
}

static void
add_setting (KlSpelling *self, const KlSyntax *old, const char *part, const KlPort *port, GPtrArray *items)
{
  g_autofree char *name = g_strjoin (part ? "." : "", part ? part : "", kl_port_get_name (port), NULL);
  const KlSyntax *const *entry = kl_find_old_entry (old, name);

  add_entry (self, entry, name, kl_spell_input (self, entry ? entry[1] : NULL, port), items);
}

static const KlSyntax *
spell_file (KlSpelling *self, const KlSyntax *old, const KlImport *import)
{
  g_autofree char *meant = old ? kl_resolve_within (self->folder, old->text, NULL) : NULL,
                  *top = realpath (self->folder, NULL);

  return g_strcmp0 (meant, import->path) == 0
           ? old
           : kl_spell_text (self, old, import->path + strlen (top) + (top[1] != '\0'));
}

/* Old fields keep their order. */
static int
compare_fields (const void *a, const void *b)
{
  const KlSyntax *x = *(const KlSyntax *const *) a, *y = *(const KlSyntax *const *) b;
  const guint64 first = (guint64) (x->line - 1) << 32 | x->column,
                second = (guint64) (y->line - 1) << 32 | y->column;

  return first != second ? (first > second) - (first < second)
                         : g_str_equal (y->text, "file") - g_str_equal (x->text, "file");
}

static const KlSyntax *
spell_model (KlSpelling *self, const KlSyntax *old, const KlImport *import)
{
  g_autoptr (GPtrArray) parts = kl_import_list_parts (import), items = g_ptr_array_new ();
  const KlSyntax *file = spell_file (self, old && old->text ? old : kl_find_old (old, "file"), import);
  const char *note = kl_node_get_note (import->root);

  add_entry (self, kl_find_old_entry (old, "file"), "file", file, items);
  if (note)
    add_entry (self, kl_find_old_entry (old, "note"), "note",
               kl_spell_text (self, kl_find_old (old, "note"), note), items);
  for (guint i = 0; i < import->root->type->n_ports; i++)
    if (import->root->ports[i].is_set || import->root->ports[i].source)
      add_setting (self, old, NULL, &import->root->ports[i], items);
  for (guint i = 0; i < parts->len; i++) {
    KlNode *original = parts->pdata[i], *copy = find_copy (import, original);

    for (guint k = 0; k < kl_node_count_ports (copy); k++)
      if (!is_unchanged (import, kl_node_get_port (original, k), kl_node_get_port (copy, k)))
        add_setting (self, old, original->name, kl_node_get_port (copy, k), items);
  }
  if (items->len == 2 && old && old->text)
    return file;
  qsort (items->pdata, items->len / 2, 2 * sizeof (gpointer), compare_fields);
  return kl_spell_collection (self, old, KL_SYNTAX_MAP, items, items->len > 4 ? KL_YAML_BLOCK : KL_YAML_FLOW);
}

const KlSyntax *
kl_spell_models (KlSpelling *self, const KlSyntax *old)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  guint place = 0;

  for (guint i = 0; i < self->imports->len; i++) {
    const KlImport *import = self->imports->pdata[i];
    const KlSyntax *const *entry = kl_find_old_near (old, import->name, g_str_equal, &place);

    add_entry (self, entry, import->name, spell_model (self, entry ? entry[1] : NULL, import), items);
  }
  return kl_spell_section (self, old, items);
}
