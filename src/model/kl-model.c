#include "model/kl-clip-private.h"

#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

KlModel *
kl_model_new (KlRegistry *registry)
{
  KlModel *self = g_atomic_rc_box_new0 (KlModel);

  self->registry = registry;
  self->nodes_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->clips_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->rate = (KlRate) KL_DEFAULT_RATE;
  kl_history_init (&self->history);
  return self;
}

KlModel *
kl_model_ref (KlModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
release_nodes (GQueue *nodes)
{
  GList *link;

  while ((link = g_queue_pop_head_link (nodes))) {
    KlNode *node = link->data;

    if (KL_IS_CLIP (node)) {
      kl_clip_drop_packed (KL_CLIP (node));
      release_nodes (&KL_CLIP (node)->channels);
    }

    /* The node may outlive its neighbours. */
    for (guint i = 0; i < kl_node_count_ports (node); i++) {
      KlPort *port = kl_node_get_port (node, i);

      port->source = port->first_reader = NULL;
    }
    node->model = NULL;
    g_object_unref (node);
  }
}

static void
clear_model (gpointer model)
{
  KlModel *self = model;

  kl_history_clear (&self->history);
  g_hash_table_unref (self->nodes_by_name);
  g_hash_table_unref (self->clips_by_name);
  g_clear_pointer (&self->touched, g_ptr_array_unref);
  g_clear_pointer (&self->programs, g_hash_table_unref);
  g_clear_object (&self->director);
  release_nodes (&self->clips);
  release_nodes (&self->nodes);
  for (guint i = 0; i < G_N_ELEMENTS (self->visits); i++)
    g_clear_pointer (&self->visits[i], g_array_unref);
}

void
kl_model_unref (KlModel *self)
{
  g_atomic_rc_box_release_full (self, clear_model);
}

GPtrArray *
kl_nodes_list (const GQueue *nodes)
{
  GPtrArray *list = g_ptr_array_sized_new (nodes->length);

  for (const GList *link = nodes->head; link; link = link->next)
    g_ptr_array_add (list, link->data);
  return list;
}

static gboolean
check_name (GHashTable *taken, const char *noun, const char *name, GError **error)
{
  if (!*name || !g_utf8_validate (name, -1, NULL))
    return kl_fail (error, KL_ERROR_INVALID, "a %s's name must be UTF-8 text, and not empty", noun);
  if (g_hash_table_contains (taken, name))
    return kl_fail (error, KL_ERROR_EXISTS, "there is already a %s called '%s'", noun, name);
  return TRUE;
}

gboolean
kl_model_check_name (KlModel *self, const char *name, GError **error)
{
  return check_name (self->nodes_by_name, "node", name, error);
}

gboolean
kl_model_check_clip_name (KlModel *self, const char *name, GError **error)
{
  return check_name (self->clips_by_name, "clip", name, error);
}

static gboolean
is_taken (KlModel *self, GString *name, gsize stem, guint64 number)
{
  g_string_append_printf (g_string_truncate (name, stem), "-%" G_GUINT64_FORMAT, number);
  return g_hash_table_contains (self->nodes_by_name, name->str);
}

/* Halving finds the end of a long run of numbers in a few tries. */
char *
kl_model_make_name (KlModel *self, const char *wanted)
{
  const char *dash = strrchr (wanted, '-');
  const gsize stem = dash && g_ascii_string_to_unsigned (dash + 1, 10, 2, G_MAXUINT, NULL, NULL)
                       ? (gsize) (dash - wanted)
                       : strlen (wanted);
  GString *name = g_string_new (wanted);
  guint64 taken = 1, available = 2;

  if (!g_hash_table_contains (self->nodes_by_name, wanted))
    return g_string_free (name, FALSE);
  for (; is_taken (self, name, stem, available); available *= 2)
    taken = available;
  while (available - taken > 1) {
    const guint64 middle = (taken + available) / 2;

    *(is_taken (self, name, stem, middle) ? &taken : &available) = middle;
  }
  is_taken (self, name, stem, available);
  return g_string_free (name, FALSE);
}

static gpointer
look_up (GHashTable *by_name, const GQueue *nodes, const char *noun, const char *name, GError **error)
{
  KlNode *node = g_hash_table_lookup (by_name, name);
  KlSpeller speller = { .given = name };
  g_autofree char *advice = NULL;

  if (node || !error)
    return node;
  for (const GList *link = nodes->head; link; link = link->next)
    kl_speller_offer (&speller, ((KlNode *) link->data)->name);
  advice = kl_speller_advise (&speller);
  g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "there is no %s '%s'%s", noun, name, advice);
  return NULL;
}

KlNode *
kl_model_lookup (KlModel *self, const char *name, GError **error)
{
  return look_up (self->nodes_by_name, &self->nodes, "node", name, error);
}

KlClip *
kl_model_lookup_clip (KlModel *self, const char *name, GError **error)
{
  return look_up (self->clips_by_name, &self->clips, "clip", name, error);
}

KlPort *
kl_model_lookup_port (KlModel *self, const char *path, GError **error)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *name = dot ? g_strndup (path, (gsize) (dot - path)) : NULL;
  KlNode *node = name ? kl_model_lookup (self, name, NULL) : NULL;

  if (node)
    return kl_node_lookup (node, dot + 1, error);
  if (!name || kl_model_lookup (self, path, NULL))
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID, "'%s' names no port; write NODE.PORT, as in '%s.value'",
                 path, path);
  else
    kl_model_lookup (self, name, error);
  return NULL;
}

gboolean
kl_model_check_idle (const KlModel *self, GError **error)
{
  return !self->is_computing ||
         kl_fail (error, KL_ERROR_INVALID, "a graph cannot be used from inside one of its nodes");
}
