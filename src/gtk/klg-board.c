#include "gtk/klg-board-private.h"

#define COLUMN_WIDTH (KLG_BOX_WIDTH + 64)
#define GAP 22

static void
free_box (KlgBox *self)
{
  g_ptr_array_unref (self->ports);
  g_free (self);
}

static void
add_row (KlgBox *self, const char *port, gboolean is_usual)
{
  g_ptr_array_insert (self->ports, is_usual ? (int) self->n_usual++ : -1, (gpointer) g_intern_string (port));
}

/* Most of a track's ports are settings, which would drown its wires. */
static gboolean
is_usual (KlNode *node, const char *port)
{
  g_autoptr (GPtrArray) readers = KL_IS_TRACK (node) ? kl_node_list_readers (node, port) : NULL;

  return !readers || readers->len > 0 || kl_node_get_source (node, port, NULL) ||
         g_str_equal (port, "driver") || g_str_equal (port, "value");
}

static KlgBox *
make_box (KlNode *node)
{
  KlgBox *self = g_new (KlgBox, 1);
  g_auto (GStrv) ports = kl_node_list_ports (node);

  *self = (KlgBox){ node, .ports = g_ptr_array_new () };
  for (char **port = ports; *port; port++)
    add_row (self, *port, is_usual (node, *port));
  if (!kl_node_get_problem (node) && kl_node_type_get_added_ports (kl_node_get_node_type (node)))
    add_row (self, KLG_NEW_ROW, TRUE);
  return self;
}

typedef struct {
  KlgBox *box;
  GSList *sources, *readers; /* of Vertex */
  guint n_waiting, column;
  double y;
  gboolean is_queued;
} Vertex;

/* Each goes after all its sources. Nodes may form loops where their ports do not, and those are cut. */
static void
choose_columns (Vertex *vertices, guint n)
{
  GQueue ready = G_QUEUE_INIT;

  for (guint i = 0; i < 2 * n; i++) {
    Vertex *next = &vertices[i % n];

    if (next->is_queued || (i < n && next->n_waiting > 0))
      continue;
    for (next->is_queued = TRUE; next; next = g_queue_pop_head (&ready))
      for (const GSList *link = next->readers; link; link = link->next) {
        Vertex *reader = link->data;

        if (!reader->is_queued)
          reader->column = MAX (reader->column, next->column + 1);
        if (--reader->n_waiting == 0 && !reader->is_queued) {
          reader->is_queued = TRUE;
          g_queue_push_tail (&ready, reader);
        }
      }
  }
}

/* In one column, nodes without wires would fit the view only when too small to read. */
static void
spread_loose (Vertex *vertices, guint n)
{
  const guint n_columns = (guint) ceil (sqrt (2.0 * n));

  for (guint i = 0, n_loose = 0; i < n; i++)
    if (!vertices[i].sources && !vertices[i].readers)
      vertices[i].column = n_loose++ % n_columns;
}

static int
compare_columns (gconstpointer a, gconstpointer b)
{
  return (int) (*(Vertex *const *) a)->column - (int) (*(Vertex *const *) b)->column;
}

/* Each is level with its highest source, if there is room. */
static void
choose_heights (Vertex *vertices, guint n)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  g_autofree double *bottoms = g_new0 (double, n);

  for (guint i = 0; i < n; i++)
    g_ptr_array_add (order, &vertices[i]);
  g_ptr_array_sort (order, compare_columns);
  for (guint i = 0; i < n; i++) {
    Vertex *vertex = order->pdata[i];
    double level = vertex->sources ? INFINITY : 0;

    for (const GSList *link = vertex->sources; link; link = link->next)
      level = fmin (level, ((const Vertex *) link->data)->y);
    vertex->y = fmax (level, bottoms[vertex->column]);
    bottoms[vertex->column] = vertex->y + klg_box_get_height (vertex->box, FALSE) + GAP;
  }
}

/* Moves a new box down until it covers no other. */
static void
make_room (const KlgBoard *self, const KlgBox *box, DrawPoint *at)
{
  for (guint i = 0; i < self->boxes->len; i++) {
    const KlgBox *other = self->boxes->pdata[i];

    if (other->at && fabs (other->at->x - at->x) < KLG_BOX_WIDTH &&
        at->y < other->at->y + klg_box_get_height (other, FALSE) &&
        other->at->y < at->y + klg_box_get_height (box, FALSE)) {
      at->y = other->at->y + klg_box_get_height (other, FALSE) + GAP;
      i = G_MAXUINT;
    }
  }
}

static void
arrange (const KlgBoard *self, GHashTable *corners)
{
  const guint n = self->boxes->len;
  const gboolean is_first = g_hash_table_size (corners) == 0;
  g_autofree Vertex *vertices = g_new0 (Vertex, n);
  g_autoptr (GHashTable) by_node = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < n; i++) {
    vertices[i].box = self->boxes->pdata[i];
    g_hash_table_insert (by_node, vertices[i].box->node, &vertices[i]);
  }
  for (guint i = 0; i < self->wires->len; i++) {
    Vertex *source = g_hash_table_lookup (by_node, g_array_index (self->wires, DrawWire, i).source);
    Vertex *reader = g_hash_table_lookup (by_node, g_array_index (self->wires, DrawWire, i).reader);

    if (source == reader)
      continue;
    source->readers = g_slist_prepend (source->readers, reader);
    reader->sources = g_slist_prepend (reader->sources, source);
    reader->n_waiting++;
  }
  choose_columns (vertices, n);
  spread_loose (vertices, n);
  choose_heights (vertices, n);
  for (guint i = 0; i < n; i++) {
    KlgBox *box = vertices[i].box;
    DrawPoint at = { vertices[i].column * COLUMN_WIDTH, vertices[i].y };

    if (!box->at && !is_first)
      make_room (self, box, &at);
    if (!box->at)
      g_hash_table_insert (corners, g_object_ref (box->node), box->at = g_memdup2 (&at, sizeof at));
    g_slist_free (vertices[i].sources);
    g_slist_free (vertices[i].readers);
  }
}

KlgBoard
klg_board_start (KlGraph *graph, GHashTable *corners)
{
  const KlgBoard board = { g_ptr_array_new_with_free_func ((GDestroyNotify) free_box),
                           g_hash_table_new (NULL, NULL), draw_list_wires (graph) };
  g_autoptr (GPtrArray) nodes = kl_graph_list_nodes (graph);

  for (guint i = 0; i < nodes->len; i++) {
    KlgBox *box = make_box (nodes->pdata[i]);

    box->at = g_hash_table_lookup (corners, box->node);
    g_ptr_array_add (board.boxes, box);
    g_hash_table_insert (board.by_node, box->node, box);
  }
  for (guint i = 0; i < board.wires->len; i++) {
    const DrawWire *wire = &g_array_index (board.wires, DrawWire, i);
    KlgBox *reader = g_hash_table_lookup (board.by_node, wire->reader);

    if (!wire->port && !g_ptr_array_find (reader->ports, g_intern_string (KLG_KEYS_ROW), NULL))
      add_row (reader, KLG_KEYS_ROW, TRUE);
  }
  arrange (&board, corners);
  return board;
}

void
klg_board_clear (KlgBoard *self)
{
  g_clear_pointer (&self->boxes, g_ptr_array_unref);
  g_clear_pointer (&self->by_node, g_hash_table_unref);
  g_clear_pointer (&self->wires, g_array_unref);
}
