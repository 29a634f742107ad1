#include "gtk/klg-controls-private.h"

#include "gtk/klg-views.h"

#define MOST_PORTS 100

/**
 * KlgPropertyPanel:
 *
 * The ports of the selected node, from its description, each with a key button and a menu to animate or
 * connect it. With no node selected it shows the clip or the scene. One selected key shows below.
 */
struct _KlgPropertyPanel {
  KlgView parent_instance;
  KlgEditor *editor;
  GtkWidget *box, *node_grid, *key_grid;
  guint update;
  gboolean is_stale; /* What is shown may no longer be what is selected. */

  KlNode *node;
  GStrv ports;
  GPtrArray *rows;
  KlgField *heading; /* the node's name, or the scene's rate */

  KlgKeyPlace key; /* with a reference to its track */
  KlgField *key_time, *key_value;
};

G_DEFINE_FINAL_TYPE (KlgPropertyPanel, klg_property_panel, KLG_TYPE_VIEW)

static gboolean
commit_heading (gpointer panel, const KlValue *text, GError **error)
{
  const KlgPropertyPanel *self = panel;
  KlRate rate;

  if (self->node)
    return kl_node_rename (self->node, kl_value_get_string (text), error);
  return kl_rate_parse (kl_value_get_string (text), &rate, error) &&
         kl_graph_set_rate (self->editor->graph, &rate, error);
}

/* A driven key is at a number of its driver, and any other at a frame. */
static const KlRate *
get_key_rate (const KlgPropertyPanel *self)
{
  static const KlRate plain = { 1, 1 };

  return draw_is_driven (self->key.track) ? &plain : kl_graph_get_rate (self->editor->graph);
}

static gboolean
commit_key_time (gpointer panel, const KlValue *frame, GError **error)
{
  const KlgPropertyPanel *self = panel;
  g_autoptr (KlSelection) key = kl_selection_new (self->editor->graph);
  g_autoptr (KlKey) shown = draw_get_shown_key (self->key.track, self->key.id);

  kl_selection_add (key, self->key.track, self->key.id);
  return shown && kl_selection_move (key,
                                     kl_rate_to_seconds (get_key_rate (self), kl_value_get_float (frame)) -
                                       kl_key_get_at (shown),
                                     error);
}

static gboolean
commit_key_value (gpointer panel, const KlValue *value, GError **error)
{
  const KlgPropertyPanel *self = panel;
  gboolean is_done;

  kl_graph_begin (self->editor->graph, "Change key");
  is_done = klg_set_key_value (self->key.track, self->key.id, value, error);
  (is_done ? kl_graph_commit : kl_graph_roll_back) (self->editor->graph);
  return is_done;
}

static GtkWidget *
make_grid (const char *title)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 6, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);

  gtk_widget_add_css_class (label, "heading");
  gtk_grid_attach (GTK_GRID (grid), label, 0, 0, 3, 1);
  return grid;
}

static KlgField *
add_field (KlgPropertyPanel *self, GtkWidget *grid, int line, const char *name, const KlValueType *type,
           KlgCommitFunc commit)
{
  KlgField *field = klg_field_new (self->editor, type, name, commit, self);

  gtk_grid_attach (GTK_GRID (grid), g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL), 0,
                   line, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), klg_field_get_widget (field), 1, line, 2, 1);
  return field;
}

static void
remove_grid (const KlgPropertyPanel *self, GtkWidget **grid)
{
  if (*grid)
    gtk_box_remove (GTK_BOX (self->box), g_steal_pointer (grid));
}

/* What a track gives comes first, and of other outputs only those that are short to read. */
static GStrv
list_ports (KlNode *node)
{
  g_auto (GStrv) all = node && !kl_node_get_problem (node) ? kl_node_list_ports (node) : NULL;
  const gboolean is_channel = KL_IS_TRACK (node) && kl_track_get_clip (KL_TRACK (node));
  GPtrArray *ports = g_ptr_array_new ();

  for (char **port = all; port && *port && ports->len < MOST_PORTS; port++) {
    const KlPortSpec *spec = kl_node_find_port (node, *port, NULL);
    const char *type = kl_value_type_get_name (kl_port_spec_get_value_type (spec));

    if (is_channel
          ? g_strv_contains ((const char *const[]){ "interpolator", "before", "after", "enabled", NULL },
                             *port)
          : !kl_port_spec_is_output (spec) ||
              !g_strv_contains ((const char *const[]){ "matrix", "floats", "mesh", "link", NULL }, type))
      g_ptr_array_insert (ports, KL_IS_TRACK (node) && kl_port_spec_is_output (spec) ? 0 : -1,
                          g_strdup (*port));
  }
  g_ptr_array_add (ports, NULL);
  return (GStrv) g_ptr_array_free (ports, FALSE);
}

static const char *
describe (KlNode *node)
{
  if (!node)
    return "Select an object or a node to edit it.";
  return kl_node_get_problem (node) ? kl_node_get_problem (node)
         : kl_node_get_note (node)  ? kl_node_get_note (node)
                                    : kl_node_type_get_help (kl_node_get_node_type (node));
}

