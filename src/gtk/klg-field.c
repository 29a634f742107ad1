#include "gtk/klg-controls-private.h"

#include "gtk/klg-views.h"

#define MOST_ENTRIES 9
#define LONGEST_TEXT 2000

struct KlgField {
  KlgEditor *editor;
  const KlValueType *type;
  KlgCommitFunc commit;
  gpointer data;
  GtkWidget *grid, *check, *list, *swatch;
  GtkWidget *entries[MOST_ENTRIES];
  guint n_parts;     /* 0 if there is one entry for the whole value */
  GtkWidget *typing; /* the entry whose text is not committed yet */
  KlValue *value;
  DrawParts parts;
  gboolean is_showing;
};

static void
free_field (KlgField *self)
{
  g_clear_pointer (&self->value, kl_value_free);
  g_free (self);
}

const KlValueType *
klg_find_type (const char *name)
{
  return kl_registry_find_value_type (kl_registry_get (), name, NULL);
}

static void
offer_word (GPtrArray *words, const KlValueType *type, const char *word)
{
  g_autoptr (KlValue) value = kl_value_parse (type, word, &(KlRate){ 1, 1 }, NULL);

  if (value && !g_ptr_array_find_with_equal_func (words, word, g_str_equal, NULL))
    g_ptr_array_add (words, g_strdup (word));
}

GPtrArray *
klg_list_words (const KlValueType *type)
{
  static const char *const extrapolations[] = { "hold", "linear", "repeat", "offset", "mirror" };
  const gboolean interpolates = g_str_has_prefix (kl_value_type_get_name (type), "interpolator.");
  g_autoptr (GPtrArray) node_types = interpolates ? kl_registry_list_node_types (kl_registry_get ()) : NULL;
  GPtrArray *words = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; draw_type_is (type, "extrapolation") && i < G_N_ELEMENTS (extrapolations); i++)
    offer_word (words, type, extrapolations[i]);
  for (guint i = 0; node_types && i < node_types->len; i++)
    if (g_str_has_suffix (kl_node_type_get_name (node_types->pdata[i]),
                          strchr (kl_value_type_get_name (type), '.')))
      offer_word (words, type, kl_node_type_get_family (node_types->pdata[i]));
  return words;
}

static void
show_text (const KlgField *self, GtkWidget *entry, const char *text)
{
  if (entry != self->typing && !g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (entry))))
    gtk_editable_set_text (GTK_EDITABLE (entry), text);
}

static void
show_word (const KlgField *self, const char *word)
{
  GtkStringList *words = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->list)));
  guint place = 0;

  while (gtk_string_list_get_string (words, place) &&
         !g_str_equal (gtk_string_list_get_string (words, place), word))
    place++;
  if (!gtk_string_list_get_string (words, place))
    gtk_string_list_append (words, word);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->list), place);
}

static void
show_whole (const KlgField *self)
{
  g_autofree char *text = draw_type_is (self->type, "string")
                            ? g_strdup (kl_value_get_string (self->value))
                            : kl_value_to_string (self->value, KL_NOTATION_SCENE);
  const gboolean fits = strlen (text) <= LONGEST_TEXT;

  if (self->list) {
    show_word (self, text);
    return;
  }
  show_text (self, *self->entries, fits ? text : "too long to show");
  gtk_editable_set_editable (GTK_EDITABLE (*self->entries), fits);
}

static void
show (KlgField *self)
{
  const double *numbers = self->parts.at;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  self->is_showing = TRUE;
  for (guint i = 0; i < self->n_parts; i++)
    show_text (self, self->entries[i],
               g_ascii_formatd (text, sizeof text, "%.7g", round (numbers[i] * 1000) / 1000 + 0));
  if (self->swatch)
    gtk_color_chooser_set_rgba (
      GTK_COLOR_CHOOSER (self->swatch),
      &(GdkRGBA){ (float) numbers[0], (float) numbers[1], (float) numbers[2], (float) numbers[3] });
  if (self->check)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (self->check), kl_value_get_bool (self->value));
  else if (self->n_parts == 0)
    show_whole (self);
  self->is_showing = FALSE;
}

void
klg_field_show (KlgField *self, const KlValue *value)
{
  if (!value || (self->value && kl_value_equal (value, self->value)))
    return;
  g_clear_pointer (&self->value, kl_value_free);
  self->value = kl_value_copy (value);
  self->parts = draw_parts_from_value (value, &self->parts);
  show (self);
}

/* Takes @value, or else @error. What is refused gives way to what was there. */
static void
commit (KlgField *self, KlValue *value, GError **error)
{
  if (value && self->commit (self->data, value, error))
    klg_field_show (self, value);
  if (self->value)
    show (self);
  g_clear_pointer (&value, kl_value_free);
  klg_editor_report (self->editor, *error);
}

static KlValue *
parse (KlgField *self, GtkWidget *entry, GError **error)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autoptr (KlValue) parsed = NULL;
  DrawParts parts = self->parts;
  guint part = 0;

  if (draw_type_is (self->type, "string"))
    return kl_value_new_string (text);
  parsed = kl_value_parse (self->n_parts > 1 ? klg_find_type ("float") : self->type, text,
                           kl_graph_get_rate (self->editor->graph), error);
  if (!parsed || self->n_parts <= 1)
    return g_steal_pointer (&parsed);
  while (self->entries[part] != entry)
    part++;
  parts.at[part] = kl_value_get_float (parsed);

  /* An angle is to show as it was typed, whole turns included. */
  if (self->value && draw_type_turns (self->type))
    self->parts = parts;
  return self->value ? draw_parts_to_value (&parts, self->value, error) : NULL;
}

