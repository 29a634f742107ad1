/* An instance of its own, to see a scene or one of its clips at other times. */
#pragma once

#include <keyloom.h>

typedef struct {
  KlInstance *instance;
  KlPlayer *player;
  KlPlayback *held;
} DrawPoser;

/* @clip may be NULL. */
gboolean draw_poser_init (DrawPoser *self, KlGraph *graph, KlClip *clip, KlDisplay display, GError **error);
void draw_poser_seek (const DrawPoser *self, double time);
KlValue *draw_poser_read (const DrawPoser *self, double time, KlNode *node, const char *port, GError **error);

/* Adds three doubles to @points: where a port is at @time. */
gboolean draw_poser_locate (const DrawPoser *self, double time, KlNode *node, const char *port,
                            GArray *points, GError **error);
void draw_poser_clear (DrawPoser *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DrawPoser, draw_poser_clear)
