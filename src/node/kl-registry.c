#include "node/kl-registry-private.h"

#include "curve/kl-mixing-private.h"
#include "node/kl-host-types-private.h"
#include "node/kl-interpolator-private.h"
#include "value/kl-error-private.h"
#include "value/kl-mesh-private.h"
#include "value/kl-script-private.h"

#define INTERPOLATOR_PREFIX "interpolator."

/**
 * KlRegistry:
 *
 * The value types and node types that scenes can use. Any thread may use it.
 *
 * Members of a family, such as `track.vec3`, are made when they are first asked for.
 */
G_DEFINE_FINAL_TYPE (KlRegistry, kl_registry, G_TYPE_OBJECT)

const KlValueType kl_display_type = {
  KL_VALUE_TYPE_INIT,
  .name = "display",
  .size = sizeof (int),
  .is_unlisted = TRUE,
  .words = (const char *const[]){ "full", "linear", "pop-through", NULL },
};

const KlValueType kl_rate_type = { KL_VALUE_TYPE_INIT, .name = "rate", .size = sizeof (KlRate),
                                   .is_unlisted = TRUE };

const KlValueType kl_link_type = { KL_VALUE_TYPE_INIT, .name = "link", .is_unlisted = TRUE };

static void
kl_registry_class_init (KlRegistryClass *klass)
{
}

static void
kl_registry_init (KlRegistry *self)
{
  g_rec_mutex_init (&self->lock);
  self->value_types = g_ptr_array_new ();
  self->infos = g_ptr_array_new ();
  self->value_types_by_name = g_hash_table_new (kl_word_hash, kl_word_equal);
  self->node_types = g_hash_table_new (kl_word_hash, kl_word_equal);
  self->mappings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->plugins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->formats = g_ptr_array_new_with_free_func (g_free);
  self->discarded = g_ptr_array_new ();
  self->problems = g_ptr_array_new ();
  self->added_types = g_ptr_array_new ();
  self->plumbing = g_hash_table_new (g_str_hash, g_str_equal);
}

static void
insert_value_type (KlRegistry *self, const KlValueType *type)
{
  g_hash_table_insert (self->value_types_by_name, (gpointer) type->name, (gpointer) type);
  g_ptr_array_add (self->added_types, (gpointer) type);
  if (!type->is_unlisted)
    g_ptr_array_add (self->value_types, (gpointer) type);
}

KlRegistry *
kl_registry_new (void)
{
  static const KlValueType *const built_in[] = {
    &kl_float_type,   &kl_vec2_type,   &kl_vec3_type,      &kl_vec4_type,    &kl_floats_type,
    &kl_color_type,   &kl_quat_type,   &kl_transform_type, &kl_matrix_type,  &kl_bool_type,
    &kl_int_type,     &kl_string_type, &kl_mesh_type,      &kl_display_type, &kl_rate_type,
    &kl_link_type,    &kl_names_type,  &kl_clip_data_type, &kl_markers_type, &kl_mask_type,
    &kl_playing_type, &kl_mix_type,    &kl_script_type,
  };
  KlRegistry *self = g_object_new (KL_TYPE_REGISTRY, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (built_in); i++)
    insert_value_type (self, built_in[i]);
  return self;
}

static gboolean
check_value_type (KlRegistry *self, const KlValueType *type, GError **error)
{
  if (type->struct_size > sizeof *type)
    return kl_fail (error, KL_ERROR_VERSION, "the value type '%s' needs a newer Keyloom", type->name);
  if (g_hash_table_contains (self->value_types_by_name, type->name) ||
      g_str_has_prefix (type->name, INTERPOLATOR_PREFIX))
    return kl_fail (error, KL_ERROR_EXISTS, "there is already a value type '%s'", type->name);
  if (type->size == 0 || type->size > KL_MAX_VALUE_SIZE || !type->ref != !type->unref ||
      (type->ref && type->size != sizeof (gpointer)) || !type->to_numbers != !type->from_numbers ||
      (!type->to_numbers && (type->count || type->n_numbers * sizeof (float) > type->size)))
    return kl_fail (error, KL_ERROR_INVALID,
                    "the value type '%s' is faulty: its size and its functions do not agree", type->name);
  return TRUE;
}

