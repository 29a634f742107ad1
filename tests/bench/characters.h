/* The crowd's character, and what Keyloom and ozz-animation share of timing any character. */
#pragma once

#include "workloads.h"

enum { N_JOINTS = 64, N_CHARACTERS = 1000, KEY_RATE = 30, CLIP_SECONDS = 2, N_CROWD_FRAMES = 120 };

static const double blend_weights[2] = { 0.6, 0.4 }, checked_time = 0.51;

typedef struct {
  double position[3], rotation[4], scale[3];
} Pose;

/* A spine, two arms with five fingers each, and two legs. */
static inline uint32_t
parent_of (uint32_t joint)
{
  if (joint % 4 != 0 || joint == 4)
    return joint - 1;
  if (joint == 8 || joint == 32)
    return 4;
  return joint >= 56 ? 0 : joint < 32 ? 11 : 35;
}

static inline Pose
find_pose (uint32_t clip, uint32_t joint, uint32_t key)
{
  const double phase = acos (-1) * key / KEY_RATE * (clip + 1) + joint, size = 1 + 0.1 * sin (phase);
  const double half_angle = 0.3 * sin (phase), along = sin (half_angle) / sqrt (1.25);
  const Pose pose = {
    { 0.05 * sin (phase), 0.2 + 0.05 * cos (phase), 0 },
    { along * sin (joint), along * cos (joint), along / 2, cos (half_angle) },
    { size, size, size },
  };

  return pose;
}

/* How far through its clips a character is at its start, and at random in a frame. */
static inline double
starting_phase (uint32_t character)
{
  return noise (character, 7);
}

static inline double
random_phase (uint32_t character, uint32_t frame)
{
  return noise (character, frame + 8);
}

/* One character gets more frames, so that the clock's own cost does not count. */
static inline uint32_t
count_frames (uint32_t n_characters)
{
  return n_characters == 1 ? 100 * N_CROWD_FRAMES : N_CROWD_FRAMES;
}

static inline void
report_character (const char *name, int is_random, uint32_t n_characters, double time, double sum)
{
  char row[100];

  (void) snprintf (row, sizeof row, "%s-%s-%u", name, is_random ? "random" : "forward", n_characters);
  report (row, time, sum);
}

static inline double
sum_position (const float *matrix)
{
  return (double) matrix[12] + matrix[13] + matrix[14];
}
