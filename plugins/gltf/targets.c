/* The values of what can be animated in an export. */
#include "export.h"
#include "shear.h"

#include <math.h>
#include <string.h>

static void
take_part (GltfTarget *self, const double matrix[16], double *numbers)
{
  KlAffine whole, chain[GLTF_CHAIN_LENGTH];
  const KlAffine *link = &chain[self->link];

  kl_affine_from_matrix (&whole, matrix);
  if (gltf_has_shear (&whole))
    self->is_sheared = TRUE;
  else
    memset (whole.shear, 0, sizeof whole.shear);
  gltf_split_shear (&whole, chain);
  memcpy (numbers,
          self->path == GLTF_TRANSLATION ? link->position
          : self->path == GLTF_ROTATION  ? link->rotation
                                         : link->scale,
          self->width * sizeof *numbers);
}

gboolean
gltf_target_read (GltfTarget *self, KlInstance *instance, double *numbers, GError **error)
{
  g_autoptr (KlValue) value = kl_instance_read (instance, self->node, self->port, error);
  const gboolean is_matrix = self->link != GLTF_NONE;
  double matrix[16];

  if (!value)
    return FALSE;
  if (!gltf_take_numbers (value, is_matrix ? 16 : self->width, is_matrix ? matrix : numbers))
    return gltf_fail (error, "its value must be %u finite numbers", is_matrix ? 16 : self->width);
  if (is_matrix)
    take_part (self, matrix, numbers);
  for (guint i = 0; is_matrix && i < self->width; i++)
    if (!isfinite ((float) numbers[i]))
      return gltf_fail (error, "this matrix is too large, or too nearly flat, for glTF's single precision");
  return TRUE;
}

static gboolean
is_at_rest (const GltfTarget *self, const double *numbers)
{
  for (guint i = 0; i < self->width; i++)
    if ((float) numbers[i] != (float) self->rest[i])
      return FALSE;
  return TRUE;
}

static void
write_to_node (const GltfDocument *document, const GltfTarget *target)
{
  const GltfProperty *property = &gltf_properties[target->path];
  JsonObject *node = gltf_get_item (document->nodes, target->index, NULL);
  JsonObject *mesh =
    gltf_get_item (document->meshes, gltf_get_index (node, "mesh", document->meshes, NULL), NULL);
  g_autofree double *stated = g_new0 (double, target->width);

  memcpy (stated, property->initial, property->width * sizeof *stated);
  if (target->path == GLTF_WEIGHTS)
    gltf_get_numbers (mesh, property->name, target->width, stated, NULL);
  gltf_get_numbers (node, property->name, target->width, stated, NULL);
  if (!is_at_rest (target, stated))
    gltf_set_numbers (node, property->name, target->rest, target->width);
}

static void
write_to_pointer (const GltfDocument *document, const GltfTarget *target)
{
  const char *pointer = kl_node_get_name (target->node), *last = strrchr (pointer, '/');
  g_autofree char *path = g_strndup (pointer, (gsize) (last - pointer)),
                  *name = gltf_unescape_token (last + 1);
  g_autofree double *stated = g_new (double, target->width);
  JsonNode *owner = gltf_resolve_pointer (document->tree, path);

  gltf_read_pointer (document->tree, pointer, target->width, stated);
  if (is_at_rest (target, stated) || !owner || !JSON_NODE_HOLDS_OBJECT (owner))
    return;
  if (gltf_pointer_is_bool (document->tree, pointer))
    json_object_set_boolean_member (json_node_get_object (owner), name, *target->rest != 0);
  else if (target->width == 1)
    json_object_set_double_member (json_node_get_object (owner), name, *target->rest);
  else
    gltf_set_numbers (json_node_get_object (owner), name, target->rest, target->width);
}

gboolean
gltf_export_add_target (GltfExport *self, GltfTarget target, GError **error)
{
  GltfTarget *added = g_memdup2 (&target, sizeof target);

  g_ptr_array_add (self->targets, added);
  added->rest = g_new (double, added->width);
  kl_instance_set_time (self->instance, 0);
  if (!gltf_target_read (added, self->instance, added->rest, error)) {
    g_prefix_error (error, "%s.%s: ", kl_node_get_name (added->node), added->port);
    return FALSE;
  }
  (added->index == GLTF_NONE ? write_to_pointer : write_to_node) (&self->writer.document, added);
  return TRUE;
}

/* A single morph weight is exported with the others, which it feeds. */
static gboolean
is_pointer (const GltfDocument *document, KlNode *node)
{
  const char *name = kl_node_get_name (node);
  const char *end = *name == '/' ? strchr (name + 1, '/') : NULL;
  g_autofree char *list = end ? g_strndup (name, (gsize) (end - name)) : NULL;

  return list && gltf_is_a (node, "value") && gltf_resolve_pointer (document->tree, list) &&
         !g_pattern_match_simple ("/nodes/*/weights/*", name);
}

gboolean
gltf_export_pointers (GltfExport *self, GError **error)
{
  for (guint i = 0; i < self->nodes->len && !*error; i++) {
    KlNode *node = self->nodes->pdata[i];
    gsize n = 0;

    if (is_pointer (&self->writer.document, node))
      g_free (kl_node_read_numbers (node, "value", &n, error));
    if (n > 0)
      gltf_export_add_target (
        self, (GltfTarget){ node, "value", GLTF_NONE, GLTF_N_PATHS, (guint) n, GLTF_NONE }, error);
  }
  return !*error;
}

void
gltf_target_free (GltfTarget *self)
{
  g_free (self->rest);
  g_free (self);
}
