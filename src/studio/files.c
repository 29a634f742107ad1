/* Opening, saving and exporting, and the questions that keep work from being lost. */
#include "studio/studio.h"

#include <string.h>

typedef void (*Chosen) (StudioWindow *self, const char *path);

static gboolean
has_extension (const char *path, const char *const *extensions)
{
  const char *extension = strrchr (path, '.');
  g_autofree char *lower = extension ? g_ascii_strdown (extension, -1) : NULL;

  return lower && g_strv_contains (extensions, lower);
}

static gboolean
is_known (const char *path)
{
  g_auto (GStrv) known = kl_registry_list_extensions (kl_registry_get ());

  return has_extension (path, (const char *const *) known);
}

/* Any other format keeps only a part of a scene, so saving never goes to one. */
static gboolean
is_scene (const char *path)
{
  return has_extension (path, (const char *const[]){ ".yaml", ".yml", ".json", NULL }) || !is_known (path);
}

static char *
read_etag (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
    g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info ? g_strdup (g_file_info_get_etag (info)) : NULL;
}

void
studio_note_file (StudioWindow *self, const char *path)
{
  char *copy = g_strdup (path);

  g_free (self->path);
  g_free (self->etag);
  self->path = copy;
  self->etag = copy ? read_etag (copy) : NULL;
  self->saved = kl_graph_get_revision (self->graph);
  studio_window_update_title (self);
}

gboolean
studio_is_unsaved (const StudioWindow *self)
{
  return self->saved != kl_graph_get_revision (self->graph);
}

/* An answer may destroy the parent, which GTK 4.8 would still touch when the dialog goes. */
static void
leave_parent (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

/* @responses has an id and a label for each. The first cancels, and the second loses something. */
static void
ask (StudioWindow *self, const char *heading, const char *body, const char *const *responses,
     GCallback on_response)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));

  for (const char *const *response = responses; *response; response += 2) {
    adw_message_dialog_add_response (dialog, response[0], response[1]);
    if (response > responses)
      adw_message_dialog_set_response_appearance (
        dialog, *response, response == responses + 2 ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
    if (response != responses + 2)
      adw_message_dialog_set_default_response (dialog, *response);
  }
  adw_message_dialog_set_close_response (dialog, *responses);
  g_signal_connect (dialog, "response", G_CALLBACK (leave_parent), NULL);
  if (on_response)
    g_signal_connect_object (dialog, "response", on_response, self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
complain (StudioWindow *self, const char *heading, const char *reason)
{
  self->is_closing = FALSE;
  ask (self, heading, reason, (const char *const[]){ "close", "_Close", NULL }, NULL);
}

static void
on_file_chosen (GtkNativeDialog *dialog, int response, StudioWindow *self)
{
  g_autoptr (GFile) file =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog)) : NULL;
  const Chosen chosen = *(const Chosen *) g_object_get_data (G_OBJECT (dialog), "chosen");

  gtk_native_dialog_set_transient_for (dialog, NULL);
  g_object_set_data (G_OBJECT (self), "chooser", NULL);
  if (file && g_file_peek_path (file))
    chosen (self, g_file_peek_path (file));
  else if (file)
    complain (self, "Cannot Use That Place", "Choose a file on this computer.");
  else
    self->is_closing = FALSE;
}

static void
add_filters (GtkFileChooser *chooser)
{
  g_auto (GStrv) known = kl_registry_list_extensions (kl_registry_get ());
  g_autoptr (GtkFileFilter) scenes = g_object_new (GTK_TYPE_FILE_FILTER, "name", "Scenes and Models", NULL),
                            all = g_object_new (GTK_TYPE_FILE_FILTER, "name", "All Files", NULL);

  for (char **extension = known; *extension; extension++)
    gtk_file_filter_add_suffix (scenes, *extension + 1);
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, scenes);
  gtk_file_chooser_add_filter (chooser, all);
}

/* With an @ending for the name, it asks where to write. */
static void
choose_file (StudioWindow *self, const char *title, const char *ending, Chosen chosen)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
    title, GTK_WINDOW (self), ending ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL,
    NULL);
  g_autofree char *stem = self->path ? g_filename_display_basename (self->path) : g_strdup ("scene"),
                  *name = NULL;
  g_autofree char *folder_path = self->path ? g_path_get_dirname (self->path) : g_get_current_dir ();
  g_autoptr (GFile) folder = g_file_new_for_path (folder_path);

  if (strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  add_filters (GTK_FILE_CHOOSER (dialog));
  if (ending)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name = g_strconcat (stem, ending, NULL));
  g_object_set_data_full (G_OBJECT (dialog), "chosen", g_memdup2 (&chosen, sizeof chosen), g_free);
  g_object_set_data_full (G_OBJECT (self), "chooser", dialog, g_object_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (on_file_chosen), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static void
save_to (StudioWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!is_scene (path)) {
    complain (self, "Cannot Save in That Format",
              "It would keep only a part of the scene. Save as .yaml, and use Export for other formats.");
  } else if (!kl_graph_save (self->graph, path, &error)) {
    complain (self, "Cannot Save", error->message);
  } else {
    studio_note_file (self, path);
    if (self->is_closing)
      gtk_window_destroy (GTK_WINDOW (self));
  }
}

