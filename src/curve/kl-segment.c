#include "curve/kl-segment-private.h"

#include "curve/kl-pivot-private.h"
#include "value/kl-geometry.h"
#include "value/kl-vector-private.h"

/* Everything here is inlined several times: as it stands, and for the commonest types. */
typedef struct {
  const KlCurve *curve;
  gboolean is_scalar, is_tuple;
  guint n;
  guint index; /* of the segment between two keys that these belong to: */
  double duration;
  double *from, *to, *chord;
  double *spare; /* room for three more points */
} Builder;

KL_INLINE gboolean
has_rotation (const Builder *self)
{
  return self->n >= 4 && self->curve->space->has_rotation;
}

KL_INLINE void
load_point (const Builder *self, guint key, double *point)
{
  gconstpointer value = kl_curve_get_value (self->curve, key);

  if (self->is_scalar)
    *point = *(const double *) value;
  else if (self->is_tuple || self->curve->n_singles)
    kl_widen (value, self->n, point);
  else
    kl_data_to_point (self->curve->type, value, self->curve->space, self->n, point);
}

KL_INLINE void
load_chord (const Builder *self, guint index, double *from, double *to, double *chord)
{
  load_point (self, index, from);
  load_point (self, index + 1, to);
  if (!self->is_scalar && !self->is_tuple && self->curve->rows.offsets[KL_ROW_PIVOT]) {
    kl_pivot_shift (from, kl_curve_get_pivot (self->curve, index), 1);
    kl_pivot_shift (to, kl_curve_get_pivot (self->curve, index), 1);
  }
  if (self->is_scalar || (self->is_tuple && !has_rotation (self) && !self->curve->space->align))
    kl_subtract (to, from, self->n, chord);
  else
    kl_space_compute_chord (self->curve->space, self->n, from, to, chord);
}

KL_INLINE KlNeighbor
describe_segment (const KlCurve *curve, guint index, const double *chord)
{
  return (KlNeighbor){ .chord = chord,
                       .duration = curve->times[index + 1] - curve->times[index],
                       .is_held = kl_curve_holds_key (curve, index) };
}

/* The key whose handle on @side shapes this segment. */
KL_INLINE guint
key_of (const Builder *self, KlSide side)
{
  return self->index + (side == KL_SIDE_IN);
}

KL_INLINE gboolean
is_end_key (const Builder *self, KlSide side)
{
  return key_of (self, side) == (side == KL_SIDE_OUT ? 0 : self->curve->n - 1);
}

/* What a handle comes to, once the display and the curve's ends have had their say. */
KL_INLINE KlHandle
resolve_handle (const Builder *self, KlSide side)
{
  const KlCurve *curve = self->curve;
  KlHandle handle =
    curve->is_straight ? KL_HANDLE_LINEAR : kl_curve_get_style (curve, key_of (self, side))->handles[side];

  if (handle == KL_HANDLE_AUTO &&
      (!curve->interpolation->find_slope ||
       (is_end_key (self, side) && curve->beyond[side == KL_SIDE_IN] == KL_BEYOND_LINEAR &&
        !kl_curve_wraps (curve))))
    return KL_HANDLE_LINEAR;
  return handle;
}

KL_INLINE void
ask_interpolation (const KlCurve *curve, KlCorner *corner, KlPart part, guint n, double **slope)
{
  if (n == 0)
    return;
  corner->part = part;
  corner->n = part == KL_PART_ROTATION ? 3 : n;
  (*slope)[n - 1] = 0;
  curve->interpolation->find_slope (corner, *slope);
  corner->before.chord += n;
  corner->after.chord += n;
  *slope += n;
}

/* `offset` turns each lap by the change of one cycle, and so too the chord across the seam. */
static void
turn_into_next_lap (const Builder *self, KlSide side, double turn[3])
{
  const guint at = self->curve->space->n_path, last = self->curve->n - 1;
  double *here = self->spare + self->n, *other_end = here + self->n, cycle[3], q[4];

  load_point (self, side == KL_SIDE_IN ? last : 0, here);
  load_point (self, side == KL_SIDE_IN ? 0 : last, other_end);
  kl_quat_turn_between (other_end + at, here + at, cycle);
  kl_quat_from_turn (cycle, q);
  kl_quat_rotate (q, turn);
}

