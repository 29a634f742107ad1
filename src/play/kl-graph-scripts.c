/* A graph's scripts, and what a controller's script has in it. */
#include "play/kl-controller-private.h"

#include "graph/kl-graph-private.h"
#include "value/kl-error-private.h"

/**
 * kl_graph_set_script:
 * @self: a graph
 * @name: the name of a controller
 * @script: (nullable): its script, or %NULL to remove it
 * @error: return location for an error
 *
 * The script is saved among the scene's `controllers`, and follows clips that are renamed. A clip or a
 * marker that it names cannot be removed.
 *
 * Returns: whether the graph has it now
 */
gboolean
kl_graph_set_script (KlGraph *self, const char *name, const KlScript *script, GError **error)
{
  g_autoptr (KlProgram) program = NULL;
  const KlSyntax *old;
  KlScript *scripts;

  g_return_val_if_fail (KL_IS_GRAPH (self) && name, FALSE);

  if (!*name || !g_utf8_validate (name, -1, NULL))
    return kl_fail (error, KL_ERROR_INVALID, "a controller's name must be UTF-8 text, and not empty");
  if (!kl_model_check_idle (self->model, error) ||
      (script && !(program = kl_program_new (self->model, &script->syntax, NULL, error))))
    return FALSE;
  old = kl_model_get_scripts (self->model);
  scripts = old ? kl_script_copy (old, NULL) : kl_script_new ();
  kl_script_take_named (scripts, name, program ? kl_script_copy (&script->syntax, NULL) : NULL);
  kl_model_take_scripts (self->model, scripts);
  return TRUE;
}

/**
 * kl_graph_get_script:
 * @self: a graph
 * @name: the name of a controller
 *
 * Returns: (nullable) (transfer full): a copy of its script
 */
KlScript *
kl_graph_get_script (KlGraph *self, const char *name)
{
  const KlSyntax *script;

  g_return_val_if_fail (KL_IS_GRAPH (self) && name, NULL);

  script = kl_syntax_find_named (kl_model_get_scripts (self->model), name);
  return script ? kl_script_copy (script, NULL) : NULL;
}

/**
 * kl_graph_list_scripts:
 * @self: a graph
 *
 * Returns: (transfer full): the names of its controllers, in the order in which they are saved
 */
GStrv
kl_graph_list_scripts (KlGraph *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const KlSyntax *scripts;

  g_return_val_if_fail (KL_IS_GRAPH (self), NULL);

  scripts = kl_model_get_scripts (self->model);
  for (guint i = 0; scripts && i < scripts->n_items; i += 2)
    g_strv_builder_add (names, scripts->items[i]->text);
  return g_strv_builder_end (names);
}

/**
 * kl_controller_list_states:
 * @self: a controller
 *
 * Returns: (transfer full): the names of its states
 */
GStrv
kl_controller_list_states (KlController *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_return_val_if_fail (KL_IS_CONTROLLER (self), NULL);

  for (guint i = 0; i < self->program->states->len; i++)
    g_strv_builder_add (names, ((const KlProgramState *) self->program->states->pdata[i])->name);
  return g_strv_builder_end (names);
}

static void
add_event (GStrvBuilder *names, GHashTable *seen, const char *event)
{
  if (g_hash_table_add (seen, (gpointer) event))
    g_strv_builder_add (names, event);
}

/**
 * kl_controller_list_events:
 * @self: a controller
 *
 * Returns: (transfer full): every event that its script answers or waits for, once
 */
GStrv
kl_controller_list_events (KlController *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const KlProgram *program;

  g_return_val_if_fail (KL_IS_CONTROLLER (self), NULL);

  program = self->program;
  for (guint i = 0; i <= program->states->len; i++)
    for (const KlResponse *response = i < program->states->len
                                        ? ((const KlProgramState *) program->states->pdata[i])->responses
                                        : program->responses;
         response; response = response->next)
      add_event (names, seen, response->event);
  for (guint i = 0; i < program->instructions->len; i++)
    if (((const KlInstruction *) program->instructions->pdata[i])->verb == KL_DO_WAIT_EVENT)
      add_event (names, seen, ((const KlInstruction *) program->instructions->pdata[i])->name);
  return g_strv_builder_end (names);
}
