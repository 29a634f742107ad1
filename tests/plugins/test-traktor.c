/* The Traktor plugin, held against the formulas of its spline. */
#include "play/stage.h"

#include <glib/gstdio.h>
#include <locale.h>

#define ID "00000000-0000-0000-0000-000000000001"
#define THEATER(acts) "<item type='traktor.theater.TheaterComponentData'><acts>" acts "</acts></item>"
#define ACT(tracks) "<item><name>START</name><duration>5</duration><tracks>" tracks "</tracks></item>"
#define TRACK(more, keys) \
  "<item><entityId>{" ID "}</entityId>" more "<path><keys>" keys "</keys></path></item>"
#define KEY(time, position) \
  "<item><T>" time "</T><position>" position "</position><orientation>0 0 0 1</orientation></item>"
#define WITH_KEYS(keys) THEATER (ACT (TRACK ("", "\n" keys)))

typedef struct {
  double time, tcb[3], point[3];
} Key;

static const Key keys[] = {
  { 0, { 0.25, 0, 0.5 }, { 2, 0, 1 } },       { 0.75, { -0.5, 0.25, 0 }, { 5, 3, -1 } },
  { 3, { 0, -0.75, -0.5 }, { -1, 4, 6 } },    { 3.5, { 0, -0.75, -0.5 }, { -6, 1, 2 } },
  { 6, { 0.75, 0.5, 0.25 }, { -2, -2, -5 } },
};

enum { N_KEYS = G_N_ELEMENTS (keys) };

static const Key *
get_key (int index, gboolean closed)
{
  return &keys[closed ? (index + N_KEYS) % N_KEYS : CLAMP (index, 0, N_KEYS - 1)];
}

static double
get_key_time (int index, gboolean closed)
{
  const double end = keys[N_KEYS - 1].time;

  return index == N_KEYS ? end : keys[index].time * (closed ? end / (2 * end - keys[N_KEYS - 2].time) : 1);
}

/* Hermite's form, with one blended tcb for both tangents. */
static void
find_point (double time, gboolean closed, double point[3])
{
  int k = 0;
  double u, tcb[3];

  while (k < N_KEYS - 2 + closed && time >= get_key_time (k + 1, closed))
    k++;
  u = (time - get_key_time (k, closed)) / (get_key_time (k + 1, closed) - get_key_time (k, closed));
  for (guint i = 0; i < 3; i++)
    tcb[i] = (1 - u) * get_key (k, closed)->tcb[i] + u * get_key (k + 1, closed)->tcb[i];
  for (guint i = 0; i < 3; i++) {
    const double p = get_key (k - 1, closed)->point[i], a = get_key (k, closed)->point[i],
                 b = get_key (k + 1, closed)->point[i], n = get_key (k + 2, closed)->point[i];
    const double d0 =
      (1 - tcb[0]) / 2 * ((1 + tcb[1]) * (1 + tcb[2]) * (a - p) + (1 - tcb[1]) * (1 - tcb[2]) * (b - a));
    const double d1 =
      (1 - tcb[0]) / 2 * ((1 - tcb[1]) * (1 + tcb[2]) * (b - a) + (1 + tcb[1]) * (1 - tcb[2]) * (n - b));

    point[i] = (2 * u * u * u - 3 * u * u + 1) * a + (3 * u * u - 2 * u * u * u) * b +
               (u * u * u - 2 * u * u + u) * d0 + (u * u * u - u * u) * d1;
  }
}

