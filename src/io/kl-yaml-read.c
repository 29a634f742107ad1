/* Builds trees from libyaml's events. */
#include "io/kl-comments-private.h"
#include "io/kl-packed-private.h"
#include "value/kl-error-private.h"
#include "value/kl-words-private.h"

#include <yaml.h>

#define BYTES_IN_A_VALUE 32
#define N_TINY_BLOCKS 7

typedef struct {
  yaml_parser_t parser;
  yaml_event_t event;
  KlPool *pool;
  const char *text; /* of a single value */
  GBytes *packed;   /* of a scene */
  char *unpacked;
  const KlSceneListener *listener;
  KlCommentScanner comments; /* with nothing to scan unless they are kept */
  GHashTable *anchors;
  guint n_anchors;
  gsize n_aliased;
  GPtrArray *items; /* of all the collections that are open */
  GError **error;
} Reader;

typedef enum { ROLE_VALUE, ROLE_ITEM, ROLE_NAME, ROLE_SCENE, ROLE_NODES } Role;

static KlSyntax
place_of (const Reader *self, yaml_mark_t mark)
{
  return (KlSyntax){ .line = self->listener ? (guint) mark.line + 1 : 0, .column = (guint) mark.column + 1 };
}

/* Only comments and errors need a scene's text all at once. */
static const char *
get_text (Reader *self)
{
  if (self->packed && !self->unpacked)
    self->unpacked = kl_unpack_text (self->packed);
  return self->packed ? self->unpacked : self->text;
}

/* What libyaml stumbles over may be invisible, or have come along when the text was pasted. */
static const char *
find_cause (Reader *self, gsize index)
{
  const char *text = get_text (self), *at = text;

  for (; index > 0 && *at; index--)
    at = g_utf8_next_char (at);
  if (*at == '\t')
    return "YAML indents with spaces, and this is a tab";
  if (strncmp (at, "```", 3) == 0)
    return "this fence is Markdown, and no part of the scene";
  if (g_strstr_len (text, at - text, ":\u00a0") || g_strstr_len (text, at - text, "\n\u00a0"))
    return "a no-break space comes before this, where YAML needs a plain one";
  return NULL;
}

static gboolean
advance (Reader *self)
{
  const yaml_parser_t *parser = &self->parser;
  KlSyntax place = KL_SYNTAX_START;

  yaml_event_delete (&self->event);
  if (yaml_parser_parse (&self->parser, &self->event))
    return TRUE;
  if (parser->error == YAML_READER_ERROR && self->listener)
    kl_syntax_advance (&place, get_text (self), get_text (self) + parser->problem_offset);
  else
    place = place_of (self, parser->problem_mark);
  if (parser->error == YAML_SCANNER_ERROR && find_cause (self, parser->problem_mark.index))
    return kl_syntax_fail (&place, self->error, "%s", find_cause (self, parser->problem_mark.index));
  if (parser->context && self->listener)
    return kl_syntax_fail (&place, self->error, "%s, %s that starts at %zu:%zu", parser->problem,
                           parser->context, parser->context_mark.line + 1, parser->context_mark.column + 1);
  return kl_syntax_fail (&place, self->error, "%s", parser->problem ? parser->problem : "out of memory");
}

static gboolean
fail_limit (Reader *self, const KlYaml *node, const char *message)
{
  g_set_error_literal (self->error, KL_ERROR, KL_ERROR_LIMIT, message);
  return kl_syntax_blame (&node->syntax, self->error);
}

static gboolean
check_tag (Reader *self, const KlYaml *node, const yaml_char_t *tag)
{
  static const char *const known[] = { YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG,
                                       YAML_BOOL_TAG, YAML_SEQ_TAG, YAML_MAP_TAG,
                                       "!",           NULL };

  return !tag || g_strv_contains (known, (const char *) tag) ||
         kl_syntax_fail (&node->syntax, self->error, "the tag '%s' means nothing in a scene", tag);
}

