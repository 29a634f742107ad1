#include "gtk/klg-curve-edits-private.h"
#include "gtk/klg-ruler-private.h"

#define MOST_TRACKS 8
#define LINE_HEIGHT 21
#define ZOOM_A_STEP 1.2

/* A part's name in the list, which shows or hides its curve. */
typedef struct {
  graphene_rect_t area;
  KlTrack *track;
  guint part;
} Chip;

/**
 * KlgCurveEditor:
 *
 * The curves of the selected node and of the selected keys, with their handles. A rotation shows as three
 * angles in degrees.
 */
struct _KlgCurveEditor {
  KlgView parent_instance;
  KlgCanvas *canvas;
  KlgRuler ruler;
  DrawAxis values;
  gboolean is_zoomed; /* by the user, so that the values are no longer fitted */
  GPtrArray *tracks;  /* with a reference to each */
  guint n_left_out;
  gboolean has_tracks, is_selecting;
  GHashTable *hidden;    /* a bit for each hidden part, by track */
  GArray *spots, *chips; /* as they were last painted */
  DrawSpot grabbed;
};

G_DEFINE_FINAL_TYPE (KlgCurveEditor, klg_curve_editor, KLG_TYPE_VIEW)

static guint
get_shown_parts (const KlgCurveEditor *self, const KlTrack *track)
{
  return ~GPOINTER_TO_UINT (g_hash_table_lookup (self->hidden, track));
}

/* One axis cannot serve two drivers, so the first track decides. */
static void
choose_tracks (KlgCurveEditor *self)
{
  const KlgEditor *editor = self->ruler.editor;
  g_autoptr (GPtrArray) wanted =
    editor->node ? draw_list_tracks_of (editor->node, editor->clip) : g_ptr_array_new ();
  g_autoptr (GPtrArray) last = g_steal_pointer (&self->tracks);
  g_autofree char *first_driver = NULL;

  g_ptr_array_extend_and_steal (wanted, kl_selection_list_tracks (editor->selection));
  if (wanted->len == 0 && !editor->node)
    g_ptr_array_extend_and_steal (wanted, draw_list_tracks (editor->graph, editor->clip));
  first_driver = wanted->len > 0 ? draw_name_driver (wanted->pdata[0]) : NULL;
  self->tracks = g_ptr_array_new_with_free_func (g_object_unref);
  self->ruler.driven = first_driver ? wanted->pdata[0] : NULL;
  self->n_left_out = 0;
  for (guint i = 0; i < wanted->len; i++) {
    g_autofree char *driver = draw_name_driver (wanted->pdata[i]);

    if (g_ptr_array_find (self->tracks, wanted->pdata[i], NULL))
      continue;
    if (self->tracks->len < MOST_TRACKS && g_strcmp0 (driver, first_driver) == 0)
      g_ptr_array_add (self->tracks, g_object_ref (wanted->pdata[i]));
    else
      self->n_left_out++;
    self->is_zoomed &= g_ptr_array_find (last, wanted->pdata[i], NULL) || self->tracks->len == MOST_TRACKS;
  }
  self->has_tracks = TRUE;
}

/* Gives where the next name goes. */
static double
paint_legend (const KlgCurveEditor *self, const DrawPen *pen, const DrawCurve *curve, double y)
{
  const KlValueType *type = kl_node_type_get_key_type (kl_node_get_node_type (KL_NODE (curve->track)));
  const guint n_parts = draw_curve_count_parts (curve);
  g_autofree char *name = draw_name_track (curve->track);
  double x = KLG_NAMES_WIDTH;

  draw_text (pen, DRAW_INK, (DrawPoint){ 12, y }, 0, KLG_NAMES_WIDTH - 20, name);
  for (guint part = 0; part < n_parts; part++) {
    const gboolean is_shown = get_shown_parts (self, curve->track) >> part & 1;
    const char *label = *draw_name_part (type, part) ? draw_name_part (type, part) : "value";
    double width;

    if (x > KLG_NAMES_WIDTH - 60 || (n_parts > 4 && part % 3 == 0)) {
      x = 14;
      y += LINE_HEIGHT - 2;
    }
    draw_fill_rectangle (pen, draw_curve_get_color (curve, part), is_shown ? 1 : 0.2, x, y - 4, 9, 9);
    width =
      fmax (20 + draw_text (pen, is_shown ? DRAW_INK : DRAW_DIM, (DrawPoint){ x + 13, y }, 0, 50, label), 42);
    g_array_append_vals (
      self->chips,
      &(Chip){ GRAPHENE_RECT_INIT ((float) x - 3, (float) y - 9, (float) width, 18), curve->track, part }, 1);
    x += width;
  }
  return y + LINE_HEIGHT + 2;
}

