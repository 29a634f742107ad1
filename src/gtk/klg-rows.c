#include "gtk/klg-rows-private.h"

#define DEEPEST 8

typedef struct {
  GArray *rows;
  GHashTable *folded, *seen;
} Listing;

static void
clear_row (KlgRow *self)
{
  g_ptr_array_unref (self->tracks);
}

/* Keys that are not in time have no place on the sheet. */
static KlgRow
make_row (KlNode *node, const GPtrArray *tracks, guint depth)
{
  const KlgRow row = { node, g_ptr_array_new (), depth };

  for (guint i = 0; i < tracks->len; i++)
    if (!draw_is_driven (tracks->pdata[i]))
      g_ptr_array_add (row.tracks, tracks->pdata[i]);
  return row;
}

static void
add_node (const Listing *self, KlNode *node, guint depth, gboolean is_shown)
{
  g_autoptr (GPtrArray) tracks = NULL;
  g_auto (GStrv) fields = NULL;

  if (depth > DEEPEST || !g_hash_table_add (self->seen, node))
    return;
  tracks = KL_IS_CHARACTER (node) ? kl_character_list_tracks (KL_CHARACTER (node)) : g_ptr_array_new ();
  if (KL_IS_TRACK (node))
    g_ptr_array_add (tracks, node);
  if (is_shown)
    g_array_append_vals (self->rows, (KlgRow[]){ make_row (node, tracks, depth) }, 1);
  if (!KL_IS_CHARACTER (node))
    return;
  is_shown &= !g_hash_table_contains (self->folded, node);
  fields = kl_node_list_ports (node);
  for (char **field = fields; *field; field++)
    if (KL_IS_CHARACTER (kl_node_get_source (node, *field, NULL)))
      add_node (self, kl_node_get_source (node, *field, NULL), depth + 1, is_shown);
  for (guint i = 0; i < tracks->len; i++)
    add_node (self, tracks->pdata[i], depth + 1, is_shown);
}

static gboolean
is_outermost_character (KlNode *node)
{
  g_autoptr (GPtrArray) readers = KL_IS_CHARACTER (node) ? kl_node_list_readers (node, "members") : NULL;

  return readers && readers->len == 0;
}

GArray *
klg_list_rows (const KlgEditor *editor, GHashTable *folded)
{
  g_autoptr (GPtrArray) tracks = draw_list_tracks (editor->graph, editor->clip);
  g_autoptr (GPtrArray) nodes = editor->clip ? g_ptr_array_ref (tracks) : kl_graph_list_nodes (editor->graph);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const Listing listing = { g_array_new (FALSE, FALSE, sizeof (KlgRow)), folded, seen };

  g_array_set_clear_func (listing.rows, (GDestroyNotify) clear_row);
  if (tracks->len > 1)
    g_array_append_vals (listing.rows, (KlgRow[]){ make_row (NULL, tracks, 0) }, 1);
  for (guint i = 0; i < nodes->len; i++)
    if (is_outermost_character (nodes->pdata[i]))
      add_node (&listing, nodes->pdata[i], 0, TRUE);
  for (guint i = 0; i < nodes->len; i++)
    if (KL_IS_TRACK (nodes->pdata[i]) || draw_is_strip (nodes->pdata[i]))
      add_node (&listing, nodes->pdata[i], 0, TRUE);
  return listing.rows;
}

double
klg_row_list_keys (const KlgRow *self, DrawRange range, GArray *keys)
{
  double time = NAN;

  for (guint i = 0; i < self->tracks->len; i++) {
    gsize n;
    g_autofree KlKeyMark *marks = kl_track_list_marks (self->tracks->pdata[i], range.from, range.to, &n);

    for (gsize k = 0; k < n; k++) {
      g_array_append_vals (keys, &(KlgKeyPlace){ self->tracks->pdata[i], marks[k].id }, 1);
      time = marks[k].at;
    }
  }
  return time;
}
