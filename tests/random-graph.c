#include "random-graph.h"

guint
random_below (GRand *random, gsize n)
{
  return (guint) g_rand_int_range (random, 0, (gint32) n);
}

static gboolean
one_in (GRand *random, guint n)
{
  return random_below (random, n) == 0;
}

double
random_time (GRand *random)
{
  return one_in (random, 2) ? random_below (random, 24) / 4.0 - 1 : g_rand_double_range (random, -4, 9);
}

KlValue *
random_mesh (GRand *random, guint n_points, guint n_triangles)
{
  g_autofree float *coordinates = g_new (float, 3 * n_points);
  g_autofree guint32 *indices = g_new (guint32, 3 * n_triangles);
  const gboolean is_coarse = one_in (random, 2);

  /* Coarse points make ties, and triangles with no area. */
  for (guint i = 0; i < 3 * n_points; i++)
    coordinates[i] =
      (float) (is_coarse ? random_below (random, 5) - 2.0 : g_rand_double_range (random, -2, 2));
  for (guint i = 0; i < 3 * n_triangles; i++)
    indices[i] = random_below (random, n_points);
  return kl_value_new_mesh (coordinates, 3 * n_points, indices, 3 * n_triangles, NULL);
}

KlValue *
random_value (GRand *random, const KlValueType *type)
{
  static const char *const words[] = { "linear", "linear", "smooth", "step",  "tcb",  "hsv", "oklab", "hold",
                                       "repeat", "offset", "mirror", "equal", "less", "one", "two" };
  const gboolean is_coarse = type->pops || one_in (random, 2);
  const guint coarse = random_below (random, 2);

  if (g_str_equal (type->name, "mesh"))
    return random_mesh (random, 5, random_below (random, 7));
  for (guint tries = 0;; tries++) {
    const guint n = type->count ? random_below (random, 7) : type->n_numbers;
    g_autoptr (KlValue) given = NULL;
    double numbers[16];
    KlValue *value;

    /* Equal values make holds and cut-offs. */
    for (guint i = 0; i < n; i++)
      numbers[i] = is_coarse ? coarse + (i == 3) : g_rand_double_range (random, -2, 2);
    given = kl_value_type_is_numeric (type)
              ? kl_value_new_numbers (numbers, n)
              : kl_value_new_string (words[random_below (random, G_N_ELEMENTS (words))]);
    value = kl_value_convert (given, type, NULL);
    if (value || kl_value_type_is_numeric (type) || tries == 50)
      return value ? value : kl_value_new_from_data (type, NULL);
  }
}

RandomPort
random_port (GRand *random, KlGraph *graph)
{
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);
  KlNode *node = nodes->len > 0 ? nodes->pdata[random_below (random, nodes->len)] : NULL;
  g_auto (GStrv) ports = node ? kl_node_list_ports (node) : NULL;

  return (RandomPort){ node,
                       node ? g_intern_string (ports[random_below (random, g_strv_length (ports))]) : NULL };
}

static const KlValueType *
type_of (RandomPort port)
{
  return kl_port_spec_get_value_type (kl_node_find_port (port.node, port.port, NULL));
}

/* Outputs are favoured, for depth. */
static RandomPort
random_source (GRand *random, KlGraph *graph, const KlValueType *type)
{
  RandomPort source = random_port (random, graph);

  for (guint i = 0;
       i < 40 && (type_of (source) != type ||
                  (i < 25 && !kl_port_spec_is_output (kl_node_find_port (source.node, source.port, NULL))));
       i++)
    source = random_port (random, graph);
  return source;
}

static void
connect_randomly (GRand *random, KlGraph *graph, RandomPort port)
{
  const RandomPort source = random_source (random, graph, type_of (port));

  kl_node_connect_port (port.node, port.port, source.node, source.port, NULL);
}

KlKey *
random_key (GRand *random, const KlValueType *type, double at, gboolean is_styled)
{
  g_autoptr (KlValue) value = random_value (random, type);
  KlKey *key = kl_key_new (at, value);

  for (KlSide side = KL_SIDE_IN; is_styled && side <= KL_SIDE_OUT; side++) {
    g_autoptr (KlValue) slope = random_value (random, type->slope_type ? type->slope_type : type);

    kl_key_set_handle (key, side,
                       random_below (random, side == KL_SIDE_OUT ? KL_HANDLE_SLOPE : KL_HANDLE_STEP));
    if (one_in (random, 3) && kl_value_type_is_numeric (type))
      kl_key_set_slope (key, side, slope);
    if (one_in (random, 3))
      kl_key_set_weight (key, side, random_below (random, 6) / 4.0);
  }
  if (is_styled) {
    kl_key_set_easing (key, one_in (random, 5) ? random_below (random, KL_EASING_BOUNCE_IN_OUT + 1)
                                               : KL_EASING_NONE);
    kl_key_set_tcb (key, one_in (random, 3) ? (const double[]){ 0.5, -0.25, g_rand_double (random) } : NULL);
    kl_key_set_active (key, !one_in (random, 8));
  }
  return key;
}

