/* A graph with a player on its live instance, and a log of what that signals. */
#pragma once

#include "support.h"

typedef struct {
  KlGraph *graph;
  KlPlayer *player;
  GString *log;
  GPtrArray *playbacks;
} Stage;

#define LINEAR(port, keys) port ": {interpolator: linear, keys: [" keys "]}"

/* A clip that takes x.value in a straight line from @from to @to. */
#define RAMP(name, from, to, length, more) \
  name ": {" more "channels: {" LINEAR ("x.value", "{at: 0, value: " #from "}, {at: " #length \
                                                   ", value: " #to "}") "}},"

/* Each is the inside of a flow mapping. The nodes x and y, of floats that start at 100, come first. */
Stage *stage_new (const char *nodes, const char *clips);
Stage *stage_new_for (KlGraph *graph);
void stage_free (Stage *self);

KlClip *clip_of (KlGraph *graph, const char *name);
gboolean is_packed (KlGraph *graph, const char *name);

/* Both take properties, which end with NULL. The stage keeps the playback. */
KlPlayback *stage_prepare (Stage *self, const char *clip, ...) G_GNUC_NULL_TERMINATED;
KlPlayback *stage_play (Stage *self, const char *clip, ...) G_GNUC_NULL_TERMINATED;

void stage_run_to (Stage *self, double time);

/* Adds `TIME:KIND:NAME` to the log. */
void stage_note (Stage *self, const char *kind, const char *name);

/* Compares the log with @expected, and empties it. */
void check_log (const char *where, Stage *self, const char *expected);

#define assert_log(...) check_log (G_STRLOC, __VA_ARGS__)

/* Plays on to @time, and compares a port's value there. */
#define assert_at(self, time, path, expected) \
  (stage_run_to (self, time), check_value (G_STRLOC, (self)->graph, path, time, expected, 2e-6))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Stage, stage_free)
