/* Editing the selected keys. */
#include "animate/kl-selection-private.h"

#include "value/kl-error-private.h"
#include "value/kl-vector-private.h"

static gboolean
delete_keys (const KlSelected *selected, gpointer data, GError **error)
{
  g_autoptr (GArray) batch = kl_key_batch_new ();

  for (guint i = 0; i < selected->n; i++)
    kl_key_batch_remove (batch, selected->track->keys, selected->rows[i]);
  kl_key_batch_put (batch, selected->track);
  return TRUE;
}

/**
 * kl_selection_delete:
 * @self: a selection
 * @error: return location for an error
 *
 * Returns: whether the keys have been removed from their tracks
 */
gboolean
kl_selection_delete (KlSelection *self, GError **error)
{
  return kl_selection_for_each (self, delete_keys, NULL, error);
}

static gboolean
scale_slopes (KlKey *key, double factor, GError **error)
{
  return kl_key_scale_slope (key, KL_SIDE_IN, factor, error) &&
         kl_key_scale_slope (key, KL_SIDE_OUT, factor, error);
}

typedef struct {
  double origin, factor, offset;
} Retiming;

static double
retime (const Retiming *self, const KlSelected *selected, double time)
{
  const double moved =
    self->factor == 1 ? time + self->offset : self->origin + (time - self->origin) * self->factor;

  return kl_time_tidy (&selected->track->node.model->rate, moved);
}

/* A breakdown that moves apart from the keys around it stays between them, at a new fraction. */
static void
retime_breakdown (const Retiming *self, const KlSelected *selected, const KlTrackView *view, guint row,
                  KlKey *key)
{
  double ends[2];
  guint n_selected = 0;

  for (guint side = 0; side < 2; side++) {
    const int anchor = kl_keys_find_anchor (selected->track->keys, row, KL_KEY_FIELD_AT, side);

    if (anchor < 0)
      return;
    ends[side] = view->arrangement.listed_times[anchor];
    if (kl_selected_has_row (selected, anchor)) {
      ends[side] = retime (self, selected, ends[side]);
      n_selected++;
    }
  }
  if (n_selected < 2 && ends[0] < ends[1]) {
    const double time = retime (self, selected, view->arrangement.listed_times[row]);

    key->at = CLAMP (time, ends[0], ends[1]);
    key->fractions[KL_KEY_FIELD_AT] = (key->at - ends[0]) / (ends[1] - ends[0]);
  }
}

static void
note_overwritten (const KlSelected *selected, const KlTrackView *view, double time, KlSelection *overwritten)
{
  const KlCurve *curve = &view->cursor.curve;

  for (guint i = kl_track_view_count_passed (view, time);
       i < curve->n && kl_times_match (time, curve->times[i]); i++) {
    const guint row = kl_curve_get_row_index (curve, i);

    if (!kl_selected_has_row (selected, (int) row) &&
        !kl_style_is_between (kl_curve_get_style (curve, i), KL_KEY_FIELD_AT))
      kl_selection_add (overwritten, selected->track, kl_keys_get_id (selected->track->keys, row));
  }
}

static gboolean
retime_keys (const KlSelected *selected, gpointer data, GError **error)
{
  const Retiming *self = data;
  KlTrack *track = selected->track;
  g_autoptr (KlSelection) overwritten = kl_selection_new (kl_node_get_graph (&track->node));
  g_autoptr (GArray) batch = kl_key_batch_new ();
  g_auto (KlTrackView) view = { 0 };

  if (!kl_track_view_init (&view, track, FALSE, error))
    return FALSE;
  for (guint i = 0; i < selected->n; i++) {
    const guint row = selected->rows[i];
    KlKey *key;

    if (kl_track_get_key_port (track, kl_keys_get_id (track->keys, row), KL_KEY_FIELD_AT))
      continue;
    key = kl_key_batch_change (batch, track->keys, row);
    key->at = retime (self, selected, key->at);
    if (!isfinite (key->at))
      return kl_fail (error, KL_ERROR_INVALID, "a key's time must be finite");
    if (!scale_slopes (key, 1 / self->factor, error))
      return FALSE;
    if (kl_style_is_between (&key->style, KL_KEY_FIELD_AT))
      retime_breakdown (self, selected, &view, row, key);
    else if (!key->style.is_inactive && key->at != track->keys->times[row])
      note_overwritten (selected, &view, key->at, overwritten);
  }
  kl_key_batch_put (batch, track);
  return kl_selection_delete (overwritten, error);
}

/**
 * kl_selection_move:
 * @self: a selection
 * @offset: what to add to each key's time
 * @error: return location for an error
 *
 * A key that lands on one that is not selected replaces it. A key whose time is connected stays.
 *
 * Returns: whether the keys have moved
 */
gboolean
kl_selection_move (KlSelection *self, double offset, GError **error)
{
  return offset == 0 ||
         kl_selection_for_each (self, retime_keys, &(Retiming){ .factor = 1, .offset = offset }, error);
}

/**
 * kl_selection_scale:
 * @self: a selection
 * @origin: the time that stays where it is
 * @factor: a positive number; 2 makes the keys take twice as long
 * @error: return location for an error
 *
 * Like [method@Selection.move]. Slopes are scaled too, so the curve keeps its shape.
 *
 * Returns: whether the keys have moved
 */
