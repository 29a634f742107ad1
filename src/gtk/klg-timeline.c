#include "gtk/klg-rows-private.h"

#define THUMB_WIDTH 12
#define SHORTEST_THUMB 24
#define PIXELS_A_STEP (3 * KLG_ROW_HEIGHT)

/**
 * KlgTimeline:
 *
 * A timeline and dope sheet, with a row for each track, character and strip.
 */
struct _KlgTimeline {
  KlgView parent_instance;
  KlgCanvas *canvas;
  KlgRuler ruler;
  GArray *rows;       /* of KlgRow, or NULL until they are next needed */
  GHashTable *folded; /* characters, with a reference to each */
  double scrolled;
  gboolean drags_thumb, drags_band;
  gboolean has_new_node; /* whose row is yet to be brought into sight */
  KlNode *dragged_strip;
};

G_DEFINE_FINAL_TYPE (KlgTimeline, klg_timeline, KLG_TYPE_VIEW)

static const GArray *
get_rows (KlgTimeline *self)
{
  return self->rows ? self->rows : (self->rows = klg_list_rows (self->ruler.editor, self->folded));
}

static double
find_place (const KlgTimeline *self, double y)
{
  return floor ((y - KLG_RULER_HEIGHT + round (self->scrolled)) / KLG_ROW_HEIGHT);
}

static double
find_top (const KlgTimeline *self, guint place)
{
  return KLG_RULER_HEIGHT - round (self->scrolled) + place * KLG_ROW_HEIGHT;
}

static const KlgRow *
find_row (KlgTimeline *self, double y)
{
  const double place = find_place (self, y);

  return y >= KLG_RULER_HEIGHT && place < get_rows (self)->len
           ? &g_array_index (self->rows, KlgRow, (guint) place)
           : NULL;
}

static double
get_room (const KlgTimeline *self)
{
  return self->ruler.height - KLG_RULER_HEIGHT;
}

static double
get_overflow (KlgTimeline *self)
{
  return fmax (get_rows (self)->len * KLG_ROW_HEIGHT - get_room (self), 0);
}

static double
get_thumb_length (KlgTimeline *self)
{
  return fmax (get_room (self) * get_room (self) / (get_room (self) + get_overflow (self)), SHORTEST_THUMB);
}

static void
scroll_to (KlgTimeline *self, double pixels)
{
  self->scrolled = fmax (fmin (pixels, get_overflow (self)), 0);
}

static void
reveal_node (KlgTimeline *self)
{
  const KlgEditor *editor = self->ruler.editor;
  g_autoptr (GPtrArray) tracks = editor->node ? draw_list_tracks_of (editor->node, editor->clip) : NULL;
  double wanted = NAN;

  for (guint i = 0; tracks && i < get_rows (self)->len; i++) {
    KlNode *node = g_array_index (self->rows, KlgRow, i).node;

    if (node != editor->node && !g_ptr_array_find (tracks, node, NULL))
      continue;
    if (find_top (self, i) > KLG_RULER_HEIGHT - KLG_ROW_HEIGHT && find_top (self, i) < self->ruler.height)
      return;
    wanted = fmin (wanted, i * KLG_ROW_HEIGHT - get_room (self) / 3);
  }
  if (!isnan (wanted))
    self->scrolled = wanted;
}

static void
paint (gpointer view, const DrawPen *pen, DrawPoint size)
{
  KlgTimeline *self = view;
  const GArray *rows = get_rows (self);
  guint first, end;

  klg_ruler_lay_out (&self->ruler, size);
  if (self->has_new_node)
    reveal_node (self);
  self->has_new_node = FALSE;
  scroll_to (self, self->scrolled);
  first = (guint) find_place (self, KLG_RULER_HEIGHT);
  end = MIN ((guint) find_place (self, size.y) + 1, rows->len);
  klg_ruler_paint (&self->ruler, pen);
  draw_clip_rectangle (pen, 0, KLG_RULER_HEIGHT, size.x, size.y);
  if (first < end)
    klg_paint_rows (&g_array_index (rows, KlgRow, first), end - first, find_top (self, first), &self->ruler,
                    self->folded, pen);
  else
    klg_paint_hint (pen, (DrawPoint){ KLG_NAMES_WIDTH, KLG_RULER_HEIGHT }, size,
                    "No keys yet. Select an object and press K.");
  if (get_overflow (self) > 0) {
    draw_add_rounded (pen, size.x - THUMB_WIDTH + 3,
                      KLG_RULER_HEIGHT +
                        self->scrolled / get_overflow (self) * (get_room (self) - get_thumb_length (self)),
                      THUMB_WIDTH - 6, get_thumb_length (self));
    draw_set_color (pen, DRAW_DIM, 0.8);
    cairo_fill (pen->cr);
  }
}

