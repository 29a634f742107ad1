/* A range of numbers laid along a stretch of pixels. */
#pragma once

#include "draw/pen.h"
#include "draw/scene.h"

typedef struct {
  DrawRange range;
  double start, end; /* the pixels of the range's ends; an axis that goes up starts at the greater */
} DrawAxis;

double draw_axis_to_pixel (const DrawAxis *self, double number);
double draw_axis_from_pixel (const DrawAxis *self, double pixel);

/* The roundest number that is within half a pixel or so of @pixel. */
double draw_axis_round (const DrawAxis *self, double pixel);

/* Shows @range, which may be empty, with a @margin on each side as a share of it. */
void draw_axis_fit (DrawAxis *self, DrawRange range, double margin);
void draw_axis_zoom (DrawAxis *self, double pixel, double factor);
void draw_axis_pan (DrawAxis *self, double pixels);

/* The least of 1, 2 or 5 times a power of ten that is at least @least. */
double draw_round_step (double least);

/* Grid lines across @across, with their numbers at the pixel @label_at. With a @rate, they are frames.
 * Rows whose @label_at is NaN have their numbers on top of them. */
void draw_columns (const DrawPen *pen, const DrawAxis *self, const KlRate *rate, DrawRange across,
                   double label_at);
void draw_rows (const DrawPen *pen, const DrawAxis *self, DrawRange across, double label_at);
