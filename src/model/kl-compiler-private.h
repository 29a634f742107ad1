/* What the files that turn a script into a program share. */
#pragma once

#include "model/kl-program-private.h"

/* A step that names a playback, which is looked for once all the steps are there. */
typedef struct {
  KlInstruction *step;
  const KlSyntax *target; /* NULL if the step has its slot already */
  const KlSyntax *marker; /* or NULL */
} KlReference;

typedef struct {
  KlProgram *program;
  KlModel *model;
  const char *prefix; /* of the names of clips and nodes */
  GHashTable *mentions;
  GHashTable *ids, *clips; /* the slot of each */
  GArray *references;
  GHashTable *played; /* the list of the clips that each slot may hold */
  GHashTable *cues;   /* the program's, as a set */
} KlCompiler;

/* Zeros, or a copy, that the program owns. */
gpointer kl_compiler_take (KlCompiler *self, gsize size);
const char *kl_compiler_keep (KlCompiler *self, const char *text);

/* These leave their result alone if @field is NULL. */
gboolean kl_compiler_read_name (KlCompiler *self, const KlSyntax *field, const char **name, GError **error);
gboolean kl_compiler_read_time (KlCompiler *self, const KlSyntax *field, double *seconds, GError **error);
gboolean kl_read_optional_bool (const KlSyntax *field, gboolean *truth, GError **error);

KlClip *kl_compiler_find_clip (KlCompiler *self, const KlSyntax *name, GError **error);
KlInstruction *kl_compiler_add_play (KlCompiler *self, KlClip *clip);
gboolean kl_compiler_read_steps (KlCompiler *self, const KlSyntax *list, const KlInstruction **steps,
                                 GError **error);
gboolean kl_compiler_resolve_targets (KlCompiler *self, GError **error);

KlProgramState *kl_compiler_add_state (KlCompiler *self, const char *name);

/* Makes a state of each clip, for a script that has none of its own. */
gboolean kl_compiler_add_clip_states (KlCompiler *self, const KlSyntax *script, GError **error);
