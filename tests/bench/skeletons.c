/* A crowd that shares one skeleton, with one clip as plain tracks. The yardstick is the cost of
 * copying as many matrices. */
#include "bench.h"

#include <cglm/affine.h>
#include <cglm/quat.h>

enum {
  N_JOINTS = 64,
  N_CHARACTERS = 1000,
  KEY_RATE = 30,
  CLIP_SECONDS = 2,
  CHECKED_KEY = 15,
  N_CROWD_FRAMES = 120
};

typedef struct {
  double position[3], rotation[4], scale[3];
} Pose;

typedef struct {
  KlInstance *instances[N_CHARACTERS];
  KlRequest *requests[N_CHARACTERS];
  double starts[N_CHARACTERS];
  mat4 originals[N_CHARACTERS][N_JOINTS], copies[N_CHARACTERS][N_JOINTS];
} Crowd;

/* A spine, two arms with five fingers each, and two legs. */
static guint
parent_of (guint joint)
{
  if (joint % 4 != 0 || joint == 4)
    return joint - 1;
  if (joint == 8 || joint == 32)
    return 4;
  return joint >= 56 ? 0 : joint < 32 ? 11 : 35;
}

static Pose
find_pose (guint joint, guint key)
{
  const double phase = G_PI * key / KEY_RATE + joint, size = 1 + 0.1 * sin (phase);
  const double half_angle = 0.3 * sin (phase), along = sin (half_angle) / sqrt (1.25);

  return (Pose){
    { 0.05 * sin (phase), 0.2 + 0.05 * cos (phase), 0 },
    { along * sin (joint), along * cos (joint), along / 2, cos (half_angle) },
    { size, size, size },
  };
}

static KlNode *
add_joint (KlGraph *graph, guint index)
{
  static const struct {
    const char *port, *type;
    gsize offset, n;
  } channels[] = {
    { "position", "track.vec3", offsetof (Pose, position), 3 },
    { "rotation", "track.quat", offsetof (Pose, rotation), 4 },
    { "scale", "track.vec3", offsetof (Pose, scale), 3 },
  };
  KlNode *joint = add_node (graph, "transform");

  for (guint i = 0; i < G_N_ELEMENTS (channels); i++) {
    KlNode *track = add_node (graph, channels[i].type);

    must (kl_node_set_string (track, "interpolator", "linear", NULL) &&
          kl_node_connect_port (joint, channels[i].port, track, "value", NULL));
    for (guint key = 0; key <= CLIP_SECONDS * KEY_RATE; key++) {
      const Pose pose = find_pose (index, key);

      must (kl_track_add_key_numbers (KL_TRACK (track), (double) key / KEY_RATE,
                                      (const double *) &pose + channels[i].offset / sizeof (double),
                                      channels[i].n, NULL) != 0);
    }
  }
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
    const Pose pose = find_pose (joint, CHECKED_KEY);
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

static double
sum_position (const float *matrix)
{
  return (double) matrix[12] + matrix[13] + matrix[14];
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
    self->starts[i] = CLIP_SECONDS * noise (i, 7);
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
  report ("skeletons-copy", time, copied_sum);

  for (guint i = 0; i < N_CHARACTERS; i++) {
    g_object_unref (self->requests[i]);
    g_object_unref (self->instances[i]);
  }
  g_aligned_free (self);
}
