#include "draw/camera.h"

#include "draw/axis.h"

#include <math.h>
#include <string.h>

#define GROUND_LINES 8

double
draw_dot_product (const double a[3], const double b[3])
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void
draw_camera_turn (DrawCamera *self, double yaw, double pitch)
{
  const double tilt = CLAMP (pitch, -90, 90), a = yaw * G_PI / 180, b = tilt * G_PI / 180;
  const double axes[3][3] = { { cos (a), 0, -sin (a) },
                              { -sin (a) * sin (b), cos (b), -cos (a) * sin (b) },
                              { sin (a) * cos (b), sin (b), cos (a) * cos (b) } };

  self->yaw = yaw;
  self->pitch = tilt;
  memcpy (self->axes, axes, sizeof axes);
}

gboolean
draw_camera_look (DrawCamera *self, const char *view)
{
  static const struct {
    const char *name;
    double yaw, pitch;
  } views[] = { { "angled", 38, 16 }, { "front", 0, 0 }, { "side", 90, 0 }, { "top", 0, 90 } };

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    if (g_ascii_strcasecmp (view, views[i].name) == 0) {
      draw_camera_turn (self, views[i].yaw, views[i].pitch);
      return TRUE;
    }
  return FALSE;
}

DrawPoint
draw_camera_project (const DrawCamera *self, const double point[3])
{
  const double offset[3] = { point[0] - self->target[0], point[1] - self->target[1],
                             point[2] - self->target[2] };

  return (DrawPoint){ self->center.x + self->zoom * draw_dot_product (offset, self->axes[0]),
                      self->center.y - self->zoom * draw_dot_product (offset, self->axes[1]) };
}

void
draw_camera_unproject (const DrawCamera *self, DrawPoint pixels, double move[3])
{
  for (int i = 0; i < 3; i++)
    move[i] = (pixels.x * self->axes[0][i] - pixels.y * self->axes[1][i]) / self->zoom;
}

void
draw_camera_pan (DrawCamera *self, DrawPoint pixels)
{
  double move[3];

  draw_camera_unproject (self, pixels, move);
  for (int i = 0; i < 3; i++)
    self->target[i] -= move[i];
}

void
draw_camera_frame (DrawCamera *self, const GArray *points, double width, double height)
{
  DrawAxis extents[3];

  memset (self->target, 0, sizeof self->target);
  for (int axis = 0; axis < 3; axis++) {
    DrawRange range = DRAW_NO_RANGE;

    for (guint i = 0; i < points->len; i += 3)
      draw_range_include (&range, draw_dot_product (&g_array_index (points, double, i), self->axes[axis]));
    draw_axis_fit (&extents[axis], range, 0.12);
    for (int i = 0; i < 3; i++)
      self->target[i] += self->axes[axis][i] * (extents[axis].range.from + extents[axis].range.to) / 2;
  }
  self->zoom = fmin (width / (extents[0].range.to - extents[0].range.from),
                     height / (extents[1].range.to - extents[1].range.from));
  self->center = (DrawPoint){ width / 2, height / 2 };
}

void
draw_ground (const DrawPen *pen, const DrawCamera *self)
{
  const double step =
    draw_round_step (fmax (self->center.x, self->center.y) / self->zoom / GROUND_LINES / 1.5);

  for (int along = 0; along < 3; along += 2)
    for (int i = -GROUND_LINES; i <= GROUND_LINES; i++) {
      const int across = 2 - along;
      double ends[2][3] = { 0 };

      for (int end = 0; end < 2; end++) {
        ends[end][along] = (round (self->target[along] / step) + (end ? GROUND_LINES : -GROUND_LINES)) * step;
        ends[end][across] = (round (self->target[across] / step) + i) * step;
      }
      draw_add_line (pen, draw_camera_project (self, ends[0]), draw_camera_project (self, ends[1]));
      if (ends[0][across] == 0)
        draw_stroke (pen, draw_color_of_part ((guint) along), 0.5, 1);
      else
        draw_stroke (pen, DRAW_GRID, 1, 1);
    }
}
