/* Inserting a key without changing the curve. Every handle that the new key would have a say in is
 * first given the slope that it has now. */
#include "animate/kl-key-tools.h"

#include "animate/kl-animate-private.h"
#include "animate/kl-fit-private.h"
#include "value/kl-error-private.h"
#include "value/kl-vector-private.h"

/* Relative to the size of the values. */
#define TOLERANCE 1e-4
#define MOST_KNOTS 18
#define N_CHECKS 256

typedef struct {
  KlTrackView view;
  GArray *batch;
  double tolerance;
  double check_times[N_CHECKS];
  GArray *checks; /* of KlValue */
} Insertion;

static void
clear_insertion (Insertion *self)
{
  kl_track_view_clear (&self->view);
  g_array_unref (self->batch);
  g_array_unref (self->checks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Insertion, clear_insertion)

static KlKey *
change (Insertion *self, guint index)
{
  return kl_track_view_change (&self->view, self->batch, index);
}

/* A key's own time may not be the one that it acts at. */
static gboolean
fit_old_handle (Insertion *self, guint segment, KlSide side, double until)
{
  const guint index = segment + (side == KL_SIDE_IN);
  KlKey *key = change (self, index);
  const double at = key->at;
  gboolean fits;

  key->at = self->view.cursor.curve.times[index];
  fits = kl_fit_handle (&self->view, segment, until, side, key);
  key->at = at;
  return fits;
}

/* @segment is taken round the loop. */
static void
fix_outer_handle (Insertion *self, int segment, KlSide side)
{
  const KlCurve *curve = &self->view.cursor.curve;
  const int n_segments = (int) curve->n - 1;
  const guint index = (guint) (n_segments > 0 ? (segment + n_segments) % n_segments : 0);

  if (curve->interpolation->find_slope && n_segments > 0 &&
      ((int) index == segment || kl_curve_wraps (curve)) &&
      change (self, index + (side == KL_SIDE_IN))->style.handles[side] == KL_HANDLE_AUTO &&
      !kl_curve_get_style (curve, index)->easing && curve->times[index] < curve->times[index + 1])
    fit_old_handle (self, index, side, curve->times[index + (side == KL_SIDE_OUT)]);
}

/* Fills @key with what the track gives at @time. */
static void
init_on_curve (Insertion *self, double time, KlKey *key)
{
  const KlCurve *curve = &self->view.cursor.curve;

  *key = (KlKey) KL_KEY_INIT;
  key->at = time;
  kl_value_init (&key->value, curve->type, NULL);
  kl_cursor_sample (&self->view.cursor, time, key->value.data);
  kl_key_set_pivot (key, kl_curve_get_pivot (curve, self->view.cursor.segment.key));
}

static gboolean
piece_fits (Insertion *self, guint segment, double start, double end)
{
  const KlCurve *curve = &self->view.cursor.curve;
  g_auto (KlKey) from = KL_KEY_INIT, to = KL_KEY_INIT;

  init_on_curve (self, start, &from);
  init_on_curve (self, end, &to);
  if (end == curve->times[segment + 1])
    kl_data_store (curve->type, to.value.data, kl_curve_get_value (curve, segment + 1));
  return kl_fit_handle (&self->view, segment, end, KL_SIDE_OUT, &from) &&
         kl_fit_handle (&self->view, segment, start, KL_SIDE_IN, &to) &&
         kl_fit_is_within (&self->view, &from, &to, self->tolerance);
}

/* Most segments split exactly. One that is no cubic takes more keys. */
static gboolean
split (Insertion *self, guint segment, double at)
{
  const double *times = self->view.cursor.curve.times;
  double knots[MOST_KNOTS] = { times[segment], at, times[segment + 1] };
  guint n = 3;

  for (guint i = 0; i + 1 < n;) {
    if (piece_fits (self, segment, knots[i], knots[i + 1])) {
      i++;
    } else if (n == MOST_KNOTS) {
      return FALSE;
    } else {
      memmove (knots + i + 1, knots + i, (n++ - i) * sizeof *knots);
      knots[i + 1] = (knots[i] + knots[i + 2]) / 2;
    }
  }
  fit_old_handle (self, segment, KL_SIDE_OUT, knots[1]);
  fit_old_handle (self, segment, KL_SIDE_IN, knots[n - 2]);
  for (guint i = 1; i + 1 < n; i++) {
    KlKey *key = kl_key_batch_add (self->batch);

    init_on_curve (self, knots[i], key);
    kl_fit_handle (&self->view, segment, knots[i - 1], KL_SIDE_IN, key);
    kl_fit_handle (&self->view, segment, knots[i + 1], KL_SIDE_OUT, key);
  }
  return TRUE;
}

/* @side is that of the end key which faces the new one. */
static void
extend (Insertion *self, double at, KlSide side)
{
  const KlCurve *curve = &self->view.cursor.curve;
  const KlHandle straight = kl_track_view_get_straight_handle (&self->view);
  KlKey *key = change (self, side == KL_SIDE_IN ? 0 : curve->n - 1);

  kl_key_set_handle (key, side, straight);
  key->weights[side] = KL_DEFAULT_WEIGHT;
  if (side == KL_SIDE_OUT)
    key->style.easing = KL_EASING_NONE;
  key = kl_key_batch_add (self->batch);
  init_on_curve (self, at, key);
  kl_key_set_handle (key, side == KL_SIDE_IN ? KL_SIDE_OUT : KL_SIDE_IN, straight);
}

/* Notes the values around the new key and beyond both ends, and sets the tolerance by their size. */
static void
note_shape (Insertion *self, guint n_before, double at)
{
  const KlCurve *curve = &self->view.cursor.curve;
  const double first = fmin (curve->times[0], at), last = fmax (curve->times[curve->n - 1], at);
  const double start = n_before > 2 ? curve->times[n_before - 3] : first,
               end = n_before + 2 < curve->n ? curve->times[n_before + 2] : last;
  double size = 0;

  g_array_set_clear_func (self->checks, (GDestroyNotify) kl_value_clear);
  g_array_set_size (self->checks, N_CHECKS);
  for (guint i = 0; i < N_CHECKS; i++) {
    const double fraction = fmod ((i + 1) * G_SQRT2, 1);
    KlValue *value = &g_array_index (self->checks, KlValue, i);
    guint n;

    self->check_times[i] =
      i % 4 ? start + (end - start) * fraction : first + (last - first) * (3 * fraction - 1);
    kl_value_init (value, curve->type, NULL);
    kl_cursor_sample (&self->view.cursor, self->check_times[i], value->data);
    n = i % 4 ? kl_data_count (value->type, value->data) : 0;
    if (n > 0) {
      KL_NUMBERS (numbers, n);

      kl_data_to_numbers (value->type, value->data, numbers);
      size = fmax (size, kl_length (numbers, n));
    }
  }
  self->tolerance = TOLERANCE * size;
}

static gboolean
has_kept_shape (const Insertion *self, KlTrack *track)
{
  g_auto (KlValue) value = { track->keys->type };
  g_auto (KlTrackView) view = { 0 };
  gboolean is_kept = kl_track_view_init (&view, track, TRUE, NULL);

  for (guint i = 0; is_kept && i < N_CHECKS; i++) {
    kl_cursor_sample (&view.cursor, self->check_times[i], value.data);
    is_kept = kl_data_find_distance (value.type, value.data, g_array_index (self->checks, KlValue, i).data) <=
              4 * self->tolerance;
  }
  return is_kept;
}

static guint
insert (Insertion *self, KlTrack *track, double at, GError **error)
{
  const KlCurve *curve = &self->view.cursor.curve;
  const guint n_before = kl_track_view_count_reached (&self->view, at);
  guint id = 0, entry = 0;
  KlPort *source;

  if (n_before > 0 && kl_times_match (curve->times[n_before - 1], at))
    return kl_keys_get_id (track->keys, kl_curve_get_row_index (curve, n_before - 1));
  note_shape (self, n_before, at);
  source = kl_track_view_find_source (&self->view, at);
  fix_outer_handle (self, (int) n_before - 2, KL_SIDE_IN);
  fix_outer_handle (self, (int) n_before, KL_SIDE_OUT);
  if (n_before == 0 || n_before == curve->n)
    extend (self, at, n_before == 0 ? KL_SIDE_IN : KL_SIDE_OUT);
  if (n_before == 0 || n_before == curve->n || split (self, n_before - 1, at)) {
    while (g_array_index (self->batch, KlPlacedKey, entry).id ||
           g_array_index (self->batch, KlPlacedKey, entry).key.at != at)
      entry++;
    kl_track_view_put_among (&self->view, self->batch, n_before, source != NULL);
    id = g_array_index (self->batch, KlPlacedKey, entry).id;
  }
  if (id && (!source || kl_track_connect_key_port (track, id, KL_KEY_FIELD_VALUE, source, NULL)) &&
      has_kept_shape (self, track))
    return id;
  g_set_error (
    error, KL_ERROR, KL_ERROR_INVALID,
    "no key can be put there without changing the curve, as in a bounce or beyond the end of a loop; bake the track first");
  return 0;
}

/**
 * kl_track_insert_key:
 * @self: a track with an active key
 * @at: where to put a new one
 * @error: return location for an error
 *
 * Adds a key and keeps the curve's shape, by giving the handles around it the slopes that they have
 * now. Breakdowns beside it become absolute. Where a segment is no cubic, as with some easings and
 * rotations, up to 15 more keys hold it within 0.01% of the size of its values.
 *
 * Returns: the id of the key at that time, or 0 on an error
 */
guint
kl_track_insert_key (KlTrack *self, double at, GError **error)
{
  g_auto (Insertion) insertion = { .batch = kl_key_batch_new (),
                                   .checks = g_array_new (FALSE, TRUE, sizeof (KlValue)) };
  KlAttempt attempt;
  guint id;

  if (!kl_track_check_curve (self, error) || !kl_track_view_init (&insertion.view, self, TRUE, error))
    return 0;
  if (!isfinite (at) || insertion.view.cursor.curve.n == 0) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID,
                 isfinite (at) ? "the track has no curve to put a key on" : "a key's time must be finite");
    return 0;
  }
  attempt = kl_model_attempt (self->node.model);
  id = insert (&insertion, self, at, error);
  return kl_attempt_end (attempt, id != 0) ? id : 0;
}
