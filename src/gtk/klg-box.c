/* One node on the board. */
#include "draw/parts.h"
#include "gtk/klg-board-private.h"

#define PADDING 4
#define TEXT_ROOM (KLG_BOX_WIDTH - 20)

static guint
count_rows (const KlgBox *self, gboolean is_open)
{
  return is_open ? self->ports->len : self->n_usual;
}

static double
find_middle (guint row)
{
  return KLG_TITLE_HEIGHT + PADDING + (row + 0.5) * KLG_PORT_HEIGHT;
}

double
klg_box_get_height (const KlgBox *self, gboolean is_open)
{
  return KLG_TITLE_HEIGHT + 2 * PADDING + count_rows (self, is_open) * KLG_PORT_HEIGHT;
}

DrawPoint
klg_box_find_socket (const KlgBox *self, const char *port, KlSide side)
{
  guint row = 0;

  g_ptr_array_find (self->ports, g_intern_string (port ? port : KLG_KEYS_ROW), &row);
  return (DrawPoint){ self->at->x + (side == KL_SIDE_OUT) * KLG_BOX_WIDTH, self->at->y + find_middle (row) };
}

static const KlPortSpec *
find_spec (const KlgBox *self, const char *port)
{
  return *port == '.' ? NULL : kl_node_find_port (self->node, port, NULL);
}

const KlValueType *
klg_box_find_type (const KlgBox *self, const char *port)
{
  const KlPortSpec *spec = KL_IS_CHARACTER (self->node) ? NULL : find_spec (self, port);

  return spec ? kl_port_spec_get_value_type (spec) : NULL;
}

/* Any port can be a source, inputs included. */
gboolean
klg_box_has_socket (const KlgBox *self, const char *port, KlSide side)
{
  const KlPortSpec *spec = find_spec (self, port);

  return side == KL_SIDE_OUT ? spec != NULL : !spec || !kl_port_spec_is_output (spec);
}

DrawColor
klg_color_of_type (const KlValueType *type)
{
  if (!type || !kl_value_type_is_numeric (type))
    return DRAW_DIM;
  if (draw_type_turns (type))
    return draw_type_is (type, "quat") ? DRAW_RED : DRAW_PURPLE;
  return g_str_has_prefix (kl_value_type_get_name (type), "vec") ? DRAW_BLUE : DRAW_GREEN;
}

static void
paint_row (const KlgBox *self, const DrawPen *pen, guint row, const KlValueType *wanted)
{
  const char *port = self->ports->pdata[row];
  const KlValueType *type = klg_box_find_type (self, port);
  const gboolean is_input = klg_box_has_socket (self, port, KL_SIDE_IN),
                 is_faint = wanted && type && type != wanted;
  const DrawColor color = is_faint ? DRAW_GRID : klg_color_of_type (type);
  const double y = find_middle (row);

  draw_text (pen, is_faint || *port == '.' ? DRAW_DIM : DRAW_INK,
             (DrawPoint){ is_input ? 10 : KLG_BOX_WIDTH - 10, y }, !is_input, TEXT_ROOM,
             g_str_equal (port, KLG_NEW_ROW) ? "+ new input" : port + (*port == '.'));
  if (is_input)
    draw_dot (pen, color, (DrawPoint){ 0, y }, 4.5);
  if (klg_box_has_socket (self, port, KL_SIDE_OUT))
    draw_dot (pen, color, (DrawPoint){ KLG_BOX_WIDTH, y }, is_input ? 2.5 : 4.5);
}

void
klg_box_paint (const KlgBox *self, const DrawPen *pen, gboolean is_open, gboolean is_selected,
               gboolean has_text, const KlValueType *wanted)
{
  const DrawColor tint = kl_node_get_problem (self->node) ? DRAW_RED
                         : KL_IS_TRACK (self->node)       ? DRAW_GREEN
                         : draw_is_object (self->node)    ? DRAW_BLUE
                                                          : DRAW_DIM;

  draw_add_rounded (pen, 0, 0, KLG_BOX_WIDTH, klg_box_get_height (self, is_open));
  draw_set_color (pen, DRAW_PANEL, 1);
  cairo_fill_preserve (pen->cr);
  draw_stroke (pen, is_selected ? DRAW_SELECTED : DRAW_DIM, is_selected ? 1 : 0.6, is_selected ? 2 : 1);
  draw_add_rounded (pen, 1, 1, KLG_BOX_WIDTH - 2, KLG_TITLE_HEIGHT - 1);
  draw_set_color (pen, tint, 0.2);
  cairo_fill (pen->cr);
  if (!has_text)
    return;
  draw_text (pen, DRAW_INK, (DrawPoint){ 10, 12 }, 0, TEXT_ROOM, kl_node_get_name (self->node));
  draw_text (pen, DRAW_DIM, (DrawPoint){ 10, 27 }, 0, TEXT_ROOM, kl_node_get_type_name (self->node));
  for (guint row = 0; row < count_rows (self, is_open); row++)
    paint_row (self, pen, row, wanted);
}
