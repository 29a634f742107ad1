#include "gtk/klg-board-private.h"
#include "gtk/klg-canvas-private.h"
#include "gtk/klg-controls-private.h"

#define LEAST_ZOOM 0.1
#define LEAST_ZOOM_OF_TEXT 0.4
#define MOST_ZOOM 3
#define MARGIN 24

typedef struct {
  KlNode *node;
  const char *port; /* interned, or NULL for the box as a whole */
  KlSide side;
} Socket;

/**
 * KlgNodeView:
 *
 * The graph as boxes and wires. Dragging from port to port connects them, and dragging a wire off its input
 * disconnects it. A connection that the graph refuses gives [signal@Editor::failed], with the reason.
 */
struct _KlgNodeView {
  KlgView parent_instance;
  KlgEditor *editor;
  KlgCanvas *canvas;
  KlgBoard board; /* empty until it is next needed */
  GHashTable *corners;
  DrawPoint origin;
  double zoom; /* 0 until it is fitted */
  Socket held; /* the box that is dragged, or the fixed end of the wire that is */
  Socket left; /* the input that this wire was taken from */
  KlNode *hovered;
  DrawPoint loose_end;
};

G_DEFINE_FINAL_TYPE (KlgNodeView, klg_node_view, KLG_TYPE_VIEW)

static const KlgBoard *
get_board (KlgNodeView *self)
{
  if (!self->board.boxes)
    self->board = klg_board_start (self->editor->graph, self->corners);
  return &self->board;
}

static const KlgBox *
find_box (KlgNodeView *self, const KlNode *node)
{
  return g_hash_table_lookup (get_board (self)->by_node, node);
}

static gboolean
is_open (const KlgNodeView *self, const KlgBox *box)
{
  return box->node == self->editor->node || box->node == self->hovered;
}

static DrawPoint
to_pixels (const KlgNodeView *self, DrawPoint point)
{
  return (DrawPoint){ self->origin.x + point.x * self->zoom, self->origin.y + point.y * self->zoom };
}

static DrawPoint
locate (KlgNodeView *self, Socket socket)
{
  return to_pixels (self, klg_box_find_socket (find_box (self, socket.node), socket.port, socket.side));
}

static void
fit (KlgNodeView *self, DrawPoint size)
{
  DrawRange across = { 0, KLG_BOX_WIDTH }, down = { 0, KLG_TITLE_HEIGHT };

  for (guint i = 0; i < get_board (self)->boxes->len; i++) {
    const KlgBox *box = self->board.boxes->pdata[i];

    across = (DrawRange){ fmin (across.from, box->at->x), fmax (across.to, box->at->x + KLG_BOX_WIDTH) };
    down = (DrawRange){ fmin (down.from, box->at->y),
                        fmax (down.to, box->at->y + klg_box_get_height (box, is_open (self, box))) };
  }
  self->zoom =
    fmin ((size.x - 2 * MARGIN) / (across.to - across.from), (size.y - 2 * MARGIN) / (down.to - down.from));
  self->zoom = CLAMP (self->zoom, LEAST_ZOOM_OF_TEXT, 1);
  self->origin = (DrawPoint){
    round (fmax ((size.x - (across.to - across.from) * self->zoom) / 2, MARGIN) - across.from * self->zoom),
    round (fmax ((size.y - (down.to - down.from) * self->zoom) / 2, MARGIN) - down.from * self->zoom)
  };
}

static gboolean
is_in_sight (DrawPoint a, DrawPoint b, DrawPoint size)
{
  return fmax (a.x, b.x) > -MARGIN && fmax (a.y, b.y) > -MARGIN && fmin (a.x, b.x) < size.x + MARGIN &&
         fmin (a.y, b.y) < size.y + MARGIN;
}

static void
paint_wires (KlgNodeView *self, const DrawPen *pen, DrawPoint size)
{
  for (guint i = 0; i < get_board (self)->wires->len; i++) {
    const DrawWire *wire = &g_array_index (self->board.wires, DrawWire, i);
    const DrawPoint from = locate (self, (Socket){ wire->source, wire->source_port, KL_SIDE_OUT }),
                    to = locate (self, (Socket){ wire->reader, wire->port, KL_SIDE_IN });

    if (!is_in_sight (from, to, size) || (wire->reader == self->left.node && wire->port == self->left.port))
      continue;
    draw_add_wire (pen, from, to);
    draw_stroke (pen,
                 klg_color_of_type (klg_box_find_type (find_box (self, wire->source), wire->source_port)),
                 0.85, 1.6);
  }
}

