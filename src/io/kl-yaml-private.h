/* YAML as a tree that remembers how it was written: styles, anchors, merges and comments. */
#pragma once

#include "value/kl-syntax.h"

#define KL_DEEPEST_NESTING 64
#define KL_MOST_ALIASED_VALUES 10000000

typedef enum {
  KL_YAML_PLAIN,
  KL_YAML_SINGLE_QUOTED,
  KL_YAML_DOUBLE_QUOTED,
  KL_YAML_LITERAL,
  KL_YAML_PRINTED, /* text that is YAML already */
  KL_YAML_FLOW,
  KL_YAML_BLOCK,
  KL_YAML_FLUSH_BLOCK, /* a list whose dashes are level with its name */
} KlYamlStyle;

/* Comments and line breaks belong to an item of a list, or to the name of a field. */
typedef struct {
  const char *above;  /* whole lines, blank ones included */
  const char *beside; /* the end of its first line */
  const char *below;  /* whole lines that close it */
  gboolean starts_line;
} KlYamlLayout;

typedef struct KlYaml KlYaml;

struct KlYaml {
  KlSyntax syntax;                /* with aliases and merges resolved */
  const KlSyntax *const *written; /* the items as they stood */
  guint n_written;
  guint8 style;
  guint8 height;
  gsize weight; /* how many values it holds, once aliases are resolved; long text counts as several */
  const char *anchor;
  const KlYaml *target; /* of an alias */
  KlYamlLayout layout;
};

/* Trees are freed a whole pool at a time. */
typedef struct {
  GSList *blocks;
  gsize n_free;
} KlPool;

gpointer kl_pool_take (KlPool *self, gsize size);
const char *kl_pool_copy (KlPool *self, const char *text, gsize length);

/* Frees what has been taken since the pool was @earlier. */
void kl_pool_rewind (KlPool *self, KlPool earlier);
void kl_pool_clear (KlPool *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KlPool, kl_pool_clear)

/* Hears a scene as it is read: each top-level field, and each field of its `nodes`. The latter are
 * then forgotten, so that a large scene is never a tree all at once. */
typedef struct {
  void (*on_field) (const KlYaml *name, const KlYaml *value, gpointer data);
  void (*on_node) (const KlYaml *name, const KlYaml *value, gpointer data);
  gpointer data;
  gboolean keeps_comments;
} KlSceneListener;

/* Reads a single value, which has no places. */
const KlYaml *kl_yaml_read (KlPool *pool, const char *text, GError **error);

/* @packed is from kl_pack_text(). */
const KlYaml *kl_yaml_read_scene (KlPool *pool, GBytes *packed, const KlSceneListener *listener,
                                  GError **error);

typedef struct {
  GString *text;
  GHashTable *anchors; /* what each name stands for in the text so far */
  GString *line_end;   /* comments that wait for it */
  gboolean is_after_literal;
} KlYamlWriter;

/* Without a @value, the caller goes on to write the lines of one. */
void kl_yaml_write_field (KlYamlWriter *self, const KlYaml *name, const KlYaml *value, guint indent);
void kl_yaml_write_lines (KlYamlWriter *self, const char *lines, guint indent);

char *kl_yaml_to_json (const char *yaml, GError **error);

static inline const KlYaml *
kl_yaml_of (const KlSyntax *syntax)
{
  return (const KlYaml *) syntax;
}

static inline gboolean
kl_yaml_is_merge (const KlSyntax *name)
{
  return kl_yaml_of (name)->style == KL_YAML_PLAIN && g_strcmp0 (name->text, "<<") == 0;
}
