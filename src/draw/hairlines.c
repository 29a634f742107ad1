#include "draw/hairlines.h"

#include <math.h>

cairo_surface_t *
draw_hairlines_new (double width, double height)
{
  return cairo_image_surface_create (CAIRO_FORMAT_A8, (int) width, (int) height);
}

/* Steps along the axis on which the line is longer, and only within the mask. */
void
draw_hairlines_add (cairo_surface_t *self, DrawPoint from, DrawPoint to)
{
  guint8 *pixels = cairo_image_surface_get_data (self);
  const int sizes[2] = { cairo_image_surface_get_width (self), cairo_image_surface_get_height (self) };
  const int strides[2] = { 1, cairo_image_surface_get_stride (self) };
  const double a[2] = { from.x, from.y }, b[2] = { to.x, to.y };
  const int along = fabs (to.y - from.y) > fabs (to.x - from.x), across = !along;
  const double slope = a[along] == b[along] ? 0 : (b[across] - a[across]) / (b[along] - a[along]);
  const double first = MAX (MIN (a[along], b[along]), 0),
               last = MIN (MAX (a[along], b[along]), sizes[along] - 1);

  if (!(first <= last))
    return;
  for (int i = (int) first; i <= (int) last; i++) {
    const double other = a[across] + (i + 0.5 - a[along]) * slope;

    if (other >= 0 && other < sizes[across])
      pixels[i * strides[along] + (int) other * strides[across]] = G_MAXUINT8;
  }
}

void
draw_hairlines_paint (cairo_surface_t *self, const DrawPen *pen, DrawColor color, double alpha)
{
  cairo_surface_mark_dirty (self);
  draw_set_color (pen, color, alpha);
  cairo_mask_surface (pen->cr, self, 0, 0);
}
