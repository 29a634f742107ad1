#include "gtk/klg-ruler-private.h"

#define NUMBERS_HEIGHT 22
#define LANE_MIDDLE 31
#define MARGIN 0.035
#define ZOOM_A_STEP 1.2
#define FLAG_WIDTH 80

static const KlRate *
get_rate (const KlgRuler *self)
{
  return self->driven ? NULL : kl_graph_get_rate (self->editor->graph);
}

static double
get_present (const KlgRuler *self)
{
  return self->driven ? draw_read_driver (self->driven) : klg_editor_get_time (self->editor);
}

void
klg_ruler_lay_out (KlgRuler *self, DrawPoint size)
{
  const gconstpointer shown = self->driven ? (gconstpointer) self->driven : self->editor->clip;
  DrawRange wanted = self->driven ? DRAW_NO_RANGE : self->editor->range;

  self->axis.start = KLG_NAMES_WIDTH;
  self->axis.end = size.x;
  self->height = size.y;
  if (self->driven)
    draw_range_include_keys (&wanted, self->driven);
  if (!self->is_fitted || shown != self->shown) {
    draw_axis_fit (&self->axis, wanted, MARGIN);
    self->is_zoomed = FALSE;
  } else if (!self->is_zoomed && !self->grab && !self->editor->is_dragging &&
             (wanted.from < self->axis.range.from || wanted.to > self->axis.range.to)) {
    draw_axis_fit (&self->axis, wanted, MARGIN);
  }
  self->is_fitted = TRUE;
  self->shown = shown;
}

gboolean
klg_ruler_follow (KlgRuler *self)
{
  const double time = klg_editor_get_time (self->editor);
  DrawRange range = self->axis.range;

  if (!self->is_fitted || self->driven || self->grab || (time >= range.from && time <= range.to))
    return FALSE;
  if (self->is_zoomed) {
    draw_axis_pan (&self->axis, self->axis.start + 2 * KLG_REACH - draw_axis_to_pixel (&self->axis, time));
  } else {
    range = self->editor->range;
    draw_range_include (&range, time);
    draw_axis_fit (&self->axis, range, MARGIN);
  }
  return TRUE;
}

static DrawRange
measure_selection (const KlgRuler *self)
{
  g_autoptr (GPtrArray) tracks = kl_selection_list_tracks (self->editor->selection);
  DrawRange range = DRAW_NO_RANGE;

  for (guint i = 0; i < tracks->len; i++) {
    gsize n;
    g_autofree guint *ids = kl_selection_list_keys (self->editor->selection, tracks->pdata[i], &n);

    for (gsize k = 0; k < n; k += MAX (n - 1, 1))
      draw_range_include (&range, draw_find_key_time (tracks->pdata[i], ids[k]));
  }
  return range;
}

static void
paint_bracket (KlgRuler *self, const DrawPen *pen)
{
  double from, to;

  self->bracket = measure_selection (self);
  from = draw_axis_to_pixel (&self->axis, self->bracket.from);
  to = draw_axis_to_pixel (&self->axis, self->bracket.to);
  if (!(to - from >= 1)) {
    self->bracket = DRAW_NO_RANGE;
    return;
  }
  draw_fill_rectangle (pen, DRAW_SELECTED, 0.35, from, LANE_MIDDLE - 3, to - from, 6);
  draw_fill_rectangle (pen, DRAW_SELECTED, 1, from - 2, LANE_MIDDLE - 7, 5, 14);
  draw_fill_rectangle (pen, DRAW_SELECTED, 1, to - 2, LANE_MIDDLE - 7, 5, 14);
}

void
klg_ruler_paint_marker (const KlgRuler *self, const DrawPen *pen, double time, double y, const char *name)
{
  const double x = draw_axis_to_pixel (&self->axis, time);

  if (!(x > self->axis.start - FLAG_WIDTH && x < self->axis.end))
    return;
  draw_add_line (pen, (DrawPoint){ x - 4, y - 4 }, (DrawPoint){ x + 5, y - 4 });
  draw_line_to (pen, (DrawPoint){ x + 0.5, y + 5 });
  draw_set_color (pen, DRAW_GREEN, 1);
  cairo_fill (pen->cr);
  draw_text (pen, DRAW_GREEN, (DrawPoint){ x + 8, y }, 0, FLAG_WIDTH, name);
}

