#include "gtk/klg-controls-private.h"

#include "draw/pen.h"

#define KEY_SIZE 14

typedef enum { STILL, ANIMATED, ON_KEY, POSED } KeyState;

struct KlgPortRow {
  KlgEditor *editor;
  KlNode *node;
  const char *port; /* interned */
  const KlPortSpec *spec;
  KlgField *field; /* or NULL */
  GtkWidget *origin, *diamond;
  KeyState state;
};

GtkWidget *
klg_new_caption (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  return label;
}

char *
klg_describe_port (const char *port, const KlPortSpec *spec)
{
  const char *help = kl_port_spec_get_help (spec);
  GString *text = g_string_new (NULL);
  double minimum, maximum;

  g_string_printf (text, "%s (%s", port, kl_value_type_get_name (kl_port_spec_get_value_type (spec)));
  if (kl_port_spec_get_range (spec, &minimum, &maximum))
    g_string_append_printf (text, ", %g to %g", minimum, maximum);
  g_string_append_printf (text, ")%s%s", help ? ": " : "", help ? help : "");
  return g_string_free (text, FALSE);
}

static KlTrack *
find_track (const KlgPortRow *self)
{
  return klg_editor_find_track (self->editor, self->node, self->port);
}

static gboolean
is_output (const KlgPortRow *self)
{
  return kl_port_spec_is_output (self->spec) &&
         !(KL_IS_TRACK (self->node) && kl_node_get_track (self->node, self->port));
}

/* A port that names a clip is connected to it, and is edited as that name. */
static gboolean
names_clip (const KlgPortRow *self)
{
  return draw_type_is (kl_port_spec_get_value_type (self->spec), "clip");
}

static gboolean
commit (gpointer row, const KlValue *value, GError **error)
{
  const KlgPortRow *self = row;

  if (names_clip (self))
    return kl_node_set (self->node, self->port, value, error);
  return klg_editor_edit (self->editor, self->node, self->port, value, error);
}

/* A port that cannot be computed shows what it is set to. */
static KlValue *
read_value (const KlgPortRow *self)
{
  const KlValue *initial = kl_port_spec_get_default (self->spec);
  KlNode *source = kl_node_get_source (self->node, self->port, NULL);
  KlValue *value;

  if (names_clip (self))
    return kl_value_new_string (source ? kl_node_get_name (source) : "");
  if (KL_IS_CLIP (self->node) && g_str_equal (self->port, "duration"))
    return kl_value_new_float (kl_clip_get_duration (KL_CLIP (self->node)));
  value = kl_node_read (self->node, self->port, NULL);
  value = value ? value : kl_node_get_constant (self->node, self->port);
  return value || !initial ? value : kl_value_copy (initial);
}

void
klg_port_row_update (KlgPortRow *self)
{
  const char *source_port;
  KlNode *source = names_clip (self) ? NULL : kl_node_get_source (self->node, self->port, &source_port);
  KlTrack *track = find_track (self);
  const KeyState state = !track                                      ? STILL
                         : klg_editor_is_posed (self->editor, track) ? POSED
                         : klg_find_present_key (track)              ? ON_KEY
                                                                     : ANIMATED;
  g_autoptr (KlValue) value = self->field ? read_value (self) : NULL;
  g_autofree char *origin = source && !track
                              ? g_strdup_printf ("from %s.%s", kl_node_get_name (source), source_port)
                              : g_strdup (self->field ? "" : "none");

  if (self->field) {
    klg_field_show (self->field, value);
    gtk_widget_set_sensitive (klg_field_get_widget (self->field), !is_output (self) && (track || !source));
  }
  if (!g_str_equal (origin, gtk_label_get_text (GTK_LABEL (self->origin))))
    gtk_label_set_text (GTK_LABEL (self->origin), origin);
  gtk_widget_set_visible (self->origin, *origin);
  if (self->diamond && state != self->state)
    gtk_widget_queue_draw (self->diamond);
  self->state = state;
}

static void
paint_diamond (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer row)
{
  static const DrawColor colors[] = {
    [STILL] = DRAW_DIM, [ANIMATED] = DRAW_SELECTED, [ON_KEY] = DRAW_SELECTED, [POSED] = DRAW_RED
  };
  const KeyState state = ((const KlgPortRow *) row)->state;

  draw_key (&(DrawPen){ cr }, colors[state], (DrawPoint){ width / 2.0, height / 2.0 },
            &(KlKeyMark){ .is_active = state >= ON_KEY });
}

static void
set_key (const KlgPortRow *self, GError **error)
{
  klg_editor_key (self->editor, self->node, self->port, error);
}

static void
delete_key (const KlgPortRow *self, GError **error)
{
  kl_track_remove_key (find_track (self), klg_find_present_key (find_track (self)), error);
}

static void
show_track (const KlgPortRow *self, GError **error)
{
  klg_editor_set_node (self->editor, KL_NODE (find_track (self)));
}

static void
unanimate (const KlgPortRow *self, GError **error)
{
  klg_editor_drop_poses (self->editor);
  if (kl_track_get_clip (find_track (self)))
    kl_graph_remove_node (self->editor->graph, KL_NODE (find_track (self)), error);
  else
    kl_node_unanimate (self->node, self->port, error);
}

static void
ask_to_animate (const KlgPortRow *self, GError **error)
{
  klg_ask_to_animate (self->editor, self->origin, self->node, self->port);
}

static void
ask_to_connect (const KlgPortRow *self, GError **error)
{
  klg_ask_to_connect (self->editor, self->origin, self->node, self->port);
}

