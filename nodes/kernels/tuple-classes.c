/* Sorts the dense tracks of a batch into classes. */
#include "kernels/kl-track-lane-private.h"

/* Keys for each unit of time. Sparser ones last enough frames to be worth making into segments. */
#define LEAST_DENSITY 12

static gboolean
keep_time_together (const KlBatch *batch, gsize lane, gsize other)
{
  const KlKeys *a = batch->keys[lane], *b = batch->keys[other];

  return kl_batch_get (batch, lane, KL_TRACK_DRIVER) == kl_batch_get (batch, other, KL_TRACK_DRIVER) &&
         a->n == b->n &&
         memcmp (kl_track_lane_get (batch, lane)->cursor.curve.beyond,
                 kl_track_lane_get (batch, other)->cursor.curve.beyond, 2) == 0 &&
         a->rows.stride == b->rows.stride &&
         memcmp ((gconstpointer) a->times, (gconstpointer) b->times, a->n * sizeof (double)) == 0;
}

/* Only @known lanes can be compared with: the others may have keys that their class has not seen. */
static void
join_class (const KlTupleColumns *self, const KlBatch *batch, gsize lane, guint64 known)
{
  guint64 class = KL_LANE_BIT (lane);

  while (known) {
    const gsize other = (gsize) __builtin_ctzll (known);

    if (keep_time_together (batch, lane, other)) {
      class |= self->classes[other];
      break;
    }
    known &= ~self->classes[other];
  }
  KL_FOR_EACH_LANE (member, class)
    self->classes[member] = class;
}

void
kl_tuple_columns_refresh (const KlTupleColumns *self, KlBatch *batch)
{
  guint64 known = 0;

  *self->dense &= ~batch->fresh;

  for (gsize lane = 0; lane < batch->capacity; lane++) {
    self->classes[lane] = batch->fresh & KL_LANE_BIT (lane) ? 0 : self->classes[lane] & ~batch->fresh;
    known |= self->classes[lane] & batch->lanes;
  }
  KL_FOR_EACH_LANE (lane, batch->fresh) {
    const KlCurve *curve = &kl_track_lane_get (batch, lane)->cursor.curve;

    kl_track_lane_refresh (batch, lane);
    if (curve->is_straight && !curve->is_held && !curve->acting && !curve->is_general &&
        curve->density >= LEAST_DENSITY) {
      *self->dense |= KL_LANE_BIT (lane);
      join_class (self, batch, lane, known);
      known |= KL_LANE_BIT (lane);
    }
  }
}