/* Open boxes are on top. */
static void
paint_boxes (KlgNodeView *self, const DrawPen *pen, DrawPoint size, const KlValueType *wanted)
{
  const guint n = get_board (self)->boxes->len;

  for (guint i = 0; i < 2 * n; i++) {
    const KlgBox *box = self->board.boxes->pdata[i % n];
    const DrawPoint corner = to_pixels (self, *box->at);

    if (is_open (self, box) != (i >= n) ||
        !is_in_sight (corner,
                      to_pixels (self, (DrawPoint){ box->at->x + KLG_BOX_WIDTH,
                                                    box->at->y + klg_box_get_height (box, TRUE) }),
                      size))
      continue;
    cairo_save (pen->cr);
    cairo_translate (pen->cr, round (corner.x), round (corner.y));
    cairo_scale (pen->cr, self->zoom, self->zoom);
    pango_cairo_update_layout (pen->cr, pen->layout);
    klg_box_paint (box, pen, i >= n, box->node == self->editor->node, self->zoom >= LEAST_ZOOM_OF_TEXT,
                   wanted);
    cairo_restore (pen->cr);
  }
}

static void
paint (gpointer view, const DrawPen *pen, DrawPoint size)
{
  KlgNodeView *self = view;
  const KlgBox *source = self->held.port ? find_box (self, self->held.node) : NULL;

  if (get_board (self)->boxes->len == 0) {
    klg_paint_hint (pen, (DrawPoint){ 0 }, size, "No nodes yet. Right-click to add one.");
    return;
  }
  if (self->zoom == 0)
    fit (self, size);
  paint_wires (self, pen, size);
  paint_boxes (self, pen, size, source ? klg_box_find_type (source, self->held.port) : NULL);
  if (source) {
    const DrawPoint ends[] = { self->loose_end, locate (self, self->held) };

    draw_add_wire (pen, ends[self->held.side == KL_SIDE_OUT], ends[self->held.side == KL_SIDE_IN]);
    draw_stroke (pen, DRAW_SELECTED, 1, 2);
  }
}

/* Gives the box at a point, with the port of that row. */
static Socket
pick (KlgNodeView *self, DrawPoint at)
{
  Socket found = { 0 };

  for (guint i = 0; i < get_board (self)->boxes->len && self->zoom > 0; i++) {
    const KlgBox *box = self->board.boxes->pdata[i];
    const DrawPoint corner = to_pixels (self, *box->at);
    const double x = (at.x - corner.x) / self->zoom, y = (at.y - corner.y) / self->zoom;

    if (x < -KLG_REACH || x > KLG_BOX_WIDTH + KLG_REACH || y < 0 ||
        y > klg_box_get_height (box, is_open (self, box)))
      continue;
    found = (Socket){ box->node, .side = x < KLG_BOX_WIDTH / 2.0 ? KL_SIDE_IN : KL_SIDE_OUT };
    for (guint row = 0; row < (is_open (self, box) ? box->ports->len : box->n_usual); row++)
      if (fabs (klg_box_find_socket (box, box->ports->pdata[row], KL_SIDE_IN).y - box->at->y - y) <=
          KLG_PORT_HEIGHT / 2.0)
        found.port = box->ports->pdata[row];
    if (is_open (self, box))
      break;
  }
  return found;
}

static void
select_node (const KlgNodeView *self, KlNode *node)
{
  klg_editor_click_keys (self->editor, NULL, 0, FALSE);
  klg_editor_set_node (self->editor, node);
}

static KlgGrab
press (gpointer view, const KlgPointer *pointer)
{
  KlgNodeView *self = view;
  const Socket socket = pick (self, pointer->at);
  const char *source_port;
  KlNode *source;

  self->held = socket;
  self->loose_end = pointer->at;
  if (!socket.port || *socket.port == '.' ||
      !klg_box_has_socket (find_box (self, socket.node), socket.port, socket.side) ||
      klg_distance (locate (self, socket), pointer->at) > 2 * KLG_REACH) {
    self->held.port = NULL;
    if (socket.node)
      select_node (self, socket.node);
  } else if (socket.side == KL_SIDE_IN &&
             find_box (self, source = kl_node_get_source (socket.node, socket.port, &source_port))) {
    self->left = socket;
    self->held = (Socket){ source, g_intern_string (source_port), KL_SIDE_OUT };
  }
  return KLG_GRAB_DRAG;
}

