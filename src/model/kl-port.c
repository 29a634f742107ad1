/* Finding ports, and checking and making the edits on them. */
#include "model/kl-program-private.h"
#include "node/kl-registry-private.h"
#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

static void
clear_added (gpointer port)
{
  KlAddedPort *added = port;

  g_ref_string_release (added->name);
  kl_value_clear (&added->constant);
}

void
kl_added_port_release (gpointer port)
{
  g_atomic_rc_box_release_full (port, clear_added);
}

KlPort *
kl_port_ref (KlPort *self)
{
  g_object_ref (self->node);
  return kl_port_as_added (self) ? g_atomic_rc_box_acquire (self) : self;
}

void
kl_port_unref (KlPort *self)
{
  KlNode *node = self->node;

  if (kl_port_as_added (self))
    kl_added_port_release (self);
  g_object_unref (node);
}

char *
kl_port_describe (const KlPort *self)
{
  const KlAddedPort *added = kl_port_as_added (self);

  if (added && added->key)
    return g_strdup_printf ("the %s of a key of %s", added->field == KL_KEY_FIELD_AT ? "time" : "value",
                            self->node->name);
  return g_strjoin (".", self->node->name, kl_port_get_name (self), NULL);
}

KlPort *
kl_node_lookup_added (KlNode *self, const char *name)
{
  return self->extras ? g_hash_table_lookup (self->extras->added_by_name, name) : NULL;
}

static KlPort *
new_added (KlNode *node, const KlPortSpec *spec, const char *name)
{
  KlAddedPort *added = g_atomic_rc_box_new0 (KlAddedPort);

  added->port = (KlPort){ .node = node, .index = KL_ADDED_PORT };
  added->spec = spec;
  added->name = g_ref_string_new (name);
  kl_value_init (&added->constant, spec->initial.type, spec->initial.data);
  return &added->port;
}

/* This is no edit: as far as anyone can tell, the port was always there. */
static KlPort *
discover_port (KlNode *stand_in, const char *name)
{
  static const KlPortSpec spec = { .info.name = "unknown", .initial.type = &kl_unknown_type };
  KlPort *port = new_added (stand_in, &spec, name);

  g_ptr_array_add (stand_in->extras->added, port);
  g_hash_table_insert (stand_in->extras->added_by_name, kl_port_as_added (port)->name, port);
  return port;
}

static void
fail_unknown_port (KlNode *self, const char *name, GError **error)
{
  KlSpeller speller = { .given = name };
  g_autofree char *advice = NULL;

  for (guint i = 0; i < kl_node_count_ports (self); i++)
    if (!kl_port_is_hidden (kl_node_get_port (self, i)))
      kl_speller_offer (&speller, kl_port_get_name (kl_node_get_port (self, i)));
  advice = kl_speller_advise (&speller);
  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "the %s '%s' has no port '%s'%s", self->type->name,
               self->name, name, advice);
}

KlPort *
kl_node_lookup (KlNode *self, const char *name, GError **error)
{
  KlPort *port = kl_node_lookup_added (self, name);

  for (guint i = 0; !port && i < self->type->n_ports; i++)
    if (kl_word_equal (self->type->ports[i].info.name, name))
      port = &self->ports[i];
  if (port && !kl_port_is_hidden (port))
    return port;
  if (!port && kl_node_is_stand_in (self) && !strchr (name, '.') && g_utf8_validate (name, -1, NULL))
    return discover_port (self, name);
  if (error)
    fail_unknown_port (self, name, error);
  return NULL;
}

KlPort *
kl_node_append_port (KlNode *self, const KlPortSpec *spec, const char *name, guint key, KlKeyField field)
{
  KlPort *port = new_added (self, spec, name);
  KlAddedPort *added = kl_port_as_added (port);
  KlEdit edit = {
    .kind = KL_CHANGE_PORT_ADDED, .node = self, .port = port, .port_index = kl_node_count_added (self)
  };

  added->key = key;
  added->field = field;
  if (key && field == KL_KEY_FIELD_VALUE)
    kl_value_init (&added->constant, self->type->member, NULL);
  kl_model_apply (self->model, &edit);
  return port;
}

