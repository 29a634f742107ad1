/* A program is a script that has been checked against a model, with its names looked up. It is counted,
 * and never changes. */
#pragma once

#include "model/kl-clip-private.h"
#include "value/kl-script-private.h"

typedef enum {
  KL_DO_PLAY,
  KL_DO_STOP,
  KL_DO_WAIT_EVENT,
  KL_DO_WAIT_MARKER,
  KL_DO_WAIT_FRAME,
  KL_DO_EMIT,
  KL_DO_SEQUENCE, /* Its steps take its place, so no program has one. */
  KL_DO_PARALLEL,
  KL_DO_WAIT,
} KlVerb;

typedef struct KlInstruction KlInstruction;

/* Each list of steps is linked. A controller keeps playbacks in numbered slots, from 1. A time that has
 * not been given is NaN. */
struct KlInstruction {
  KlVerb verb;
  const KlInstruction *next;
  const char *name; /* of an event or a marker */
  double seconds;   /* of a wait, or the time in a clip of a frame */
  guint target;     /* the slot to stop, wait for or keep in phase with; 0 for all, or for none */
  double fade_in, fade_out;
  GVariant *payload;
  GPtrArray *branches;

  KlClip *clip;
  guint slots[3]; /* that it fills: its own, its clip's, and that of its id if it has one */
  guint repeat;
  int layer, sync;
  double speed, weight, range[2];
  KlMask *mask;
  gboolean is_additive, waits;
};

typedef struct KlProgramState KlProgramState;

typedef enum {
  KL_ANSWER_IGNORE,
  KL_ANSWER_CONSUME,
  KL_ANSWER_STOP,
  KL_ANSWER_KEEP,
  KL_ANSWER_ENQUEUE,
  KL_ANSWER_STATE
} KlAnswer;

typedef struct KlResponse KlResponse;

struct KlResponse {
  const char *event;
  const KlResponse *next;
  KlAnswer answer;
  const KlInstruction *steps;
  const KlProgramState *state;
  double fade_out, return_transition;
  gboolean returns, is_forced;
};

struct KlProgramState {
  const char *name;
  double transition;
  const KlInstruction *steps;
  const KlResponse *responses;
  const KlProgramState *next; /* to go to on completion, if there is nothing to return to */
};

typedef struct {
  GPtrArray *states;
  GHashTable *states_by_name;
  const KlProgramState *start; /* NULL if there are no states */
  const KlResponse *responses; /* for any state */
  GArray *cues;                /* the times of all the frames that it waits for, or NULL */
  guint n_slots;
  GPtrArray *instructions, *memory;
  GStringChunk *texts;
} KlProgram;

/* @mentions may be NULL, or is given the clip of each node of @script that names one. */
KlProgram *kl_program_new (KlModel *model, const KlSyntax *script, GHashTable *mentions, GError **error);
void kl_program_unref (KlProgram *self);
const KlProgramState *kl_program_find_state (const KlProgram *self, const char *name, GError **error);

/* A model's scripts by name, or NULL. */
const KlSyntax *kl_model_get_scripts (const KlModel *self);

/* Takes @scripts, which have been checked, through an edit. */
void kl_model_take_scripts (KlModel *self, KlScript *scripts);

/* It lasts until the next edit, unless it is given a reference. */
KlProgram *kl_model_get_program (KlModel *self, const char *name, GError **error);

/* After an edit of a clip, refuses that if it has broken a script. */
gboolean kl_model_check_scripts (KlModel *self, GError **error);

/* Renames a clip in scripts too. The caller rolls back on a failure. */
gboolean kl_clip_rename (KlClip *self, const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlProgram, kl_program_unref)
