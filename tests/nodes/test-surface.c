#include "points.h"
#include "random-graph.h"

#define SQUARE "{points: [[-1, 0, -1], [1, 0, -1], [-1, 0, 1], [1, 0, 1]], triangles: [[0, 2, 1], [1, 2, 3]]}"
#define FLOOR "on-surface, mesh: " SQUARE
#define RAMP "on-surface, mesh: {points: [[0, 1, 0], [0, 1, 1], [1, 0, 0]], triangles: [[0, 1, 2]]}"
#define ROOF \
  "on-surface, mesh: {points: [[0, 1, -1], [0, 1, 1], [1, 0, -1], [-1, 0, -1]], triangles: [[0, 1, 2], [1, 0, 3]]}"
#define ONE(points) "on-surface, mesh: {points: " points ", triangles: [[0, 1, 2]]}"
#define SCALED(x, y, z) "[" #x ",0,0,0, 0," #y ",0,0, 0,0," #z ",0, 0,0,0,1]"

static const char *const cases[][3] = {
  { FLOOR ", position: [0.5, 3, 0.25]", "world", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0.5,0,0.25,1]" },
  { FLOOR ", position: [0.5, 3, 0.25]", "triangle", "1" },
  { FLOOR ", position: [0, 3, 0]", "triangle", "0" },
  { FLOOR ", position: [5, 1, 0.5]", "contact", "[1, 0, 0.5]" },
  { FLOOR ", position: [5, -1, 7]", "contact", "[1, 0, 1]" },
  { FLOOR ", position: [0, -3, 0], height: 2, hop: 1", "world-position", "[0, 2, 0]" },
  { FLOOR ", position: [0.5, 3, 0], height: 1, hop: 0.5", "world-position", "[0.5, 2.5, 0]" },
  { FLOOR ", position: [5, 0, 0], hop: 1", "world-position", "[1, 0, 0]" },
  { FLOOR ", position: [0, 1, 0], height: 1, hop: 1, surface: " SCALED (1, 3, 1), "world-position",
    "[0, 4, 0]" },
  { FLOOR ", heading: [2, 5, 0]", "rotation", "{euler: [0, 90, 0]}" },
  { FLOOR ", heading: [0, 1, 0]", "rotation", "[0, 0, 0, 1]" },
  { FLOOR ", up-axis: [0, 0, 2], forward-axis: [1, 0, 0]", "world", "[0,0,1,0, 1,0,0,0, 0,1,0,0, 0,0,0,1]" },
  { FLOOR ", up-axis: [0, 0, 0], forward-axis: [0, 0, 0]", "rotation", "[0, 0, 0, 1]" },
  { FLOOR ", surface: " SCALED (1, -1, 1), "normal", "[0, -1, 0]" },
  { FLOOR ", surface: " SCALED (0, 0, 0), "normal", "[0, 1, 0]" },
  { RAMP ", position: [1, 1, 0.25]", "contact", "[0.5, 0.5, 0.25]" },
  { RAMP, "rotation", "{euler: [0, 0, -45]}" },
  { RAMP ", surface: " SCALED (4, 3, 1), "normal", "[0.6, 0.8, 0]" },
  { RAMP ", surface: " SCALED (-4, 3, 1), "normal", "[-0.6, 0.8, 0]" },
  { RAMP ", surface: " SCALED (1, 0, 1), "normal", "[0, 1, 0]" },
  { ROOF ", position: [0, 5, 0]", "normal", "[0, 1, 0]" },
  { ROOF ", position: [0.5, 0.5, -0.5]", "normal", "[0.38268343, 0.92387953, 0]" },
  { ONE ("[[0, 0, 0], [1, 0, 0], [3, 0, 0]]") ", position: [2, 1, 1]", "world",
    "[1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1]" },
  { ONE ("[[1, 2, 3], [1, 2, 3], [1, 2, 3]]"), "contact", "[1, 2, 3]" },
  { ONE ("[[-3e38, 0, -3e38], [0, 0, 3e38], [3e38, 0, -3e38]]"), "normal", "[0, 1, 0]" },
  { "on-surface, mesh: {points: [[0, 0, 0], [0, 1, 0], [0, 0, 1]], triangles: [[0, 1, 2], [2, 1, 0]]}",
    "normal", "[1, 0, 0]" },
  { "grid, size: [2, 2], cells-x: 1, cells-z: 1", "value", SQUARE },
  { "grid, size: [2, 4], cells-x: 2, cells-z: 1, amplitude: 3, wavelength: [2, 0]", "value",
    "{points: [[-1, -3, -2], [0, 3, -2], [1, -3, -2], [-1, -3, 2], [0, 3, 2], [1, -3, 2]],"
    " triangles: [[0, 3, 1], [1, 3, 4], [1, 4, 2], [2, 4, 5]]}" },
  { "transform-mesh, mesh: " SQUARE ", matrix: [-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,5,0,1]", "value",
    "{points: [[2, 5, -1], [-2, 5, -1], [2, 5, 1], [-2, 5, 1]], triangles: [[1, 2, 0], [3, 2, 1]]}" },
  { "transform-mesh", "value", "{points: [], triangles: []}" },
};