static double
sum_chords (double from, double to, gboolean closed)
{
  double sum = 0, a[3], b[3];

  for (guint i = 0; i < 100000; i++) {
    find_point (from + (to - from) * i / 1e5, closed, a);
    find_point (from + (to - from) * (i + 1) / 1e5, closed, b);
    sum += hypot (hypot (a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
  }
  return sum;
}

static KlGraph *
make_tracks (void)
{
  KlGraph *graph = load_nodes ("t: {type: track.vec3, interpolator: traktor}, rest: {type: track.vec3}, "
                               "x: {type: track.float, interpolator: traktor}");

  for (guint i = 0; i < 2 * N_KEYS; i++) {
    g_autoptr (KlValue) value = kl_value_new_numbers (keys[i / 2].point, i % 2 ? 1 : 3);
    g_autoptr (KlKey) key = kl_key_new (keys[i / 2].time, value);

    kl_key_set_tcb (key, keys[i / 2].tcb);
    g_assert_cmpuint (kl_track_add_key (track_of (graph, i % 2 ? "x" : "t"), key, NULL), >, 0);
  }
  return graph;
}

static void
assert_on_curve (const KlValue *value, double time, gboolean closed)
{
  double point[3];

  find_point (time, closed, point);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon (((const float *) kl_value_get_data (value))[i], point[i], 1e-6);
}

static void
test_curve (void)
{
  g_autoptr (KlGraph) graph = make_tracks ();
  g_autoptr (KlPath) loop = kl_track_measure_path (track_of (graph, "t"), TRUE, NULL);

  for (guint i = 0; i <= 120; i++) {
    g_autoptr (KlValue) open = read_at (graph, "t.value", i / 20.0),
                        closed = kl_path_sample (loop, i / 20.0 - 6);

    assert_on_curve (open, i / 20.0, FALSE);
    assert_on_curve (closed, i / 20.0, TRUE);
    g_assert_cmpfloat_with_epsilon (float_at (graph, "x.value", i / 20.0),
                                    *(const float *) kl_value_get_data (open), 1e-6);
  }
}

static void
test_path_operations (void)
{
  for (int closed = 0; closed < 2; closed++) {
    g_autoptr (KlGraph) graph = make_tracks ();
    KlTrack *track = track_of (graph, "t");
    g_autoptr (KlPath) path = kl_track_measure_path (track, closed, NULL);

    g_assert_cmpfloat_with_epsilon (kl_path_get_length (path), sum_chords (0, 6, closed), 1e-4);
    g_assert_cmpfloat_with_epsilon (kl_path_measure (path, 1, 4.5), sum_chords (1, 4.5, closed), 1e-4);
    g_assert_cmpfloat_with_epsilon (sum_chords (0, kl_path_find_time (path, 17), closed), 17, 1e-4);
    g_assert_true (kl_track_normalize_path (track, closed, NULL));
    for (guint i = 0; i < N_KEYS; i++) {
      g_autoptr (KlKey) key = kl_track_get_key (track, i + 1);

      g_assert_cmpfloat_with_epsilon (kl_key_get_at (key),
                                      sum_chords (0, get_key_time ((int) i, closed), closed) /
                                        sum_chords (0, get_key_time (N_KEYS - 1, closed), closed),
                                      1e-5);
    }
  }
}

static void
test_split (void)
{
  g_autoptr (KlGraph) graph = make_tracks ();
  KlTrack *track = track_of (graph, "t"), *rest = track_of (graph, "rest");
  g_autoptr (KlKey) cut = NULL;
  GError *error = NULL;

  kl_track_split (track, 3, rest, TRUE, &error);
  assert_failed (&error, KL_ERROR_INVALID, "*bake the track first");
  g_assert_true (kl_track_split (track, 2, rest, FALSE, NULL));
  g_assert_cmpuint (kl_track_get_n_keys (track), ==, 3);
  g_assert_cmpuint (kl_track_get_n_keys (rest), ==, 4);
  cut = kl_track_get_key (rest, kl_track_get_key_id (rest, 0));
  assert_on_curve (kl_key_get_value (cut), 2, FALSE);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat (kl_key_get_tcb (cut)[i], ==, keys[1].tcb[i]);
  assert_value (graph, "rest.value", 1.5, "[-6, 1, 2]");
}

static KlGraph *
import_bytes (const char *name, const char *bytes, gssize size, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *path = g_build_filename (folder, name, NULL);
  KlGraph *graph;

  g_assert_true (g_file_set_contents (path, bytes, size, NULL));
  graph = kl_graph_new_from_file (path, error);
  g_remove (path);
  g_rmdir (folder);
  return graph;
}

static KlGraph *
import (const char *xml)
{
  g_autoptr (GError) error = NULL;
  KlGraph *graph = import_bytes ("a.xml", xml, -1, &error);

  g_assert_no_error (error);
  return graph;
}

static char *
read_harbor (void)
{
  char *text;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "tests/plugins/harbor.xdi", NULL),
                                      &text, NULL, NULL));
  return text;
}

/* The shape of the document's example: two keys, and no scene around them. */
static void
test_fragment (void)
{
  g_autoptr (Stage) stage =
    stage_new_for (import (WITH_KEYS (KEY ("1", "-32 8 0 1") KEY ("5", " 0,\t0 ,\n-64.0,1 "))));

  stage_play (stage, "START", NULL);
  assert_at (stage, 0, ID ".position", "[-32, 8, 0]");
  assert_at (stage, 2, ID ".position", "[-25.5, 6.375, -13]");
  assert_at (stage, 9, ID ".world", "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -64, 1]");
}

