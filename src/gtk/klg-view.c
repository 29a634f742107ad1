#include "gtk/klg-views.h"

#define SECONDS_OF_A_NOTICE 6

/**
 * KlgView:
 *
 * A widget that shows a [class@Editor]. It has the editor's actions and shortcuts, and `view.fit`.
 */
typedef struct {
  KlgEditor *editor;
  GtkWidget *notice;
  guint notice_timeout;
} KlgViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (KlgView, klg_view, GTK_TYPE_WIDGET)

enum { EDITOR = 1 };

/**
 * klg_view_get_editor:
 * @self: a view
 *
 * Returns: (transfer none): the editor that it shows
 */
KlgEditor *
klg_view_get_editor (KlgView *self)
{
  g_return_val_if_fail (KLG_IS_VIEW (self), NULL);

  return ((KlgViewPrivate *) klg_view_get_instance_private (self))->editor;
}

/**
 * klg_view_fit:
 * @self: a view, which zooms to show all its keys, nodes or objects
 */
void
klg_view_fit (KlgView *self)
{
  g_return_if_fail (KLG_IS_VIEW (self));

  if (KLG_VIEW_GET_CLASS (self)->fit)
    KLG_VIEW_GET_CLASS (self)->fit (self);
}

static void
on_fit (GtkWidget *widget, const char *name, GVariant *parameter)
{
  klg_view_fit (KLG_VIEW (widget));
}

static void
hide_notice (gpointer private)
{
  KlgViewPrivate *own = private;

  own->notice_timeout = 0;
  gtk_widget_hide (own->notice);
}

/* The view that the user is working in shows the reason. */
static gboolean
on_failed (KlgView *self, const char *reason)
{
  KlgViewPrivate *own = klg_view_get_instance_private (self);

  if (!(gtk_widget_get_state_flags (GTK_WIDGET (self)) &
        (GTK_STATE_FLAG_FOCUS_WITHIN | GTK_STATE_FLAG_PRELIGHT)))
    return FALSE;
  gtk_label_set_text (GTK_LABEL (own->notice), reason);
  gtk_widget_show (own->notice);
  g_clear_handle_id (&own->notice_timeout, g_source_remove);
  own->notice_timeout = g_timeout_add_once (1000 * SECONDS_OF_A_NOTICE, hide_notice, own);
  return TRUE;
}

static void
klg_view_constructed (GObject *object)
{
  KlgView *self = KLG_VIEW (object);
  const KlgViewClass *klass = KLG_VIEW_GET_CLASS (self);
  KlgViewPrivate *own = klg_view_get_instance_private (self);

  G_OBJECT_CLASS (klg_view_parent_class)->constructed (object);
  if (!own->editor)
    own->editor = g_object_new (KLG_TYPE_EDITOR, NULL);
  klg_editor_attach (own->editor, GTK_WIDGET (self));
  if (klass->build)
    klass->build (self);
  if (klass->refresh)
    g_signal_connect_swapped (own->editor, "changed", G_CALLBACK (klass->refresh), self);
  g_signal_connect_data (own->editor, "failed", G_CALLBACK (on_failed), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  own->notice =
    g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                  "can-target", FALSE, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class (own->notice, "app-notification");
  gtk_widget_set_parent (own->notice, GTK_WIDGET (self));
}

static void
klg_view_map (GtkWidget *widget)
{
  KlgClock *clock = klg_editor_get_clock (klg_view_get_editor (KLG_VIEW (widget)));

  GTK_WIDGET_CLASS (klg_view_parent_class)->map (widget);
  if (!klg_clock_get_widget (clock) || !gtk_widget_get_mapped (klg_clock_get_widget (clock)))
    klg_clock_set_widget (clock, GTK_WIDGET (gtk_widget_get_root (widget)));
}

static void
klg_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, klg_view_get_editor (KLG_VIEW (object)));
}

static void
klg_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ((KlgViewPrivate *) klg_view_get_instance_private (KLG_VIEW (object)))->editor = g_value_dup_object (value);
}

static void
klg_view_dispose (GObject *object)
{
  KlgViewPrivate *own = klg_view_get_instance_private (KLG_VIEW (object));
  GtkWidget *child;

  g_signal_handlers_disconnect_by_data (own->editor, object);
  g_clear_handle_id (&own->notice_timeout, g_source_remove);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))))
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (klg_view_parent_class)->dispose (object);
}

static void
klg_view_finalize (GObject *object)
{
  g_object_unref (klg_view_get_editor (KLG_VIEW (object)));
  G_OBJECT_CLASS (klg_view_parent_class)->finalize (object);
}

static void
klg_view_class_init (KlgViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->constructed = klg_view_constructed;
  object_class->get_property = klg_view_get_property;
  object_class->set_property = klg_view_set_property;
  object_class->dispose = klg_view_dispose;
  object_class->finalize = klg_view_finalize;
  widget_class->map = klg_view_map;
  g_object_class_install_property (
    object_class, EDITOR,
    g_param_spec_object ("editor", NULL, "What it shows", KLG_TYPE_EDITOR,
                         G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_install_action (widget_class, "view.fit", NULL, on_fit);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, 0, "view.fit", NULL);
}

static void
klg_view_init (KlgView *self)
{
}