static void
test_results (void)
{
  check_results (cases, G_N_ELEMENTS (cases));
}

static void
test_refused_text (void)
{
  static const char *const faults[][2] = {
    { "{points: [[0, 0, 0]], triangles: [[0, 0, 1]]}", "scene:3:42: *there is no point 1; the mesh has 1,*" },
    { "{points: [[0, 0, 0]], triangles: [[-1, 0, 0]]}", "scene:3:36: *there is no point -1;*" },
    { "{points: [[0, 0, 0]], triangles: [[0.5, 0, 0]]}", "scene:3:36: *there is no point 0.5;*" },
    { "{points: [[0, 0, 0]], triangles: [[0, 0, 0, 0]]}", "scene:3:35: *a triangle has 3 corners, not 4" },
    { "{points: [[0, 0]], triangles: []}", "scene:3:11: *expected 3 numbers, not 2" },
    { "{points: [[0, 0, 1e39]], triangles: []}", "scene:3:11: *too large*" },
    { "{points: 3, triangles: []}", "scene:3:10: *expected a list of points*" },
    { "{points: []}", "scene:3:1: *needs 'points' and 'triangles'" },
    { "{points: [], triangels: []}", "scene:3:14: *did you mean 'triangles'?" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autofree char *text =
      g_strdup_printf ("{keyloom: 1,\nnodes: {m: {type: value.mesh, value:\n%s}}}", faults[i][0]);
    g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
    GError *error = NULL;

    g_assert_null (kl_graph_new_from_bytes (bytes, "scene", &error));
    assert_failed (&error, KL_ERROR_INVALID, faults[i][1]);
  }
}

static void
test_refused_arrays (void)
{
  const float coordinates[] = { 0, 0, 0, 1, NAN, 0 };
  const guint32 indices[] = { 0, 0, 0, 0, 1, 0 };
  GError *error = NULL;

  g_assert_null (kl_value_new_mesh (coordinates, 6, indices, 3, &error));
  assert_failed (&error, KL_ERROR_INVALID, "point 1 is not finite*");
  g_assert_null (kl_value_new_mesh (coordinates, 3, indices, 6, &error));
  assert_failed (&error, KL_ERROR_INVALID, "triangle 1 names point 1, but the mesh has 1,*");
  g_assert_null (kl_value_new_mesh (coordinates, 4, indices, 3, &error));
  assert_failed (&error, KL_ERROR_INVALID, "each point takes three numbers*");
  g_assert_null (kl_value_new_mesh (coordinates, 3, indices, 2, &error));
  assert_failed (&error, KL_ERROR_INVALID, "each triangle takes three numbers*");
}

static void
test_failures (void)
{
  static const char *const faults[][3] = {
    { "empty", "world", "empty: the mesh has no triangles*" },
    { "fine", "value", "fine: a grid has from 1 to 1024 cells each way" },
    { "tall", "value", "tall: point 0 is not finite*" },
    { "lost", "world", "lost: the position is not finite" },
  };
  g_autoptr (KlGraph) graph =
    load_nodes ("empty: {type: on-surface}, many: {type: value.int, value: 1025},"
                "fine: {type: grid, cells-z: {from: many.value}}, tall: {type: grid, amplitude: 1e300},"
                "far: {type: transform-point, point: [3e38, 0, 0], matrix: " SCALED (
                  9, 9, 9) "},"
                           "lost: {type: " FLOOR ", position: {from: far.value}}");
  GError *error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_assert_null (kl_node_read (node_of (graph, faults[i][0]), faults[i][1], &error));
    assert_failed (&error, KL_ERROR_COMPUTE, faults[i][2]);
  }
}

