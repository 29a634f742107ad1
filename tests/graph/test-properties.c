#include "gadget.h"
#include "support.h"

typedef struct {
  KlGraph *graph;
  GObject *gadget, *other;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  *self = (Fixture){ kl_graph_new (), test_gadget_new (), test_gadget_new () };
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_clear_object (&self->graph);
  g_clear_object (&self->gadget);
  g_clear_object (&self->other);
}

static KlTrack *
animate (KlGraph *graph, GObject *object, const char *property)
{
  g_autoptr (GError) error = NULL;
  KlTrack *track = kl_graph_animate (graph, object, property, &error);

  g_assert_no_error (error);
  return track;
}

/* From 0 at time 0 to @end at time 1, smoothly. */
static KlTrack *
ramp (KlGraph *graph, GObject *object, const char *property, double end)
{
  KlTrack *track = animate (graph, object, property);

  g_assert_true (kl_track_add_key_float (track, 0, 0) && kl_track_add_key_float (track, 1, end));
  return track;
}

static void
check_list (GStrv list, const char *pattern)
{
  g_autofree char *joined = g_strjoinv ("|", list);

  g_strfreev (list);
  if (!g_pattern_match_simple (pattern, joined))
    g_error ("'%s' does not match '%s'", joined, pattern);
}

static void
test_numbers (Fixture *self, gconstpointer data)
{
  static const char *const properties[] = { "char",  "uchar", "int",    "uint",  "long",
                                            "ulong", "int64", "uint64", "float", "double" };

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    KlTrack *track = animate (self->graph, self->gadget, properties[i]);

    g_assert_cmpfloat (kl_node_read_float (KL_NODE (track), "value", NULL), ==, 2);
    g_assert_true (kl_track_add_key_float (track, 0, 0) && kl_track_add_key_float (track, 1, 64));
    g_assert_true (kl_track_add_key_float (track, 2, 1e12) && kl_track_add_key_float (track, 3, -1e12));
    kl_graph_update (self->graph, 0);
    kl_node_set_string (KL_NODE (track), "interpolator", "linear", NULL);
    kl_graph_update (self->graph, 0.25);
    g_assert_cmpfloat (test_gadget_get (self->gadget, properties[i]), ==, 16);
    kl_graph_update (self->graph, 2);
    g_assert_cmpfloat (test_gadget_get (self->gadget, properties[i]), ==, 100);
    kl_graph_update (self->graph, 3);
    g_assert_cmpfloat (test_gadget_get (self->gadget, properties[i]), ==, *properties[i] == 'u' ? 0 : -5);
  }
}

static void
test_writes_only_changes (Fixture *self, gconstpointer data)
{
  static const char *const untouched[] = { "huge", "on",   "kind",     "flags", "label", "tags",
                                           "mesh", "tint", "material", "float", "far" };

  for (guint i = 0; i < G_N_ELEMENTS (untouched); i++)
    animate (self->graph, self->gadget, untouched[i]);
  kl_graph_update (self->graph, 0);
  g_assert_cmpuint (test_gadget_count_writes (self->gadget), ==, 0);

  ramp (self->graph, self->gadget, "int", 640);
  kl_graph_update (self->graph, 0.125);
  kl_graph_update (self->graph, 0.125);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "int"), ==, 28);

  /* Both are past the property's range. */
  kl_graph_update (self->graph, 0.5);
  kl_graph_update (self->graph, 0.75);
  g_assert_cmpuint (test_gadget_count_writes (self->gadget), ==, 2);
}

static void
add_key (KlTrack *track, double at, GType type, gpointer pointer)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (g_type_is_a (type, G_TYPE_OBJECT))
    g_value_set_object (g_value_init (&value, type), pointer);
  else
    g_value_set_boxed (g_value_init (&value, type), pointer);
  g_assert_cmpuint (kl_track_add_key_gvalue (track, at, &value, NULL), >, 0);
}

