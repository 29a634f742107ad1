#include "gtk/klg-canvas-private.h"

#define DRAG_THRESHOLD 4
#define PIXELS_A_STEP 25
#define LEAST_WIDTH 280
#define LEAST_HEIGHT 100

struct _KlgCanvas {
  GtkWidget parent_instance;
  KlgView *view;
  const KlgCanvasCalls *calls;
  GskRenderNode *picture;
  graphene_rect_t bounds;
  int scale;
  gboolean is_dark, is_panning;
  KlgGrab grab;
  KlgPointer pointer;
  DrawPoint hover;
  GtkWidget *menu;
};

G_DEFINE_FINAL_TYPE (KlgCanvas, klg_canvas, GTK_TYPE_WIDGET)

static void
drop_picture (KlgCanvas *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
}

void
klg_canvas_repaint (KlgCanvas *self)
{
  drop_picture (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
klg_paint_hint (const DrawPen *pen, DrawPoint from, DrawPoint to, const char *hint)
{
  draw_text (pen, DRAW_DIM, (DrawPoint){ (from.x + to.x) / 2, (from.y + to.y) / 2 }, 0.5, to.x - from.x,
             hint);
}

static void
paint_band (const KlgPointer *pointer, const DrawPen *pen)
{
  cairo_rectangle (pen->cr, round (pointer->start.x) + 0.5, round (pointer->start.y) + 0.5,
                   round (pointer->at.x - pointer->start.x), round (pointer->at.y - pointer->start.y));
  draw_set_color (pen, DRAW_ACCENT, 0.15);
  cairo_fill_preserve (pen->cr);
  draw_stroke (pen, DRAW_ACCENT, 1, 1);
}

/* Painting straight into the node would only record, to be played back at every frame. */
static GskRenderNode *
paint_picture (const KlgCanvas *self)
{
  const DrawPoint size = { self->bounds.size.width, self->bounds.size.height };
  g_autoptr (cairo_surface_t) image =
    cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) size.x * self->scale, (int) size.y * self->scale);
  GskRenderNode *node = gsk_cairo_node_new (&self->bounds);
  g_autoptr (cairo_t) cr = NULL, recording = gsk_cairo_node_get_draw_context (node);
  g_auto (DrawPen) pen = { 0 };

  cairo_surface_set_device_scale (image, self->scale, self->scale);
  cr = cairo_create (image);
  pen = draw_pen_start (cr, self->is_dark);
  draw_fill_rectangle (&pen, DRAW_PAPER, 1, 0, 0, size.x, size.y);
  cairo_save (cr);
  self->calls->paint (self->view, &pen, size);
  cairo_restore (cr);
  if (self->grab == KLG_GRAB_BAND && self->pointer.has_moved)
    paint_band (&self->pointer, &pen);
  cairo_set_source_surface (recording, image, 0, 0);
  cairo_paint (recording);
  return node;
}

/* Every theme has light text where it is dark. */
static gboolean
is_dark (GtkWidget *widget)
{
  GdkRGBA text;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &text);
  return text.red + text.green + text.blue > 1.5F;
}

static void
klg_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KlgCanvas *self = KLG_CANVAS (widget);
  const graphene_rect_t bounds =
    GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget), (float) gtk_widget_get_height (widget));

  if (self->is_dark != is_dark (widget) || self->scale != gtk_widget_get_scale_factor (widget) ||
      !graphene_rect_equal (&self->bounds, &bounds))
    drop_picture (self);
  self->is_dark = is_dark (widget);
  self->scale = gtk_widget_get_scale_factor (widget);
  self->bounds = bounds;
  if (!self->picture)
    self->picture = paint_picture (self);
  gtk_snapshot_append_node (snapshot, self->picture);
  if (self->calls->overlay)
    self->calls->overlay (self->view, snapshot, self->is_dark);
}

static void
read_modifiers (KlgPointer *pointer, gpointer controller)
{
  const GdkModifierType state = gtk_event_controller_get_current_event_state (controller);

  pointer->has_shift = (state & GDK_SHIFT_MASK) != 0;
  pointer->has_control = (state & GDK_CONTROL_MASK) != 0;
  pointer->has_alt = (state & GDK_ALT_MASK) != 0;
}

static void
end_grab (KlgCanvas *self, gboolean is_cancelled)
{
  self->is_panning = FALSE;
  if (!self->grab)
    return;
  self->grab = KLG_GRAB_NOTHING;
  self->calls->release (self->view, &self->pointer, is_cancelled);
  klg_editor_end_drag (klg_view_get_editor (self->view), !is_cancelled);
  klg_canvas_repaint (self);
}

static void
cancel_grab (KlgCanvas *self)
{
  end_grab (self, TRUE);
}

