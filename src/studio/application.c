#include "studio/studio.h"

static void
on_activate (GtkApplication *application)
{
  g_autoptr (KlGraph) graph = kl_graph_new ();

  studio_window_new (application, graph, NULL);
}

static void
on_open (GtkApplication *application, GFile **files, int n_files)
{
  for (int i = 0; i < n_files; i++) {
    g_autoptr (GError) error = NULL;

    if (studio_open (application, NULL, g_file_peek_path (files[i]), &error))
      continue;
    g_printerr ("%s\n", error->message);
    g_object_set_data (G_OBJECT (application), "has-failed", application);
  }
}

static void
on_new (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  on_activate (application);
}

/* Each window asks about its own unsaved work. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  g_list_foreach (windows, (GFunc) (GCallback) gtk_window_close, NULL);
}

static void
on_theme (GSimpleAction *action, GVariant *theme, gpointer application)
{
  const char *name = g_variant_get_string (theme, NULL);

  g_simple_action_set_state (action, theme);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                    : ADW_COLOR_SCHEME_DEFAULT);
}

static int
on_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("keyloom-studio %s\n", kl_get_version ());
  return 0;
}

GtkApplication *
studio_application_new (void)
{
  static const GActionEntry actions[] = { { "new", on_new },
                                          { "quit", on_quit },
                                          { "theme", NULL, "s", "'system'", on_theme } };
  GApplication *self =
    g_object_new (ADW_TYPE_APPLICATION, "flags", G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE,
                  "resource-base-path", "/keyloom/studio", NULL);

  g_set_application_name ("Keyloom Studio");
  g_application_set_option_context_parameter_string (self, "[FILE...]");
  g_application_set_option_context_summary (
    self, "Shows and edits scenes and models. A FILE that is not there is a new scene.");
  g_application_add_main_option (self, "version", 0, 0, G_OPTION_ARG_NONE, "Show the version", NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect (self, "handle-local-options", G_CALLBACK (on_options), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (self, "open", G_CALLBACK (on_open), NULL);
  return GTK_APPLICATION (self);
}
