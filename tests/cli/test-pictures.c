/* What plot, preview and graph leave behind, read back pixel by pixel. */
#include "support.h"

#include <cairo.h>
#include <sys/wait.h>

#define ELEVATOR "$data/elevator.yaml"

static char *folder;

/* Runs a shell script in the test's folder, and checks its status and all that it prints against a glob. */
static void
run (const char *command, int expected_status, const char *pattern)
{
  g_autofree char *script = g_strconcat (
    "data=\"$G_TEST_SRCDIR/data\"; keyloom () { \"$KEYLOOM_COMMAND\" \"$@\"; }; exec 2>&1; ", command, NULL);
  g_autofree char *printed = NULL;
  int status;

  g_assert_true (g_spawn_sync (folder, (char **) (const char *[]){ "/bin/sh", "-c", script, NULL }, NULL,
                               G_SPAWN_DEFAULT, NULL, NULL, &printed, NULL, &status, NULL));
  if (WEXITSTATUS (status) != expected_status || !g_pattern_match_simple (pattern, printed))
    g_test_fail_printf ("%s gave status %d, and printed\n%s", command, WEXITSTATUS (status), printed);
}

static void
write_scene (const char *nodes)
{
  g_autofree char *path = g_build_filename (folder, "scene.yaml", NULL),
                  *text = g_strdup_printf ("{keyloom: 1, nodes: {%s}}", nodes);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

typedef struct {
  int width, height;
  int count, top, bottom; /* of the pixels that are near a colour */
} Ink;

/* Looks at the columns from @left to before @right, below any heading. */
static Ink
find_ink (const char *name, guint32 color, int left, int right)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  cairo_surface_t *image = cairo_image_surface_create_from_png (path);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  Ink ink = { cairo_image_surface_get_width (image), cairo_image_surface_get_height (image) };

  g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
  for (int y = 28; y < ink.height; y++)
    for (int x = left; x < MIN (right, ink.width); x++) {
      int distance = 0;

      for (int shift = 0; shift < 24; shift += 8)
        distance += abs ((int) (pixels[y * ink.width + x] >> shift & 255) - (int) (color >> shift & 255));
      ink.top = distance < 90 && ink.count++ == 0 ? y : ink.top;
      ink.bottom = distance < 90 ? y : ink.bottom;
    }
  cairo_surface_destroy (image);
  return ink;
}

enum { BLACK = 0x2e2e34, PURPLE = 0x9141ac, BLUE = 0x2a6fdb };

/* How far up a curve from 0 to 1 is, a quarter of the way along. */
static double
read_quarter (const char *options)
{
  g_autofree char *command = g_strconcat ("keyloom plot scene.yaml -o a.png --size 900x600 ", options, NULL);
  Ink start, quarter, end;

  run (command, 0, "");
  start = find_ink ("a.png", PURPLE, 62, 66);
  quarter = find_ink ("a.png", PURPLE, 272, 276);
  end = find_ink ("a.png", PURPLE, 878, 882);
  return (double) (start.top - quarter.top) / (start.top - end.top);
}

static void
test_curves (void)
{
  write_scene ("t: {type: track.float, keys: [{at: 0, value: 0}, {at: 4, value: 1}]}");
  g_assert_cmpfloat_with_epsilon (read_quarter (""), 0.15625, 0.01);
  g_assert_cmpfloat_with_epsilon (read_quarter ("--display linear"), 0.25, 0.01);
  g_assert_cmpfloat_with_epsilon (read_quarter ("--display pop-through"), 0, 0.01);
  write_scene ("t: {type: track.float, driver: 1, keys: [{at: 0, value: 0}, {at: 4, value: 1}]}");
  g_assert_cmpfloat (read_quarter (""), <, 0.2);
  run ("keyloom plot " ELEVATOR " -o a.png --size 400x200", 0, "");
  g_assert_cmpint (find_ink ("a.png", PURPLE, 0, 0).height, ==, 3 * 200);
}

static void
test_overlay (void)
{
  Ink ink;

  write_scene ("t: {type: track.float, keys: [{at: 0, value: 0}, {at: 4, value: 1}]}");
  run ("keyloom plot scene.yaml -o a.png --overlay --size 900x600", 0, "");

  /* Half-way, two modes are half-way up, and pop-through is still at the bottom. */
  ink = find_ink ("a.png", PURPLE, 462, 482);
  g_assert_cmpint (ink.bottom - ink.top, >, 200);
  run ("keyloom plot scene.yaml -o a.svg --overlay && grep -o 'dasharray[^;]*' a.svg | sort -u | wc -l", 0,
       "2\n");
}

static void
test_path_has_a_dot_for_each_frame (void)
{
  int counts[2];

  write_scene (
    "t: {type: track.vec3, interpolator: linear, keys: [{at: 0, value: [0, 1, 0]}, {at: 1, value: [9, 3, 0]}]}");
  for (int i = 0; i < 2; i++) {
    run (i ? "keyloom plot scene.yaml t.value --path --view front --fps 41 -o a.png"
           : "keyloom plot scene.yaml t.value --path --view front --fps 11 -o a.png",
         0, "");
    counts[i] = find_ink ("a.png", BLUE, 0, G_MAXINT).count;
  }
  g_assert_cmpfloat_with_epsilon ((double) counts[1] / counts[0], 4, 0.8);
}