static void
overlay (gpointer view, GtkSnapshot *snapshot, gboolean is_dark)
{
  klg_ruler_add_playhead (&KLG_TIMELINE (view)->ruler, snapshot, is_dark);
}

/* Selects the keys that are nearest to a point, as a click would. Gives their time, or NaN. */
static double
click_keys (KlgTimeline *self, DrawPoint at, gboolean extends)
{
  const KlgRow *row = at.x >= KLG_NAMES_WIDTH ? find_row (self, at.y) : NULL;
  const DrawAxis *axis = &self->ruler.axis;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (KlgKeyPlace));
  double time = NAN;

  for (int half_pixels = 1; row && keys->len == 0 && half_pixels <= 2 * KLG_REACH; half_pixels++)
    time = klg_row_list_keys (row,
                              (DrawRange){ draw_axis_from_pixel (axis, at.x - half_pixels / 2.0),
                                           draw_axis_from_pixel (axis, at.x + half_pixels / 2.0) },
                              keys);
  if (keys->len > 0)
    klg_editor_click_keys (self->ruler.editor, (const KlgKeyPlace *) keys->data, keys->len, extends);
  return time;
}

static void
toggle_fold (KlgTimeline *self, KlNode *character)
{
  if (!g_hash_table_remove (self->folded, character))
    g_hash_table_add (self->folded, g_object_ref (character));
  g_clear_pointer (&self->rows, g_array_unref);
}

static void
click_name (KlgTimeline *self, KlNode *node, gboolean is_on_arrow)
{
  KlNode *target = KL_IS_TRACK (node) ? kl_track_get_target (KL_TRACK (node), NULL) : NULL;

  if (KL_IS_CHARACTER (node) && is_on_arrow)
    toggle_fold (self, node);
  else
    klg_editor_set_node (self->ruler.editor, target ? target : node);
}

static gboolean
grab_strip (KlgTimeline *self, KlNode *node, double x)
{
  const double time = draw_axis_from_pixel (&self->ruler.axis, x);
  const DrawRange span = node && draw_is_strip (node) ? draw_find_strip_span (node) : DRAW_NO_RANGE;

  if (!(time >= span.from && time <= span.to))
    return FALSE;
  self->dragged_strip = g_object_ref (node);
  self->ruler.grabbed = span.from;
  klg_editor_set_node (self->ruler.editor, node);
  return TRUE;
}

static KlgGrab
press (gpointer view, const KlgPointer *pointer)
{
  KlgTimeline *self = view;
  const KlgRow *row = find_row (self, pointer->at.y);
  const gboolean extends = pointer->has_shift || pointer->has_control;
  double time;

  if (klg_ruler_press (&self->ruler, pointer))
    return KLG_GRAB_DRAG;
  if (pointer->at.x < KLG_NAMES_WIDTH) {
    click_name (self, row ? row->node : NULL, row && pointer->at.x < 26 + 14 * row->depth);
    return KLG_GRAB_NOTHING;
  }
  self->drags_thumb = pointer->at.x > self->ruler.axis.end - THUMB_WIDTH && get_overflow (self) > 0;
  if (self->drags_thumb || (row && grab_strip (self, row->node, pointer->at.x)))
    return KLG_GRAB_DRAG;
  if (!isnan (time = click_keys (self, pointer->at, extends))) {
    klg_ruler_grab_keys (&self->ruler, time);
    return KLG_GRAB_DRAG;
  }
  klg_editor_click_keys (self->ruler.editor, NULL, 0, extends);
  self->drags_band = TRUE;
  return KLG_GRAB_BAND;
}

