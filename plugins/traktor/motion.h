/* How Traktor moves things: its spline, and its angles. */
#pragma once

#include <keyloom-plugin.h>

extern const KlNodeInfo traktor_interpolator_info, traktor_angles_info;

/* The heading, pitch and bank of a unit quaternion. */
void traktor_find_angles (const double q[4], double angles[3]);
