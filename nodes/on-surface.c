/* The nearest point is found in the mesh's own space. So the surface can move with no new index, and
 * an object keeps its spot while the surface is squashed. */
#include "kl-aim-private.h"
#include "kl-nodes-private.h"
#include "value/kl-mesh-private.h"

enum {
  MESH,
  SURFACE,
  POSITION,
  HEIGHT,
  HOP,
  HEADING,
  FORWARD_AXIS,
  UP_AXIS,
  WORLD,
  WORLD_POSITION,
  ROTATION,
  NORMAL,
  CONTACT,
  TRIANGLE
};

/* An object hops towards @position itself, which moves smoothly where the nearest point jumps across
 * a hollow. The hop fades out as the way there leans from 60° off the normal to 90°, so that there
 * is no jump beside the rim of an open mesh either. */
static void
find_hop (const double position[3], const KlMeshPlace *place, const double normal[3], double hop[3])
{
  double distance, rise;

  kl_subtract (position, place->point, 3, hop);
  distance = kl_length (hop, 3);
  rise = kl_dot (hop, normal, 3);
  kl_scale (hop, rise > 0 ? fmin (2 * rise / distance, 1) : 0, 3, hop);
}

static void
find_rotation (const KlBatch *batch, gsize lane, const double normal[3], const double heading[3], double q[4])
{
  double forward_axis[3], up_axis[3];

  kl_aim_read (batch, lane, FORWARD_AXIS, forward_axis);
  kl_aim_read (batch, lane, UP_AXIS, up_axis);
  kl_aim_swing (q, up_axis, normal);
  kl_aim_twist (q, up_axis, forward_axis, heading, 1);
}

static void
place_object (KlBatch *batch, gsize lane, KlMesh *mesh, const double position[3])
{
  KlAffine object = { .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } };
  double normal[3], hop[3], heading[3], contact[3], world[16];
  KlMeshPlace place;
  KlBasis surface;

  kl_mesh_find_nearest (mesh, position, &place);
  kl_mesh_find_normal (mesh, &place, normal);
  find_hop (position, &place, normal, hop);
  kl_aim_read (batch, lane, HEADING, heading);
  kl_aim_flatten (heading, normal);

  kl_basis_init (&surface, kl_batch_get_singles (batch, lane, SURFACE));
  kl_basis_point_out (&surface, place.point, contact);
  kl_basis_normal_out (&surface, normal, normal);
  kl_basis_direction_out (&surface, hop, hop);
  kl_basis_direction_out (&surface, heading, heading);

  memcpy (object.position, contact, sizeof contact);
  kl_add_scaled (hop, kl_read_fraction (batch, lane, HOP), 3, object.position);
  kl_add_scaled (normal, kl_batch_get_float (batch, lane, HEIGHT), 3, object.position);
  find_rotation (batch, lane, normal, heading, object.rotation);
  kl_affine_to_matrix (&object, world);

  kl_batch_set_numbers (batch, lane, WORLD, world);
  kl_batch_set_numbers (batch, lane, WORLD_POSITION, object.position);
  kl_batch_set_numbers (batch, lane, ROTATION, object.rotation);
  kl_batch_set_numbers (batch, lane, NORMAL, normal);
  kl_batch_set_numbers (batch, lane, CONTACT, contact);
  kl_batch_set (batch, lane, TRIANGLE, &(gint64){ place.triangle });
}

static void
compute (KlBatch *batch)
{
  KL_FOR_EACH_LANE (lane, batch->lanes) {
    KlMesh *mesh = kl_mesh_of (kl_batch_get (batch, lane, MESH));
    double position[3];

    kl_aim_read (batch, lane, POSITION, position);
    if (mesh->n_triangles == 0)
      kl_batch_fail (batch, lane, "the mesh has no triangles to stand on");
    else if (!isfinite (kl_length (position, 3)))
      kl_batch_fail (batch, lane, "the position is not finite");
    else
      place_object (batch, lane, mesh, position);
  }
}

const KlNodeInfo kl_on_surface_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "on-surface",
    .help = "Stands an object on the point of a mesh that is nearest to a position.", .compute = compute,
    PORTS (
      { "mesh", "mesh", "the surface's triangles" }, { "surface", "matrix", "the surface's world" },
      { "position", "vec3", "where to go, in the surface's space" },
      { "height", "float", "how far to stand off along the normal, in the world's units" },
      { "hop", "float", "0 stays on the surface, and 1 follows a position that is above it", .maximum = 1 },
      { "heading", "vec3", "the way to face, in the surface's space", .initial = "0 0 1" }, KL_AIM_OWN_AXES,
      { "world", "matrix", "the object's place, with no scale; a parent for a transform", KL_PORT_OUTPUT },
      { "world-position", "vec3", "the position of that", KL_PORT_OUTPUT },
      { "rotation", "quat", "the rotation of that", KL_PORT_OUTPUT },
      { "normal", "vec3", "the surface's smooth normal, in the world", KL_PORT_OUTPUT },
      { "contact", "vec3", "the nearest point, in the world", KL_PORT_OUTPUT },
      { "triangle", "int", "the triangle that it lies on, counted from 0", KL_PORT_OUTPUT }) },
  { 0 },
};
