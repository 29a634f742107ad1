#include "gtk/klg-controls-private.h"
#include "gtk/klg-gizmo-private.h"
#include "gtk/klg-motion-private.h"

#define DEGREES_A_PIXEL 0.4
#define ZOOM_A_STEP 1.2
#define TOOLBAR_HEIGHT 36

typedef enum { DRAGS_CAMERA, DRAGS_OBJECT, DRAGS_KEY } Drag;

/**
 * KlgViewport:
 *
 * Objects as wire boxes and joints as bones, seen by a camera that orbits. The selected object shows its
 * trail and its onion skins, and it and the keys on its trail can be dragged.
 */
struct _KlgViewport {
  KlgView parent_instance;
  KlgEditor *editor;
  KlgCanvas *canvas;
  DrawCamera camera; /* Its zoom is 0 until it is fitted. */
  DrawStage stage;   /* empty until it is next needed */
  KlgMotion motion;
  KlgTool tool;
  gboolean has_trails, has_skins;
  Drag drag;
  KlgGizmo gizmo;
  KlgKeyPlace key;
};

G_DEFINE_FINAL_TYPE (KlgViewport, klg_viewport, KLG_TYPE_VIEW)

enum { TOOL = 1, TRAILS, ONION_SKINS, N_PROPERTIES };

static const char *const tools[] = { "move", "rotate", "scale" };

static const DrawStage *
get_stage (KlgViewport *self)
{
  if (!self->stage.figures)
    self->stage = draw_stage_start (self->editor->graph, kl_graph_get_instance (self->editor->graph));
  draw_stage_update (&self->stage, NULL);
  return &self->stage;
}

/* A selected track stands for the object that it moves. */
static KlNode *
get_object (const KlgViewport *self)
{
  return self->editor->node ? draw_find_object (self->editor->node) : NULL;
}

static void
fit (KlgViewport *self, DrawPoint size)
{
  static const double empty_room[] = { -4, -2, 0, 4, 8, 0 };
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (double));

  draw_stage_measure (get_stage (self), points);
  klg_motion_measure (&self->motion, points);
  if (points->len == 0)
    g_array_append_vals (points, empty_room, G_N_ELEMENTS (empty_room));
  draw_camera_frame (&self->camera, points, size.x, size.y - TOOLBAR_HEIGHT);
  draw_camera_pan (&self->camera, (DrawPoint){ 0, TOOLBAR_HEIGHT / 2.0 });
}

static void
paint (gpointer view, const DrawPen *pen, DrawPoint size)
{
  KlgViewport *self = view;
  const DrawCamera *camera = &self->camera;
  const DrawStage *stage = get_stage (self);
  KlNode *object = get_object (self);
  const DrawFigure *figure = draw_stage_find (stage, object);

  if (!(camera->zoom > 0))
    fit (self, size);
  self->camera.center = (DrawPoint){ size.x / 2, size.y / 2 };
  draw_ground (pen, camera);
  if (self->has_skins)
    klg_motion_paint_skins (&self->motion, pen, camera, object);
  draw_stage_paint (stage, pen, camera, DRAW_INK, 1, NULL);
  if (stage->figures->len == 0)
    klg_paint_hint (pen, (DrawPoint){ 0 }, size, "No objects yet. Add a box, or any transform.");
  if (!figure)
    return;
  draw_figure_paint (stage, figure, pen, camera, DRAW_SELECTED, 1);
  if (self->has_trails)
    klg_motion_paint_trail (&self->motion, pen, camera, object);
  klg_gizmo_paint ((KlgGizmo[]){ klg_gizmo_place (self->tool, figure, camera) }, pen);
}

static void
grab_key (KlgViewport *self, const KlgPathKey *key, gboolean extends)
{
  g_autoptr (KlKey) shown = draw_get_shown_key (self->motion.track, key->mark.id);

  self->drag = DRAGS_KEY;
  self->key = (KlgKeyPlace){ self->motion.track, key->mark.id };
  self->gizmo = (KlgGizmo){ KLG_TOOL_MOVE, &self->camera, .axis = KLG_NO_AXIS };
  draw_find_position (kl_key_get_value (shown), self->gizmo.start);
  memcpy (self->gizmo.parent, key->parent, sizeof key->parent);
  klg_editor_click_keys (self->editor, &self->key, 1, extends);
}

