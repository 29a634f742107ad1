#pragma once

#include "gtk/klg-editor.h"

G_BEGIN_DECLS

#define KLG_TYPE_VIEW (klg_view_get_type ())
KL_API
G_DECLARE_DERIVABLE_TYPE (KlgView, klg_view, KLG, VIEW, GtkWidget)

/**
 * KlgViewClass:
 * @parent_class: its parent
 * @build: makes the widget that fills the view, once the view has its editor
 * @refresh: hears of each change in the editor
 * @fit: brings what matters into sight
 */
struct _KlgViewClass {
  GtkWidgetClass parent_class;

  void (*build) (KlgView *self);
  void (*refresh) (KlgView *self, KlgAspect aspects);
  void (*fit) (KlgView *self);

  /*< private >*/
  gpointer padding[8];
};

KL_API KlgEditor *klg_view_get_editor (KlgView *self);
KL_API void klg_view_fit (KlgView *self);

#define KLG_TYPE_TIMELINE (klg_timeline_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgTimeline, klg_timeline, KLG, TIMELINE, KlgView)

KL_API GtkWidget *klg_timeline_new (KlgEditor *editor);
KL_API gboolean klg_timeline_locate (KlgTimeline *self, KlNode *node, double time, graphene_point_t *point);

#define KLG_TYPE_CURVE_EDITOR (klg_curve_editor_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgCurveEditor, klg_curve_editor, KLG, CURVE_EDITOR, KlgView)

KL_API GtkWidget *klg_curve_editor_new (KlgEditor *editor);
KL_API void klg_curve_editor_locate (KlgCurveEditor *self, double time, double number,
                                     graphene_point_t *point);

#define KLG_TYPE_NODE_VIEW (klg_node_view_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgNodeView, klg_node_view, KLG, NODE_VIEW, KlgView)

KL_API GtkWidget *klg_node_view_new (KlgEditor *editor);
KL_API gboolean klg_node_view_locate (KlgNodeView *self, KlNode *node, const char *port, KlSide side,
                                      graphene_point_t *point);

#define KLG_TYPE_VIEWPORT (klg_viewport_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgViewport, klg_viewport, KLG, VIEWPORT, KlgView)

KL_API GtkWidget *klg_viewport_new (KlgEditor *editor);
KL_API void klg_viewport_locate (KlgViewport *self, double x, double y, double z, graphene_point_t *point);

#define KLG_TYPE_PROPERTY_PANEL (klg_property_panel_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgPropertyPanel, klg_property_panel, KLG, PROPERTY_PANEL, KlgView)

KL_API GtkWidget *klg_property_panel_new (KlgEditor *editor);

#define KLG_TYPE_TRANSPORT (klg_transport_get_type ())
KL_API
G_DECLARE_FINAL_TYPE (KlgTransport, klg_transport, KLG, TRANSPORT, KlgView)

KL_API GtkWidget *klg_transport_new (KlgEditor *editor);

KL_API void klg_ask_for_node (KlgEditor *editor, GtkWidget *parent);

G_END_DECLS