static void
ask_for_parent (const KlgPortRow *self, GError **error)
{
  klg_ask_for_parent (self->editor, self->origin, self->node);
}

static void
disconnect_port (const KlgPortRow *self, GError **error)
{
  kl_node_disconnect_port (self->node, self->port, error);
}

static void
reset (const KlgPortRow *self, GError **error)
{
  kl_node_reset (self->node, self->port, error);
}

typedef enum {
  ALWAYS,
  IF_FREE,
  IF_TRACKED,
  IF_ON_KEY,
  IF_INPUT,
  IF_PARENT,
  IF_CONNECTED,
  IF_CONSTANT,
  N_CONDITIONS
} Condition;

static const struct {
  const char *name, *label;
  void (*run) (const KlgPortRow *self, GError **error);
  Condition condition;
} commands[] = {
  { "animate", "Animate…", ask_to_animate, IF_FREE },
  { "set-key", "Set Key", set_key, ALWAYS },
  { "delete-key", "Delete Key", delete_key, IF_ON_KEY },
  { "show-track", "Track Settings", show_track, IF_TRACKED },
  { "unanimate", "Remove Animation", unanimate, IF_TRACKED },
  { "parent", "Set Parent…", ask_for_parent, IF_PARENT },
  { "connect", "Connect…", ask_to_connect, IF_INPUT },
  { "disconnect", "Disconnect", disconnect_port, IF_CONNECTED },
  { "reset", "Reset to Default", reset, IF_CONSTANT },
};

static gboolean
holds (const KlgPortRow *self, Condition condition)
{
  KlTrack *track = find_track (self);
  const gboolean is_input = !kl_port_spec_is_output (self->spec),
                 is_connected = kl_node_get_source (self->node, self->port, NULL) != NULL;
  const gboolean truths[N_CONDITIONS] = {
    TRUE,     !track && !self->editor->clip,      track && is_input, track && klg_find_present_key (track),
    is_input, g_str_equal (self->port, "parent"), is_connected,      is_input && !is_connected,
  };

  return truths[condition];
}

static void
on_command (GAction *action, GVariant *parameter, const KlgPortRow *self)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (g_action_get_name (action), commands[i].name) && holds (self, commands[i].condition)) {
      kl_graph_begin (self->editor->graph, commands[i].label);
      commands[i].run (self, &error);
      klg_editor_finish (self->editor, error);
    }
}

static void
fill_menu (GtkMenuButton *button, gpointer row)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autofree char *action = g_strconcat ("port.", commands[i].name, NULL);

    if (holds (row, commands[i].condition))
      g_menu_append (menu, commands[i].label, action);
  }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static GtkWidget *
make_buttons (KlgPortRow *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autofree char *key_name = g_strconcat (self->port, ".key", NULL),
                  *menu_name = g_strconcat (self->port, ".menu", NULL);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *menu =
    g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE,
                  "focus-on-click", FALSE, "tooltip-text", "Animate or connect", "name", menu_name, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autoptr (GSimpleAction) action = g_simple_action_new (commands[i].name, NULL);

    g_signal_connect (action, "activate", G_CALLBACK (on_command), self);
    g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  }
  gtk_widget_insert_action_group (box, "port", G_ACTION_GROUP (actions));
  self->diamond =
    g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", KEY_SIZE, "content-height", KEY_SIZE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->diamond), paint_diamond, self, NULL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (menu), fill_menu, self, NULL);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_BUTTON, "child", self->diamond, "has-frame", FALSE, "focus-on-click",
                                FALSE, "action-name", "port.set-key", "tooltip-text",
                                "Set a key here. Red is a change that has no key yet.", "name", key_name,
                                NULL));
  gtk_box_append (GTK_BOX (box), menu);
  return box;
}

static void
free_row (KlgPortRow *self)
{
  g_object_unref (self->node);
  g_free (self);
}

KlgPortRow *
klg_port_row_new (KlgEditor *editor, KlNode *node, const char *port, GtkGrid *grid, int line)
{
  const KlPortSpec *spec = kl_node_find_port (node, port, NULL);
  const KlValueType *type = kl_port_spec_get_value_type (spec);
  const gboolean has_value = kl_value_type_get_size (type) > 0,
                 is_of_clip =
                   KL_IS_CLIP (node) || (KL_IS_TRACK (node) && kl_track_get_clip (KL_TRACK (node)));
  g_autofree char *help = klg_describe_port (port, spec);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", port, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "width-chars", MIN ((int) strlen (port), 10),
                                   "max-width-chars", 11, "tooltip-text", help, NULL);
  KlgPortRow *self = g_new (KlgPortRow, 1);

  *self = (KlgPortRow){ editor, g_object_ref (node), g_intern_string (port), spec,
                        .origin = klg_new_caption (NULL) };
  g_object_set_data_full (G_OBJECT (grid), self->port, self, (GDestroyNotify) free_row);
  gtk_grid_attach (grid, label, 0, line, 1, 1);
  if (has_value && !g_str_equal (port, "parent")) {
    self->field =
      klg_field_new (editor, names_clip (self) ? klg_find_type ("string") : type, port, commit, self);
    gtk_grid_attach (grid, klg_field_get_widget (self->field), 1, line, 1, 1);
  }
  gtk_grid_attach (grid, self->origin, 1, line + (self->field != NULL), 1, 1);
  if (has_value && !is_output (self) && !is_of_clip && !names_clip (self))
    gtk_grid_attach (grid, make_buttons (self), 2, line, 1, 1);
  return self;
}
