/* Short ways to say what tests need. Each fails the test if it cannot do its job. */
#pragma once

#include <keyloom-plugin.h>
#include <math.h>

/* @nodes is what goes under `nodes:`, as the inside of a flow mapping. */
KlGraph *load_nodes (const char *nodes);
KlGraph *load_text (const char *text);
KlGraph *load_example (const char *name); /* data/NAME.yaml */
char *save_text (KlGraph *graph);

/* That are allocated; 0 under a sanitizer. */
gsize count_bytes (void);

KlNode *node_of (KlGraph *graph, const char *name);
KlTrack *track_of (KlGraph *graph, const char *name);

/* These take NODE.PORT. */
KlValue *read_at (KlGraph *graph, const char *path, double time);
double float_at (KlGraph *graph, const char *path, double time);
void set_text (KlGraph *graph, const char *path, const char *text);

/* Reads a port, and gives the nodes that ran for it in alphabetical order, with spaces between. */
char *trace_at (KlGraph *graph, const char *path, double time);

/* @expected is spelled as in a scene. A @tolerance of 0 asks for the same numbers exactly. */
void check_value (const char *where, KlGraph *graph, const char *path, double time, const char *expected,
                  double tolerance);
void check_trace (const char *where, KlGraph *graph, const char *path, double time, const char *expected);

/* Each case has a node's fields, one of its ports, and that port's value at time 2.5. */
void check_results (const char *const cases[][3], gsize n_cases);

void check_text (const char *where, KlGraph *graph, const char *expected);

/* @expected has TIME:NUMBER for each key in the list, as it acts. */
void check_keys (const char *where, KlTrack *track, const char *expected);

/* These check that the message matches the glob @pattern, and clear the error. */
void check_message (const char *where, GError **error, const char *pattern);
void check_error (const char *where, GError **error, KlError code, const char *pattern);

#define assert_value(...) check_value (G_STRLOC, __VA_ARGS__, 0)
#define assert_near(...) check_value (G_STRLOC, __VA_ARGS__, 2e-6)
#define assert_ran(...) check_trace (G_STRLOC, __VA_ARGS__)
#define assert_failed(...) check_error (G_STRLOC, __VA_ARGS__)
#define assert_saves_as(...) check_text (G_STRLOC, __VA_ARGS__)
#define assert_keys(...) check_keys (G_STRLOC, __VA_ARGS__)
