/* What the viewport shows of other times: an object's trail with its keys, and onion skins. */
#pragma once

#include "draw/poser.h"
#include "draw/stage.h"
#include "gtk/klg-editor-private.h"

typedef struct {
  KlKeyMark mark;
  double point[3];
  float parent[16];
} KlgPathKey;

typedef struct {
  const KlgEditor *editor;
  DrawPoser poser;
  DrawStage stage;
  GArray *trail;  /* three doubles for each frame, or NULL until it is next needed */
  GArray *keys;   /* of KlgPathKey */
  KlTrack *track; /* that has those */
} KlgMotion;

/* Drops what @aspects makes stale. */
void klg_motion_forget (KlgMotion *self, KlgAspect aspects);

/* Adds the points that a camera must see to show the whole range. */
void klg_motion_measure (KlgMotion *self, GArray *points);

void klg_motion_paint_skins (KlgMotion *self, const DrawPen *pen, const DrawCamera *camera,
                             const KlNode *object);
void klg_motion_paint_trail (KlgMotion *self, const DrawPen *pen, const DrawCamera *camera, KlNode *object);
const KlgPathKey *klg_motion_pick_key (const KlgMotion *self, const DrawCamera *camera, DrawPoint at);
