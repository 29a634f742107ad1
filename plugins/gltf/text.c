/* JSON as text. json-glib 1.6 does the work, and is kept from the input on which it goes wrong. */
#include "document.h"

#include <math.h>
#include <string.h>

/* Its parser recurses without a limit. */
#define MOST_DEPTH 200

/* The number in a \uXXXX at @text, or -1. */
static int
read_escape (const char *text, const char *end)
{
  int code = end - text >= 6 && text[0] == '\\' && text[1] == 'u' ? 0 : -1;

  for (guint i = 2; i < 6 && code >= 0; i++)
    code = g_ascii_isxdigit (text[i]) ? code * 16 + g_ascii_xdigit_value (text[i]) : -1;
  return code;
}

/* Moves on to the closing quote. The parser aborts on half a surrogate pair. */
static const char *
skip_string (const char **text, const char *end)
{
  for (++*text; *text < end && **text != '"'; ++*text) {
    const int code = **text == '\\' ? read_escape (*text, end) : 0;

    if (**text != '\\' || *text + 1 == end)
      continue;
    if (code >> 10 == 0xD800 >> 10 && read_escape (*text + 6, end) >> 10 == 0xDC00 >> 10)
      *text += 6;
    else if ((*text)[1] == 'u' && (code < 0 || g_unichar_type ((gunichar) code) == G_UNICODE_SURROGATE))
      return "a \\u names no character";
    ++*text;
  }
  return *text == end ? "the text ends in a string" : NULL;
}

static gboolean
check_text (const char *text, const char *end, GError **error)
{
  const char *problem = NULL;
  guint depth = 0, line = 1;

  for (; text < end && !problem; text += !problem)
    if (*text == '"')
      problem = skip_string (&text, end);
    else if (*text == '/' || *text == '#' || *text == '\'')
      problem = "it may have no comments or single quotes";
    else if ((*text == '[' || *text == '{') && ++depth > MOST_DEPTH)
      problem = "it is nested more than " G_STRINGIFY (MOST_DEPTH) " deep";
    else if ((*text == ']' || *text == '}') && depth > 0)
      depth--;
    else
      line += *text == '\n';
  return !problem || gltf_fail (error, "the JSON is faulty at line %u: %s", line, problem);
}

JsonNode *
gltf_parse_json (GBytes *json, GError **error)
{
  static const char mark[] = "\xEF\xBB\xBF", origin[] = "<data>:";
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) fault = NULL;
  gsize size;
  const char *text = g_bytes_get_data (json, &size);

  if (size >= strlen (mark) && memcmp (text, mark, strlen (mark)) == 0) {
    text += strlen (mark);
    size -= strlen (mark);
  }
  /* Some writers pad a chunk with zeros. */
  while (size > 0 && text[size - 1] == '\0')
    size--;
  if (size == 0)
    gltf_fail (error, "the file is empty");
  else if (!g_utf8_validate_len (text, size, NULL))
    gltf_fail (error, "a glTF file must be UTF-8 text or a .glb, and this is neither");
  else if (check_text (text, text + size, error) &&
           !json_parser_load_from_data (parser, text, (gssize) size, &fault))
    gltf_fail (error, "the JSON is faulty at line %s",
               fault->message + (g_str_has_prefix (fault->message, origin) ? strlen (origin) : 0));
  return *error ? NULL : json_parser_steal_root (parser);
}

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
