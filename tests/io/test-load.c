#include "support.h"

#define SCENE "keyloom: 1\nnodes:\n"
#define TRACK SCENE "  a:\n    type: track.float\n"
#define EMIT \
  "keyloom: 1\ncontrollers:\n  k:\n    states:\n      s:\n        steps:\n        - emit: e\n          payload: "
#define CLEAN \
  "keyloom: 1\nfps: 10\nnodes:\n  tür:\n    type: track.float\n    keys:\n      - {at: 0, value: 0.5, easing: quad-in}\n      - {at: 20f, value: 4.5}\n"

static KlGraph *
load_bytes (const char *data, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  return kl_graph_new_from_bytes (bytes, "f", error);
}

static void
check_is_clean_scene (const char *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KlGraph) graph = load_bytes (data, size, &error), saved = NULL;
  g_autofree char *text = NULL;

  g_assert_no_error (error);
  assert_value (graph, "tür.value", 1, "1.5");
  saved = load_text (text = save_text (graph));
  assert_value (saved, "tür.value", 1, "1.5");
}

static void
test_as_people_write (void)
{
  static const char *const scenes[] = {
    CLEAN,
    "\xef\xbb\xbf" CLEAN,
    "%YAML 1.1\n---\n" CLEAN "...\n",
    "---\n" CLEAN "---\n",
    "keyloom: 1\r\nnodes:\r\n  tür: # it\r\n    type: track.float\r\n    keys: [{at: 0, value: .5, easing: quad-in}, {at: 2, value: 45e-1}]\r\n",
    "nodes:\n  tür:\n    keys:\n    - value: '4.5'\n      at: 20F\n    - {EASING: QUAD_IN, At: 0, value: !!float 0.5}\n    Type: Track.Float\nFPS: 10\nKeyloom: '1'",
    "{\n\t\"keyloom\": 1,\n\t\"nodes\": {\"t\\u00fcr\": {\"type\": \"track.float\", \"columns\": {\"at\": [0, 2], \"value\": [0.5, 4.5], \"easing\": [\"quad-in\", null]}}}\n}",
    SCENE
    "  base: &base {type: track.float, driver: 9, keys: [&k {at: 0, value: 0.5, easing: quad-in}, {<<: *k, at: 2, value: 4.5}]}\n  tür: {<<: *base, Driver: 1}\n",
    SCENE
    "  <<: {tür: {type: value.float, value: {from: a.b.value}}}\n  a.b: {type: value.float, value: 1.5}\n",
  };
  static const char *const encodings[] = { "UTF-16LE", "UTF-16BE" };

  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++)
    check_is_clean_scene (scenes[i], strlen (scenes[i]));
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++) {
    gsize size;
    g_autofree char *data = g_convert ("\xef\xbb\xbf" CLEAN, -1, encodings[i], "UTF-8", NULL, &size, NULL);

    check_is_clean_scene (data, size);
  }
}

