/* The smooth normals of a mesh. */
#include "value/kl-mesh-private.h"

/* Below this, a sum of unit normals has cancelled out, and only rounding is left. */
#define CANCELLED 1e-6

/* Each triangle counts by its angle at a point, so it does not matter how a face was cut up. */
static void
add_triangle (const KlMesh *self, gsize triangle, double (*sums)[3])
{
  double corners[3][3], normal[3], twice_area;

  kl_mesh_get_corners (self, triangle, corners);
  kl_triangle_find_normal (corners, normal);
  twice_area = kl_normalize (normal, 3, 0);
  for (guint i = 0; i < 3; i++) {
    double next[3], previous[3];

    kl_subtract (corners[(i + 1) % 3], corners[i], 3, next);
    kl_subtract (corners[(i + 2) % 3], corners[i], 3, previous);
    kl_add_scaled (normal, atan2 (twice_area, kl_dot (next, previous, 3)), 3,
                   sums[self->triangles[triangle][i]]);
  }
}

static gpointer
derive_normals (const KlMesh *self)
{
  double (*sums)[3] = g_malloc0_n (self->n_points, sizeof *sums);
  float (*normals)[3] = g_malloc_n (self->n_points, sizeof *normals);

  for (gsize i = 0; i < self->n_triangles; i++)
    add_triangle (self, i, sums);
  for (gsize i = 0; i < self->n_points; i++) {
    kl_normalize (sums[i], 3, CANCELLED);
    kl_narrow (sums[i], 3, normals[i]);
  }
  g_free (sums);
  return normals;
}

void
kl_mesh_find_normal (KlMesh *self, const KlMeshPlace *place, double normal[3])
{
  double corners[3][3];

  if (g_once_init_enter (&self->normals))
    g_once_init_leave (&self->normals, derive_normals (self));

  memset (normal, 0, 3 * sizeof *normal);
  for (guint i = 0; i < 3; i++) {
    double at_corner[3];

    kl_widen (self->normals[self->triangles[place->triangle][i]], 3, at_corner);
    kl_add_scaled (at_corner, place->weights[i], 3, normal);
  }
  if (kl_normalize (normal, 3, CANCELLED) > 0)
    return;

  /* Faces that lie back to back cancel out, and a triangle with no area faces nowhere. */
  kl_mesh_get_corners (self, place->triangle, corners);
  kl_triangle_find_normal (corners, normal);
  if (kl_normalize (normal, 3, 0) == 0)
    normal[1] = 1;
}