const KlValueType *
kl_registry_add_value_type (KlRegistry *self, const KlValueType *type, GError **error)
{
  g_autofree KlValueType *copy = g_new (KlValueType, 1);
  KL_LOCK_REGISTRY (self);

  g_return_val_if_fail (type && type->struct_size > 0 && type->name, NULL);

  kl_copy_sized (copy, sizeof *copy, type, type->struct_size);
  if (!check_value_type (self, copy, error))
    return NULL;
  insert_value_type (self, copy);
  return g_steal_pointer (&copy);
}

static gboolean
is_pattern (const char *types)
{
  return g_strcmp0 (types, KL_EVERY_TYPE) == 0 || g_strcmp0 (types, KL_NUMERIC_TYPES) == 0;
}

static gboolean
names_type (const char *types, const char *name)
{
  g_auto (GStrv) names = g_strsplit (types, " ", 0);

  return g_strv_contains ((const char *const *) names, name);
}

/* The description of @family for @member, or of the type with that name if @member is NULL. */
static const KlNodeInfo *
find_info (KlRegistry *self, const char *family, const KlValueType *member)
{
  const KlNodeInfo *found = NULL;

  for (guint i = 0; i < self->infos->len; i++) {
    const KlNodeInfo *info = self->infos->pdata[i];

    if (!kl_word_equal (info->name, family) || !info->types != !member)
      continue;
    if (!member || names_type (info->types, member->name))
      return info;
    if (g_str_equal (info->types, KL_EVERY_TYPE) ||
        (is_pattern (info->types) && kl_value_type_is_numeric (member)))
      found = info;
  }
  return found;
}

const KlValueType *
kl_registry_get_interpolator_type (KlRegistry *self, const KlValueType *member)
{
  g_autofree char *name = g_strconcat (INTERPOLATOR_PREFIX, member->name, NULL);
  const KlValueType *type;
  KL_LOCK_REGISTRY (self);

  type = g_hash_table_lookup (self->value_types_by_name, name);
  if (!type) {
    gboolean interpolates = kl_value_type_is_numeric (member) && !member->pops;

    type =
      kl_interpolator_type_new (self, member, find_info (self, interpolates ? "smooth" : "step", member));
    insert_value_type (self, type);
  }
  return type;
}

static const KlValueType *
lookup_value_type (KlRegistry *self, const char *name)
{
  gboolean is_interpolator =
    g_ascii_strncasecmp (name, INTERPOLATOR_PREFIX, strlen (INTERPOLATOR_PREFIX)) == 0;
  const KlValueType *type = g_hash_table_lookup (self->value_types_by_name,
                                                 name + (is_interpolator ? strlen (INTERPOLATOR_PREFIX) : 0));

  /* A scene may be the first to name one of the host's types. */
  if (!type && !is_interpolator && g_type_from_name (name))
    type = kl_registry_find_gtype (self, g_type_from_name (name), NULL);
  if (type && is_interpolator)
    return type->is_unlisted ? NULL : kl_registry_get_interpolator_type (self, type);
  return type;
}

static void
fail_unknown (const char *noun, const KlSpeller *speller, GError **error)
{
  g_autofree char *advice = kl_speller_advise (speller);

  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "unknown %s '%s'%s", noun, speller->given, advice);
}

/**
 * kl_registry_find_value_type:
 * @self: the registry
 * @name: a name such as `vec3`
 * @error: return location for an error, which gives the nearest name
 *
 * Returns: (transfer none): the type
 */
const KlValueType *
kl_registry_find_value_type (KlRegistry *self, const char *name, GError **error)
{
  KlSpeller speller = { .given = name };
  const KlValueType *type;
  KL_LOCK_REGISTRY (self);

  type = lookup_value_type (self, name);
  if (type)
    return type;
  for (guint i = 0; i < self->value_types->len; i++)
    kl_speller_offer (&speller, kl_value_type_get_name (self->value_types->pdata[i]));
  fail_unknown ("value type", &speller, error);
  return NULL;
}

static const KlNodeType *
get_member (KlRegistry *self, const KlNodeInfo *info, const KlValueType *member, GError **error)
{
  g_autofree char *name = g_strjoin (".", info->name, member ? member->name : NULL, NULL);
  KlNodeType *type = g_hash_table_lookup (self->node_types, name);

  if (!type && (type = kl_node_type_new (self, info, member, error)))
    g_hash_table_insert (self->node_types, type->name, type);
  return type;
}

