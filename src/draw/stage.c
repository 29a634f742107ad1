#include "draw/stage.h"

#include "draw/curve.h"
#include "draw/hairlines.h"

#include <math.h>
#include <string.h>

#define PICK_RADIUS 9
/* A box with a shorter diagonal is only a dot. */
#define SMALLEST_BOX 8
#define DEEPEST_FOLLOWER 256
/* More figures than this are drawn as a crowd, in hairlines. */
#define MOST_SMOOTH_FIGURES 100

static DrawFigure *
get_figure (const DrawStage *self, int index)
{
  return index >= 0 ? &g_array_index (self->figures, DrawFigure, index) : NULL;
}

static int
find_place (GHashTable *places, const KlNode *node)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (places, node)) - 1;
}

static void
mark_joints (const DrawStage *self, GHashTable *places, KlNode *skeleton)
{
  g_autoptr (GPtrArray) joints = kl_node_list_joints (skeleton);

  for (guint i = 0; i < joints->len; i++) {
    DrawFigure *figure = get_figure (self, find_place (places, joints->pdata[i]));

    if (figure)
      figure->is_joint = TRUE;
    while (figure && (figure = get_figure (self, figure->parent)) && !figure->is_bare)
      figure->is_bare = TRUE;
  }
}

/* Whatever hangs from a joint, such as a hand that no skin needs, is drawn as one. */
static void
spread_joints (const DrawStage *self)
{
  for (gboolean has_spread = TRUE; has_spread;) {
    has_spread = FALSE;
    for (int i = 0; i < (int) self->figures->len; i++) {
      DrawFigure *figure = get_figure (self, i);

      if (!figure->is_joint && figure->parent >= 0 && get_figure (self, figure->parent)->is_joint)
        figure->is_joint = has_spread = TRUE;
    }
  }
}

DrawStage
draw_stage_start (KlGraph *graph, KlInstance *instance)
{
  const DrawStage stage = { g_array_new (FALSE, FALSE, sizeof (DrawFigure)), instance,
                            kl_request_new (instance) };
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    if (draw_is_object (nodes->pdata[i]) && kl_request_add (stage.request, nodes->pdata[i], "world", NULL)) {
      g_array_append_vals (stage.figures, &(DrawFigure){ nodes->pdata[i] }, 1);
      g_hash_table_insert (places, nodes->pdata[i], GUINT_TO_POINTER (stage.figures->len));
    }
  for (int i = 0; i < (int) stage.figures->len; i++) {
    DrawFigure *figure = get_figure (&stage, i);
    const char *port = NULL;
    const KlNode *parent = kl_node_get_source (figure->node, "parent", &port);

    figure->parent = g_strcmp0 (port, "world") == 0 ? find_place (places, parent) : -1;
    if (figure->parent >= 0)
      get_figure (&stage, figure->parent)->n_children++;
  }
  for (guint i = 0; i < nodes->len; i++)
    if (g_str_equal (kl_node_get_type_name (nodes->pdata[i]), "skeleton"))
      mark_joints (&stage, places, nodes->pdata[i]);
  spread_joints (&stage);
  return stage;
}

void
draw_stage_clear (DrawStage *self)
{
  g_clear_pointer (&self->figures, g_array_unref);
  g_clear_object (&self->request);
}

gboolean
draw_stage_update (DrawStage *self, GError **error)
{
  const gboolean is_whole = kl_request_update (self->request, error);

  for (int i = 0; i < (int) self->figures->len; i++) {
    DrawFigure *figure = get_figure (self, i);
    g_autoptr (KlValue) alone =
      is_whole ? NULL : kl_instance_read (self->instance, figure->node, "world", NULL);

    figure->is_placed = is_whole || alone;
    if (figure->is_placed)
      memcpy (figure->world, alone ? kl_value_get_data (alone) : kl_request_get_data (self->request)[i],
              sizeof figure->world);
  }
  return is_whole;
}

const DrawFigure *
draw_stage_find (const DrawStage *self, const KlNode *node)
{
  for (int i = 0; i < (int) self->figures->len; i++)
    if (get_figure (self, i)->node == node && get_figure (self, i)->is_placed)
      return get_figure (self, i);
  return NULL;
}

/* Each bit of @corner is an axis. A child's box is half the size, so that it shows inside its parent's. */
static void
find_corner (const DrawFigure *self, int corner, double point[3])
{
  const double size = self->is_joint || self->is_bare ? 0 : self->parent >= 0 ? 0.5 : 1;

  for (int i = 0; i < 3; i++) {
    point[i] = self->world[12 + i];
    for (int axis = 0; axis < 3; axis++)
      point[i] += self->world[4 * axis + i] * (corner >> axis & 1 ? size : -size);
  }
}

