/* What Keyloom's benchmark and the C++ peer share: the inputs, the stopwatch and the report. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum {
  N_CURVES = 10000,
  N_KEYS = 100,
  N_CHAINS = 1000,
  N_DRIVERS = 8,
  N_LINKS = 10,
  FRAME_RATE = 60,
  FIRST_FRAME = 12,
  N_FRAMES = 300,
  N_SCRUBS = 100,
  CHECKED_FRAME = 100,
  N_ROUNDS = 5,
  N_EDITED_CHAINS = 50,
  EDITED_KEY = 8,
  N_INSERTS_A_ROUND = 8,
  N_FRAME_INSERTS_A_ROUND = 2,
};

/* From 0 to 1, and the same in every language. */
static inline double
noise (uint32_t a, uint32_t b)
{
  uint32_t x = a * 0x9E3779B1U + b * 0x85EBCA77U + 1;

  x = (x ^ x >> 16) * 0x7feb352dU;
  x = (x ^ x >> 15) * 0x846ca68bU;
  return (x ^ x >> 16) / 0x1p32;
}

typedef struct {
  double time, value, slope;
} CurveKey;

static inline CurveKey
curve_key (uint32_t curve, uint32_t k, int is_still)
{
  CurveKey key = { 0.2 * (k + 0.8 * noise (curve, 3 * k)), 2 * noise (curve, is_still ? 1 : 3 * k + 1) - 1,
                   is_still ? 0 : 10 * noise (curve, 3 * k + 2) - 5 };

  return key;
}

static inline uint32_t
edited_chain (uint32_t edit)
{
  return edit * 37 % N_CHAINS;
}

static inline double
nanoseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

/* Calls @action for the steps 0 to @n_rounds · @n_steps, and gives the time of one step in the best
 * round. */
static inline double
time_steps (uint32_t n_rounds, uint32_t n_steps, void (*action) (void *data, uint32_t step), void *data)
{
  double best = INFINITY;

  for (uint32_t round = 0; round < n_rounds; round++) {
    double start = nanoseconds ();

    for (uint32_t step = 0; step < n_steps; step++)
      action (data, round * n_steps + step);
    best = fmin (best, (nanoseconds () - start) / n_steps);
  }
  return best;
}

static inline void
report (const char *row, double time, double sum)
{
  printf ("{\"row\": \"%s\", \"ns\": %.6g, \"sum\": %.9g}\n", row, time, sum);
}

/* The second row has the most bytes that the process has held. */
static inline void
report_load (double time, double sum)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  report ("load", time, sum);
  report ("load-memory", 1024 * (double) usage.ru_maxrss, sum);
}