static void
key_what_pops (Fixture *self)
{
  KlTrack *tint = animate (self->graph, self->gadget, "tint"),
          *material = animate (self->graph, self->gadget, "material");

  g_assert_true (kl_track_add_key_bool (animate (self->graph, self->gadget, "on"), 1, FALSE, NULL));
  g_assert_true (
    kl_track_add_key_string (animate (self->graph, self->gadget, "kind"), 1, "symbolic-link", NULL));
  g_assert_true (kl_track_add_key_int (animate (self->graph, self->gadget, "flags"), 1, 3, NULL));
  g_assert_true (kl_track_add_key_string (animate (self->graph, self->gadget, "label"), 1, "exit", NULL));
  add_key (animate (self->graph, self->gadget, "tags"), 1, G_TYPE_STRV, (const char *[]){ "a", "b c", NULL });
  add_key (tint, 0, tint_get_type (), &(Tint){ 1, 0, 0 });
  g_assert_true (kl_track_add_key_string (tint, 2, "#0000ff", NULL));
  g_assert_true (kl_track_add_key_object (material, 0, NULL, NULL));
  add_key (material, 1, G_OBJECT_TYPE (self->other), self->other);
}

static void
check_what_pops (KlGraph *graph, GObject *gadget, GObject *expected_material)
{
  g_autoptr (GObject) material = NULL;
  g_autofree char *label = NULL;
  g_autofree Tint *tint = NULL;
  g_auto (GStrv) tags = NULL;
  GFileCopyFlags flags;
  GFileType kind;
  gboolean on;

  kl_graph_update (graph, 1);
  g_object_get (gadget, "on", &on, "kind", &kind, "flags", &flags, "label", &label, "tags", &tags, "tint",
                &tint, "material", &material, NULL);
  g_assert_true (!on && kind == G_FILE_TYPE_SYMBOLIC_LINK &&
                 flags == (G_FILE_COPY_OVERWRITE | G_FILE_COPY_BACKUP));
  g_assert_cmpstr (label, ==, "exit");
  g_assert_cmpstr (tags[1], ==, "b c");
  g_assert_true (tint->red == 0.5 && tint->green == 0 && tint->blue == 0.5);
  g_assert_true (material == expected_material);
}

static GObject *
resolve (const char *name, gpointer gadget)
{
  return g_str_equal (name, "lamp") ? gadget : NULL;
}

static void
test_saved_scene_finds_its_objects (Fixture *self, gconstpointer data)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  g_autoptr (GObject) twin = test_gadget_new ();
  g_autoptr (GInputStream) input = NULL;
  g_autoptr (KlGraph) loaded = NULL;
  g_autofree char *text = NULL, *again = NULL;
  GError *error = NULL;

  key_what_pops (self);
  check_what_pops (self->graph, self->gadget, self->other);
  g_assert_false (kl_graph_save_to_stream (self->graph, output, NULL, &error));
  assert_failed (&error, KL_ERROR_TYPE,
                 "*-material: a GObject cannot be saved until the application gives it a name");
  kl_graph_set_object (self->graph, "lamp", self->gadget);
  kl_graph_set_object (self->graph, "wood", self->other);
  g_assert_true (kl_graph_save_to_stream (self->graph, output, NULL, NULL));

  text = g_strndup (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (output)),
                    g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (output)));
  g_assert_nonnull (strstr (text, "{at: 1, value: [overwrite, backup]}"));
  input = g_memory_input_stream_new_from_data (text, -1, NULL);
  loaded = kl_graph_new_from_stream (input, "document", NULL, NULL);
  check_list (kl_graph_list_missing_objects (loaded), "lamp|wood");
  check_list (kl_graph_list_problems (loaded), "*-tint-target: the object 'lamp' is missing|*");
  kl_graph_update (loaded, 1);
  g_assert_cmpstr (again = save_text (loaded), ==, text);

  kl_graph_resolve_objects (loaded, resolve, twin);
  check_what_pops (loaded, twin, NULL);
  check_list (kl_graph_list_problems (loaded), "*-material-target: the object 'wood' is missing");
  kl_graph_set_object (loaded, "wood", self->other);
  check_what_pops (loaded, twin, self->other);
  check_list (kl_graph_list_problems (loaded), "");
}

static void
test_boxed_values_pop (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) cube = g_bytes_new ("cube", 4), car = g_bytes_new ("car", 3), shown = NULL;
  KlTrack *track = animate (self->graph, self->gadget, "mesh");
  GError *error = NULL;

  add_key (track, 0, G_TYPE_BYTES, cube);
  add_key (track, 1, G_TYPE_BYTES, car);
  kl_graph_update (self->graph, 0.9);
  g_object_get (self->gadget, "mesh", &shown, NULL);
  g_assert_true (shown == cube);
  g_assert_null (kl_graph_to_string (self->graph, &error));
  assert_failed (&error, KL_ERROR_TYPE, "*a GBytes cannot be saved until the application maps its type");
}

