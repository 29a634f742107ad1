#include "model/kl-model-private.h"
#include "value/kl-error-private.h"

#include <math.h>

/**
 * KlTrack:
 *
 * A node with keys, such as a `track.vec3`.
 *
 * A key is known by an id, never 0, that it keeps while other keys come, go and move. Keys act in
 * order of time; of those at one time, the first is arrived at and the last is left from.
 */
G_DEFINE_FINAL_TYPE (KlTrack, kl_track, KL_TYPE_NODE)

static void
kl_track_finalize (GObject *object)
{
  g_clear_pointer (&((KlTrack *) object)->keys, kl_keys_unref);
  g_clear_object (&((KlTrack *) object)->clip);
  G_OBJECT_CLASS (kl_track_parent_class)->finalize (object);
}

static void
kl_track_class_init (KlTrackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kl_track_finalize;
}

static void
kl_track_init (KlTrack *self)
{
}

/**
 * kl_track_get_n_keys:
 * @self: a track
 *
 * Returns: how many keys it has, inactive ones included
 */
guint
kl_track_get_n_keys (KlTrack *self)
{
  g_return_val_if_fail (KL_IS_TRACK (self), 0);

  return self->keys->n;
}

/**
 * kl_track_get_key_id:
 * @self: a track
 * @index: a place in its list, which is in order of time unless a file had it otherwise
 *
 * Returns: the id of the key there, or 0 past the end
 */
guint
kl_track_get_key_id (KlTrack *self, guint index)
{
  g_return_val_if_fail (KL_IS_TRACK (self), 0);

  return index < self->keys->n ? kl_keys_get_id (self->keys, index) : 0;
}

/**
 * kl_track_get_key:
 * @self: a track
 * @id: a key's id
 *
 * Returns: (nullable) (transfer full): a copy of the key, if there is one
 */
KlKey *
kl_track_get_key (KlTrack *self, guint id)
{
  KlKey key;
  int index;

  g_return_val_if_fail (KL_IS_TRACK (self), NULL);

  index = kl_keys_find (self->keys, id);
  if (index < 0)
    return NULL;
  kl_keys_get (self->keys, (guint) index, &key);
  return g_memdup2 (&key, sizeof key);
}

/* Puts @key in place of the one that @entry names, and gives its id or 0. */
static guint
put_key (KlTrack *self, KlPlacedKey entry, const KlKey *key, GError **error)
{
  KlAttempt attempt;
  gboolean is_put;

  if (!kl_key_init_converted (&entry.key, self->keys->type, key, error)) {
    kl_key_clear (&entry.key);
    return 0;
  }
  attempt = kl_model_attempt (self->node.model);
  kl_track_put_keys (self, &entry, 1);
  is_put = kl_keys_get_style (self->keys, entry.index)->between == key->style.between ||
           kl_fail (error, KL_ERROR_INVALID, "a breakdown needs a key before it and a key after it");
  return kl_attempt_end (attempt, is_put) ? entry.id : 0;
}

/**
 * kl_track_add_key:
 * @self: a track
 * @key: a key, whose value and slopes must convert to the track's type
 * @error: return location for an error
 *
 * Adds a copy of @key after any others at its time.
 *
 * Returns: its id, or 0 on an error
 */
guint
kl_track_add_key (KlTrack *self, const KlKey *key, GError **error)
{
  g_return_val_if_fail (KL_IS_TRACK (self) && key, 0);

  return kl_node_check_attached (&self->node, error) ? put_key (self, (KlPlacedKey){ 0 }, key, error) : 0;
}

static guint
add_and_free (KlTrack *self, double at, KlValue *value, GError **error)
{
  g_autoptr (KlKey) key = kl_key_new (at, value);

  kl_value_free (value);
  return kl_track_add_key (self, key, error);
}

/**
 * kl_track_add_key_float:
 * @self: a track of one number
 * @at: the key's time
 * @value: its value
 *
 * The short way to [method@Track.add_key], for a caller that does not need to know why it failed.
 *
 * Returns: the key's id, or 0 if a number is not finite or the track's type does not take it
 */
