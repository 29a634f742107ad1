/* Triangle meshes. A port of type `mesh` holds a pointer to one, or NULL for the empty mesh. */
#pragma once

#include "value/kl-value-private.h"
#include "value/kl-vector-private.h"

typedef struct KlMeshTree KlMeshTree;

/* Counted, and immutable once a port or a value has it. */
typedef struct {
  gsize n_points, n_triangles;
  float (*points)[3];
  guint32 (*triangles)[3];

  /* The first thread that needs one of these derives it for all. */
  KlMeshTree *tree;
  float (*normals)[3];

  void (*on_free) (gsize n_triangles); /* or NULL */
} KlMesh;

/* A place on a mesh. */
typedef struct {
  guint32 triangle;
  double weights[3]; /* of the triangle's corners */
  double point[3];
} KlMeshPlace;

extern const KlValueType kl_mesh_type;

/* The caller fills its points and triangles. */
KlMesh *kl_mesh_new (gsize n_points, gsize n_triangles);
void kl_mesh_unref (KlMesh *self);

/* The mesh in a raw value; never NULL. */
KlMesh *kl_mesh_of (gconstpointer data);

/* Refuses points that are not finite, and corners that name no point. */
gboolean kl_mesh_check (const KlMesh *self, GError **error);

/* Needs a triangle and a finite @point. Of triangles that are equally near, the first wins. */
void kl_mesh_find_nearest (KlMesh *self, const double point[3], KlMeshPlace *place);
void kl_mesh_tree_free (KlMeshTree *self);

/* Of unit length, and continuous between triangles that share their points. */
void kl_mesh_find_normal (KlMesh *self, const KlMeshPlace *place, double normal[3]);

static inline void
kl_mesh_get_corners (const KlMesh *self, gsize triangle, double corners[3][3])
{
  for (guint i = 0; i < 3; i++)
    kl_widen (self->points[self->triangles[triangle][i]], 3, corners[i]);
}

/* The normal of the side from which @corners run anticlockwise, as long as twice their area. */
static inline void
kl_triangle_find_normal (double corners[3][3], double normal[3])
{
  double first[3], second[3];

  kl_subtract (corners[1], corners[0], 3, first);
  kl_subtract (corners[2], corners[0], 3, second);
  kl_cross (first, second, normal);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlMesh, kl_mesh_unref)