void
draw_stage_measure (const DrawStage *self, GArray *points)
{
  double point[3];

  for (int i = 0; i < (int) self->figures->len; i++)
    for (int corner = 0; get_figure (self, i)->is_placed && corner < 8; corner++) {
      find_corner (get_figure (self, i), corner, point);
      g_array_append_vals (points, point, 3);
    }
}

DrawPoint
draw_figure_project (const DrawFigure *self, const DrawCamera *camera)
{
  return draw_camera_project (camera, (const double[]){ self->world[12], self->world[13], self->world[14] });
}

/* Gives the rectangle around the corners. */
static void
project_box (const DrawFigure *self, const DrawCamera *camera, DrawPoint corners[8], DrawRange extents[2])
{
  double point[3];

  extents[0] = extents[1] = DRAW_NO_RANGE;
  for (int corner = 0; corner < 8; corner++) {
    find_corner (self, corner, point);
    corners[corner] = draw_camera_project (camera, point);
    draw_range_include (&extents[0], corners[corner].x);
    draw_range_include (&extents[1], corners[corner].y);
  }
}

static gboolean
faces_viewer (const DrawFigure *self, const DrawCamera *camera, int axis, int side)
{
  double towards = 0;

  for (int i = 0; i < 3; i++)
    towards += self->world[4 * axis + i] * camera->axes[2][i];
  return side ? towards > 0 : towards < 0;
}

/* Gives where the edge from @corner along @axis ends, or -1 if it has none or is not on that side of the box. */
static int
follow_edge (const DrawFigure *self, const DrawCamera *camera, int corner, int axis, gboolean is_front)
{
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;

  return !(corner >> axis & 1) && is_front == (faces_viewer (self, camera, u, corner >> u & 1) ||
                                               faces_viewer (self, camera, v, corner >> v & 1))
           ? corner | 1 << axis
           : -1;
}

/* Edges behind the box are faint, which tells its front from its back. */
static void
paint_box (const DrawFigure *self, const DrawPen *pen, const DrawCamera *camera, const DrawPoint corners[8],
           DrawColor color, double alpha)
{
  for (int is_front = alpha < 1; is_front < 2; is_front++) {
    for (int edge = 0, end; edge < 24; edge++)
      if ((end = follow_edge (self, camera, edge / 3, edge % 3, is_front)) >= 0)
        draw_add_line (pen, corners[edge / 3], corners[end]);
    draw_stroke (pen, color, is_front ? alpha : 0.25, is_front && alpha == 1 ? 1.5 : 1);
  }
  if (alpha == 1) {
    /* A diagonal on one face tells a quarter turn from none. */
    draw_add_line (pen, corners[4], corners[7]);
    draw_stroke (pen, color, 0.25, 1);
  }
}

static void
paint_bone (const DrawPen *pen, DrawPoint from, DrawPoint to, DrawColor color, double alpha)
{
  const DrawPoint along = { to.x - from.x, to.y - from.y };
  const double girth = fmin (0.1, 7 / hypot (along.x, along.y));

  draw_add_line (
    pen, from,
    (DrawPoint){ from.x + along.x * 0.2 - along.y * girth, from.y + along.y * 0.2 + along.x * girth });
  draw_line_to (pen, to);
  draw_line_to (
    pen, (DrawPoint){ from.x + along.x * 0.2 + along.y * girth, from.y + along.y * 0.2 - along.x * girth });
  cairo_close_path (pen->cr);
  draw_set_color (pen, color, 0.2 * alpha);
  cairo_fill_preserve (pen->cr);
  draw_stroke (pen, color, alpha, 1);
}

/* Many rigs hang their hips from a root joint that stays on the ground, and what joins those is no limb. */
static gboolean
is_tether (const DrawFigure *parent, const DrawFigure *child)
{
  return parent->n_children == 1 && child->n_children > 1 && parent->world[13] == 0;
}

