#include "curve/kl-arrangement-private.h"

#include "curve/kl-pivot-private.h"
#include "value/kl-vector-private.h"

void
kl_arrangement_clear (KlArrangement *self)
{
  for (gsize i = 0; self->derived && self->type->unref && i < self->capacity; i++)
    kl_data_clear (self->type, self->derived + i * self->type->size);
  g_free (self->listed_times);
  g_free (self->links);
  g_free (self->derived);
  g_free (self->rows);
  g_free (self->times);
}

void
kl_arrangement_begin (KlArrangement *self, const KlKeys *keys)
{
  if (self->capacity < keys->n) {
    kl_arrangement_clear (self);
    *self = (KlArrangement){
      .listed_times = g_new (double, keys->capacity),
      .links = g_new (guint, keys->capacity),
      .rows = g_new (guint, keys->capacity),
      .times = g_new (double, keys->capacity),
      .capacity = keys->capacity,
      .type = keys->type,
    };
  }
  for (guint i = 0; i < keys->n; i++) {
    self->listed_times[i] = keys->times[i];
    self->links[i] = 0;
  }
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer listed_times)
{
  const double x = ((const double *) listed_times)[*(const guint *) a],
               y = ((const double *) listed_times)[*(const guint *) b];

  return (x > y) - (x < y);
}

/* A breakdown acts only between the first and the last key that it can count from. */
static void
find_anchored (const KlKeys *keys, KlKeyField field, guint anchored[2])
{
  anchored[0] = (guint) kl_keys_find_anchor (keys, G_MAXUINT, field, KL_SIDE_OUT);
  anchored[1] = (guint) MAX (kl_keys_find_anchor (keys, keys->n, field, KL_SIDE_IN), 0);
}

void
kl_arrangement_finish (KlArrangement *self, const KlKeys *keys, const KlRate *rate)
{
  double *times = self->listed_times;
  gboolean is_sorted = TRUE;
  guint anchored[2][2];

  self->n = 0;
  self->derives = FALSE;
  if (keys->rows.offsets[KL_ROW_FRACTIONS])
    kl_keys_time_breakdowns (keys, times);
  for (guint field = 0; field < 2; field++)
    find_anchored (keys, field, anchored[field]);

  for (guint i = 0; i < keys->n; i++) {
    const KlKeyStyle *style = kl_keys_get_style (keys, i);
    gboolean acts = !style->is_inactive;

    if (style->is_snapped && rate)
      times[i] = kl_rate_to_seconds (rate, floor (kl_rate_to_frame (rate, times[i]) + 0.5));
    for (guint field = 0; field < 2; field++)
      acts &= i >= anchored[field][0] && i <= anchored[field][1] ? TRUE : !kl_style_is_between (style, field);
    if (!acts || !isfinite (times[i]))
      continue;
    if (style->is_relative || kl_style_is_between (style, KL_KEY_FIELD_VALUE)) {
      self->links[i] |= KL_DERIVED;
      self->derives = TRUE;
    }
    is_sorted = is_sorted && (self->n == 0 || times[self->rows[self->n - 1]] <= times[i]);
    self->rows[self->n++] = i;
  }
  if (!is_sorted)
    g_qsort_with_data (self->rows, (int) self->n, sizeof *self->rows, compare_times, times);
  for (guint i = 0; i < self->n; i++)
    self->times[i] = times[self->rows[i]];
  if (self->derives && !self->derived)
    self->derived = g_malloc0_n (self->capacity, keys->type->size);
}

void
kl_arrangement_apply (const KlArrangement *self, KlCurve *curve)
{
  curve->n = self->n;
  curve->times = self->times;
  curve->acting = self->rows;
  curve->links = self->links;
  curve->derived = self->derived;
  kl_curve_measure_density (curve);
}

static const float *
get_pivot (const KlCurve *curve, guint row)
{
  return kl_rows_get_pivot (&curve->rows, kl_rows_get (&curve->rows, row));
}