static void
check_harbor (KlGraph *graph)
{
  g_autoptr (Stage) stage = stage_new_for (graph);
  g_autoptr (KlTheater) theater = kl_theater_new (graph, stage->player, 0);

  assert_near (graph, "Camera.rotation", 0, "[0.1, 0.7, -0.5, 0.5]");
  assert_near (graph, "Flag.world", 0, "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 12, 5, 0, 1]");

  /* Each looks at another, and the flag is placed in the world. */
  kl_theater_play (theater, "WAVE", NULL);
  assert_at (stage, 1, "Camera.rotation", "[0, 0, 0, 1]");
  assert_at (stage, 1, "Flag.world", "[0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 7, 0, -3, 1]");
  kl_theater_play (theater, "FREE", NULL);
  assert_at (stage, 2, "Camera.world", "[0, 0, -1, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 1]");

  /* The flag rides on the ferry, and the camera follows it. */
  kl_player_reset (stage->player);
  assert_log (stage, NULL);
  kl_theater_play (theater, "SAIL", NULL);
  assert_at (stage, 2.5, "Camera.rotation", "{euler: [0, 90, 0]}");
  assert_at (stage, 4, "Camera-values.value", "[50, 0, 0, 0]");
  assert_at (stage, 7, "Camera.rotation", "[0, 0, 0, 1]");
  assert_log (stage, "2:started:SAIL 3:marker:Färja/horn 6:marker:Färja/SoundEventData 6:finished:SAIL");

  /* The ferry's own act counts from the ferry. */
  kl_theater_play (theater, "LOWER", NULL);
  assert_at (stage, 8, "Flag.world", "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 12, 1]");
}

static void
test_scene (void)
{
  g_autofree char *xml = read_harbor (), *saved = NULL;
  KlGraph *graph = import (xml);

  saved = save_text (graph);
  check_harbor (graph);
  check_harbor (load_text (saved));
}

static void
test_saving_keeps_every_bit (void)
{
  g_autofree char *xml = read_harbor ();
  g_autoptr (Stage) first = stage_new_for (import (xml));
  g_autofree char *saved = save_text (first->graph);
  g_autoptr (Stage) second = stage_new_for (load_text (saved));

  stage_play (first, "SAIL", NULL);
  stage_play (second, "SAIL", NULL);
  for (guint i = 0; i < 40; i++) {
    g_autoptr (KlValue) a = NULL, b = NULL;

    stage_run_to (first, i / 10.0);
    stage_run_to (second, i / 10.0);
    a = read_at (first->graph, "Camera.world", 0);
    b = read_at (second->graph, "Camera.world", 0);
    g_assert_true (kl_value_equal (a, b));
  }
}

static void
test_as_people_save_it (void)
{
  static const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };
  g_autofree char *xml = read_harbor ();
  g_autoptr (KlGraph) clean = import (xml);
  g_autofree char *expected = save_text (clean);
  g_autoptr (GString) text = g_string_prepend (g_string_new (xml), "\xef\xbb\xbf");

  g_string_replace (text, "\n", "\r\n", 0);
  (void) setlocale (LC_NUMERIC, "de_DE");
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++) {
    gsize size;
    g_autofree char *bytes = g_convert (text->str, -1, encodings[i], "UTF-8", NULL, &size, NULL);
    g_autoptr (KlGraph) graph = import_bytes ("HARBOR.XDI", bytes, (gssize) size, NULL);

    assert_saves_as (graph, expected);
  }
  (void) setlocale (LC_NUMERIC, "C");
}

static void
test_odd_acts (void)
{
  g_autoptr (Stage) stage = stage_new_for (import (THEATER (ACT (TRACK ("", KEY ("0", "9 9 9")) TRACK (
    "<lookAtEntityId>00000000-0000-0000-0000-000000000002</lookAtEntityId>", KEY ("0", "1 2 3"))) ACT (""))));

  stage_play (stage, "START", NULL);
  assert_at (stage, 0, ID ".world", "[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]");
  g_assert_nonnull (
    strstr (kl_node_get_note (KL_NODE (clip_of (stage->graph, "START"))), "002 is not in the file"));
  g_assert_cmpfloat (kl_clip_get_duration (clip_of (stage->graph, "START-2")), ==, 0);
}