static void
test_refusals (Fixture *self, gconstpointer data)
{
  KlNode *vector = kl_graph_add_node (self->graph, "value.vec3", NULL, NULL),
         *text = kl_graph_add_node (self->graph, "value.string", NULL, NULL);
  KlNode *target = kl_node_bind (text, "value", self->gadget, "label", NULL);
  GError *error = NULL;

  kl_graph_animate (self->graph, self->gadget, "duoble", &error);
  assert_failed (&error, KL_ERROR_NOT_FOUND, "a TestGadget has no property 'duoble'; did you mean 'double'?");
  kl_graph_animate (self->graph, self->gadget, "fixed", &error);
  assert_failed (&error, KL_ERROR_INVALID, "TestGadget:fixed cannot be written");
  kl_graph_animate (self->graph, self->gadget, "label", &error);
  assert_failed (&error, KL_ERROR_EXISTS, "TestGadget:label is bound already*");
  kl_node_bind (vector, "value", self->gadget, "double", &error);
  assert_failed (&error, KL_ERROR_TYPE, "TestGadget:double has the type float, not vec3");
  kl_node_connect_port (target, "object", text, "value", &error);
  assert_failed (&error, KL_ERROR_INVALID, "'object' takes only a constant");
  kl_node_set_string (target, "property", "int", NULL);
  check_list (kl_graph_list_problems (self->graph), "*: TestGadget:int has the type int, not string");
}

static void
test_one_failure_holds_up_nothing (Fixture *self, gconstpointer data)
{
  KlNode *choose = kl_graph_add_node (self->graph, "choose.float", "pick", NULL);

  kl_node_bind (choose, "value", self->gadget, "int", NULL);
  ramp (self->graph, self->gadget, "double", 8);
  kl_graph_update (self->graph, 0.5);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "double"), ==, 4);
  check_list (kl_graph_list_problems (self->graph), "*-int-target: pick: the choice*");

  kl_node_add_port (choose, "a", NULL);
  set_text (self->graph, "pick.a", "6.6");
  set_text (self->graph, "pick.choice", "a");
  kl_graph_update (self->graph, 0.5);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "int"), ==, 7);
  check_list (kl_graph_list_problems (self->graph), "");
}

static void
test_targets_may_die (Fixture *self, gconstpointer data)
{
  ramp (self->graph, self->gadget, "double", 8);
  ramp (self->graph, self->other, "double", 8);
  ramp (self->graph, self->gadget, "float", 8);
  g_signal_connect_swapped (self->gadget, "notify::double", G_CALLBACK (g_object_unref), self->other);
  g_signal_connect_swapped (self->gadget, "notify::float", G_CALLBACK (g_object_unref), self->gadget);
  g_object_add_weak_pointer (self->gadget, (gpointer *) &self->gadget);
  g_object_add_weak_pointer (self->other, (gpointer *) &self->other);

  kl_graph_update (self->graph, 0.5);
  g_assert_true (!self->gadget && !self->other);
  kl_graph_update (self->graph, 0.6);
  g_assert_cmpfloat (kl_graph_get_next_update (self->graph), ==, INFINITY);
  check_list (kl_graph_list_missing_objects (self->graph), "TestGadget-1|TestGadget-2");
}

static void
meddle (Fixture *self)
{
  g_signal_handlers_disconnect_by_data (self->gadget, self);
  kl_graph_remove_node (self->graph, node_of (self->graph, "TestGadget-1-double-target"), NULL);
  kl_graph_remove_node (self->graph, node_of (self->graph, "TestGadget-1-float-target"), NULL);
  ramp (self->graph, self->other, "int", 8);
  kl_graph_update (self->graph, 1);
  g_clear_object (&self->graph);
}

static void
test_handlers_may_do_anything (Fixture *self, gconstpointer data)
{
  ramp (self->graph, self->gadget, "double", 8);
  ramp (self->graph, self->gadget, "float", 8);
  ramp (self->graph, self->gadget, "long", 8);
  g_signal_connect_swapped (self->gadget, "notify::double", G_CALLBACK (meddle), self);
  kl_graph_update (self->graph, 0.5);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "float"), ==, 2);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "long"), ==, 8);
  g_assert_cmpfloat (test_gadget_get (self->other, "int"), ==, 8);
}