static void
save_as (StudioWindow *self)
{
  choose_file (self, "Save Scene", ".yaml", save_to);
}

static void
on_conflict (StudioWindow *self, const char *response)
{
  if (g_str_equal (response, "replace"))
    save_to (self, self->path);
  else if (g_str_equal (response, "save-as"))
    save_as (self);
  else
    self->is_closing = FALSE;
}

static void
save (StudioWindow *self)
{
  g_autofree char *etag = self->path ? read_etag (self->path) : NULL;

  if (!self->path || !is_scene (self->path))
    save_as (self);
  else if (etag && g_strcmp0 (etag, self->etag) != 0)
    ask (self, "The File Has Changed",
         "Another program has written to it since. Saving here would lose those changes.",
         (const char *const[]){ "cancel", "_Cancel", "replace", "_Replace", "save-as", "Save _As…", NULL },
         G_CALLBACK (on_conflict));
  else
    save_to (self, self->path);
}

static void
export_to (StudioWindow *self, const char *path)
{
  g_auto (GStrv) known = kl_registry_list_extensions (kl_registry_get ());
  g_autofree char *choices = g_strjoinv (", ", known), *name = g_filename_display_basename (path),
                  *text = NULL;
  g_autoptr (GError) error = NULL;

  if (!is_known (path))
    complain (self, "Cannot Export", text = g_strconcat ("The name must end in one of: ", choices, NULL));
  else if (!kl_graph_save (self->graph, path, &error))
    complain (self, "Cannot Export", error->message);
  else
    studio_window_tell (self, text = g_strconcat ("Exported ", name, NULL));
}

gboolean
studio_open (GtkApplication *application, StudioWindow *asker, const char *path, GError **error)
{
  g_autoptr (KlGraph) graph = NULL;
  g_autoptr (GPtrArray) nodes = NULL;
  StudioWindow *window;

  if (!path)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "only files on this computer can be opened");
  else
    graph = !asker && is_scene (path) && !g_file_test (path, G_FILE_TEST_EXISTS)
              ? kl_graph_new ()
              : kl_graph_new_from_file (path, error);
  if (!graph)
    return FALSE;
  window = studio_window_new (application, graph, path);
  nodes = kl_graph_list_nodes (graph);
  for (guint i = 0; i < nodes->len && !window->toast; i++)
    if (kl_node_get_problem (nodes->pdata[i]))
      studio_window_tell (window, kl_node_get_problem (nodes->pdata[i]));
  if (asker && !asker->path && !studio_is_unsaved (asker) && !kl_graph_peek_redo (asker->graph))
    gtk_window_destroy (GTK_WINDOW (asker));
  return TRUE;
}

static void
open_from (StudioWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  studio_open (gtk_window_get_application (GTK_WINDOW (self)), self, path, &error);
  if (error)
    complain (self, "Cannot Open", error->message);
}

static void
on_closing (StudioWindow *self, const char *response)
{
  self->is_closing = g_str_equal (response, "save");
  if (self->is_closing)
    save (self);
  else if (g_str_equal (response, "discard"))
    gtk_window_destroy (GTK_WINDOW (self));
}

gboolean
studio_ask_before_closing (StudioWindow *self)
{
  studio_finish_typing (GTK_WIDGET (self));
  if (studio_is_unsaved (self))
    ask (self, "Save Changes?", "Changes that are not saved will be lost.",
         (const char *const[]){ "cancel", "_Cancel", "discard", "_Discard", "save", "_Save", NULL },
         G_CALLBACK (on_closing));
  return studio_is_unsaved (self);
}

static void
on_file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  StudioWindow *self = STUDIO_WINDOW (widget);

  studio_finish_typing (GTK_WIDGET (self));
  if (g_str_equal (name, "win.open"))
    choose_file (self, "Open Scene or Model", NULL, open_from);
  else if (g_str_equal (name, "win.export"))
    choose_file (self, "Export", "-export.glb", export_to);
  else
    (g_str_equal (name, "win.save") ? save : save_as) (self);
}

void
studio_add_file_actions (GtkWidgetClass *window_class)
{
  static const struct {
    const char *name;
    guint key;
    GdkModifierType shift;
  } actions[] = { { "win.open", GDK_KEY_o },
                  { "win.save", GDK_KEY_s },
                  { "win.save-as", GDK_KEY_s, GDK_SHIFT_MASK },
                  { "win.export", GDK_KEY_e } };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    gtk_widget_class_install_action (window_class, actions[i].name, NULL, on_file_action);
    gtk_widget_class_add_binding_action (window_class, actions[i].key, GDK_CONTROL_MASK | actions[i].shift,
                                         actions[i].name, NULL);
  }
}