static void
grab_object (KlgViewport *self, KlNode *object, int axis)
{
  g_autoptr (GError) error = NULL;

  self->gizmo = klg_gizmo_place (self->tool, draw_stage_find (&self->stage, object), &self->camera);
  if (klg_gizmo_grab (&self->gizmo, object, axis, &error))
    self->drag = DRAGS_OBJECT;
  klg_editor_click_keys (self->editor, NULL, 0, FALSE);
  klg_editor_set_node (self->editor, object);
  klg_editor_report (self->editor, error);
}

static KlgGrab
press (gpointer view, const KlgPointer *pointer)
{
  KlgViewport *self = view;
  const DrawFigure *selected = draw_stage_find (get_stage (self), get_object (self));
  const KlgPathKey *key =
    selected && self->has_trails ? klg_motion_pick_key (&self->motion, &self->camera, pointer->at) : NULL;
  const int axis =
    selected
      ? klg_gizmo_pick ((KlgGizmo[]){ klg_gizmo_place (self->tool, selected, &self->camera) }, pointer->at)
      : KLG_NO_AXIS;
  KlNode *object = draw_stage_pick (&self->stage, &self->camera, pointer->at);

  self->drag = DRAGS_CAMERA;
  if (pointer->has_alt)
    return KLG_GRAB_DRAG;

  /* Where the object is on one of its keys, it is the object that is meant. */
  if (key && klg_distance (draw_camera_project (&self->camera, key->point),
                           draw_figure_project (selected, &self->camera)) > 1)
    grab_key (self, key, pointer->has_shift);
  else if (axis != KLG_NO_AXIS || object)
    grab_object (self, axis != KLG_NO_AXIS ? selected->node : object, axis);
  return KLG_GRAB_DRAG;
}

static void
pan (gpointer view, DrawPoint pixels)
{
  draw_camera_pan (&KLG_VIEWPORT (view)->camera, pixels);
}

static void
drag_camera (KlgViewport *self, const KlgPointer *pointer)
{
  const DrawPoint moved = { pointer->at.x - pointer->last.x, pointer->at.y - pointer->last.y };

  if (pointer->has_shift)
    pan (self, moved);
  else
    draw_camera_turn (&self->camera, self->camera.yaw - moved.x * DEGREES_A_PIXEL,
                      self->camera.pitch + moved.y * DEGREES_A_PIXEL);
  klg_canvas_repaint (self->canvas);
}

static void
drag (gpointer view, const KlgPointer *pointer)
{
  static const char *const labels[] = { "Move", "Rotate", "Scale" };
  KlgViewport *self = view;
  g_autoptr (GError) error = NULL;
  DrawParts parts;

  if (self->drag == DRAGS_CAMERA) {
    drag_camera (self, pointer);
    return;
  }
  klg_clock_set_playing (self->editor->clock, FALSE);
  klg_editor_step_drag (self->editor, labels[self->gizmo.tool], FALSE);
  parts.n = (guint) klg_gizmo_drag (&self->gizmo, pointer, parts.at);
  if (self->drag == DRAGS_KEY) {
    klg_set_key_parts (self->key.track, self->key.id, &parts, &error);
  } else if (self->editor->node) {
    g_autoptr (KlValue) value = kl_value_new_numbers (parts.at, parts.n);

    klg_editor_edit (self->editor, self->editor->node, klg_gizmo_get_port (&self->gizmo), value, &error);
  }
  klg_editor_report (self->editor, error);
}

static void
release (gpointer view, const KlgPointer *pointer, gboolean is_cancelled)
{
  const KlgViewport *self = view;

  if (self->drag == DRAGS_CAMERA && !pointer->has_moved && !is_cancelled)
    klg_editor_set_node (self->editor, NULL);
}

