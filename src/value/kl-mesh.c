/* Meshes in memory, and as a host's arrays. */
#include "value/kl-mesh.h"

#include "value/kl-error-private.h"
#include "value/kl-mesh-private.h"

KlMesh *
kl_mesh_new (gsize n_points, gsize n_triangles)
{
  KlMesh *self = g_atomic_rc_box_new0 (KlMesh);

  self->n_points = n_points;
  self->n_triangles = n_triangles;
  self->points = g_malloc_n (n_points, sizeof *self->points);
  self->triangles = g_malloc_n (n_triangles, sizeof *self->triangles);
  return self;
}

static void
clear_mesh (gpointer data)
{
  KlMesh *self = data;

  if (self->on_free)
    self->on_free (self->n_triangles);
  g_free (self->points);
  g_free (self->triangles);
  g_free (self->normals);
  g_clear_pointer (&self->tree, kl_mesh_tree_free);
}

void
kl_mesh_unref (KlMesh *self)
{
  g_atomic_rc_box_release_full (self, clear_mesh);
}

KlMesh *
kl_mesh_of (gconstpointer data)
{
  static KlMesh empty;
  KlMesh *self = *(KlMesh *const *) data;

  return self ? self : &empty;
}

gboolean
kl_mesh_check (const KlMesh *self, GError **error)
{
  for (gsize i = 0; i < 3 * self->n_points; i++)
    if (!isfinite (self->points[i / 3][i % 3]))
      return kl_fail (error, KL_ERROR_INVALID, "point %zu is not finite, or is too large for a mesh", i / 3);
  for (gsize i = 0; i < 3 * self->n_triangles; i++)
    if (self->triangles[i / 3][i % 3] >= self->n_points)
      return kl_fail (error, KL_ERROR_INVALID,
                      "triangle %zu names point %u, but the mesh has %zu, counted from 0", i / 3,
                      self->triangles[i / 3][i % 3], self->n_points);
  return TRUE;
}

static gboolean
check_size (gsize size, gsize item_size, const char *item, GError **error)
{
  if (size % item_size != 0)
    return kl_fail (error, KL_ERROR_INVALID,
                    "each %s takes three numbers of 4 bytes, and %zu bytes are left over", item,
                    size % item_size);
  return size / item_size <= G_MAXINT32 ||
         kl_fail (error, KL_ERROR_LIMIT, "a mesh has at most %d %ss", G_MAXINT32, item);
}

static KlValue *
copy_mesh (gconstpointer points, gsize points_size, gconstpointer triangles, gsize triangles_size,
           GError **error)
{
  g_autoptr (KlMesh) mesh = NULL;

  if (!check_size (points_size, sizeof *mesh->points, "point", error) ||
      !check_size (triangles_size, sizeof *mesh->triangles, "triangle", error))
    return NULL;
  mesh = kl_mesh_new (points_size / sizeof *mesh->points, triangles_size / sizeof *mesh->triangles);
  if (points_size > 0)
    memcpy (mesh->points, points, points_size);
  if (triangles_size > 0)
    memcpy (mesh->triangles, triangles, triangles_size);
  return kl_mesh_check (mesh, error) ? kl_value_new_from_data (&kl_mesh_type, &mesh) : NULL;
}

/**
 * kl_value_new_mesh:
 * @coordinates: (array length=n_coordinates): x, y and z of each point
 * @n_coordinates: three times the number of points
 * @indices: (array length=n_indices): the three points of each triangle, counted from 0, and
 *   anticlockwise as seen from above
 * @n_indices: three times the number of triangles
 * @error: return location for an error
 *
 * Copies the arrays once. Every copy of the value, and every port that is set to it, shares them.
 *
 * Returns: (transfer full): a `mesh`
 */
KlValue *
kl_value_new_mesh (const float *coordinates, gsize n_coordinates, const guint32 *indices, gsize n_indices,
                   GError **error)
{
  g_return_val_if_fail ((coordinates || n_coordinates == 0) && (indices || n_indices == 0), NULL);

  return copy_mesh (coordinates, n_coordinates * sizeof *coordinates, indices, n_indices * sizeof *indices,
                    error);
}

/**
 * kl_value_new_mesh_from_bytes:
 * @coordinates: 32-bit floats, in the machine's byte order
 * @indices: unsigned 32-bit integers, in the machine's byte order
 * @error: return location for an error
 *
 * Like kl_value_new_mesh(), and faster from a language that would convert each number.
 *
 * Returns: (transfer full): a `mesh`
 */
KlValue *
kl_value_new_mesh_from_bytes (GBytes *coordinates, GBytes *indices, GError **error)
{
  g_return_val_if_fail (coordinates && indices, NULL);

  return copy_mesh (g_bytes_get_data (coordinates, NULL), g_bytes_get_size (coordinates),
                    g_bytes_get_data (indices, NULL), g_bytes_get_size (indices), error);
}

/**
 * kl_value_get_mesh_coordinates:
 * @self: a `mesh`
 * @n_coordinates: (out): three times the number of points
 *
 * Returns: (transfer none) (array length=n_coordinates): x, y and z of each point
 */
const float *
kl_value_get_mesh_coordinates (const KlValue *self, gsize *n_coordinates)
{
  *n_coordinates = 0;
  g_return_val_if_fail (self->type == &kl_mesh_type, NULL);

  *n_coordinates = 3 * kl_mesh_of (self->data)->n_points;
  return (const float *) kl_mesh_of (self->data)->points;
}

/**
 * kl_value_get_mesh_indices:
 * @self: a `mesh`
 * @n_indices: (out): three times the number of triangles
 *
 * Returns: (transfer none) (array length=n_indices): the three points of each triangle
 */
const guint32 *
kl_value_get_mesh_indices (const KlValue *self, gsize *n_indices)
{
  *n_indices = 0;
  g_return_val_if_fail (self->type == &kl_mesh_type, NULL);

  *n_indices = 3 * kl_mesh_of (self->data)->n_triangles;
  return (const guint32 *) kl_mesh_of (self->data)->triangles;
}

/**
 * kl_value_get_mesh_bytes:
 * @self: a `mesh`
 * @coordinates: (out) (transfer full): its points
 * @indices: (out) (transfer full): its triangles
 *
 * Gives copies of the arrays, as kl_value_new_mesh_from_bytes() takes them.
 */
void
kl_value_get_mesh_bytes (const KlValue *self, GBytes **coordinates, GBytes **indices)
{
  gsize n_coordinates, n_indices;
  const float *points = kl_value_get_mesh_coordinates (self, &n_coordinates);
  const guint32 *triangles = kl_value_get_mesh_indices (self, &n_indices);

  *coordinates = g_bytes_new (points, n_coordinates * sizeof *points);
  *indices = g_bytes_new (triangles, n_indices * sizeof *triangles);
}
