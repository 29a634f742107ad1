/* Tracks as paths through space. */
#include "animate/kl-path-tools.h"

#include "animate/kl-animate-private.h"
#include "animate/kl-fit-private.h"
#include "animate/kl-key-tools.h"
#include "curve/kl-path-private.h"
#include "value/kl-error-private.h"

static gboolean
check_path (KlTrack *track, GError **error)
{
  if (!kl_track_check_curve (track, error))
    return FALSE;
  return track->keys->type == &kl_vec2_type || track->keys->type == &kl_vec3_type ||
         track->keys->type == &kl_transform_type ||
         kl_fail (error, KL_ERROR_TYPE, "'%s' has the type %s, and a path is of vec2, vec3 or transform",
                  track->node.name, track->keys->type->name);
}

static gboolean
check_unconnected (KlTrack *track, GError **error)
{
  return kl_node_count_added (&track->node) == 0 ||
         kl_fail (error, KL_ERROR_INVALID, "'%s' has connected keys; bake it first", track->node.name);
}

/* Keys that count from others, or do not act, would not stay on the curve when they are retimed. */
static gboolean
view_plain_keys (KlTrackView *view, KlTrack *track, GError **error)
{
  return kl_track_check_curve (track, error) && check_unconnected (track, error) &&
         (track->keys->n_special == 0 ||
          kl_fail (error, KL_ERROR_INVALID,
                   "'%s' has keys that are inactive, snapped, relative or breakdowns; make them plain first",
                   track->node.name)) &&
         kl_track_view_init (view, track, TRUE, error);
}

/**
 * kl_track_measure_path:
 * @self: a track of `vec2`, `vec3` or `transform`, with an active key
 * @closed: whether the path leads on from the last key to the first
 * @error: return location for an error
 *
 * The way back of a closed path takes as long as its last segment, and all its times shrink so that a lap
 * lasts from the track's first key to its last.
 *
 * Returns: (transfer full): the path of the keys as they act now
 */
KlPath *
kl_track_measure_path (KlTrack *self, gboolean closed, GError **error)
{
  g_auto (KlTrackView) view = { 0 };

  return check_path (self, error) && kl_track_view_init (&view, self, TRUE, error)
           ? kl_path_new (self->keys, &view.cursor.curve, closed, error)
           : NULL;
}

/* Keeps the shape of a segment with slopes of its own, as it goes from @old times to @new ones. */
static gboolean
rescale_slope (KlKey *key, KlSide side, const double old[2], const double new[2], GError **error)
{
  return new[0] == new[1] || kl_key_scale_slope (key, side, (old[1] - old[0]) / (new[1] - new[0]), error);
}

/**
 * kl_track_normalize_path:
 * @self: as for [method@Track.measure_path], with no key that is connected, inactive, snapped, relative
 *   or a breakdown
 * @closed: whether to measure it as a closed path
 * @error: return location for an error
 *
 * Times each key by how far along the path it is, from 0 at the first to 1 at the last. Speed still
 * varies within a segment, and automatic handles that go by time follow the new times.
 *
 * Returns: whether the keys have moved
 */
gboolean
kl_track_normalize_path (KlTrack *self, gboolean closed, GError **error)
{
  g_autoptr (KlPath) path = kl_track_measure_path (self, closed, error);
  g_autoptr (GArray) batch = kl_key_batch_new ();
  g_auto (KlTrackView) view = { 0 };
  const KlCurve *curve = &view.cursor.curve;
  g_autofree double *times = NULL;
  double whole;

  if (!path || !view_plain_keys (&view, self, error))
    return FALSE;
  whole = kl_path_measure (path, curve->times[0], path->curve.times[curve->n - 1]);
  if (whole == 0)
    return kl_fail (error, KL_ERROR_INVALID, "the path of '%s' has no length", self->node.name);
  times = g_new (double, curve->n);
  for (guint i = 0; i < curve->n; i++)
    times[i] = kl_path_measure (path, curve->times[0], path->curve.times[i]) / whole;
  for (guint i = 0; i < curve->n; i++) {
    KlKey *key = kl_key_batch_change (batch, self->keys, kl_curve_get_row_index (curve, i));

    key->at = times[i];
    if ((i > 0 && !rescale_slope (key, KL_SIDE_IN, curve->times + i - 1, times + i - 1, error)) ||
        (i + 1 < curve->n && !rescale_slope (key, KL_SIDE_OUT, curve->times + i, times + i, error)))
      return FALSE;
  }
  kl_key_batch_put (batch, self);
  return TRUE;
}

