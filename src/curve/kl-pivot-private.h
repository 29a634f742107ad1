/* Transforms that turn about a pivot, as the ten numbers of a KlTransform. */
#pragma once

#include <glib.h>

#define KL_TRANSFORM_NUMBERS 10

/* With a @sign of 1, makes the position that of the pivot. With -1, makes it the origin's again. */
void kl_pivot_shift (double transform[KL_TRANSFORM_NUMBERS], const float pivot[3], double sign);

/* Turns a move from @base, about its pivot, into the transform that it arrives at. */
void kl_pivot_apply_move (const double base[KL_TRANSFORM_NUMBERS], const float pivot[3],
                          double transform[KL_TRANSFORM_NUMBERS]);

/* The reverse. */
void kl_pivot_find_move (const double base[KL_TRANSFORM_NUMBERS], const float pivot[3],
                         double transform[KL_TRANSFORM_NUMBERS]);
