/* Keyloom's side of the benchmark. It uses the public API alone. */
#pragma once

#include "workloads.h"

#include <keyloom.h>

typedef enum { CURVE_CUBIC, CURVE_WEIGHTED, CURVE_LINEAR, CURVE_STILL } CurveKind;

KlNode *add_node (KlGraph *graph, const char *type);
KlNode *add_curve (KlGraph *graph, guint curve, CurveKind kind);
void add_pose_keys (KlTrack *track, guint clip, guint joint, guint part);
KlRequest *request_all (KlGraph *graph, const char *port);
double time_frames (KlGraph *graph, KlRequest *request, guint n_frames);
double count_allocated_bytes (void);
void time_threads (const char *row, guint n_steps, void (*action) (void *, uint32_t), void *data);
void must (gboolean has_succeeded);

void bench_curves (const char *name, CurveKind kind);
void bench_tuples (const char *type);
void bench_rig_frames (const char *row, gboolean is_mostly_still);
void bench_rig_edits (void);
void bench_key_edits (void);
void bench_skeletons (void);
void bench_surface (void);
void bench_theater (void);
void bench_crowd (const char *name, char **arguments);
void describe_character (char **arguments);
void bench_actions (void);
void bench_controllers (const char *scene);
void save_curves (const char *path);
void bench_load (const char *path);
void save_irregular_scene (const char *path, guint n);
void bench_variety (const char *prefix);
void bench_growth (void);
void bench_threads (void);
void bench_crowd_on_threads (void);
