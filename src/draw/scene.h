/* What pictures ask about a scene. None of it needs Cairo. */
#pragma once

#include <keyloom.h>
#include <math.h>

typedef struct {
  double from, to;
} DrawRange;

#define DRAW_NO_RANGE ((DrawRange){ INFINITY, -INFINITY })

/* Passes over a number that is not finite. */
void draw_range_include (DrawRange *self, double number);

typedef struct {
  KlNode *source, *reader;
  const char *source_port;
  const char *port; /* NULL for a key */
} DrawWire;

/* Gives every connection between nodes, as a DrawWire. A clip is not among those. */
GArray *draw_list_wires (KlGraph *graph);

/* The channels of @clip, or with no clip the scene's tracks. */
GPtrArray *draw_list_tracks (KlGraph *graph, KlClip *clip);

/* The tracks that move @node, through any nodes but other objects. */
GPtrArray *draw_list_tracks_of (KlNode *node, KlClip *clip);

/* A track's name, or the port that a channel aims at. */
char *draw_name_track (KlTrack *track);
char *draw_name_port (KlNode *node, const char *port);

gboolean draw_is_object (KlNode *node);

/* The node itself, or the nearest object that it moves. May be NULL. */
KlNode *draw_find_object (KlNode *node);

gboolean draw_is_strip (KlNode *node);
KlClip *draw_find_strip_clip (KlNode *strip);

/* One that never ends counts for a lap. */
DrawRange draw_find_strip_span (KlNode *strip);

/* The NODE.PORT that drives a track in place of scene time, or NULL. */
char *draw_name_driver (KlTrack *track);
gboolean draw_is_driven (KlTrack *track);

double draw_read_driver (KlTrack *track);

/* A key as it acts, or as it is stored if it is not active. */
KlKey *draw_get_shown_key (KlTrack *track, guint id);
double draw_find_key_time (KlTrack *track, guint id);
void draw_range_include_keys (DrawRange *self, KlTrack *track);

/* The times in which the scene or @clip has keys or strips, from 0 at the latest. It is never empty. */
DrawRange draw_find_span (KlGraph *graph, KlClip *clip);
