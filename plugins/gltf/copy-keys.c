/* Tracks that are glTF samplers already. */
#include "sampler.h"

#include <math.h>

#define DEFAULT_WEIGHT (1.0 / 3)

/* Whether nothing feeds @port, and it has the constant that is spelled @text or none. */
static gboolean
has_constant (KlNode *node, const char *port, const char *text, gboolean is_default)
{
  g_autoptr (KlValue) value = kl_node_get_constant (node, port);
  g_autofree char *spelling = value ? kl_value_to_string (value, KL_NOTATION_SCENE) : NULL;

  return !kl_node_get_source (node, port, NULL) && (value ? g_strcmp0 (spelling, text) == 0 : is_default);
}

static gboolean
has_interpolator (KlNode *track, const char *name)
{
  KlNode *source = kl_node_get_source (track, "interpolator", NULL);

  return source ? g_str_equal (kl_node_type_get_family (kl_node_get_node_type (source)), name)
                : has_constant (track, "interpolator", name, FALSE);
}

static gboolean
acts_as_written (KlTrack *track, guint id, const KlKey *key)
{
  double fraction;

  for (KlKeyField field = KL_KEY_FIELD_AT; field <= KL_KEY_FIELD_VALUE; field++)
    if (kl_key_get_between (key, field, &fraction) || kl_track_get_key_source (track, id, field, NULL))
      return FALSE;
  return kl_key_get_active (key) && !kl_key_get_snap (key);
}

static gboolean
has_plain_slope (const KlKey *key, KlSide side)
{
  return kl_key_get_slope (key, side) && !kl_key_get_spin (key, side) &&
         kl_key_get_weight (key, side) == DEFAULT_WEIGHT;
}

static gboolean
is_straight (const KlKey *key, KlSide side, gboolean is_linear)
{
  return kl_key_get_handle (key, side) == KL_HANDLE_LINEAR ||
         (is_linear && kl_key_get_handle (key, side) == KL_HANDLE_AUTO);
}

/* Gives GLTF_N_INTERPOLATIONS for a segment that is none of them. */
static GltfInterpolation
classify (const KlKey *from, const KlKey *to, gboolean is_linear)
{
  const KlEasing easing = kl_key_get_easing (from);

  if (kl_key_get_handle (from, KL_SIDE_OUT) == KL_HANDLE_STEP)
    return GLTF_STEP;
  if (easing != KL_EASING_NONE)
    return easing == KL_EASING_LINEAR ? GLTF_LINEAR : GLTF_N_INTERPOLATIONS;
  if (is_straight (from, KL_SIDE_OUT, is_linear) && is_straight (to, KL_SIDE_IN, is_linear))
    return GLTF_LINEAR;
  return has_plain_slope (from, KL_SIDE_OUT) && has_plain_slope (to, KL_SIDE_IN) ? GLTF_CUBIC
                                                                                 : GLTF_N_INTERPOLATIONS;
}

/* @room holds three values. */
static gboolean
add_key (GltfSampler *self, const KlKey *key, double *room)
{
  double *parts[] = { [KL_SIDE_IN] = room, [KL_SIDE_OUT] = room + self->width },
         *value = parts[1] + self->width;
  gboolean fits = gltf_round_time (kl_key_get_at (key)) > gltf_sampler_get_end (self) &&
                  gltf_take_numbers (kl_key_get_value (key), self->width, value);

  for (KlSide side = KL_SIDE_IN; side <= KL_SIDE_OUT; side++)
    if (self->interpolation == GLTF_CUBIC && has_plain_slope (key, side))
      fits = fits && gltf_take_numbers (kl_key_get_slope (key, side), self->width, parts[side]);
    else
      parts[side] = NULL;
  if (fits)
    gltf_sampler_add (self, kl_key_get_at (key), parts[KL_SIDE_IN], value, parts[KL_SIDE_OUT]);
  return fits;
}

gboolean
gltf_sampler_copy_keys (GltfSampler *self, KlTrack *track, double end)
{
  KlNode *node = KL_NODE (track);
  const gboolean is_linear = has_interpolator (node, "linear"), is_step = has_interpolator (node, "step");
  const guint n = kl_track_get_n_keys (track);
  g_autofree double *room = g_new (double, 3 * (gsize) self->width);
  g_autoptr (KlKey) next = kl_track_get_key (track, kl_track_get_key_id (track, 0));

  if (!next || kl_key_get_at (next) < 0 || !has_constant (node, "driver", NULL, TRUE) ||
      !has_constant (node, "enabled", "true", TRUE) || !has_constant (node, "before", "hold", TRUE) ||
      !has_constant (node, "after", "hold", TRUE) ||
      (!is_linear && !is_step && kl_node_get_source (node, "interpolator", NULL)))
    return FALSE;
  gltf_sampler_reset (self, is_step ? GLTF_STEP : GLTF_LINEAR);
  for (guint i = 0; i < n; i++) {
    g_autoptr (KlKey) key = g_steal_pointer (&next);
    GltfInterpolation kind = self->interpolation;

    if (i + 1 < n && (next = kl_track_get_key (track, kl_track_get_key_id (track, i + 1))) && !is_step)
      kind = classify (key, next, is_linear);
    if (i == 0)
      self->interpolation = kind;
    if (kind == GLTF_N_INTERPOLATIONS || kind != self->interpolation || kl_key_get_at (key) > end ||
        !acts_as_written (track, kl_track_get_key_id (track, i), key) || !add_key (self, key, room))
      return FALSE;
  }
  return TRUE;
}
