/* Applies edits, and reports them. */
#include "model/kl-model-private.h"

#define SWAP(Type, a, b) \
  G_STMT_START \
  { \
    Type swapped = (a); \
    (a) = (b); \
    (b) = swapped; \
  } \
  G_STMT_END

static void
add_node (KlModel *self, KlEdit *edit)
{
  KlNode *node = g_object_ref (edit->node);

  node->model = self;
  node->link = (GList){ .data = node };
  g_queue_insert_before_link (&self->nodes, edit->next_node ? &edit->next_node->link : NULL, &node->link);
  g_hash_table_insert (self->nodes_by_name, node->name, node);
  edit->kind = KL_CHANGE_NODE_REMOVED;
}

/* The caller keeps the node alive. */
static void
remove_node (KlModel *self, KlEdit *edit)
{
  KlNode *node = edit->node;

  edit->next_node = node->link.next ? node->link.next->data : NULL;
  g_queue_unlink (&self->nodes, &node->link);
  g_hash_table_remove (self->nodes_by_name, node->name);
  node->model = NULL;
  g_object_unref (node);
  edit->kind = KL_CHANGE_NODE_ADDED;
}

static void
swap_name (KlModel *self, KlEdit *edit)
{
  g_hash_table_remove (self->nodes_by_name, edit->node->name);
  SWAP (char *, edit->node->name, edit->text);
  g_hash_table_insert (self->nodes_by_name, edit->node->name, edit->node);
}

static void
add_port (KlEdit *edit)
{
  KlNodeExtras *extras = kl_node_get_extras (edit->node);
  KlAddedPort *added = kl_port_as_added (edit->port);

  g_ptr_array_insert (extras->added, (int) edit->port_index, g_atomic_rc_box_acquire (added));
  g_hash_table_insert (extras->added_by_name, added->name, added);
  edit->port->is_removed = FALSE;
  edit->kind = KL_CHANGE_PORT_REMOVED;
}

/* The caller keeps the port alive. */
static void
remove_port (KlEdit *edit)
{
  KlNodeExtras *extras = edit->node->extras;

  /* Ports mostly go in the reverse of the order in which they came. */
  for (edit->port_index = extras->added->len - 1; extras->added->pdata[edit->port_index] != edit->port;)
    edit->port_index--;
  g_hash_table_remove (extras->added_by_name, kl_port_get_name (edit->port));
  g_ptr_array_remove_index (extras->added, edit->port_index);
  edit->port->is_removed = TRUE;
  edit->kind = KL_CHANGE_PORT_ADDED;
}

static void
swap_constant (KlEdit *edit)
{
  gpointer constant = kl_port_get_constant (edit->port);
  KlValue given = edit->constant.value;
  gboolean is_set = edit->constant.is_set;

  memcpy (edit->constant.value.data, constant, given.type->size);
  memcpy (constant, given.data, given.type->size);
  edit->constant.is_set = edit->port->is_set;
  edit->port->is_set = is_set != FALSE;
}

static void
swap_source (KlEdit *edit)
{
  KlPort *port = edit->port;

  if (port->source) {
    *(port->previous_reader ? &port->previous_reader->next_reader : &port->source->first_reader) =
      port->next_reader;
    if (port->next_reader)
      port->next_reader->previous_reader = port->previous_reader;
  }
  SWAP (KlPort *, port->source, edit->source);
  if (port->source) {
    port->previous_reader = NULL;
    port->next_reader = port->source->first_reader;
    if (port->next_reader)
      port->next_reader->previous_reader = port;
    port->source->first_reader = port;
  }
}

static void
swap_key (KlEdit *edit)
{
  KlKeys **keys = &((KlTrack *) edit->node)->keys;
  const int from = edit->keys.from, to = edit->keys.to;
  g_auto (KlKey) given = *edit->keys.key;

  *edit->keys.key = (KlKey) KL_KEY_INIT;
  kl_keys_make_writable (keys);
  if (from >= 0)
    kl_keys_get (*keys, (guint) from, edit->keys.key);
  if (from >= 0 && from != to)
    kl_keys_remove (*keys, (guint) from);
  if (to >= 0 && from == to)
    kl_keys_replace (*keys, (guint) to, &given);
  else if (to >= 0)
    kl_keys_insert (*keys, (guint) to, edit->keys.id, &given);
  SWAP (int, edit->keys.from, edit->keys.to);
}