guint
kl_track_add_key_float (KlTrack *self, double at, double value)
{
  return kl_track_add_key_numbers (self, at, &value, 1, NULL);
}

/**
 * kl_track_add_key_numbers:
 * @self: a track
 * @at: the key's time
 * @numbers: (array length=n_numbers): the numbers of its value
 * @n_numbers: how many
 * @error: return location for an error
 *
 * Returns: as for [method@Track.add_key]
 */
guint
kl_track_add_key_numbers (KlTrack *self, double at, const double *numbers, gsize n_numbers, GError **error)
{
  return add_and_free (self, at, kl_value_new_numbers (numbers, n_numbers), error);
}

/**
 * kl_track_add_key_int:
 * @self: a track
 * @at: the key's time
 * @number: its value, which may be that of an enum or of flags
 * @error: return location for an error
 *
 * Returns: as for [method@Track.add_key]
 */
guint
kl_track_add_key_int (KlTrack *self, double at, gint64 number, GError **error)
{
  return add_and_free (self, at, kl_value_new_int (number), error);
}

/**
 * kl_track_add_key_bool:
 * @self: a track
 * @at: the key's time
 * @truth: its value
 * @error: return location for an error
 *
 * Returns: as for [method@Track.add_key]
 */
guint
kl_track_add_key_bool (KlTrack *self, double at, gboolean truth, GError **error)
{
  return add_and_free (self, at, kl_value_new_bool (truth), error);
}

/**
 * kl_track_add_key_string:
 * @self: a track
 * @at: the key's time
 * @text: its value: text, or a word such as an enum's nick or `#ff8000`
 * @error: return location for an error
 *
 * Returns: as for [method@Track.add_key]
 */
guint
kl_track_add_key_string (KlTrack *self, double at, const char *text, GError **error)
{
  return add_and_free (self, at, kl_value_new_string (text), error);
}

/* A key on its way into a track is many times its size there. */
#define KEYS_AT_ONCE 4096

typedef struct {
  const double *times, *numbers, *slopes[2];
  gsize width;
} Columns;

static gboolean
init_from_numbers (KlValue *value, const KlValueType *type, const double *numbers, gsize n, GError **error)
{
  kl_value_init (value, type, NULL);
  kl_data_from_numbers (type, numbers, (guint) n, value->data);
  return kl_data_admit (type, value->data, error);
}

static gboolean
init_key (KlKey *key, const KlValueType *type, const Columns *columns, gsize index, GError **error)
{
  const gsize n = columns->width;

  key->at = columns->times[index];
  if (!isfinite (key->at))
    return kl_fail (error, KL_ERROR_INVALID, "its time must be finite");
  for (guint side = 0; side < 2; side++)
    if (columns->slopes[side]) {
      key->style.handles[side] = KL_HANDLE_SLOPE;
      if (!init_from_numbers (&key->slopes[side], kl_slope_type_of (type), columns->slopes[side] + index * n,
                              n, error))
        return FALSE;
    }
  return init_from_numbers (&key->value, type, columns->numbers + index * n, n, error);
}

/**
 * kl_track_add_keys:
 * @self: a track whose type is made of numbers
 * @times: (array length=n_times): the time of each key
 * @n_times: how many
 * @numbers: (array length=n_numbers): the numbers of their values, one key after another
 * @n_numbers: how many
 * @in_slopes: (nullable) (array length=n_in_slopes): their in-slopes, laid out like @numbers
 * @n_in_slopes: @n_numbers, or 0 for automatic handles
 * @out_slopes: (nullable) (array length=n_out_slopes): their out-slopes
 * @n_out_slopes: @n_numbers, or 0
 * @error: return location for an error
 *
 * Adds many keys in one step of undo, as [method@Track.add_key] would one by one. If any is refused, none is added.
 *
 * Returns: whether it has them now
 */
