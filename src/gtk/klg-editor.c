#include "gtk/klg-editor-private.h"

/**
 * KlgEditor:
 *
 * What the views of one graph share: the clock, the selected node and keys, and the clip being edited.
 *
 * It is also the group of actions that their menus, buttons and shortcuts call, under the prefix `editor`.
 */
G_DEFINE_FINAL_TYPE (KlgEditor, klg_editor, G_TYPE_SIMPLE_ACTION_GROUP)

G_DEFINE_FLAGS_TYPE (KlgAspect, klg_aspect, G_DEFINE_ENUM_VALUE (KLG_ASPECT_PRESENT, "present"),
                     G_DEFINE_ENUM_VALUE (KLG_ASPECT_KEYS, "keys"),
                     G_DEFINE_ENUM_VALUE (KLG_ASPECT_STRUCTURE, "structure"),
                     G_DEFINE_ENUM_VALUE (KLG_ASPECT_NODE, "node"),
                     G_DEFINE_ENUM_VALUE (KLG_ASPECT_SELECTION, "selection"))

enum { GRAPH = 1, NODE, CLIP, CROSSFADE, N_PROPERTIES };

static GParamSpec *properties[N_PROPERTIES];
static guint changed_signal, failed_signal;

/**
 * klg_editor_announce:
 * @self: an editor
 * @aspects: what has changed
 *
 * Has the views show a change that the graph does not signal, such as one of the selection or of the
 * live instance's display mode.
 */
void
klg_editor_announce (KlgEditor *self, KlgAspect aspects)
{
  g_return_if_fail (KLG_IS_EDITOR (self));

  if (aspects != KLG_ASPECT_PRESENT && !self->is_dragging)
    klg_editor_update_actions (self);
  g_signal_emit (self, changed_signal, 0, aspects);
}

/**
 * klg_editor_report:
 * @self: an editor
 * @error: (nullable): why something that the user tried has failed
 *
 * Emits [signal@Editor::failed], if there is an error.
 */
void
klg_editor_report (KlgEditor *self, const GError *error)
{
  g_return_if_fail (KLG_IS_EDITOR (self));

  if (error)
    g_signal_emit (self, failed_signal, 0, error->message, &(gboolean){ FALSE });
}

double
klg_editor_snap (const KlgEditor *self, double time)
{
  const KlRate *rate = kl_graph_get_rate (self->graph);
  const double snapped = kl_rate_to_seconds (rate, round (kl_rate_to_frame (rate, time)));

  return isfinite (snapped) ? snapped + 0 : 0;
}

void
klg_editor_review (KlgEditor *self)
{
  const DrawRange span = draw_find_span (self->graph, self->clip);

  self->revision = kl_graph_get_revision (self->graph);
  self->range.from = isnan (self->chosen.from) ? fmin (span.from, self->chosen.to) : self->chosen.from;
  self->range.to = fmax (isnan (self->chosen.to) ? span.to : self->chosen.to, self->range.from);
  klg_clock_set_range (self->clock, self->range.from, self->range.to);
  klg_editor_announce (self, KLG_ASPECT_KEYS);
}

void
klg_editor_finish (KlgEditor *self, const GError *error)
{
  (error ? kl_graph_roll_back : kl_graph_commit) (self->graph);
  klg_editor_report (self, error);
}

void
klg_editor_step_drag (KlgEditor *self, const char *label, gboolean starts_over)
{
  self->has_announced_step = FALSE;
  if (self->is_dragging && starts_over)
    kl_graph_roll_back (self->graph);
  if (!self->is_dragging || starts_over)
    kl_graph_begin (self->graph, label);
  self->is_dragging = TRUE;
}

void
klg_editor_end_drag (KlgEditor *self, gboolean keeps_edits)
{
  if (!self->is_dragging)
    return;
  self->is_dragging = FALSE;
  if (!keeps_edits)
    klg_editor_drop_poses (self);
  (keeps_edits ? kl_graph_commit : kl_graph_roll_back) (self->graph);
  klg_editor_update_actions (self);
}

