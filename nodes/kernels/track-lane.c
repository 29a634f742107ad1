#include "kernels/kl-track-lane-private.h"

#include <math.h>

/* Where a curve gets the values of its connected keys. Link i is added input i - 1. */
typedef struct {
  KlBatch *batch;
  gsize lane;
  const KlAddedInput *inputs;
  gboolean is_selecting;
} Links;

static gconstpointer
fetch (gpointer host, guint link)
{
  const Links *links = host;

  if (links->is_selecting)
    kl_batch_need (links->batch, links->lane, KL_MAX_PORTS + link - 1);
  return kl_batch_read_added (links->batch, &links->inputs[link - 1]);
}

gboolean
kl_arrange_lane (KlArrangement *arrangement, const KlBatch *batch, gsize lane, const KlRate *rate)
{
  const KlKeys *keys = batch->keys[lane];
  gboolean has_connected_time = FALSE;
  guint n_inputs;
  const KlAddedInput *inputs = kl_batch_get_added (batch, lane, &n_inputs);

  kl_arrangement_begin (arrangement, keys);
  for (guint i = 0; i < n_inputs; i++) {
    const int row = kl_keys_find (keys, inputs[i].key);

    if (inputs[i].field == KL_KEY_FIELD_VALUE) {
      arrangement->links[row] = i + 1;
    } else {
      arrangement->listed_times[row] = *(const double *) kl_batch_read_added (batch, &inputs[i]);
      has_connected_time = TRUE;
    }
  }
  kl_arrangement_finish (arrangement, keys, rate);
  return has_connected_time;
}

static guint
get_word (const KlBatch *batch, gsize lane, guint port)
{
  return *(const guint *) kl_batch_get (batch, lane, port);
}

static const KlTrackState *
get_state (const KlBatch *batch, gsize lane)
{
  return kl_batch_get (batch, lane, KL_TRACK_STATE);
}

void
kl_track_lane_refresh (KlBatch *batch, gsize lane)
{
  KlTrackLane *self = kl_track_lane_get (batch, lane);
  KlCurve *curve = &self->cursor.curve;
  const KlKeys *keys = batch->keys[lane];
  guint n_inputs;

  kl_batch_get_added (batch, lane, &n_inputs);
  self->cursor.has_segment = FALSE;
  self->has_state = get_state (batch, lane)->is_present != 0;
  kl_curve_init (curve, keys, kl_batch_get (batch, lane, KL_TRACK_INTERPOLATOR),
                 get_word (batch, lane, KL_TRACK_BEFORE), get_word (batch, lane, KL_TRACK_AFTER),
                 get_word (batch, lane, KL_TRACK_DISPLAY));
  if (!kl_batch_get_bool (batch, lane, KL_TRACK_ENABLED)) {
    curve->n = 0;
  } else if (n_inputs > 0 || keys->n_disordered > 0 || keys->n_special > 0) {
    if (self->arranged_revision != keys->revision) {
      /* Connected times and the frame rate may change while the keys do not. */
      const gboolean may_move =
        kl_arrange_lane (&self->arrangement, batch, lane, kl_batch_get (batch, lane, KL_TRACK_RATE));

      self->arranged_revision = may_move || keys->n_far_reaching > 0 ? 0 : keys->revision;
    }
    kl_arrangement_apply (&self->arrangement, curve);
    curve->fetch = n_inputs > 0 ? fetch : NULL;
    if (self->arrangement.derives && !curve->fetch)
      kl_arrangement_derive (&self->arrangement, keys, curve);
  }
  curve->is_general = curve->n < 2 || curve->fetch || curve->interpolation->space || self->has_state;
}

