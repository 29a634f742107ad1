/* A track's keys as they act now, in the live instance and in full display, for the tools that edit
 * them. A view lasts until the track's keys change. */
#pragma once

#include "curve/kl-arrangement-private.h"
#include "curve/kl-cursor-private.h"
#include "curve/kl-track-ports-private.h"
#include "graph/kl-graph-private.h"

typedef struct {
  KlTrack *track;
  KlGraph *graph;
  KlCursor cursor;
  KlInterpolator interpolator;
  KlArrangement arrangement;
  GHashTable *fetched; /* from link to KlValue */
} KlTrackView;

/* Gives the graph of a node that may be edited. */
KlGraph *kl_node_check_editable (KlNode *node, GError **error);

/* Refuses a node that has keys but is not of the `track` family, too. */
KlGraph *kl_track_check_curve (KlTrack *track, GError **error);

/* The caller clears the view, also on failure. Without @needs_values, it serves only for times. */
gboolean kl_track_view_init (KlTrackView *self, KlTrack *track, gboolean needs_values, GError **error);
gboolean kl_track_view_init_shown (KlTrackView *self, KlTrack *track, gboolean needs_values,
                                   KlDisplay display, GError **error);
void kl_track_view_clear (KlTrackView *self);

/* Times are taken to be one if they differ by no more than rounding. */
gboolean kl_times_match (double a, double b);

/* Takes a time that is a frame but for rounding to that frame. */
double kl_time_tidy (const KlRate *rate, double time);

/* How many keys act at or before @time, and how many before it. */
guint kl_track_view_count_reached (const KlTrackView *self, double time);
guint kl_track_view_count_passed (const KlTrackView *self, double time);

/* The place among the acting keys of the one at @row, or -1. */
int kl_track_view_find_row (const KlTrackView *self, guint row);

/* Gives a key the constants that it comes to, in place of its breakdowns and its being relative. */
void kl_track_view_make_absolute (const KlTrackView *self, guint index, KlKey *key);

/* The key that a relative one at @index counts from, or -1. */
int kl_track_view_find_base (const KlTrackView *self, guint index);

/* Turns the absolute value of @key into a move from key @base, and makes the key relative. If that
 * key has a scale of 0, no move leads from it: this one is left absolute, and FALSE is returned. */
gboolean kl_key_count_from (KlKey *key, const KlCurve *curve, guint base);

/* The connection that the keys' value at @driver is a plain copy of, or NULL. */
KlPort *kl_track_view_find_source (KlTrackView *self, double driver);

/* The handle that follows the chord, as plainly as the track's interpolator lets it be said. */
static inline KlHandle
kl_track_view_get_straight_handle (const KlTrackView *self)
{
  return self->interpolator.interpolation->find_slope ? KL_HANDLE_LINEAR : KL_HANDLE_AUTO;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlTrackView, kl_track_view_clear)
