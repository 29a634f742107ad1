/* Draws a panel for each port: its curves over time, or its path through space. */
#include "cli/picture.h"
#include "draw/curve.h"
#include "draw/poser.h"
#include "draw/stage.h"

#include <math.h>

#define N_DISPLAYS 3
#define MOST_DOTS 100000
#define LEFT 60
#define TOP 32
#define BOTTOM 40

typedef struct {
  KlNode *node;
  const char *port;
} Subject;

typedef struct {
  CliPicture picture;
  gboolean is_path, overlays;
  GArray *subjects;
  DrawPoser posers[N_DISPLAYS];
} Plot;

static gboolean
shows (const Plot *self, KlDisplay display)
{
  return self->overlays || display == self->picture.display;
}

static KlDisplay
get_style (const Plot *self, KlDisplay display)
{
  return self->overlays ? display : KL_DISPLAY_FULL;
}

static const KlValueType *
get_type (const Subject *subject)
{
  return kl_port_spec_get_value_type (kl_node_find_port (subject->node, subject->port, NULL));
}

/* The track whose keys the port goes through, or NULL. */
static KlTrack *
find_keys (const Plot *self, const Subject *subject)
{
  KlTrack *track =
    self->picture.clip ? kl_clip_find_channel (self->picture.clip, subject->node, subject->port) : NULL;

  track = track ? track : kl_node_get_track (subject->node, subject->port);
  return track && kl_node_type_get_key_type (kl_node_get_node_type (KL_NODE (track))) == get_type (subject) &&
             (KL_NODE (track) == subject->node || !draw_is_driven (track))
           ? track
           : NULL;
}

static void
paint_heading (const Plot *self, const DrawPen *pen, const Subject *subject, const DrawCurve *curve)
{
  static const char *const names[N_DISPLAYS] = { "full", "linear", "pop-through" };
  g_autofree char *name = draw_name_port (subject->node, subject->port);
  DrawPoint at = { LEFT, TOP / 2.0 };

  at.x += draw_text (pen, DRAW_INK, at, 0, self->picture.width / 2.0, name) + 16;
  for (guint part = 0; curve && part < draw_curve_count_parts (curve); part++)
    at.x += draw_text (pen, draw_curve_get_color (curve, part), at, 0, 80,
                       draw_name_part (get_type (subject), part)) +
            10;
  at.x = self->picture.width - 16;
  for (int display = N_DISPLAYS - 1; self->overlays && display >= 0; display--, at.x -= 44) {
    const DrawColor color = curve ? DRAW_DIM : DRAW_BLUE - (guint) display;

    at.x -= draw_text (pen, color, at, 1, 100, names[display]);
    draw_add_line (pen, (DrawPoint){ at.x - 30, at.y }, (DrawPoint){ at.x - 5, at.y });
    draw_stroke_as (pen, color, (KlDisplay) display);
  }
}

static gboolean
sample_port (const DrawPoser *poser, const Subject *subject, DrawCurve *curve, GError **error)
{
  for (guint i = 0; i < curve->times->len; i++) {
    g_autoptr (KlValue) value =
      draw_poser_read (poser, g_array_index (curve->times, double, i), subject->node, subject->port, error);

    if (!value)
      return FALSE;
    draw_curve_add (curve, value);
  }
  return TRUE;
}