/* It passes its middle key at 0.5 s, so a diamond for 1 s would be in the wrong place. */
static void
test_followed_path (void)
{
  write_scene (
    "t: {type: follow-path.vec2, duration: 2, keys: [{at: 0, value: [0, 1]}, {at: 1, value: [1, 2]}, {at: 2, value: [4, 5]}]}");
  run ("keyloom plot scene.yaml t.value --path --view front -o a.png", 0, "");
  g_assert_cmpint (find_ink ("a.png", BLUE, 0, G_MAXINT).count, >, 0);
  g_assert_cmpint (find_ink ("a.png", BLACK, 300, G_MAXINT).count, ==, 0);
}

static void
test_preview (void)
{
  Ink low, held, high;

  run ("keyloom preview " ELEVATOR " --view front --fps 1 -o 'f-##.png' && ls f-*", 0,
       "f-00.png\n*f-06.png\nf-07.png\n");
  low = find_ink ("f-00.png", BLACK, 0, G_MAXINT);
  held = find_ink ("f-03.png", BLACK, 0, G_MAXINT);
  high = find_ink ("f-07.png", BLACK, 0, G_MAXINT);

  /* A box is 2 high, and the floors are 3 apart. */
  g_assert_cmpfloat_with_epsilon (low.bottom - held.bottom, 1.5 * (low.bottom - low.top), 4);
  g_assert_cmpfloat_with_epsilon (held.bottom - high.bottom, low.bottom - held.bottom, 2);

  run ("keyloom preview $data/hero.yaml --clip run --size 200x150 -o a.png", 0, "");
  g_assert_cmpint (find_ink ("a.png", BLACK, 0, 0).width, ==, 4 * 200);
  g_assert_cmpint (find_ink ("a.png", BLACK, 0, 0).height, ==, 3 * 150);
  g_assert_cmpint (find_ink ("a.png", BLACK, 0, 200).count, !=, find_ink ("a.png", BLACK, 200, 400).count);
}

static void
test_names_stay_text (void)
{
  g_autofree char *dot = g_find_program_in_path ("dot");

  write_scene (
    "'a\"] -> \\N &lt; <b>': {type: track.string, keys: [{at: 0, value: '<script>'}]}, r: {type: value.string, value: {from: 'a\"] -> \\N &lt; <b>.value'}}");
  run ("keyloom plot scene.yaml -o a.svg && grep -c '<script\\|<b>' a.svg", 1, "0\n");
  run ("keyloom graph scene.yaml", 0, "digraph {*n0 -> n1 [label=\"value → value\"]\n}\n");
  run ("keyloom graph $data/timeline.yaml | grep -c -- '->'", 1, "0\n");
  if (dot)
    run ("keyloom graph scene.yaml | dot -Tsvg | grep -F 'a&quot;] &#45;&gt; \\N &amp;lt; &lt;b&gt;' | wc -l",
         0, "1\n");
}

static void
test_huge_numbers (void)
{
  write_scene (
    "t: {type: track.float, keys: [{at: 0, value: 1.7e308}, {at: 1, value: -1.7e308}, {at: 2, value: 0, in: {slope: 1e308}}]},"
    "v: {type: track.vec3, keys: [{at: 0, value: [3e38, 0, 0]}, {at: 1e-9, value: [-3e38, 3e38, 1]}]},"
    "a: {type: transform, position: {from: v.value}, scale: [3e38, 3e38, 0]}, b: {type: transform, parent: {from: a.world}, scale: [3e38, 1, 1]}");
  run (
    "keyloom plot scene.yaml t.value v.value b.world --overlay -o a.png && keyloom plot scene.yaml b.world --path --overlay -o a.svg && keyloom preview scene.yaml -o a.png",
    0, "");
}

static void
test_refusals (void)
{
  run ("echo old > a.png; keyloom plot " ELEVATOR " cabin.scal -o a.png", 1, "*did you mean 'scale'?\n");
  run ("keyloom plot " ELEVATOR " doors.value --path -o a.png", 1, "*is a float, and a path needs*");
  run ("keyloom preview $data/light.yaml -o a.png", 1, "*no transform to draw*");
  run ("keyloom preview " ELEVATOR " --fps 1000 -o a.png", 2, "*a sheet can have 400 frames*");
  run ("keyloom plot " ELEVATOR " --size 9x9 -o a.png", 2, "*--size takes WxH*");
  run ("keyloom plot " ELEVATOR " -o a.jpg", 2, "*ends in .png or .svg*");
  run ("keyloom plot " ELEVATOR " -o none/a.png", 1, "cannot write none/a.png: *");
  run ("cat a.png*", 0, "old\n");
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  folder = g_dir_make_tmp (NULL, NULL);
  g_test_add_func ("/pictures/curves", test_curves);
  g_test_add_func ("/pictures/overlay", test_overlay);
  g_test_add_func ("/pictures/path-has-a-dot-for-each-frame", test_path_has_a_dot_for_each_frame);
  g_test_add_func ("/pictures/followed-path", test_followed_path);
  g_test_add_func ("/pictures/preview", test_preview);
  g_test_add_func ("/pictures/names-stay-text", test_names_stay_text);
  g_test_add_func ("/pictures/huge-numbers", test_huge_numbers);
  g_test_add_func ("/pictures/refusals", test_refusals);
  status = g_test_run ();
  run ("rm -r \"$PWD\"", 0, "");
  g_free (folder);
  return status;
}
