#include "graph/kl-binding-private.h"

#include "graph/kl-library.h"
#include "kl-nodes-private.h"
#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

static void
fail_unknown_property (GObject *object, const char *name, GError **error)
{
  guint n;
  g_autofree GParamSpec **pspecs = g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n);
  KlSpeller speller = { .given = name };
  g_autofree char *advice = NULL;

  for (guint i = 0; i < n; i++)
    kl_speller_offer (&speller, pspecs[i]->name);
  advice = kl_speller_advise (&speller);
  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "a %s has no property '%s'%s",
               G_OBJECT_TYPE_NAME (object), name, advice);
}

GParamSpec *
kl_find_property (GObject *object, const char *name, GParamFlags flags, const KlValueType *type,
                  const KlMapping **mapping, GError **error)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);

  if (!pspec)
    fail_unknown_property (object, name, error);
  else if (!(pspec->flags & flags) || (flags & G_PARAM_WRITABLE && pspec->flags & G_PARAM_CONSTRUCT_ONLY))
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "%s:%s cannot be %s", G_OBJECT_TYPE_NAME (object), name,
                 flags & G_PARAM_WRITABLE ? "written" : "read");
  else if (!(*mapping = kl_registry_get_mapping (kl_registry_get (), pspec->value_type, error)))
    return NULL;
  else if (type && !kl_mapping_suits (*mapping, type))
    g_set_error (error, KL_ERROR, KL_ERROR_TYPE, "%s:%s has the type %s, not %s", G_OBJECT_TYPE_NAME (object),
                 name, (*mapping)->type->name, type->name);
  else
    return pspec;
  return NULL;
}

KlBinding *
kl_binding_new (KlNode *node, KlHosts *hosts)
{
  KlBinding *self = g_atomic_rc_box_new0 (KlBinding);

  self->node = node;
  self->hosts = hosts;
  self->thread = g_thread_self ();
  self->context = g_main_context_ref_thread_default ();
  return self;
}

