/* A scene's objects in one instance: joints as bones, and any other transform as a box. */
#pragma once

#include "draw/camera.h"

typedef struct {
  KlNode *node;
  int parent; /* its place among the figures, or -1 */
  gboolean is_joint;
  gboolean is_bare; /* It only carries a skeleton. */
  guint n_children;
  gboolean is_placed; /* Its world could be computed. */
  float world[16];
} DrawFigure;

typedef struct {
  GArray *figures;
  KlInstance *instance;
  KlRequest *request;
} DrawStage;

/* It lasts until the graph's nodes or connections change. */
DrawStage draw_stage_start (KlGraph *graph, KlInstance *instance);
void draw_stage_clear (DrawStage *self);

/* Takes the worlds from the instance. If it fails, those that can be computed are there all the same. */
gboolean draw_stage_update (DrawStage *self, GError **error);
const DrawFigure *draw_stage_find (const DrawStage *self, const KlNode *node);

/* Adds three doubles for each point that a camera must see. */
void draw_stage_measure (const DrawStage *self, GArray *points);

/* An @alpha below 1 gives an onion skin. With @only, just that object and those that move with it show. */
void draw_stage_paint (const DrawStage *self, const DrawPen *pen, const DrawCamera *camera, DrawColor color,
                       double alpha, const KlNode *only);
void draw_figure_paint (const DrawStage *stage, const DrawFigure *self, const DrawPen *pen,
                        const DrawCamera *camera, DrawColor color, double alpha);

DrawPoint draw_figure_project (const DrawFigure *self, const DrawCamera *camera);

/* The object that shows at @point, or NULL. */
KlNode *draw_stage_pick (const DrawStage *self, const DrawCamera *camera, DrawPoint point);

/* A line through @points, with a dot on each. */
void draw_trail (const DrawPen *pen, const DrawCamera *camera, const GArray *points, DrawColor color,
                 KlDisplay style);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DrawStage, draw_stage_clear)
