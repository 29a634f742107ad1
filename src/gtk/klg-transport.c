#include "gtk/klg-controls-private.h"

#include "gtk/klg-views.h"

/**
 * KlgTransport:
 *
 * A bar that plays, goes to frames and keys, sets keys, and switches auto-key and the display mode.
 */
struct _KlgTransport {
  KlgView parent_instance;
  KlgField *frame;
};

G_DEFINE_FINAL_TYPE (KlgTransport, klg_transport, KLG_TYPE_VIEW)

static gboolean
commit_frame (gpointer editor, const KlValue *frame, GError **error)
{
  const KlgEditor *self = editor;
  const double time = kl_rate_to_seconds (kl_graph_get_rate (self->graph), kl_value_get_float (frame));

  if (isfinite (time))
    klg_clock_set_time (self->clock, time);
  return isfinite (time);
}

static void
klg_transport_refresh (KlgView *view, KlgAspect aspects)
{
  const KlgEditor *editor = klg_view_get_editor (view);
  const double frame = kl_rate_to_frame (kl_graph_get_rate (editor->graph), klg_editor_get_time (editor));
  g_autoptr (KlValue) shown =
    kl_value_new_float (klg_clock_get_playing (editor->clock) ? round (frame) : frame);

  klg_field_show (KLG_TRANSPORT (view)->frame, shown);
}

static gboolean
choose_icon (GBinding *binding, const GValue *is_playing, GValue *icon, gpointer unused)
{
  g_value_set_static_string (icon, g_value_get_boolean (is_playing) ? "media-playback-pause-symbolic"
                                                                    : "media-playback-start-symbolic");
  return TRUE;
}

static GtkWidget *
append (GtkWidget *bar, GtkWidget *child)
{
  gtk_box_append (GTK_BOX (bar), child);
  return child;
}

static void
klg_transport_build (KlgView *view)
{
  static const KlgButton moves[] = {
    { "editor.go-to-start", "media-skip-backward-symbolic", "First frame (Home)" },
    { "editor.previous-key", "media-seek-backward-symbolic", "Previous key (Down)" },
    { "editor.playing", "media-playback-start-symbolic", "Play or pause (Space)" },
    { "editor.next-key", "media-seek-forward-symbolic", "Next key (Up)" },
    { "editor.go-to-end", "media-skip-forward-symbolic", "Last frame (End)" },
    { NULL },
  };
  static const KlgButton loop[] = { { "editor.loops", "media-playlist-repeat-symbolic", "Loop" }, { NULL } };
  static const KlgButton key[] = {
    { "editor.set-key", "Set Key", "Key the selected object or character (K)" }, { NULL }
  };
  static const KlgButton auto_key[] = { { "editor.auto-key", "Auto-Key", "Set a key on every change (A)" },
                                        { NULL } };
  static const KlgButton displays[] = {
    { "editor.display::full", "Full", "Show the animation as authored (1)" },
    { "editor.display::linear", "Linear", "Show straight lines between keys; nothing is changed (2)" },
    { "editor.display::pop-through", "Pop-Through", "Show only the keys; nothing is changed (3)" },
    { NULL },
  };
  KlgTransport *self = KLG_TRANSPORT (view);
  KlgEditor *editor = klg_view_get_editor (view);
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  GtkWidget *first = gtk_widget_get_first_child (append (bar, klg_new_buttons (moves, GTK_TYPE_BUTTON)));

  g_object_bind_property_full (editor->clock, "playing",
                               gtk_widget_get_next_sibling (gtk_widget_get_next_sibling (first)), "icon-name",
                               G_BINDING_SYNC_CREATE, choose_icon, NULL, NULL, NULL);
  append (bar, klg_new_buttons (loop, GTK_TYPE_TOGGLE_BUTTON));
  self->frame = klg_field_new (editor, klg_find_type ("float"), "frame", commit_frame, editor);
  append (bar, g_object_new (GTK_TYPE_LABEL, "label", "Frame", "margin-start", 6, NULL));
  g_object_set (append (bar, klg_field_get_widget (self->frame)), "hexpand", FALSE, "width-request", 64,
                "margin-end", 6, NULL);
  append (bar, klg_new_buttons (key, GTK_TYPE_BUTTON));
  gtk_widget_add_css_class (append (bar, klg_new_buttons (auto_key, GTK_TYPE_TOGGLE_BUTTON)), "auto-key");
  g_object_set (append (bar, klg_new_buttons (displays, GTK_TYPE_TOGGLE_BUTTON)), "hexpand", TRUE, "halign",
                GTK_ALIGN_END, NULL);
  gtk_widget_set_parent (bar, GTK_WIDGET (self));
  klg_transport_refresh (view, KLG_ASPECT_PRESENT);
}

static void
klg_transport_class_init (KlgTransportClass *klass)
{
  KLG_VIEW_CLASS (klass)->build = klg_transport_build;
  KLG_VIEW_CLASS (klass)->refresh = klg_transport_refresh;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "klg-transport");
}

static void
klg_transport_init (KlgTransport *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}

/**
 * klg_transport_new:
 * @editor: what it controls
 *
 * Returns: a transport bar
 */
GtkWidget *
klg_transport_new (KlgEditor *editor)
{
  return g_object_new (KLG_TYPE_TRANSPORT, "editor", editor, NULL);
}
