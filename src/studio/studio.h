/* Keyloom Studio: a window for each scene, made of the editor widgets. */
#pragma once

#include <adwaita.h>
#include <keyloom-gtk.h>

#define STUDIO_TYPE_WINDOW (studio_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioWindow, studio_window, STUDIO, WINDOW, AdwApplicationWindow)

struct _StudioWindow {
  AdwApplicationWindow parent_instance;
  KlgEditor *editor;
  KlGraph *graph;
  char *path;          /* that it came from or was saved to, or NULL */
  guint64 saved;       /* the graph's revision then */
  char *etag;          /* the file's then, or NULL if there was none */
  gboolean is_closing; /* once it has been saved */
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  AdwToast *toast;
  GtkWidget *undo, *redo;
};

GtkApplication *studio_application_new (void);

/* window.c */

StudioWindow *studio_window_new (GtkApplication *application, KlGraph *graph, const char *path);
void studio_window_update_title (StudioWindow *self);
void studio_window_tell (StudioWindow *self, const char *text);

/* What has been typed counts once its entry loses the focus. */
void studio_finish_typing (GtkWidget *widget);

/* files.c */

void studio_add_file_actions (GtkWidgetClass *window_class);

/* Opens a window, which takes the place of @asker if that is untouched. Without an @asker, a file that is
 * not there is a new scene. */
gboolean studio_open (GtkApplication *application, StudioWindow *asker, const char *path, GError **error);
void studio_note_file (StudioWindow *self, const char *path);
gboolean studio_is_unsaved (const StudioWindow *self);

/* Returns whether the window must stay open for now. */
gboolean studio_ask_before_closing (StudioWindow *self);

/* additions.c */

void studio_add_adding_actions (GtkWidgetClass *window_class);

/* Each of these is a part of the sidebar. */
GtkWidget *studio_new_outliner (KlgEditor *editor);
GtkWidget *studio_new_clip_chooser (KlgEditor *editor);
GtkWidget *studio_new_controller_panel (KlgEditor *editor);
GtkWidget *studio_new_heading (const char *text);
