/* The description of a node type. It must stay valid for as long as the process runs. */
#pragma once

#include "curve/kl-interpolation.h"
#include "node/kl-batch.h"
#include "node/kl-registry.h"

G_BEGIN_DECLS

typedef enum {
  KL_PORT_OUTPUT = 1 << 0,
  KL_PORT_HIDDEN = 1 << 1,  /* Only the node's own kernels see it. */
  KL_PORT_LAZY = 1 << 2,    /* Computed only when the kernel's `select` asks for it. */
  KL_PORT_SAMPLED = 1 << 3, /* Read only through kl_batch_sample(). */
  KL_PORT_DRIVES = 1 << 4,  /* The float over which kl_batch_hold() measures. */

  /* It may be fed by an earlier lane of the same batch, which makes a hierarchy one step. The
   * kernel must finish each lane before it reads this input of the next. */
  KL_PORT_CHAINED = 1 << 5,

  /* Until it is set or connected, it has the instance's time (a float), its KlDisplay (a display)
   * or the scene's KlRate (a rate). */
  KL_PORT_FOLLOWS_TIME = 1 << 6,
  KL_PORT_FOLLOWS_DISPLAY = 1 << 7,
  KL_PORT_FOLLOWS_RATE = 1 << 8,

  /* It takes only a constant. For the built-in nodes that stand for a host's properties. */
  KL_PORT_NAMES_HOST = 1 << 9,

  /* A hidden bool: whether the input before it has been set or connected. */
  KL_PORT_TELLS_GIVEN = 1 << 10,
} KlPortFlags;

typedef struct {
  const char *name;
  const char *type; /* A value type's name. In a family, `T` and `interpolator.T` follow the member. */
  const char *help;
  KlPortFlags flags;
  const char *initial;     /* A word, one number for a whole vector, or its numbers with spaces between. */
  double minimum, maximum; /* If they differ, the range of a constant's numbers. */
} KlPortInfo;

typedef enum {
  /* Instances with equal inputs share one result. With a hidden output, this is how a node derives
   * data such as a spatial index once. */
  KL_KERNEL_SHARED = 1 << 0,

  /* It runs only on the thread that edits the graph. */
  KL_KERNEL_OWNING_THREAD = 1 << 1,

  /* It reads lazy inputs, and the values of connected keys, only through kl_batch_sample(). */
  KL_KERNEL_SAMPLES_LAZY = 1 << 2,
} KlKernelFlags;

#define KL_PORT_BIT(port) (1U << (port))

/* Computes a group of outputs. Its result must depend on its inputs alone. */
typedef struct {
  void (*compute) (KlBatch *batch);

  /* Masks of KL_PORT_BIT(); 0 means all the node's outputs, or all its inputs. An output of an
   * earlier kernel may be an input. Every kernel reads the added ports and the keys. */
  guint32 outputs;
  guint32 inputs;

  KlKernelFlags flags;

  /* Calls kl_batch_need() for the lazy inputs that `compute` is going to read. All the other
   * inputs are up to date. */
  void (*select) (KlBatch *batch, gsize lane);

  /* Memory that each instance keeps: for each node, and for each KL_GROUP_LANES lanes. */
  gsize scratch_size;
  void (*clear_scratch) (gpointer scratch);
  gsize group_size;
  gsize cold_group_size; /* like that, for memory that many batches never use */
} KlKernelInfo;

#define KL_NODE_INFO_INIT \
  .struct_size = sizeof (KlNodeInfo), .port_size = sizeof (KlPortInfo), .kernel_size = sizeof (KlKernelInfo)

#define KL_EVERY_TYPE "*"
#define KL_NUMERIC_TYPES "#"

typedef struct {
  gsize struct_size, port_size, kernel_size;
  const char *name;
  const char *help;

  /* Makes this a family, with a member `name.T` for each of these value types: names with spaces
   * between them, or one of the two patterns above. A name wins over a pattern. */
  const char *types;

  /* Each ends with an entry of zeros. */
  const KlPortInfo *ports;
  const KlKernelInfo *kernels;

  /* In place of @kernels, for a node with just one and no more to say about it. */
  void (*compute) (KlBatch *batch);

  /* Makes this a family of interpolators, whose @ports are parameters. It needs no kernel. */
  const KlInterpolation *interpolation;

  /* Lets each node be given more inputs, all like this one. */
  const KlPortInfo *added_ports;

  gboolean has_keys; /* Members of this family are tracks. */
  gpointer user_data;
} KlNodeInfo;

/* Both refuse a description that is faulty, clashes, or comes from a newer Keyloom. */
KL_API gboolean kl_registry_add_node_type (KlRegistry *self, const KlNodeInfo *info, GError **error);
KL_API const KlValueType *kl_registry_add_value_type (KlRegistry *self, const KlValueType *type,
                                                      GError **error);

G_END_DECLS
