/* A graph laid out as boxes and wires. */
#pragma once

#include "draw/pen.h"
#include "draw/scene.h"

#define KLG_BOX_WIDTH 150
#define KLG_TITLE_HEIGHT 38
#define KLG_PORT_HEIGHT 18

/* Rows that are no ports. No port's name has a dot. */
#define KLG_KEYS_ROW ".keys"
#define KLG_NEW_ROW ".new"

typedef struct {
  KlNode *node;
  DrawPoint *at;    /* its corner, which outlasts the board */
  GPtrArray *ports; /* interned names */
  guint n_usual;    /* Those after these show only while the box is open. */
} KlgBox;

typedef struct {
  GPtrArray *boxes;
  GHashTable *by_node;
  GArray *wires; /* of DrawWire */
} KlgBoard;

/* Nodes keep the DrawPoint that they have in @corners, and others are given one there. */
KlgBoard klg_board_start (KlGraph *graph, GHashTable *corners);
void klg_board_clear (KlgBoard *self);

double klg_box_get_height (const KlgBox *self, gboolean is_open);

/* A @port of NULL stands for the keys. */
DrawPoint klg_box_find_socket (const KlgBox *self, const char *port, KlSide side);

/* NULL for a row that takes any type. */
const KlValueType *klg_box_find_type (const KlgBox *self, const char *port);
gboolean klg_box_has_socket (const KlgBox *self, const char *port, KlSide side);

/* Paints at the origin. With a @wanted type, the ports of others are faint. */
void klg_box_paint (const KlgBox *self, const DrawPen *pen, gboolean is_open, gboolean is_selected,
                    gboolean has_text, const KlValueType *wanted);
DrawColor klg_color_of_type (const KlValueType *type);