static gboolean
read_scalar (Reader *self, KlYaml *node, Role role)
{
  static const char *const nothing[] = { "", "~", "null", "Null", "NULL", NULL };
  const char *text = (const char *) self->event.data.scalar.value,
             *tag = (const char *) self->event.data.scalar.tag;
  const gsize length = self->event.data.scalar.length;

  switch (self->event.data.scalar.style) {
  case YAML_PLAIN_SCALAR_STYLE:
    node->style = tag && g_str_equal (tag, YAML_STR_TAG) ? KL_YAML_DOUBLE_QUOTED : KL_YAML_PLAIN;
    break;
  case YAML_SINGLE_QUOTED_SCALAR_STYLE:
    node->style = KL_YAML_SINGLE_QUOTED;
    break;
  case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
    node->style = KL_YAML_DOUBLE_QUOTED;
    break;
  default:
    node->style = KL_YAML_LITERAL;
  }
  node->syntax.text = kl_pool_copy (self->pool, text, length);
  node->syntax.is_quoted = node->style != KL_YAML_PLAIN;
  node->weight += length / BYTES_IN_A_VALUE;
  node->syntax.kind = role != ROLE_NAME && node->style == KL_YAML_PLAIN && length <= strlen ("null") &&
                          strchr ("~nN", *text) && g_strv_contains (nothing, text)
                        ? KL_SYNTAX_EMPTY
                        : KL_SYNTAX_TEXT;
  if (node->syntax.is_quoted && strlen (text) != length)
    return kl_syntax_fail (&node->syntax, self->error, "text cannot hold the character 0");
  return check_tag (self, node, self->event.data.scalar.tag);
}

static gboolean
read_alias (Reader *self, KlYaml *node)
{
  const KlYaml *target = g_hash_table_lookup (self->anchors, self->event.data.alias.anchor), here = *node;

  if (!target)
    return kl_syntax_fail (&node->syntax, self->error, "no anchor '&%s' comes before this alias",
                           self->event.data.alias.anchor);
  self->n_aliased += target->weight;
  if (self->n_aliased > KL_MOST_ALIASED_VALUES)
    return fail_limit (self, node,
                       "aliases repeat more than " G_STRINGIFY (KL_MOST_ALIASED_VALUES) " values");
  *node = *target;
  node->target = target;
  node->layout = here.layout;
  node->syntax.line = here.syntax.line;
  node->syntax.column = here.syntax.column;
  return TRUE;
}

static const KlSyntax *const *
keep_items (Reader *self, guint first, guint *n_items)
{
  const KlSyntax **items = kl_pool_take (self->pool, (self->items->len - first) * sizeof (gpointer));

  *n_items = self->items->len - first;
  for (guint i = 0; i < *n_items; i++)
    items[i] = self->items->pdata[first + i];
  self->items->len = first;
  return items;
}

static gboolean
merge_map (Reader *self, const KlSyntax *map, GHashTable *names)
{
  if (!kl_syntax_expect (map, KL_SYNTAX_MAP, "a mapping to merge", self->error))
    return FALSE;
  for (guint i = 0; i < map->n_items; i += 2)
    if (!g_hash_table_contains (names, map->items[i]->text)) {
      g_ptr_array_add (self->items, (gpointer) map->items[i]);
      g_ptr_array_add (self->items, (gpointer) map->items[i + 1]);
    }
  for (guint i = 0; i < map->n_items; i += 2)
    g_hash_table_add (names, (gpointer) map->items[i]->text);
  return TRUE;
}

/* A map's own fields win over merged ones, and earlier merges over later ones. */
static gboolean
resolve_merges (Reader *self, KlYaml *map, Role role)
{
  g_autoptr (GHashTable) names = role == ROLE_NODES ? g_hash_table_new (g_str_hash, g_str_equal)
                                                    : g_hash_table_new (kl_word_hash, kl_word_equal);
  const guint first = self->items->len;

  for (guint i = 0; i < map->n_written; i += 2)
    g_hash_table_add (names, (gpointer) map->written[i]->text);
  for (guint i = 0; i < map->n_written; i += 2) {
    const KlSyntax *value = map->written[i + 1];

    if (!kl_yaml_is_merge (map->written[i])) {
      g_ptr_array_add (self->items, (gpointer) map->written[i]);
      g_ptr_array_add (self->items, (gpointer) value);
    }
    for (guint k = 0;
         kl_yaml_is_merge (map->written[i]) && k < (value->kind == KL_SYNTAX_LIST ? value->n_items : 1); k++)
      if (!merge_map (self, value->kind == KL_SYNTAX_LIST ? value->items[k] : value, names))
        return FALSE;
  }
  map->syntax.items = keep_items (self, first, &map->syntax.n_items);
  return TRUE;
}

static KlYaml *read_node (Reader *self, Role role, guint depth);

static void
add_item (Reader *self, KlYaml *collection, KlYaml *item)
{
  g_ptr_array_add (self->items, item);
  collection->weight += item->weight;
  collection->height = (guint8) MAX (collection->height, item->height + 1);
}

/* In {value: 1,5} the 5 is a field of its own, with no value. */
static gboolean
check_decimal_comma (Reader *self, const KlYaml *map, const KlYaml *name, const KlYaml *value, guint first)
{
  const KlSyntax *previous = self->items->len > first ? self->items->pdata[self->items->len - 1] : NULL;

  if (map->style != KL_YAML_FLOW || value->syntax.kind != KL_SYNTAX_EMPTY || !name->syntax.text ||
      !g_ascii_isdigit (*name->syntax.text) || !previous || !previous->text)
    return TRUE;
  return kl_syntax_fail (previous, self->error,
                         "'%s,%s' is not a number; write a decimal point, and no comma between digits",
                         previous->text, name->syntax.text);
}