static const KlValueType *
key_type_of (KlNode *node)
{
  return kl_node_type_get_key_type (kl_node_get_node_type (node));
}

void
add_random_keys (GRand *random, KlNode *node)
{
  const gboolean is_dense = one_in (random, 2), is_styled = !is_dense && one_in (random, 2);

  /* Dense tracks share their times, as a character's do. */
  for (guint i = 0, n = is_dense ? 6 : random_below (random, 6); i < n; i++) {
    g_autoptr (KlKey) key =
      random_key (random, key_type_of (node), is_dense ? i : random_time (random), is_styled);

    kl_track_add_key (KL_TRACK (node), key, NULL);
  }
  if (is_dense)
    kl_node_set_string (node, "interpolator", "linear", NULL);
  if (one_in (random, 3))
    kl_node_set_string (node, "after", one_in (random, 2) ? "repeat" : "offset", NULL);
}

static void
set_randomly (GRand *random, RandomPort port)
{
  g_autoptr (KlValue) value = random_value (random, type_of (port));

  kl_node_set (port.node, port.port, value, NULL);
}

void
add_random_node (GRand *random, KlGraph *graph, const char *const *types)
{
  g_autoptr (GPtrArray) all = types ? NULL : kl_registry_list_node_types (kl_registry_get ());
  KlNode *node =
    kl_graph_add_node (graph,
                       types ? types[random_below (random, g_strv_length ((char **) types))]
                             : kl_node_type_get_name (all->pdata[random_below (random, all->len)]),
                       NULL, NULL);
  g_auto (GStrv) ports = NULL;

  if (kl_node_add_port (node, "one", NULL))
    kl_node_set_string (node, "choice", "one", NULL);
  if (KL_IS_TRACK (node))
    add_random_keys (random, node);
  ports = kl_node_list_ports (node);
  for (char **port = ports; *port; port++) {
    if (g_str_equal (*port, "choice") || (KL_IS_TRACK (node) && !one_in (random, 5)))
      continue;
    if (one_in (random, 3))
      set_randomly (random, (RandomPort){ node, *port });
    else
      connect_randomly (random, graph, (RandomPort){ node, *port });
  }
}

void
edit_random_key (GRand *random, KlGraph *graph, KlNode *node)
{
  KlTrack *track = KL_TRACK (node);
  const guint id = kl_track_get_key_id (track, random_below (random, kl_track_get_n_keys (track) + 1));
  const KlKeyField field = random_below (random, 2);
  g_autoptr (KlKey) old = kl_track_get_key (track, id);
  g_autoptr (KlKey) key =
    random_key (random, key_type_of (node),
                old && one_in (random, 2) ? kl_key_get_at (old) : random_time (random), one_in (random, 2));
  RandomPort source;

  switch (id ? random_below (random, 6) : 0) {
  case 0:
    kl_track_add_key (track, key, NULL);
    break;
  case 1:
    kl_track_remove_key (track, id, NULL);
    break;
  case 2:
    kl_track_disconnect_key (track, id, field, NULL);
    break;
  case 3:
    source = random_source (random, graph,
                            field == KL_KEY_FIELD_AT
                              ? kl_registry_find_value_type (kl_registry_get (), "float", NULL)
                              : key_type_of (node));
    kl_track_connect_key (track, id, field, source.node, source.port, NULL);
    break;
  default:
    kl_track_set_key (track, id, key, NULL);
  }
}

void
make_random_edit (GRand *random, KlGraph *graph, const char *const *types)
{
  static const char *const names[] = { "a.b", "null", "x: y",       "#1", "tür",
                                       "<<",  "it's", "two\nlines", "12", " " };
  const RandomPort port = random_port (random, graph);

  if (one_in (random, 4)) {
    use_random_tool (random, graph);
    return;
  }
  if (port.node && KL_IS_TRACK (port.node) && one_in (random, 2)) {
    edit_random_key (random, graph, port.node);
    return;
  }
  switch (port.node ? random_below (random, 14) : 0) {
  case 0:
    add_random_node (random, graph, types);
    break;
  case 1:
    kl_graph_remove_node (graph, port.node, NULL);
    break;
  case 2:
    kl_node_disconnect_port (port.node, port.port, NULL);
    break;
  case 3:
    kl_node_reset (port.node, port.port, NULL);
    break;
  case 4:
    kl_node_rename (port.node, names[random_below (random, G_N_ELEMENTS (names))], NULL);
    break;
  case 5:
    kl_node_set_note (port.node, names[random_below (random, G_N_ELEMENTS (names))], NULL);
    break;
  case 6:
    (one_in (random, 2) ? kl_node_add_port : kl_node_remove_port) (port.node, "two", NULL);
    break;
  case 7:
    kl_graph_set_rate (graph, &(KlRate){ 24 + random_below (random, 2), 1 }, NULL);
    break;
  case 8:
  case 9:
  case 10:
    set_randomly (random, port);
    break;
  default:
    connect_randomly (random, graph, port);
  }
}