/* The input that the track gives in place of its keys, or else KL_TRACK_VALUE. */
static guint
find_substitute (const KlBatch *batch, gsize lane)
{
  const KlTrackLane *self = kl_track_lane_get (batch, lane);

  if (self->has_state && get_state (batch, lane)->at == kl_batch_get_float (batch, lane, KL_TRACK_DRIVER))
    return KL_TRACK_FROZEN;
  if (self->cursor.curve.n > 0)
    return KL_TRACK_VALUE;
  return !kl_batch_get_bool (batch, lane, KL_TRACK_ENABLED) &&
             kl_batch_get_bool (batch, lane, KL_TRACK_IS_FROZEN)
           ? KL_TRACK_FROZEN
           : KL_TRACK_DEFAULT;
}

static void
sample (KlBatch *batch, gsize lane, gboolean is_selecting, gpointer value)
{
  KlTrackLane *self = kl_track_lane_get (batch, lane);
  KlCursor *cursor = &self->cursor;
  const double driver = kl_batch_get_float (batch, lane, KL_TRACK_DRIVER);
  Links links = { batch, lane, NULL, is_selecting };

  if (cursor->curve.fetch)
    links.inputs = kl_batch_get_added (batch, lane, &(guint){ 0 });
  cursor->curve.host = &links;
  if (cursor->curve.fetch && self->arrangement.derives)
    kl_arrangement_derive (&self->arrangement, batch->keys[lane], &cursor->curve);
  if (kl_cursor_sample (cursor, driver, value) && !is_selecting && !self->has_state) {
    double hold[2];

    kl_cursor_find_hold (cursor, driver, hold);
    kl_batch_hold (batch, lane, hold[0], hold[1]);
  }
  cursor->curve.host = NULL;
}

void
kl_track_lane_compute (KlBatch *batch, gsize lane)
{
  KlTrackLane *self = kl_track_lane_get (batch, lane);
  const KlValueType *type = batch->types[KL_TRACK_VALUE];
  gpointer output = kl_batch_get_output (batch, lane, KL_TRACK_VALUE);
  const guint substitute = find_substitute (batch, lane);

  if (substitute != KL_TRACK_VALUE) {
    kl_batch_set (batch, lane, KL_TRACK_VALUE, kl_batch_get (batch, lane, substitute));
    if (!self->has_state)
      kl_batch_hold (batch, lane, -INFINITY, INFINITY);
  } else if (!type->ref) {
    KlValue value = { type };

    sample (batch, lane, FALSE, value.data);
    if (type->size % sizeof (float) == 0)
      kl_batch_set_singles (batch, lane, KL_TRACK_VALUE, (const float *) value.data,
                            (guint) (type->size / sizeof (float)));
    else
      kl_batch_set (batch, lane, KL_TRACK_VALUE, value.data);
  } else {
    sample (batch, lane, FALSE, &self->spare);
    if (!kl_data_equal (type, output, &self->spare)) {
      gpointer previous = *(gpointer *) output;

      *(gpointer *) output = self->spare;
      self->spare = previous;
      batch->changed[KL_TRACK_VALUE] |= KL_LANE_BIT (lane);
    }
  }
}

/* A dry run, on whatever the connected keys hold now, shows exactly which of them are read. */
void
kl_track_lane_select (KlBatch *batch, gsize lane)
{
  KlCursor *cursor = &kl_track_lane_get (batch, lane)->cursor;

  if (batch->fresh & KL_LANE_BIT (lane))
    kl_track_lane_refresh (batch, lane);
  if (find_substitute (batch, lane) != KL_TRACK_VALUE) {
    kl_batch_need (batch, lane, find_substitute (batch, lane));
  } else if (cursor->curve.fetch) {
    g_auto (KlValue) unused = { batch->types[KL_TRACK_VALUE] };

    cursor->has_segment = FALSE;
    sample (batch, lane, TRUE, unused.data);
  }
}

void
kl_track_lane_clear (gpointer scratch)
{
  KlTrackLane *self = scratch;

  if (self->spare)
    kl_data_clear (self->cursor.curve.type, &self->spare);
  kl_cursor_clear (&self->cursor);
  kl_arrangement_clear (&self->arrangement);
}