/* A driven track is drawn over its driver, where its keys are. */
static gboolean
paint_curves (Plot *self, const DrawPen *pen, const Subject *subject, GError **error)
{
  const CliPicture *picture = &self->picture;
  KlTrack *track = find_keys (self, subject);
  g_autofree char *driver = track && kl_track_get_n_keys (track) > 0 ? draw_name_driver (track) : NULL;
  DrawAxis axes[2] = { { .start = LEFT, .end = picture->width - 16 },
                       { .start = picture->height - BOTTOM, .end = TOP } };
  DrawRange times = driver ? DRAW_NO_RANGE : (DrawRange){ picture->frames.start, picture->frames.end },
            values = DRAW_NO_RANGE;
  g_autoptr (GArray) curves = g_array_sized_new (FALSE, TRUE, sizeof (DrawCurve), N_DISPLAYS);
  DrawCurve *shown = (DrawCurve *) g_array_set_size (curves, N_DISPLAYS)->data;

  g_array_set_clear_func (curves, (GDestroyNotify) draw_curve_clear);
  if (!track && !kl_value_type_is_numeric (get_type (subject))) {
    g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "%s.%s has neither numbers nor keys to plot",
                 kl_node_get_name (subject->node), subject->port);
    return FALSE;
  }
  if (driver)
    draw_range_include_keys (&times, track);
  draw_axis_fit (&axes[0], times, driver ? 0.06 : 0.02);
  for (KlDisplay display = 0; display < N_DISPLAYS; display++) {
    shown[display] = draw_curve_start (track, &axes[0]);
    if (shows (self, display) &&
        !(driver ? draw_curve_sample_keys (&shown[display], display, error)
                 : sample_port (&self->posers[display], subject, &shown[display], error)))
      return FALSE;
    draw_curve_measure (&shown[display], G_MAXUINT, &values);
  }
  draw_axis_fit (&axes[1], values, 0.1);
  paint_heading (self, pen, subject, &shown[picture->display]);
  draw_columns (pen, &axes[0], driver ? NULL : kl_graph_get_rate (picture->graph),
                (DrawRange){ TOP, axes[1].start }, axes[1].start + 11);
  draw_text (pen, DRAW_DIM, (DrawPoint){ (LEFT + axes[0].end) / 2, axes[1].start + 27 }, 0.5, picture->width,
             driver ? driver : "frame");
  if (values.from <= values.to)
    draw_rows (pen, &axes[1], (DrawRange){ LEFT, axes[0].end }, LEFT - 6);
  draw_clip_rectangle (pen, LEFT - 6, TOP, picture->width, axes[1].start - TOP);
  for (KlDisplay display = 0; display < N_DISPLAYS; display++)
    draw_curve_stroke (&shown[display], pen, axes, G_MAXUINT, get_style (self, display));
  {
    /* Handles shape only the full display, and an empty selection has none. */
    g_autoptr (KlSelection) none = shows (self, KL_DISPLAY_FULL) ? NULL : kl_selection_new (picture->graph);

    draw_curve_mark (&shown[picture->display], pen, axes, G_MAXUINT, none, NULL);
  }
  return TRUE;
}

static GArray *
add_points (GPtrArray *lists)
{
  g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (double)));
  return lists->pdata[lists->len - 1];
}

/* The times of a followed path's keys only give it its shape. */
static gboolean
has_keys_in_time (KlTrack *track)
{
  return !draw_is_driven (track) &&
         !g_str_has_prefix (kl_node_get_type_name (KL_NODE (track)), "follow-path.");
}

static gboolean
locate_keys (const Plot *self, const Subject *subject, GArray *points, GError **error)
{
  g_autoptr (GPtrArray) tracks = draw_list_tracks_of (subject->node, self->picture.clip);

  for (guint i = 0; i < tracks->len; i++) {
    gsize n = 0;
    g_autofree KlKeyMark *marks =
      has_keys_in_time (tracks->pdata[i])
        ? kl_track_list_marks (tracks->pdata[i], self->picture.frames.start, self->picture.frames.end, &n)
        : NULL;

    for (gsize k = 0; k < n; k++)
      if (marks[k].is_active && !draw_poser_locate (&self->posers[self->picture.display], marks[k].at,
                                                    subject->node, subject->port, points, error))
        return FALSE;
  }
  return TRUE;
}

static gboolean
paint_path (Plot *self, const DrawPen *pen, const Subject *subject, GError **error)
{
  CliPicture *picture = &self->picture;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (double)),
                     all = g_array_new (FALSE, FALSE, sizeof (double));

  for (KlDisplay display = 0; display < N_DISPLAYS; display++) {
    GArray *points = add_points (paths);

    for (guint64 i = 0; shows (self, display) && i < picture->frames.n; i++)
      if (!draw_poser_locate (&self->posers[display], cli_times_get (&picture->frames, i), subject->node,
                              subject->port, points, error))
        return FALSE;
    g_array_append_vals (all, points->data, points->len);
  }
  if (!locate_keys (self, subject, keys, error))
    return FALSE;
  paint_heading (self, pen, subject, NULL);
  cairo_translate (pen->cr, 0, TOP);
  draw_clip_rectangle (pen, 0, 0, picture->width, picture->height - TOP);
  draw_camera_frame (&picture->camera, all, picture->width, picture->height - TOP);
  draw_ground (pen, &picture->camera);
  for (int display = N_DISPLAYS - 1; display >= 0; display--)
    draw_trail (pen, &picture->camera, paths->pdata[display],
                DRAW_BLUE - get_style (self, (KlDisplay) display), get_style (self, (KlDisplay) display));
  for (guint i = 0; i < keys->len; i += 3)
    draw_key (pen, DRAW_INK, draw_camera_project (&picture->camera, &g_array_index (keys, double, i)),
              &(KlKeyMark){ .is_active = TRUE });
  return TRUE;
}

