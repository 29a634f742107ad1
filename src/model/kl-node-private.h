#pragma once

#include "curve/kl-keys-private.h"
#include "curve/kl-mixing-private.h"
#include "model/kl-track.h"
#include "node/kl-node-type-private.h"

typedef struct KlModel KlModel;
typedef struct KlPort KlPort;
typedef struct _KlClip KlClip;

#define KL_ADDED_PORT KL_MAX_PORTS
#define KL_CACHE_LINE 64

struct KlPort {
  KlNode *node;
  KlPort *source;
  KlPort *first_reader, *next_reader, *previous_reader;
  guint32 step, mixer, tap; /* Where the plan computes it, or 0. */
  guint8 index;             /* among its node type's ports, or KL_ADDED_PORT */
  guint8 is_set : 1;        /* It has been given a constant. */
  guint8 is_removed : 1;
  guint8 is_lost : 1;     /* No undo can bring it back. */
  guint8 is_tapped : 1;   /* Some instance has overridden it. */
  guint8 is_mixed : 1;    /* Clips are mixed over it. */
  guint8 is_acted_on : 1; /* Some player has an action on it. */
  guint8 marks : 2;       /* for the search for cycles */
};

/* A port that one node was given: a named input, or a connected field of a key. It is counted. */
typedef struct {
  KlPort port;
  const KlPortSpec *spec;
  char *name; /* a GRefString */
  KlValue constant;
  guint key;
  KlKeyField field;
} KlAddedPort;

/* What few nodes have. */
typedef struct {
  char *note;
  GPtrArray *added;
  GHashTable *added_by_name;
  char *missing_type; /* The node stands in for one of this unknown type, */
  char *problem;      /* and fails with this GRefString. */
} KlNodeExtras;

struct _KlNode {
  GObject parent_instance;
  const KlNodeType *type;
  KlModel *model; /* NULL once it has been removed */
  char *name;
  GList link;
  KlPort *ports; /* followed by the constants */
  KlNodeExtras *extras;
  guint line;
  guint column : 31;
  guint is_watched : 1; /* It has a KL_PORT_NAMES_HOST port. */
};

struct _KlNodeClass {
  GObjectClass parent_class;
};

struct _KlTrack {
  KlNode node;
  KlKeys *keys;
  KlClip *clip; /* a reference, if it is a channel */
  guint number; /* that no other channel of its model has */
};

struct _KlTrackClass {
  KlNodeClass parent_class;
};

static inline gsize
kl_node_measure_ports (const KlNode *self)
{
  return self->type->n_ports * sizeof (KlPort) + self->type->constants_size;
}

static inline void
kl_node_prefetch_ports (const KlNode *self)
{
  for (gsize at = 0; at < kl_node_measure_ports (self); at += KL_CACHE_LINE)
    __builtin_prefetch ((const guint8 *) self->ports + at);
}

/* The type of a stand-in's ports, which connect to anything. */
extern const KlValueType kl_unknown_type;

/* These make a node that is not in a model yet. */
KlNode *kl_node_new (const KlNodeType *type, const char *name);
KlNode *kl_node_new_as (GType gtype, const KlNodeType *type, const char *name);
KlNode *kl_node_new_stand_in (KlRegistry *registry, const char *type_name, const char *name,
                              const char *problem);

KlNodeExtras *kl_node_get_extras (KlNode *self);
gboolean kl_node_check_attached (KlNode *self, GError **error);

/* Finds a port by name. A stand-in has every port that it is asked for. */
KlPort *kl_node_lookup (KlNode *self, const char *name, GError **error);

/* These add a port through an edit. The first checks that a user may. */
KlPort *kl_node_add_named_port (KlNode *self, const char *name, GError **error);
KlPort *kl_node_append_port (KlNode *self, const KlPortSpec *spec, const char *name, guint key,
                             KlKeyField field);
KlPort *kl_node_lookup_added (KlNode *self, const char *name);

/* Adds a port whose name is as near to @wanted as it can be. */
KlPort *kl_node_add_port_like (KlNode *self, const char *wanted);

/* Takes a node out of its model, with all that depends on its being there, through edits. */
void kl_node_remove (KlNode *self);

/* The nodes of one of a model's lists. */
GPtrArray *kl_nodes_list (const GQueue *nodes);

/* Disconnects a port and all that reads it, through edits. */
void kl_port_isolate (KlPort *self);
void kl_port_remove (KlPort *self);

/* @self may be NULL. */
KlNode *kl_port_get_source (const KlPort *self, const char **source_port);

/* Refuses an output, and a port of a stand-in or of a node that has been removed. */
gboolean kl_port_check_input (KlPort *self, GError **error);

/* NULL resets the port. */
gboolean kl_port_set (KlPort *self, const KlValue *value, GError **error);

/* Gives a hidden input a value. That is no edit: nobody hears of it, and it is not saved. */
void kl_port_feed (KlPort *self, gconstpointer data);

/* @source may be NULL. */
gboolean kl_port_connect (KlPort *self, KlPort *source, GError **error);
gboolean kl_port_check_connection (KlPort *self, KlPort *source, GError **error);

/* Keeps a port's memory, and its node's, after it has been removed. */
KlPort *kl_port_ref (KlPort *self);
void kl_port_unref (KlPort *self);
void kl_added_port_release (gpointer port);