/**
 * kl_registry_list_node_types:
 * @self: the registry
 *
 * Returns: (transfer container) (element-type KlNodeType): every node type, family by family
 */
GPtrArray *
kl_registry_list_node_types (KlRegistry *self)
{
  GPtrArray *types = g_ptr_array_new ();
  KL_LOCK_REGISTRY (self);

  for (guint i = 0; i < self->infos->len; i++) {
    const KlNodeInfo *info = self->infos->pdata[i];

    for (guint k = 0; k < (info->types ? self->value_types->len : 1); k++) {
      const KlValueType *member = info->types ? self->value_types->pdata[k] : NULL;
      const KlNodeType *type =
        find_info (self, info->name, member) == info ? get_member (self, info, member, NULL) : NULL;

      if (type)
        g_ptr_array_add (types, (gpointer) type);
    }
  }
  return types;
}

/**
 * kl_registry_find_node_type:
 * @self: the registry
 * @name: a name such as `track.vec3`
 * @error: return location for an error, which gives the nearest name
 *
 * Returns: (transfer none): the type
 */
const KlNodeType *
kl_registry_find_node_type (KlRegistry *self, const char *name, GError **error)
{
  const char *dot = strchr (name, '.');
  g_autoptr (GPtrArray) types = NULL;
  KlSpeller speller = { .given = name };
  const KlValueType *member;
  const KlNodeType *type;
  KL_LOCK_REGISTRY (self);

  type = g_hash_table_lookup (self->node_types, name);
  if (type)
    return type;
  if (dot && (member = lookup_value_type (self, dot + 1))) {
    g_autofree char *family = g_strndup (name, (gsize) (dot - name));
    const KlNodeInfo *info = find_info (self, family, member);

    if (info)
      return get_member (self, info, member, error);
  }
  if (!error)
    return NULL;
  types = kl_registry_list_node_types (self);
  for (guint i = 0; i < types->len; i++) {
    type = types->pdata[i];
    if (kl_word_equal (type->info.name, name)) {
      g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "the node type '%s' needs a value type, as in '%s'",
                   name, type->name);
      return NULL;
    }
    kl_speller_offer (&speller, dot ? type->name : type->info.name);
  }
  fail_unknown ("node type", &speller, error);
  return NULL;
}

/**
 * kl_registry_list_value_types:
 * @self: the registry
 *
 * Returns: (transfer container) (element-type KlValueType): the types that families have members for
 */
GPtrArray *
kl_registry_list_value_types (KlRegistry *self)
{
  KL_LOCK_REGISTRY (self);

  return g_ptr_array_copy (self->value_types, NULL, NULL);
}

static gboolean
clashes (const KlNodeInfo *a, const KlNodeInfo *b)
{
  g_auto (GStrv) names = NULL;

  if (!kl_word_equal (a->name, b->name) || !a->types != !b->types)
    return FALSE;
  if (!a->types || (is_pattern (a->types) && is_pattern (b->types)))
    return TRUE;
  names = g_strsplit (a->types, " ", 0);
  for (guint i = 0; names[i]; i++)
    if (names_type (b->types, names[i]))
      return TRUE;
  return FALSE;
}

static gboolean
check_node_info (KlRegistry *self, const KlNodeInfo *info, GError **error)
{
  g_auto (GStrv) members = g_strsplit (!info->types               ? ""
                                       : is_pattern (info->types) ? "float"
                                                                  : info->types,
                                       " ", 0);
  gboolean is_taken = !info->types && kl_registry_find_node_type (self, info->name, NULL);

  if (info->struct_size > sizeof *info || info->port_size > sizeof (KlPortInfo) ||
      info->kernel_size > sizeof (KlKernelInfo))
    return kl_fail (error, KL_ERROR_VERSION, "the node type '%s' needs a newer Keyloom", info->name);
  if (info->types ? strchr (info->name, '.') || !members[0] : info->has_keys)
    return kl_fail (
      error, KL_ERROR_INVALID,
      "the node type '%s' is faulty: a family has types and no dot in its name, and only a family has keys",
      info->name);
  for (guint i = 0; i < self->infos->len; i++)
    is_taken = is_taken || clashes (info, self->infos->pdata[i]);
  for (guint i = 0; members[i] && !is_pattern (info->types); i++) {
    g_autofree char *name = g_strjoin (".", info->name, members[i], NULL);

    if (!kl_registry_find_value_type (self, members[i], error))
      return FALSE;
    is_taken = is_taken || g_hash_table_contains (self->node_types, name);
  }
  return !is_taken || kl_fail (error, KL_ERROR_EXISTS, "there is already a node type '%s'", info->name);
}

