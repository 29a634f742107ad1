/* Small windows that ask for a few choices, and stay open with the reason if those are refused. */
#include "gtk/klg-controls-private.h"

#include "gtk/klg-views.h"

#define MOST_LISTS 3

typedef struct Form Form;

struct Form {
  KlgEditor *editor;
  KlNode *node;
  const char *port; /* interned */
  const char *verb;
  void (*accept) (const Form *self, GError **error);
  GtkWidget *window, *grid, *reason, *name;
  GtkSingleSelection *lists[MOST_LISTS];
  const char *nones[MOST_LISTS];
  int n_lists;
};

static void
free_form (Form *self)
{
  g_object_unref (self->editor);
  g_clear_object (&self->node);
  g_free (self);
}

static void
on_accept (const Form *self)
{
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < self->n_lists && !error; i++)
    if (!gtk_single_selection_get_selected_item (self->lists[i]))
      g_set_error (&error, KL_ERROR, KL_ERROR_NOT_FOUND, "nothing matches that search");
  kl_graph_begin (self->editor->graph, self->verb);
  if (!error)
    self->accept (self, &error);
  (error ? kl_graph_roll_back : kl_graph_commit) (self->editor->graph);
  if (error)
    g_object_set (self->reason, "label", error->message, "visible", TRUE, NULL);
  else
    gtk_window_destroy (GTK_WINDOW (self->window));
}

static GtkWidget *
make_header (Form *self)
{
  GtkWidget *header = g_object_new (GTK_TYPE_HEADER_BAR, "show-title-buttons", FALSE, NULL);
  GtkWidget *accept = g_object_new (GTK_TYPE_BUTTON, "label", self->verb, "name", "accept", NULL);

  gtk_widget_add_css_class (accept, "suggested-action");
  g_signal_connect_swapped (accept, "clicked", G_CALLBACK (on_accept), self);
  gtk_header_bar_pack_start (GTK_HEADER_BAR (header), g_object_new (GTK_TYPE_BUTTON, "label", "Cancel",
                                                                    "action-name", "window.close", NULL));
  gtk_header_bar_pack_end (GTK_HEADER_BAR (header), accept);
  gtk_window_set_default_widget (GTK_WINDOW (self->window), accept);
  return header;
}

static Form *
open_form (const Form *model, GtkWidget *parent, const char *title)
{
  Form *self = g_memdup2 (model, sizeof *model);
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  g_object_ref (self->editor);
  self->node = self->node ? g_object_ref (self->node) : NULL;
  self->port = g_intern_string (self->port);
  self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 12, "margin-start", 18,
                             "margin-end", 18, "margin-top", 14, "margin-bottom", 18, NULL);
  self->reason = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "max-width-chars", 1, "xalign",
                               0.0, "name", "reason", NULL);
  self->window = g_object_new (GTK_TYPE_WINDOW, "title", title, "modal", TRUE, "transient-for",
                               gtk_widget_get_root (parent), "destroy-with-parent", TRUE, "default-width",
                               360, "child", self->grid, NULL);
  g_object_set_data_full (G_OBJECT (self->window), "form", self, (GDestroyNotify) free_form);
  gtk_window_set_titlebar (GTK_WINDOW (self->window), make_header (self));
  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (shortcuts),
    gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (self->window, shortcuts);
  gtk_widget_add_css_class (self->reason, "error");

  return self;
}

