/* A real GEGL graph, whose colour is an object and whose properties belong to its operations. */
#include "support.h"

#include <gegl.h>

static void
color_to_numbers (const GValue *value, double *rgba)
{
  if (g_value_get_object (value))
    gegl_color_get_rgba (g_value_get_object (value), &rgba[0], &rgba[1], &rgba[2], &rgba[3]);
}

static void
color_from_numbers (const double *rgba, GValue *value)
{
  GeglColor *color = gegl_color_new (NULL);

  gegl_color_set_rgba (color, rgba[0], rgba[1], rgba[2], rgba[3]);
  g_value_take_object (value, color);
}

static void
check_pixel (GeglNode *node, const float expected[4])
{
  float pixel[4];

  gegl_node_blit (node, 1, GEGL_RECTANGLE (0, 0, 1, 1), babl_format ("RGBA float"), pixel,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_CACHE);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (pixel[i], expected[i], 1e-5);
}

static void
test_rendered_pixels (void)
{
  g_autoptr (GeglNode) picture = gegl_node_new ();
  GeglNode *fill = gegl_node_new_child (picture, "operation", "gegl:color", NULL);
  GeglNode *crop = gegl_node_new_child (picture, "operation", "gegl:crop", "width", 4.0, "height", 4.0, NULL);
  GeglNode *fade = gegl_node_new_child (picture, "operation", "gegl:opacity", NULL);
  g_autoptr (KlGraph) graph = kl_graph_new ();
  KlTrack *color, *opacity;

  gegl_node_link_many (fill, crop, fade, NULL);
  g_assert_true (kl_registry_map_gtype (kl_registry_get (), GEGL_TYPE_COLOR, "color", color_to_numbers,
                                        color_from_numbers, NULL));
  color = kl_graph_animate (graph, G_OBJECT (gegl_node_get_gegl_operation (fill)), "value", NULL);
  opacity = kl_graph_animate (graph, G_OBJECT (gegl_node_get_gegl_operation (fade)), "value", NULL);
  g_assert_true (kl_track_add_key_string (color, 0, "#0000ff", NULL) &&
                 kl_track_add_key_string (color, 2, "#ffff00", NULL));
  g_assert_true (kl_node_set_string (KL_NODE (color), "interpolator", "hsv", NULL));
  g_assert_true (kl_track_add_key_float (opacity, 0, 1) && kl_track_add_key_float (opacity, 2, 0.5));

  kl_graph_update (graph, 0);
  check_pixel (fade, (const float[]){ 0, 0, 1, 1 });
  kl_graph_update (graph, 1);
  check_pixel (fade, (const float[]){ 0, 1, 0.5F, 0.75F });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  gegl_init (NULL, NULL);
  g_test_add_func ("/gegl/rendered-pixels", test_rendered_pixels);
  return g_test_run ();
}
