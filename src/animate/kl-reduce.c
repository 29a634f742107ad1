/* Thinning keys out. From each key that stays, one segment reaches as far as it can. */
#include "animate/kl-key-tools.h"

#include "animate/kl-fit-private.h"
#include "value/kl-error-private.h"
#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

typedef enum { AS_IT_IS, HELD, STRAIGHT, ROUNDED, CORNERED, N_WAYS } Way;

typedef struct {
  KlTrackView view;
  double tolerance;
  gboolean may_curve;
} Reduction;

static const KlCurve *
curve_of (const Reduction *self)
{
  return &self->view.cursor.curve;
}

/* The slope that the curve has on @side of key @index. */
static gboolean
find_slope (Reduction *self, guint index, KlSide side, KlKey *key)
{
  const KlCurve *curve = curve_of (self);
  const guint other = side == KL_SIDE_OUT ? index + 1 : index - 1;

  return other < curve->n && curve->times[other] != curve->times[index] &&
         kl_fit_slope (&self->view, MIN (index, other), curve->times[other], side, key);
}

/* Samples of a smooth motion lie on a parabola more nearly than on either chord. */
static gboolean
round_slope (Reduction *self, guint index, KlSide side, KlKey *key)
{
  const double *times = curve_of (self)->times;
  KlKey other = { .at = key->at };
  KlValue *slope = &key->slopes[side];
  const KlSide far = side == KL_SIDE_OUT ? KL_SIDE_IN : KL_SIDE_OUT;
  double share;

  if (!find_slope (self, index, side, key))
    return FALSE;
  if (find_slope (self, index, far, &other)) {
    share = (times[index + 1] - times[index]) / (times[index + 1] - times[index - 1]);
    kl_data_blend (slope->type,
                   (const KlWeighted[]){ { slope->data, side == KL_SIDE_IN ? share : 1 - share },
                                         { other.slopes[far].data, side == KL_SIDE_IN ? 1 - share : share } },
                   2, slope->data);
  }
  kl_key_clear (&other);
  return TRUE;
}

/* Gives the handle on @side of key @index for a segment that goes one @way. */
static gboolean
shape_handle (Reduction *self, guint index, KlSide side, Way way, KlKey *key)
{
  const KlCurve *curve = curve_of (self);
  const guint segment = side == KL_SIDE_OUT ? index : index - 1;
  gboolean has_slope;

  if (way == AS_IT_IS)
    return !curve->interpolation->find_slope || key->style.handles[side] != KL_HANDLE_AUTO ||
           kl_curve_get_style (curve, segment)->easing ||
           curve->times[segment] == curve->times[segment + 1] ||
           kl_fit_handle (&self->view, segment, curve->times[side == KL_SIDE_OUT ? index + 1 : segment], side,
                          key);
  if (side == KL_SIDE_OUT)
    key->style.easing = KL_EASING_NONE;
  if (way == HELD && side == KL_SIDE_OUT && !curve->is_held)
    kl_key_set_handle (key, side, KL_HANDLE_STEP);
  if (way == STRAIGHT)
    kl_key_set_handle (key, side, kl_track_view_get_straight_handle (&self->view));
  has_slope = way < ROUNDED || (way == ROUNDED ? round_slope : find_slope) (self, index, side, key);
  key->weights[side] = KL_DEFAULT_WEIGHT;
  return has_slope;
}

static void
get_key (const Reduction *self, guint index, KlKey *key)
{
  kl_keys_get (self->view.track->keys, kl_curve_get_row_index (curve_of (self), index), key);
  key->at = curve_of (self)->times[index];
}