/* What is under the pointer stays there. */
static void
scroll (gpointer view, const KlgPointer *pointer, DrawPoint steps)
{
  DrawCamera *camera = &KLG_VIEWPORT (view)->camera;
  const DrawPoint offset = { pointer->at.x - camera->center.x, pointer->at.y - camera->center.y };

  pan (view, (DrawPoint){ -offset.x, -offset.y });
  camera->zoom = fmin (fmax (camera->zoom * pow (ZOOM_A_STEP, -steps.y), 1e-6), 1e8);
  pan (view, offset);
}

static GMenuModel *
make_view_menu (void)
{
  static const char *const items[][2] = { { "Angled", "view.look::angled" }, { "Front", "view.look::front" },
                                          { "Side", "view.look::side" },     { "Top", "view.look::top" },
                                          { "Fit View", "view.fit" },        { NULL } };
  GMenu *menu = g_menu_new ();

  klg_menu_add_section (menu, items);
  return G_MENU_MODEL (menu);
}

static GMenuModel *
offer_menu (gpointer view, DrawPoint at)
{
  static const char *const items[][2] = { { "Set Key", "editor.set-key" },
                                          { "Delete Object", "editor.delete-node" },
                                          { NULL } };
  KlgViewport *self = view;
  const KlgPathKey *key = self->has_trails ? klg_motion_pick_key (&self->motion, &self->camera, at) : NULL;
  KlNode *object = draw_stage_pick (get_stage (self), &self->camera, at);
  GMenu *menu;

  if (key) {
    klg_editor_click_keys (self->editor, &(KlgKeyPlace){ self->motion.track, key->mark.id }, 1, FALSE);
    return klg_new_key_menu ();
  }
  if (!object)
    return make_view_menu ();
  klg_editor_set_node (self->editor, object);
  klg_menu_add_section (menu = g_menu_new (), items);
  return G_MENU_MODEL (menu);
}

static char *
describe (gpointer view, DrawPoint at)
{
  KlNode *object = draw_stage_pick (get_stage (view), &KLG_VIEWPORT (view)->camera, at);

  return object ? g_strdup (kl_node_get_name (object)) : NULL;
}

static GtkWidget *
make_toolbar (void)
{
  static const KlgButton tool_buttons[] = { { "view.tool::move", "Move", "Move (W)" },
                                            { "view.tool::rotate", "Rotate", "Rotate (E)" },
                                            { "view.tool::scale", "Scale", "Scale (R)" },
                                            { NULL } };
  static const KlgButton show_buttons[] = {
    { "view.trails", "Trail", "Show the selected object's way, with a dot for each frame" },
    { "view.onion-skins", "Onion Skins", "Show the past in red and the future in green" },
    { NULL }
  };
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_START, "valign",
                                 GTK_ALIGN_START, "margin-start", 6, "margin-top", 6, NULL);
  g_autoptr (GMenuModel) views = make_view_menu ();

  gtk_box_append (GTK_BOX (bar), klg_new_buttons (tool_buttons, GTK_TYPE_TOGGLE_BUTTON));
  gtk_box_append (GTK_BOX (bar), klg_new_buttons (show_buttons, GTK_TYPE_TOGGLE_BUTTON));
  gtk_box_append (GTK_BOX (bar), g_object_new (GTK_TYPE_MENU_BUTTON, "label", "View", "menu-model", views,
                                               "focus-on-click", FALSE, NULL));
  return bar;
}

static void
klg_viewport_build (KlgView *view)
{
  static const KlgCanvasCalls calls = { "Viewport", paint,      press,
                                        drag,       release,    pan,
                                        scroll,     offer_menu, .describe = describe };
  KlgViewport *self = KLG_VIEWPORT (view);

  self->motion.editor = self->editor = klg_view_get_editor (view);
  self->canvas = klg_canvas_new (view, &calls);
  gtk_widget_set_parent (make_toolbar (), GTK_WIDGET (self));
}

static void
klg_viewport_refresh (KlgView *view, KlgAspect aspects)
{
  KlgViewport *self = KLG_VIEWPORT (view);

  if (aspects & KLG_ASPECT_STRUCTURE)
    draw_stage_clear (&self->stage);
  klg_motion_forget (&self->motion, aspects);
  klg_canvas_repaint (self->canvas);
}

