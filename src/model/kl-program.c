/* Reads the states and the responses of a script. */
#include "model/kl-compiler-private.h"

#include "value/kl-number-private.h"
#include "value/kl-words-private.h"

#include <math.h>

static void
free_instruction (gpointer data)
{
  KlInstruction *step = data;

  g_clear_pointer (&step->payload, g_variant_unref);
  g_clear_pointer (&step->branches, g_ptr_array_unref);
  g_clear_pointer (&step->mask, kl_mask_free);
  g_clear_object (&step->clip);
  g_free (step);
}

static void
clear_program (gpointer data)
{
  KlProgram *self = data;

  g_ptr_array_unref (self->states);
  g_hash_table_unref (self->states_by_name);
  g_clear_pointer (&self->cues, g_array_unref);
  g_ptr_array_unref (self->instructions);
  g_ptr_array_unref (self->memory);
  g_string_chunk_free (self->texts);
}

void
kl_program_unref (KlProgram *self)
{
  g_atomic_rc_box_release_full (self, clear_program);
}

const KlProgramState *
kl_program_find_state (const KlProgram *self, const char *name, GError **error)
{
  const KlProgramState *state = g_hash_table_lookup (self->states_by_name, name);
  KlSpeller speller = { .given = name };
  g_autofree char *advice = NULL;

  if (state)
    return state;
  for (guint i = 0; i < self->states->len; i++)
    kl_speller_offer (&speller, ((const KlProgramState *) self->states->pdata[i])->name);
  advice = kl_speller_advise (&speller);
  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "there is no state '%s'%s", name, advice);
  return NULL;
}

gpointer
kl_compiler_take (KlCompiler *self, gsize size)
{
  gpointer memory = g_malloc0 (size);

  g_ptr_array_add (self->program->memory, memory);
  return memory;
}

const char *
kl_compiler_keep (KlCompiler *self, const char *text)
{
  return g_string_chunk_insert_const (self->program->texts, text);
}

gboolean
kl_compiler_read_name (KlCompiler *self, const KlSyntax *field, const char **name, GError **error)
{
  if (field && !kl_syntax_expect (field, KL_SYNTAX_TEXT, "a name", error))
    return FALSE;
  *name = field ? kl_compiler_keep (self, field->text) : *name;
  return TRUE;
}

gboolean
kl_compiler_read_time (KlCompiler *self, const KlSyntax *field, double *seconds, GError **error)
{
  return !field || (kl_data_parse (&kl_float_type, field, &self->model->rate, seconds, error) &&
                    (*seconds >= 0 || kl_syntax_fail (field, error, "this time cannot be negative")));
}

gboolean
kl_read_optional_bool (const KlSyntax *field, gboolean *truth, GError **error)
{
  return !field || kl_syntax_read_bool (field, truth, error);
}

KlClip *
kl_compiler_find_clip (KlCompiler *self, const KlSyntax *name, GError **error)
{
  g_autofree char *whole = kl_syntax_expect (name, KL_SYNTAX_TEXT, "the name of a clip", error)
                             ? g_strconcat (self->prefix, name->text, NULL)
                             : NULL;
  KlClip *clip = whole ? kl_model_lookup_clip (self->model, whole, error) : NULL;

  if (whole && !clip)
    kl_syntax_blame (name, error);
  if (clip && self->mentions)
    g_hash_table_insert (self->mentions, (gpointer) name, clip);
  return clip;
}

KlProgramState *
kl_compiler_add_state (KlCompiler *self, const char *name)
{
  KlProgramState *state = kl_compiler_take (self, sizeof *state);

  state->name = kl_compiler_keep (self, name);
  g_ptr_array_add (self->program->states, state);
  g_hash_table_insert (self->program->states_by_name, (gpointer) state->name, state);
  return state;
}

static gboolean
read_state_name (KlCompiler *self, const KlSyntax *field, const KlProgramState **state, GError **error)
{
  return !field || (kl_syntax_expect (field, KL_SYNTAX_TEXT, "the name of a state", error) &&
                    ((*state = kl_program_find_state (self->program, field->text, error)) ||
                     kl_syntax_blame (field, error)));
}