/* The simplest way for one segment to stand for those from key @first to key @last, or N_WAYS. */
static Way
find_way (Reduction *self, guint first, guint last)
{
  const KlCurve *curve = curve_of (self);
  const Way end = curve->is_held ? STRAIGHT : self->may_curve ? N_WAYS : ROUNDED;

  if (last == first + 1)
    return AS_IT_IS;
  for (Way way = kl_curve_holds_key (curve, first) ? HELD : STRAIGHT;
       way < end && curve->times[first] < curve->times[last]; way++) {
    g_auto (KlKey) from = KL_KEY_INIT, to = KL_KEY_INIT;

    get_key (self, first, &from);
    get_key (self, last, &to);
    if (shape_handle (self, first, KL_SIDE_OUT, way, &from) &&
        shape_handle (self, last, KL_SIDE_IN, way, &to) &&
        kl_fit_is_within (&self->view, &from, &to, self->tolerance))
      return way;
  }
  return N_WAYS;
}

/* Doubles the reach until it fails, and then halves the difference. */
static guint
reach (Reduction *self, guint first, Way *way)
{
  guint good = 1, bad = curve_of (self)->n - first;

  *way = AS_IT_IS;
  for (gboolean has_failed = FALSE; bad - good > 1;) {
    const guint length = has_failed ? (good + bad) / 2 : MIN (2 * good, bad - 1);
    const Way found = find_way (self, first, first + length);

    has_failed |= found == N_WAYS;
    *(found == N_WAYS ? &bad : &good) = length;
    *way = found == N_WAYS ? *way : found;
  }
  return first + good;
}

static void
shape_kept_handle (Reduction *self, guint index, KlSide side, Way way, KlKey *key)
{
  const double at = key->at;

  key->at = curve_of (self)->times[index];
  shape_handle (self, index, side, way, key);
  key->at = at;
}

static void
reduce (Reduction *self, KlTrack *track)
{
  const KlCurve *curve = curve_of (self);
  g_autoptr (GArray) batch = kl_key_batch_new ();
  KlKey *key = kl_key_batch_change (batch, track->keys, kl_curve_get_row_index (curve, 0));
  guint n_removed = 0;

  for (guint first = 0, last; first + 1 < curve->n; first = last) {
    Way way;

    last = reach (self, first, &way);
    shape_kept_handle (self, first, KL_SIDE_OUT, way, key);
    for (guint i = first + 1; i < last; i++, n_removed++)
      kl_key_batch_remove (batch, track->keys, kl_curve_get_row_index (curve, i));
    key = kl_key_batch_change (batch, track->keys, kl_curve_get_row_index (curve, last));
    shape_kept_handle (self, last, KL_SIDE_IN, way, key);
  }
  if (n_removed > 0)
    kl_key_batch_put (batch, track);
}

/**
 * kl_track_reduce:
 * @self: a track with no connected or relative keys, and no breakdowns
 * @tolerance: how far the curve may move, anywhere from its first key to its last: a distance for a
 *   position, radians for a rotation, and a difference for any other number
 * @may_curve: whether a new segment may be a cubic, and not only straight or held
 * @error: return location for an error
 *
 * Removes the keys that the curve can do without. Those that stay keep their ids, times and values.
 *
 * Returns: whether the track could be reduced, even if it had no key to spare
 */
gboolean
kl_track_reduce (KlTrack *self, double tolerance, gboolean may_curve, GError **error)
{
  Reduction reduction = { .tolerance = tolerance, .may_curve = may_curve };
  gboolean is_plain;

  if (!kl_track_check_curve (self, error))
    return FALSE;
  if (!(tolerance >= 0))
    return kl_fail (error, KL_ERROR_INVALID, "a tolerance cannot be negative");
  is_plain = kl_node_count_added (&self->node) == 0;
  for (guint i = 0; i < self->keys->n; i++)
    is_plain = is_plain && !kl_keys_get_style (self->keys, i)->between &&
               !kl_keys_get_style (self->keys, i)->is_relative;
  if (!is_plain)
    return kl_fail (error, KL_ERROR_INVALID, "'%s' has keys that follow something else; bake it first",
                    self->node.name);
  is_plain = kl_track_view_init (&reduction.view, self, TRUE, error);
  if (is_plain && curve_of (&reduction)->n > 2)
    reduce (&reduction, self);
  kl_track_view_clear (&reduction.view);
  return is_plain;
}