/* libyaml takes a few tiny blocks for each scalar. These keep a new node from taking them out of glibc's
 * cache, after which every scalar would search the heap, and loading would take a tenth longer. */
static void
tell_node (const Reader *self, const KlYaml *name, const KlYaml *value)
{
  gpointer tiny[N_TINY_BLOCKS];

  for (guint i = 0; i < N_TINY_BLOCKS; i++)
    tiny[i] = g_malloc (1);
  self->listener->on_node (name, value, self->listener->data);
  for (guint i = 0; i < N_TINY_BLOCKS; i++)
    g_free (tiny[i]);
}

static gboolean
read_field (Reader *self, KlYaml *map, Role role, guint depth, guint first)
{
  const guint n_anchors = self->n_anchors;
  KlYaml *name, *value;
  KlPool earlier;

  /* A node's memory is given back, so it may hold no comment of what comes before it. */
  if (role == ROLE_NODES && self->comments.end) {
    kl_comments_scan (&self->comments, self->event.start_mark.index);
    self->comments.first_on_line = NULL;
  }
  earlier = *self->pool;
  name = read_node (self, ROLE_NAME, depth);
  if (!name || !kl_syntax_expect (&name->syntax, KL_SYNTAX_TEXT, "a name", self->error) || !advance (self))
    return FALSE;
  value = read_node (
    self, role == ROLE_SCENE && kl_word_equal (name->syntax.text, "nodes") ? ROLE_NODES : ROLE_VALUE, depth);
  if (!value || !check_decimal_comma (self, map, name, value, first))
    return FALSE;

  if (value->syntax.kind == KL_SYNTAX_LIST && value->style == KL_YAML_BLOCK &&
      value->syntax.column == name->syntax.column)
    value->style = KL_YAML_FLUSH_BLOCK;

  if (role == ROLE_NODES && !kl_yaml_is_merge (&name->syntax)) {
    if (self->comments.end)
      kl_comments_close (&self->comments, name);
    tell_node (self, name, value);
    if (self->n_anchors == n_anchors)
      kl_pool_rewind (self->pool, earlier);
    return TRUE;
  }
  if (role == ROLE_SCENE && self->listener->on_field)
    self->listener->on_field (name, value, self->listener->data);
  add_item (self, map, name);
  add_item (self, map, value);
  return TRUE;
}

static gboolean
read_item (Reader *self, KlYaml *list, guint depth)
{
  KlYaml *item = read_node (self, ROLE_ITEM, depth);

  if (item)
    add_item (self, list, item);
  return item != NULL;
}

static gboolean
read_collection (Reader *self, KlYaml *node, Role role, guint depth)
{
  const gboolean is_map = self->event.type == YAML_MAPPING_START_EVENT;
  const gboolean is_flow = is_map ? self->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                  : self->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
  const guint first = self->items->len;

  node->syntax.kind = is_map ? KL_SYNTAX_MAP : KL_SYNTAX_LIST;
  node->style = is_flow ? KL_YAML_FLOW : KL_YAML_BLOCK;
  if (!check_tag (self, node,
                  is_map ? self->event.data.mapping_start.tag : self->event.data.sequence_start.tag) ||
      !advance (self))
    return FALSE;
  while (self->event.type != YAML_MAPPING_END_EVENT && self->event.type != YAML_SEQUENCE_END_EVENT)
    if (!(is_map ? read_field (self, node, role, depth + 1, first) : read_item (self, node, depth + 1)) ||
        !advance (self))
      return FALSE;

  node->syntax.items = node->written = keep_items (self, first, &node->n_written);
  node->syntax.n_items = node->n_written;
  for (guint i = 0; is_map && i < node->n_written; i += 2)
    if (kl_yaml_is_merge (node->written[i]))
      return resolve_merges (self, node, role);
  return TRUE;
}

static const char *
get_anchor (const yaml_event_t *event)
{
  switch (event->type) {
  case YAML_SCALAR_EVENT:
    return (const char *) event->data.scalar.anchor;
  case YAML_MAPPING_START_EVENT:
    return (const char *) event->data.mapping_start.anchor;
  case YAML_SEQUENCE_START_EVENT:
    return (const char *) event->data.sequence_start.anchor;
  default:
    return NULL;
  }
}