static void
test_looking_at_its_own_load (void)
{
  g_autofree char *xml = read_harbor ();
  g_autoptr (GString) text = g_string_new (xml);
  GError *error = NULL;

  g_string_replace (text,
                    "000B}</entityId>\n\t\t\t\t\t\t\t<lookAtEntityId>{00000000-0000-0000-0000-000000000000",
                    "000B}</entityId><lookAtEntityId>{00000000-0000-0000-0000-00000000000C", 0);
  g_assert_null (import_bytes ("a.xml", text->str, -1, &error));
  assert_failed (&error, KL_ERROR_CYCLE, "*/a.xml:12:3: *Färja.world*");
}

static void
test_faults (void)
{
  static const struct {
    const char *xml, *message;
    KlError code;
  } cases[] = {
    { "", "1:1: *empty*" },
    { "<scene/>", "1:1: the file has no Traktor theater*" },
    { "<a>\n <b></a>", "2:5: *was closed*" },
    { "<a>\n\xe4</a>", "2:1: this is not UTF-8*" },
    { WITH_KEYS (KEY ("0,5", "0 0 0 1")), "2:7: *0,5*" },
    { WITH_KEYS (KEY ("0", "1,5,2,3,1")), "2:15: expected 4 numbers in <position>, not 5; a decimal comma*" },
    { WITH_KEYS (KEY ("0", "1,5 2 3")), "2:15: *both commas and spaces*" },
    { WITH_KEYS (KEY ("0", "1,5, 2, 3")), "2:15: '1,5' may be one number or two*" },
    { WITH_KEYS ("0 1 2 3"), "*expected elements in <keys>, and not text" },
    { WITH_KEYS ("<item>1<T>0</T></item>"), "2:8: <item> has both text and elements" },
    { WITH_KEYS ("<item><T>0</T><t>1</t></item>"), "2:15: <t> is given twice" },
    { "<a/>\n<a/>", "2:1: a second document*" },
    { "<a type='x' type='y'/>", "1:1: the attribute 'type' is given twice" },
    { "<a type='EntityData'><name/>\n<name/></a>", "2:1: <name> is given twice" },
    { THEATER (ACT (TRACK ("<events><item><T>1</T>\n<T>2</T><event/></item></events>", ""))),
      "2:1: <T> is given twice" },
    { WITH_KEYS (KEY ("0", "1 2")), "2:15: expected 4 numbers in <position>, not 2" },
    { WITH_KEYS (KEY ("0", "1 2 nan 1")), "2:15: *nan*" },
    { WITH_KEYS (KEY ("0", "1 2 1e39 1")), "2:15: 1e39 is too large" },
    { WITH_KEYS ("<item><T>0</T></item>"), "2:1: this <item> has no <position>" },
    { WITH_KEYS ("<item><T>0</T><T>1</T></item>"), "2:15: <T> is given twice" },
    { WITH_KEYS ("<item><tbc/></item>"), "2:7: unknown element <tbc>; expected <T>, <tcb>*" },
    { THEATER (ACT (TRACK ("\n<lookAtEntityId>hero</lookAtEntityId>", ""))), "2:1: expected a GUID*'hero'" },
    { THEATER ("<item>\n<duration>-1</duration></item>"), "2:1: a duration cannot be negative" },
    { THEATER (ACT ("\n<item version='4'/>")), "2:1: this track has the version 4*", KL_ERROR_VERSION },
  };
  g_autoptr (GString) deep = g_string_new (NULL);
  GError *error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *pattern = g_strconcat ("*/a.xml:", cases[i].message, NULL);

    g_assert_null (import_bytes ("a.xml", cases[i].xml, -1, &error));
    assert_failed (&error, cases[i].code, pattern);
  }
  for (guint i = 0; i < 100000; i++)
    g_string_append (deep, "<a>");
  g_assert_null (import_bytes ("a.xml", deep->str, -1, &error));
  assert_failed (&error, KL_ERROR_LIMIT, "*:1:3001: elements are nested more than 1000 deep");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/traktor/curve", test_curve);
  g_test_add_func ("/traktor/path-operations", test_path_operations);
  g_test_add_func ("/traktor/split", test_split);
  g_test_add_func ("/traktor/fragment", test_fragment);
  g_test_add_func ("/traktor/scene", test_scene);
  g_test_add_func ("/traktor/saving-keeps-every-bit", test_saving_keeps_every_bit);
  g_test_add_func ("/traktor/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/traktor/odd-acts", test_odd_acts);
  g_test_add_func ("/traktor/looking-at-its-own-load", test_looking_at_its_own_load);
  g_test_add_func ("/traktor/faults", test_faults);
  return g_test_run ();
}
