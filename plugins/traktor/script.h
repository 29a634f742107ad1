/* What a file's theaters say: their acts, and the entities that those name. */
#pragma once

#include "xml.h"

typedef struct TraktorEntity TraktorEntity;

struct TraktorEntity {
  char *id;                  /* with no braces */
  const XmlElement *element; /* NULL if only tracks name it */
  gboolean is_cast;          /* It gets a node. */
  gboolean carries;          /* An act moves it or belongs to it, and what is in its group goes along. */
  gboolean has_values;

  /* The entities in whose space it is placed, with NULL for the world, and those that it looks at. Its
   * own place is in the first space. */
  GPtrArray *spaces, *targets;

  /* Its nodes. Those after the first two are there if it needs them. */
  KlNode *node, *angles, *look, *values, *world_position, *space_choice, *target_choice;
};

typedef enum { TRAKTOR_POSITION, TRAKTOR_ORIENTATION, TRAKTOR_VALUES, TRAKTOR_N_PARTS } TraktorPart;

typedef struct {
  double time, tcb[4], parts[TRAKTOR_N_PARTS][4];
} TraktorKey;

typedef struct {
  const XmlElement *element;
  TraktorEntity *entity, *target; /* Either may be NULL. */
  GArray *keys;
} TraktorTrack;

typedef struct {
  const XmlElement *element;
  TraktorEntity *owner; /* NULL for an act of the world */
  double duration;
  GArray *tracks;
  GString *note;
} TraktorAct;

typedef struct {
  GHashTable *entities; /* by id, in upper case */
  GHashTable *holders;  /* the entity of each element that is one */
  GPtrArray *cast;
  GArray *acts;
} TraktorScript;

/* The caller clears the script, also on failure. */
gboolean traktor_script_read (TraktorScript *self, const GPtrArray *elements, GError **error);
void traktor_script_clear (TraktorScript *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TraktorScript, traktor_script_clear)
