#pragma once

#include "gtk/klg-clock.h"

G_BEGIN_DECLS

/**
 * KlgAspect:
 * @KLG_ASPECT_PRESENT: the time, or what the live instance gives at it
 * @KLG_ASPECT_KEYS: keys, constants, the range or the display mode
 * @KLG_ASPECT_STRUCTURE: nodes, names, ports, connections, or which clip is edited
 * @KLG_ASPECT_NODE: which node is selected
 * @KLG_ASPECT_SELECTION: which keys are selected
 *
 * What has changed in an editor.
 */
typedef enum /*< flags >*/ {
  KLG_ASPECT_PRESENT = 1 << 0,
  KLG_ASPECT_KEYS = 1 << 1,
  KLG_ASPECT_STRUCTURE = 1 << 2,
  KLG_ASPECT_NODE = 1 << 3,
  KLG_ASPECT_SELECTION = 1 << 4,
} KlgAspect;

#define KLG_TYPE_ASPECT (klg_aspect_get_type ())
KL_API GType klg_aspect_get_type (void);

#define KLG_TYPE_EDITOR (klg_editor_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgEditor, klg_editor, KLG, EDITOR, GSimpleActionGroup)

KL_API KlgEditor *klg_editor_new (KlGraph *graph);
KL_API KlGraph *klg_editor_get_graph (KlgEditor *self);
KL_API KlgClock *klg_editor_get_clock (KlgEditor *self);
KL_API KlPlayer *klg_editor_get_player (KlgEditor *self, GError **error);
KL_API KlSelection *klg_editor_get_selection (KlgEditor *self);
KL_API KlNode *klg_editor_get_node (KlgEditor *self);
KL_API void klg_editor_set_node (KlgEditor *self, KlNode *node);
KL_API KlClip *klg_editor_get_clip (KlgEditor *self);
KL_API void klg_editor_set_clip (KlgEditor *self, KlClip *clip);

KL_API gboolean klg_editor_edit (KlgEditor *self, KlNode *node, const char *port, const KlValue *value,
                                 GError **error);
KL_API gboolean klg_editor_key (KlgEditor *self, KlNode *node, const char *port, GError **error);

KL_API void klg_editor_attach (KlgEditor *self, GtkWidget *widget);
KL_API void klg_editor_announce (KlgEditor *self, KlgAspect aspects);
KL_API void klg_editor_report (KlgEditor *self, const GError *error);

G_END_DECLS
