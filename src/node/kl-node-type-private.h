/* A description once its types have been looked up and its memory laid out. */
#pragma once

#include "node/kl-node-info.h"
#include "value/kl-value-private.h"

#define KL_PORT_FOLLOWS (KL_PORT_FOLLOWS_TIME | KL_PORT_FOLLOWS_DISPLAY | KL_PORT_FOLLOWS_RATE)
#define KL_NO_PORT G_MAXUINT8

struct KlPortSpec {
  KlPortInfo info;
  KlValue initial;
  guint offset;    /* of an input's constant among its node's */
  guint kernel;    /* that computes an output */
  guint32 readers; /* a bit for each kernel that reads it */
};

/* A batch's memory is two blocks of columns. What every frame touches is kept apart from the rest,
 * so that a crowd's instances take few pages and cache lines. */
enum { KL_HOT, KL_COLD, KL_N_BLOCKS };

/* A column starts @offset times the batch's capacity into its block. */
typedef struct {
  guint32 block : 1;
  guint32 offset : 31;
} KlColumn;

/* All but the first are plumbing, which belongs to the plan and not to a node. */
typedef enum { KL_ROLE_NODE, KL_ROLE_MIXER, KL_ROLE_TAP } KlRole;

typedef struct {
  KlKernelInfo info;
  const KlNodeType *type;
  guint32 eager_inputs, lazy_inputs;
  guint8 driver, chained; /* the ports with those flags, or KL_NO_PORT */
  KlRole role;
  gboolean keeps_state; /* It has any of the four columns that are no port. */
  KlColumn columns[KL_MAX_PORTS];
  KlColumn hold_column, keys_column, group_column, scratch_column;
  guint lane_sizes[KL_N_BLOCKS];
} KlKernel;

struct KlNodeType {
  char *name;
  KlNodeInfo info;
  const KlValueType *member; /* T */
  guint n_ports, n_kernels;
  KlPortSpec *ports;
  KlPortSpec *added;
  KlKernel *kernels;
  const KlValueType *port_types[KL_MAX_PORTS];
  gsize constants_size;
};

/* Copies a struct that may come from an older plugin, and so be shorter. */
void kl_copy_sized (gpointer copy, gsize size, gconstpointer original, gsize original_size);

KlNodeType *kl_node_type_new (KlRegistry *registry, const KlNodeInfo *info, const KlValueType *member,
                              GError **error);
void kl_node_type_free (KlNodeType *self);

/* Refuses a name that a file could not use for a port. */
gboolean kl_port_name_check (const char *name, GError **error);

/* Refuses a constant that is outside the port's range. */
gboolean kl_port_spec_check (const KlPortSpec *self, const KlValue *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KlNodeType, kl_node_type_free)