static void
bind_choice (GtkListItemFactory *factory, GtkListItem *row)
{
  gtk_list_item_set_child (
    row, g_object_new (GTK_TYPE_LABEL, "label", gtk_string_object_get_string (gtk_list_item_get_item (row)),
                       "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "margin-start", 6, NULL));
}

/* Takes @names. The first choice, @none, stands for making no choice. */
static void
add_list (Form *self, const char *title, const char *none, GPtrArray *names)
{
  GtkStringList *strings = gtk_string_list_new ((const char *const[]){ none, NULL });
  GtkStringFilter *filter =
    gtk_string_filter_new (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *search = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", "Search", "activates-default", TRUE,
                                    "name", title, NULL);
  GtkWidget *heading =
              g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "mnemonic-widget", search, NULL),
            *view;
  const int column = self->n_lists++;

  gtk_string_list_splice (strings, 1, 0, (const char *const *) names->pdata);
  g_ptr_array_unref (names);
  g_object_bind_property (search, "text", filter, "search", G_BINDING_DEFAULT);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  self->nones[column] = none;
  self->lists[column] = gtk_single_selection_new (
    G_LIST_MODEL (gtk_filter_list_model_new (G_LIST_MODEL (strings), GTK_FILTER (filter))));
  view = gtk_list_view_new (GTK_SELECTION_MODEL (self->lists[column]), factory);
  gtk_widget_add_css_class (heading, "heading");
  gtk_grid_attach (GTK_GRID (self->grid), heading, column, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (self->grid), search, column, 1, 1, 1);
  gtk_grid_attach (GTK_GRID (self->grid),
                   g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                                 "hscrollbar-policy", GTK_POLICY_NEVER, "width-request", 200,
                                 "height-request", 220, "hexpand", TRUE, "vexpand", TRUE, NULL),
                   column, 2, 1, 1);
}

static void
show_form (const Form *self, const char *summary)
{
  gtk_grid_attach (GTK_GRID (self->grid), klg_new_caption (summary), 0, -1, self->n_lists, 1);
  gtk_grid_attach (GTK_GRID (self->grid), self->reason, 0, 4, self->n_lists, 1);
  gtk_window_set_focus (GTK_WINDOW (self->window), gtk_grid_get_child_at (GTK_GRID (self->grid), 0, 1));
  gtk_window_present (GTK_WINDOW (self->window));
}

static const char *
get_choice (const Form *self, int list)
{
  const char *choice =
    gtk_string_object_get_string (gtk_single_selection_get_selected_item (self->lists[list]));

  return g_str_equal (choice, self->nones[list]) ? NULL : choice;
}

static const char *
get_type_name (KlNode *node, const char *port)
{
  return kl_value_type_get_name (kl_port_spec_get_value_type (kl_node_find_port (node, port, NULL)));
}

/* Every other port that has one of @types. A track offers only what it gives. */
static GPtrArray *
list_ports (const Form *self, const char *const *types)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (self->editor->graph);
  GPtrArray *names = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < nodes->len; i++) {
    KlNode *node = nodes->pdata[i];
    g_auto (GStrv) ports = kl_node_get_problem (node) ? NULL : kl_node_list_ports (node);

    for (char **port = ports; port && *port; port++)
      if (g_strv_contains (types, get_type_name (node, *port)) &&
          (node != self->node || !g_str_equal (*port, self->port)) &&
          (!KL_IS_TRACK (node) || g_str_equal (*port, "value")))
        g_ptr_array_add (names, draw_name_port (node, *port));
  }
  return names;
}

static void
animate (const Form *self, GError **error)
{
  kl_node_animate (self->node, self->port, get_choice (self, 0), get_choice (self, 1), get_choice (self, 2),
                   error);
}

void
klg_ask_to_animate (KlgEditor *editor, GtkWidget *parent, KlNode *node, const char *port)
{
  const char *type = get_type_name (node, port);
  g_autofree char *summary = g_strdup_printf ("%s.%s gets a track.%s.", kl_node_get_name (node), port, type),
                  *mixer = g_strconcat ("interpolator.", type, NULL);
  Form *self = open_form (&(Form){ editor, node, port, "Animate", animate }, parent, "Animate");
  const KlValueType *mixer_type = klg_find_type (mixer);
  GPtrArray *interpolators = list_ports (self, (const char *const[]){ mixer, NULL });
  g_autoptr (GPtrArray) words = mixer_type ? klg_list_words (mixer_type) : NULL;

  for (guint i = 0; words && i < words->len; i++)
    g_ptr_array_insert (interpolators, (int) i, g_strdup (words->pdata[i]));
  add_list (self, "Interpolator", "Automatic", interpolators);
  add_list (self, "Source", "The property itself", list_ports (self, (const char *const[]){ type, NULL }));
  add_list (self, "Driver", "Scene time",
            list_ports (self, (const char *const[]){ "float", "int", "bool", NULL }));
  show_form (self, summary);
}

