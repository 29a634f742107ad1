#include "studio/studio.h"

#include "draw/scene.h"

G_DEFINE_FINAL_TYPE (StudioWindow, studio_window, ADW_TYPE_APPLICATION_WINDOW)

enum { GRAPH = 1 };

static void
name_step (GtkWidget *button, const char *verb, const KlTransaction *step)
{
  const char *label = step ? kl_transaction_get_label (step) : NULL;
  g_autofree char *text = g_strjoin (": ", verb, label, NULL);

  gtk_widget_set_tooltip_text (button, text);
}

void
studio_window_update_title (StudioWindow *self)
{
  g_autofree char *name = self->path ? g_filename_display_basename (self->path) : g_strdup ("New Scene");
  g_autofree char *title = g_strconcat (studio_is_unsaved (self) ? "• " : "", name, NULL);

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, title);
  name_step (self->undo, "Undo", kl_graph_peek_undo (self->graph));
  name_step (self->redo, "Redo", kl_graph_peek_redo (self->graph));
}

/* A drag that fails does so at every step, and one notice is enough. */
void
studio_window_tell (StudioWindow *self, const char *text)
{
  GtkWidget *label = self->toast ? adw_toast_get_custom_title (self->toast) : NULL;

  if (label && g_str_equal (gtk_label_get_text (GTK_LABEL (label)), text))
    return;
  if (self->toast)
    adw_toast_dismiss (self->toast);
  label = g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                        "name", "notice", NULL);
  g_set_weak_pointer (&self->toast, g_object_new (ADW_TYPE_TOAST, "custom-title", label, NULL));
  g_signal_connect_swapped (self->toast, "dismissed", G_CALLBACK (g_clear_weak_pointer), &self->toast);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

void
studio_finish_typing (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);

  if (root && GTK_IS_EDITABLE (gtk_root_get_focus (root)))
    gtk_root_set_focus (root, NULL);
}

/* A menu leaves the focus on its button, which would take the space bar. Enter still presses that. */
static gboolean
on_key (GtkWindow *window, guint key)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if (key == GDK_KEY_space && GTK_IS_BUTTON (focus) && gtk_widget_get_native (focus) == GTK_NATIVE (window))
    return gtk_widget_activate_action (GTK_WIDGET (window), "editor.playing", NULL);
  return FALSE;
}

static gboolean
on_failed (StudioWindow *self, const char *reason)
{
  studio_window_tell (self, reason);
  return TRUE;
}

/* The editor announces each new revision in this way. */
static void
on_changed (StudioWindow *self, KlgAspect aspects)
{
  if (aspects == KLG_ASPECT_KEYS)
    studio_window_update_title (self);
}

GtkWidget *
studio_new_heading (const char *text)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                  "margin-start", 12, "margin-top", 10, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (label, "heading");
  return label;
}

/* Starts with something that moves in sight: the first clip of a model, and the first animated object. */
static void
choose_start (const StudioWindow *self)
{
  g_autoptr (GPtrArray) tracks = draw_list_tracks (self->graph, NULL),
                        clips = kl_graph_list_clips (self->graph), nodes = kl_graph_list_nodes (self->graph);
  gboolean has_timeline = FALSE;

  for (guint i = 0; i < tracks->len; i++)
    has_timeline |= !draw_is_driven (tracks->pdata[i]);
  for (guint i = 0; i < nodes->len; i++)
    has_timeline |= draw_is_strip (nodes->pdata[i]);
  if (!has_timeline && clips->len > 0)
    klg_editor_set_clip (self->editor, clips->pdata[0]);
  else if (tracks->len > 0)
    klg_editor_set_node (self->editor, draw_find_object (tracks->pdata[0]));
}

