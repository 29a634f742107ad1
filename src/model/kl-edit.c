/* Applies edits. */
#include "curve/kl-arrangement-private.h"
#include "curve/kl-track-ports-private.h"
#include "model/kl-clip-private.h"

#include <math.h>

#define SWAP(Type, a, b) \
  G_STMT_START \
  { \
    Type swapped = (a); \
    (a) = (b); \
    (b) = swapped; \
  } \
  G_STMT_END

static GQueue *
get_list (KlModel *self, KlNode *node)
{
  return KL_IS_CLIP (node)                ? &self->clips
         : kl_node_get_owning_clip (node) ? &kl_node_get_owning_clip (node)->channels
                                          : &self->nodes;
}

/* A channel is found by its port, and not by a name. */
static void
file_by_name (KlModel *self, KlNode *node, gboolean is_there)
{
  GHashTable *by_name = KL_IS_CLIP (node) ? self->clips_by_name : self->nodes_by_name;

  if (kl_node_get_owning_clip (node))
    return;
  if (is_there)
    g_hash_table_insert (by_name, node->name, node);
  else
    g_hash_table_remove (by_name, node->name);
}

static void
add_node (KlModel *self, KlEdit *edit)
{
  KlNode *node = g_object_ref (edit->node);

  node->model = self;
  node->link = (GList){ .data = node };
  g_queue_insert_before_link (get_list (self, node), edit->next_node ? &edit->next_node->link : NULL,
                              &node->link);
  file_by_name (self, node, TRUE);
  edit->kind = KL_CHANGE_NODE_REMOVED;
}

static void
remove_node (KlModel *self, KlEdit *edit)
{
  KlNode *node = edit->node;

  edit->next_node = node->link.next ? node->link.next->data : NULL;
  g_queue_unlink (get_list (self, node), &node->link);
  file_by_name (self, node, FALSE);
  node->model = NULL;
  g_object_unref (node);
  edit->kind = KL_CHANGE_NODE_ADDED;
}

static void
swap_name (KlModel *self, KlEdit *edit)
{
  file_by_name (self, edit->node, FALSE);
  SWAP (char *, edit->node->name, edit->text);
  file_by_name (self, edit->node, TRUE);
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
    KlPort *first = port->source->first_reader;
    KlPort **place = first && kl_port_aims_pose (first) ? &first->next_reader : &port->source->first_reader;

    /* A `pose` stays first, where it is found at once. */
    port->previous_reader = *place == first ? NULL : first;
    port->next_reader = *place;
    if (port->next_reader)
      port->next_reader->previous_reader = port;
    *place = port;
  }
}

/* Whether a track's keys act just once, and at their own times of the scene. */
static gboolean
plays_once_on_time (const KlNode *track)
{
  const KlPort *ports = track->ports;

  if (!kl_node_is_curve (track) || kl_node_get_owning_clip (track) || ports[KL_TRACK_DRIVER].source ||
      ports[KL_TRACK_DRIVER].is_set)
    return FALSE;
  for (guint i = KL_TRACK_BEFORE; i <= KL_TRACK_AFTER; i++)
    if (ports[i].source || *(const int *) kl_port_get_constant (&ports[i]) >= KL_BEYOND_REPEAT)
      return FALSE;
  for (guint i = 0; i < kl_node_count_added (track); i++)
    if (((const KlAddedPort *) track->extras->added->pdata[i])->field == KL_KEY_FIELD_AT)
      return FALSE;
  return TRUE;
}

static void
widen_range (KlChange *change, const KlKeys *keys, const guint *places, guint n_places)
{
  double range[2] = { change->start, change->end };

  if (n_places > 0)
    kl_keys_find_reach (keys, places[0], places[n_places - 1], range);
  change->start = range[0];
  change->end = range[1];
}