static void
count (guint *n)
{
  ++*n;
}

static gpointer
set_half (gpointer gadget)
{
  g_object_set (gadget, "double", 0.5, NULL);
  return NULL;
}

static void
test_one_property_drives_another (Fixture *self, gconstpointer data)
{
  KlNode *track = KL_NODE (ramp (self->graph, self->other, "float", 64));
  guint n_edits = 0, n_wakes = 0;

  g_assert_true (kl_node_connect_port (
    track, "driver", kl_graph_watch (self->graph, self->gadget, "double", NULL), "value", NULL));
  kl_graph_update (self->graph, 0);
  g_assert_cmpfloat (test_gadget_get (self->other, "float"), ==, 64);

  g_signal_connect_swapped (self->graph, "changed", G_CALLBACK (count), &n_edits);
  g_signal_connect_swapped (self->graph, "needs-update", G_CALLBACK (count), &n_wakes);
  g_object_set (self->gadget, "double", 0.1, NULL);
  g_object_set (self->gadget, "double", 0.25, NULL);
  g_assert_true (n_edits == 0 && n_wakes == 1);
  g_assert_cmpfloat (kl_node_read_float (track, "value", NULL), ==, 10);

  g_thread_join (g_thread_new (NULL, set_half, self->gadget));
  kl_graph_update (self->graph, 0);
  g_assert_cmpfloat (test_gadget_get (self->other, "float"), ==, 32);

  /* One update goes through both objects. */
  ramp (self->graph, self->gadget, "double", 0.25);
  kl_graph_update (self->graph, 1);
  g_assert_cmpfloat (test_gadget_get (self->other, "float"), ==, 10);
}

static void
test_still_scene_costs_no_frames (Fixture *self, gconstpointer data)
{
  KlTrack *track = ramp (self->graph, self->gadget, "double", 8);
  const double expected[][2] = { { -3, 0 }, { 0.5, 0.5 }, { 1.5, 4 }, { 4.5, 4.5 }, { 6, INFINITY } };
  KlNode *unbound = kl_graph_add_node (self->graph, "time", NULL, NULL);
  guint n_wakes = 0;

  kl_track_add_key_float (track, 4, 8);
  kl_track_add_key_float (track, 5, 0);
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++) {
    kl_graph_update (self->graph, expected[i][0]);
    kl_node_read_float (unbound, "seconds", NULL);
    kl_graph_update (self->graph, expected[i][0]);
    g_assert_cmpfloat (kl_graph_get_next_update (self->graph), ==, expected[i][1]);
  }
  g_signal_connect_swapped (self->graph, "needs-update", G_CALLBACK (count), &n_wakes);
  kl_track_add_key_float (track, 9, 1);
  g_assert_cmpuint (n_wakes, ==, 1);
  g_assert_cmpfloat (kl_graph_get_next_update (self->graph), ==, 6);
}

static void
test_first_write_goes_by_the_property (Fixture *self, gconstpointer data)
{
  KlTrack *tint = animate (self->graph, self->gadget, "tint");
  g_autofree Tint *black = NULL;

  kl_track_add_key_float (animate (self->graph, self->gadget, "float"), 0, 2);
  g_object_set (self->gadget, "double", 0.4, NULL);
  kl_node_bind (kl_graph_add_node (self->graph, "value.int", NULL, NULL), "value", self->gadget, "double",
                NULL);
  g_object_set (self->gadget, "float", 5.0, NULL);
  kl_graph_update (self->graph, 0);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "double"), ==, 0);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "float"), ==, 2);

  kl_track_add_key_string (tint, 0, "#000000", NULL);
  kl_graph_update (self->graph, 0);
  g_object_get (self->gadget, "tint", &black, NULL);
  g_assert_nonnull (black);
}

static void
rebind (Fixture *self)
{
  g_signal_handlers_disconnect_by_data (self->graph, self);
  kl_graph_remove_node (self->graph, node_of (self->graph, "TestGadget-1-double-target"), NULL);
  ramp (self->graph, self->other, "double", 8);
  g_assert_null (kl_graph_animate (self->graph, self->other, "double", NULL));
  kl_graph_update (self->graph, 1);
  g_assert_cmpfloat (test_gadget_get (self->other, "double"), ==, 8);
}

