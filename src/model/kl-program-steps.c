/* Reads the steps of a script. */
#include "model/kl-compiler-private.h"

#include "value/kl-words-private.h"

#include <math.h>

#define DEEPEST_STEPS 64

static const char *const verbs[] = { "play", "stop",     "wait-event", "wait-marker", "wait-frame",
                                     "emit", "sequence", "parallel",   "wait",        NULL };

/* The end of a list of steps that is being read. */
typedef struct {
  const KlInstruction **end;
  guint latest; /* the slot of the last play before it */
  guint depth;
} Tail;

static KlInstruction *
add_instruction (KlCompiler *self, KlVerb verb)
{
  KlInstruction *step = g_new (KlInstruction, 1);

  *step = (KlInstruction){ verb,       .fade_in = NAN, .fade_out = NAN,         .repeat = 1,
                           .speed = 1, .weight = 1,    .range = { 0, INFINITY } };
  g_ptr_array_add (self->program->instructions, step);
  return step;
}

static guint
get_slot (KlCompiler *self, GHashTable *slots, gconstpointer key)
{
  if (!g_hash_table_contains (slots, key))
    g_hash_table_insert (slots, (gpointer) key, GUINT_TO_POINTER (++self->program->n_slots));
  return GPOINTER_TO_UINT (g_hash_table_lookup (slots, key));
}

static void
note_play (KlCompiler *self, guint slot, KlClip *clip)
{
  GSList *clips = NULL;

  g_hash_table_steal_extended (self->played, GUINT_TO_POINTER (slot), NULL, (gpointer *) &clips);
  g_hash_table_insert (self->played, GUINT_TO_POINTER (slot), g_slist_prepend (clips, clip));
}

KlInstruction *
kl_compiler_add_play (KlCompiler *self, KlClip *clip)
{
  KlInstruction *step = add_instruction (self, KL_DO_PLAY);

  step->clip = g_object_ref (clip);
  step->slots[0] = ++self->program->n_slots;
  step->slots[1] = get_slot (self, self->clips, clip);
  note_play (self, step->slots[0], clip);
  note_play (self, step->slots[1], clip);
  return step;
}

static gboolean
read_within (const KlSyntax *field, double least, double most, gboolean is_whole, double *number,
             GError **error)
{
  if (field && !kl_syntax_read_number (field, number, error))
    return FALSE;
  if (is_whole && *number != floor (*number))
    return kl_syntax_fail (field, error, "expected a whole number");
  return (*number >= least && *number <= most) ||
         kl_syntax_fail (field, error, "this must be at %s %.10g", *number < least ? "least" : "most",
                         *number < least ? least : most);
}

static gboolean
find_marker (KlClip *clip, const char *name, KlSpeller *speller, double *time)
{
  const char *marker;

  for (guint i = 0; (marker = kl_clip_get_marker (clip, i, time)); i++)
    if (g_str_equal (marker, name))
      return TRUE;
  for (guint i = 0; (marker = kl_clip_get_marker (clip, i, NULL)); i++)
    kl_speller_offer (speller, marker);
  return FALSE;
}

static gboolean
fail_unknown (const KlSyntax *name, const char *what, const KlSpeller *speller, GError **error)
{
  g_autofree char *advice = kl_speller_advise (speller);

  return kl_syntax_fail (name, error, "%s '%s'%s", what, name->text, advice);
}

static gboolean
read_range (KlCompiler *self, const KlSyntax *range, KlInstruction *step, GError **error)
{
  static const char *const names[] = { "start", "end", NULL };
  const KlSyntax *ends[2];

  if (range->kind == KL_SYNTAX_LIST && range->n_items == 2)
    memcpy (ends, range->items, sizeof ends);
  else if (range->kind != KL_SYNTAX_MAP)
    return kl_syntax_fail (range, error, "a range is [START, END], each a time or a marker");
  else if (!kl_syntax_read_fields (range, names, ends, error))
    return FALSE;
  for (guint i = 0; i < 2; i++) {
    const KlSyntax *end = ends[i];
    KlSpeller speller = { .given = end ? end->text : NULL };

    if (!end || (end->text && find_marker (step->clip, end->text, &speller, &step->range[i])))
      continue;
    if (end->text && g_ascii_isalpha (*end->text))
      return fail_unknown (end, "the clip has no marker", &speller, error);
    if (!kl_compiler_read_time (self, end, &step->range[i], error))
      return FALSE;
  }
  return step->range[0] <= step->range[1] ||
         kl_syntax_fail (range, error,
                         "the range ends before it starts; a negative speed plays it backwards");
}

