/* What the Add menu makes. */
#include "studio/studio.h"

#include "draw/scene.h"

/* Gives box, box-2 and so on. */
static char *
make_name (KlGraph *graph, const char *stem)
{
  char *name = g_strdup (stem);

  for (int i = 2; kl_graph_find_node (graph, name, NULL) || kl_graph_find_clip (graph, name, NULL); i++) {
    g_free (name);
    name = g_strdup_printf ("%s-%d", stem, i);
  }
  return name;
}

static KlNode *
add_node (const StudioWindow *self, const char *kind, const char *name, GError **error)
{
  KlNode *selected = klg_editor_get_node (self->editor);
  KlNode *node =
    kl_graph_add_node (self->graph, g_str_equal (kind, "character") ? "character" : "transform", name, error);

  if (node && selected && KL_IS_CHARACTER (node))
    kl_character_add (KL_CHARACTER (node), selected, NULL, error);
  else if (node && selected && g_str_equal (kind, "child") && draw_is_object (selected))
    kl_node_connect_port (node, "parent", selected, "world", error);
  return node;
}

static void
on_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const StudioWindow *self = STUDIO_WINDOW (widget);
  const char *kind = g_variant_get_string (parameter, NULL);
  g_autofree char *name = make_name (self->graph, kind), *label = g_strconcat ("Add ", kind, NULL);
  g_autoptr (GError) error = NULL;
  KlNode *added;

  kl_graph_begin (self->graph, label);
  added = g_str_equal (kind, "clip") ? (KlNode *) kl_graph_add_clip (self->graph, name, &error)
                                     : add_node (self, kind, name, &error);
  (error ? kl_graph_roll_back : kl_graph_commit) (self->graph);
  if (error)
    klg_editor_report (self->editor, error);
  else if (KL_IS_CLIP (added))
    klg_editor_set_clip (self->editor, KL_CLIP (added));
  else
    klg_editor_set_node (self->editor, added);
}

static void
on_add_node (GtkWidget *widget, const char *action, GVariant *parameter)
{
  klg_ask_for_node (STUDIO_WINDOW (widget)->editor, widget);
}

void
studio_add_adding_actions (GtkWidgetClass *window_class)
{
  gtk_widget_class_install_action (window_class, "win.add", "s", on_add);
  gtk_widget_class_install_action (window_class, "win.add-node", NULL, on_add_node);
  gtk_widget_class_add_binding_action (window_class, GDK_KEY_b, GDK_CONTROL_MASK, "win.add", "s", "box");
  gtk_widget_class_add_binding_action (window_class, GDK_KEY_a, GDK_SHIFT_MASK, "win.add-node", NULL);
}
