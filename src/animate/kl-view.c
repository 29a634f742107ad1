#include "animate/kl-view-private.h"

#include "curve/kl-pivot-private.h"
#include "value/kl-error-private.h"
#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

#define ROUNDING 1e-12

KlGraph *
kl_node_check_editable (KlNode *node, GError **error)
{
  g_return_val_if_fail (KL_IS_NODE (node), NULL);

  return kl_node_check_attached (node, error) ? kl_node_require_graph (node, error) : NULL;
}

KlGraph *
kl_track_check_curve (KlTrack *track, GError **error)
{
  g_return_val_if_fail (KL_IS_TRACK (track), NULL);

  if (kl_node_is_curve (&track->node))
    return kl_node_check_editable (&track->node, error);
  g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "'%s' is a %s, and not a track", track->node.name,
               track->node.type->name);
  return NULL;
}

/* A link is one more than the index of an added port. */
static KlPort *
get_linked_port (const KlTrackView *self, guint link)
{
  return self->track->node.extras->added->pdata[link - 1];
}

/* A source that fails leaves the key its own constant. */
static gconstpointer
fetch (gpointer host, guint link)
{
  KlTrackView *self = host;
  KlValue *value = g_hash_table_lookup (self->fetched, GUINT_TO_POINTER (link));

  if (!value) {
    const KlPort *port = get_linked_port (self, link);
    const KlKeys *keys = self->track->keys;
    gconstpointer data = kl_instance_pull (self->graph->instance, port->source, NULL);

    value = kl_value_new_from_data (
      keys->type,
      data ? data : kl_rows_get (&keys->rows, (guint) kl_keys_find (keys, kl_port_as_added (port)->key)));
    g_hash_table_insert (self->fetched, GUINT_TO_POINTER (link), value);
  }
  return value->data;
}

/* Most of these are constants, which need no place in the plan. */
static gboolean
read_setting (KlTrackView *self, guint index, gpointer setting, GError **error)
{
  KlPort *port = &self->track->node.ports[index];
  gconstpointer data = port->source ? kl_instance_pull (self->graph->instance, port->source, error)
                                    : kl_port_get_constant (port);

  return data && memcpy (setting, data, kl_port_get_type (port)->size);
}

static gboolean
arrange (KlTrackView *self, GError **error)
{
  const KlKeys *keys = self->track->keys;

  kl_arrangement_begin (&self->arrangement, keys);
  for (guint link = 1; link <= kl_node_count_added (&self->track->node); link++) {
    const KlAddedPort *added = kl_port_as_added (get_linked_port (self, link));
    const double *time;

    if (added->key && added->field == KL_KEY_FIELD_VALUE) {
      self->arrangement.links[kl_keys_find (keys, added->key)] = link;
    } else if (added->key) {
      if (!(time = kl_instance_pull (self->graph->instance, added->port.source, error)))
        return FALSE;
      self->arrangement.listed_times[kl_keys_find (keys, added->key)] = *time;
    }
  }
  kl_arrangement_finish (&self->arrangement, keys, &self->graph->model->rate);
  kl_arrangement_apply (&self->arrangement, &self->cursor.curve);
  self->fetched = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) kl_value_free);
  self->cursor.curve.fetch = fetch;
  self->cursor.curve.host = self;
  return TRUE;
}

gboolean
kl_track_view_init (KlTrackView *self, KlTrack *track, gboolean needs_values, GError **error)
{
  return kl_track_view_init_shown (self, track, needs_values, KL_DISPLAY_FULL, error);
}

gboolean
kl_track_view_init_shown (KlTrackView *self, KlTrack *track, gboolean needs_values, KlDisplay display,
                          GError **error)
{
  static const KlInterpolation step = { "step", .holds = TRUE };
  const KlKeys *keys = track->keys;
  int beyond[2] = { KL_BEYOND_HOLD, KL_BEYOND_HOLD };

  *self =
    (KlTrackView){ track, kl_node_check_editable (&track->node, error), .interpolator.interpolation = &step };
  if (!self->graph || (needs_values && kl_node_is_curve (&track->node) &&
                       !(read_setting (self, KL_TRACK_INTERPOLATOR, &self->interpolator, error) &&
                         read_setting (self, KL_TRACK_BEFORE, &beyond[0], error) &&
                         read_setting (self, KL_TRACK_AFTER, &beyond[1], error))))
    return FALSE;
  kl_curve_init (&self->cursor.curve, keys, &self->interpolator, (KlBeyond) beyond[0], (KlBeyond) beyond[1],
                 display);
  if ((keys->n_disordered > 0 || keys->n_special > 0 || kl_node_count_added (&track->node) > 0) &&
      !arrange (self, error))
    return FALSE;
  if (needs_values && self->arrangement.derives)
    kl_arrangement_derive (&self->arrangement, keys, &self->cursor.curve);
  return TRUE;
}