static GArray *
sample_curves (KlgCurveEditor *self, DrawRange *extent)
{
  const KlDisplay display = kl_instance_get_display (kl_graph_get_instance (self->ruler.editor->graph));
  GArray *curves = g_array_new (FALSE, FALSE, sizeof (DrawCurve));

  g_array_set_clear_func (curves, (GDestroyNotify) draw_curve_clear);
  for (guint i = 0; i < self->tracks->len; i++) {
    DrawCurve curve = draw_curve_start (self->tracks->pdata[i], &self->ruler.axis);

    draw_curve_sample_keys (&curve, display, NULL);
    draw_curve_measure (&curve, get_shown_parts (self, curve.track), extent);
    g_array_append_val (curves, curve);
  }
  return curves;
}

static void
paint (gpointer view, const DrawPen *pen, DrawPoint size)
{
  KlgCurveEditor *self = view;
  const KlgEditor *editor = self->ruler.editor;
  g_autoptr (GArray) curves = NULL;
  g_autofree char *more = NULL;
  DrawRange extent = DRAW_NO_RANGE;
  double y = KLG_RULER_HEIGHT + 15;

  if (!self->has_tracks)
    choose_tracks (self);
  klg_ruler_lay_out (&self->ruler, size);
  curves = sample_curves (self, &extent);
  self->values.start = size.y;
  self->values.end = KLG_RULER_HEIGHT;
  if (!self->is_zoomed && !editor->is_dragging)
    draw_axis_fit (&self->values, extent, 0.14);
  g_array_set_size (self->spots, 0);
  g_array_set_size (self->chips, 0);
  klg_ruler_paint (&self->ruler, pen);
  for (guint i = 0; i < curves->len; i++)
    y = paint_legend (self, pen, &g_array_index (curves, DrawCurve, i), y);
  if (self->n_left_out > 0)
    draw_text (pen, DRAW_DIM, (DrawPoint){ 12, y }, 0, KLG_NAMES_WIDTH - 20,
               more = g_strdup_printf ("and %u more, not shown", self->n_left_out));
  draw_clip_rectangle (pen, KLG_NAMES_WIDTH, KLG_RULER_HEIGHT, size.x, size.y);
  if (curves->len == 0)
    klg_paint_hint (pen, (DrawPoint){ KLG_NAMES_WIDTH, KLG_RULER_HEIGHT }, size,
                    "Select something that has keys to see its curves.");
  else if (extent.from <= extent.to)
    draw_rows (pen, &self->values, (DrawRange){ KLG_NAMES_WIDTH + 4, size.x }, NAN);
  for (guint i = 0; i < 2 * curves->len; i++) {
    const DrawCurve *curve = &g_array_index (curves, DrawCurve, i % curves->len);
    const DrawAxis axes[2] = { self->ruler.axis, self->values };

    if (i < curves->len)
      draw_curve_stroke (curve, pen, axes, get_shown_parts (self, curve->track), KL_DISPLAY_FULL);
    else
      draw_curve_mark (curve, pen, axes, get_shown_parts (self, curve->track), editor->selection,
                       self->spots);
  }
}

