/* Lines one pixel wide, with no smoothing. Cairo takes too long over the thousands that a crowd has. */
#pragma once

#include "draw/pen.h"

/* Gives an empty mask. */
cairo_surface_t *draw_hairlines_new (double width, double height);
void draw_hairlines_add (cairo_surface_t *self, DrawPoint from, DrawPoint to);
void draw_hairlines_paint (cairo_surface_t *self, const DrawPen *pen, DrawColor color, double alpha);