static void
finish_typing (KlgField *self)
{
  GtkWidget *entry = g_steal_pointer (&self->typing);
  g_autoptr (GError) error = NULL;

  if (entry)
    commit (self, parse (self, entry, &error), &error);
}

static void
on_typed (KlgField *self, GtkWidget *entry)
{
  if (!self->is_showing)
    self->typing = entry;
}

/* The view takes the focus, so that its shortcuts work again. */
static void
on_activate (KlgField *self)
{
  finish_typing (self);
  gtk_widget_grab_focus (gtk_widget_get_ancestor (self->grid, KLG_TYPE_VIEW));
}

static gboolean
on_key (KlgField *self, guint key)
{
  if (key != GDK_KEY_Escape)
    return FALSE;
  self->typing = NULL;
  if (self->value)
    show (self);
  on_activate (self);
  return TRUE;
}

static void
on_press (GtkEventController *click, int n_presses, double x, double y)
{
  GtkWidget *widget = gtk_event_controller_get_widget (click);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget)),
            *pressed = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);
  GtkWidget *view = GTK_IS_TEXT (focus) ? gtk_widget_get_ancestor (focus, KLG_TYPE_VIEW) : NULL;

  if (view && pressed && !gtk_widget_get_ancestor (pressed, GTK_TYPE_ENTRY))
    gtk_widget_grab_focus (view);
}

void
klg_finish_typing_on_press (GtkWidget *widget)
{
  GtkEventController *click =
    g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect (click, "pressed", G_CALLBACK (on_press), NULL);
  gtk_widget_add_controller (widget, click);
}

static KlValue *
read_choice (const KlgField *self, GError **error)
{
  GdkRGBA color;

  if (self->check)
    return kl_value_new_bool (gtk_check_button_get_active (GTK_CHECK_BUTTON (self->check)));
  if (self->list)
    return kl_value_parse (
      self->type, gtk_string_object_get_string (gtk_drop_down_get_selected_item (GTK_DROP_DOWN (self->list))),
      kl_graph_get_rate (self->editor->graph), error);
  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (self->swatch), &color);
  return draw_parts_to_value (&(DrawParts){ 4, { color.red, color.green, color.blue, color.alpha } },
                              self->value, error);
}

static void
on_chosen (KlgField *self)
{
  g_autoptr (GError) error = NULL;

  if (!self->is_showing && self->value)
    commit (self, read_choice (self, &error), &error);
}

static void
add_entry (KlgField *self, guint part, const char *name)
{
  const int n_columns = self->n_parts > 4 ? 3 : 4;
  const char *label = self->n_parts > 1 ? draw_name_part (self->type, part) : NULL;
  g_autofree char *full_name = g_strjoin (".", name, label, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 3, "hexpand", TRUE,
                                   "enable-undo", FALSE, "name", full_name, "tooltip-text", label, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new (), *keys = gtk_event_controller_key_new ();

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, full_name, -1);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (finish_typing), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  gtk_grid_attach (GTK_GRID (self->grid), self->entries[part] = entry, (int) part % n_columns,
                   (int) part / n_columns, 1, 1);
}

static GtkWidget *
add_chooser (KlgField *self, GtkWidget *chooser, const char *signal, const char *name)
{
  gtk_widget_set_name (chooser, name);
  gtk_widget_set_focus_on_click (chooser, FALSE);
  g_signal_connect_swapped (chooser, signal, G_CALLBACK (on_chosen), self);
  gtk_grid_attach (GTK_GRID (self->grid), chooser, 0, -1, 4, 1);
  return chooser;
}

static guint
count_parts (const KlValueType *type)
{
  const char *const *labels = kl_value_type_get_labels (type);
  const guint n = labels ? g_strv_length ((GStrv) labels) : (guint) draw_type_is (type, "float");

  return draw_type_is (type, "matrix") || n > MOST_ENTRIES + 1 ? 0 : n - (guint) draw_type_turns (type);
}

KlgField *
klg_field_new (KlgEditor *editor, const KlValueType *type, const char *name, KlgCommitFunc commit_func,
               gpointer data)
{
  KlgField *self = g_new (KlgField, 1);
  g_autoptr (GPtrArray) words = klg_list_words (type);

  *self =
    (KlgField){ editor, type, commit_func, data,
                g_object_new (GTK_TYPE_GRID, "column-spacing", 3, "row-spacing", 3, "column-homogeneous",
                              TRUE, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL) };
  g_object_set_data_full (G_OBJECT (self->grid), "field", self, (GDestroyNotify) free_field);
  if (draw_type_is (type, "bool")) {
    self->check = add_chooser (self, gtk_check_button_new (), "toggled", name);
  } else if (words->len > 0) {
    self->list = add_chooser (self, gtk_drop_down_new_from_strings ((const char *const *) words->pdata),
                              "notify::selected", name);
  } else {
    self->n_parts = MIN (count_parts (type), MOST_ENTRIES);
    for (guint part = 0; part < MAX (self->n_parts, 1); part++)
      add_entry (self, part, name);
  }
  if (draw_type_is (type, "color"))
    self->swatch =
      add_chooser (self, g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, NULL), "color-set", name);
  return self;
}

GtkWidget *
klg_field_get_widget (const KlgField *self)
{
  return self->grid;
}
