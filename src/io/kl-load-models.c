/* A scene's `models`. */
#include "io/kl-load-private.h"

#include "io/kl-models-private.h"
#include "value/kl-words-private.h"

/* A field is an input of the root, or PART.PORT. */
static gboolean
load_setting (GArray *wires, const KlImport *import, const KlSyntax *name, const KlSyntax *value,
              GHashTable *seen, GError **error)
{
  g_autofree char *path = g_strjoin (strchr (name->text, '.') ? "/" : ".", import->name, name->text, NULL);
  KlPort *port = kl_model_lookup_port (import->root->model, path, error);

  if (port && !g_hash_table_add (seen, port))
    return kl_syntax_fail (name, error, "the field '%s' is given twice", name->text);
  if (!port || !kl_port_set (port, NULL, error))
    return kl_syntax_blame (name, error);
  return kl_load_port (wires, port, value, error);
}

static gboolean
load_model (GArray *wires, KlGraph *graph, const char *folder, const KlSyntax *name, const KlSyntax *fields,
            GError **error)
{
  const KlSyntax *file = fields->kind == KL_SYNTAX_MAP ? kl_syntax_find (fields, "file") : fields;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree char *path = NULL;
  const KlImport *import;

  if (!file || file->kind != KL_SYNTAX_TEXT)
    return kl_syntax_fail (file ? file : fields, error, "a model needs a 'file', such as {file: fox.glb}");
  if (!folder)
    return kl_syntax_fail (file, error, "only a scene that is opened from a file can refer to a model");
  if (!(path = kl_resolve_within (folder, file->text, error)) ||
      !(import = kl_graph_import_nodes (graph, name->text, path, error)))
    return kl_syntax_blame (file, error);
  for (guint i = 0; i < fields->n_items; i += 2) {
    const KlSyntax *field = fields->items[i], *value = fields->items[i + 1];

    if (kl_word_equal (field->text, "file")) {
      if (value != file)
        return kl_syntax_fail (field, error, "the field '%s' is given twice", field->text);
    } else if (kl_word_equal (field->text, "note")) {
      if (!kl_syntax_expect (value, KL_SYNTAX_TEXT, "text", error) ||
          !kl_node_set_note (import->root, value->text, error))
        return FALSE;
    } else if (!load_setting (wires, import, field, value, seen, error)) {
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
kl_load_models (GArray *wires, KlGraph *graph, const char *folder, const KlSyntax *models, GError **error)
{
  if (models && models->kind != KL_SYNTAX_EMPTY &&
      !kl_syntax_expect (models, KL_SYNTAX_MAP, "models by name", error))
    return FALSE;
  for (guint i = 0; models && i < models->n_items; i += 2)
    if (!load_model (wires, graph, folder, models->items[i], models->items[i + 1], error))
      return FALSE;
  return TRUE;
}

gboolean
kl_load_model_clips (KlGraph *graph, const KlSyntax *models, GError **error)
{
  for (guint i = 0; graph->imports && i < graph->imports->len; i++)
    if (!kl_import_add_clips (graph->imports->pdata[i], error))
      return kl_syntax_blame (models->items[2 * (gsize) i], error);
  return TRUE;
}
