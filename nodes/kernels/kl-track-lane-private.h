/* One track in one instance, and the general way to compute it. */
#pragma once

#include "curve/kl-arrangement-private.h"
#include "curve/kl-cursor-private.h"
#include "curve/kl-track-ports-private.h"
#include "node/kl-batch.h"

typedef struct {
  KlCursor cursor;
  KlArrangement arrangement;
  guint arranged_revision;
  gboolean has_state;

  /* For a type stored as a pointer: the last value but one, whose memory the next may reuse. */
  gpointer spare;
} KlTrackLane;

/* The columns of a batch's current segments. A lane that has none starts at infinity. */
enum {
  KL_COLUMN_REACHES,                       /* and the next; for an eased segment, this one is its easing */
  KL_COLUMN_INDEX = KL_COLUMN_REACHES + 2, /* of int */
  KL_COLUMN_START,
  KL_COLUMN_END,
  KL_COLUMN_RATE,
  KL_COLUMN_TERMS, /* and one more for each further term and coordinate */
};

/* A batch's group scratch. Whole columns keep those that a frame does not read out of the cache. */
typedef struct {
  guint64 general, weighted, eased, replaying;
  guint32 driver, n_drivers; /* the offset of one, and 2 if there may be others */
  guint8 padding[24];        /* to a cache line */
  double columns[];
} KlSegmentTable;

#define KL_SEGMENT_GROUP_SIZE(n) \
  (sizeof (KlSegmentTable) + (KL_COLUMN_TERMS + KL_N_TERMS * (n)) * sizeof (double[KL_GROUP_LANES]))

/* The group scratch of tracks of up to four floats, as columns. */
typedef struct {
  guint64 *dense;
  guint64 *classes; /* The dense lanes with this one's driver and key times; 0 if it is not dense. */
  int *guesses;
} KlTupleColumns;

/* With the keys, this also leaves room for a vector to run past the outputs of a batch of eight. */
#define KL_TUPLE_GROUP_SIZE (sizeof (guint64) + KL_GROUP_LANES * (sizeof (guint64) + sizeof (int)))

static inline KlTupleColumns
kl_tuple_columns_get (const KlBatch *batch)
{
  guint64 *words = batch->groups;

  return (KlTupleColumns){ words, words + 1, (int *) (words + 1 + batch->capacity) };
}

/* Refreshes the batch's fresh lanes, and finds their classes. */
void kl_tuple_columns_refresh (const KlTupleColumns *self, KlBatch *batch);

/* Puts the keys of any node that has them in order. Link i is added input i - 1. Returns whether a time is connected. */
gboolean kl_arrange_lane (KlArrangement *arrangement, const KlBatch *batch, gsize lane, const KlRate *rate);

/* Reads the keys and every input but the driver again. */
void kl_track_lane_refresh (KlBatch *batch, gsize lane);

void kl_track_lane_compute (KlBatch *batch, gsize lane);
void kl_track_lane_select (KlBatch *batch, gsize lane);
void kl_track_lane_clear (gpointer scratch);

static inline KlTrackLane *
kl_track_lane_get (const KlBatch *batch, gsize lane)
{
  return (KlTrackLane *) batch->scratch + lane;
}
