/* A crowd that shares one skeleton, with one clip as plain tracks. The yardstick is the cost of
 * copying as many matrices. */
#include "bench.h"
#include "characters.h"

#include <cglm/affine.h>
#include <cglm/quat.h>

#define CHECKED_KEY 15

typedef struct {
  KlInstance *instances[N_CHARACTERS];
  KlRequest *requests[N_CHARACTERS];
  double starts[N_CHARACTERS];
  mat4 originals[N_CHARACTERS][N_JOINTS], copies[N_CHARACTERS][N_JOINTS];
} Crowd;

static KlNode *
add_joint (KlGraph *graph, guint index)
{
  static const char *const ports[] = { "position", "rotation", "scale" };
  KlNode *joint = add_node (graph, "transform");

  for (guint part = 0; part < G_N_ELEMENTS (ports); part++)
    add_pose_keys (kl_node_animate (joint, ports[part], NULL, NULL, NULL, NULL), 0, index, part);
  return joint;
}

static void
play (void *crowd, uint32_t step)
{
  const Crowd *self = crowd;

  for (guint i = 0; i < N_CHARACTERS; i++) {
    const double time = self->starts[i] + (double) step / FRAME_RATE;

    kl_instance_set_time (self->instances[i], time - CLIP_SECONDS * floor (time / CLIP_SECONDS));
    must (kl_request_update (self->requests[i], NULL));
  }
}

static void
copy (void *crowd, uint32_t step)
{
  Crowd *self = crowd;

  memcpy (self->copies, self->originals, sizeof self->copies);
}

/* The same pose by cglm alone, as a check. */
static void
pose_directly (mat4 worlds[N_JOINTS])
{
  for (guint joint = 0; joint < N_JOINTS; joint++) {
    const Pose pose = find_pose (0, joint, CHECKED_KEY);
    mat4 local;

    glm_translate_make (
      local, (vec3){ (float) pose.position[0], (float) pose.position[1], (float) pose.position[2] });
    glm_quat_rotate (local,
                     (versor){ (float) pose.rotation[0], (float) pose.rotation[1], (float) pose.rotation[2],
                               (float) pose.rotation[3] },
                     local);
    glm_scale_uni (local, (float) pose.scale[0]);
    glm_mat4_mul (joint == 0 ? GLM_MAT4_IDENTITY : worlds[parent_of (joint)], local, worlds[joint]);
  }
}

void
bench_skeletons (void)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();
  Crowd *self = g_aligned_alloc0 (1, sizeof *self, 64);
  KlNode *joints[N_JOINTS];
  double time, sum = 0, copied_sum = 0;

  for (guint j = 0; j < N_JOINTS; j++) {
    joints[j] = add_joint (graph, j);
    must (j == 0 || kl_node_connect_port (joints[j], "parent", joints[parent_of (j)], "world", NULL));
  }
  for (guint i = 0; i < N_CHARACTERS; i++) {
    self->starts[i] = CLIP_SECONDS * starting_phase (i);
    self->instances[i] = kl_graph_new_instance (graph);
    self->requests[i] = kl_request_new (self->instances[i]);
    for (guint j = 0; j < N_JOINTS; j++)
      must (kl_request_add (self->requests[i], joints[j], "world", NULL));
    pose_directly (self->originals[i]);
  }

  time = time_steps (N_ROUNDS, N_CROWD_FRAMES, play, self) / (N_CHARACTERS * N_JOINTS);
  kl_instance_set_time (self->instances[0], (double) CHECKED_KEY / KEY_RATE);
  must (kl_request_update (self->requests[0], NULL));
  for (guint j = 0; j < N_JOINTS; j++)
    sum += sum_position (kl_request_get_data (self->requests[0])[j]);
  report ("skeletons", time, sum);

  time = time_steps (N_ROUNDS, N_CROWD_FRAMES, copy, self) / (N_CHARACTERS * N_JOINTS);
  for (guint j = 0; j < N_JOINTS; j++)
    copied_sum += sum_position (self->copies[N_CHARACTERS - 1][j][0]);
  report ("skeletons-yardstick", time, copied_sum);

  for (guint i = 0; i < N_CHARACTERS; i++) {
    g_object_unref (self->requests[i]);
    g_object_unref (self->instances[i]);
  }
  g_aligned_free (self);
}
