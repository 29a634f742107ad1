/* A model's scripts are one constant, of a node that is in no list. They always fit its clips, so that
 * what is saved can be loaded. */
#include "model/kl-program-private.h"

#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

const KlSyntax *
kl_model_get_scripts (const KlModel *self)
{
  return self->director ? *(const KlSyntax *const *) kl_port_get_constant (self->director->ports) : NULL;
}

void
kl_model_take_scripts (KlModel *self, KlScript *scripts)
{
  static const KlPortInfo ports[] = { { "scripts", "script", .flags = KL_PORT_HIDDEN }, { NULL } };
  static const KlNodeInfo info = { KL_NODE_INFO_INIT, .name = "controllers",
                                   .help = "Holds the scripts of controllers.", .ports = ports };
  KlEdit edit = { KL_CHANGE_VALUE, .constant = { { &kl_script_type }, TRUE } };

  /* It has no model, so that a host that hears of it can do nothing with it. */
  if (!self->director)
    self->director = kl_node_new (kl_registry_get_plumbing (self->registry, &info, NULL), info.name);
  edit.node = self->director;
  edit.port = self->director->ports;
  *(KlScript **) edit.constant.value.data = scripts;
  kl_model_apply (self, &edit);
}

KlProgram *
kl_model_get_program (KlModel *self, const char *name, GError **error)
{
  KlProgram *program = self->programs ? g_hash_table_lookup (self->programs, name) : NULL;
  const KlSyntax *scripts = kl_model_get_scripts (self),
                 *script = program ? NULL : kl_syntax_find_named (scripts, name);
  KlSpeller speller = { .given = name };
  g_autofree char *advice = NULL;

  if (script && (program = kl_program_new (self, script, NULL, error))) {
    if (!self->programs)
      self->programs =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) kl_program_unref);
    g_hash_table_insert (self->programs, g_strdup (name), program);
  }
  if (program || script)
    return program;
  for (guint i = 0; scripts && i < scripts->n_items; i += 2)
    kl_speller_offer (&speller, scripts->items[i]->text);
  advice = kl_speller_advise (&speller);
  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "there is no controller '%s'%s", name, advice);
  return NULL;
}

gboolean
kl_model_check_scripts (KlModel *self, GError **error)
{
  const KlSyntax *scripts = kl_model_get_scripts (self);

  for (guint i = 0; scripts && i < scripts->n_items; i += 2)
    if (!kl_model_get_program (self, scripts->items[i]->text, error)) {
      g_prefix_error (error, "that would break the controller '%s': ", scripts->items[i]->text);
      return FALSE;
    }
  return TRUE;
}

/* A script leaves out the start of a name that its `model` gives. */
static void
find_changes (KlClip *clip, const char *name, const KlSyntax *script, GHashTable *changes)
{
  g_autoptr (GHashTable) mentions = g_hash_table_new (NULL, NULL);
  g_autoptr (KlProgram) program G_GNUC_UNUSED = kl_program_new (clip->node.model, script, mentions, NULL);
  gpointer mention, mentioned;
  GHashTableIter iterator;

  g_hash_table_iter_init (&iterator, mentions);
  while (g_hash_table_iter_next (&iterator, &mention, &mentioned)) {
    const gsize n_left_out =
      mentioned == clip ? strlen (clip->node.name) - strlen (((const KlSyntax *) mention)->text) : 0;

    if (mentioned == clip && strncmp (name, clip->node.name, n_left_out) == 0)
      g_hash_table_insert (changes, mention, (gpointer) (name + n_left_out));
  }
}

gboolean
kl_clip_rename (KlClip *self, const char *name, GError **error)
{
  g_autoptr (GHashTable) changes = g_hash_table_new (NULL, NULL);
  KlModel *model = self->node.model;
  const KlSyntax *scripts = kl_model_get_scripts (model);

  if (!kl_model_check_clip_name (model, name, error))
    return FALSE;
  for (guint i = 1; scripts && i < scripts->n_items; i += 2)
    find_changes (self, name, scripts->items[i], changes);
  if (g_hash_table_size (changes) > 0)
    kl_model_take_scripts (model, kl_script_copy (scripts, changes));
  kl_model_apply (model, &(KlEdit){ KL_CHANGE_NAME, &self->node, .text = g_strdup (name) });
  return kl_model_check_scripts (model, error);
}
