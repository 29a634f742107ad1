#include "cli/picture.h"

#include "cli/target.h"

#include <cairo-svg.h>
#include <math.h>
#include <string.h>

#define SMALLEST_SIDE 120

static gboolean
has_extension (const char *path, const char *extension)
{
  const char *found = strrchr (path, '.');

  return found && g_ascii_strcasecmp (found, extension) == 0;
}

static gboolean
choose_size (CliPicture *self, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (self->size, "x", 0);
  guint64 width, height;

  if (g_strv_length (sides) != 2 ||
      !g_ascii_string_to_unsigned (sides[0], 10, SMALLEST_SIDE, CLI_LARGEST_SIDE, &width, NULL) ||
      !g_ascii_string_to_unsigned (sides[1], 10, SMALLEST_SIDE, CLI_LARGEST_SIDE, &height, NULL))
    return cli_fail_call (error, "--size takes WxH, each from %d to %d, and not '%s'", SMALLEST_SIDE,
                          CLI_LARGEST_SIDE, self->size);
  self->width = (int) width;
  self->height = (int) height;
  return TRUE;
}

static gboolean
choose_view (CliPicture *self, GError **error)
{
  return draw_camera_look (&self->camera, self->view ? self->view : "angled") ||
         cli_fail_call (error, "there is no view '%s'; choose from: angled, front, side, top", self->view);
}

static gboolean
choose_frames (CliPicture *self, GError **error)
{
  const DrawRange span = draw_find_span (self->graph, self->clip);
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *whole = g_strjoin (":", g_ascii_dtostr (from, sizeof from, span.from),
                                      g_ascii_dtostr (to, sizeof to, span.to), NULL);

  return cli_times_parse_range (&self->frames, self->range ? self->range : whole, self->fps,
                                kl_graph_get_rate (self->graph), error);
}

gboolean
cli_picture_start (CliPicture *self, char ***arguments, const char *usage, const char *summary,
                   const char *examples, const GOptionEntry *own, GError **error)
{
  const GOptionEntry shared[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, "Write this .png or .svg", "OUT" },
    { "range", 0, 0, G_OPTION_ARG_FILENAME, &self->range, "Show these times, and not all that have keys",
      "A:B" },
    { "fps", 0, 0, G_OPTION_ARG_FILENAME, &self->fps, "Take frames at this rate", "N" },
    { "clip", 0, 0, G_OPTION_ARG_FILENAME, &self->clip_name, "Show this clip", "NAME|INDEX" },
    { "display", 0, 0, G_OPTION_ARG_FILENAME, &self->display_name,
      "full (the default), linear or pop-through", "MODE" },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &self->view,
      "Look at space from: angled (the default), front, side or top", "VIEW" },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &self->size, "The pixels of each panel or frame", "WxH" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &self->is_dark, "Draw light on dark", NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->rest, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };

  if (!cli_parse_both (arguments, usage, summary, examples, own, shared, error))
    return FALSE;
  if (!self->rest)
    return cli_fail_call (error, "name a scene file");
  if (!self->output || !(has_extension (self->output, ".png") || has_extension (self->output, ".svg")))
    return cli_fail_call (error, "give -o with a file that ends in .png or .svg");
  return (!self->size || choose_size (self, error)) && choose_view (self, error) &&
         cli_parse_display (self->display_name, &self->display, error) &&
         (self->graph = kl_graph_new_from_file (self->rest[0], error)) &&
         (!self->clip_name || (self->clip = cli_find_clip (self->graph, self->clip_name, error))) &&
         choose_frames (self, error);
}

static cairo_status_t
append (void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len (bytes, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
cli_picture_write (const CliPicture *self, const char *path, double width, double height, CliPainter paint,
                   gpointer data, GError **error)
{
  const gboolean is_svg = has_extension (path, ".svg");
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_auto (CliTarget) target = { 0 };
  g_autoptr (cairo_surface_t) surface = NULL;
  g_autoptr (cairo_t) cr = NULL;
  g_auto (DrawPen) pen = { 0 };
  cairo_status_t status;

  if (fmax (width, height) > CLI_LARGEST_SIDE)
    return cli_fail_call (
      error, "the picture would be %.0fx%.0f, and a side can be %d; ask for less, or for a smaller --size",
      width, height, CLI_LARGEST_SIDE);
  surface = is_svg ? cairo_svg_surface_create_for_stream (append, bytes, width, height)
                   : cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) width, (int) height);
  cr = cairo_create (surface);
  pen = draw_pen_start (cr, self->is_dark);
  draw_fill_rectangle (&pen, DRAW_PAPER, 1, 0, 0, width, height);
  if (!paint (&pen, data, error))
    return FALSE;
  status = cairo_status (cr) || is_svg ? cairo_status (cr)
                                       : cairo_surface_write_to_png_stream (surface, append, bytes);
  cairo_surface_finish (surface);
  if (status)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot draw: %s", cairo_status_to_string (status));
  return !status && cli_target_open (&target, path, error) && cli_target_write (&target, bytes, error) &&
         cli_target_finish (&target, error);
}

int
cli_picture_finish (const CliPicture *self, GError **error)
{
  if (*error && self->graph && (*error)->domain == KL_ERROR)
    cli_blame_file (error, self->rest[0]);
  if (!*error)
    cli_report_problems (self->graph);
  return cli_report (*error);
}

void
cli_picture_clear (CliPicture *self)
{
  char *const texts[] = { self->output,    self->range,        self->fps, self->size,
                          self->clip_name, self->display_name, self->view };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  g_strfreev (self->rest);
  g_clear_object (&self->graph);
  cli_times_clear (&self->frames);
}
