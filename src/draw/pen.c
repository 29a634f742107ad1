#include "draw/pen.h"

#include <math.h>

#define FARTHEST 1e5
#define KEY_RADIUS 5.5
#define CORNER_RADIUS 5

static const guint32 palettes[2][DRAW_N_COLORS] = {
  { 0xffffff, 0xf2f2f4, 0xdedee2, 0x74747c, 0x2e2e34, 0x1c71d8, 0xf07800, 0xd62839, 0x219a52, 0x2a6fdb,
    0x9141ac },
  { 0x1e1e20, 0x2c2c30, 0x3a3a40, 0x9a9aa2, 0xe4e4e8, 0x62a0ea, 0xffa348, 0xf66151, 0x57d389, 0x6aa6f8,
    0xdc8add },
};

DrawPen
draw_pen_start (cairo_t *cr, gboolean is_dark)
{
  PangoFontDescription *font = pango_font_description_from_string ("Cantarell, Sans 12px");
  const DrawPen pen = { cr, is_dark, pango_cairo_create_layout (cr) };

  pango_layout_set_font_description (pen.layout, font);
  pango_font_description_free (font);
  pango_layout_set_ellipsize (pen.layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_single_paragraph_mode (pen.layout, TRUE);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  return pen;
}

void
draw_pen_clear (DrawPen *self)
{
  g_clear_object (&self->layout);
}

void
draw_set_color (const DrawPen *self, DrawColor color, double alpha)
{
  const guint32 rgb = palettes[self->is_dark != FALSE][color];

  cairo_set_source_rgba (self->cr, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, alpha);
}

DrawColor
draw_color_of_part (guint part)
{
  return DRAW_RED + part % 3;
}

void
draw_stroke (const DrawPen *self, DrawColor color, double alpha, double width)
{
  draw_set_color (self, color, alpha);
  cairo_set_line_width (self->cr, width);
  cairo_stroke (self->cr);
}

static double
bound (double coordinate)
{
  return fmin (fmax (coordinate, -FARTHEST), FARTHEST);
}

/* Whole pixels are sharp, and are the fastest thing that Cairo draws. */
static void
add_rectangle (cairo_t *cr, double x, double y, double width, double height)
{
  cairo_rectangle (cr, round (bound (x)), round (bound (y)), round (bound (x + width) - bound (x)),
                   round (bound (y + height) - bound (y)));
}

void
draw_fill_rectangle (const DrawPen *self, DrawColor color, double alpha, double x, double y, double width,
                     double height)
{
  draw_set_color (self, color, alpha);
  add_rectangle (self->cr, x, y, width, height);
  cairo_fill (self->cr);
}

void
draw_clip_rectangle (const DrawPen *self, double x, double y, double width, double height)
{
  add_rectangle (self->cr, x, y, width, height);
  cairo_clip (self->cr);
}

void
draw_line_to (const DrawPen *self, DrawPoint point)
{
  if (isnan (point.x) || isnan (point.y))
    cairo_new_sub_path (self->cr);
  else
    cairo_line_to (self->cr, bound (point.x), bound (point.y));
}

void
draw_add_line (const DrawPen *self, DrawPoint from, DrawPoint to)
{
  cairo_new_sub_path (self->cr);
  draw_line_to (self, from);
  draw_line_to (self, to);
}

void
draw_add_wire (const DrawPen *self, DrawPoint from, DrawPoint to)
{
  const double bend = fmin (fabs (to.x - from.x) / 2 + fabs (to.y - from.y) / 8, 160);

  cairo_move_to (self->cr, bound (from.x), bound (from.y));
  cairo_curve_to (self->cr, bound (from.x + bend), bound (from.y), bound (to.x - bend), bound (to.y),
                  bound (to.x), bound (to.y));
}

void
draw_add_rounded (const DrawPen *self, double x, double y, double width, double height)
{
  const double left = bound (x), right = bound (x + width), radius = fmin (CORNER_RADIUS, (right - left) / 2);

  cairo_new_sub_path (self->cr);
  for (int i = 0; i < 4; i++)
    cairo_arc (self->cr, i == 0 || i == 3 ? right - radius : left + radius,
               bound (i < 2 ? y + height - radius : y + radius), radius, i * G_PI_2, (i + 1) * G_PI_2);
  cairo_close_path (self->cr);
}

void
draw_dot (const DrawPen *self, DrawColor color, DrawPoint at, double radius)
{
  draw_set_color (self, color, 1);
  cairo_arc (self->cr, bound (at.x), bound (at.y), radius, 0, 2 * G_PI);
  cairo_fill (self->cr);
}

double
draw_text (const DrawPen *self, DrawColor color, DrawPoint at, double anchor, double room, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  int width, height;

  pango_layout_set_width (self->layout, pango_units_from_double (fmax (room, 1)));
  pango_layout_set_auto_dir (self->layout, FALSE);
  pango_layout_set_text (self->layout, valid, -1);
  pango_layout_get_pixel_size (self->layout, &width, &height);
  draw_set_color (self, color, 1);
  cairo_move_to (self->cr, round (bound (at.x - anchor * width)), round (bound (at.y - height / 2.0)));
  pango_cairo_show_layout (self->cr, self->layout);
  cairo_new_path (self->cr);
  return width;
}

static void
add_key_shape (const DrawPen *self, DrawPoint at, gboolean is_round, double radius)
{
  if (is_round)
    cairo_arc (self->cr, bound (at.x), bound (at.y), radius * 0.65, 0, 2 * G_PI);
  for (int i = 0; !is_round && i < 4; i++)
    draw_line_to (
      self, (DrawPoint){ at.x + radius * ((i == 0) - (i == 2)), at.y + radius * ((i == 1) - (i == 3)) });
  cairo_close_path (self->cr);
}

void
draw_key (const DrawPen *self, DrawColor color, DrawPoint at, const KlKeyMark *mark)
{
  add_key_shape (self, at, mark->is_breakdown, KEY_RADIUS - (mark->is_active ? 0 : 0.7));
  draw_set_color (self, color, 1);
  if (mark->is_active)
    cairo_fill (self->cr);
  else
    draw_stroke (self, color, 1, 1.2);
}
