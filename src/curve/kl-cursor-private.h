/* A cursor samples a curve of any type, and keeps the segment that it is in. What it gives depends
 * on the curve and the driver alone, never on where it has been. All zeros is a fresh cursor. */
#pragma once

#include "curve/kl-segment-private.h"

#define KL_CURSOR_FEW 4

typedef struct {
  KlCurve curve;
  KlSegment segment;
  int index;
  gboolean has_segment;
  gboolean is_shifted; /* The terms are followed by the chord that `offset` adds in this lap. */
  double laps;
  double few_terms[(KL_N_TERMS + 1) * KL_CURSOR_FEW];
  double *many_terms;
  gsize capacity;
} KlCursor;

/* Replaces the valid value at @value. The curve must have a key. Returns whether the value is the
 * same for some way around @driver. */
gboolean kl_cursor_sample (KlCursor *self, double driver, gpointer value);

/* The same for another time in the segment and the lap of the last sample. Threads may share this. */
void kl_cursor_sample_again (const KlCursor *self, double time, gpointer value);

/* After a sample that returned TRUE, gives the drivers from @hold[0] up to but not including @hold[1]
 * over which it stays the same. */
void kl_cursor_find_hold (const KlCursor *self, double driver, double hold[2]);

/* After a sample in a segment that is not held: the parameter s at a time, and the value's numbers at
 * any s, in full precision. With a pivot, the position is the pivot's. */
double kl_cursor_find_parameter (const KlCursor *self, double time);
void kl_cursor_find_numbers (const KlCursor *self, double s, double *numbers);

void kl_cursor_clear (KlCursor *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlCursor, kl_cursor_clear)