static void
test_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 20; round++) {
    g_autoptr (KlValue) mesh = random_mesh (random, round, round), copy = NULL;
    g_autoptr (GBytes) coordinates = NULL, indices = NULL;

    kl_value_get_mesh_bytes (mesh, &coordinates, &indices);
    g_assert_cmpuint (g_bytes_get_size (indices), ==, round * 3 * sizeof (guint32));
    copy = kl_value_new_mesh_from_bytes (coordinates, indices, NULL);
    g_assert_true (kl_value_equal (copy, mesh));
    for (KlNotation notation = KL_NOTATION_SCENE; notation <= KL_NOTATION_JSON; notation++) {
      g_autofree char *text = kl_value_to_string (mesh, notation);
      g_autoptr (KlValue) read = kl_value_parse (kl_value_get_value_type (mesh), text, NULL, NULL);

      g_assert_true (kl_value_equal (read, mesh));
      g_assert_true (g_str_has_prefix (text, notation == KL_NOTATION_JSON ? "{\"points\":[" : "{points: ["));
    }
  }
}

static double
distance_to_segment (Point point, Point a, Point b)
{
  const Point edge = minus (b, a);
  const double along = dot (edge, edge) > 0 ? dot (minus (point, a), edge) / dot (edge, edge) : 0;

  return distance (point, add_scaled (a, CLAMP (along, 0, 1), edge));
}

/* By least squares in the triangle's plane, which is not how the node does it. */
static double
distance_to_triangle (const KlValue *mesh, gsize triangle, Point point)
{
  gsize n;
  const float *xyz = kl_value_get_mesh_coordinates (mesh, &n);
  const guint32 *indices = kl_value_get_mesh_indices (mesh, &n) + 3 * triangle;
  double least = INFINITY, determinant, s, t;
  Point corners[3], u, v, w;

  for (gsize i = 0; i < 3; i++)
    corners[i] = (Point){ xyz[3 * indices[i]], xyz[3 * indices[i] + 1], xyz[3 * indices[i] + 2] };
  for (guint i = 0; i < 3; i++)
    least = fmin (least, distance_to_segment (point, corners[i], corners[(i + 1) % 3]));
  u = minus (corners[1], corners[0]);
  v = minus (corners[2], corners[0]);
  w = minus (point, corners[0]);
  determinant = dot (u, u) * dot (v, v) - dot (u, v) * dot (u, v);
  if (determinant <= 0)
    return least;
  s = (dot (w, u) * dot (v, v) - dot (w, v) * dot (u, v)) / determinant;
  t = (dot (w, v) * dot (u, u) - dot (w, u) * dot (u, v)) / determinant;
  return s >= 0 && t >= 0 && s + t <= 1 ? distance (w, add_scaled (add_scaled ((Point){ 0 }, s, u), t, v))
                                        : least;
}

static void
test_against_brute_force (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (KlGraph) graph = load_nodes ("n: {type: on-surface}, g: {type: grid, size: [4, 4], cells-x: 15,"
                                          "cells-z: 11, amplitude: 0.5, wavelength: [2, 3]}");

  for (guint round = 0; round < 40; round++) {
    g_autoptr (KlValue) mesh =
      round < 35 ? random_mesh (random, 3 + 4 * round, 1 + 5 * round) : read_at (graph, "g.value", 0);
    gsize n_indices;

    kl_value_get_mesh_indices (mesh, &n_indices);
    g_assert_true (kl_node_set (node_of (graph, "n"), "mesh", mesh, NULL));
    for (guint query = 0; query < 40; query++) {
      const Point point = scatter (random, graph, "n.position", 4),
                  contact = point_at (graph, "n.contact", 0, 0);
      double least = INFINITY;

      for (gsize i = 0; i < n_indices / 3; i++)
        least = fmin (least, distance_to_triangle (mesh, i, point));
      g_assert_cmpfloat_with_epsilon (distance (point, contact), least, 1e-6);
      g_assert_cmpfloat (distance_to_triangle (mesh, (gsize) float_at (graph, "n.triangle", 0), contact), <,
                         1e-6);
      g_assert_cmpfloat_with_epsilon (distance (point_at (graph, "n.normal", 0, 0), (Point){ 0 }), 1, 1e-6);
      assert_close (point_at (graph, "n.world", 0, 4), point_at (graph, "n.normal", 0, 0), 1e-6);
    }
  }
}