static void
test_bindings_follow_inside_handlers (Fixture *self, gconstpointer data)
{
  KlTrack *track = ramp (self->graph, self->gadget, "double", 8);

  kl_graph_update (self->graph, 0.5);
  g_signal_connect_swapped (self->graph, "changed", G_CALLBACK (rebind), self);
  kl_node_rename (KL_NODE (track), "renamed", NULL);
  g_assert_cmpfloat (test_gadget_get (self->gadget, "double"), ==, 4);
}

static void
test_sources_change_elsewhere_and_die (Fixture *self, gconstpointer data)
{
  KlNode *source = kl_graph_watch (self->graph, self->gadget, "double", NULL);
  guint n_wakes = 0;

  kl_node_set_float (source, "default", 9, NULL);
  kl_node_bind (source, "value", self->other, "double", NULL);
  kl_graph_update (self->graph, 0);
  g_signal_connect_swapped (self->graph, "needs-update", G_CALLBACK (count), &n_wakes);
  g_thread_join (g_thread_new (NULL, set_half, self->gadget));
  g_assert_cmpfloat (kl_graph_get_next_update (self->graph), ==, 0);
  while (g_main_context_iteration (NULL, FALSE))
    ;
  g_assert_cmpuint (n_wakes, ==, 1);

  g_clear_object (&self->gadget);
  kl_graph_update (self->graph, 0);
  g_assert_cmpfloat (test_gadget_get (self->other, "double"), ==, 9);
  g_assert_cmpfloat (kl_graph_get_next_update (self->graph), ==, INFINITY);
}

static void
test_a_name_may_change_hands (Fixture *self, gconstpointer data)
{
  GObject *const materials[] = { self->other, G_OBJECT (kl_registry_get ()) };
  g_autoptr (KlGraph) graph =
    load_nodes ("m: {type: set-property.GObject, object: lamp, property: material, value: wood},"
                "s: {type: value.GVariant, value: \"(1, 'a')\"}");
  g_autofree char *state = kl_node_read_string (node_of (graph, "s"), "value", NULL);

  g_assert_cmpstr (state, ==, "\"(1, 'a')\"");
  kl_graph_set_object (graph, "lamp", self->gadget);
  for (guint i = 0; i < G_N_ELEMENTS (materials); i++) {
    g_autoptr (GObject) material = NULL;

    kl_graph_set_object (graph, "wood", materials[i]);
    kl_graph_update (graph, 0);
    g_object_get (self->gadget, "material", &material, NULL);
    g_assert_true (material == materials[i]);
  }
}

static void
tint_to_numbers (const GValue *value, double *rgba)
{
  if (g_value_get_boxed (value))
    memcpy (rgba, g_value_get_boxed (value), sizeof (Tint));
}

static void
tint_from_numbers (const double *rgba, GValue *value)
{
  g_value_set_boxed (value, &(Tint){ rgba[0], rgba[1], rgba[2] });
}

#define ADD(name, test) g_test_add ("/properties/" name, Fixture, NULL, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_true (kl_registry_map_gtype (kl_registry_get (), tint_get_type (), "color", tint_to_numbers,
                                        tint_from_numbers, NULL));
  ADD ("numbers", test_numbers);
  ADD ("writes-only-changes", test_writes_only_changes);
  ADD ("saved-scene-finds-its-objects", test_saved_scene_finds_its_objects);
  ADD ("boxed-values-pop", test_boxed_values_pop);
  ADD ("refusals", test_refusals);
  ADD ("one-failure-holds-up-nothing", test_one_failure_holds_up_nothing);
  ADD ("targets-may-die", test_targets_may_die);
  ADD ("handlers-may-do-anything", test_handlers_may_do_anything);
  ADD ("one-property-drives-another", test_one_property_drives_another);
  ADD ("still-scene-costs-no-frames", test_still_scene_costs_no_frames);
  ADD ("first-write-goes-by-the-property", test_first_write_goes_by_the_property);
  ADD ("bindings-follow-inside-handlers", test_bindings_follow_inside_handlers);
  ADD ("sources-change-elsewhere-and-die", test_sources_change_elsewhere_and_die);
  ADD ("a-name-may-change-hands", test_a_name_may_change_hands);
  return g_test_run ();
}
