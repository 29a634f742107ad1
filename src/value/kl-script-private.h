#pragma once

#include "value/kl-script.h"
#include "value/kl-value-type.h"

/* A tree of syntax that owns its text. It is counted. */
struct KlScript {
  KlSyntax syntax;
  GPtrArray *items;
};

/* It is stored as a pointer to a tree that no longer changes, or NULL. */
extern const KlValueType kl_script_type;

/* @changes may be NULL, or has new text for some of the nodes. Places in the file are not copied. */
KlScript *kl_script_copy (const KlSyntax *syntax, GHashTable *changes);

/* What a scalar means where no type says: a truth, a number or text. The reference is floating. */
GVariant *kl_syntax_guess_value (const KlSyntax *self);

/* These are for maps of names, in which case counts. NULL takes the entry out. */
const KlSyntax *kl_syntax_find_named (const KlSyntax *self, const char *name);
void kl_script_take_named (KlScript *self, const char *name, KlScript *value);