void
draw_figure_paint (const DrawStage *stage, const DrawFigure *self, const DrawPen *pen,
                   const DrawCamera *camera, DrawColor color, double alpha)
{
  const DrawFigure *parent = get_figure (stage, self->parent);
  const DrawPoint origin = draw_figure_project (self, camera);
  DrawPoint corners[8];
  DrawRange extents[2];

  if (self->is_joint && parent && parent->is_joint && is_tether (parent, self)) {
    draw_add_line (pen, draw_figure_project (parent, camera), origin);
    draw_stroke (pen, color, 0.2 * alpha, 1);
  } else if (self->is_joint && parent && parent->is_joint) {
    paint_bone (pen, draw_figure_project (parent, camera), origin, color, alpha);
  }
  project_box (self, camera, corners, extents);
  if (extents[0].to < 0 || extents[1].to < 0 || extents[0].from > 2 * camera->center.x ||
      extents[1].from > 2 * camera->center.y)
    return;
  if (hypot (extents[0].to - extents[0].from, extents[1].to - extents[1].from) > SMALLEST_BOX)
    paint_box (self, pen, camera, corners, color, alpha);
  if (alpha == 1)
    draw_dot (pen, color, origin, 2.5);
}

/* A joint moves with its whole skeleton. */
static gboolean
moves_with (const DrawStage *self, const DrawFigure *figure, const DrawFigure *leader)
{
  if (leader && leader->is_joint)
    return figure->is_joint;
  for (int depth = 0; depth < DEEPEST_FOLLOWER && figure && figure != leader; depth++)
    figure = get_figure (self, figure->parent);
  return figure == leader;
}

static void
sketch_figure (const DrawStage *stage, const DrawFigure *self, const DrawCamera *camera,
               cairo_surface_t *hairlines)
{
  const DrawFigure *parent = get_figure (stage, self->parent);
  DrawPoint corners[8];
  DrawRange extents[2];

  if (self->is_joint && parent && parent->is_joint && !is_tether (parent, self))
    draw_hairlines_add (hairlines, draw_figure_project (parent, camera), draw_figure_project (self, camera));
  if (self->is_joint)
    return;
  project_box (self, camera, corners, extents);
  for (int edge = 0, end; edge < 24; edge++)
    if ((end = follow_edge (self, camera, edge / 3, edge % 3, TRUE)) >= 0)
      draw_hairlines_add (hairlines, corners[edge / 3], corners[end]);
}

void
draw_stage_paint (const DrawStage *self, const DrawPen *pen, const DrawCamera *camera, DrawColor color,
                  double alpha, const KlNode *only)
{
  const DrawFigure *leader = draw_stage_find (self, only);
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  g_autoptr (cairo_surface_t) hairlines = NULL;

  for (int i = 0; i < (int) self->figures->len; i++)
    if (get_figure (self, i)->is_placed && (!leader || moves_with (self, get_figure (self, i), leader)))
      g_ptr_array_add (shown, get_figure (self, i));
  if (shown->len > MOST_SMOOTH_FIGURES)
    hairlines = draw_hairlines_new (2 * camera->center.x, 2 * camera->center.y);
  for (guint i = 0; i < shown->len; i++)
    if (hairlines)
      sketch_figure (self, shown->pdata[i], camera, hairlines);
    else
      draw_figure_paint (self, shown->pdata[i], pen, camera, color, alpha);
  if (hairlines)
    draw_hairlines_paint (hairlines, pen, color, 0.8 * alpha);
}

KlNode *
draw_stage_pick (const DrawStage *self, const DrawCamera *camera, DrawPoint point)
{
  KlNode *found = NULL;
  double least = INFINITY;

  for (int i = 0; i < (int) self->figures->len; i++) {
    const DrawFigure *figure = get_figure (self, i);
    const DrawPoint origin = draw_figure_project (figure, camera);
    const double distance = hypot (origin.x - point.x, origin.y - point.y);
    DrawPoint corners[8];
    DrawRange extents[2];

    project_box (figure, camera, corners, extents);
    if (figure->is_placed && distance < least &&
        (distance < PICK_RADIUS || (point.x >= extents[0].from && point.x <= extents[0].to &&
                                    point.y >= extents[1].from && point.y <= extents[1].to))) {
      found = figure->node;
      least = distance;
    }
  }
  return found;
}

void
draw_trail (const DrawPen *pen, const DrawCamera *camera, const GArray *points, DrawColor color,
            KlDisplay style)
{
  DrawPoint last = { INFINITY };

  for (guint i = 0; i < points->len; i += 3)
    draw_line_to (pen, draw_camera_project (camera, &g_array_index (points, double, i)));
  if (style == KL_DISPLAY_FULL)
    draw_stroke (pen, color, 0.5, 1);
  else
    draw_stroke_as (pen, color, style);
  for (guint i = 0; i < points->len; i += 3) {
    const DrawPoint at = draw_camera_project (camera, &g_array_index (points, double, i));

    if (hypot (at.x - last.x, at.y - last.y) >= 2)
      draw_dot (pen, color, last = at, 1.6);
  }
}
