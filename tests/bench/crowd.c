/* Characters that share a rig, each blending two clips with a player of its own. */
#include "bench.h"
#include "characters.h"

#define N_WEIGHED 50

typedef struct {
  KlGraph *graph;
  GPtrArray *joints;
  KlClip *clips[2];
  double durations[2];
} Rig;

typedef struct {
  KlPlayer *player;
  KlPlayback *playbacks[2];
  KlRequest *request;
} Character;

typedef struct {
  const Rig *rig;
  guint n;
  Character characters[N_CHARACTERS];
  KlRequest *requests[N_CHARACTERS];
} Crowd;

static const char *const parts[] = { "position", "rotation", "scale" };

void
add_pose_keys (KlTrack *track, guint clip, guint joint, guint part)
{
  must (kl_node_set_string (KL_NODE (track), "interpolator", "linear", NULL));
  for (guint key = 0; key <= CLIP_SECONDS * KEY_RATE; key++) {
    const Pose pose = find_pose (clip, joint, key);
    const double *const values[] = { pose.position, pose.rotation, pose.scale };

    must (kl_track_add_key_numbers (track, (double) key / KEY_RATE, values[part], part == 1 ? 4 : 3, NULL) !=
          0);
  }
}

/* It is packed, as the clips of a file are. */
static void
add_clip (KlGraph *graph, const GPtrArray *joints, const char *name, guint which)
{
  KlClip *clip = kl_graph_add_clip (graph, name, NULL);

  for (guint i = 0; i < 3 * joints->len; i++)
    add_pose_keys (kl_clip_add_channel (clip, joints->pdata[i / 3], parts[i % 3], NULL), which, i / 3, i % 3);
  must (kl_clip_pack (clip, NULL));
}

static KlGraph *
make_crowd_graph (void)
{
  KlGraph *graph = kl_graph_new ();
  g_autoptr (GPtrArray) joints = g_ptr_array_new ();

  kl_graph_set_undo_limit (graph, 0);
  for (guint j = 0; j < N_JOINTS; j++) {
    g_ptr_array_add (joints, add_node (graph, "transform"));
    must (j == 0 ||
          kl_node_connect_port (joints->pdata[j], "parent", joints->pdata[parent_of (j)], "world", NULL));
  }
  add_clip (graph, joints, "slow", 0);
  add_clip (graph, joints, "fast", 1);
  return graph;
}

/* With no @arguments it is the crowd's own. Otherwise they are a file and two of its clips. */
static Rig
load_rig (char **arguments)
{
  g_autoptr (GError) error = NULL;
  Rig self = { *arguments ? kl_graph_new_from_file (*arguments, &error) : make_crowd_graph () };

  if (error)
    g_error ("%s", error->message);
  self.joints = kl_graph_list_nodes (self.graph);
  for (guint i = self.joints->len; i-- > 0;)
    if (!kl_node_find_port (self.joints->pdata[i], "world", NULL))
      g_ptr_array_remove_index (self.joints, i);
  for (guint i = 0; i < 2; i++) {
    must ((self.clips[i] = kl_graph_find_clip (self.graph,
                                               *arguments ? arguments[1 + i]
                                               : i == 0   ? "slow"
                                                          : "fast",
                                               NULL)) != NULL);
    self.durations[i] = kl_clip_get_duration (self.clips[i]);
  }
  return self;
}