void
kl_track_view_clear (KlTrackView *self)
{
  g_clear_pointer (&self->fetched, g_hash_table_unref);
  kl_arrangement_clear (&self->arrangement);
  kl_cursor_clear (&self->cursor);
}

static double
find_slack (double time)
{
  return isfinite (time) ? ROUNDING * fmax (1, fabs (time)) : 0;
}

gboolean
kl_times_match (double a, double b)
{
  return fabs (a - b) <= find_slack (a);
}

double
kl_time_tidy (const KlRate *rate, double time)
{
  const double frame = kl_rate_to_seconds (rate, round (kl_rate_to_frame (rate, time)));

  return kl_times_match (time, frame) ? frame + 0 : time;
}

guint
kl_track_view_count_reached (const KlTrackView *self, double time)
{
  return kl_count_reached (self->cursor.curve.times, self->cursor.curve.n, time + find_slack (time));
}

guint
kl_track_view_count_passed (const KlTrackView *self, double time)
{
  return kl_count_reached (self->cursor.curve.times, self->cursor.curve.n, time - find_slack (time));
}

int
kl_track_view_find_row (const KlTrackView *self, guint row)
{
  const KlCurve *curve = &self->cursor.curve;

  if (!curve->acting)
    return (int) row;
  for (guint i = kl_track_view_count_passed (self, self->arrangement.listed_times[row]); i < curve->n; i++)
    if (curve->acting[i] == row)
      return (int) i;
  return -1;
}

void
kl_track_view_make_absolute (const KlTrackView *self, guint index, KlKey *key)
{
  const KlCurve *curve = &self->cursor.curve;

  if (kl_style_is_between (&key->style, KL_KEY_FIELD_AT) && !key->style.is_snapped)
    key->at = curve->times[index];
  kl_data_store (curve->type, key->value.data, kl_curve_get_value (curve, index));
  key->style.is_relative = FALSE;
  for (guint field = 0; field < 2; field++)
    kl_key_clear_between (key, field);
}

int
kl_track_view_find_base (const KlTrackView *self, guint index)
{
  while (index-- > 0)
    if (!kl_style_is_between (kl_curve_get_style (&self->cursor.curve, index), KL_KEY_FIELD_VALUE))
      return (int) index;
  return -1;
}

gboolean
kl_key_count_from (KlKey *key, const KlCurve *curve, guint base)
{
  const float *scale = ((const KlTransform *) kl_curve_get_value (curve, base))->scale;
  double from[KL_TRANSFORM_NUMBERS], to[KL_TRANSFORM_NUMBERS];

  key->style.is_relative = scale[0] != 0 && scale[1] != 0 && scale[2] != 0;
  if (!key->style.is_relative)
    return FALSE;
  kl_widen (kl_curve_get_value (curve, base), KL_TRANSFORM_NUMBERS, from);
  kl_widen ((const float *) key->value.data, KL_TRANSFORM_NUMBERS, to);
  kl_pivot_find_move (from, kl_curve_get_pivot (curve, base), to);
  kl_narrow (to, KL_TRANSFORM_NUMBERS, (float *) key->value.data);
  return TRUE;
}

KlPort *
kl_track_view_find_source (KlTrackView *self, double driver)
{
  const KlCurve *curve = &self->cursor.curve;
  const KlSegment *segment = &self->cursor.segment;
  g_auto (KlValue) unused = { curve->type };
  guint link;

  if (!curve->fetch ||
      (!kl_cursor_sample (&self->cursor, driver, unused.data) && !kl_times_match (driver, segment->origin)))
    return NULL;
  link = curve->links[curve->acting[segment->key]];
  return link && !(link & KL_DERIVED) && !self->cursor.is_shifted ? get_linked_port (self, link)->source
                                                                  : NULL;
}