/* Depth is counted as events arrive, since libyaml takes quadratic time over it. */
static KlYaml *
read_node (Reader *self, Role role, guint depth)
{
  KlYaml *node = kl_pool_take (self->pool, sizeof *node);
  const char *anchor = get_anchor (&self->event);
  gboolean is_read = TRUE;

  *node = (KlYaml){ .syntax = place_of (self, self->event.start_mark), .weight = 1 };
  node->anchor = anchor ? kl_pool_copy (self->pool, anchor, strlen (anchor)) : NULL;
  if (self->comments.end) {
    kl_comments_scan (&self->comments, self->event.start_mark.index);
    if (role == ROLE_ITEM || role == ROLE_NAME)
      kl_comments_open (&self->comments, node);
    if (self->event.type == YAML_SCALAR_EVENT || self->event.type == YAML_ALIAS_EVENT)
      kl_comments_skip (&self->comments, self->event.end_mark.index);
  }

  if (self->event.type == YAML_SCALAR_EVENT)
    is_read = read_scalar (self, node, role);
  else if (self->event.type == YAML_ALIAS_EVENT)
    is_read = read_alias (self, node);
  else if (depth < KL_DEEPEST_NESTING)
    is_read = read_collection (self, node, role, depth);
  if (is_read && depth + node->height >= KL_DEEPEST_NESTING)
    is_read =
      fail_limit (self, node, "lists and mappings nest more than " G_STRINGIFY (KL_DEEPEST_NESTING) " deep");

  if (is_read && anchor) {
    g_hash_table_insert (self->anchors, (gpointer) node->anchor, node);
    self->n_anchors++;
  }
  return is_read ? node : NULL;
}

static KlYaml *
read_document (Reader *self)
{
  KlYaml *root = NULL;
  const KlSyntax *nodes;

  while (self->event.type != YAML_STREAM_END_EVENT) {
    const KlSyntax place = place_of (self, self->event.start_mark);
    const gboolean starts_document = self->event.type == YAML_DOCUMENT_START_EVENT;

    if (!advance (self))
      return NULL;

    /* A stray --- makes a document with nothing in it. */
    if (!starts_document ||
        (self->event.type == YAML_SCALAR_EVENT && self->event.end_mark.index == self->event.start_mark.index))
      continue;
    if (root) {
      kl_syntax_fail (&place, self->error, "a second document starts here, and a scene is one document");
      return NULL;
    }
    root = read_node (self, self->listener ? ROLE_SCENE : ROLE_VALUE, 0);
    if (!root)
      return NULL;
  }
  if (!root)
    *(root = kl_pool_take (self->pool, sizeof *root)) =
      (KlYaml){ .syntax = place_of (self, (yaml_mark_t){ 0 }) };

  /* Nodes that came through a merge have not been heard yet. */
  nodes = self->listener ? kl_syntax_find (&root->syntax, "nodes") : NULL;
  for (guint i = 0; nodes && nodes->kind == KL_SYNTAX_MAP && i < nodes->n_items; i += 2)
    self->listener->on_node (kl_yaml_of (nodes->items[i]), kl_yaml_of (nodes->items[i + 1]),
                             self->listener->data);
  kl_comments_scan (&self->comments, G_MAXSIZE);
  root->layout.below = kl_comments_take (&self->comments);
  return root;
}

static const KlYaml *
read_input (Reader *self)
{
  g_autoptr (GHashTable) anchors = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_autoptr (GString) above = g_string_new (NULL);
  const KlYaml *root;

  self->anchors = anchors;
  self->items = items;
  self->comments.pool = self->pool;
  self->comments.above = above;
  yaml_parser_set_encoding (&self->parser, YAML_UTF8_ENCODING);
  root = read_document (self);
  yaml_event_delete (&self->event);
  yaml_parser_delete (&self->parser);
  g_free (self->unpacked);
  return root;
}

const KlYaml *
kl_yaml_read (KlPool *pool, const char *text, GError **error)
{
  Reader self = { .pool = pool, .text = text, .error = error };

  yaml_parser_initialize (&self.parser);
  yaml_parser_set_input_string (&self.parser, (const yaml_char_t *) text, strlen (text));
  return read_input (&self);
}

static int
unpack (void *unpacker, unsigned char *buffer, size_t size, size_t *n_read)
{
  *n_read = kl_unpacker_read (unpacker, buffer, size);
  return TRUE;
}

const KlYaml *
kl_yaml_read_scene (KlPool *pool, GBytes *packed, const KlSceneListener *listener, GError **error)
{
  Reader self = { .pool = pool, .packed = packed, .listener = listener, .error = error };
  KlUnpacker unpacker;

  if (listener->keeps_comments) {
    self.comments.next = get_text (&self);
    self.comments.end = strchr (self.comments.next, '\0');
  }
  kl_unpacker_init (&unpacker, packed);
  yaml_parser_initialize (&self.parser);
  yaml_parser_set_input (&self.parser, unpack, &unpacker);
  return read_input (&self);
}