StudioWindow *
studio_window_new (GtkApplication *application, KlGraph *graph, const char *path)
{
  StudioWindow *self = g_object_new (STUDIO_TYPE_WINDOW, "application", application, "graph", graph, NULL);

  studio_note_file (self, path);
  choose_start (self);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

static void
on_shortcuts (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/keyloom/studio/shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  gtk_window_set_transient_for (window, GTK_WINDOW (widget));
  gtk_window_present (window);
}

static gboolean
studio_window_close_request (GtkWindow *window)
{
  return studio_ask_before_closing (STUDIO_WINDOW (window)) ||
         GTK_WINDOW_CLASS (studio_window_parent_class)->close_request (window);
}

/* The views need their editor as they are made, so the layout is loaded once the graph is known. */
static void
load_layout (StudioWindow *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  g_autoptr (GError) error = NULL;
  GtkBox *sidebar;

  gtk_builder_expose_object (builder, "editor", G_OBJECT (self->editor));
  if (!gtk_builder_add_from_resource (builder, "/keyloom/studio/window.ui", &error))
    g_error ("%s", error->message);
  self->title = ADW_WINDOW_TITLE (gtk_builder_get_object (builder, "title"));
  self->toasts = ADW_TOAST_OVERLAY (gtk_builder_get_object (builder, "toasts"));
  self->undo = GTK_WIDGET (gtk_builder_get_object (builder, "undo"));
  self->redo = GTK_WIDGET (gtk_builder_get_object (builder, "redo"));
  sidebar = GTK_BOX (gtk_builder_get_object (builder, "sidebar"));
  gtk_box_append (sidebar, studio_new_outliner (self->editor));
  gtk_box_append (sidebar, studio_new_clip_chooser (self->editor));
  gtk_box_append (sidebar, studio_new_controller_panel (self->editor));
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (self),
                                      GTK_WIDGET (gtk_builder_get_object (builder, "content")));
  gtk_window_set_focus (GTK_WINDOW (self), gtk_widget_get_first_child (
                                             GTK_WIDGET (gtk_builder_get_object (builder, "viewport"))));
}

static void
studio_window_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  STUDIO_WINDOW (object)->graph = g_value_dup_object (value);
}

static void
studio_window_constructed (GObject *object)
{
  StudioWindow *self = STUDIO_WINDOW (object);

  G_OBJECT_CLASS (studio_window_parent_class)->constructed (object);
  self->editor = klg_editor_new (self->graph);
  klg_editor_attach (self->editor, GTK_WIDGET (self));
  load_layout (self);
  gtk_window_set_default_size (GTK_WINDOW (self), 1280, 800);
  g_signal_connect_swapped (self->editor, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (self->editor, "changed", G_CALLBACK (on_changed), self);
}

static void
studio_window_dispose (GObject *object)
{
  StudioWindow *self = STUDIO_WINDOW (object);

  if (self->toast)
    adw_toast_dismiss (self->toast);
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_object (&self->editor);
  g_clear_object (&self->graph);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->etag, g_free);
  G_OBJECT_CLASS (studio_window_parent_class)->dispose (object);
}

static void
studio_window_class_init (StudioWindowClass *klass)
{
  GType (*const views[]) (void) = { klg_timeline_get_type,       klg_curve_editor_get_type,
                                    klg_node_view_get_type,      klg_viewport_get_type,
                                    klg_property_panel_get_type, klg_transport_get_type };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    g_type_ensure (views[i]());
  object_class->set_property = studio_window_set_property;
  object_class->constructed = studio_window_constructed;
  object_class->dispose = studio_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = studio_window_close_request;
  g_object_class_install_property (
    object_class, GRAPH,
    g_param_spec_object ("graph", NULL, NULL, KL_TYPE_GRAPH,
                         G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  studio_add_file_actions (widget_class);
  studio_add_adding_actions (widget_class);
  gtk_widget_class_install_action (widget_class, "win.shortcuts", NULL, on_shortcuts);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_question, GDK_CONTROL_MASK, "win.shortcuts",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, GDK_CONTROL_MASK, "app.new", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "app.quit", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
}

static void
studio_window_init (StudioWindow *self)
{
  GtkEventController *keys =
    g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
