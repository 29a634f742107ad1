/* An orthographic camera that orbits a target, with y up. */
#pragma once

#include "draw/pen.h"
#include "draw/scene.h"

typedef struct {
  double yaw, pitch; /* in degrees; zeros look along -z */
  double target[3];
  double zoom; /* pixels for each unit */
  DrawPoint center;
  double axes[3][3]; /* right, up and towards the viewer */
} DrawCamera;

double draw_dot_product (const double a[3], const double b[3]);

/* Returns FALSE unless @view is angled, front, side or top. */
gboolean draw_camera_look (DrawCamera *self, const char *view);
void draw_camera_turn (DrawCamera *self, double yaw, double pitch);
DrawPoint draw_camera_project (const DrawCamera *self, const double point[3]);

/* The move in space, across the view, that shows as a move of @pixels. */
void draw_camera_unproject (const DrawCamera *self, DrawPoint pixels, double move[3]);

void draw_camera_pan (DrawCamera *self, DrawPoint pixels);

/* Fills most of a picture of this size with @points, which has three doubles for each. */
void draw_camera_frame (DrawCamera *self, const GArray *points, double width, double height);

/* A grid on the ground, with the x and z axes in their colours. */
void draw_ground (const DrawPen *pen, const DrawCamera *self);
