/* A character that is given by a few fields: each of its clips is a state, and the event that leads there. */
#include "model/kl-compiler-private.h"

#include <math.h>

static KlProgramState *
find_state (KlCompiler *self, const KlSyntax *name, GError **error)
{
  return kl_compiler_find_clip (self, name, error)
           ? g_hash_table_lookup (self->program->states_by_name, name->text)
           : NULL;
}

static void
add_clip (KlCompiler *self, KlClip *clip, double blend)
{
  KlProgramState *state = kl_compiler_add_state (self, clip->node.name + strlen (self->prefix));
  KlResponse *response = kl_compiler_take (self, sizeof *response);

  state->transition =
    isnan (blend) ? *(const double *) kl_port_get_constant (&clip->node.ports[KL_CLIP_FADE_TIME]) : blend;
  state->steps = kl_compiler_add_play (self, clip);
  *response =
    (KlResponse){ state->name, self->program->responses, KL_ANSWER_STATE, .state = state, .fade_out = NAN };
  self->program->responses = response;
}

/* The clips that are listed do not go back to idle. */
static gboolean
read_list (KlCompiler *self, const KlSyntax *list, guint repeat, GError **error)
{
  const gboolean is_list = list && list->kind == KL_SYNTAX_LIST;

  for (guint i = 0; list && i < (is_list ? list->n_items : 1); i++) {
    KlProgramState *state = find_state (self, is_list ? list->items[i] : list, error);

    if (!state)
      return FALSE;
    if (state->steps->repeat < repeat)
      return kl_syntax_fail (is_list ? list->items[i] : list, error, "'%s' is in both 'loop' and 'hold'",
                             state->name);
    ((KlInstruction *) state->steps)->repeat = repeat;
    ((KlInstruction *) state->steps)->fade_out = NAN;
    state->next = NULL;
  }
  return TRUE;
}

gboolean
kl_compiler_add_clip_states (KlCompiler *self, const KlSyntax *script, GError **error)
{
  const KlSyntax *start = kl_syntax_find (script, "start"), *idle_name = kl_syntax_find (script, "idle");
  const KlProgramState *idle;
  double blend = NAN;

  if (!start)
    return kl_syntax_fail (script, error, "a controller needs 'states', or else a clip to 'start' with");
  if (!kl_compiler_read_time (self, kl_syntax_find (script, "blend"), &blend, error))
    return FALSE;
  for (const GList *link = self->model->clips.head; link; link = link->next)
    if (g_str_has_prefix (((KlNode *) link->data)->name, self->prefix))
      add_clip (self, link->data, blend);
  if (!find_state (self, start, error) || !(idle = find_state (self, idle_name ? idle_name : start, error)))
    return FALSE;
  for (guint i = 0; i < self->program->states->len; i++) {
    KlProgramState *state = self->program->states->pdata[i];

    /* It fades out as idle fades in, so that it stays on no port that idle leaves alone. */
    state->next = state != idle ? idle : NULL;
    ((KlInstruction *) state->steps)->fade_out = state != idle ? idle->transition : NAN;
  }
  return read_list (self, kl_syntax_find (script, "loop"), 0, error) &&
         read_list (self, kl_syntax_find (script, "hold"), 1, error);
}