gboolean
kl_track_add_keys (KlTrack *self, const double *times, gsize n_times, const double *numbers, gsize n_numbers,
                   const double *in_slopes, gsize n_in_slopes, const double *out_slopes, gsize n_out_slopes,
                   GError **error)
{
  const gsize width = n_times > 0 ? n_numbers / n_times : 0;
  const Columns columns = {
    times, numbers, { n_in_slopes ? in_slopes : NULL, n_out_slopes ? out_slopes : NULL }, width
  };
  g_autoptr (GArray) batch = kl_key_batch_new ();
  const KlValueType *type;
  KlAttempt attempt;

  g_return_val_if_fail (KL_IS_TRACK (self) && n_times <= G_MAXINT && width <= G_MAXINT, FALSE);
  g_return_val_if_fail ((times || n_times == 0) && (numbers || n_numbers == 0), FALSE);

  type = self->keys->type;
  if (!kl_node_check_attached (&self->node, error))
    return FALSE;
  if (!kl_value_type_is_numeric (type) || n_numbers != n_times * (type->count ? width : type->n_numbers))
    return kl_fail (error, KL_ERROR_TYPE, "%zu numbers are not %zu values of the type %s", n_numbers, n_times,
                    type->name);
  if ((n_in_slopes > 0 && n_in_slopes != n_numbers) || (n_out_slopes > 0 && n_out_slopes != n_numbers))
    return kl_fail (error, KL_ERROR_INVALID, "slopes must have as many numbers as the values");
  attempt = kl_model_attempt (self->node.model);
  for (gsize i = 0; i < n_times; i++) {
    if (!init_key (kl_key_batch_add (batch), type, &columns, i, error)) {
      g_prefix_error (error, "key %zu: ", i);
      return kl_attempt_end (attempt, FALSE);
    }
    if (batch->len == KEYS_AT_ONCE || i + 1 == n_times) {
      kl_key_batch_put (batch, self);
      g_array_set_size (batch, 0);
    }
  }
  return kl_attempt_end (attempt, TRUE);
}

int
kl_track_check_key (KlTrack *self, guint id, GError **error)
{
  int index;

  g_return_val_if_fail (KL_IS_TRACK (self), -1);

  if (!kl_node_check_attached (&self->node, error))
    return -1;
  index = kl_keys_find (self->keys, id);
  if (index < 0)
    g_set_error (error, KL_ERROR, KL_ERROR_NOT_FOUND, "'%s' has no key with the id %u", self->node.name, id);
  return index;
}

/**
 * kl_track_set_key:
 * @self: a track
 * @id: a key's id
 * @key: what it becomes
 * @error: return location for an error
 *
 * Changes a key, which keeps its id and its connections. One that moves goes after any others at
 * its new time.
 *
 * Returns: whether the key is so now
 */
gboolean
kl_track_set_key (KlTrack *self, guint id, const KlKey *key, GError **error)
{
  const int index = kl_track_check_key (self, id, error);

  g_return_val_if_fail (key, FALSE);

  return index >= 0 && put_key (self, (KlPlacedKey){ id, (guint) index }, key, error) != 0;
}

typedef struct {
  char text[24];
} KeyPortName;

/* The dot keeps it apart from every name that a user can give. */
static KeyPortName
name_key_port (guint id, KlKeyField field)
{
  KeyPortName name;

  g_snprintf (name.text, sizeof name.text, "%u.%s", id, field == KL_KEY_FIELD_AT ? "at" : "value");
  return name;
}

KlPort *
kl_track_get_key_port (KlTrack *self, guint id, KlKeyField field)
{
  return self->node.extras ? kl_node_lookup_added (&self->node, name_key_port (id, field).text) : NULL;
}

/**
 * kl_track_remove_key:
 * @self: a track
 * @id: a key's id
 * @error: return location for an error
 *
 * Returns: whether the key has gone
 */