KlPort *
kl_node_add_named_port (KlNode *self, const char *name, GError **error)
{
  if (!kl_node_check_attached (self, error))
    return NULL;
  if (!self->type->added)
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "a %s cannot be given more ports",
                 kl_node_get_type_name (self));
  else if (kl_node_lookup (self, name, NULL))
    g_set_error (error, KL_ERROR, KL_ERROR_EXISTS, "'%s' already has a port '%s'", self->name, name);
  else if (kl_port_name_check (name, error))
    return kl_node_append_port (self, self->type->added, name, 0, 0);
  return NULL;
}

KlPort *
kl_node_add_port_like (KlNode *self, const char *wanted)
{
  g_autofree char *stem = g_strdelimit (g_strdup (wanted), ".", '-'), *name = g_strdup (stem);

  for (guint number = 2; kl_node_lookup (self, name, NULL) || !kl_port_name_check (name, NULL); number++) {
    g_free (name);
    name = g_strdup_printf ("%s-%u", stem, number);
  }
  return kl_node_add_named_port (self, name, NULL);
}

static void
swap_source (KlPort *self, KlPort *source)
{
  KlEdit edit = { .kind = KL_CHANGE_CONNECTION, .node = self->node, .port = self, .source = source };

  if (self->source != source)
    kl_model_apply (self->node->model, &edit);
}

/* A key's field, or a link, is a port only while something feeds it. A channel goes with its port; one
 * that is packed first gives its place to a node, which the caller then meets. */
static void
disconnect_reader (KlPort *reader)
{
  const KlAddedPort *added = kl_port_as_added (reader);

  if (added && (added->key || added->constant.type == &kl_link_type))
    kl_port_remove (reader);
  else if (kl_port_aims_channel (reader) && kl_node_get_owning_clip (reader->node)->packed)
    kl_clip_unpack (kl_node_get_owning_clip (reader->node));
  else if (kl_port_aims_channel (reader))
    kl_node_remove (reader->node);
  else
    swap_source (reader, NULL);
}

void
kl_port_isolate (KlPort *self)
{
  swap_source (self, NULL);
  while (self->first_reader)
    disconnect_reader (self->first_reader);
}

void
kl_port_remove (KlPort *self)
{
  KlModel *model = self->node->model;
  KlEdit edit = { .kind = KL_CHANGE_PORT_REMOVED,
                  .node = self->node,
                  .port = g_atomic_rc_box_acquire (self) };

  kl_model_begin (model);
  kl_port_isolate (self);
  kl_model_apply (model, &edit);
  kl_model_end (model);
}

gboolean
kl_port_check_input (KlPort *self, GError **error)
{
  if (!kl_node_check_attached (self->node, error))
    return FALSE;
  if (kl_node_is_stand_in (self->node) && !kl_port_is_hidden (self))
    return kl_fail (error, KL_ERROR_TYPE, "%s", self->node->extras->problem);
  if (kl_node_get_owning_clip (self->node) && !kl_channel_takes (self))
    return kl_fail (error, KL_ERROR_INVALID, "a channel has no '%s' of its own", kl_port_get_name (self));
  return !kl_port_is_output (self) ||
         kl_fail (error, KL_ERROR_INVALID, "'%s' is an output of '%s', which computes it",
                  kl_port_get_name (self), self->node->name);
}

/* A strip's clip is a connection, so that it follows renames and is seen in the search for cycles. */
static gboolean
set_clip (KlPort *self, const KlValue *value, GError **error)
{
  const KlClipData *data =
    value && value->type == &kl_clip_data_type ? *(const KlClipData *const *) value->data : NULL;
  const char *name = data ? data->name : value ? kl_value_get_string (value) : "";
  KlClip *clip;

  if (!name)
    return kl_fail (error, KL_ERROR_TYPE, "'%s' takes the name of a clip", kl_port_get_name (self));
  clip = *name ? kl_model_lookup_clip (self->node->model, name, error) : NULL;
  return (clip || !*name) && kl_port_connect (self, clip ? &clip->node.ports[KL_CLIP_DATA] : NULL, error);
}

