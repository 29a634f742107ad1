#include "gtk/screen.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

#define PATIENCE (G_GINT64_CONSTANT (60) * G_USEC_PER_SEC)

static void
set_double_click_time (int milliseconds)
{
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", milliseconds, NULL);
}

void
screen_start (void)
{
  static const char *const environment[][2] = {
    { "GDK_BACKEND", "x11" },
    { "GDK_DEBUG", "gl-disable" },
    { "GDK_SCALE", "1" },
    { "GSK_RENDERER", "cairo" },
    { "GTK_A11Y", "none" },
    { "GTK_IM_MODULE", "simple" },
    { "GSETTINGS_BACKEND", "memory" },
    { "GIO_USE_VFS", "local" },
    { "DBUS_SESSION_BUS_ADDRESS", "disabled:" },
  };
  const char *arguments[] = { "Xvfb",        "-displayfd", "1",   "-screen",    "0",
                              "1400x900x24", "-nolisten",  "tcp", "-terminate", NULL };
  g_autoptr (GError) error = NULL;
  char display[16] = ":";
  int output;

  if (!g_spawn_async_with_pipes (NULL, (char **) arguments, NULL,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                                 &output, NULL, &error))
    g_error ("%s", error->message);
  for (char *next = display + 1; next[-1] != '\n'; next++)
    if (next == display + sizeof display - 1 || read (output, next, 1) != 1)
      g_error ("Xvfb has not started");
  g_setenv ("DISPLAY", g_strchomp (display), TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (environment); i++)
    g_setenv (environment[i][0], environment[i][1], TRUE);
  gtk_disable_setlocale ();
  gtk_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
                "gtk-recent-files-enabled", FALSE, NULL);

  /* How fast two clicks follow each other must not matter. */
  set_double_click_time (0);
}

static void
note_timeout (gpointer source)
{
  *(guint *) source = 0;
}

gboolean
screen_wait (gint64 since)
{
  guint source = g_timeout_add_once (20, note_timeout, &source);

  g_main_context_iteration (NULL, TRUE);
  g_clear_handle_id (&source, g_source_remove);
  return g_get_monotonic_time () - since < PATIENCE;
}

static GList *
list_windows (void)
{
  GListModel *all = gtk_window_get_toplevels ();
  GList *windows = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (all); i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (all, i);

    if (gtk_widget_get_visible (window))
      windows = g_list_prepend (windows, window);
  }
  return windows;
}

static gboolean
note_frame (GtkWidget *window, GdkFrameClock *clock, gpointer has_come)
{
  *(gboolean *) has_come = TRUE;
  return G_SOURCE_REMOVE;
}

static void
wait_for_frame (void)
{
  g_autoptr (GList) windows = list_windows ();
  g_autoptr (GtkWidget) window = windows ? g_object_ref (windows->data) : NULL;
  gboolean has_come = FALSE;
  const guint tick = window ? gtk_widget_add_tick_callback (window, note_frame, &has_come, NULL) : 0;

  wait_until (!window || has_come || !gtk_widget_get_visible (window));
  if (window && !has_come)
    gtk_widget_remove_tick_callback (window, tick);
}

/* GTK holds a motion back until the next frame, and what that leads to may need one more. */
void
screen_settle (void)
{
  for (int round = 0; round < 2; round++) {
    gdk_display_sync (gdk_display_get_default ());
    for (int i = 0; i < 100 && g_main_context_iteration (NULL, FALSE); i++)
      ;
    wait_for_frame ();
  }
}

static GtkWidget *
search (GtkWidget *widget, const char *name)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (g_str_equal (gtk_widget_get_name (widget), name) ||
      (GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), name)))
    return gtk_widget_get_width (widget) > 0 ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_last_child (widget); child && !found;
       child = gtk_widget_get_prev_sibling (child))
    found = search (child, name);
  return found;
}

GtkWidget *
screen_look_for (const char *name)
{
  g_autoptr (GList) windows = list_windows ();
  GtkWidget *found = NULL;

  for (const GList *window = windows; window && !found; window = window->next)
    found = search (window->data, name);
  return found;
}

