/* Saving spells the model as a tree. Each function is given what stood in that place when the scene
 * was loaded, or NULL, and returns just that if it still says the right thing. */
#pragma once

#include "graph/kl-hosts-private.h"
#include "io/kl-fields-private.h"
#include "model/kl-model-private.h"

typedef struct {
  KlPool pool;
  KlModel *model;
  const KlHosts *hosts;
  GError *error;

  const char *folder;   /* that the scene is saved in, or NULL */
  GPtrArray *imports;   /* the models that it refers to, */
  GHashTable *left_out; /* and their nodes and clips */
} KlSpelling;

typedef struct {
  const char *name;
  const KlSyntax *value; /* NULL to leave the field out */
} KlSpeltField;

const KlSyntax *kl_spell_printed (KlSpelling *self, const KlSyntax *old, const char *yaml);
const KlSyntax *kl_spell_text (KlSpelling *self, const KlSyntax *old, const char *text);

/* With @in_frames, a `float` that is a whole frame is spelled as one. */
const KlSyntax *kl_spell_value (KlSpelling *self, const KlSyntax *old, const KlValueType *type,
                                gconstpointer data, gboolean in_frames);
const KlSyntax *kl_spell_connection (KlSpelling *self, const KlSyntax *old, const KlPort *source);

/* Old fields keep their order and their comments. @style is for a new one. */
const KlSyntax *kl_spell_map (KlSpelling *self, const KlSyntax *old, const KlSpeltField *fields,
                              guint n_fields, KlYamlStyle style);
const KlSyntax *kl_spell_collection (KlSpelling *self, const KlSyntax *old, KlSyntaxKind kind,
                                     GPtrArray *items, KlYamlStyle style);

/* Gives a port's connection, or else its constant. */
const KlSyntax *kl_spell_input (KlSpelling *self, const KlSyntax *old, const KlPort *port);

/* A map of names, or NULL if it has no @items and need not be there. */
const KlSyntax *kl_spell_section (KlSpelling *self, const KlSyntax *old, GPtrArray *items);

/* Gives the name and the value of an entry in a map, or NULL. The search starts at @place, and leaves that at the
 * entry, so that a long map in the same order is not searched again for each. */
const KlSyntax *const *kl_find_old_near (const KlSyntax *old, const char *name, GEqualFunc equal,
                                         guint *place);

/* Gives the node's `keys` or its `columns`. */
KlSpeltField kl_spell_keys (KlSpelling *spelling, const KlSyntax *old_node, KlTrack *track);

gboolean kl_is_spelled_in_frames (const KlSyntax *value);

/* These give the fields of a node, a clip or a channel, and the scene's `clips` and `controllers` or NULL. */
const KlSyntax *kl_spell_node (KlSpelling *self, const KlSyntax *old, KlNode *node);
const KlSyntax *kl_spell_clips (KlSpelling *self, const KlSyntax *old);
const KlSyntax *kl_spell_scripts (KlSpelling *self, const KlSyntax *old);

static inline const KlSyntax *
kl_find_old (const KlSyntax *old, const char *name)
{
  return old ? kl_syntax_find (old, name) : NULL;
}

/* In a map of names, case counts. */
static inline const KlSyntax *const *
kl_find_old_entry (const KlSyntax *old, const char *name)
{
  return kl_find_old_near (old, name, g_str_equal, &(guint){ 0 });
}

static inline gboolean
kl_node_was_loaded_at (const KlNode *self, const KlSyntax *name)
{
  return self->line == name->line && self->column == name->column;
}

static inline const GList *
kl_spelling_skip (const KlSpelling *self, const GList *nodes)
{
  while (nodes && g_hash_table_contains (self->left_out, nodes->data))
    nodes = nodes->next;
  return nodes;
}
