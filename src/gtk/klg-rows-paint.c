/* A row costs one stamp for each pixel that has keys, however many keys those are. */
#include "gtk/klg-rows-private.h"

#define STAMP 14
#define INDENT 14
#define LEAST_GAP 3
/* Narrower than this, the bar between two equal keys would not show. */
#define PIXELS_A_HOLD 16

/* Of the keys on one pixel, the one with the greatest look shows. */
enum { HAS_KEY = 1, IS_PLAIN = 2, IS_ACTIVE = 4, IS_SELECTED = 8, N_LOOKS = 16 };

typedef struct {
  const KlgRuler *ruler;
  const DrawPen *pen;
  GHashTable *selected_tracks;
  cairo_surface_t *stamps[N_LOOKS];
} Painter;

static void
stamp (Painter *self, guint look, double x, double y)
{
  cairo_t *sheet = self->pen->cr;

  if (!self->stamps[look]) {
    g_autoptr (cairo_t) cr =
      cairo_create (self->stamps[look] = cairo_surface_create_similar (
                      cairo_get_target (sheet), CAIRO_CONTENT_COLOR_ALPHA, STAMP, STAMP));
    const KlKeyMark mark = { .is_active = (look & IS_ACTIVE) != 0, .is_breakdown = !(look & IS_PLAIN) };

    draw_key (&(DrawPen){ cr, self->pen->is_dark },
              look & IS_SELECTED  ? DRAW_SELECTED
              : mark.is_breakdown ? DRAW_GREEN
                                  : DRAW_INK,
              (DrawPoint){ STAMP / 2.0, STAMP / 2.0 }, &mark);
  }
  cairo_set_source_surface (sheet, self->stamps[look], x - STAMP / 2.0, y - STAMP / 2.0);
  cairo_paint (sheet);
}

static void
paint_keys (Painter *self, const KlgRow *row, double y)
{
  const DrawAxis *axis = &self->ruler->axis;
  const int width = MAX ((int) (axis->end - axis->start), 0) + 1;
  const double pixels_a_second = (axis->end - axis->start) / (axis->range.to - axis->range.from);
  g_autofree guint8 *looks = g_new0 (guint8, (gsize) width);

  for (guint i = 0; i < row->tracks->len; i++) {
    KlTrack *track = row->tracks->pdata[i];
    const gboolean has_selected = g_hash_table_contains (self->selected_tracks, track);
    gsize n;
    g_autofree KlKeyMark *marks = kl_track_list_marks (track, axis->range.from, axis->range.to, &n);

    for (gsize k = 0; k < n; k++) {
      const double pixel = (marks[k].at - axis->range.from) * pixels_a_second + 0.5;
      guint8 *cell = &looks[pixel > 0 && pixel < width ? (int) pixel : 0];
      const gboolean is_selected = has_selected && !(*cell & IS_SELECTED) &&
                                   kl_selection_contains (self->ruler->editor->selection, track, marks[k].id);

      *cell = (guint8) MAX (*cell, HAS_KEY | !marks[k].is_breakdown * IS_PLAIN |
                                     marks[k].is_active * IS_ACTIVE | is_selected * IS_SELECTED);
    }
  }
  for (int x = 0, last = -1; x < width; x++)
    if (looks[x] && (last < 0 || x - last >= LEAST_GAP || looks[x] > looks[last]))
      stamp (self, looks[last = x], axis->start + x, y);
}

/* A bar joins keys that have the same value. */
static void
paint_holds (const Painter *self, KlTrack *track, double y)
{
  const DrawAxis *axis = &self->ruler->axis;
  DrawRange range = axis->range;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GPtrArray) values = NULL;
  g_autofree KlKeyMark *marks = NULL;
  double beyond;
  gsize n;

  if (kl_track_find_key (track, range.from, KL_SIDE_IN, &beyond))
    range.from = beyond;
  if (kl_track_find_key (track, range.to, KL_SIDE_OUT, &beyond))
    range.to = beyond;
  marks = kl_track_list_marks (track, range.from, range.to, &n);
  for (gsize i = 0; i < n && (double) n * PIXELS_A_HOLD < axis->end - axis->start; i++)
    if (marks[i].is_active)
      g_array_append_val (times, marks[i].at);
  values = times->len > 1
             ? kl_track_sample (track, KL_DISPLAY_POP_THROUGH, (const double *) times->data, times->len, NULL)
             : NULL;
  for (guint i = 1; values && i < values->len; i++) {
    const double from = draw_axis_to_pixel (axis, g_array_index (times, double, i - 1));

    if (kl_value_equal (values->pdata[i - 1], values->pdata[i]))
      draw_fill_rectangle (self->pen, DRAW_DIM, 0.45, from, y - 2,
                           draw_axis_to_pixel (axis, g_array_index (times, double, i)) - from, 4);
  }
}