/* The options of a change of state come first, and those of steps last. */
enum {
  RETURN,
  RETURN_TRANSITION,
  FORCE,
  FADE_OUT,
  ACTIVE,
  ENQUEUE,
  STATE,
  STEPS,
  CONSUME,
  IGNORE,
  EVENT,
  N_RESPONSE_FIELDS
};

static const char *const response_fields[] = {
  "return", "return-transition", "force",  "fade-out", "active", "enqueue", "state",
  "steps",  "consume",           "ignore", "event",    NULL
};

static gboolean
choose_answer (const KlSyntax *syntax, const KlSyntax *const *fields, KlResponse *response, GError **error)
{
  static const char *const dispositions[] = { "stop", "keep", NULL };
  gboolean consumes = FALSE, ignores = FALSE, enqueues = FALSE;
  int keeps = FALSE;

  if (!kl_read_optional_bool (fields[CONSUME], &consumes, error) ||
      !kl_read_optional_bool (fields[IGNORE], &ignores, error) ||
      !kl_read_optional_bool (fields[ENQUEUE], &enqueues, error) ||
      (fields[ACTIVE] && !kl_syntax_read_word (fields[ACTIVE], dispositions, &keeps, error)))
    return FALSE;
  if (!fields[EVENT] || (fields[STATE] != NULL) + (fields[STEPS] != NULL) + consumes + ignores != 1)
    return kl_syntax_fail (syntax, error,
                           "a response has an 'event', and one of 'state', 'steps', 'consume' and 'ignore'");
  response->answer = fields[STATE] ? KL_ANSWER_STATE
                     : consumes    ? KL_ANSWER_CONSUME
                     : ignores     ? KL_ANSWER_IGNORE
                     : enqueues    ? KL_ANSWER_ENQUEUE
                     : keeps       ? KL_ANSWER_KEEP
                                   : KL_ANSWER_STOP;
  for (guint i = RETURN; i <= ENQUEUE; i++)
    if (fields[i] && !(i == FADE_OUT ? fields[STATE] || response->answer == KL_ANSWER_STOP
                                     : fields[i < FADE_OUT ? STATE : STEPS] || (i == ACTIVE && !keeps)))
      return kl_syntax_fail (fields[i], error, "'%s' has no effect in this kind of response",
                             response_fields[i]);
  return TRUE;
}

static gboolean
read_response (KlCompiler *self, const KlSyntax *syntax, KlResponse *response, GError **error)
{
  const KlSyntax *fields[N_RESPONSE_FIELDS];

  response->fade_out = response->return_transition = NAN;
  return kl_syntax_read_fields (syntax, response_fields, fields, error) &&
         choose_answer (syntax, fields, response, error) &&
         kl_compiler_read_name (self, fields[EVENT], &response->event, error) &&
         read_state_name (self, fields[STATE], &response->state, error) &&
         kl_compiler_read_steps (self, fields[STEPS], &response->steps, error) &&
         kl_read_optional_bool (fields[RETURN], &response->returns, error) &&
         kl_read_optional_bool (fields[FORCE], &response->is_forced, error) &&
         kl_compiler_read_time (self, fields[FADE_OUT], &response->fade_out, error) &&
         kl_compiler_read_time (self, fields[RETURN_TRANSITION], &response->return_transition, error);
}

/* They go before any that are at @first. */
static gboolean
read_responses (KlCompiler *self, const KlSyntax *list, const KlResponse **first, GError **error)
{
  if (list && !kl_syntax_expect (list, KL_SYNTAX_LIST, "a list of responses", error))
    return FALSE;
  for (guint i = 0; list && i < list->n_items; i++) {
    KlResponse *response = kl_compiler_take (self, sizeof *response);

    if (!read_response (self, list->items[i], response, error))
      return FALSE;
    response->next = *first;
    *first = response;
    first = &response->next;
  }
  return TRUE;
}

