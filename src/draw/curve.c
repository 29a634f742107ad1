#include "draw/curve.h"

#include <math.h>

#define PIXELS_A_SAMPLE 3
/* Keys closer than this would hide their curve. */
#define PIXELS_A_KEY 3

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static KlKeyMark *
list_marks (KlTrack *track, const DrawAxis *axis, gsize *n)
{
  KlKeyMark *marks = track ? kl_track_list_marks (track, axis->range.from, axis->range.to, n) : NULL;

  if (!marks || (double) *n * PIXELS_A_KEY > axis->end - axis->start)
    *n = 0;
  return marks;
}

DrawCurve
draw_curve_start (KlTrack *track, const DrawAxis *axis)
{
  const DrawCurve curve = { track, g_array_new (FALSE, FALSE, sizeof (double)),
                            g_array_new (FALSE, FALSE, sizeof (DrawParts)) };
  const int n_steps = MAX ((int) (axis->end - axis->start) / PIXELS_A_SAMPLE, 1);
  const double size = axis->range.to - axis->range.from;
  gsize n;
  g_autofree KlKeyMark *marks = list_marks (track, axis, &n);

  for (int i = 0; i <= n_steps; i++)
    g_array_append_vals (curve.times, &(double){ axis->range.from + size * i / n_steps }, 1);
  for (gsize i = 0; i < n; i++)
    g_array_append_vals (curve.times, ((double[]){ marks[i].at - size * 1e-6, marks[i].at }), 2);
  g_array_sort (curve.times, compare_times);
  return curve;
}

static const DrawParts *
get_parts (const DrawCurve *self, guint index)
{
  return &g_array_index (self->parts, DrawParts, index);
}

void
draw_curve_add (DrawCurve *self, const KlValue *value)
{
  const DrawParts parts =
    draw_parts_from_value (value, self->parts->len ? get_parts (self, self->parts->len - 1) : NULL);

  g_array_append_val (self->parts, parts);
}

gboolean
draw_curve_sample_keys (DrawCurve *self, KlDisplay display, GError **error)
{
  g_autoptr (GPtrArray) values =
    kl_track_sample (self->track, display, (const double *) self->times->data, self->times->len, error);

  for (guint i = 0; values && i < values->len; i++)
    draw_curve_add (self, values->pdata[i]);
  return values != NULL;
}

void
draw_curve_clear (DrawCurve *self)
{
  g_clear_pointer (&self->times, g_array_unref);
  g_clear_pointer (&self->parts, g_array_unref);
}

guint
draw_curve_count_parts (const DrawCurve *self)
{
  return self->parts->len ? get_parts (self, 0)->n : 0;
}

DrawColor
draw_color_of_curve (guint part, guint n_parts)
{
  return n_parts <= 1 || (n_parts == 4 && part == 3) ? DRAW_PURPLE : draw_color_of_part (part);
}

DrawColor
draw_curve_get_color (const DrawCurve *self, guint part)
{
  return draw_color_of_curve (part, draw_curve_count_parts (self));
}

void
draw_curve_measure (const DrawCurve *self, guint shown, DrawRange *range)
{
  for (guint i = 0; i < self->parts->len; i++)
    for (guint part = 0; part < get_parts (self, i)->n; part++)
      if (shown >> part & 1)
        draw_range_include (range, get_parts (self, i)->at[part]);
}

static DrawPoint
place (const DrawAxis axes[2], double time, double number)
{
  return (DrawPoint){ draw_axis_to_pixel (&axes[0], time), draw_axis_to_pixel (&axes[1], number) };
}

void
draw_stroke_as (const DrawPen *pen, DrawColor color, KlDisplay style)
{
  static const double dashes[][2] = { [KL_DISPLAY_LINEAR] = { 7, 4 }, [KL_DISPLAY_POP_THROUGH] = { 2, 3 } };

  cairo_set_dash (pen->cr, dashes[style], style == KL_DISPLAY_FULL ? 0 : 2, 0);
  draw_stroke (pen, color, 1, style == KL_DISPLAY_LINEAR ? 1.25 : 1.75);
  cairo_set_dash (pen->cr, NULL, 0, 0);
}

/* A part that does not move is a faint line, so that those that do stand out. */
void
draw_curve_stroke (const DrawCurve *self, const DrawPen *pen, const DrawAxis axes[2], guint shown,
                   KlDisplay style)
{
  for (guint part = 0; part < draw_curve_count_parts (self); part++) {
    DrawRange range = DRAW_NO_RANGE;

    draw_curve_measure (self, shown & 1U << part, &range);
    if (range.from == range.to && style == KL_DISPLAY_FULL) {
      draw_fill_rectangle (pen, draw_curve_get_color (self, part), 0.6, axes[0].start,
                           draw_axis_to_pixel (&axes[1], range.from) - 0.5, axes[0].end - axes[0].start, 1);
    } else if (range.from < range.to) {
      for (guint i = 0; i < self->parts->len; i++)
        draw_line_to (pen,
                      place (axes, g_array_index (self->times, double, i), get_parts (self, i)->at[part]));
      draw_stroke_as (pen, draw_curve_get_color (self, part), style);
    }
  }
}

