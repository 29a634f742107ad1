#include "kl-nodes-private.h"

enum { SPATIAL };
enum { TENSION, CONTINUITY, BIAS };

static void
find_spatial_slope (const KlCorner *corner, double *slope)
{
  KlCorner chosen = *corner;

  if (corner->part == KL_PART_PATH && corner->parameters[SPATIAL] == 0)
    chosen.part = KL_PART_NUMBERS;
  kl_corner_compute_smooth_slope (&chosen, slope);
}

/* Kochanek–Bartels, corrected for uneven spacing. */
static void
find_tcb_slope (const KlCorner *corner, double *slope)
{
  const double *tcb = corner->tcb ? corner->tcb : corner->parameters;
  const double continuity = corner->side == KL_SIDE_IN ? -tcb[CONTINUITY] : tcb[CONTINUITY];
  const double span = (corner->before.duration + corner->after.duration) *
                      (corner->before.is_missing || corner->after.is_missing ? 2 : 1);

  for (guint i = 0; i < corner->n; i++)
    slope[i] = (1 - tcb[TENSION]) *
               ((1 + continuity) * (1 + tcb[BIAS]) * corner->before.chord[i] +
                (1 - continuity) * (1 - tcb[BIAS]) * corner->after.chord[i]) /
               span;
}

#define SMOOTH .name = "smooth", .help = "Eases at the ends and at holds, and never overshoots."

const KlNodeInfo kl_interpolator_nodes[] = {
  { KL_NODE_INFO_INIT, SMOOTH, .types = KL_NUMERIC_TYPES,
    .interpolation = &(const KlInterpolation){ "smooth", .find_slope = kl_corner_compute_smooth_slope } },
  { KL_NODE_INFO_INIT, SMOOTH, .types = "vec2 vec3 transform matrix",
    .interpolation = &(const KlInterpolation){ "smooth", .find_slope = find_spatial_slope },
    PORTS (
      { "spatial", "bool", "round corners as a path; if false, treat each axis alone", .initial = "1" }) },
  { KL_NODE_INFO_INIT, .name = "step", .help = "Holds each key until the next.", .types = KL_EVERY_TYPE,
    .interpolation = &(const KlInterpolation){ "step", .holds = TRUE } },
  { KL_NODE_INFO_INIT, .name = "linear", .help = "Joins keys by straight lines at constant speed.",
    .types = KL_NUMERIC_TYPES, .interpolation = &(const KlInterpolation){ "linear" } },
  { KL_NODE_INFO_INIT, .name = "tcb",
    .help = "A Kochanek–Bartels spline. Its inputs serve keys that have no tcb of their own.",
    .types = KL_NUMERIC_TYPES,
    .interpolation = &(const KlInterpolation){ "tcb", .find_slope = find_tcb_slope },
    PORTS ({ "tension", "float", "1 stops at each key, -1 swings wide" },
           { "continuity", "float", "0 is smooth, -1 makes a corner" },
           { "bias", "float", "1 overshoots, -1 anticipates" }) },
  { 0 },
};
