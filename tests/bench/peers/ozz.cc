// The crowd workload on ozz-animation. It reads a character as `keyloom-bench describe` prints it.
#include "../characters.h"

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/containers/vector.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>

#include <fstream>
#include <vector>

using namespace ozz::animation;
using namespace ozz::animation::offline;

struct Rig {
  ozz::unique_ptr<Skeleton> skeleton;
  RawAnimation raw[2];
};

struct Character {
  SamplingJob::Context contexts[2];
  float ratios[2];
  ozz::vector<ozz::math::Float4x4> worlds;
};

// The poses on the way are shared, so that they stay in the cache.
struct Crowd {
  const Skeleton *skeleton;
  ozz::unique_ptr<Animation> clips[2];
  ozz::vector<ozz::math::SoaTransform> poses[3];
  std::vector<Character> characters;
};

static void
must (bool has_succeeded)
{
  if (!has_succeeded)
    abort ();
}

static void
add_children (RawSkeleton::Joint::Children &children, const std::vector<int> &parents, int parent)
{
  for (int j = 0; j < (int) parents.size (); j++)
    if (parents[j] == parent) {
      children.emplace_back ();
      children.back ().name = std::to_string (j).c_str ();
      children.back ().transform = ozz::math::Transform::identity ();
      add_children (children.back ().children, parents, j);
    }
}

static RawAnimation::JointTrack
read_track (std::istream &input)
{
  RawAnimation::JointTrack track;

  for (int part = 0, n; part < 3 && input >> n; part++)
    for (float at, x, y, z, w; n-- > 0 && input >> at >> x >> y >> z >> w;)
      if (part == 0)
        track.translations.push_back ({ at, { x, y, z } });
      else if (part == 1)
        track.rotations.push_back ({ at, { x, y, z, w } });
      else
        track.scales.push_back ({ at, { x, y, z } });
  return track;
}

// Keys that add nothing are dropped, as ozz's own importer would drop them.
static Rig
read_rig (std::istream &&input)
{
  AnimationOptimizer optimizer;
  RawSkeleton bones;
  size_t n;
  Rig rig;

  input >> n;
  std::vector<int> parents (n);
  for (int &parent : parents)
    input >> parent;
  add_children (bones.roots, parents, -1);
  rig.skeleton = SkeletonBuilder () (bones);
  optimizer.setting.tolerance = 1e-5F;
  for (RawAnimation &raw : rig.raw) {
    std::vector<RawAnimation::JointTrack> tracks;
    RawAnimation whole;

    input >> whole.duration;
    while (tracks.size () < n)
      tracks.push_back (read_track (input));
    for (const char *name : rig.skeleton->joint_names ())
      whole.tracks.push_back (tracks[std::stoi (name)]);
    must (input.good () && optimizer (whole, *rig.skeleton, &raw));
  }
  return rig;
}

static void
pose (Crowd &crowd, Character &character)
{
  BlendingJob::Layer layers[2];
  BlendingJob blending;
  LocalToModelJob placing;

  for (int k = 0; k < 2; k++) {
    SamplingJob sampling;

    sampling.animation = crowd.clips[k].get ();
    sampling.context = &character.contexts[k];
    sampling.ratio = character.ratios[k];
    sampling.output = make_span (crowd.poses[k]);
    must (sampling.Run ());
    layers[k].transform = make_span (crowd.poses[k]);
    layers[k].weight = (float) blend_weights[k];
  }
  blending.layers = layers;
  blending.rest_pose = crowd.skeleton->joint_rest_poses ();
  blending.output = make_span (crowd.poses[2]);
  placing.skeleton = crowd.skeleton;
  placing.input = make_span (crowd.poses[2]);
  placing.output = make_span (character.worlds);
  must (blending.Run () && placing.Run ());
}

static void
play_forward (void *data, uint32_t step)
{
  Crowd &crowd = *(Crowd *) data;

  for (Character &character : crowd.characters) {
    for (int k = 0; k < 2; k++) {
      character.ratios[k] += 1.0F / FRAME_RATE / crowd.clips[k]->duration ();
      character.ratios[k] -= character.ratios[k] >= 1;
    }
    pose (crowd, character);
  }
}

static void
play_at_random (void *data, uint32_t step)
{
  Crowd &crowd = *(Crowd *) data;
  uint32_t i = 0;

  for (Character &character : crowd.characters) {
    character.ratios[0] = character.ratios[1] = (float) random_phase (i++, step);
    pose (crowd, character);
  }
}

static void
time_crowd (const char *name, const Rig &rig, uint32_t n, bool is_random, float iframe_interval)
{
  Crowd crowd{ rig.skeleton.get (), {}, {}, std::vector<Character> (n) };
  const int n_joints = rig.skeleton->num_joints ();
  Character &first = crowd.characters[0];
  AnimationBuilder builder;
  double sum = 0;

  builder.iframe_interval = iframe_interval;
  for (auto &pose : crowd.poses)
    pose.resize (rig.skeleton->num_soa_joints ());
  for (int k = 0; k < 2; k++) {
    crowd.clips[k] = builder (rig.raw[k]);
    for (uint32_t i = 0; i < n; i++) {
      crowd.characters[i].contexts[k].Resize (n_joints);
      crowd.characters[i].ratios[k] = (float) starting_phase (i);
      crowd.characters[i].worlds.resize (n_joints);
    }
  }
  const double time =
    time_steps (N_ROUNDS, count_frames (n), is_random ? play_at_random : play_forward, &crowd);

  for (int k = 0; k < 2; k++)
    first.ratios[k] = (float) checked_time / crowd.clips[k]->duration ();
  pose (crowd, first);
  for (const auto &world : first.worlds)
    sum += sum_position ((const float *) &world);
  report_character (name, is_random, n, time / n / n_joints, sum);
}

// Forward play is timed with and without key frames to seek to, and the faster counts.
int
main (int argc, char **argv)
{
  const Rig rig = read_rig (std::ifstream (argv[1]));
  AnimationBuilder builder;

  builder.iframe_interval = 0.1F;
  report ((std::string (argv[2]) + "-clip-memory").c_str (), (double) builder (rig.raw[1])->size (), 0);
  for (uint32_t n : { 1, (int) N_CHARACTERS }) {
    time_crowd (argv[2], rig, n, false, 0);
    time_crowd (argv[2], rig, n, false, 0.1F);
    time_crowd (argv[2], rig, n, true, 0.1F);
  }
}