/* Up to six triangles meet at each point of a grid, often from different leaves. */
static void
test_first_triangle_wins (void)
{
  g_autoptr (KlGraph) graph = load_nodes ("g: {type: grid, size: [8, 8], cells-x: 8, cells-z: 8},"
                                          "n: {type: on-surface, mesh: {from: g.value}}");

  for (int x = 0; x < 8; x++)
    for (int z = 0; z < 8; z++) {
      kl_node_set_numbers (node_of (graph, "n"), "position", (const double[]){ x - 3, 1, z - 3 }, 3, NULL);
      g_assert_cmpfloat (float_at (graph, "n.triangle", 0), ==, 2 * (8 * z + x) + 1);
    }
}

static gpointer
read_world (gpointer request)
{
  return kl_request_update (request, NULL) ? kl_request_get_value (request, 0) : NULL;
}

static void
test_threads_share_a_mesh (void)
{
  g_autoptr (KlGraph) graph = load_example ("surface");
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (KlValue) mesh = NULL;
  KlRequest *requests[4];
  GThread *threads[4];
  gsize n;

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++) {
    KlInstance *instance = kl_graph_new_instance (graph);

    requests[i] = kl_request_new (instance);
    g_ptr_array_add (objects, requests[i]);
    g_ptr_array_add (objects, instance);
    g_assert_true (kl_request_add (requests[i], node_of (graph, "feet"), "world", NULL) &&
                   kl_request_add (requests[i], node_of (graph, "bumps"), "value", NULL));
    kl_instance_set_time (instance, i);
    kl_instance_pin (instance);
  }
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, read_world, requests[i]);
  mesh = read_at (graph, "bumps.value", 0);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++) {
    g_autoptr (KlValue) world = g_thread_join (threads[i]), expected = read_at (graph, "feet.world", i);
    g_autoptr (KlValue) theirs = kl_request_get_value (requests[i], 1);

    g_assert_true (kl_value_equal (world, expected));
    g_assert_true (kl_value_get_mesh_indices (theirs, &n) == kl_value_get_mesh_indices (mesh, &n));
  }
}

static void
test_example (void)
{
  g_autoptr (KlGraph) graph = load_example ("surface");
  const Point up = { -sin (G_PI / 18), cos (G_PI / 18), 0 };

  assert_close (point_at (graph, "beetle.world", 2.5, 12), add_scaled ((Point){ 0 }, 1.6, up), 1e-3);
  assert_ran (graph, "feet.world", 1, "ahead behind feet path way");

  /* On the ground it neither floats nor pops from one triangle to the next. */
  for (guint step = 0; step < 500; step++) {
    const double time = step * 0.003;

    assert_close (point_at (graph, "feet.world", time, 12), point_at (graph, "feet.contact", time, 0), 0.01);
    assert_close (point_at (graph, "feet.normal", time, 0), point_at (graph, "feet.normal", time + 0.003, 0),
                  0.03);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/surface/results", test_results);
  g_test_add_func ("/surface/refused-text", test_refused_text);
  g_test_add_func ("/surface/refused-arrays", test_refused_arrays);
  g_test_add_func ("/surface/failures", test_failures);
  g_test_add_func ("/surface/reads-back", test_reads_back);
  g_test_add_func ("/surface/against-brute-force", test_against_brute_force);
  g_test_add_func ("/surface/first-triangle-wins", test_first_triangle_wins);
  g_test_add_func ("/surface/threads-share-a-mesh", test_threads_share_a_mesh);
  g_test_add_func ("/surface/example", test_example);
  return g_test_run ();
}