static void
pan (gpointer view, DrawPoint pixels)
{
  KLG_NODE_VIEW (view)->origin.x += pixels.x;
  KLG_NODE_VIEW (view)->origin.y += pixels.y;
}

static void
drag (gpointer view, const KlgPointer *pointer)
{
  KlgNodeView *self = view;
  const DrawPoint moved = { pointer->at.x - pointer->last.x, pointer->at.y - pointer->last.y };
  const KlgBox *box = find_box (self, self->held.node);

  self->loose_end = pointer->at;
  if (!box)
    pan (self, moved);
  else if (self->held.port)
    self->hovered = pick (self, pointer->at).node;
  else
    *box->at = (DrawPoint){ box->at->x + moved.x / self->zoom, box->at->y + moved.y / self->zoom };
  klg_canvas_repaint (self->canvas);
}

/* A new input is named after its source. */
static gboolean
join (Socket input, Socket source, GError **error)
{
  g_autofree char *stem = g_strdelimit (g_strdup (kl_node_get_name (source.node)), ".", '-'),
                  *name = g_strdup (stem);

  if (g_str_equal (input.port, KLG_KEYS_ROW)) {
    g_set_error (error, KL_ERROR, KL_ERROR_INVALID,
                 "a wire cannot tell which key it is for; connect keys in the scene file");
    return FALSE;
  }
  if (!g_str_equal (input.port, KLG_NEW_ROW))
    return kl_node_connect_port (input.node, input.port, source.node, source.port, error);
  for (int i = 2; kl_node_find_port (input.node, name, NULL); i++) {
    g_free (name);
    name = g_strdup_printf ("%s-%d", stem, i);
  }
  return kl_node_add_port (input.node, name, error) &&
         kl_node_connect_port (input.node, name, source.node, source.port, error);
}

static void
drop_wire (KlgNodeView *self, Socket held, Socket left, Socket target)
{
  g_autoptr (GError) error = NULL;

  if (target.node && (!target.port || (target.node == left.node && target.port == left.port) ||
                      (target.node == held.node && target.port == held.port)))
    return;
  kl_graph_begin (self->editor->graph, target.node ? "Connect" : "Disconnect");
  if ((!left.node || kl_node_disconnect_port (left.node, left.port, &error)) && target.node)
    join (held.side == KL_SIDE_IN ? held : target, held.side == KL_SIDE_IN ? target : held, &error);
  klg_editor_finish (self->editor, error);
}

static void
release (gpointer view, const KlgPointer *pointer, gboolean is_cancelled)
{
  KlgNodeView *self = view;
  const Socket held = self->held, left = self->left, target = pick (self, pointer->at);

  self->held = self->left = (Socket){ 0 };
  self->hovered = NULL;
  if (held.port && pointer->has_moved && !is_cancelled)
    drop_wire (self, held, left, target);
  else if (!held.node && !pointer->has_moved)
    select_node (self, NULL);
}

static void
scroll (gpointer view, const KlgPointer *pointer, DrawPoint steps)
{
  KlgNodeView *self = view;
  const double zoom = fmin (fmax (self->zoom * pow (1.2, -steps.y), LEAST_ZOOM), MOST_ZOOM),
               growth = zoom / self->zoom - 1;

  if (self->zoom == 0)
    return;
  pan (self, (DrawPoint){ (self->origin.x - pointer->at.x) * growth - MARGIN * steps.x,
                          (self->origin.y - pointer->at.y) * growth });
  self->zoom = zoom;
}

static GMenuModel *
offer_menu (gpointer view, DrawPoint at)
{
  static const char *const items[][2] = { { "Add Node…", "view.add-node" },
                                          { "Delete Node", "editor.delete-node" },
                                          { "Arrange", "view.arrange" },
                                          { "Fit View", "view.fit" },
                                          { NULL } };
  GMenu *menu = g_menu_new ();

  select_node (view, pick (view, at).node);
  klg_menu_add_section (menu, items);
  return G_MENU_MODEL (menu);
}