static gboolean
copy_setting (const KlTrack *track, guint index, KlTrack *other, GError **error)
{
  const KlPort *port = &track->node.ports[index];

  return (!port->is_set && !port->source && kl_node_reset (&other->node, kl_port_get_name (port), error)) ||
         kl_port_imitate (kl_node_lookup (&other->node, kl_port_get_name (port), NULL), port, error);
}

/**
 * kl_track_add_follower:
 * @self: as for [method@Track.measure_path], with no connected key
 * @name: (nullable): a name for the new node
 * @closed: whether it goes round
 * @error: return location for an error
 *
 * Returns: (transfer none): a `follow-path` node with copies of the track's keys, and its interpolator
 */
KlTrack *
kl_track_add_follower (KlTrack *self, const char *name, gboolean closed, GError **error)
{
  g_autofree char *type = NULL;
  KlAttempt attempt;
  KlNode *node;

  if (!check_path (self, error) || !check_unconnected (self, error))
    return NULL;
  type = g_strconcat ("follow-path.", self->keys->type->name, NULL);
  attempt = kl_model_attempt (self->node.model);
  if ((node = kl_graph_add_node (kl_node_get_graph (&self->node), type, name, error)))
    kl_track_copy_keys ((KlTrack *) node, self->keys);
  if (node && !(copy_setting (self, KL_TRACK_INTERPOLATOR, (KlTrack *) node, error) &&
                (!closed || kl_node_set_bool (node, "closed", TRUE, error))))
    node = NULL;
  return kl_attempt_end_with (attempt, node, error);
}

/* An automatic handle would change once its key is an end. */
static gboolean
fix_handle (KlTrackView *view, guint index, KlSide side, KlKey *key, GError **error)
{
  const KlCurve *curve = &view->cursor.curve;
  const guint segment = index - (side == KL_SIDE_IN);
  g_auto (KlValue) unused = { curve->type };

  kl_cursor_sample (&view->cursor, curve->times[segment], unused.data);
  if (key->style.handles[side] != KL_HANDLE_AUTO || !curve->interpolation->find_slope ||
      view->cursor.segment.easing || kl_curve_holds_key (curve, segment))
    return TRUE;
  return (view->cursor.segment.shape != KL_SHAPE_BLENDED &&
          kl_fit_handle (view, segment, curve->times[side == KL_SIDE_IN ? segment : index + 1], side, key)) ||
         kl_fail (error, KL_ERROR_INVALID,
                  "the curve cannot keep its shape when it is cut there; bake the track first");
}