/* The segment beyond the key on @side. Its chord is in the spare room. */
KL_INLINE KlNeighbor
load_neighbor (const Builder *self, KlSide side)
{
  const KlCurve *curve = self->curve;
  const guint n = self->n;
  guint index = side == KL_SIDE_OUT ? self->index - 1 : self->index + 1;

  if (is_end_key (self, side) && !kl_curve_wraps (curve)) {
    memset (self->spare, 0, n * sizeof (double));
    return (KlNeighbor){ .chord = self->spare, .is_missing = TRUE };
  }
  if (is_end_key (self, side))
    index = side == KL_SIDE_OUT ? curve->n - 2 : 0;
  load_chord (self, index, self->spare + n, self->spare + n + n, self->spare);
  if (has_rotation (self) && is_end_key (self, side) && curve->beyond[side == KL_SIDE_IN] == KL_BEYOND_OFFSET)
    turn_into_next_lap (self, side, self->spare + curve->space->n_path);
  return describe_segment (curve, index, self->spare);
}

KL_INLINE void
find_auto_slope (const Builder *self, KlSide side, double *slope)
{
  const KlCurve *curve = self->curve;
  const guint n = self->n, n_path = self->is_scalar ? 0 : curve->space->n_path,
              n_rotation = has_rotation (self) ? 4 : 0;
  const guint8 *row = kl_curve_get_row (curve, key_of (self, side));
  const KlNeighbor inner = describe_segment (curve, self->index, self->chord),
                   outer = load_neighbor (self, side);
  KlCorner corner = { .side = side, .parameters = curve->parameters };

  corner.before = side == KL_SIDE_OUT ? outer : inner;
  corner.after = side == KL_SIDE_OUT ? inner : outer;
  if (kl_rows_get_style (&curve->rows, row)->has_tcb)
    corner.tcb = (const double *) (row + curve->rows.offsets[KL_ROW_TCB]);

  ask_interpolation (curve, &corner, KL_PART_PATH, n_path, &slope);
  ask_interpolation (curve, &corner, KL_PART_ROTATION, n_rotation, &slope);
  ask_interpolation (curve, &corner, KL_PART_NUMBERS, n - n_path - n_rotation, &slope);
}

/* A slope is given in the value's own numbers. Here it is carried into another space, by a small
 * step towards the inside of the segment. */
static void
encode_slope (const Builder *self, KlSide side, double *slope)
{
  static const KlSpace numbers;
  const KlCurve *curve = self->curve;
  double *here = self->spare, *nearby = here + self->n, size = kl_length (slope, self->n);
  double step = (side == KL_SIDE_OUT ? 1e-7 : -1e-7) / size;

  if (size == 0)
    return;
  kl_data_to_point (curve->type, kl_curve_get_value (curve, key_of (self, side)), &numbers, self->n, here);
  step *= MAX (1, kl_length (here, self->n));
  for (guint i = 0; i < self->n; i++)
    nearby[i] = here[i] + step * slope[i];
  curve->space->encode (here);
  curve->space->encode (nearby);
  kl_space_compute_chord (curve->space, self->n, here, nearby, slope);
  kl_scale (slope, 1 / step, self->n, slope);
}

/* Whether a handle's rotation is the slope of a quaternion's four numbers, and not a turn. */
KL_INLINE gboolean
is_by_component (const Builder *self, KlSide side, KlHandle handle)
{
  return has_rotation (self) && handle == KL_HANDLE_SLOPE && !self->curve->space->encode &&
         !(kl_curve_get_style (self->curve, key_of (self, side))->spins >> side & 1);
}

KL_INLINE void
load_given_slope (const Builder *self, KlSide side, double *slope)
{
  static const KlSpace numbers;
  const KlCurve *curve = self->curve;
  const guint8 *slopes = kl_curve_get_row (curve, key_of (self, side)) + curve->rows.offsets[KL_ROW_SLOPES];

  if (self->is_scalar) {
    *slope = ((const double *) slopes)[side];
  } else {
    const KlValueType *type = kl_slope_type_of (curve->type);

    if (self->is_tuple && !type->to_numbers)
      kl_widen ((const float *) (slopes + side * type->size), self->n, slope);
    else
      kl_data_to_point (type, slopes + side * type->size, &numbers, self->n, slope);
    if (curve->space->encode)
      encode_slope (self, side, slope);
    else if (has_rotation (self) && !is_by_component (self, side, KL_HANDLE_SLOPE))
      slope[curve->space->n_path + 3] = 0;
  }
}

/* Gives the change over the whole segment at the speed of a handle. */
KL_INLINE void
find_tangent (const Builder *self, KlSide side, KlHandle handle, double *tangent)
{
  if (handle == KL_HANDLE_SLOPE)
    load_given_slope (self, side, tangent);
  else if (handle == KL_HANDLE_AUTO)
    find_auto_slope (self, side, tangent);
  for (guint i = 0; i < self->n; i++)
    tangent[i] = handle == KL_HANDLE_LINEAR ? self->chord[i]
                 : handle == KL_HANDLE_EASE ? 0
                                            : tangent[i] * self->duration;
}

static void
turn_to_components (const double q[4], double tangent[4])
{
  kl_scale (tangent, 0.5, 4, tangent);
  kl_quat_multiply (tangent, q, tangent);
}

