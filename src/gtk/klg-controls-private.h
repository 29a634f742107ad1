/* Small parts that views are put together from. */
#pragma once

#include "gtk/klg-editor-private.h"

/* klg-buttons.c */

typedef struct {
  const char *action;
  const char *label; /* or an icon's name, which ends in -symbolic */
  const char *tooltip;
} KlgButton;

/* A row of joined buttons, each named after its action. @buttons ends with an empty one. */
GtkWidget *klg_new_buttons (const KlgButton *buttons, GType type);

/* klg-field.c: the entries, check box or list that edit one value */

typedef struct KlgField KlgField;
typedef gboolean (*KlgCommitFunc) (gpointer data, const KlValue *value, GError **error);

/* The field lasts as long as its widget, whose entries are named after @name and their parts. */
KlgField *klg_field_new (KlgEditor *editor, const KlValueType *type, const char *name, KlgCommitFunc commit,
                         gpointer data);
GtkWidget *klg_field_get_widget (const KlgField *self);

/* @value may be NULL. What the user is typing stays. */
void klg_field_show (KlgField *self, const KlValue *value);

/* Buttons take no focus, and would otherwise act before what has been typed counts. */
void klg_finish_typing_on_press (GtkWidget *widget);

const KlValueType *klg_find_type (const char *name);

/* The names that a value of an interpolator or another such type can have. */
GPtrArray *klg_list_words (const KlValueType *type);

/* klg-forms.c */

void klg_ask_to_animate (KlgEditor *editor, GtkWidget *parent, KlNode *node, const char *port);
void klg_ask_to_connect (KlgEditor *editor, GtkWidget *parent, KlNode *node, const char *port);
void klg_ask_for_parent (KlgEditor *editor, GtkWidget *parent, KlNode *node);

/* klg-port-row.c: one port in the property panel */

typedef struct KlgPortRow KlgPortRow;

/* Adds two lines to @grid, from @line. The row lasts as long as the grid. */
KlgPortRow *klg_port_row_new (KlgEditor *editor, KlNode *node, const char *port, GtkGrid *grid, int line);
void klg_port_row_update (KlgPortRow *self);
char *klg_describe_port (const char *port, const KlPortSpec *spec);
GtkWidget *klg_new_caption (const char *text);
