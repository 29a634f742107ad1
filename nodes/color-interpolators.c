/* `smooth` in other colour spaces. A colour's numbers are sRGB, as "#rrggbb" spells them. */
#include "kl-nodes-private.h"

#include "value/kl-vector-private.h"

enum { HUE, SATURATION, VALUE };

/* Hue is in turns, from red. */
static void
rgb_to_hsv (double *color)
{
  const double least = MIN (color[0], MIN (color[1], color[2]));
  const guint top = color[0] >= MAX (color[1], color[2]) ? 0 : color[1] >= color[2] ? 1 : 2;
  const double value = color[top], chroma = value - least;
  const double hue = chroma > 0 ? (2 * top + (color[(top + 1) % 3] - color[(top + 2) % 3]) / chroma) / 6 : 0;

  color[HUE] = hue - floor (hue);
  color[SATURATION] = value > 0 ? chroma / value : 0;
  color[VALUE] = value;
}

static void
hsv_to_rgb (double *color)
{
  const double sixths = 6 * color[HUE], saturation = color[SATURATION], value = color[VALUE];

  for (guint i = 0; i < 3; i++) {
    double distance = fabs (remainder (sixths - 2 * i, 6));

    color[i] = value * (1 - saturation * CLAMP (distance - 1, 0, 1));
  }
}

/* A grey takes the other hue. Half a turn is a tie, which goes the way that does not cross red. */
static void
align_hues (double *from, double *to)
{
  if (from[SATURATION] == 0)
    from[HUE] = to[HUE];
  else if (to[SATURATION] == 0)
    to[HUE] = from[HUE];
  else if (fabs (to[HUE] - from[HUE]) > 0.5 + 1e-6)
    to[HUE] += to[HUE] > from[HUE] ? -1 : 1;
}

static void
apply_matrix (const double matrix[3][3], double *color)
{
  const double given[3] = { color[0], color[1], color[2] };

  for (guint i = 0; i < 3; i++)
    color[i] = kl_dot (matrix[i], given, 3);
}

/* The matrices are those of Björn Ottosson's definition of Oklab. */
static void
rgb_to_oklab (double *color)
{
  static const double to_cones[3][3] = {
    { 0.4122214708, 0.5363325363, 0.0514459929 },
    { 0.2119034982, 0.6806995451, 0.1073969566 },
    { 0.0883024619, 0.2817188376, 0.6299787005 },
  };
  static const double to_lab[3][3] = {
    { 0.2104542553, 0.7936177850, -0.0040720468 },
    { 1.9779984951, -2.4285922050, 0.4505937099 },
    { 0.0259040371, 0.7827717662, -0.8086757660 },
  };

  for (guint i = 0; i < 3; i++)
    color[i] = color[i] <= 0.04045 ? color[i] / 12.92 : pow ((color[i] + 0.055) / 1.055, 2.4);
  apply_matrix (to_cones, color);
  for (guint i = 0; i < 3; i++)
    color[i] = cbrt (color[i]);
  apply_matrix (to_lab, color);
}

/* The way between two colours can leave the gamut, so light is kept from going negative. */
static void
oklab_to_rgb (double *color)
{
  static const double to_cones[3][3] = {
    { 1, 0.3963377774, 0.2158037573 },
    { 1, -0.1055613458, -0.0638541728 },
    { 1, -0.0894841775, -1.2914855480 },
  };
  static const double to_light[3][3] = {
    { 4.0767416621, -3.3077115913, 0.2309699292 },
    { -1.2684380046, 2.6097574011, -0.3413193965 },
    { -0.0041960863, -0.7034186147, 1.7076147010 },
  };

  apply_matrix (to_cones, color);
  for (guint i = 0; i < 3; i++)
    color[i] = color[i] * color[i] * color[i];
  apply_matrix (to_light, color);
  for (guint i = 0; i < 3; i++)
    color[i] = color[i] <= 0.0031308 ? 12.92 * MAX (color[i], 0) : 1.055 * pow (color[i], 1 / 2.4) - 0.055;
}

static const KlSpace hsv = { .encode = rgb_to_hsv, .decode = hsv_to_rgb, .align = align_hues };
static const KlSpace oklab = { .encode = rgb_to_oklab, .decode = oklab_to_rgb };

const KlNodeInfo kl_color_interpolator_nodes[] = {
  { KL_NODE_INFO_INIT, .name = "hsv", .help = "Smooth in hue, saturation and value. Hue goes the short way.",
    .types = "color",
    .interpolation =
      &(const KlInterpolation){ "hsv", .find_slope = kl_corner_compute_smooth_slope, .space = &hsv } },
  { KL_NODE_INFO_INIT, .name = "oklab", .help = "Smooth in Oklab, where equal steps look equal.",
    .types = "color",
    .interpolation =
      &(const KlInterpolation){ "oklab", .find_slope = kl_corner_compute_smooth_slope, .space = &oklab } },
  { 0 },
};
