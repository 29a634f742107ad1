#pragma once

#include "draw/parts.h"
#include "draw/scene.h"
#include "gtk/klg-editor.h"

struct _KlgEditor {
  GSimpleActionGroup parent_instance;
  KlGraph *graph;
  KlgClock *clock;
  KlSelection *selection;
  KlClipboard *clipboard;
  KlNode *node;
  KlClip *clip;
  GHashTable *channels; /* References to its own keep it from being packed under the views. */
  KlPlayback *held;     /* shows the clip at the clock's time */
  GPtrArray *posed;     /* tracks that have been given a value without a key, at this time */
  double posed_at;
  double crossfade;
  DrawRange range;  /* what plays */
  DrawRange chosen; /* The ends that are NaN follow the keys. */
  guint64 revision;
  gboolean is_dragging;
  gboolean has_announced_step; /* One step of a drag may change the keys of a thousand tracks. */
};

static inline double
klg_editor_get_time (const KlgEditor *self)
{
  return kl_instance_get_time (kl_graph_get_instance (self->graph));
}

double klg_editor_snap (const KlgEditor *self, double time);

/* Takes up a new revision, or a new choice of range. */
void klg_editor_review (KlgEditor *self);

/* Opens a transaction. What that sets at a playing clock's time falls on a frame. */
void klg_editor_begin (KlgEditor *self, const char *label);

/* Closes a transaction. If @error is set, that is rolled back and reported. */
void klg_editor_finish (KlgEditor *self, const GError *error);

/* A drag is one transaction. With @starts_over, each step first takes back the one before. */
void klg_editor_step_drag (KlgEditor *self, const char *label, gboolean starts_over);
void klg_editor_end_drag (KlgEditor *self, gboolean keeps_edits);

/* klg-editor-keys.c */

/* The clip's channel for a port, or with no clip its track. May be NULL. */
KlTrack *klg_editor_find_track (const KlgEditor *self, KlNode *node, const char *port);

/* The key that acts where the track's driver is now, or 0. */
guint klg_find_present_key (KlTrack *track);
gboolean klg_editor_is_posed (const KlgEditor *self, KlTrack *track);
gboolean klg_editor_has_poses (const KlgEditor *self);
void klg_editor_drop_poses (KlgEditor *self);
gboolean klg_editor_key_node (KlgEditor *self, KlNode *node, GError **error);

/* A relative key stays so, and a breakdown of values becomes absolute. */
gboolean klg_set_key_parts (KlTrack *track, guint id, const DrawParts *parts, GError **error);
gboolean klg_set_key_value (KlTrack *track, guint id, const KlValue *value, GError **error);

typedef struct {
  KlTrack *track;
  guint id;
} KlgKeyPlace;

/* Gives a KlgKeyPlace for each selected key. */
GArray *klg_editor_list_selected (const KlgEditor *self);

/* What a click on keys does to the selection: @keys has a KlgKeyPlace for each. */
void klg_editor_click_keys (KlgEditor *self, const KlgKeyPlace *keys, guint n_keys, gboolean extends);

/* klg-editor-actions.c */

void klg_editor_add_actions (KlgEditor *self);
void klg_editor_update_actions (KlgEditor *self);

/* klg-menus.c */

GMenuModel *klg_new_key_menu (void);
GMenuModel *klg_new_ruler_menu (void);
GMenu *klg_menu_add_section (GMenu *menu, const char *const items[][2]);