/* The first part ends with the first key at the cut, and the rest starts with the last. */
static gboolean
cut (KlTrack *track, double at, KlTrack *rest, gboolean keeps_shape, GError **error)
{
  g_autoptr (GArray) kept = kl_key_batch_new (), moved = kl_key_batch_new ();
  g_auto (KlTrackView) view = { 0 };
  const KlCurve *curve = &view.cursor.curve;
  guint end, start;

  if (!kl_track_view_init (&view, track, TRUE, error))
    return FALSE;
  end = kl_track_view_count_passed (&view, at);
  start = kl_track_view_count_reached (&view, at) - 1;
  for (guint i = start; i < curve->n; i++) {
    KlKey *key = kl_key_batch_add (moved);

    kl_keys_get (track->keys, kl_curve_get_row_index (curve, i), key);
    if (i == start && keeps_shape && !fix_handle (&view, start, KL_SIDE_OUT, key, error))
      return FALSE;
    key->at -= curve->times[start];
  }
  if (keeps_shape && !fix_handle (&view, end, KL_SIDE_IN, kl_track_view_change (&view, kept, end), error))
    return FALSE;
  for (guint i = end + 1; i < curve->n; i++)
    kl_key_batch_remove (kept, track->keys, kl_curve_get_row_index (curve, i));
  kl_key_batch_put (kept, track);
  kl_key_batch_put (moved, rest);
  return copy_setting (track, KL_TRACK_INTERPOLATOR, rest, error);
}

/* The new key is like the one before it, but for its value and its handles. This ends the view. */
static gboolean
add_sampled_key (KlTrackView *view, double at, GError **error)
{
  const KlCurve *curve = &view->cursor.curve;
  const guint before = kl_track_view_count_reached (view, at) - 1;
  g_auto (KlKey) key = KL_KEY_INIT;

  if (kl_times_match (at, curve->times[before]))
    return TRUE;
  key.at = at;
  kl_value_init (&key.value, curve->type, NULL);
  kl_cursor_sample (&view->cursor, at, key.value.data);
  kl_key_set_pivot (&key, kl_curve_get_pivot (curve, before));
  kl_key_set_tcb (&key,
                  kl_curve_get_style (curve, before)->has_tcb ? kl_curve_get_tcb (curve, before) : NULL);
  if (kl_curve_get_style (curve, before)->handles[KL_SIDE_OUT] == KL_HANDLE_STEP)
    kl_key_set_handle (&key, KL_SIDE_OUT, KL_HANDLE_STEP);
  return kl_track_add_key (view->track, &key, error) != 0;
}

static gboolean
check_split (const KlTrackView *view, double at, KlTrack *rest, GError **error)
{
  const KlCurve *curve = &view->cursor.curve;

  if (!kl_track_check_curve (rest, error))
    return FALSE;
  if (rest->node.model != view->track->node.model || rest->keys->type != curve->type || rest->keys->n > 0)
    return kl_fail (error, KL_ERROR_INVALID, "the rest needs an empty track of %s in the same graph",
                    curve->type->name);
  if (kl_curve_wraps (curve))
    return kl_fail (error, KL_ERROR_INVALID, "'%s' repeats, and so cannot be split", view->track->node.name);
  return (kl_track_view_count_passed (view, at) > 0 && kl_track_view_count_reached (view, at) < curve->n) ||
         kl_fail (error, KL_ERROR_INVALID, "a track can be split only between its first key and its last");
}

/**
 * kl_track_split:
 * @self: a track of any type that does not repeat, with keys as for [method@Track.normalize_path]
 * @at: a time between its first key and its last
 * @rest: an empty track of the same type and graph, such as a channel of another clip
 * @keeps_shape: whether the handles near the cut are fixed, as by [method@Track.insert_key]; if not,
 *   they stay automatic and the curve changes there
 * @error: return location for an error
 *
 * Both tracks get a key at the cut. The later keys go to @rest, where the cut is the time 0, and the
 * interpolator is copied.
 *
 * Returns: whether it has been split
 */
gboolean
kl_track_split (KlTrack *self, double at, KlTrack *rest, gboolean keeps_shape, GError **error)
{
  g_auto (KlTrackView) view = { 0 };
  KlAttempt attempt;

  if (!view_plain_keys (&view, self, error) || !check_split (&view, at, rest, error))
    return FALSE;
  attempt = kl_model_attempt (self->node.model);
  return kl_attempt_end (attempt, (keeps_shape ? kl_track_insert_key (self, at, error) != 0
                                               : add_sampled_key (&view, at, error)) &&
                                    cut (self, at, rest, keeps_shape, error));
}
