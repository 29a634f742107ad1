/* Colours, text and the shapes that every picture shares. */
#pragma once

#include <keyloom.h>
#include <pango/pangocairo.h>

typedef enum {
  DRAW_PAPER,
  DRAW_PANEL,
  DRAW_GRID,
  DRAW_DIM,
  DRAW_INK,
  DRAW_ACCENT,
  DRAW_SELECTED,
  DRAW_RED,
  DRAW_GREEN,
  DRAW_BLUE,
  DRAW_PURPLE,
  DRAW_N_COLORS,
} DrawColor;

typedef struct {
  double x, y;
} DrawPoint;

typedef struct {
  cairo_t *cr;
  gboolean is_dark;
  PangoLayout *layout;
} DrawPen;

DrawPen draw_pen_start (cairo_t *cr, gboolean is_dark);
void draw_pen_clear (DrawPen *self);

void draw_set_color (const DrawPen *self, DrawColor color, double alpha);
DrawColor draw_color_of_part (guint part);

void draw_stroke (const DrawPen *self, DrawColor color, double alpha, double width);
void draw_fill_rectangle (const DrawPen *self, DrawColor color, double alpha, double x, double y,
                          double width, double height);
void draw_clip_rectangle (const DrawPen *self, double x, double y, double width, double height);

/* Adds to the path, within what Cairo's fixed point can hold. */
void draw_line_to (const DrawPen *self, DrawPoint point);
void draw_add_line (const DrawPen *self, DrawPoint from, DrawPoint to);

/* A curve that leaves and arrives going right. */
void draw_add_wire (const DrawPen *self, DrawPoint from, DrawPoint to);
void draw_add_rounded (const DrawPen *self, double x, double y, double width, double height);
void draw_dot (const DrawPen *self, DrawColor color, DrawPoint at, double radius);

/* One line of plain text, centred on @at's y and cut short at @room. An @anchor of 0 starts it at x, and 1
 * ends it there. Returns its width. */
double draw_text (const DrawPen *self, DrawColor color, DrawPoint at, double anchor, double room,
                  const char *text);

/* A diamond; round for a breakdown, and hollow if it is not active. */
void draw_key (const DrawPen *self, DrawColor color, DrawPoint at, const KlKeyMark *mark);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DrawPen, draw_pen_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