static gboolean
refer (KlCompiler *self, KlReference reference, GError **error)
{
  g_array_append_val (self->references, reference);
  return !reference.target ||
         kl_syntax_expect (reference.target, KL_SYNTAX_TEXT, "the id of a playback", error);
}

static gboolean
read_sync (KlCompiler *self, const KlSyntax *sync, KlInstruction *step, GError **error)
{
  static const char *const names[] = { "target", "mode", NULL }, *const modes[] = { "normalized", "time",
                                                                                    "blended", NULL };
  const KlSyntax *fields[2] = { sync };

  if (sync->kind == KL_SYNTAX_MAP && !kl_syntax_read_fields (sync, names, fields, error))
    return FALSE;
  if (!fields[0])
    return kl_syntax_fail (sync, error, "'sync' needs a 'target'");
  return refer (self, (KlReference){ step, fields[0] }, error) &&
         (!fields[1] || kl_syntax_read_word (fields[1], modes, &step->sync, error));
}

static gboolean
read_mask (KlCompiler *self, const KlSyntax *field, KlInstruction *step, GError **error)
{
  if (!kl_data_parse (&kl_mask_type, field, NULL, &step->mask, error))
    return FALSE;
  if (step->mask)
    kl_mask_add_prefix (step->mask, self->prefix);
  return TRUE;
}

static KlInstruction *
read_play (KlCompiler *self, const KlSyntax *syntax, GError **error)
{
  enum {
    PLAY,
    ID,
    REPEAT,
    SPEED,
    WEIGHT,
    LAYER,
    MASK,
    ADDITIVE,
    FADE_IN,
    FADE_OUT,
    RANGE,
    SYNC,
    WAIT,
    N_FIELDS
  };
  static const char *const names[] = { "play",     "id",      "repeat",   "speed", "weight", "layer", "mask",
                                       "additive", "fade-in", "fade-out", "range", "sync",   "wait",  NULL };
  const KlSyntax *fields[N_FIELDS];
  double repeat = 1, layer = 0;
  const char *id = NULL;
  KlInstruction *step;
  KlClip *clip;

  if (!kl_syntax_read_fields (syntax, names, fields, error) ||
      !(clip = kl_compiler_find_clip (self, fields[PLAY], error)))
    return NULL;
  step = kl_compiler_add_play (self, clip);
  if (!kl_compiler_read_name (self, fields[ID], &id, error) ||
      !read_within (fields[REPEAT], 0, G_MAXUINT, TRUE, &repeat, error) ||
      !read_within (fields[SPEED], -INFINITY, INFINITY, FALSE, &step->speed, error) ||
      !read_within (fields[WEIGHT], 0, INFINITY, FALSE, &step->weight, error) ||
      !read_within (fields[LAYER], G_MININT, G_MAXINT, TRUE, &layer, error) ||
      (fields[MASK] && !read_mask (self, fields[MASK], step, error)) ||
      !kl_read_optional_bool (fields[ADDITIVE], &step->is_additive, error) ||
      !kl_compiler_read_time (self, fields[FADE_IN], &step->fade_in, error) ||
      !kl_compiler_read_time (self, fields[FADE_OUT], &step->fade_out, error) ||
      (fields[RANGE] && !read_range (self, fields[RANGE], step, error)) ||
      (fields[SYNC] && !read_sync (self, fields[SYNC], step, error)) ||
      !kl_read_optional_bool (fields[WAIT], &step->waits, error))
    return NULL;
  step->repeat = (guint) repeat;
  step->layer = (int) layer;
  if (id)
    note_play (self, step->slots[2] = get_slot (self, self->ids, id), clip);
  return step;
}

