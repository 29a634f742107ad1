/* The nearest place on a mesh, through a tree of boxes around its triangles. */
#include "value/kl-mesh-private.h"

#define LEAF_SIZE 4

typedef struct {
  float low[3], high[3];
} Box;

/* A fork has no triangles. Its first child follows it, and its second is the branch @start. */
typedef struct {
  Box box;
  guint32 start, n_triangles;
} Branch;

struct KlMeshTree {
  Branch *branches;
  guint32 *triangles; /* leaf by leaf */
};

typedef struct {
  float centre[3];
  guint32 triangle;
} Item;

typedef struct {
  const KlMesh *mesh;
  const double *point;
  KlMeshPlace *best;
  double least; /* Every distance in this file is squared. */
} Search;

static const Box no_box = { { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } };

static inline void
grow (Box *self, const float low[3], const float high[3])
{
  for (guint axis = 0; axis < 3; axis++) {
    self->low[axis] = MIN (self->low[axis], low[axis]);
    self->high[axis] = MAX (self->high[axis], high[axis]);
  }
}

static inline Box
enclose (const KlMesh *mesh, gsize triangle)
{
  Box box = no_box;

  for (guint i = 0; i < 3; i++)
    grow (&box, mesh->points[mesh->triangles[triangle][i]], mesh->points[mesh->triangles[triangle][i]]);
  return box;
}

static inline float
find_middle (const Box *self, guint axis)
{
  return self->low[axis] / 2 + self->high[axis] / 2;
}

/* Parts @items across the middle of their longest side, and returns the size of the first part.
 * Each cut halves a range of floats, which bounds the depth of the tree. */
static guint32
part (Item *items, guint32 n_items)
{
  Box box = no_box;
  guint32 n_low = 0;
  guint axis = 0;

  for (guint32 i = 0; i < n_items; i++)
    grow (&box, items[i].centre, items[i].centre);
  for (guint other = 1; other < 3; other++)
    if (box.high[other] - box.low[other] > box.high[axis] - box.low[axis])
      axis = other;
  for (guint32 i = 0; i < n_items; i++) {
    const Item item = items[i];

    items[i] = items[n_low];
    items[n_low] = item;
    n_low += item.centre[axis] < find_middle (&box, axis);
  }
  return n_low > 0 && n_low < n_items ? n_low : n_items / 2;
}

static Box
add_branch (GArray *branches, const KlMesh *mesh, Item *items, guint32 start, guint32 n_items)
{
  const guint index = branches->len;
  Branch branch = { no_box, start, n_items };

  g_array_set_size (branches, index + 1);
  if (n_items <= LEAF_SIZE) {
    for (guint32 i = start; i < start + n_items; i++) {
      const Box box = enclose (mesh, items[i].triangle);

      grow (&branch.box, box.low, box.high);
    }
  } else {
    const guint32 n_first = part (items + start, n_items);
    const Box first = add_branch (branches, mesh, items, start, n_first);

    branch.start = branches->len;
    branch.n_triangles = 0;
    branch.box = add_branch (branches, mesh, items, start + n_first, n_items - n_first);
    grow (&branch.box, first.low, first.high);
  }
  g_array_index (branches, Branch, index) = branch;
  return branch.box;
}

static KlMeshTree *
build_tree (const KlMesh *mesh)
{
  const guint32 n_items = (guint32) mesh->n_triangles;
  g_autofree Item *items = g_new0 (Item, n_items);
  GArray *branches = g_array_new (FALSE, FALSE, sizeof (Branch));
  KlMeshTree *self = g_new (KlMeshTree, 1);

  for (guint32 i = 0; i < n_items; i++) {
    const Box box = enclose (mesh, i);

    items[i] = (Item){ { find_middle (&box, 0), find_middle (&box, 1), find_middle (&box, 2) }, i };
  }
  add_branch (branches, mesh, items, 0, n_items);
  self->branches = (Branch *) g_array_free (branches, FALSE);
  self->triangles = g_new (guint32, n_items);
  for (guint32 i = 0; i < n_items; i++)
    self->triangles[i] = items[i].triangle;
  return self;
}