gboolean
kl_track_remove_key (KlTrack *self, guint id, GError **error)
{
  const int index = kl_track_check_key (self, id, error);

  if (index >= 0)
    kl_track_put_keys (self, &(KlPlacedKey){ id, (guint) index, KL_KEY_INIT }, 1);
  return index >= 0;
}

static void
clear_between (KlTrack *self, guint id, KlKeyField field)
{
  KlPlacedKey entry = { id, (guint) kl_keys_find (self->keys, id) };

  if (!kl_style_is_between (kl_keys_get_style (self->keys, entry.index), field))
    return;
  kl_keys_get (self->keys, entry.index, &entry.key);
  kl_key_clear_between (&entry.key, field);
  kl_track_put_keys (self, &entry, 1);
}

gboolean
kl_track_connect_key_port (KlTrack *self, guint id, KlKeyField field, KlPort *source, GError **error)
{
  static const KlPortSpec specs[] = {
    [KL_KEY_FIELD_AT] = { .info.flags = KL_PORT_HIDDEN, .initial.type = &kl_float_type },
    [KL_KEY_FIELD_VALUE] = { .info.flags = KL_PORT_HIDDEN | KL_PORT_LAZY, .initial.type = &kl_float_type },
  };
  KlModel *model = self->node.model;
  KlPort *port = kl_track_get_key_port (self, id, field);

  /* The port must not be added before it is known that the connection can be made. */
  KlAddedPort trial = {
    .port = { .node = &self->node, .index = KL_ADDED_PORT },
    .spec = &specs[field],
    .key = id,
    .field = field,
    .constant.type = field == KL_KEY_FIELD_AT ? &kl_float_type : self->keys->type,
  };

  if (port)
    return kl_port_connect (port, source, error);
  if (!kl_port_check_connection (&trial.port, source, error))
    return FALSE;
  kl_model_begin (model);
  clear_between (self, id, field);
  kl_port_connect (
    kl_node_append_port (&self->node, &specs[field], name_key_port (id, field).text, id, field), source,
    NULL);
  kl_model_end (model);
  return TRUE;
}

/**
 * kl_track_connect_key:
 * @self: a track
 * @id: a key's id
 * @field: its time or its value
 * @source: a node of the same graph
 * @source_port: a `float` for a time, or a port of the track's type for a value
 * @error: return location for an error
 *
 * Makes part of a key follow a port. A value's source is computed only while the track needs it.
 *
 * Returns: whether they are connected now
 */
gboolean
kl_track_connect_key (KlTrack *self, guint id, KlKeyField field, KlNode *source, const char *source_port,
                      GError **error)
{
  KlPort *from;

  g_return_val_if_fail (field <= KL_KEY_FIELD_VALUE && KL_IS_NODE (source) && source_port, FALSE);

  return kl_track_check_key (self, id, error) >= 0 && (from = kl_node_lookup (source, source_port, error)) &&
         kl_track_connect_key_port (self, id, field, from, error);
}

/**
 * kl_track_disconnect_key:
 * @self: a track
 * @id: a key's id
 * @field: its time or its value, which goes back to the key's own
 * @error: return location for an error
 *
 * Returns: whether it has no connection now
 */
gboolean
kl_track_disconnect_key (KlTrack *self, guint id, KlKeyField field, GError **error)
{
  KlPort *port;

  if (kl_track_check_key (self, id, error) < 0)
    return FALSE;
  port = kl_track_get_key_port (self, id, field);
  return !port || kl_port_connect (port, NULL, error);
}

/**
 * kl_track_get_key_source:
 * @self: a track
 * @id: a key's id
 * @field: its time or its value
 * @source_port: (out) (optional) (nullable) (transfer none): the port that feeds it
 *
 * Returns: (nullable) (transfer none): the node that feeds it
 */
KlNode *
kl_track_get_key_source (KlTrack *self, guint id, KlKeyField field, const char **source_port)
{
  g_return_val_if_fail (KL_IS_TRACK (self), NULL);

  return kl_port_get_source (kl_track_get_key_port (self, id, field), source_port);
}