/* At the far end of @turn, a given angular velocity takes a different change in the turn itself:
 * the inverse of the Jacobian of the exponential map. */
static void
correct_arrival (const double turn[3], double velocity[3])
{
  double angle = kl_length (turn, 3), once[3], twice[3];
  double factor = angle < 1e-4 ? 1.0 / 12 : (1 - angle / 2 / tan (angle / 2)) / (angle * angle);

  kl_cross (turn, velocity, once);
  kl_cross (turn, once, twice);
  for (guint i = 0; i < 3; i++)
    velocity[i] += factor * twice[i] - once[i] / 2;
}

static void
prepare_rotation (const Builder *self, const KlHandle handles[2], double *const tangents[2],
                  KlSegment *segment)
{
  const guint at = self->curve->space->n_path;
  const gboolean given[2] = { is_by_component (self, KL_SIDE_IN, handles[0]),
                              is_by_component (self, KL_SIDE_OUT, handles[1]) };
  const double *ends[2] = { [KL_SIDE_OUT] = self->from + at, [KL_SIDE_IN] = self->to + at };
  double sign;

  segment->adds_rotation = given[0] || given[1];
  if (!segment->adds_rotation) {
    correct_arrival (self->chord + at, tangents[KL_SIDE_IN] + at);
    return;
  }
  for (guint side = 0; side < 2; side++)
    if (!given[side])
      turn_to_components (ends[side], tangents[side] + at);

  /* With both slopes given, glTF takes the signs as they are. */
  sign = (given[0] && given[1]) || kl_dot (ends[0], ends[1], 4) >= 0 ? 1 : -1;
  for (guint i = at; i < at + 4; i++) {
    self->chord[i] = sign * self->to[i] - self->from[i];
    tangents[KL_SIDE_IN][i] *= sign;
  }
}

KL_INLINE double
find_reach (const Builder *self, KlSide side)
{
  double weight =
    kl_rows_get_weight (&self->curve->rows, kl_curve_get_row (self->curve, key_of (self, side)), side);

  return 3 * CLAMP (weight, 0, 1);
}

static gboolean
changes_tcb (const KlCurve *curve, guint index)
{
  const double *from = kl_curve_get_tcb (curve, index), *to = kl_curve_get_tcb (curve, index + 1);

  return from[0] != to[0] || from[1] != to[1] || from[2] != to[2];
}

KL_INLINE void
build_between (const Builder *self, KlSegment *segment, double *terms)
{
  const KlCurve *curve = self->curve;
  const gsize n = self->n;
  const KlHandle handles[2] = { resolve_handle (self, KL_SIDE_IN), resolve_handle (self, KL_SIDE_OUT) };
  double *const leaving = terms + n, *const arriving = terms + 2 * n;

  segment->rate = 1 / self->duration;
  segment->easing = curve->is_straight ? KL_EASING_NONE : kl_curve_get_style (curve, self->index)->easing;
  segment->shape = segment->easing ? KL_SHAPE_EASED : KL_SHAPE_CUBIC;
  if (segment->easing || (handles[0] == KL_HANDLE_LINEAR && handles[1] == KL_HANDLE_LINEAR)) {
    segment->is_straight = segment->easing <= KL_EASING_LINEAR;
    for (gsize i = 0; i < n; i++) {
      terms[n + i] = self->chord[i];
      terms[2 * n + i] = terms[3 * n + i] = 0;
    }
    return;
  }

  if (G_UNLIKELY (curve->interpolation->find_shares) && handles[0] == KL_HANDLE_AUTO &&
      handles[1] == KL_HANDLE_AUTO && changes_tcb (curve, self->index)) {
    segment->shape = KL_SHAPE_BLENDED;
    memcpy (terms + n, load_neighbor (self, KL_SIDE_OUT).chord, n * sizeof *terms);
    memcpy (terms + 2 * n, self->chord, n * sizeof *terms);
    memcpy (terms + 3 * n, load_neighbor (self, KL_SIDE_IN).chord, n * sizeof *terms);
    return;
  }

  find_tangent (self, KL_SIDE_OUT, handles[KL_SIDE_OUT], leaving);
  find_tangent (self, KL_SIDE_IN, handles[KL_SIDE_IN], arriving);
  if (has_rotation (self))
    prepare_rotation (self, handles, (double *const[]){ arriving, leaving }, segment);
  if (curve->rows.offsets[KL_ROW_WEIGHTS]) {
    segment->reaches[0] = find_reach (self, KL_SIDE_OUT);
    segment->reaches[1] = find_reach (self, KL_SIDE_IN);
    if (segment->reaches[0] != 1 || segment->reaches[1] != 1)
      segment->shape = KL_SHAPE_WEIGHTED;
  }
  for (gsize i = 0; i < n; i++) {
    double out = leaving[i] * segment->reaches[0], in = arriving[i] * segment->reaches[1];

    terms[n + i] = out;
    terms[2 * n + i] = KL_SQUARE_TERM (self->chord[i], out, in);
    terms[3 * n + i] = KL_CUBE_TERM (self->chord[i], out, in);
  }
}