static void
on_drag_begin (KlgCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  const guint button = gtk_gesture_single_get_current_button (gesture);

  cancel_grab (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->pointer = (KlgPointer){ { x, y }, { x, y }, { x, y } };
  read_modifiers (&self->pointer, gesture);
  self->is_panning = button == GDK_BUTTON_MIDDLE;
  if (button <= GDK_BUTTON_PRIMARY)
    self->grab = self->calls->press (self->view, &self->pointer);
  klg_canvas_repaint (self);
}

static void
on_drag_update (KlgCanvas *self, double across, double down, GtkGesture *gesture)
{
  KlgPointer *pointer = &self->pointer;

  pointer->at = (DrawPoint){ pointer->start.x + across, pointer->start.y + down };
  read_modifiers (pointer, gesture);
  if (!(pointer->has_moved |= hypot (across, down) >= DRAG_THRESHOLD))
    return;
  if (self->is_panning)
    self->calls->pan (self->view,
                      (DrawPoint){ pointer->at.x - pointer->last.x, pointer->at.y - pointer->last.y });
  else if (self->grab == KLG_GRAB_DRAG)
    self->calls->drag (self->view, pointer);
  if (self->is_panning || self->grab == KLG_GRAB_BAND)
    klg_canvas_repaint (self);
  pointer->last = pointer->at;
}

static void
on_drag_end (KlgCanvas *self)
{
  end_grab (self, FALSE);
}

static void
show_menu (KlgCanvas *self, DrawPoint at)
{
  g_autoptr (GMenuModel) model = self->calls->offer_menu (self->view, at);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model_full (model, GTK_POPOVER_MENU_NESTED);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ (int) at.x, (int) at.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
on_released (KlgCanvas *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  const guint button = gtk_gesture_single_get_current_button (gesture);

  if (button == GDK_BUTTON_SECONDARY) {
    show_menu (self, (DrawPoint){ x, y });
  } else if (button <= GDK_BUTTON_PRIMARY && n_presses == 2 && !self->pointer.has_moved &&
             self->calls->activate) {
    cancel_grab (self);
    self->calls->activate (self->view, (DrawPoint){ x, y });
  }
  klg_canvas_repaint (self);
}

static void
on_motion (KlgCanvas *self, double x, double y)
{
  self->hover = (DrawPoint){ x, y };
}

static gboolean
on_scroll (KlgCanvas *self, double across, double down, GtkEventControllerScroll *controller)
{
  const double unit =
    gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? 1 : PIXELS_A_STEP;
  KlgPointer pointer = { .at = self->hover };

  read_modifiers (&pointer, controller);
  if (!self->grab)
    self->calls->scroll (self->view, &pointer, (DrawPoint){ across / unit, down / unit });
  klg_canvas_repaint (self);
  return TRUE;
}

/* No shortcut may act in the middle of a drag. */
static gboolean
on_key (KlgCanvas *self, guint key, guint code, GdkModifierType state)
{
  const gboolean asks_for_menu = key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK);
  const gboolean is_grabbed = self->grab != KLG_GRAB_NOTHING;

  if (key == GDK_KEY_Escape)
    cancel_grab (self);
  else if (asks_for_menu && !is_grabbed)
    show_menu (self, self->hover);
  return is_grabbed || asks_for_menu;
}

static gboolean
klg_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const KlgCanvas *self = KLG_CANVAS (widget);
  g_autofree char *text =
    self->calls->describe && !self->grab ? self->calls->describe (self->view, (DrawPoint){ x, y }) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
klg_canvas_unmap (GtkWidget *widget)
{
  cancel_grab (KLG_CANVAS (widget));
  drop_picture (KLG_CANVAS (widget));
  GTK_WIDGET_CLASS (klg_canvas_parent_class)->unmap (widget);
}

static void
klg_canvas_dispose (GObject *object)
{
  drop_picture (KLG_CANVAS (object));
  g_clear_pointer (&KLG_CANVAS (object)->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (klg_canvas_parent_class)->dispose (object);
}

static void
klg_canvas_class_init (KlgCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = klg_canvas_dispose;
  widget_class->snapshot = klg_canvas_snapshot;
  widget_class->query_tooltip = klg_canvas_query_tooltip;
  widget_class->unmap = klg_canvas_unmap;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
}

static gpointer
listen_to (KlgCanvas *self, gpointer controller, const char *signal, GCallback handler)
{
  if (!gtk_event_controller_get_widget (controller))
    gtk_widget_add_controller (GTK_WIDGET (self), controller);
  g_signal_connect_swapped (controller, signal, handler, self);
  return controller;
}

static void
klg_canvas_init (KlgCanvas *self)
{
  GtkGesture *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);

  listen_to (self, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL), "released",
             G_CALLBACK (on_released));
  listen_to (self, drag, "drag-begin", G_CALLBACK (on_drag_begin));
  listen_to (self, drag, "drag-update", G_CALLBACK (on_drag_update));
  listen_to (self, drag, "drag-end", G_CALLBACK (on_drag_end));
  listen_to (self, drag, "cancel", G_CALLBACK (cancel_grab));
  listen_to (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  listen_to (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  listen_to (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
             G_CALLBACK (on_scroll));
}

KlgCanvas *
klg_canvas_new (KlgView *view, const KlgCanvasCalls *calls)
{
  KlgCanvas *self = g_object_new (KLG_TYPE_CANVAS, "focusable", TRUE, "has-tooltip", TRUE, "overflow",
                                  GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, "vexpand", TRUE, "width-request",
                                  LEAST_WIDTH, "height-request", LEAST_HEIGHT, NULL);

  self->view = view;
  self->calls = calls;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, calls->name, -1);
  gtk_widget_set_parent (GTK_WIDGET (self), GTK_WIDGET (view));
  return self;
}
