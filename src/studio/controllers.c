/* A button for each event of each controller. The first that is pressed starts its controller. */
#include "studio/studio.h"

typedef struct {
  KlgEditor *editor;
  KlController *controller;
  GtkWidget *state, *stop;
} Panel;

static void
show_state (const Panel *self, const char *emitted)
{
  const char *state = kl_controller_get_state (self->controller);
  g_autofree char *text = g_strjoin (" · ", state ? state : "stopped", emitted, NULL);

  gtk_label_set_text (GTK_LABEL (self->state), text);
  gtk_button_set_icon_name (GTK_BUTTON (self->stop),
                            state ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
}

static void
on_state_changed (const Panel *self)
{
  show_state (self, NULL);
}

/* A clip that is being edited would fight with the controller. */
static gboolean
start (const Panel *self, GError **error)
{
  klg_editor_set_clip (self->editor, NULL);
  klg_clock_wake (klg_editor_get_clock (self->editor));
  return kl_controller_get_state (self->controller) || kl_controller_start (self->controller, error);
}

static void
on_event (const Panel *self, GtkWidget *button)
{
  g_autoptr (GError) error = NULL;

  if (start (self, &error))
    kl_controller_dispatch (self->controller, gtk_button_get_label (GTK_BUTTON (button)), NULL, &error);
  klg_editor_report (self->editor, error);
}

static void
on_toggle (const Panel *self)
{
  g_autoptr (GError) error = NULL;

  if (kl_controller_get_state (self->controller))
    kl_controller_stop (self->controller, 0.2);
  else
    start (self, &error);
  klg_editor_report (self->editor, error);
}

static void
on_clip (const Panel *self)
{
  if (klg_editor_get_clip (self->editor) && kl_controller_get_state (self->controller))
    kl_controller_stop (self->controller, 0.01);
}

static void
free_panel (Panel *self)
{
  g_signal_handlers_disconnect_by_data (self->controller, self);
  g_signal_handlers_disconnect_by_data (self->editor, self);
  g_object_unref (self->controller);
  g_object_unref (self->editor);
  g_free (self);
}

static GtkWidget *
make_events (Panel *self)
{
  g_auto (GStrv) events = kl_controller_list_events (self->controller);
  GtkWidget *flow = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous",
                                  TRUE, "min-children-per-line", 2, "max-children-per-line", 2,
                                  "margin-start", 6, "margin-end", 6, NULL);

  for (char **event = events; *event; event++) {
    GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", *event, "tooltip-text", *event, "focus-on-click", FALSE, NULL);

    gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_event), self);
    gtk_flow_box_append (GTK_FLOW_BOX (flow), button);
  }
  return flow;
}

static GtkWidget *
make_panel (KlgEditor *editor, KlController *taken, const char *name)
{
  Panel *self = g_new (Panel, 1);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "margin-bottom", 6, NULL);
  g_autofree char *title = g_strconcat ("Controller ", name, NULL);

  *self = (Panel){
    g_object_ref (editor),
    taken,
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "margin-start", 12, "ellipsize", PANGO_ELLIPSIZE_END, "name",
                  "state", NULL),
    g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER,
                  "margin-end", 6, "tooltip-text", "Start or stop the controller", NULL),
  };
  g_object_set_data_full (G_OBJECT (grid), "panel", self, (GDestroyNotify) free_panel);
  gtk_widget_add_css_class (self->state, "dim-label");
  gtk_grid_attach (GTK_GRID (grid), studio_new_heading (title), 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), self->state, 0, 1, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), self->stop, 1, 0, 1, 2);
  gtk_grid_attach (GTK_GRID (grid), make_events (self), 0, 2, 2, 1);
  g_signal_connect_swapped (self->stop, "clicked", G_CALLBACK (on_toggle), self);
  g_signal_connect_swapped (taken, "state-changed", G_CALLBACK (on_state_changed), self);
  g_signal_connect_swapped (taken, "emitted", G_CALLBACK (show_state), self);
  g_signal_connect_swapped (editor, "notify::clip", G_CALLBACK (on_clip), self);
  show_state (self, NULL);
  return grid;
}

GtkWidget *
studio_new_controller_panel (KlgEditor *editor)
{
  g_auto (GStrv) names = kl_graph_list_scripts (klg_editor_get_graph (editor));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  for (char **name = names; *name; name++) {
    KlController *controller = kl_controller_new (klg_editor_get_player (editor, NULL), *name, NULL);

    if (controller)
      gtk_box_append (GTK_BOX (box), make_panel (editor, controller, *name));
  }
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", box, "visible", *names != NULL, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", 240, NULL);
}