/* The widgets stay if they can, and with them the focus. */
static void
show_node (KlgPropertyPanel *self, KlNode *node)
{
  g_auto (GStrv) ports = list_ports (node);

  if (self->node_grid && node == self->node &&
      g_strv_equal ((const char *const *) ports, (const char *const *) self->ports))
    return;
  remove_grid (self, &self->node_grid);
  g_set_object (&self->node, node);
  g_strfreev (self->ports);
  self->ports = g_steal_pointer (&ports);
  self->node_grid = make_grid (node ? kl_node_get_type_name (node) : "Scene");
  gtk_grid_attach (GTK_GRID (self->node_grid), klg_new_caption (describe (node)), 0, 1, 3, 1);
  self->heading =
    add_field (self, self->node_grid, 2, node ? "name" : "fps", klg_find_type ("string"), commit_heading);
  g_ptr_array_set_size (self->rows, 0);
  for (int i = 0; self->ports[i]; i++)
    g_ptr_array_add (self->rows, klg_port_row_new (self->editor, node, self->ports[i],
                                                   GTK_GRID (self->node_grid), 3 + 2 * i));
  gtk_box_prepend (GTK_BOX (self->box), self->node_grid);
}

static void
show_key (KlgPropertyPanel *self, KlgKeyPlace key)
{
  g_autofree char *name = key.track ? draw_name_track (key.track) : NULL,
                  *title = g_strconcat ("Key of ", name, NULL);

  if (key.track == self->key.track && key.id == self->key.id)
    return;
  remove_grid (self, &self->key_grid);
  g_set_object (&self->key.track, key.track);
  self->key.id = key.id;
  if (!key.track)
    return;
  self->key_grid = make_grid (title);
  self->key_time = add_field (self, self->key_grid, 1, draw_is_driven (key.track) ? "at" : "frame",
                              klg_find_type ("float"), commit_key_time);
  self->key_value =
    add_field (self, self->key_grid, 2, "value",
               kl_node_type_get_key_type (kl_node_get_node_type (KL_NODE (key.track))), commit_key_value);
  gtk_box_append (GTK_BOX (self->box), self->key_grid);
}

static KlgKeyPlace
find_only_key (const KlgPropertyPanel *self)
{
  g_autoptr (GPtrArray) tracks = kl_selection_list_tracks (self->editor->selection);
  gsize n = 0;
  g_autofree guint *ids =
    tracks->len == 1 ? kl_selection_list_keys (self->editor->selection, tracks->pdata[0], &n) : NULL;

  return n == 1 ? (KlgKeyPlace){ tracks->pdata[0], *ids } : (KlgKeyPlace){ 0 };
}

static gboolean
update (gpointer panel)
{
  KlgPropertyPanel *self = panel;
  g_autofree char *rate = kl_rate_to_string (kl_graph_get_rate (self->editor->graph));
  g_autoptr (KlValue) heading = NULL, time = NULL;
  g_autoptr (KlKey) key = NULL;

  self->update = 0;
  if (self->is_stale) {
    self->is_stale = FALSE;
    show_node (self, self->editor->node ? self->editor->node : (KlNode *) self->editor->clip);
    show_key (self, find_only_key (self));
  }
  klg_field_show (self->heading,
                  heading = kl_value_new_string (self->node ? kl_node_get_name (self->node) : rate));
  for (guint i = 0; i < self->rows->len; i++)
    klg_port_row_update (self->rows->pdata[i]);
  if (self->key.track && (key = draw_get_shown_key (self->key.track, self->key.id))) {
    klg_field_show (self->key_time,
                    time = kl_value_new_float (kl_rate_to_frame (get_key_rate (self), kl_key_get_at (key))));
    klg_field_show (self->key_value, kl_key_get_value (key));
  }
  return G_SOURCE_REMOVE;
}

static void
klg_property_panel_refresh (KlgView *view, KlgAspect aspects)
{
  KlgPropertyPanel *self = KLG_PROPERTY_PANEL (view);

  /* An edit may delete the key that is shown, but a drag never deletes the keys that it moves. */
  self->is_stale |=
    (aspects & ~(KLG_ASPECT_PRESENT | (self->editor->is_dragging ? KLG_ASPECT_KEYS : 0U))) != 0;
  if (!self->update)
    self->update = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update, self, NULL);
}

static void
klg_property_panel_build (KlgView *view)
{
  KlgPropertyPanel *self = KLG_PROPERTY_PANEL (view);

  self->editor = klg_view_get_editor (view);
  self->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18,
                            "margin-start", 12, "margin-end", 6, "margin-top", 12, "margin-bottom", 12, NULL);
  gtk_widget_set_parent (
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", self->box, NULL),
    GTK_WIDGET (self));
  self->is_stale = TRUE;
  update (self);
}

static void
klg_property_panel_dispose (GObject *object)
{
  G_OBJECT_CLASS (klg_property_panel_parent_class)->dispose (object);
  g_clear_handle_id (&KLG_PROPERTY_PANEL (object)->update, g_source_remove);
}

static void
klg_property_panel_finalize (GObject *object)
{
  KlgPropertyPanel *self = KLG_PROPERTY_PANEL (object);

  g_clear_object (&self->node);
  g_clear_object (&self->key.track);
  g_strfreev (self->ports);
  g_ptr_array_unref (self->rows);
  G_OBJECT_CLASS (klg_property_panel_parent_class)->finalize (object);
}

static void
klg_property_panel_class_init (KlgPropertyPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = klg_property_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = klg_property_panel_finalize;
  KLG_VIEW_CLASS (klass)->build = klg_property_panel_build;
  KLG_VIEW_CLASS (klass)->refresh = klg_property_panel_refresh;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "klg-properties");
}

static void
klg_property_panel_init (KlgPropertyPanel *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}

/**
 * klg_property_panel_new:
 * @editor: what it shows
 *
 * Returns: a property panel
 */
GtkWidget *
klg_property_panel_new (KlgEditor *editor)
{
  return g_object_new (KLG_TYPE_PROPERTY_PANEL, "editor", editor, NULL);
}
