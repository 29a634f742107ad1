/* Makes a graph from a scene, one node at a time. */
#include "graph/kl-graph-private.h"
#include "graph/kl-undo.h"
#include "io/kl-fields-private.h"
#include "io/kl-load-private.h"
#include "io/kl-models-private.h"
#include "io/kl-packed-private.h"
#include "io/kl-scene.h"
#include "model/kl-program-private.h"
#include "value/kl-words-private.h"

#define MOST_ADVISED_TYPES 100
#define MOST_SCRIPT_VALUES 2000000

typedef struct {
  KlGraph *graph;
  const char *name, *folder;
  GArray *wires;
  GHashTable *causes; /* why each unknown type is unknown */
  gboolean has_nodes;
  GError *error; /* the first in a node; a wrong version says more, and may come later */
} Loader;

static KlNode *
make_node (Loader *self, const KlSyntax *name, const KlSyntax *type_name)
{
  KlRegistry *registry = self->graph->model->registry;
  const KlNodeType *type = kl_registry_find_node_type (registry, type_name->text, NULL);
  g_autofree char *problem = NULL;
  const char *cause;

  if (type)
    return kl_node_new (type, name->text);

  /* Finding the nearest name is slow, and a missing plugin's type may come thousands of times. */
  cause = g_hash_table_lookup (self->causes, type_name->text);
  if (!cause) {
    g_autoptr (GError) error = NULL;

    if (g_hash_table_size (self->causes) < MOST_ADVISED_TYPES)
      kl_registry_find_node_type (registry, type_name->text, &error);
    else
      g_set_error (&error, KL_ERROR, KL_ERROR_NOT_FOUND, "unknown node type '%s'", type_name->text);
    g_hash_table_insert (self->causes, g_strdup (type_name->text),
                         (gpointer) (cause = g_strdup (error->message)));
  }
  problem = g_strdup_printf ("%s:%u:%u: in '%s', %s", self->name, type_name->line, type_name->column,
                             name->text, cause);
  return kl_node_new_stand_in (registry, type_name->text, name->text, problem);
}

static gboolean
fail_without_type (const KlSyntax *name, const KlSyntax *fields, GError **error)
{
  KlSpeller speller = { .given = "type" };

  for (guint i = 0; i < fields->n_items; i += 2)
    kl_speller_offer (&speller, fields->items[i]->text);
  if (speller.nearest && speller.distance == 1)
    return kl_syntax_fail (name, error, "the node '%s' has no 'type'; is '%s' a misspelling of it?",
                           name->text, speller.nearest);
  return kl_syntax_fail (name, error, "the node '%s' has no 'type'", name->text);
}

static gboolean
load_node (Loader *self, const KlSyntax *name, const KlSyntax *fields, GError **error)
{
  const KlSyntax *type = kl_syntax_find (fields, "type");

  if (!kl_model_check_name (self->graph->model, name->text, error))
    return kl_syntax_blame (name, error);
  if (!kl_syntax_expect (fields, KL_SYNTAX_MAP, "a node's fields, such as {type: transform}", error))
    return FALSE;
  if (!type)
    return fail_without_type (name, fields, error);
  if (!kl_syntax_expect (type, KL_SYNTAX_TEXT, "the name of a node type", error))
    return FALSE;
  return kl_load_fields (self->wires, kl_graph_take_node (self->graph, make_node (self, name, type)), name,
                         fields, "type", error);
}

static void
on_node (const KlYaml *name, const KlYaml *value, gpointer loader)
{
  Loader *self = loader;

  self->has_nodes = TRUE;
  if (!self->error)
    load_node (self, &name->syntax, &value->syntax, &self->error);
}

static gboolean
read_rate (const KlSyntax *fps, KlRate *rate, GError **error)
{
  return kl_syntax_expect (fps, KL_SYNTAX_TEXT, "a frame rate", error) &&
         (kl_rate_parse (fps->text, rate, error) || kl_syntax_blame (fps, error));
}

/* Frames need the rate. One that comes before the nodes saves reading them twice. */
static void
on_field (const KlYaml *name, const KlYaml *value, gpointer loader)
{
  Loader *self = loader;
  KlRate rate;

  if (!self->has_nodes && kl_word_equal (name->syntax.text, "fps") && read_rate (&value->syntax, &rate, NULL))
    kl_graph_set_rate (self->graph, &rate, NULL);
}

static gboolean
check_version (const KlSyntax *root, GError **error)
{
  const KlSyntax *version = kl_syntax_find (root, "keyloom");
  double number;

  if (root->kind == KL_SYNTAX_EMPTY)
    return kl_syntax_fail (root, error, "the file is empty; a scene starts with 'keyloom: %d'",
                           KL_FORMAT_VERSION);
  if (!version)
    return kl_syntax_fail (root, error, "this is not a scene, which has the line 'keyloom: %d'",
                           KL_FORMAT_VERSION);
  if (!kl_syntax_read_number (version, &number, error))
    return FALSE;
  if (number > KL_FORMAT_VERSION) {
    g_set_error (error, KL_ERROR, KL_ERROR_VERSION,
                 "the scene has format %s, and this Keyloom reads format %d; it needs a newer one",
                 version->text, KL_FORMAT_VERSION);
    return kl_syntax_blame (version, error);
  }
  return number == KL_FORMAT_VERSION ||
         kl_syntax_fail (version, error, "there is no format %s; write 'keyloom: %d'", version->text,
                         KL_FORMAT_VERSION);
}