static void
drag_strip (const KlgTimeline *self, double pixels)
{
  g_autoptr (KlValue) start = kl_value_new_float (
    klg_ruler_snap (&self->ruler, draw_axis_to_pixel (&self->ruler.axis, self->ruler.grabbed) + pixels));
  g_autoptr (GError) error = NULL;

  klg_editor_step_drag (self->ruler.editor, "Move strip", TRUE);
  kl_node_edit (self->dragged_strip, "start", start, &error);
  klg_editor_report (self->ruler.editor, error);
}

static void
drag (gpointer view, const KlgPointer *pointer)
{
  KlgTimeline *self = view;

  if (self->drags_thumb) {
    scroll_to (self, (pointer->at.y - KLG_RULER_HEIGHT - get_thumb_length (self) / 2) /
                       (get_room (self) - get_thumb_length (self)) * get_overflow (self));
    klg_canvas_repaint (self->canvas);
  } else if (self->dragged_strip) {
    drag_strip (self, pointer->at.x - pointer->start.x);
  } else {
    klg_ruler_drag (&self->ruler, pointer);
  }
}

static void
select_range (const KlgTimeline *self, const KlgRow *row, DrawRange range)
{
  for (guint i = 0; i < row->tracks->len; i++)
    kl_selection_add_range (self->ruler.editor->selection, row->tracks->pdata[i], range.from, range.to, NULL);
}

static void
select_band (KlgTimeline *self, DrawPoint a, DrawPoint b)
{
  const DrawRange range = { draw_axis_from_pixel (&self->ruler.axis, fmin (a.x, b.x)),
                            draw_axis_from_pixel (&self->ruler.axis, fmax (a.x, b.x)) };

  for (guint i = 0; i < get_rows (self)->len; i++) {
    const double middle = find_top (self, i) + KLG_ROW_HEIGHT / 2.0;

    if (middle + KLG_REACH / 2.0 >= fmax (fmin (a.y, b.y), KLG_RULER_HEIGHT) &&
        middle - KLG_REACH / 2.0 <= fmax (a.y, b.y))
      select_range (self, &g_array_index (self->rows, KlgRow, i), range);
  }
  klg_editor_announce (self->ruler.editor, KLG_ASPECT_SELECTION);
}

static void
release (gpointer view, const KlgPointer *pointer, gboolean is_cancelled)
{
  KlgTimeline *self = view;

  if (self->drags_band && pointer->has_moved && !is_cancelled)
    select_band (self, pointer->start, pointer->at);

  /* A plain click on one of several selected keys leaves just that. */
  if (self->ruler.grab == KLG_RULER_MOVES && !pointer->has_moved && !is_cancelled && !pointer->has_shift &&
      !pointer->has_control && pointer->at.y >= KLG_RULER_HEIGHT) {
    kl_selection_clear (self->ruler.editor->selection);
    click_keys (self, pointer->at, FALSE);
  }
  self->drags_band = self->drags_thumb = FALSE;
  self->ruler.grab = KLG_RULER_IDLE;
  g_clear_object (&self->dragged_strip);
}

static void
activate (gpointer view, DrawPoint at)
{
  KlgTimeline *self = view;
  const KlgRow *row = find_row (self, at.y);
  double time;

  if (row && at.x < KLG_NAMES_WIDTH) {
    kl_selection_clear (self->ruler.editor->selection);
    select_range (self, row, (DrawRange){ -INFINITY, INFINITY });
    klg_editor_announce (self->ruler.editor, KLG_ASPECT_SELECTION);
  } else if (row && KL_IS_TRACK (row->node) && row->tracks->len > 0 && isnan (click_keys (self, at, FALSE))) {
    klg_ruler_insert_key (&self->ruler, KL_TRACK (row->node), at.x);
  } else if (!isnan (time = click_keys (self, at, FALSE))) {
    klg_clock_set_time (self->ruler.editor->clock, time);
  }
}

static void
pan (gpointer view, DrawPoint pixels)
{
  KlgTimeline *self = view;

  klg_ruler_pan (&self->ruler, pixels.x);
  scroll_to (self, self->scrolled - pixels.y);
}