static void
test_refusals (void)
{
  static const struct {
    const char *text;
    KlError code;
    const char *pattern;
  } cases[] = {
    { "", KL_ERROR_INVALID, "f:1:1: the file is empty*" },
    { "nodes: {}", KL_ERROR_INVALID, "f:1:1: *'keyloom: 1'" },
    { "nodes: {a: {new: 1}}\nkeyloom: 7", KL_ERROR_VERSION, "f:2:10: *format 7*" },
    { "keyloom: 1\nnode: {}", KL_ERROR_INVALID, "f:2:1: *did you mean 'nodes'?" },
    { "keyloom: 1\nfps: 0", KL_ERROR_INVALID, "f:2:6: *positive*" },
    { "keyloom: 1\nnodes: [a]", KL_ERROR_INVALID, "f:2:8: expected nodes by name*" },
    { "keyloom: 1\n---\nkeyloom: 1", KL_ERROR_INVALID, "f:2:1: a second document*" },
    { SCENE "\ta: 1", KL_ERROR_INVALID, "f:3:1: *tab" },
    { "```yaml\n" SCENE "```", KL_ERROR_INVALID, "f:1:1: this fence is Markdown*" },
    { "keyloom:\u00a01\nnodes: {}", KL_ERROR_INVALID, "f:2:6: a no-break space comes before this*" },
    { SCENE "  a: {type: time", KL_ERROR_INVALID, "f:4:1: *starts at 3:6" },
    { SCENE "  t\xfcr: {type: time}", KL_ERROR_INVALID, "f:3:4: this is not UTF-8*" },
    { SCENE "  a: *gone", KL_ERROR_INVALID, "f:3:6: no anchor '&gone'*" },
    { SCENE "  a: !mine {type: time}", KL_ERROR_INVALID, "f:3:6: the tag '!mine'*" },
    { SCENE "  \"a\\0b\": {type: time}", KL_ERROR_INVALID, "f:3:3: *character 0" },
    { SCENE "  a: {type: track.float, keys: [{at: 0, value: 0, slope: 1, out-slope: 2}]}", KL_ERROR_INVALID,
      "f:3:72: 'slope' gives this handle's slope already" },
    { SCENE "  a: {type: time}\n  a: {type: time}", KL_ERROR_EXISTS, "f:4:3: *already a node called 'a'" },
    { SCENE "  a: {tpye: time}", KL_ERROR_INVALID, "f:3:3: *no 'type'*'tpye'*" },
    { SCENE "  a: {type: time, loop: 1, LOOP: 2}", KL_ERROR_INVALID,
      "f:3:28: the field 'LOOP' is given twice" },
    { SCENE "  a: {type: time, ofset: 1}", KL_ERROR_INVALID, "f:3:19: *'ofset'*did you mean 'offset'?" },
    { SCENE "  a: {type: time, loop: -1}", KL_ERROR_INVALID, "f:3:25: 'loop' must be at least 0" },
    { SCENE "  a: {type: time, seconds: 1}", KL_ERROR_INVALID, "f:3:19: 'seconds' is an output*" },
    { SCENE "  a: {type: time, offset: 1,5}", KL_ERROR_INVALID, "f:3:27: '1,5'*decimal point*" },
    { SCENE "  a:\n    type: value.color\n    value: #ff0000", KL_ERROR_INVALID, "f:5:*: *put it in quotes" },
    { SCENE "  a: {type: time, offset: {form: a.loop}}", KL_ERROR_INVALID, "f:3:28: *did you mean 'from'?" },
    { SCENE "  clock: {type: time, offset: {from: clok.loop}}", KL_ERROR_NOT_FOUND,
      "f:3:38: *'clok'; did you mean 'clock'?" },
    { SCENE "  a: {type: time, offset: {from: a}}", KL_ERROR_INVALID, "f:3:34: *write NODE.PORT*" },
    { SCENE "  a: {type: time, offset: {from: a.frame}}", KL_ERROR_CYCLE,
      "f:3:34: *a.offset -> a.frame -> a.offset" },
    { TRACK "    interpolator: {from: b.value}\n  b: {type: hsv.color}", KL_ERROR_TYPE,
      "f:5:26: *interpolator.float*interpolator.color" },
    { TRACK "    driver: clock.seconds", KL_ERROR_INVALID, "f:5:13: *write {from: clock.seconds}" },
    { TRACK "    after: loop", KL_ERROR_INVALID, "f:5:12: *hold, linear, repeat, offset, mirror" },
    { TRACK "    keys: [{at: 0}]", KL_ERROR_INVALID, "f:5:12: this key has no 'value'" },
    { TRACK "    keys: [{at: .nan, value: 0}]", KL_ERROR_INVALID, "f:5:17: *not a finite number" },
    { TRACK "    keys: [{at: 0, value: 0, in: step}]", KL_ERROR_INVALID, "f:5:34: only 'out'*" },
    { TRACK "    keys: [{at: 0, value: 0, easing: qaud-in}]", KL_ERROR_INVALID,
      "f:5:38: *did you mean 'quad-in'?" },
    { TRACK "    columns: {at: [0, 1], value: [0]}", KL_ERROR_INVALID,
      "f:5:34: *has 1 entries, but 'at' has 2" },
    { TRACK "    keys: [{at: 1:30, value: 0}]", KL_ERROR_INVALID,
      "f:5:17: '1:30' may be minutes or a time code*" },
    { TRACK "    columns: {at: [0,5, 1,5], value: [1,5, 2,5]}", KL_ERROR_INVALID,
      "f:5:20: '0,5' may be one number or two*" },
    { SCENE "  a: {type: value.color, value: [1, 0,5, 0]}", KL_ERROR_INVALID,
      "f:3:37: '0,5' may be one number or two*" },
    { SCENE "  a: {type: value.floats, value: [-1,5, 2]}", KL_ERROR_INVALID,
      "f:3:35: '-1,5' may be one number or two*" },
    { SCENE "  a: {type: value.int, value: 0x8000000000000000}", KL_ERROR_INVALID, "f:3:31: *fits an int" },
    { SCENE "clips: {c: {markers: {hit: [0,5, 1]}}}", KL_ERROR_INVALID,
      "f:3:29: '0,5' may be one number or two*" },
    { SCENE "clips: {c: {}}\ncontrollers: {k: {start: c, loop: c, hold: [c]}}", KL_ERROR_INVALID,
      "f:4:45: 'c' is in both 'loop' and 'hold'" },
    { EMIT "{a: 1, a: 2}", KL_ERROR_INVALID, "f:8:27: the field 'a' is given twice" },
    { EMIT "#ff0000", KL_ERROR_INVALID, "f:8:19: *put it in quotes" },
    { TRACK "    keys: []\n    columns: {}", KL_ERROR_INVALID, "f:6:14: *not both" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    GError *error = NULL;

    g_assert_null (load_bytes (cases[i].text, strlen (cases[i].text), &error));
    assert_failed (&error, cases[i].code, cases[i].pattern);
  }
}

static void
test_spellings (void)
{
  static const char *const cases[][3] = {
    { "value.floats, value: [1,2]", "value", "[1, 2]" },
    { "value.floats, value: [1,0,0, 0,1]", "value", "[1, 0, 0, 0, 1]" },
    { "value.floats, value: [0,1, 0.5]", "value", "[0, 1, 0.5]" },
    { "value.vec3, value: [0,1, 2]", "value", "[0, 1, 2]" },
    { "value.vec4, value: [0x10, 0o10, 0b10, 010]", "value", "[16, 8, 2, 10]" },
    { "value.vec4, value: [+1., -.5E+1, 1_0.2_5, ' 3 ']", "value", "[1, -5, 10.25, 3]" },
  };
  static const char *const largest[] = { "9223372036854775807", "+9_223_372_036_854_775_807",
                                         "0x7fff_ffff_ffff_FFFF", "0o777777777777777777777" };

  check_results (cases, G_N_ELEMENTS (cases));
  for (guint i = 0; i < G_N_ELEMENTS (largest); i++) {
    g_autoptr (KlValue) value =
      kl_value_parse (kl_registry_find_value_type (kl_registry_get (), "int", NULL), largest[i], NULL, NULL);

    g_assert_cmpint (kl_value_get_int (value), ==, G_MAXINT64);
  }
}

static void
test_limits (void)
{
  g_autofree char *brackets = g_strnfill (200000, '['), *deep = g_strconcat (SCENE "  a: ", brackets, NULL);
  g_autoptr (GString) repeats = g_string_new (SCENE "  a: [&n0 [1]");
  GError *error = NULL;

  g_assert_null (load_bytes (deep, strlen (deep), &error));
  assert_failed (&error, KL_ERROR_LIMIT, "f:3:*more than 64 deep");
  for (guint i = 0; i < 40; i++)
    g_string_append_printf (repeats, ", &n%u [*n%u, *n%u]", i + 1, i, i);
  g_assert_null (load_bytes (repeats->str, repeats->len, &error));
  assert_failed (&error, KL_ERROR_LIMIT, "f:3:*aliases repeat more than*");
}

static void
test_unknown_type_fails_only_where_needed (void)
{
  g_autoptr (KlGraph) graph = load_text (
    SCENE "  odd: {type: tiem}\n  pick: {type: switch.float, if-true: {from: odd.seconds}, if-false: 2}");
  guint line, column;
  GError *error = NULL;

  g_assert_true (kl_node_get_position (node_of (graph, "pick"), &line, &column));
  g_assert_true (line == 4 && column == 3);
  g_assert_cmpstr (kl_node_get_type_name (node_of (graph, "odd")), ==, "tiem");
  assert_value (graph, "pick.value", 0, "2");
  set_text (graph, "pick.condition", "true");
  g_assert_null (kl_node_read (node_of (graph, "pick"), "value", &error));
  assert_failed (&error, KL_ERROR_COMPUTE, "scene:3:15: *'odd'*'tiem'; did you mean 'time'?");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/load/as-people-write", test_as_people_write);
  g_test_add_func ("/load/refusals", test_refusals);
  g_test_add_func ("/load/spellings", test_spellings);
  g_test_add_func ("/load/limits", test_limits);
  g_test_add_func ("/load/unknown-type-fails-only-where-needed", test_unknown_type_fails_only_where_needed);
  return g_test_run ();
}
