/* Graphs that the fixed workloads would flatter. Each is scene text, made from a seed. */
#include "bench.h"

enum { N_NODES = 10000, N_FEW_KEYS = 30, N_MANY_KEYS = 100000 };

/* Each writes node @i of a scene, which is called n<i> and may come with others. */
typedef void (*NodeWriter) (GString *scene, guint i);

static void
write_keys (GString *scene, guint seed, guint n_numbers, guint n_keys)
{
  g_string_append (scene, "keys: [");
  for (guint k = 0; k < n_keys; k++) {
    g_string_append_printf (scene, "{at: %.4f, value: %s", curve_key (seed, k, FALSE).time,
                            n_numbers > 1 ? "[" : "");
    for (guint i = 0; i < n_numbers; i++)
      g_string_append_printf (scene, "%.4f, ", noise (seed + i, k));
    g_string_append (scene, n_numbers > 1 ? "]}, " : "}, ");
  }
  g_string_append (scene, "]}\n");
}

static void
write_track (GString *scene, guint i, const char *type, guint n_numbers, guint n_keys)
{
  g_string_append_printf (scene, "  n%u: {type: track.%s, ", i, type);
  write_keys (scene, i, n_numbers, n_keys);
}

/* Node i gives a float, a vec3 or a quat, by i mod 3. */
static guint
pick_earlier (guint i, guint kind, guint which)
{
  const guint reach = (guint) (noise (i, which) < 0.5 ? MIN (i / 3, 8) : i / 3);

  return (i / 3 - 1 - (guint) (noise (i, which + 9) * reach)) * 3 + kind;
}

static void
write_irregular (GString *scene, guint i)
{
  static const char *const tracks[] = { "float", "vec3", "quat" };
  static const guint n_numbers[] = { 1, 3, 4 };

  /* A digit stands for an earlier node of that kind. */
  static const char *const choices[3][6] = {
    { "add.float, a: 0, b: 0", "mix.float, a: 0, b: 0, amount: 0", "sin, degrees: 0", "length.vec3, a: 1",
      "dot.vec3, a: 1, b: 1", "sine-wave, phase: 0" },
    { "add.vec3, a: 1, b: 1", "join.vec3, x: 0, y: 0, z: 0", "cross.vec3, a: 1, b: 1", "normalize.vec3, a: 1",
      "mix.vec3, a: 1, b: 1, amount: 0", "shake.vec3, base: 1" },
    { "euler-to-quat, degrees: 1", "multiply.quat, a: 2, b: 2", "mix.quat, a: 2, b: 2, amount: 0",
      "invert.quat, a: 2", "look-at, position: 1, target: 1", "axis-angle, axis: 1, degrees: 0" },
  };
  const char *fields = choices[i % 3][(guint) (noise (i, 100) * 6)];

  if (i < 3 || noise (i, 101) < 0.25) {
    write_track (scene, i, tracks[i % 3], n_numbers[i % 3], N_FEW_KEYS);
    return;
  }
  g_string_append_printf (scene, "  n%u: {type: ", i);
  for (const char *at = fields; *at; at++)
    if (g_ascii_isdigit (*at) && at[-1] == ' ')
      g_string_append_printf (scene, "{from: n%u.value}",
                              pick_earlier (i, (guint) (*at - '0'), (guint) (at - fields)));
    else
      g_string_append_c (scene, *at);
  g_string_append (scene, "}\n");
}

static void
write_link (GString *scene, guint i)
{
  if (i == 0)
    write_track (scene, i, "float", 1, N_FEW_KEYS);
  else
    g_string_append_printf (scene, "  n%u: {type: add.float, a: {from: n%u.value}, b: 1}\n", i, i - 1);
}

static void
write_driven (GString *scene, guint i)
{
  g_string_append_printf (scene, "  t%u: {type: sawtooth-wave, frequency: %.3f, amplitude: 3, offset: 3}\n",
                          i, 0.1 + noise (i, 1) / 10);
  g_string_append_printf (scene, "  n%u: {type: track.float, driver: {from: t%u.value}, ", i, i);
  write_keys (scene, i, 1, N_FEW_KEYS);
}

static void
write_connected (GString *scene, guint i)
{
  g_string_append_printf (
    scene,
    "  w%u: {type: triangle-wave, phase: %.3f}\n"
    "  n%u: {type: track.float, keys: [{at: 0, value: 0}, {at: 3, value: {from: w%u.value}}, "
    "{at: 6, value: 1}]}\n",
    i, noise (i, 1), i, i);
}

static void
write_formula (GString *scene, guint i)
{
  if (i == 0)
    write_track (scene, i, "float", 1, N_FEW_KEYS);
  else
    g_string_append_printf (scene, "  n%u: {type: expression, formula: a * a + %u, a: {from: n0.value}}\n", i,
                            i);
}

typedef struct {
  const char *row;
  gsize n;
  NodeWriter write; /* NULL for plain tracks, of: */
  const char *type;
  guint n_numbers, n_keys;
  KlDisplay display;
} Case;

static const Case cases[] = {
  { "graph-irregular", N_NODES, write_irregular },
  { "graph-small", 10, write_irregular },
  { "graph-chain", N_NODES, write_link },
  { "graph-formulas", N_NODES / 10, write_formula },
  { "track-driven", N_NODES, write_driven },
  { "track-connected", N_NODES, write_connected },
  { "track-float", N_NODES, NULL, "float", 1, N_FEW_KEYS },
  { "track-vec3", N_NODES, NULL, "vec3", 3, N_FEW_KEYS },
  { "track-quat", N_NODES, NULL, "quat", 4, N_FEW_KEYS },
  { "track-color", N_NODES, NULL, "color", 4, N_FEW_KEYS },
  { "track-oklab", N_NODES, NULL, "color, interpolator: oklab", 4, N_FEW_KEYS },
  { "track-long", 4, NULL, "float", 1, N_MANY_KEYS },
  { "track-shown-linear", N_NODES, NULL, "vec3", 3, N_FEW_KEYS, KL_DISPLAY_LINEAR },
  { "track-shown-popping", N_NODES, NULL, "vec3", 3, N_FEW_KEYS, KL_DISPLAY_POP_THROUGH },
};

static GBytes *
write_scene (const Case *self)
{
  GString *scene = g_string_new ("keyloom: 1\nnodes:\n");

  for (guint i = 0; i < self->n; i++)
    if (self->write)
      self->write (scene, i);
    else
      write_track (scene, i, self->type, self->n_numbers, self->n_keys);
  return g_string_free_to_bytes (scene);
}

void
save_irregular_scene (const char *path, guint n)
{
  g_autoptr (GBytes) scene = write_scene (&(Case){ NULL, n, write_irregular });

  must (g_file_set_contents (path, g_bytes_get_data (scene, NULL), (gssize) g_bytes_get_size (scene), NULL));
}

void
bench_variety (const char *prefix)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GBytes) scene = g_str_has_prefix (cases[i].row, prefix) ? write_scene (&cases[i]) : NULL;
    g_autoptr (GError) error = NULL;
    g_autoptr (KlGraph) graph = scene ? kl_graph_new_from_bytes (scene, cases[i].row, &error) : NULL;
    g_autoptr (KlRequest) request = NULL;

    if (error)
      g_error ("%s", error->message);
    if (!graph)
      continue;
    kl_instance_set_display (kl_graph_get_instance (graph), cases[i].display);
    request = request_all (graph, "value");
    report (cases[i].row,
            time_frames (graph, request, N_FRAMES * (guint) MAX (1000 / cases[i].n, 1)) / (double) cases[i].n,
            0);
  }
}
