/* Points and directions as values, for the tests of nodes that place things. */
#pragma once

#include "support.h"

typedef struct {
  double x, y, z;
} Point;

static inline Point
add_scaled (Point a, double factor, Point b)
{
  return (Point){ a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z };
}

static inline Point
minus (Point a, Point b)
{
  return add_scaled (a, -1, b);
}

static inline double
dot (Point a, Point b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double
distance (Point a, Point b)
{
  return sqrt (dot (minus (a, b), minus (a, b)));
}

static inline Point
unit (Point a)
{
  return add_scaled ((Point){ 0 }, 1 / sqrt (dot (a, a)), a);
}

/* The direction of the part of @a that is square to @axis. */
static inline Point
beside (Point a, Point axis)
{
  return unit (add_scaled (a, -dot (a, axis) / dot (axis, axis), axis));
}

/* Three of a port's numbers, from the one at @first. A matrix has its position at 12. */
static inline Point
point_at (KlGraph *graph, const char *path, double time, gsize first)
{
  g_autoptr (KlValue) value = read_at (graph, path, time);
  gsize n;
  g_autofree double *numbers = kl_value_get_numbers (value, &n);

  g_assert_cmpuint (first + 3, <=, n);
  return (Point){ numbers[first], numbers[first + 1], numbers[first + 2] };
}

/* Sets a vec3 to a random point within @reach on each axis, and gives it as the port keeps it. */
static inline Point
scatter (GRand *random, KlGraph *graph, const char *path, double reach)
{
  const char *port;
  KlNode *node = kl_graph_find_port (graph, path, &port, NULL);
  double numbers[3];

  for (guint i = 0; i < 3; i++)
    numbers[i] = g_rand_double_range (random, -reach, reach);
  g_assert_true (kl_node_set_numbers (node, port, numbers, 3, NULL));
  return point_at (graph, path, 0, 0);
}

#define assert_close(a, b, tolerance) g_assert_cmpfloat (distance (a, b), <=, tolerance)
