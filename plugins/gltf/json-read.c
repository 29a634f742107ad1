/* Reads strict JSON into json-glib's trees. Its own parser (1.6) takes 010 for 8 and a long whole number
 * for -1, keeps the last of two fields of one name, recurses without a limit, and leaks on faults. */
#include "document.h"

#include <math.h>
#include <string.h>

#define MOST_DEPTH 200
#define DIGITS "0123456789"

typedef struct {
  const char *start, *next; /* The text ends with a zero. */
  GString *string;          /* the last that was read */
  guint depth;
  GError **error;
} Reader;

static gboolean
fail (const Reader *self, const char *at, KlError code, const char *message)
{
  KlSyntax place = KL_SYNTAX_START;

  kl_syntax_advance (&place, self->start, at);
  g_set_error_literal (self->error, KL_ERROR, (int) code, message);
  return kl_syntax_blame (&place, self->error);
}

static char *
describe_next (const Reader *self)
{
  const char *next = self->next, *last = next;

  while (last > self->start && g_ascii_isspace (*--last))
    continue;
  if (!*next)
    return g_strdup (", but the file ends");
  if (strchr ("/#'", *next))
    return g_strdup ("; JSON has no comments or single quotes");
  if (*last == ',' && strchr ("]}", *next))
    return g_strdup ("; JSON has no comma after the last item");
  if (*last == ',' && g_ascii_isdigit (*next))
    return g_strdup ("; a number has a decimal point, and no comma");
  return g_strdup_printf (
    ", not '%.*s'",
    (int) MAX (strspn (next, G_CSET_A_2_Z G_CSET_a_2_z "-"), (gsize) (g_utf8_next_char (next) - next)), next);
}

static gboolean
fail_to_find (const Reader *self, const char *what)
{
  g_autofree char *found = describe_next (self), *message = g_strconcat ("expected ", what, found, NULL);

  return fail (self, self->next, KL_ERROR_INVALID, message);
}

static char
peek (Reader *self)
{
  self->next += strspn (self->next, " \t\r\n");
  return *self->next;
}

static gboolean
accept (Reader *self, const char *word)
{
  const gboolean is_next = peek (self) == *word && strncmp (self->next, word, strlen (word)) == 0;

  self->next += is_next ? strlen (word) : 0;
  return is_next;
}

/* The number in a \uXXXX at @text, or -1. */
static int
read_code_unit (const char *text)
{
  int code = text[0] == '\\' && text[1] == 'u' ? 0 : -1;

  for (guint i = 2; i < 6 && code >= 0; i++)
    code = g_ascii_isxdigit (text[i]) ? code * 16 + g_ascii_xdigit_value (text[i]) : -1;
  return code;
}

static gboolean
read_escape (Reader *self)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *start = self->next, *letter = start[1] ? strchr (letters, start[1]) : NULL;
  int code = letter ? meanings[letter - letters] : read_code_unit (start);

  if (!letter && start[1] != 'u')
    return fail (self, start, KL_ERROR_INVALID, "JSON has no such escape; write a backslash twice");
  if (code >= 0xD800 && code < 0xDC00 && (read_code_unit (start + 6) & ~0x3FF) == 0xDC00)
    code = 0x10000 + ((code & 0x3FF) << 10 | (read_code_unit (start + 6) & 0x3FF));
  if (code == 0)
    return fail (self, start, KL_ERROR_INVALID, "text cannot hold the character 0");
  if (code < 0 || !g_unichar_validate ((gunichar) code))
    return fail (self, start, KL_ERROR_INVALID, "a \\u names no character");
  self->next += letter ? 2 : code > 0xFFFF ? 12 : 6;
  g_string_append_unichar (self->string, (gunichar) code);
  return TRUE;
}

static gboolean
read_string (Reader *self)
{
  if (!accept (self, "\""))
    return fail_to_find (self, "a name in double quotes");
  g_string_truncate (self->string, 0);
  for (;;) {
    const gsize length = strcspn (self->next, "\"\\");

    g_string_append_len (self->string, self->next, (gssize) length);
    self->next += length;
    if (*self->next != '\\')
      return accept (self, "\"") || fail_to_find (self, "a closing quote");
    if (!read_escape (self))
      return FALSE;
  }
}

static gboolean
read_number (Reader *self, JsonNode *node)
{
  const char *start = self->next, *digits = start + (*start == '-');
  const gsize n_whole = strspn (digits, DIGITS);
  double number;

  if (n_whole == 0)
    return fail_to_find (self, "a value");
  if (*digits == '0' && (n_whole > 1 || g_ascii_tolower (digits[1]) == 'x'))
    return fail (self, start, KL_ERROR_INVALID, "a number in JSON is decimal, with no zeros in front");
  number = g_ascii_strtod (start, (char **) &self->next);
  if (self->next == digits + n_whole && fabs (number) < 0x1p63)
    json_node_init_int (node, g_ascii_strtoll (start, NULL, 10));
  else
    json_node_init_double (node, number);
  return isfinite (number) || fail (self, start, KL_ERROR_INVALID, "this number is too large");
}