KlBinding *
kl_binding_ref (KlBinding *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_binding (gpointer binding)
{
  g_main_context_unref (((KlBinding *) binding)->context);
}

void
kl_binding_unref (KlBinding *self)
{
  g_atomic_rc_box_release_full (self, clear_binding);
}

gboolean
kl_binding_is_source (const KlBinding *self)
{
  return self->node->type->n_kernels > 0;
}

void
kl_binding_set_problem (KlBinding *self, const char *message)
{
  g_free (self->problem);
  self->problem = g_strdup (message);
}

char *
kl_binding_describe_problem (const KlBinding *self)
{
  g_autoptr (GObject) object = g_weak_ref_get (&self->host->object);

  if (!object)
    return g_strdup_printf ("%s: the object '%s' is missing", self->node->name, self->host->name);
  return self->problem ? g_strdup_printf ("%s: %s", self->node->name, self->problem) : NULL;
}

static void
detach (KlBinding *self)
{
  g_autoptr (GObject) watched = g_weak_ref_get (&self->watched);

  /* Disposing an object has disconnected its handlers already. */
  if (watched && g_signal_handler_is_connected (watched, self->handler))
    g_signal_handler_disconnect (watched, self->handler);
  g_weak_ref_set (&self->watched, NULL);
  g_clear_pointer (&self->pspec, g_param_spec_unref);
  kl_value_clear (&self->last);
  kl_binding_set_problem (self, NULL);
}

static void
move_to (KlBinding *self, KlHost *host)
{
  KlHost *old = self->host;

  if (old == host)
    return;
  self->host = host;
  if (host)
    g_ptr_array_add (host->bindings, self);
  if (old) {
    g_ptr_array_remove_fast (old->bindings, self);
    kl_hosts_release (self->hosts, old);
  }
}

void
kl_binding_destroy (KlBinding *self)
{
  detach (self);
  move_to (self, NULL);
  self->node = NULL;
  kl_binding_unref (self);
}

static gboolean
read_when_idle (gpointer binding)
{
  KlBinding *self = binding;

  if (g_thread_self () == self->thread && kl_binding_is_stale (self))
    kl_binding_read (self);
  return G_SOURCE_REMOVE;
}

/* The next update reads it. The graph's main context does so too, to wake a host that sleeps. */
static void
read_later (KlBinding *self)
{
  g_autoptr (GSource) idle = NULL;

  if (!g_atomic_int_compare_and_exchange (&self->is_stale, FALSE, TRUE))
    return;
  idle = g_idle_source_new ();
  g_source_set_callback (idle, read_when_idle, kl_binding_ref (self), (GDestroyNotify) kl_binding_unref);
  g_source_attach (idle, self->context);
}

gboolean
kl_binding_is_stale (KlBinding *self)
{
  g_autoptr (GObject) object = g_weak_ref_get (&self->watched);

  return self->pspec && (!object || g_atomic_int_get (&self->is_stale));
}

/* NULL means that the object is missing. */
static void
feed (KlNode *node, gconstpointer present)
{
  kl_port_feed (&node->ports[KL_PROPERTY_IS_FOUND], &(gboolean){ present != NULL });
  kl_port_feed (&node->ports[KL_PROPERTY_PRESENT],
                present ? present : node->type->ports[KL_PROPERTY_PRESENT].initial.data);
}

void
kl_read_property (GObject *object, GParamSpec *pspec, const KlMapping *mapping, const KlValueType *type,
                  KlValue *value)
{
  g_auto (GValue) given = G_VALUE_INIT;

  g_param_value_set_default (pspec, g_value_init (&given, pspec->value_type));
  if (pspec->flags & G_PARAM_READABLE)
    g_object_get_property (object, pspec->name, &given);
  kl_mapping_read (mapping, &given, type, value);
}

void
kl_binding_read (KlBinding *self)
{
  g_autoptr (GObject) object = g_weak_ref_get (&self->watched), graph = NULL;
  g_auto (KlValue) value = { 0 };
  KlModel *model = self->pspec ? self->node->model : NULL;

  if (!model)
    return;
  if (model->is_computing) {
    read_later (self);
    return;
  }

  /* Whatever the getter does to the graph, the binding stays as it is until the end. */
  graph = g_object_ref (model->owner);
  kl_model_begin (model);
  g_atomic_int_set (&self->is_stale, FALSE);
  if (object)
    kl_read_property (object, self->pspec, self->mapping, self->node->type->member, &value);
  else
    detach (self);
  if (self->node->model)
    feed (self->node, object ? value.data : NULL);
  kl_model_end (model);
}

static void
on_notify (GObject *object, GParamSpec *pspec, KlBinding *self)
{
  if (g_thread_self () == self->thread)
    kl_binding_read (self);
  else
    read_later (self);
}

static void
release_for_handler (gpointer binding, GClosure *closure)
{
  kl_binding_unref (binding);
}

static void
watch (KlBinding *self, GObject *object)
{
  g_autofree char *signal = g_strconcat ("notify::", self->pspec->name, NULL);

  g_weak_ref_set (&self->watched, object);
  self->handler = g_signal_connect_data (object, signal, G_CALLBACK (on_notify), kl_binding_ref (self),
                                         release_for_handler, 0);
  kl_binding_read (self);
}

static const char *
get_text (const KlBinding *self, guint port)
{
  const char *text = *(const char *const *) kl_port_get_constant (&self->node->ports[port]);

  return text ? text : "";
}

void
kl_binding_attach (KlBinding *self)
{
  const GParamFlags flags = kl_binding_is_source (self) ? G_PARAM_READABLE : G_PARAM_WRITABLE;
  g_autoptr (GObject) object = NULL;
  g_autoptr (GError) error = NULL;
  GParamSpec *pspec = NULL;

  detach (self);
  move_to (self, kl_hosts_get (self->hosts, get_text (self, KL_PROPERTY_OBJECT)));
  object = g_weak_ref_get (&self->host->object);
  if (object)
    pspec = kl_find_property (object, get_text (self, KL_PROPERTY_NAME), flags, self->node->type->member,
                              &self->mapping, &error);
  if (!pspec) {
    kl_binding_set_problem (self, error ? error->message : NULL);
    if (kl_binding_is_source (self))
      feed (self->node, NULL);
    return;
  }
  self->pspec = g_param_spec_ref (pspec);
  if (kl_binding_is_source (self))
    watch (self, object);
}

/* Gives @self->last in the property's type and range, or else notes why not. */
static gboolean
convert (KlBinding *self, GValue *result)
{
  const KlHeld *held = self->last.type->ref ? kl_data_get_object (self->last.type, self->last.data) : NULL;

  if (held && held->name) {
    g_autoptr (GObject) named = kl_hosts_resolve (self->hosts, held->name);

    if (!named || !g_type_is_a (G_OBJECT_TYPE (named), self->pspec->value_type)) {
      g_free (self->problem);
      self->problem = g_strdup_printf ("the object '%s' is %s%s", held->name, named ? "not a " : "missing",
                                       named ? self->last.type->name : "");
      kl_value_clear (&self->last);
      return FALSE;
    }
    g_value_set_object (result, named);
  } else if (!kl_mapping_write (self->mapping, &self->last, result)) {
    kl_binding_set_problem (self, "its value is not a number");
    return FALSE;
  }

  /* g_param_value_validate() would check both types first. */
  if (G_PARAM_SPEC_GET_CLASS (self->pspec)->value_validate)
    G_PARAM_SPEC_GET_CLASS (self->pspec)->value_validate (self->pspec, result);
  return TRUE;
}

gboolean
kl_binding_awaits_keys (const KlBinding *self)
{
  const KlPort *source = self->node->ports[KL_PROPERTY_VALUE].source;

  return source && KL_IS_TRACK (source->node) && ((const KlTrack *) source->node)->keys->n == 0;
}

/* A track's default can only come near a value such as NULL, so until there are keys, near is enough. */
static gboolean
has_already (KlBinding *self, GObject *object, const GValue *value)
{
  g_autoptr (GParamSpec) pspec = g_param_spec_ref (self->pspec);
  g_auto (GValue) given = G_VALUE_INIT;
  g_auto (KlValue) present = { 0 };

  if (!(pspec->flags & G_PARAM_READABLE))
    return FALSE;
  g_object_get_property (object, pspec->name, g_value_init (&given, pspec->value_type));
  if (self->pspec != pspec || !self->last.type)
    return TRUE;
  kl_mapping_read (self->mapping, &given, self->mapping->type, &present);
  self->is_resting = kl_binding_awaits_keys (self) && kl_value_equal (&present, &self->last);
  return self->is_resting || g_param_values_cmp (pspec, &given, value) == 0;
}

static gboolean
is_unchanged (KlBinding *self, GObject *object, const GValue *value, gboolean is_plain)
{
  const gboolean is_first = self->is_first || self->is_resting,
                 is_same = is_plain && value->data[0].v_uint64 == self->written;

  self->written = value->data[0].v_uint64;
  self->is_first = self->is_resting = FALSE;
  if (G_UNLIKELY (is_first)) {
    gboolean has_it = has_already (kl_binding_ref (self), object, value);

    kl_binding_unref (self);
    return has_it;
  }
  return is_same;
}

gboolean
kl_binding_write (KlBinding *self)
{
  /* Numbers are the common case, and need no GValue to be set up or released. */
  const gboolean is_plain =
    self->mapping->fundamental >= G_TYPE_CHAR && self->mapping->fundamental <= G_TYPE_DOUBLE;
  const char *name = self->pspec->name;
  GValue value = { .g_type = is_plain ? self->pspec->value_type : 0 };
  GObject *object = g_weak_ref_get (&self->host->object);

  if (!object)
    return FALSE;
  if (self->problem)
    kl_binding_set_problem (self, NULL);

  /* Once the host's code has run, a handler may have done anything to the binding. */
  if (convert (self, is_plain ? &value : g_value_init (&value, self->pspec->value_type)) &&
      !is_unchanged (self, object, &value, is_plain))
    g_object_set_property (object, name, &value);
  if (!is_plain)
    g_value_unset (&value);
  g_object_unref (object);
  return TRUE;
}