/* A breakdown hangs on the keys around it, so no key can count from one. */
static void
derive_relative (KlArrangement *self, const KlKeys *keys, const KlCurve *curve)
{
  double base[KL_TRANSFORM_NUMBERS], transform[KL_TRANSFORM_NUMBERS];
  gboolean has_base = FALSE;
  int previous = -1;

  for (guint i = 0; i < self->n; i++) {
    const guint row = self->rows[i];
    const KlKeyStyle *style = kl_keys_get_style (keys, row);

    if (kl_style_is_between (style, KL_KEY_FIELD_VALUE))
      continue;
    if (style->is_relative) {
      kl_widen (kl_curve_get_given (curve, row), KL_TRANSFORM_NUMBERS, transform);
      if (previous >= 0 && !has_base)
        kl_widen (kl_curve_get_given (curve, (guint) previous), KL_TRANSFORM_NUMBERS, base);
      if (previous >= 0)
        kl_pivot_apply_move (base, get_pivot (curve, (guint) previous), transform);
      kl_narrow (transform, KL_TRANSFORM_NUMBERS, (float *) (self->derived + row * keys->type->size));
      memcpy (base, transform, sizeof base);
    }
    has_base = style->is_relative;
    previous = (int) row;
  }
}

static void
mix_about_pivot (const KlCurve *curve, guint before, guint after, double fraction, float *value)
{
  double from[KL_TRANSFORM_NUMBERS], to[KL_TRANSFORM_NUMBERS], chord[KL_TRANSFORM_NUMBERS];
  const float *pivot = get_pivot (curve, before);

  kl_widen (kl_curve_get_listed (curve, before), KL_TRANSFORM_NUMBERS, from);
  kl_widen (kl_curve_get_listed (curve, after), KL_TRANSFORM_NUMBERS, to);
  kl_pivot_shift (from, pivot, 1);
  kl_pivot_shift (to, pivot, 1);
  kl_space_compute_chord (&curve->type->space, KL_TRANSFORM_NUMBERS, from, to, chord);
  kl_scale (chord, fraction, KL_TRANSFORM_NUMBERS, chord);
  kl_space_move (&curve->type->space, KL_TRANSFORM_NUMBERS, chord, from);
  kl_pivot_shift (from, pivot, -1);
  kl_narrow (from, KL_TRANSFORM_NUMBERS, value);
}

static void
derive_between (KlArrangement *self, const KlKeys *keys, const KlCurve *curve, guint before, guint after)
{
  for (guint row = before + 1; row < after; row++) {
    gpointer value;
    double fraction;

    if (!(self->links[row] & KL_DERIVED))
      continue;
    value = self->derived + row * keys->type->size;
    fraction = kl_keys_get_fraction (keys, row, KL_KEY_FIELD_VALUE);
    if (keys->rows.offsets[KL_ROW_PIVOT])
      mix_about_pivot (curve, before, after, fraction, value);
    else
      kl_data_mix (keys->type, kl_curve_get_listed (curve, before), kl_curve_get_listed (curve, after),
                   fraction, value);
  }
}

void
kl_arrangement_derive (KlArrangement *self, const KlKeys *keys, const KlCurve *curve)
{
  int before = kl_keys_find_anchor (keys, G_MAXUINT, KL_KEY_FIELD_VALUE, KL_SIDE_OUT), after;

  derive_relative (self, keys, curve);
  for (; before >= 0 &&
         (after = kl_keys_find_anchor (keys, (guint) before, KL_KEY_FIELD_VALUE, KL_SIDE_OUT)) >= 0;
       before = after)
    derive_between (self, keys, curve, (guint) before, (guint) after);
}

void
kl_keys_settle_breakdowns (KlKeys *keys)
{
  g_auto (KlArrangement) arrangement = { 0 };
  KlCurve curve;

  if (!keys->rows.offsets[KL_ROW_FRACTIONS] || keys->n_special == 0 || keys->n == 0)
    return;
  curve = (KlCurve){ .rows = keys->rows, .type = keys->type };
  kl_arrangement_begin (&arrangement, keys);
  kl_arrangement_finish (&arrangement, keys, NULL);
  kl_arrangement_apply (&arrangement, &curve);
  kl_arrangement_derive (&arrangement, keys, &curve);
  for (guint row = 0; row < keys->n; row++)
    if (kl_style_is_between (kl_keys_get_style (keys, row), KL_KEY_FIELD_VALUE))
      kl_data_store (keys->type, kl_rows_get (&keys->rows, row), kl_curve_get_listed (&curve, row));
}