gboolean
draw_curve_passes (const DrawCurve *self, const DrawAxis axes[2], guint shown, DrawPoint point, double reach)
{
  for (guint i = 0; i < self->parts->len; i++)
    for (guint part = 0; part < get_parts (self, i)->n; part++) {
      const DrawPoint at =
        place (axes, g_array_index (self->times, double, i), get_parts (self, i)->at[part]);

      if (shown >> part & 1 && hypot (at.x - point.x, at.y - point.y) <= reach)
        return TRUE;
    }
  return FALSE;
}

static void
add_spot (GArray *spots, DrawSpot spot)
{
  if (spots)
    g_array_append_val (spots, spot);
}

static void
mark_handle (const DrawCurve *self, const DrawPen *pen, const DrawAxis axes[2], guint shown, guint id,
             KlSide side, GArray *spots)
{
  double duration;
  g_autoptr (KlKey) key = kl_track_resolve_handle (self->track, id, side, &duration);
  DrawParts values, slopes;
  double reach;

  if (!key || draw_type_turns (kl_value_get_value_type (kl_key_get_value (key))))
    return;
  values = draw_parts_from_value (kl_key_get_value (key), NULL);
  slopes = draw_parts_from_value (kl_key_get_slope (key, side), NULL);
  reach = (side == KL_SIDE_IN ? -duration : duration) * fmin (fmax (kl_key_get_weight (key, side), 0), 1);
  for (guint part = 0; part < values.n; part++) {
    const DrawPoint tip =
      place (axes, kl_key_get_at (key) + reach, values.at[part] + slopes.at[part] * reach);

    if (!(shown >> part & 1))
      continue;
    draw_add_line (pen, place (axes, kl_key_get_at (key), values.at[part]), tip);
    draw_stroke (pen, DRAW_DIM, 0.8, 1);
    draw_dot (pen, draw_curve_get_color (self, part), tip, 3.5);
    draw_dot (pen, DRAW_PAPER, tip, 2);
    add_spot (spots, (DrawSpot){ tip, self->track, id, part, (DrawSpotKind) side });
  }
}

/* The sample whose angles a key's must be near. */
static const DrawParts *
find_sample (const DrawCurve *self, double time)
{
  guint index = 0;

  return g_array_binary_search (self->times, &time, compare_times, &index) && index < self->parts->len
           ? get_parts (self, index)
           : NULL;
}

void
draw_curve_mark (const DrawCurve *self, const DrawPen *pen, const DrawAxis axes[2], guint shown,
                 KlSelection *selection, GArray *spots)
{
  gsize n;
  g_autofree KlKeyMark *marks = list_marks (self->track, &axes[0], &n);

  for (gsize i = 0; i < n; i++) {
    const guint id = marks[i].id;
    const gboolean is_selected = selection && kl_selection_contains (selection, self->track, id);
    g_autoptr (KlKey) key = draw_get_shown_key (self->track, id);
    const DrawParts parts =
      key ? draw_parts_from_value (kl_key_get_value (key), find_sample (self, marks[i].at))
          : (DrawParts){ 0 };

    for (KlSide side = KL_SIDE_IN; (is_selected || !selection) && side <= KL_SIDE_OUT; side++)
      mark_handle (self, pen, axes, shown, id, side, spots);
    for (guint part = 0; part < parts.n; part++) {
      const DrawPoint at = place (axes, marks[i].at, parts.at[part]);

      if (shown >> part & 1) {
        draw_key (pen, is_selected ? DRAW_SELECTED : draw_curve_get_color (self, part), at, &marks[i]);
        add_spot (spots, (DrawSpot){ at, self->track, id, part, DRAW_SPOT_KEY, parts });
      }
    }
    if (key && parts.n == 0) {
      g_autofree char *text = kl_value_to_string (kl_key_get_value (key), KL_NOTATION_SCENE);
      const DrawPoint at = { draw_axis_to_pixel (&axes[0], marks[i].at), (axes[1].start + axes[1].end) / 2 };

      draw_key (pen, is_selected ? DRAW_SELECTED : DRAW_PURPLE, at, &marks[i]);
      draw_text (pen, DRAW_INK, (DrawPoint){ at.x, at.y - 16 }, 0.5, 120, text);
      add_spot (spots, (DrawSpot){ at, self->track, id, DRAW_MAX_PARTS, DRAW_SPOT_KEY });
    }
  }
}