void
kl_mesh_tree_free (KlMeshTree *self)
{
  g_free (self->branches);
  g_free (self->triangles);
  g_free (self);
}

/* Gives the point of @box that is nearest to @point. */
static inline void
confine (const Box *box, const double point[3], double nearest[3])
{
  for (guint axis = 0; axis < 3; axis++)
    nearest[axis] = CLAMP (point[axis], box->low[axis], box->high[axis]);
}

static inline double
measure (const Search *self, const double point[3])
{
  double offset[3];

  kl_subtract (point, self->point, 3, offset);
  return kl_dot (offset, offset, 3);
}

static inline double
measure_box (const Search *self, const Box *box)
{
  double nearest[3];

  confine (box, self->point, nearest);
  return measure (self, nearest);
}

/* Rounding must not take a place out of its @box, or the shape of the tree could decide a tie. */
static void
offer (Search *self, KlMeshPlace place, double corners[3][3], const Box *box)
{
  double distance;

  for (guint i = 0; i < 3; i++)
    kl_add_scaled (corners[i], place.weights[i], 3, place.point);
  confine (box, place.point, place.point);
  distance = measure (self, place.point);
  if (distance < self->least || (distance == self->least && place.triangle < self->best->triangle)) {
    self->least = distance;
    *self->best = place;
  }
}

/* The nearest place is straight below the point, or else on an edge that the point lies beyond. A
 * triangle with no area is just its edges. */
static void
search_triangle (Search *self, guint32 triangle)
{
  const Box box = enclose (self->mesh, triangle);
  KlMeshPlace below = { triangle };
  double corners[3][3], normal[3], total = 0;
  gboolean is_inside = TRUE;

  if (measure_box (self, &box) > self->least)
    return;
  kl_mesh_get_corners (self->mesh, triangle, corners);
  kl_triangle_find_normal (corners, normal);
  for (guint i = 0; i < 3; i++) {
    const guint from = (i + 1) % 3, to = (i + 2) % 3;
    double edge[3], offset[3], inwards[3];

    kl_subtract (corners[to], corners[from], 3, edge);
    kl_subtract (self->point, corners[from], 3, offset);
    kl_cross (normal, edge, inwards);
    below.weights[i] = kl_dot (offset, inwards, 3);
    total += below.weights[i];
    if (below.weights[i] <= 0) {
      const double along = kl_dot (offset, edge, 3), whole = kl_dot (edge, edge, 3);
      KlMeshPlace on_edge = { triangle };

      on_edge.weights[to] = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
      on_edge.weights[from] = 1 - on_edge.weights[to];
      offer (self, on_edge, corners, &box);
      is_inside = FALSE;
    }
  }
  if (is_inside) {
    kl_scale (below.weights, 1 / total, 3, below.weights);
    offer (self, below, corners, &box);
  }
}

static void
search_branch (Search *self, const Branch *branch)
{
  const KlMeshTree *tree = self->mesh->tree;

  if (branch->n_triangles > 0) {
    for (guint32 i = 0; i < branch->n_triangles; i++)
      search_triangle (self, tree->triangles[branch->start + i]);
  } else {
    const Branch *children[2] = { branch + 1, tree->branches + branch->start };
    const double distances[2] = { measure_box (self, &children[0]->box),
                                  measure_box (self, &children[1]->box) };
    const guint nearer = distances[1] < distances[0];

    for (guint i = 0; i < 2; i++)
      if (distances[i ^ nearer] <= self->least)
        search_branch (self, children[i ^ nearer]);
  }
}

void
kl_mesh_find_nearest (KlMesh *self, const double point[3], KlMeshPlace *place)
{
  if (g_once_init_enter (&self->tree))
    g_once_init_leave (&self->tree, build_tree (self));

  *place = (KlMeshPlace){ 0 };
  search_branch (&(Search){ self, point, place, INFINITY }, self->tree->branches);
}
