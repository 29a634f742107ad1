/* The sidebar's lists of nodes and of clips. Each follows a property of the editor, and sets it. */
#include "studio/studio.h"

#include "draw/scene.h"

#define INDENT 7
#define DEEPEST 7

typedef struct {
  KlgEditor *editor;
  const char *property; /* "node" or "clip" */
  GtkWidget *box, *list;
  GtkSingleSelection *selection;
  guint update;
  gboolean is_updating;
} Chooser;

static gboolean
lists_clips (const Chooser *self)
{
  return g_str_equal (self->property, "clip");
}

static KlNode *
get_parent (KlNode *node)
{
  KlNode *parent = draw_is_object (node) ? kl_node_get_source (node, "parent", NULL) : NULL;

  return parent && draw_is_object (parent) ? parent : NULL;
}

/* Objects come first, each followed by its children. Tracks have the timeline, and are left out. */
static GPtrArray *
list_nodes (KlGraph *graph)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph), waiting = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *listed = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++) {
    if (draw_is_object (nodes->pdata[i]) && !get_parent (nodes->pdata[i]))
      g_ptr_array_add (waiting, nodes->pdata[i]);
    while (waiting->len > 0) {
      KlNode *next = g_ptr_array_steal_index (waiting, waiting->len - 1);
      g_autoptr (GPtrArray) readers = kl_node_list_readers (next, "world");

      if (g_hash_table_add (seen, next))
        g_ptr_array_add (listed, next);
      for (guint k = 0; k < readers->len; k++)
        if (get_parent (readers->pdata[k]) == next && !g_hash_table_contains (seen, readers->pdata[k]))
          g_ptr_array_add (waiting, readers->pdata[k]);
    }
  }
  for (guint i = 0; i < nodes->len; i++)
    if (!KL_IS_TRACK (nodes->pdata[i]) && !g_hash_table_contains (seen, nodes->pdata[i]))
      g_ptr_array_add (listed, nodes->pdata[i]);
  return listed;
}

static GListStore *
get_store (const Chooser *self)
{
  return G_LIST_STORE (gtk_single_selection_get_model (self->selection));
}

/* Among the clips, the graph stands for the scene's own tracks. */
static void
show_choice (Chooser *self)
{
  g_autoptr (GObject) chosen = NULL;
  guint place;

  g_object_get (self->editor, self->property, &chosen, NULL);
  self->is_updating = TRUE;
  if (!chosen || !g_list_store_find (get_store (self), chosen, &place))
    place = lists_clips (self) ? 0 : GTK_INVALID_LIST_POSITION;
  gtk_single_selection_set_selected (self->selection, place);
  if (place != GTK_INVALID_LIST_POSITION && gtk_widget_get_mapped (self->list))
    gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", place);
  self->is_updating = FALSE;
}

static void
update (gpointer chooser)
{
  Chooser *self = chooser;
  KlGraph *graph = klg_editor_get_graph (self->editor);
  g_autoptr (GPtrArray) items = lists_clips (self) ? kl_graph_list_clips (graph) : list_nodes (graph);

  self->update = 0;
  gtk_widget_set_visible (self->box, !lists_clips (self) || items->len > 0);
  if (lists_clips (self))
    g_ptr_array_insert (items, 0, graph);

  /* A list keeps the row of an item that stays, and with it a name that may have changed. */
  self->is_updating = TRUE;
  g_list_store_remove_all (get_store (self));
  g_list_store_splice (get_store (self), 0, 0, items->pdata, items->len);
  show_choice (self);
}

static void
on_changed (GtkWidget *box, KlgAspect aspects)
{
  Chooser *self = g_object_get_data (G_OBJECT (box), "chooser");

  if (aspects & (KLG_ASPECT_STRUCTURE | KLG_ASPECT_NODE))
    show_choice (self);
  if (aspects & KLG_ASPECT_STRUCTURE && !self->update)
    self->update = g_idle_add_once (update, self);
}

static void
on_selected (Chooser *self)
{
  gpointer item = gtk_single_selection_get_selected_item (self->selection);

  if (self->is_updating || (KL_IS_NODE (item) && !kl_node_get_graph (item)))
    return;
  studio_finish_typing (self->box);
  g_object_set (self->editor, self->property, KL_IS_NODE (item) ? item : NULL, NULL);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *row)
{
  gpointer item = gtk_list_item_get_item (row);
  KlNode *node = KL_IS_NODE (item) ? item : NULL;
  const char *name = node ? kl_node_get_name (node) : "Scene";
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "tooltip-text", name, NULL);
  int depth = 0;

  if (node && !KL_IS_CLIP (node) && !draw_is_object (node))
    gtk_widget_add_css_class (label, "dim-label");
  while (node && depth < DEEPEST && (node = get_parent (node)))
    depth++;
  gtk_widget_set_margin_start (label, depth * INDENT);
  gtk_list_item_set_child (row, label);

  /* After a click, the arrows go on moving through time. */
  gtk_widget_set_focus_on_click (gtk_widget_get_parent (label), FALSE);
}

static void
free_chooser (Chooser *self)
{
  g_clear_handle_id (&self->update, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->selection, self);
  g_object_unref (self->selection);
  g_object_unref (self->editor);
  g_free (self);
}

static GtkWidget *
make_chooser (KlgEditor *editor, const char *property, const char *title)
{
  Chooser *self = g_new (Chooser, 1);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  *self =
    (Chooser){ g_object_ref (editor), property, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
               .selection = gtk_single_selection_new (G_LIST_MODEL (g_list_store_new (G_TYPE_OBJECT))) };
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (self->box), "chooser", self, (GDestroyNotify) free_chooser);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), NULL);
  g_signal_connect_swapped (self->selection, "notify::selected", G_CALLBACK (on_selected), self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_changed), self->box, G_CONNECT_SWAPPED);
  self->list = gtk_list_view_new (GTK_SELECTION_MODEL (g_object_ref (self->selection)), factory);
  gtk_widget_add_css_class (self->list, "navigation-sidebar");
  gtk_box_append (GTK_BOX (self->box), studio_new_heading (title));
  gtk_box_append (GTK_BOX (self->box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "vexpand", !lists_clips (self), "propagate-natural-height",
                                lists_clips (self), "max-content-height", 150, NULL));
  update (self);
  return self->box;
}

GtkWidget *
studio_new_outliner (KlgEditor *editor)
{
  return make_chooser (editor, "node", "Objects");
}

GtkWidget *
studio_new_clip_chooser (KlgEditor *editor)
{
  GtkWidget *box = make_chooser (editor, "clip", "Clips"),
            *seconds = gtk_spin_button_new_with_range (0, 10, 0.1);
  GtkWidget *row = g_object_new (
    GTK_TYPE_BOX, "spacing", 6, "margin-start", 12, "margin-end", 6, "margin-bottom", 6, "tooltip-text",
    "Choose another clip while one plays, and they cross over this many seconds", NULL);

  g_object_bind_property (editor, "crossfade", seconds, "value",
                          G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "label", "Crossfade", "hexpand", TRUE, "xalign", 0.0, NULL));
  gtk_box_append (GTK_BOX (row), seconds);
  gtk_box_append (GTK_BOX (box), row);
  return box;
}