/* A playback that has finished, or that the host has stopped, is started again. */
static void
hold_clip (KlgEditor *self, double fade)
{
  g_autoptr (GError) error = NULL;
  KlPlayer *player;

  if (!self->clip)
    return;
  if (!self->held || !kl_playback_is_playing (self->held)) {
    g_clear_object (&self->held);
    self->held = g_object_new (KL_TYPE_PLAYBACK, "clip", self->clip, "paused", TRUE, NULL);
    if (!(player = klg_editor_get_player (self, &error)) ||
        !kl_player_crossfade (player, self->held, fade, &error)) {
      klg_editor_report (self, error);
      return;
    }
  }
  kl_playback_seek (self->held, klg_editor_get_time (self));
}

static void
on_moved (KlgEditor *self)
{
  if (self->posed->len > 0 && klg_editor_get_time (self) != self->posed_at) {
    klg_editor_drop_poses (self);
    klg_editor_update_actions (self);
  }
  hold_clip (self, 0);
  klg_editor_announce (self, KLG_ASPECT_PRESENT);
}

static void
go_to_frame (KlgEditor *self)
{
  klg_clock_set_time (self->clock, klg_editor_snap (self, klg_editor_get_time (self)));
}

/* Keys that are set after playing must fall on a frame. */
static void
on_playing (KlgEditor *self)
{
  if (!klg_clock_get_playing (self->clock))
    go_to_frame (self);
}

void
klg_editor_begin (KlgEditor *self, const char *label)
{
  if (klg_clock_get_playing (self->clock))
    go_to_frame (self);
  kl_graph_begin (self->graph, label);
}

static void
on_committed (KlgEditor *self)
{
  if (self->revision != kl_graph_get_revision (self->graph)) {
    hold_clip (self, 0);
    klg_editor_review (self);
  }
}

/* A track whose driver is set leaves the time axis. */
static gboolean
changes_structure (const KlChange *change)
{
  if (change->kind == KL_CHANGE_VALUE)
    return KL_IS_TRACK (change->node) && g_strcmp0 (change->port, "driver") == 0;
  return change->kind != KL_CHANGE_KEY && change->kind != KL_CHANGE_RATE;
}

static void
on_changed (KlgEditor *self, const KlChange *change)
{
  const KlChangeKind kind = change->kind;
  KlgAspect aspects = KLG_ASPECT_PRESENT | KLG_ASPECT_KEYS;

  if (kind == KL_CHANGE_KEY && self->is_dragging && self->has_announced_step)
    return;
  self->has_announced_step = kind == KL_CHANGE_KEY;
  if (kind == KL_CHANGE_STATE)
    aspects = KLG_ASPECT_PRESENT;
  else if (changes_structure (change))
    aspects |= KLG_ASPECT_STRUCTURE;
  if (kind == KL_CHANGE_NODE_ADDED && self->clip && KL_IS_TRACK (change->node) &&
      kl_track_get_clip (KL_TRACK (change->node)) == self->clip)
    g_hash_table_add (self->channels, g_object_ref (change->node));
  g_signal_emit (self, changed_signal, 0, aspects);
  if (kind == KL_CHANGE_NODE_REMOVED && change->node == self->node)
    klg_editor_set_node (self, NULL);
  if (kind == KL_CHANGE_NODE_REMOVED && change->node == (KlNode *) self->clip)
    klg_editor_set_clip (self, NULL);

  /* Undo and redo commit nothing. */
  if (self->revision != kl_graph_get_revision (self->graph))
    on_committed (self);
}

/**
 * klg_editor_get_graph:
 * @self: an editor
 *
 * Returns: (transfer none): the graph that it edits
 */
KlGraph *
klg_editor_get_graph (KlgEditor *self)
{
  g_return_val_if_fail (KLG_IS_EDITOR (self), NULL);

  return self->graph;
}

/**
 * klg_editor_get_clock:
 * @self: an editor
 *
 * Returns: (transfer none): the clock that has its time
 */
KlgClock *
klg_editor_get_clock (KlgEditor *self)
{
  g_return_val_if_fail (KLG_IS_EDITOR (self), NULL);

  return self->clock;
}

/**
 * klg_editor_get_player:
 * @self: an editor
 * @error: return location for an error
 *
 * A host whose live instance has a player already gives that to the editor's clock first.
 *
 * Returns: (transfer none): the clock's player, which is made if there is none
 */
