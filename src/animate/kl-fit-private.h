/* Keys that follow a stretch of a track as it is now, whatever keys are around them. */
#pragma once

#include "animate/kl-view-private.h"

/* Gives @key, which has a time within segment @index, the handle on @side with which it follows that
 * segment as far as the time @until. Returns FALSE if no handle can. */
gboolean kl_fit_handle (KlTrackView *view, guint index, double until, KlSide side, KlKey *key);

/* The same, but always as a slope. */
gboolean kl_fit_slope (KlTrackView *view, guint index, double until, KlSide side, KlKey *key);

/* Whether a segment from @from to @to stays within @tolerance of the track. Both keys are absolute. */
gboolean kl_fit_is_within (KlTrackView *view, const KlKey *from, const KlKey *to, double tolerance);

/* The greatest of the distance between positions, the angle in radians between rotations, and the
 * differences between the other numbers. For a type with no numbers, 0 or infinity. */
double kl_data_find_distance (const KlValueType *type, gconstpointer a, gconstpointer b);