/* Its clip's markers show in its first lap. */
static void
paint_strip (const Painter *self, KlNode *strip, double y)
{
  const DrawAxis *axis = &self->ruler->axis;
  KlClip *clip = draw_find_strip_clip (strip);
  const DrawRange span = draw_find_strip_span (strip);
  const double from = draw_axis_to_pixel (axis, span.from), width = draw_axis_to_pixel (axis, span.to) - from;
  const double speed = kl_node_read_float (strip, "speed", NULL),
               first = kl_node_read_float (strip, "range-start", NULL);
  const char *name;
  double time;

  if (!clip)
    return;
  draw_fill_rectangle (self->pen, DRAW_PURPLE, 0.3, from, y - 8, width, 16);
  draw_text (self->pen, DRAW_INK, (DrawPoint){ fmax (from, axis->start) + 6, y }, 0, fmin (width, axis->end),
             kl_node_get_name (KL_NODE (clip)));
  for (guint i = 0; speed > 0 && (name = kl_clip_get_marker (clip, i, &time)); i++)
    if (time >= first && span.from + (time - first) / speed <= span.to)
      klg_ruler_paint_marker (self->ruler, self->pen, span.from + (time - first) / speed, y, name);
}

static void
paint_lane (Painter *self, const KlgRow *row, double y)
{
  g_autofree char *driver = KL_IS_TRACK (row->node) ? draw_name_driver (KL_TRACK (row->node)) : NULL;
  g_autofree char *note =
    driver ? g_strdup_printf ("driven by %s; its keys are in the curve editor", driver) : NULL;

  if (note)
    draw_text (self->pen, DRAW_DIM, (DrawPoint){ KLG_NAMES_WIDTH + 40, y }, 0, self->ruler->axis.end, note);
  else if (KL_IS_TRACK (row->node))
    paint_holds (self, KL_TRACK (row->node), y);
  else if (row->node && draw_is_strip (row->node))
    paint_strip (self, row->node, y);
  paint_keys (self, row, y);
}

static void
paint_name (const DrawPen *pen, const KlgRow *row, gboolean is_folded, double y)
{
  g_autofree char *name = KL_IS_TRACK (row->node)
                            ? draw_name_track (KL_TRACK (row->node))
                            : g_strdup (row->node ? kl_node_get_name (row->node) : "All keys");
  double x = 12 + row->depth * INDENT;

  if (KL_IS_CHARACTER (row->node)) {
    draw_add_line (pen, (DrawPoint){ x + (is_folded ? 2 : 0), y - (is_folded ? 4 : 2) },
                   (DrawPoint){ x + (is_folded ? 6 : 4), y + (is_folded ? 0 : 2) });
    draw_line_to (pen, (DrawPoint){ x + (is_folded ? 2 : 8), y + (is_folded ? 4 : -2) });
    draw_stroke (pen, DRAW_INK, 1, 1.5);
    x += INDENT;
  }
  draw_text (pen, row->node ? DRAW_INK : DRAW_DIM, (DrawPoint){ x, y }, 0, KLG_NAMES_WIDTH - 8 - x, name);
}

static GHashTable *
make_set (GPtrArray *taken)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < taken->len; i++)
    g_hash_table_add (set, taken->pdata[i]);
  g_ptr_array_unref (taken);
  return set;
}

void
klg_paint_rows (const KlgRow *rows, guint n, double top, const KlgRuler *ruler, GHashTable *folded,
                const DrawPen *pen)
{
  const KlgEditor *editor = ruler->editor;
  g_autoptr (GHashTable) selected_tracks = make_set (kl_selection_list_tracks (editor->selection));
  g_autoptr (GHashTable) of_node =
    make_set (editor->node ? draw_list_tracks_of (editor->node, editor->clip) : g_ptr_array_new ());
  Painter painter = { ruler, pen, selected_tracks };

  for (guint i = 0; i < n; i++) {
    KlNode *node = rows[i].node;
    const double y = top + i * KLG_ROW_HEIGHT;

    if (node && (node == editor->node || g_hash_table_contains (of_node, node)))
      draw_fill_rectangle (pen, DRAW_ACCENT, 0.14, 0, y, ruler->axis.end, KLG_ROW_HEIGHT - 1);
    else if (!node || KL_IS_CHARACTER (node))
      draw_fill_rectangle (pen, DRAW_DIM, 0.14, 0, y, ruler->axis.end, KLG_ROW_HEIGHT - 1);
    draw_fill_rectangle (pen, DRAW_GRID, 1, 0, y + KLG_ROW_HEIGHT - 1, ruler->axis.end, 1);
    paint_name (pen, &rows[i], g_hash_table_contains (folded, node), y + KLG_ROW_HEIGHT / 2.0);
  }
  draw_clip_rectangle (pen, KLG_NAMES_WIDTH, 0, ruler->axis.end, ruler->height);
  for (guint i = 0; i < n; i++)
    paint_lane (&painter, &rows[i], top + (i + 0.5) * KLG_ROW_HEIGHT);
  for (guint i = 0; i < N_LOOKS; i++)
    cairo_surface_destroy (painter.stamps[i]);
}
