/* The handles that move, turn and scale an object in the viewport. */
#pragma once

#include "draw/stage.h"
#include "gtk/klg-canvas-private.h"

#define KLG_NO_AXIS (-1)

typedef enum { KLG_TOOL_MOVE, KLG_TOOL_ROTATE, KLG_TOOL_SCALE } KlgTool;

typedef struct {
  KlgTool tool;
  const DrawCamera *camera;
  DrawPoint origin;
  double axes[3][3]; /* in the world */

  /* Of a drag: */
  int axis;
  double start[4]; /* the port's numbers */
  float parent[16];
  double turned; /* in radians, whole turns included */
} KlgGizmo;

KlgGizmo klg_gizmo_place (KlgTool tool, const DrawFigure *figure, const DrawCamera *camera);
void klg_gizmo_paint (const KlgGizmo *self, const DrawPen *pen);
int klg_gizmo_pick (const KlgGizmo *self, DrawPoint at);

/* Without an @axis, it moves across the view, turns about the line of sight or scales evenly. */
gboolean klg_gizmo_grab (KlgGizmo *self, KlNode *node, int axis, GError **error);

/* Gives the numbers that the tool's port comes to, and how many they are. Ctrl takes round steps. */
gsize klg_gizmo_drag (KlgGizmo *self, const KlgPointer *pointer, double numbers[4]);
const char *klg_gizmo_get_port (const KlgGizmo *self);