gboolean
kl_port_set (KlPort *self, const KlValue *value, GError **error)
{
  const KlPortSpec *spec = kl_port_get_spec (self);
  KlModel *model = self->node->model;
  KlEdit edit = {
    .kind = KL_CHANGE_VALUE, .node = self->node, .port = self, .constant.is_set = value != NULL
  };
  KlValue *constant = &edit.constant.value;
  KlAttempt attempt;

  if (!kl_port_check_input (self, error))
    return FALSE;
  if (spec->initial.type == &kl_link_type)
    return kl_fail (error, KL_ERROR_TYPE, "'%s' takes only a connection", kl_port_get_name (self));
  if (spec->initial.type == &kl_clip_data_type)
    return set_clip (self, value, error);
  if (!value)
    kl_value_init (constant, spec->initial.type, spec->initial.data);
  else if (!kl_value_init_converted (constant, spec->initial.type, value, error))
    return FALSE;
  if (value && !kl_port_spec_check (spec, constant, error)) {
    kl_value_clear (constant);
    return FALSE;
  }

  attempt = kl_model_attempt (model);
  swap_source (self, NULL);
  if (self->is_set != edit.constant.is_set ||
      !kl_data_equal (constant->type, constant->data, kl_port_get_constant (self)))
    kl_model_apply (model, &edit);
  else
    kl_value_clear (constant);
  return kl_attempt_end (attempt,
                         spec->initial.type != &kl_markers_type || kl_model_check_scripts (model, error));
}

void
kl_port_feed (KlPort *self, gconstpointer data)
{
  KlModel *model = self->node->model;

  if (!kl_data_store (kl_port_get_type (self), kl_port_get_constant (self), data))
    return;
  kl_model_begin (model);
  model->on_edit (model->plan, &(KlEdit){ .kind = KL_CHANGE_VALUE, .node = self->node, .port = self });
  kl_model_touch (model, NULL);
  kl_model_end (model);
}

gboolean
kl_port_check_connection (KlPort *self, KlPort *source, GError **error)
{
  const KlValueType *wanted = kl_port_get_type (self), *given = kl_port_get_type (source);

  if (kl_port_get_spec (self)->info.flags & KL_PORT_NAMES_HOST)
    return kl_fail (error, KL_ERROR_INVALID, "'%s' takes only a constant", kl_port_get_name (self));
  if (source->node->model != self->node->model)
    return kl_fail (error, KL_ERROR_NOT_FOUND, "'%s' is not in the same graph as '%s'", source->node->name,
                    self->node->name);
  if (wanted != given && wanted != &kl_link_type && wanted != &kl_unknown_type && given != &kl_unknown_type) {
    g_autofree char *name = kl_port_describe (self), *source_name = kl_port_describe (source);

    return kl_fail (error, KL_ERROR_TYPE, "%s takes the type %s, but %s has the type %s", name, wanted->name,
                    source_name, given->name);
  }
  return kl_port_check_mixing (self, source, error) &&
         kl_model_check_cycle (self->node->model, self, source, error);
}

gboolean
kl_port_connect (KlPort *self, KlPort *source, GError **error)
{
  if (!kl_port_check_input (self, error) || (source && !kl_port_check_connection (self, source, error)))
    return FALSE;
  if (source)
    swap_source (self, source);
  else if (self->source)
    disconnect_reader (self);
  return TRUE;
}

KlNode *
kl_port_get_source (const KlPort *self, const char **source_port)
{
  const KlPort *source = self ? self->source : NULL;

  if (source_port)
    *source_port = source ? kl_port_get_name (source) : NULL;
  return source ? source->node : NULL;
}