static void
connect_port (const Form *self, GError **error)
{
  const char *port;
  KlNode *source = get_choice (self, 0)
                     ? kl_graph_find_port (self->editor->graph, get_choice (self, 0), &port, error)
                     : NULL;

  if (source)
    kl_node_connect_port (self->node, self->port, source, port, error);
  else if (!*error)
    kl_node_disconnect_port (self->node, self->port, error);
}

void
klg_ask_to_connect (KlgEditor *editor, GtkWidget *parent, KlNode *node, const char *port)
{
  const char *type = get_type_name (node, port);
  g_autofree char *summary =
    g_strdup_printf ("%s.%s can follow any %s.", kl_node_get_name (node), port, type);
  Form *self = open_form (&(Form){ editor, node, port, "Connect", connect_port }, parent, "Connect");

  add_list (self, "Source", "Nothing", list_ports (self, (const char *const[]){ type, NULL }));
  show_form (self, summary);
}

static void
set_parent (const Form *self, GError **error)
{
  KlNode *parent =
    get_choice (self, 0) ? kl_graph_find_node (self->editor->graph, get_choice (self, 0), error) : NULL;

  if (!*error && get_choice (self, 1))
    kl_node_switch_parent (self->node, parent, klg_editor_get_time (self->editor), error);
  else if (!*error)
    kl_node_set_parent (self->node, parent, error);
}

void
klg_ask_for_parent (KlgEditor *editor, GtkWidget *parent, KlNode *node)
{
  Form *self = open_form (&(Form){ editor, node, NULL, "Set Parent", set_parent }, parent, "Parent");
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (editor->graph);
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE),
            *times = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < nodes->len; i++)
    if (nodes->pdata[i] != node && draw_is_object (nodes->pdata[i]))
      g_ptr_array_add (names, (gpointer) kl_node_get_name (nodes->pdata[i]));
  g_ptr_array_add (times, (gpointer) "From this frame on");
  add_list (self, "Parent", "None", names);
  add_list (self, "When", "For all time", times);
  show_form (self, "The object stays where it is now.");
}

static void
add_node (const Form *self, GError **error)
{
  const char *type = get_choice (self, 0), *name = gtk_editable_get_text (GTK_EDITABLE (self->name));
  KlNode *node =
    kl_graph_add_node (self->editor->graph, type ? type : "transform", *name ? name : NULL, error);

  if (node)
    klg_editor_set_node (self->editor, node);
}

/**
 * klg_ask_for_node:
 * @editor: an editor
 * @parent: a widget in the window that asks
 *
 * Opens a window in which the user chooses a type and a name. It adds that node, and selects it.
 */
void
klg_ask_for_node (KlgEditor *editor, GtkWidget *parent)
{
  g_autoptr (GPtrArray) types = kl_registry_list_node_types (kl_registry_get ());
  GPtrArray *names;
  Form *self;

  g_return_if_fail (KLG_IS_EDITOR (editor) && GTK_IS_WIDGET (parent));

  self = open_form (&(Form){ editor, .verb = "Add", add_node }, parent, "Add Node");
  names = g_ptr_array_new_null_terminated (types->len, NULL, TRUE);
  for (guint i = 0; i < types->len; i++)
    if (!g_str_equal (kl_node_type_get_name (types->pdata[i]), "transform"))
      g_ptr_array_add (names, (gpointer) kl_node_type_get_name (types->pdata[i]));
  add_list (self, "Type", "transform", names);
  self->name = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", "Name", "activates-default", TRUE, NULL);
  gtk_grid_attach (GTK_GRID (self->grid), self->name, 0, 3, 1, 1);
  show_form (self, "Its ports can be set in the property panel.");
}