static void
overlay (gpointer view, GtkSnapshot *snapshot, gboolean is_dark)
{
  const KlgCurveEditor *self = view;

  klg_ruler_add_playhead (&self->ruler, snapshot, is_dark);
}

/* Of spots at one place, it takes the one that is painted on top. */
static const DrawSpot *
find_spot (const KlgCurveEditor *self, DrawPoint at)
{
  const DrawSpot *found = NULL;

  for (guint i = 0; at.x >= KLG_NAMES_WIDTH && at.y >= KLG_RULER_HEIGHT && i < self->spots->len; i++) {
    const DrawSpot *spot = &g_array_index (self->spots, DrawSpot, i);

    if (klg_distance (spot->at, at) <= (found ? klg_distance (found->at, at) : KLG_REACH))
      found = spot;
  }
  return found;
}

/* Curves must not vanish as their keys are deselected here. */
static void
click_spot (KlgCurveEditor *self, const DrawSpot *spot, gboolean extends)
{
  self->is_selecting = TRUE;
  klg_editor_click_keys (self->ruler.editor, spot ? &(KlgKeyPlace){ spot->track, spot->id } : NULL,
                         spot != NULL, extends);
  self->is_selecting = FALSE;
}

/* A click shows that part alone, or all of them again. With @toggles it shows or hides just that one. */
static void
click_chip (KlgCurveEditor *self, DrawPoint at, gboolean toggles)
{
  const graphene_point_t point = klg_to_graphene (at);

  for (guint i = 0; i < self->chips->len; i++) {
    const Chip *chip = &g_array_index (self->chips, Chip, i);
    const guint bit = 1U << chip->part, shown = get_shown_parts (self, chip->track);

    if (graphene_rect_contains_point (&chip->area, &point))
      g_hash_table_insert (self->hidden, g_object_ref (chip->track),
                           GUINT_TO_POINTER (toggles        ? ~shown ^ bit
                                             : shown == bit ? 0
                                                            : ~bit));
  }
}

static KlgGrab
press (gpointer view, const KlgPointer *pointer)
{
  KlgCurveEditor *self = view;
  const DrawSpot *spot = find_spot (self, pointer->at);
  const gboolean extends = pointer->has_shift || pointer->has_control;

  if (klg_ruler_press (&self->ruler, pointer))
    return KLG_GRAB_DRAG;
  if (pointer->at.x < KLG_NAMES_WIDTH) {
    click_chip (self, pointer->at, extends);
    return KLG_GRAB_NOTHING;
  }
  self->grabbed = spot ? *spot : (DrawSpot){ 0 };
  if (spot && spot->kind == DRAW_SPOT_KEY)
    klg_ruler_grab_keys (&self->ruler, draw_find_key_time (spot->track, spot->id));
  if (!spot || spot->kind == DRAW_SPOT_KEY)
    click_spot (self, spot, extends);
  return spot ? KLG_GRAB_DRAG : KLG_GRAB_BAND;
}

/* A value that is not in sight must not change. */
static void
raise_shown_keys (const KlgCurveEditor *self, double amount, GError **error)
{
  g_autoptr (GArray) selected = klg_editor_list_selected (self->ruler.editor),
                     shown = g_array_new (FALSE, FALSE, sizeof (KlgKeyPlace));

  for (guint i = 0; i < selected->len; i++) {
    const KlgKeyPlace *key = &g_array_index (selected, KlgKeyPlace, i);

    if (g_ptr_array_find (self->tracks, key->track, NULL) &&
        get_shown_parts (self, key->track) >> self->grabbed.part & 1)
      g_array_append_vals (shown, key, 1);
  }
  klg_raise_keys (shown, &self->grabbed, amount, error);
}