gboolean
kl_registry_add_node_type (KlRegistry *self, const KlNodeInfo *info, GError **error)
{
  KlNodeInfo *copy;
  g_autofree char *first = NULL;
  g_autoptr (KlNodeType) trial = NULL;
  KL_LOCK_REGISTRY (self);

  g_return_val_if_fail (
    info && info->struct_size > 0 && info->port_size > 0 && info->kernel_size > 0 && info->name, FALSE);

  copy = g_new (KlNodeInfo, 1);
  kl_copy_sized (copy, sizeof *copy, info, info->struct_size);
  if (!check_node_info (self, copy, error)) {
    g_free (copy);
    return FALSE;
  }

  /* Making one member shows at once whether the description is sound. */
  g_ptr_array_add (self->infos, copy);
  if (!copy->types && get_member (self, copy, NULL, error))
    return TRUE;
  if (copy->types) {
    first =
      is_pattern (copy->types) ? g_strdup ("float") : g_strndup (copy->types, strcspn (copy->types, " "));
    trial = kl_node_type_new (self, copy, lookup_value_type (self, first), error);
  }
  if (!trial)
    g_free (g_ptr_array_steal_index (self->infos, self->infos->len - 1));
  return trial != NULL;
}

void
kl_registry_offer_interpolators (KlRegistry *self, const KlValueType *member, KlSpeller *speller)
{
  KL_LOCK_REGISTRY (self);

  for (guint i = 0; i < self->infos->len; i++) {
    const KlNodeInfo *info = self->infos->pdata[i];

    if (info->interpolation && find_info (self, info->name, member) == info)
      kl_speller_offer (speller, info->name);
  }
}

const KlNodeType *
kl_registry_get_plumbing (KlRegistry *self, const KlNodeInfo *info, const KlValueType *member)
{
  g_autofree char *name = g_strjoin (".", info->name, member ? member->name : NULL, NULL);
  KlNodeType *type;
  KL_LOCK_REGISTRY (self);

  type = g_hash_table_lookup (self->plumbing, name);
  if (!type) {
    type = kl_node_type_new (self, info, member, NULL);
    for (guint i = 0; i < type->n_kernels; i++)
      type->kernels[i].role = info == self->mixer ? KL_ROLE_MIXER : KL_ROLE_TAP;
    g_hash_table_insert (self->plumbing, type->name, type);
  }
  return type;
}

KlRegistryMark
kl_registry_mark (KlRegistry *self)
{
  return (KlRegistryMark){ self->infos->len, self->added_types->len, self->formats->len };
}

static gboolean
is_gone (KlRegistry *self, const KlValueType *type)
{
  return type && !g_ptr_array_find (self->added_types, type, NULL);
}

static gboolean
has_lost_its_description (gpointer name, gpointer node_type, gpointer registry)
{
  const KlNodeType *type = node_type;

  return is_gone (registry, type->member) || !find_info (registry, type->info.name, type->member);
}

static gboolean
has_lost_its_type (gpointer gtype, gpointer mapping, gpointer registry)
{
  return is_gone (registry, ((const KlMapping *) mapping)->type);
}

/* What is taken out is kept aside, in case the plugin has let a pointer to it escape. */
void
kl_registry_rewind (KlRegistry *self, KlRegistryMark mark)
{
  g_ptr_array_set_size (self->formats, (int) mark.n_formats);
  while (self->infos->len > mark.n_infos)
    g_ptr_array_add (self->discarded, g_ptr_array_steal_index (self->infos, self->infos->len - 1));
  while (self->added_types->len > mark.n_value_types) {
    KlValueType *type = g_ptr_array_steal_index (self->added_types, self->added_types->len - 1);

    g_hash_table_remove (self->value_types_by_name, type->name);
    g_ptr_array_remove (self->value_types, type);
    g_ptr_array_add (self->discarded, type);
  }
  g_ptr_array_add (self->discarded, g_hash_table_get_values (self->node_types));
  g_hash_table_foreach_remove (self->node_types, has_lost_its_description, self);
  g_hash_table_foreach_remove (self->mappings, has_lost_its_type, self);
}