static gboolean
read_state (KlCompiler *self, const KlSyntax *syntax, KlProgramState *state, GError **error)
{
  enum { TRANSITION, OWN_STEPS, RESPONSES, NEXT, N_FIELDS };
  static const char *const names[] = { "transition", "steps", "responses", "next", NULL };
  const KlSyntax *fields[N_FIELDS];

  return kl_syntax_read_fields (syntax, names, fields, error) &&
         kl_compiler_read_time (self, fields[TRANSITION], &state->transition, error) &&
         kl_compiler_read_steps (self, fields[OWN_STEPS], &state->steps, error) &&
         read_responses (self, fields[RESPONSES], &state->responses, error) &&
         read_state_name (self, fields[NEXT], &state->next, error);
}

static gboolean
read_states (KlCompiler *self, const KlSyntax *states, GError **error)
{
  if (!kl_syntax_expect (states, KL_SYNTAX_MAP, "states by name", error))
    return FALSE;
  for (guint i = 0; i < states->n_items; i += 2) {
    if (g_hash_table_contains (self->program->states_by_name, states->items[i]->text))
      return kl_syntax_fail (states->items[i], error, "the state '%s' is given twice",
                             states->items[i]->text);
    kl_compiler_add_state (self, states->items[i]->text);
  }
  for (guint i = 0; i < states->n_items; i += 2)
    if (!read_state (self, states->items[i + 1], self->program->states->pdata[i / 2], error))
      return FALSE;
  self->program->start = states->n_items > 0 ? self->program->states->pdata[0] : NULL;
  return TRUE;
}

static gboolean
read_script (KlCompiler *self, const KlSyntax *script, GError **error)
{
  enum { MODEL, START, STATES, RESPONSES, NOTE, LOOP, N_FIELDS = LOOP + 4 };
  static const char *const names[] = { "model", "start", "states", "responses", "note",
                                       "loop",  "hold",  "blend",  "idle",      NULL };
  const KlSyntax *fields[N_FIELDS];
  const char *model = NULL, *note = NULL;
  g_autofree char *prefix = NULL;

  if (!kl_syntax_read_fields (script, names, fields, error) ||
      !kl_compiler_read_name (self, fields[MODEL], &model, error) ||
      !kl_compiler_read_name (self, fields[NOTE], &note, error))
    return FALSE;
  self->prefix = kl_compiler_keep (self, prefix = g_strconcat (model ? model : "", model ? "/" : "", NULL));
  for (guint i = LOOP; fields[STATES] && i < N_FIELDS; i++)
    if (fields[i])
      return kl_syntax_fail (fields[i], error, "'%s' is for a controller with no 'states' of its own",
                             names[i]);
  return (fields[STATES] ? read_states (self, fields[STATES], error)
                         : kl_compiler_add_clip_states (self, script, error)) &&
         read_state_name (self, fields[START], &self->program->start, error) &&
         read_responses (self, fields[RESPONSES], &self->program->responses, error) &&
         kl_compiler_resolve_targets (self, error);
}

KlProgram *
kl_program_new (KlModel *model, const KlSyntax *script, GHashTable *mentions, GError **error)
{
  g_autoptr (KlProgram) self = g_atomic_rc_box_new0 (KlProgram);
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal),
                         clips = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) played = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_slist_free),
                         cues = g_hash_table_new (kl_double_hash, g_double_equal);
  g_autoptr (GArray) references = g_array_new (FALSE, FALSE, sizeof (KlReference));

  self->states = g_ptr_array_new ();
  self->states_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->instructions = g_ptr_array_new_with_free_func (free_instruction);
  self->memory = g_ptr_array_new_with_free_func (g_free);
  self->texts = g_string_chunk_new (256);
  return read_script (&(KlCompiler){ self, model, "", mentions, ids, clips, references, played, cues },
                      script, error)
           ? g_steal_pointer (&self)
           : NULL;
}