/* Shift keeps to whichever way the pointer has gone further. */
static void
drag_keys (KlgCurveEditor *self, const KlgPointer *pointer, GError **error)
{
  const double across = pointer->at.x - pointer->start.x, down = pointer->at.y - pointer->start.y;
  const gboolean is_level = down == 0 || (pointer->has_shift && fabs (across) > fabs (down));
  KlgPointer along = *pointer;

  if (pointer->has_shift && !is_level)
    along.at.x = along.start.x;
  klg_ruler_drag (&self->ruler, &along);
  if (!is_level && self->grabbed.part < self->grabbed.parts.n)
    raise_shown_keys (self,
                      draw_axis_round (&self->values, self->grabbed.at.y + down) -
                        self->grabbed.parts.at[self->grabbed.part],
                      error);
}

static void
drag (gpointer view, const KlgPointer *pointer)
{
  KlgCurveEditor *self = view;
  g_autoptr (GError) error = NULL;

  if (!self->grabbed.track) {
    klg_ruler_drag (&self->ruler, pointer);
  } else if (self->grabbed.kind == DRAW_SPOT_KEY) {
    drag_keys (self, pointer, &error);
  } else {
    klg_editor_step_drag (self->ruler.editor, "Move handle", TRUE);
    klg_aim_handle (&self->grabbed, draw_axis_from_pixel (&self->ruler.axis, pointer->at.x),
                    draw_axis_from_pixel (&self->values, pointer->at.y), pointer->has_control, &error);
  }
  klg_editor_report (self->ruler.editor, error);
}

static void
release (gpointer view, const KlgPointer *pointer, gboolean is_cancelled)
{
  KlgCurveEditor *self = view;
  const gboolean has_band = !self->ruler.grab && !self->grabbed.track && !is_cancelled;

  for (guint i = 0; has_band && i < self->spots->len; i++) {
    const DrawSpot *spot = &g_array_index (self->spots, DrawSpot, i);

    if (spot->kind == DRAW_SPOT_KEY && (spot->at.x < pointer->start.x) != (spot->at.x < pointer->at.x) &&
        (spot->at.y < pointer->start.y) != (spot->at.y < pointer->at.y))
      kl_selection_add (self->ruler.editor->selection, spot->track, spot->id);
  }
  if (has_band)
    click_spot (self, NULL, TRUE);
  self->ruler.grab = KLG_RULER_IDLE;
  self->grabbed.track = NULL;
}

/* Inserts a key on the curve that is under the pointer. */
static void
activate (gpointer view, DrawPoint at)
{
  KlgCurveEditor *self = view;
  g_autoptr (GArray) curves = self->has_tracks && at.x >= KLG_NAMES_WIDTH && !find_spot (self, at)
                                ? sample_curves (self, &DRAW_NO_RANGE)
                                : NULL;

  for (guint i = 0; curves && i < curves->len; i++) {
    const DrawCurve *curve = &g_array_index (curves, DrawCurve, i);

    if (draw_curve_passes (curve, (DrawAxis[]){ self->ruler.axis, self->values },
                           get_shown_parts (self, curve->track), at, KLG_REACH)) {
      klg_ruler_insert_key (&self->ruler, curve->track, at.x);
      return;
    }
  }
}

static void
pan (gpointer view, DrawPoint pixels)
{
  KlgCurveEditor *self = view;

  klg_ruler_pan (&self->ruler, pixels.x);
  draw_axis_pan (&self->values, pixels.y);
  self->is_zoomed = TRUE;
}

static void
scroll (gpointer view, const KlgPointer *pointer, DrawPoint steps)
{
  KlgCurveEditor *self = view;

  klg_ruler_pan (&self->ruler, -LINE_HEIGHT * steps.x);
  if (!pointer->has_shift)
    klg_ruler_zoom (&self->ruler, pointer->at.x, steps.y);
  if (!pointer->has_control && pointer->at.y >= KLG_RULER_HEIGHT)
    draw_axis_zoom (&self->values, pointer->at.y, pow (ZOOM_A_STEP, steps.y));
  self->is_zoomed = TRUE;
}