gboolean
kl_selection_scale (KlSelection *self, double origin, double factor, GError **error)
{
  if (!(factor > 0))
    return kl_fail (error, KL_ERROR_INVALID, "keys can only be scaled by a positive factor");
  return factor == 1 || kl_selection_for_each (self, retime_keys, &(Retiming){ origin, factor }, error);
}

typedef struct Alteration Alteration;

struct Alteration {
  gboolean (*alter) (const Alteration *self, KlKey *key, GError **error);
  double factor, offset;
  guint choices[2];
};

static gboolean
alter_keys (const KlSelected *selected, gpointer data, GError **error)
{
  const Alteration *self = data;
  g_autoptr (GArray) batch = kl_key_batch_new ();

  for (guint i = 0; i < selected->n; i++)
    if (!self->alter (self, kl_key_batch_change (batch, selected->track->keys, selected->rows[i]), error))
      return FALSE;
  kl_key_batch_put (batch, selected->track);
  return TRUE;
}

static gboolean
map_value (const Alteration *self, KlKey *key, GError **error)
{
  const KlValueType *type = key->value.type;

  if (!kl_value_type_is_numeric (type) || type->space.has_rotation)
    return kl_fail (error, KL_ERROR_TYPE, "a %s cannot be scaled or offset number by number", type->name);
  return kl_value_map_numbers (&key->value, self->factor, self->offset, error) &&
         scale_slopes (key, self->factor, error);
}

/**
 * kl_selection_map_values:
 * @self: a selection in tracks of plain numbers, vectors or colours
 * @factor: what to multiply each number of a key's value by
 * @offset: what to add to that
 * @error: return location for an error
 *
 * Slopes are scaled too. A value that is connected, or is a breakdown, goes on following its source.
 *
 * Returns: whether the values have changed
 */
gboolean
kl_selection_map_values (KlSelection *self, double factor, double offset, GError **error)
{
  return kl_selection_for_each (self, alter_keys, &(Alteration){ map_value, factor, offset }, error);
}

static gboolean
set_handles (const Alteration *self, KlKey *key, GError **error)
{
  for (guint side = 0; side < 2; side++) {
    if (self->choices[side] == KL_HANDLE_SLOPE)
      continue;
    kl_key_set_handle (key, side, self->choices[side]);
    key->weights[side] = KL_DEFAULT_WEIGHT;
    if (side == KL_SIDE_OUT)
      key->style.easing = KL_EASING_NONE;
  }
  return TRUE;
}

/**
 * kl_selection_set_handles:
 * @self: a selection
 * @in: the handle for arriving, or %KL_HANDLE_SLOPE to leave that side as it is
 * @out: the same for leaving, which also takes the place of an easing
 * @error: return location for an error
 *
 * %KL_HANDLE_EASE on both sides is slow in and slow out, and %KL_HANDLE_AUTO takes that away again.
 *
 * Returns: whether the keys have those handles now
 */
gboolean
kl_selection_set_handles (KlSelection *self, KlHandle in, KlHandle out, GError **error)
{
  g_return_val_if_fail (in <= KL_HANDLE_SLOPE && in != KL_HANDLE_STEP && out <= KL_HANDLE_SLOPE, FALSE);

  return kl_selection_for_each (self, alter_keys, &(Alteration){ set_handles, .choices = { in, out } },
                                error);
}

static gboolean
set_easing (const Alteration *self, KlKey *key, GError **error)
{
  kl_key_set_easing (key, self->choices[0]);
  if (key->style.easing && key->style.handles[KL_SIDE_OUT] == KL_HANDLE_STEP)
    kl_key_set_handle (key, KL_SIDE_OUT, KL_HANDLE_AUTO);
  return TRUE;
}

/**
 * kl_selection_set_easing:
 * @self: a selection
 * @easing: a curve for the segment that starts at each key
 * @error: return location for an error
 *
 * Returns: whether the keys have that easing now
 */
gboolean
kl_selection_set_easing (KlSelection *self, KlEasing easing, GError **error)
{
  return kl_selection_for_each (self, alter_keys, &(Alteration){ set_easing, .choices = { easing } }, error);
}

static gboolean
set_snap (const Alteration *self, KlKey *key, GError **error)
{
  kl_key_set_snap (key, self->choices[0] != 0);
  return TRUE;
}

/**
 * kl_selection_set_snap:
 * @self: a selection
 * @snap: as for [method@Key.set_snap]
 * @error: return location for an error
 *
 * Returns: whether the keys are so now
 */
gboolean
kl_selection_set_snap (KlSelection *self, gboolean snap, GError **error)
{
  return kl_selection_for_each (self, alter_keys, &(Alteration){ set_snap, .choices = { snap != FALSE } },
                                error);
}

static gboolean
set_active (const Alteration *self, KlKey *key, GError **error)
{
  kl_key_set_active (key, self->choices[0] != 0);
  return TRUE;
}

/**
 * kl_selection_set_active:
 * @self: a selection
 * @active: as for [method@Key.set_active]
 * @error: return location for an error
 *
 * Returns: whether the keys are so now
 */
gboolean
kl_selection_set_active (KlSelection *self, gboolean active, GError **error)
{
  return kl_selection_for_each (self, alter_keys, &(Alteration){ set_active, .choices = { active != FALSE } },
                                error);
}
