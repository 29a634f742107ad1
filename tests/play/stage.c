#include "play/stage.h"

void
stage_note (Stage *self, const char *kind, const char *name)
{
  g_string_append_printf (self->log, "%s%.7g:%s:%s", self->log->len > 0 ? " " : "",
                          kl_player_get_time (self->player), kind, name);
}

static void
on_playback (KlPlayer *player, KlPlayback *playback, Stage *self)
{
  stage_note (self, g_signal_name (g_signal_get_invocation_hint (player)->signal_id),
              KL_IS_ACTION (playback) ? "action"
                                      : kl_node_get_name (KL_NODE (kl_playback_get_clip (playback))));
}

static void
on_marker (KlPlayer *player, KlPlayback *playback, const char *name, Stage *self)
{
  stage_note (self, "marker", name);
}

Stage *
stage_new_for (KlGraph *graph)
{
  static const char *const signals[] = { "started", "looped", "finished", "stopped" };
  Stage *self = g_new (Stage, 1);

  *self = (Stage){ graph, kl_player_new (kl_graph_get_instance (graph), NULL), g_string_new (NULL),
                   g_ptr_array_new_with_free_func (g_object_unref) };
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect (self->player, signals[i], G_CALLBACK (on_playback), self);
  g_signal_connect (self->player, "marker", G_CALLBACK (on_marker), self);
  return self;
}

Stage *
stage_new (const char *nodes, const char *clips)
{
  g_autofree char *text = g_strdup_printf (
    "keyloom: 1\nnodes: {x: {type: value.float, value: 100}, y: {type: value.float, value: 100}, %s}\nclips: {%s}\n",
    nodes, clips);

  return stage_new_for (load_text (text));
}

void
stage_free (Stage *self)
{
  g_ptr_array_unref (self->playbacks);
  g_clear_object (&self->player);
  g_object_unref (self->graph);
  g_string_free (self->log, TRUE);
  g_free (self);
}

KlClip *
clip_of (KlGraph *graph, const char *name)
{
  g_autoptr (GError) error = NULL;
  KlClip *clip = kl_graph_find_clip (graph, name, &error);

  g_assert_no_error (error);
  return clip;
}

static KlPlayback *
prepare (Stage *self, const char *clip, va_list properties)
{
  KlPlayback *playback = kl_playback_new (clip_of (self->graph, clip));
  const char *first = va_arg (properties, const char *);

  g_object_set_valist (G_OBJECT (playback), first, properties);
  g_ptr_array_add (self->playbacks, playback);
  return playback;
}

KlPlayback *
stage_prepare (Stage *self, const char *clip, ...)
{
  KlPlayback *playback;
  va_list properties;

  va_start (properties, clip);
  playback = prepare (self, clip, properties);
  va_end (properties);
  return playback;
}

KlPlayback *
stage_play (Stage *self, const char *clip, ...)
{
  KlPlayback *playback;
  va_list properties;

  va_start (properties, clip);
  playback = prepare (self, clip, properties);
  va_end (properties);
  g_assert_true (kl_player_start (self->player, playback, 0, NULL));
  return playback;
}

void
stage_run_to (Stage *self, double time)
{
  g_autoptr (GError) error = NULL;

  kl_player_advance_to (self->player, time, &error);
  g_assert_no_error (error);
}

void
check_log (const char *where, Stage *self, const char *expected)
{
  if (expected && !g_str_equal (self->log->str, expected))
    g_test_fail_printf ("%s: the log is '%s', and not '%s'", where, self->log->str, expected);
  g_string_truncate (self->log, 0);
}

/* In the middle of a transaction, only a clip that is packed already can be. */
gboolean
is_packed (KlGraph *graph, const char *name)
{
  gboolean has_packed;

  kl_graph_begin (graph, NULL);
  kl_graph_add_node (graph, "transform", NULL, NULL);
  has_packed = kl_clip_pack (clip_of (graph, name), NULL);
  kl_graph_roll_back (graph);
  return has_packed;
}
