/* The time axis of the timeline and the curve editor: frames, markers, the playhead, and a bracket whose
 * ends scale the selected keys. */
#pragma once

#include "draw/axis.h"
#include "gtk/klg-canvas-private.h"

#define KLG_NAMES_WIDTH 210
#define KLG_RULER_HEIGHT 40

typedef enum { KLG_RULER_IDLE, KLG_RULER_SCRUBS, KLG_RULER_MOVES, KLG_RULER_SCALES } KlgRulerGrab;

typedef struct {
  KlgEditor *editor;
  DrawAxis axis;
  double height;
  KlTrack *driven;     /* whose driver is measured in place of time, or NULL */
  gconstpointer shown; /* the clip or the driven track that the axis was fitted to */
  gboolean is_fitted;
  gboolean is_zoomed; /* by the user, so that it no longer grows with the keys */
  DrawRange bracket;
  KlgRulerGrab grab;
  double grabbed, origin; /* the time that follows the pointer, and the one that stays in a scaling */
} KlgRuler;

void klg_ruler_lay_out (KlgRuler *self, DrawPoint size);
void klg_ruler_paint (KlgRuler *self, const DrawPen *pen);
void klg_ruler_paint_marker (const KlgRuler *self, const DrawPen *pen, double time, double y,
                             const char *name);
void klg_ruler_add_playhead (const KlgRuler *self, GtkSnapshot *snapshot, gboolean is_dark);

/* Keeps the playhead in sight. Returns whether the axis has moved. */
gboolean klg_ruler_follow (KlgRuler *self);

/* The nearest frame to a pixel, or with a driver the nearest round number. */
double klg_ruler_snap (const KlgRuler *self, double pixel);

/* Returns whether the pointer is on the ruler. */
gboolean klg_ruler_press (KlgRuler *self, const KlgPointer *pointer);

/* Makes the drag move the selected keys, by one that is at @time. */
void klg_ruler_grab_keys (KlgRuler *self, double time);
void klg_ruler_drag (KlgRuler *self, const KlgPointer *pointer);

void klg_ruler_pan (KlgRuler *self, double pixels);
void klg_ruler_zoom (KlgRuler *self, double pixel, double steps);

/* Adds a key that keeps the curve's shape, and selects it. */
void klg_ruler_insert_key (const KlgRuler *self, KlTrack *track, double pixel);
