/* Draws a scene's boxes and skeletons, as a contact sheet or as numbered frames. */
#include "cli/picture.h"
#include "draw/poser.h"
#include "draw/stage.h"

#include <math.h>
#include <string.h>

#define DEFAULT_CELLS 12
#define MOST_CELLS 400
#define MOST_FILES 100000

typedef struct {
  CliPicture *picture;
  DrawPoser *poser;
  DrawStage *stage;
  guint64 first, n, columns; /* the frames of one file */
} Sheet;

static gboolean
pose (const Sheet *self, guint64 frame, GError **error)
{
  draw_poser_seek (self->poser, cli_times_get (&self->picture->frames, frame));
  return draw_stage_update (self->stage, error);
}

/* One camera sees every frame. */
static gboolean
aim (const Sheet *self, GError **error)
{
  CliPicture *picture = self->picture;
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint64 i = 0; i < picture->frames.n; i += 1 + picture->frames.n / (MOST_CELLS + 1)) {
    if (!pose (self, i, error))
      return FALSE;
    draw_stage_measure (self->stage, points);
  }
  draw_camera_frame (&picture->camera, points, picture->width, picture->height);
  return TRUE;
}

static gboolean
paint (const DrawPen *pen, gpointer data, GError **error)
{
  const Sheet *self = data;
  const CliPicture *picture = self->picture;

  for (guint64 i = 0; i < self->n; i++) {
    const double time = cli_times_get (&picture->frames, self->first + i);
    const guint64 row = i / self->columns;
    g_autofree char *label = g_strdup_printf (
      "%gf · %.3g s", round (kl_rate_to_frame (kl_graph_get_rate (picture->graph), time) * 100) / 100, time);

    if (!pose (self, self->first + i, error))
      return FALSE;
    cairo_save (pen->cr);
    cairo_translate (pen->cr, (double) (i % self->columns) * picture->width, (double) row * picture->height);
    draw_clip_rectangle (pen, 0, 0, picture->width, picture->height);
    draw_ground (pen, &picture->camera);
    draw_stage_paint (self->stage, pen, &picture->camera, DRAW_INK, 1, NULL);
    draw_text (pen, DRAW_DIM, (DrawPoint){ 8, 14 }, 0, picture->width, label);
    if (self->n > 1) {
      cairo_rectangle (pen->cr, 0, 0, picture->width, picture->height);
      draw_stroke (pen, DRAW_DIM, 0.5, 1);
    }
    cairo_restore (pen->cr);
  }
  return TRUE;
}

static gboolean
write_frames (Sheet *self, const char *signs, GError **error)
{
  const CliPicture *picture = self->picture;
  const int n_digits = (int) strspn (signs, "#");

  for (self->n = self->columns = 1; self->first < picture->frames.n; self->first++) {
    g_autofree char *path = g_strdup_printf ("%.*s%0*u%s", (int) (signs - picture->output), picture->output,
                                             n_digits, (guint) self->first, signs + n_digits);

    if (!cli_picture_write (picture, path, picture->width, picture->height, paint, self, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
write_sheet (Sheet *self, GError **error)
{
  const CliPicture *picture = self->picture;

  self->n = picture->frames.n;
  self->columns = (guint64) ceil (sqrt ((double) self->n));
  return cli_picture_write (picture, picture->output, (double) self->columns * picture->width,
                            ceil ((double) self->n / (double) self->columns) * picture->height, paint, self,
                            error);
}

/* Keeps a dozen frames, from the first to the last. */
static void
thin (CliTimes *frames)
{
  double *kept = g_new (double, DEFAULT_CELLS);

  for (guint64 i = 0; i < DEFAULT_CELLS; i++)
    kept[i] = cli_times_get (frames, (guint64) round ((double) (i * (frames->n - 1)) / (DEFAULT_CELLS - 1)));
  frames->listed = kept;
  frames->n = DEFAULT_CELLS;
}

static gboolean
preview (CliPicture *picture, char **at, GError **error)
{
  const char *folder_end = strrchr (picture->output, '/'),
             *signs = strchr (folder_end ? folder_end : picture->output, '#');
  g_auto (DrawPoser) poser = { 0 };
  g_auto (DrawStage) stage = { 0 };
  Sheet sheet = { picture, &poser, &stage };

  if (picture->rest[1])
    return cli_fail_call (error, "name one scene or model");
  if (at && (picture->range || picture->fps))
    return cli_fail_call (error, "--at goes with neither --range nor --fps");
  if (at && !cli_times_parse_list (&picture->frames, at, kl_graph_get_rate (picture->graph), error))
    return FALSE;
  if (!at && !signs && !picture->fps && picture->frames.n > DEFAULT_CELLS)
    thin (&picture->frames);
  if (picture->frames.n > (signs ? MOST_FILES : MOST_CELLS))
    return cli_fail_call (
      error, "a sheet can have %d frames, and numbered files %d; give a shorter --range or a lower --fps",
      MOST_CELLS, MOST_FILES);
  if (!draw_poser_init (&poser, picture->graph, picture->clip, picture->display, error))
    return FALSE;
  stage = draw_stage_start (picture->graph, poser.instance);
  if (stage.figures->len == 0) {
    g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND,
                 "there is no transform to draw; 'keyloom plot' draws curves");
    return FALSE;
  }
  return aim (&sheet, error) && (signs ? write_frames (&sheet, signs, error) : write_sheet (&sheet, error));
}

int
cli_preview (char ***arguments)
{
  g_auto (CliPicture) picture = { .width = 320, .height = 240 };
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) at = NULL;
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &at, "Draw just these times", "T[,T...]" }, G_OPTION_ENTRY_NULL
  };

  if (cli_picture_start (
        &picture, arguments, "FILE -o OUT",
        "Draws boxes and skeletons as a contact sheet, or as numbered files if OUT's name has # signs.",
        "Examples:\n  keyloom preview scene.yaml -o sheet.png\n"
        "  keyloom preview fox.glb --clip Walk --view side -o 'walk-###.png'\n",
        entries, &error))
    preview (&picture, at, &error);
  return cli_picture_finish (&picture, &error);
}
