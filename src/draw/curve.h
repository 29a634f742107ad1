/* The curves of one port over time, with the keys and handles that shape them. */
#pragma once

#include "draw/axis.h"
#include "draw/parts.h"

typedef enum { DRAW_SPOT_IN = KL_SIDE_IN, DRAW_SPOT_OUT = KL_SIDE_OUT, DRAW_SPOT_KEY } DrawSpotKind;

/* Something drawn that can be grabbed. */
typedef struct {
  DrawPoint at;
  KlTrack *track;
  guint id, part;
  DrawSpotKind kind;
  DrawParts parts; /* of a key, with its angles as they are drawn */
} DrawSpot;

typedef struct {
  KlTrack *track; /* whose keys are shown, or NULL */
  GArray *times;  /* of double, in order */
  GArray *parts;  /* of DrawParts, for each time */
} DrawCurve;

/* Chooses the times to sample: all along @axis, and on both sides of each key so that steps are upright. */
DrawCurve draw_curve_start (KlTrack *track, const DrawAxis *axis);
void draw_curve_add (DrawCurve *self, const KlValue *value);
gboolean draw_curve_sample_keys (DrawCurve *self, KlDisplay display, GError **error);
void draw_curve_clear (DrawCurve *self);

guint draw_curve_count_parts (const DrawCurve *self);
DrawColor draw_color_of_curve (guint part, guint n_parts);
DrawColor draw_curve_get_color (const DrawCurve *self, guint part);

/* @shown has a bit for each part. */
void draw_curve_measure (const DrawCurve *self, guint shown, DrawRange *range);
void draw_curve_stroke (const DrawCurve *self, const DrawPen *pen, const DrawAxis axes[2], guint shown,
                        KlDisplay style);

/* With a @selection, only its keys have handles. @spots, if any, gets a DrawSpot for each key and handle. */
void draw_curve_mark (const DrawCurve *self, const DrawPen *pen, const DrawAxis axes[2], guint shown,
                      KlSelection *selection, GArray *spots);

/* Whether a shown curve comes within @reach pixels of a point. */
gboolean draw_curve_passes (const DrawCurve *self, const DrawAxis axes[2], guint shown, DrawPoint point,
                            double reach);

/* Strokes the path solid, dashed or dotted, to tell the display modes apart. */
void draw_stroke_as (const DrawPen *pen, DrawColor color, KlDisplay style);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DrawCurve, draw_curve_clear)
