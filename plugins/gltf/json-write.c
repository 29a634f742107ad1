/* Prints JSON, around the faults of json-glib 1.6. */
#include "document.h"

#include <math.h>
#include <string.h>

/* The generator ends a number that has no point with ".0", even 1e-08. The next double has a point. */
static void
nudge_numbers (JsonNode *node)
{
  g_autoptr (GList) children =
    JSON_NODE_HOLDS_OBJECT (node)  ? json_object_get_values (json_node_get_object (node))
    : JSON_NODE_HOLDS_ARRAY (node) ? json_array_get_elements (json_node_get_array (node))
                                   : NULL;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (const GList *child = children; child; child = child->next)
    nudge_numbers (child->data);
  if (json_node_get_value_type (node) == G_TYPE_DOUBLE &&
      !strchr (g_ascii_dtostr (text, sizeof text, json_node_get_double (node)), '.') && strpbrk (text, "ei"))
    json_node_set_double (node, nextafter (json_node_get_double (node), 0));
}

GString *
gltf_print_json (JsonNode *tree, gboolean is_pretty)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  GString *text = g_string_new (NULL);

  nudge_numbers (tree);
  json_generator_set_root (generator, tree);
  json_generator_set_pretty (generator, is_pretty);
  json_generator_to_gstring (generator, text);

  /* The one control character that it does not escape. */
  g_string_replace (text, "\x1F", "\\u001f", 0);
  return text;
}
