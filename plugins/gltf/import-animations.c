/* Turns a document's animations into clips. */
#include "import.h"
#include "properties.h"

#include <string.h>

/* A key takes more memory than its own numbers. */
#define NUMBERS_IN_A_KEY 16

typedef struct {
  GltfArray times, values;
  GltfInterpolation interpolation;
  guint width; /* numbers in one value */
} Sampler;

typedef struct {
  KlNode *node;
  const char *port;
} Target;

static void
sampler_clear (Sampler *self)
{
  gltf_array_clear (&self->times);
  gltf_array_clear (&self->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sampler, sampler_clear)

static gboolean
read_sampler (GltfDocument *document, JsonObject *object, Sampler *self, GError **error)
{
  const char *name = gltf_get_string (object, "interpolation", gltf_interpolations[GLTF_LINEAR], error);
  const guint input = gltf_need_index (object, "input", document->accessors, error),
              output = gltf_need_index (object, "output", document->accessors, error);
  gsize n_values;

  while (!g_str_equal (gltf_interpolations[self->interpolation], name))
    if (++self->interpolation == GLTF_N_INTERPOLATIONS)
      return gltf_fail (error, "there is no interpolation '%s'", name);
  if (!gltf_read_accessor (document, input, &self->times, error) ||
      !gltf_read_accessor (document, output, &self->values, error))
    return FALSE;
  if (self->times.width != 1)
    return gltf_fail (error, "its input must be SCALAR");
  for (gsize i = 1; i < self->times.count; i++)
    if (self->times.numbers[i] < self->times.numbers[i - 1])
      return gltf_fail (error, "its times go backwards at key %zu", i);

  n_values = self->times.count * (self->interpolation == GLTF_CUBIC ? 3 : 1);
  if (self->values.width == 1 ? self->values.count % n_values != 0 : self->values.count != n_values)
    return gltf_fail (error, "its %zu %s keys do not go with an output of %zu elements", self->times.count,
                      name, self->values.count);
  self->width = (guint) (self->values.count / n_values) * self->values.width;
  return gltf_document_spend (document, (guint64) NUMBERS_IN_A_KEY * self->times.count, error);
}

static gboolean
check_width (const Sampler *sampler, const char *name, guint width, GError **error)
{
  return sampler->width == width || gltf_fail (error, "'%s' takes %u numbers a key, and its sampler gives %u",
                                               name, width, sampler->width);
}

static guint
count_targets (GltfImport *self, guint node, GError **error)
{
  return gltf_import_count_targets (self, gltf_get_item (self->document.nodes, node, error), error);
}

static gboolean
aim_at_node (GltfImport *self, guint node, GltfPath path, const Sampler *sampler, Target *target,
             GError **error)
{
  const GltfProperty *property = &gltf_properties[path];
  const guint width = path == GLTF_WEIGHTS ? count_targets (self, node, error) : property->width;

  *target = (Target){ self->nodes->pdata[node], property->port };
  return width > 0 ? check_width (sampler, property->name, width, error)
                   : gltf_fail (error, "nodes[%u] has no morph targets", node);
}

static KlNode *
add_pointer_node (GltfImport *self, const char *pointer, const Sampler *sampler, GError **error)
{
  static const char *const types[] = { NULL, "value.float", "value.vec2", "value.vec3", "value.vec4" };
  const gboolean is_list = sampler->width != sampler->values.width || sampler->width >= G_N_ELEMENTS (types);
  KlNode *node =
    gltf_add_helper (self->graph, is_list ? "value.floats" : types[sampler->width], pointer, error);
  g_autofree double *rest = g_new (double, sampler->width);

  gltf_read_pointer (self->document.tree, pointer, sampler->width, rest);
  g_hash_table_insert (self->pointers, (gpointer) pointer, node);
  return node && kl_node_set_numbers (node, "value", rest, sampler->width, error) ? node : NULL;
}

/* Puts the value of @weight in place of one of the weights of @morph, which may have no names. */
static gboolean
drive_one_weight (GltfImport *self, KlNode *morph, guint index, KlNode *weight, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%s-weight-%u", kl_node_get_name (morph), index);
  KlNode *setter = gltf_add_helper (self->graph, "set-morph-weight", name, error),
         *before = kl_node_get_source (morph, "weights", NULL);
  gsize n;
  g_autofree double *rest = setter ? kl_node_read_numbers (morph, "weights", &n, error) : NULL;
  g_auto (GStrv) names = g_new0 (char *, index + 2);

  for (guint i = 0; i <= index; i++)
    names[i] = g_strdup_printf ("%u", i);
  return rest && gltf_document_spend (&self->document, n + (guint64) GLTF_NUMBERS_IN_A_NAME * index, error) &&
         kl_node_set_float (weight, "value", rest[index], error) &&
         (before ? kl_node_connect_port (setter, "weights", before, "value", error)
                 : kl_node_set_numbers (setter, "weights", rest, n, error)) &&
         kl_node_set_morph_names (setter, (const char *const *) names, error) &&
         kl_node_set_string (setter, "name", names[index], error) &&
         kl_node_connect_port (setter, "weight", weight, "value", error) &&
         kl_node_connect_port (morph, "weights", setter, "value", error);
}

static gboolean
parse_index (const char *token, guint n, guint *index)
{
  guint64 number = 0;
  const gboolean is_index = n > 0 && g_ascii_string_to_unsigned (token, 10, 0, n - 1, &number, NULL);

  *index = (guint) number;
  return is_index;
}

static gboolean
aim_at_pointer (GltfImport *self, const char *pointer, const Sampler *sampler, Target *target, GError **error)
{
  g_auto (GStrv) tokens = g_strsplit (pointer, "/", 5);
  const gboolean is_in_node = g_str_has_prefix (pointer, "/nodes/") && tokens[3];
  const GltfPath path = is_in_node ? gltf_find_path (tokens[3]) : GLTF_N_PATHS;
  guint node = 0, weight = GLTF_NONE;

  if (*pointer != '/' ||
      (is_in_node &&
       (!parse_index (tokens[2], self->nodes->len, &node) || g_str_equal (tokens[3], "matrix"))) ||
      (path != GLTF_N_PATHS && tokens[4] &&
       (path != GLTF_WEIGHTS || !parse_index (tokens[4], count_targets (self, node, error), &weight))))
    return gltf_fail (error, "the pointer '%s' names nothing that can be animated", pointer);
  if (path != GLTF_N_PATHS && weight == GLTF_NONE)
    return aim_at_node (self, node, path, sampler, target, error);

  *target = (Target){ g_hash_table_lookup (self->pointers, pointer), "value" };
  if (weight != GLTF_NONE && !check_width (sampler, pointer, 1, error))
    return FALSE;
  return target->node || ((target->node = add_pointer_node (self, pointer, sampler, error)) &&
                          (weight == GLTF_NONE ||
                           drive_one_weight (self, self->nodes->pdata[node], weight, target->node, error)));
}

static gboolean
add_keys (KlTrack *track, const Sampler *sampler, GError **error)
{
  const gboolean is_cubic = sampler->interpolation == GLTF_CUBIC;
  const gsize n = sampler->times.count, width = sampler->width, n_parts = is_cubic ? 3 : 1;
  g_autofree double *times = g_new (double, n), *parts = g_new (double, n *n_parts *width);

  /* A cubic key is its in-slope, its value and its out-slope. Here each of those becomes a column. */
  for (gsize key = 0; key < n; key++) {
    times[key] = sampler->times.numbers[key];
    for (gsize part = 0; part < n_parts; part++)
      for (gsize i = 0; i < width; i++)
        parts[(part * n + key) * width + i] = sampler->values.numbers[(key * n_parts + part) * width + i];
  }
  if (is_cubic)
    return kl_track_add_keys (track, times, n, parts + n * width, n * width, parts, n * width,
                              parts + 2 * n * width, n * width, error);
  return kl_node_set_string (KL_NODE (track), "interpolator",
                             sampler->interpolation == GLTF_STEP ? "step" : "linear", error) &&
         kl_track_add_keys (track, times, n, parts, n * width, NULL, 0, NULL, 0, error);
}

/* A channel with no target is passed over, unless it is an extension that would give it one. */
static gboolean
pass_over (JsonObject *target, const char *path, GError **error)
{
  JsonObject *extensions = gltf_get_object (target, "extensions", error);
  g_autoptr (GList) names = extensions ? json_object_get_members (extensions) : NULL;

  if (names)
    return gltf_refuse_extension (names->data, error);
  return gltf_find_path (path) != GLTF_N_PATHS ? !*error : gltf_fail (error, "there is no path '%s'", path);
}

static gboolean
import_channel (GltfImport *self, KlClip *clip, JsonObject *channel, JsonArray *samplers, GError **error)
{
  JsonObject *aim = gltf_get_object (channel, "target", error),
             *extension = gltf_get_extension (aim, GLTF_POINTER, error);
  const char *path = gltf_get_string (aim, "path", "", error),
             *pointer = gltf_get_string (extension, "pointer", "", error);
  const guint node = gltf_get_index (aim, "node", self->document.nodes, error),
              index = gltf_need_index (channel, "sampler", samplers, error);
  g_auto (Sampler) sampler = { 0 };
  Target target = { NULL };
  KlTrack *track;

  if (*error)
    return FALSE;
  if (!extension && (node == GLTF_NONE || gltf_find_path (path) == GLTF_N_PATHS))
    return pass_over (aim, path, error);
  if (!read_sampler (&self->document, gltf_get_item (samplers, index, error), &sampler, error))
    return gltf_blame (error, "samplers", index);
  return (extension ? aim_at_pointer (self, pointer, &sampler, &target, error)
                    : aim_at_node (self, node, gltf_find_path (path), &sampler, &target, error)) &&
         (track = kl_clip_add_channel (clip, target.node, target.port, error)) &&
         add_keys (track, &sampler, error);
}

static gboolean
import_animation (GltfImport *self, JsonObject *animation, const char *name, GError **error)
{
  JsonArray *channels = gltf_get_array (animation, "channels", error),
            *samplers = gltf_get_array (animation, "samplers", error);
  KlClip *clip = *error ? NULL : kl_graph_add_clip (self->graph, name, error);

  for (guint i = 0; clip && i < gltf_length (channels); i++)
    if (!import_channel (self, clip, gltf_get_item (channels, i, error), samplers, error))
      return gltf_blame (error, "channels", i);
  return clip != NULL;
}

gboolean
gltf_import_animations (GltfImport *self, GError **error)
{
  g_auto (GStrv) names = gltf_name_items (self->document.animations, "animation");

  for (guint i = 0; names[i]; i++)
    if (!import_animation (self, gltf_get_item (self->document.animations, i, error), names[i], error))
      return gltf_blame (error, "animations", i);
  return TRUE;
}
