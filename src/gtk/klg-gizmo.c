#include "gtk/klg-gizmo-private.h"

#include "draw/axis.h"

#include <keyloom-plugin.h>

#define RADIUS 64
#define N_POINTS 48
#define PIXELS_A_SNAP 14
#define DEGREES_A_SNAP 15

KlgGizmo
klg_gizmo_place (KlgTool tool, const DrawFigure *figure, const DrawCamera *camera)
{
  KlgGizmo self = {
    tool, camera, draw_figure_project (figure, camera), { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, KLG_NO_AXIS
  };

  /* An object is scaled along its own axes. */
  for (int axis = 0; tool == KLG_TOOL_SCALE && axis < 3; axis++) {
    const double column[3] = { figure->world[4 * axis], figure->world[4 * axis + 1],
                               figure->world[4 * axis + 2] };

    for (int i = 0; i < 3 && draw_dot_product (column, column) > 0; i++)
      self.axes[axis][i] = column[i] / sqrt (draw_dot_product (column, column));
  }
  return self;
}

/* How an axis shows: shorter than 1 as it points at the viewer. */
static DrawPoint
flatten (const KlgGizmo *self, int axis)
{
  return (DrawPoint){ draw_dot_product (self->axes[axis], self->camera->axes[0]),
                      -draw_dot_product (self->axes[axis], self->camera->axes[1]) };
}

static gboolean
has_handle (const KlgGizmo *self, int axis)
{
  return self->tool == KLG_TOOL_ROTATE || hypot (flatten (self, axis).x, flatten (self, axis).y) > 0.15;
}

/* A handle is a ring about its axis, or a line along it. */
static DrawPoint
find_point (const KlgGizmo *self, int axis, int index)
{
  const gboolean is_ring = self->tool == KLG_TOOL_ROTATE;
  const double share = (double) index / N_POINTS;
  const double a = RADIUS * (is_ring ? cos (2 * G_PI * share) : 0.25 + 0.75 * share),
               b = is_ring ? RADIUS * sin (2 * G_PI * share) : 0;
  const DrawPoint u = flatten (self, is_ring ? (axis + 1) % 3 : axis), v = flatten (self, (axis + 2) % 3);

  return (DrawPoint){ self->origin.x + a * u.x + b * v.x, self->origin.y + a * u.y + b * v.y };
}

static void
paint_tip (const KlgGizmo *self, const DrawPen *pen, int axis, DrawColor color)
{
  const DrawPoint tip = find_point (self, axis, N_POINTS), way = flatten (self, axis);
  const double x = 4.5 * way.x / hypot (way.x, way.y), y = 4.5 * way.y / hypot (way.x, way.y);

  if (self->tool == KLG_TOOL_SCALE) {
    draw_fill_rectangle (pen, color, 1, tip.x - 4, tip.y - 4, 8, 8);
    return;
  }
  draw_add_line (pen, (DrawPoint){ tip.x - x - y, tip.y - y + x },
                 (DrawPoint){ tip.x - x + y, tip.y - y - x });
  draw_line_to (pen, (DrawPoint){ tip.x + 1.6 * x, tip.y + 1.6 * y });
  cairo_fill (pen->cr);
}

void
klg_gizmo_paint (const KlgGizmo *self, const DrawPen *pen)
{
  for (int axis = 0; axis < 3; axis++) {
    if (!has_handle (self, axis))
      continue;
    for (int i = 0; i <= N_POINTS; i++)
      draw_line_to (pen, find_point (self, axis, i));
    draw_stroke (pen, draw_color_of_part ((guint) axis), 1, 2);
    if (self->tool != KLG_TOOL_ROTATE)
      paint_tip (self, pen, axis, draw_color_of_part ((guint) axis));
  }
}

int
klg_gizmo_pick (const KlgGizmo *self, DrawPoint at)
{
  double least = KLG_REACH;
  int found = KLG_NO_AXIS;

  for (int axis = 0; axis < 3; axis++)
    for (int i = 0; has_handle (self, axis) && i <= N_POINTS; i++)
      if (klg_distance (find_point (self, axis, i), at) < least) {
        least = klg_distance (find_point (self, axis, i), at);
        found = axis;
      }
  return found;
}

const char *
klg_gizmo_get_port (const KlgGizmo *self)
{
  return (const char *const[]){ "position", "rotation", "scale" }[self->tool];
}

gboolean
klg_gizmo_grab (KlgGizmo *self, KlNode *node, int axis, GError **error)
{
  gsize n;
  g_autofree double *numbers = kl_node_read_numbers (node, klg_gizmo_get_port (self), &n, error);
  g_autoptr (KlValue) parent = numbers ? kl_node_read (node, "parent", error) : NULL;

  if (!parent)
    return FALSE;
  self->axis = axis;
  memcpy (self->start, numbers, n * sizeof *numbers);
  memcpy (self->parent, kl_value_get_data (parent), sizeof self->parent);
  return TRUE;
}

/* Gives whether the parent is mirrored. */
static gboolean
enter_parent (const KlgGizmo *self, double vector[3])
{
  graphene_matrix_t matrix, inverse;
  graphene_vec3_t local;

  graphene_matrix_init_from_float (&matrix, self->parent);
  if (graphene_matrix_is_identity (&matrix) || !graphene_matrix_inverse (&matrix, &inverse))
    return FALSE;
  graphene_matrix_transform_vec3 (
    &inverse, graphene_vec3_init (&local, (float) vector[0], (float) vector[1], (float) vector[2]), &local);
  memcpy (
    vector,
    (double[]){ graphene_vec3_get_x (&local), graphene_vec3_get_y (&local), graphene_vec3_get_z (&local) },
    3 * sizeof *vector);
  return graphene_matrix_determinant (&matrix) < 0;
}

/* How far along its axis a drag has come, in pixels of that axis at its full length. */
static double
measure_along (const KlgGizmo *self, DrawPoint moved)
{
  const DrawPoint way = flatten (self, self->axis);

  return (moved.x * way.x + moved.y * way.y) / (way.x * way.x + way.y * way.y);
}

static void
move (const KlgGizmo *self, DrawPoint moved, gboolean snaps, double numbers[3])
{
  const double step = draw_round_step ((snaps ? PIXELS_A_SNAP : 0.5) / self->camera->zoom);

  draw_camera_unproject (self->camera, moved, numbers);
  for (int i = 0; i < 3; i++)
    numbers[i] = round ((self->axis == KLG_NO_AXIS
                           ? numbers[i]
                           : self->axes[self->axis][i] * measure_along (self, moved) / self->camera->zoom) /
                        step) *
                 step;
  enter_parent (self, numbers);
  for (int i = 0; i < 3; i++)
    numbers[i] += self->start[i];
}

static double
find_bearing (const KlgGizmo *self, DrawPoint at)
{
  return atan2 (self->origin.y - at.y, at.x - self->origin.x);
}

static void
rotate (KlgGizmo *self, const KlgPointer *pointer, double numbers[4])
{
  const double *about = self->axis == KLG_NO_AXIS ? self->camera->axes[2] : self->axes[self->axis];
  const double step = (pointer->has_control ? DEGREES_A_SNAP : 0.1) * G_PI / 180;
  double turn[3] = { about[0], about[1], about[2] }, quat[4], angle;
  const gboolean is_mirrored = enter_parent (self, turn),
                 points_away = draw_dot_product (about, self->camera->axes[2]) < -1e-9;

  self->turned += remainder (find_bearing (self, pointer->at) - find_bearing (self, pointer->last), 2 * G_PI);
  angle = round (self->turned / step) * (is_mirrored == points_away ? step : -step) /
          sqrt (draw_dot_product (turn, turn));
  for (int i = 0; i < 3; i++)
    turn[i] *= angle;
  kl_quat_from_turn (turn, quat);
  kl_quat_multiply (quat, self->start, numbers);
}

static void
scale (const KlgGizmo *self, DrawPoint moved, gboolean snaps, double numbers[3])
{
  const double step = snaps ? 0.25 : 0.01,
               pixels = self->axis == KLG_NO_AXIS ? moved.x - moved.y : measure_along (self, moved);
  const double factor = fmax (round ((1 + pixels / RADIUS) / step), 1) * step;

  for (int i = 0; i < 3; i++)
    numbers[i] = self->start[i] * (self->axis == KLG_NO_AXIS || self->axis == i ? factor : 1);
}

gsize
klg_gizmo_drag (KlgGizmo *self, const KlgPointer *pointer, double numbers[4])
{
  const DrawPoint moved = { pointer->at.x - pointer->start.x, pointer->at.y - pointer->start.y };

  if (self->tool == KLG_TOOL_ROTATE)
    rotate (self, pointer, numbers);
  else
    (self->tool == KLG_TOOL_MOVE ? move : scale) (self, moved, pointer->has_control, numbers);
  return self->tool == KLG_TOOL_ROTATE ? 4 : 3;
}