static GMenuModel *
offer_menu (gpointer view, DrawPoint at)
{
  if (find_spot (view, at))
    click_spot (view, find_spot (view, at), FALSE);
  return at.y < KLG_RULER_HEIGHT ? klg_new_ruler_menu () : klg_new_key_menu ();
}

static char *
describe (gpointer view, DrawPoint at)
{
  return at.x < KLG_NAMES_WIDTH && at.y > KLG_RULER_HEIGHT
           ? g_strdup ("Click a part to see it alone, or Ctrl+click to hide it")
           : NULL;
}

static void
klg_curve_editor_build (KlgView *view)
{
  static const KlgCanvasCalls calls = { "Curves", paint,      press,    drag,     release, pan,
                                        scroll,   offer_menu, activate, describe, overlay };
  KlgCurveEditor *self = KLG_CURVE_EDITOR (view);

  self->ruler.editor = klg_view_get_editor (view);
  self->canvas = klg_canvas_new (view, &calls);
}

static void
klg_curve_editor_refresh (KlgView *view, KlgAspect aspects)
{
  KlgCurveEditor *self = KLG_CURVE_EDITOR (view);

  if (aspects & (KLG_ASPECT_STRUCTURE | KLG_ASPECT_NODE | KLG_ASPECT_SELECTION) && !self->is_selecting) {
    self->has_tracks = FALSE;
    g_array_set_size (self->chips, 0);
  }
  if (aspects & (KLG_ASPECT_STRUCTURE | KLG_ASPECT_KEYS))
    g_array_set_size (self->spots, 0);
  if (aspects != KLG_ASPECT_PRESENT || klg_ruler_follow (&self->ruler))
    klg_canvas_repaint (self->canvas);
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

static void
klg_curve_editor_fit (KlgView *view)
{
  KlgCurveEditor *self = KLG_CURVE_EDITOR (view);

  self->ruler.is_fitted = self->is_zoomed = FALSE;
  klg_canvas_repaint (self->canvas);
}

static void
klg_curve_editor_finalize (GObject *object)
{
  KlgCurveEditor *self = KLG_CURVE_EDITOR (object);

  g_ptr_array_unref (self->tracks);
  g_hash_table_unref (self->hidden);
  g_array_unref (self->spots);
  g_array_unref (self->chips);
  G_OBJECT_CLASS (klg_curve_editor_parent_class)->finalize (object);
}

static void
klg_curve_editor_class_init (KlgCurveEditorClass *klass)
{
  KlgViewClass *view_class = KLG_VIEW_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = klg_curve_editor_finalize;
  view_class->build = klg_curve_editor_build;
  view_class->refresh = klg_curve_editor_refresh;
  view_class->fit = klg_curve_editor_fit;
}

static void
klg_curve_editor_init (KlgCurveEditor *self)
{
  self->tracks = g_ptr_array_new_with_free_func (g_object_unref);
  self->hidden = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  self->spots = g_array_new (FALSE, FALSE, sizeof (DrawSpot));
  self->chips = g_array_new (FALSE, FALSE, sizeof (Chip));
}

/**
 * klg_curve_editor_new:
 * @editor: what it shows
 *
 * Returns: a curve editor
 */
GtkWidget *
klg_curve_editor_new (KlgEditor *editor)
{
  return g_object_new (KLG_TYPE_CURVE_EDITOR, "editor", editor, NULL);
}

/**
 * klg_curve_editor_locate:
 * @self: a curve editor that has been drawn
 * @time: a time, or whatever drives the curves
 * @number: a value
 * @point: (out caller-allocates): where that is in the widget
 */
void
klg_curve_editor_locate (KlgCurveEditor *self, double time, double number, graphene_point_t *point)
{
  g_return_if_fail (KLG_IS_CURVE_EDITOR (self) && point);

  *point = klg_to_graphene (
    (DrawPoint){ draw_axis_to_pixel (&self->ruler.axis, time), draw_axis_to_pixel (&self->values, number) });
}
