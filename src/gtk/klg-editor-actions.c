/* What an editor's buttons, menus and shortcuts do. */
#include "gtk/klg-controls-private.h"

typedef enum { ANYTHING, UNDO, REDO, KEYS, CLIPBOARD, NODE, CLIP, N_NEEDS } Need;

typedef struct {
  const char *name, *shortcut;
  void (*run) (KlgEditor *self, int choice, GError **error);
  int choice;
  Need need;
  const char *label;       /* of its transaction, if it edits */
  GType (*choices) (void); /* an enum, whose nick the action takes in place of @choice */
  int (*get_state) (const KlgEditor *self, const KlKey *first_selected);
} Action;

/* A pose is no edit of the graph, but to the user it is the last step. */
static void
undo (KlgEditor *self, int is_redo, GError **error)
{
  const gboolean undoes_pose = !is_redo && klg_editor_has_poses (self);

  klg_editor_drop_poses (self);
  if (undoes_pose)
    klg_editor_announce (self, KLG_ASPECT_PRESENT);
  else
    (is_redo ? kl_graph_redo : kl_graph_undo) (self->graph, NULL, error);
}

static void
go_to (KlgEditor *self, double time)
{
  klg_clock_set_playing (self->clock, FALSE);
  klg_clock_set_time (self->clock, time);
}

static void
step (KlgEditor *self, int n_frames, GError **error)
{
  go_to (self, klg_editor_snap (self, kl_rate_advance (kl_graph_get_rate (self->graph),
                                                       klg_editor_get_time (self), n_frames)));
}

static void
go_to_end (KlgEditor *self, int is_last, GError **error)
{
  go_to (self, is_last ? self->range.to : self->range.from);
}

/* Goes by the selected node's keys, if it has any. */
static void
go_to_key (KlgEditor *self, int side, GError **error)
{
  g_autoptr (GPtrArray) own = self->node ? draw_list_tracks_of (self->node, self->clip) : NULL;
  g_autoptr (GPtrArray) tracks =
    own && own->len > 0 ? g_steal_pointer (&own) : draw_list_tracks (self->graph, self->clip);
  DrawRange found = DRAW_NO_RANGE;
  double at;

  for (guint i = 0; i < tracks->len; i++)
    if (!draw_is_driven (tracks->pdata[i]) &&
        kl_track_find_key (tracks->pdata[i], klg_editor_get_time (self), (KlSide) side, &at))
      draw_range_include (&found, at);
  if (found.from <= found.to)
    go_to (self, side == KL_SIDE_IN ? found.to : found.from);
}

static void
choose_range (KlgEditor *self, int end, GError **error)
{
  if (end < 0)
    self->chosen = (DrawRange){ NAN, NAN };
  else
    *(end ? &self->chosen.to : &self->chosen.from) = klg_editor_snap (self, klg_editor_get_time (self));
  klg_editor_review (self);
}

static void
set_display (KlgEditor *self, int display, GError **error)
{
  kl_instance_set_display (kl_graph_get_instance (self->graph), (KlDisplay) display);
  klg_clock_wake (self->clock);
  klg_editor_announce (self, KLG_ASPECT_PRESENT | KLG_ASPECT_KEYS);
}

static int
get_display (const KlgEditor *self, const KlKey *key)
{
  return (int) kl_instance_get_display (kl_graph_get_instance (self->graph));
}

static void
set_auto_key (KlgEditor *self, int is_on, GError **error)
{
  kl_graph_set_auto_key (self->graph, is_on);
  klg_editor_announce (self, KLG_ASPECT_KEYS);
}

static int
get_auto_key (const KlgEditor *self, const KlKey *key)
{
  return kl_graph_get_auto_key (self->graph);
}

static void
set_key (KlgEditor *self, int unused, GError **error)
{
  klg_editor_key_node (self, self->node, error);
}

static void
select_all (KlgEditor *self, int is_all, GError **error)
{
  g_autoptr (GPtrArray) tracks = draw_list_tracks (self->graph, self->clip);

  kl_selection_clear (self->selection);
  for (guint i = 0; is_all && i < tracks->len; i++)
    if (!draw_is_driven (tracks->pdata[i]))
      kl_selection_add_range (self->selection, tracks->pdata[i], -INFINITY, INFINITY, NULL);
  klg_editor_announce (self, KLG_ASPECT_SELECTION);
}

static void
delete_keys (KlgEditor *self, int unused, GError **error)
{
  kl_selection_delete (self->selection, error);
}

static void
copy (KlgEditor *self, int cuts, GError **error)
{
  g_autoptr (KlClipboard) clipboard = kl_selection_copy (self->selection, error);

  if (clipboard && g_set_object (&self->clipboard, clipboard) && cuts)
    kl_selection_delete (self->selection, error);
}

static void
paste (KlgEditor *self, int unused, GError **error)
{
  kl_selection_paste (self->selection, self->clipboard, NULL, klg_editor_get_time (self), KL_PASTE_MERGE,
                      error);
  klg_editor_announce (self, KLG_ASPECT_SELECTION);
}

