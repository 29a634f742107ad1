/* Nodes that make meshes. Instances share each result, and so its index too. */
#include "kl-aim-private.h"
#include "kl-nodes-private.h"
#include "value/kl-mesh-private.h"

#define MOST_CELLS 1024
#define MOST_MILLIONS_OF_TRIANGLES 32

enum { GRID_SIZE, GRID_CELLS_X, GRID_CELLS_Z, GRID_AMPLITUDE, GRID_WAVELENGTH, GRID_VALUE };
enum { MOVED_MESH, MOVED_MATRIX, MOVED_VALUE };

/* In all the meshes that nodes have made. A few lines of scene could otherwise take any amount of memory. */
static gssize n_made_triangles;

static void
forget_triangles (gsize n_triangles)
{
  g_atomic_pointer_add (&n_made_triangles, -(gssize) n_triangles);
}

/* Gives NULL if the lane has failed. */
static KlMesh *
make_mesh (KlBatch *batch, gsize lane, gsize n_points, gsize n_triangles)
{
  KlMesh *mesh;

  if ((gsize) g_atomic_pointer_add (&n_made_triangles, (gssize) n_triangles) + n_triangles >
      MOST_MILLIONS_OF_TRIANGLES * (gsize) 1000000) {
    forget_triangles (n_triangles);
    kl_batch_fail (
      batch, lane,
      "nodes would hold more than " G_STRINGIFY (MOST_MILLIONS_OF_TRIANGLES) " million triangles");
    return NULL;
  }
  mesh = kl_mesh_new (n_points, n_triangles);
  mesh->on_free = forget_triangles;
  return mesh;
}

static void
set_mesh (KlBatch *batch, gsize lane, guint port, const KlMesh *mesh)
{
  g_autoptr (GError) error = NULL;

  if (kl_mesh_check (mesh, &error))
    kl_batch_set (batch, lane, port, &mesh);
  else
    kl_batch_fail (batch, lane, error->message);
}

static double
find_wave (double place, double wavelength)
{
  return wavelength != 0 ? cos (2 * G_PI * place / wavelength) : 1;
}

static void
make_grid (KlBatch *batch, gsize lane, guint32 n_x, guint32 n_z)
{
  const float *size = kl_batch_get_singles (batch, lane, GRID_SIZE);
  const float *wavelength = kl_batch_get_singles (batch, lane, GRID_WAVELENGTH);
  const double amplitude = kl_batch_get_float (batch, lane, GRID_AMPLITUDE);
  const guint32 row = n_x + 1;
  g_autoptr (KlMesh) mesh = make_mesh (batch, lane, (gsize) row * (n_z + 1), 2 * (gsize) n_x * n_z);

  if (!mesh)
    return;

  for (guint32 i = 0; i < mesh->n_points; i++) {
    const guint32 step_x = i % row, step_z = i / row;
    const double x = size[0] * ((double) step_x / n_x - 0.5), z = size[1] * ((double) step_z / n_z - 0.5);

    /* Adding 0 keeps negative zeros out of a flat grid. */
    kl_narrow (
      (const double[]){ x, amplitude * find_wave (x, wavelength[0]) * find_wave (z, wavelength[1]) + 0, z },
      3, mesh->points[i]);
  }
  for (guint32 cell = 0; cell < n_x * n_z; cell++) {
    const guint32 near = cell + cell / n_x, far = near + row;
    const guint32 halves[2][3] = { { near, far, near + 1 }, { near + 1, far, far + 1 } };

    memcpy (mesh->triangles + 2 * (gsize) cell, halves, sizeof halves);
  }
  set_mesh (batch, lane, GRID_VALUE, mesh);
}

static void
compute_grid (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const gint64 n_x = *(const gint64 *) kl_batch_get (batch, lane, GRID_CELLS_X);
    const gint64 n_z = *(const gint64 *) kl_batch_get (batch, lane, GRID_CELLS_Z);

    if (MIN (n_x, n_z) < 1 || MAX (n_x, n_z) > MOST_CELLS)
      kl_batch_fail (batch, lane, "a grid has from 1 to " G_STRINGIFY (MOST_CELLS) " cells each way");
    else
      make_grid (batch, lane, (guint32) n_x, (guint32) n_z);
  }
}

static void
transform_mesh (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    const KlMesh *source = kl_mesh_of (kl_batch_get (batch, lane, MOVED_MESH));
    g_autoptr (KlMesh) mesh = make_mesh (batch, lane, source->n_points, source->n_triangles);
    KlBasis basis;

    if (!mesh)
      continue;

    kl_basis_init (&basis, kl_batch_get_singles (batch, lane, MOVED_MATRIX));
    for (gsize i = 0; i < mesh->n_points; i++) {
      double point[3];

      kl_widen (source->points[i], 3, point);
      kl_basis_point_out (&basis, point, point);
      kl_narrow (point, 3, mesh->points[i]);
    }
    /* A mirror would turn the mesh inside out. */
    for (gsize i = 0; i < mesh->n_triangles; i++)
      for (guint corner = 0; corner < 3; corner++)
        mesh->triangles[i][corner] = source->triangles[i][basis.volume < 0 ? 2 - corner : corner];
    set_mesh (batch, lane, MOVED_VALUE, mesh);
  }
}

#define CELLS(axis) \
  { \
    "cells-" axis, "int", "how many cells it has along " axis, .initial = "32", .minimum = 1, \
                                                               .maximum = MOST_CELLS \
  }

const KlNodeInfo kl_mesh_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "grid", .help = "A flat or wavy sheet around the origin, which faces +y.",
    PORTS (
      { "size", "vec2", "its length along x and z", .initial = "10", .maximum = INFINITY }, CELLS ("x"),
      CELLS ("z"), { "amplitude", "float", "the height of its waves" },
      { "wavelength", "vec2", "from crest to crest along x and z; 0 for no waves that way", .initial = "5" },
      RESULT ("mesh", "two triangles for each cell")),
    KERNELS ({ compute_grid, .flags = KL_KERNEL_SHARED }) },
  { KL_NODE_INFO_INIT, .name = "transform-mesh", .help = "Takes every point of a mesh through a matrix.",
    PORTS ({ "mesh", "mesh", "the mesh" }, { "matrix", "matrix", "the matrix" },
           RESULT ("mesh", "the moved mesh, with the same side up")),
    KERNELS ({ transform_mesh, .flags = KL_KERNEL_SHARED }) },
  { 0 },
};