static void
clear_rig (Rig *self)
{
  g_ptr_array_unref (self->joints);
  g_object_unref (self->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rig, clear_rig)

static void
init_character (Character *self, const Rig *rig, double phase)
{
  g_autoptr (KlInstance) instance = kl_graph_new_instance (rig->graph);

  self->player = kl_player_new (instance, NULL);
  self->request = kl_request_new (instance);
  for (guint i = 0; i < 2; i++) {
    self->playbacks[i] = g_object_new (KL_TYPE_PLAYBACK, "clip", rig->clips[i], "repeat", 0, "weight",
                                       blend_weights[i], "time", phase * rig->durations[i], NULL);
    must (kl_player_start (self->player, self->playbacks[i], 0, NULL));
  }
  for (guint j = 0; j < rig->joints->len; j++)
    must (kl_request_add (self->request, rig->joints->pdata[j], "world", NULL));
}

static void
clear_character (Character *self)
{
  g_object_unref (self->request);
  g_object_unref (self->playbacks[0]);
  g_object_unref (self->playbacks[1]);
  g_object_unref (self->player);
}

static void
play_forward (void *crowd, uint32_t step)
{
  const Crowd *self = crowd;

  for (const Character *one = self->characters; one < self->characters + self->n; one++)
    must (kl_player_advance (one->player, 1.0 / FRAME_RATE, NULL) && kl_request_update (one->request, NULL));
}

static void
play_at_random (void *crowd, uint32_t step)
{
  const Crowd *self = crowd;

  for (guint i = 0; i < self->n; i++) {
    for (guint k = 0; k < 2; k++)
      kl_playback_seek (self->characters[i].playbacks[k], random_phase (i, step) * self->rig->durations[k]);
    must (kl_request_update (self->characters[i].request, NULL));
  }
}

static double
sum_pose (const Character *self)
{
  double sum = 0;

  for (guint k = 0; k < 2; k++)
    kl_playback_seek (self->playbacks[k], checked_time);
  must (kl_request_update (self->request, NULL));
  for (guint j = 0; j < kl_request_get_n_ports (self->request); j++)
    sum += sum_position (kl_request_get_data (self->request)[j]);
  return sum;
}

static Crowd *
new_crowd (const Rig *rig, guint n)
{
  Crowd *self = g_new (Crowd, 1);

  self->rig = rig;
  self->n = n;
  for (guint i = 0; i < n; i++) {
    init_character (&self->characters[i], rig, starting_phase (i));
    self->requests[i] = self->characters[i].request;
  }
  return self;
}

static void
free_crowd (Crowd *self)
{
  for (guint i = 0; i < self->n; i++)
    clear_character (&self->characters[i]);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Crowd, free_crowd)

static void
time_crowd (const char *name, const Rig *rig, guint n, gboolean is_random)
{
  g_autoptr (Crowd) self = new_crowd (rig, n);
  const double time =
    time_steps (N_ROUNDS, count_frames (n), is_random ? play_at_random : play_forward, self);

  report_character (name, is_random, n, time / n / rig->joints->len, sum_pose (self->characters));
}

/* Over the blend, one clip plays on an arm, and the other is added to the whole. */
static double
time_layers (const Rig *rig)
{
  g_autoptr (Crowd) crowd = new_crowd (rig, 1);
  g_autoptr (KlMask) arm = kl_mask_new ();

  kl_mask_add_subtree (arm, kl_node_get_name (rig->joints->pdata[8]), 0.8);
  for (guint i = 0; i < 2; i++) {
    g_autoptr (KlPlayback) playback = g_object_new (KL_TYPE_PLAYBACK, "clip", rig->clips[i], "repeat", 0,
                                                    "layer", 1 + i, "additive", i == 1, NULL);

    kl_playback_set_mask (playback, i == 0 ? arm : NULL);
    must (kl_player_start (crowd->characters->player, playback, 0, NULL));
  }
  return time_steps (N_ROUNDS, count_frames (1), play_forward, crowd) / rig->joints->len;
}

static void
play_each_clip (const Rig *rig)
{
  g_autoptr (GPtrArray) clips = kl_graph_list_clips (rig->graph);
  Rig one = *rig;

  for (guint i = 0; i < clips->len; i++) {
    g_autoptr (Crowd) crowd = NULL;

    one.clips[0] = clips->pdata[i];
    play_forward (crowd = new_crowd (&one, 1), 0);
  }
}

static void
report_bytes (const char *name, const char *what, const Rig *rig, double before)
{
  g_autofree char *row = g_strjoin ("-", name, what, "memory", NULL);

  play_each_clip (rig);
  report (row, (count_allocated_bytes () - before) / N_WEIGHED, 0);
}

/* What each of many copies of a clip adds to the program once it has been played, packed and then edited. The copies share nothing. */
static void
weigh_clips (const char *name, const Rig *rig)
{
  KlClip *copies[N_WEIGHED];
  double before;

  kl_graph_set_undo_limit (rig->graph, 0);
  play_each_clip (rig);
  before = count_allocated_bytes ();
  for (guint i = 0; i < N_WEIGHED; i++) {
    g_autofree char *copy = g_strdup_printf ("copy-%u", i);

    must (kl_clip_pack (copies[i] = kl_clip_rebind (rig->clips[1], rig->graph, copy, NULL, NULL), NULL));
  }
  report_bytes (name, "clip", rig, before);
  for (guint i = 0; i < N_WEIGHED; i++) {
    g_autoptr (GPtrArray) channels = kl_clip_list_channels (copies[i]);

    must (kl_node_set_string (channels->pdata[0], "after", "hold", NULL));
  }
  report_bytes (name, "edited-clip", rig, before);
}

void
bench_crowd (const char *name, char **arguments)
{
  g_auto (Rig) rig = load_rig (arguments);

  for (guint i = 0; i < 4; i++)
    time_crowd (name, &rig, i % 2 ? N_CHARACTERS : 1, i >= 2);
  if (!*arguments)
    report ("crowd-layers", time_layers (&rig), 0);
  weigh_clips (name, &rig);
}

static void
play_together (void *crowd, uint32_t step)
{
  Crowd *self = crowd;

  for (guint i = 0; i < self->n; i++)
    must (kl_player_advance (self->characters[i].player, 1.0 / FRAME_RATE, NULL));
  must (kl_request_update_all (self->requests, self->n, NULL));
}

void
bench_crowd_on_threads (void)
{
  g_auto (Rig) rig = load_rig ((char *[]){ NULL });
  g_autoptr (Crowd) self = new_crowd (&rig, N_CHARACTERS);

  time_threads ("threads-crowd", N_CROWD_FRAMES, play_together, self);
}

static void
print_numbers (double time, const KlValue *value)
{
  gsize n;
  g_autofree double *numbers = kl_value_get_numbers (value, &n);

  printf (" %.9g", time);
  for (gsize i = 0; i < 4; i++)
    printf (" %.9g", i < n ? numbers[i] : 0);
}

/* A port with no channel has its rest value as its one key. */
static void
print_keys (KlClip *clip, KlNode *joint, const char *port)
{
  KlTrack *channel = kl_clip_find_channel (clip, joint, port);
  g_autoptr (KlValue) rest = kl_node_read (joint, port, NULL);

  printf ("\n%u", channel ? kl_track_get_n_keys (channel) : 1);
  if (!channel)
    print_numbers (0, rest);
  for (guint i = 0; channel && i < kl_track_get_n_keys (channel); i++) {
    g_autoptr (KlKey) key = kl_track_get_key (channel, kl_track_get_key_id (channel, i));

    print_numbers (kl_key_get_at (key), kl_key_get_value (key));
  }
}

/* The count of joints and their parents; then each clip's duration, and a counted list of keys for each
 * part of each joint. */
void
describe_character (char **arguments)
{
  g_auto (Rig) rig = load_rig (arguments);

  printf ("%u", rig.joints->len);
  for (guint j = 0, parent; j < rig.joints->len; j++)
    printf (" %d",
            g_ptr_array_find (rig.joints, kl_node_get_source (rig.joints->pdata[j], "parent", NULL), &parent)
              ? (int) parent
              : -1);
  for (guint i = 0; i < 2; i++) {
    printf ("\n%.9g", rig.durations[i]);
    for (guint j = 0; j < 3 * rig.joints->len; j++)
      print_keys (rig.clips[i], rig.joints->pdata[j / 3], parts[j % 3]);
  }
  putchar ('\n');
}