/* @change may be NULL. */
static void
swap_keys (KlEdit *edit, KlChange *change)
{
  KlKeys **keys = &((KlTrack *) edit->node)->keys;
  const guint n_taken = edit->keys.n_places, n_given = edit->keys.n_given;
  KlPlacedKey *taken = g_new (KlPlacedKey, n_taken);
  guint *places = g_new (guint, n_given);

  for (guint i = 0; i < n_taken; i++) {
    taken[i].index = edit->keys.places[i];
    taken[i].id = kl_keys_get_id (*keys, taken[i].index);
    kl_keys_get (*keys, taken[i].index, &taken[i].key);
  }
  for (guint i = 0; i < n_given; i++)
    places[i] = edit->keys.given[i].index;
  if (change && MAX (n_taken, n_given) == 1 && (n_taken != n_given || taken->id == edit->keys.given->id))
    change->key = n_taken ? taken->id : edit->keys.given->id;
  if (change && plays_once_on_time (edit->node)) {
    SWAP (double, change->start, change->end);
    widen_range (change, *keys, edit->keys.places, n_taken);
  }

  kl_keys_make_writable (keys);
  kl_keys_exchange (*keys, edit->keys.places, n_taken, edit->keys.given, n_given);
  kl_keys_settle_breakdowns (*keys);
  if (change)
    widen_range (change, *keys, places, n_given);
  kl_edit_clear (edit);
  *edit = (KlEdit){ KL_CHANGE_KEY, edit->node, .keys = { places, taken, n_given, n_taken } };
}

/* Gives NULL if nobody listens. */
static KlChange *
queue_change (KlModel *self, KlChangeKind kind, KlNode *node, const KlPort *port)
{
  const KlAddedPort *added = port ? kl_port_as_added (port) : NULL;
  KlChange change = { .kind = kind, .node = node, .start = -INFINITY, .end = INFINITY };

  if (!kl_model_is_heard (self))
    return NULL;
  if (added && added->key)
    change.key = added->key;
  else if (port)
    change.port = (char *) kl_port_get_name (port);
  if (kind == KL_CHANGE_NAME || kind == KL_CHANGE_NOTE)
    SWAP (double, change.start, change.end);
  g_queue_push_tail (&self->changes, kl_change_copy (&change));
  return self->changes.tail->data;
}

void
kl_model_note_state (KlModel *self, KlTrack *track)
{
  queue_change (self, KL_CHANGE_STATE, &track->node, NULL);
  kl_model_touch (self, NULL);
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
kl_model_swap (KlModel *self, KlEdit *edit)
{
  KlChange *change = queue_change (self, edit->kind, edit->node, edit->port);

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
    swap_keys (edit, change);
    break;
  case KL_CHANGE_RATE:
    SWAP (KlRate, self->rate, edit->rate);
    break;
  case KL_CHANGE_STATE:
    break;
  }
  if (self->programs && (!edit->node || edit->node == self->director || KL_IS_CLIP (edit->node)))
    g_clear_pointer (&self->programs, g_hash_table_unref);
  self->on_edit (self->plan, edit);
}

void
kl_edit_clear (KlEdit *edit)
{
  switch (edit->kind) {
  case KL_CHANGE_NODE_ADDED:
  case KL_CHANGE_NODE_REMOVED:
    for (guint i = 0; edit->kind == KL_CHANGE_NODE_ADDED && i < kl_node_count_ports (edit->node); i++)
      kl_node_get_port (edit->node, i)->is_lost = TRUE;
    g_object_unref (edit->node);
    break;
  case KL_CHANGE_PORT_ADDED:
  case KL_CHANGE_PORT_REMOVED:
    edit->port->is_lost |= edit->kind == KL_CHANGE_PORT_ADDED;
    kl_added_port_release (edit->port);
    break;
  case KL_CHANGE_NAME:
  case KL_CHANGE_NOTE:
    g_free (edit->text);
    break;
  case KL_CHANGE_VALUE:
    kl_value_clear (&edit->constant.value);
    break;
  case KL_CHANGE_KEY:
    for (guint i = 0; i < edit->keys.n_given; i++)
      kl_key_clear (&edit->keys.given[i].key);
    g_free (edit->keys.given);
    g_free (edit->keys.places);
    break;
  default:
    break;
  }
}