static char *
describe (gpointer view, DrawPoint at)
{
  const Socket socket = pick (view, at);
  const KlPortSpec *spec =
    socket.port && *socket.port != '.' ? kl_node_find_port (socket.node, socket.port, NULL) : NULL;

  if (!socket.node || kl_node_get_problem (socket.node))
    return socket.node ? g_strdup (kl_node_get_problem (socket.node)) : NULL;
  return spec ? klg_describe_port (socket.port, spec)
              : g_strdup (kl_node_type_get_help (kl_node_get_node_type (socket.node)));
}

static void
klg_node_view_build (KlgView *view)
{
  static const KlgCanvasCalls calls = { "Nodes", paint,      press,
                                        drag,    release,    pan,
                                        scroll,  offer_menu, .describe = describe };
  KlgNodeView *self = KLG_NODE_VIEW (view);

  self->editor = klg_view_get_editor (view);
  self->canvas = klg_canvas_new (view, &calls);
}

static void
klg_node_view_refresh (KlgView *view, KlgAspect aspects)
{
  KlgNodeView *self = KLG_NODE_VIEW (view);

  if (aspects & KLG_ASPECT_STRUCTURE) {
    klg_board_clear (&self->board);
    self->held = self->left = (Socket){ 0 };
  }
  if (aspects & (KLG_ASPECT_STRUCTURE | KLG_ASPECT_NODE))
    klg_canvas_repaint (self->canvas);
}

static void
klg_node_view_fit (KlgView *view)
{
  KLG_NODE_VIEW (view)->zoom = 0;
  klg_canvas_repaint (KLG_NODE_VIEW (view)->canvas);
}

static void
on_arrange (GtkWidget *widget, const char *name, GVariant *parameter)
{
  klg_board_clear (&KLG_NODE_VIEW (widget)->board);
  g_hash_table_remove_all (KLG_NODE_VIEW (widget)->corners);
  klg_view_fit (KLG_VIEW (widget));
}

static void
on_add_node (GtkWidget *widget, const char *name, GVariant *parameter)
{
  klg_ask_for_node (KLG_NODE_VIEW (widget)->editor, widget);
}

static void
klg_node_view_finalize (GObject *object)
{
  klg_board_clear (&KLG_NODE_VIEW (object)->board);
  g_hash_table_unref (KLG_NODE_VIEW (object)->corners);
  G_OBJECT_CLASS (klg_node_view_parent_class)->finalize (object);
}

static void
klg_node_view_class_init (KlgNodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = klg_node_view_finalize;
  gtk_widget_class_install_action (widget_class, "view.arrange", NULL, on_arrange);
  gtk_widget_class_install_action (widget_class, "view.add-node", NULL, on_add_node);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "editor.delete-node", NULL);
  KLG_VIEW_CLASS (klass)->build = klg_node_view_build;
  KLG_VIEW_CLASS (klass)->refresh = klg_node_view_refresh;
  KLG_VIEW_CLASS (klass)->fit = klg_node_view_fit;
}

static void
klg_node_view_init (KlgNodeView *self)
{
  self->corners = g_hash_table_new_full (NULL, NULL, g_object_unref, g_free);
}

/**
 * klg_node_view_new:
 * @editor: what it shows
 *
 * Returns: a view of the node graph
 */
GtkWidget *
klg_node_view_new (KlgEditor *editor)
{
  return g_object_new (KLG_TYPE_NODE_VIEW, "editor", editor, NULL);
}

/**
 * klg_node_view_locate:
 * @self: a node view that has been drawn
 * @node: a node
 * @port: one of its ports
 * @side: where wires arrive, or where they leave
 * @point: (out caller-allocates): where that socket is in the widget
 *
 * Returns: whether there is such a socket
 */
gboolean
klg_node_view_locate (KlgNodeView *self, KlNode *node, const char *port, KlSide side, graphene_point_t *point)
{
  g_return_val_if_fail (KLG_IS_NODE_VIEW (self) && KL_IS_NODE (node) && port && point, FALSE);

  if (!find_box (self, node) || !kl_node_find_port (node, port, NULL) ||
      !klg_box_has_socket (find_box (self, node), port, side))
    return FALSE;
  *point = klg_to_graphene (locate (self, (Socket){ node, port, side }));
  return TRUE;
}
