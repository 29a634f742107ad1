/* An X server of the program's own, and a user who works its pointer and keys.
 *
 * Each call returns once GTK has handled the events and drawn what came of them. */
#pragma once

#include <keyloom-gtk.h>

/* Starts Xvfb, which ends with the program, and GTK on it. */
void screen_start (void);
void screen_settle (void);

/* Waits for something to happen. Returns FALSE once the wait has lasted far too long. */
gboolean screen_wait (gint64 since);

#define wait_until(condition) \
  for (const gint64 since = g_get_monotonic_time (); !(condition);) \
    if (!screen_wait (since)) \
  g_error ("%s: never %s", G_STRLOC, #condition)

/* The shown widget that has this name, type name or text, in the newest window that has one. May be NULL. */
GtkWidget *screen_look_for (const char *name);

/* The same, once there is one. */
gpointer screen_find (const char *name);

/* Runs xdotool with these words. */
void screen_send (const char *format, ...) G_GNUC_PRINTF (1, 2);

void screen_point (gpointer widget, graphene_point_t point);
void screen_click_at (gpointer widget, graphene_point_t point, int button);
void screen_double_click (gpointer widget, graphene_point_t point);
void screen_click (const char *name);

/* Presses the first button at one point and moves to another, without letting go. */
void screen_pull (gpointer widget, graphene_point_t from, graphene_point_t to);
void screen_drag (gpointer widget, graphene_point_t from, graphene_point_t to);

/* Presses keys such as "ctrl+z Return" in the newest window. */
void screen_press (const char *keys);

/* Replaces the text of an entry, and presses Enter. */
void screen_fill (const char *name, const char *text);

/* Where a time is in a track's row of the timeline, or with no track in its ruler. */
graphene_point_t screen_locate_time (gpointer track, double time);
graphene_point_t screen_locate_on_curve (double time, double number);
graphene_point_t screen_locate_in_space (double x, double y, double z);