static void
scroll (gpointer view, const KlgPointer *pointer, DrawPoint steps)
{
  if (pointer->has_control || pointer->at.y < KLG_RULER_HEIGHT)
    klg_ruler_zoom (&KLG_TIMELINE (view)->ruler, pointer->at.x, steps.y);
  else if (pointer->has_shift)
    pan (view, (DrawPoint){ -PIXELS_A_STEP * (steps.x + steps.y) });
  else
    pan (view, (DrawPoint){ -PIXELS_A_STEP * steps.x, -PIXELS_A_STEP * steps.y });
}

static GMenuModel *
offer_menu (gpointer view, DrawPoint at)
{
  click_keys (view, at, FALSE);
  return at.y < KLG_RULER_HEIGHT ? klg_new_ruler_menu () : klg_new_key_menu ();
}

static void
klg_timeline_build (KlgView *view)
{
  static const KlgCanvasCalls calls = { "Timeline", paint,  press,      drag,     release,
                                        pan,        scroll, offer_menu, activate, .overlay = overlay };
  KlgTimeline *self = KLG_TIMELINE (view);

  self->ruler.editor = klg_view_get_editor (view);
  self->canvas = klg_canvas_new (view, &calls);
}

/* A new time alone moves only the playhead. */
static void
klg_timeline_refresh (KlgView *view, KlgAspect aspects)
{
  KlgTimeline *self = KLG_TIMELINE (view);

  self->has_new_node |= (aspects & KLG_ASPECT_NODE) != 0;
  if (aspects & KLG_ASPECT_STRUCTURE)
    g_clear_pointer (&self->rows, g_array_unref);
  if (aspects != KLG_ASPECT_PRESENT || klg_ruler_follow (&self->ruler))
    klg_canvas_repaint (self->canvas);
  else
    gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

static void
klg_timeline_fit (KlgView *view)
{
  KLG_TIMELINE (view)->ruler.is_fitted = FALSE;
  klg_canvas_repaint (KLG_TIMELINE (view)->canvas);
}

static void
klg_timeline_finalize (GObject *object)
{
  g_clear_pointer (&KLG_TIMELINE (object)->rows, g_array_unref);
  g_hash_table_unref (KLG_TIMELINE (object)->folded);
  G_OBJECT_CLASS (klg_timeline_parent_class)->finalize (object);
}

static void
klg_timeline_class_init (KlgTimelineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = klg_timeline_finalize;
  KLG_VIEW_CLASS (klass)->build = klg_timeline_build;
  KLG_VIEW_CLASS (klass)->refresh = klg_timeline_refresh;
  KLG_VIEW_CLASS (klass)->fit = klg_timeline_fit;
}

static void
klg_timeline_init (KlgTimeline *self)
{
  self->folded = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
}

/**
 * klg_timeline_new:
 * @editor: what it shows
 *
 * Returns: a timeline
 */
GtkWidget *
klg_timeline_new (KlgEditor *editor)
{
  return g_object_new (KLG_TYPE_TIMELINE, "editor", editor, NULL);
}

/**
 * klg_timeline_locate:
 * @self: a timeline that has been drawn
 * @node: (nullable): a track, a character or a strip, or %NULL for the ruler
 * @time: a time
 * @point: (out caller-allocates): where that time is in that row, such as to point a popover at
 *
 * Returns: whether the node has a row
 */
gboolean
klg_timeline_locate (KlgTimeline *self, KlNode *node, double time, graphene_point_t *point)
{
  g_return_val_if_fail (KLG_IS_TIMELINE (self) && point, FALSE);

  *point =
    klg_to_graphene ((DrawPoint){ draw_axis_to_pixel (&self->ruler.axis, time), KLG_RULER_HEIGHT / 4.0 });
  for (guint i = 0; node && i < get_rows (self)->len; i++)
    if (g_array_index (self->rows, KlgRow, i).node == node) {
      point->y = (float) (find_top (self, i) + KLG_ROW_HEIGHT / 2.0);
      return TRUE;
    }
  return !node;
}
