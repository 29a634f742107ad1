/* A new connection closes a cycle if its source already depends on its port. One search goes
 * upstream from the source while another goes downstream from the port, and the first to end
 * decides. So a long chain is cheap to build from either end. */
#include "model/kl-clip-private.h"

#include "value/kl-error-private.h"

#define LONGEST_PATH_SHOWN 24

/* One step upstream can cost as much as a port has readers or a node has inputs. A node that nothing
 * reads yet, as in loading, is settled downstream within this many. */
#define HEAD_START 40

enum { UPSTREAM, DOWNSTREAM };

typedef struct {
  KlPort *port;
  guint previous;
} Visit;

typedef struct {
  GArray *visits;
  KlPort *goal;
  guint direction;
  guint next;
} Search;

static Visit *
get_visit (const Search *self, guint index)
{
  return &g_array_index (self->visits, Visit, index);
}

static void
visit (Search *self, KlPort *port)
{
  Visit entry = { port, self->next };

  if (port->marks >> self->direction & 1)
    return;
  port->marks = (port->marks | 1U << self->direction) & 3;
  g_array_append_val (self->visits, entry);
}

/* A port depends on the strips that mix over it. */
static void
visit_mixing (Search *self, const KlPort *port)
{
  g_autoptr (GPtrArray) ports = g_ptr_array_new ();

  if (self->direction == UPSTREAM)
    kl_port_list_strips (port, ports);
  else if (kl_port_is (port, "strip", KL_STRIP_PLAYING) &&
           kl_port_get_clip (port->node->ports[KL_STRIP_CLIP].source))
    kl_clip_list_mixed_ports (kl_port_get_clip (port->node->ports[KL_STRIP_CLIP].source), ports);
  for (guint i = 0; i < ports->len; i++)
    visit (self, ports->pdata[i]);
}

static void
visit_upstream (Search *self, const KlPort *port)
{
  const KlNode *node = port->node;

  if (port->source)
    visit (self, port->source);
  if (!kl_port_is_output (port))
    return;
  KL_FOR_EACH_LANE (input, node->type->kernels[kl_port_get_spec (port)->kernel].info.inputs)
    visit (self, &node->ports[input]);
  for (guint i = node->type->n_ports; i < kl_node_count_ports (node); i++)
    visit (self, kl_node_get_port (node, i));

  /* The port in question counts as its node's even if it is only about to be added. */
  if (self->goal->node == node && kl_port_as_added (self->goal))
    visit (self, self->goal);
}

static void
visit_downstream (Search *self, const KlPort *port)
{
  /* What lies downstream is about to be planned again. */
  if (!kl_port_is_output (port))
    kl_node_prefetch_ports (port->node);
  for (KlPort *reader = port->first_reader; reader; reader = reader->next_reader)
    visit (self, reader);
  KL_FOR_EACH_LANE (kernel, kl_port_get_kernels (port))
    KL_FOR_EACH_LANE (output, port->node->type->kernels[kernel].info.outputs)
      visit (self, &port->node->ports[output]);
}

/* Gives the ports of the cycle in the direction in which values flow. */
static void
report (const Search *self, GError **error)
{
  g_autoptr (GPtrArray) path = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = self->next; path->len == 0 || path->pdata[path->len - 1] != get_visit (self, 0)->port;
       i = get_visit (self, i)->previous)
    g_ptr_array_add (path, get_visit (self, i)->port);
  for (guint i = 0; i <= path->len; i++) {
    guint at = i % path->len;
    g_autofree char *name = NULL;

    if (i >= LONGEST_PATH_SHOWN && i + 1 < path->len) {
      g_string_append (text, i == LONGEST_PATH_SHOWN ? " -> ..." : "");
      continue;
    }
    name = kl_port_describe (path->pdata[self->direction == UPSTREAM ? at : path->len - 1 - at]);
    g_string_append_printf (text, "%s%s", i > 0 ? " -> " : "", name);
  }
  g_set_error (error, KL_ERROR, KL_ERROR_CYCLE, "the connection would make a cycle: %s", text->str);
}

gboolean
kl_model_check_cycle (KlModel *self, KlPort *port, KlPort *source, GError **error)
{
  KlPort *const starts[] = { [UPSTREAM] = source, [DOWNSTREAM] = port };
  Search searches[2], *search;
  gboolean found = FALSE;

  for (guint i = 0; i < 2; i++) {
    if (!self->visits[i])
      self->visits[i] = g_array_new (FALSE, FALSE, sizeof (Visit));
    searches[i] = (Search){ .visits = self->visits[i], .goal = starts[!i], .direction = i };
    visit (&searches[i], starts[i]);
  }

  for (search = &searches[DOWNSTREAM]; search->next < search->visits->len;
       search = &searches[searches[DOWNSTREAM].next > searches[UPSTREAM].next + HEAD_START ? UPSTREAM
                                                                                           : DOWNSTREAM]) {
    const KlPort *here = get_visit (search, search->next)->port;

    found = here == search->goal;
    if (found)
      break;
    (search->direction == UPSTREAM ? visit_upstream : visit_downstream) (search, here);
    if (self->clips.length > 0)
      visit_mixing (search, here);
    search->next++;
  }
  if (found)
    report (search, error);

  for (guint i = 0; i < 2; i++) {
    for (guint k = 0; k < searches[i].visits->len; k++)
      get_visit (&searches[i], k)->port->marks = 0;
    g_array_set_size (searches[i].visits, 0);
  }
  return !found;
}