/* What does not play is shaded. */
static void
paint_range (const KlgRuler *self, const DrawPen *pen)
{
  const double from = draw_axis_to_pixel (&self->axis, self->editor->range.from),
               to = draw_axis_to_pixel (&self->axis, self->editor->range.to);

  draw_fill_rectangle (pen, DRAW_DIM, 0.1, 0, 0, fmax (from, 0), self->height);
  draw_fill_rectangle (pen, DRAW_DIM, 0.1, to, 0, fmax (self->axis.end - to, 0), self->height);
}

void
klg_ruler_paint (KlgRuler *self, const DrawPen *pen)
{
  KlClip *clip = self->editor->clip;
  g_autofree char *driver = self->driven ? draw_name_driver (self->driven) : NULL;
  g_autofree char *title = driver ? g_strconcat ("Driven by ", driver, NULL)
                           : clip ? g_strconcat ("Clip ", kl_node_get_name (KL_NODE (clip)), NULL)
                                  : g_strdup ("Scene");
  const char *name;
  double time;

  draw_fill_rectangle (pen, DRAW_PANEL, 1, 0, 0, self->axis.end, KLG_RULER_HEIGHT);
  draw_fill_rectangle (pen, DRAW_PANEL, 1, 0, 0, KLG_NAMES_WIDTH, self->height);
  draw_text (pen, DRAW_DIM, (DrawPoint){ 12, KLG_RULER_HEIGHT / 2.0 }, 0, KLG_NAMES_WIDTH - 20, title);
  cairo_save (pen->cr);
  draw_clip_rectangle (pen, KLG_NAMES_WIDTH, 0, self->axis.end, self->height);
  if (!self->driven)
    paint_range (self, pen);
  draw_columns (pen, &self->axis, get_rate (self), (DrawRange){ NUMBERS_HEIGHT, self->height },
                NUMBERS_HEIGHT / 2.0 + 1);
  paint_bracket (self, pen);
  for (guint i = 0; clip && (name = kl_clip_get_marker (clip, i, &time)); i++) {
    draw_fill_rectangle (pen, DRAW_GREEN, 0.5, draw_axis_to_pixel (&self->axis, time), LANE_MIDDLE, 1,
                         self->height);
    klg_ruler_paint_marker (self, pen, time, LANE_MIDDLE, name);
  }
  cairo_restore (pen->cr);
  draw_fill_rectangle (pen, DRAW_GRID, 1, 0, KLG_RULER_HEIGHT - 1, self->axis.end, 1);
  draw_fill_rectangle (pen, DRAW_GRID, 1, KLG_NAMES_WIDTH - 1, 0, 1, self->height);
}

/* It is red while edits set keys. */
void
klg_ruler_add_playhead (const KlgRuler *self, GtkSnapshot *snapshot, gboolean is_dark)
{
  const double present = get_present (self), x = round (draw_axis_to_pixel (&self->axis, present));
  const DrawColor color = kl_graph_get_auto_key (self->editor->graph) ? DRAW_RED : DRAW_ACCENT;
  g_autoptr (cairo_t) cr = NULL;
  g_auto (DrawPen) pen = { 0 };
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double width;

  if (!(x >= self->axis.start && x <= self->axis.end))
    return;
  g_ascii_formatd (text, sizeof text, self->driven ? "%.3g" : "%.7g",
                   self->driven ? present : round (kl_rate_to_frame (get_rate (self), present)) + 0);
  width = 14 + 7 * (double) strlen (text);
  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT ((float) (x - ceil (width / 2)), 0,
                                                                 (float) width + 2, (float) self->height));
  pen = draw_pen_start (cr, is_dark);
  draw_fill_rectangle (&pen, color, 1, x - 1, NUMBERS_HEIGHT - 2, 2, self->height);
  draw_add_rounded (&pen, x - width / 2, 3, width, NUMBERS_HEIGHT - 4);
  cairo_fill (cr);
  draw_text (&pen, DRAW_PAPER, (DrawPoint){ x, NUMBERS_HEIGHT / 2.0 + 1 }, 0.5, FLAG_WIDTH, text);
}