static gboolean
paint (const DrawPen *pen, gpointer data, GError **error)
{
  Plot *self = data;
  gboolean is_done = TRUE;

  for (guint i = 0; is_done && i < self->subjects->len; i++) {
    cairo_save (pen->cr);
    cairo_translate (pen->cr, 0, (double) i * self->picture.height);
    is_done = (self->is_path ? paint_path
                             : paint_curves) (self, pen, &g_array_index (self->subjects, Subject, i), error);
    cairo_restore (pen->cr);
  }
  return is_done;
}

/* Every track or channel, or for paths every object that they move. */
static void
choose_subjects (Plot *self)
{
  KlClip *clip = self->picture.clip;
  g_autoptr (GPtrArray) nodes =
    self->is_path ? kl_graph_list_nodes (self->picture.graph) : draw_list_tracks (self->picture.graph, clip);

  for (guint i = 0; i < nodes->len; i++) {
    Subject subject = { nodes->pdata[i], self->is_path ? "world" : "value" };
    g_autoptr (GPtrArray) movers =
      self->is_path && draw_is_object (subject.node) ? draw_list_tracks_of (subject.node, clip) : NULL;

    if (clip && !self->is_path)
      subject.node = kl_track_get_target (nodes->pdata[i], &subject.port);
    if (self->is_path ? movers && movers->len > 0
                      : kl_node_find_port (subject.node, subject.port, NULL) != NULL)
      g_array_append_val (self->subjects, subject);
  }
}

static gboolean
plot (Plot *self, GError **error)
{
  CliPicture *picture = &self->picture;
  Subject subject;

  for (char **path = picture->rest + 1; *path; path++) {
    if (!(subject.node = kl_graph_find_port (picture->graph, *path, &subject.port, error)))
      return FALSE;
    g_array_append_val (self->subjects, subject);
  }
  if (!picture->rest[1])
    choose_subjects (self);
  if (self->subjects->len == 0)
    return cli_fail_call (error, "no track moves anything here; name a NODE.PORT or a --clip");
  if (self->is_path && picture->frames.n > MOST_DOTS)
    return cli_fail_call (error, "a path can have %d frames; give a shorter --range or a lower --fps",
                          MOST_DOTS);
  if (self->is_path && !picture->size)
    picture->height *= 2;
  for (KlDisplay display = 0; display < N_DISPLAYS; display++)
    if (!draw_poser_init (&self->posers[display], picture->graph, picture->clip, display, error))
      return FALSE;
  return cli_picture_write (picture, picture->output, picture->width,
                            (double) picture->height * self->subjects->len, paint, self, error);
}

int
cli_plot (char ***arguments)
{
  g_autoptr (GArray) subjects = g_array_new (FALSE, FALSE, sizeof (Subject));
  g_autoptr (GError) error = NULL;
  Plot self = { { .width = 900, .height = 260 }, .subjects = subjects };
  const GOptionEntry entries[] = {
    { "path", 0, 0, G_OPTION_ARG_NONE, &self.is_path, "Draw the way through space, with a dot for each frame",
      NULL },
    { "overlay", 0, 0, G_OPTION_ARG_NONE, &self.overlays, "Draw the three display modes together", NULL },
    G_OPTION_ENTRY_NULL,
  };
  int status;

  if (cli_picture_start (
        &self.picture, arguments, "FILE [NODE.PORT...] -o OUT",
        "Draws ports' curves with their keys and handles. With no port named, it draws every track.",
        "Examples:\n  keyloom plot scene.yaml -o curves.svg --overlay\n"
        "  keyloom plot scene.yaml cabin.position --path --view front -o path.png\n",
        entries, &error))
    plot (&self, &error);
  status = cli_picture_finish (&self.picture, &error);
  for (int i = 0; i < N_DISPLAYS; i++)
    draw_poser_clear (&self.posers[i]);
  cli_picture_clear (&self.picture);
  return status;
}