static void
queue_change (KlModel *self, const KlEdit *edit)
{
  const KlAddedPort *added = edit->port ? kl_port_as_added (edit->port) : NULL;
  KlChange change = { .kind = edit->kind, .node = edit->node };

  if (!self->owner || !g_signal_has_handler_pending (self->owner, self->signal, 0, FALSE))
    return;
  if (edit->kind == KL_CHANGE_KEY)
    change.key = edit->keys.id;
  else if (added && added->key)
    change.key = added->key;
  else if (edit->port)
    change.port = (char *) kl_port_get_name (edit->port);
  g_queue_push_tail (&self->changes, kl_change_copy (&change));
}

void
kl_model_touch (KlModel *self, KlNode *node)
{
  self->is_unsettled = self->owner && (self->is_unsettled || self->touched || node);
  if (!self->is_unsettled)
    return;
  if (!self->touched)
    self->touched = g_ptr_array_new_with_free_func (g_object_unref);
  if (node && (self->touched->len == 0 || self->touched->pdata[self->touched->len - 1] != node))
    g_ptr_array_add (self->touched, g_object_ref (node));
}

static gboolean
moves_binding (const KlEdit *edit)
{
  if (edit->kind == KL_CHANGE_VALUE)
    return (kl_port_get_spec (edit->port)->info.flags & KL_PORT_NAMES_HOST) != 0;
  return (edit->kind == KL_CHANGE_NODE_ADDED || edit->kind == KL_CHANGE_NODE_REMOVED) &&
         edit->node->is_watched;
}

void
kl_model_apply (KlModel *self, KlEdit *edit)
{
  kl_model_begin (self);
  queue_change (self, edit);
  kl_model_touch (self, moves_binding (edit) ? edit->node : NULL);
  switch (edit->kind) {
  case KL_CHANGE_NODE_ADDED:
    add_node (self, edit);
    break;
  case KL_CHANGE_NODE_REMOVED:
    remove_node (self, edit);
    break;
  case KL_CHANGE_NAME:
    swap_name (self, edit);
    break;
  case KL_CHANGE_NOTE:
    SWAP (char *, kl_node_get_extras (edit->node)->note, edit->text);
    break;
  case KL_CHANGE_PORT_ADDED:
    add_port (edit);
    break;
  case KL_CHANGE_PORT_REMOVED:
    remove_port (edit);
    break;
  case KL_CHANGE_VALUE:
    swap_constant (edit);
    break;
  case KL_CHANGE_CONNECTION:
    swap_source (edit);
    break;
  case KL_CHANGE_KEY:
    swap_key (edit);
    break;
  case KL_CHANGE_RATE:
    SWAP (KlRate, self->rate, edit->rate);
    break;
  }
  self->on_edit (self->plan, edit);
  kl_model_end (self);
}

void
kl_model_begin (KlModel *self)
{
  self->depth++;
}

static void
settle (KlModel *self, GObject *owner)
{
  const gboolean was_unsettled = self->is_unsettled;

  while (self->is_unsettled) {
    g_autoptr (GPtrArray) touched = g_steal_pointer (&self->touched);

    self->touched = g_ptr_array_new_with_free_func (g_object_unref);
    self->is_unsettled = FALSE;
    for (guint i = 0; i < touched->len; i++)
      self->on_touched (owner, touched->pdata[i]);
  }
  self->depth = 0;
  if (was_unsettled)
    self->on_settled (owner);
}

/* Edits that handlers make join the queue, so every handler hears every change in order. */
static void
report (KlModel *self, GObject *owner)
{
  if (self->is_reporting)
    return;
  self->is_reporting = TRUE;
  while (self->changes.length > 0) {
    g_autoptr (KlChange) change = g_queue_pop_head (&self->changes);

    g_signal_emit (owner, self->signal, 0, change);
  }
  self->is_reporting = FALSE;
}

void
kl_model_end (KlModel *self)
{
  g_autoptr (GObject) owner = NULL;

  if (self->depth > 1 || !(self->is_unsettled || self->changes.length > 0)) {
    self->depth--;
    return;
  }
  owner = g_object_ref (self->owner);
  settle (self, owner);
  report (self, owner);
}