double
klg_ruler_snap (const KlgRuler *self, double pixel)
{
  return self->driven ? draw_axis_round (&self->axis, pixel)
                      : klg_editor_snap (self->editor, draw_axis_from_pixel (&self->axis, pixel));
}

static void
scrub (const KlgRuler *self, double pixel)
{
  if (!self->driven)
    klg_clock_set_time (self->editor->clock,
                        klg_ruler_snap (self, CLAMP (pixel, self->axis.start, self->axis.end)));
}

void
klg_ruler_grab_keys (KlgRuler *self, double time)
{
  self->grab = KLG_RULER_MOVES;
  self->grabbed = time;
}

gboolean
klg_ruler_press (KlgRuler *self, const KlgPointer *pointer)
{
  const DrawRange bracket = self->bracket;
  const double x = pointer->at.x, from = draw_axis_to_pixel (&self->axis, bracket.from),
               to = draw_axis_to_pixel (&self->axis, bracket.to);
  const gboolean is_at_end = fabs (x - to) <= fabs (x - from);

  if (pointer->at.y >= KLG_RULER_HEIGHT || x < self->axis.start)
    return FALSE;
  if (pointer->at.y < NUMBERS_HEIGHT || !(x > from - KLG_REACH && x < to + KLG_REACH)) {
    self->grab = KLG_RULER_SCRUBS;
    klg_clock_set_playing (self->editor->clock, FALSE);
    scrub (self, x);
  } else if (fabs (x - (is_at_end ? to : from)) < KLG_REACH) {
    self->grab = KLG_RULER_SCALES;
    self->grabbed = is_at_end ? bracket.to : bracket.from;
    self->origin = is_at_end ? bracket.from : bracket.to;
  } else {
    klg_ruler_grab_keys (self, bracket.from);
  }
  return TRUE;
}

/* The grabbed key goes from frame to frame, unless Alt is held. */
void
klg_ruler_drag (KlgRuler *self, const KlgPointer *pointer)
{
  const double moved = pointer->at.x - pointer->start.x,
               pixel = draw_axis_to_pixel (&self->axis, self->grabbed) + moved;
  const double time = moved == 0         ? self->grabbed
                      : pointer->has_alt ? draw_axis_from_pixel (&self->axis, pixel)
                                         : klg_ruler_snap (self, pixel);
  g_autoptr (GError) error = NULL;

  if (self->grab == KLG_RULER_SCRUBS) {
    scrub (self, pointer->at.x);
  } else if (self->grab == KLG_RULER_MOVES) {
    klg_editor_step_drag (self->editor, "Move keys", TRUE);
    kl_selection_move (self->editor->selection, time - self->grabbed, &error);
  } else if (self->grab == KLG_RULER_SCALES && (time - self->origin) / (self->grabbed - self->origin) > 0) {
    klg_editor_step_drag (self->editor, "Scale keys", TRUE);
    kl_selection_scale (self->editor->selection, self->origin,
                        (time - self->origin) / (self->grabbed - self->origin), &error);
  }
  klg_editor_report (self->editor, error);
}

void
klg_ruler_pan (KlgRuler *self, double pixels)
{
  self->is_zoomed |= pixels != 0;
  draw_axis_pan (&self->axis, pixels);
}

void
klg_ruler_zoom (KlgRuler *self, double pixel, double steps)
{
  self->is_zoomed = TRUE;
  draw_axis_zoom (&self->axis, fmax (pixel, self->axis.start), pow (ZOOM_A_STEP, steps));
}

void
klg_ruler_insert_key (const KlgRuler *self, KlTrack *track, double pixel)
{
  g_autoptr (GError) error = NULL;
  KlgKeyPlace key = { track };

  kl_graph_begin (self->editor->graph, "Insert key");
  key.id = kl_track_insert_key (track, klg_ruler_snap (self, pixel), &error);
  klg_editor_finish (self->editor, error);
  if (key.id)
    klg_editor_click_keys (self->editor, &key, 1, FALSE);
}