/* Otherwise a field that moves something would be passed over if its letter case were wrong. */
static const char *
spell_field (const char *name)
{
  /* clang-format off */
  static const char *const fields[] = {
    "accessors", "animations", "asset", "buffer", "bufferView", "bufferViews", "buffers", "byteLength",
    "byteOffset", "byteStride", "channels", "children", "componentType", "count", "extensions",
    "extensionsRequired", "extras", "indices", "input", "interpolation", "inverseBindMatrices", "joints",
    "matrix", "mesh", "meshes", "minVersion", "name", "node", "nodes", "normalized", "output", "path",
    "primitives", "rotation", "sampler", "samplers", "scale", "skins", "sparse", "target", "targets",
    "translation", "type", "uri", "values", "version", "weights",
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (*fields[i] == (*name | 0x20) && g_ascii_strcasecmp (fields[i], name) == 0)
      return fields[i];
  return name;
}

static JsonNode *read_value (Reader *self, gboolean is_core);

/* The names within these four are not glTF's own. */
static gboolean
read_member (Reader *self, JsonObject *object, gboolean is_core)
{
  static const char *const foreign[] = { "extras", "extensions", "attributes", "targets", NULL };
  const char *start = self->next;
  g_autofree char *name = NULL, *message = NULL;
  JsonNode *value;

  if (!read_string (self))
    return FALSE;
  name = g_strdup (is_core ? spell_field (self->string->str) : self->string->str);
  if (json_object_has_member (object, name))
    return fail (self, strchr (start, '"'), KL_ERROR_INVALID,
                 message = g_strdup_printf ("the field '%s' is given twice", name));
  if (!accept (self, ":"))
    return fail_to_find (self, "a colon");
  if ((value = read_value (self, is_core && !g_strv_contains (foreign, name))))
    json_object_set_member (object, name, value);
  return value != NULL;
}

static gboolean
read_element (Reader *self, JsonArray *array, gboolean is_core)
{
  JsonNode *value = read_value (self, is_core);

  if (value)
    json_array_add_element (array, value);
  return value != NULL;
}

static gboolean
read_collection (Reader *self, JsonNode *node, gboolean is_core)
{
  g_autoptr (JsonObject) object = *self->next == '{' ? json_object_new () : NULL;
  g_autoptr (JsonArray) array = object ? NULL : json_array_new ();
  const char *end = object ? "}" : "]";

  if (++self->depth > MOST_DEPTH)
    return fail (self, self->next, KL_ERROR_LIMIT,
                 "the JSON is nested more than " G_STRINGIFY (MOST_DEPTH) " deep");
  self->next++;
  for (gboolean is_first = TRUE; !accept (self, end); is_first = FALSE) {
    if (!is_first && !accept (self, ","))
      return fail_to_find (self, object ? "a comma or }" : "a comma or ]");
    if (!(object ? read_member (self, object, is_core) : read_element (self, array, is_core)))
      return FALSE;
  }
  self->depth--;
  return (object ? json_node_init_object (node, object) : json_node_init_array (node, array)) != NULL;
}

static JsonNode *
read_value (Reader *self, gboolean is_core)
{
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_NULL);
  const char first = peek (self);
  gboolean is_read = TRUE;

  if (first == '{' || first == '[')
    is_read = read_collection (self, node, is_core);
  else if (first == '"')
    is_read = read_string (self) && json_node_init_string (node, self->string->str);
  else if (accept (self, "true") || accept (self, "false"))
    json_node_init_boolean (node, first == 't');
  else if (!accept (self, "null"))
    is_read = read_number (self, node);
  return is_read ? g_steal_pointer (&node) : NULL;
}

JsonNode *
gltf_parse_json (GBytes *json, GError **error)
{
  g_autoptr (GBytes) decoded = kl_syntax_decode (json, error);
  g_autoptr (GString) text = g_string_new (NULL), string = g_string_new (NULL);
  g_autoptr (JsonNode) root = NULL;
  Reader self = { .string = string, .error = error };

  if (!decoded)
    return NULL;
  g_string_append_len (text, g_bytes_get_data (decoded, NULL), (gssize) g_bytes_get_size (decoded));
  self.start = self.next = text->str;
  if (!peek (&self))
    gltf_fail (error, "the file is empty");
  else if ((root = read_value (&self, TRUE)) && peek (&self))
    fail_to_find (&self, "the end of the file, which is one document");
  return *error ? NULL : g_steal_pointer (&root);
}
