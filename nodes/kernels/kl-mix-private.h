/* Mixing clips over a batch of ports of one type. */
#pragma once

#include "curve/kl-mixing-private.h"
#include "node/kl-batch.h"

/* The moving lanes of a table from one key time of any of them to the next. */
typedef struct {
  guint32 from, to; /* how far on from the first block the two with their values are */
  gint32 timing;    /* where each lane's start and rate are among its timings, or -1 if they share these: */
  double start, rate;
} KlMixRow;

/* The columns that one vector loads. */
typedef struct {
  guint32 column; /* the first */
  guint32 picked; /* a bit for each that is a lane's */
} KlMixWindow;

/* One clip's channels for the lanes of a batch. Keys that straight lines join are in blocks, which have a
 * column for each lane that moves and a row of floats for each part of a value, so that a whole vector of
 * lanes is read at once. They are those of the clip's sheet if that has the lanes nearly in order, and
 * otherwise copies. */
typedef struct {
  guint64 present, straight, moving;
  guint n_times;
  guint n_columns;                          /* of copies */
  double first_time, density, last_segment; /* to guess a row by */
  const double *times;                      /* at least two */
  const KlMixRow *rows;                     /* one more than there are times */
  const float *parts[4]; /* of the first block; NULL if copies would take too much memory */
  guint32 masks[4];      /* all ones, or 0 for a part that all blocks share */
  const double *timings;

  KlMixWindow windows[KL_MAX_LANES / 4];
  gint32 picks[KL_MAX_LANES];    /* where each lane is in its window; -1 if it does not move */
  const float *stills;           /* KL_MAX_LANES of each part, for the lanes that do not move */
  const KlChannel *channels;     /* the clip's */
  guint32 indices[KL_MAX_LANES]; /* of each lane's among those; 0 if it has none */
} KlMixTable;

/* One of the clips that a batch mixes. */
typedef struct {
  const KlPlaying *playing;
  const KlMixTable *table; /* NULL for a tween */
} KlMixSource;

/* The two keys of a straight channel around a time. If it is still there, they are one. */
typedef struct {
  float from[4], to[4];
  double start, rate;
} KlSpan;

/* The clips that have a say in a batch, lowest first. */
typedef struct {
  const KlLineup *lineup;
  const KlMix *mix;
  KlDisplay display;
  guint n;
  KlMixSource *sources;
  KlMixSource few[8];
} KlMixing;

/* It is laid out for vectors of @n_tuples times four lanes. */
KlMixTable *kl_mix_table_new (const KlLineup *lineup, const KlClipData *clip, KlDisplay display,
                              gsize capacity, guint n_tuples);
const KlMixRow *kl_mix_table_search (const KlMixTable *self, double time, int guess);
KlSpan kl_channel_find_span (const KlChannel *self, KlDisplay display, double time);

/* @lanes are of one family. One that has a tween comes alone. */
void kl_mixing_init (KlMixing *self, const KlBatch *batch, guint64 lanes);
void kl_mixing_clear (KlMixing *self);

/* Of a source's lanes, those that are pinned or have a display of their own. */
guint64 kl_mixing_find_exceptions (const KlMixing *self, const KlMixSource *source, guint64 lanes);

/* Replaces the valid value at @value. */
void kl_mixing_sample (const KlMixing *self, const KlMixSource *source, gsize lane, double time,
                       gpointer value);

/* The general way, for any type. */
void kl_mix_lanes (KlBatch *batch, guint64 lanes);

void kl_mix_compute (KlBatch *batch);
void kl_mix_select (KlBatch *batch, gsize lane);

/* Gives the first of what a family plays, and sets @end. */
static inline const KlPlaying *
kl_mix_find_family (const KlMix *self, guint family, const KlPlaying **end)
{
  *end = family < self->n_families ? self->playing + self->starts[family + 1] : NULL;
  return family < self->n_families ? self->playing + self->starts[family] : NULL;
}

static inline const KlChannel *
kl_mix_table_get_channel (const KlMixTable *self, gsize lane)
{
  return self->present >> lane & 1 ? &self->channels[self->indices[lane]] : NULL;
}

/* Where a lane is in a row: the order in which vectors of tuples are taken apart. */
static inline gsize
kl_mix_place_of (gsize lane, gsize n_tuples)
{
  const gsize within = lane % (4 * n_tuples);

  return lane - within + within % n_tuples * 4 + within / n_tuples;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlMixing, kl_mixing_clear)