static gboolean
check_payload (const KlSyntax *syntax, GError **error)
{
  g_autoptr (GHashTable) names =
    syntax->kind == KL_SYNTAX_MAP ? g_hash_table_new (g_str_hash, g_str_equal) : NULL;

  if (syntax->kind == KL_SYNTAX_EMPTY)
    return kl_syntax_expect (syntax, KL_SYNTAX_TEXT, "a value", error);
  for (guint i = 0; i < syntax->n_items; i++) {
    const KlSyntax *item = syntax->items[i];

    if (names && i % 2 == 0 && !g_hash_table_add (names, (gpointer) item->text))
      return kl_syntax_fail (item, error, "the field '%s' is given twice", item->text);
    if (!check_payload (item, error))
      return FALSE;
  }
  return syntax->kind != KL_SYNTAX_LIST || kl_syntax_check_commas (syntax, error);
}

static GVariant *
read_payload (const KlSyntax *syntax)
{
  const gboolean is_map = syntax->kind == KL_SYNTAX_MAP;
  GVariantBuilder builder;

  if (!is_map && syntax->kind != KL_SYNTAX_LIST)
    return kl_syntax_guess_value (syntax);
  g_variant_builder_init (&builder, is_map ? G_VARIANT_TYPE_VARDICT : G_VARIANT_TYPE ("av"));
  for (guint i = 0; i < syntax->n_items; i += is_map ? 2 : 1)
    if (is_map)
      g_variant_builder_add (&builder, "{sv}", syntax->items[i]->text, read_payload (syntax->items[i + 1]));
    else
      g_variant_builder_add (&builder, "v", read_payload (syntax->items[i]));
  return g_variant_builder_end (&builder);
}

static gboolean
read_wait_for_playback (KlCompiler *self, const KlSyntax *const fields[2], const Tail *tail,
                        KlInstruction *step, GError **error)
{
  KlProgram *program = self->program;

  if (!fields[1] && !(step->target = tail->latest))
    return kl_syntax_fail (fields[0], error, "nothing is played before this step, so it needs a 'target'");
  if (step->verb == KL_DO_WAIT_MARKER)
    return kl_compiler_read_name (self, fields[0], &step->name, error) &&
           refer (self, (KlReference){ step, fields[1], fields[0] }, error);
  if (!read_within (fields[0], 0, INFINITY, FALSE, &step->seconds, error))
    return FALSE;
  step->seconds = kl_rate_to_seconds (&self->model->rate, step->seconds);
  if (!program->cues)
    program->cues = g_array_new (FALSE, FALSE, sizeof (double));
  if (g_hash_table_add (self->cues, &step->seconds))
    g_array_append_val (program->cues, step->seconds);
  return refer (self, (KlReference){ step, fields[1] }, error);
}

static gboolean read_step (KlCompiler *self, const KlSyntax *syntax, Tail *tail, GError **error);

/* Each step goes on @tail, or with @branches starts a list of its own there. */
static gboolean
read_list (KlCompiler *self, const KlSyntax *list, Tail *tail, GPtrArray *branches, GError **error)
{
  if (!kl_syntax_expect (list, KL_SYNTAX_LIST, "a list of steps", error))
    return FALSE;
  if (++tail->depth > DEEPEST_STEPS)
    return kl_syntax_fail (list, error, "steps are nested more than %d deep", DEEPEST_STEPS);
  for (guint i = 0; i < list->n_items; i++) {
    const KlInstruction *branch = NULL;

    if (!read_step (self, list->items[i], branches ? &(Tail){ &branch, tail->latest, tail->depth } : tail,
                    error))
      return FALSE;
    if (branch)
      g_ptr_array_add (branches, (gpointer) branch);
  }
  tail->depth--;
  return TRUE;
}