/* NODE.PORT, for messages. */
char *kl_port_describe (const KlPort *self);

/* Changes keys in one edit, and takes over what @entries hold. Each has the id and the index of a key,
 * or an id of 0 that is replaced by a new one. Its key has been converted, or has no value if it is to
 * be removed. A key that is new or moves goes after any others at its time. */
void kl_track_put_keys (KlTrack *self, KlPlacedKey *entries, guint n);

/* Appends keys in the order given, whatever their times, as a file does. It frees @keys. */
void kl_track_take_keys (KlTrack *self, KlPlacedKey *keys, guint n);

/* The same with copies of @keys. */
void kl_track_copy_keys (KlTrack *self, const KlKeys *keys);

/* A batch is an array of such entries. The keys that these give are to be filled in or altered, before
 * the batch grows again. */
GArray *kl_key_batch_new (void);
KlKey *kl_key_batch_add (GArray *self);
KlKey *kl_key_batch_change (GArray *self, const KlKeys *keys, guint index);
void kl_key_batch_remove (GArray *self, const KlKeys *keys, guint index);
void kl_key_batch_put (GArray *self, KlTrack *track);

/* Gives the index of a key that may be edited, or -1. */
int kl_track_check_key (KlTrack *self, guint id, GError **error);

KlPort *kl_track_get_key_port (KlTrack *self, guint id, KlKeyField field);
gboolean kl_track_connect_key_port (KlTrack *self, guint id, KlKeyField field, KlPort *source,
                                    GError **error);

static inline gboolean
kl_node_is_stand_in (const KlNode *self)
{
  return self->extras && self->extras->missing_type;
}

/* Whether it is of the `track` family, and so has those ports. Other nodes can have keys too. */
static inline gboolean
kl_node_is_curve (const KlNode *self)
{
  return self->type->info.has_keys && g_str_equal (self->type->info.name, "track");
}

/* Whether it starts with the ports of a `transform`. */
static inline gboolean
kl_node_is_transform (const KlNode *self)
{
  return g_str_equal (self->type->name, "transform") || g_str_equal (self->type->name, "morph");
}

static inline guint
kl_node_count_added (const KlNode *self)
{
  return self->extras ? self->extras->added->len : 0;
}

/* The ports of its type come first, and then the added ones. */
static inline guint
kl_node_count_ports (const KlNode *self)
{
  return self->type->n_ports + kl_node_count_added (self);
}

static inline KlPort *
kl_node_get_port (const KlNode *self, guint index)
{
  return index < self->type->n_ports ? &self->ports[index]
                                     : self->extras->added->pdata[index - self->type->n_ports];
}

static inline KlAddedPort *
kl_port_as_added (const KlPort *self)
{
  return self->index == KL_ADDED_PORT ? (KlAddedPort *) self : NULL;
}

static inline const KlPortSpec *
kl_port_get_spec (const KlPort *self)
{
  return self->index == KL_ADDED_PORT ? ((const KlAddedPort *) self)->spec
                                      : &self->node->type->ports[self->index];
}

static inline const char *
kl_port_get_name (const KlPort *self)
{
  return self->index == KL_ADDED_PORT ? ((const KlAddedPort *) self)->name
                                      : kl_port_get_spec (self)->info.name;
}

static inline const KlValueType *
kl_port_get_type (const KlPort *self)
{
  return self->index == KL_ADDED_PORT ? ((const KlAddedPort *) self)->constant.type
                                      : self->node->type->port_types[self->index];
}

static inline gboolean
kl_port_is_output (const KlPort *self)
{
  return (kl_port_get_spec (self)->info.flags & KL_PORT_OUTPUT) != 0;
}

static inline gboolean
kl_port_is_hidden (const KlPort *self)
{
  return (kl_port_get_spec (self)->info.flags & KL_PORT_HIDDEN) != 0;
}

/* The type that a port's constants are written in. A clip is given by its name. */
static inline const KlValueType *
kl_port_get_spelled_type (const KlPort *self)
{
  return kl_port_get_type (self) == &kl_clip_data_type ? &kl_string_type : kl_port_get_type (self);
}

static inline guint32 *
kl_port_get_step (KlPort *self, KlRole role)
{
  return role == KL_ROLE_TAP ? &self->tap : role == KL_ROLE_MIXER ? &self->mixer : &self->step;
}

static inline gboolean
kl_port_can_be_animated (const KlPort *self)
{
  const KlValueType *type = kl_port_get_type (self);

  return type->size > 0 && type != &kl_unknown_type && type != &kl_clip_data_type &&
         !(kl_port_get_spec (self)->info.flags & KL_PORT_NAMES_HOST);
}

/* A bit for each of its node's kernels that reads it. */
static inline guint32
kl_port_get_kernels (const KlPort *self)
{
  return self->index == KL_ADDED_PORT ? (guint32) (KL_LANE_BIT (self->node->type->n_kernels) - 1)
                                      : kl_port_get_spec (self)->readers;
}

static inline gpointer
kl_port_get_constant (const KlPort *self)
{
  if (self->index == KL_ADDED_PORT)
    return kl_port_as_added (self)->constant.data;
  return (guint8 *) (self->node->ports + self->node->type->n_ports) + kl_port_get_spec (self)->offset;
}