KlPlayer *
klg_editor_get_player (KlgEditor *self, GError **error)
{
  g_return_val_if_fail (KLG_IS_EDITOR (self), NULL);

  if (!klg_clock_get_player (self->clock)) {
    g_autoptr (KlPlayer) player = kl_player_new (kl_graph_get_instance (self->graph), error);

    klg_clock_set_player (self->clock, player);
  }
  return klg_clock_get_player (self->clock);
}

/**
 * klg_editor_get_selection:
 * @self: an editor
 *
 * Returns: (transfer none): the selected keys; after changing them, call [method@Editor.announce]
 */
KlSelection *
klg_editor_get_selection (KlgEditor *self)
{
  g_return_val_if_fail (KLG_IS_EDITOR (self), NULL);

  return self->selection;
}

/**
 * klg_editor_get_node:
 * @self: an editor
 *
 * Returns: (nullable) (transfer none): the selected node
 */
KlNode *
klg_editor_get_node (KlgEditor *self)
{
  g_return_val_if_fail (KLG_IS_EDITOR (self), NULL);

  return self->node;
}

/**
 * klg_editor_set_node:
 * @self: an editor
 * @node: (nullable): a node of its graph, to select
 */
void
klg_editor_set_node (KlgEditor *self, KlNode *node)
{
  g_autoptr (KlgEditor) kept G_GNUC_UNUSED = NULL;
  g_return_if_fail (KLG_IS_EDITOR (self) && (!node || kl_node_get_graph (node) == self->graph));

  if (!g_set_object (&self->node, node))
    return;
  kept = g_object_ref (self);
  klg_editor_announce (self, KLG_ASPECT_NODE);
  g_object_notify_by_pspec (G_OBJECT (self), properties[NODE]);
}

/**
 * klg_editor_get_clip:
 * @self: an editor
 *
 * Returns: (nullable) (transfer none): the clip that is shown and edited, or %NULL for the scene's tracks
 */
KlClip *
klg_editor_get_clip (KlgEditor *self)
{
  g_return_val_if_fail (KLG_IS_EDITOR (self), NULL);

  return self->clip;
}

static GHashTable *
keep_channels (KlClip *clip)
{
  g_autoptr (GPtrArray) channels = clip ? kl_clip_list_channels (clip) : NULL;
  GHashTable *kept = clip ? g_hash_table_new_full (NULL, NULL, g_object_unref, NULL) : NULL;

  for (guint i = 0; clip && i < channels->len; i++)
    g_hash_table_add (kept, g_object_ref (channels->pdata[i]));
  return kept;
}

/**
 * klg_editor_set_clip:
 * @self: an editor
 * @clip: (nullable): a clip of its graph, or %NULL for the scene's tracks
 *
 * Shows and edits that clip, from its start. While the clock plays, the last clip crosses into it over
 * [property@Editor:crossfade]. Otherwise the player is reset.
 */
void
klg_editor_set_clip (KlgEditor *self, KlClip *clip)
{
  g_autoptr (KlgEditor) kept G_GNUC_UNUSED = NULL;
  g_autoptr (KlPlayback) last = NULL;
  g_autoptr (GHashTable) last_channels G_GNUC_UNUSED = NULL;
  double fade;

  g_return_if_fail (KLG_IS_EDITOR (self) && (!clip || kl_node_get_graph (KL_NODE (clip)) == self->graph));

  if (!g_set_object (&self->clip, clip))
    return;
  kept = g_object_ref (self);
  last = g_steal_pointer (&self->held);
  last_channels = self->channels;
  self->channels = keep_channels (clip);
  fade = last && clip && klg_clock_get_playing (self->clock) ? self->crossfade : 0;
  if (fade > 0)
    g_object_set (last, "repeat", 0, "paused", FALSE, NULL);
  else if (klg_clock_get_player (self->clock))
    kl_player_reset (klg_clock_get_player (self->clock));
  klg_editor_drop_poses (self);
  kl_selection_clear (self->selection);
  self->chosen = (DrawRange){ NAN, NAN };
  klg_editor_announce (self, KLG_ASPECT_STRUCTURE | KLG_ASPECT_SELECTION);
  hold_clip (self, fade);
  klg_editor_review (self);
  klg_clock_set_time (self->clock, 0);
  g_object_notify_by_pspec (G_OBJECT (self), properties[CLIP]);
}