/* All but a play have at most one option. */
static gboolean
read_other (KlCompiler *self, const KlSyntax *syntax, Tail *tail, KlInstruction *step, GError **error)
{
  static const char *const options[KL_DO_WAIT + 1] = { [KL_DO_STOP] = "fade-out",
                                                       [KL_DO_WAIT_MARKER] = "target",
                                                       [KL_DO_WAIT_FRAME] = "target",
                                                       [KL_DO_EMIT] = "payload" };
  const KlSyntax *fields[2] = { NULL };

  if (!kl_syntax_read_fields (syntax, (const char *const[]){ verbs[step->verb], options[step->verb], NULL },
                              fields, error))
    return FALSE;
  switch (step->verb) {
  case KL_DO_STOP:
    return refer (self, (KlReference){ step, g_strcmp0 (fields[0]->text, "*") == 0 ? NULL : fields[0] },
                  error) &&
           kl_compiler_read_time (self, fields[1], &step->fade_out, error);
  case KL_DO_WAIT:
    return kl_compiler_read_time (self, fields[0], &step->seconds, error);
  case KL_DO_WAIT_MARKER:
  case KL_DO_WAIT_FRAME:
    return read_wait_for_playback (self, fields, tail, step, error);
  case KL_DO_SEQUENCE:
  case KL_DO_PARALLEL:
    step->branches = step->verb == KL_DO_PARALLEL ? g_ptr_array_new () : NULL;
    return read_list (self, fields[0], tail, step->branches, error);
  default:
    if (fields[1] && !check_payload (fields[1], error))
      return FALSE;
    step->payload = fields[1] ? g_variant_ref_sink (read_payload (fields[1])) : NULL;
    return kl_compiler_read_name (self, fields[0], &step->name, error);
  }
}

static gboolean
read_step (KlCompiler *self, const KlSyntax *syntax, Tail *tail, GError **error)
{
  KlInstruction *step;
  int verb = 0;

  if (syntax->kind != KL_SYNTAX_MAP || syntax->n_items == 0)
    return kl_syntax_fail (syntax, error, "expected a step, such as {play: walk}");
  while (verbs[verb] && !kl_syntax_find (syntax, verbs[verb]))
    verb++;
  if (!verbs[verb])
    return kl_syntax_read_word (syntax->items[0], verbs, &verb, error);
  step = verb == KL_DO_PLAY ? read_play (self, syntax, error) : add_instruction (self, (KlVerb) verb);
  if (!step || (verb != KL_DO_PLAY && !read_other (self, syntax, tail, step, error)))
    return FALSE;
  if (verb == KL_DO_PLAY)
    tail->latest = step->slots[0];
  if (verb != KL_DO_SEQUENCE) {
    *tail->end = step;
    tail->end = &step->next;
  }
  return TRUE;
}

gboolean
kl_compiler_read_steps (KlCompiler *self, const KlSyntax *list, const KlInstruction **steps, GError **error)
{
  return !list || read_list (self, list, &(Tail){ steps }, NULL, error);
}

/* A playback that has no id goes by the name of its clip. */
static gboolean
find_target (KlCompiler *self, const KlSyntax *name, guint *slot, GError **error)
{
  KlSpeller speller = { .given = name->text };
  GHashTableIter iterator;
  gpointer id;

  *slot = GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, name->text));
  if (*slot || (*slot = GPOINTER_TO_UINT (
                  g_hash_table_lookup (self->clips, kl_compiler_find_clip (self, name, NULL)))))
    return TRUE;
  g_hash_table_iter_init (&iterator, self->ids);
  while (g_hash_table_iter_next (&iterator, &id, NULL))
    kl_speller_offer (&speller, id);
  return fail_unknown (name, "no step plays anything with the id", &speller, error);
}

static gboolean
check_marker (KlCompiler *self, const KlSyntax *name, guint slot, GError **error)
{
  KlSpeller speller = { .given = name->text };

  for (const GSList *clip = g_hash_table_lookup (self->played, GUINT_TO_POINTER (slot)); clip;
       clip = clip->next)
    if (find_marker (clip->data, name->text, &speller, NULL))
      return TRUE;
  return fail_unknown (name, "the clip that it waits for has no marker", &speller, error);
}

gboolean
kl_compiler_resolve_targets (KlCompiler *self, GError **error)
{
  for (guint i = 0; i < self->references->len; i++) {
    const KlReference *reference = &g_array_index (self->references, KlReference, i);

    if ((reference->target && !find_target (self, reference->target, &reference->step->target, error)) ||
        (reference->marker && !check_marker (self, reference->marker, reference->step->target, error)))
      return FALSE;
  }
  return TRUE;
}
