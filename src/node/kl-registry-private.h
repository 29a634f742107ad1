#pragma once

#include "node/kl-node-type-private.h"
#include "node/kl-plugin.h"
#include "value/kl-words-private.h"

struct _KlRegistry {
  GObject parent_instance;
  GRecMutex lock;
  GPtrArray *value_types, *infos, *formats; /* in the order in which they were added */
  GPtrArray *added_types;                   /* the unlisted ones too */
  GHashTable *value_types_by_name, *node_types, *plumbing, *mappings, *plugins;
  GPtrArray *problems, *discarded;
  const KlNodeInfo *mixer; /* the plumbing that mixes clips over a port */
};

#define KL_LOCK_REGISTRY(self) \
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&(self)->lock)

typedef struct {
  guint n_infos, n_value_types, n_formats;
} KlRegistryMark;

/* The types of ports that follow an instance's display and a scene's rate. */
extern const KlValueType kl_display_type, kl_rate_type;

/* The type of a port that only refers to another, of any type. It has no value. */
extern const KlValueType kl_link_type;

/* It knows the built-in value types and no node types. It is never freed. */
KlRegistry *kl_registry_new (void);

/* `smooth` and `step` must have been added. */
const KlValueType *kl_registry_get_interpolator_type (KlRegistry *self, const KlValueType *member);

void kl_registry_offer_interpolators (KlRegistry *self, const KlValueType *member, KlSpeller *speller);

/* A type that files cannot name, made once for each @info and @member. */
const KlNodeType *kl_registry_get_plumbing (KlRegistry *self, const KlNodeInfo *info,
                                            const KlValueType *member);

/* Takes out what has been added since @mark. */
KlRegistryMark kl_registry_mark (KlRegistry *self);
void kl_registry_rewind (KlRegistry *self, KlRegistryMark mark);

/* @version is what kl_get_version() gives. */
void kl_registry_load_plugins (KlRegistry *self, const char *folder, const char *version);

/* The format that has the extension of @path, or NULL. */
const KlFileFormat *kl_registry_find_file_format (KlRegistry *self, const char *path);
