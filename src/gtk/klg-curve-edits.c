#include "gtk/klg-curve-edits-private.h"

#define LEAST_WEIGHT 0.01

gboolean
klg_raise_keys (const GArray *keys, const DrawSpot *grabbed, double amount, GError **error)
{
  g_autoptr (GArray) raised = g_array_new (FALSE, FALSE, sizeof (DrawParts));

  /* All are read first, as a relative key goes along with the one before. */
  for (guint i = 0; amount != 0 && i < keys->len; i++) {
    const KlgKeyPlace *place = &g_array_index (keys, KlgKeyPlace, i);
    g_autoptr (KlKey) key = draw_get_shown_key (place->track, place->id);

    g_array_append_vals (raised,
                         (DrawParts[]){ draw_parts_from_value (
                           kl_key_get_value (key), place->track == grabbed->track ? &grabbed->parts : NULL) },
                         1);
  }
  for (guint i = 0; i < raised->len; i++) {
    const KlgKeyPlace *place = &g_array_index (keys, KlgKeyPlace, i);
    DrawParts *parts = &g_array_index (raised, DrawParts, i);

    if (grabbed->part >= parts->n)
      continue;
    parts->at[grabbed->part] += amount;
    if (!klg_set_key_parts (place->track, place->id, parts, error))
      return FALSE;
  }
  return TRUE;
}

static double
get_slope (const KlKey *resolved, KlSide side, guint part)
{
  return draw_parts_from_value (kl_key_get_slope (resolved, side), NULL).at[part];
}

/* The other parts keep the slopes that they come to now. */
static gboolean
set_slope (KlKey *key, const KlKey *resolved, KlSide side, guint part, double number, GError **error)
{
  DrawParts parts = draw_parts_from_value (kl_key_get_slope (resolved, side), NULL);
  g_autoptr (KlValue) slope = NULL;

  parts.at[part] = number;
  if ((slope = draw_parts_to_value (&parts, kl_key_get_slope (resolved, side), error)))
    kl_key_set_slope (key, side, slope);
  return slope != NULL;
}

gboolean
klg_aim_handle (const DrawSpot *handle, double time, double number, gboolean breaks, GError **error)
{
  const KlSide side = (KlSide) handle->kind, other_side = side == KL_SIDE_IN ? KL_SIDE_OUT : KL_SIDE_IN;
  const guint part = handle->part;
  double duration, reach, slope, old_slope;
  g_autoptr (KlKey) own = kl_track_resolve_handle (handle->track, handle->id, side, &duration);
  g_autoptr (KlKey) other = kl_track_resolve_handle (handle->track, handle->id, other_side, &(double){ 0 });
  g_autoptr (KlKey) key = kl_track_get_key (handle->track, handle->id);

  if (!own)
    return TRUE;
  reach = side == KL_SIDE_IN ? -duration : duration;
  kl_key_set_weight (key, side, CLAMP ((time - kl_key_get_at (own)) / reach, LEAST_WEIGHT, 1));
  slope = (number - draw_parts_from_value (kl_key_get_value (own), NULL).at[part]) /
          (reach * kl_key_get_weight (key, side));
  old_slope = get_slope (own, side, part);
  breaks |=
    !other || fabs (get_slope (other, other_side, part) - old_slope) > 1e-4 * fmax (1, fabs (old_slope));
  return set_slope (key, own, side, part, slope, error) &&
         (breaks || set_slope (key, other, other_side, part, slope, error)) &&
         kl_track_set_key (handle->track, handle->id, key, error);
}