gpointer
screen_find (const char *name)
{
  for (const gint64 since = g_get_monotonic_time (); !screen_look_for (name);)
    if (!screen_wait (since))
      g_error ("nothing on the screen is called '%s'", name);
  return screen_look_for (name);
}

void
screen_send (const char *format, ...)
{
  g_autofree char *words = NULL, *command = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) call = NULL;
  va_list arguments;
  int status;

  va_start (arguments, format);
  words = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gdk_display_sync (gdk_display_get_default ());

  /* With these flags GLib need not fork, which would cost more than a frame does. */
  if (!g_shell_parse_argv (command = g_strconcat ("xdotool ", words, NULL), NULL, &call, &error) ||
      !g_spawn_sync (NULL, call, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL,
                     NULL, &status, &error) ||
      !g_spawn_check_wait_status (status, &error))
    g_error ("%s: %s", command, error->message);
  screen_settle ();
}

static gulong
get_xid (gpointer native)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (native));
}

void
screen_point (gpointer widget, graphene_point_t point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double x, y, left, top;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), point.x, point.y, &x, &y);
  gtk_native_get_surface_transform (native, &left, &top);
  screen_send ("mousemove --window %lu -- %.0f %.0f", get_xid (native), x + left, y + top);
}

void
screen_click_at (gpointer widget, graphene_point_t point, int button)
{
  screen_point (widget, point);
  screen_send ("mousedown %d", button);
  screen_send ("mouseup %d", button);
}

void
screen_double_click (gpointer widget, graphene_point_t point)
{
  screen_point (widget, point);
  set_double_click_time (G_MAXINT);
  screen_send ("mousedown 1 mouseup 1 mousedown 1 mouseup 1");
  set_double_click_time (0);
}

void
screen_click (const char *name)
{
  GtkWidget *widget;

  screen_find (name);
  screen_settle ();
  widget = screen_find (name);
  screen_click_at (widget,
                   GRAPHENE_POINT_INIT ((float) gtk_widget_get_width (widget) / 2,
                                        (float) gtk_widget_get_height (widget) / 2),
                   GDK_BUTTON_PRIMARY);
}

void
screen_pull (gpointer widget, graphene_point_t from, graphene_point_t to)
{
  screen_point (widget, from);
  screen_send ("mousedown 1");
  screen_point (widget, GRAPHENE_POINT_INIT ((from.x + to.x) / 2, (from.y + to.y) / 2));
  screen_point (widget, to);
}

void
screen_drag (gpointer widget, graphene_point_t from, graphene_point_t to)
{
  screen_pull (widget, from, to);
  screen_send ("mouseup 1");
}

/* There is no window manager to hand the focus on. */
static void
focus_newest (void)
{
  g_autoptr (GList) windows = list_windows ();

  if (!gtk_window_is_active (windows->data))
    screen_send ("windowfocus %lu", get_xid (windows->data));
}

void
screen_press (const char *keys)
{
  g_auto (GStrv) each = g_strsplit (keys, " ", 0);

  for (char **key = each; *key; key++) {
    focus_newest ();
    screen_send ("key --delay 0 %s", *key);
  }
}

void
screen_fill (const char *name, const char *text)
{
  g_autofree char *quoted = g_shell_quote (text);

  screen_click (name);
  screen_press ("ctrl+a");
  screen_send ("type --delay 0 -- %s", quoted);
  screen_press ("Return");
}

graphene_point_t
screen_locate_time (gpointer track, double time)
{
  graphene_point_t point;

  g_assert_true (klg_timeline_locate (screen_find ("KlgTimeline"), track, time, &point));
  return point;
}

graphene_point_t
screen_locate_on_curve (double time, double number)
{
  graphene_point_t point;

  klg_curve_editor_locate (screen_find ("KlgCurveEditor"), time, number, &point);
  return point;
}

graphene_point_t
screen_locate_in_space (double x, double y, double z)
{
  graphene_point_t point;

  klg_viewport_locate (screen_find ("KlgViewport"), x, y, z, &point);
  return point;
}