static void
take_graph (KlgEditor *self, KlGraph *graph)
{
  self->clock = g_object_new (KLG_TYPE_CLOCK, "graph", graph, "loops", TRUE, "continuous", TRUE, NULL);
  g_object_get (self->clock, "graph", &self->graph, NULL);
  self->selection = kl_selection_new (self->graph);
  g_signal_connect_object (self->graph, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->graph, "committed", G_CALLBACK (on_committed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->clock, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->clock, "notify::playing", G_CALLBACK (on_playing), self, G_CONNECT_SWAPPED);
  klg_editor_add_actions (self);
  klg_editor_review (self);
}

static void
klg_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const KlgEditor *self = KLG_EDITOR (object);
  const gpointer objects[] = { [GRAPH] = self->graph, [NODE] = self->node, [CLIP] = self->clip };

  if (id == CROSSFADE)
    g_value_set_double (value, self->crossfade);
  else
    g_value_set_object (value, objects[id]);
}

static void
klg_editor_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KlgEditor *self = KLG_EDITOR (object);

  if (id == GRAPH)
    take_graph (self, g_value_get_object (value));
  else if (id == NODE)
    klg_editor_set_node (self, g_value_get_object (value));
  else if (id == CLIP)
    klg_editor_set_clip (self, g_value_get_object (value));
  else
    self->crossfade = g_value_get_double (value);
}

static void
klg_editor_finalize (GObject *object)
{
  KlgEditor *self = KLG_EDITOR (object);

  klg_editor_drop_poses (self);
  g_ptr_array_unref (self->posed);

  /* The player may be the host's, and go on. */
  if (self->held && klg_clock_get_player (self->clock))
    kl_player_reset (klg_clock_get_player (self->clock));
  g_clear_object (&self->held);
  g_clear_object (&self->clip);
  g_clear_pointer (&self->channels, g_hash_table_unref);
  g_clear_object (&self->node);
  g_clear_object (&self->clipboard);
  g_object_unref (self->selection);
  g_object_unref (self->clock);
  g_object_unref (self->graph);
  G_OBJECT_CLASS (klg_editor_parent_class)->finalize (object);
}

static void
klg_editor_class_init (KlgEditorClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = klg_editor_get_property;
  object_class->set_property = klg_editor_set_property;
  object_class->finalize = klg_editor_finalize;
  properties[GRAPH] =
    g_param_spec_object ("graph", NULL, "What it edits", KL_TYPE_GRAPH, flags | G_PARAM_CONSTRUCT_ONLY);
  properties[NODE] =
    g_param_spec_object ("node", NULL, "The selected node", KL_TYPE_NODE, flags | G_PARAM_EXPLICIT_NOTIFY);
  properties[CLIP] = g_param_spec_object ("clip", NULL, "The clip that is edited", KL_TYPE_CLIP,
                                          flags | G_PARAM_EXPLICIT_NOTIFY);

  /**
   * KlgEditor:crossfade:
   *
   * The seconds over which a playing clip crosses into the next that is chosen.
   */
  properties[CROSSFADE] =
    g_param_spec_double ("crossfade", NULL, NULL, 0, 3600, 0.5, flags | G_PARAM_CONSTRUCT);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  /**
   * KlgEditor::changed:
   * @self: the editor
   * @aspects: what has changed
   *
   * Emitted for anything that a view may have to show. It comes for each edit, so a handler should do
   * no more than ask for a redraw.
   */
  changed_signal = g_signal_new ("changed", KLG_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, KLG_TYPE_ASPECT);

  /**
   * KlgEditor::failed:
   * @self: the editor
   * @reason: plain text
   *
   * Emitted when something that the user tried has been refused.
   *
   * Returns: whether the handler has shown the reason; otherwise a view does
   */
  failed_signal =
    g_signal_new ("failed", KLG_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                  NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
}

static void
klg_editor_init (KlgEditor *self)
{
  self->posed = g_ptr_array_new_with_free_func (g_object_unref);
  self->chosen = (DrawRange){ NAN, NAN };
}

/**
 * klg_editor_new:
 * @graph: the graph to edit
 *
 * Returns: (transfer full): an editor, to make views of
 */
KlgEditor *
klg_editor_new (KlGraph *graph)
{
  g_return_val_if_fail (KL_IS_GRAPH (graph), NULL);

  return g_object_new (KLG_TYPE_EDITOR, "graph", graph, NULL);
}