static void
nudge (KlgEditor *self, int n_frames, GError **error)
{
  kl_selection_move (self->selection, kl_rate_to_seconds (kl_graph_get_rate (self->graph), n_frames), error);
}

/* Only the out side can step, and no handle has a slope that it was not given. */
static void
set_handles (KlgEditor *self, int handle, GError **error)
{
  kl_selection_set_handles (self->selection, handle == KL_HANDLE_STEP ? KL_HANDLE_SLOPE : (KlHandle) handle,
                            (KlHandle) handle, error);
}

static int
get_handles (const KlgEditor *self, const KlKey *key)
{
  return key ? (int) kl_key_get_handle (key, KL_SIDE_OUT) : 0;
}

static void
set_easing (KlgEditor *self, int easing, GError **error)
{
  kl_selection_set_easing (self->selection, (KlEasing) easing, error);
}

static int
get_easing (const KlgEditor *self, const KlKey *key)
{
  return key ? (int) kl_key_get_easing (key) : 0;
}

static void
set_breakdown (KlgEditor *self, int is_on, GError **error)
{
  g_autoptr (GArray) keys = klg_editor_list_selected (self);

  for (guint i = 0; i < keys->len && !*error; i++)
    kl_track_set_key_between (g_array_index (keys, KlgKeyPlace, i).track,
                              g_array_index (keys, KlgKeyPlace, i).id, KL_KEY_FIELD_AT, is_on, error);
}

static int
get_breakdown (const KlgEditor *self, const KlKey *key)
{
  return key && kl_key_get_between (key, KL_KEY_FIELD_AT, &(double){ 0 });
}

static void
set_muted (KlgEditor *self, int is_on, GError **error)
{
  kl_selection_set_active (self->selection, !is_on, error);
}

static int
get_muted (const KlgEditor *self, const KlKey *key)
{
  return key && !kl_key_get_active (key);
}

static void
set_snap (KlgEditor *self, int is_on, GError **error)
{
  kl_selection_set_snap (self->selection, is_on, error);
}

static int
get_snap (const KlgEditor *self, const KlKey *key)
{
  return key && kl_key_get_snap (key);
}

static void
add_marker (KlgEditor *self, int unused, GError **error)
{
  if (kl_clip_add_marker (self->clip, "marker", klg_editor_get_time (self), error))
    klg_editor_set_node (self, NULL);
}

/* The tracks that only it reads go with it. */
static void
delete_node (KlgEditor *self, int unused, GError **error)
{
  g_autoptr (KlNode) node = g_object_ref (self->node);
  g_auto (GStrv) ports = kl_node_list_ports (node);

  klg_editor_drop_poses (self);
  for (char **port = ports; *port && !KL_IS_CHARACTER (node); port++)
    kl_node_unanimate (node, *port, NULL);
  kl_graph_remove_node (self->graph, node, error);
}

static void
delete_clip (KlgEditor *self, int unused, GError **error)
{
  g_autoptr (KlClip) clip = g_object_ref (self->clip);

  klg_editor_drop_poses (self);
  kl_graph_remove_node (self->graph, KL_NODE (clip), error);
}

static const Action actions[] = {
  { "undo", "<Control>z", undo, FALSE, UNDO },
  { "redo", "<Control><Shift>z|<Control>y", undo, TRUE, REDO },
  { "previous-frame", "Left", step, -1 },
  { "next-frame", "Right", step, 1 },
  { "previous-key", "Down|comma", go_to_key, KL_SIDE_IN },
  { "next-key", "Up|period", go_to_key, KL_SIDE_OUT },
  { "go-to-start", "Home", go_to_end, FALSE },
  { "go-to-end", "End", go_to_end, TRUE },
  { "start-range", "i", choose_range, 0 },
  { "end-range", "o", choose_range, 1 },
  { "reset-range", NULL, choose_range, -1 },
  { "display", NULL, set_display, .choices = kl_display_get_type, .get_state = get_display },
  { "auto-key", "a", set_auto_key, .get_state = get_auto_key },
  { "set-key", "k", set_key, 0, NODE, "Set key" },
  { "select-all", "<Control>a", select_all, TRUE },
  { "select-none", "<Control><Shift>a", select_all, FALSE },
  { "delete", "Delete|BackSpace", delete_keys, 0, KEYS, "Delete keys" },
  { "copy", "<Control>c", copy, FALSE, KEYS },
  { "cut", "<Control>x", copy, TRUE, KEYS, "Cut keys" },
  { "paste", "<Control>v", paste, 0, CLIPBOARD, "Paste keys" },
  { "nudge-earlier", "<Alt>Left", nudge, -1, KEYS, "Move keys" },
  { "nudge-later", "<Alt>Right", nudge, 1, KEYS, "Move keys" },
  { "handles", NULL, set_handles, 0, KEYS, "Set handles", kl_handle_get_type, get_handles },
  { "easing", NULL, set_easing, 0, KEYS, "Set easing", kl_easing_get_type, get_easing },
  { "breakdown", NULL, set_breakdown, 0, KEYS, "Breakdown", NULL, get_breakdown },
  { "mute", NULL, set_muted, 0, KEYS, "Mute keys", NULL, get_muted },
  { "snap", NULL, set_snap, 0, KEYS, "Snap keys", NULL, get_snap },
  { "add-marker", "m", add_marker, 0, CLIP, "Add marker" },
  { "delete-node", NULL, delete_node, 0, NODE, "Delete node" },
  { "delete-clip", NULL, delete_clip, 0, CLIP, "Delete clip" },
};

