#include "draw/axis.h"

#include <math.h>

#define MOST_LINES 200

double
draw_axis_to_pixel (const DrawAxis *self, double number)
{
  return self->start +
         (number - self->range.from) / (self->range.to - self->range.from) * (self->end - self->start);
}

double
draw_axis_from_pixel (const DrawAxis *self, double pixel)
{
  return self->range.from +
         (pixel - self->start) / (self->end - self->start) * (self->range.to - self->range.from);
}

double
draw_axis_round (const DrawAxis *self, double pixel)
{
  const double step = draw_round_step ((self->range.to - self->range.from) / fabs (self->end - self->start));

  return round (draw_axis_from_pixel (self, pixel) / step) / (1 / step) + 0;
}

void
draw_axis_fit (DrawAxis *self, DrawRange range, double margin)
{
  const double size = range.to - range.from, magnitude = fmax (fabs (range.from), fabs (range.to));
  const double added = size > 1e-6 * magnitude ? size * margin : fmax (1, 1e-3 * magnitude);

  self->range = size >= 0 ? (DrawRange){ range.from - added, range.to + added } : (DrawRange){ -1, 1 };
}

void
draw_axis_zoom (DrawAxis *self, double pixel, double factor)
{
  const double fixed = draw_axis_from_pixel (self, pixel),
               size = (self->range.to - self->range.from) * factor;

  if (factor < 1 ? size > 1e-6 * fmax (1, fabs (fixed)) : size < 1e12)
    self->range =
      (DrawRange){ fixed + (self->range.from - fixed) * factor, fixed + (self->range.to - fixed) * factor };
}

void
draw_axis_pan (DrawAxis *self, double pixels)
{
  self->range = (DrawRange){ draw_axis_from_pixel (self, self->start - pixels),
                             draw_axis_from_pixel (self, self->end - pixels) };
}

double
draw_round_step (double least)
{
  const double power = pow (10, floor (log10 (least)));

  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void
draw_lines (const DrawPen *pen, const DrawAxis *self, const KlRate *rate, gboolean is_upright,
            DrawRange across, double label_at)
{
  const double unit = rate ? kl_rate_to_seconds (rate, 1) : 1, size = across.to - across.from;
  const double least =
    (self->range.to - self->range.from) / unit / fabs (self->end - self->start) * (is_upright ? 48 : 28);
  const double step = draw_round_step (rate ? fmax (least, 1) : least),
               first = ceil (self->range.from / unit / step);

  for (int i = 0; i < MOST_LINES && (first + i) * step * unit <= self->range.to; i++) {
    const double number = (first + i) * step + 0, pixel = draw_axis_to_pixel (self, number * unit);
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd (text, sizeof text, "%.7g", number);
    if (is_upright) {
      draw_fill_rectangle (pen, DRAW_GRID, 1, pixel, across.from, 1, size);
      draw_text (pen, DRAW_DIM, (DrawPoint){ pixel, label_at }, 0.5, 80, text);
    } else {
      draw_fill_rectangle (pen, DRAW_GRID, 1, across.from, pixel, size, 1);
      draw_text (pen, DRAW_DIM,
                 isnan (label_at) ? (DrawPoint){ across.from, pixel - 7 } : (DrawPoint){ label_at, pixel },
                 !isnan (label_at), 80, text);
    }
  }
}

void
draw_columns (const DrawPen *pen, const DrawAxis *self, const KlRate *rate, DrawRange across, double label_at)
{
  draw_lines (pen, self, rate, TRUE, across, label_at);
}

void
draw_rows (const DrawPen *pen, const DrawAxis *self, DrawRange across, double label_at)
{
  draw_lines (pen, self, NULL, FALSE, across, label_at);
}