/* Goes on from an end key at the slope of its inner handle, which is on @side. */
KL_INLINE void
build_beyond (const Builder *self, KlSide side, KlSegment *segment, double *terms)
{
  const gsize n = self->n;
  const KlHandle handle = resolve_handle (self, side);

  segment->rate = 1 / self->duration;
  segment->shape = KL_SHAPE_CUBIC;
  find_tangent (self, side, handle, terms + n);
  if (side == KL_SIDE_IN)
    memcpy (terms, self->to, n * sizeof *terms);
  if (is_by_component (self, side, handle))
    kl_quat_slope_to_spin (terms + self->curve->space->n_path, terms + n + self->curve->space->n_path);
  memset (terms + 2 * n, 0, 2 * n * sizeof *terms);
}

/* The segment between two keys that segment @index is, or goes on from. */
KL_INLINE guint
inner_segment (const KlCurve *curve, int index)
{
  return (guint) CLAMP (index, 0, (int) curve->n - 2);
}

KL_INLINE gboolean
moves (const KlCurve *curve, int index)
{
  guint inner = inner_segment (curve, index);

  return curve->n > 1 && !kl_curve_holds_key (curve, inner) &&
         isnormal (curve->times[inner + 1] - curve->times[inner]) &&
         ((int) inner == index || curve->beyond[index >= 0] == KL_BEYOND_LINEAR);
}

KL_INLINE void
build (const KlCurve *curve, int index, gsize n, gboolean is_scalar, gboolean is_tuple, KlSegment *segment,
       double *room)
{
  const guint key = (guint) MAX (index, 0);
  Builder builder = {
    .curve = curve,
    .is_scalar = is_scalar,
    .is_tuple = is_tuple,
    .n = (guint) n,
    .index = inner_segment (curve, index),
    .from = room,
    .to = room + KL_N_TERMS * n,
    .chord = room + (KL_N_TERMS + 1) * n,
    .spare = room + (KL_N_TERMS + 2) * n,
  };
  gboolean is_flat = TRUE;

  *segment = (KlSegment){
    .start = index < 0 ? -INFINITY : curve->times[index],
    .end = index + 1 < (int) curve->n ? curve->times[index + 1] : INFINITY,
    .origin = curve->times[key],
    .reaches = { 1, 1 },
    .key = key,
    .n = (guint) n,
    .shape = KL_SHAPE_HELD,
  };
  if (!moves (curve, index))
    return;

  builder.duration = curve->times[builder.index + 1] - curve->times[builder.index];
  load_chord (&builder, builder.index, builder.from, builder.to, builder.chord);
  if ((int) builder.index == index)
    build_between (&builder, segment, room);
  else
    build_beyond (&builder, index < 0 ? KL_SIDE_OUT : KL_SIDE_IN, segment, room);

  for (gsize i = n; i < KL_N_TERMS * n; i++)
    is_flat &= room[i] == 0;
  if (is_flat)
    segment->shape = KL_SHAPE_HELD;
  else if (!is_scalar && curve->rows.offsets[KL_ROW_PIVOT])
    segment->pivot = kl_curve_get_pivot (curve, builder.index);
}

guint
kl_curve_measure (const KlCurve *self, int index)
{
  guint first = (guint) MAX (index, 0), second = first;

  if (!self->type->count)
    return self->type->n_numbers + self->space->n_added;
  if (moves (self, index)) {
    first = inner_segment (self, index);
    second = first + 1;
  }
  first = self->type->count (kl_curve_get_value (self, first));
  second = self->type->count (kl_curve_get_value (self, second));
  return MAX (first, second);
}

void
kl_curve_build (const KlCurve *self, int index, KlSegment *segment, double *room)
{
  if (self->space == &kl_float_type.space)
    kl_curve_build_scalar (self, index, segment, room);
  else if (self->n_singles == 3)
    build (self, index, 3, FALSE, TRUE, segment, room);
  else if (self->n_singles == 4)
    build (self, index, 4, FALSE, TRUE, segment, room);
  else
    build (self, index, kl_curve_measure (self, index), FALSE, FALSE, segment, room);
}

void
kl_curve_build_scalar (const KlCurve *self, int index, KlSegment *restrict segment,
                       double room[restrict KL_SEGMENT_ROOM])
{
  build (self, index, 1, TRUE, FALSE, segment, room);
}
