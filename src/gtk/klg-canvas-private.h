/* Fills a view that paints itself. It keeps the picture between frames, and turns events into plain calls. */
#pragma once

#include "draw/pen.h"
#include "gtk/klg-editor-private.h"
#include "gtk/klg-views.h"

/* How many pixels the pointer may be from what it grabs. */
#define KLG_REACH 8

typedef struct {
  DrawPoint start, last, at;
  gboolean has_shift, has_control, has_alt;
  gboolean has_moved; /* far enough to be a drag, and not a click */
} KlgPointer;

typedef enum {
  KLG_GRAB_NOTHING,
  KLG_GRAB_DRAG,
  KLG_GRAB_BAND, /* The canvas draws a rubber band, and there are no calls to drag. */
} KlgGrab;

/* Each gets the view first. Those from `activate` on may be NULL. */
typedef struct {
  const char *name;
  void (*paint) (gpointer view, const DrawPen *pen, DrawPoint size);
  KlgGrab (*press) (gpointer view, const KlgPointer *pointer);
  void (*drag) (gpointer view, const KlgPointer *pointer);
  void (*release) (gpointer view, const KlgPointer *pointer, gboolean is_cancelled);
  void (*pan) (gpointer view, DrawPoint pixels);
  void (*scroll) (gpointer view, const KlgPointer *pointer, DrawPoint steps);
  GMenuModel *(*offer_menu) (gpointer view, DrawPoint at);
  void (*activate) (gpointer view, DrawPoint at);
  char *(*describe) (gpointer view, DrawPoint at);

  /* Adds what changes on every frame, over the kept picture. */
  void (*overlay) (gpointer view, GtkSnapshot *snapshot, gboolean is_dark);
} KlgCanvasCalls;

#define KLG_TYPE_CANVAS (klg_canvas_get_type ())
G_DECLARE_FINAL_TYPE (KlgCanvas, klg_canvas, KLG, CANVAS, GtkWidget)

/* Makes it a child of @view. */
KlgCanvas *klg_canvas_new (KlgView *view, const KlgCanvasCalls *calls);

/* Drops the kept picture. The canvas does this itself after each call about the pointer but a drag. */
void klg_canvas_repaint (KlgCanvas *self);

/* Writes a hint in the middle of a view that has nothing to show. */
void klg_paint_hint (const DrawPen *pen, DrawPoint from, DrawPoint to, const char *hint);

static inline double
klg_distance (DrawPoint a, DrawPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static inline graphene_point_t
klg_to_graphene (DrawPoint point)
{
  return (graphene_point_t){ (float) point.x, (float) point.y };
}