static GVariant *
spell_state (const Action *action, int state)
{
  g_autoptr (GEnumClass) choices = action->choices ? g_type_class_ref (action->choices ()) : NULL;

  return choices ? g_variant_new_string (g_enum_get_value (choices, state)->value_nick)
                 : g_variant_new_boolean (state);
}

static void
on_activate (GAction *simple, GVariant *parameter, KlgEditor *self)
{
  const Action *action = g_object_get_data (G_OBJECT (simple), "action");
  g_autoptr (GEnumClass) choices = action->choices ? g_type_class_ref (action->choices ()) : NULL;
  const GEnumValue *chosen =
    choices ? g_enum_get_value_by_nick (choices, g_variant_get_string (parameter, NULL)) : NULL;
  g_autoptr (GVariant) state = g_action_get_state (simple);
  g_autoptr (GError) error = NULL;

  if (self->is_dragging || (choices && !chosen))
    return;
  if (action->label)
    klg_editor_begin (self, action->label);
  action->run (self,
               chosen  ? chosen->value
               : state ? !g_variant_get_boolean (state)
                       : action->choice,
               &error);
  (action->label ? klg_editor_finish : klg_editor_report) (self, error);
  klg_editor_update_actions (self);
}

void
klg_editor_add_actions (KlgEditor *self)
{
  static const char *const of_clock[] = { "playing", "loops" };

  for (const Action *action = actions; action < actions + G_N_ELEMENTS (actions); action++) {
    g_autoptr (GSimpleAction) simple =
      action->get_state
        ? g_simple_action_new_stateful (action->name, action->choices ? G_VARIANT_TYPE_STRING : NULL,
                                        spell_state (action, 0))
        : g_simple_action_new (action->name, NULL);

    g_object_set_data (G_OBJECT (simple), "action", (gpointer) action);
    g_signal_connect_object (simple, "activate", G_CALLBACK (on_activate), self, 0);
    g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (simple));
  }
  for (guint i = 0; i < G_N_ELEMENTS (of_clock); i++) {
    g_autoptr (GPropertyAction) property = g_property_action_new (of_clock[i], self->clock, of_clock[i]);

    g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (property));
  }
}

void
klg_editor_update_actions (KlgEditor *self)
{
  g_autoptr (GPtrArray) tracks = kl_selection_list_tracks (self->selection);
  g_autofree guint *ids =
    tracks->len > 0 ? kl_selection_list_keys (self->selection, tracks->pdata[0], &(gsize){ 0 }) : NULL;
  g_autoptr (KlKey) key = ids ? kl_track_get_key (tracks->pdata[0], *ids) : NULL;
  const gboolean has[N_NEEDS] = { TRUE,
                                  kl_graph_peek_undo (self->graph) || klg_editor_has_poses (self),
                                  kl_graph_peek_redo (self->graph) != NULL,
                                  key != NULL,
                                  self->clipboard != NULL,
                                  self->node != NULL,
                                  self->clip != NULL };

  for (const Action *action = actions; action < actions + G_N_ELEMENTS (actions); action++) {
    GSimpleAction *simple = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action->name));

    g_simple_action_set_enabled (simple, has[action->need]);
    if (action->get_state)
      g_simple_action_set_state (simple, spell_state (action, action->get_state (self, key)));
  }
}

static void
add_shortcut (GtkEventController *controller, const char *trigger, const char *name, const char *choice)
{
  g_autofree char *prefixed = g_strconcat ("editor.", name, NULL);
  GtkShortcut *shortcut =
    gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), gtk_named_action_new (prefixed));

  if (choice)
    gtk_shortcut_set_arguments (shortcut, g_variant_new_string (choice));
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
}

/**
 * klg_editor_attach:
 * @self: an editor
 * @widget: a widget, such as the host's window
 *
 * Makes the editor's actions and shortcuts work in that widget and in all that it contains. Views have
 * them already.
 */
void
klg_editor_attach (KlgEditor *self, GtkWidget *widget)
{
  GtkEventController *controller;

  g_return_if_fail (KLG_IS_EDITOR (self) && GTK_IS_WIDGET (widget));

  controller = gtk_shortcut_controller_new ();
  for (const Action *action = actions; action < actions + G_N_ELEMENTS (actions); action++)
    if (action->shortcut)
      add_shortcut (controller, action->shortcut, action->name, NULL);
  add_shortcut (controller, "space", "playing", NULL);
  add_shortcut (controller, "1", "display", "full");
  add_shortcut (controller, "2", "display", "linear");
  add_shortcut (controller, "3", "display", "pop-through");
  gtk_widget_add_controller (widget, controller);
  gtk_widget_insert_action_group (widget, "editor", G_ACTION_GROUP (self));
  klg_finish_typing_on_press (widget);
}