static void
klg_viewport_fit (KlgView *view)
{
  KLG_VIEWPORT (view)->camera.zoom = 0;
  klg_canvas_repaint (KLG_VIEWPORT (view)->canvas);
}

static void
on_look (GtkWidget *widget, const char *name, GVariant *view)
{
  draw_camera_look (&KLG_VIEWPORT (widget)->camera, g_variant_get_string (view, NULL));
  klg_canvas_repaint (KLG_VIEWPORT (widget)->canvas);
}

static void
klg_viewport_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const KlgViewport *self = KLG_VIEWPORT (object);

  if (id == TOOL)
    g_value_set_static_string (value, tools[self->tool]);
  else
    g_value_set_boolean (value, id == TRAILS ? self->has_trails : self->has_skins);
}

static void
klg_viewport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KlgViewport *self = KLG_VIEWPORT (object);

  for (guint i = 0; id == TOOL && i < G_N_ELEMENTS (tools); i++)
    if (g_strcmp0 (g_value_get_string (value), tools[i]) == 0)
      self->tool = i;
  if (id != TOOL)
    *(id == TRAILS ? &self->has_trails : &self->has_skins) = g_value_get_boolean (value);
  if (self->canvas)
    klg_canvas_repaint (self->canvas);
}

static void
klg_viewport_finalize (GObject *object)
{
  draw_stage_clear (&KLG_VIEWPORT (object)->stage);
  klg_motion_forget (&KLG_VIEWPORT (object)->motion, KLG_ASPECT_STRUCTURE);
  G_OBJECT_CLASS (klg_viewport_parent_class)->finalize (object);
}

static void
klg_viewport_class_init (KlgViewportClass *klass)
{
  static const guint tool_keys[] = { GDK_KEY_w, GDK_KEY_e, GDK_KEY_r };
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPERTIES] = {
    [TOOL] = g_param_spec_string ("tool", NULL, "What dragging an object does: move, rotate or scale", "move",
                                  flags),
    [TRAILS] =
      g_param_spec_boolean ("trails", NULL, "Whether the selected object shows its way", TRUE, flags),
    [ONION_SKINS] = g_param_spec_boolean ("onion-skins", NULL, "Whether nearby times show", FALSE, flags),
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = klg_viewport_get_property;
  object_class->set_property = klg_viewport_set_property;
  object_class->finalize = klg_viewport_finalize;
  for (guint id = TOOL; id < N_PROPERTIES; id++) {
    g_autofree char *action = g_strconcat ("view.", properties[id]->name, NULL);

    g_object_class_install_property (object_class, id, properties[id]);
    gtk_widget_class_install_property_action (widget_class, action, properties[id]->name);
  }
  gtk_widget_class_install_action (widget_class, "view.look", "s", on_look);
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    gtk_widget_class_add_binding_action (widget_class, tool_keys[i], 0, "view.tool", "s", tools[i]);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "editor.delete-node", NULL);
  KLG_VIEW_CLASS (klass)->fit = klg_viewport_fit;
  KLG_VIEW_CLASS (klass)->build = klg_viewport_build;
  KLG_VIEW_CLASS (klass)->refresh = klg_viewport_refresh;
}

static void
klg_viewport_init (KlgViewport *self)
{
  draw_camera_look (&self->camera, "angled");
}

/**
 * klg_viewport_new:
 * @editor: what it shows
 *
 * Returns: a viewport
 */
GtkWidget *
klg_viewport_new (KlgEditor *editor)
{
  return g_object_new (KLG_TYPE_VIEWPORT, "editor", editor, NULL);
}

/**
 * klg_viewport_locate:
 * @self: a viewport that has been drawn
 * @x: a place in the world
 * @y: its height
 * @z: its depth
 * @point: (out caller-allocates): where that is in the widget
 */
void
klg_viewport_locate (KlgViewport *self, double x, double y, double z, graphene_point_t *point)
{
  g_return_if_fail (KLG_IS_VIEWPORT (self) && point);

  *point = klg_to_graphene (draw_camera_project (&self->camera, (const double[]){ x, y, z }));
}