static gboolean
check_script_size (const KlSyntax *name, gsize n_values, GError **error)
{
  if (n_values <= MOST_SCRIPT_VALUES)
    return TRUE;
  g_set_error (error, KL_ERROR, KL_ERROR_LIMIT,
               "a scene's controllers can have at most %d values and states in all", MOST_SCRIPT_VALUES);
  return kl_syntax_blame (name, error);
}

static gboolean
load_scripts (KlModel *model, const KlSyntax *scripts, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  gsize n_values = scripts ? kl_yaml_of (scripts)->weight : 0;

  if (!scripts || scripts->kind == KL_SYNTAX_EMPTY)
    return TRUE;
  if (!kl_syntax_expect (scripts, KL_SYNTAX_MAP, "controllers by name", error))
    return FALSE;
  for (guint i = 0; i < scripts->n_items; i += 2) {
    g_autoptr (KlProgram) program = NULL;

    if (!g_hash_table_add (seen, (gpointer) scripts->items[i]->text))
      return kl_syntax_fail (scripts->items[i], error, "there is already a controller called '%s'",
                             scripts->items[i]->text);
    if (!check_script_size (scripts->items[i], n_values, error) ||
        !(program = kl_program_new (model, scripts->items[i + 1], NULL, error)))
      return FALSE;
    n_values += program->states->len;
  }
  kl_model_take_scripts (model, kl_script_copy (scripts, NULL));
  return TRUE;
}

/* Reads the packed @text at @rate, until the scene gives its own. If that comes too late, the graph's rate is
 * left different from @rate, and the text must be read again. */
static gboolean
load_text (Loader *self, GBytes *text, KlRate *rate, GError **error)
{
  enum { VERSION, FPS, NODES, MODELS, CLIPS, CONTROLLERS, N_FIELDS };
  static const char *const names[] = { "keyloom", "fps", "nodes", "models", "clips", "controllers", NULL };
  const KlSceneListener listener = { on_field, on_node, self };
  g_auto (KlPool) pool = { 0 };
  const KlSyntax *fields[N_FIELDS];
  const KlYaml *root;

  kl_graph_set_rate (self->graph, rate, NULL);
  root = kl_yaml_read_scene (&pool, text, &listener, error);
  if (!root || !check_version (&root->syntax, error) ||
      !kl_syntax_read_fields (&root->syntax, names, fields, error) ||
      (fields[FPS] && !read_rate (fields[FPS], rate, error)) ||
      (fields[NODES] && fields[NODES]->kind != KL_SYNTAX_EMPTY &&
       !kl_syntax_expect (fields[NODES], KL_SYNTAX_MAP, "nodes by name", error)))
    return FALSE;
  if (self->error) {
    g_propagate_error (error, g_steal_pointer (&self->error));
    return FALSE;
  }
  return kl_load_models (self->wires, self->graph, self->folder, fields[MODELS], error) &&
         kl_load_clips (self->wires, self->graph, fields[CLIPS], error) &&
         kl_load_model_clips (self->graph, fields[MODELS], error) &&
         kl_wires_connect (self->wires, self->graph->model, error) &&
         load_scripts (self->graph->model, fields[CONTROLLERS], error);
}

static KlGraph *
load (GBytes *text, const char *name, const char *folder, KlRate *rate, GError **error)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  g_autoptr (GArray) wires = kl_wires_new ();
  g_autoptr (GHashTable) causes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Loader self = { .graph = graph, .name = name, .folder = folder, .wires = wires, .causes = causes };
  gboolean is_loaded;

  kl_graph_set_undo_limit (graph, 0);
  is_loaded = load_text (&self, text, rate, error);
  if (is_loaded)
    kl_model_pack_clips (graph->model);
  kl_graph_set_undo_limit (graph, KL_DEFAULT_UNDO_LIMIT);
  g_clear_error (&self.error);
  graph->source = g_bytes_ref (text);
  return is_loaded ? g_steal_pointer (&graph) : NULL;
}

static GBytes *
pack (GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) text = kl_syntax_decode (bytes, error);

  return text ? kl_pack_text (text) : NULL;
}

KlGraph *
kl_graph_load (GBytes *bytes, const char *name, const char *folder, GError **error)
{
  g_autoptr (GBytes) text = NULL;
  KlRate rate = KL_DEFAULT_RATE;
  KlGraph *graph;

  text = pack (bytes, error);
  g_bytes_unref (bytes);
  graph = text ? load (text, name, folder, &rate, error) : NULL;
  if (graph && !kl_rate_equal (&rate, kl_graph_get_rate (graph))) {
    g_object_unref (graph);
    graph = load (text, name, folder, &rate, error);
  }
  if (!graph)
    g_prefix_error (error, "%s:", name);
  return graph;
}

/**
 * kl_graph_new_from_bytes:
 * @bytes: a scene, in UTF-8 or in UTF-16 with a byte-order mark
 * @name: what to call it in messages
 * @error: return location for an error, as `NAME:LINE:COLUMN: what is wrong`
 *
 * Returns: (transfer full): the scene's graph
 */
KlGraph *
kl_graph_new_from_bytes (GBytes *bytes, const char *name, GError **error)
{
  g_return_val_if_fail (bytes && name, NULL);

  return kl_graph_load (g_bytes_ref (bytes), name, NULL, error);
}
