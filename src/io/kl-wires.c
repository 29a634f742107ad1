#include "io/kl-wires-private.h"

#include "model/kl-clip-private.h"

#include "io/kl-fields-private.h"

static void
clear_wire (gpointer wire)
{
  g_free (((KlWire *) wire)->path);
}

GArray *
kl_wires_new (void)
{
  GArray *wires = g_array_new (FALSE, FALSE, sizeof (KlWire));

  g_array_set_clear_func (wires, clear_wire);
  return wires;
}

void
kl_wires_add (GArray *wires, KlWire wire, const KlSyntax *source)
{
  wire.path = g_strdup (source->text);
  wire.line = source->line;
  wire.column = source->column;
  g_array_append_val (wires, wire);
}

/* A stand-in's connection is known by its place in the file. */
static char *
name_link (guint line, guint column)
{
  return g_strdup_printf ("%u.%u", line, column);
}

KlPort *
kl_node_find_link (KlNode *node, const KlSyntax *path)
{
  g_autofree char *name = path ? name_link (path->line, path->column) : NULL;

  return name ? kl_node_lookup_added (node, name) : NULL;
}

static KlPort *
find_source (const KlWire *wire, KlModel *model, GError **error)
{
  KlClip *clip;

  if (!wire->port || kl_port_get_type (wire->port) != &kl_clip_data_type)
    return kl_model_lookup_port (model, wire->path, error);
  clip = kl_model_lookup_clip (model, wire->path, error);
  return clip ? &clip->node.ports[KL_CLIP_DATA] : NULL;
}

static gboolean
blame (const KlWire *wire, GError **error)
{
  return kl_syntax_blame (&(KlSyntax){ .line = wire->line, .column = wire->column }, error);
}

static gboolean
make (KlWire *wire, GError **error)
{
  static const KlPortSpec link_spec = { .info.flags = KL_PORT_HIDDEN, .initial.type = &kl_unknown_type };

  wire->is_made = TRUE;
  if (wire->key)
    return kl_track_connect_key_port (KL_TRACK (wire->node), wire->key, wire->field, wire->source, error);
  if (!wire->port) {
    g_autofree char *name = name_link (wire->line, wire->column);

    wire->port = kl_node_lookup_added (wire->node, name);
    if (!wire->port)
      wire->port = kl_node_append_port (wire->node, &link_spec, name, 0, 0);
  }
  return kl_port_connect (wire->port, wire->source, error);
}

/* Sources are connected before their readers. Each check for a cycle then ends at once, whatever
 * order the file has. */
gboolean
kl_wires_connect (GArray *wires, KlModel *model, GError **error)
{
  g_autoptr (GHashTable) first_wires = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  for (guint i = 0; i < wires->len; i++) {
    KlWire *wire = &g_array_index (wires, KlWire, i);

    /* In a node of unknown type, a `from` that names no port may mean something else. */
    wire->source = find_source (wire, model, kl_node_is_stand_in (wire->node) ? NULL : error);
    if (!wire->source && !kl_node_is_stand_in (wire->node))
      return blame (wire, error);
    wire->is_open = wire->is_made = !wire->source;
    if (i == 0 || wire[-1].node != wire->node)
      g_hash_table_insert (first_wires, wire->node, wire);
  }
  for (guint i = wires->len; i-- > 0;)
    g_ptr_array_add (stack, &g_array_index (wires, KlWire, i));

  while (stack->len > 0) {
    KlWire *wire = stack->pdata[stack->len - 1], *next = NULL;

    if (wire->is_open) {
      g_ptr_array_remove_index (stack, stack->len - 1);
      if (!wire->is_made && !make (wire, error))
        return blame (wire, error);
      continue;
    }
    wire->is_open = TRUE;
    g_hash_table_steal_extended (first_wires, wire->source->node, NULL, (gpointer *) &next);
    for (; next && next < &g_array_index (wires, KlWire, wires->len) && next->node == wire->source->node;
         next++)
      if (!next->is_open)
        g_ptr_array_add (stack, next);
  }
  return TRUE;
}
